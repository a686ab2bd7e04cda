//! Puts the rules, the view and the interface together into an app.

mod data_folder;
mod launch;
mod offscreen;
mod reload;
mod requirements;
#[cfg(unix)]
mod signals;
#[cfg(test)]
mod tests;
mod window_icon;
mod window_size;

use std::path::PathBuf;

use bevy::{
    app::PluginGroupBuilder, ecs::schedule::SingleThreadedExecutor, log::LogPlugin, prelude::*,
    render::pipelined_rendering::PipelinedRenderingPlugin, winit::WinitPlugin,
};
use data_folder::DataFolder;
pub(crate) use data_folder::save_name;
pub(crate) use launch::Launch;
pub(crate) use offscreen::OffscreenRenderer;
pub(crate) use requirements::require_graphics;

use crate::{
    play::{self, LoadedWorld, TravelPlugin, WorldFlags},
    ui::Session,
    view::ViewPlugin,
    world::GameWorld,
};

/// The whole game, for an app that has Bevy's `DefaultPlugins`.
pub struct GamePlugin {
    travel: TravelPlugin,
    bare: bool,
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
        let saves = Some(self.travel.world.id.clone().unwrap_or_else(|| data_folder::NAMELESS.into()));
        Self { data: Some(DataFolder { path: folder.into(), saves, world_folder: None }), ..self }
    }

    fn playing(travel: TravelPlugin) -> Self {
        travel.world.prepare();
        Self { travel, bare: false, data: None }
    }
}

impl Plugin for GamePlugin {
    fn build(&self, app: &mut App) {
        if let Some(data) = &self.data {
            let (session, settings) = Session::open(&data.path, data.save_folder(&self.travel.world));
            app.insert_resource(session).insert_resource(settings);
            #[cfg(unix)]
            if app.is_plugin_added::<WinitPlugin>() {
                app.add_plugins(signals::plugin);
            }
        }
        app.add_plugins((
            self.travel.clone(),
            play::story::plugin,
            play::save::plugin,
            ViewPlugin { bare: self.bare },
        ))
        .add_systems(Last, prepare_doors.run_if(resource_changed::<WorldFlags>))
        // Closing the window sends `AppExit` in `Last`, and the save must come after that.
        .configure_sets(Last, play::save::Autosave.after(bevy::window::ExitSystems))
        // A tick's systems are chained, so more threads would only add overhead.
        .edit_schedule(FixedUpdate, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
        if !self.bare {
            app.add_plugins((crate::audio::plugin, crate::ui::plugin));
        }
    }
}

fn prepare_doors(world: Res<LoadedWorld>, flags: Res<WorldFlags>) {
    world.prepare_doors(&flags);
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
