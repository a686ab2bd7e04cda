//! Props: scenery, from a clam to a pagoda.
//!
//! A prop's model has its origin at the centre of its footprint, its length along u and its front towards +v.

mod bamboo_wood;
mod broken_bridge;
mod buildings;
mod cavern;
mod design;
mod doors;
pub mod festival;
mod furniture;
pub mod goods;
mod heights;
pub mod joinery;
pub mod lettering;
mod palace;
mod palace_parts;
mod palace_walls;
mod parapets;
mod pickles;
pub mod plants;
mod quest;
mod reef;
pub mod river;
mod roof;
mod ruins;
mod shelters;
mod spirit_room;
mod split;
mod stairwell;
mod statues;
pub mod stones;
mod street;
mod temples;
pub mod treasures;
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
        .chain([doors::all, parapets::all, broken_bridge::all, palace_walls::all, palace::all, reef::all])
        .chain([quest::all, stairwell::all])
        .chain([bamboo_wood::all, festival::all, heights::all, ruins::all, shelters::all, spirit_room::all])
        .chain([pickles::all, cavern::all, treasures::all, statues::all])
        .flat_map(|all| all().concat())
        .collect()
}
