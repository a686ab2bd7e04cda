//! Replaces the running game with a [`Snapshot`], which may be from before the world was edited.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    Snapshot,
    format::{SavedErrand, SavedPlace, SavedQuest},
    reading::nearest_floor,
};
use crate::{
    iso::Cell,
    nav::Goal,
    play::{
        Cooldowns, DespawnOnReset, Dialogue, Errand, Errands, Fighter, Hero, Journey, Lessons, Notice,
        OpenedAreas, Progress, ResetGame, RespawnTimers, Round, Seen, Stage, TimePlayed, Timers, Traveller,
        TravellersById, Victors, Walker, WorldFlags, WorldReloaded, spawn_wounded,
    },
    story::{Moment, QuestState, StepKey, StoryState, is_step_gone},
    world::{GameWorld, Placement},
};

/// The save that the game in progress began from.
#[derive(Resource)]
pub(crate) struct LoadedSave {
    pub(super) snapshot: Snapshot,
    /// Where each quest stood just after loading.
    pub(super) quests: Vec<QuestState>,
    /// It was carried over into an edited world, and nobody has looked at whether it can still be finished.
    pub(super) was_reloaded: bool,
}

impl Snapshot {
    /// Replaces the game in progress. An errand that was under way waits to be resumed.
    pub fn restore(self, app: &mut World) {
        let (moment, is_rescued) = self.mended_moment(app.resource());
        self.put_in(app, moment, false);
        if is_rescued {
            app.write_message(Notice::Rescued);
        }
    }

    /// Carries the game in progress over into a reloaded world. The hero is left on any floor,
    /// since a designer may be standing where nothing leads yet.
    pub fn reload(app: &mut World, stage: &Stage) {
        let game = Self::take(app);
        app.insert_resource(stage.clone());
        app.insert_resource(WorldReloaded);
        let (moment, _) = game.moment(stage);
        let is_edited = !game.is_unedited(stage);
        game.put_in(app, moment, is_edited);
    }

    fn put_in(self, app: &mut World, moment: Moment, was_reloaded: bool) {
        app.run_schedule(ResetGame);
        let world = app.resource::<Stage>().clone();
        let seen = self.seen(&world, &moment);
        let Moment { story, flags, place, opened } = moment;
        let mut heroes = app.query_filtered::<(&mut Walker, &mut Fighter), With<Hero>>();
        for (mut walker, mut fighter) in heroes.iter_mut(app) {
            walker.put_at(place.scene, world.ground(place));
            walker.facing.0 = self.facing.map_or(walker.facing.0, |facing| facing % 8);
            *fighter = Fighter::hero(story.stats(&world));
            fighter.health = self.health.clamp(1, fighter.max_health);
        }
        app.resource_mut::<Stage>().enter(place.scene);
        if let Some(errand) = self.errand(&world, &story) {
            let mut errands = app.resource_mut::<Errands>();
            errands.begin(errand);
            errands.pause();
        }
        app.resource_mut::<Errands>().followed = self.followed.as_ref().and_then(|name| world.quest(name));
        let victors =
            self.victors.iter().filter_map(|(scene, actor, home)| placement(&world, scene, actor, *home));
        app.insert_resource(Victors(victors.collect()));
        let learnt = self.learnt.iter().filter_map(|name| Some(world.weakness(world.actor(name)?)?.trick));
        app.insert_resource(Lessons(learnt.collect()));
        let cooldowns = self.cooldowns.iter().filter_map(|(name, &left)| {
            world.story.skills.find(name).map(|skill| (skill, left.min(world.story.skills[skill].cooldown)))
        });
        app.insert_resource(Cooldowns(cooldowns.collect()));
        let timers =
            world.story.timers.iter().filter_map(|it| Some((it.topic, self.timers.get(&it.id)?.max(0.0))));
        app.insert_resource(Timers(timers.collect()));
        app.insert_resource(TimePlayed(Duration::from_secs(self.seconds_played.into())));
        self.hold_steps(&world, &story, &mut app.resource_mut());
        self.restore_respawns(&world, &mut app.resource_mut());
        self.restore_travellers(&world, app);
        app.insert_resource(seen);
        app.insert_resource(OpenedAreas { opened, owed: self.speaking_areas(&world).collect() });
        let quests = story.quests.clone();
        app.insert_resource(Progress(story));
        app.insert_resource(WorldFlags(flags));
        for (actor, home, cell, health) in &self.wounded {
            let at = SavedPlace(self.scene.clone(), *cell).resolve(&world);
            if let Some((who, at)) = placement(&world, &self.scene, actor, *home).zip(at) {
                spawn_wounded(app, who, world.ground(at), *health);
            }
        }
        app.insert_resource(LoadedSave { snapshot: self, quests, was_reloaded });
    }

