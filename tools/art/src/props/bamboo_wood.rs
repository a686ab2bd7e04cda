//! Tall bamboo, and what is built from it.

use glam::{Vec3, vec3};

use super::design::{PropDesign, prop};
use super::joinery::{corners, lantern, plaque};
use super::roof::thatch;
use super::temples::{GATE_POSTS, PAVILION_POSTS};
use super::trees::spray;
use crate::model::Model;
use crate::model::material::{Material, material};
use crate::model::palette::*;
use crate::noise::{linspace, on_circle, ring};

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("tall_bamboo", [1, 1], tall_bamboo).shadowless().variants(3),
        prop("bamboo_litter", [1, 1], litter).solid(&[]).one(),
        prop("bamboo_pavilion", [4, 4], pavilion).solid(&PAVILION_POSTS).one(),
        prop("bamboo_gate", [5, 1], gate).solid(&GATE_POSTS).turned(),
    ]
}

/// A pole with a ring at each joint.
fn pole(m: &mut Model, from: Vec3, to: Vec3, radius: f32, cane: Material) {
    m.rod(from, to, radius, cane);
    let along = (to - from).normalize() * 0.015;
    for share in linspace(0.06, 0.96, (from.distance(to) / 0.62) as usize + 2) {
        let joint = from.lerp(to, share);
        m.rod(joint - along, joint + along, radius * 1.18, cane.times(1.3).outline(0.5));
    }
}

/// Bare stalks, which bend outwards where their leaves begin.
fn tall_bamboo(m: &mut Model) {
    let turn = m.rng.range(0.0, 6.0);
    for out in ring(3) {
        let (foot, height) = (out.rotate_z(turn) * m.rng.range(0.2, 0.32), m.rng.range(5.4, 7.6));
        let cane = material(m.rng.pick(&[0x3c8c54, 0x58a058, 0x2c7450])).gloss(0.35);
        let (top, radius) = ((foot * 1.5).with_z(height), m.rng.range(0.06, 0.085));
        pole(m, foot, top, radius, cane);
        for share in linspace(0.7, 1.0, 15) {
            let (joint, twig) = (foot.lerp(top, share), m.rng.heading());
            let stem = joint + twig * m.rng.range(0.1, 0.5) + Vec3::Z * 0.15;
            let light = share * 1.8 - 0.85 + m.rng.range(-0.15, 0.2);
            m.rod(joint, stem, 0.009, cane.outline(0.0));
            spray(m, stem, twig, 0.42, light);
        }
    }
}

fn litter(m: &mut Model) {
    for _ in 0..22 {
        let (at, length) = (m.rng.heading() * m.rng.range(0.0, 0.5), m.rng.heading() * 0.2);
        let colour = m.rng.pick(&[0xc8b868, 0xa8a458, 0xdcc880]);
        m.leaf(at, length, 0.045, Vec3::Z, material(colour).outline(0.0));
    }
}

fn pavilion(m: &mut Model) {
    m.in_decal(|m| {
        for u in linspace(-1.8, 1.8, 24) {
            let tone = m.rng.range(0.88, 1.08);
            m.rod([u, -1.85, -0.03], [u, 1.85, -0.03], 0.08, CANE.times(tone).outline(0.4));
        }
    });
    corners(m, [1.45, 1.45], |m| {
        ring(3).for_each(|out| pole(m, out * 0.09, (out * 0.09).with_z(2.9), 0.07, CANE));
    });
    for out in ring(4) {
        let (middle, along) = ((out * 1.45).with_z(2.45), Vec3::Z.cross(out) * 1.75);
        pole(m, middle - along, middle + along, 0.06, CANE);
    }
    thatch(m, 5, 1100, |s, t| (on_circle(s) * 2.2 * (1.0 - t)).with_z(2.85 + 2.1 * t.powf(1.25)));
    m.lathe([0.0, 0.0, 4.75], &[[0.2, 0.0], [0.26, 0.2], [0.1, 0.4], [0.15, 0.55], [0.0, 0.7]], GLAZE);
    lantern(m, [1.5, 1.5, 2.8], 0.8);
}

fn gate(m: &mut Model) {
    m.mirrored(Vec3::X, |m| {
        for out in ring(3) {
            let (foot, height) = (Vec3::X * 1.95 + out * 0.13, m.rng.range(3.5, 4.1));
            pole(m, foot, foot.with_z(height), 0.09, CANE);
        }
        for z in [0.7, 2.5, 3.2] {
            m.torus([1.95, 0.0, z], 0.23, 0.035, DARK_WOOD);
        }
    });
    for z in [2.5, 3.2] {
        pole(m, vec3(-2.45, 0.2, z), vec3(2.45, 0.2, z), 0.08, CANE);
    }
    m.at([0.0, 0.3, 2.6], 1.1, |m| plaque(m, "山水", Vec3::ZERO));
    m.mirrored(Vec3::Y, |m| thatch(m, 3, 420, |s, t| vec3(1.7 - 3.4 * s, 0.55 * (1.0 - t), 3.4 + 0.5 * t)));
}
