//! The hero's [`Route`]. Planning fills it with one leg for each scene that he will cross, and
//! each [`SceneChanged`] pops the leg that he has finished.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Hero, Journey, SceneChanged, TravelFailed, Walker, WorldFlags};
use crate::{
    nav::{Goal, Leg},
    play::{PlaySet, Stage, reset::GameStateApp},
    world::{Place, Policy, PortalId},
};

pub(super) fn plugin(app: &mut App) {
    app.init_game_resource::<Route>()
        .add_systems(FixedUpdate, pop_leg_on_scene_change.in_set(PlaySet::Follow));
}

/// Where the hero is going, and the legs that he has yet to finish. Nothing else records either.
#[derive(Resource, Debug, Default)]
pub struct Route(pub(super) Journey);

impl Route {
    /// The leg being walked, then those still to come. Empty between journeys.
    pub fn legs(&self) -> impl ExactSizeIterator<Item = &Leg> {
        self.0.legs()
    }

    /// Where the journey leads, if there is one.
    pub fn goal(&self) -> Option<&Goal> {
        self.0.goal()
    }

    /// About how long `hero` will take to arrive.
    pub(crate) fn seconds_left(&self, hero: &Walker) -> f32 {
        self.0.seconds_left(hero)
    }

    pub(crate) fn plan_again(&mut self) {
        self.0.plan_again();
    }
}

pub(super) fn pop_leg_on_scene_change(
    mut changes: MessageReader<SceneChanged>,
    stage: Res<Stage>,
    mut route: ResMut<Route>,
    mut hero: Single<&mut Walker, With<Hero>>,
) {
    for change in changes.read() {
        route.0.pop_leg(&stage, &mut hero, change);
    }
}

/// Moves the hero for the story's systems, which need to know at once whether there is a route.
#[derive(SystemParam)]
pub(crate) struct HeroTravel<'w, 's> {
    stage: Res<'w, Stage>,
    flags: Res<'w, WorldFlags>,
    route: ResMut<'w, Route>,
    walker: Single<'w, 's, &'static mut Walker, With<Hero>>,
}

impl HeroTravel<'_, '_> {
    /// Replaces his journey, and plans the new one now.
    pub fn go(&mut self, goal: Goal, policy: Policy) -> Result<(), TravelFailed> {
        self.route.0 = Journey::to(goal, policy);
        self.route.0.plan(&self.stage, &self.flags, &mut self.walker)
    }

    pub fn stop(&mut self) {
        if self.route.goal().is_some() {
            self.route.0 = Journey::default();
            self.walker.stop();
        }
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
        (!self.route.0.needs_plan() && self.can_set_out()).then(|| self.route.0.end().unwrap_or_else(here))
    }
}
