//! The interface, and the player's input.
//!
//! Every click, key and button becomes an [`Action`], which either changes the [`Screen`] or [`Menu`], or
//! sends the rules an intent. Each panel is refreshed only on a frame when what it shows has changed.

mod action;
mod backdrop;
mod border_strips;
mod buttons;
mod fonts;
mod hud;
mod input;
mod inspector;
mod languages;
mod localization;
mod menus;
mod pen;
mod pointed_route;
mod refresh;
mod rest;
mod route_words;
mod saving;
mod screens;
mod scrolling;
mod settings;
mod speech_pages;
mod switching;
mod tones;
mod widgets;
mod world_map;
mod wrapping;

use crate::{
    audio::{Cue, TitleShown},
    play::Stage,
    save::{SaveFailed, SaveNow, Session},
    view::ViewSet,
};
use action::Action;
use bevy::{input_focus::InputFocusSystems, picking::PickingSystems, prelude::*};
#[cfg(test)]
pub(crate) use buttons::TakesFocus;
#[cfg(test)]
pub(crate) use hud::SceneLabel;
pub(crate) use hud::WorldProblems;
#[cfg(test)]
pub(crate) use input::Device;
pub(crate) use inspector::Inspector;
pub(crate) use languages::Language;
use localization::Localization;
pub(crate) use menus::PackedGame;
pub(crate) use screens::Menu;
use screens::Screen;
pub(crate) use settings::Settings;

/// One frame of the interface.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum UiSet {
    /// Input becomes actions. This is in `PreUpdate`, so that the rules answer on the same frame.
    Input,
    /// In `PreUpdate`: actions are carried out.
    Act,
    /// In `Update`: settings take effect, which may change the [`Localization`].
    Settings,
    /// In `Update`: panels catch up with the game.
    Show,
}

/// The title, the menus, the HUD, and the mouse, keyboard and gamepad. It needs the view.
///
/// It multiplies the `UiScale` that it finds by the window's size and the player's setting.
pub struct InterfacePlugin;

impl Plugin for InterfacePlugin {
    fn build(&self, app: &mut App) {
        // The plugins that these belong to may have been left out.
        app.add_message::<Cue>()
            .add_message::<SaveNow>()
            .add_message::<SaveFailed>()
            .init_resource::<TitleShown>()
            .init_resource::<Session>();
        let input = (UiSet::Input, UiSet::Act).chain().after(bevy::input::InputSystems);
        app.configure_sets(PreUpdate, input.after(PickingSystems::Last).after(InputFocusSystems::Dispatch))
            .configure_sets(Update, (UiSet::Settings, UiSet::Show).chain().after(ViewSet::Animate))
            .add_plugins((
                settings::plugin,
                fonts::plugin,
                localization::plugin,
                widgets::plugin,
                tones::plugin,
                refresh::plugin,
                buttons::plugin,
                saving::plugin,
                wrapping::plugin,
                backdrop::plugin,
                border_strips::plugin,
            ))
            .add_plugins((
                switching::plugin,
                screens::plugin,
                action::plugin,
                input::plugin,
                scrolling::plugin,
            ))
            .add_plugins((
                pointed_route::plugin,
                hud::plugin,
                menus::plugin,
                world_map::plugin,
                rest::plugin,
                inspector::plugin,
            ));
    }
}

/// A run condition for what most panels depend on. A reload of the world also changes the scene.
fn language_or_scene_changed(locale: Res<Localization>, stage: Res<Stage>) -> bool {
    locale.is_changed() || stage.is_changed()
}
