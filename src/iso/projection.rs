//! The isometric projection from `(u, v, z)` to screen pixels, and its inverse for points on the ground.

use glam::{Vec2, Vec3};

/// The width and height of a cell's diamond, in pixels at zoom 1.
pub const CELL_SIZE: Vec2 = Vec2::new(64.0, 32.0);

/// Where the point `(u, v, z)` is drawn, in pixels at zoom 1 with y down.
///
/// ```
/// use farwalk::iso::project;
/// assert_eq!(project([2.0, 1.0, 1.0].into()).to_array(), [32.0, 16.0]);
/// ```
pub fn project(point: Vec3) -> Vec2 {
    let [u, v, z] = point.to_array();
    Vec2::new(u - v, u + v - 2.0 * z) * CELL_SIZE / 2.0
}

/// The point `(u, v)` on the ground that is drawn at `pixel`.
pub fn unproject(pixel: Vec2) -> Vec2 {
    let [across, down] = (pixel / CELL_SIZE).to_array();
    Vec2::new(down + across, down - across)
}
