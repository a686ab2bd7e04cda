//! Deeds: the only way in which the story moves on.

use super::{Known, QuestState, StoryState, rules::StoryRules};
use crate::world::{
    ActorId, Effect, Flags, GameWorld, ItemId, Place, PortalId, QuestId, Reward, SceneId, SignalId, StepId,
    TopicId,
};

/// Something that the hero does. A deed that the rules do not allow changes nothing.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Deed {
    /// He has done what a step with no replies asks, and its conversation is over. The rules check
    /// counts and items. The caller checks that he is at the right place.
    FinishStep(StepId),
    /// A conversation has ended with this topic. `step` is the step that it is a reply to, if any.
    /// The rules check its conditions and its price. The caller checks that the conversation was open to him.
    Conclude {
        topic: TopicId,
        step: Option<StepId>,
    },
    /// He takes what an object gives.
    Gather(ActorId),
    /// He defeats a monster. The caller has decided what it drops.
    Defeat {
        monster: ActorId,
        drops: Vec<ItemId>,
    },
    Eat(ItemId),
    Wear(ItemId),
    /// He takes this as his gain for a level.
    ChooseGain(ItemId),
    /// He goes through a portal, and pays its toll.
    Cross(PortalId),
    Enter(SceneId),
    SeeEnding,
    /// He does nothing. The story catches up with flags that were changed from outside.
    Wait,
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
    /// He has eaten, paid or handed over this many of an item.
    ItemSpent(ItemId, u32),
    /// He has gained this much experience.
    XpGained(u32),
    /// He has reached this level. Of two at once, each has its own event.
    LevelReached(u32),
    /// A quest can no longer be finished. It may never have begun.
    QuestFailed(QuestId),
    /// A reward puts him at this place.
    HeroMoved(Place),
    /// A reward has named this in its `signals`. The game itself does nothing with it.
    Signal(SignalId),
}

impl StoryEvent {
    /// Where it puts the hero. Of several such events of one deed, only the last counts.
    pub(crate) fn destination(&self) -> Option<Place> {
        if let Self::HeroMoved(place) = *self { Some(place) } else { None }
    }
}

impl StoryState {
    /// Changes the state and the flags as `deed` demands, and returns what changed, in order.
    pub(crate) fn apply(&mut self, world: &GameWorld, flags: &mut Flags, deed: &Deed) -> Vec<StoryEvent> {
        let mut change = Change { world, state: self, flags, events: Vec::new() };
        match *deed {
            Deed::FinishStep(step) if world[step].replies.is_empty() && change.rules().can_finish(step) => {
                change.finish_step(step, &Reward::default());
            }
            Deed::Conclude { topic, step } => change.conclude(topic, step),
            Deed::Wear(item) if change.state.carried(item) > 0 => {
                change.state.worn.extend(world[item].gear.map(|gear| (gear.slot, item)));
            }
            Deed::ChooseGain(item) if change.state.gains_on_offer(world).any(|it| it == item) => {
                change.gain(item, 1);
            }
            Deed::Cross(portal) => {
                world[portal].toll.into_iter().for_each(|(item, count)| change.spend(item, count));
            }
            Deed::Gather(object) => {
                if let Some(item) = world[object].gives() {
                    change.gain(item, 1);
                }
            }
            Deed::Defeat { monster, ref drops } => change.defeat(monster, drops),
            Deed::Eat(item) if change.state.can_spare(world, item) => change.spend(item, 1),
            Deed::Enter(scene) if world[scene].haven.is_some() => change.state.haven = Some(scene),
            Deed::FinishStep(_)
            | Deed::Eat(_)
            | Deed::Wear(_)
            | Deed::ChooseGain(_)
            | Deed::Enter(_)
            | Deed::Wait => {}
            Deed::SeeEnding => change.state.ending = None,
        }
        change.settle();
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
    fn rules(&self) -> Known<'_> {
        self.state.rules(self.world, self.flags)
    }

    fn conclude(&mut self, topic: TopicId, step: Option<StepId>) {
        if !self.rules().can_end_with(topic, step) {
            return;
        }
        let topic = &self.world[topic];
        match step {
            Some(step) if topic.finishes(step.quest) => {
                self.finish_step(step, &topic.reward);
            }
            _ => self.grant(&topic.reward),
        }
    }

