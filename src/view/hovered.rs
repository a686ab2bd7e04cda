//! What the cursor is over.

use bevy::prelude::*;

use crate::{iso::Ground, world::Placement};

/// What a click at some point is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pick {
    /// A character, monster or object.
    Actor(Placement),
    /// A cell of the hero's scene.
    Ground(Ground),
}

impl Pick {
    pub(crate) fn actor(self) -> Option<Placement> {
        match self {
            Self::Actor(who) => Some(who),
            Self::Ground(_) => None,
        }
    }
}

/// What a click would pick. `None` while the cursor is over the interface or outside the window.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct Hovered(pub Option<Pick>);
