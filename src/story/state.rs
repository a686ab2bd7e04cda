//! What the hero has done and carries, and the questions that can be asked about it.

use std::collections::{BTreeMap, BTreeSet};

use super::{HeroLevel, Stats};
use crate::{
    limits,
    world::{Flags, GameWorld, Gear, ItemId, Place, QuestId, Reward, SceneId, Slot, StepId, Task},
};

/// The hero's quests, bag and experience.
#[derive(Clone, Debug, PartialEq)]
pub struct StoryState {
    /// One for each of the world's quests.
    pub(crate) quests: Vec<QuestState>,
    pub(crate) failed: BTreeSet<QuestId>,
    /// The quests that have not begun and whose condition does not hold. It follows from the rest.
    pub(super) barred: BTreeSet<QuestId>,
    /// The gear that he wears. All of it is in the bag.
    pub(crate) worn: BTreeMap<Slot, ItemId>,
    /// No count is zero.
    pub(crate) bag: BTreeMap<ItemId, u32>,
    /// The hero's experience.
    pub xp: u32,
    /// The last scene with a haven that the hero was in.
    pub(crate) haven: Option<SceneId>,
    /// A finished quest whose ending the player has not seen yet.
    pub(crate) ending: Option<QuestId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct QuestState {
    /// How many steps are finished.
    pub step: usize,
    /// How many monsters have been defeated for the current step.
    pub count: u32,
}

impl StoryState {
    /// A new game. Apply [`Deed::Wait`](super::Deed::Wait) to it first, to set the flags that stand for facts.
    pub(crate) fn new(world: &GameWorld) -> Self {
        let quests = vec![QuestState::default(); world.story.quests.len()];
        let mut state = Self {
            quests,
            failed: BTreeSet::new(),
            barred: BTreeSet::new(),
            worn: BTreeMap::new(),
            bag: BTreeMap::new(),
            xp: 0,
            haven: None,
            ending: None,
        };
        state.update_facts(world, &mut Flags::default());
        state
    }

    pub(crate) fn quest(&self, quest: QuestId) -> QuestState {
        self.quests[quest.index()]
    }

    /// Whether `gear` is better than what he wears in its slot.
    pub(crate) fn is_upgrade(&self, world: &GameWorld, gear: Gear) -> bool {
        let worn = self.worn.get(&gear.slot).and_then(|&worn| world[worn].gear);
        worn.is_none_or(|worn| worn.worth() < gear.worth())
    }

    /// Whether every step of the quest is finished.
    pub fn is_done(&self, world: &GameWorld, quest: QuestId) -> bool {
        self.quest(quest).step >= world[quest].steps.len()
    }

    /// Whether the quest is done or has failed.
    pub fn is_over(&self, world: &GameWorld, quest: QuestId) -> bool {
        self.is_done(world, quest) || self.failed.contains(&quest)
    }

    /// Whether the quest is under way and, if it had to be offered, was accepted.
    pub(crate) fn is_tracked(&self, world: &GameWorld, quest: QuestId) -> bool {
        self.current_step(world, quest).is_some_and(|step| step.index > 0 || !world[quest].offered)
    }

    /// The step that `quest` is on, if the quest can be worked on now. It may still be only on offer.
    pub fn current_step(&self, world: &GameWorld, quest: QuestId) -> Option<StepId> {
        let has_begun = world[quest].after.iter().all(|&earlier| self.is_done(world, earlier));
        (has_begun && !self.is_over(world, quest) && !self.barred.contains(&quest))
            .then(|| StepId { quest, index: self.quest(quest).step })
    }

    pub(crate) fn is_current(&self, world: &GameWorld, step: StepId) -> bool {
        self.current_step(world, step.quest) == Some(step)
    }

    /// The current step of each quest under way, with the main quests first.
    pub(crate) fn current_steps(&self, world: &GameWorld) -> Vec<StepId> {
        let quests = world.quests();
        let mut steps: Vec<_> = quests.filter_map(|(quest, _)| self.current_step(world, quest)).collect();
        steps.sort_by_key(|step| world[step.quest].side);
        steps
    }

    /// The current steps that the tracker shows.
    pub fn tracked_steps(&self, world: &GameWorld) -> Vec<StepId> {
        let mut steps = self.current_steps(world);
        steps.retain(|step| self.is_tracked(world, step.quest));
        steps
    }

    /// Every unfinished step of every quest that has not failed.
    pub(crate) fn steps_to_come(&self, world: &GameWorld) -> impl Iterator<Item = StepId> {
        let quests = world.quests().filter(|(id, _)| !self.failed.contains(id));
        quests.flat_map(|(id, quest)| {
            (self.quest(id).step..quest.steps.len()).map(move |index| StepId { quest: id, index })
        })
    }

    /// The steps of `quest` that are finished or were skipped.
    pub(crate) fn finished_steps(&self, quest: QuestId) -> impl DoubleEndedIterator<Item = StepId> + use<> {
        (0..self.quest(quest).step).map(move |index| StepId { quest, index })
    }

    /// What `step` asks for now. A delivery becomes a gathering while the hero lacks the items.
    pub(crate) fn task(&self, world: &GameWorld, step: StepId) -> Task {
        let task = &world[step].task;
        let lacking = task.demands().spends.filter(|&(item, count)| self.carried(item) < count);
        lacking.map_or_else(|| task.clone(), |(item, count)| Task::Gather { item, count })
    }

    /// Another quest that would be short of an item if the delivery `step` were made now.
    pub(crate) fn rival_for_delivery(&self, world: &GameWorld, step: StepId) -> Option<(ItemId, QuestId)> {
        let (item, count) = world[step].task.demands().spends?;
        Some((item, self.quest_short_of(world, (item, count), Some(step.quest))?))
    }

