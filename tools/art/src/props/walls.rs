//! Walls and fences, in one-cell pieces that join end to end, and their corners and gates.

use glam::{Vec3, vec3};

use super::design::{PropDesign, prop};
use super::joinery::{corners, facades, frieze, lantern, pillar, plaque, window};
use super::roof::Roof;
use crate::model::Model;
use crate::model::material::{boards, masonry, material};
use crate::model::palette::*;
use crate::noise::linspace;

/// Half the length of a piece that joins others. It overlaps the next piece slightly, so that no seam shows.
pub const PIECE_HALF_LENGTH: f32 = 0.58;
/// The height of the walkway on top of the town wall.
const RAMPART_HEIGHT: f32 = 3.0;

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("plain_wall", [1, 1], |m| m.slab(Vec3::ZERO, [0.5, 0.5], 0.6, MASONRY.times(0.45).outline(0.0)))
            .shadowless()
            .one(),
        prop("town_wall", [1, 1], town_wall).joining().both_ways(),
        prop("town_tower", [3, 3], town_tower).one(),
        prop("town_gate", [7, 3], town_gate).solid(&[[0, 0, 2, 3], [5, 0, 2, 3]]).both_ways(),
        prop("garden_wall", [1, 1], garden_wall).joining().both_ways(),
        prop("garden_post", [1, 1], garden_post).one(),
        prop("fence", [1, 1], fence).joining().both_ways(),
        prop("fence_post", [1, 1], fence_post).one(),
        prop("room_wall", [1, 1], room_wall).joining().shadowless().both_ways(),
        prop("room_window", [1, 1], room_window).joining().shadowless().both_ways(),
        prop("room_corner", [1, 1], room_corner).shadowless().one(),
    ]
}

/// A parapet along u, with one raised block (merlon) per cell.
fn battlement(m: &mut Model, half: f32, z: f32) {
    m.slab([0.0, -0.09, z - 0.1], [half, 0.1], 0.1, STONE);
    m.slab([0.0, -0.1, z], [half, 0.08], 0.2, BRICK);
    let last = (half - 0.4).floor();
    for u in linspace(-last, last, 2 * last as usize + 1) {
        m.slab([u, -0.1, z + 0.2], [0.3, 0.08], 0.3, BRICK);
        m.slab([u, -0.1, z + 0.5], [0.32, 0.095], 0.05, STONE);
    }
}

/// A block of the town's defences: brick on a stone base.
fn rampart(m: &mut Model, half: [f32; 2], height: f32) {
    m.slab(Vec3::ZERO, half, 0.82, MASONRY);
    m.slab(Vec3::ZERO, [half[0] - 0.02, half[1] - 0.03], height, BRICK);
}

/// Battlements round a platform, and a watch house on it.
fn watch_house(m: &mut Model, platform: [f32; 2], half: [f32; 2], floor: f32) {
    m.mirrored(Vec3::Y, |m| m.at([0.0, platform[1], 0.0], 1.0, |m| battlement(m, platform[0], floor)));
    m.swapped(|m| {
        m.mirrored(Vec3::Y, |m| m.at([0.0, platform[0], 0.0], 1.0, |m| battlement(m, platform[1], floor)));
    });
    m.at([0.0, 0.0, floor], 1.0, |m| {
        m.slab(Vec3::ZERO, half, 2.0, LACQUER.with(boards).times(0.85));
        corners(m, half, |m| pillar(m, Vec3::ZERO, 1.9, LACQUER));
        facades(m, half, |m, half, _| {
            frieze(m, half, 1.35);
            for u in linspace(0.75 - half, half - 0.75, (half * 1.9) as usize) {
                window(m, [u, 0.55], [0.32, 0.65], DARK_WOOD);
            }
        });
        let roof = Roof::hipped([half[0] + 0.65, half[1] + 0.65], 1.3, SLATE);
        if half[0] > half[1] { roof.gabled(0.7, LACQUER) } else { roof }.build(m, 1.95);
    });
}

fn town_wall(m: &mut Model) {
    rampart(m, [PIECE_HALF_LENGTH, 0.48], RAMPART_HEIGHT);
    m.mirrored(Vec3::Y, |m| {
        m.at([0.0, 0.47, 0.0], 1.0, |m| battlement(m, PIECE_HALF_LENGTH, RAMPART_HEIGHT));
    });
}

fn town_tower(m: &mut Model) {
    rampart(m, [1.46, 1.46], RAMPART_HEIGHT + 0.7);
    facades(m, [1.44, 1.44], |m, _, _| {
        m.mirrored(Vec3::X, |m| m.slab([0.9, 0.0, 2.3], [0.06, 0.02], 0.45, SOOT));
    });
    watch_house(m, [1.45, 1.45], [0.75, 0.75], RAMPART_HEIGHT + 0.7);
}

