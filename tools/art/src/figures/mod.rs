//! Figures: people and monsters, as sprite sheets with eight facing directions.
//!
//! A figure's model faces +u with its left side towards +y. It is about 1.5 high, and is not stretched along
//! z.

mod beasts;
mod body;
mod design;
mod face;
mod gear;
mod people;
mod pose;
mod swordsmen;

use design::FigureDesign;
#[cfg(test)]
pub use design::{HALF_WIDTH, MAX_HEIGHT};

pub fn all() -> Vec<FigureDesign> {
    people::all().into_iter().chain(beasts::all()).collect()
}
