//! Characters, monsters, objects, items and quests.

use std::ops::Index;

use super::{
    ActorId, FigureId, FlagId, GameWorld, IconId, ItemId, Phrase, PropId, QuestId, SceneId, Table,
    source::Span,
};
use crate::iso::{Cell, Ground};

#[derive(Debug, Default)]
pub(crate) struct Story {
    pub items: Table<ItemId, Item>,
    pub actors: Table<ActorId, Actor>,
    pub quests: Table<QuestId, Quest>,
}

impl Story {
    /// The objects and monsters that yield `item` when gathered or defeated.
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

/// A kind of thing that the hero can carry.
#[derive(Debug)]
pub struct Item {
    /// What the world's files call it.
    pub id: String,
    pub(crate) name: Phrase,
    pub(crate) icon: Option<IconId>,
    pub(crate) heals: u32,
}

/// One character, monster or object that a map has placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Placement {
    pub scene: SceneId,
    pub actor: ActorId,
    pub home: Ground,
}

impl GameWorld {
    /// Every `actor` on every map.
    pub(crate) fn placements(&self, actor: ActorId) -> impl Iterator<Item = Placement> {
        self[actor].homes.iter().map(move |&(scene, home)| Placement { scene, actor, home })
    }

    /// The character with this id. If several maps place him, this is the first of them.
    pub(crate) fn character(&self, id: &str) -> Option<Placement> {
        let actor =
            self.story.actors.find(id).filter(|&actor| matches!(self[actor].role, Role::Character))?;
        self.placements(actor).next()
    }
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
    /// How long it is gone for, once defeated or gathered.
    pub respawn_seconds: u32,
    /// Everywhere that a map has placed one.
    pub homes: Vec<(SceneId, Ground)>,
    pub span: Span,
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

impl Look {
    pub fn figure(self) -> Option<FigureId> {
        match self {
            Self::Figure(figure) => Some(figure),
            _ => None,
        }
    }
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

impl Monster {
    /// A fierce monster notices the hero from this many cells.
    pub const SIGHT: u32 = 3;
}

/// A list of steps for the hero to finish in order.
#[derive(Debug)]
pub struct Quest {
    /// What the world's files call it.
    pub id: String,
    pub(crate) name: Phrase,
    pub(crate) side: bool,
    pub(crate) after: Vec<QuestId>,
    pub(crate) steps: Vec<Step>,
    pub(crate) reward: Reward,
    pub(crate) ending: Vec<Phrase>,
    pub(crate) span: Span,
}

impl Quest {
    /// Each step's reward, and then its own.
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

impl Task {
    /// The item that it asks for.
    pub fn item(&self) -> Option<ItemId> {
        match *self {
            Self::Gather { item, .. } | Self::Deliver { item, .. } => Some(item),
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

#[derive(Debug, Default)]
pub(crate) struct Reward {
    pub xp: u32,
    pub items: Vec<(ItemId, u32)>,
    pub flags: Vec<FlagId>,
}
