//! Quests, their steps, and what each step asks for.

use std::ops::Index;

use super::{
    ActorId, Condition, Conditional, GameWorld, ItemId, Phrase, QuestId, Reward, SceneId, Script, TopicId,
    source::Span,
};
use crate::iso::Cell;

/// A list of steps for the hero to finish in order.
#[derive(Debug)]
pub struct Quest {
    /// What the world's files call it.
    pub id: String,
    pub(crate) name: Phrase,
    pub(crate) side: bool,
    /// It is kept out of the tracker until its first step is finished.
    pub(crate) offered: bool,
    pub(crate) after: Vec<QuestId>,
    /// It cannot begin unless this holds.
    pub(crate) condition: Condition,
    pub(crate) steps: Vec<Step>,
    pub(crate) reward: Reward,
    pub(crate) ending: Vec<Conditional<Phrase>>,
    /// The goals of its former steps, for loading a version 1 save, which holds only a count of steps.
    pub(crate) old_steps: Vec<String>,
    pub(crate) span: Span,
}

impl Quest {
    /// Each step's reward, and then the quest's own.
    pub(crate) fn rewards(&self) -> impl Iterator<Item = &Reward> {
        self.steps.iter().map(|step| &step.reward).chain([&self.reward])
    }
}

/// A step of a quest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct StepId {
    pub quest: QuestId,
    pub index: usize,
}

impl Index<StepId> for GameWorld {
    type Output = Step;

    fn index(&self, step: StepId) -> &Step {
        &self[step.quest].steps[step.index]
    }
}

#[derive(Debug)]
pub(crate) struct Step {
    pub task: Task,
    pub hint: Option<Phrase>,
    /// Whether the tracker leads to its target.
    pub has_link: bool,
    /// It is skipped when this does not hold.
    pub condition: Condition,
    pub say: Script,
    pub replies: Vec<TopicId>,
    pub reward: Reward,
    pub afterwards: Script,
    pub span: Span,
}

impl Step {
    /// Whether there is anything to read or choose before it is finished.
    pub fn has_conversation(&self) -> bool {
        !self.say.is_empty() || !self.replies.is_empty()
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Task {
    /// Talk to a character, or use an object.
    Visit(ActorId),
    Defeat {
        monster: ActorId,
        count: u32,
    },
    /// Have this many in the bag.
    Gather {
        item: ItemId,
        count: u32,
    },
    Reach {
        scene: SceneId,
        at: Option<Cell>,
        name: Option<Phrase>,
        /// A character who follows the hero there.
        escort: Option<ActorId>,
    },
    Deliver {
        item: ItemId,
        count: u32,
        to: ActorId,
    },
}

impl Task {
    /// The actor that it names.
    pub fn actor(&self) -> Option<ActorId> {
        match *self {
            Self::Visit(actor) | Self::Defeat { monster: actor, .. } | Self::Deliver { to: actor, .. } => {
                Some(actor)
            }
            Self::Reach { escort, .. } => escort,
            Self::Gather { .. } => None,
        }
    }

    /// Whether it is finished by a visit to its actor.
    pub fn is_visit(&self) -> bool {
        matches!(self, Self::Visit(_) | Self::Deliver { .. })
    }

    /// How many monsters it asks the hero to defeat.
    pub fn defeats(&self) -> Option<u32> {
        if let Self::Defeat { count, .. } = *self { Some(count) } else { None }
    }

    /// How many of `item` it asks for.
    pub fn count_of(&self, item: ItemId) -> u32 {
        match *self {
            Self::Gather { item: wanted, count } | Self::Deliver { item: wanted, count, .. }
                if wanted == item =>
            {
                count
            }
            _ => 0,
        }
    }

    /// The item that it asks for.
    pub fn item(&self) -> Option<ItemId> {
        match *self {
            Self::Gather { item, .. } | Self::Deliver { item, .. } => Some(item),
            _ => None,
        }
    }
}
