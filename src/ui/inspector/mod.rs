//! The designer's panel, which F2 opens in a world that is played with `--world`.
//!
//! Its first change ends the saving of the game in progress, so no save ever holds one.

mod panel;
mod reasons;

use std::{
    path::{MAIN_SEPARATOR, Path},
    thread::JoinHandle,
};

use bevy::prelude::*;

use super::UiSet;
use crate::{
    play::{Progress, Stage, TravelPlugin, WorldFlags},
    playtest::{Playtest, Setback},
    prove::Aim,
    save::{Snapshot, save_and_wait, stop_saving},
    source::Report,
    story::QuestState,
    world::{FlagId, ItemId, QuestId, StepId},
};

pub(super) fn plugin(app: &mut App) {
    let has_arrived =
        |inspector: Res<Inspector>| inspector.jump.as_ref().is_some_and(JoinHandle::is_finished);
    let finish_jump = finish_jump.run_if(resource_exists::<Inspector>.and_then(has_arrived));
    app.add_systems(PreUpdate, finish_jump.in_set(UiSet::Act)).add_plugins(panel::plugin);
}

/// Present only while the world's files are watched.
#[derive(Resource)]
pub(crate) struct Inspector {
    /// The report of loading the world that is being played, which knows its files and lines.
    pub report: Report,
    /// The start of those files' names, which is left out.
    folder: String,
    is_open: bool,
    tab: Tab,
    /// The play-through to a step, which goes on in the background.
    jump: Option<JoinHandle<Result<Snapshot, String>>>,
    /// What has come of the latest request, if the game does not show that.
    news: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tab {
    Quests,
    Flags,
    Items,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Request {
    OpenOrClose,
    Show(Tab),
    Switch(FlagId),
    SetCount(ItemId, u32),
    /// Sets how many of a quest's steps are finished, with no reward given or taken back.
    SetSteps(QuestId, usize),
    /// Plays a new game until this step is in hand.
    JumpTo(StepId),
}

impl Inspector {
    pub fn new(folder: &Path, report: Report) -> Self {
        let folder = folder.join("").to_string_lossy().replace(MAIN_SEPARATOR, "/");
        Self { report, folder, is_open: false, tab: Tab::Quests, jump: None, news: String::new() }
    }
}

pub(super) fn carry_out(app: &mut World, request: Request) {
    let stage = app.resource::<Stage>().clone();
    let Some(mut inspector) = app.get_resource_mut::<Inspector>() else { return };
    match request {
        Request::OpenOrClose => inspector.is_open = !inspector.is_open,
        Request::Show(tab) => inspector.tab = tab,
        Request::JumpTo(_) if inspector.jump.is_some() => {}
        Request::JumpTo(step) => {
            inspector.news =
                format!("Playing a new game up to step {} of {}...", step.index + 1, stage[step.quest].id);
            inspector.jump = Some(std::thread::spawn(move || play_until(stage, step)));
        }
        Request::Switch(flag) => change(app, |app| {
            let mut flags = app.resource_mut::<WorldFlags>();
            if flags.contains(flag) { flags.remove(flag) } else { flags.insert(flag) }
        }),
        Request::SetCount(item, count) => change(app, |app| {
            let story = &mut app.resource_mut::<Progress>().into_inner().0;
            story.set_carried(item, count);
            story.fill_slots(&stage);
        }),
        Request::SetSteps(quest, step) => change(app, |app| {
            let story = &mut app.resource_mut::<Progress>().into_inner().0;
            story.quests[quest.index()] = QuestState { step, count: 0 };
            story.failed.remove(&quest);
        }),
    }
}

/// Saves the game as it was played, ends the saving, and only then makes the change.
fn change(app: &mut World, make: impl FnOnce(&mut World)) {
    app.resource_mut::<Inspector>().news = match save_and_wait(app) {
        Ok(()) => {
            stop_saving(app);
            make(app);
            // This makes the story catch up.
            app.resource_mut::<WorldFlags>().set_changed();
            String::new()
        }
        Err(error) => format!("Nothing was changed, since the game could not be saved first: {error}"),
    };
}

fn play_until(stage: Stage, step: StepId) -> Result<Snapshot, String> {
    let on_news = &mut |_| {};
    let mut playtest = Playtest::new(TravelPlugin::on(stage), on_news);
    match playtest.play(&Aim::Hold(step)) {
        Ok(()) => Ok(playtest.save()),
        Err(Setback::NoLine) => Err("No order of play comes to rest with that step in hand.".into()),
        Err(setback) => Err(format!("The play was stuck: {}", playtest.explain(step, &setback))),
    }
}

fn finish_jump(app: &mut World) {
    let Some(jump) = app.resource_mut::<Inspector>().jump.take() else { return };
    match jump.join().unwrap_or_else(|_| Err("The play ended in a fault of the game.".into())) {
        Ok(game) => change(app, |app| game.restore(app)),
        Err(reason) => app.resource_mut::<Inspector>().news = reason,
    }
}
