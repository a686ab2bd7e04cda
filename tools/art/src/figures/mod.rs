//! Figures: people and monsters, as sheets of eight facings.
//!
//! A figure is built facing +u with its left along +y, in true proportions, about 1.5 high.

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
