//! Says why the playtest could not finish a step.

use super::{Playtest, Setback};
use crate::{
    nav::{Obstacle, Way},
    play::{Stage, TravelFailed, headless::Inspect},
    world::{GameWorld, PortalId, StepId},
};

impl Playtest {
    pub(super) fn explain(&mut self, step: StepId, setback: &Setback) -> String {
        let world = &self.world();
        match (setback, self.progress().task(world, step).demands()) {
            (Setback::NoRoute(failure), _) => self.explain_route(world, failure),
            (Setback::NoTarget, demands) if let Some((item, _)) = demands.gathers() => {
                match self.spent_on.get(&item) {
                    Some(&quest) => format!(
                        "the quest `{}` took the `{}`, and nothing yields another",
                        world[quest].id, world[item].id
                    ),
                    None => format!("nothing yields its item, `{}`", world[item].id),
                }
            }
            (Setback::NoTarget, demands)
                if demands.actor().is_some_and(|actor| !world[actor].homes.is_empty()) =>
            {
                "its target is away, since no condition of its placements holds".into()
            }
            (Setback::NoTarget, _) => "its target is on no map".into(),
            (Setback::NoReply, _) => "the hero can neither choose nor pay for a reply that leads on".into(),
            (Setback::Defeated, _) => {
                format!("the hero, at level {}, is defeated every time", self.progress().level().0)
            }
            (Setback::NoProgress, _) => "it gets no further in an hour of play".into(),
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
        let reach = stage.planner().reachable(here, self.flags());
        self.trail.iter().rev().find(|&&(from, _)| !reach.place(from)).map(|&(_, portal)| portal)
    }
}

fn who_unlocks(world: &GameWorld, lock: &Obstacle) -> Option<String> {
    let flag = *lock.missing.first().filter(|&&flag| world.fact(flag).is_none())?;
    let mut quests = world.quests();
    let setter = quests.find(|(_, quest)| quest.rewards().any(|reward| reward.flags.contains(&flag)));
    match setter {
        Some((_, quest)) => Some(format!(
            "the key is behind its own gate: only the quest `{}` sets that flag, and it cannot get that far",
            quest.id
        )),
        None if world.rewards().any(|reward| reward.flags.contains(&flag)) => None,
        None => Some("no quest sets that flag".into()),
    }
}
