//! The interface, and the player's input.
//!
//! Every click and key becomes an [`Action`], which either changes the [`Screens`] or sends the
//! rules an intent. Each panel is rebuilt only on a frame when what it shows has changed.

mod action;
mod chart;
mod fonts;
mod hud;
mod keys;
mod menus;
mod pen;
mod pointer;
mod screens;
mod session;
mod settings;
mod theme;
mod words;

use action::Action;
use bevy::{picking::PickingSystems, prelude::*};
pub(crate) use hud::WorldProblems;
use screens::{Screen, Screens};
pub(crate) use session::Session;
pub(crate) use settings::{Language, Settings};
use words::Words;

use crate::{play::Stage, view::ViewSet};

/// One frame of the interface.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum UiSet {
    /// In `PreUpdate`, so that the rules answer on the same frame: input becomes actions.
    Listen,
    /// In `PreUpdate`: actions are carried out.
    Act,
    /// In `Update`: settings take effect, which may change the [`Words`].
    Settle,
    /// In `Update`: panels catch up with the game.
    Show,
}

pub(crate) fn plugin(app: &mut App) {
    app.configure_sets(
        PreUpdate,
        (UiSet::Listen, UiSet::Act).chain().after(PickingSystems::Last).after(bevy::input::InputSystems),
    )
    .configure_sets(Update, (UiSet::Settle, UiSet::Show).chain().after(ViewSet::Animate))
    .add_plugins((
        settings::plugin,
        fonts::plugin,
        words::plugin,
        theme::plugin,
        screens::plugin,
        action::plugin,
    ))
    .add_plugins((
        session::plugin,
        pointer::plugin,
        keys::plugin,
        hud::plugin,
        menus::plugin,
        chart::plugin,
    ));
}

/// A run condition for what every panel depends on: the language and the scene.
fn words_or_stage_changed(words: Res<Words>, stage: Res<Stage>) -> bool {
    words.is_changed() || stage.is_changed()
}