    /// A quest other than `spender` that would be short of `item` if `count` of it were spent now.
    pub(crate) fn quest_short_of(
        &self,
        world: &GameWorld,
        (item, count): (ItemId, u32),
        spender: Option<QuestId>,
    ) -> Option<QuestId> {
        let (left, is_renewable) = (self.carried(item).saturating_sub(count), world.is_renewable(item));
        let mut needed = 0_u32;
        // More of a renewable item can be fetched, so only the steps in hand count.
        let others = self.steps_to_come(world).filter(|&other| {
            Some(other.quest) != spender
                && (!is_renewable || (self.is_current(world, other) && self.is_tracked(world, other.quest)))
        });
        others.into_iter().find_map(|other| {
            let least_price = world
                .finishing_replies(other)
                .map(|reply| world.price(reply).filter(|it| it.0 == item).map(|it| it.1).sum())
                .min();
            let asked_for = world[other].task.demands().count_of(item).max(least_price.unwrap_or(0));
            needed = needed.saturating_add(asked_for);
            (needed > left).then_some(other.quest)
        })
    }

    /// The rewards of the steps and quests that are finished. A step that may have been skipped is left out.
    pub(crate) fn earned_rewards<'w>(&self, world: &'w GameWorld) -> impl Iterator<Item = &'w Reward> {
        world.quests().flat_map(move |(id, quest)| {
            let steps =
                quest.steps[..self.quest(id).step].iter().filter(|step| step.condition.is_always_met());
            steps.map(|step| &step.reward).chain(self.is_done(world, id).then_some(&quest.reward))
        })
    }

    /// The flags among the [`earned_rewards`](Self::earned_rewards).
    pub(crate) fn earned_flags(&self, world: &GameWorld) -> Flags {
        self.earned_rewards(world).flat_map(|reward| reward.flags.iter().copied()).collect()
    }

    /// How many of `item` the unfinished steps ask for, if no monster or object yields more of it.
    pub(crate) fn irreplaceable(&self, world: &GameWorld, item: ItemId) -> u32 {
        if world.is_renewable(item) {
            return 0;
        }
        self.steps_to_come(world)
            .map(|step| world[step].task.demands().count_of(item))
            .fold(0, u32::saturating_add)
    }

    /// Whether the hero has an `item` that he can use up without breaking a quest.
    pub(crate) fn can_spare(&self, world: &GameWorld, item: ItemId) -> bool {
        self.carried(item) > self.irreplaceable(world, item)
    }

    /// The food to eat for a wound of this size: the smallest that he can spare and that is enough, or else the largest.
    pub(crate) fn best_food(&self, world: &GameWorld, wound: u32) -> Option<ItemId> {
        let food =
            self.bag.keys().copied().filter(|&item| world[item].heals > 0 && self.can_spare(world, item));
        food.min_by_key(|&item| (wound.saturating_sub(world[item].heals), world[item].heals))
    }

    /// How many of `item` he carries.
    pub fn carried(&self, item: ItemId) -> u32 {
        self.bag.get(&item).copied().unwrap_or(0)
    }

    /// Each item that he carries, with its count.
    pub fn bag(&self) -> impl Iterator<Item = (ItemId, u32)> {
        self.bag.iter().map(|(&item, &count)| (item, count))
    }

    pub(crate) fn set_carried(&mut self, item: ItemId, count: u32) {
        if count == 0 {
            self.bag.remove(&item);
            self.worn.retain(|_, worn| *worn != item);
        } else {
            self.bag.insert(item, count);
        }
    }

    pub(crate) fn level(&self) -> HeroLevel {
        HeroLevel::at_xp(self.xp)
    }

    pub(crate) fn is_wearing(&self, item: ItemId) -> bool {
        self.worn.values().any(|&worn| worn == item)
    }

    pub(crate) fn stats(&self, world: &GameWorld) -> Stats {
        let worn = self.worn.values().filter_map(|&item| Some((world[item].gear?.gain, 1)));
        let chosen = self
            .bag()
            .filter_map(|(item, count)| Some((world[item].level_gain?, count.min(limits::HERO_LEVEL))));
        worn.chain(chosen).fold(self.level().stats(world), |stats, (gain, count)| Stats {
            health: stats.health + gain.health * count,
            damage: stats.damage + gain.damage * count,
            armour: stats.armour + gain.armour * count,
        })
    }

    /// What he can choose from, if he has a level for which he has not yet chosen a gain.
    pub(crate) fn gains_on_offer<'w>(&self, world: &'w GameWorld) -> impl Iterator<Item = ItemId> + use<'w> {
        let all = || world.story.items.iter().filter(|(_, item)| item.level_gain.is_some()).map(|(id, _)| id);
        let chosen = all().map(|item| self.carried(item)).fold(0, u32::saturating_add);
        let is_due = chosen < self.level().0 - 1;
        all().filter(move |_| is_due)
    }

    /// Puts the best gear that he carries in each empty slot.
    pub(crate) fn fill_slots(&mut self, world: &GameWorld) {
        let mut gear: Vec<_> = self.bag.keys().filter_map(|&item| Some((item, world[item].gear?))).collect();
        gear.sort_by_key(|(_, gear)| std::cmp::Reverse(gear.worth()));
        for (item, gear) in gear {
            self.worn.entry(gear.slot).or_insert(item);
        }
    }

    /// Where the hero wakes after a defeat: his haven, or else the start.
    pub(crate) fn waking_place(&self, world: &GameWorld) -> Place {
        let haven = self.haven.and_then(|scene| Some(Place { scene, cell: world[scene].haven? }));
        haven.unwrap_or(world.start())
    }
}
