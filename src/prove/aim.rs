//! What a search is trying to reach.

use crate::{
    story::StoryState,
    world::{GameWorld, ItemId, QuestId, StepId},
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Aim {
    /// Finish one of these quests.
    Any(Vec<QuestId>),
    All(Vec<QuestId>),
    /// Finish this quest, unless it or one that it comes after has failed.
    Keep(QuestId),
    /// Come to rest with this as its quest's current step.
    Hold(StepId),
    /// Finish or skip this step.
    Pass(StepId),
    Carry(ItemId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    Open,
    Won,
    /// The aim no longer applies.
    Excused,
}

impl Aim {
    /// Reach an ending or, in a world with none, finish every main quest.
    pub fn of_world(world: &GameWorld) -> Self {
        let quests = || world.quests();
        let endings: Vec<_> =
            quests().filter(|(_, quest)| !quest.ending.is_empty()).map(|(id, _)| id).collect();
        if endings.is_empty() {
            Self::All(quests().filter(|(_, quest)| !quest.side).map(|(id, _)| id).collect())
        } else {
            Self::Any(endings)
        }
    }

    pub fn quests(&self) -> &[QuestId] {
        match self {
            Self::Any(quests) | Self::All(quests) => quests,
            Self::Keep(quest) | Self::Hold(StepId { quest, .. }) | Self::Pass(StepId { quest, .. }) => {
                std::slice::from_ref(quest)
            }
            Self::Carry(_) => &[],
        }
    }

    pub fn is_reached(&self, world: &GameWorld, story: &StoryState) -> bool {
        let mut done = self.quests().iter().map(|&quest| story.is_done(world, quest));
        match *self {
            Self::Any(_) | Self::Keep(_) => done.any(|it| it),
            Self::All(_) => done.all(|it| it),
            Self::Hold(step) => story.is_current(world, step),
            Self::Pass(step) => story.quest(step.quest).step > step.index,
            Self::Carry(item) => story.carried(item) > 0,
        }
    }

    pub(super) fn standing(&self, world: &GameWorld, story: &StoryState) -> Standing {
        match *self {
            _ if self.is_reached(world, story) => Standing::Won,
            Self::Keep(quest)
                if !story.failed.is_empty()
                    && prerequisites(world, quest).any(|it| story.failed.contains(&it)) =>
            {
                Standing::Excused
            }
            _ => Standing::Open,
        }
    }
}

/// `quest`, and every quest that must be finished before it can begin.
pub(super) fn prerequisites(world: &GameWorld, quest: QuestId) -> impl Iterator<Item = QuestId> {
    pathfinding::prelude::bfs_reach(quest, |&quest| world[quest].after.iter().copied())
}
