//! Puts the rules, the view and the interface together into an app.

mod launch;
mod machine;
mod reload;
mod studio;
#[cfg(test)]
mod tests;

use bevy::{
    app::PluginGroupBuilder, ecs::schedule::SingleThreadedExecutor, log::LogPlugin, prelude::*,
    render::pipelined_rendering::PipelinedRenderingPlugin, winit::WinitPlugin,
};
pub(crate) use launch::Launch;
pub(crate) use machine::require_graphics;
pub(crate) use studio::Studio;

use crate::{
    play::{self, TravelPlugin},
    view::ViewPlugin,
    world::GameWorld,
};

/// The whole game, for an app that has Bevy's `DefaultPlugins`. It starts at once, and saves nothing.
pub struct GamePlugin {
    travel: TravelPlugin,
    bare: bool,
}

impl GamePlugin {
    /// Plays `world` from its start.
    pub fn new(world: GameWorld) -> Self {
        Self::playing(TravelPlugin::new(world))
    }

    fn playing(travel: TravelPlugin) -> Self {
        // Done now, no click ever waits for it.
        travel.planner().prepare();
        Self { travel, bare: false }
    }
}

impl Plugin for GamePlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((
            self.travel.clone(),
            play::story::plugin,
            play::save::plugin,
            ViewPlugin { bare: self.bare },
        ))
        // Closing the window asks to exit from the same schedule that saves.
        .configure_sets(Last, play::save::Autosave.after(bevy::window::ExitSystems))
        // A tick's systems run one after another anyway.
        .edit_schedule(FixedUpdate, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
        if !self.bare {
            app.add_plugins(crate::ui::plugin);
        }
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

/// Bevy for an app that is stepped by hand.
fn engine_without_window() -> PluginGroupBuilder {
    engine()
        .disable::<WinitPlugin>()
        .disable::<PipelinedRenderingPlugin>()
        .disable::<bevy::app::TerminalCtrlCHandlerPlugin>()
}
