//! The camera, which follows the hero unless a conversation has it look elsewhere.

use bevy::{camera::ScalingMode, core_pipeline::tonemapping::Tonemapping, prelude::*};

use super::{ViewSet, draw_order::view_of, to_world};
use crate::{
    iso::{Ground, project, unproject},
    play::{CurrentScene, Hero, LoadedWorld, Walker, story::Dialogue},
    world::{Chunk, LEVEL_HEIGHT, Scene},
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

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Viewport>()
        .init_resource::<CameraRig>()
        .add_systems(PreStartup, spawn_camera)
        .add_systems(Update, follow_hero.in_set(ViewSet::Aim));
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

/// What the camera shows on this frame.
#[derive(Resource, Debug, Default, PartialEq)]
pub(crate) struct Viewport {
    /// In Bevy's world, with y up.
    pub world: Rect,
    /// The window's size in logical pixels.
    pub window: Vec2,
}

impl Viewport {
    pub fn to_window(&self, point: Vec2) -> Vec2 {
        let fraction = (point - self.world.min) / self.world.size();
        fraction.with_y(1.0 - fraction.y) * self.window
    }

    pub fn to_world(&self, cursor: Vec2) -> Vec2 {
        let fraction = cursor / self.window;
        self.world.min + fraction.with_y(1.0 - fraction.y) * self.world.size()
    }

    /// The chunks of `scene` that may show in the view, or within `margin` pixels of it.
    pub(super) fn chunks(&self, scene: &Scene, margin: f32) -> impl Iterator<Item = Chunk> + use<> {
        // How far a picture may be drawn from its cell's place at level 0: up and left, and down and right.
        let lift = project(Vec3::Z * f32::from(scene.top_level) * LEVEL_HEIGHT);
        let spread = (scene.scenery.spread.0 + lift - margin, scene.scenery.spread.1 + margin);
        let screen =
            Rect::from_corners(self.world.min * Vec2::new(1.0, -1.0), self.world.max * Vec2::new(1.0, -1.0));
        let wide =
            Rect { min: screen.min - spread.1, max: screen.max - spread.0 }.inflate(crate::iso::CELL_SIZE.x);
        let (top_right, bottom_left) = (Vec2::new(wide.max.x, wide.min.y), Vec2::new(wide.min.x, wide.max.y));
        let min = Vec2::new(unproject(wide.min).x, unproject(top_right).y);
        let max = Vec2::new(unproject(wide.max).x, unproject(bottom_left).y);
        Chunk::covering(Ground::containing(min), Ground::containing(max)).filter(move |chunk| {
            let first = chunk.first().corner();
            let (min, max) =
                crate::iso::Bounds::new(first.extend(0.0), (first + Chunk::SIDE as f32).extend(0.0))
                    .screen_corners();
            !wide.intersect(Rect { min, max }).is_empty()
        })
    }
}

fn spawn_camera(mut commands: Commands, rig: Res<CameraRig>) {
    let scaling_mode = match rig.fixed_on {
        Some(_) => ScalingMode::WindowSize,
        None => ScalingMode::AutoMax { max_width: VIEW.x, max_height: VIEW.y },
    };
    commands.spawn((
        Name::new("Camera"),
        Camera2d,
        Camera { clear_color: Color::srgb_u8(16, 15, 20).into(), ..default() },
        Projection::from(OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() }),
        IsDefaultUiCamera,
        Msaa::Off,
        Tonemapping::None,
    ));
}

fn follow_hero(
    time: Res<Time<Real>>,
    ticks: Res<Time<Fixed>>,
    world: Res<LoadedWorld>,
    current_scene: Res<CurrentScene>,
    rig: Res<CameraRig>,
    dialogue: Res<Dialogue>,
    hero: Single<&Walker, With<Hero>>,
    camera: Single<(&Camera, &mut Transform, &mut Projection)>,
    mut viewport: ResMut<Viewport>,
    mut is_panning: Local<bool>,
) {
    let (camera, mut transform, mut projection) = camera.into_inner();
    // A minimised window has no size, so the viewport is left as it was.
    let Some(window) = camera.logical_viewport_size().filter(|size| size.min_element() > 0.0) else { return };
    let closing = 1.0 - (-FOLLOW_RATE * time.delta_secs()).exp();

    let (current, hero) = (transform.translation.xy(), to_world(hero.feet(&world, &ticks) + Vec3::Z * CHEST));
    let look = dialogue.look().filter(|place| place.scene == current_scene.0);
    let look = look.map(|place| to_world(world[place.scene].centre(world.ground(place)) + Vec3::Z * CHEST));
    *is_panning = look.is_some() || (*is_panning && current.distance(hero) > NEAR);
    let centre = match rig.fixed_on {
        Some(cell) => to_world(world[current_scene.0].centre(cell)),
        None if *is_panning && !current_scene.is_changed() => {
            current.lerp(look.unwrap_or(hero), 1.0 - (-PAN_RATE * time.delta_secs()).exp())
        }
        None if current_scene.is_changed() || viewport.world.is_empty() || current.distance(hero) < 0.05 => {
            hero
        }
        None => current.lerp(hero, closing),
    };
    transform.set_if_neq(Transform::from_translation(centre.extend(0.0)));

    if let Projection::Orthographic(current) = &*projection
        && (current.scale * rig.zoom - 1.0).abs() > 1e-3
    {
        let scale = current.scale.lerp(rig.zoom.recip(), closing);
        *projection = OrthographicProjection { scale, ..current.clone() }.into();
        // Bevy would do this only after everything that needs the new area has run.
        projection.update(window.x, window.y);
    }
    if let Some(world) = view_of(&transform, &projection) {
        viewport.set_if_neq(Viewport { world, window });
    }
}
