//! The story's state as a resource, and the one way to change it.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Hero, PlaySet, QuestNews, Seen, Stage, Teleport, Walker, WorldFlags, reset::GameStateApp,
    schedule::StorySet,
};
use crate::{
    story::{Counts, Deed, Journal, Known, Said, StoryEvent, StoryState},
    world::{ActorId, Flags, Place, StepId},
};

/// How many of the latest lines and replies the history keeps.
const HISTORY_LINES: usize = 5000;

pub(super) fn plugin(app: &mut App) {
    let wait = |mut deeds: Deeds| deeds.apply(&Deed::Wait);
    app.init_game_resource::<Progress>()
        .init_game_resource::<Seen>()
        .init_game_resource::<TimePlayed>()
        .add_systems(FixedUpdate, |time: Res<Time>, mut played: ResMut<TimePlayed>| played.0 += time.delta())
        .init_game_resource::<PendingMove>()
        .add_game_message::<Deed>()
        .add_game_message::<StoryEvent>()
        .add_game_message::<QuestNews>()
        .add_systems(FixedUpdate, end_move.in_set(PlaySet::Follow))
        .add_systems(
            FixedUpdate,
            wait.run_if(resource_changed::<WorldFlags>).before(StorySet::Spawn).in_set(PlaySet::React),
        )
        .add_systems(
            FixedUpdate,
            (
                enter_scene.run_if(resource_changed::<Stage>).before(StorySet::Spawn),
                pay_tolls.after(StorySet::Timers),
            )
                .in_set(PlaySet::React),
        );
}

impl Message for StoryEvent {}

/// Each deed is sent once it has been applied.
impl Message for Deed {}

/// Whether a reward or a defeat has moved the hero, and he has yet to be put down. Nothing more happens where he was.
#[derive(Resource, Default, Deref)]
pub(crate) struct PendingMove(bool);

/// The game time since this game began, over all the times that it was loaded.
#[derive(Resource, Default)]
pub(crate) struct TimePlayed(pub std::time::Duration);

/// What the hero has done and carries. It changes only by what happens in the game; see [`Intent`](crate::play::Intent).
#[derive(Resource, Clone, Debug, PartialEq, Deref)]
pub struct Progress(pub(crate) StoryState);

#[cfg(test)]
impl Progress {
    pub(crate) fn state_mut(&mut self) -> &mut StoryState {
        &mut self.0
    }
}

impl FromWorld for Progress {
    fn from_world(app: &mut World) -> Self {
        Self(StoryState::new(app.resource::<Stage>()))
    }
}

/// Applies deeds to the [`Progress`] and the [`WorldFlags`], and writes the events that they yield.
#[derive(SystemParam)]
pub(crate) struct Deeds<'w> {
    stage: Res<'w, Stage>,
    progress: ResMut<'w, Progress>,
    flags: ResMut<'w, WorldFlags>,
    seen: ResMut<'w, Seen>,
    pending_move: ResMut<'w, PendingMove>,
    done: MessageWriter<'w, Deed>,
    events: MessageWriter<'w, StoryEvent>,
    news: MessageWriter<'w, QuestNews>,
    teleports: MessageWriter<'w, Teleport>,
}

impl Deeds<'_> {
    pub fn apply(&mut self, deed: &Deed) {
        // Working on a copy keeps the flags from being marked as changed by every deed.
        let mut flags = self.flags.0.clone();
        let mut known = QuestNews::known_quests(&self.stage, &self.progress, &flags);
        for event in self.progress.0.apply(&self.stage, &mut flags, deed) {
            self.news.write_batch(QuestNews::of(&self.stage, &self.progress, &mut known, event));
            event.destination().into_iter().for_each(|place| self.move_hero(place));
            self.events.write(event);
        }
        self.done.write(deed.clone());
        self.flags.reborrow().map_unchanged(|flags| &mut flags.0).set_if_neq(flags);
    }

    pub fn move_hero(&mut self, to: Place) {
        self.teleports.write(Teleport(to));
        self.pending_move.0 = true;
    }

    /// Records that the hero has talked to, used or struck `actor`.
    pub fn meet(&mut self, actor: ActorId) {
        self.seen.met.insert(actor);
    }

    /// Adds to the journal, unless an earlier conversation of `step` has said the same. This conversation began when
    /// the quest had `earlier` entries.
    pub fn record(&mut self, step: StepId, said: Said, earlier: usize) {
        let first = *self.seen.first_entries.entry(step).or_insert(earlier);
        let (key, keys) = (said.key(&self.stage), self.seen.journal.0.entry(step.quest).or_default());
        if keys.get(first..earlier).is_some_and(|said_before| said_before.contains(&key)) {
            return;
        }
        keys.push(key);
        if let Some(counts) = self.counts_in(said) {
            self.seen.counts_said.insert(key, counts);
        }
    }

    /// Adds to the history of all that was said.
    pub fn remember(&mut self, said: Said) {
        let entry = (said.key(&self.stage), self.counts_in(said));
        if self.seen.history.len() >= HISTORY_LINES {
            self.seen.history.pop_front();
        }
        self.seen.history.push_back(entry);
    }

    /// What the counters stand at, if `said` shows one.
    fn counts_in(&self, said: Said) -> Option<Counts> {
        let shows_one = self.stage.translations.show_counters.contains(said.words(&self.stage)?.english());
        shows_one.then(|| self.progress.counts(&self.stage))
    }

    pub fn journal(&self) -> &Journal {
        &self.seen.journal
    }

    pub fn rules(&self) -> Known<'_> {
        self.progress.rules(&self.stage, &self.flags)
    }

    pub fn world(&self) -> &Stage {
        &self.stage
    }

    pub fn state(&self) -> &StoryState {
        &self.progress
    }

    pub fn flags(&self) -> &Flags {
        &self.flags
    }

    pub fn is_moving_hero(&self) -> bool {
        self.pending_move.0
    }

    /// Whether `hero` is at one place of the story, so that a deed has only one meaning.
    pub fn is_settled(&self, hero: &Walker) -> bool {
        !self.is_moving_hero() && !hero.is_between_places(&self.stage, &self.flags)
    }

    /// Whether the state has changed since this system last ran.
    pub fn is_changed(&self) -> bool {
        self.progress.is_changed()
    }
}

/// A toll is paid as its portal fires, so that nothing can use it up during the crossing.
fn pay_tolls(time: Res<Time>, hero: Single<&Walker, With<Hero>>, mut deeds: Deeds) {
    if let Some(portal) =
        hero.crossing.as_ref().filter(|it| it.has_just_begun(&time)).and_then(|it| it.portal)
    {
        deeds.apply(&Deed::Cross(portal));
    }
}

fn end_move(mut pending: ResMut<PendingMove>) {
    pending.0 = false;
}

fn enter_scene(stage: Res<Stage>, mut deeds: Deeds) {
    deeds.apply(&Deed::Enter(stage.scene()));
}
