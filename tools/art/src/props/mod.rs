//! Props: scenery, from a clam to a pagoda.
//!
//! A prop's model has its origin at the centre of its footprint, its length along u and its front towards +v.

mod buildings;
mod design;
mod furniture;
pub mod goods;
pub mod joinery;
pub mod lettering;
pub mod plants;
mod river;
mod roof;
mod split;
pub mod stones;
mod street;
mod temples;
mod trees;
mod walls;

use design::PropDesign;
#[cfg(test)]
pub use split::HEADROOM;

pub fn all() -> Vec<PropDesign> {
    let groups = [buildings::all, temples::all, walls::all, furniture::all, trees::all, plants::all];
    groups
        .into_iter()
        .chain([stones::all, river::all, street::all, goods::all])
        .flat_map(|all| all().concat())
        .collect()
}
