//! What a fight adds to the screen: buttons for skills and food, a boss's bar, and the low-health warning.

use bevy::prelude::*;

use crate::{
    play::{
        Cooldowns, Dialogue, Down, Fighter, FoodCooldown, Hero, Intent, Progress, SpawnedActor, Stage,
        Tactics, WorldFlags, WorldReloaded, known_skills,
    },
    ui::{
        Action, Localization, UiSet,
        buttons::clickable,
        input::Control,
        refresh::{RefreshApp, refresh},
        tones::{EDGE, Fill, HEADING, HEALTH, Rim, TEXT, WARNING, WELL},
        widgets::{BODY, centred, column, covering, edged, gauge, panel, pill, row},
    },
    view::{ImageCache, ReducedMotion},
    world::{ActorId, IconId, SkillId},
};

const BOSS_BAR: Vec2 = Vec2::new(340.0, 14.0);

pub(super) fn plugin(app: &mut App) {
    app.refreshes::<Cooldown>();
    app.world_mut().spawn((
        Name::new("Low health"),
        LowHealth,
        covering(default()),
        Pickable::IGNORE,
        GlobalZIndex(-3),
    ));
    app.add_systems(
        Update,
        ((show_keys, show_cooldowns).chain(), show_boss, warn_of_low_health).in_set(UiSet::Show),
    );
}

#[derive(Component)]
pub(super) struct KeySlot;

#[derive(Component)]
pub(super) struct BossSlot;

/// Darkens the button of a skill, or else of food, for the share of its cooldown that is left.
#[derive(Component, Clone, PartialEq)]
struct Cooldown(Option<SkillId>);

#[derive(Component)]
struct LowHealth;

/// Each button's control, icon, intent and skill, and whether the low-health warning is shown.
type Keys = (Vec<(Control, Option<IconId>, Intent, Option<SkillId>)>, bool);

fn show_keys(
    mut commands: Commands,
    slot: Single<Entity, With<KeySlot>>,
    stage: Res<Stage>,
    locale: Res<Localization>,
    reloaded: Res<WorldReloaded>,
    flags: Res<WorldFlags>,
    progress: Res<Progress>,
    dialogue: Res<Dialogue>,
    hero: Single<&Fighter, With<Hero>>,
    mut images: ImageCache,
    mut shown: Local<Keys>,
) {
    let skills = known_skills(&stage, &flags).enumerate().map(|(index, skill)| {
        (Control::Skill(index), stage.story.skills[skill].icon, Intent::Skill(index), Some(skill))
    });
    let food = progress.best_food(&stage, hero.max_health - hero.health);
    let buttons = skills
        .chain(food.map(|food| (Control::Eat, stage[food].icon(&flags), Intent::Eat, None)))
        .filter(|_| !dialogue.is_open());
    let keys: Keys = (buttons.collect(), hero.is_low() && !dialogue.is_open());
    if *shown == keys && !locale.is_changed() && !reloaded.is_changed() {
        return;
    }
    refresh(&mut commands, *slot, |slot| {
        if keys.1 {
            let can_eat = food.and(locale.binding(Control::Eat)).is_some();
            let warning = locale.hint(if can_eat { "low-health-eat" } else { "low-health" }, Control::Eat);
            slot.spawn((pill(default()), children![(locale.floating(warning, BODY, WARNING))]));
        }
        let bar =
            Node { width: percent(100), flex_wrap: FlexWrap::Wrap, row_gap: px(6), ..centred(row(6.0)) };
        slot.spawn((bar, Pickable::IGNORE)).with_children(|bar| {
            for (control, icon, intent, skill) in keys.0.iter().cloned() {
                let node = Node { width: px(48), height: px(48), ..centred(edged(6.0)) };
                let mut button =
                    bar.spawn((node, Rim(EDGE), clickable(Action::Play(intent), WELL.with_alpha(0.9))));
                if let Some(icon) = icon {
                    button.with_child((
                        ImageNode::new(images.image(stage.art.icons[icon])),
                        Node { width: px(40), height: px(40), ..default() },
                    ));
                }
                let absolute = || Node { position_type: PositionType::Absolute, ..default() };
                button.with_child((
                    Cooldown(skill),
                    Node { bottom: px(0), width: percent(100), ..absolute() },
                    BackgroundColor(Color::BLACK.with_alpha(0.85)),
                ));
                if let Some(key) = locale.binding(control) {
                    button.with_child(locale.badge(
                        key,
                        HEADING,
                        Node { left: px(0), top: px(0), ..absolute() },
                    ));
                }
            }
        });
    });
    *shown = keys;
}

