//! Monsters' guards, and the tricks that break them.

use std::collections::BTreeSet;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Attacking, Blow, BlowKind, Difficulty, Down, Exposed, Fighter, ObjectUsed, Stunned, skills::use_skills,
};
use crate::{
    iso::Ground,
    play::{
        Hero, Notice, RespawnTimers, SpawnedActor, SpawnedActors, Stage, Walker, WorldFlags,
        reset::GameStateApp, schedule::StorySet,
    },
    story::{can_strike, crashes_at, is_ahead},
    world::{ActorId, Placement, Trick},
};

/// How far from the hero a place to stand for a trick is looked for, in cells.
const SPOT_RANGE: u32 = 4;

pub(super) fn plugin(app: &mut App) {
    let systems = (break_guards, raise_guards).chain().after(use_skills).before(StorySet::Hunt);
    app.init_game_resource::<Lessons>().add_game_message::<ObjectUsed>().add_systems(FixedUpdate, systems);
}

/// The tricks of the monsters that the hero has beaten. The Story difficulty has no guards, so it teaches none.
#[derive(Resource, Default)]
pub(crate) struct Lessons(pub BTreeSet<Trick>);

impl Lessons {
    /// Whether the player is shown how to do `trick`. He is left to remember one that he has met, until he has lost a
    /// third of his health.
    pub fn is_shown(&self, trick: Trick, hero: &Fighter) -> bool {
        !self.0.contains(&trick) || 3 * hero.health <= 2 * hero.max_health
    }
}

fn is_behind(monster: &Walker, cell: Ground) -> bool {
    is_ahead(Ground::STEPS[(usize::from(monster.facing.0) + 4) % 8], cell - monster.cell())
}

fn is_in_range(object: Placement, monster: &Walker) -> bool {
    object.scene == monster.scene() && object.home.steps_to(monster.cell()) <= Trick::OBJECT_RANGE
}

fn break_guards(
    mut commands: Commands,
    mut blows: MessageReader<Blow>,
    mut used: MessageReader<ObjectUsed>,
    stage: Res<Stage>,
    mut monsters: Query<
        (Entity, &SpawnedActor, &mut Walker, &mut Fighter, Option<&Attacking>),
        (Without<Down>, Without<Exposed>),
    >,
    mut respawns: ResMut<RespawnTimers>,
    mut notices: MessageWriter<Notice>,
) {
    let (blows, used): (Vec<_>, Vec<_>) = (blows.read().collect(), used.read().map(|it| it.0).collect());
    for (entity, who, mut walker, mut fighter, attacking) in &mut monsters {
        let Some(weakness) = stage.weakness(who.actor) else { continue };
        let mut blows =
            blows.iter().filter(|blow| blow.on == entity && !matches!(blow.kind, BlowKind::Thrown(_)));
        let is_done = match weakness.trick {
            Trick::Crash => attacking.is_some_and(|it| it.crashes && it.has_landed() && !walker.is_walking()),
            Trick::Interrupt => {
                attacking.is_some_and(|it| !it.has_landed()) && blows.any(|blow| blow.kind == BlowKind::Skill)
            }
            Trick::Behind => attacking.is_some() && blows.any(|blow| is_behind(&walker, blow.from)),
            Trick::Use(kind) => {
                let object =
                    used.iter().find(|&&object| object.actor == kind && is_in_range(object, &walker));
                object.inspect(|&&object| respawns.start(object, stage[kind].respawn_seconds)).is_some()
            }
        };
        if is_done {
            walker.stop();
            fighter.swing = None;
            commands.entity(entity).insert((Exposed, Stunned(weakness.seconds)));
        }
    }

    if used.into_iter().any(|object| !respawns.contains(object) && stage.is_for_trick(object.actor)) {
        notices.write(Notice::NoEnemy);
    }
}

