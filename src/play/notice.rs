//! What the player is told.

use bevy::prelude::*;

use super::TravelFailed;
use crate::{
    story::{StoryEvent, StoryState},
    world::{ClueId, Flags, GameWorld, ItemId, QuestId, SkillId},
};

/// Something to tell the player that is not a [`StoryEvent`].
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

/// A change in a quest that the player is told of.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(crate) enum QuestNews {
    /// He has accepted a quest that was offered.
    Begun(QuestId),
    Done(QuestId),
    Closed(QuestId),
}

impl QuestNews {
    /// The quests that the player knows of. An old save may be past a new quest, which is then about to be skipped.
    pub(super) fn known_quests(world: &GameWorld, state: &StoryState, flags: &Flags) -> Vec<QuestId> {
        let steps = state.tracked_steps(world).into_iter();
        steps
            .filter(|&step| step.index > 0 || world[step].condition.is_met(flags))
            .map(|step| step.quest)
            .collect()
    }

    /// The news in an event of a deed that has led to `state`. `known` holds the quests that the player knows of.
    pub(super) fn of(
        world: &GameWorld,
        state: &StoryState,
        known: &mut Vec<QuestId>,
        event: StoryEvent,
    ) -> Option<Self> {
        match event {
            StoryEvent::StepFinished { quest, step } => {
                known.push(quest);
                (step == 0 && world[quest].offered && state.is_tracked(world, quest))
                    .then_some(Self::Begun(quest))
            }
            StoryEvent::QuestFinished(quest) if known.contains(&quest) => Some(Self::Done(quest)),
            StoryEvent::QuestFailed(quest) if known.contains(&quest) => Some(Self::Closed(quest)),
            _ => None,
        }
    }
}
