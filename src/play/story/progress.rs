//! What the hero has done and carries.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::world::{ActorId, GameWorld, ItemId, QuestId, SceneId, Step, Task};

#[derive(Resource, Clone, Debug, PartialEq)]
pub(crate) struct Progress {
    /// One for each of the world's quests.
    pub quests: Vec<QuestState>,
    /// No count is zero.
    pub bag: BTreeMap<ItemId, u32>,
    pub xp: u32,
    /// The last scene he was in that has a haven.
    pub haven: Option<SceneId>,
    /// A finished quest whose ending the player has yet to see.
    pub ending: Option<QuestId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct QuestState {
    /// Steps finished.
    pub step: usize,
    /// Monsters defeated for the current step.
    pub count: u32,
}

impl Progress {
    pub fn new(world: &GameWorld) -> Self {
        let quests = vec![QuestState::default(); world.story.quests.len()];
        Self { quests, bag: BTreeMap::new(), xp: 0, haven: None, ending: None }
    }

    pub fn quest(&self, quest: QuestId) -> QuestState {
        self.quests[quest.index()]
    }

    pub fn is_done(&self, world: &GameWorld, quest: QuestId) -> bool {
        self.quest(quest).step >= world[quest].steps.len()
    }

    /// What `quest` asks for now, if it has begun and is not done.
    pub fn step<'w>(&self, world: &'w GameWorld, quest: QuestId) -> Option<&'w Step> {
        let step = world[quest].steps.get(self.quest(quest).step)?;
        world[quest].after.iter().all(|&earlier| self.is_done(world, earlier)).then_some(step)
    }

    /// The quests under way with their current steps, the main ones first.
    pub fn active<'w>(&self, world: &'w GameWorld) -> Vec<(QuestId, &'w Step)> {
        let steps =
            world.story.quests.iter().filter_map(|(quest, _)| Some((quest, self.step(world, quest)?)));
        let mut active: Vec<_> = steps.collect();
        active.sort_by_key(|&(quest, _)| world[quest].side);
        active
    }

    /// What a step asks for just now: a delivery that he lacks the goods for is a gathering.
    pub fn task_now(&self, step: &Step) -> Task {
        match step.task {
            Task::Deliver { item, count, .. } if self.carried(item) < count => Task::Gather { item, count },
            ref task => task.clone(),
        }
    }

    /// The quests whose current step a visit to `actor` would finish.
    pub fn awaiting(&self, world: &GameWorld, actor: ActorId) -> Vec<QuestId> {
        let finishes = |step: &Step| matches!(self.task_now(step), Task::Visit(wanted) | Task::Deliver { to: wanted, .. } if wanted == actor);
        self.active(world).into_iter().filter(|(_, step)| finishes(step)).map(|(quest, _)| quest).collect()
    }

    /// Whether using one `item` would leave too few for the deliveries to come, with no way to more.
    pub fn must_keep(&self, world: &GameWorld, item: ItemId) -> bool {
        let to_come =
            world.story.quests.iter().flat_map(|(id, quest)| quest.steps.iter().skip(self.quest(id).step));
        let needed = to_come.map(|step| match step.task {
            Task::Deliver { item: wanted, count, .. } | Task::Gather { item: wanted, count }
                if wanted == item =>
            {
                count
            }
            _ => 0,
        });
        self.carried(item) <= needed.fold(0, u32::saturating_add)
            && world.story.sources(item).next().is_none()
    }

    pub fn carried(&self, item: ItemId) -> u32 {
        self.bag.get(&item).copied().unwrap_or(0)
    }

    pub fn add(&mut self, item: ItemId, count: u32) {
        self.set_carried(item, self.carried(item).saturating_add(count));
    }

    pub fn remove(&mut self, item: ItemId, count: u32) {
        self.set_carried(item, self.carried(item).saturating_sub(count));
    }

    fn set_carried(&mut self, item: ItemId, count: u32) {
        if count == 0 {
            self.bag.remove(&item);
        } else {
            self.bag.insert(item, count);
        }
    }

    pub fn level(&self) -> Level {
        (1..=Level::HIGHEST).map(Level).take_while(|level| level.xp() <= self.xp).last().unwrap_or(Level(1))
    }
}

/// The hero's level, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Level(pub u32);

impl Level {
    const HIGHEST: u32 = 99;

    /// The experience at which it begins: 0, 50, 150, 300, ...
    pub fn xp(self) -> u32 {
        25 * self.0 * (self.0 - 1)
    }

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    pub fn health(self) -> u32 {
        48 + 12 * self.0
    }

    pub fn damage(self) -> u32 {
        6 + 2 * self.0
    }
}
