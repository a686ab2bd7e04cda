//! All that a world's story files hold.

use std::{collections::BTreeMap, sync::OnceLock};

use super::{
    Actor, ActorId, Clue, ClueId, Fact, FigureId, FlagId, Flags, Item, ItemId, Quest, QuestId, Role, Script,
    SignalId, Skill, SkillId, Speaker, Step, StepId, Table, Timer, Topic,
};

#[derive(Debug, Default)]
pub(crate) struct Story {
    pub items: Table<ItemId, Item>,
    pub actors: Table<ActorId, Actor>,
    pub quests: Table<QuestId, Quest>,
    pub skills: Table<SkillId, Skill>,
    pub clues: Table<ClueId, Clue>,
    /// It is played when the player begins a new game.
    pub opening: Script,
    pub topics: Vec<Topic>,
    pub timers: Vec<Timer>,
    pub signals: Table<SignalId, ()>,
    /// The flags that stand for a fact, such as `done:crossing`.
    pub facts: BTreeMap<FlagId, Fact>,
    /// The flags that some condition tests.
    pub tested_flags: Flags,
    conditional_quests: OnceLock<Vec<QuestId>>,
    escorts: OnceLock<Vec<(ActorId, StepId)>>,
}

impl Story {
    /// The quests that have a condition, or a step with one. The story checks these after every deed.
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

    /// The steps during which `actor` follows the hero.
    pub fn escorts(&self, actor: ActorId) -> impl Iterator<Item = StepId> {
        let escorts = self.escorts.get_or_init(|| {
            let steps = self
                .quests
                .iter()
                .flat_map(|(quest, it)| it.steps.iter().enumerate().map(move |it| (quest, it)));
            let escort = |(quest, (index, step)): (_, (_, &Step))| {
                Some((step.task.demands().escort?, StepId { quest, index }))
            };
            steps.filter_map(escort).collect()
        });
        escorts.iter().filter(move |&&(escort, _)| escort == actor).map(|&(_, step)| step)
    }

    /// The figure of whoever says a line, given the hero's.
    pub fn figure_of(&self, speaker: Speaker, hero: Option<FigureId>) -> Option<FigureId> {
        match speaker {
            Speaker::Hero => hero,
            Speaker::Narrator => None,
            Speaker::Actor(actor) => self.actors[actor].look.figure(),
        }
    }

    /// The objects and monsters that yield `item` when gathered or defeated.
    pub fn sources(&self, item: ItemId) -> impl Iterator<Item = ActorId> {
        self.actors.iter().filter_map(move |(id, actor)| {
            let yields = match &actor.role {
                Role::Character => false,
                Role::Monster(monster) => {
                    monster.reward.gives(item) || monster.possible_drops().any(|(drop, _)| drop == item)
                }
                Role::Object { gives } => *gives == Some(item),
            };
            yields.then_some(id)
        })
    }
}
