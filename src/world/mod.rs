//! Worlds: from a folder of files to checked data with typed ids.
//!
//! Loading runs in three steps. `source` reads text and records where each value was written,
//! `format` is the shape of the RON files, and `load` checks their contents and resolves names to
//! ids. The result is a [`GameWorld`], which never changes afterwards.

mod actor;
mod art;
mod condition;
mod conversation;
mod door;
mod fights;
mod flags;
mod format;
mod game_world;
mod ids;
mod item;
pub(crate) mod language;
pub(crate) mod limits;
mod load;
mod overview;
mod phrase;
mod quest;
mod reward;
mod scene;
mod scenery;
mod sound;
pub(crate) mod source;
mod story;
pub(crate) mod surface;

pub(crate) use door::{Door, ShutDoors};
pub use flags::Flags;
pub use game_world::{GameWorld, LoadError, Place, PlaceError, Policy};
pub use ids::{FlagId, ItemId, PortalId, QuestId, SceneId, WarpId};
pub use scene::{Portal, Scene, Warp};
pub(crate) use source::printable;
pub(crate) use {
    actor::*, art::*, condition::*, conversation::*, fights::*, ids::*, item::*, load::*, overview::*,
    phrase::*, quest::*, reward::*, scene::*, scenery::*, sound::*, story::*, surface::*,
};
pub use {item::Item, quest::Quest};
