//! The rules, as Bevy systems. They need no window, GPU or asset.
//!
//! Input writes an order, the rules act on it in `FixedUpdate`, and the view only reads. So the
//! same orders give the same result at any frame rate. Add [`TravelPlugin`] to an app, send a
//! [`TravelOrder`], and read [`SceneChanged`] and [`Arrived`].

pub(crate) mod headless;
#[cfg(test)]
pub(crate) mod monkey;
pub(crate) mod playtest;
pub(crate) mod save;
mod stage;
pub(crate) mod story;
#[cfg(test)]
pub(crate) mod testing;
mod travel;

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
pub use stage::Stage;
pub(crate) use stage::world_replaced;
pub use travel::{
    Arrived, Hero, Route, SceneChanged, Teleport, TravelFailed, TravelOrder, TravelPlugin, Walker, WorldFlags,
};
pub(crate) use travel::{Crossing, HERO_SPEED};

/// One tick of `FixedUpdate`, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PlaySet {
    /// Orders become a [`Route`], and its first leg a path.
    Plan,
    /// Everyone with a path walks along it.
    Walk,
    /// A step that ended on a portal fires it, and the scene changes.
    Cross,
    /// The route moves on to its next leg, or ends.
    Follow,
    /// The world answers: talk, fights and quests.
    React,
}

/// Turns orders into paths. It runs before every tick, and also once a frame so that a click is
/// answered on a frame that has no tick. Running it twice does no more than running it once.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct TakeOrders;
