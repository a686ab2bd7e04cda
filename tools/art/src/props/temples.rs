//! Temples and their courtyard props.

use glam::{Quat, Vec3, vec3};

use super::design::{PropDesign, prop};
use super::joinery::{corners, door, facades, frieze, lantern, pillar, plaque, window};
use super::roof::Roof;
use crate::catalog::Cells;
use crate::model::material::{boards, material, plaster};
use crate::model::palette::*;
use crate::model::{Model, Z_STRETCH};
use crate::noise::{linspace, ring};

/// The solid cells of every pavilion, which is 4 by 4, and of every gate, which is 5 by 1.
pub const PAVILION_POSTS: [Cells; 4] = [[0, 0, 1, 1], [3, 0, 1, 1], [0, 3, 1, 1], [3, 3, 1, 1]];
pub const GATE_POSTS: [Cells; 2] = [[0, 0, 1, 1], [4, 0, 1, 1]];

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("temple", [7, 5], temple).both_ways(),
        prop("pagoda", [3, 3], pagoda).one(),
        prop("pavilion", [4, 4], pavilion).solid(&PAVILION_POSTS).one(),
        prop("paifang", [5, 1], paifang).solid(&GATE_POSTS).both_ways(),
        prop("shrine", [1, 1], shrine).both_ways(),
        prop("stone_lion", [1, 1], stone_lion).both_ways(),
        prop("bell", [2, 1], bell).both_ways(),
        prop("incense_burner", [1, 1], incense_burner).one(),
        prop("stone_lantern", [1, 1], stone_lantern).one(),
        prop("pillar", [1, 1], hall_pillar).one(),
    ]
}

fn temple(m: &mut Model) {
    let (hall, porch) = ([2.75, 1.4], [3.1, 1.8]);
    m.slab(Vec3::ZERO, [3.45, 2.05], 0.36, MASONRY);
    m.slab([0.0, 0.0, 0.36], [3.48, 2.08], 0.09, STONE);
    for (out, height) in [(2.48, 0.15), (2.28, 0.3)] {
        m.block([-1.0, 2.0, 0.0], [1.0, out, height], STONE);
    }
    m.slab([0.0, 0.0, 0.45], hall, 2.9, material(0xcc5038).with(plaster));
    facades(m, hall, |m, _, front| {
        for &u in if front { &[1.35, 2.2][..] } else { &[0.5] } {
            m.mirrored(Vec3::X, |m| window(m, [u, 1.1], [0.34, 1.2], DARK_WOOD));
        }
        if front {
            door(m, 0.45, 1.95, GOLD.times(0.8).with(boards));
        }
    });
    facades(m, porch, |m, half, front| {
        for u in linspace(-half, half, if front { 4 } else { 3 }) {
            pillar(m, [u, 0.0, 0.45], 2.8, LACQUER);
        }
        frieze(m, half, 2.75);
        if front {
            m.mirrored(Vec3::X, |m| lantern(m, [2.05, 0.1, 2.8], 1.1));
        }
    });
    Roof::hipped([3.75, 2.45], 2.0, GOLD_TILE).ridged(GREEN_TILE).skirt(1.25).build(m, 3.35);
    m.slab([0.0, 0.0, 3.3], [2.55, 1.25], 1.9, LACQUER);
    facades(m, [2.55, 1.25], |m, half, _| frieze(m, half, 4.35));
    plaque(m, "天王寺", [0.0, 1.5, 4.12]);
    Roof::hipped([3.15, 1.85], 1.7, GOLD_TILE)
        .ridged(GREEN_TILE)
        .gabled(0.8, LACQUER.with(boards))
        .build(m, 5.1);
}

