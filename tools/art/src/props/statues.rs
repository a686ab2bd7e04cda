//! Painted statues of the river's guardians. Each is built facing the viewer, with its feet at the origin.

use glam::{Quat, Vec3, vec2, vec3};

use super::design::{PropDesign, prop};
use super::street::facing_viewer;
use crate::model::Model;
use crate::model::material::{Material, SurfacePoint, material, mottled, rgb};
use crate::model::palette::*;
use crate::noise::{linspace, noise, smoothstep};

const IVORY: Material = material(0xf4e8c4).glow(0.35);
const WORN: Material = material(0xb0b0a4).with(weathered).glow(0.15);

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("statue_turtle", [1, 1], |m| on_plinth(m, STONE, turtle)).one(),
        prop("statue_ox", [1, 1], |m| on_plinth(m, STONE, ox)).one(),
        prop("statue_red_dragon", [1, 1], |m| on_plinth(m, STONE, red_dragon)).one(),
        prop("statue_worn", [1, 1], |m| on_plinth(m, WORN, |m| dragon(m, [WORN, WORN.times(1.15), WORN])))
            .one(),
    ]
}

/// Bare stone with patches of moss.
fn weathered(point: &SurfacePoint) -> Vec3 {
    let growth = noise(point.at * 5.0) + 0.3 * noise(point.at * 17.0) + 0.2 * point.normal.z;
    mottled(point).lerp(rgb(0x6c8c48), smoothstep(0.38, 0.48, growth))
}

/// Staggered plates with dark joints.
fn plates(point: &SurfacePoint) -> Vec3 {
    let at = point.uv * vec2(8.0, 16.0);
    let from_root = vec2(((at.x + at.y.floor() * 0.5).fract() - 0.5) * 1.9, 1.0 - at.y.fract()).length();
    point.colour * if (0.78..1.05).contains(&from_root) { 0.68 } else { 1.0 }
}

fn on_plinth(m: &mut Model, stone: Material, statue: fn(&mut Model)) {
    for (z, half, height) in [(0.0, 0.45, 0.1), (0.1, 0.38, 0.16), (0.26, 0.44, 0.08)] {
        m.slab([0.0, 0.0, z], [half, half], height, stone);
    }
    facing_viewer(m, |m| m.at(Vec3::Z * 0.34, 1.0, statue));
}

/// A pair of eyes. `at` is the one on the right.
fn eyes(m: &mut Model, at: Vec3, white: Material) {
    m.mirrored(Vec3::X, |m| {
        m.ellipsoid(at, [0.055, 0.04, 0.065], white.outline(0.4));
        m.ellipsoid(at + vec3(0.0, 0.03, 0.01), [0.03, 0.025, 0.04], SOOT.outline(0.0));
    });
}

fn turtle(m: &mut Model) {
    let (skin, shell) = (material(0x70bc58).glow(0.25), material(0x2c7c48).glow(0.25));
    m.rotated(Vec3::ZERO, Quat::from_rotation_z(0.45), |m| {
        m.ellipsoid([0.0, -0.1, 0.58], [0.44, 0.3, 0.55], shell);
        for turn in linspace(-2.4, 2.4, 11) {
            m.ellipsoid([0.41 * turn.sin(), -0.02, 0.58 + 0.5 * turn.cos()], [0.085, 0.1, 0.11], shell);
        }
        let belly = material(0xdcd888).glow(0.3).with(|point| {
            let joint = (point.uv.y * 6.0).fract() < 0.12 || (point.uv.x - 0.75).abs() < 0.008;
            point.colour * if joint { 0.62 } else { 1.0 }
        });
        m.ellipsoid([0.0, 0.08, 0.54], [0.3, 0.22, 0.44], belly);
        m.rod([0.0, 0.05, 0.9], [0.0, 0.1, 1.25], 0.11, skin);
        m.ellipsoid([0.0, 0.14, 1.34], [0.21, 0.25, 0.21], skin);
        eyes(m, vec3(0.11, 0.32, 1.43), IVORY);
        m.tube(&[[-0.13, 0.33, 1.31, 0.012], [0.0, 0.39, 1.28, 0.014], [0.13, 0.33, 1.31, 0.012]], SOOT);
        m.mirrored(Vec3::X, |m| {
            m.tube(&[[0.26, 0.1, 0.82, 0.09], [0.38, 0.2, 0.68, 0.095], [0.36, 0.28, 0.5, 0.05]], skin);
            m.ellipsoid([0.21, 0.14, 0.1], [0.13, 0.18, 0.15], skin);
        });
    });
}

