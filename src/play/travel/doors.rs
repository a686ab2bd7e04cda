//! Walks everyone out of a door that has shut on them.

use bevy::prelude::*;
use pathfinding::directed::bfs::bfs;

use super::{Walker, WorldFlags, walker};
use crate::{
    iso::Ground,
    play::{PlaySet, Stage},
    story::FlagRules,
    world::ShutDoors,
};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<StaysInDoors>();
    app.add_systems(FixedUpdate, leave_shut_doors.before(walker::walk).in_set(PlaySet::Walk));
}

/// On an object. A solid one with a condition stands in a door of its own, and must not walk out of it.
#[derive(Component, Reflect)]
#[reflect(Component)]
pub(crate) struct StaysInDoors;

/// Of the cells on which the rules may put him, he walks to the one that he faces most.
fn leave_shut_doors(
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    mut walkers: Query<&mut Walker, Without<StaysInDoors>>,
) {
    for mut walker in &mut walkers {
        let scene = &stage[walker.scene()];
        if scene.doors().is_empty() || scene.is_walkable(walker.next_cell(), &flags) {
            continue;
        }
        let turns =
            [0, 1, 7, 2, 6, 3, 5, 4].map(|turn| Ground::STEPS[(usize::from(walker.facing.0) + turn) % 8]);
        let steps = |&from: &Ground| {
            let neighbours = turns.map(|step| from + step).into_iter();
            neighbours.filter(move |&to| scene.can_step_with(from, to, ShutDoors::NONE))
        };
        let exits = flags.ways_out_of_door(&stage, stage.place_at(walker.scene(), walker.next_cell()));
        let is_exit = |&cell: &Ground| exits.iter().any(|&(exit, _)| stage.ground(exit) == cell);
        let way_out = bfs(&walker.next_cell(), steps, is_exit);
        walker.follow(way_out.into_iter().flatten().skip(1));
    }
}
