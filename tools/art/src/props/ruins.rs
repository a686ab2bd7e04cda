//! What is left of a shrine that nobody visits.

use glam::{Quat, Vec3, vec3};

use super::design::{PropDesign, prop};
use super::roof::Roof;
use super::temples::{GATE_POSTS, PAVILION_POSTS};
use super::trees::{Foliage, branch, clump, tone, trunk};
use crate::model::Model;
use crate::model::material::{Material, bark, material, mossy};

use crate::noise::{linspace, on_circle, ring};

const IVY: Foliage = [0x24483c, 0x3c6844, 0x6c8c54];
const DRY_GRASS: Foliage = [0x6c7448, 0x9c9860, 0xc8bc84];
const OLD_STONE: Material = material(0x969c94).with(mossy);
const OLD_WOOD: Material = material(0x7c625c).with(bark);
const OLD_TILE: Material = material(0x546468).with(mossy);

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("ruined_pavilion", [4, 4], pavilion).solid(&PAVILION_POSTS).one(),
        prop("ruined_gate", [5, 1], gate).solid(&GATE_POSTS).turned(),
        prop("broken_pillar", [1, 1], |m| {
            let height = m.rng.range(0.9, 1.7);
            column(m, height);
        })
        .variants(2),
        prop("dead_tree", [1, 1], dead_tree).variants(2),
        prop("weeds", [1, 1], weeds).solid(&[]).variants(2),
        prop("rubble", [1, 1], |m| rubble(m, 7, 0.4)).solid(&[]).one(),
        prop("flooded_court", [3, 3], flooded_court).solid(&[]).one(),
        prop("drained_court", [3, 3], drained_court).solid(&[]).one(),
    ]
}

/// Ivy that hangs down from `top`.
fn creeper(m: &mut Model, top: Vec3, length: f32) {
    for fall in linspace(0.0, length, (length * 7.0) as usize + 2) {
        let middle = top - Vec3::Z * fall + m.rng.direction() * 0.04;
        clump(m, middle, Vec3::splat(0.13 - 0.06 * fall / length), 0.1, IVY);
    }
}

fn column(m: &mut Model, height: f32) {
    m.slab(Vec3::ZERO, [0.34, 0.34], 0.22, OLD_STONE);
    m.cylinder([0.0, 0.0, 0.2], 0.21, height - 0.2, OLD_STONE);
    m.rock([0.0, -0.03, height], [0.2, 0.2, 0.2], 2.5, OLD_STONE);
    let side = on_circle(m.rng.range(0.0, 0.25)) * 0.2;
    creeper(m, side.with_z(height * 0.9), height * 0.7);
}

fn rubble(m: &mut Model, count: usize, reach: f32) {
    for _ in 0..count {
        let (at, size) = (m.rng.heading() * m.rng.range(0.0, reach), m.rng.range(0.06, 0.15));
        let stone = m.rng.pick(&[OLD_STONE, OLD_TILE]);
        m.rock(at.with_z(0.02), [size * 1.3, size, 0.06], 4.0, stone);
    }
}

fn pavilion(m: &mut Model) {
    m.in_decal(|m| {
        for (u, v) in linspace(-1.5, 1.5, 5).flat_map(|u| linspace(-1.5, 1.5, 5).map(move |v| (u, v))) {
            let (turn, tone) = (m.rng.range(-0.1, 0.1), m.rng.range(0.5, 1.1));
            if tone > 0.68 {
                m.rotated([u, v, -0.06], Quat::from_rotation_z(turn), |m| {
                    m.slab(Vec3::ZERO, [0.34, 0.34], 0.08, material(0x9ca098).times(tone).outline(0.6));
                });
            }
        }
        rubble(m, 26, 1.6);
    });
    for (at, height) in
        [([-1.45, -1.45], 3.5), ([1.45, -1.45], 2.9), ([-1.45, 1.45], 2.9), ([1.45, 1.45], 1.1)]
    {
        m.at([at[0], at[1], 0.0], 1.0, |m| column(m, height));
    }
    for end in [vec3(1.8, -1.45, 2.95), vec3(-1.45, 1.8, 2.95)] {
        m.rod([-1.45, -1.45, 3.45], end, 0.11, OLD_WOOD);
        creeper(m, end * vec3(0.85, 0.85, 1.0), 0.75);
    }
    // What remains of the roof has slid towards the back corner.
    m.rotated([-0.55, -0.55, 3.35], Quat::from_scaled_axis(vec3(-0.16, 0.16, 0.0)), |m| {
        Roof::hipped([1.3, 1.3], 1.1, OLD_TILE).build(m, 0.0);
        for u in linspace(-1.0, 1.0, 5) {
            let reach = m.rng.range(1.5, 2.0);
            m.rod([u, 1.0, 0.0], [u, reach, -0.1], 0.04, OLD_WOOD);
            m.swapped(|m| m.rod([u, 1.0, 0.0], [u, 3.4 - reach, -0.1], 0.04, OLD_WOOD));
        }
        for out in ring(5) {
            clump(m, (out * 0.75).with_z(0.4), vec3(0.36, 0.36, 0.16), 0.12, IVY);
        }
    });
}

