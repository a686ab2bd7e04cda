//! The doors of the town gate and of rooms, each as one prop for shut and one for open.
//!
//! A figure is nearly as wide as a cell, so jambs and open leaves stand just outside the footprint.

use std::f32::consts::PI;

use glam::{FloatExt, Quat, Vec3, vec3};

use super::design::{PropDesign, prop};
use super::joinery::lantern;
use super::split::Bounds;
use crate::model::Model;
use crate::model::material::{Material, SurfacePoint, grain};
use crate::model::palette::*;
use crate::noise::linspace;

/// The town gate's upper box reaches v = 1.35 here, and its sprite shows the vault behind the doors. The top
/// of the doors must be drawn over that, so its box is further forward than the doors themselves.
const GATE_SHUT: [Bounds; 2] =
    [Bounds::new([0.0, 0.65, 0.0], [3.0, 1.0, 1.42]), Bounds::new([0.0, 1.35, 2.0], [3.6, 1.4, 3.55])];
const GATE_OPEN: [Bounds; 2] =
    [Bounds::new([-0.1, -0.9, 0.0], [0.01, 0.85, 2.0]), Bounds::new([2.99, -0.9, 0.0], [3.1, 0.85, 2.0])];
/// If this reached any further into the next wall, it would be drawn over that wall.
const ROOM_LINTEL: Bounds = Bounds::new([-0.18, 0.62, 2.0], [2.14, 1.3, 2.7]);
const ROOM_SHUT: [Bounds; 2] = [Bounds::new([-0.18, 0.62, 0.0], [2.18, 1.01, 2.0]), ROOM_LINTEL];
const ROOM_OPEN: [Bounds; 3] = [
    Bounds::new([-0.18, 0.15, 0.0], [0.01, 1.01, 2.0]),
    Bounds::new([1.99, 0.15, 0.0], [2.18, 1.01, 2.0]),
    ROOM_LINTEL,
];

/// How far the shut doors stand behind the face of the town gate.
const GATE_RECESS: f32 = 0.12;
const GATE_PLANKS: Material = LACQUER.with(wide_planks).glow(0.15);
const DOOR_WOOD: Material = LACQUER.with(grain);

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("gate_shut", [3, 1], gate_shut).in_boxes(&GATE_SHUT).shadowless().both_ways(),
        prop("gate_open", [3, 1], gate_open).in_boxes(&GATE_OPEN).shadowless().both_ways(),
        prop("room_door_shut", [2, 1], room_door_shut).in_boxes(&ROOM_SHUT).shadowless().both_ways(),
        prop("room_door_open", [2, 1], room_door_open).in_boxes(&ROOM_OPEN).shadowless().both_ways(),
    ]
}

fn wide_planks(point: &SurfacePoint) -> Vec3 {
    let across = if point.normal.x.abs() > point.normal.y.abs() { point.at.y } else { point.at.x };
    grain(point) * if (across * 3.0).rem_euclid(1.0) < 0.06 { 0.8 } else { 1.0 }
}

/// A gilt boss with a ring hanging from it, facing +v.
fn knocker(m: &mut Model, at: [f32; 3], size: f32) {
    m.at(at, size, |m| {
        m.ellipsoid(Vec3::ZERO, [0.12, 0.04, 0.13], GOLD);
        m.sphere([0.0, 0.03, 0.0], 0.05, GOLD.times(0.7));
        m.rotated([0.0, 0.05, -0.14], Quat::from_rotation_x(PI / 2.0), |m| {
            m.torus(Vec3::ZERO, 0.11, 0.022, GOLD);
        });
    });
}

/// The height of the town gate's arch at `u`.
fn arch_height(u: f32) -> f32 {
    2.0 + 0.95 * (1.0 - (u / 1.52).powi(2)).max(0.0).sqrt()
}

/// The doors are drawn over the arch, so they are cut to the shape that shows through it.
fn gate_shut(m: &mut Model) {
    let top = |u: f32| arch_height(u).min(arch_height(u + GATE_RECESS) - GATE_RECESS);
    let (left, right) = (-1.5, 1.5 - GATE_RECESS);
    m.at([0.0, 0.48 - GATE_RECESS, 0.0], 1.0, |m| {
        for (from, to, material) in
            [(left, -0.02, GATE_PLANKS), (-0.02, 0.02, SOOT), (0.02, right, GATE_PLANKS)]
        {
            m.surface([24, 1], material, |s, t| vec3(from.lerp(to, s), 0.0, t * top(from.lerp(to, s))));
        }
        m.block([left, 0.0, 0.02], [right, 0.02, 0.2], IRON);
        for u in linspace(-1.17, 1.17, 8) {
            for z in linspace(0.42, 2.52, 7).filter(|&z| z < top(u) - 0.12) {
                let is_under_knocker = u.abs() < 0.6 && (1.3..1.9).contains(&z);
                if !is_under_knocker {
                    m.sphere([u, 0.0, z], 0.052, GOLD.glow(0.25));
                }
            }
        }
        m.slab([0.0, 0.06, 0.84], [1.27, 0.055], 0.22, WOOD.times(0.85));
        m.mirrored(Vec3::X, |m| {
            knocker(m, [0.3, 0.01, 1.72], 1.25);
            for u in [0.33, 1.0] {
                m.slab([u, 0.065, 0.78], [0.06, 0.07], 0.33, IRON);
            }
        });
    });
}

