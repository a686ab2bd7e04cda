//! Lowers the frame rate while the window is hidden, and on a menu or the title that gets no input.

use std::time::Duration;

use bevy::{
    ecs::system::NonSendMarker,
    input::gamepad::GamepadEvent,
    prelude::*,
    window::{PrimaryWindow, WindowEvent, WindowOccluded},
    winit::{UpdateMode, WINIT_WINDOWS, WinitSettings},
};

use super::screens::is_playing;
use crate::view::{GameCamera, ViewLoading};

/// How long a menu or the title goes on at the full rate after the last input.
const AWAKE: Duration = Duration::from_secs(3);
/// Game time, which runs behind the title, slows to a stop over this last part of `AWAKE`.
const SLOWING: Duration = Duration::from_secs(1);
/// The time between frames at rest. Input brings a frame at once.
const RESTING_FRAME: Duration = Duration::from_secs(1);
/// The same while a gamepad is plugged in, since its input is read only on a frame.
const POLLING_FRAME: Duration = Duration::from_millis(100);
/// The time between updates while the window is hidden. It is under 250 ms, the most that Bevy advances game
/// time in one update.
const HIDDEN_FRAME: Duration = Duration::from_millis(200);

pub(super) fn plugin(app: &mut App) {
    let has_window = || resource_exists::<WinitSettings>;
    // A camera must be switched on before visibility is worked out, or Bevy never queues its meshes again.
    app.init_resource::<WindowHidden>()
        .add_systems(PreUpdate, track_hidden.run_if(has_window()))
        .add_systems(Last, is_playing.pipe(choose_rate).run_if(has_window()));
}

/// Whether the window is minimised or wholly covered.
#[derive(Resource, Default, PartialEq)]
struct WindowHidden(bool);

fn track_hidden(
    mut occlusions: MessageReader<WindowOccluded>,
    window: Single<(Entity, &Window), With<PrimaryWindow>>,
    mut camera: Single<&mut Camera, With<GameCamera>>,
    mut hidden: ResMut<WindowHidden>,
    mut is_occluded: Local<bool>,
    _main_thread: NonSendMarker,
) {
    let (entity, window) = *window;
    *is_occluded = occlusions
        .read()
        .filter(|it| it.window == entity)
        .last()
        .map_or(*is_occluded, |message| message.occluded);
    let is_minimised = || WINIT_WINDOWS.with_borrow(|windows| windows.get_window(entity)?.is_minimized());
    if hidden.set_if_neq(WindowHidden(*is_occluded || (!window.focused && is_minimised() == Some(true)))) {
        camera.is_active = !hidden.0;
    }
}

fn choose_rate(
    In(is_playing): In<bool>,
    real_time: Res<Time<Real>>,
    hidden: Res<WindowHidden>,
    view: ViewLoading,
    mut input: MessageReader<WindowEvent>,
    mut gamepad_input: MessageReader<GamepadEvent>,
    gamepads: Query<(), With<Gamepad>>,
    mut time: ResMut<Time<Virtual>>,
    mut settings: ResMut<WinitSettings>,
    mut awake_for: Local<Duration>,
    mut usual: Local<Option<(WinitSettings, f32)>>,
) {
    let is_busy = input.read().count() + gamepad_input.read().count() > 0 || is_playing || view.is_loading();
    *awake_for = if is_busy { AWAKE } else { awake_for.saturating_sub(real_time.delta().min(HIDDEN_FRAME)) };
    let resting = if gamepads.is_empty() { RESTING_FRAME } else { POLLING_FRAME };
    let wait = if awake_for.is_zero() { Some(resting) } else { hidden.0.then_some(HIDDEN_FRAME) };
    // The host app may have set its own update mode and game speed, so they are saved and restored.
    if let Some((usual_settings, usual_speed)) = usual.take() {
        *settings = usual_settings;
        time.set_relative_speed(usual_speed);
    }
    if wait.is_some() || *awake_for < SLOWING {
        let speed = time.relative_speed();
        *usual = Some((settings.clone(), speed));
        time.set_relative_speed(speed * awake_for.div_duration_f32(SLOWING).min(1.0));
    }
    if let Some(mode) = wait.map(UpdateMode::reactive_low_power) {
        *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
    }
}
