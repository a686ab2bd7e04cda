//! Small plants, and the ones that are gathered.

use glam::{Vec3, vec3};

use super::design::{PropDesign, prop};
use super::trees::{Foliage, GREEN, clump, spray, tone};
use crate::model::Model;
use crate::model::material::{Material, material, mottled, ribbed};
use crate::model::palette::{CREAM, DARK_WOOD, GOLD, LEAF};
use crate::noise::{linspace, on_circle, ring};

const REED: Foliage = [0x5c8c48, 0x8cac54, 0xc4c870];

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("bush", [1, 1], bush).variants(2),
        prop("azalea", [1, 1], azalea).one(),
        prop("reeds", [1, 1], reeds).shadowless().variants(2),
        prop("flowers_1", [1, 1], |m| flowers(m, [0xfcf4e0, 0xf8d040])).solid(&[]).one(),
        prop("flowers_2", [1, 1], |m| flowers(m, [0xf87898, 0xfcc8d4])).solid(&[]).one(),
        prop("flowers_3", [1, 1], |m| flowers(m, [0x9888ec, 0xd0c8fc])).solid(&[]).one(),
        prop("lotus", [1, 1], lotus).solid(&[]).variants(3),
        prop("mushrooms", [1, 1], mushrooms).variants(2),
        prop("herb", [1, 1], herb).one(),
        prop("bamboo_shoot", [1, 1], bamboo_shoots).one(),
    ]
}

fn bush(m: &mut Model) {
    for out in ring(5) {
        let middle = (out * 0.2).with_z(0.3) + m.rng.direction() * 0.06;
        clump(m, middle, vec3(0.22, 0.22, 0.26), 0.12, GREEN);
    }
    let top = m.rng.heading() * 0.08 + Vec3::Z * m.rng.range(0.5, 0.68);
    clump(m, top, Vec3::splat(0.25), 0.12, GREEN);
}

/// Five petals round a yellow centre.
fn flower(m: &mut Model, at: Vec3, size: f32, petal: Material) {
    for out in ring(5) {
        m.leaf(at, out.with_z(0.3) * size, size * 0.8, Vec3::Z, petal.glow(0.5).outline(0.4));
    }
    m.sphere(at + Vec3::Z * size * 0.2, size * 0.25, GOLD.outline(0.0).glow(0.6));
}

fn azalea(m: &mut Model) {
    bush(m);
    for _ in 0..46 {
        let (out, petal) = (m.rng.direction(), m.rng.pick(&[0xf06c94, 0xfaa4bc]));
        flower(m, vec3(out.x * 0.43, out.y * 0.43, 0.42 + out.z.abs() * 0.5), 0.075, material(petal));
    }
}

fn reeds(m: &mut Model) {
    for stalk in 0..44 {
        let foot = m.rng.heading() * m.rng.range(0.03, 0.36);
        let (height, light) = (m.rng.range(0.55, 1.15), m.rng.range(0.1, 1.0));
        let lean = (foot * 0.35 + m.rng.heading() * 0.08).with_z(height);
        m.leaf(foot, lean, 0.05, foot + vec3(0.2, 0.4, 0.3), tone(REED, light).outline(0.45));
        if stalk % 6 == 0 {
            let head = foot + lean * 1.15;
            m.rod(foot, head, 0.01, tone(REED, 0.3).outline(0.3));
            m.tube(
                &[
                    head.extend(0.015),
                    (head + vec3(0.02, -0.02, 0.13)).extend(0.04),
                    (head + vec3(0.08, -0.08, 0.27)).extend(0.01),
                ],
                material(0xecdcb0).outline(0.5),
            );
        }
    }
}

fn flowers(m: &mut Model, petals: [u32; 2]) {
    for _ in 0..12 {
        let (foot, petal) = (m.rng.heading() * m.rng.range(0.08, 0.46), m.rng.pick(&petals));
        for out in ring(5) {
            m.leaf(foot, out.with_z(0.6) * 0.13, 0.05, Vec3::Z, tone(GREEN, 0.3).outline(0.2));
        }
        flower(m, foot.with_z(0.16), 0.088, material(petal));
    }
}

