//! Plays a world's quests to their end, as a player who follows the tracker's links would.
//!
//! It tries one order. When no link leads on, `remedies` looks for a lever, a shop or a weaker monster.

#[cfg(test)]
mod dead_end_tests;
mod explain;
mod reflexes;
mod remedies;
mod replies;

use std::{collections::BTreeMap, time::Duration};

use crate::{
    nav::Goal,
    play::{
        Asides, Blow, Dialogue, Down, Errand, Errands, Hero, Intent, Notice, Progress, RespawnTimers, Route,
        SceneChanged, Stage, StoryEvent, StoryPlugin, TravelFailed, TravelPlugin, WorldFlags,
        headless::{self, Inspect},
    },
    save::Snapshot,
    story::{Objective, Stats},
    world::{Flags, GameWorld, ItemId, Place, Placement, PortalId, QuestId, StepId, TopicId},
};
use bevy::prelude::*;
pub(crate) use reflexes::{Reflex, reflex};
#[cfg(test)]
pub(crate) use replies::usual_answer;

/// An errand on which the hero gets no nearer and gains nothing for this much game time is stuck.
const PATIENCE: Duration = Duration::from_hours(1);
/// So is one on which he is defeated this often with nothing gained.
const MOST_DEFEATS: u32 = 5;
/// So is one whose conversation ends this often with nothing gained.
const MOST_REFUSALS: u32 = 3;

/// What one quest took, in game time.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    pub walking: Duration,
    /// Walking, fighting and waiting, but not reading.
    pub total: Duration,
    pub portals: u32,
    pub defeats: u32,
}

/// The longest time with no line, blow or change in the story, and where it ended.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lull {
    pub length: Duration,
    pub quest: QuestId,
    pub ended_at: Place,
}

/// Why an errand was given up.
#[derive(Clone, Debug)]
enum Setback {
    NoRoute(TravelFailed),
    NoTarget,
    NoReply,
    Defeated,
    NoProgress,
}

pub(crate) struct Playtest {
    app: App,
    /// One for each quest.
    pub efforts: Vec<Effort>,
    pub longest_lull: Option<Lull>,
    lull: Duration,
    /// The quest that is being played.
    quest: Option<QuestId>,
    /// The portals taken, each with the place from which it was walked to.
    trail: Vec<(Place, PortalId)>,
    entered_at: Place,
    /// For each item, the last quest on which some was spent.
    spent_on: BTreeMap<ItemId, QuestId>,
    /// The steps on which he was defeated, with his numbers then.
    lost_with: BTreeMap<StepId, Stats>,
}

impl Playtest {
    pub fn new(world: GameWorld) -> Self {
        let (efforts, entered_at) = (vec![Effort::default(); world.story.quests.len()], world.start());
        let mut app = headless::app(TravelPlugin::new(world));
        app.add_plugins(StoryPlugin);
        // The first update runs no tick.
        (0..2).for_each(|_| app.update());
        Self {
            app,
            efforts,
            longest_lull: None,
            lull: Duration::ZERO,
            quest: None,
            trail: Vec::new(),
            entered_at,
            spent_on: BTreeMap::new(),
            lost_with: BTreeMap::new(),
        }
    }

    /// Loads a save as Continue would. Returns where the hero was put, if he had to be rescued.
    pub fn load(&mut self, save: Snapshot) -> Option<Place> {
        let app = self.app.world_mut();
        save.restore(app);
        self.entered_at = app.hero_place();
        let was_rescued = app.just_sent::<Notice>().contains(&Notice::Rescued);
        self.app.update();
        was_rescued.then_some(self.entered_at)
    }

    pub fn world(&self) -> Stage {
        self.get::<Stage>().clone()
    }

    pub fn progress(&self) -> &Progress {
        self.get()
    }

    fn flags(&self) -> &Flags {
        self.get::<WorldFlags>()
    }

    fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    /// Plays one step of any quest that can go on, the main ones first.
    /// When none can, it returns the reason for each that is in the tracker.
    pub fn play_a_step(&mut self) -> Result<(), Vec<(QuestId, String)>> {
        let (world, mut setbacks) = (self.world(), Vec::new());
        let steps = self.progress().current_steps(&world);
        for &step in &steps {
            match self.attempt(step) {
                Ok(()) => return Ok(()),
                Err(setback) => setbacks.push((step, self.explain(step, &setback), setback)),
            }
        }
        // Something met on the way may have begun or ended a quest.
        if self.progress().current_steps(&world) != steps
            || setbacks.iter().any(|(step, _, setback)| self.overcome(*step, setback.clone()))
            || self.begin_a_quest()
        {
            return Ok(());
        }
        setbacks.retain(|(step, ..)| self.progress().is_tracked(&world, step.quest));
        Err(setbacks.into_iter().map(|(step, reason, _)| (step.quest, reason)).collect())
    }

    /// Follows a step's link until the step is over. A fight that was lost is tried again only by a stronger hero.
    fn attempt(&mut self, step: StepId) -> Result<(), Setback> {
        let world = self.world();
        if self.lost_with.get(&step) == Some(&self.progress().stats(&world)) {
            return Err(Setback::Defeated);
        }
        self.quest = Some(step.quest);
        let result = self.pursue(&Errand::Step(step), None, |test| {
            let progress = test.progress();
            progress.is_current(&world, step).then(|| match progress.task(&world, step).demands().gathers() {
                Some((item, _)) => progress.carried(item),
                None => progress.quest(step.quest).count,
            })
        });
        if matches!(result, Err(Setback::Defeated)) {
            self.lost_with.insert(step, self.progress().stats(&world));
        }
        result
    }

    /// Sends the hero on `errand` again and again, and steers conversations towards the reply `aim`.
    /// `score` measures how far he has got, and is `None` once he is done.
    fn pursue(
        &mut self,
        errand: &Errand,
        aim: Option<TopicId>,
        score: impl Fn(&Self) -> Option<u32>,
    ) -> Result<(), Setback> {
        let (mut best, mut least_left) = (score(self), f32::INFINITY);
        let (mut idle, mut defeats, mut orders) = (Duration::ZERO, 0, 0);
        let (mut order, mut had_target) = (None, false);
        while best.is_some() || self.get::<Dialogue>().is_open() {
            let errands = self.get::<Errands>();
            let is_between_targets =
                std::mem::replace(&mut had_target, errands.target().is_some()) && !had_target;
            let needs_order = order.is_none() || errands.current() != order.as_ref() || self.is_held(errand);
            let intent = if self.get::<Dialogue>().is_open() {
                Some(replies::answer(self.app.world(), errand, aim))
            } else if let Some(reflex) = reflex(self.app.world_mut()) {
                orders = 0;
                match reflex {
                    Reflex::Do(intent) => Some(intent),
                    Reflex::Wait => None,
                }
            } else if needs_order || is_between_targets {
                orders += u32::from(needs_order && !self.is_down());
                order = Some(self.safer_target(errand).map_or_else(|| errand.clone(), Errand::Approach));
                order.clone().map(Intent::Pursue)
            } else {
                None
            };
            self.app.world_mut().write_message_batch(intent);
            idle += self.tick();

            for notice in self.app.world().just_sent::<Notice>() {
                match notice {
                    Notice::CannotGo(failure) => return Err(Setback::NoRoute(failure)),
                    Notice::NowhereToFind => return Err(Setback::NoTarget),
                    Notice::Defeated => (defeats, orders) = (defeats + 1, 0),
                    _ => {}
                }
            }
            if !self.app.world().just_sent::<Blow>().is_empty() {
                orders = 0;
            }
            let left = self.seconds_left();
            if score(self) != best {
                (best, least_left, idle, defeats, orders) =
                    (score(self), f32::INFINITY, Duration::ZERO, 0, 0);
            } else if left < least_left {
                (least_left, idle) = (left, Duration::ZERO);
            }
            match () {
                () if defeats >= MOST_DEFEATS => return Err(Setback::Defeated),
                () if orders > MOST_REFUSALS => return Err(Setback::NoReply),
                () if idle > PATIENCE => return Err(Setback::NoProgress),
                () => {}
            }
        }
        Ok(())
    }