fn raise_guards(
    mut commands: Commands,
    stage: Res<Stage>,
    difficulty: Res<Difficulty>,
    mut monsters: Query<(Entity, &SpawnedActor, &mut Fighter, Has<Exposed>, Has<Stunned>, Has<Down>)>,
) {
    for (entity, who, fighter, is_exposed, is_stunned, is_down) in &mut monsters {
        let Some(weakness) = stage.weakness(who.actor) else { continue };
        if is_exposed && (!is_stunned || is_down) {
            commands.entity(entity).remove::<(Exposed, Stunned)>();
        }
        let guard = match *difficulty {
            Difficulty::Story => None,
            Difficulty::Normal => Some(weakness.gets_through),
            Difficulty::Hard => Some(weakness.gets_through / 2.0),
        };
        fighter.map_unchanged(|fighter| &mut fighter.guard).set_if_neq(guard.filter(|_| !is_exposed));
    }
}

/// The way to break a guard at this moment.
#[derive(Debug, PartialEq)]
pub(crate) enum GuardBreak {
    /// Stand on any of these cells. The nearest is first.
    Stand(Vec<Ground>),
    Use(Placement),
    UseSkill,
    /// There is nothing to do for it yet.
    NotYet,
}

/// Finds ways to break a guard. The marks on the ground show them, and `playtest` takes them.
#[derive(SystemParam)]
pub(crate) struct GuardBreaks<'w, 's> {
    stage: Res<'w, Stage>,
    flags: Res<'w, WorldFlags>,
    spawned: Res<'w, SpawnedActors>,
    respawns: Res<'w, RespawnTimers>,
    hero: Single<'w, 's, &'static Walker, With<Hero>>,
    monsters: Query<
        'w,
        's,
        (&'static SpawnedActor, &'static Walker, &'static Fighter, Option<&'static Attacking>),
        Without<Down>,
    >,
}

impl GuardBreaks<'_, '_> {
    /// The nearest monster that is fighting the hero with its guard up, and the way to break that.
    pub fn nearest(&self) -> Option<(ActorId, GuardBreak)> {
        let (scene, hero) = (&self.stage[self.hero.scene()], self.hero.next_cell());
        let guarded =
            self.monsters.iter().filter(|(_, _, fighter, _)| fighter.is_hostile && fighter.guard.is_some());
        let (who, walker, _, attacking) =
            guarded.min_by_key(|(who, walker, ..)| (walker.cell().steps_to(hero), who.0))?;
        let (at, is_winding_up) = (walker.next_cell(), attacking.is_some_and(|it| !it.has_landed()));
        let stand = |is_good: &dyn Fn(Ground) -> bool| {
            let is_free = |cell| {
                cell != at
                    && scene.is_walkable(cell, &self.flags)
                    && self.stage.reach().fighting_ground(&self.stage, who.0).contains(&cell)
            };
            let mut cells: Vec<_> = hero
                .within(SPOT_RANGE)
                .filter(|&cell| is_good(cell) && is_free(cell) && scene.portal_at(cell).is_none())
                .collect();
            cells.sort_by_key(|&cell| (cell - hero).corner().length_squared() as u32);
            (!cells.is_empty()).then_some(GuardBreak::Stand(cells))
        };
        let opening = match self.stage.weakness(who.actor)?.trick {
            Trick::Crash if attacking.is_none() => stand(&|cell| crashes_at(&self.stage, scene, at, cell)),
            Trick::Behind if is_winding_up => {
                stand(&|cell| is_behind(walker, cell) && can_strike(scene, cell, at, 1))
            }
            Trick::Interrupt if is_winding_up => Some(GuardBreak::UseSkill),
            Trick::Use(kind) => {
                let objects = self.spawned.residents.keys().copied().filter(|&object| {
                    object.actor == kind && is_in_range(object, walker) && !self.respawns.contains(object)
                });
                objects.min_by_key(|object| object.home.steps_to(hero)).map(GuardBreak::Use)
            }
            Trick::Crash | Trick::Behind | Trick::Interrupt => None,
        };
        Some((who.actor, opening.unwrap_or(GuardBreak::NotYet)))
    }
}