    /// `reply` is the reward of the reply that finishes it.
    fn finish_step(&mut self, step: StepId, reply: &Reward) {
        if let Some((item, count)) = self.world[step].task.demands().spends {
            self.spend(item, count);
        }
        self.grant(reply);
        self.events.push(StoryEvent::StepFinished { quest: step.quest, step: step.index });
        self.leave_step(step, &self.world[step].reward);
    }

    /// Moves a quest on to its next step, or finishes it.
    fn leave_step(&mut self, StepId { quest, index }: StepId, reward: &Reward) {
        let world = self.world;
        self.state.quests[quest.index()] = QuestState { step: index + 1, count: 0 };
        self.grant(reward);
        if self.state.is_done(world, quest) {
            self.events.push(StoryEvent::QuestFinished(quest));
            self.grant(&world[quest].reward);
            if !world[quest].ending.is_empty() {
                self.state.ending = Some(quest);
            }
        }
    }

    /// Updates the facts, and skips each current step whose condition does not hold.
    fn settle(&mut self) {
        let world = self.world;
        loop {
            self.state.update_facts(world, self.flags);
            let skipped = world.story.conditional_quests().find_map(|(id, quest)| {
                let step = quest.steps.get(self.state.quest(id).step)?;
                (!step.condition.is_met(self.flags)).then(|| self.state.current_step(world, id)).flatten()
            });
            let Some(step) = skipped else { return };
            self.leave_step(step, &Reward::default());
        }
    }

    fn defeat(&mut self, actor: ActorId, drops: &[ItemId]) {
        let Some(monster) = self.world[actor].monster() else { return };
        for &item in drops {
            self.gain(item, 1);
        }
        self.gain_xp(monster.xp);
        for step in self.state.current_steps(self.world) {
            if self.world[step].task.demands().defeats.is_some_and(|(monster, _)| monster == actor) {
                let count = &mut self.state.quests[step.quest.index()].count;
                *count = count.saturating_add(1);
            }
        }
        self.grant(&monster.reward);
    }

    fn grant(&mut self, reward: &Reward) {
        for &effect in reward.effects() {
            match effect {
                Effect::Take(item, count) => self.spend(item, count),
                Effect::Clear(flag) => self.flags.remove(flag),
                Effect::Set(flag) => self.flags.insert(flag),
                Effect::Give(item, count) => self.gain(item, count),
                Effect::Xp(xp) => self.gain_xp(xp),
                Effect::Fail(quest) if self.state.is_over(self.world, quest) => {}
                Effect::Fail(quest) => {
                    self.state.failed.insert(quest);
                    self.events.push(StoryEvent::QuestFailed(quest));
                }
                Effect::MoveTo(place) => self.events.push(StoryEvent::HeroMoved(place)),
                Effect::Signal(signal) => self.events.push(StoryEvent::Signal(signal)),
            }
        }
    }

    fn gain_xp(&mut self, xp: u32) {
        if xp > 0 {
            let before = self.state.level();
            self.state.xp = self.state.xp.saturating_add(xp);
            self.events.push(StoryEvent::XpGained(xp));
            self.events.extend((before.0 + 1..=self.state.level().0).map(StoryEvent::LevelReached));
        }
    }

    fn gain(&mut self, item: ItemId, count: u32) {
        self.state.set_carried(item, self.state.carried(item).saturating_add(count));
        self.events.push(StoryEvent::ItemGained(item, count));
        if let Some(gear) =
            self.world[item].gear.filter(|&it| count > 0 && self.state.is_upgrade(self.world, it))
        {
            self.state.worn.insert(gear.slot, item);
        }
    }

    /// Takes `count` of an item, or as many as he has.
    fn spend(&mut self, item: ItemId, count: u32) {
        let count = count.min(self.state.carried(item));
        if count > 0 {
            self.state.set_carried(item, self.state.carried(item) - count);
            self.state.fill_slots(self.world);
            self.events.push(StoryEvent::ItemSpent(item, count));
        }
    }
}