    /// Whether the errand's step waits for another click, because its conversation ended without finishing it.
    fn is_held(&self, errand: &Errand) -> bool {
        matches!(*errand, Errand::Step(step) if self.get::<Dialogue>().is_held(step))
    }

    fn is_down(&mut self) -> bool {
        let app = self.app.world_mut();
        app.query_filtered::<(), (With<Hero>, With<Down>)>().iter(app).next().is_some()
    }

    /// The time to the end of the journey, which is infinite if there is none.
    fn seconds_left(&mut self) -> f32 {
        let world = self.world();
        let left = |app: &mut World, route: Mut<Route>| {
            route.legs().next().map_or(f32::INFINITY, |_| route.seconds_left(&world, app.hero()))
        };
        self.app.world_mut().resource_scope(left)
    }

    /// Runs one tick, and keeps count of what happened in it. Returns its length.
    fn tick(&mut self) -> Duration {
        self.app.update();
        let app = self.app.world_mut();
        let tick = app.resource::<Time<Fixed>>().timestep();
        let Some(quest) = self.quest else { return tick };
        let effort = &mut self.efforts[quest.index()];
        effort.total += tick;
        effort.walking += tick * u32::from(app.hero().is_walking());
        effort.defeats += u32::from(app.just_sent::<Notice>().contains(&Notice::Defeated));
        for change in app.just_sent::<SceneChanged>() {
            effort.portals += u32::from(change.portal.is_some() || change.warp.is_some());
            self.trail.extend(change.portal.map(|portal| (self.entered_at, portal)));
            self.entered_at = change.to;
        }
        let events = app.just_sent::<StoryEvent>();
        for event in &events {
            if let StoryEvent::ItemSpent(item, _) = *event {
                self.spent_on.insert(item, quest);
            }
        }
        let is_reading = app.resource::<Dialogue>().is_open() || app.resource::<Asides>().line().is_some();
        let is_quiet = !is_reading && events.is_empty() && app.just_sent::<Blow>().is_empty();
        self.lull = if is_quiet { self.lull + tick } else { Duration::ZERO };
        if self.longest_lull.is_none_or(|longest| longest.length < self.lull) {
            self.longest_lull = Some(Lull { length: self.lull, quest, ended_at: app.hero_place() });
        }
        tick
    }

    /// If the hero could not come back from the errand's nearest target, another that he could come back from.
    fn safer_target(&mut self, errand: &Errand) -> Option<Placement> {
        let (world, here) = (self.world(), self.app.world_mut().hero_place());
        let (planner, flags) = (world.planner(), self.flags());
        let Objective::Actors(actors) = errand.objective(&world, flags, self.progress()) else { return None };
        let targets: Vec<_> = actors.into_iter().flat_map(|actor| world.homes(actor, flags)).collect();
        let can_return_from_nearest = |targets: &[Placement]| {
            let places = targets.iter().flat_map(|&who| world.reach().places_by_home(&world, who));
            let plan = planner.plan(here, Goal::AnyOf(places.collect()), world.policy, flags).ok()?;
            Some(plan.portals() == 0 || planner.reachable(plan.end(), flags).place(here))
        };
        // A link leads to a target that has yet to respawn only if there is no other.
        let present: Vec<_> =
            targets.iter().copied().filter(|&who| !self.get::<RespawnTimers>().contains(who)).collect();
        if targets.len() < 2
            || can_return_from_nearest(&present).or_else(|| can_return_from_nearest(&targets))?
        {
            return None;
        }
        targets.into_iter().find(|&who| can_return_from_nearest(&[who]) == Some(true))
    }
}
