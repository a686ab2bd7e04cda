//! An isometric click-to-travel game, and the parts it is made of.

pub mod iso;
pub mod nav;
pub mod world;
