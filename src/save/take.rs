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
        Cooldowns, DespawnOnReset, Dialogue, Errand, Errands, Fighter, Hero, Journey, Lessons, OpenedAreas,
        Progress, RespawnTimers, Round, Route, Seen, SpawnedActor, Stage, Teleport, TimePlayed, Timers,
        Traveller, Victors, Walker, WorldFlags,
    },
    story::{Moment, QuestState, StepKey, StoryState},
    world::{Flags, GameWorld, Placement},
};

impl Snapshot {
    pub fn take(app: &mut World) -> Self {
        app.run_system_cached(take).expect("the travel and story plugins have been added")
    }

    /// Writes it in place of any file at `path`.
    pub fn write(&self, path: &Path) -> Result<(), StoreError> {
        let written = store::to_text(self).and_then(|text| fs::write(path, text));
        written.map_err(|error| StoreError::Io(path.into(), error))
    }

    /// A game that has only what this moment holds.
    pub fn of_moment(
        world: &GameWorld,
        &Moment { story: ref state, ref flags, place, ref opened }: &Moment,
    ) -> Self {
        let areas = SavedArea::around(world, place).map(|(area, topic)| {
            (area, if opened.contains(&topic) { AreaState::Opened } else { AreaState::Waiting })
        });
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
            areas: areas.collect(),
            ..Self::new_game(world)
        }
    }

    /// Adds what the loaded save had and the world has no name for, so that a quest, item or flag
    /// which a designer takes out for a while is not lost.
    fn keep_unknown(&mut self, world: &GameWorld, state: &StoryState, loaded: &LoadedSave) {
        let old = &loaded.snapshot;
        self.flags.extend(old.flags.iter().filter(|name| world.flag(name).is_none()).cloned());
        self.failed.extend(old.failed.iter().filter(|name| world.quest(name).is_none()).cloned());
        self.seen_scenes.extend(old.seen_scenes.iter().cloned());
        self.seen_actors.extend(old.seen_actors.iter().cloned());
        self.heard.clone_from(&old.heard);
        let unknown_journal = old.journal.iter().flatten().filter(|(name, _)| world.quest(name).is_none());
        self.journal
            .get_or_insert_default()
            .extend(unknown_journal.map(|(name, keys)| (name.clone(), keys.clone())));
        self.met.extend(old.met.iter().cloned());
        self.cleared.extend(old.cleared.difference(&self.flags).cloned());
        let unknown_items = old.bag.iter().filter(|(name, _)| world.item(name).is_none());
        self.bag.extend(unknown_items.map(|(name, &count)| (name.clone(), count)));

        // A quest that has not moved on keeps its old list of steps, in case a missing step comes back.
        let kept_quests = old.quests.iter().filter(|(name, saved)| match world.quest(name) {
            Some(quest) => {
                matches!(saved, SavedQuest::At { steps, .. } if !steps.is_empty())
                    && state.quest(quest) == loaded.quests[quest.index()]
            }
            None => true,
        });
        self.quests.extend(kept_quests.map(|(name, saved)| (name.clone(), saved.clone())));
    }
}

