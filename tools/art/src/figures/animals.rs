//! The harmless animals of the town.

use glam::{Quat, Vec3, ivec2, vec3};

use super::beasts::AnimalPose;
use super::body::cloth;
use super::design::{Body, FigureDesign};
use super::pose::Motion;
use crate::model::Model;
use crate::model::material::Material;
use crate::model::palette::{GOLD, SOOT};
use crate::noise::linspace;
use crate::projection::PixelRect;

const FRAME: PixelRect = PixelRect { corner: ivec2(-48, -80), size: ivec2(96, 104) };
const WHITE: Material = cloth(0xfcf4e0).glow(0.35);
const SCARLET: Material = cloth(0xe03c30).glow(0.35);
const PINK: Material = cloth(0xf09c98).outline(0.0);
const EYE: Material = SOOT.outline(0.0);

pub fn all() -> Vec<FigureDesign> {
    let animal = |id, build, height, stride| FigureDesign {
        height,
        frame: FRAME,
        colours: 24,
        ..FigureDesign::new(id, Body::Beast(build), stride, [2, 4, 0, 0])
    };
    vec![animal("hen", hen, 0.8, 0.45), animal("dog", dog, 1.0, 0.8), animal("cat", cat, 0.8, 0.6)]
}

/// Where a foot is, relative to its place at rest. It goes back along the ground and forward through the air.
fn step(phase: Vec3, reach: f32) -> Vec3 {
    vec3(phase.x, 0.0, 0.6 * (-phase.y).max(0.0)) * reach
}

/// Four trotting legs with white paws. `shoulder` is the top of the left foreleg; the others mirror it.
fn legs(m: &mut Model, phase: Vec3, shoulder: Vec3, radius: f32, fur: Material) {
    for (end, side) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
        let top = shoulder * vec3(end, side, 1.0);
        let paw = top.with_z(0.7 * radius) + step(phase * end * side, 0.35 * shoulder.z);
        m.tube(&[top.extend(1.4 * radius), paw.extend(0.8 * radius)], fur);
        m.ellipsoid(paw + Vec3::X * 0.01, vec3(1.2, 1.0, 0.8) * radius, WHITE.outline(0.6));
    }
}

/// A plump white hen, who bobs her head.
fn hen(m: &mut Model, motion: Motion) {
    const HORN: Material = cloth(0xf4b030).glow(0.4);
    const BUFF: Material = cloth(0xe0b074);
    let AnimalPose { cycle, walking, .. } = motion.into();
    for side in [-1.0, 1.0] {
        let foot = vec3(0.0, 0.05 * side, 0.014) + step(cycle * walking * side, 0.07);
        m.rod([0.0, 0.045 * side, 0.14], foot, 0.014, HORN);
        m.ellipsoid(foot + Vec3::X * 0.02, [0.04, 0.028, 0.012], HORN);
    }
    m.rotated([0.0, 0.0, 0.21], Quat::from_rotation_x(0.08 * walking * cycle.y), |m| {
        m.ellipsoid(Vec3::ZERO, [0.15, 0.115, 0.11], WHITE);
        for (tip, v) in [(vec3(-0.19, 0.0, 0.19), 0.0), (vec3(-0.24, 0.0, 0.12), 0.02)] {
            m.mirrored(Vec3::Y, |m| {
                let middle = vec3(-0.16, v, 0.5 * tip.z).extend(0.05);
                m.tube(&[vec3(-0.07, 0.0, 0.01).extend(0.07), middle, tip.with_y(v).extend(0.012)], BUFF);
            });
        }
        m.mirrored(Vec3::Y, |m| m.ellipsoid([-0.02, 0.095, 0.01], [0.1, 0.035, 0.06], BUFF));
        let bob = if walking > 0.0 { cycle.y.abs() } else { 0.5 - 0.5 * cycle.x };
        let head = vec3(0.1 + 0.035 * bob, 0.0, 0.18 - 0.02 * bob);
        m.tube(&[vec3(0.06, 0.0, 0.02).extend(0.08), head.extend(0.05)], WHITE.outline(0.4));
        m.rotated(head, Quat::from_rotation_y(0.25 * bob * (1.0 - walking) - 0.1), |m| {
            m.sphere(Vec3::ZERO, 0.066, WHITE);
            m.tube(&[[0.05, 0.0, 0.0, 0.028], [0.12, 0.0, -0.01, 0.0]], HORN);
            m.ellipsoid([0.058, 0.0, -0.05], [0.018, 0.02, 0.03], SCARLET);
            for (u, z) in [(0.035, 0.066), (0.0, 0.082), (-0.035, 0.068)] {
                m.ellipsoid([u, 0.0, z], [0.024, 0.018, 0.032], SCARLET.outline(0.6));
            }
            m.mirrored(Vec3::Y, |m| m.sphere([0.036, 0.046, 0.018], 0.014, EYE));
        });
    });
}

