//! Deeds: the only way in which the story moves on.

use super::{QuestState, StoryState};
use crate::world::{ActorId, Flags, GameWorld, ItemId, QuestId, Reward, Role, SceneId, StepId, Task};

/// Something that the hero does. A deed that the rules do not allow changes nothing.
#[derive(Clone, Debug)]
pub(crate) enum Deed {
    /// He has done what a step asks, and its conversation is over. The rules check counts and
    /// items. The caller checks that he is at the right place.
    FinishStep(StepId),
    /// He takes what an object gives.
    Gather(ActorId),
    /// He defeats a monster. The caller has decided what it drops.
    Defeat {
        monster: ActorId,
        drops: Vec<ItemId>,
    },
    Eat(ItemId),
    Enter(SceneId),
    SeeEnding,
}

/// A change in the story. Read these with a `MessageReader`, in an app that has `GamePlugin`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StoryEvent {
    /// The hero has finished a step, and has read its conversation.
    #[non_exhaustive]
    StepFinished {
        /// The step's quest.
        quest: QuestId,
        /// The step's position in the quest, from zero.
        step: usize,
    },
    /// He has finished the last step of a quest.
    QuestFinished(QuestId),
    /// He has gained this many of an item.
    ItemGained(ItemId, u32),
    /// He has eaten or handed over this many of an item.
    ItemSpent(ItemId, u32),
    /// He has reached this level.
    LevelReached(u32),
}

impl StoryState {
    /// Changes the state and the flags as `deed` demands, and returns what changed, in order.
    pub fn apply(&mut self, world: &GameWorld, flags: &mut Flags, deed: &Deed) -> Vec<StoryEvent> {
        let mut change = Change { world, state: self, flags, events: Vec::new() };
        match *deed {
            Deed::FinishStep(step) => change.finish_step(step),
            Deed::Gather(object) => {
                if let Role::Object { gives: Some(item) } = world[object].role {
                    change.gain(item, 1);
                }
            }
            Deed::Defeat { monster, ref drops } => change.defeat(monster, drops),
            Deed::Eat(item) if change.state.can_spare(world, item) => change.spend(item, 1),
            Deed::Enter(scene) if world[scene].haven.is_some() => change.state.haven = Some(scene),
            Deed::Eat(_) | Deed::Enter(_) => {}
            Deed::SeeEnding => change.state.ending = None,
        }
        change.events
    }
}

/// A deed while it is being applied.
struct Change<'a> {
    world: &'a GameWorld,
    state: &'a mut StoryState,
    flags: &'a mut Flags,
    events: Vec<StoryEvent>,
}

impl Change<'_> {
    fn finish_step(&mut self, step: StepId) {
        let (world, quest) = (self.world, step.quest);
        if !self.state.is_current(world, step) {
            return;
        }
        match world[step].task {
            Task::Defeat { count, .. } if self.state.quest(quest).count < count => return,
            Task::Gather { item, count } | Task::Deliver { item, count, .. }
                if self.state.carried(item) < count =>
            {
                return;
            }
            Task::Deliver { item, count, .. } => self.spend(item, count),
            _ => {}
        }
        self.state.quests[quest.index()] = QuestState { step: step.index + 1, count: 0 };
        self.events.push(StoryEvent::StepFinished { quest, step: step.index });
        self.grant(&world[step].reward);
        if self.state.is_done(world, quest) {
            self.events.push(StoryEvent::QuestFinished(quest));
            self.grant(&world[quest].reward);
            if !world[quest].ending.is_empty() {
                self.state.ending = Some(quest);
            }
        }
    }

    fn defeat(&mut self, actor: ActorId, drops: &[ItemId]) {
        let Some(monster) = self.world[actor].monster() else { return };
        for &item in drops {
            self.gain(item, 1);
        }
        self.gain_xp(monster.xp);
        for step in self.state.current_steps(self.world) {
            if matches!(self.world[step].task, Task::Defeat { monster, .. } if monster == actor) {
                let count = &mut self.state.quests[step.quest.index()].count;
                *count = count.saturating_add(1);
            }
        }
    }

    fn grant(&mut self, reward: &Reward) {
        for &flag in &reward.flags {
            self.flags.insert(flag);
        }
        for &(item, count) in &reward.items {
            self.gain(item, count);
        }
        self.gain_xp(reward.xp);
    }

    fn gain_xp(&mut self, xp: u32) {
        let before = self.state.level();
        self.state.xp = self.state.xp.saturating_add(xp);
        if self.state.level() > before {
            self.events.push(StoryEvent::LevelReached(self.state.level().0));
        }
    }

    fn gain(&mut self, item: ItemId, count: u32) {
        self.state.set_carried(item, self.state.carried(item).saturating_add(count));
        self.events.push(StoryEvent::ItemGained(item, count));
    }

    fn spend(&mut self, item: ItemId, count: u32) {
        self.state.set_carried(item, self.state.carried(item) - count);
        self.events.push(StoryEvent::ItemSpent(item, count));
    }
}
