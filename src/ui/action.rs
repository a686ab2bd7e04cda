//! Everything that a button or a key can do.

use bevy::prelude::*;

use super::{
    Menu, Screen, Settings, UiSet,
    input::{Control, Device},
    inspector,
    screens::{self, TrackerFolded},
    scrolling::scroll_page,
    settings::change_settings,
    speech_pages::Pages,
    switching::{switch, switch_anyway},
};
use crate::{
    play::Intent,
    save::Switch,
    view::{CameraRig, DebugView, DrawnLayers},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Action>().add_systems(PreUpdate, carry_out.in_set(UiSet::Act));
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SaveRequest {
    New,
    Quick,
    QuickLoad,
    /// Deletes the save with this index in the session's list.
    Delete(usize),
}

/// As a component, it is what a button does.
#[derive(Component, Message, Clone, Debug, PartialEq)]
pub(super) enum Action {
    /// Passes an intent on to the rules, and goes back to the game.
    Play(Intent),
    Pause,
    FoldTracker,
    Open(Menu),
    /// Closes the menu, or else ends the pause.
    Back,
    Change(Settings),
    /// Waits for a key or a button to bind to this control.
    Rebind(Control, Device),
    /// In notches of the wheel.
    Zoom(f32),
    /// Scrolls the largest list on the page, in notches of the wheel.
    Scroll(f32),
    SwitchDebugView,
    SwitchFixUp,
    Inspect(inspector::Request),
    Save(SaveRequest),
    Switch(Switch),
    /// Switches, although the game could not be saved.
    SwitchAnyway(Switch),
}

fn carry_out(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    screen: Res<State<Screen>>,
    menu: Res<State<Menu>>,
    mut intents: MessageWriter<Intent>,
    mut pages: ResMut<Pages>,
    mut folded: ResMut<TrackerFolded>,
    (mut rig, mut debug, mut drawn): (Option<ResMut<CameraRig>>, ResMut<DebugView>, ResMut<DrawnLayers>),
) {
    let go_to = |screen| move |app: &mut World| screens::go_to(app, screen);
    for action in actions.read().cloned() {
        match action {
            Action::Play(_) if *screen == Screen::Title => {}
            Action::Play(Intent::ReadOn) if !pages.is_last() => pages.turn(),
            Action::Play(Intent::Choose(_)) if !pages.is_last() => {}
            // `saving.rs` carries out the first two, after it has taken a picture, and `rebinding.rs` the last.
            Action::Pause | Action::Save(_) | Action::Rebind(..) => {}
            Action::Zoom(notches) => rig.iter_mut().for_each(|rig| rig.zoom_by(notches)),
            Action::Scroll(notches) => commands.run_system_cached_with(scroll_page, notches),
            Action::SwitchDebugView => debug.0 = !debug.0,
            Action::SwitchFixUp => drawn.toggle_fix_up(),
            Action::FoldTracker => folded.0 = !folded.0,
            Action::Play(intent) => {
                intents.write(intent);
                if (screen.get(), menu.get()) != (&Screen::Playing, &Menu::None) {
                    commands.queue(go_to(Screen::Playing));
                }
            }
            Action::Open(menu) => commands.set_state_if_neq(menu),
            Action::Back => match (screen.get(), menu.get()) {
                (Screen::Paused, Menu::None) => commands.set_state(Screen::Playing),
                (_, menu) => {
                    intents.write_batch((*menu == Menu::Ending).then_some(Intent::DismissEnding));
                    commands.set_state_if_neq(Menu::None);
                }
            },
            Action::Change(settings) => commands.run_system_cached_with(change_settings, settings),
            Action::Inspect(request) => {
                commands.queue(move |app: &mut World| inspector::carry_out(app, request));
            }
            Action::Switch(to) => commands.queue(move |app: &mut World| switch(app, to)),
            Action::SwitchAnyway(to) => commands.queue(move |app: &mut World| switch_anyway(app, to)),
        }
    }
}
