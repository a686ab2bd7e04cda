//! Beginning, continuing and leaving a game, and where it and the settings are kept.
//!
//! The folder of saves is locked only while a game is being played, and the save is read again at the moment
//! that a game begins. So a second copy of the program, left on its title screen, never continues from an
//! outdated save.

use std::path::{Path, PathBuf};

use bevy::{
    prelude::*,
    window::{WindowCloseRequested, WindowFocused},
};

use super::{Localization, Menu, Screen, Settings, UiSet, screens};
use crate::{
    play::{
        LoadedWorld,
        save::{self, SaveFailed, SaveFile, SaveFolder, SaveNow, SaveSlot, Snapshot, Store, StoreError},
    },
    world::printable,
};

pub(super) fn plugin(app: &mut App) {
    let has_saves = app.world_mut().get_resource_or_init::<Session>().saves.is_some();
    app.insert_state(if has_saves { Screen::Title } else { Screen::Playing })
        .add_systems(OnEnter(Screen::Title), |mut session: ResMut<Session>| session.look_at_saves())
        .add_systems(OnEnter(Screen::Paused), |mut session: ResMut<Session>| session.list_earlier_saves())
        .add_systems(
            PreUpdate,
            ask_before_closing.run_if(on_message::<WindowCloseRequested>).in_set(UiSet::Act),
        )
        .add_systems(Update, follow_focus.in_set(UiSet::Settings));
}

/// Where settings and saves are kept, and what was found there. The default has no folders: the game begins
/// at once, and saves nothing.
#[derive(Resource, Default)]
pub(crate) struct Session {
    settings: Option<Store>,
    saves: Option<SaveFolder>,
    pub(super) can_continue: bool,
    pub(super) earlier_saves: Vec<SaveFile>,
    /// On the title screen, what is wrong with the saves. In a game, why it is kept aside.
    pub(super) problem: Option<SaveProblem>,
    /// Why the game could not be saved when the player last tried to leave it.
    pub(super) failure: Option<StoreError>,
}

#[derive(Debug)]
pub(super) enum SaveProblem {
    /// A damaged save has been renamed to this.
    SetAside(PathBuf),
    Unusable(StoreError),
}

impl Localization {
    pub(super) fn save_problem(&self, problem: &SaveProblem) -> String {
        match problem {
            SaveProblem::SetAside(path) => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                self.with("save-damaged", [("file", name.into())])
            }
            SaveProblem::Unusable(StoreError::Newer(_)) => self.get("save-newer"),
            SaveProblem::Unusable(StoreError::InUse(_)) => self.get("save-in-use"),
            SaveProblem::Unusable(error) => {
                self.with("save-unreadable", [("reason", error.to_string().into())])
            }
        }
    }

    /// Why a write failed.
    pub(super) fn save_failure(&self, error: &StoreError) -> String {
        let key = if error.is_full_disk() { "save-disk-full" } else { "save-failed" };
        self.with(key, [("reason", error.to_string().into())])
    }
}

/// What the player leaves the present game, or the title screen, for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Switch {
    NewGame,
    Continue,
    /// An index into [`Session::earlier_saves`].
    EarlierSave(usize),
    Title,
    Quit,
}

impl Session {
    /// Reads the settings in `folder`. Without `saves`, no game is saved.
    pub fn open(folder: &Path, saves: Option<SaveFolder>) -> (Self, Settings) {
        let store = Store::new(folder, "settings");
        let found = store.open().inspect_err(|error| warn!("{}", printable(&error.to_string())));
        let session = Self { settings: Some(store), saves, ..default() };
        (session, found.ok().and_then(|found| found.contents).unwrap_or_default())
    }

    /// Reads the latest game as it is now, and notes any problem with it.
    fn read_game(&mut self) -> Option<SaveFile> {
        // A file is set aside only once, so the message about it is kept until a game begins.
        self.problem.take_if(|problem| matches!(problem, SaveProblem::Unusable(_)));
        let saves = self.saves.as_ref()?;
        let file = match saves.game().open() {
            Ok(found) => {
                self.problem = found.damaged.map(SaveProblem::SetAside).or(self.problem.take());
                found.contents.map(|game| saves.latest_file(game)).or_else(|| saves.former_game())
            }
            Err(error) => {
                self.problem = Some(SaveProblem::Unusable(error));
                None
            }
        };
        self.can_continue = file.is_some();
        file
    }

