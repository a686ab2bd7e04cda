//! The walls of the Sunken Palace, and its gate.

use glam::{Vec3, vec3};

use super::design::{PropDesign, prop};
use super::joinery::{frieze, plaque};
use super::palace_parts::*;
use super::split::Bounds;
use super::walls::PIECE_HALF_LENGTH;
use crate::model::Model;
use crate::model::palette::SOOT;
use crate::noise::{linspace, ring};

/// The gate's columns stand just outside its footprint. Their boxes are shallow, so that they are drawn over
/// the walls beside them.
const LEFT_COLUMN: Bounds = Bounds::new([-0.45, 0.72, 0.0], [0.01, 1.01, 3.05]);
const RIGHT_COLUMN: Bounds = Bounds::new([2.99, 0.72, 0.0], [3.45, 1.01, 3.05]);
const GATE_ROOF: Bounds = Bounds::new([-0.95, -0.05, 3.05], [3.95, 1.6, 5.3]);
const GATE_SHUT: [Bounds; 4] =
    [LEFT_COLUMN, Bounds::new([0.01, 0.6, 0.0], [2.99, 1.0, 3.05]), RIGHT_COLUMN, GATE_ROOF];
const GATE_OPEN: [Bounds; 6] = [
    Bounds::new([-0.13, -0.8, 0.0], [0.01, 0.72, 3.05]),
    LEFT_COLUMN,
    Bounds::new([0.01, 0.6, 2.4], [2.99, 1.0, 3.05]),
    Bounds::new([2.99, -0.8, 0.0], [3.13, 0.72, 3.05]),
    RIGHT_COLUMN,
    GATE_ROOF,
];

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("palace_wall", [1, 1], palace_wall).joining().shadowless().both_ways(),
        prop("palace_window", [1, 1], palace_window).joining().shadowless().both_ways(),
        prop("palace_corner", [1, 1], palace_corner).shadowless().one(),
        prop("palace_gate_shut", [3, 1], gate_shut).in_boxes(&GATE_SHUT).shadowless().both_ways(),
        prop("palace_gate_open", [3, 1], gate_open).in_boxes(&GATE_OPEN).shadowless().both_ways(),
    ]
}

/// Like a room's wall, it stands at the front of its cell, so that the floor meets it.
fn bare_wall(m: &mut Model) {
    m.block([-0.5, 0.1, 0.0], [0.5, 0.36, 2.65], NACRE);
    m.block([-0.5, 0.09, 0.0], [0.5, 0.4, 0.85], WAVE_TILE);
    let bands = [
        (0.0, 0.16, 0.49, PALACE_JADE),
        (0.83, 0.06, 0.42, GILT),
        (2.2, 0.05, 0.4, GILT),
        (2.25, 0.35, 0.385, CORAL),
    ];
    for (z, height, front, material) in bands {
        m.block([-PIECE_HALF_LENGTH, 0.07, z], [PIECE_HALF_LENGTH, front, z + height], material);
    }
    for u in [-0.5, 0.5] {
        m.block([u, 0.08, 0.16], [u + 0.08, 0.43, 2.2], PALACE_JADE);
    }
    m.at([0.0, 0.2, 0.0], 1.0, |m| {
        m.mirrored(Vec3::Y, |m| {
            m.surface([1, 1], TURQUOISE_TILE.times(0.75), |s, t| {
                vec3((2.0 * s - 1.0) * PIECE_HALF_LENGTH, 0.27 * t, 2.86 - 0.22 * t)
            });
            for u in linspace(-0.4, 0.4, 5) {
                m.rod([u, 0.0, 2.86], [u, 0.27, 2.64], 0.05, TURQUOISE_TILE.outline(0.6));
                m.sphere([u, 0.27, 2.64], 0.048, GILT);
            }
        });
        m.rod([-PIECE_HALF_LENGTH, 0.0, 2.92], [PIECE_HALF_LENGTH, 0.0, 2.92], 0.055, GILT);
    });
}

fn palace_wall(m: &mut Model) {
    bare_wall(m);
    m.at([0.04, 0.39, 1.4], 1.0, |m| scallop(m, 0.3, CORAL));
}

fn palace_window(m: &mut Model) {
    bare_wall(m);
    moon_window(m, [0.06, 0.37, 1.55], 0.33);
    m.point_light([0.0, 0.7, 1.5], 2.5, PEARL_LIGHT);
}

