//! Pots, sacks and boxes, alone or as part of larger props.

use glam::{Quat, Vec3, vec3};

use super::design::{PropDesign, prop};
use super::joinery::corners;
use crate::model::Model;
use crate::model::material::{Material, boards, material, mottled, staves};
use crate::model::palette::*;
use crate::noise::on_circle;

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("barrels", [1, 1], barrels).one(),
        prop("crates", [1, 1], crates).one(),
        prop("jars", [1, 1], jars).one(),
        prop("sacks", [1, 1], sacks).one(),
        prop("chest", [1, 1], chest).one(),
        prop("clam", [1, 1], clam).one(),
    ]
}

/// A wine jar `size` high, sealed with red cloth.
pub fn jar(m: &mut Model, base: impl Into<Vec3>, size: f32, glaze: Material) {
    m.at(base, size, |m| {
        m.lathe(Vec3::ZERO, &[[0.18, 0.0], [0.31, 0.3], [0.33, 0.6], [0.17, 0.8], [0.17, 0.9]], glaze);
        m.ellipsoid([0.0, 0.0, 0.92], [0.2, 0.2, 0.09], RED);
        m.torus([0.0, 0.0, 0.84], 0.18, 0.025, ROPE);
    });
}

pub fn sack(m: &mut Model, base: impl Into<Vec3>, size: f32) {
    m.at(base, size, |m| {
        let profile = [[0.2, 0.0], [0.31, 0.15], [0.27, 0.45], [0.08, 0.66], [0.15, 0.8], [0.0, 0.76]];
        m.lathe(Vec3::ZERO, &profile, material(0xdcc498).with(mottled));
        m.torus([0.0, 0.0, 0.66], 0.09, 0.025, DARK_WOOD);
    });
}

pub fn bowl(m: &mut Model, base: impl Into<Vec3>) {
    m.lathe(base, &[[0.0, 0.01], [0.06, 0.02], [0.09, 0.09]], PORCELAIN);
}

pub fn teapot(m: &mut Model) {
    m.ellipsoid([0.0, 0.0, 0.3], [0.34, 0.34, 0.32], CELADON);
    m.torus([0.0, 0.0, 0.57], 0.16, 0.025, CELADON.times(0.8));
    m.sphere([0.0, 0.0, 0.67], 0.06, CELADON);
    m.tube(&[[-0.2, 0.2, 0.22, 0.08], [-0.33, 0.33, 0.36, 0.055], [-0.41, 0.41, 0.56, 0.04]], CELADON);
    m.tube(
        &[
            [0.2, -0.2, 0.48, 0.04],
            [0.37, -0.37, 0.48, 0.04],
            [0.36, -0.36, 0.24, 0.04],
            [0.2, -0.2, 0.16, 0.04],
        ],
        CELADON,
    );
}

fn barrels(m: &mut Model) {
    for (base, size) in [([-0.17, -0.15, 0.0], 1.0), ([0.24, 0.2, 0.0], 0.72)] {
        m.at(base, size, |m| {
            m.lathe(Vec3::ZERO, &[[0.24, 0.0], [0.3, 0.42], [0.24, 0.84]], WOOD.with(staves));
            m.cylinder(Vec3::ZERO, 0.24, 0.8, BOARDS.times(1.15));
            for (z, radius) in [(0.18, 0.275), (0.66, 0.275), (0.83, 0.24)] {
                m.torus([0.0, 0.0, z], radius, 0.02, IRON);
            }
        });
    }
}

fn crates(m: &mut Model) {
    for (z, size, turn) in [(0.0, 1.0, 0.0), (0.64, 0.66, 0.4)] {
        m.rotated([0.0, 0.0, z], Quat::from_rotation_z(turn), |m| {
            m.at(Vec3::ZERO, size, |m| {
                m.slab(Vec3::ZERO, [0.37, 0.37], 0.64, PALE_WOOD.with(boards));
                corners(m, [0.35, 0.35], |m| m.slab(Vec3::ZERO, [0.05, 0.05], 0.65, WOOD));
                for z in [0.0, 0.54] {
                    m.slab([0.0, 0.0, z], [0.39, 0.39], 0.09, WOOD);
                }
            });
        });
    }
}

fn jars(m: &mut Model) {
    jar(m, [-0.15, -0.15, 0.0], 0.98, GLAZE);
    jar(m, [0.27, -0.02, 0.0], 0.6, CELADON);
    jar(m, [0.0, 0.28, 0.0], 0.52, GLAZE.times(1.25));
}

