//! Rocks, cliffs and caves.

use glam::{Quat, Vec3, vec3};

use super::design::{PropDesign, prop};
use super::trees::{GREEN, clump, tone};
use crate::model::Model;
use crate::model::material::{Material, SurfacePoint, material, mossy, rgb, strata};
use crate::model::palette::{CRAG, RED, ROPE};
use crate::noise::{linspace, noise, on_circle, ring, smoothstep};

const CAVE: Material = material(0x7a7088).with(strata);
const CLIFF: Material = material(0x9c9a94).with(|point| mossy(point) * (0.88 + 0.07 * point.at.z));

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("rock", [1, 1], |m| rocks(m, 1.0)).variants(3),
        prop("boulder", [2, 2], |m| rocks(m, 2.2)).one(),
        prop("cliff", [1, 1], |m| cliff(m, 2.5)).variants(3),
        prop("cliff_low", [1, 1], |m| cliff(m, 1.0)).variants(3),
        prop("cave_wall", [1, 1], |m| cave_wall(m, 2.5)).variants(3),
        prop("cave_wall_low", [1, 1], |m| cave_wall(m, 1.0)).variants(3),
        prop("cave_mouth", [3, 2], cave_mouth).solid(&[[0, 0, 3, 1], [0, 1, 1, 1], [2, 1, 1, 1]]).both_ways(),
        prop("stalagmite", [1, 1], stalagmite).variants(2),
        prop("crystal", [1, 1], |m| crystals(m, 0x62ccf4)).one(),
        prop("amethyst", [1, 1], |m| crystals(m, 0xbc88f4)).one(),
    ]
}

fn rocks(m: &mut Model, size: f32) {
    m.at(Vec3::ZERO, size, |m| {
        let height = m.rng.range(0.42, 0.66);
        m.rock([-0.05, -0.05, 0.16], [0.4, 0.38, height], 2.6, CRAG.times(1.05));
        for (u, v) in [(0.27, 0.0), (0.02, 0.28)] {
            let radius = m.rng.range(0.12, 0.21);
            m.rock([u, v, 0.06], Vec3::splat(radius), 2.6, CRAG);
        }
        for out in ring(7) {
            m.leaf(
                vec3(0.28, 0.28, 0.0),
                out.with_z(2.2) * 0.09,
                0.04,
                Vec3::Z,
                tone(GREEN, 0.6).outline(0.3),
            );
        }
    });
}

/// Fills a cell with upright columns of rock, and returns the top of the tallest. The columns are narrower
/// than the cell and vary in height, so that adjacent cells merge into one rock face with no visible grid.
fn crag(m: &mut Model, height: f32, stone: Material) -> Vec3 {
    m.slab(Vec3::ZERO, [0.3, 0.3], height * 0.5, stone.times(0.7));
    let mut peak = Vec3::ZERO;
    for (u, v, least) in [(-0.17, -0.17, 0.85), (0.21, -0.21, 0.7), (-0.21, 0.21, 0.7), (0.21, 0.21, 0.45)] {
        let top = vec3(u, v, height * m.rng.range(least, least + 0.4));
        let mut z = -0.1;
        while z < top.z - 0.05 {
            let (tall, tint) = (m.rng.range(0.8, 1.7), m.rng.range(0.88, 1.08));
            let tall = if z + tall > top.z - 0.4 { top.z - z } else { tall };
            let girth = 0.5 - u.abs() + m.rng.range(0.0, 0.03);
            m.rock([u, v, z + tall * 0.42], [girth, girth, tall * 0.64], 4.2, stone.times(tint).outline(0.7));
            z += tall;
        }
        peak = if top.z > peak.z { top } else { peak };
    }
    peak
}

fn cave_wall(m: &mut Model, height: f32) {
    crag(m, height, CAVE.times(0.86).with(lighter_with_height));
}

fn cliff(m: &mut Model, height: f32) {
    let peak = crag(m, height, CLIFF);
    if m.rng.pick(&[true, false]) {
        clump(m, peak * vec3(0.5, 0.5, 0.97), vec3(0.24, 0.24, 0.14), 0.11, GREEN);
    }
}

/// Stone that is lighter higher up and on upward faces.
fn lighter_with_height(point: &SurfacePoint) -> Vec3 {
    strata(point) * (0.82 + 0.1 * point.at.z + 0.22 * smoothstep(0.5, 0.8, point.normal.z))
}