fn palace_corner(m: &mut Model) {
    m.at([0.2, 0.2, 0.0], 1.0, |m| {
        m.slab(Vec3::ZERO, [0.29, 0.29], 0.2, PALACE_JADE);
        m.slab(Vec3::ZERO, [0.26, 0.26], 3.0, PALACE_JADE);
        m.slab([0.0, 0.0, 3.0], [0.28, 0.28], 0.08, GILT);
        m.prism([0.0, 0.0, 3.08], 4, &[[0.28, 0.0], [0.13, 0.1], [0.06, 0.26]], TURQUOISE_TILE);
        pearl(m, [0.0, 0.0, 3.44], 0.12);
    });
}

fn gate_frame(m: &mut Model) {
    m.at([0.0, 0.3, 0.0], 1.0, |m| {
        m.mirrored(Vec3::X, |m| {
            m.at([1.69, 0.01, 0.0], 1.0, |m| {
                m.slab(Vec3::ZERO, [0.18, 0.165], 0.3, NACRE);
                m.cylinder(Vec3::ZERO, 0.16, 3.1, CORAL);
                winding_band(m, 0.16, [0.35, 2.75]);
                m.torus([0.0, 0.0, 2.85], 0.16, 0.035, GILT);
            });
            m.tube(&[[1.48, 0.08, 2.5, 0.03], [1.33, 0.08, 2.72, 0.07], [0.95, 0.08, 2.8, 0.025]], GILT);
        });
        m.slab([0.0, 0.0, 2.82], [1.55, 0.11], 0.25, CORAL);
        m.slab([0.0, 0.0, 3.07], [1.9, 0.12], 0.75, PALACE_JADE);
        m.at([0.0, 0.09, 0.0], 1.0, |m| frieze(m, 1.85, 3.2));
        plaque(m, "水王宫", [0.0, 0.3, 3.08]);
        glazed_roof([2.3, 0.65], 0.65).build(m, 3.95);
        m.lathe([0.0, 0.0, 4.68], &[[0.13, 0.0], [0.07, 0.1], [0.16, 0.22]], GILT);
        pearl(m, [0.0, 0.0, 5.04], 0.17);
        m.point_light([0.0, 0.6, 3.2], 3.5, PEARL_LIGHT);
    });
}

/// A leaf of the gate, with its hinge at the origin and its length along -u. Both faces are alike.
fn jade_leaf(m: &mut Model, length: f32) {
    m.block([-length, -0.03, 0.03], [0.0, 0.03, 2.8], PALACE_JADE);
    m.block([-length, -0.036, 0.08], [0.0, 0.036, 0.68], WAVE_TILE);
    for z in [0.03, 0.66, 2.72] {
        m.block([-length, -0.045, z], [0.0, 0.045, z + 0.07], GILT);
    }
    for u in [0.03 - length, -0.03] {
        m.slab([u, 0.0, 0.03], [0.03, 0.047], 2.76, GILT);
    }
    for u in linspace(0.28 - length, -0.26, 4) {
        for z in linspace(0.98, 2.46, 5) {
            m.ellipsoid([u, 0.0, z], [0.045, 0.07, 0.05], GILT);
        }
    }
}

fn gate_shut(m: &mut Model) {
    gate_frame(m);
    m.slab([0.0, 0.25, 0.03], [0.05, 0.01], 2.8, SOOT);
    m.mirrored(Vec3::X, |m| m.at([1.53, 0.27, 0.0], 1.0, |m| jade_leaf(m, 1.515)));
    m.at([0.0, 0.35, 1.55], 1.0, |m| {
        m.ellipsoid(Vec3::ZERO, [0.52, 0.03, 0.57], WAVE_TILE.with(|point| point.colour).times(0.6));
        hoop(m, Vec3::ZERO, 0.53, 0.045, GILT);
        hoop(m, [0.0, 0.03, 0.0], 0.27, 0.035, LIT_PANE.outline(0.0));
        for out in ring(12) {
            let out = vec3(out.x, 0.0, out.y * 1.1) + Vec3::Y * 0.08;
            m.tube(&[(out * 0.3).extend(0.03), (out * 0.48).extend(0.008)], LIT_PANE.outline(0.0));
        }
        pearl(m, [0.0, 0.04, 0.0], 0.18);
        m.point_light([0.0, 0.3, 0.0], 3.0, PEARL_LIGHT);
    });
}

fn gate_open(m: &mut Model) {
    gate_frame(m);
    m.mirrored(Vec3::X, |m| m.at([1.55, 0.2, 0.0], 1.0, |m| m.swapped(|m| jade_leaf(m, 1.45))));
}
