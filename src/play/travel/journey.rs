//! One journey across scenes: its goal, and the legs that are left.
//!
//! The hero's is kept in the [`Route`](super::Route) resource, and a traveller's on his entity.

use std::collections::VecDeque;

use bevy::prelude::*;
use rustc_hash::FxHashMap;

use super::{PORTAL_SECONDS, SceneChanged, TravelFailed, WARP_SECONDS, Walker};
use crate::{
    nav::{Goal, Leg},
    play::Stage,
    world::{Flags, GameWorld, Place, Policy, WarpId},
};

/// A journey that is planned from one place more often than this is going round in circles.
const MOST_PLANS_FROM_ONE_PLACE: u32 = 4;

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
    needs_plan: bool,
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
        let is_done = |goal: &Goal| {
            walker.crossing.as_ref().is_some_and(|it| it.portal.map(Goal::Portal).as_ref() == Some(goal))
        };
        let (goal, policy) = self.destination.clone()?;
        Some((if is_done(&goal) { walker.settled_place(world).into() } else { goal }, policy))
    }

    /// About how long the rest of it will take.
    pub(super) fn seconds_left(&self, walker: &Walker) -> f32 {
        let jumps = self.legs.iter().map(|leg| match (leg.portal, leg.warp) {
            (Some(_), _) => PORTAL_SECONDS,
            (_, Some(_)) => WARP_SECONDS,
            _ => 0.0,
        });
        (self.length_at_end - walker.route_length).max(0.0) as f32 / walker.speed + jumps.sum::<f32>()
    }

    pub(super) fn needs_plan(&self) -> bool {
        self.needs_plan
    }

    pub(super) fn plan_again(&mut self) {
        self.needs_plan = self.destination.is_some();
    }

    /// Fills the legs from where `walker` is, and starts him on the first. A failure ends the journey.
    pub(super) fn plan(
        &mut self,
        stage: &Stage,
        flags: &Flags,
        walker: &mut Walker,
    ) -> Result<(), TravelFailed> {
        let Some((goal, policy)) = self.destination.clone() else { return Ok(()) };
        walker.stop();
        // If he is about to land elsewhere, or is inside a shut door, or the planner is not ready, planning waits.
        if !walker.can_set_out(stage, flags) || !stage.is_ready_to_plan(flags) {
            return Ok(());
        }
        let from = stage.place_at(walker.scene(), walker.next_cell());
        let plans = self.plans_from.entry(from).or_default();
        *plans += u32::from(self.last_plan_from.replace(from) != Some(from));
        let plan = if *plans > MOST_PLANS_FROM_ONE_PLACE {
            Err(TravelFailed::GoingInCircles)
        } else {
            #[cfg(test)]
            PLANS_MADE.set(PLANS_MADE.get() + 1);
            let planner = stage.planner();
            let on_foot = (!walker.prefers_warps && stage.warps().len() > 0)
                .then(|| planner.plan_without_warps(from, goal.clone(), policy, flags).ok());
            on_foot
                .flatten()
                .map_or_else(|| planner.plan(from, goal, policy, flags), Ok)
                .map_err(TravelFailed::NoRoute)
        };
        let plan = plan.inspect_err(|_| *self = Self::default())?;
        let jump_cost = |leg: &Leg| leg.portal.map(|id| stage[id].cost).or(leg.warp.map(|id| stage[id].cost));
        let steps_length = plan.length - plan.legs.iter().filter_map(jump_cost).sum::<f64>();
        self.length_at_end = walker.route_length + steps_length;
        self.legs = plan.legs.into();
        self.needs_plan = false;
        self.walk_first_leg(stage, walker);
        Ok(())
    }

    /// Drops the leg that `change` has finished, and starts the next. If the change was not the
    /// planned one, the journey is planned again.
    pub(super) fn pop_leg(&mut self, stage: &Stage, walker: &mut Walker, change: &SceneChanged) {
        let Some((goal, _)) = &mut self.destination else { return };
        // If the journey is planned again, he must not come back to take this portal twice.
        if change.portal.is_some_and(|portal| *goal == Goal::Portal(portal)) {
            *goal = Goal::Place(change.to);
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
        self.legs.back().map(|leg| Place { scene: leg.scene, cell: leg.to })
    }

    fn walk_first_leg(&self, stage: &Stage, walker: &mut Walker) {
        walker.follow(self.legs.front().and_then(|leg| stage.planner().path(leg)).into_iter().flatten());
    }
}
