//! Props: scenery, from a clam to a pagoda.
//!
//! A model is built about the middle of its footprint, with its length along u and its front towards +v.

mod buildings;
mod cut;
mod design;
mod furniture;
pub mod goods;
pub mod joinery;
pub mod plants;
mod river;
mod roof;
mod sacred;
pub mod script;
pub mod stones;
mod street;
mod trees;
mod walls;

#[cfg(test)]
pub use cut::HEADROOM;
use design::PropDesign;

pub fn all() -> Vec<PropDesign> {
    let groups = [buildings::all, sacred::all, walls::all, furniture::all, trees::all, plants::all];
    groups
        .into_iter()
        .chain([stones::all, river::all, street::all, goods::all])
        .flat_map(|all| all().concat())
        .collect()
}
