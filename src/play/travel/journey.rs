//! One journey across scenes: its goal, and the legs that are left.
//!
//! The hero's is kept in the [`Route`](super::Route) resource, and a traveller's on his entity.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::*;
use rustc_hash::FxHashMap;

use super::{SceneChanged, TravelFailed, Walker, crossing::Crossing};
use crate::{
    nav::{Avoided, Goal, Leg, Plan, Purse, Terms},
    play::Stage,
    world::{Flags, GameWorld, Place, Policy, WarpId},
};

/// A journey that is planned from one place more often than this is going round in circles.
pub(crate) const MOST_PLANS_FROM_ONE_PLACE: u32 = 4;

#[cfg(test)]
thread_local! {
    /// How often journeys have asked the planner for a route.
    pub(crate) static PLANS_MADE: std::cell::Cell<u32> = const { std::cell::Cell::new(0) };
}

/// Where a [`Traveller`](super::Traveller) is going, and the legs that he has yet to finish.
#[derive(Component, Reflect, Debug, Default)]
#[reflect(Component)]
pub struct Journey {
    #[reflect(ignore)]
    legs: VecDeque<Leg>,
    /// `None` between journeys.
    #[reflect(ignore)]
    destination: Option<(Goal, Policy)>,
    #[reflect(ignore)]
    avoided: Arc<Avoided>,
    needs_plan: bool,
    /// How many ticks a traveller has waited for his turn with the planner.
    pub(super) ticks_waited: u32,
    /// Whether he has passed a toll on this journey.
    has_paid: bool,
    #[reflect(ignore)]
    plans_from: FxHashMap<Place, u32>,
    /// Where the last plan was made, unless he has changed scene since.
    last_plan_from: Option<Place>,
    /// What the walker's `route_length` will be when he arrives.
    length_at_end: f64,
}

impl Journey {
    /// The leg being walked, then those still to come. Empty between journeys.
    pub fn legs(&self) -> impl ExactSizeIterator<Item = &Leg> {
        self.legs.iter()
    }

    /// Where the journey leads, if there is one.
    pub fn goal(&self) -> Option<&Goal> {
        self.destination.as_ref().map(|(goal, _)| goal)
    }

    /// A journey that has not been planned yet.
    pub(crate) fn to(goal: Goal, policy: Policy) -> Self {
        Self { destination: Some((goal, policy)), needs_plan: true, ..default() }
    }

    /// The goal and policy that are left once `walker` has gone through the portal that he is in.
    pub(crate) fn destination(&self, world: &GameWorld, walker: &Walker) -> Option<(Goal, Policy)> {
        let is_done =
            |goal: &Goal| walker.crossing.as_ref().is_some_and(|it| goal.is_reached_by(it.portal, it.warp));
        let (goal, policy) = self.destination.clone()?;
        Some((if is_done(&goal) { walker.settled_place(world).into() } else { goal }, policy))
    }

    /// About how long the rest of it will take.
    pub(super) fn seconds_left(&self, world: &GameWorld, walker: &Walker) -> f32 {
        let jumps = self.legs.iter().map(|leg| jump_seconds(world, leg));
        (self.length_at_end - walker.route_length).max(0.0) as f32 / walker.speed + jumps.sum::<f32>()
    }

    pub(super) fn needs_plan(&self) -> bool {
        self.needs_plan
    }

    pub(super) fn plan_again(&mut self) {
        self.needs_plan = self.destination.is_some();
    }

