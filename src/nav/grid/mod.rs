//! A scene as a table of the steps from each cell, and the tools that work on that table.
//!
//! *Plain* floor is floor that has no portal and no shut door on it. A *sleeping* portal is the one that a
//! path starts on. It counts as floor, and fires only if it is stepped off and entered again.

mod landmarks;
mod origin;
mod path;
mod regions;
mod smoothing;
mod sweep;
mod table;

pub(super) use self::{
    landmarks::Landmarks,
    origin::Origin,
    path::{End, FoundPath, Rectangle},
    regions::{Region, Regions},
    smoothing::{is_open_between, smooth},
    sweep::sweep,
    table::{Direction, Grid, diagonals_with_room},
};
