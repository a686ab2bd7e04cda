//! Characters, monsters, objects, items and quests.

use super::{
    ActorId, FigureId, FlagId, IconId, ItemId, Phrase, PropId, QuestId, SceneId, Table, source::Span,
};
use crate::iso::{Cell, Ground};

#[derive(Debug, Default)]
pub(crate) struct Story {
    pub items: Table<ItemId, Item>,
    pub actors: Table<ActorId, Actor>,
    pub quests: Table<QuestId, Quest>,
}

impl Story {
    /// Whatever yields `item` when gathered or defeated.
    pub fn sources(&self, item: ItemId) -> impl Iterator<Item = ActorId> {
        self.actors.iter().filter_map(move |(id, actor)| {
            let yields = match &actor.role {
                Role::Character => false,
                Role::Monster(monster) => {
                    monster.drops.iter().any(|&(drop, chance)| drop == item && chance > 0.0)
                }
                Role::Object { gives } => *gives == Some(item),
            };
            yields.then_some(id)
        })
    }
}

#[derive(Debug)]
pub(crate) struct Item {
    pub name: Phrase,
    pub icon: Option<IconId>,
    pub heals: u32,
}

/// A kind of thing that the hero can walk up to and act on.
#[derive(Debug)]
pub(crate) struct Actor {
    pub name: Phrase,
    pub look: Look,
    pub role: Role,
    pub says: Vec<Phrase>,
    /// Cells that it wanders from home.
    pub roams: u32,
    /// Cells across which the hero can act on it.
    pub reach: u32,
    /// Seconds that it is gone for, once defeated or gathered.
    pub absence: u32,
    /// Everywhere that a map has placed one.
    pub homes: Vec<(SceneId, Ground)>,
}

impl Actor {
    pub fn monster(&self) -> Option<&Monster> {
        match &self.role {
            Role::Monster(monster) => Some(monster),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Look {
    Figure(FigureId),
    Prop(PropId),
    /// Its art was unknown. Only a world that failed to load has such an actor.
    Missing,
}

#[derive(Debug)]
pub(crate) enum Role {
    Character,
    Monster(Monster),
    Object { gives: Option<ItemId> },
}

impl Role {
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Character => "character",
            Self::Monster(_) => "monster",
            Self::Object { .. } => "object",
        }
    }
}

#[derive(Debug)]
pub(crate) struct Monster {
    pub health: u32,
    pub damage: u32,
    pub xp: u32,
    pub fierce: bool,
    pub drops: Vec<(ItemId, f32)>,
}

#[derive(Debug)]
pub(crate) struct Quest {
    pub name: Phrase,
    pub side: bool,
    pub after: Vec<QuestId>,
    pub steps: Vec<Step>,
    pub reward: Reward,
    pub ending: Vec<Phrase>,
    pub span: Span,
}

impl Quest {
    /// Each step's reward, and then its own.
    pub fn rewards(&self) -> impl Iterator<Item = &Reward> {
        self.steps.iter().map(|step| &step.reward).chain([&self.reward])
    }
}

#[derive(Debug)]
pub(crate) struct Step {
    pub task: Task,
    pub hint: Option<Phrase>,
    pub say: Vec<Line>,
    pub reward: Reward,
    pub span: Span,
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
    },
    Deliver {
        item: ItemId,
        count: u32,
        to: ActorId,
    },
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

#[derive(Debug, Default)]
pub(crate) struct Reward {
    pub xp: u32,
    pub items: Vec<(ItemId, u32)>,
    pub flags: Vec<FlagId>,
}
