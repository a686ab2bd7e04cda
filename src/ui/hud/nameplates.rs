//! Names, quest marks and health bars over heads.

use bevy::prelude::*;

use super::pins::{Pin, PinBoard, pinned};
use crate::{
    play::{
        Stage, Walker,
        story::{Absences, Awake, Errands, Fighter, Progress},
    },
    ui::{
        UiSet, Words,
        theme::{BODY, EMBER, GOLD, JADE, LACQUER, PAPER, SMALL, VERMILION, centred, edged, gauge, pill},
    },
    view::{Hovered, Pick, Shows, Sight, to_world},
    world::{ActorId, GameWorld, Look, Role, Task},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, label_residents.in_set(UiSet::Show));
}

/// On a resident: what its plate shows, and the plate.
#[derive(Component)]
struct Plate(Shown, Entity);

#[derive(Clone, Copy, PartialEq)]
struct Shown {
    mark: Option<&'static str>,
    health: Option<(u32, u32)>,
}

/// `!` where a quest begins and `?` where one goes on, and whether any quest is after this actor.
fn quest_mark(world: &GameWorld, progress: &Progress, actor: ActorId) -> (Option<&'static str>, bool) {
    let mark = progress
        .awaiting(world, actor)
        .first()
        .map(|&quest| if progress.quest(quest).step == 0 { "!" } else { "?" });
    let is_hunted = progress.active(world).iter().any(|(_, step)| match progress.task_now(step) {
        Task::Defeat { monster, .. } => monster == actor,
        Task::Gather { item, .. } => world.story.sources(item).any(|source| source == actor),
        _ => false,
    });
    (mark, mark.is_some() || is_hunted)
}

fn label_residents(
    mut commands: Commands,
    stage: Res<Stage>,
    words: Res<Words>,
    sight: Res<Sight>,
    progress: Res<Progress>,
    absences: Res<Absences>,
    errands: Res<Errands>,
    hovered: Res<Hovered>,
    board: Single<Entity, With<PinBoard>>,
    residents: Query<(Entity, &Awake, &Walker, Option<&Fighter>, Option<&Plate>)>,
    mut marks: Local<rustc_hash::FxHashMap<ActorId, (Option<&'static str>, bool)>>,
) {
    let world = stage.world();
    if progress.is_changed() || stage.is_changed() {
        marks.clear();
    }
    for (entity, &Awake(resident), walker, fighter, plate) in &residents {
        let actor = &world[resident.actor];
        let (mark, is_sought) =
            *marks.entry(resident.actor).or_insert_with(|| quest_mark(world, &progress, resident.actor));
        let is_singled_out = hovered.0 == Some(Pick::Resident(resident))
            || errands.target() == Some((stage.scene(), resident));
        let health = fighter.filter(|fighter| fighter.is_hostile || fighter.health < fighter.most_health);
        let is_named =
            matches!(actor.role, Role::Character) || is_sought || is_singled_out || health.is_some();
        let is_seen = sight.world.inflate(100.0).contains(to_world(walker.position().extend(1.0)));
        let shown = (is_named && is_seen && !absences.contains(stage.scene(), resident))
            .then(|| Shown { mark, health: health.map(|fighter| (fighter.health, fighter.most_health)) });
        if shown == plate.map(|plate| plate.0) && !words.is_changed() {
            continue;
        }
        if let Some(&Plate(_, old)) = plate {
            commands.entity(old).despawn();
            commands.entity(entity).remove::<Plate>();
        }
        let Some(shown) = shown else { continue };

        let height = match actor.look {
            Look::Figure(figure) => world.art.figures[figure].height,
            Look::Prop(prop) => {
                world.art.props[prop].parts.iter().map(|part| part.bounds.max.z).fold(0.5, f32::max)
            }
            Look::Missing => 1.0,
        };
        let colour = match actor.role {
            Role::Character => PAPER,
            Role::Monster(_) => EMBER,
            Role::Object { .. } => JADE,
        };
        let pin = Pin { at: Vec3::Z * (height + 0.1), follows: Some(entity) };
        let mut plate = commands.spawn((pinned(*board, pin), Shows(entity)));
        if let Some(mark) = shown.mark {
            let seal =
                Node { width: px(22), height: px(22), margin: UiRect::bottom(px(2)), ..centred(edged(11.0)) };
            let mark = (
                Text::new(mark),
                words.font(BODY).with_font_weight(FontWeight::BOLD),
                TextColor(VERMILION),
                Pickable::IGNORE,
            );
            plate.with_child((
                seal,
                BackgroundColor(GOLD),
                BorderColor::all(LACQUER),
                Pickable::IGNORE,
                children![mark],
            ));
        }
        plate.with_child((
            pill(default()),
            children![words.floating(words.of(&actor.name), SMALL - 1.0, colour)],
        ));
        if let Some((health, most)) = shown.health {
            plate.with_child(gauge(Vec2::new(46.0, 7.0), health as f32 / most as f32, VERMILION));
        }
        let plate = plate.id();
        commands.entity(entity).insert(Plate(shown, plate));
    }
}
