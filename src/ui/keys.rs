//! The keyboard.

use bevy::prelude::*;

use super::{Action, Screen, Screens, Session, Settings, UiSet, chart::Search};
use crate::{
    play::{
        Route, Stage,
        story::{Dialogue, Errand, Errands, Intent, Progress},
    },
    view::{DebugView, Drawn},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, (press_keys, press_debug_keys).in_set(UiSet::Listen));
}

pub(super) fn press_keys(
    keys: Res<ButtonInput<KeyCode>>,
    screens: Res<Screens>,
    session: Res<Session>,
    settings: Res<Settings>,
    search: Res<Search>,
    stage: Res<Stage>,
    route: Res<Route>,
    errands: Res<Errands>,
    dialogue: Res<Dialogue>,
    progress: Res<Progress>,
    mut actions: MessageWriter<Action>,
) {
    use KeyCode::{Enter, Escape, F1, F11, KeyM, NumpadEnter, Space};
    // Standing in a fight is not busy: told to stop, he would only defend himself again.
    let is_on_errand = errands.current().is_some_and(|errand| !matches!(errand, Errand::Approach(..)));
    let is_busy = dialogue.is_open() || is_on_errand || route.goal().is_some();
    let go_on = || match errands.paused() {
        _ if dialogue.is_open() => Some(Intent::ReadOn),
        _ if errands.current().is_some() => None,
        Some(_) => Some(Intent::Resume),
        None => progress
            .active(stage.world())
            .first()
            .map(|&(quest, _)| Intent::Pursue(Errand::for_quest(&progress, quest))),
    };
    actions.write_batch(keys.get_just_pressed().filter_map(|key| {
        Some(match (key, screens.top()) {
            (F11, _) => Action::Change(Settings { full_screen: !settings.full_screen, ..settings.clone() }),
            (Escape, None) if is_busy => Action::Play(Intent::Stop),
            (Escape, None) => Action::Open(Screen::Pause),
            (Escape, Some(_)) | (F1, Some(Screen::Help)) => Action::Back,
            (F1, _) => Action::Open(Screen::Help),
            (KeyM, None) => Action::Open(Screen::Chart),
            (KeyM, Some(Screen::Chart)) if !search.is_typing => Action::Back,
            (Space | Enter | NumpadEnter, None) => Action::Play(go_on()?),
            (Enter | NumpadEnter, Some(Screen::Title)) if session.saved.is_some() => Action::Continue,
            (Enter | NumpadEnter, Some(Screen::Title)) => Action::NewGame,
            _ => return None,
        })
    }));
}

fn press_debug_keys(keys: Res<ButtonInput<KeyCode>>, mut debug: ResMut<DebugView>, mut drawn: ResMut<Drawn>) {
    if keys.just_pressed(KeyCode::F3) {
        debug.0 = !debug.0;
    }
    if keys.just_pressed(KeyCode::F4) {
        drawn.toggle_fix_up();
    }
}
