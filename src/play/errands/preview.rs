//! The route that an errand would take, for the interface to show before the click.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Errand, pursuit::Targets, threats::Threats};
use crate::{
    iso::Ground,
    nav::{Goal, Leg, NoRoute, Plan, Purse, Terms},
    play::{Hero, Progress, Stage, TravelFailed, Walker, WorldFlags, travel::seconds_for},
    story::{Detours, Objective, Threat},
    world::Place,
};

/// Where an errand would lead. If something is in the way, it is the route that he would take were it not.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Preview {
    /// Empty if there is no such route.
    pub legs: Vec<Leg>,
    /// The cells of the first leg.
    pub path: Vec<Ground>,
    pub seconds: f32,
    pub tolls: Purse,
    pub threat: Option<Threat>,
    pub failure: Option<TravelFailed>,
}

#[derive(SystemParam)]
pub(crate) struct Previews<'w, 's> {
    stage: Res<'w, Stage>,
    flags: Res<'w, WorldFlags>,
    progress: Res<'w, Progress>,
    targets: Targets<'w, 's>,
    threats: Threats<'w, 's>,
    hero: Single<'w, 's, &'static Walker, With<Hero>>,
}

impl Previews<'_, '_> {
    /// Where the hero would set out from. It is unknown while he cannot, or while the planner is not ready.
    pub fn start(&self) -> Option<Place> {
        let is_ready =
            self.hero.can_set_out(&self.stage, &self.flags) && self.stage.is_ready_to_plan(&self.flags);
        is_ready.then(|| self.stage.place_at(self.hero.scene(), self.hero.next_cell()))
    }

    /// The preview of `errand` from [`start`](Self::start). There is none if its target is nowhere to be found.
    pub fn of(&self, errand: &Errand, from: Place) -> Option<Preview> {
        let (stage, purse) = (&*self.stage, self.progress.bag().collect());
        let objective = errand.objective(stage, &self.flags, &self.progress);
        let usual = Terms { prefers_warps: self.hero.prefers_warps, ..Terms::new(stage.policy, &self.flags) };
        let mut opened = self.flags.0.clone();
        let (found, failure) = match self.plan(errand, &objective, from, usual.carrying(&purse))? {
            Ok(found) => (Some(found), None),
            Err(failure) => {
                let terms = match &failure {
                    TravelFailed::NoRoute(NoRoute::CannotPay { price, .. }) => usual.carrying(price),
                    TravelFailed::NoRoute(reason) => {
                        for obstacle in reason.obstacles() {
                            obstacle.missing.iter().for_each(|&flag| opened.insert(flag));
                            obstacle.forbidden.iter().for_each(|&flag| opened.remove(flag));
                        }
                        Terms { flags: &opened, ..usual }
                    }
                    TravelFailed::GoingInCircles => usual,
                };
                (self.plan(errand, &objective, from, terms).and_then(Result::ok), Some(failure))
            }
        };
        let Some((goal, plan)) = found else { return Some(Preview { failure, ..default() }) };
        let threats = if failure.is_none() { self.threats.on_the_way_to(&objective) } else { Vec::new() };
        let mut detours =
            Detours::new(stage.planner(), stage.reach(), from, &goal, usual.carrying(&purse), threats);
        let course = detours.safest(&plan, &plan.tolls(stage));
        Some(Preview {
            path: stage.planner().path_round(&course.plan.legs[0], &course.avoided).unwrap_or_default(),
            seconds: seconds_for(stage, &course.plan, &self.hero),
            tolls: course.plan.tolls(stage),
            threat: course.worst_threat(),
            legs: course.plan.legs,
            failure,
        })
    }

    fn plan(
        &self,
        errand: &Errand,
        objective: &Objective,
        from: Place,
        terms: Terms,
    ) -> Option<Result<(Goal, Plan), TravelFailed>> {
        let mut found = None;
        let mut go = |goal: Goal| {
            let plan =
                self.stage.planner().plan_on(from, goal.clone(), terms).map_err(TravelFailed::NoRoute)?;
            Ok(Some(found.insert((goal, plan)).1.end()))
        };
        let failure = match objective {
            Objective::Goal(goal) => go(goal.clone()).err(),
            Objective::Actors(actors) => {
                self.targets.nearest(from, &self.targets.candidates(errand, actors), go)?.err()
            }
        };
        failure.map(Err).or(found.map(Ok))
    }
}
