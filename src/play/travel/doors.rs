//! Walks everyone out of a door that has shut on them.

use bevy::prelude::*;
use pathfinding::directed::bfs::bfs;

use super::{Walker, WorldFlags, walker};
use crate::{
    iso::Ground,
    play::{LoadedWorld, PlaySet},
    world::ShutDoors,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, leave_shut_doors.before(walker::walk).in_set(PlaySet::Walk));
}

/// On an object. A solid one with a condition stands in a door of its own, and must not walk out of it.
#[derive(Component)]
pub(in crate::play) struct StaysInDoors;

/// Takes the fewest steps to open floor. Ties go to the direction that he faces.
fn leave_shut_doors(
    world: Res<LoadedWorld>,
    flags: Res<WorldFlags>,
    mut walkers: Query<&mut Walker, Without<StaysInDoors>>,
) {
    for mut walker in &mut walkers {
        let scene = &world[walker.scene()];
        if scene.doors().is_empty() || scene.is_walkable(walker.next_cell(), &flags) {
            continue;
        }
        let turns =
            [0, 1, 7, 2, 6, 3, 5, 4].map(|turn| Ground::STEPS[(usize::from(walker.facing.0) + turn) % 8]);
        let steps = |&from: &Ground| {
            let neighbours = turns.map(|step| from + step).into_iter();
            neighbours.filter(move |&to| scene.can_step_with(from, to, ShutDoors::NONE))
        };
        let way_out = bfs(&walker.next_cell(), steps, |&cell| scene.is_walkable(cell, &flags));
        walker.follow(way_out.into_iter().flatten().skip(1));
    }
}
