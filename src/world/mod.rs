//! A world as checked data with typed ids.
//!
//! [`GameWorld::load`] makes one from a folder of files. It never changes afterwards.

mod actor;
mod art;
mod condition;
mod conversation;
mod door;
mod face;
mod facings;
mod fights;
mod flags;
mod game_world;
mod ids;
mod item;
pub(crate) mod language;
mod overview;
mod phrase;
mod place;
mod presentation;
mod queries;
mod quest;
mod reward;
mod scene;
mod scenery;
mod story;
pub(crate) mod surface;

pub(crate) use actor::*;
pub use actor::{Actor, Placement};
pub(crate) use art::*;
pub(crate) use condition::*;
pub(crate) use conversation::*;
pub use conversation::{Line, Speaker};
pub(crate) use door::{Door, ShutDoors};
pub(crate) use face::*;
pub(crate) use facings::*;
pub(crate) use fights::*;
pub use flags::Flags;
pub use game_world::{GameWorld, LoadError, PlaceError, Policy};
pub(crate) use ids::*;
pub use ids::{ActorId, FlagId, ItemId, PortalId, QuestId, SceneId, SignalId, SkillId, WarpId};
pub use item::Item;
pub(crate) use item::*;
pub(crate) use overview::*;
pub use phrase::Phrase;
pub(crate) use phrase::*;
pub use place::Place;
pub(crate) use presentation::*;
pub(crate) use quest::*;
pub use quest::{Quest, Step, StepId};
pub(crate) use reward::*;
pub(crate) use scene::*;
pub use scene::{Portal, Scene, Warp};
pub(crate) use scenery::*;
pub(crate) use story::*;
pub(crate) use surface::*;
