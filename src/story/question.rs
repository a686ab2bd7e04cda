//! What the player should know before a journey that cannot be undone.

use super::{Objective, ReachRules, StoryState, Threat};
use crate::{
    nav::{Goal, Plan, Planner, Purse, Terms},
    world::{GameWorld, QuestId, StepId},
};

/// Why the player is asked before the hero sets out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JourneyQuestion {
    /// What the journey costs. It may be nothing.
    pub price: Price,
    /// An open quest that he could not come back to.
    pub left_behind: Option<QuestId>,
    /// A monster on the way that would beat him, or that just has.
    pub threat: Option<Threat>,
    /// The price of a dearer way that keeps clear of it.
    pub safer: Option<Price>,
}

/// The tolls of a journey.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Price {
    /// Their sum.
    pub tolls: Purse,
    /// A quest that he would then have too little for.
    pub needed_by: Option<QuestId>,
}

impl StoryState {
    pub(crate) fn price(&self, world: &GameWorld, tolls: Purse) -> Price {
        let needed_by = tolls.iter().find_map(|toll| self.quest_short_of(world, toll, None));
        Price { tolls, needed_by }
    }

    /// A quest in the tracker with a step that he can get to now, but could not from the end of `plan`.
    pub(crate) fn quest_left_behind(
        &self,
        planner: &Planner,
        reach: &ReachRules,
        plan: &Plan,
        terms: Terms,
    ) -> Option<QuestId> {
        let (world, start) = (planner.world(), plan.legs[0].start());
        let left = terms.purse.map(|purse| purse.minus(plan.tolls(world).iter()));
        let afterwards = Terms { purse: left.as_ref(), ..terms };
        if plan.portals() == 0 || planner.find(plan.end(), &start.into(), afterwards).is_some() {
            return None;
        }
        let is_left_behind = |step: &StepId| {
            let goal = match self.rules(world, terms.flags).objective(*step) {
                Objective::Goal(goal) => goal,
                Objective::Actors(actors) => {
                    let places = |actor| reach.meeting_places(planner, terms.flags, actor);
                    Goal::AnyOf(actors.into_iter().flat_map(places).collect())
                }
            };
            planner.find(plan.end(), &goal, afterwards).is_none()
                && planner.find(start, &goal, terms).is_some()
        };
        let is_open = |step: &StepId| self.is_tracked(world, step.quest);
        self.steps_to_come(world).filter(is_open).find(is_left_behind).map(|step| step.quest)
    }
}