    fn seen(&self, world: &GameWorld, moment: &Moment) -> Seen {
        let current_step = |quest| moment.story.current_step(world, world.quest(quest)?);
        let first_entries =
            self.first_entries.iter().filter_map(|(quest, &first)| Some((current_step(quest)?, first)));
        let actor = |name: &String| world.actor(name);
        Seen {
            scenes: self.seen_scenes.iter().filter_map(|name| world.scene(name)).collect(),
            actors: self.seen_actors.iter().filter_map(actor).collect(),
            met: self.met.iter().filter_map(actor).collect(),
            journal: self.journal(world, moment),
            first_entries: first_entries.collect(),
            counts_said: self.counts_said.clone(),
            history: self.history.iter().cloned().collect(),
        }
    }

    fn errand(&self, world: &GameWorld, state: &StoryState) -> Option<Errand> {
        Some(match self.errand.as_ref()? {
            SavedErrand::Quest(name) => Errand::Step(state.current_step(world, world.quest(name)?)?),
            SavedErrand::Meet(name) => Errand::Meet(world.actor(name)?),
            SavedErrand::Scene(name) => Errand::Go(Goal::Scene(world.scene(name)?)),
            SavedErrand::Place(name, cell) => {
                Errand::Go(SavedPlace(name.clone(), *cell).resolve(world)?.into())
            }
        })
    }

    /// Holds the steps that were held, and each that takes the place of a missing one. Otherwise cutting a quest's
    /// last step for a moment could finish the quest for good.
    fn hold_steps(&self, world: &GameWorld, state: &StoryState, dialogue: &mut Dialogue) {
        for step in state.current_steps(world) {
            let name = &world[step.quest].id;
            let is_replacement = matches!(self.quests.get(name), Some(SavedQuest::At { step: old, steps, .. })
                if is_step_gone(*old, steps, &StepKey::of_quest(world, step.quest)));
            if is_replacement || self.held.contains(name) {
                dialogue.hold(step);
            }
        }
    }

    fn restore_respawns(&self, world: &GameWorld, respawns: &mut RespawnTimers) {
        for (scene, actor, home, seconds) in &self.away {
            if let Some(who) = placement(world, scene, actor, *home) {
                respawns.resume(
                    who,
                    world[who.actor].respawn_seconds.max(RespawnTimers::LEAST_SECONDS).min(*seconds),
                );
            }
        }
    }

    fn restore_travellers(&self, world: &GameWorld, app: &mut World) {
        let still_walks = |id| world.character(id).is_some_and(|who| world[who.actor].walks);
        for (id, saved) in self.travellers.iter().filter(|(id, saved)| !saved.is_cast || still_walks(id)) {
            let entity = app.resource::<TravellersById>().get(id).copied().unwrap_or_else(|| {
                let mut traveller = Traveller::new(id);
                traveller.figure.clone_from(&saved.figure);
                app.spawn((traveller, DespawnOnReset)).id()
            });
            let mut entity = app.entity_mut(entity);
            if let Some((goal, policy)) =
                saved.journey.as_ref().and_then(|(to, by)| Some((to.resolve(world)?, *by)))
            {
                entity.insert(Journey::to(goal, policy));
            }
            if let Some(((stop, seconds), who)) = saved.round.zip(world.character(id)) {
                entity.insert(Round {
                    stop: stop.min(world[who.actor].rounds.len()),
                    seconds_rested: seconds as f32,
                });
            }
            let Some(mut walker) = entity.get_mut::<Walker>() else { continue };
            if saved.speed.is_finite() {
                walker.speed = saved.speed;
            }
            let place =
                saved.at.resolve(world).or_else(|| nearest_floor(world, &saved.at.0, saved.at.1, |_| true));
            if let Some(place) = place {
                walker.put_at(place.scene, world.ground(place));
            }
        }
    }
}

fn placement(world: &GameWorld, scene: &str, actor: &str, home: Cell) -> Option<Placement> {
    let (scene, actor) = (world.scene(scene)?, world.actor(actor)?);
    world[scene].shape.contains(home).then(|| Placement { scene, actor, home: world[scene].ground(home) })
}
