//! Reads a [`Snapshot`] from the running game.

use std::{collections::BTreeMap, fs, path::Path};

use bevy::prelude::*;

use super::{
    Snapshot, StoreError,
    format::{AreaState, SavedArea, SavedErrand, SavedGoal, SavedPlace, SavedQuest, SavedTraveller},
    restore::LoadedSave,
    store,
};
use crate::{
    nav::Goal,
    play::{
        Hero, Journey, LoadedWorld, Route, Teleport, Traveller, Walker, WorldFlags,
        reset::DespawnOnReset,
        story::{
            Dialogue, Errand, Errands, Fighter, OpenedAreas, Progress, RespawnTimers, Seen, SpawnedActor,
        },
    },
    story::{Deed, QuestState, StepKey, StoryState},
    world::{Flags, GameWorld, Place},
};

impl Snapshot {
    pub fn take(app: &mut World) -> Self {
        app.run_system_cached(take).expect("the travel and story plugins have been added")
    }

    /// A game that has only this story and place.
    fn of_story(world: &GameWorld, state: &StoryState, flags: &Flags, place: Place) -> Self {
        // Facts are worked out again on loading.
        let names = |flags: &Flags| {
            flags
                .iter()
                .filter(|&flag| world.fact(flag).is_none())
                .map(|flag| world.flag_name(flag).to_owned())
                .collect()
        };
        Self {
            scene: world[place.scene].id.clone(),
            at: place.cell,
            xp: state.xp,
            haven: state.haven.map(|scene| world[scene].id.clone()),
            flags: names(flags),
            cleared: names(&state.earned_flags(world).iter().filter(|&flag| !flags.contains(flag)).collect()),
            bag: state.bag.iter().map(|(&item, &count)| (world[item].id.clone(), count)).collect(),
            worn: state.worn.values().map(|&item| world[item].id.clone()).collect(),
            failed: state.failed.iter().map(|&quest| world[quest].id.clone()).collect(),
            quests: saved_quests(world, state),
            ending: state.ending.map(|quest| world[quest].id.clone()),
            areas: BTreeMap::new(),
            ..Self::new_game(world)
        }
    }

    /// Adds what the loaded save had and the world has no name for, so that a quest, item or flag
    /// which a designer takes out for a while is not lost.
    fn keep_unknown(&mut self, world: &GameWorld, state: &StoryState, loaded: &LoadedSave) {
        let old = &loaded.snapshot;
        self.flags.extend(old.flags.iter().filter(|name| world.flag(name).is_none()).cloned());
        self.failed.extend(old.failed.iter().filter(|name| world.story.quests.find(name).is_none()).cloned());
        self.seen_scenes.extend(old.seen_scenes.iter().cloned());
        self.seen_actors.extend(old.seen_actors.iter().cloned());
        self.met.extend(old.met.iter().cloned());
        self.cleared.extend(old.cleared.difference(&self.flags).cloned());
        let unknown_items = old.bag.iter().filter(|(name, _)| world.story.items.find(name).is_none());
        self.bag.extend(unknown_items.map(|(name, &count)| (name.clone(), count)));

        // A quest that has not moved on keeps its old list of steps, in case a missing step comes back.
        let kept_quests = old.quests.iter().filter(|(name, saved)| match world.story.quests.find(name) {
            Some(quest) => {
                matches!(saved, SavedQuest::At { steps, .. } if !steps.is_empty())
                    && state.quest(quest) == loaded.quests[quest.index()]
            }
            None => true,
        });
        self.quests.extend(kept_quests.map(|(name, saved)| (name.clone(), saved.clone())));
    }
}

/// Writes a story and a place as a save, in place of any file at `path`.
pub(crate) fn write_state(
    path: &Path,
    world: &GameWorld,
    state: &StoryState,
    flags: &Flags,
    place: Place,
) -> Result<(), StoreError> {
    let text = store::to_text(&Snapshot::of_story(world, state, flags, place));
    text.and_then(|text| fs::write(path, text)).map_err(|error| StoreError::Io(path.into(), error))
}

