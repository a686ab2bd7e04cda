//! A game in progress, by name and not by id, so that it still fits after its world is edited.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Stored;
use crate::{
    iso::Cell,
    nav::{Goal, Planner},
    play::{
        Crossing, Hero, Route, Stage, Teleport, TravelFailed, Walker, WorldFlags,
        story::{
            Absences, Dialogue, Down, Errand, Errands, Fighter, Intent, Neighbourhood, Notice, Progress,
            QuestState,
        },
    },
    world::{Flags, GameWorld, Place, Resident},
};

/// How far, in cells, a walled-in hero is moved to find floor before he is sent to his haven.
const SEARCH_RADIUS: u32 = 48;

/// The save file. Released saves must keep loading: rename no field, and with a new one give it a
/// default and raise the version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Snapshot {
    version: u32,
    pub scene: String,
    at: Cell,
    health: u32,
    xp: u32,
    haven: Option<String>,
    flags: BTreeSet<String>,
    bag: BTreeMap<String, u32>,
    /// Only those that have begun.
    quests: BTreeMap<String, SavedQuest>,
    /// A quest whose ending has yet to be shown.
    ending: Option<String>,
    /// The journey under way, or else the one that was stopped.
    errand: Option<SavedErrand>,
    /// Who is defeated or gathered: their scene, id and home, and the seconds until they are back.
    away: Vec<(String, String, Cell, u32)>,
}

