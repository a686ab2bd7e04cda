//! Settings of the whole app that make its frames quicker.

use bevy::{prelude::*, render::RenderApp};

use crate::{play::headless::run_on_one_thread, view::direct_pass};

/// Makes frames quicker in two ways that affect the whole app, so it is not a part of [`GamePlugin`](super::GamePlugin).
/// Add it last, as the `farwalk` program does.
///
/// - Every schedule runs on one thread. Handing the game's small systems to others costs more than it saves.
/// - If there is one camera, it draws straight into the window. Post-processing effects are then left out.
pub struct QuickFramesPlugin;

impl Plugin for QuickFramesPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(direct_pass::plugin);
        run_on_one_thread(app.world_mut());
        // On a Mac, one of the renderer's systems must be handed to the main thread.
        if let Some(renderer) = app.get_sub_app_mut(RenderApp).filter(|_| cfg!(not(target_os = "macos"))) {
            run_on_one_thread(renderer.world_mut());
            // Bevy applies these commands later, on the renderer's thread. The new executor would forget that.
            renderer.edit_schedule(ExtractSchedule, |schedule| _ = schedule.set_apply_final_deferred(false));
        }
    }
}
