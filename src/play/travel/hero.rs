//! The hero, and the flags by which he and every traveller find ways open or shut.

use bevy::prelude::*;

use crate::world::Flags;

/// Cells a second.
pub(crate) const HERO_SPEED: f32 = 4.5;

/// Marks the player's [`Walker`]. There is exactly one.
#[derive(Component, Reflect, Debug, Default)]
#[reflect(Component)]
#[non_exhaustive]
pub struct Hero;

/// The flags that are set. A change that opens or shuts a portal, door or warp makes the hero plan again.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub struct WorldFlags(pub Flags);
