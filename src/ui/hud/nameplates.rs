//! Names, quest marks and health bars over heads.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::pins::{Pin, PinBoard, SceneLabel, pinned};
use crate::{
    play::{
        Errands, Fighter, Follower, Hero, Leaving, Progress, RespawnTimers, SpawnedActor, Stage, Walker,
        WorldFlags,
    },
    ui::{
        Localization, UiSet,
        input::{Control, NearbyTarget},
        refresh::refresh,
        tones::{Fill, HEADING, HEALTH, Ink, LINK, PANEL, Rim, TEXT, WARNING},
        widgets::{BODY, SMALL, centred, edged, gauge, pill, row},
    },
    view::{Hovered, Pick, Viewport, VisualOf, to_world},
    world::{Actor, ActorId, Flags, GameWorld, Role, StepId},
};

/// Only this many of the nearest bystanders show their names.
const MOST_BYSTANDERS: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, label_residents.in_set(UiSet::Show)).add_observer(forget_nameplate);
}

/// On a spawned actor: what its nameplate shows, and the nameplate's entity.
#[derive(Component)]
struct Nameplate(Shown, Entity);

#[derive(Clone, Copy, PartialEq)]
struct Shown {
    mark: Option<&'static str>,
    has_name: bool,
    /// The control that uses what is nearby would use him.
    is_nearby: bool,
    health: Option<(u32, u32)>,
}

/// Returns the actor's mark, and whether any current step needs it. The mark is `!` for a quest's first
/// step and `?` for a later one.
fn quest_mark(
    world: &GameWorld,
    progress: &Progress,
    flags: &Flags,
    actor: ActorId,
) -> (Option<&'static str>, bool) {
    let has_link = |step: &StepId| world[*step].has_link;
    let marked = progress.rules(world, flags).marked_step(actor);
    let mark = marked.map(|step| if step.index == 0 { "!" } else { "?" });
    let is_hunted = progress.tracked_steps(world).into_iter().filter(has_link).any(|step| {
        let demands = progress.task(world, step).demands();
        demands.defeats.is_some_and(|(monster, _)| monster == actor)
            || demands.gathers().is_some_and(|(item, _)| world.story.sources(item).any(|it| it == actor))
    });
    (mark, mark.is_some() || is_hunted)
}

/// A traveller who is no longer near the hero keeps his entity and loses his visuals, the nameplate among
/// them. This removes the component that points to the despawned nameplate.
fn forget_nameplate(removed: On<Remove, SpawnedActor>, mut commands: Commands) {
    commands.entity(removed.entity).try_remove::<Nameplate>();
}

