//! Finds the grid points that a triangle covers.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles, vec2};

/// Calls `visit` for each cell of a grid of `size` whose centre is inside the triangle. The arguments are the
/// cell's index, the depth (z) there, and the barycentric weights of the second and third corners.
pub fn fill([a, b, c]: [Vec3; 3], size: IVec2, mut visit: impl FnMut(usize, f32, Vec2)) {
    // Casts truncate. With these offsets and the clamping, that rounds the bounds inwards without calling
    // `floor`.
    let first = (a.min(b).min(c).xy() + 0.499).as_ivec2().max(IVec2::ZERO);
    let end = (a.max(b).max(c).xy() + 0.501).as_ivec2().min(size);
    let (to_b, to_c) = (b - a, c - a);
    let area = to_b.xy().perp_dot(to_c.xy());
    if first.cmpge(end).any() || area.abs() < 1e-6 {
        return;
    }
    let (per_x, per_y) = (vec2(to_c.y, -to_b.y) / area, vec2(-to_c.x, to_b.x) / area);
    for y in first.y..end.y {
        let row = per_y * (y as f32 + 0.5 - a.y);
        for x in first.x..end.x {
            let mix = row + per_x * (x as f32 + 0.5 - a.x);
            if mix.x >= -1e-4 && mix.y >= -1e-4 && mix.x + mix.y <= 1.0001 {
                visit((y * size.x + x) as usize, a.z + to_b.z * mix.x + to_c.z * mix.y, mix);
            }
        }
    }
}
