//! The order of the systems within a tick.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};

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
pub(crate) struct TakeOrders;

/// The parts of [`TakeOrders`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum OrderSet {
    /// Orders from a program replace journeys.
    Read,
    /// The player's clicks and errands replace the hero's.
    Story,
    /// The hero's journey is given a plan, if it has none.
    Plan,
    /// A new plan for the player's journey is led round danger, and he is asked about what cannot be undone.
    Review,
}

/// The story's part of a tick, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum StorySet {
    Spawn,
    Stroll,
    /// The hero talks to, gathers or strikes his target.
    Act,
    Hunt,
    Fight,
    /// Steps whose goal is now met are finished, or open their conversation.
    Quests,
    Timers,
}
