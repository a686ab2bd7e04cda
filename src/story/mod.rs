//! The rules of the story, in plain Rust.
//!
//! A [`StoryState`] and the [`Flags`](crate::world::Flags) are all that the rules remember. A
//! [`Deed`] changes them and yields [`StoryEvent`]s. Time, movement and fights belong to `play`,
//! which turns what happens there into deeds.

mod attacks;
mod choices;
mod deed;
mod edits;
mod facts;
mod gifts;
mod level;
mod moment;
mod reach;
mod state;
#[cfg(test)]
mod tests;

pub(crate) use attacks::{attack_cells, disc};
pub(crate) use deed::Deed;
pub use deed::StoryEvent;
pub(crate) use edits::{StepKey, find_step_again, is_step_gone};
pub(crate) use level::{Level, Stats};
pub(crate) use moment::Moment;
pub(crate) use reach::{ReachRules, can_strike};
pub(crate) use state::{Objective, QuestState, StoryState};
