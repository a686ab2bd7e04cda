//! How monsters pick a fight, chase the hero round walls by A*, and give up.

use bevy::prelude::*;
use pathfinding::prelude::bfs_reach;

use super::{
    Attacking, Chase, Down, Fighter,
    fighter::{Protected, Stunned},
};
use crate::{
    iso::Ground,
    nav::local_path,
    play::{
        Dialogue, Hero, Leaving, SpawnedActor, Stage, Walker, WorldFlags, dialogue::Staging,
        schedule::StorySet,
    },
    story::can_strike,
    world::Monster,
};

/// Cells a second. It is slower than the hero, so he can always get away.
const CHASE_SPEED: f32 = 2.8;

/// A monster that runs away picks its goal from this many of the nearest cells.
const ESCAPE_CELLS: usize = 200;
const ESCAPE_SPEED: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (hunt, flee).chain().in_set(StorySet::Hunt));
}

pub(crate) fn hunt(
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    dialogue: Res<Dialogue>,
    staging: Res<Staging>,
    hero: Single<(Entity, &Walker, Has<Down>, Has<Protected>), With<Hero>>,
    mut monsters: Query<
        (&SpawnedActor, &mut Walker, &mut Fighter, &mut Chase),
        (Without<Hero>, Without<Down>, Without<Attacking>, Without<Stunned>),
    >,
) {
    let (hero, hero_walker, is_down, is_protected) = *hero;
    let hero_at = hero_walker.cell();
    for (who, mut walker, mut fighter, mut chase) in &mut monsters {
        // Nobody is attacked while reading.
        if dialogue.is_open() {
            if fighter.is_hostile && !staging.has_moved_someone {
                walker.stop();
            }
            continue;
        }
        let (actor, scene) = (&stage[who.actor], &stage[who.scene]);
        let is_on_leash = |cell| who.home.steps_to(cell) <= actor.roams + Monster::LEASH;
        let is_beside = can_strike(scene, walker.next_cell(), hero_at, 1);
        let notices = actor.monster().is_some_and(|monster| monster.fierce)
            && walker.next_cell().steps_to(hero_at) <= Monster::SIGHT;
        let wants_fight = (fighter.is_hostile || notices)
            && (is_on_leash(hero_at) || is_beside)
            && !is_down
            && !is_protected
            && stage.reach().fighting_ground(&stage, who.0).contains(&hero_at);

        if !wants_fight || is_beside {
            chase.set_if_neq(Chase::default());
        } else if chase.hero_at != Some(hero_at) || (chase.has_path && !walker.is_walking()) {
            let goals: Vec<_> =
                hero_at.within(1).filter(|&cell| can_strike(scene, cell, hero_at, 1)).collect();
            let path = local_path(scene, &flags, walker.next_cell(), &goals, is_on_leash);
            *chase = Chase { hero_at: Some(hero_at), has_path: path.is_some() };
            if let Some(path) = path {
                walker.speed = CHASE_SPEED;
                walker.follow(path);
            }
        }

        let is_hostile = wants_fight && (is_beside || chase.has_path);
        if fighter.is_hostile != is_hostile {
            fighter.is_hostile = is_hostile;
            if !is_hostile {
                walker.stop();
            }
        }
        if is_hostile && is_beside {
            walker.stop();
            if !walker.is_walking() {
                walker.face(hero_at);
                fighter.swing_at(hero);
            }
        }
    }
}

/// Sends a monster that `flees` away from the hero when it is defeated, or when the story removes it.
fn flee(
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    hero: Single<&Walker, With<Hero>>,
    mut monsters: Query<(&SpawnedActor, &mut Walker), (Without<Hero>, Or<(Added<Down>, Added<Leaving>)>)>,
) {
    for (who, mut walker) in
        monsters.iter_mut().filter(|(who, _)| stage[who.actor].monster().is_some_and(|it| it.flees))
    {
        let (scene, flags, start) = (&stage[who.scene], &flags, walker.next_cell());
        let steps = |&from: &Ground| from.within(1).filter(move |&to| scene.can_roam(from, to, flags));
        let near: Vec<_> = bfs_reach(start, steps).take(ESCAPE_CELLS).collect();
        let goal =
            near.iter().copied().max_by_key(|&cell| (cell - hero.cell()).corner().length_squared() as u32);
        walker.speed = ESCAPE_SPEED;
        walker.follow(
            local_path(scene, flags, start, goal.as_slice(), |cell| near.contains(&cell))
                .into_iter()
                .flatten(),
        );
    }
}
