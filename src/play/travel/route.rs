//! The hero's [`Route`]. Planning fills it with one leg for each scene that he will cross, and
//! each [`SceneChanged`] pops the leg that he has finished.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Hero, HeroPurse, Journey, SceneChanged, TravelFailed, Walker, WorldFlags};
use crate::{
    nav::{Avoided, Goal, Leg, Plan, Purse, Terms},
    play::{PlaySet, Stage, reset::GameStateApp},
    world::{GameWorld, Place, Policy, PortalId},
};

pub(super) fn plugin(app: &mut App) {
    app.init_game_resource::<Route>()
        .add_systems(FixedUpdate, pop_leg_on_scene_change.in_set(PlaySet::Follow));
}

/// Where the hero is going, and the legs that he has yet to finish. Nothing else records either.
#[derive(Resource, Debug, Default)]
pub struct Route {
    pub(super) journey: Journey,
    /// The latest plan, until the story has looked at it.
    new_plan: Option<Plan>,
}

impl Route {
    /// The leg being walked, then those still to come. Empty between journeys.
    pub fn legs(&self) -> impl ExactSizeIterator<Item = &Leg> {
        self.journey.legs()
    }

    /// Where the journey leads, if there is one.
    pub fn goal(&self) -> Option<&Goal> {
        self.journey.goal()
    }

    /// About how long `hero` will take to arrive.
    pub(crate) fn seconds_left(&self, world: &GameWorld, hero: &Walker) -> f32 {
        self.journey.seconds_left(world, hero)
    }

    pub(crate) fn plan_again(&mut self) {
        self.journey.plan_again();
    }

    /// The tolls that are still to be paid.
    pub fn tolls(&self, world: &GameWorld) -> Purse {
        self.legs().filter_map(|leg| leg.toll(world)).collect()
    }
}

pub(super) fn pop_leg_on_scene_change(
    mut changes: MessageReader<SceneChanged>,
    stage: Res<Stage>,
    mut route: ResMut<Route>,
    mut hero: Single<&mut Walker, With<Hero>>,
) {
    for change in changes.read() {
        route.journey.pop_leg(&stage, &mut hero, change);
    }
}

/// Moves the hero for the story's systems, which need to know at once whether there is a route.
#[derive(SystemParam)]
pub(crate) struct HeroTravel<'w, 's> {
    stage: Res<'w, Stage>,
    flags: Res<'w, WorldFlags>,
    purse: Option<Res<'w, HeroPurse>>,
    route: ResMut<'w, Route>,
    walker: Single<'w, 's, &'static mut Walker, With<Hero>>,
}

impl HeroTravel<'_, '_> {
    /// Replaces his journey, and plans the new one now.
    pub fn go(&mut self, goal: Goal, policy: Policy) -> Result<(), TravelFailed> {
        self.route.journey = Journey::to(goal, policy);
        self.plan()
    }

    /// Plans his journey, if it needs that.
    pub(super) fn plan(&mut self) -> Result<(), TravelFailed> {
        if self.route.journey.needs_plan() {
            let (route, purse) = (&mut *self.route, self.purse.as_ref().map(|purse| &purse.0));
            route.new_plan = route.journey.plan(&self.stage, &self.flags, purse, &mut self.walker)?;
        }
        Ok(())
    }

    /// The plan that he is about to follow, if it has been made since the last call, with its goal.
    pub fn take_new_plan(&mut self) -> Option<(Plan, Goal)> {
        let plan = self.route.bypass_change_detection().new_plan.take()?;
        Some((plan, self.route.goal()?.clone()))
    }

    /// The terms on which that plan was made.
    pub fn terms(&self) -> Terms<'_> {
        let purse = self.purse.as_ref().map(|purse| &purse.0);
        self.route.journey.terms(&self.stage, &self.flags, purse, &self.walker)
    }

    /// Puts another plan to the same goal in place of that one.
    pub fn follow(&mut self, plan: &Plan, avoided: Arc<Avoided>) {
        self.route.journey.follow(&self.stage, plan, avoided, &mut self.walker);
    }

    pub fn stop(&mut self) {
        if self.route.goal().is_some() {
            self.route.journey = Journey::default();
            self.walker.stop();
            self.walker.cancel_warp();
        }
    }

    /// Ends a walk that is no part of a journey.
    pub fn end_path(&mut self) {
        self.walker.stop();
    }

    pub fn route(&self) -> &Route {
        &self.route
    }

    pub fn walker(&self) -> &Walker {
        &self.walker
    }

    /// The portal that he is in, or is stepping onto.
    pub fn portal_ahead(&self) -> Option<PortalId> {
        self.walker.portal_ahead(&self.stage, &self.flags)
    }

    pub fn can_set_out(&self) -> bool {
        self.walker.can_set_out(&self.stage, &self.flags)
    }

    /// Where he will come to rest. This is unknown while his journey waits for a plan, and while
    /// he cannot set out.
    pub fn resting_place(&self) -> Option<Place> {
        let here = || self.stage.place_at(self.walker.scene(), self.walker.next_cell());
        (!self.route.journey.needs_plan() && self.can_set_out())
            .then(|| self.route.journey.end().unwrap_or_else(here))
    }
}
