//! Gives a saved game what a designer has since added to, or renamed in, rewards that the hero has had.

use std::collections::BTreeMap;

use super::StoryState;
use crate::world::{Fact, Flags, GameWorld, ItemId, Reward, StepId, TopicId};

impl StoryState {
    /// Gives him the items that his finished steps must have left him with, as far as an unfinished step needs
    /// them and nothing else yields them. In an unedited story there are none.
    pub(crate) fn restore_certain_items(&mut self, world: &GameWorld) {
        let mut given = totals(self.earned_rewards(world));
        // Whichever reply finished a step, it gave at least what all of them give.
        for step in self.all_finished_steps(world).filter(|&step| world[step].condition.is_always_met()) {
            let replies = world.finishing_replies(step).map(|reply| totals([&world[reply].reward]));
            let common = replies.reduce(|mut common, other| {
                for (item, count) in &mut common {
                    *count = other.get(item).map_or(0, |it| *it.min(count));
                }
                common
            });
            for (item, count) in common.into_iter().flatten() {
                *given.entry(item).or_default() += count;
            }
        }
        // An item that a reward or a toll can take may have been spent in play.
        let tolls = world.portals().filter_map(|(_, portal)| portal.toll.as_ref());
        for (item, _) in world.rewards().flat_map(|reward| &reward.take).chain(tolls) {
            given.remove(item);
        }
        self.top_up(world, given, |state, item| state.irreplaceable(world, item));
    }

    /// Gives him the flags and the needed items of every reward that he may have had. This can be too much, so
    /// it is only for a game that cannot be finished otherwise. `has_chosen` knows some of his replies.
    pub(crate) fn restore_possible_gifts(
        &mut self,
        world: &GameWorld,
        flags: &mut Flags,
        has_chosen: impl Fn(StepId, TopicId) -> bool,
    ) {
        let mut replies = Vec::new();
        for step in self.all_finished_steps(world) {
            let is_known = world.finishing_replies(step).any(|reply| has_chosen(step, reply));
            replies
                .extend(world.finishing_replies(step).filter(|&reply| !is_known || has_chosen(step, reply)));
        }
        // A topic or a monster that can be had only once leaves a flag behind.
        let topics = world.story.topics.iter().map(|topic| &topic.reward);
        let monsters = world.story.actors.iter().filter_map(|(_, actor)| Some(&actor.monster()?.reward));
        let flagged =
            topics.chain(monsters).filter(|reward| reward.flags.iter().any(|&flag| flags.contains(flag)));
        let rewards: Vec<_> = replies.iter().map(|&reply| &world[reply].reward).chain(flagged).collect();

        // A flag that a reward can clear may have been cleared in play.
        let cleared: Flags = world.rewards().flat_map(|reward| &reward.clear).copied().collect();
        for &flag in rewards.iter().flat_map(|reward| &reward.flags).filter(|&&flag| !cleared.contains(flag))
        {
            flags.insert(flag);
        }
        let given = totals(self.earned_rewards(world).chain(rewards));
        self.top_up(world, given, |state, item| {
            let tested = world.story.facts.values().filter_map(|fact| match *fact {
                Fact::Has(tested, count) if tested == item && !world.is_renewable(item) => Some(count),
                _ => None,
            });
            tested.fold(state.irreplaceable(world, item), u32::max)
        });
        self.update_facts(world, flags);
    }

    /// Raises the count of each item to what he was `given` and has not delivered, but not above what is `needed`.
    fn top_up(
        &mut self,
        world: &GameWorld,
        mut given: BTreeMap<ItemId, u32>,
        needed: impl Fn(&Self, ItemId) -> u32,
    ) {
        for step in self.all_finished_steps(world) {
            if let Some((item, count)) = world[step].task.demands().spends {
                given.entry(item).and_modify(|total| *total = total.saturating_sub(count));
            }
        }
        for (item, left) in given {
            self.set_carried(item, self.carried(item).max(left.min(needed(self, item))));
        }
        self.fill_slots(world);
    }

    fn all_finished_steps(&self, world: &GameWorld) -> impl Iterator<Item = StepId> {
        world.quests().flat_map(|(quest, _)| self.finished_steps(quest))
    }
}

/// How many of each item some rewards give in all.
fn totals<'a>(rewards: impl IntoIterator<Item = &'a Reward>) -> BTreeMap<ItemId, u32> {
    let mut totals = BTreeMap::<_, u32>::new();
    for &(item, count) in rewards.into_iter().flat_map(|reward| &reward.items) {
        let total = totals.entry(item).or_default();
        *total = total.saturating_add(count);
    }
    totals
}