fn gate(m: &mut Model) {
    for (u, height) in [(-1.9, 3.5), (1.9, 2.5)] {
        m.at([u, 0.0, 0.0], 1.0, |m| column(m, height));
    }
    m.rotated([0.0, 0.0, 3.05], Quat::from_rotation_y(0.24), |m| {
        m.slab(Vec3::ZERO, [2.4, 0.15], 0.26, OLD_WOOD);
        m.at([-1.3, 0.0, 0.0], 1.0, |m| Roof::hipped([1.1, 0.55], 0.5, OLD_TILE).build(m, 0.35));
    });
    for (u, length) in [(-1.2, 1.0), (-0.5, 0.55), (0.5, 0.75), (1.2, 0.4)] {
        creeper(m, vec3(u, 0.16, 3.2 - 0.245 * u), length);
    }
}

fn dead_tree(m: &mut Model) {
    let fork = trunk(m, 2.2, 0.19);
    for out in ring(5) {
        let elbow = fork + out * m.rng.range(0.5, 0.9) + Vec3::Z * m.rng.range(0.5, 1.2);
        branch(m, fork - Vec3::Z * 0.2, elbow, 0.11);
        for _ in 0..3 {
            let tip = elbow + m.rng.direction() * 0.45 + (out * 0.25).with_z(0.5);
            branch(m, elbow, tip, 0.045);
        }
        creeper(m, elbow, 0.55);
    }
}

fn weeds(m: &mut Model) {
    for _ in 0..46 {
        let foot = m.rng.heading() * m.rng.range(0.03, 0.42);
        let (lean, light) = ((m.rng.heading() * 0.14).with_z(m.rng.range(0.18, 0.42)), m.rng.range(0.1, 1.0));
        m.leaf(foot, lean, 0.035, vec3(0.2, 0.4, 0.6), tone(DRY_GRASS, light).outline(0.25));
    }
}

/// A pool with a wavy edge.
fn pool(m: &mut Model, middle: Vec3, radius: f32, colour: Material) {
    m.surface([40, 1], colour.outline(0.0), |s, t| {
        middle + on_circle(s) * radius * t * (1.0 + 0.07 * on_circle(3.0 * s).x + 0.04 * on_circle(7.0 * s).y)
    });
}

fn flooded_court(m: &mut Model) {
    pool(m, Vec3::ZERO, 1.45, material(0x9cc8c4));
    pool(m, Vec3::Z * 0.005, 1.38, material(0x3c8494).glow(0.4));
    pool(m, Vec3::Z * 0.01, 0.9, material(0x2c6880).glow(0.4));
    for radius in [0.35, 0.7, 1.1] {
        m.torus([0.0, 0.0, 0.012], radius, 0.012, material(0x84bcc4).outline(0.0));
    }
}

/// Puddles and weed, and a fish that the water has left behind.
fn drained_court(m: &mut Model) {
    for out in ring(6) {
        let radius = m.rng.range(0.14, 0.3);
        pool(m, out * 1.1, radius, material(0x4c7c84).glow(0.3));
        for _ in 0..5 {
            let (at, length) = (
                out.rotate_z(0.5) * 1.05 + m.rng.heading() * 0.12,
                -out.rotate_z(m.rng.range(0.0, 1.0)) * 0.35,
            );
            m.leaf(at, length, 0.05, Vec3::Z, tone(IVY, 0.6).outline(0.0));
        }
    }
    let scales = material(0xf08c44).gloss(0.6);
    m.ellipsoid([1.05, 0.1, 0.05], [0.07, 0.18, 0.05], scales);
    m.leaf(vec3(1.05, 0.24, 0.05), vec3(0.04, 0.2, 0.05), 0.16, Vec3::Z, scales);
}
