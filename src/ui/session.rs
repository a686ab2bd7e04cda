//! Beginning, continuing and leaving a game, and where it and the settings are kept.
//!
//! The folder of saves is locked only while a game is being played, and the save is read again at the moment
//! that a game begins. So a second copy of the program, left on its title screen, never continues from an
//! outdated save.

use std::path::{Path, PathBuf};

use bevy::{prelude::*, window::WindowFocused};

use super::{Localization, Screen, Settings, UiSet, screens};
use crate::{
    play::{
        LoadedWorld,
        save::{self, SaveFailed, SaveFolder, SaveNow, SaveSlot, Snapshot, Store, StoreError},
    },
    world::printable,
};

pub(super) fn plugin(app: &mut App) {
    let has_saves = app.world_mut().get_resource_or_init::<Session>().saves.is_some();
    app.insert_state(if has_saves { Screen::Title } else { Screen::Playing })
        .add_systems(OnEnter(Screen::Title), |mut session: ResMut<Session>| session.look_at_saves())
        .add_systems(OnEnter(Screen::Paused), |mut session: ResMut<Session>| session.list_checkpoints())
        .add_systems(Update, follow_focus.in_set(UiSet::Settings));
}

/// Where settings and saves are kept, and what was found there. The default has no folders: the game begins
/// at once, and saves nothing.
#[derive(Resource, Default)]
pub(crate) struct Session {
    settings: Option<Store>,
    saves: Option<SaveFolder>,
    /// A game that was left for the title screen and could not be written. Continue goes back to it.
    unsaved: Option<Snapshot>,
    pub(super) can_continue: bool,
    /// The latest first.
    pub(super) checkpoints: Vec<Snapshot>,
    /// On the title screen, what is wrong with the saves. In a game, why it is not being saved.
    pub(super) problem: Option<SaveProblem>,
}

#[derive(Debug)]
pub(super) enum SaveProblem {
    /// A damaged save has been renamed to this.
    SetAside(PathBuf),
    Unusable(StoreError),
}

impl SaveProblem {
    pub fn describe(&self, locale: &Localization) -> String {
        match self {
            Self::SetAside(path) => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                locale.with("save-damaged", [("file", name.into())])
            }
            Self::Unusable(StoreError::Newer(_)) => locale.get("save-newer"),
            Self::Unusable(StoreError::InUse(_)) => locale.get("save-in-use"),
            Self::Unusable(error) => locale.with("save-unreadable", [("reason", error.to_string().into())]),
        }
    }
}

/// Which game to begin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Start {
    NewGame,
    Continue,
    /// An index into [`Session::checkpoints`].
    Checkpoint(usize),
}

impl Session {
    /// Reads the settings in `folder`. If `world` is given, its saves are in the subfolder `saves/WORLD`.
    pub fn open(folder: &Path, world: Option<&str>) -> (Self, Settings) {
        let store = Store::new(folder, "settings");
        let found = store.open().inspect_err(|error| warn!("{}", printable(&error.to_string())));
        let saves = world.map(|world| SaveFolder::new(&folder.join("saves").join(world)));
        let session = Self { settings: Some(store), saves, ..default() };
        (session, found.ok().and_then(|found| found.contents).unwrap_or_default())
    }

    /// Reads the saved game as it is now, and notes any problem with it.
    fn read_game(&mut self) -> Option<Snapshot> {
        // A file is set aside only once, so the message about it is kept until a game begins.
        self.problem.take_if(|problem| matches!(problem, SaveProblem::Unusable(_)));
        let game = match self.saves.as_ref().map(|saves| saves.game().open()) {
            Some(Ok(found)) => {
                self.problem = found.damaged.map(SaveProblem::SetAside).or(self.problem.take());
                found.contents
            }
            Some(Err(error)) => {
                self.problem = Some(SaveProblem::Unusable(error));
                None
            }
            None => None,
        };
        let game = self.unsaved.clone().or(game);
        self.can_continue = game.is_some();
        game
    }

    fn look_at_saves(&mut self) {
        self.read_game();
        self.list_checkpoints();
        if let Some(Err(error)) = self.saves.as_ref().map(SaveFolder::require_unused) {
            self.problem = Some(SaveProblem::Unusable(error));
        }
    }

    fn list_checkpoints(&mut self) {
        self.checkpoints = self.saves.as_ref().map(SaveFolder::checkpoints).unwrap_or_default();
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

pub(super) fn start_game(app: &mut World, start: Start) {
    save::stop_saving(app);
    let new_game = Snapshot::new_game(app.resource::<LoadedWorld>());
    let mut session = app.resource_mut::<Session>();
    // The lock is taken first, so that no other copy can write between the reading and the playing.
    let slot = session.saves.as_ref().map(|saves| {
        let slot = SaveSlot::open(saves)?;
        // If the old game cannot be set aside, the new one goes unsaved and does not overwrite it.
        if start != Start::Continue {
            saves.game().retire::<Snapshot>()?;
        }
        Ok(slot)
    });
    let game = match start {
        Start::NewGame => Some(new_game),
        Start::Continue => session.read_game(),
        Start::Checkpoint(index) => session.checkpoints.get(index).cloned(),
    };
    let Some(game) = game else { return };

    let is_on_disk = start == Start::Continue && session.unsaved.is_none();
    (session.unsaved, session.problem) = (None, None);
    match slot {
        Some(Ok(slot)) => app.insert_resource(slot),
        Some(Err::<_, StoreError>(error)) => {
            warn!("this game will not be saved: {}", printable(&error.to_string()));
            session.problem = Some(SaveProblem::Unusable(error));
        }
        None => {}
    }
    game.restore(app);
    // A game that was only continued is on disk already, and writing it would push out the previous save.
    if is_on_disk && app.contains_resource::<SaveSlot>() {
        let game = Snapshot::take(app);
        app.resource_mut::<SaveSlot>().mark_saved(game);
    } else {
        app.write_message(SaveNow);
    }
    screens::go_to(app, Screen::Playing);
}

pub(super) fn leave_for_title(app: &mut World) {
    let is_locked_out = app.resource::<Session>().problem.is_some();
    if !save::stop_saving(app) && !is_locked_out {
        app.resource_mut::<Session>().unsaved = Some(Snapshot::take(app));
    }
    Snapshot::new_game(app.resource::<LoadedWorld>()).restore(app);
    screens::go_to(app, Screen::Title);
}
