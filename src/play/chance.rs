//! The game's only source of chance.

use bevy::prelude::*;

/// It is seeded, so a play can be repeated.
#[derive(Resource, Deref, DerefMut)]
pub(crate) struct GameRng(pub fastrand::Rng);

impl Default for GameRng {
    fn default() -> Self {
        Self(fastrand::Rng::with_seed(1))
    }
}