fn pagoda(m: &mut Model) {
    m.slab(Vec3::ZERO, [1.46, 1.46], 0.3, MASONRY);
    let mut floor = 0.3;
    for (level, half) in linspace(1.15, 0.62, 5).enumerate() {
        let eaves = floor + if level == 0 { 2.35 } else { 1.45 };
        m.slab([0.0, 0.0, floor], [half, half], eaves - floor + 0.15, PLASTER);
        m.at([0.0, 0.0, floor], 1.0, |m| {
            corners(m, [half, half], |m| m.rod(Vec3::ZERO, Vec3::Z * (eaves - floor), 0.09, LACQUER));
        });
        facades(m, [half, half], |m, half, _| {
            m.slab([0.0, 0.0, eaves - 0.42], [half, 0.05], 0.2, LACQUER);
            if level == 0 {
                door(m, 0.3, 1.7, LACQUER.with(boards));
            } else {
                window(m, [0.0, floor + 0.42], [0.22, 0.5], LACQUER);
            }
        });
        let roof = Roof::hipped([half + 0.5; 2], 1.15, GREEN_TILE).ridged(GOLD_TILE);
        if level == 4 { roof } else { roof.skirt(0.66) }.build(m, eaves);
        corners(m, [half + 0.46; 2], |m| {
            m.lathe([0.0, 0.0, eaves], &[[0.07, 0.0], [0.05, 0.12], [0.0, 0.18], [0.01, 0.35]], GOLD);
        });
        floor = eaves;
    }
    m.rod([0.0, 0.0, floor + 1.0], [0.0, 0.0, floor + 2.4], 0.03, GOLD);
    for (z, radius) in [(1.8, 0.13), (1.97, 0.1), (2.14, 0.07)] {
        m.torus([0.0, 0.0, floor + z], radius, 0.035, GOLD);
    }
}

fn pavilion(m: &mut Model) {
    m.in_decal(|m| m.slab([0.0, 0.0, -0.08], [1.9, 1.9], 0.1, MASONRY));
    corners(m, [1.4, 1.4], |m| pillar(m, Vec3::ZERO, 3.0, LACQUER));
    facades(m, [1.4, 1.4], |m, half, _| frieze(m, half, 2.4));
    Roof::hipped([1.95, 1.95], 1.8, GREEN_TILE).ridged(GOLD_TILE).build(m, 3.0);
    lantern(m, [1.75, 1.75, 3.1], 0.9);
}

fn paifang(m: &mut Model) {
    m.mirrored(Vec3::X, |m| {
        m.slab([1.85, 0.0, 0.0], [0.27, 0.44], 0.35, MASONRY);
        m.slab([1.85, 0.0, 0.35], [0.2, 0.25], 0.5, STONE);
        m.mirrored(Vec3::Y, |m| m.ellipsoid([1.85, 0.27, 0.55], [0.1, 0.18, 0.24], STONE));
        m.rod([1.85, 0.0, 0.8], [1.85, 0.0, 3.4], 0.15, LACQUER);
        m.tube(&[[1.75, 0.0, 2.1, 0.04], [1.55, 0.0, 2.38, 0.08], [1.15, 0.0, 2.48, 0.03]], GOLD);
        m.at([1.8, 0.0, 0.0], 1.0, |m| Roof::hipped([0.85, 0.55], 0.5, GREEN_TILE).build(m, 3.4));
        m.slab([0.85, 0.0, 2.7], [0.09, 0.09], 1.4, LACQUER);
        lantern(m, [2.3, 0.1, 2.62], 0.85);
    });
    m.slab([0.0, 0.0, 2.52], [2.4, 0.11], 0.22, LACQUER);
    m.at([0.0, 0.04, 0.0], 1.0, |m| {
        frieze(m, 2.1, 2.9);
        frieze(m, 0.95, 3.7);
    });
    m.at([0.0, 0.2, 3.0], 1.25, |m| plaque(m, "山水门", Vec3::ZERO));
    Roof::hipped([1.45, 0.65], 0.6, GREEN_TILE).build(m, 4.15);
}

/// Glowing sticks of incense that stand at `middle`.
fn incense(m: &mut Model, middle: Vec3, height: f32) {
    for lean in [-0.2, 0.0, 0.2] {
        let tip = middle + vec3(lean, -lean, 1.0) * height;
        m.rod(middle, tip, 0.012, RED.outline(0.3));
        m.sphere(tip, 0.022, FLAME);
    }
    m.point_light(middle + Vec3::Z * height, 1.5, FIRELIGHT);
}

