//! Conversations: topics, their replies, and the lines that are shown in them.

use super::{
    ActorId, Condition, Conditional, ItemId, Phrase, Place, QuestId, Reward, SceneId, Sight, SoundId,
    Speaker, TopicId,
};
use crate::{iso::Ground, source::Span};

/// One conversation, or one reply within a conversation.
#[derive(Debug)]
pub(crate) struct Topic {
    pub label: Label,
    pub condition: Condition,
    pub say: Script,
    pub replies: Vec<TopicId>,
    pub is_reply: bool,
    /// It is an area, and the hero walks on while its lines are shown.
    pub is_aside: bool,
    /// The topic that this is a reply to. A reply to a quest's step has none.
    pub parent: Option<TopicId>,
    /// An earlier topic of its conversation, whose replies `Then::Again` offers in place of the parent's.
    pub jumps_back_to: Option<TopicId>,
    /// Empty if the topic has replies: only the last reply gives a reward, so a conversation is one deed.
    pub reward: Reward,
    pub afterwards: Script,
    pub then: Then,
    pub span: Span,
}

impl Topic {
    /// A reply with no lines, replies or reward.
    pub fn new(label: Label, then: Then, span: Span) -> Self {
        Self {
            label,
            condition: Condition::default(),
            say: Vec::new(),
            replies: Vec::new(),
            is_reply: true,
            is_aside: false,
            parent: None,
            jumps_back_to: None,
            reward: Reward::default(),
            afterwards: Vec::new(),
            then,
            span,
        }
    }

    /// The topic whose replies `Then::Again` offers. With none, they are those of the step.
    pub fn menu(&self) -> Option<TopicId> {
        self.jumps_back_to.or(self.parent)
    }

    /// Whether choosing this final reply finishes the current step of `quest`.
    pub fn finishes(&self, quest: QuestId) -> bool {
        self.then == Then::Finish && !self.reward.fail.contains(&quest)
    }

    /// Whether it is only something to read.
    pub fn is_small_talk(&self) -> bool {
        self.replies.is_empty() && self.reward.is_empty()
    }
}

/// What a topic is called where the player can choose it.
#[derive(Clone, Debug)]
pub(crate) enum Label {
    None,
    Text(Phrase),
    Buy(ItemId),
    Sell(ItemId),
    Accept,
    Decline,
    Leave,
}

/// What follows the last reply of a conversation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
pub(crate) enum Then {
    /// The conversation ends, and finishes its step if it has one.
    #[default]
    Finish,
    /// The same replies are offered again.
    Again,
    /// The conversation ends, and its step stays as it is.
    Later,
}

/// Lines and stage directions, in order.
pub(crate) type Script = Vec<Conditional<Beat>>;

#[derive(Clone, Debug)]
pub(crate) enum Beat {
    Line(Line),
    /// A line that goes on by itself after these seconds.
    Caption(Line, f32),
    Show(Sight),
    /// The nearest such actor walks there.
    Walk(ActorId, Place),
    /// A pause, in seconds.
    Wait(f32),
    Sound(SoundId),
}

impl Beat {
    pub fn line(&self) -> Option<&Line> {
        match self {
            Self::Line(line) | Self::Caption(line, _) => Some(line),
            _ => None,
        }
    }
}

/// One line of a conversation.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Line {
    /// Who says it.
    pub speaker: Speaker,
    /// What is said.
    pub words: Phrase,
}

/// A topic that happens by itself, as an aside, once its condition has held for some time.
#[derive(Debug)]
pub(crate) struct Timer {
    pub id: String,
    /// The player is shown the time that is left only if it has this.
    pub name: Option<Phrase>,
    pub seconds: f32,
    pub topic: TopicId,
    /// It does not repeat, as the day does. A proof never assumes that the hero is quicker than it.
    pub is_deadline: bool,
}

/// Cells on which a topic opens by itself.
#[derive(Debug)]
pub(crate) struct Area {
    pub scene: SceneId,
    /// Sorted. `None` is the whole scene.
    pub cells: Option<Vec<Ground>>,
    pub topic: TopicId,
}

impl Area {
    pub fn contains(&self, scene: SceneId, cell: Ground) -> bool {
        self.scene == scene && self.cells.as_ref().is_none_or(|cells| cells.binary_search(&cell).is_ok())
    }
}
