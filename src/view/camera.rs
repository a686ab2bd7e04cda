//! The camera, which follows the hero unless a conversation has it look elsewhere.

use bevy::{camera::ScalingMode, core_pipeline::tonemapping::Tonemapping, prelude::*};

use super::{GameCamera, ViewSet, Viewport, staging::Afloat, to_world};
use crate::{
    iso::Ground,
    play::{Dialogue, Hero, Stage, Walker},
    world::Sight,
};

/// The most that is seen at zoom 1, in pixels. A larger window shows it larger.
const VIEW: Vec2 = Vec2::new(1560.0, 680.0);
const ZOOMS: (f32, f32) = (0.65, 2.2);
/// How quickly the camera approaches the hero and the chosen zoom, per second.
const FOLLOW_RATE: f32 = 9.0;
/// Replaces `FOLLOW_RATE` from when a conversation points the camera elsewhere until it is back near the
/// hero.
const PAN_RATE: f32 = 3.5;
/// The camera counts as back near the hero within this many pixels.
const NEAR: f32 = 90.0;
/// How far above the hero's feet the camera looks.
const CHEST: f32 = 1.0;

/// Spawns the [`GameCamera`], and has it follow the hero.
pub struct CameraPlugin;

impl Plugin for CameraPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<CameraRig>()
            .add_systems(PreStartup, spawn_camera)
            .add_systems(Update, follow_hero.in_set(ViewSet::Aim));
    }
}

#[derive(Resource, Debug)]
pub(crate) struct CameraRig {
    zoom: f32,
    /// If set, the camera stays centred on this cell at zoom 1, and does not follow the hero.
    pub fixed_on: Option<Ground>,
}

impl Default for CameraRig {
    fn default() -> Self {
        Self { zoom: 1.0, fixed_on: None }
    }
}

impl CameraRig {
    pub fn zoom_by(&mut self, notches: f32) {
        self.zoom = (self.zoom * 1.15_f32.powf(notches)).clamp(ZOOMS.0, ZOOMS.1);
    }
}

fn spawn_camera(mut commands: Commands, rig: Res<CameraRig>) {
    let scaling_mode = match rig.fixed_on {
        Some(_) => ScalingMode::WindowSize,
        None => ScalingMode::AutoMax { max_width: VIEW.x, max_height: VIEW.y },
    };
    commands.spawn((
        Name::new("Camera"),
        GameCamera,
        Camera { clear_color: Color::srgb_u8(16, 15, 20).into(), ..default() },
        Projection::from(OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() }),
        Tonemapping::None,
    ));
}

fn follow_hero(
    time: Res<Time<Real>>,
    ticks: Res<Time<Fixed>>,
    stage: Res<Stage>,
    rig: Res<CameraRig>,
    dialogue: Res<Dialogue>,
    afloat: Res<Afloat>,
    hero: Single<&Walker, With<Hero>>,
    camera: Single<(&Camera, &mut Transform, &mut Projection), With<GameCamera>>,
    viewport: Res<Viewport>,
    mut is_panning: Local<bool>,
) {
    let (camera, mut transform, mut projection) = camera.into_inner();
    let Some(window) = camera.logical_viewport_size().filter(|size| size.min_element() > 0.0) else { return };
    let [closing, panning] = [FOLLOW_RATE, PAN_RATE].map(|rate| 1.0 - (-rate * time.delta_secs()).exp());

    let (current, hero) = (transform.translation.xy(), to_world(hero.feet(&stage, &ticks) + Vec3::Z * CHEST));
    let look = dialogue
        .sights()
        .find_map(|sight| match sight {
            Sight::Look(place) if place.scene == stage.scene() => {
                Some(stage[place.scene].centre(stage.ground(place)) + Vec3::Z * CHEST)
            }
            Sight::Float(_) => afloat.0,
            _ => None,
        })
        .map(to_world);
    let staged_zoom =
        dialogue.sights().find_map(|sight| if let Sight::Zoom(zoom) = sight { Some(zoom) } else { None });
    let zoom = staged_zoom.unwrap_or(rig.zoom);
    *is_panning = look.is_some() || (*is_panning && current.distance(hero) > NEAR);
    let centre = match rig.fixed_on {
        Some(cell) => to_world(stage[stage.scene()].centre(cell)),
        None if *is_panning && !stage.is_changed() => current.lerp(look.unwrap_or(hero), panning),
        None if stage.is_changed() || viewport.world.is_empty() || current.distance(hero) < 0.05 => hero,
        None => current.lerp(hero, closing),
    };
    transform.set_if_neq(Transform::from_translation(centre.extend(0.0)));

    if let Projection::Orthographic(current) = &*projection
        && (current.scale * zoom - 1.0).abs() > 1e-3
    {
        let scale = current.scale.lerp(zoom.recip(), if staged_zoom.is_some() { panning } else { closing });
        *projection = OrthographicProjection { scale, ..current.clone() }.into();
        // Bevy would do this only after everything that needs the new area has run.
        projection.update(window.x, window.y);
    }
}
