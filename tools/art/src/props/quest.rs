//! Things that the hero finds, works or changes in the course of the story.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::{Quat, Vec3, vec3};

use super::design::{PropDesign, prop};
use super::goods::open_chest;
use super::lettering::write_column;
use super::palace_parts::PEARL_LIGHT;
use crate::model::material::{Material, material, mottled};
use crate::model::palette::*;
use crate::model::{Model, Z_STRETCH};
use crate::noise::ring;

pub const SPARK: Material = material(0xfffbe0).glow(1.0).outline(0.0);

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("chest_open", [1, 1], open_chest).one(),
        prop("lever_off", [1, 1], |m| lever(m, -0.6, RED)).one(),
        prop("lever_on", [1, 1], |m| lever(m, 0.6, JADE)).one(),
        prop("beacon_altar", [1, 1], altar).one(),
        prop("beacon_altar_lit", [1, 1], lit_altar).one(),
        prop("red_lantern", [1, 1], river_lantern).solid(&[]).one(),
        prop("cairn", [1, 1], cairn).one(),
        prop("stele", [1, 1], stele).one(),
        prop("glint", [1, 1], glint).solid(&[]).one(),
    ]
}

/// A four-pointed star that faces the camera.
pub fn sparkle(m: &mut Model, middle: Vec3, size: f32, material: Material) {
    for ray in [vec3(0.6, -0.6, 0.0), vec3(0.0, 0.0, Z_STRETCH)] {
        for way in [ray, -ray] {
            m.tube(&[middle.extend(size * 0.17), (middle + way * size).extend(0.0)], material);
        }
    }
}

fn lever(m: &mut Model, tilt: f32, knob: Material) {
    m.slab(Vec3::ZERO, [0.38, 0.3], 0.2, MASONRY);
    m.slab([0.0, 0.0, 0.2], [0.3, 0.06], 0.01, SOOT);
    m.rod([0.0, -0.15, 0.24], [0.0, 0.17, 0.24], 0.05, GOLD);
    m.mirrored(Vec3::Y, |m| m.rod([0.0, 0.07, 0.2], [0.0, 0.11, 0.2], 0.2, BRONZE));
    m.rotated([0.0, 0.0, 0.24], Quat::from_rotation_y(tilt), |m| {
        m.rod(Vec3::ZERO, [0.0, 0.0, 0.7], 0.042, WOOD);
        m.rod(Vec3::ZERO, [0.0, 0.0, 0.3], 0.052, IRON);
        m.sphere([0.0, 0.0, 0.74], 0.1, knob.gloss(0.5).glow(0.3));
    });
}

fn altar(m: &mut Model) {
    m.slab(Vec3::ZERO, [0.46, 0.46], 0.14, MASONRY);
    let profile =
        [[0.37, 0.14], [0.37, 0.24], [0.25, 0.34], [0.25, 0.72], [0.38, 0.84], [0.38, 0.94], [0.0, 0.94]];
    m.prism(Vec3::ZERO, 8, &profile, STONE);
    m.prism(Vec3::ZERO, 8, &[[0.26, 0.45], [0.26, 0.62]], LACQUER);
    m.lathe([0.0, 0.0, 0.94], &[[0.0, 0.02], [0.16, 0.03], [0.24, 0.12]], BRONZE.times(0.8));
    m.torus([0.0, 0.0, 1.06], 0.24, 0.028, GOLD);
    for out in ring(4) {
        let claw = [(0.22, 0.96, 0.045), (0.32, 1.14, 0.04), (0.3, 1.3, 0.028), (0.24, 1.4, 0.008)];
        m.tube(&claw.map(|(reach, z, radius)| (out * reach).with_z(z).extend(radius)), GOLD);
    }
}

fn lit_altar(m: &mut Model) {
    altar(m);
    let pearl = material(0xe0faff).gloss(1.0).glow(0.85).outline(0.25);
    m.ellipsoid([0.0, 0.0, 1.34], vec3(1.0, 1.0, Z_STRETCH) * 0.26, pearl);
    for (middle, size) in
        [([-0.26, 0.3, 1.72], 0.16), ([0.3, -0.24, 1.62], 0.12), ([0.05, -0.05, 1.84], 0.09)]
    {
        sparkle(m, middle.into(), size, SPARK);
    }
    m.point_light([0.0, 0.0, 1.34], 8.0, PEARL_LIGHT);
}

