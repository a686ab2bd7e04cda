//! Beginning, continuing and leaving a game.
//!
//! The folder of saves is locked only while a game is being played, and the save is read again at the moment
//! that a game begins. So a second copy of the program, left on its title screen, never continues from an
//! outdated save.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{
    SaveNow, Snapshot, StoreError,
    autosave::stop_saving,
    folder::{SaveFile, SaveFolder, SaveKind},
    slot::SaveSlot,
    store::Store,
};
use crate::{play::Stage, source::printable};

/// Where settings and saves are kept, and what was found there. The default has no folders, and saves nothing.
#[derive(Resource, Default)]
pub(crate) struct Session {
    pub settings: Option<Store>,
    pub saves: Option<SaveFolder>,
    /// An interface lets the player choose a game. Without one, the latest is continued at once.
    pub has_title: bool,
    pub can_continue: bool,
    /// The automatic save, as it was when the others were listed.
    pub latest: Option<SaveFile>,
    pub earlier_saves: Vec<SaveFile>,
    /// On the title screen, what is wrong with the saves. In a game, why it is kept aside.
    pub problem: Option<SaveProblem>,
    /// Why the game could not be saved when the player last tried to leave it.
    pub failure: Option<StoreError>,
}

#[derive(Debug)]
pub(crate) enum SaveProblem {
    /// A damaged save has been renamed to this.
    SetAside(PathBuf),
    Unusable(StoreError),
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

    pub fn look_at_saves(&mut self) {
        self.read_game();
        self.list_earlier_saves();
        if let Some(Err(error)) = self.saves.as_ref().map(SaveFolder::require_unused) {
            self.problem = Some(SaveProblem::Unusable(error));
        }
    }

    pub fn list_earlier_saves(&mut self) {
        self.earlier_saves = self.saves.as_ref().map(SaveFolder::earlier_saves).unwrap_or_default();
        self.latest = self.saves.as_ref().and_then(|saves| SaveFile::read(saves.game().path().to_owned()));
    }

    /// The index of the save that the player made last.
    pub fn newest_copy(&self) -> Option<usize> {
        let (_, path) = self.saves.as_ref()?.newest_copy()?;
        self.earlier_saves.iter().position(|file| file.path == path)
    }

    pub fn can_delete(&self, file: &SaveFile) -> bool {
        self.saves.as_ref().is_some_and(|saves| saves.holds(file))
    }

    /// Deletes one of the earlier saves, and its picture.
    pub fn delete(&mut self, index: usize) -> Result<(), StoreError> {
        let Some(file) = self.earlier_saves.get(index).filter(|file| self.can_delete(file)) else {
            return Ok(());
        };
        std::fs::remove_file(&file.path).map_err(|error| StoreError::Io(file.path.clone(), error))?;
        // Few saves have a picture.
        _ = std::fs::remove_file(file.picture_path());
        self.list_earlier_saves();
        Ok(())
    }
}

/// Writes the game in progress to a new file, which nothing replaces. `None` if this game is not being saved.
pub(crate) fn save_copy(app: &mut World, kind: SaveKind) -> Option<Result<SaveFile, StoreError>> {
    let game = Snapshot { playthrough: app.get_resource::<SaveSlot>()?.playthrough, ..Snapshot::take(app) };
    Some(app.resource::<Session>().saves.as_ref()?.add_copy(game, kind))
}

/// Leaves the present game, saved if it can be, and goes on to `to`. Returns false if there is no such game.
pub(crate) fn switch_game(app: &mut World, to: Switch) -> bool {
    stop_saving(app);
    let new_game = Snapshot::new_game(app.resource::<Stage>());
    let mut session = app.resource_mut::<Session>();
    // The lock is taken first, so that no other copy can write between the reading and the playing.
    let lock = |session: &Session| session.saves.clone().map(|saves| (saves.lock(), saves));
    let (lock, file) = match to {
        Switch::Quit => {
            app.write_message(AppExit::Success);
            return true;
        }
        Switch::Title => {
            new_game.restore(app);
            return true;
        }
        Switch::NewGame => (lock(&session), None),
        Switch::Continue => (lock(&session), session.read_game()),
        Switch::EarlierSave(index) => {
            let as_it_is_now = |listed: SaveFile| SaveFile::read(listed.path.clone()).unwrap_or(listed);
            (lock(&session), session.earlier_saves.get(index).cloned().map(as_it_is_now))
        }
    };
    if file.is_none() && to != Switch::NewGame {
        return false;
    }
    let (slot, problem) = lock.map(|(lock, saves)| SaveSlot::open(&saves, lock, file.as_ref())).unzip();
    if let Some(Some(error)) = &problem {
        warn!("this game will be saved under Saved games: {}", printable(&error.to_string()));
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
    true
}

pub(super) fn begin_without_title(app: &mut World) {
    let session = app.resource::<Session>();
    if session.saves.is_some() && !session.has_title && !switch_game(app, Switch::Continue) {
        switch_game(app, Switch::NewGame);
    }
}
