//! Journeys across scenes.
//!
//! A [`TravelOrder`] fills the [`Route`] with legs, and the hero walks the first. Each
//! [`SceneChanged`] pops it, and he walks the next. Whenever the route no longer fits, because he
//! turned up elsewhere or a portal locked or opened, it is planned again from where he is.

use std::collections::VecDeque;

use bevy::prelude::*;
use rustc_hash::FxHashMap;

use super::{Crossing, Hero, PlanRoute, SceneChanged, Walker, WorldFlags};
use crate::{
    nav::{Goal, Leg, NoRoute},
    play::{PlaySet, Stage, TakeOrders},
    world::{Flags, GameWorld, Place, Policy},
};

/// A journey that is planned from one place more often than this is going round in circles.
const MOST_PLANS_FROM_ONE_PLACE: u32 = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<TravelOrder>()
        .add_message::<Arrived>()
        .add_message::<TravelFailed>()
        .add_systems(TakeOrders, (take_orders, notice_locks, plan_route).chain().in_set(PlanRoute))
        .add_systems(FixedUpdate, (pop_leg, arrive).chain().in_set(PlaySet::Follow));
}

/// Send this to move the hero. Each order replaces the one before.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub enum TravelOrder {
    /// Go there, across any number of scenes.
    To(Goal),
    /// The same, by this policy in place of the usual one.
    By(Policy, Goal),
    /// Finish the current step, and stand.
    Stop,
}

/// A journey has reached its goal.
#[derive(Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Arrived {
    /// Where the hero stands.
    pub at: Place,
}

/// A journey has ended short of its goal.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TravelFailed {
    /// There is no route, or is none any more.
    NoRoute(NoRoute),
    /// Something keeps sending the hero back to where he has already been.
    GoingInCircles,
}

impl TravelFailed {
    /// The reason, in English and in the ids of the world's files.
    pub fn explain(&self, world: &GameWorld) -> String {
        match self {
            Self::NoRoute(no_route) => no_route.explain(world),
            Self::GoingInCircles => "the hero keeps being sent back".into(),
        }
    }
}

/// The legs that the hero has yet to finish.
#[derive(Resource, Debug)]
pub struct Route {
    legs: VecDeque<Leg>,
    journey: Option<Journey>,
    pub(crate) policy: Policy,
}

#[derive(Debug)]
struct Journey {
    goal: Goal,
    policy: Policy,
    /// The flags that the legs were planned with; `None` while they need planning.
    planned_with: Option<Flags>,
    plans_from: FxHashMap<Place, u32>,
    /// Where the last plan was made, unless he has changed scene since.
    last_plan_from: Option<Place>,
}

impl Route {
    pub(super) fn new(policy: Policy) -> Self {
        Self { legs: VecDeque::new(), journey: None, policy }
    }

    /// The leg being walked, then those still to come. Empty between journeys.
    pub fn legs(&self) -> impl ExactSizeIterator<Item = &Leg> {
        self.legs.iter()
    }

    /// Where the journey leads, if there is one.
    pub fn goal(&self) -> Option<&Goal> {
        self.journey.as_ref().map(|journey| &journey.goal)
    }

    pub(crate) fn end(&mut self) {
        self.journey = None;
        self.legs.clear();
    }

    fn plan_again(&mut self) {
        if let Some(journey) = &mut self.journey {
            journey.planned_with = None;
        }
    }

    fn needs_plan(&self) -> bool {
        self.journey.as_ref().is_some_and(|journey| journey.planned_with.is_none())
    }

    fn walk_first_leg(&self, stage: &Stage, hero: &mut Walker) {
        hero.follow(self.legs.front().and_then(|leg| stage.planner().path(leg)).into_iter().flatten());
    }
}

fn take_orders(
    mut orders: MessageReader<TravelOrder>,
    mut route: ResMut<Route>,
    mut hero: Single<&mut Walker, With<Hero>>,
) {
    let Some(order) = orders.read().last() else { return };
    hero.stop();
    route.end();
    let (policy, goal) = match order.clone() {
        TravelOrder::To(goal) => (route.policy, goal),
        TravelOrder::By(policy, goal) => (policy, goal),
        TravelOrder::Stop => return,
    };
    let plans_from = FxHashMap::default();
    route.journey = Some(Journey { goal, policy, planned_with: None, plans_from, last_plan_from: None });
}

fn notice_locks(stage: Res<Stage>, flags: Res<WorldFlags>, mut route: ResMut<Route>) {
    if flags.is_changed()
        && let Some(before) = route.journey.as_ref().and_then(|journey| journey.planned_with.as_ref())
        && stage.world().portals().any(|(_, portal)| portal.is_open(before) != portal.is_open(&flags))
    {
        route.plan_again();
    }
}

fn plan_route(
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    mut route: ResMut<Route>,
    mut hero: Single<&mut Walker, (With<Hero>, Without<Crossing>)>,
    mut failures: MessageWriter<TravelFailed>,
) {
    if !route.needs_plan() {
        return;
    }
    hero.stop();
    // A step onto a portal cannot be taken back, so the plan waits for its landing.
    if stage.portal_fired(hero.cell(), hero.next_cell(), &flags).is_some() {
        return;
    }
    let from = stage.place(hero.next_cell());
    let Some(journey) = &mut route.journey else { return };
    let plans = journey.plans_from.entry(from).or_default();
    *plans += u32::from(journey.last_plan_from.replace(from) != Some(from));
    let plan = if *plans > MOST_PLANS_FROM_ONE_PLACE {
        Err(TravelFailed::GoingInCircles)
    } else {
        stage
            .planner()
            .plan(from, journey.goal.clone(), journey.policy, &flags)
            .map_err(TravelFailed::NoRoute)
    };
    match plan {
        Ok(plan) => {
            journey.planned_with = Some(flags.0.clone());
            route.legs = plan.legs.into();
            route.walk_first_leg(&stage, &mut hero);
        }
        Err(failure) => {
            route.end();
            failures.write(failure);
        }
    }
}

fn pop_leg(
    stage: Res<Stage>,
    mut changes: MessageReader<SceneChanged>,
    mut route: ResMut<Route>,
    mut hero: Single<&mut Walker, With<Hero>>,
) {
    for change in changes.read() {
        let Some(journey) = &mut route.journey else { continue };
        journey.last_plan_from = None;
        // He was told to take a portal while already stepping onto it: once is enough.
        if change.portal.is_some_and(|portal| journey.goal == Goal::Portal(portal)) {
            (journey.goal, journey.planned_with) = (Goal::Place(change.to), None);
        }
        let finished = route.legs.pop_front();
        let as_planned = change.portal.is_some() && finished.is_some_and(|leg| leg.portal == change.portal);
        if as_planned && !route.needs_plan() {
            route.walk_first_leg(&stage, &mut hero);
        } else {
            route.plan_again();
        }
    }
}

fn arrive(
    stage: Res<Stage>,
    mut route: ResMut<Route>,
    hero: Single<&Walker, (With<Hero>, Without<Crossing>)>,
    mut arrivals: MessageWriter<Arrived>,
) {
    if route.journey.is_none() || route.needs_plan() || hero.is_walking() {
        return;
    }
    let at = stage.place(hero.cell());
    if route.legs.front().is_some_and(|leg| leg.portal.is_none() && leg.to == at.cell) {
        route.end();
        arrivals.write(Arrived { at });
    } else {
        route.plan_again();
    }
}
