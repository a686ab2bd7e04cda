//! Work that is done in the background or over several frames, and how to wait for it.

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    tasks::{Task, block_on, futures::check_ready},
};

const QUICK_FRAME_SECONDS: f32 = 0.025;

/// If this is present, each frame finishes all its loading and background tasks, so that what it shows never
/// depends on the machine's speed. Screenshots and tests need that.
#[derive(Resource)]
pub(crate) struct WaitForTasks;

#[derive(SystemParam)]
pub(crate) struct TaskPoller<'w> {
    wait: Option<Res<'w, WaitForTasks>>,
    time: Res<'w, Time<Real>>,
}

impl TaskPoller<'_> {
    pub fn waits(&self) -> bool {
        self.wait.is_some()
    }

    /// How much work this frame may do: `usual`, scaled up by how much longer than `QUICK_FRAME_SECONDS` the
    /// last frame took. So loading does not take many frames on a slow machine.
    pub fn budget(&self, usual: usize) -> usize {
        let frames = (self.time.delta_secs() / QUICK_FRAME_SECONDS).max(1.0);
        if self.waits() { usize::MAX } else { (usual as f32 * frames) as usize }
    }

    /// The result of `task`, if it has finished. The task must then be dropped.
    pub fn poll<T>(&self, task: &mut Task<T>) -> Option<T> {
        if self.waits() { Some(block_on(task)) } else { check_ready(task) }
    }
}
