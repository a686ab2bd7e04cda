//! A cell of a scene.

use super::SceneId;
use crate::iso::Cell;

/// A cell of a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "game", derive(bevy::reflect::Reflect))]
pub struct Place {
    /// The scene.
    pub scene: SceneId,
    /// The column and row in its map.
    pub cell: Cell,
}
