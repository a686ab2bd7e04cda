//! The game's isometric projection, and rectangles of image pixels.

use glam::{IVec2, Vec2, Vec3, vec2};

/// The number of image pixels per game pixel.
pub const SCALE: f32 = 2.0;

/// Where a point is drawn, in image pixels with y down.
pub fn project(at: Vec3) -> Vec2 {
    vec2(at.x - at.y, f32::midpoint(at.x, at.y) - at.z) * 32.0 * SCALE
}

/// The point of the ground that is drawn at `pixel`.
pub fn unproject(pixel: Vec2) -> Vec2 {
    let [across, down] = (pixel / (vec2(64.0, 32.0) * SCALE)).to_array();
    vec2(down + across, down - across)
}

/// Whether the middle of `pixel` is within the silhouette of the box from `min` to `max`.
pub fn in_silhouette(pixel: IVec2, min: Vec3, max: Vec3) -> bool {
    // The line of sight through a point of the ground runs along (1, 1, 1).
    let ground = unproject(pixel.as_vec2() + 0.5).extend(0.0);
    (min - ground).max_element() <= (max - ground).min_element()
}

/// A rectangle of pixels, placed relative to where the model's origin is drawn.
#[derive(Clone, Copy)]
pub struct PixelRect {
    pub corner: IVec2,
    pub size: IVec2,
}

impl PixelRect {
    /// The smallest rectangle that contains all of `points` once projected, plus `margin` pixels on each
    /// side.
    pub fn enclosing(points: impl Iterator<Item = Vec3>, margin: i32) -> Self {
        let (min, max) = points
            .map(project)
            .fold((Vec2::MAX, Vec2::MIN), |(min, max), point| (min.min(point), max.max(point)));
        let corner = min.floor().as_ivec2() - margin;
        Self { corner, size: max.ceil().as_ivec2() + margin - corner }
    }
}
