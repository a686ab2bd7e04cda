//! What the player is told that is no change in the story.

use bevy::prelude::*;

use super::TravelFailed;
use crate::world::{ClueId, ItemId, SkillId};

/// Something to tell the player that is not a [`StoryEvent`](crate::play::StoryEvent).
#[derive(Message, Clone, Debug, PartialEq)]
pub(crate) enum Notice {
    CannotGo(TravelFailed),
    /// The errand's target is on no map.
    NowhereToFind,
    /// A quest still needs this item, so it may not be used up.
    StillNeeded(ItemId),
    /// He does not eat during a conversation.
    StillTalking,
    Unhurt,
    /// A second click on the food eats it anyway.
    UnhurtButMayEat,
    SkillLearnt(SkillId),
    ClueFound(ClueId),
    /// He has only just eaten.
    StillChewing,
    NoFood,
    /// A skill was used with no enemy in its range.
    NoEnemy,
    Defeated,
    Saved,
    /// The game began at a given place, or the inspector has changed it.
    NotBeingSaved,
    NothingToLoad,
    /// Loading has moved the hero, because an edit has left the story with no way on from his place.
    Rescued,
}