fn take(
    world: Res<LoadedWorld>,
    progress: Res<Progress>,
    flags: Res<WorldFlags>,
    errands: Res<Errands>,
    route: Res<Route>,
    respawns: Res<RespawnTimers>,
    seen: Res<Seen>,
    dialogue: Res<Dialogue>,
    areas: Res<OpenedAreas>,
    monsters: Query<(&SpawnedActor, &Walker, &Fighter)>,
    teleports: Res<Messages<Teleport>>,
    loaded: Option<Res<LoadedSave>>,
    hero: Single<(&Walker, &Fighter), With<Hero>>,
    travellers: Query<(&Traveller, &Walker, &Journey, Has<DespawnOnReset>)>,
) -> Snapshot {
    let (walker, fighter) = *hero;
    // A move that has begun is saved as finished: he is at its end, and has paid any toll.
    let (mut state, mut flags) = (progress.0.clone(), flags.0.clone());
    let teleport =
        teleports.get_cursor().read(&teleports).map(|to| to.0).filter(|&to| world.is_floor(to)).last();
    let (place, health) = match (fighter.health, teleport) {
        (0, _) => (state.waking_place(&world), fighter.max_health),
        (health, Some(place)) => (place, health),
        (health, None) => {
            if let Some(portal) = walker.crossing.as_ref().and_then(|crossing| crossing.portal) {
                state.apply(&world, &mut flags, &Deed::Cross(portal));
            }
            (walker.settled_place(&world), health)
        }
    };
    // A journey that a program ordered has no errand, and is saved as one.
    let ordered = route.goal().filter(|_| errands.current().is_none()).cloned().map(Errand::Go);
    let errands = [errands.current(), ordered.as_ref(), errands.paused()];
    let away = respawns.iter().map(|(who, seconds)| {
        let scene = &world[who.scene];
        (scene.id.clone(), world.story.actors.name(who.actor).to_owned(), scene.cell(who.home), seconds)
    });
    let travellers = travellers.iter().map(|(traveller, walker, journey, is_ours)| {
        let saved = SavedTraveller {
            at: SavedPlace::new(&world, walker.settled_place(&world)),
            speed: walker.speed,
            is_cast: is_ours && world.character(traveller.id()).is_some_and(|who| world[who.actor].walks),
            figure: traveller.figure.clone(),
            journey: journey
                .destination(&world, walker)
                .map(|(goal, by)| (SavedGoal::new(&world, &goal), by)),
        };
        (traveller.id().to_owned(), saved)
    });

    let around = SavedArea::around(&world, place).map(|(area, topic)| {
        (area, if areas.opened.contains(&topic) { AreaState::Opened } else { AreaState::Waiting })
    });
    let speaking = areas.interrupted.or(dialogue.unfinished_area(&world));
    let speaking =
        speaking.and_then(|topic| Some((SavedArea::of_topic(&world, topic)?, AreaState::Speaking)));
    let held = state.current_steps(&world).into_iter().filter(|&step| dialogue.is_held(step));
    // A boss heals when the hero falls.
    let is_wounded = |(who, _, monster): &(&SpawnedActor, &Walker, &Fighter)| {
        who.scene == place.scene && fighter.health > 0 && (1..monster.max_health).contains(&monster.health)
    };
    let actor_name = |&actor: &_| world.story.actors.name(actor).to_owned();
    let mut wounded: Vec<_> = monsters.iter().filter(is_wounded).collect();
    wounded.sort_unstable_by_key(|(who, ..)| who.0);
    let wounded = wounded.into_iter().map(|(who, walker, monster)| {
        (actor_name(&who.actor), world[who.scene].cell(who.home), walker.place(&world).cell, monster.health)
    });

    let mut snapshot = Snapshot {
        edition: Some(world.edition).filter(|_| !loaded.as_ref().is_some_and(|loaded| loaded.was_reloaded)),
        facing: Some(walker.facing.0),
        health,
        areas: around.chain(speaking).collect(),
        held: held.map(|step| world[step.quest].id.clone()).collect(),
        wounded: wounded.collect(),
        met: seen.met.iter().map(actor_name).collect(),
        errand: errands.into_iter().flatten().find_map(|errand| saved_errand(&world, errand)),
        away: away.collect(),
        travellers: travellers.collect(),
        seen_scenes: seen.scenes.iter().map(|&scene| world[scene].id.clone()).collect(),
        seen_actors: seen.actors.iter().map(actor_name).collect(),
        heard: seen.heard.clone(),
        ..Snapshot::of_story(&world, &state, &flags, place)
    };
    if let Some(loaded) = loaded {
        snapshot.keep_unknown(&world, &state, &loaded);
    }
    snapshot
}

fn saved_quests(world: &GameWorld, state: &StoryState) -> BTreeMap<String, SavedQuest> {
    let quests = world.story.quests.iter().filter_map(|(id, quest)| {
        let saved = match state.quest(id) {
            _ if state.is_done(world, id) => SavedQuest::Done,
            QuestState { step: 0, count: 0 } => return None,
            QuestState { step, count } => SavedQuest::At { step, count, steps: StepKey::of_quest(world, id) },
        };
        Some((quest.id.clone(), saved))
    });
    quests.collect()
}

fn saved_errand(world: &GameWorld, errand: &Errand) -> Option<SavedErrand> {
    Some(match *errand {
        Errand::Step(step) => SavedErrand::Quest(world[step.quest].id.clone()),
        Errand::Meet(actor) => SavedErrand::Meet(world.story.actors.name(actor).to_owned()),
        Errand::Go(Goal::Scene(scene)) => SavedErrand::Scene(world[scene].id.clone()),
        Errand::Go(Goal::Place(place)) => SavedErrand::Place(world[place.scene].id.clone(), place.cell),
        Errand::Go(_) | Errand::Approach(_) => return None,
    })
}
