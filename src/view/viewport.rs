//! The camera that shows the game, and what is in its view.

use bevy::prelude::*;

use super::{ViewSet, draw_order::view_of};
use crate::{
    iso::{Ground, project, unproject},
    world::{Chunk, LEVEL_HEIGHT, Scene},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Viewport>().add_systems(Update, measure.after(ViewSet::Aim).before(ViewSet::Stream));
}

/// Marks the camera that shows the game. Only what it can see is spawned, and clicks are read through it.
/// If you leave out [`CameraPlugin`](super::CameraPlugin), put this on a `Camera2d` of your own.
///
/// The game is on render layer 0. Give any camera that should not show it other `RenderLayers`.
#[derive(Component, Reflect, Default)]
#[reflect(Component)]
#[require(Camera2d, Msaa::Off, IsDefaultUiCamera)]
pub struct GameCamera;

/// What the camera shows on this frame.
#[derive(Resource, Debug, Default, PartialEq)]
pub(crate) struct Viewport {
    /// In Bevy's world, with y up.
    pub world: Rect,
    /// The size in logical pixels of the window, or of the part of it that the camera fills.
    pub window: Vec2,
    /// The top left of that part. The cursor is measured from the window's corner, and the interface from this.
    corner: Vec2,
}

impl Viewport {
    pub fn to_window(&self, point: Vec2) -> Vec2 {
        let fraction = (point - self.world.min) / self.world.size();
        fraction.with_y(1.0 - fraction.y) * self.window
    }

    pub fn contains(&self, cursor: Vec2) -> bool {
        Rect::from_corners(self.corner, self.corner + self.window).contains(cursor)
    }

    pub fn to_world(&self, cursor: Vec2) -> Vec2 {
        let fraction = (cursor - self.corner) / self.window;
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

pub(super) fn measure(
    camera: Single<(&Camera, &Transform, &Projection), With<GameCamera>>,
    mut viewport: ResMut<Viewport>,
) {
    // A minimised window has no size, so the viewport is left as it was.
    let part = camera.0.logical_viewport_rect().filter(|part| !part.is_empty());
    if let Some((world, part)) = view_of(camera.1, camera.2).zip(part) {
        viewport.set_if_neq(Viewport { world, window: part.size(), corner: part.min });
    }
}
