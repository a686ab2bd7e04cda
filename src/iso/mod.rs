//! Isometric geometry: cells, the projection, and the order in which to draw boxes.
//!
//! On the ground, axis `u` runs down-right on screen and axis `v` down-left; `z` is height. Files and the UI
//! identify a [`Cell`] by its column and row. Movement and drawing use [`Ground`] cells, and a map's
//! [`Layout`] converts between the two.

mod bounds;
mod cell;
mod order;
mod projection;
mod shape;

pub use bounds::Bounds;
pub use cell::{Cell, Ground, Layout};
pub(crate) use order::SccSearch;
pub use order::{BoxId, DrawOrder, Piece};
pub use projection::{CELL_SIZE, project, unproject};
pub(crate) use shape::MapShape;
