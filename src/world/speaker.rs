//! Who can say a line.

use super::ActorId;

/// Who says a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Speaker {
    /// The player's own character.
    Hero,
    /// Nobody: the line tells what happens.
    Narrator,
    /// A character, monster or object.
    Actor(ActorId),
}
