//! Replaces the running game with a [`Snapshot`], which may be from before the world was edited.

use bevy::prelude::*;

use super::{
    Snapshot,
    format::{SavedErrand, SavedPlace, SavedQuest},
    rescue::rescue_place,
};
use crate::{
    iso::Cell,
    nav::Goal,
    play::{
        Hero, Journey, LoadedWorld, Traveller, Walker, WorldFlags,
        reset::{DespawnOnReset, ResetGame},
        stage,
        story::{Dialogue, Errand, Errands, Fighter, Notice, Progress, RespawnTimers, Seen},
        travel::TravellersById,
    },
    story::{QuestState, StepKey, StoryState, find_step_again, is_step_gone},
    world::{Flags, GameWorld, Place, Placement},
};

/// How far, in cells, someone who is now in a wall is moved to find floor.
const SEARCH_RADIUS: u32 = 48;

/// The save that the game in progress began from.
#[derive(Resource)]
pub(in crate::play) struct LoadedSave {
    pub(super) snapshot: Snapshot,
    /// Where each quest stood just after loading.
    pub(super) quests: Vec<QuestState>,
}

impl Snapshot {
    /// Replaces the game in progress. The hero is moved if he is walled in, or cut off from his main
    /// quests. An errand that was under way waits to be resumed.
    pub fn restore(self, app: &mut World) {
        let world = app.resource::<LoadedWorld>().clone();
        let (state, flags) = self.story(&world);
        let place = self.reachable_place(&world, &flags).unwrap_or_else(|| state.waking_place(&world));
        let rescue = rescue_place(&world, &state, &flags, place);
        self.put_in(app, state, flags, rescue.unwrap_or(place));
        if rescue.is_some() {
            app.write_message(Notice::Rescued);
        }
    }

    /// Carries the game in progress over into a reloaded world. Any floor will do for the hero,
    /// since a designer may be standing where nothing leads yet.
    pub fn reload(app: &mut World, world: &LoadedWorld) {
        let game = Self::take(app);
        app.insert_resource(world.clone());
        let (state, flags) = game.story(world);
        let place = SavedPlace(game.scene.clone(), game.at).resolve(world);
        let place = place.or_else(|| game.reachable_place(world, &flags));
        let place = place.unwrap_or_else(|| state.waking_place(world));
        game.put_in(app, state, flags, place);
    }

    fn put_in(self, app: &mut World, state: StoryState, flags: Flags, place: Place) {
        app.run_schedule(ResetGame);
        let world = app.resource::<LoadedWorld>().clone();
        let mut heroes = app.query_filtered::<(&mut Walker, &mut Fighter), With<Hero>>();
        for (mut walker, mut fighter) in heroes.iter_mut(app) {
            walker.put_at(place.scene, world.ground(place));
            *fighter = Fighter::hero(state.stats(&world));
            fighter.health = self.health.clamp(1, fighter.max_health);
        }
        stage::enter_scene(app, place.scene);
        if let Some(errand) = self.errand(&world, &state) {
            let mut errands = app.resource_mut::<Errands>();
            errands.begin(errand);
            errands.pause();
        }
        self.hold_replacement_steps(&world, &state, &mut app.resource_mut());
        self.restore_respawns(&world, &mut app.resource_mut());
        self.restore_travellers(&world, app);
        app.insert_resource(Seen {
            scenes: self.seen_scenes.iter().filter_map(|name| world.scene(name)).collect(),
            actors: self.seen_actors.iter().filter_map(|name| world.story.actors.find(name)).collect(),
            heard: self.heard.clone(),
        });
        app.insert_resource(LoadedSave { snapshot: self, quests: state.quests.clone() });
        app.insert_resource(Progress(state));
        app.insert_resource(WorldFlags(flags));
    }