fn town_gate(m: &mut Model) {
    let top = RAMPART_HEIGHT + 0.8;
    let arch = |s: f32, grow: f32| {
        let (sin, cos) = (s * std::f32::consts::PI).sin_cos();
        vec3(cos * (1.52 + grow), 0.0, 2.0 + sin * (0.95 + grow))
    };
    m.mirrored(Vec3::X, |m| {
        m.at([2.5, 0.0, 0.0], 1.0, |m| rampart(m, [0.97, 1.45], top));
        m.block([1.5, -0.3, 0.05], [1.56, 1.1, 2.0], LACQUER);
        for (v, z) in linspace(-0.1, 0.9, 4).flat_map(|v| linspace(0.35, 1.75, 5).map(move |z| (v, z))) {
            m.sphere([1.51, v, z], 0.035, GOLD);
        }
        m.block([1.5, 1.3, 0.0], [1.78, 1.48, 2.0], material(0xccc4b0).with(masonry));
        m.surface([1, 1], BRICK, |s, t| vec3(1.5 + 0.2 * s, 1.424, 2.0 + (top - 2.0) * t));
        lantern(m, [2.4, 1.55, 3.1], 1.2);
    });
    m.mirrored(Vec3::Y, |m| {
        m.surface([20, 1], BRICK, |s, t| arch(s, 0.0).lerp(arch(s, 0.0).with_z(top), t).with_y(1.42));
    });
    m.surface([20, 1], BRICK, |s, t| arch(s, 0.0).with_y(2.9 * t - 1.45));
    for (stone, from) in linspace(0.0, 12.0 / 13.0, 13).enumerate() {
        let material = STONE.times([1.02, 0.9][stone % 2]);
        m.surface([2, 1], material, |s, t| arch(from + s / 13.6, t * 0.27).with_y(1.48));
    }
    m.slab([0.0, 0.0, top - 0.1], [1.6, 1.4], 0.1, BRICK);
    plaque(m, "平安门", [0.0, 1.46, 3.22]);
    watch_house(m, [3.46, 1.45], [2.3, 0.75], top);
}

fn garden_wall(m: &mut Model) {
    m.slab(Vec3::ZERO, [PIECE_HALF_LENGTH, 0.17], 0.28, BRICK);
    m.slab(Vec3::ZERO, [PIECE_HALF_LENGTH, 0.14], 1.15, PLASTER);
    m.mirrored(Vec3::Y, |m| {
        m.surface([1, 1], SLATE.times(0.75), |s, t| {
            vec3((2.0 * s - 1.0) * PIECE_HALF_LENGTH, 0.27 * t, 1.3 - 0.2 * t)
        });
        for u in linspace(-0.4, 0.4, 5) {
            m.rod([u, 0.0, 1.3], [u, 0.28, 1.1], 0.05, SLATE.outline(0.6));
        }
    });
    m.rod([-PIECE_HALF_LENGTH, 0.0, 1.35], [PIECE_HALF_LENGTH, 0.0, 1.35], 0.06, SLATE.times(1.15));
}

fn garden_post(m: &mut Model) {
    m.slab(Vec3::ZERO, [0.47, 0.47], 0.28, BRICK);
    m.slab(Vec3::ZERO, [0.43, 0.43], 1.4, PLASTER);
    m.at([0.0, 0.0, 1.38], 0.6, |m| Roof::hipped([0.8, 0.8], 0.55, SLATE).build(m, 0.0));
}

fn fence(m: &mut Model) {
    for z in [0.3, 0.66] {
        m.rod([-PIECE_HALF_LENGTH, 0.04, z], [PIECE_HALF_LENGTH, 0.04, z], 0.03, CANE.times(0.8));
    }
    for u in linspace(-0.4, 0.4, 5) {
        let (height, lean) = (m.rng.range(0.82, 1.02), m.rng.range(-0.03, 0.03));
        m.rod([u, 0.0, 0.0], [u + lean, 0.0, height], 0.037, CANE);
        m.sphere([u, 0.05, 0.66], 0.035, DARK_WOOD);
    }
}

fn fence_post(m: &mut Model) {
    m.cylinder(Vec3::ZERO, 0.1, 1.1, WOOD);
    for z in [0.3, 0.66] {
        m.torus([0.0, 0.0, z], 0.1, 0.03, ROPE);
        m.rod([-0.5, 0.04, z], [0.5, 0.04, z], 0.03, CANE.times(0.8));
        m.rod([0.04, -0.5, z], [0.04, 0.5, z], 0.03, CANE.times(0.8));
    }
}

/// A room's wall stands at the front of its cell, so that the floor meets it.
fn room_wall(m: &mut Model) {
    m.block([-0.5, 0.2, 0.0], [0.5, 0.41, 2.5], PLASTER.times(0.93).glow(0.4));
    m.block([-0.5, 0.2, 0.0], [0.5, 0.44, 0.7], BOARDS);
    for (z, height) in [(0.0, 0.1), (0.68, 0.08), (2.05, 0.08), (2.45, 0.15)] {
        m.block([-PIECE_HALF_LENGTH, 0.18, z], [PIECE_HALF_LENGTH, 0.47, z + height], DARK_WOOD);
    }
    for u in [-0.5, 0.5] {
        m.block([u, 0.17, 0.0], [u + 0.09, 0.49, 2.5], DARK_WOOD);
    }
}

fn room_window(m: &mut Model) {
    room_wall(m);
    m.at([0.05, 0.41, 0.0], 1.0, |m| window(m, [0.0, 0.98], [0.31, 0.88], DARK_WOOD));
}

fn room_corner(m: &mut Model) {
    m.block([0.14, 0.14, 0.0], [0.5, 0.5, 2.68], DARK_WOOD);
}
