//! The states of the interface: a [`Screen`], and perhaps a [`Menu`] that is shown in its place.
//! Game time stands still while the player is not playing, except behind the title.

use bevy::{ecs::message::signal_message_update_system, prelude::*};

use super::UiSet;
use crate::{
    audio::TitleShown,
    play::{Dialogue, Progress},
    save::Switch,
    world::QuestId,
};

pub(super) fn plugin(app: &mut App) {
    let is_paused = |time: Res<Time<Virtual>>| time.is_paused();
    app.init_state::<Menu>()
        .add_systems(
            Update,
            (show_ending.run_if(is_playing), (pause_time, note_title).run_if(screen_or_menu_changed))
                .in_set(UiSet::Settings),
        )
        // Bevy drops old messages only after a fixed tick, and a paused game has none.
        .add_systems(Last, signal_message_update_system.run_if(is_paused));
}

#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Screen {
    Title,
    Playing,
    Paused,
}

/// Closing a menu goes back to the [`Screen`] that it was opened from.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Menu {
    #[default]
    None,
    ConfirmNewGame,
    EarlierSaves,
    /// Asks whether to delete the save with this index in the session's list.
    ConfirmDelete(usize),
    Character,
    /// All that was said. It holds how many pages back from the latest.
    History(usize),
    /// Asks whether to switch, since the game could not be saved.
    Unsaved(Switch),
    Help,
    Settings,
    WorldMap,
    /// Holds the quest whose page is open, or `None` for the latest quest.
    Journal(Option<QuestId>),
    Clues,
    Ending,
    Credits,
}

/// While true, the tracker shows one quest and no hint.
#[derive(Resource, Default)]
pub(super) struct TrackerFolded(pub bool);

pub(super) fn is_playing(screen: Res<State<Screen>>, menu: Res<State<Menu>>) -> bool {
    *screen == Screen::Playing && *menu == Menu::None
}

pub(super) fn screen_or_menu_changed(screen: Res<State<Screen>>, menu: Res<State<Menu>>) -> bool {
    screen.is_changed() || menu.is_changed()
}

/// Shows `screen`, with no menu over it.
pub(super) fn go_to(app: &mut World, screen: Screen) {
    app.resource_mut::<NextState<Screen>>().into_inner().set_if_neq(screen);
    app.resource_mut::<NextState<Menu>>().into_inner().set_if_neq(Menu::None);
}

fn show_ending(progress: Res<Progress>, dialogue: Res<Dialogue>, mut menu: ResMut<NextState<Menu>>) {
    if progress.ending.is_some() && !dialogue.is_open() {
        menu.set(Menu::Ending);
    }
}

fn note_title(screen: Res<State<Screen>>, mut title: ResMut<TitleShown>) {
    title.0 = *screen == Screen::Title;
}

/// Time that the host app has paused stays paused.
fn pause_time(
    screen: Res<State<Screen>>,
    menu: Res<State<Menu>>,
    mut time: ResMut<Time<Virtual>>,
    mut has_paused: Local<bool>,
) {
    match (screen.get(), menu.get()) {
        (Screen::Title, _) | (Screen::Playing, Menu::None) => {
            if std::mem::take(&mut *has_paused) {
                time.unpause();
            }
        }
        _ => {
            *has_paused |= !time.is_paused();
            time.pause();
        }
    }
}