fn sacks(m: &mut Model) {
    for (base, size) in [([-0.16, -0.16, 0.0], 1.0), ([0.23, -0.02, 0.0], 0.8), ([-0.05, 0.25, 0.0], 0.72)] {
        sack(m, base, size);
    }
}

fn chest_lid(m: &mut Model) {
    let lid = |u: f32, s: f32| vec3(u, 0.29 * on_circle(s / 2.0).x, 0.42 + 0.22 * on_circle(s / 2.0).y);
    m.surface([10, 1], LACQUER, |s, t| lid(0.8 * t - 0.4, s));
    m.surface([10, 1], LACQUER, |s, t| lid(0.4, s).lerp(vec3(0.4, 0.0, 0.42), t));
    for u in [-0.36, 0.36] {
        m.tube(&[0.0, 0.25, 0.5, 0.75, 1.0].map(|s| lid(u, s).extend(0.035)), GOLD);
    }
}

fn chest(m: &mut Model) {
    m.slab(Vec3::ZERO, [0.4, 0.29], 0.42, LACQUER);
    chest_lid(m);
    corners(m, [0.375, 0.265], |m| m.slab(Vec3::ZERO, [0.04, 0.04], 0.42, GOLD));
    m.slab([0.0, 0.0, 0.39], [0.41, 0.3], 0.04, GOLD);
    m.ellipsoid([0.0, 0.3, 0.36], [0.1, 0.03, 0.12], GOLD);
    m.sphere([0.0, 0.325, 0.34], 0.028, SOOT);
}

/// The chest, empty, with its lid thrown back.
pub fn open_chest(m: &mut Model) {
    let lining = DARK_WOOD.times(0.8);
    m.slab(Vec3::ZERO, [0.38, 0.27], 0.12, lining);
    for (axis, middle, half) in [(Vec3::X, 0.375, [0.025, 0.29]), (Vec3::Y, 0.265, [0.4, 0.025])] {
        m.mirrored(axis, |m| {
            m.slab(axis * middle, half, 0.42, LACQUER);
            m.slab(axis * (middle - 0.01), half.map(|half| half - 0.005), 0.39, lining);
            m.slab((axis * middle).with_z(0.39), half.map(|half| half + 0.01), 0.04, GOLD);
        });
    }
    corners(m, [0.375, 0.265], |m| m.slab(Vec3::ZERO, [0.04, 0.04], 0.42, GOLD));
    m.ellipsoid([0.0, 0.3, 0.31], [0.09, 0.03, 0.09], GOLD);
    m.sphere([0.0, 0.325, 0.3], 0.028, SOOT);
    let hinge = vec3(0.0, -0.29, 0.42);
    m.rotated(hinge + Vec3::Y * 0.02, Quat::from_rotation_x(1.6), |m| {
        m.at(-hinge, 1.0, |m| {
            chest_lid(m);
            m.slab([0.0, 0.0, 0.41], [0.41, 0.3], 0.03, GOLD);
            m.slab([0.0, 0.0, 0.4], [0.35, 0.24], 0.03, LACQUER.times(0.8));
            m.ellipsoid([0.0, 0.3, 0.38], [0.06, 0.025, 0.07], GOLD);
        });
    });
}

/// An open clam that shows its pearl.
pub fn clam(m: &mut Model) {
    for (gape, colour) in [(0.1, 0xe8b4c4), (1.25, 0xf4d8dc)] {
        m.rotated([-0.15, -0.15, 0.1], Quat::from_axis_angle(vec3(1.0, -1.0, 0.0).normalize(), gape), |m| {
            m.surface([42, 5], material(colour).gloss(0.4).glow(0.2), |s, t| {
                let (flute, fan) = ((s * 44.0).cos(), 1.0 - 1.3 * (s - 0.5).powi(2));
                let dish = (t * 3.0).sin() * if gape > 1.0 { 0.1 } else { -0.08 };
                (on_circle(0.125 + (s - 0.5) * 0.4) * t * fan * (0.58 + 0.015 * flute))
                    .with_z(dish + 0.014 * flute * t)
            });
        });
    }
    m.ellipsoid([0.06, 0.06, 0.2], [0.11, 0.11, 0.13], PORCELAIN.glow(0.55).gloss(1.0));
    m.point_light([0.0, 0.0, 0.3], 1.2, [255, 235, 240]);
}