fn shrine(m: &mut Model) {
    m.slab(Vec3::ZERO, [0.42, 0.44], 0.5, BRICK);
    m.slab([0.0, 0.0, 0.5], [0.45, 0.47], 0.07, STONE);
    m.slab([0.0, -0.3, 0.5], [0.34, 0.05], 0.9, LACQUER.times(0.7));
    m.mirrored(Vec3::X, |m| {
        m.slab([0.31, -0.17, 0.5], [0.04, 0.15], 0.9, PLASTER);
        m.rod([0.31, 0.2, 0.5], [0.31, 0.2, 1.4], 0.04, LACQUER);
    });
    m.ellipsoid([0.0, 0.0, 0.7], [0.16, 0.13, 0.2], GOLD.glow(0.5));
    m.ellipsoid([0.0, 0.02, 0.97], [0.09, 0.09, 0.11], GOLD.glow(0.5));
    m.cylinder([0.0, 0.32, 0.57], 0.08, 0.08, BRONZE);
    m.sphere([0.22, 0.35, 0.63], 0.065, material(0xf09030));
    incense(m, vec3(0.0, 0.32, 0.62), 0.2);
    m.at([0.0, -0.03, 1.42], 0.5, |m| {
        Roof::hipped([0.95, 0.85], 0.7, SLATE).gabled(0.35, LACQUER).build(m, 0.0);
    });
}

fn stone_lion(m: &mut Model) {
    for (z, half, height) in [(0.0, 0.38, 0.14), (0.14, 0.31, 0.26), (0.4, 0.36, 0.1)] {
        m.slab([0.0, 0.0, z], [half, half + 0.08], height, STONE.times(0.9));
    }
    m.at([0.0, 0.0, 0.5], 1.0, |m| {
        m.tube(&[[0.0, -0.2, 0.05, 0.2], [0.0, -0.08, 0.35, 0.21], [0.0, 0.08, 0.65, 0.2]], STONE);
        m.tube(&[[0.0, -0.33, 0.1, 0.05], [0.0, -0.38, 0.4, 0.1], [0.0, -0.3, 0.62, 0.02]], STONE);
        m.ellipsoid([0.0, 0.14, 0.85], [0.23, 0.22, 0.25], STONE);
        m.ellipsoid([0.0, 0.34, 0.82], [0.14, 0.1, 0.08], STONE);
        m.ellipsoid([0.0, 0.33, 0.73], [0.11, 0.08, 0.05], SOOT);
        m.ellipsoid([0.0, 0.31, 0.67], [0.12, 0.1, 0.045], STONE);
        m.mirrored(Vec3::X, |m| {
            m.ellipsoid([0.19, -0.12, 0.16], [0.12, 0.2, 0.19], STONE);
            m.tube(&[[0.14, 0.13, 0.5, 0.09], [0.15, 0.24, 0.2, 0.07], [0.15, 0.28, 0.0, 0.09]], STONE);
            m.sphere([0.1, 0.32, 0.95], 0.055, STONE.times(1.1));
            m.sphere([0.105, 0.365, 0.96], 0.025, SOOT);
        });
        for curl in ring(11) {
            m.sphere([curl.x * 0.23, 0.12, 0.85 + curl.y * 0.26], 0.075, STONE.times(0.85));
            m.sphere([curl.y * 0.18, -0.02, 0.82 + curl.x * 0.22], 0.08, STONE.times(0.85));
        }
        m.ellipsoid([0.0, 0.28, 0.48], [0.1, 0.07, 0.1], RED);
    });
}