/// The leaves cover those that the town gate has on its own walls, stud for stud.
fn gate_open(m: &mut Model) {
    m.mirrored(Vec3::X, |m| {
        m.block([1.5, -1.33, 0.03], [1.57, 0.28, 1.97], GATE_PLANKS);
        m.block([1.49, -1.33, 0.03], [1.58, 0.29, 0.2], IRON);
        m.rod([1.54, 0.28, 0.0], [1.54, 0.28, 1.97], 0.04, IRON);
        for v in linspace(-1.1, -0.1, 4) {
            for z in linspace(0.35, 1.75, 5) {
                m.ellipsoid([1.535, v, z], [0.075, 0.052, 0.052], GOLD.glow(0.25));
            }
        }
        for z in [0.5, 1.55] {
            m.block([1.485, 0.02, z], [1.585, 0.3, z + 0.09], IRON);
        }
    });
}

/// Jambs, an open transom and a lantern, in line with a room's wall.
fn room_door_frame(m: &mut Model) {
    m.mirrored(Vec3::X, |m| m.block([1.0, 0.17, 0.0], [1.13, 0.48, 2.5], DARK_WOOD));
    m.block([-1.0, 0.33, 2.03], [1.0, 0.46, 2.13], DARK_WOOD);
    m.block([-1.14, 0.18, 2.45], [1.14, 0.47, 2.6], DARK_WOOD);
    for u in linspace(-0.84, 0.84, 9) {
        m.rod([u, 0.42, 2.1], [u, 0.42, 2.46], 0.022, DOOR_WOOD.outline(0.4));
    }
    m.rod([0.0, 0.4, 2.6], [0.0, 0.66, 2.62], 0.025, DARK_WOOD);
    lantern(m, [0.0, 0.64, 2.62], 0.75);
}

/// One of a room door's four leaves, centred on the origin and facing +v.
fn lattice_leaf(m: &mut Model) {
    m.slab([0.0, 0.0, 0.03], [0.22, 0.012], 0.72, WOOD);
    m.slab([0.0, 0.0, 0.22], [0.12, 0.028], 0.36, WOOD.times(1.15));
    m.slab([0.0, 0.0, 0.75], [0.22, 0.008], 1.2, LIT_PAPER);
    m.mirrored(Vec3::X, |m| {
        m.slab([0.215, 0.0, 0.03], [0.028, 0.032], 1.95, DOOR_WOOD);
        m.rod([0.065, 0.0, 0.75], [0.065, 0.0, 1.95], 0.017, DARK_WOOD.outline(0.0));
    });
    for z in [0.03, 0.7, 1.9] {
        m.slab([0.0, 0.0, z], [0.22, 0.03], 0.08, DOOR_WOOD);
    }
    for z in [0.94, 1.1, 1.58, 1.74] {
        m.rod([-0.2, 0.0, z], [0.2, 0.0, z], 0.018, DARK_WOOD.outline(0.0));
    }
}

fn room_door_shut(m: &mut Model) {
    room_door_frame(m);
    m.slab([0.0, 0.37, 0.0], [1.0, 0.01], 2.05, SOOT);
    for u in linspace(-0.75, 0.75, 4) {
        m.at([u, 0.41, 0.0], 1.0, lattice_leaf);
    }
    m.mirrored(Vec3::X, |m| knocker(m, [0.09, 0.45, 0.98], 0.6));
}

/// The leaves fold in pairs, which keeps them short enough to hide little.
fn room_door_open(m: &mut Model) {
    room_door_frame(m);
    m.in_decal(|m| m.slab([0.0, 0.33, -0.02], [1.0, 0.13], 0.03, DARK_WOOD.times(1.2)));
    m.mirrored(Vec3::X, |m| {
        for u in [1.03, 1.1] {
            m.at([u, -0.08, 0.0], 1.0, |m| m.swapped(lattice_leaf));
        }
    });
}