/// A yellow village dog, who wags the tail that curls over his back.
fn dog(m: &mut Model, motion: Motion) {
    const FUR: Material = cloth(0xdca050);
    let AnimalPose { cycle, walking, .. } = motion.into();
    legs(m, cycle * walking, vec3(0.13, 0.065, 0.24), 0.04, FUR);
    m.at([0.0, 0.0, 0.28 + 0.013 * walking * cycle.y.abs()], 1.0, |m| {
        m.ellipsoid(Vec3::ZERO, [0.23, 0.11, 0.11], FUR);
        m.sphere([0.15, 0.0, 0.0], 0.09, WHITE.outline(0.3));
        m.rotated([-0.18, 0.0, 0.04], Quat::from_rotation_x(0.35 * cycle.x), |m| {
            let tip = [0.05, 0.02, 0.13, 0.03];
            m.tube(
                &[
                    [0.0, 0.0, 0.0, 0.03],
                    [-0.08, 0.0, 0.09, 0.036],
                    [-0.05, 0.0, 0.18, 0.04],
                    [0.03, 0.01, 0.19, 0.038],
                    tip,
                ],
                FUR.times(1.1),
            );
            m.sphere([0.04, 0.02, 0.125], 0.036, WHITE);
        });
        m.rotated([0.15, 0.0, 0.07], Quat::from_rotation_y(0.5), |m| {
            m.torus(Vec3::ZERO, 0.08, 0.022, SCARLET);
        });
        let tilt = Quat::from_rotation_x(0.08 * (1.0 - walking) * (1.0 - cycle.x));
        m.rotated([0.2, 0.0, 0.17], tilt * Quat::from_rotation_y(-0.2), |m| {
            m.ellipsoid(Vec3::ZERO, [0.11, 0.115, 0.1], FUR);
            m.ellipsoid([0.1, 0.0, -0.03], [0.08, 0.056, 0.046], WHITE.outline(0.5));
            m.sphere([0.172, 0.0, -0.008], 0.022, EYE);
            m.ellipsoid([0.135, 0.0, -0.078], [0.022, 0.022, 0.03], PINK);
            m.mirrored(Vec3::Y, |m| {
                m.sphere([0.085, 0.052, 0.032], 0.018, EYE);
                m.tube(&[[-0.01, 0.06, 0.06, 0.05], [0.0, 0.095, 0.17, 0.005]], FUR.times(0.8));
            });
        });
    });
}

/// A grey tabby with a bell, who carries her tail high.
fn cat(m: &mut Model, motion: Motion) {
    const FUR: Material = cloth(0x9098ac).glow(0.3);
    const STRIPE: Material = cloth(0x545870).outline(0.0);
    let AnimalPose { cycle, walking, .. } = motion.into();
    legs(m, cycle * walking, vec3(0.1, 0.045, 0.16), 0.028, FUR);
    m.at([0.0, 0.0, 0.19], 1.0, |m| {
        m.ellipsoid(Vec3::ZERO, [0.175, 0.078, 0.078], FUR);
        for u in linspace(-0.09, 0.03, 3) {
            let girth = 0.082 * (1.0 - (u / 0.175).powi(2)).sqrt();
            m.ellipsoid([u, 0.0, 0.006], [0.028, girth, girth], STRIPE);
        }
        m.sphere([0.12, 0.0, 0.0], 0.06, WHITE.outline(0.3));
        m.sphere([0.185, 0.0, 0.01], 0.02, GOLD.glow(0.5));
        let tip = vec3(-0.25, 0.06 * cycle.x, 0.28);
        m.tube(
            &[
                [-0.15, 0.0, 0.02, 0.024],
                [-0.23, 0.0, 0.1, 0.022],
                [-0.21, 0.01 * cycle.x, 0.21, 0.023],
                tip.extend(0.024).into(),
            ],
            FUR.times(0.85),
        );
        m.sphere(tip, 0.027, WHITE);
        m.rotated([0.15, 0.0, 0.115], Quat::from_rotation_y(-0.3), |m| {
            m.ellipsoid(Vec3::ZERO, [0.085, 0.102, 0.082], FUR);
            m.ellipsoid([0.058, 0.0, -0.03], [0.036, 0.052, 0.032], WHITE.outline(0.0));
            m.sphere([0.09, 0.0, -0.012], 0.011, PINK);
            m.mirrored(Vec3::Y, |m| {
                m.sphere([0.06, 0.044, 0.016], 0.023, cloth(0xe0e868).glow(0.7).outline(0.0));
                m.ellipsoid([0.075, 0.048, 0.018], [0.012, 0.011, 0.018], EYE);
                m.tube(&[[0.0, 0.055, 0.045, 0.042], [0.01, 0.085, 0.14, 0.0]], FUR.times(0.85));
                m.tube(&[[0.025, 0.058, 0.06, 0.022], [0.02, 0.08, 0.12, 0.0]], PINK);
            });
        });
    });
}
