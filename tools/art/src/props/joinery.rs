//! Parts that buildings share: doors, windows, pillars, railings, lanterns and signs.
//!
//! Parts that attach to a wall are built on the plane v = 0, facing +v.

use glam::{Vec2, Vec3, vec3};

use super::lettering::{write, write_column};
use crate::model::Model;
use crate::model::material::{Material, material};
use crate::model::palette::{
    DARK_WOOD, FIRELIGHT, FLAME, GOLD, INDIGO, LIT_PAPER, RED, RED_PAPER, SOOT, STONE, TEAL,
};
use crate::noise::linspace;

/// Runs `build` on each of a building's two visible walls. It is passed half the wall's length, and whether
/// the wall is the front.
pub fn facades(m: &mut Model, half: [f32; 2], build: impl Fn(&mut Model, f32, bool)) {
    m.at([0.0, half[1], 0.0], 1.0, |m| build(m, half[0], true));
    m.swapped(|m| m.at([0.0, half[0], 0.0], 1.0, |m| build(m, half[1], false)));
}

/// Runs `build` at each corner of a rectangle centred on the origin.
pub fn corners(m: &mut Model, [u, v]: [f32; 2], build: impl Fn(&mut Model)) {
    for corner in [[u, v, 0.0], [-u, v, 0.0], [u, -v, 0.0], [-u, -v, 0.0]] {
        m.at(corner, 1.0, &build);
    }
}

/// A door or window frame. `[u, sill]` is the centre of its bottom edge.
fn frame(m: &mut Model, [u, sill]: [f32; 2], [half, height]: [f32; 2], wood: Material) {
    for side in [-half, half] {
        m.slab([u + side, 0.0, sill], [0.04, 0.07], height, wood);
    }
    for z in [sill - 0.04, sill + height - 0.04] {
        m.slab([u, 0.0, z], [half + 0.07, 0.08], 0.08, wood);
    }
}

/// A paper window behind a lattice.
pub fn window(m: &mut Model, [u, sill]: [f32; 2], [half, height]: [f32; 2], wood: Material) {
    m.slab([u, 0.0, sill], [half, 0.02], height, LIT_PAPER);
    let bar = wood.outline(0.0);
    for along in linspace(-half, half, (half * 13.0) as usize + 1) {
        m.rod([u + along, 0.03, sill], [u + along, 0.03, sill + height], 0.016, bar);
    }
    for part in [0.16, 0.32, 0.68, 0.84] {
        m.rod([u - half, 0.03, sill + height * part], [u + half, 0.03, sill + height * part], 0.018, bar);
    }
    frame(m, [u, sill], [half, height], wood);
}

/// A double door in the middle of the wall, with a red banner of verse on each side.
pub fn door(m: &mut Model, sill: f32, height: f32, wood: Material) {
    m.slab([0.0, 0.0, sill], [0.48, 0.02], height, SOOT);
    m.mirrored(Vec3::X, |m| {
        m.block([0.015, 0.0, sill], [0.46, 0.05, sill + height], wood);
        m.sphere([0.11, 0.06, sill + 0.9], 0.05, GOLD);
        m.slab([0.68, 0.0, sill + 0.5], [0.1, 0.025], 1.05, RED);
    });
    for (side, verse) in [(-0.68, "平安大吉"), (0.68, "天下太平")] {
        write_column(m, verse, [side, 0.035, sill + 1.02], 0.065, GOLD);
    }
    frame(m, [0.0, sill], [0.5, height], DARK_WOOD);
}

/// A name board with three gilt characters.
pub fn plaque(m: &mut Model, name: &str, base: impl Into<Vec3>) {
    m.at(base, 1.0, |m| {
        m.slab(Vec3::ZERO, [0.56, 0.04], 0.46, GOLD);
        m.slab([0.0, 0.02, 0.05], [0.51, 0.04], 0.36, INDIGO.times(0.7));
        write(m, name, [0.0, 0.07, 0.23], [0.32, 0.0], 0.112, GOLD);
    });
}

/// A round pillar on a stone foot.
pub fn pillar(m: &mut Model, base: impl Into<Vec3>, height: f32, material: Material) {
    let base = base.into();
    m.lathe(base, &[[0.15, 0.0], [0.19, 0.09], [0.12, 0.2]], STONE);
    m.rod(base, base + Vec3::Z * height, 0.11, material);
}

/// A painted beam with brackets above it, as under the eaves of a hall.
pub fn frieze(m: &mut Model, half: f32, z: f32) {
    m.slab([0.0, 0.0, z], [half + 0.08, 0.08], 0.24, TEAL);
    for u in linspace(0.2 - half, half - 0.2, (half * 3.6) as usize + 1) {
        m.slab([u, 0.03, z + 0.07], [0.09, 0.065], 0.1, GOLD);
        m.slab([u, 0.06, z + 0.24], [0.11, 0.12], 0.1, INDIGO);
    }
}

/// A balustrade along u.
pub fn railing(m: &mut Model, half: f32, z: f32, wood: Material) {
    for rail in [0.12, 0.5] {
        m.slab([0.0, 0.0, z + rail], [half, 0.035], 0.07, wood);
    }
    for u in linspace(-half, half, (half * 9.0) as usize) {
        m.rod([u, 0.0, z], [u, 0.0, z + 0.5], 0.024, wood.outline(0.4));
    }
}

/// A red paper lantern, hanging from `hook`.
pub fn lantern(m: &mut Model, hook: impl Into<Vec3>, size: f32) {
    m.at(hook, size, |m| {
        m.rod(Vec3::ZERO, [0.0, 0.0, -0.15], 0.012, SOOT);
        m.rod([0.0, 0.0, -0.11], [0.0, 0.0, -0.55], 0.085, GOLD);
        m.ellipsoid([0.0, 0.0, -0.33], Vec2::splat(0.19).extend(0.2), RED_PAPER);
        m.tube(&[[0.0, 0.0, -0.55, 0.015], [0.0, 0.0, -0.76, 0.04]], GOLD);
        m.point_light(vec3(0.0, 0.0, -0.33), 2.5, FIRELIGHT);
    });
}

/// A flame `height` high, with a yellow heart on the side that faces the viewer.
pub fn flame(m: &mut Model, base: impl Into<Vec3>, height: f32) {
    let tongue =
        [[0.0, 0.0, 0.02, 0.1], [0.0, 0.0, 0.28, 0.23], [0.03, -0.03, 0.62, 0.13], [-0.03, 0.03, 1.0, 0.0]];
    m.at(base, height, |m| {
        m.tube(&tongue, FLAME.outline(0.25));
        m.at([0.16, 0.16, 0.2], 0.62, |m| m.tube(&tongue, material(0xfff0a0).glow(1.0).outline(0.0)));
    });
}
