//! Beginning, continuing and leaving a game, and where it and the settings are kept.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{Screen, Screens, Settings};
use crate::play::{
    Stage,
    save::{self, SaveFailed, SaveSlot, Snapshot, Store, StoreError},
};

pub(super) fn plugin(app: &mut App) {
    let session = app.world_mut().get_resource_or_init::<Session>();
    if session.saves.is_some() {
        app.insert_resource(Screens(vec![Screen::Title]));
    }
}

/// Without stores, the game begins at once and keeps nothing.
#[derive(Resource, Default)]
pub(crate) struct Session {
    settings: Option<Store>,
    saves: Option<Store>,
    /// The game that Continue would load.
    pub(super) saved: Option<Snapshot>,
    pub(super) trouble: Option<Trouble>,
}

/// What the title screen must say about the saves.
#[derive(Debug)]
pub(super) enum Trouble {
    SetAside(PathBuf),
    Unusable(StoreError),
}

impl Session {
    /// Reads the settings in `folder`, and the saves in its subfolder `saves/WORLD` if `world` is given.
    pub fn open(folder: &Path, world: Option<&str>) -> (Self, Settings) {
        let store = Store::new(folder, "settings");
        let settings = store
            .open()
            .inspect_err(|error| eprintln!("warning: {error}"))
            .ok()
            .and_then(|found| found.contents);
        let saves = world.map(|world| Store::new(&folder.join("saves").join(world), "save"));
        let mut session = Self { settings: Some(store), saves, ..default() };
        match session.saves.as_ref().map(Store::open) {
            Some(Ok(found)) => {
                (session.saved, session.trouble) = (found.contents, found.damaged.map(Trouble::SetAside));
            }
            Some(Err(error)) => session.trouble = Some(Trouble::Unusable(error)),
            None => {}
        }
        (session, settings.unwrap_or_default())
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

pub(super) fn new_game(app: &mut World) {
    let mut store = app.resource::<Session>().saves.clone();
    // If the old game cannot be kept safe, the new one goes unsaved and does not overwrite it.
    if let Some(error) = store.as_ref().and_then(|store| store.retire::<Snapshot>().err()) {
        app.write_message(SaveFailed(error));
        store = None;
    }
    begin(app, Snapshot::new_game(app.resource::<Stage>().world()), store);
    save::save_now(app);
}

pub(super) fn continue_game(app: &mut World) {
    let session = app.resource::<Session>();
    if let Some(saved) = session.saved.clone() {
        begin(app, saved, session.saves.clone());
    }
}

fn begin(app: &mut World, game: Snapshot, store: Option<Store>) {
    game.restore(app);
    if let Some(store) = store {
        app.insert_resource(SaveSlot(store));
        app.resource_mut::<Session>().trouble = None;
    }
    app.resource_mut::<Screens>().0.clear();
}

pub(super) fn leave_for_title(app: &mut World) {
    save::save_now(app);
    app.resource_mut::<Session>().saved = Some(Snapshot::take(app));
    app.remove_resource::<SaveSlot>();
    Snapshot::new_game(app.resource::<Stage>().world()).restore(app);
    app.insert_resource(Screens(vec![Screen::Title]));
}
