//! The game's rules, as Bevy systems. They need no window, GPU or asset.
//!
//! Input writes an order, the rules act on it in `FixedUpdate`, and the view only reads. So the
//! same orders give the same result at any frame rate.
//!
//! - Add [`TravelPlugin`] to an app, send a [`TravelOrder`], and read [`SceneChanged`] and [`Arrived`].
//! - Spawn a [`Traveller`], send a [`TravellerOrder`], and read [`TravellerEvent`]s.
//! - In the whole game, also read [`StoryEvent`]s.

pub(crate) mod headless;
#[cfg(test)]
pub(crate) mod monkey;
pub(crate) mod playtest;
mod reset;
pub(crate) mod save;
mod stage;
pub(crate) mod story;
#[cfg(test)]
pub(crate) mod testing;
mod travel;

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
pub(crate) use reset::ResetGame;
pub use stage::Stage;
pub(crate) use stage::{CurrentScene, LoadedWorld};
pub use travel::{
    Arrived, Hero, Journey, Route, SceneChanged, Teleport, TravelFailed, TravelOrder, TravelPlugin,
    Traveller, TravellerEvent, TravellerOrder, Walker, WorldFlags,
};
pub(crate) use travel::{HERO_SPEED, PORTAL_SECONDS, WARP_SECONDS};

pub use crate::story::StoryEvent;

/// One tick of `FixedUpdate`, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PlaySet {
    /// Each order is planned into legs, and the first leg into a path.
    Plan,
    /// Everyone with a path walks along it.
    Walk,
    /// A step that ended on a portal fires it, and the scene changes.
    Cross,
    /// Each journey moves on to its next leg, or ends.
    Follow,
    /// Conversations, fights and quests.
    React,
}

/// Turns orders into paths. It runs before every tick, and also once a frame so that a click is
/// answered on a frame that has no tick. Running it twice does no more than running it once.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct TakeOrders;

/// The parts of [`TakeOrders`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum OrderSet {
    /// [`TravelOrder`]s and [`TravellerOrder`]s replace journeys.
    Read,
    /// The player's clicks and errands replace the hero's.
    Story,
    /// Journeys that have no plan are given one.
    Plan,
}
