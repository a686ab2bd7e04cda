//! A different game on the same parts: a post town, steered by the keyboard, with its own camera, panel and effect.
//!
//! `cargo run --example post_town`
//!
//! Each delivered letter names the effect `hire` in the story file, which here puts another courier on the road.

use bevy::prelude::*;
use farwalk::{
    GamePlugin, InterfacePlugin,
    iso::Ground,
    nav::Goal,
    play::{
        Dialogue, Errand, Hero, Intent, Journey, PlaySet, Progress, Stage, StoryEvent, TravelOrder,
        Traveller, TravellerOrder, Walker, WorldFlags,
    },
    view::{CameraPlugin, GameCamera, to_world},
    world::{GameWorld, LoadError, Placement},
};

const WORLD: &str = r#"(version: 1, start: (scene: "town", at: (6, 6)), story: ["story.ron"],
    scenes: [(id: "town", map: "town.ron")])"#;

const TOWN: &str = r#"(
    legend: {',': (ground: "grass"), '=': (ground: "paving"), '~': (ground: "water"), 'T': (ground: "grass", props: ["willow_1"])},
    rows: [
        ",,,,,,,,,,,,,", ",===========,", ",=,,,,=,,,,=,", ",=,,,,=,~~,=,", ",=,,,,=,~~,=,", ",=,,,,=,,,,=,",
        ",===========,", ",=,,,,=,,,,=,", ",=,~~,=,,,,=,", ",=,~~,=,,,,=,", ",=,,,,=,,,T=,", ",===========,",
        ",,,,,,,,,,,,,",
    ],
    characters: [(id: "clerk", at: (7, 5)), (id: "baker", at: (2, 0)), (id: "abbot", at: (12, 4)), (id: "guard", at: (0, 9))],
)"#;

const STORY: &str = r#"(
    items: [(id: "letter"), (id: "coin")],
    characters: [
        (id: "clerk", figure: "elder", says: ["The post waits for nobody."]),
        (id: "baker", figure: "herbalist", says: ["Anything for me?"]),
        (id: "abbot", figure: "monk", says: ["No news is good news."]),
        (id: "guard", figure: "guard", says: ["Move along."]),
    ],
    quests: [(id: "round", steps: [
        (goal: Talk("clerk"), hint: "Fetch the post from the clerk, at the crossroads.",
            say: [("clerk", "Three letters. Each one pays for another courier.")], reward: (items: [("letter", 3)])),
        (goal: Deliver(item: "letter", to: "baker"), hint: "Take a letter to the baker, at the top.",
            say: [("baker", "An order for nine hundred buns!")], reward: (items: [("coin", 2)], signals: ["hire"])),
        (goal: Deliver(item: "letter", to: "abbot"), hint: "Take a letter to the abbot, on the right.",
            say: [("abbot", "It is my own. I forgot the address.")], reward: (items: [("coin", 2)], signals: ["hire"])),
        (goal: Deliver(item: "letter", to: "guard"), hint: "Take a letter to the guard, on the left.",
            say: [("guard", "From my mother. Move along.")], reward: (items: [("coin", 5)], signals: ["hire"])),
    ])],
)"#;

fn main() -> Result<AppExit, LoadError> {
    let world = GameWorld::from_files([("world.ron", WORLD), ("town.ron", TOWN), ("story.ron", STORY)])?;
    let game = GamePlugin::new(world).build().disable::<InterfacePlugin>().disable::<CameraPlugin>();
    let window = Window { title: "Post town".into(), ..default() };
    Ok(App::new()
        .add_plugins((DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }), game))
        .add_systems(Startup, set_up)
        .add_systems(FixedUpdate, steer.in_set(PlaySet::Plan))
        .add_systems(Update, (talk, hire_couriers, send_couriers, show_panel))
        .run())
}

#[derive(Component)]
struct Panel;

/// How many rounds a courier has begun.
#[derive(Component)]
struct Courier(usize);