    /// The story's state and flags. They include what a designer has added to finished steps since.
    fn story(&self, world: &GameWorld) -> (StoryState, Flags) {
        let story = &world.story;
        let mut state = StoryState::new(world);
        state.xp = self.xp;
        state.haven = self.haven.as_ref().and_then(|scene| world.scene(scene));
        state.ending = self.ending.as_ref().and_then(|quest| story.quests.find(quest));
        for (item, &count) in
            self.bag.iter().filter_map(|(name, count)| Some((story.items.find(name)?, count)))
        {
            state.set_carried(item, count);
        }
        for (quest, saved) in self.quests.iter().filter_map(|(name, it)| Some((story.quests.find(name)?, it)))
        {
            state.quests[quest.index()] = match *saved {
                SavedQuest::At { step, count, ref steps } => {
                    let old_steps =
                        if steps.is_empty() { &StepKey::of_old_steps(world, quest) } else { steps };
                    find_step_again(QuestState { step, count }, old_steps, &StepKey::of_quest(world, quest))
                }
                SavedQuest::Done => QuestState { step: world[quest].steps.len(), count: 0 },
            };
        }
        state.failed = self.failed.iter().filter_map(|name| story.quests.find(name)).collect();
        state.restore_needed_items(world);
        let worn = self
            .worn
            .iter()
            .filter_map(|name| story.items.find(name))
            .filter(|&item| state.carried(item) > 0);
        state.worn = worn.filter_map(|item| Some((world[item].gear?.slot, item))).collect();
        state.fill_slots(world);

        let earned = state.earned_flags(world);
        let earned = earned.iter().filter(|&flag| !self.cleared.contains(world.flag_name(flag)));
        let mut flags = self.flags.iter().filter_map(|name| world.flag(name)).chain(earned).collect();
        state.update_facts(world, &mut flags);
        (state, flags)
    }

    fn errand(&self, world: &GameWorld, state: &StoryState) -> Option<Errand> {
        Some(match self.errand.as_ref()? {
            SavedErrand::Quest(name) => {
                Errand::Step(state.current_step(world, world.story.quests.find(name)?)?)
            }
            SavedErrand::Meet(name) => Errand::Meet(world.story.actors.find(name)?),
            SavedErrand::Scene(name) => Errand::Go(Goal::Scene(world.scene(name)?)),
            SavedErrand::Place(name, cell) => {
                Errand::Go(SavedPlace(name.clone(), *cell).resolve(world)?.into())
            }
        })
    }

    /// A step that takes the place of a missing one waits for a click, even if its goal is met. Otherwise
    /// cutting a quest's last step for a moment could finish the quest for good.
    fn hold_replacement_steps(&self, world: &GameWorld, state: &StoryState, dialogue: &mut Dialogue) {
        for (name, saved) in &self.quests {
            if let (Some(quest), SavedQuest::At { step, steps, .. }) = (world.story.quests.find(name), saved)
                && is_step_gone(*step, steps, &StepKey::of_quest(world, quest))
                && let Some(replacement) = state.current_step(world, quest)
            {
                dialogue.hold(replacement);
            }
        }
    }

    fn restore_respawns(&self, world: &GameWorld, respawns: &mut RespawnTimers) {
        for (scene, actor, home, seconds) in &self.away {
            if let (Some(scene), Some(actor)) = (world.scene(scene), world.story.actors.find(actor))
                && world[scene].shape.contains(*home)
            {
                let who = Placement { scene, actor, home: world[scene].ground(*home) };
                respawns.start(who, world[actor].respawn_seconds.min(*seconds));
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

    /// The saved place, or the nearest floor to it that is not walled off from the rest of the world.
    fn reachable_place(&self, world: &LoadedWorld, flags: &Flags) -> Option<Place> {
        // Doors and portals count as open, since one may have shut behind him in the course of the story.
        let reach = world.planner().ever_reachable();
        // If the whole scene is cut off from the start, any of its floor is as good as another.
        nearest_floor(world, &self.scene, self.at, |place| {
            world[place.scene].is_walkable(world.ground(place), flags)
                && (reach.place(place) || !reach.scene(place.scene))
        })
    }
}

fn nearest_floor(
    world: &GameWorld,
    scene: &str,
    cell: Cell,
    is_allowed: impl Fn(Place) -> bool,
) -> Option<Place> {
    let scene = world.scene(scene)?;
    let centre = world[scene].ground(world[scene].shape.clamp(cell));
    let places = centre.within(SEARCH_RADIUS).map(|cell| (cell - centre, world.place_at(scene, cell)));
    let allowed = places.filter(|&(_, place)| world.is_floor(place) && is_allowed(place));
    allowed.min_by_key(|(offset, _)| offset.u.pow(2) + offset.v.pow(2)).map(|(_, place)| place)
}
