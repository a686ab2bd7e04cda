//! Houses, shops and inns.

use glam::{Vec3, vec3};

use super::design::{PropDesign, prop};
use super::goods::{jar, sack};
use super::joinery::{door, facades, lantern, plaque, railing, window};
use super::roof::{Roof, thatch};
use crate::model::Model;
use crate::model::material::{Material, boards, material};
use crate::model::palette::*;
use crate::noise::{linspace, on_circle};

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("cottage", [3, 3], cottage).both_ways(),
        prop("house", [5, 3], house).both_ways(),
        prop("shop", [3, 3], shop).both_ways(),
        prop("inn", [7, 4], inn).both_ways(),
    ]
}

/// Walls from `floor` to `top`, framed by posts at `bays` (fractions of each half length).
fn storey(
    m: &mut Model,
    half: [f32; 2],
    [floor, top]: [f32; 2],
    bays: &[f32],
    [wall, timber]: [Material; 2],
) {
    m.slab([0.0, 0.0, floor], half, top - floor, wall);
    facades(m, half, |m, half, front| {
        m.slab([0.0, 0.0, top - 0.42], [half, 0.05], 0.14, timber);
        for bay in if front { bays } else { &[1.0] } {
            m.mirrored(Vec3::X, |m| m.slab([bay * half, -0.02, floor], [0.075, 0.09], top - floor, timber));
        }
    });
}

/// A stone plinth, and a band of brick along the bottom of the wall on each side of the door.
fn footing(m: &mut Model, half: [f32; 2]) {
    m.slab(Vec3::ZERO, [half[0] + 0.22, half[1] + 0.22], 0.16, MASONRY);
    m.mirrored(Vec3::X, |m| m.block([0.56, -half[1], 0.0], [half[0] + 0.03, half[1] + 0.03, 0.68], BRICK));
}

fn cottage(m: &mut Model) {
    let half = [1.25, 1.15];
    m.slab(Vec3::ZERO, [1.33, 1.23], 0.3, MASONRY);
    storey(m, half, [0.3, 2.6], &[1.0], [CLAY, DARK_WOOD]);
    facades(m, half, |m, _, front| {
        if front {
            m.slab([0.0, 0.12, 0.0], [0.55, 0.18], 0.12, STONE);
            m.at([0.0, 0.06, 0.0], 1.0, |m| door(m, 0.12, 1.8, BOARDS));
            for z in linspace(1.1, 1.8, 7) {
                let sway = m.rng.range(-0.04, 0.04);
                m.ellipsoid([-1.0 + sway, 0.08, z], [0.06, 0.05, 0.09], material(0xe8b030));
            }
            jar(m, [0.98, 0.14, 0.0], 0.5, GLAZE);
        } else {
            window(m, [0.0, 1.1], [0.42, 0.7], DARK_WOOD);
            m.point_light([0.0, 0.15, 1.45], 2.0, FIRELIGHT);
            for (count, z) in [(7, 0.38), (6, 0.52), (5, 0.66)] {
                for u in linspace(-0.075 * count as f32, 0.075 * count as f32, count) {
                    m.rod([u, 0.0, z], [u, 0.2, z], 0.075, PALE_WOOD);
                }
            }
        }
    });
    thatch(m, 5, 900, |s, t| {
        let out = on_circle(s);
        let out = out / out.abs().powf(7.0).element_sum().powf(1.0 / 7.0);
        vec3(out.x * (1.72 - 0.95 * t), out.y * (1.62 - 1.58 * t), 2.28 + 1.55 * t + 0.12 * (t * 3.1).sin())
    });
    m.rod([-0.95, 0.0, 3.9], [0.95, 0.0, 3.9], 0.14, STRAW.times(0.8));
    for u in linspace(-0.7, 0.7, 4) {
        m.mirrored(Vec3::Y, |m| m.rod([u, 0.38, 3.72], [u, -0.16, 4.2], 0.03, DARK_WOOD));
    }
}

fn house(m: &mut Model) {
    let half = [2.25, 1.25];
    footing(m, half);
    storey(m, half, [0.16, 2.75], &[0.38, 1.0], [PLASTER, DARK_WOOD]);
    facades(m, half, |m, _, front| {
        if front {
            door(m, 0.16, 1.85, LACQUER.with(boards).times(0.85));
            m.mirrored(Vec3::X, |m| window(m, [1.55, 1.0], [0.42, 0.85], DARK_WOOD));
            m.mirrored(Vec3::X, |m| lantern(m, [0.9, 0.2, 2.45], 0.85));
        } else {
            window(m, [0.0, 1.05], [0.45, 0.8], DARK_WOOD);
        }
    });
    Roof::hipped([2.7, 1.7], 1.55, SLATE).gabled(0.65, PLASTER).build(m, 2.6);
}

fn shop(m: &mut Model) {
    let half = [1.25, 1.2];
    footing(m, half);
    storey(m, half, [0.16, 3.0], &[1.0], [PLASTER, WOOD]);
    facades(m, half, |m, _, front| {
        if front {
            door(m, 0.16, 1.8, BOARDS);
            for u in [-0.32, 0.0, 0.32] {
                m.slab([u, 0.09, 1.4], [0.145, 0.015], 0.55, INDIGO);
            }
            plaque(m, "大米店", [0.0, 0.1, 2.02]);
            jar(m, [-1.0, 0.13, 0.16], 0.45, CELADON);
            sack(m, [1.0, 0.12, 0.16], 0.55);
        } else {
            window(m, [0.0, 1.1], [0.55, 0.9], WOOD);
            m.point_light([0.0, 0.15, 1.55], 2.0, FIRELIGHT);
        }
    });
    Roof::hipped([1.45, 1.6], 1.3, SLATE).gabled(0.0, PLASTER).build(m, 2.85);
}

fn inn(m: &mut Model) {
    let (below, above, timber) = ([3.25, 1.75], [2.7, 1.2], LACQUER.times(0.85));
    footing(m, below);
    storey(m, below, [0.16, 2.8], &[0.28, 0.64, 1.0], [PLASTER, timber]);
    facades(m, below, |m, _, front| {
        for &u in if front { &[1.5, 2.67][..] } else { &[0.75] } {
            m.mirrored(Vec3::X, |m| window(m, [u, 0.95], [0.38, 0.95], DARK_WOOD));
        }
        if front {
            door(m, 0.16, 1.9, BOARDS);
            for u in [-2.08, -0.92, 0.92, 2.08] {
                lantern(m, [u, 0.22, 2.5], 0.95);
            }
        }
    });
    Roof::hipped([3.7, 2.2], 1.5, SLATE).skirt(0.75).build(m, 2.65);
    m.slab([0.0, 0.0, 2.95], [3.05, 1.55], 0.16, BOARDS);
    storey(m, above, [3.1, 5.1], &[0.2, 0.6, 1.0], [PLASTER, timber]);
    facades(m, above, |m, _, front| {
        for &u in if front { &[-2.16, -1.08, 0.0, 1.08, 2.16][..] } else { &[-0.55, 0.55] } {
            window(m, [u, 3.6], [0.36, 0.85], DARK_WOOD);
        }
    });
    facades(m, [3.0, 1.5], |m, half, _| railing(m, half, 3.1, LACQUER));
    plaque(m, "平安店", [0.0, 1.62, 3.15]);
    Roof::hipped([3.3, 1.8], 1.6, SLATE).gabled(0.8, timber.with(boards)).build(m, 4.95);
    m.mirrored(Vec3::X, |m| lantern(m, [3.05, 1.55, 5.05], 1.0));
}
