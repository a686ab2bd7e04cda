//! The ground. `docs/draw-order.md` says how it is ordered with everything that stands on it.
//!
//! It is drawn in tiles that each lie on a point where four cells meet. A tile blends those cells' terrains,
//! so any terrain can meet any other with no transition tiles. If the four cells are at one level, the tile
//! is part of a [`tilemap`]. Otherwise it is part of the [`relief`] mesh, with its slopes and sides.

mod depth_mask;
mod relief;
mod relief_mesh;
mod stairs;
mod terrains;
mod tilemap;

use super::ViewSet;
use crate::{iso::Ground, world::Scene};
use bevy::prelude::*;
pub(super) use depth_mask::HighGround;

/// Needs no GPU: this part only puts high ground into the draw order.
pub(super) fn order_plugin(app: &mut App) {
    app.add_systems(Update, depth_mask::spawn_high_ground.in_set(ViewSet::Animate));
}

pub(super) fn render_plugin(app: &mut App) {
    app.add_plugins((terrains::plugin, tilemap::plugin, relief::plugin, depth_mask::plugin));
}

/// The four cells of a tile, from the back one: `(0, 0)`, `(1, 0)`, `(0, 1)` and `(1, 1)`.
fn tile_cells(back: Ground) -> [Ground; 4] {
    [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(u, v)| back + Ground::new(u, v))
}

/// The level of a tile whose four cells are all at that level.
fn flat_level(scene: &Scene, back: Ground) -> Option<u8> {
    let levels = tile_cells(back).map(|cell| scene.drawn_level(cell));
    (levels == [levels[0]; 4]).then_some(levels[0])
}
