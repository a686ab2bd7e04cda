//! A scene as a table of the steps from each cell, and the tools that work on that table.
//!
//! *Plain* floor is floor that has no portal and no shut door on it. A *sleeping* portal is the one that a
//! path starts on. It counts as floor, and fires only if it is stepped off and entered again.

mod frontier;
mod landmarks;
mod origin;
mod path;
mod regions;
mod smoothing;
mod sweep;
mod table;

pub(super) use frontier::Frontier;
pub(super) use landmarks::Landmarks;
pub(super) use origin::Origin;
pub(super) use path::{End, FoundPath, Rectangle};
pub(super) use regions::{Region, Regions};
pub(super) use smoothing::{is_open_between, smooth};
pub(super) use sweep::sweep;
pub(super) use table::{Direction, Grid, diagonals_with_room};
