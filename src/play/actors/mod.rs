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

/// The cells a second of someone whom the hero has called to a site. It is more than his own.
const HURRY_SPEED: f32 = 1.3 * super::HERO_SPEED;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((company::plugin, spawning::plugin, strolling::plugin));
}