fn take(
    stage: Res<Stage>,
    progress: Res<Progress>,
    flags: Res<WorldFlags>,
    errands: Res<Errands>,
    route: Res<Route>,
    respawns: Res<RespawnTimers>,
    (seen, played, lessons): (Res<Seen>, Res<TimePlayed>, Res<Lessons>),
    (victors, cooldowns, timers): (Res<Victors>, Res<Cooldowns>, Res<Timers>),
    dialogue: Res<Dialogue>,
    areas: Res<OpenedAreas>,
    monsters: Query<(&SpawnedActor, &Walker, &Fighter)>,
    teleports: Res<Messages<Teleport>>,
    loaded: Option<Res<LoadedSave>>,
    hero: Single<(&Walker, &Fighter), With<Hero>>,
    travellers: Query<(&Traveller, &Walker, &Journey, Option<&Round>, Has<DespawnOnReset>)>,
) -> Snapshot {
    let (walker, fighter) = *hero;
    // A move that has begun is saved as finished: he is at its end.
    let (story, flags) = (&progress.0, &flags.0);
    let teleport =
        teleports.get_cursor().read(&teleports).map(|to| to.0).filter(|&to| stage.is_floor(to)).last();
    let (place, health) = match (fighter.health, teleport) {
        (0, _) => (story.waking_place(&stage), fighter.max_health),
        (health, place) => (place.unwrap_or_else(|| walker.settled_place(&stage)), health),
    };
    // A journey that a program ordered has no errand, and is saved as one.
    let ordered = route.goal().filter(|_| errands.current().is_none()).cloned().map(Errand::Go);
    let unfinished = [errands.current(), ordered.as_ref(), errands.paused()];
    let saved_placement = |who: Placement| {
        let scene = &stage[who.scene];
        (scene.id.clone(), stage.actor_name(who.actor).to_owned(), scene.cell(who.home))
    };
    let away = respawns.iter().map(|(who, seconds)| {
        let (scene, actor, home) = saved_placement(who);
        (scene, actor, home, seconds)
    });
    let travellers = travellers.iter().map(|(traveller, walker, journey, round, is_ours)| {
        let has_rounds =
            stage.character(traveller.id()).is_some_and(|who| !stage[who.actor].rounds.is_empty());
        let saved = SavedTraveller {
            at: SavedPlace::new(&stage, walker.settled_place(&stage)),
            speed: walker.speed,
            is_cast: is_ours && stage.character(traveller.id()).is_some_and(|who| stage[who.actor].walks),
            round: round.filter(|_| has_rounds).map(|round| (round.stop, round.seconds_rested as u32)),
            figure: traveller.figure.clone(),
            journey: journey
                .destination(&stage, walker)
                .map(|(goal, by)| (SavedGoal::new(&stage, &goal), by)),
        };
        (traveller.id().to_owned(), saved)
    });

    let moment = Moment { story: story.clone(), flags: flags.clone(), place, opened: areas.opened.clone() };
    let speaking = areas.unfinished(&dialogue, &stage);
    let speaking =
        speaking.filter_map(|topic| Some((SavedArea::of_topic(&stage, topic)?, AreaState::Speaking)));
    let held = story.current_steps(&stage).into_iter().filter(|&step| dialogue.is_held(step));
    // A boss heals when the hero falls.
    let is_wounded = |(who, _, monster): &(&SpawnedActor, &Walker, &Fighter)| {
        who.scene == place.scene && fighter.health > 0 && (1..monster.max_health).contains(&monster.health)
    };
    let actor_name = |&actor: &_| stage.actor_name(actor).to_owned();
    let mut wounded: Vec<_> = monsters.iter().filter(is_wounded).collect();
    wounded.sort_unstable_by_key(|(who, ..)| who.0);
    let wounded = wounded.into_iter().map(|(who, walker, monster)| {
        (actor_name(&who.actor), stage[who.scene].cell(who.home), walker.place(&stage).cell, monster.health)
    });

    let mut snapshot = Snapshot {
        edition: Some(stage.edition).filter(|_| !loaded.as_ref().is_some_and(|loaded| loaded.was_reloaded)),
        facing: Some(walker.facing.0),
        health,
        held: held.map(|step| stage[step.quest].id.clone()).collect(),
        wounded: wounded.collect(),
        met: seen.met.iter().map(actor_name).collect(),
        errand: unfinished.into_iter().flatten().find_map(|errand| saved_errand(&stage, story, errand)),
        away: away.collect(),
        cooldowns: cooldowns
            .iter()
            .map(|(&skill, &left)| (stage.story.skills.name(skill).to_owned(), left))
            .collect(),
        timers: timers
            .0
            .iter()
            .filter_map(|(&topic, &run)| Some((stage.timer(topic)?.id.clone(), run)))
            .collect(),
        seconds_played: played.0.as_secs() as u32,
        history: seen.history.iter().cloned().collect(),
        first_entries: seen
            .first_entries
            .iter()
            .filter(|&(&step, _)| story.is_current(&stage, step))
            .map(|(step, &first)| (stage[step.quest].id.clone(), first))
            .collect(),
        counts_said: seen.counts_said.clone(),
        followed: errands.followed.map(|quest| stage[quest].id.clone()),
        victors: victors.iter().copied().map(saved_placement).collect(),
        learnt: stage
            .story
            .actors
            .iter()
            .filter(|&(id, _)| stage.weakness(id).is_some_and(|it| lessons.0.contains(&it.trick)))
            .map(|(id, _)| actor_name(&id))
            .collect(),
        travellers: travellers.collect(),
        seen_scenes: seen.scenes.iter().map(|&scene| stage[scene].id.clone()).collect(),
        seen_actors: seen.actors.iter().map(actor_name).collect(),
        journal: Some(
            seen.journal.0.iter().map(|(&quest, keys)| (stage[quest].id.clone(), keys.clone())).collect(),
        ),
        ..Snapshot::of_moment(&stage, &moment)
    };
    snapshot.areas.extend(speaking);
    if let Some(loaded) = loaded {
        snapshot.keep_unknown(&stage, story, &loaded);
    }
    snapshot
}

fn saved_quests(world: &GameWorld, state: &StoryState) -> BTreeMap<String, SavedQuest> {
    let quests = world.quests().filter_map(|(id, quest)| {
        let saved = match state.quest(id) {
            _ if state.is_done(world, id) => SavedQuest::Done,
            QuestState { step: 0, count: 0 } => return None,
            QuestState { step, count } => SavedQuest::At { step, count, steps: StepKey::of_quest(world, id) },
        };
        Some((quest.id.clone(), saved))
    });
    quests.collect()
}

fn saved_errand(world: &GameWorld, story: &StoryState, errand: &Errand) -> Option<SavedErrand> {
    Some(match *errand {
        Errand::Step(step) if story.current_step(world, step.quest).is_none() => return None,
        Errand::Step(step) => SavedErrand::Quest(world[step.quest].id.clone()),
        Errand::Meet(actor) => SavedErrand::Meet(world.actor_name(actor).to_owned()),
        Errand::Go(Goal::Scene(scene)) => SavedErrand::Scene(world[scene].id.clone()),
        Errand::Go(Goal::Place(place)) => SavedErrand::Place(world[place.scene].id.clone(), place.cell),
        Errand::Go(_) | Errand::Approach(_) => return None,
    })
}