    fn look_at_saves(&mut self) {
        self.read_game();
        self.list_earlier_saves();
        if let Some(Err(error)) = self.saves.as_ref().map(SaveFolder::require_unused) {
            self.problem = Some(SaveProblem::Unusable(error));
        }
    }

    fn list_earlier_saves(&mut self) {
        self.earlier_saves = self.saves.as_ref().map(SaveFolder::earlier_saves).unwrap_or_default();
    }
}

/// Saves when the window loses focus, since a log-off on Windows gives no other warning. Reads the saves
/// again when the title screen regains focus, since another copy of the program may have changed them.
fn follow_focus(
    mut changes: MessageReader<WindowFocused>,
    screen: Res<State<Screen>>,
    mut session: ResMut<Session>,
    mut saves: MessageWriter<SaveNow>,
) {
    match changes.read().last().map(|change| change.focused) {
        Some(true) if *screen == Screen::Title => session.look_at_saves(),
        Some(false) => _ = saves.write(SaveNow),
        _ => {}
    }
}

pub(super) fn change_settings(
    In(new): In<Settings>,
    session: Res<Session>,
    mut settings: ResMut<Settings>,
    mut failures: MessageWriter<SaveFailed>,
) {
    failures.write_batch(session.settings.as_ref().and_then(|store| store.write(&new).err()).map(SaveFailed));
    *settings = new;
}

/// Saves the game and switches. If it cannot be saved, the player is asked first.
pub(super) fn switch(app: &mut World, to: Switch) {
    if save_or_ask(app, to) {
        switch_anyway(app, to);
    }
}

/// Returns whether the game was saved.
fn save_or_ask(app: &mut World, to: Switch) -> bool {
    let Err(error) = save::save_and_wait(app) else { return true };
    app.resource_mut::<Session>().failure = Some(error);
    app.resource_mut::<NextState<Menu>>().set(Menu::Unsaved(to));
    false
}

/// Takes back a request to close the window if the game cannot be saved. A second request is let through.
fn ask_before_closing(app: &mut World) {
    if *app.resource::<State<Menu>>() != Menu::Unsaved(Switch::Quit) && !save_or_ask(app, Switch::Quit) {
        app.resource_mut::<Messages<WindowCloseRequested>>().clear();
    }
}

pub(super) fn switch_anyway(app: &mut World, to: Switch) {
    save::stop_saving(app);
    let new_game = Snapshot::new_game(app.resource::<LoadedWorld>());
    let mut session = app.resource_mut::<Session>();
    // The lock is taken first, so that no other copy can write between the reading and the playing.
    let lock = |session: &Session| session.saves.clone().map(|saves| (saves.lock(), saves));
    let (lock, file) = match to {
        Switch::Quit => {
            app.write_message(AppExit::Success);
            return;
        }
        Switch::Title => {
            new_game.restore(app);
            return screens::go_to(app, Screen::Title);
        }
        Switch::NewGame => (lock(&session), None),
        Switch::Continue => (lock(&session), session.read_game()),
        Switch::EarlierSave(index) => (lock(&session), session.earlier_saves.get(index).cloned()),
    };
    if file.is_none() && to != Switch::NewGame {
        return;
    }
    let (slot, problem) = lock.map(|(lock, saves)| SaveSlot::open(&saves, lock, file.as_ref())).unzip();
    if let Some(Some(error)) = &problem {
        warn!("this game will be saved under Earlier saves: {}", printable(&error.to_string()));
    }
    let is_on_disk =
        session.saves.as_ref().zip(file.as_ref()).is_some_and(|(saves, file)| saves.is_latest(file));
    session.problem = problem.flatten().map(SaveProblem::Unusable);

    file.map_or(new_game, |file| file.game).restore(app);
    if let Some(mut slot) = slot {
        // Writing a game that was only continued would push out the previous save.
        if is_on_disk {
            slot.mark_saved(Snapshot::take(app));
        }
        app.insert_resource(slot);
        app.write_message_batch((!is_on_disk).then_some(SaveNow));
    }
    screens::go_to(app, Screen::Playing);
}
