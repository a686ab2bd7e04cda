//! A stairwell that goes down into the ground.
//!
//! A decal cannot cut a hole in the terrain, so the view down the well is painted on a flat square.

use glam::{Vec3, vec3};

use super::design::{PropDesign, prop};
use crate::model::Model;
use crate::model::material::{Pattern, SurfacePoint, material, rgb};
use crate::model::palette::STONE;
use crate::noise::{linspace, noise, smoothstep};

/// Half the width of the opening.
const OPENING: f32 = 0.39;
const TREAD: f32 = 0.115;
const RISER: f32 = 0.07;
const WATER_DEPTH: f32 = 0.04;

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("flooded_stair", [1, 1], |m| stairwell(m, flooded)).solid(&[]).one(),
        prop("dry_stair", [1, 1], |m| stairwell(m, drained)).solid(&[]).one(),
    ]
}

/// The colour and depth of the stone that is seen through a point of the opening.
fn look_down(point: &SurfacePoint) -> (Vec3, f32) {
    let start = point.uv * 2.0 * OPENING;
    let steps_down = |depth: f32| ((start.y - depth) / TREAD).floor() + 1.0;
    // The line of sight runs along (-1, -1, -1), until it meets the side wall or a step.
    let hit = linspace(0.0, 0.8, 400).find(|&depth| depth >= start.x || depth >= steps_down(depth) * RISER);
    let depth = hit.unwrap_or(0.8);
    let tone = match () {
        () if depth >= start.x => 0.5,
        () if depth - steps_down(depth) * RISER > 0.004 => 0.58,
        () => 1.08,
    };
    (STONE.colour * tone, depth)
}

fn drained(point: &SurfacePoint) -> Vec3 {
    let (stone, depth) = look_down(point);
    stone.lerp(rgb(0x120e1a), smoothstep(0.02, 0.4, depth))
}

fn flooded(point: &SurfacePoint) -> Vec3 {
    let (stone, depth) = look_down(point);
    let ripple = noise(vec3((point.uv.x + point.uv.y) * 9.0, (point.uv.x - point.uv.y) * 3.0, 0.5));
    match () {
        () if depth < WATER_DEPTH => stone,
        () if ripple > 0.55 => rgb(0xb4e4e8),
        () => (stone * rgb(0x80dcec)).lerp(rgb(0x2c84a0), 0.35 + 0.6 * smoothstep(0.05, 0.35, depth)),
    }
}

fn stairwell(m: &mut Model, view: Pattern) {
    m.surface([1, 1], material(0).with(view).glow(1.0).outline(0.0), |s, t| {
        vec3(2.0 * s - 1.0, 2.0 * t - 1.0, 0.0) * OPENING
    });
    let kerb = |m: &mut Model| {
        m.mirrored(Vec3::Y, |m| {
            for u in [-0.26, 0.0, 0.26] {
                let tone = m.rng.range(0.88, 1.05);
                m.slab([u, 0.44, 0.0], [0.125, 0.055], 0.035, STONE.times(tone));
            }
        });
    };
    kerb(m);
    m.swapped(kerb);
    super::joinery::corners(m, [0.435, 0.435], |m| m.slab(Vec3::ZERO, [0.06, 0.06], 0.08, STONE));
}