fn label_residents(
    mut commands: Commands,
    stage: Res<Stage>,
    locale: Res<Localization>,
    viewport: Res<Viewport>,
    progress: Res<Progress>,
    flags: Res<WorldFlags>,
    respawns: Res<RespawnTimers>,
    errands: Res<Errands>,
    (hovered, nearby): (Res<Hovered>, Res<NearbyTarget>),
    hero: Single<&Walker, With<Hero>>,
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
    if progress.is_changed() || stage.is_changed() {
        marks.clear();
    }
    let is_in_view = |walker: &Walker| {
        viewport
            .world
            .inflate(100.0)
            .contains(to_world(stage[walker.scene()].centre(walker.cell()) + Vec3::Z))
    };
    // A pilot's name would stay behind on the shore.
    let pilot = hero.crossing.as_ref().and_then(|crossing| crossing.ride?.pilot);
    let is_there = |who: &SpawnedActor, walker| {
        is_in_view(walker) && !respawns.contains(who.0) && pilot != Some(who.actor)
    };
    let singled_out = [hovered.0.and_then(Pick::actor), errands.target()];
    // Of several copies of one actor, only one shows its name: the hovered one, or else the target, or else
    // the nearest.
    let mut named = BTreeMap::new();
    for (_, who, walker, ..) in
        residents.iter().filter(|&(_, who, walker, .., is_leaving)| is_there(who, walker) && !is_leaving)
    {
        let rank = (
            singled_out.iter().position(|it| *it == Some(who.0)).unwrap_or(usize::MAX),
            walker.cell().steps_to(hero.cell()),
            who.0,
        );
        named.entry(who.actor).and_modify(|best| *best = rank.min(*best)).or_insert(rank);
    }

    let mut bystanders: Vec<_> = named
        .iter()
        .filter(|&(&actor, _)| matches!(stage[actor].role, Role::Character) && !stage[actor].is_extra)
        .map(|(_, &(_, steps, who))| (steps, who))
        .collect();
    bystanders.sort();
    bystanders.truncate(MOST_BYSTANDERS);

    for (entity, who, walker, fighter, plate, is_follower, is_leaving) in &residents {
        let actor = &stage[who.actor];
        let (mark, is_sought) =
            *marks.entry(who.actor).or_insert_with(|| quest_mark(&stage, &progress, &flags, who.actor));
        let is_boss = actor.monster().is_some_and(|monster| monster.is_boss);
        let is_hurt = |fighter: &&Fighter| fighter.is_hostile || fighter.health < fighter.max_health;
        let health = fighter.filter(is_hurt).map(|fighter| (fighter.health, fighter.max_health));
        let is_notable = !is_follower && bystanders.iter().any(|it| it.1 == who.0);
        let has_name = (is_notable || is_sought || singled_out.contains(&Some(who.0)) || health.is_some())
            && named.get(&who.actor).is_some_and(|best| best.2 == who.0);
        // A boss in a fight has a bar of its own.
        let is_shown = is_there(who, walker)
            && !is_leaving
            && (has_name || health.is_some())
            && !(is_boss && health.is_some());
        let is_nearby = nearby.marked() == Some(who.0) && errands.target() != Some(who.0);
        let shown = is_shown.then(|| Shown { mark: mark.filter(|_| has_name), has_name, is_nearby, health });
        if shown == plate.map(|plate| plate.0) && !locale.is_changed() {
            continue;
        }
        match (shown, plate.map(|plate| plate.1)) {
            (Some(shown), old) => {
                let pin = Pin { at: Vec3::Z * (stage.head_height(who.actor) + 0.1), follows: Some(entity) };
                let plate =
                    old.unwrap_or_else(|| commands.spawn((pinned(*board, pin), VisualOf(entity))).id());
                commands.entity(plate).insert(SceneLabel {
                    rank: if shown.mark.is_some() || shown.is_nearby || shown.health.is_some() {
                        0
                    } else {
                        2
                    },
                });
                refresh(&mut commands, plate, |plate| fill(plate, &locale, actor, shown));
                commands.entity(entity).insert(Nameplate(shown, plate));
            }
            (None, Some(old)) => {
                commands.entity(old).despawn();
                commands.entity(entity).remove::<Nameplate>();
            }
            (None, None) => {}
        }
    }
}

fn fill(plate: &mut ChildSpawnerCommands, locale: &Localization, actor: &Actor, shown: Shown) {
    if let Some(mark) = shown.mark {
        let seal =
            Node { width: px(22), height: px(22), margin: UiRect::bottom(px(2)), ..centred(edged(11.0)) };
        let mark = (
            Text::new(mark),
            locale.font(BODY).with_font_weight(FontWeight::BOLD),
            Ink(PANEL),
            Pickable::IGNORE,
        );
        plate.spawn((seal, Fill(HEADING), Rim(PANEL), Pickable::IGNORE, children![mark]));
    }
    if shown.has_name {
        let colour = match actor.role {
            Role::Character => TEXT,
            Role::Monster(_) => WARNING,
            Role::Object { .. } => LINK,
        };
        let name = (locale.line(locale.of(&actor.name), SMALL - 1.0, colour), Pickable::IGNORE);
        let mut label = plate.spawn(pill(row(5.0)));
        if let Some(key) = locale.binding(Control::UseNearby).filter(|_| shown.is_nearby) {
            let cap = Node {
                padding: UiRect::horizontal(px(4)),
                border_radius: BorderRadius::all(px(4)),
                ..default()
            };
            let key = (locale.line(key, SMALL - 1.0, PANEL), Pickable::IGNORE);
            label.with_child((cap, Fill(HEADING), Pickable::IGNORE, children![key]));
        }
        label.with_child(name);
    }
    if let Some((health, most)) = shown.health {
        plate.spawn(gauge(Vec2::new(46.0, 7.0), health as f32 / most as f32, HEALTH));
    }
}
