//! The aim that must stay reachable from every state of a search.

use crate::{
    story::StoryState,
    world::{GameWorld, QuestId},
};

pub(super) enum Aim {
    /// Finish one of these quests.
    Any(Vec<QuestId>),
    All(Vec<QuestId>),
    /// Finish this quest, unless it or one that it comes after has failed.
    Keep(QuestId),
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
            Self::Keep(quest) => std::slice::from_ref(quest),
        }
    }

    pub fn standing(&self, world: &GameWorld, story: &StoryState) -> Standing {
        let mut done = self.quests().iter().map(|&quest| story.is_done(world, quest));
        let is_won = if matches!(self, Self::All(_)) { done.all(|it| it) } else { done.any(|it| it) };
        match *self {
            _ if is_won => Standing::Won,
            Self::Keep(quest)
                if !story.failed.is_empty() && lineage(world, quest).any(|it| story.failed.contains(&it)) =>
            {
                Standing::Excused
            }
            _ => Standing::Open,
        }
    }
}

/// `quest`, and every quest that must be finished before it can begin.
pub(super) fn lineage(world: &GameWorld, quest: QuestId) -> impl Iterator<Item = QuestId> {
    pathfinding::prelude::bfs_reach(quest, |&quest| world[quest].after.iter().copied())
}