    /// The terms on which it is planned. Travellers have no `purse`, since they pay no tolls.
    pub(super) fn terms<'a>(
        &self,
        stage: &Stage,
        flags: &'a Flags,
        purse: Option<&'a Purse>,
        walker: &Walker,
    ) -> Terms<'a> {
        let policy = self.destination.as_ref().map_or(stage.policy, |&(_, policy)| policy);
        // Once he has paid, he keeps to the best route that he can afford. It is the one that he set out on.
        let pays_freely = stage.pays_freely || self.has_paid;
        Terms { purse, pays_freely, prefers_warps: walker.prefers_warps, ..Terms::new(policy, flags) }
    }

    /// Fills the legs from where `walker` is, starts him on the first, and returns the plan. A failure ends the journey.
    pub(super) fn plan(
        &mut self,
        stage: &Stage,
        flags: &Flags,
        purse: Option<&Purse>,
        walker: &mut Walker,
    ) -> Result<Option<Plan>, TravelFailed> {
        let Some((goal, _)) = self.destination.clone() else { return Ok(None) };
        walker.stop();
        // If he is about to land elsewhere, or is inside a shut door, or the planner is not ready, planning waits.
        if !walker.can_set_out(stage, flags) || !stage.is_ready_to_plan(flags) {
            return Ok(None);
        }
        let from = stage.place_at(walker.scene(), walker.next_cell());
        let plans = self.plans_from.entry(from).or_default();
        *plans += u32::from(self.last_plan_from.replace(from) != Some(from));
        let plan = if *plans > MOST_PLANS_FROM_ONE_PLACE {
            Err(TravelFailed::GoingInCircles)
        } else {
            #[cfg(test)]
            PLANS_MADE.set(PLANS_MADE.get() + 1);
            stage
                .planner()
                .plan_on(from, goal, self.terms(stage, flags, purse, walker))
                .map_err(TravelFailed::NoRoute)
        };
        let plan = plan.inspect_err(|_| *self = Self::default())?;
        self.follow(stage, &plan, Arc::default(), walker);
        Ok(Some(plan))
    }

    /// Fills the legs from a `plan` that keeps off the `avoided` cells, and starts `walker` on the first.
    pub(super) fn follow(&mut self, stage: &Stage, plan: &Plan, avoided: Arc<Avoided>, walker: &mut Walker) {
        self.length_at_end = walker.route_length + length_of_steps(stage, plan);
        self.legs = plan.legs.iter().copied().collect();
        (self.avoided, self.needs_plan) = (avoided, false);
        self.walk_first_leg(stage, walker);
    }

    /// Drops the leg that `change` has finished, and starts the next. If the change was not the
    /// planned one, the journey is planned again.
    pub(super) fn pop_leg(&mut self, stage: &Stage, walker: &mut Walker, change: &SceneChanged) {
        let Some((goal, _)) = &mut self.destination else { return };
        // If the journey is planned again, he must not come back to take this portal twice.
        if goal.is_reached_by(change.portal, change.warp) {
            *goal = Goal::Place(change.to);
        }
        // Each toll leaves him with less, so he is not going round in circles even if he comes back.
        if change.portal.is_some_and(|portal| stage[portal].toll.is_some()) {
            self.has_paid = true;
            self.plans_from.clear();
        }
        self.last_plan_from = None;
        let finished = self.legs.pop_front();
        let taken = (change.portal, change.warp);
        let as_planned = taken != (None, None) && finished.is_some_and(|leg| (leg.portal, leg.warp) == taken);
        if as_planned && !self.needs_plan {
            self.walk_first_leg(stage, walker);
        } else {
            self.plan_again();
        }
    }

    /// Whether the journey is under way, and `walker` has come to the end of his path.
    pub(super) fn has_halted(&self, walker: &Walker) -> bool {
        self.destination.is_some() && !self.needs_plan && !walker.is_walking() && walker.crossing.is_none()
    }

    /// The warp that ends the leg being walked.
    pub(super) fn next_warp(&self) -> Option<WarpId> {
        self.legs.front()?.warp
    }

    /// Ends the journey and returns true if `at` is its end. Otherwise it is planned again.
    pub(super) fn arrive(&mut self, at: Place) -> bool {
        let is_end = self.legs.len() == 1 && self.end() == Some(at);
        if is_end {
            *self = Self::default();
        } else {
            self.plan_again();
        }
        is_end
    }

    /// Where the last leg ends.
    pub(super) fn end(&self) -> Option<Place> {
        self.legs.back().map(Leg::end)
    }

    fn walk_first_leg(&self, stage: &Stage, walker: &mut Walker) {
        let path = self.legs.front().and_then(|leg| stage.planner().path_round(leg, &self.avoided));
        walker.follow(path.into_iter().flatten());
    }
}

/// About how long `walker` would take over a route.
pub(crate) fn seconds_for(world: &GameWorld, plan: &Plan, walker: &Walker) -> f32 {
    length_of_steps(world, plan) as f32 / walker.speed
        + plan.legs.iter().map(|leg| jump_seconds(world, leg)).sum::<f32>()
}

fn length_of_steps(world: &GameWorld, plan: &Plan) -> f64 {
    let jump_cost = |leg: &Leg| leg.portal.map(|id| world[id].cost).or(leg.warp.map(|id| world[id].cost));
    plan.length - plan.legs.iter().filter_map(jump_cost).sum::<f64>()
}

fn jump_seconds(world: &GameWorld, leg: &Leg) -> f32 {
    let by_portal = leg.portal.map(|portal| Crossing::by_portal(world, portal, true));
    let crossing = by_portal.or_else(|| leg.warp.map(|warp| Crossing::by_warp(world, warp)));
    crossing.map_or(0.0, |crossing| crossing.timer.duration().as_secs_f32())
}
