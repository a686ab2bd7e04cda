//! Conversations: the one on screen, its stage directions, and those that open by themselves.

mod areas;
mod conversation;
mod staging;
mod timers;
mod visits;

pub(crate) use areas::{Asides, OpenedAreas};
use bevy::prelude::*;
pub(crate) use conversation::Choice;
pub use conversation::Dialogue;
pub(crate) use staging::{StagedSound, Staging, play_opening};
pub(crate) use timers::Timers;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((areas::plugin, conversation::plugin, staging::plugin, timers::plugin));
}
