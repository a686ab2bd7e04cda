//! Characters, monsters, objects, items and quests.

use std::{collections::BTreeMap, ops::Index, sync::OnceLock};

use super::{
    ActorId, Condition, Conditional, Fact, FigureId, FlagId, Flags, GameWorld, IconId, ItemId, Phase, Phrase,
    Place, PropId, QuestId, Resident, Reward, SceneId, Script, Skill, SkillId, Table, Topic, TopicId,
    source::Span,
};
use crate::iso::{Cell, Ground};

#[derive(Debug, Default)]
pub(crate) struct Story {
    pub items: Table<ItemId, Item>,
    pub actors: Table<ActorId, Actor>,
    pub quests: Table<QuestId, Quest>,
    pub skills: Table<SkillId, Skill>,
    pub topics: Vec<Topic>,
    /// The flags that stand for something else.
    pub facts: BTreeMap<FlagId, Fact>,
    conditional_quests: OnceLock<Vec<QuestId>>,
}

impl Story {
    /// The quests that have a condition, or a step with one. They are looked at after every deed.
    pub fn conditional_quests(&self) -> impl Iterator<Item = (QuestId, &Quest)> {
        let ids = self.conditional_quests.get_or_init(|| {
            let quests = self.quests.iter().filter(|(_, quest)| {
                !quest.condition.is_always_met()
                    || quest.steps.iter().any(|step| !step.condition.is_always_met())
            });
            quests.map(|(id, _)| id).collect()
        });
        ids.iter().map(|&id| (id, &self.quests[id]))
    }

    /// The objects and monsters that yield `item` when gathered or defeated.
    pub fn sources(&self, item: ItemId) -> impl Iterator<Item = ActorId> {
        self.actors.iter().filter_map(move |(id, actor)| {
            let yields = match &actor.role {
                Role::Character => false,
                Role::Monster(monster) => {
                    monster.reward.gives(item)
                        || monster.drops.iter().any(|&(drop, chance)| drop == item && chance > 0.0)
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
    pub(crate) about: Option<Phrase>,
    pub(crate) heals: u32,
    pub(crate) gear: Option<Gear>,
}

/// What an item adds to the hero's numbers while he wears it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gear {
    pub slot: Slot,
    pub damage: u32,
    pub health: u32,
    /// Taken off each blow.
    pub armour: u32,
}

impl Gear {
    /// A rough measure, for choosing the better of two pieces.
    pub fn worth(self) -> u32 {
        self.health + 8 * (self.damage + self.armour)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
pub(crate) enum Slot {
    Weapon,
    Charm,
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

    /// The conditions on which `who` is there, of which one must hold. Empty if he always is.
    pub(crate) fn presence(&self, who: Placement) -> &[Condition] {
        self[who.scene]
            .presence
            .get(&Resident { actor: who.actor, home: who.home })
            .map_or(&[], Vec::as_slice)
    }

    pub(crate) fn is_present(&self, who: Placement, flags: &Flags) -> bool {
        let conditions = self.presence(who);
        conditions.is_empty() || conditions.iter().any(|condition| condition.is_met(flags))
    }

    /// Where `actor` lives while `flags` are set. One who walks has at most one home.
    pub(crate) fn homes(&self, actor: ActorId, flags: &Flags) -> impl Iterator<Item = Placement> {
        let present = self.placements(actor).filter(|&who| self.is_present(who, flags));
        present.take(if self[actor].walks { 1 } else { usize::MAX })
    }

    /// Whether some monster or object that is always there yields `item`.
    pub(crate) fn is_renewable(&self, item: ItemId) -> bool {
        self.story
            .sources(item)
            .flat_map(|source| self.placements(source))
            .any(|who| self.presence(who).is_empty())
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
    /// Props that replace its `look`. The first that holds does.
    pub looks: Vec<Conditional<PropId>>,
    pub says: Vec<Conditional<Phrase>>,
    /// A visit opens the first of these that holds.
    pub topics: Vec<TopicId>,
    /// He is one person, who walks from one home to the next.
    pub walks: bool,
    /// A passer-by or an animal, who is named only when pointed at and is left out of the search.
    pub is_extra: bool,
    /// While this holds, he follows the hero.
    pub follows: Option<Condition>,
    /// The places that he visits in turn, each with the seconds that he rests there.
    pub rounds: Vec<(Place, f32)>,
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
    /// The seconds for which someone on a round rests at home, and at a stop that gives no time.
    pub const USUAL_REST: f32 = 10.0;

    pub fn look(&self, flags: &Flags) -> Look {
        flags.select(&self.looks).next().map_or(self.look, |&prop| Look::Prop(prop))
    }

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
    pub is_boss: bool,
    /// By falling health. Empty if it has no attacks.
    pub phases: Vec<Phase>,
    pub drops: Vec<(ItemId, f32)>,
    pub reward: Reward,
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
    /// It is kept out of the tracker until its first step is finished.
    pub(crate) offered: bool,
    pub(crate) after: Vec<QuestId>,
    /// It cannot begin unless this holds.
    pub(crate) condition: Condition,
    pub(crate) steps: Vec<Step>,
    pub(crate) reward: Reward,
    pub(crate) ending: Vec<Conditional<Phrase>>,
    /// The goals that its steps had for saves that hold only a count of them.
    pub(crate) old_steps: Vec<String>,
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
