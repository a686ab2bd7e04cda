//! The interface's part in switching games: which screen follows, and the question when a game cannot be saved.

use bevy::{
    prelude::*,
    window::{WindowCloseRequested, WindowFocused},
};

use super::{Localization, Menu, Screen, UiSet, screens};
use crate::{
    play::play_opening,
    save::{SaveNow, SaveProblem, Session, StoreError, Switch, save_and_wait, switch_game},
};

pub(super) fn plugin(app: &mut App) {
    let mut session = app.world_mut().resource_mut::<Session>();
    session.has_title = true;
    let has_saves = session.saves.is_some();
    app.insert_state(if has_saves { Screen::Title } else { Screen::Playing })
        .add_systems(OnEnter(Screen::Title), |mut session: ResMut<Session>| session.look_at_saves())
        .add_systems(OnEnter(Screen::Paused), |mut session: ResMut<Session>| session.list_earlier_saves())
        .add_systems(
            PreUpdate,
            ask_before_closing.run_if(on_message::<WindowCloseRequested>).in_set(UiSet::Act),
        )
        .add_systems(Update, follow_focus.in_set(UiSet::Settings));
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

/// Saves the game and switches. If it cannot be saved, the player is asked first.
pub(super) fn switch(app: &mut World, to: Switch) {
    if save_or_ask(app, to) {
        switch_anyway(app, to);
    }
}

/// Returns whether the game was saved.
fn save_or_ask(app: &mut World, to: Switch) -> bool {
    let Err(error) = save_and_wait(app) else { return true };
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
    if switch_game(app, to) && to != Switch::Quit {
        screens::go_to(app, if to == Switch::Title { Screen::Title } else { Screen::Playing });
        if to == Switch::NewGame {
            app.commands().run_system_cached(play_opening);
        }
    }
}
