//! What the hero has done and carries, and the questions that can be asked about it.

use std::collections::BTreeMap;

use super::Level;
use crate::{
    nav::Goal,
    world::{ActorId, Flags, GameWorld, ItemId, Place, QuestId, Reward, SceneId, StepId, Task},
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StoryState {
    /// One for each of the world's quests.
    pub quests: Vec<QuestState>,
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

    /// The step that `quest` is on, if the quest has begun and is not done.
    pub fn current_step(&self, world: &GameWorld, quest: QuestId) -> Option<StepId> {
        let has_begun = world[quest].after.iter().all(|&earlier| self.is_done(world, earlier));
        (has_begun && !self.is_done(world, quest)).then(|| StepId { quest, index: self.quest(quest).step })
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

    /// The steps of `quest` that are finished.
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

    pub fn objective(&self, world: &GameWorld, step: StepId) -> Objective {
        match self.task(world, step) {
            Task::Gather { item, .. } => Objective::Actors(world.story.sources(item).collect()),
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

    /// The rewards of the steps and quests that are finished.
    pub fn earned_rewards<'w>(&self, world: &'w GameWorld) -> impl Iterator<Item = &'w Reward> {
        world.story.quests.iter().flat_map(move |(id, quest)| {
            quest.rewards().take(self.quest(id).step + usize::from(self.is_done(world, id)))
        })
    }

    /// The flags among the [`earned_rewards`](Self::earned_rewards).
    pub fn earned_flags(&self, world: &GameWorld) -> Flags {
        self.earned_rewards(world).flat_map(|reward| reward.flags.iter().copied()).collect()
    }

    /// How many of `item` the unfinished steps ask for, if no monster or object yields more of it.
    pub fn irreplaceable(&self, world: &GameWorld, item: ItemId) -> u32 {
        if world.story.sources(item).any(|source| !world[source].homes.is_empty()) {
            return 0;
        }
        let quests = world.story.quests.iter();
        let unfinished = quests.flat_map(|(id, quest)| &quest.steps[self.quest(id).step..]);
        let counts = unfinished.map(|step| match step.task {
            Task::Deliver { item: wanted, count, .. } | Task::Gather { item: wanted, count }
                if wanted == item =>
            {
                count
            }
            _ => 0,
        });
        counts.fold(0, u32::saturating_add)
    }

    /// Whether the hero has an `item` that he can use up without breaking a quest.
    pub fn can_spare(&self, world: &GameWorld, item: ItemId) -> bool {
        self.carried(item) > self.irreplaceable(world, item)
    }

    pub fn carried(&self, item: ItemId) -> u32 {
        self.bag.get(&item).copied().unwrap_or(0)
    }

    pub fn set_carried(&mut self, item: ItemId, count: u32) {
        if count == 0 {
            self.bag.remove(&item);
        } else {
            self.bag.insert(item, count);
        }
    }

    pub fn level(&self) -> Level {
        Level::at_xp(self.xp)
    }

    /// Where the hero wakes after a defeat: his haven, or else the start.
    pub fn waking_place(&self, world: &GameWorld) -> Place {
        let haven = self.haven.and_then(|scene| Some(Place { scene, cell: world[scene].haven? }));
        haven.unwrap_or(world.start())
    }
}