/// Stone that fades to black as `uv.y` increases.
fn fading_to_black(point: &SurfacePoint) -> Vec3 {
    strata(point).lerp(rgb(0x120e1a), smoothstep(-0.15, 0.55, point.uv.y))
}

fn cave_mouth(m: &mut Model) {
    let gloom = CLIFF.times(0.65).with(fading_to_black).glow(1.0).outline(0.0);
    let tunnel = |s: f32, t: f32| {
        let turn = on_circle(s / 2.0);
        vec3(
            turn.x.signum() * turn.x.abs().sqrt() * (0.64 - 0.12 * t),
            0.88 * (1.0 - t),
            2.25 * turn.y.abs().powf(0.6),
        )
    };
    m.surface([20, 4], gloom, tunnel);
    m.block([-0.6, -0.1, 0.0], [0.6, 0.0, 2.2], material(0x120e1a).glow(1.0));
    m.in_decal(|m| {
        m.surface([8, 1], gloom.times(1.2), |s, t| {
            vec3(1.3 * s - 0.65, (1.0 + 0.6 * s * (1.0 - s)) * (1.0 - t), 0.0)
        });
    });
    m.mirrored(Vec3::X, |m| {
        m.block([0.66, -0.5, 0.0], [1.15, 0.66, 2.1], CLIFF.times(0.8));
        m.rock([0.75, -0.52, 1.2], [0.74, 0.48, 1.9], 4.5, CLIFF);
        m.rock([1.2, 0.05, 0.7], [0.32, 0.45, 1.3], 4.0, CLIFF.times(0.92));
        m.rock([1.05, 0.6, 0.4], [0.46, 0.42, 0.8], 4.5, CLIFF);
        m.rock([1.0, 0.55, 1.65], [0.46, 0.46, 0.85], 4.0, CLIFF.times(1.05));
        m.rock([0.55, 0.42, 2.45], [0.68, 0.6, 0.48], 4.0, CLIFF);
    });
    m.rock([0.0, 0.1, 2.75], [0.7, 0.85, 0.55], 3.5, CLIFF.times(1.05));
    for middle in [vec3(-0.8, 0.3, 2.95), vec3(0.0, -0.3, 3.3), vec3(0.95, 0.2, 2.85)] {
        clump(m, middle, vec3(0.33, 0.33, 0.22), 0.13, GREEN);
    }
    m.tube(&[[-0.8, 1.0, 2.5, 0.03], [0.0, 1.03, 2.3, 0.03], [0.8, 1.0, 2.5, 0.03]], ROPE);
    for u in [-0.4, 0.0, 0.4] {
        m.slab([u, 1.05, 2.08 + u * u * 0.3], [0.05, 0.01], 0.22, RED);
    }
}

fn stalagmite(m: &mut Model) {
    let turn = m.rng.range(0.0, 6.0);
    for (out, size) in ring(3).zip([1.0, 0.6, 0.4]) {
        let (foot, height) = (out.rotate_z(turn) * (0.42 - size * 0.32), size * m.rng.range(1.4, 1.9));
        let swell = |t: f32| size * 0.33 * (1.0 - t * 0.92).powf(1.2) * (1.0 + 0.25 * noise(foot + t * 9.0));
        m.lathe(
            foot,
            &linspace(0.0, 1.0, 10).map(|t| [swell(t), t * height]).collect::<Vec<_>>(),
            CAVE.times(1.2).gloss(0.15),
        );
    }
}

/// A cluster of glowing prisms of the colour `0xRRGGBB`.
pub fn crystals(m: &mut Model, colour: u32) {
    m.rock(Vec3::ZERO, [0.42, 0.42, 0.2], 2.5, CAVE);
    let sizes = [0.62, 0.45, 0.7, 0.4, 0.52];
    for (out, size) in ring(5).zip(sizes).chain([(Vec3::X * 0.1, 1.15)]) {
        m.rotated(out * 0.14, Quat::from_scaled_axis(Vec3::Z.cross(out) * 0.42), |m| {
            let facets = material(colour).glow(0.35).gloss(0.7).outline(0.7);
            m.at(Vec3::ZERO, size, |m| {
                m.prism(Vec3::ZERO, 6, &[[0.1, 0.0], [0.14, 0.9]], facets);
                m.prism(Vec3::ZERO, 6, &[[0.14, 0.9], [0.0, 1.2]], facets.times(1.35));
            });
        });
    }
    let [_, light @ ..] = colour.to_be_bytes();
    m.point_light([0.0, 0.0, 0.7], 3.5, light);
}