fn show_cooldowns(
    stage: Res<Stage>,
    cooldowns: Res<Cooldowns>,
    food: Res<FoodCooldown>,
    mut shades: Query<(&Cooldown, &mut Node)>,
) {
    for (&Cooldown(skill), node) in &mut shades {
        let (seconds, whole) = match skill {
            Some(skill) => {
                (cooldowns.get(&skill).copied().unwrap_or(0.0), stage.story.skills[skill].cooldown)
            }
            None => (food.0, stage.hero_numbers.food_cooldown.into()),
        };
        let left = seconds / whole.max(0.01);
        node.map_unchanged(|node| &mut node.height).set_if_neq(percent((100.0 * left).ceil()));
    }
}

fn show_boss(
    mut commands: Commands,
    slot: Single<Entity, With<BossSlot>>,
    stage: Res<Stage>,
    locale: Res<Localization>,
    monsters: Query<(&SpawnedActor, &Fighter, Option<&Tactics>), Without<Down>>,
    mut shown: Local<Option<(ActorId, u32, usize)>>,
) {
    let is_boss = |actor: ActorId| stage[actor].monster().is_some_and(|monster| monster.is_boss);
    let bosses = monsters.iter().filter(|(who, fighter, _)| fighter.is_hostile && is_boss(who.actor));
    let boss = bosses
        .map(|(who, fighter, tactics)| (who.actor, fighter.health, tactics.map_or(0, |it| it.phase)))
        .min();
    if std::mem::replace(&mut *shown, boss) == boss && !locale.is_changed() {
        return;
    }
    refresh(&mut commands, *slot, |slot| {
        let Some((actor, health, phase)) = boss else { return };
        let Some(monster) = stage[actor].monster() else { return };
        let mut name = locale.of(&stage[actor].name).to_owned();
        if monster.phases.len() > 1 {
            name = locale.with(
                "boss-phase",
                [
                    ("name", name.into()),
                    ("phase", (phase + 1).into()),
                    ("phases", monster.phases.len().into()),
                ],
            );
        }
        slot.spawn((panel(7.0, Node { align_items: AlignItems::Center, ..column(3.0) }), Pickable::IGNORE))
            .with_children(|frame| {
                frame.spawn(locale.floating(name, BODY, WARNING));
                let mut bar = frame.spawn(gauge(BOSS_BAR, health as f32 / monster.health as f32, HEALTH));
                for phase in monster.phases.iter().skip(1) {
                    let notch = Node {
                        position_type: PositionType::Absolute,
                        left: percent(100.0 * phase.below),
                        width: px(2),
                        height: percent(100),
                        ..default()
                    };
                    bar.with_child((notch, Fill(TEXT), Pickable::IGNORE));
                }
            });
    });
}

/// Reddens the edges of the screen.
fn warn_of_low_health(
    mut commands: Commands,
    time: Res<Time>,
    reduced: Res<ReducedMotion>,
    hero: Single<&Fighter, With<Hero>>,
    edges: Single<(Entity, Has<BackgroundGradient>), With<LowHealth>>,
) {
    let (entity, is_shown) = *edges;
    if hero.is_low() {
        let pulse = if reduced.0 { 0.0 } else { (time.elapsed_secs() * 5.7).sin() };
        let stops = [(0.0, 62.0), (0.3 + 0.08 * pulse, 100.0)]
            .map(|(alpha, at)| ColorStop::percent(Color::srgba(0.72, 0.18, 0.13, alpha), at));
        commands.entity(entity).insert(BackgroundGradient::from(RadialGradient::new(
            UiPosition::CENTER,
            RadialGradientShape::FarthestCorner,
            stops.into(),
        )));
    } else if is_shown {
        commands.entity(entity).remove::<BackgroundGradient>();
    }
}
