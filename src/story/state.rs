//! What the hero has done and carries, and the questions that can be asked about it.

use std::collections::{BTreeMap, BTreeSet};

use super::{Level, Stats};
use crate::{
    nav::Goal,
    world::{ActorId, Flags, GameWorld, ItemId, Place, QuestId, Reward, SceneId, Slot, StepId, Task},
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StoryState {
    /// One for each of the world's quests.
    pub quests: Vec<QuestState>,
    pub failed: BTreeSet<QuestId>,
    /// The quests that have not begun and whose condition does not hold. It follows from the rest.
    pub(super) barred: BTreeSet<QuestId>,
    /// The gear that he wears. All of it is in the bag.
    pub worn: BTreeMap<Slot, ItemId>,
    /// No count is zero.
    pub bag: BTreeMap<ItemId, u32>,
    pub xp: u32,
    /// The last scene with a haven that the hero was in.
    pub haven: Option<SceneId>,
    /// A finished quest whose ending the player has not seen yet.
    pub ending: Option<QuestId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct QuestState {
    /// How many steps are finished.
    pub step: usize,
    /// How many monsters have been defeated for the current step.
    pub count: u32,
}

/// Where the hero must go to make progress on a step.
pub(crate) enum Objective {
    Goal(Goal),
    /// Within reach of any actor of these kinds.
    Actors(Vec<ActorId>),
}

impl StoryState {
    /// A new game. Apply [`Deed::Wait`](super::Deed::Wait) to it first, to set the flags that stand for facts.
    pub fn new(world: &GameWorld) -> Self {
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

    pub fn quest(&self, quest: QuestId) -> QuestState {
        self.quests[quest.index()]
    }

    pub fn is_done(&self, world: &GameWorld, quest: QuestId) -> bool {
        self.quest(quest).step >= world[quest].steps.len()
    }

    /// Whether the quest is done or has failed.
    pub fn is_over(&self, world: &GameWorld, quest: QuestId) -> bool {
        self.is_done(world, quest) || self.failed.contains(&quest)
    }

    /// Whether the quest is under way and, if it had to be offered, was accepted.
    pub fn is_tracked(&self, world: &GameWorld, quest: QuestId) -> bool {
        self.current_step(world, quest).is_some_and(|step| step.index > 0 || !world[quest].offered)
    }

    /// Whether a quest that has failed had been in the tracker.
    pub fn was_tracked(&self, world: &GameWorld, id: QuestId) -> bool {
        let quest = &world[id];
        self.quest(id).step > 0
            || (!quest.offered
                && !self.barred.contains(&id)
                && quest.after.iter().all(|&earlier| self.is_done(world, earlier)))
    }

    /// The step that `quest` is on, if the quest can be worked on now. It may still be only on offer.
    pub fn current_step(&self, world: &GameWorld, quest: QuestId) -> Option<StepId> {
        let has_begun = world[quest].after.iter().all(|&earlier| self.is_done(world, earlier));
        (has_begun && !self.is_over(world, quest) && !self.barred.contains(&quest))
            .then(|| StepId { quest, index: self.quest(quest).step })
    }

    pub fn is_current(&self, world: &GameWorld, step: StepId) -> bool {
        self.current_step(world, step.quest) == Some(step)
    }

    /// The current step of each quest under way, with the main quests first.
    pub fn current_steps(&self, world: &GameWorld) -> Vec<StepId> {
        let quests = world.story.quests.iter();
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
    pub fn steps_to_come(&self, world: &GameWorld) -> impl Iterator<Item = StepId> {
        let quests = world.story.quests.iter().filter(|(id, _)| !self.failed.contains(id));
        quests.flat_map(|(id, quest)| {
            (self.quest(id).step..quest.steps.len()).map(move |index| StepId { quest: id, index })
        })
    }

    /// The steps of `quest` that are finished or were skipped.
    pub fn finished_steps(&self, quest: QuestId) -> impl DoubleEndedIterator<Item = StepId> + use<> {
        (0..self.quest(quest).step).map(move |index| StepId { quest, index })
    }

    /// What `step` asks for now. A delivery becomes a gathering while the hero lacks the items.
    pub fn task(&self, world: &GameWorld, step: StepId) -> Task {
        match world[step].task {
            Task::Deliver { item, count, .. } if self.carried(item) < count => Task::Gather { item, count },
            ref task => task.clone(),
        }
    }

    pub fn objective(&self, world: &GameWorld, flags: &Flags, step: StepId) -> Objective {
        match self.task(world, step) {
            Task::Gather { item, .. } => {
                let is_there = |actor: &ActorId| world.homes(*actor, flags).next().is_some();
                let mut actors: Vec<_> = world.story.sources(item).filter(is_there).collect();
                if actors.is_empty() {
                    let gives = |actor: &ActorId| {
                        world.offers(*actor, flags).any(|end| world[end].reward.gives(item))
                    };
                    actors.extend(world.story.actors.iter().map(|(actor, _)| actor).filter(gives));
                }
                Objective::Actors(actors)
            }
            Task::Visit(actor) | Task::Defeat { monster: actor, .. } | Task::Deliver { to: actor, .. } => {
                Objective::Actors(vec![actor])
            }
            Task::Reach { scene, at: None, .. } => Objective::Goal(Goal::Scene(scene)),
            Task::Reach { scene, at: Some(cell), .. } => {
                Objective::Goal(Goal::AnyOf(world.places_around(Place { scene, cell }).collect()))
            }
        }
    }

    /// Whether a hero who stands at `place` has done what `step` asks. This is never true of a
    /// step that needs a visit; see [`waiting_for`](Self::waiting_for).
    pub fn is_met(&self, world: &GameWorld, step: StepId, place: Place) -> bool {
        match world[step].task {
            Task::Defeat { count, .. } => self.quest(step.quest).count >= count,
            Task::Gather { item, count } => self.carried(item) >= count,
            Task::Reach { scene, at: None, .. } => scene == place.scene,
            Task::Reach { scene, at: Some(cell), .. } => {
                world.places_around(Place { scene, cell }).any(|near| near == place)
            }
            Task::Visit(_) | Task::Deliver { .. } => false,
        }
    }

    /// The current steps that a visit to `actor` would finish.
    pub fn waiting_for(&self, world: &GameWorld, actor: ActorId) -> Vec<StepId> {
        let mut steps = self.current_steps(world);
        steps.retain(|&step| match self.task(world, step) {
            Task::Visit(wanted) | Task::Deliver { to: wanted, .. } => wanted == actor,
            _ => false,
        });
        steps
    }

    /// The rewards of the steps and quests that are finished. A step that may have been skipped is left out.
    pub fn earned_rewards<'w>(&self, world: &'w GameWorld) -> impl Iterator<Item = &'w Reward> {
        world.story.quests.iter().flat_map(move |(id, quest)| {
            let steps =
                quest.steps[..self.quest(id).step].iter().filter(|step| step.condition.is_always_met());
            steps.map(|step| &step.reward).chain(self.is_done(world, id).then_some(&quest.reward))
        })
    }

    /// The flags among the [`earned_rewards`](Self::earned_rewards).
    pub fn earned_flags(&self, world: &GameWorld) -> Flags {
        self.earned_rewards(world).flat_map(|reward| reward.flags.iter().copied()).collect()
    }

    /// How many of `item` the unfinished steps ask for, if no monster or object yields more of it.
    pub fn irreplaceable(&self, world: &GameWorld, item: ItemId) -> u32 {
        if world.is_renewable(item) {
            return 0;
        }
        self.steps_to_come(world).map(|step| world[step].task.count_of(item)).fold(0, u32::saturating_add)
    }

    /// Whether the hero has an `item` that he can use up without breaking a quest.
    pub fn can_spare(&self, world: &GameWorld, item: ItemId) -> bool {
        self.carried(item) > self.irreplaceable(world, item)
    }

    /// The food to eat for a wound of this size: the smallest that he can spare and that is enough, or else the largest.
    pub fn best_food(&self, world: &GameWorld, wound: u32) -> Option<ItemId> {
        let food =
            self.bag.keys().copied().filter(|&item| world[item].heals > 0 && self.can_spare(world, item));
        food.min_by_key(|&item| (wound.saturating_sub(world[item].heals), world[item].heals))
    }

    pub fn carried(&self, item: ItemId) -> u32 {
        self.bag.get(&item).copied().unwrap_or(0)
    }

    pub fn set_carried(&mut self, item: ItemId, count: u32) {
        if count == 0 {
            self.bag.remove(&item);
            self.worn.retain(|_, worn| *worn != item);
        } else {
            self.bag.insert(item, count);
        }
    }

    pub fn level(&self) -> Level {
        Level::at_xp(self.xp)
    }

    pub fn is_wearing(&self, item: ItemId) -> bool {
        self.worn.values().any(|&worn| worn == item)
    }

    pub fn stats(&self, world: &GameWorld) -> Stats {
        let bare = Stats { health: self.level().health(), damage: self.level().damage(), armour: 0 };
        self.worn.values().filter_map(|&item| world[item].gear).fold(bare, |stats, gear| Stats {
            health: stats.health + gear.health,
            damage: stats.damage + gear.damage,
            armour: stats.armour + gear.armour,
        })
    }

    /// Puts the best gear that he carries in each empty slot.
    pub fn fill_slots(&mut self, world: &GameWorld) {
        let mut gear: Vec<_> = self.bag.keys().filter_map(|&item| Some((item, world[item].gear?))).collect();
        gear.sort_by_key(|(_, gear)| std::cmp::Reverse(gear.worth()));
        for (item, gear) in gear {
            self.worn.entry(gear.slot).or_insert(item);
        }
    }

    /// Where the hero wakes after a defeat: his haven, or else the start.
    pub fn waking_place(&self, world: &GameWorld) -> Place {
        let haven = self.haven.and_then(|scene| Some(Place { scene, cell: world[scene].haven? }));
        haven.unwrap_or(world.start())
    }
}
