//! What can be said to whom, and which replies can be chosen.

use super::StoryState;
use crate::world::{ActorId, Flags, GameWorld, ItemId, Label, QuestId, StepId, Task, TopicId};

impl GameWorld {
    /// The topic that a visit to `actor` opens.
    pub(crate) fn open_topic(&self, actor: ActorId, flags: &Flags) -> Option<TopicId> {
        self[actor].topics.iter().copied().find(|&topic| self[topic].condition.is_met(flags))
    }

    /// Whether the conditions of `topic`, and of all that lead to it, hold.
    pub(crate) fn is_on_offer(&self, topic: TopicId, flags: &Flags) -> bool {
        self.lineage(topic).all(|topic| self[topic].condition.is_met(flags))
    }

    /// The topics that can end a conversation with `actor` now, whether or not the hero can pay for them.
    pub(crate) fn offers(&self, actor: ActorId, flags: &Flags) -> impl Iterator<Item = TopicId> {
        let ends = self.conclusions(self.open_topic(actor, flags).as_slice());
        ends.into_iter().filter(|&end| self.is_on_offer(end, flags))
    }
}

impl StoryState {
    /// Whether the hero has all that a reply takes. A shop does not buy what he cannot spare.
    pub fn can_afford(&self, world: &GameWorld, topic: TopicId) -> bool {
        let (topic, reward) = (&world[topic], &world[topic].reward);
        let can_pay = reward.take.iter().all(|&(item, _)| self.carried(item) >= reward.takes(item));
        !topic.is_reply
            || (can_pay && !matches!(topic.label, Label::Sell(item) if !self.can_spare(world, item)))
    }

    /// The step for which `actor` has a mark over his head. A step with no link marks nobody.
    pub fn marked_step(&self, world: &GameWorld, actor: ActorId) -> Option<StepId> {
        self.waiting_for(world, actor).into_iter().find(|&step| world[step].has_link)
    }

    /// Whether `actor` is with the hero, as a companion or as the escort of a current step.
    pub fn is_followed_by(&self, world: &GameWorld, flags: &Flags, actor: ActorId) -> bool {
        let is_escort =
            |step: &StepId| matches!(world[*step].task, Task::Reach { escort, .. } if escort == Some(actor));
        world[actor].follows.as_ref().is_some_and(|condition| condition.is_met(flags))
            || self.current_steps(world).iter().any(is_escort)
    }

    /// Whether a conversation can end with `topic` now.
    pub fn can_conclude(&self, world: &GameWorld, flags: &Flags, topic: TopicId) -> bool {
        world[topic].replies.is_empty() && world.is_on_offer(topic, flags) && self.can_afford(world, topic)
    }

    /// Another quest that would be short of an item if the delivery `step` were made now.
    pub fn rival_for_delivery(&self, world: &GameWorld, step: StepId) -> Option<(ItemId, QuestId)> {
        let Task::Deliver { item, count, .. } = world[step].task else { return None };
        let (left, is_renewable) = (self.carried(item).saturating_sub(count), world.is_renewable(item));
        let mut needed = 0_u32;
        // More of a renewable item can be fetched, so only the steps in hand count.
        let others = self.steps_to_come(world).filter(|&other| {
            other.quest != step.quest
                && (!is_renewable || (self.is_current(world, other) && self.is_tracked(world, other.quest)))
        });
        others.into_iter().find_map(|other| {
            needed = needed.saturating_add(world[other].task.count_of(item));
            (needed > left).then_some((item, other.quest))
        })
    }
}
