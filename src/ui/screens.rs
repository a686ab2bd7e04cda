//! Which menus are open. Game time stands still while any is, except behind the title.

use bevy::prelude::*;

use super::UiSet;
use crate::play::story::{Dialogue, Progress};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Screens>().add_systems(
        Update,
        (show_ending, hold_time.run_if(resource_changed::<Screens>)).chain().in_set(UiSet::Settle),
    );
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Screen {
    Title,
    ConfirmNewGame,
    Pause,
    Help,
    Settings,
    Chart,
    Ending,
}

/// Each lies over the one before, and only the last is shown.
#[derive(Resource, Debug, Default)]
pub(super) struct Screens(pub Vec<Screen>);

impl Screens {
    pub fn top(&self) -> Option<Screen> {
        self.0.last().copied()
    }

    pub fn is_at_title(&self) -> bool {
        self.0.first() == Some(&Screen::Title)
    }
}

pub(super) fn is_playing(screens: Res<Screens>) -> bool {
    screens.top().is_none()
}

fn show_ending(progress: Res<Progress>, dialogue: Res<Dialogue>, mut screens: ResMut<Screens>) {
    if progress.ending.is_some() && !dialogue.is_open() && screens.top().is_none() {
        screens.0.push(Screen::Ending);
    }
}

fn hold_time(screens: Res<Screens>, mut time: ResMut<Time<Virtual>>) {
    if screens.top().is_none() || screens.is_at_title() { time.unpause() } else { time.pause() }
}