fn lotus(m: &mut Model) {
    for (layer, out) in ring(4).enumerate() {
        let middle = out.rotate_z(m.rng.range(0.0, 1.0)) * m.rng.range(0.2, 0.36);
        let (radius, notch, light) = (m.rng.range(0.18, 0.3), m.rng.range(0.0, 1.0), m.rng.range(0.35, 0.7));
        m.surface([18, 2], tone(GREEN, light).with(ribbed).outline(0.5), |s, t| {
            middle + (on_circle(notch + s * 0.94) * radius * t).with_z(0.015 * layer as f32 + 0.03 * t * t)
        });
    }
    let bloom = m.rng.heading() * 0.12 + Vec3::Z * 0.12;
    for (count, lift, colour) in [(8, 0.4, 0xf088a8), (6, 1.3, 0xfcc0d0)] {
        for out in ring(count) {
            m.leaf(
                bloom,
                out.with_z(lift).normalize() * 0.2,
                0.1,
                out + Vec3::Z,
                material(colour).glow(0.5).outline(0.5),
            );
        }
    }
    m.sphere(bloom + Vec3::Z * 0.07, 0.04, GOLD);
}

fn mushrooms(m: &mut Model) {
    let turn = m.rng.range(0.0, 6.0);
    for (out, size) in ring(5).zip([0.85, 0.4, 0.6, 0.32, 0.48]) {
        m.at(out.rotate_z(turn) * (0.4 - size * 0.28), size, |m| {
            m.tube(
                &[[0.0, 0.0, 0.0, 0.1], [0.03, 0.0, 0.4, 0.06], [0.0, 0.0, 0.8, 0.07]],
                material(0xc4dcd8).glow(0.3),
            );
            m.lathe(
                [0.0, 0.0, 0.72],
                &[[0.34, 0.0], [0.3, 0.12], [0.17, 0.25], [0.0, 0.29]],
                material(0x4cdcc8).glow(0.6),
            );
            for spot in ring(6) {
                m.sphere(spot * 0.22 + Vec3::Z * 0.91, 0.04, CREAM.glow(1.0).outline(0.0));
            }
        });
    }
    m.point_light([0.0, 0.0, 0.5], 2.5, [90, 240, 210]);
}

/// Ginseng: broad leaves under a head of red berries.
pub fn herb(m: &mut Model) {
    for (count, z, length, colour) in [(7, 0.1, 0.25, 0x348c58), (5, 0.34, 0.22, 0x8cd870)] {
        for out in ring(count) {
            let stalk = (out * length * 0.75).with_z(z + 0.1);
            m.rod(Vec3::Z * z * 0.5, stalk, 0.014, LEAF);
            for (fan, tint) in [(-0.85, 0.85), (0.0, 1.0), (0.85, 0.85)] {
                m.leaf(
                    stalk,
                    out.rotate_z(fan).with_z(0.15) * length * tint,
                    0.1,
                    out + Vec3::Z * 1.5,
                    material(colour).times(tint).glow(0.3),
                );
            }
        }
    }
    for top in [vec3(0.0, 0.0, 0.82), vec3(0.16, -0.12, 0.62)] {
        m.rod(Vec3::ZERO, top, 0.018, LEAF);
        for berry in ring(5).chain([Vec3::Z]) {
            m.sphere(top + berry * 0.07, 0.052, material(0xf03c38).gloss(0.8).glow(0.35));
        }
    }
}

/// One shoot, wrapped in its husks.
pub fn bamboo_shoot(m: &mut Model) {
    for (z, colour) in linspace(0.0, 0.54, 4).zip([0xa87444, 0xcc9c54, 0xe4c470, 0xc4d868]) {
        let radius = 0.2 - z * 0.23;
        m.lathe(
            [0.0, 0.0, z],
            &[[radius * 0.8, 0.0], [radius, 0.1], [radius * 0.6, 0.26], [0.0, 0.38]],
            material(colour).glow(0.2),
        );
        for out in ring(3) {
            let out = out.rotate_z(z * 6.0);
            m.leaf(
                (out * radius).with_z(z + 0.04),
                out.with_z(9.0) * 0.032,
                radius,
                out,
                material(colour).times(0.8),
            );
        }
    }
}

fn bamboo_shoots(m: &mut Model) {
    m.ellipsoid(Vec3::ZERO, [0.42, 0.42, 0.09], DARK_WOOD.with(mottled).times(1.2));
    m.at([-0.06, -0.04, 0.0], 1.0, bamboo_shoot);
    m.at([0.25, -0.08, 0.0], 0.6, bamboo_shoot);
    m.at([-0.05, 0.26, 0.0], 0.5, bamboo_shoot);
    spray(m, vec3(0.15, 0.15, 0.2), Vec3::X, 0.22, 0.8);
}
