//! Quests, their steps, and what each step asks for.

use super::{
    ActorId, Condition, Conditional, IconId, ItemId, Phrase, Place, QuestId, Reward, SceneId, Script, TopicId,
};
use crate::{iso::Cell, source::Span};

/// A list of steps for the hero to finish in order.
#[derive(Debug)]
pub struct Quest {
    /// What the world's files call it.
    pub id: String,
    /// What the player is shown.
    pub name: Phrase,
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
pub struct StepId {
    /// Its quest.
    pub quest: QuestId,
    /// Its position in the quest, from zero.
    pub index: usize,
}

/// One thing that a quest asks for.
#[derive(Debug)]
pub struct Step {
    pub(crate) task: Task,
    /// The designer's words on what to do.
    pub hint: Option<Phrase>,
    /// Whether the tracker leads to its target.
    pub(crate) has_link: bool,
    /// Where the tracker leads in place of its target, and what it calls that place.
    pub(crate) search: Option<(Place, Phrase)>,
    /// What the Hint button says, from the gentlest to the plainest.
    pub(crate) nudges: Vec<Conditional<Phrase>>,
    /// It is skipped when this does not hold.
    pub(crate) condition: Condition,
    pub(crate) say: Script,
    pub(crate) replies: Vec<TopicId>,
    pub(crate) reward: Reward,
    pub(crate) afterwards: Script,
    pub(crate) span: Span,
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

/// What a task asks for. The rules, the prover and `check` read this, and not the kind of task.
#[derive(Clone, Copy, Default)]
pub(crate) struct Demands {
    /// A visit to this actor finishes it.
    pub visits: Option<ActorId>,
    pub defeats: Option<(ActorId, u32)>,
    pub carries: Option<(ItemId, u32)>,
    /// Finishing it takes these from the bag.
    pub spends: Option<(ItemId, u32)>,
    /// A scene, and perhaps a cell of it.
    pub reaches: Option<(SceneId, Option<Cell>)>,
    /// This character follows the hero meanwhile.
    pub escort: Option<ActorId>,
}

impl Task {
    pub fn demands(&self) -> Demands {
        let none = Demands::default();
        match *self {
            Self::Visit(actor) => Demands { visits: Some(actor), ..none },
            Self::Defeat { monster, count } => Demands { defeats: Some((monster, count)), ..none },
            Self::Gather { item, count } => Demands { carries: Some((item, count)), ..none },
            Self::Reach { scene, at, escort, .. } => Demands { reaches: Some((scene, at)), escort, ..none },
            Self::Deliver { item, count, to } => Demands {
                visits: Some(to),
                carries: Some((item, count)),
                spends: Some((item, count)),
                ..none
            },
        }
    }

    /// Its kind and the ids that it names, by which a save knows its step. Released saves hold these words.
    pub fn key<'a>(
        &self,
        actor: impl Fn(ActorId) -> &'a str,
        item: impl Fn(ItemId) -> &'a str,
        scene: impl Fn(SceneId) -> &'a str,
    ) -> String {
        match *self {
            Self::Visit(whom) => format!("Visit {}", actor(whom)),
            Self::Defeat { monster, .. } => format!("Defeat {}", actor(monster)),
            Self::Gather { item: id, .. } => format!("Gather {}", item(id)),
            Self::Reach { scene: id, .. } => format!("Reach {}", scene(id)),
            Self::Deliver { item: id, to, .. } => format!("Deliver {} {}", item(id), actor(to)),
        }
    }
}

impl Demands {
    /// The actor that it names.
    pub fn actor(self) -> Option<ActorId> {
        self.visits.or(self.defeats.map(|(monster, _)| monster)).or(self.escort)
    }

    /// The item that it asks for.
    pub fn item(self) -> Option<ItemId> {
        self.carries.map(|(item, _)| item)
    }

    /// How many of `item` it asks for.
    pub fn count_of(self, item: ItemId) -> u32 {
        self.carries.filter(|&(wanted, _)| wanted == item).map_or(0, |(_, count)| count)
    }

    /// The items to collect, unless they must also be delivered.
    pub fn gathers(self) -> Option<(ItemId, u32)> {
        self.carries.filter(|_| self.visits.is_none())
    }
}

/// Something that the journal lists while its condition holds.
#[derive(Debug)]
pub(crate) struct Clue {
    pub name: Phrase,
    pub text: Phrase,
    pub icon: Option<IconId>,
    pub condition: Condition,
}