impl Stored for Snapshot {
    const VERSION: u32 = 1;
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum SavedQuest {
    At { step: usize, count: u32 },
    Done,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum SavedErrand {
    Quest(String),
    Meet(String),
    Scene(String),
    Place(String, Cell),
}

/// The save that was loaded. What the world has no name for is written out again from here, so
/// that a quest which a designer takes out for a day is not lost.
#[derive(Resource)]
pub(in crate::play) struct Inherited(Snapshot);

impl Snapshot {
    /// A game that has not begun.
    pub fn new_game(world: &GameWorld) -> Self {
        Self::of(world, world.start(), u32::MAX, &Progress::new(world), &Flags::default(), None)
    }

    pub fn take(app: &mut World) -> Self {
        let mut heroes = app.query_filtered::<(&Walker, &Fighter, Option<&Crossing>), With<Hero>>();
        let (walker, fighter, crossing) = heroes.single(app).expect("TravelPlugin spawns one hero");
        let (stage, progress, errands) =
            (app.resource::<Stage>(), app.resource::<Progress>(), app.resource::<Errands>());
        let (place, health) = match fighter.health {
            0 => (progress.waking_place(stage), fighter.most_health),
            health => (
                crossing.map_or(stage.place(walker.cell()), |crossing| stage.world()[crossing.portal].to),
                health,
            ),
        };
        let world = stage.world();
        let errand = [errands.current(), errands.paused()]
            .into_iter()
            .flatten()
            .find_map(|errand| SavedErrand::of(world, errand));
        let mut snapshot = Self::of(world, place, health, progress, app.resource::<WorldFlags>(), errand);

        let away = app.resource::<Absences>().iter().map(|(scene, Resident { actor, home }, seconds)| {
            (
                world[scene].id.clone(),
                world.story.actors.name(actor).to_owned(),
                world[scene].cell(home),
                seconds,
            )
        });
        snapshot.away = away.collect();

        if let Some(Inherited(old)) = app.get_resource() {
            let old = old.clone();
            snapshot.flags.extend(old.flags.into_iter().filter(|name| world.flag(name).is_none()));
            snapshot
                .bag
                .extend(old.bag.into_iter().filter(|(name, _)| world.story.items.find(name).is_none()));
            snapshot
                .quests
                .extend(old.quests.into_iter().filter(|(name, _)| world.story.quests.find(name).is_none()));
        }
        snapshot
    }

    fn of(
        world: &GameWorld,
        place: Place,
        health: u32,
        progress: &Progress,
        flags: &Flags,
        errand: Option<SavedErrand>,
    ) -> Self {
        let story = &world.story;
        let quests = story.quests.iter().filter_map(|(id, _)| {
            let saved = match progress.quest(id) {
                _ if progress.is_done(world, id) => SavedQuest::Done,
                QuestState { step: 0, count: 0 } => return None,
                QuestState { step, count } => SavedQuest::At { step, count },
            };
            Some((story.quests.name(id).to_owned(), saved))
        });
        Self {
            version: Self::VERSION,
            scene: world[place.scene].id.clone(),
            at: place.cell,
            health,
            xp: progress.xp,
            haven: progress.haven.map(|scene| world[scene].id.clone()),
            flags: flags.iter().map(|flag| world.flag_name(flag).to_owned()).collect(),
            bag: progress
                .bag
                .iter()
                .map(|(&item, &count)| (story.items.name(item).to_owned(), count))
                .collect(),
            quests: quests.collect(),
            ending: progress.ending.map(|quest| story.quests.name(quest).to_owned()),
            errand,
            away: Vec::new(),
        }
    }

    /// Replaces the game in progress. A journey that was under way waits to be resumed.
    pub fn restore(self, app: &mut World) {
        self.restore_with(app, Self::reachable_place);
    }

    /// The same, but any floor will do: a designer may be standing where nothing leads yet.
    pub fn restore_in_place(self, app: &mut World) {
        self.restore_with(app, |saved, planner, flags| {
            let place = Place { scene: planner.world().scene(&saved.scene)?, cell: saved.at };
            planner.world().is_floor(place).then_some(place).or_else(|| saved.reachable_place(planner, flags))
        });
    }

    fn restore_with(self, app: &mut World, find_place: fn(&Self, &Planner, &Flags) -> Option<Place>) {
        let mut stage = app.resource::<Stage>().clone();
        let world = stage.world();
        let progress = self.progress(world);
        let flags = self.flags(world, &progress);
        let place =
            find_place(&self, stage.planner(), &flags).unwrap_or_else(|| progress.waking_place(&stage));
        let absences = self.absences(world);
        let mut errands = Errands::default();
        if let Some(errand) = self.errand.as_ref().and_then(|errand| errand.resolve(world, &progress)) {
            errands.begin(errand);
            errands.pause();
        }
        let mut fighter = Fighter::hero(progress.level());
        fighter.health = self.health.clamp(1, fighter.most_health);

        let mut heroes = app.query_filtered::<(Entity, &mut Walker), With<Hero>>();
        let (hero, mut walker) = heroes.single_mut(app).expect("TravelPlugin spawns one hero");
        walker.put_at(world.ground(place));
        app.entity_mut(hero).remove::<(Crossing, Down)>().insert(fighter);
        stage.scene = place.scene;
        Neighbourhood::empty(app);
        app.resource_mut::<Route>().end();
        // These were meant for the old game, and may hold ids of another world.
        app.resource_mut::<Messages<Intent>>().clear();
        app.resource_mut::<Messages<Notice>>().clear();
        app.resource_mut::<Messages<Teleport>>().clear();
        app.resource_mut::<Messages<TravelFailed>>().clear();
        app.insert_resource(stage);
        app.insert_resource(progress);
        app.insert_resource(errands);
        app.insert_resource(WorldFlags(flags));
        app.insert_resource(Dialogue::default());
        app.insert_resource(absences);
        app.insert_resource(Inherited(self));
    }

    fn progress(&self, world: &GameWorld) -> Progress {
        let story = &world.story;
        let mut progress = Progress::new(world);
        progress.xp = self.xp;
        progress.haven = self.haven.as_ref().and_then(|scene| world.scene(scene));
        progress.ending = self.ending.as_ref().and_then(|quest| story.quests.find(quest));
        for (item, count) in
            self.bag.iter().filter_map(|(name, &count)| Some((story.items.find(name)?, count)))
        {
            progress.add(item, count);
        }
        for (quest, saved) in
            self.quests.iter().filter_map(|(name, &saved)| Some((story.quests.find(name)?, saved)))
        {
            let steps = world[quest].steps.len();
            progress.quests[quest.index()] = match saved {
                // A quest that has been shortened must still be finished, to give its reward.
                SavedQuest::At { step, count } => QuestState { step: step.min(steps - 1), count },
                SavedQuest::Done => QuestState { step: steps, count: 0 },
            };
        }
        progress
    }

    fn absences(&self, world: &GameWorld) -> Absences {
        let mut absences = Absences::default();
        for (scene, actor, home, seconds) in &self.away {
            if let (Some(scene), Some(actor)) = (world.scene(scene), world.story.actors.find(actor))
                && world[scene].shape.contains(*home)
            {
                let resident = Resident { actor, home: world[scene].ground(*home) };
                absences.begin(scene, resident, world[actor].absence.min(*seconds));
            }
        }
        absences
    }

    /// The saved flags, and any that the finished steps have been given since.
    fn flags(&self, world: &GameWorld, progress: &Progress) -> Flags {
        let earned = world.story.quests.iter().flat_map(|(id, quest)| {
            let steps = quest.steps[..progress.quest(id).step].iter().map(|step| &step.reward);
            steps.chain(progress.is_done(world, id).then_some(&quest.reward))
        });
        let earned = earned.flat_map(|reward| reward.flags.iter().copied());
        self.flags.iter().filter_map(|name| world.flag(name)).chain(earned).collect()
    }

    /// The saved place, or the nearest floor to it that is not walled off from the rest of the world.
    fn reachable_place(&self, planner: &Planner, flags: &Flags) -> Option<Place> {
        let world = planner.world();
        let scene = world.scene(&self.scene)?;
        let saved = world[scene].ground(world[scene].shape.clamp(self.at));
        let reach = planner.reachable(world.start(), flags);
        // If the whole scene is cut off from the start, any of its floor is as good as another.
        let fits = |place: Place| world.is_floor(place) && (reach.place(place) || !reach.scene(scene));
        let places = saved.within(SEARCH_RADIUS).map(|cell| (cell - saved, world.place_at(scene, cell)));
        let nearest = places.filter(|&(_, place)| fits(place));
        nearest.min_by_key(|(offset, _)| offset.u.pow(2) + offset.v.pow(2)).map(|(_, place)| place)
    }
}

impl SavedErrand {
    fn of(world: &GameWorld, errand: &Errand) -> Option<Self> {
        Some(match *errand {
            Errand::Step { quest, .. } => Self::Quest(world.story.quests.name(quest).to_owned()),
            Errand::Meet(actor) => Self::Meet(world.story.actors.name(actor).to_owned()),
            Errand::Go(Goal::Scene(scene)) => Self::Scene(world[scene].id.clone()),
            Errand::Go(Goal::Place(place)) => Self::Place(world[place.scene].id.clone(), place.cell),
            Errand::Go(_) | Errand::Approach(..) => return None,
        })
    }

    fn resolve(&self, world: &GameWorld, progress: &Progress) -> Option<Errand> {
        Some(match self {
            Self::Quest(name) => Errand::for_quest(progress, world.story.quests.find(name)?),
            Self::Meet(name) => Errand::Meet(world.story.actors.find(name)?),
            Self::Scene(name) => Errand::Go(Goal::Scene(world.scene(name)?)),
            Self::Place(name, cell) => {
                let place = Place { scene: world.scene(name)?, cell: *cell };
                Errand::Go(Goal::Place(world.is_floor(place).then_some(place)?))
            }
        })
    }
}
