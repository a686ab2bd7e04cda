//! What people wear on their heads and carry.

use glam::{Quat, Vec3, vec3};

use super::pose::{Motion, Pose};
use crate::model::Model;
use crate::model::material::{Material, material, ribbed};
use crate::model::palette::*;
use crate::noise::{on_circle, ring};

/// A conical straw hat, `brim` times as wide as the head.
pub fn straw_hat(m: &mut Model, brim: f32) {
    m.rotated([-0.15, 0.0, 0.62], Quat::from_rotation_y(-0.16), |m| {
        m.lathe(Vec3::ZERO, &[[brim, 0.0], [brim * 0.55, 0.42], [0.0, 0.9]], STRAW.with(ribbed).glow(0.2));
        m.torus(Vec3::ZERO, brim, 0.05, WOOD);
    });
}

pub fn headband(m: &mut Model, cloth: Material) {
    m.rotated([0.0, 0.0, 0.42], Quat::from_rotation_y(-0.15), |m| m.torus(Vec3::ZERO, 0.96, 0.13, cloth));
}

pub fn blossom(m: &mut Model, at: Vec3, petal: Material) {
    for out in ring(5) {
        m.sphere(at + vec3(0.0, out.x, out.y) * 0.16, 0.12, petal.glow(0.5));
    }
    m.sphere(at + Vec3::X * 0.08, 0.09, GOLD);
}

/// A staff through the hand, from the ground to `top`.
pub fn staff(m: &mut Model, top: f32, wood: Material) {
    m.rod([0.0, 0.0, -0.46], [0.0, 0.0, top], 0.02, wood);
}

pub fn gourd(m: &mut Model, at: Vec3) {
    m.sphere(at, 0.075, material(0xe09838).gloss(0.4));
    m.sphere(at + Vec3::Z * 0.1, 0.05, material(0xe09838).gloss(0.4));
    m.torus(at + Vec3::Z * 0.06, 0.04, 0.014, RED);
}

/// A straight sword, with its grip at the origin.
pub fn sword(m: &mut Model) {
    m.rod([0.0, 0.0, -0.08], [0.0, 0.0, 0.06], 0.02, RED);
    m.ellipsoid([0.0, 0.0, 0.065], [0.06, 0.06, 0.022], GOLD);
    m.tube(
        &[[0.0, 0.0, 0.07, 0.026], [0.0, 0.0, 0.3, 0.025], [0.0, 0.0, 0.42, 0.022], [0.0, 0.0, 0.5, 0.0]],
        STEEL.outline(0.6),
    );
}

/// The bright arc that trails a blade during an attack, centred on the hand.
pub fn sword_trail(m: &mut Model, pose: &Pose) {
    if matches!(pose.motion, Motion::Attack(t) if (0.45..0.85).contains(&t)) {
        m.surface([10, 1], material(0xe4f4ff).glow(1.0).outline(0.0), |s, t| {
            let turn = on_circle(s * 0.2);
            vec3(-turn.y, 0.0, turn.x) * (0.48 - 0.17 * t * (1.0 - s))
        });
    }
}

/// A wicker basket, carried on the back or at the hip.
pub fn basket(m: &mut Model, base: Vec3, size: f32) {
    m.at(base, size, |m| {
        m.lathe(Vec3::ZERO, &[[0.0, 0.0], [0.1, 0.02], [0.135, 0.18], [0.145, 0.34]], WICKER);
        m.torus([0.0, 0.0, 0.34], 0.145, 0.018, WOOD);
    });
}

/// A cape of straw or leaves over the shoulders.
pub fn cape(m: &mut Model, leaf: Material) {
    for (z, radius) in [(0.28, 0.17), (0.39, 0.1)] {
        for (index, out) in ring(22).enumerate().filter(|(_, out)| out.x < 0.85) {
            let length = (out * 0.15).with_z(-0.2);
            m.leaf(
                (out * radius).with_z(z),
                length,
                0.085,
                out + Vec3::Z,
                leaf.times([0.8, 1.0, 0.9][index % 3]),
            );
        }
    }
}

/// A string of beads on the chest.
pub fn beads(m: &mut Model, girth: f32, bead: Material) {
    for out in ring(16) {
        m.sphere(
            vec3(0.02 + out.x * 0.135 * girth, out.y * 0.13 * girth, 0.3 - 0.09 * out.x),
            0.027 * girth,
            bead,
        );
    }
}
