//! Names, quest marks and health bars over heads.

use bevy::prelude::*;

use super::pins::{Pin, PinBoard, pinned};
use crate::{
    play::{
        CurrentScene, LoadedWorld, Walker,
        story::{Errands, Fighter, Follower, Leaving, Progress, RespawnTimers, SpawnedActor},
    },
    ui::{
        Localization, UiSet,
        theme::{BODY, EMBER, GOLD, JADE, LACQUER, PAPER, SMALL, VERMILION, centred, edged, gauge, pill},
    },
    view::{Hovered, Pick, Viewport, VisualOf, to_world},
    world::{ActorId, GameWorld, Look, Role, Task},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, label_residents.in_set(UiSet::Show)).add_observer(forget_nameplate);
}

/// On a resident: what its plate shows, and the plate.
#[derive(Component)]
struct Nameplate(Shown, Entity);

#[derive(Clone, Copy, PartialEq)]
struct Shown {
    mark: Option<&'static str>,
    health: Option<(u32, u32)>,
}

/// Returns the actor's mark, and whether any current step needs it. The mark is `!` for a quest's first
/// step and `?` for a later one.
fn quest_mark(world: &GameWorld, progress: &Progress, actor: ActorId) -> (Option<&'static str>, bool) {
    let mark = progress.marked_step(world, actor).map(|step| if step.index == 0 { "!" } else { "?" });
    let is_hunted =
        progress.tracked_steps(world).into_iter().filter(|&step| world[step].has_link).any(|step| {
            match progress.task(world, step) {
                Task::Defeat { monster, .. } => monster == actor,
                Task::Gather { item, .. } => world.story.sources(item).any(|source| source == actor),
                _ => false,
            }
        });
    (mark, mark.is_some() || is_hunted)
}

/// A traveller who has left the view loses all his visuals, the nameplate among them.
fn forget_nameplate(removed: On<Remove, SpawnedActor>, mut commands: Commands) {
    commands.entity(removed.entity).try_remove::<Nameplate>();
}

fn label_residents(
    mut commands: Commands,
    world: Res<LoadedWorld>,
    current_scene: Res<CurrentScene>,
    locale: Res<Localization>,
    viewport: Res<Viewport>,
    progress: Res<Progress>,
    respawns: Res<RespawnTimers>,
    errands: Res<Errands>,
    hovered: Res<Hovered>,
    board: Single<Entity, With<PinBoard>>,
    residents: Query<(
        Entity,
        &SpawnedActor,
        &Walker,
        Option<&Fighter>,
        Option<&Nameplate>,
        Has<Follower>,
        Has<Leaving>,
    )>,
    mut marks: Local<rustc_hash::FxHashMap<ActorId, (Option<&'static str>, bool)>>,
) {
    if progress.is_changed() || current_scene.is_changed() {
        marks.clear();
    }
    for (entity, &SpawnedActor(resident), walker, fighter, plate, is_follower, is_leaving) in &residents {
        let actor = &world[resident.actor];
        let (mark, is_sought) =
            *marks.entry(resident.actor).or_insert_with(|| quest_mark(&world, &progress, resident.actor));
        let is_singled_out = hovered.0 == Some(Pick::Actor(resident)) || errands.target() == Some(resident);
        let health = fighter.filter(|fighter| fighter.is_hostile || fighter.health < fighter.max_health);
        let is_named = (matches!(actor.role, Role::Character) && !is_follower)
            || is_sought
            || is_singled_out
            || health.is_some();
        let is_seen = viewport
            .world
            .inflate(100.0)
            .contains(to_world(world[walker.scene()].centre(walker.cell()) + Vec3::Z));
        let shown = (is_named && is_seen && !is_leaving && !respawns.contains(resident))
            .then(|| Shown { mark, health: health.map(|fighter| (fighter.health, fighter.max_health)) });
        if shown == plate.map(|plate| plate.0) && !locale.is_changed() {
            continue;
        }
        if let Some(&Nameplate(_, old)) = plate {
            commands.entity(old).despawn();
            commands.entity(entity).remove::<Nameplate>();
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
        let mut plate = commands.spawn((pinned(*board, pin), VisualOf(entity)));
        if let Some(mark) = shown.mark {
            let seal =
                Node { width: px(22), height: px(22), margin: UiRect::bottom(px(2)), ..centred(edged(11.0)) };
            let mark = (
                Text::new(mark),
                locale.font(BODY).with_font_weight(FontWeight::BOLD),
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
            children![(
                locale.text(locale.of(&actor.name), SMALL - 1.0, colour),
                Pickable::IGNORE,
                TextLayout::no_wrap()
            )],
        ));
        if let Some((health, most)) = shown.health {
            plate.with_child(gauge(Vec2::new(46.0, 7.0), health as f32 / most as f32, VERMILION));
        }
        let plate = plate.id();
        commands.entity(entity).insert(Nameplate(shown, plate));
    }
}
