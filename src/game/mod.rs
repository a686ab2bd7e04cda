//! Puts the rules, the view and the interface together into an app.

mod launch;
#[cfg(not(windows))]
mod message_window;
mod offscreen;
mod quick_frames;
mod reload;
mod requirements;
#[cfg(test)]
mod tests;
mod window_icon;
mod window_size;

use std::path::PathBuf;

use crate::{
    audio::SoundPlugin,
    play::{StoryPlugin, TravelPlugin},
    save::{DataFolder, NAMELESS, SavePlugin},
    ui::InterfacePlugin,
    view::{CameraPlugin, ViewPlugin},
    world::GameWorld,
};
use bevy::{
    app::PluginGroupBuilder, log::LogPlugin, prelude::*,
    render::pipelined_rendering::PipelinedRenderingPlugin, winit::WinitPlugin,
};
pub(crate) use launch::Launch;
#[cfg(not(windows))]
pub(crate) use message_window::show_message;
pub(crate) use offscreen::OffscreenRenderer;
pub use quick_frames::QuickFramesPlugin;
pub(crate) use requirements::require_graphics;

/// The whole game, as a plugin group for an app that has Bevy's `DefaultPlugins`.
///
/// | Plugin | Without it |
/// |---|---|
/// | [`TravelPlugin`], [`StoryPlugin`] | nothing else works |
/// | [`SavePlugin`] | nothing is saved |
/// | [`ViewPlugin`] | nothing is drawn; leave out the camera and the interface too |
/// | [`CameraPlugin`] | spawn a [`GameCamera`](crate::view::GameCamera) of your own |
/// | [`SoundPlugin`] | it is silent |
/// | [`InterfacePlugin`] | send [`Intent`](crate::play::Intent)s from your own |
///
/// ```no_run
/// # use bevy::prelude::*;
/// # use farwalk::{GamePlugin, InterfacePlugin, world::GameWorld};
/// let game = GamePlugin::new(GameWorld::built_in()).build().disable::<InterfacePlugin>();
/// App::new().add_plugins((DefaultPlugins, game)).run();
/// ```
pub struct GamePlugin {
    travel: TravelPlugin,
    data: Option<DataFolder>,
}

impl GamePlugin {
    /// Plays `world` from its start. The game begins at once, and saves nothing.
    pub fn new(world: GameWorld) -> Self {
        Self::playing(TravelPlugin::new(world))
    }

    /// Keeps the settings and the saves in `folder`, and opens on a title screen.
    ///
    /// The saves go in `saves/ID`, where `ID` is the world's `id`, or `game` if it has none. On Unix,
    /// an app with a window then also saves and exits on SIGTERM and SIGHUP.
    #[must_use]
    pub fn with_saves(self, folder: impl Into<PathBuf>) -> Self {
        let saves = Some(self.travel.stage.id.clone().unwrap_or_else(|| NAMELESS.into()));
        Self { data: Some(DataFolder { path: folder.into(), saves, world_folder: None }), ..self }
    }

    fn playing(travel: TravelPlugin) -> Self {
        travel.stage.prepare();
        Self { travel, data: None }
    }
}

impl PluginGroup for GamePlugin {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
            .add(self.travel)
            .add(StoryPlugin)
            .add(SavePlugin(self.data))
            .add(ViewPlugin::default())
            .add(CameraPlugin)
            .add(SoundPlugin)
            .add(InterfacePlugin)
    }
}

/// Bevy, with only warnings logged.
fn engine() -> PluginGroupBuilder {
    DefaultPlugins.set(LogPlugin {
        level: bevy::log::Level::WARN,
        filter: "wgpu=error,bevy_render=error,winit=error".into(),
        ..default()
    })
}

/// Bevy for an app whose caller runs each frame.
fn engine_without_window() -> PluginGroupBuilder {
    engine()
        .disable::<WinitPlugin>()
        .disable::<PipelinedRenderingPlugin>()
        .disable::<bevy::app::TerminalCtrlCHandlerPlugin>()
}