fn set_up(mut commands: Commands) {
    let middle_of_town = to_world(Vec3::new(6.5, 6.0, 1.5));
    commands.spawn((GameCamera, Transform::from_translation(middle_of_town.extend(0.0))));
    let node = Node {
        margin: UiRect::all(px(16)),
        padding: UiRect::all(px(12)),
        align_self: AlignSelf::Start,
        ..default()
    };
    commands.spawn((Panel, Text::default(), node, BackgroundColor(Color::srgb(0.1, 0.2, 0.4))));
}

/// The arrow keys walk up, down, left and right on screen.
fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    dialogue: Res<Dialogue>,
    mut hero: Single<&mut Walker, With<Hero>>,
) {
    let axis = |minus, plus| i32::from(keys.pressed(plus)) - i32::from(keys.pressed(minus));
    let (right, down) =
        (axis(KeyCode::ArrowLeft, KeyCode::ArrowRight), axis(KeyCode::ArrowUp, KeyCode::ArrowDown));
    let direction = Ground::new((down + right).signum(), (down - right).signum());
    if dialogue.is_open() || !hero.step_towards(direction, &stage, &flags) {
        hero.stop();
    }
}

/// Whoever lives within two cells of the hero.
fn neighbour(stage: &Stage, flags: &WorldFlags, hero: &Walker) -> Option<Placement> {
    stage.residents(stage.scene(), flags).find(|who| who.home.centre().distance(hero.position()) <= 2.5)
}

fn talk(
    keys: Res<ButtonInput<KeyCode>>,
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    dialogue: Res<Dialogue>,
    hero: Single<&Walker, With<Hero>>,
    mut intents: MessageWriter<Intent>,
) {
    if !keys.just_pressed(KeyCode::Space) {
        return;
    }
    if dialogue.is_open() {
        intents.write(Intent::ReadOn);
    } else if let Some(who) = neighbour(&stage, &flags, &hero) {
        intents.write(Intent::Pursue(Errand::Approach(who)));
    }
}

/// This game's own effect.
fn hire_couriers(
    mut commands: Commands,
    stage: Res<Stage>,
    mut events: MessageReader<StoryEvent>,
    mut hired: Local<usize>,
) {
    for event in events.read() {
        if matches!(*event, StoryEvent::Signal(signal) if stage.signal_name(signal) == "hire") {
            *hired += 1;
            commands
                .spawn((Courier(*hired), Traveller::new(format!("courier-{}", *hired)).with_figure("child")));
        }
    }
}

/// Sends each idle courier to the next corner of the town.
fn send_couriers(
    stage: Res<Stage>,
    mut couriers: Query<(Entity, &mut Courier, &Journey)>,
    mut orders: MessageWriter<TravellerOrder>,
) {
    for (entity, mut courier, _) in couriers.iter_mut().filter(|(.., journey)| journey.goal().is_none()) {
        courier.0 += 1;
        let (u, v) = [(1, 1), (11, 11), (11, 1), (1, 11)][courier.0 % 4];
        orders.write(TravellerOrder(entity, TravelOrder::To(Goal::Place(stage.place(Ground::new(u, v))))));
    }
}

fn show_panel(
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    progress: Res<Progress>,
    dialogue: Res<Dialogue>,
    hero: Single<&Walker, With<Hero>>,
    couriers: Query<&Courier>,
    mut panel: Single<&mut Text, With<Panel>>,
) {
    let task = progress.tracked_steps(&stage).first().and_then(|&step| stage[step].hint.as_ref());
    let task = task.map_or("The post is delivered, and the couriers do the rest.", |hint| hint.english());
    let bag: Vec<_> =
        progress.bag().map(|(item, count)| format!("{}: {count}", stage[item].name.english())).collect();
    let prompt = match (dialogue.line(), neighbour(&stage, &flags, &hero)) {
        (Some(line), _) => format!("\"{}\" (Space)", line.words.english()),
        (None, Some(who)) => format!("Space: talk to the {}", stage.actor_name(who.actor)),
        (None, None) => "Arrow keys: walk".to_owned(),
    };
    let text = format!("{task}\nCouriers: {}   {}\n{prompt}", couriers.iter().len(), bag.join("   "));
    panel.set_if_neq(Text(text));
}
