//! Rocks, cliffs and caves.

use glam::{Quat, Vec3, vec3};

use super::trees::{GREEN, clump, tone};
use super::{PropDesign, prop};
use crate::model::Model;
use crate::model::paint::{Paint, paint, strata};
use crate::model::palette::{CRAG, RED, ROPE};
use crate::noise::{noise, ring, spread};

const CAVE: Paint = paint(0x7a7088).with(strata);

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("rock", [1, 1], |m| rocks(m, 1.0)).variants(3),
        prop("boulder", [2, 2], |m| rocks(m, 2.2)).one(),
        prop("cliff", [1, 1], |m| cliff(m, 2.5)).variants(3),
        prop("cliff_low", [1, 1], |m| cliff(m, 1.0)).variants(3),
        prop("cave_wall", [1, 1], |m| column(m, 2.5, CAVE)).variants(3),
        prop("cave_wall_low", [1, 1], |m| column(m, 1.0, CAVE)).variants(3),
        prop("cave_mouth", [3, 2], cave_mouth).solid(&[[0, 0, 3, 1], [0, 1, 1, 1], [2, 1, 1, 1]]).both_ways(),
        prop("stalagmite", [1, 1], stalagmite).variants(2),
        prop("crystal", [1, 1], |m| crystals(m, 0x62ccf4)).one(),
        prop("amethyst", [1, 1], |m| crystals(m, 0xbc88f4)).one(),
    ]
}

fn rocks(m: &mut Model, size: f32) {
    m.at(Vec3::ZERO, size, |m| {
        let height = m.dice.range(0.42, 0.66);
        m.rock([-0.05, -0.05, 0.16], [0.4, 0.38, height], 2.6, CRAG.times(1.05));
        for (u, v) in [(0.27, 0.0), (0.02, 0.28)] {
            let radius = m.dice.range(0.12, 0.21);
            m.rock([u, v, 0.06], Vec3::splat(radius), 2.6, CRAG);
        }
        for out in ring(7) {
            m.leaf(vec3(0.28, 0.28, 0.0), out.with_z(2.2) * 0.09, 0.04, Vec3::Z, tone(GREEN, 0.6).ink(0.3));
        }
    });
}

/// Broken rock that fills its cell, so that neighbours merge into one face. Returns its height.
fn crag(m: &mut Model, height: f32, stone: Paint) -> f32 {
    let (stone, height) = (stone.ink(0.55), height + m.dice.range(-0.1, 0.12));
    m.slab(Vec3::ZERO, [0.4, 0.4], height - 0.25, stone.times(0.8));
    m.rock([0.0, 0.0, height - 0.36], [0.55, 0.55, 0.38], 7.0, stone);
    for (u, v) in [(0.2, -0.2), (-0.2, 0.2), (0.2, 0.2)] {
        let mut z = -0.15;
        while z < height - 0.5 {
            let (tall, tint) = (m.dice.range(0.7, 1.5).min(height - 0.1 - z), m.dice.range(0.9, 1.06));
            m.rock([u, v, z + tall / 2.0], [0.34, 0.34, tall * 0.6], 4.5, stone.times(tint));
            z += tall;
        }
    }
    height
}

fn column(m: &mut Model, height: f32, stone: Paint) {
    crag(m, height, stone);
}

fn cliff(m: &mut Model, height: f32) {
    let top = crag(m, height, CRAG);
    let shrub = (m.dice.heading() * 0.22).with_z(top);
    clump(m, shrub, vec3(0.17, 0.17, 0.1), 0.1, GREEN);
}

fn cave_mouth(m: &mut Model) {
    let gloom = paint(0x14101c).glow(1.0).ink(0.0);
    m.rock([0.0, -0.5, 1.1], [1.5, 0.52, 2.1], 5.0, CRAG);
    m.block([-0.7, -0.1, 0.0], [0.7, 0.0, 2.2], gloom);
    m.flat(|m| m.egg([0.0, 0.0, 0.0], [0.55, 0.8, 0.01], gloom));
    m.mirrored(Vec3::X, |m| {
        m.block([0.52, 0.0, 0.0], [0.6, 0.55, 2.1], gloom);
        m.rock([1.0, 0.42, 0.45], [0.52, 0.6, 0.85], 4.5, CRAG);
        m.rock([0.98, 0.35, 1.7], [0.52, 0.6, 0.95], 4.0, CRAG);
    });
    m.rock([0.0, 0.25, 2.6], [1.25, 0.72, 0.6], 3.5, CRAG);
    for u in [-0.8, 0.1, 0.6] {
        let middle = vec3(u, m.dice.range(-0.3, 0.4), 3.1);
        clump(m, middle, vec3(0.33, 0.33, 0.22), 0.13, GREEN);
    }
    m.tube(&[[-0.8, 0.93, 2.45, 0.03], [0.0, 0.98, 2.25, 0.03], [0.8, 0.93, 2.45, 0.03]], ROPE);
    for u in [-0.4, 0.0, 0.4] {
        m.slab([u, 1.0, 2.03 + u * u * 0.3], [0.05, 0.01], 0.22, RED);
    }
}

fn stalagmite(m: &mut Model) {
    let turn = m.dice.range(0.0, 6.0);
    for (out, size) in ring(3).zip([1.0, 0.6, 0.4]) {
        let (foot, height) = (out.rotate_z(turn) * (0.42 - size * 0.32), size * m.dice.range(1.4, 1.9));
        let swell = |t: f32| size * 0.33 * (1.0 - t * 0.92).powf(1.2) * (1.0 + 0.25 * noise(foot + t * 9.0));
        m.lathe(
            foot,
            &spread(0.0, 1.0, 10).map(|t| [swell(t), t * height]).collect::<Vec<_>>(),
            CAVE.times(1.2).gloss(0.15),
        );
    }
}

/// A cluster of glowing prisms of the colour `0xRRGGBB`.
pub fn crystals(m: &mut Model, colour: u32) {
    m.rock(Vec3::ZERO, [0.42, 0.42, 0.2], 2.5, CAVE);
    let sizes = [0.62, 0.45, 0.7, 0.4, 0.52];
    for (out, size) in ring(5).zip(sizes).chain([(Vec3::X * 0.1, 1.15)]) {
        m.turned(out * 0.14, Quat::from_scaled_axis(Vec3::Z.cross(out) * 0.42), |m| {
            let facets = paint(colour).glow(0.35).gloss(0.7).ink(0.7);
            m.at(Vec3::ZERO, size, |m| {
                m.prism(Vec3::ZERO, 6, &[[0.1, 0.0], [0.14, 0.9]], facets);
                m.prism(Vec3::ZERO, 6, &[[0.14, 0.9], [0.0, 1.2]], facets.times(1.35));
            });
        });
    }
    let [_, light @ ..] = colour.to_be_bytes();
    m.lamp([0.0, 0.0, 0.7], 3.5, light);
}
