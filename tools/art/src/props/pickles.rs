//! One pickle jar, with each of the things that may weigh down its lid, and the mark that each leaves on the ground.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::{Quat, Vec3, vec3};

use super::design::{PropDesign, prop};
use super::street::facing_viewer;
use crate::model::Model;
use crate::model::material::{Material, material, mottled, rgb};
use crate::model::palette::*;
use crate::noise::{noise, on_circle};

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("jar_bare", [1, 1], |m| jar(m, |_| {})).one(),
        prop("jar_seal", [1, 1], |m| jar(m, seal)).one(),
        prop("jar_melon", [1, 1], |m| jar(m, melon)).one(),
        prop("jar_brick", [1, 1], |m| jar(m, brick)).one(),
        prop("jar_parcel", [1, 1], |m| jar(m, parcel)).one(),
        prop("mark_seal", [1, 1], seal_mark).solid(&[]).one(),
        prop("mark_melon", [1, 1], melon_mark).solid(&[]).one(),
        prop("mark_brick", [1, 1], |m| square_mark(m, 0xc8603c)).solid(&[]).one(),
        prop("mark_parcel", [1, 1], |m| square_mark(m, 0x3c9050)).solid(&[]).one(),
    ]
}

/// `weight` is built with the middle of the lid at the origin.
fn jar(m: &mut Model, weight: fn(&mut Model)) {
    let dripping = GLAZE.with(|point| {
        let edge = 0.4 + 0.06 * on_circle(point.uv.x * 9.0).x + 0.05 * on_circle(point.uv.x * 4.0).y;
        point.colour * if point.uv.y > edge { 0.8 } else { 1.3 }
    });
    m.lathe(Vec3::ZERO, &[[0.27, 0.0], [0.4, 0.25], [0.46, 0.58], [0.36, 0.86], [0.3, 0.96]], dripping);
    m.torus([0.0, 0.0, 0.93], 0.33, 0.04, GLAZE);
    m.cylinder([0.0, 0.0, 0.96], 0.39, 0.06, PALE_WOOD.times(1.1));
    m.at([0.0, 0.0, 1.02], 1.0, weight);
}

fn seal(m: &mut Model) {
    let jade = material(0x58d0a0).gloss(0.5).glow(0.3);
    m.slab(Vec3::ZERO, [0.23, 0.23], 0.05, RED);
    m.slab([0.0, 0.0, 0.05], [0.23, 0.23], 0.34, jade);
    m.lathe([0.0, 0.0, 0.39], &[[0.11, 0.0], [0.065, 0.1], [0.07, 0.2]], jade);
    m.ellipsoid([0.0, 0.0, 0.66], [0.13, 0.13, 0.15], jade.times(1.12));
    m.torus([0.0, 0.0, 0.41], 0.115, 0.025, GOLD);
}

fn melon(m: &mut Model) {
    let rind = material(0x84c450).gloss(0.4).glow(0.25).with(|point| {
        let stripe = (point.uv.x * 10.0 + 0.14 * noise(point.at * 16.0)).rem_euclid(1.0) < 0.45;
        if stripe { rgb(0x2c7038) } else { point.colour }
    });
    m.ellipsoid([0.0, 0.0, 0.34], [0.31, 0.31, 0.36], rind);
    m.tube(&[[0.0, 0.0, 0.68, 0.03], [0.02, -0.02, 0.78, 0.022], [0.08, -0.08, 0.8, 0.018]], BARK);
}

fn brick(m: &mut Model) {
    let clay = material(0xd8543c).with(mottled).glow(0.25);
    m.slab(Vec3::ZERO, [0.28, 0.28], 0.32, clay);
    m.slab([0.0, 0.0, 0.32], [0.16, 0.16], 0.004, clay.times(0.8));
}

fn parcel(m: &mut Model) {
    let (leaf, string) = (material(0x4c9c3c).with(mottled).glow(0.25), CREAM.glow(0.5).outline(0.3));
    m.slab(Vec3::ZERO, [0.31, 0.31], 0.16, leaf);
    for half in [[0.32, 0.022], [0.022, 0.32]] {
        m.slab(Vec3::ZERO, half, 0.175, string);
    }
    m.sphere([0.0, 0.0, 0.19], 0.05, string);
    facing_viewer(m, |m| {
        m.rotated([0.0, 0.0, 0.18], Quat::from_rotation_y(FRAC_PI_4 * 0.7), |m| {
            m.rod([0.0, 0.03, 0.0], [0.0, 0.03, 0.5], 0.012, WOOD.outline(0.0));
            let vane = material(0xfffaf0).glow(0.6);
            m.ellipsoid([0.0, 0.0, 0.4], vec3(0.09, 0.02, 0.3), vane);
            for (z, side) in [(0.24, 1.0), (0.36, -1.0), (0.42, 1.0)] {
                m.rotated([0.0, 0.0, z], Quat::from_rotation_y(side * FRAC_PI_2 * 0.35), |m| {
                    m.ellipsoid([0.0, 0.0, 0.12], [0.035, 0.015, 0.13], vane.outline(0.5));
                });
            }
        });
    });
}

/// A red frame round the strokes of a name.
fn seal_mark(m: &mut Model) {
    let ink = material(0xd01c20).outline(0.0).glow(0.3);
    let mut stroke = |middle: [f32; 2], half| m.slab([middle[0], middle[1], 0.0], half, 0.004, ink);
    for side in [-0.29, 0.29] {
        stroke([side, 0.0], [0.035, 0.325]);
        stroke([0.0, side], [0.325, 0.035]);
    }
    for (row, half) in [(-0.15, 0.17), (0.0, 0.12), (0.15, 0.19)] {
        stroke([0.0, row], [half, 0.026]);
    }
    stroke([0.0, 0.0], [0.03, 0.15]);
}

fn melon_mark(m: &mut Model) {
    let juice = material(0x58a848).outline(0.0);
    m.cylinder(Vec3::ZERO, 0.26, 0.004, juice);
    splashes(m, juice);
}

fn square_mark(m: &mut Model, colour: u32) {
    let stain = material(colour).outline(0.0).with(mottled);
    m.slab(Vec3::ZERO, [0.26, 0.26], 0.004, stain);
    splashes(m, stain);
}

fn splashes(m: &mut Model, stain: Material) {
    for _ in 0..5 {
        let (at, radius) = (m.rng.heading() * m.rng.range(0.36, 0.46), m.rng.range(0.025, 0.05));
        m.cylinder(at, radius, 0.004, stain);
    }
}