/// A red paper lantern in a float of lotus petals.
fn river_lantern(m: &mut Model) {
    m.cylinder(Vec3::ZERO, 0.24, 0.03, WOOD);
    for (turn, lift, colour) in [(0.0, 1.2, 0xe04438), (0.39, 0.75, 0xfc8064)] {
        for out in ring(8).map(|out| out.rotate_z(turn)) {
            m.rotated(
                (out * 0.13).with_z(0.04),
                Quat::from_rotation_z(out.y.atan2(out.x)) * Quat::from_rotation_y(lift),
                |m| {
                    m.ellipsoid(
                        [0.0, 0.0, 0.11],
                        [0.02, 0.075, 0.13],
                        material(colour).glow(0.6).outline(0.6),
                    );
                },
            );
        }
    }
    m.lathe([0.0, 0.0, 0.04], &[[0.11, 0.0], [0.18, 0.18], [0.12, 0.38]], RED_PAPER.glow(0.85));
    m.cylinder([0.0, 0.0, 0.4], 0.11, 0.01, LIT_PAPER.glow(1.0));
    m.torus([0.0, 0.0, 0.42], 0.12, 0.018, GOLD);
    m.tube(&[[0.0, 0.0, 0.4, 0.035], [0.0, 0.0, 0.53, 0.0]], FLAME);
    m.point_light([0.0, 0.0, 0.3], 3.0, [255, 150, 100]);
}

fn cairn(m: &mut Model) {
    for out in ring(6) {
        let tone = m.rng.range(0.8, 1.0);
        m.rock((out * 0.26).with_z(0.08), [0.17, 0.17, 0.15], 2.5, STONE.times(tone));
    }
    for (u, z, radius, tone) in
        [(0.0, 0.27, 0.28, 0.85), (0.02, 0.45, 0.21, 1.05), (-0.02, 0.6, 0.15, 0.8), (0.0, 0.73, 0.09, 1.1)]
    {
        m.rock([u, -u, z], [radius, radius, 0.07 + radius * 0.2], 2.6, STONE.times(tone));
    }
    // The corner of a box shows between the stones.
    m.slab([0.07, 0.29, 0.02], [0.14, 0.14], 0.17, LACQUER);
    m.slab([0.07, 0.29, 0.12], [0.148, 0.148], 0.03, GOLD);
}

fn stele(m: &mut Model) {
    let tablet = material(0x989c9c).with(mottled);
    m.rotated(Vec3::ZERO, Quat::from_rotation_z(-FRAC_PI_4 / 3.0), |m| {
        m.slab(Vec3::ZERO, [0.42, 0.27], 0.14, MASONRY);
        m.slab([0.0, 0.0, 0.14], [0.36, 0.19], 0.12, STONE);
        m.slab([0.0, 0.0, 0.26], [0.29, 0.09], 1.2, tablet);
        m.rotated([0.0, -0.088, 1.44], Quat::from_rotation_x(-FRAC_PI_2), |m| {
            m.cylinder(Vec3::ZERO, 0.29, 0.176, tablet);
        });
        m.slab([0.0, 0.085, 0.34], [0.21, 0.012], 1.1, IRON.gloss(0.0));
        m.ellipsoid([0.0, 0.1, 1.57], [0.08, 0.025, 0.08], STONE);
        write_column(m, "山水安", [0.0, 0.1, 0.89], 0.105, CREAM.times(0.92));
    });
}

fn glint(m: &mut Model) {
    for (u, v, size) in [(0.04, 0.08, 0.2), (-0.28, 0.12, 0.11), (0.12, -0.28, 0.13)] {
        let middle = vec3(u, v, 0.06);
        sparkle(m, middle, size * 1.2, GOLD.glow(1.0).outline(0.25));
        sparkle(m, middle + 0.05, size * 0.75, SPARK);
    }
    for (u, v) in [(0.33, 0.08), (-0.2, -0.2), (0.02, 0.36)] {
        m.sphere([u, v, 0.02], 0.025, SPARK);
    }
}
