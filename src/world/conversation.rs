//! Conversations: topics, their replies, and the lines that are shown in them.

use super::{
    ActorId, Condition, Conditional, GameWorld, ItemId, Phrase, Place, Reward, SceneId, SoundId, TopicId,
    source::Span,
};
use crate::iso::Ground;

/// One conversation, or one reply within a conversation.
#[derive(Debug)]
pub(crate) struct Topic {
    pub label: Label,
    pub condition: Condition,
    pub say: Script,
    pub replies: Vec<TopicId>,
    pub is_reply: bool,
    /// The topic that this is a reply to. A reply to a quest's step has none.
    pub parent: Option<TopicId>,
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
            parent: None,
            reward: Reward::default(),
            afterwards: Vec::new(),
            then,
            span,
        }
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
    /// The camera moves there.
    Look(Place),
    /// The nearest such actor walks there.
    Walk(ActorId, Place),
    /// A pause, in seconds.
    Wait(f32),
    Sound(SoundId),
}

impl Beat {
    pub fn line(&self) -> Option<&Line> {
        match self {
            Self::Line(line) => Some(line),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub speaker: Speaker,
    pub words: Phrase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Speaker {
    Hero,
    Narrator,
    Actor(ActorId),
}

/// Cells on which a topic opens by itself.
#[derive(Debug)]
pub(crate) struct Area {
    pub scene: SceneId,
    /// Sorted. `None` is the whole scene.
    pub cells: Option<Vec<Ground>>,
    pub topic: TopicId,
    /// The hero walks on while its lines are shown.
    pub is_aside: bool,
}

impl Area {
    pub fn contains(&self, scene: SceneId, cell: Ground) -> bool {
        self.scene == scene && self.cells.as_ref().is_none_or(|cells| cells.binary_search(&cell).is_ok())
    }
}

impl GameWorld {
    /// `topic`, the topic that it is a reply to, and so on up to the conversation's start.
    pub(crate) fn lineage(&self, topic: TopicId) -> impl Iterator<Item = TopicId> {
        std::iter::successors(Some(topic), |&topic| self[topic].parent)
    }

    /// Every topic with no replies among `topics` and their replies, in the order in which they are written.
    pub(crate) fn conclusions(&self, topics: &[TopicId]) -> Vec<TopicId> {
        let of_one = |&topic: &TopicId| match &self[topic].replies[..] {
            [] => vec![topic],
            replies => self.conclusions(replies),
        };
        topics.iter().flat_map(of_one).collect()
    }
}
