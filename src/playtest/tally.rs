//! Keeps count of what happens in a playtest.

use std::{collections::BTreeMap, time::Duration};

use bevy::prelude::*;

use crate::{
    play::{Asides, Blow, Dialogue, Notice, SceneChanged, StoryEvent, headless::Inspect},
    world::{GameWorld, ItemId, Place, PortalId, QuestId},
};

/// What one quest took, in game time.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    pub walking: Duration,
    /// Walking, fighting and waiting, but not reading.
    pub total: Duration,
    pub portals: u32,
    pub defeats: u32,
}

/// A time with no line, blow or change in the story, and where it ended.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lull {
    pub length: Duration,
    /// The quest whose step was finished next.
    pub quest: Option<QuestId>,
    pub ended_at: Place,
}

#[derive(Clone)]
pub(crate) struct Tally {
    /// One for each quest.
    pub(super) efforts: Vec<Effort>,
    /// All since the last step was finished. It counts for the quest of the next.
    unassigned: Effort,
    pub time: Duration,
    pub longest_lull: Option<Lull>,
    lull: Duration,
    /// The portals taken, each with the place from which it was walked to.
    pub(super) trail: Vec<(Place, PortalId)>,
    pub(super) entered_at: Place,
    /// For each item, the last quest that took some as its step was finished.
    pub(super) spent_on: BTreeMap<ItemId, QuestId>,
}

impl Tally {
    pub(super) fn new(world: &GameWorld) -> Self {
        Self {
            efforts: vec![Effort::default(); world.story.quests.len()],
            unassigned: Effort::default(),
            time: Duration::ZERO,
            longest_lull: None,
            lull: Duration::ZERO,
            trail: Vec::new(),
            entered_at: world.start(),
            spent_on: BTreeMap::new(),
        }
    }

    /// Counts the tick that has just run.
    pub(super) fn count(&mut self, app: &mut World) {
        let (tick, effort) = (app.resource::<Time<Fixed>>().timestep(), &mut self.unassigned);
        self.time += tick;
        effort.total += tick;
        effort.walking += tick * u32::from(app.hero().is_walking());
        effort.defeats += u32::from(app.just_sent::<Notice>().contains(&Notice::Defeated));
        for change in app.just_sent::<SceneChanged>() {
            effort.portals += u32::from(change.portal.is_some() || change.warp.is_some());
            self.trail.extend(change.portal.map(|portal| (self.entered_at, portal)));
            self.entered_at = change.to;
        }
        let events = app.just_sent::<StoryEvent>();
        let is_reading = app.resource::<Dialogue>().is_open() || app.resource::<Asides>().line().is_some();
        let is_quiet = !is_reading && events.is_empty() && app.just_sent::<Blow>().is_empty();
        self.lull = if is_quiet { self.lull + tick } else { Duration::ZERO };
        if self.longest_lull.map_or(Duration::ZERO, |longest| longest.length) < self.lull {
            self.longest_lull = Some(Lull { length: self.lull, quest: None, ended_at: app.hero_place() });
        }
        let mut spent = Vec::new();
        for event in events {
            match event {
                StoryEvent::ItemSpent(item, _) => spent.push(item),
                StoryEvent::StepFinished { quest, .. } => {
                    self.spent_on.extend(spent.drain(..).map(|item| (item, quest)));
                    self.assign_to(quest);
                }
                _ => {}
            }
        }
    }

    fn assign_to(&mut self, quest: QuestId) {
        let (effort, more) = (&mut self.efforts[quest.index()], std::mem::take(&mut self.unassigned));
        effort.walking += more.walking;
        effort.total += more.total;
        effort.portals += more.portals;
        effort.defeats += more.defeats;
        self.longest_lull.iter_mut().for_each(|lull| _ = lull.quest.get_or_insert(quest));
    }
}
