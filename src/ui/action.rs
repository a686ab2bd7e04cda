//! Everything that a button or a key can do.

use bevy::prelude::*;

use super::{Screen, Screens, Settings, UiSet, session};
use crate::play::story::Intent;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Action>().add_observer(press).add_systems(PreUpdate, carry_out.in_set(UiSet::Act));
}

/// As a component, it makes a node a button.
#[derive(Component, Message, Clone, Debug, PartialEq)]
pub(super) enum Action {
    /// Passes an intent on to the rules, and goes back to the game.
    Play(Intent),
    Open(Screen),
    Back,
    Change(Settings),
    NewGame,
    Continue,
    ToTitle,
    Quit,
}

/// Buttons act as they are pressed, since a panel may be rebuilt before the button is let go.
fn press(mut press: On<Pointer<Press>>, buttons: Query<&Action>, mut actions: MessageWriter<Action>) {
    if let Ok(action) = buttons.get(press.entity)
        && press.button == PointerButton::Primary
    {
        press.propagate(false);
        actions.write(action.clone());
    }
}

fn carry_out(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    mut screens: ResMut<Screens>,
    mut intents: MessageWriter<Intent>,
    mut exit: MessageWriter<AppExit>,
) {
    for action in actions.read().cloned() {
        match action {
            Action::Play(_) if screens.is_at_title() => {}
            Action::Play(intent) => {
                intents.write(intent);
                if screens.top().is_some() {
                    screens.0.clear();
                }
            }
            Action::Open(screen) if screens.0.contains(&screen) => {}
            Action::Open(screen) => screens.0.push(screen),
            Action::Back if screens.top() == Some(Screen::Title) => {}
            Action::Back => {
                if screens.0.pop() == Some(Screen::Ending) {
                    intents.write(Intent::DismissEnding);
                }
            }
            Action::Change(settings) => commands.run_system_cached_with(session::change_settings, settings),
            Action::NewGame => commands.queue(session::new_game),
            Action::Continue => commands.queue(session::continue_game),
            Action::ToTitle => commands.queue(session::leave_for_title),
            Action::Quit => _ = exit.write(AppExit::Success),
        }
    }
}
