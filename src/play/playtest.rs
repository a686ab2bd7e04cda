//! Plays a world's quests to their end, as a player who only clicks the tracker's links would.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    LoadedWorld, SceneChanged, TravelFailed, TravelPlugin, WorldFlags,
    headless::{self, Inspect},
    save::Snapshot,
    story::{self, Dialogue, Errand, Errands, Intent, Notice, Progress},
};
use crate::{
    nav::{Lock, NoRoute},
    world::{GameWorld, Place, PortalId, QuestId, StepId, Task},
};

/// A step on which nothing is gained for this much game time is stuck.
const PATIENCE: Duration = Duration::from_hours(1);
/// So is one on which the hero is defeated this often with nothing gained.
const MOST_DEFEATS: u32 = 5;

/// What one quest took, in game time.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    pub walking: Duration,
    /// Walking, fighting and waiting, but not reading.
    pub total: Duration,
    pub portals: u32,
    pub defeats: u32,
}

pub(crate) struct Playtest {
    app: App,
    /// One for each quest.
    pub efforts: Vec<Effort>,
    /// The portals taken, each with the place from which it was walked to.
    trail: Vec<(Place, PortalId)>,
}

impl Playtest {
    pub fn new(world: GameWorld) -> Self {
        let efforts = vec![Effort::default(); world.story.quests.len()];
        let mut app = headless::app(TravelPlugin::new(world));
        app.add_plugins(story::plugin).update();
        Self { app, efforts, trail: Vec::new() }
    }

    /// Loads a save as Continue would. Returns where the hero was put, if he had to be rescued.
    pub fn load(&mut self, save: Snapshot) -> Option<Place> {
        let app = self.app.world_mut();
        save.restore(app);
        app.just_sent::<Notice>().contains(&Notice::Rescued).then(|| app.hero_place())
    }

    pub fn world(&self) -> LoadedWorld {
        self.app.world().resource::<LoadedWorld>().clone()
    }

    pub fn progress(&self) -> &Progress {
        self.app.world().resource()
    }

    /// Plays one step of any quest that can go on, the main ones first.
    /// When none can, it returns the reason for each. That list is empty once all are done.
    pub fn play_a_step(&mut self) -> Result<(), Vec<(QuestId, String)>> {
        let mut stuck = Vec::new();
        for step in self.progress().current_steps(&self.world()) {
            match self.attempt(step) {
                Ok(()) => return Ok(()),
                Err(reason) => stuck.push((step.quest, reason)),
            }
        }
        Err(stuck)
    }

    fn attempt(&mut self, step: StepId) -> Result<(), String> {
        let (loaded, quest, link) = (self.world(), step.quest, Errand::Step(step));
        let standing = |progress: &Progress| {
            let gathered = match progress.task(&loaded, step) {
                Task::Gather { item, .. } => progress.carried(item),
                _ => 0,
            };
            (progress.quest(quest), gathered)
        };
        let mut last_gain = standing(self.progress());
        let (mut idle, mut defeats) = (Duration::ZERO, 0);
        let mut entered_at = self.app.world_mut().hero_place();
        while self.progress().is_current(&loaded, step) {
            let world = self.app.world_mut();
            if world.resource::<Dialogue>().is_open() {
                world.write_message(Intent::ReadOn);
            } else if world.resource::<Errands>().current() != Some(&link) {
                world.write_message(Intent::Pursue(link.clone()));
            }
            self.app.update();

            let world = self.app.world_mut();
            let (tick, effort) =
                (world.resource::<Time<Fixed>>().timestep(), &mut self.efforts[quest.index()]);
            effort.total += tick;
            effort.walking += tick * u32::from(world.hero().is_walking());
            for change in world.just_sent::<SceneChanged>() {
                effort.portals += u32::from(change.portal.is_some() || change.warp.is_some());
                self.trail.extend(change.portal.map(|portal| (entered_at, portal)));
                entered_at = change.to;
            }
            for notice in world.just_sent::<Notice>() {
                match notice {
                    Notice::CannotGo(failure) => return Err(self.explain(&failure)),
                    Notice::NowhereToFind => {
                        return Err("its target is on no map, or nothing yields its item".into());
                    }
                    Notice::Defeated => {
                        self.efforts[quest.index()].defeats += 1;
                        defeats += 1;
                    }
                    _ => {}
                }
            }

            idle += tick;
            let now = standing(self.progress());
            if now != last_gain {
                (last_gain, idle, defeats) = (now, Duration::ZERO, 0);
            }
            if defeats >= MOST_DEFEATS {
                return Err(format!(
                    "the hero, at level {}, is defeated every time",
                    self.progress().level().0
                ));
            } else if idle > PATIENCE {
                return Err("it gets no further in an hour of play".into());
            }
        }
        Ok(())
    }

    fn explain(&mut self, failure: &TravelFailed) -> String {
        let world = &self.world();
        let cause = match failure {
            TravelFailed::NoRoute(NoRoute::Locked(locks)) => {
                locks.first().and_then(|lock| who_unlocks(world, lock))
            }
            _ => self.point_of_no_return(world).map(|portal| {
                let portal = &world[portal];
                format!(
                    "the hero took `{}` in {}, which is one-way, and there is no way back",
                    portal.trigger, world[portal.scene].id
                )
            }),
        };
        let here = world.place_name(self.app.world_mut().hero_place());
        format!(
            "from {here}, {}{}",
            failure.explain(world),
            cause.map(|cause| format!("; {cause}")).unwrap_or_default()
        )
    }

    /// The last portal that the hero took from somewhere he can no longer get to.
    fn point_of_no_return(&mut self, world: &LoadedWorld) -> Option<PortalId> {
        let here = self.app.world_mut().hero_place();
        let reach = world.planner().reachable(here, self.app.world().resource::<WorldFlags>());
        self.trail.iter().rev().find(|&&(from, _)| !reach.place(from)).map(|&(_, portal)| portal)
    }
}

fn who_unlocks(world: &GameWorld, lock: &Lock) -> Option<String> {
    let flag = *lock.missing.first()?;
    let setter = world
        .story
        .quests
        .iter()
        .find(|(_, quest)| quest.rewards().any(|reward| reward.flags.contains(&flag)));
    Some(match setter {
        Some((quest, _)) => format!(
            "the key is behind its own gate: only the quest `{}` sets that flag, and it cannot get that far",
            world.story.quests.name(quest)
        ),
        None => "no quest sets that flag".into(),
    })
}
