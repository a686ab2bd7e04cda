//! Characters, monsters and objects: where they are, and how they move about.

mod company;
mod respawn;
mod spawning;
mod strolling;

use bevy::prelude::*;
pub(crate) use company::{Follower, Round};
pub(crate) use respawn::RespawnTimers;
pub use spawning::SpawnedActor;
pub(crate) use spawning::{Leaving, Nearby, SpawnedActors, spawn_wounded};

/// The speed of someone whom the hero has called to a site, as a multiple of the hero's.
const HURRY: f32 = 1.3;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((company::plugin, spawning::plugin, strolling::plugin));
}
