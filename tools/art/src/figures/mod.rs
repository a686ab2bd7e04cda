//! Figures: people, animals and monsters, as sprite sheets with eight facing directions.
//!
//! A figure's model faces +u with its left side towards +y. It is not stretched along z, and a person
//! is about 1.5 high.

mod animals;
mod beasts;
mod body;
mod design;
pub mod dragon;
mod face;
mod gear;
pub mod ninebends;
mod people;
mod pose;
mod shadow;
mod swordsmen;
mod tigers;
mod townsfolk;

pub use body::Person;
pub use design::Body;
use design::FigureDesign;
#[cfg(test)]
pub use design::MAX_HEIGHT;
pub use pose::{Gesture, Mood, Motion, Pose};

pub fn all() -> Vec<FigureDesign> {
    people::all()
        .into_iter()
        .chain(beasts::all())
        .chain(townsfolk::all())
        .chain([ninebends::ninebends(), shadow::ninebends_shadow()])
        .chain(animals::all())
        .collect()
}
