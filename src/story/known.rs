//! The rulebook as the game reads it, with everything known.

use super::{FlagRules, StoryRules, StoryState};
use crate::{
    nav::Goal,
    world::{ActorId, Area, Condition, Flags, GameWorld, ItemId, Place, Placement, SceneId, StepId, TopicId},
};

/// A game of which every variable is known.
#[derive(Clone, Copy)]
pub(crate) struct Known<'a> {
    world: &'a GameWorld,
    state: &'a StoryState,
    flags: &'a Flags,
}

impl StoryState {
    pub(crate) fn rules<'a>(&'a self, world: &'a GameWorld, flags: &'a Flags) -> Known<'a> {
        Known { world, state: self, flags }
    }
}

impl FlagRules for Flags {
    type Truth = bool;

    fn holds(&self, condition: &Condition) -> bool {
        condition.is_met(self)
    }
}

impl FlagRules for Known<'_> {
    type Truth = bool;

    fn holds(&self, condition: &Condition) -> bool {
        condition.is_met(self.flags)
    }
}

impl StoryRules for Known<'_> {
    fn world(&self) -> &GameWorld {
        self.world
    }

    fn steps(&self) -> impl Iterator<Item = StepId> {
        self.state.current_steps(self.world).into_iter()
    }

    fn is_current(&self, step: StepId) -> bool {
        self.state.is_current(self.world, step)
    }

    fn defeats(&self, step: StepId) -> u32 {
        self.state.quest(step.quest).count
    }

    fn carries(&self, item: ItemId, count: u32) -> bool {
        self.state.carried(item) >= count
    }

    fn can_spare(&self, item: ItemId) -> bool {
        self.state.can_spare(self.world, item)
    }
}

/// Where the hero must go to make progress on a step.
pub(crate) enum Objective {
    Goal(Goal),
    /// Within reach of any actor of these kinds.
    Actors(Vec<ActorId>),
}

impl Known<'_> {
    /// The current steps that a visit to `actor` would finish.
    pub fn waiting_for(&self, actor: ActorId) -> Vec<StepId> {
        self.steps_with(actor).filter_map(only_true).collect()
    }

    /// Whether a conversation can end with `topic`. `step` is the step that it belongs to, if any.
    pub fn can_end_with(&self, topic: TopicId, step: Option<StepId>) -> bool {
        self.can_conclude(topic) && step.is_none_or(|step| self.can_finish(step))
    }

    /// Whether the replies that `reply` is among can be offered again once its deed is done. `step` is that of its conversation.
    pub fn is_menu_still_open(&self, reply: TopicId, step: Option<StepId>) -> bool {
        step.is_none_or(|step| self.can_finish(step))
            && self.world[reply].menu().is_none_or(|menu| self.is_on_offer(self.world, menu))
    }

    /// Whether a visit to `actor` could change anything.
    pub fn has_business_with(&self, actor: ActorId) -> bool {
        self.world.open_topic(actor, self.flags).is_some_and(|topic| !self.world[topic].is_small_talk())
            || !self.waiting_for(actor).is_empty()
    }

    /// The step for which `actor` has a mark over his head. A step with no link marks nobody.
    pub fn marked_step(&self, actor: ActorId) -> Option<StepId> {
        self.waiting_for(actor).into_iter().find(|&step| self.world[step].has_link)
    }

    pub fn objective(&self, step: StepId) -> Objective {
        let Self { world, state, flags } = *self;
        let demands = state.task(world, step).demands();
        if let Some((item, _)) = demands.gathers() {
            let is_there = |actor: &ActorId| world.homes(*actor, flags).next().is_some();
            let mut actors: Vec<_> = world.story.sources(item).filter(is_there).collect();
            if actors.is_empty() {
                let gives = |&actor: &ActorId| {
                    let mut ends = world.conclusions(world.open_topic(actor, flags).as_slice()).into_iter();
                    ends.any(|end| world[end].reward.gives(item) && self.is_on_offer(world, end))
                };
                actors.extend(world.story.actors.iter().map(|(actor, _)| actor).filter(gives));
            }
            return Objective::Actors(actors);
        }
        match demands.reaches {
            Some((scene, None)) => Objective::Goal(Goal::Scene(scene)),
            Some((scene, Some(cell))) => {
                Objective::Goal(Goal::AnyOf(world.places_around(Place { scene, cell }).collect()))
            }
            None => Objective::Actors(demands.actor().into_iter().collect()),
        }
    }
}

impl GameWorld {
    /// The placements at which `actor` lives while `flags` are set.
    pub(crate) fn homes(&self, actor: ActorId, flags: &Flags) -> impl Iterator<Item = Placement> {
        flags.dwellings(self, actor).filter_map(only_true)
    }

    /// The characters, monsters and objects that live in `scene` while `flags` are set.
    pub fn residents(&self, scene: SceneId, flags: &Flags) -> impl Iterator<Item = Placement> {
        let homes = self[scene].actors.iter().flat_map(|&actor| self.homes(actor, flags));
        homes.filter(move |who| who.scene == scene)
    }

    /// Where the hero must go to be in `area`.
    pub(crate) fn goal_in(&self, area: &Area) -> Goal {
        let places = |cells: &Vec<_>| cells.iter().map(|&cell| self.place_at(area.scene, cell)).collect();
        area.cells.as_ref().map(places).map_or(Goal::Scene(area.scene), Goal::AnyOf)
    }

    /// The topic that a visit to `actor` opens.
    pub(crate) fn open_topic(&self, actor: ActorId, flags: &Flags) -> Option<TopicId> {
        flags.greetings(self, actor).find_map(only_true)
    }
}

fn only_true<T>((value, is_true): (T, bool)) -> Option<T> {
    is_true.then_some(value)
}
