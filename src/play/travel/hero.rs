//! The hero, and the flags by which he and every traveller find ways open or shut.

use bevy::prelude::*;

use crate::{nav::Purse, world::Flags};

/// Marks the player's [`Walker`](super::Walker). There is exactly one.
#[derive(Component, Reflect, Debug, Default)]
#[reflect(Component)]
#[non_exhaustive]
pub struct Hero;

/// The flags that are set. A change that opens or shuts a portal, door or warp makes the hero plan again.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub struct WorldFlags(pub Flags);

/// What the hero can pay tolls with. In an app that has no such resource, nobody collects tolls and none are counted.
#[derive(Resource, Debug, Default, PartialEq)]
pub(crate) struct HeroPurse(pub Purse);