fn bell(m: &mut Model) {
    m.mirrored(Vec3::X, |m| {
        m.slab([0.75, 0.0, 0.0], [0.17, 0.42], 0.2, STONE);
        m.slab([0.75, 0.0, 0.2], [0.08, 0.08], 2.35, LACQUER);
        m.mirrored(Vec3::Y, |m| m.rod([0.75, 0.35, 0.2], [0.75, 0.0, 0.9], 0.04, LACQUER));
    });
    m.slab([0.0, 0.0, 2.1], [0.95, 0.07], 0.17, LACQUER);
    m.rod([0.0, 0.0, 1.7], [0.0, 0.0, 2.1], 0.04, IRON);
    m.lathe([0.0, 0.0, 0.65], &[[0.46, 0.0], [0.37, 0.18], [0.34, 0.6], [0.28, 0.98], [0.0, 1.14]], BRONZE);
    for (z, radius) in [(0.68, 0.45), (1.0, 0.355), (1.5, 0.32)] {
        m.torus([0.0, 0.0, z], radius, 0.025, GOLD.times(0.85));
    }
    for out in ring(14) {
        m.sphere(out * 0.345 + Vec3::Z * 1.27, 0.03, GOLD.times(0.85));
    }
    Roof::hipped([1.15, 0.55], 0.45, SLATE).build(m, 2.55);
}

fn incense_burner(m: &mut Model) {
    m.prism(Vec3::ZERO, 8, &[[0.45, 0.0], [0.45, 0.12], [0.0, 0.12]], STONE);
    for out in ring(3) {
        m.tube(
            &[
                (out * 0.3).with_z(0.12).extend(0.06),
                (out * 0.22).with_z(0.28).extend(0.05),
                (out * 0.25).with_z(0.5).extend(0.09),
            ],
            BRONZE,
        );
    }
    m.lathe([0.0, 0.0, 0.35], &[[0.0, 0.0], [0.28, 0.08], [0.37, 0.3], [0.3, 0.5], [0.36, 0.6]], BRONZE);
    m.torus([0.0, 0.0, 0.95], 0.35, 0.035, GOLD.times(0.85));
    m.torus([0.0, 0.0, 0.66], 0.365, 0.02, GOLD.times(0.85));
    m.cylinder([0.0, 0.0, 0.85], 0.3, 0.06, STONE);
    m.rotated(Vec3::ZERO, Quat::from_rotation_z(-0.785), |m| {
        m.mirrored(Vec3::X, |m| {
            m.tube(
                &[
                    [0.33, 0.0, 0.72, 0.04],
                    [0.46, 0.0, 0.9, 0.045],
                    [0.46, 0.0, 1.15, 0.05],
                    [0.55, 0.0, 1.24, 0.03],
                ],
                BRONZE,
            );
        });
    });
    incense(m, Vec3::Z * 0.9, 0.45);
}

fn stone_lantern(m: &mut Model) {
    let foot = [
        [0.3, 0.0],
        [0.3, 0.12],
        [0.2, 0.2],
        [0.11, 0.26],
        [0.1, 0.68],
        [0.27, 0.82],
        [0.27, 0.9],
        [0.0, 0.9],
    ];
    m.prism(Vec3::ZERO, 6, &foot, STONE);
    m.slab([0.0, 0.0, 0.9], [0.14, 0.14], 0.4, LIT_PAPER.glow(1.0));
    corners(m, [0.14, 0.14], |m| m.slab([0.0, 0.0, 0.9], [0.035, 0.035], 0.42, STONE));
    m.prism(
        [0.0, 0.0, 1.32],
        6,
        &[[0.0, 0.0], [0.33, 0.0], [0.34, 0.06], [0.17, 0.16], [0.05, 0.32]],
        CRAG.times(1.1),
    );
    m.ellipsoid([0.0, 0.0, 1.7], vec3(1.0, 1.0, Z_STRETCH) * 0.08, STONE);
    m.point_light([0.0, 0.0, 1.1], 3.0, FIRELIGHT);
}

fn hall_pillar(m: &mut Model) {
    m.at(Vec3::ZERO, 1.7, |m| pillar(m, Vec3::ZERO, 1.6, LACQUER));
    m.cylinder([0.0, 0.0, 2.35], 0.2, 0.25, TEAL);
    for z in [0.45, 2.35, 2.6] {
        m.torus([0.0, 0.0, z], 0.195, 0.025, GOLD);
    }
    m.slab([0.0, 0.0, 2.7], [0.26, 0.26], 0.16, DARK_WOOD);
}
