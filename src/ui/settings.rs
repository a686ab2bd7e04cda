//! The player's settings, and their effect.

use bevy::window::PrimaryWindow;
use bevy::{prelude::*, window::WindowMode};
use serde::{Deserialize, Serialize};

use super::{Language, UiSet, input::Bindings};
use crate::{
    audio::Volumes,
    play::{Difficulty, Hero, Route, Stage, Walker, WorldReloaded},
    save::{SaveFailed, Session, Stored},
    source::printable,
    view::{Graphics, ReducedMotion, Viewport},
};

/// The window for which the interface is drawn at 100%.
const DESIGN_SIZE: Vec2 = Vec2::new(1280.0, 720.0);
pub(super) const SCALES: [u16; 2] = [80, 150];
pub(super) const VOLUMES: [u16; 2] = [0, 100];
pub(super) const SPEEDS: [u16; 4] = [75, 100, 150, 200];

pub(super) fn plugin(app: &mut App) {
    let changed = resource_changed::<Settings>;
    let set_travel = set_travel.run_if(changed.or_eager(resource_changed::<WorldReloaded>));
    let store = app.world().resource::<Session>().settings.as_ref();
    let found = store
        .and_then(|store| store.open().inspect_err(|error| warn!("{}", printable(&error.to_string()))).ok());
    app.insert_resource::<Settings>(found.and_then(|found| found.contents).unwrap_or_default()).add_systems(
        Update,
        (scale_interface, set_travel, (set_window_mode, copy_to_resources).run_if(changed))
            .in_set(UiSet::Settings),
    );
}

/// The settings file. Released files must keep loading: add fields, and rename none.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub version: u32,
    /// `None` means the system's language.
    pub language: Option<Language>,
    pub full_screen: bool,
    /// A percentage.
    pub interface_scale: u16,
    /// A percentage.
    pub walking_speed: u16,
    /// If false, the hero walks wherever he can.
    pub use_warps: bool,
    pub difficulty: Difficulty,
    pub reduce_motion: bool,
    /// `None` leaves it to the device.
    pub graphics: Option<Graphics>,
    /// Percentages.
    pub music_volume: u16,
    pub effects_volume: u16,
    pub bindings: Bindings,
}

impl Stored for Settings {
    const VERSION: u32 = 1;
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            language: None,
            full_screen: false,
            interface_scale: 100,
            walking_speed: 100,
            use_warps: true,
            difficulty: Difficulty::Normal,
            reduce_motion: false,
            graphics: None,
            music_volume: 100,
            effects_volume: 100,
            bindings: default(),
        }
    }
}

/// A percentage from the file, kept within what the menu offers.
fn factor<const N: usize>(percent: u16, offered: [u16; N]) -> f32 {
    f32::from(percent.clamp(offered[0], offered[N - 1])) / 100.0
}

fn scale_interface(
    settings: Res<Settings>,
    viewport: Res<Viewport>,
    scale: ResMut<UiScale>,
    mut hosts_scale: Local<Option<f32>>,
) {
    // The scale changes in steps, since each font size needs a glyph atlas that is never freed.
    let fit = ((viewport.window / DESIGN_SIZE * 20.0).min_element().floor() / 20.0).max(0.5);
    let wanted = *hosts_scale.get_or_insert(scale.0) * fit * factor(settings.interface_scale, SCALES);
    scale.map_unchanged(|scale| &mut scale.0).set_if_neq(wanted);
}

fn set_travel(
    settings: Res<Settings>,
    stage: Res<Stage>,
    mut hero: Single<&mut Walker, With<Hero>>,
    mut route: ResMut<Route>,
    mut last_speed: Local<Option<f32>>,
) {
    // A speed that the host app has set is kept until the player or the world asks for another.
    let speed = stage.hero_numbers.speed * factor(settings.walking_speed, SPEEDS);
    if last_speed.replace(speed).unwrap_or(stage.hero_numbers.speed).total_cmp(&speed).is_ne() {
        hero.speed = speed;
    }
    if std::mem::replace(&mut hero.prefers_warps, settings.use_warps) != settings.use_warps {
        route.plan_again();
    }
}

fn copy_to_resources(mut commands: Commands, settings: Res<Settings>) {
    commands.insert_resource(settings.difficulty);
    commands.insert_resource(ReducedMotion(settings.reduce_motion));
    if let Some(graphics) = settings.graphics {
        commands.insert_resource(graphics);
    }
    commands.insert_resource(Volumes {
        music: factor(settings.music_volume, VOLUMES),
        effects: factor(settings.effects_volume, VOLUMES),
    });
}

/// The window is left as the host app made it until the player asks for full screen.
fn set_window_mode(
    settings: Res<Settings>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut was_full: Local<bool>,
) {
    if std::mem::replace(&mut *was_full, settings.full_screen) == settings.full_screen {
        return;
    }
    window.mode = if settings.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
}

pub(super) fn change_settings(
    In(new): In<Settings>,
    session: Res<Session>,
    mut settings: ResMut<Settings>,
    mut failures: MessageWriter<SaveFailed>,
) {
    failures.write_batch(session.settings.as_ref().and_then(|store| store.write(&new).err()).map(SaveFailed));
    *settings = new;
}
