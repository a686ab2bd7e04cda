//! Says why the playtest could not finish a step.

use bevy::prelude::*;

use super::{Playtest, Setback};
use crate::{
    nav::{Obstacle, Way},
    play::{Errand, Previews, Stage, TravelFailed, WorldFlags, headless::Inspect},
    prove::{Aim, Outlook},
    story::Moment,
    world::{GameWorld, PortalId, Reward, StepId},
};

impl Playtest<'_> {
    pub fn explain(&mut self, step: StepId, setback: &Setback) -> String {
        let world = &self.world();
        match setback {
            Setback::Defeated => {
                format!("the hero, at level {}, is defeated every time", self.progress().level().0)
            }
            Setback::Astray => "the hero gets no further, though the story has a way on".into(),
            Setback::GaveUp(reason) => reason.explain(),
            Setback::NoLine => {
                let lacking = self.progress().task(world, step).demands().gathers().map(|(item, _)| item);
                let taker = lacking.and_then(|item| self.tally.spent_on.get_key_value(&item));
                let from_start =
                    || Outlook::new(world.planner(), &Moment::new_game(world)).can_reach(Aim::Pass(step));
                if let Some((&item, &quest)) = taker.filter(|_| from_start() != Some(false)) {
                    return format!(
                        "the quest `{}` took the `{}`, and he cannot get enough again",
                        world[quest].id, world[item].id
                    );
                }
                match self.app.world_mut().run_system_cached_with(failure_of_link, step) {
                    Ok(Some(failure)) => self.explain_route(world, &failure),
                    _ => "no order of play finishes it from here".into(),
                }
            }
        }
    }

    fn explain_route(&mut self, stage: &Stage, failure: &TravelFailed) -> String {
        let cause = match failure.obstacle() {
            Some(lock @ Obstacle { way: Way::Portal(_), .. }) => who_unlocks(stage, lock),
            _ => self.point_of_no_return(stage).map(|portal| {
                let portal = &stage[portal];
                format!(
                    "the hero took `{}` in {}, which is one-way, and there is no way back",
                    portal.trigger, stage[portal.scene].id
                )
            }),
        };
        let here = stage.place_name(self.app.world_mut().hero_place());
        format!(
            "from {here}, {}{}",
            failure.explain(stage),
            cause.map(|cause| format!("; {cause}")).unwrap_or_default()
        )
    }

    /// The last portal that the hero took from somewhere he can no longer get to.
    fn point_of_no_return(&mut self, stage: &Stage) -> Option<PortalId> {
        let here = self.app.world_mut().hero_place();
        let reach = stage.planner().reachable(here, self.get::<WorldFlags>());
        self.tally.trail.iter().rev().find(|&&(from, _)| !reach.place(from)).map(|&(_, portal)| portal)
    }
}

fn failure_of_link(In(step): In<StepId>, previews: Previews) -> Option<TravelFailed> {
    previews.of(&Errand::Step(step), previews.start()?)?.failure
}

fn who_unlocks(world: &GameWorld, lock: &Obstacle) -> Option<String> {
    let flag = *lock.missing.first().filter(|&&flag| world.fact(flag).is_none())?;
    let sets_it = |reward: &&Reward| reward.flags.contains(&flag);
    let setters = world.rewards().filter(sets_it).count();
    if setters == 0 {
        return Some("no quest sets that flag".into());
    }
    let (_, quest) = world.quests().find(|(_, quest)| quest.rewards().filter(sets_it).count() == setters)?;
    Some(format!(
        "the key is behind its own gate: only the quest `{}` sets that flag, and it cannot get that far",
        quest.id
    ))
}
