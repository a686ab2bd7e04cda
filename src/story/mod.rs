//! The rules of the story, in plain Rust.
//!
//! A [`StoryState`] and the [`Flags`](crate::world::Flags) are all that the rules remember. A
//! [`Deed`] changes them and yields [`StoryEvent`]s. Time, movement and fights belong to `play`,
//! which turns what happens there into deeds.

mod attacks;
mod counters;
mod deed;
mod detour;
mod edits;
mod facts;
mod gifts;
mod haunts;
mod journal;
mod known;
mod level;
mod marks;
mod moment;
mod question;
mod reach;
mod rules;
mod state;
#[cfg(test)]
mod tests;
mod want;

pub(crate) use attacks::{attack_cells, crashes_at, disc, is_ahead};
pub use counters::Counts;
pub(crate) use deed::Deed;
pub use deed::StoryEvent;
pub(crate) use detour::Detours;
pub use detour::Threat;
pub(crate) use edits::{StepKey, find_step_again, is_step_gone};
pub(crate) use haunts::sites;
pub(crate) use journal::{Journal, Said};
pub(crate) use known::{Known, Objective};
pub(crate) use level::{HeroLevel, Stats};
pub(crate) use marks::Marks;
pub(crate) use moment::Moment;
pub use question::{JourneyQuestion, Price};
pub(crate) use reach::{ReachRules, can_strike};
pub(crate) use rules::{FlagRules, Forced, Logic, StoryRules};
pub(crate) use state::QuestState;
pub use state::StoryState;
pub(crate) use want::Want;
