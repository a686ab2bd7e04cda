//! Shrinks the first window to fit its monitor.

use bevy::window::PrimaryWindow;
use bevy::{
    prelude::*,
    window::{Monitor, PrimaryMonitor},
};

/// The most of a monitor's width and height that the window takes. The rest is left for its title
/// bar and the taskbar, whose sizes winit does not report.
const MOST_OF_MONITOR: f32 = 0.85;

pub(super) fn plugin(app: &mut App) {
    // Monitors are known only once the window exists.
    app.add_systems(Update, fit_window.run_if(any_with_component::<Monitor>.and_then(run_once)));
}

fn fit_window(
    monitors: Query<(&Monitor, Has<PrimaryMonitor>)>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    let Some((monitor, _)) = monitors.iter().max_by_key(|&(_, is_primary)| is_primary) else { return };
    let room = monitor.physical_size().as_vec2() / monitor.scale_factor as f32 * MOST_OF_MONITOR;
    let scale = (room / window.size()).min_element();
    if scale > 0.0 && scale < 1.0 {
        let size = (window.size() * scale).round();
        window.resolution.set(size.x, size.y);
        window.position = WindowPosition::Centered(MonitorSelection::Current);
    }
}
