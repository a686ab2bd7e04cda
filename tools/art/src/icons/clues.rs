//! The models of clues, and of things that are picked up or thrown.

use std::f32::consts::FRAC_PI_4;

use glam::{Quat, Vec3, vec3};

use super::skills::on_dial;
use crate::model::Model;
use crate::model::material::{Material, material, mottled, rgb};
use crate::model::palette::*;
use crate::noise::{linspace, ring, smoothstep};
use crate::props::joinery::flame;
use crate::props::lettering::write_column;

const SHINE: Material = material(0xffffff).glow(1.0).outline(0.0);

pub fn night_pearl(m: &mut Model) {
    let (ray, moonlit) =
        (material(0xffe890).glow(1.0).outline(0.4), material(0x88dcf8).glow(1.0).outline(0.5));
    for (index, turns) in linspace(0.0, 11.0 / 12.0, 12).enumerate() {
        let (out, back) = (on_dial(turns), Vec3::Y * -0.1);
        let length = if index % 3 == 0 { 1.0 } else { 0.8 };
        m.tube(&[(back + out * 0.42).extend(0.12), (back + out * length).extend(0.0)], ray);
    }
    let glowing = moonlit.with(|point| {
        point.colour.lerp(Vec3::ONE, smoothstep(0.35, 0.92, point.normal.dot(vec3(0.45, 0.65, 0.61))))
    });
    m.sphere(Vec3::ZERO, 0.5, glowing);
}

pub fn pebble(m: &mut Model) {
    let veined = material(0xa4a8b0)
        .gloss(0.3)
        .glow(0.2)
        .with(|point| if (point.uv.y - 0.66).abs() < 0.025 { rgb(0xe8e4dc) } else { mottled(point) });
    m.rotated(Vec3::ZERO, Quat::from_rotation_z(0.4) * Quat::from_rotation_y(1.3), |m| {
        m.ellipsoid(Vec3::ZERO, [0.28, 0.38, 0.5], veined);
    });
}

pub fn water(m: &mut Model) {
    let water = material(0x3c9ce4).glow(0.7).gloss(0.6).outline(0.6).with(|point| {
        point.colour.lerp(rgb(0xa8ecff), smoothstep(0.75, 0.15, point.normal.dot(vec3(0.5, 0.6, 0.62))))
    });
    m.sphere(Vec3::ZERO, 0.44, water);
    for (turns, reach) in [(0.03, 0.66), (0.16, 0.74), (0.3, 0.7), (0.44, 0.66), (0.62, 0.6), (0.86, 0.6)] {
        let (root, tip) = (on_dial(turns - 0.03) * 0.3, on_dial(turns) * reach);
        m.tube(&[root.extend(0.2), root.lerp(tip, 0.6).extend(0.065), tip.extend(0.05)], water);
        m.sphere(tip, 0.08, water);
        m.sphere(on_dial(turns + 0.07) * (reach + 0.06), 0.045, water);
    }
    m.tube(&[[-0.27, 0.35, 0.02, 0.02], [-0.2, 0.36, 0.18, 0.05], [-0.04, 0.36, 0.26, 0.02]], SHINE);
}

pub fn horns(m: &mut Model) {
    let horn = material(0xecc070).glow(0.35);
    m.mirrored(Vec3::X, |m| {
        let beam = [
            [0.14, 0.0, 0.0, 0.1],
            [0.24, 0.0, 0.36, 0.085],
            [0.44, 0.0, 0.66, 0.07],
            [0.42, 0.0, 1.0, 0.02],
        ];
        m.tube(&beam, horn);
        m.tube(&[[0.23, 0.0, 0.33, 0.07], [0.13, 0.0, 0.54, 0.055], [0.13, 0.0, 0.72, 0.02]], horn);
        m.tube(&[[0.38, 0.0, 0.56, 0.06], [0.58, 0.0, 0.6, 0.05], [0.68, 0.0, 0.74, 0.02]], horn);
        m.sphere([0.14, 0.0, 0.0], 0.125, horn.times(0.8));
    });
}

/// An arched bridge with its middle gone.
pub fn bridge(m: &mut Model) {
    m.ellipsoid([0.0, -0.1, -0.04], [0.8, 0.1, 0.17], material(0x48a4d8).glow(0.8));
    m.mirrored(Vec3::X, |m| {
        let deck = |u: f32| vec3(u, 0.0, 0.5 - 0.75 * u * u);
        for u in linspace(0.24, 0.72, 4) {
            m.rotated(deck(u), Quat::from_rotation_y(u * 1.2), |m| {
                m.slab(Vec3::Z * -0.08, [0.1, 0.1], 0.15, PALE_WOOD.glow(0.3));
            });
        }
        for u in [0.26, 0.5, 0.74] {
            m.rod(deck(u), deck(u) + Vec3::Z * 0.36, 0.038, RED.glow(0.3));
        }
        m.tube(&[0.16, 0.5, 0.76].map(|u| (deck(u) + Vec3::Z * 0.3).extend(0.036)), RED.glow(0.3));
        m.rod(deck(0.42), [0.42, 0.0, -0.05], 0.05, DARK_WOOD);
    });
    m.rotated([0.0, 0.1, 0.08], Quat::from_rotation_y(0.9), |m| {
        m.slab(Vec3::ZERO, [0.18, 0.05], 0.09, PALE_WOOD.glow(0.3));
    });
}

pub fn lamp(m: &mut Model) {
    let brass = material(0xc89444).gloss(0.5).glow(0.25);
    m.lathe(Vec3::ZERO, &[[0.27, 0.0], [0.1, 0.1], [0.07, 0.26], [0.3, 0.38], [0.38, 0.52]], brass);
    m.torus([0.0, 0.0, 0.52], 0.37, 0.035, brass);
    m.cylinder([0.0, 0.0, 0.47], 0.33, 0.01, DARK_WOOD);
    m.rotated(Vec3::ZERO, Quat::from_rotation_z(FRAC_PI_4), |m| {
        flame(m, [0.0, 0.0, 0.48], 0.68);
    });
}

pub fn bell(m: &mut Model) {
    let bronze = BRONZE.times(1.2).glow(0.25);
    m.lathe(Vec3::ZERO, &[[0.5, 0.0], [0.39, 0.18], [0.35, 0.55], [0.27, 0.84], [0.0, 0.95]], bronze);
    for (z, radius) in [(0.02, 0.49), (0.3, 0.37), (0.72, 0.32)] {
        m.torus([0.0, 0.0, z], radius, 0.03, GOLD);
    }
    for out in ring(10) {
        m.sphere((out * 0.355).with_z(0.52), 0.04, GOLD);
    }
    m.tube(&[[-0.12, 0.0, 0.9, 0.045], [0.0, 0.0, 1.14, 0.045], [0.12, 0.0, 0.9, 0.045]], GOLD);
}

pub fn tablet(m: &mut Model) {
    let stone = material(0xb4b8b4).with(mottled).glow(0.3);
    m.slab(Vec3::ZERO, [0.46, 0.14], 0.14, stone.times(0.8));
    m.slab([0.0, 0.0, 0.14], [0.33, 0.07], 0.8, stone);
    m.ellipsoid([0.0, 0.0, 0.92], [0.33, 0.07, 0.2], stone);
    write_column(m, "山水", [0.0, 0.09, 0.6], 0.14, SOOT);
}