fn ox(m: &mut Model) {
    let (hide, armour) = (material(0x94623c).glow(0.25), material(0x48b878).glow(0.25).with(plates));
    m.lathe(Vec3::ZERO, &[[0.27, 0.16], [0.27, 0.45], [0.28, 0.72], [0.1, 0.92]], armour);
    m.torus([0.0, 0.0, 0.42], 0.27, 0.04, GOLD);
    m.ellipsoid([0.0, 0.06, 1.08], [0.21, 0.2, 0.24], hide);
    m.ellipsoid([0.0, 0.23, 1.0], [0.16, 0.13, 0.12], material(0xe8b898).glow(0.3));
    eyes(m, vec3(0.1, 0.21, 1.19), IVORY);
    m.prism([0.0, 0.04, 1.28], 6, &[[0.07, 0.0], [0.1, 0.14]], GOLD);
    m.mirrored(Vec3::X, |m| {
        m.sphere([0.06, 0.34, 1.04], 0.025, SOOT.outline(0.0));
        m.tube(&[[0.14, 0.04, 1.22, 0.07], [0.38, 0.04, 1.3, 0.06], [0.42, 0.04, 1.6, 0.008]], IVORY);
        m.ellipsoid([0.27, 0.04, 1.1], [0.1, 0.04, 0.05], hide);
        m.tube(&[[0.23, 0.0, 0.76, 0.1], [0.32, 0.14, 0.58, 0.08], [0.1, 0.29, 0.6, 0.07]], hide);
        m.rod([0.14, 0.12, 0.06], [0.14, 0.08, 0.3], 0.09, hide);
        m.cylinder([0.14, 0.14, 0.0], 0.1, 0.08, SOOT);
    });
    let tail = [[0.2, -0.1, 0.24], [0.44, 0.0, 0.16], [0.55, 0.0, 0.34], [0.53, 0.0, 0.58]];
    m.tube(&tail.map(|at| Vec3::from(at).extend(0.035)), hide);
    m.tube(&[[0.53, 0.0, 0.54, 0.04], [0.53, 0.0, 0.66, 0.075], [0.55, 0.0, 0.86, 0.0]], hide.times(0.6));
}

fn red_dragon(m: &mut Model) {
    dragon(m, [material(0xdc4030).glow(0.25), IVORY, GOLD.glow(0.2)]);
}

/// A dragon that rears from its coils.
fn dragon(m: &mut Model, [hide, horn, mane]: [Material; 3]) {
    let spine = [
        [-0.48, 0.0, 0.5, 0.02],
        [-0.42, 0.06, 0.2, 0.07],
        [-0.12, 0.27, 0.12, 0.115],
        [0.28, 0.12, 0.15, 0.14],
        [0.16, -0.14, 0.32, 0.16],
        [-0.1, -0.02, 0.52, 0.17],
        [0.08, 0.0, 0.8, 0.145],
        [0.08, -0.04, 1.08, 0.12],
    ];
    let is_painted = hide.colour != WORN.colour;
    m.tube(&spine, if is_painted { hide.with(plates) } else { hide });
    m.tube(&[[-0.48, 0.0, 0.42, 0.03], [-0.49, 0.0, 0.56, 0.075], [-0.46, 0.0, 0.78, 0.0]], mane);
    m.mirrored(Vec3::X, |m| {
        m.tube(&[[0.1, 0.04, 0.66, 0.06], [0.28, 0.14, 0.58, 0.05], [0.33, 0.2, 0.74, 0.045]], hide);
        m.sphere([0.33, 0.2, 0.76], 0.06, horn);
    });
    m.rotated([0.06, 0.02, 1.1], Quat::from_rotation_z(0.55) * Quat::from_rotation_x(0.2), |m| {
        m.ellipsoid(Vec3::ZERO, [0.19, 0.19, 0.18], hide);
        m.ellipsoid([0.0, 0.23, -0.03], [0.12, 0.19, 0.08], hide);
        m.ellipsoid([0.0, 0.18, -0.13], [0.1, 0.17, 0.05], horn);
        eyes(m, vec3(0.095, 0.14, 0.09), horn);
        m.mirrored(Vec3::X, |m| {
            m.sphere([0.05, 0.36, 0.03], 0.04, hide);
            m.tube(&[[0.1, 0.32, -0.02, 0.018], [0.24, 0.32, -0.04, 0.016], [0.3, 0.28, -0.2, 0.01]], mane);
            m.tube(&[[0.08, 0.0, 0.12, 0.05], [0.16, 0.0, 0.32, 0.042], [0.2, 0.04, 0.5, 0.015]], horn);
            m.tube(&[[0.14, 0.0, 0.27, 0.035], [0.32, 0.0, 0.36, 0.012]], horn);
            for z in [-0.12, 0.0, 0.12] {
                m.tube(&[[0.1, -0.05, z * 0.5, 0.08], [0.34, -0.14, z * 1.4, 0.0]], mane);
            }
        });
    });
}
