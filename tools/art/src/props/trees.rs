//! Trees and bamboo: a trunk in one cell, under a crown of single leaves gathered in clumps.

use glam::{Vec3, vec3};

use super::design::{PropDesign, prop};
use crate::model::material::{Material, material, rgb};
use crate::model::palette::{BARK, LEAF};
use crate::model::{Model, Z_STRETCH};
use crate::noise::{linspace, on_circle, ring};

/// The three colours of a kind of leaf, from the dark inside of a clump to its sunlit top.
pub type Foliage = [u32; 3];

pub const GREEN: Foliage = [0x366a48, 0x5c9644, 0xa4c05c];
pub const BLOSSOM: Foliage = [0xdc8098, 0xf6b0bc, 0xffe6e0];
const MAPLE: Foliage = [0xb03a30, 0xe0622e, 0xf6ac44];
pub const NEEDLES: Foliage = [0x24564a, 0x3a7c54, 0x74a860];
const WILLOW: Foliage = [0x5a9448, 0x8cbc54, 0xc6dc74];
pub const BAMBOO: Foliage = [0x3a7c4c, 0x64aa50, 0xa8d068];

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("tree", [1, 1], round_tree).variants(3),
        prop("blossom", [1, 1], |m| open_tree(m, BLOSSOM)).variants(2),
        prop("maple", [1, 1], |m| open_tree(m, MAPLE)).variants(2),
        prop("pine", [1, 1], pine).variants(3),
        prop("willow", [1, 1], willow).variants(2),
        prop("bamboo", [1, 1], bamboo).variants(3),
    ]
}

/// One of five tones of the foliage, for `light` in `0..1`.
pub fn tone(foliage: Foliage, light: f32) -> Material {
    let [dark, middle, bright] = foliage.map(rgb);
    let light = (light.clamp(0.0, 1.0) * 4.0).round() / 2.0;
    let colour = if light < 1.0 { dark.lerp(middle, light) } else { middle.lerp(bright, light - 1.0) };
    Material { colour, ..LEAF.outline(0.8).glow(0.22) }
}

/// A clump of leaves, lit as one rounded shape. `leaf` is the length of each leaf.
pub fn clump(m: &mut Model, middle: Vec3, radii: Vec3, leaf: f32, foliage: Foliage) {
    m.ellipsoid(middle, radii * 0.8, tone(foliage, 0.0).leafy());
    for _ in 0..(radii.x * (radii.x + radii.z) * 13.0 / (leaf * leaf)) as usize {
        let (out, jitter) = (m.rng.direction(), m.rng.direction());
        let stem = middle + out * radii * m.rng.range(0.74, 1.0);
        let length = (out * 0.7 + jitter.reject_from(out) - Vec3::Z * 0.15).normalize() * leaf;
        let light = 0.38 + 0.42 * out.z + 0.14 * (out.y - out.x) + 0.16 * jitter.x;
        m.leaf(stem, length, leaf * 0.6, out + jitter * 0.25 + Vec3::Z * 0.3, tone(foliage, light));
    }
}

/// A crooked trunk on spreading roots. Returns its top.
pub fn trunk(m: &mut Model, height: f32, radius: f32) -> Vec3 {
    let bend = m.rng.heading() * 0.14;
    let top = (bend * 0.6).with_z(height);
    let waist =
        |share: f32, side: f32| (bend * side).with_z(height * share).extend(radius * (1.0 - share * 0.4));
    m.tube(
        &[Vec3::ZERO.extend(radius * 1.25), waist(0.3, 1.0), waist(0.65, -0.7), top.extend(radius * 0.55)],
        BARK,
    );
    for out in ring(5) {
        let out = out.rotate_z(m.rng.range(0.0, 0.7));
        m.tube(
            &[
                (bend * 0.5).with_z(0.5).extend(radius * 0.6),
                (out * 0.2).with_z(0.12).extend(radius * 0.5),
                (out * 0.42).extend(0.03),
            ],
            BARK,
        );
    }
    top
}

pub fn branch(m: &mut Model, from: Vec3, to: Vec3, radius: f32) {
    let elbow = from.lerp(to, 0.55) - Vec3::Z * 0.1 + m.rng.direction() * 0.1;
    m.tube(&[from.extend(radius), elbow.extend(radius * 0.7), to.extend(radius * 0.35)], BARK);
}

fn round_tree(m: &mut Model) {
    let (height, size) = (m.rng.range(1.9, 2.2), m.rng.range(1.0, 1.15));
    let fork = trunk(m, height, 0.18 * size);
    for (count, reach, rise) in [(7, 1.05, 0.75), (5, 0.7, 1.45), (2, 0.25, 1.95)] {
        let turn = m.rng.range(0.0, 6.0);
        for out in ring(count) {
            let middle =
                fork + (out.rotate_z(turn) * reach + Vec3::Z * rise + m.rng.direction() * 0.22) * size;
            let radius = m.rng.range(0.42, 0.6) * size;
            branch(m, fork - Vec3::Z * 0.3, middle, 0.09);
            clump(m, middle, vec3(1.0, 1.0, 0.8) * radius, 0.16, GREEN);
        }
    }
}

/// A tree with small clumps of leaves, so that its branches show between them.
fn open_tree(m: &mut Model, foliage: Foliage) {
    let fork = trunk(m, 1.8, 0.17);
    for (count, reach, rise) in [(5, 1.15, 0.95), (3, 0.55, 1.8)] {
        let turn = m.rng.range(0.0, 6.0);
        for out in ring(count) {
            let end = fork + out.rotate_z(turn) * reach + Vec3::Z * rise + m.rng.direction() * 0.25;
            branch(m, fork - Vec3::Z * 0.25, end, 0.1);
            for _ in 0..5 {
                let (middle, radius) =
                    (end + m.rng.direction() * vec3(0.42, 0.42, 0.28), m.rng.range(0.2, 0.34));
                branch(m, fork.lerp(end, 0.7), middle, 0.04);
                clump(m, middle, vec3(1.0, 1.0, 0.7) * radius, 0.12, foliage);
            }
        }
    }
    m.in_decal(|m| {
        for _ in 0..36 {
            let (fallen, length) = (m.rng.heading() * m.rng.range(0.4, 1.3), m.rng.heading() * 0.09);
            m.leaf(fallen, length, 0.055, Vec3::Z, tone(foliage, 0.7).outline(0.0));
        }
    });
}

fn pine(m: &mut Model) {
    let height = m.rng.range(4.0, 4.8);
    let top = trunk(m, height, 0.17);
    let mut turn = m.rng.range(0.0, 1.0);
    for rise in linspace(0.0, 0.85, 9) {
        turn += m.rng.range(0.33, 0.43);
        let z = 2.3 + rise * (height - 2.3);
        let pad = (on_circle(turn) * (1.1 - 0.65 * rise)).with_z(z);
        branch(m, Vec3::Z * (z - 0.25), pad, 0.075);
        for _ in 0..3 {
            let middle = pad + m.rng.direction() * vec3(0.34, 0.34, 0.06);
            clump(m, middle, vec3(0.42, 0.42, 0.16) * (1.0 - 0.25 * rise), 0.13, NEEDLES);
        }
    }
    clump(m, top, vec3(0.46, 0.46, 0.24), 0.13, NEEDLES);
}

fn willow(m: &mut Model) {
    let fork = trunk(m, 2.5, 0.2);
    for (count, reach, rise) in [(7, 0.95, 0.9), (3, 0.4, 1.55)] {
        for out in ring(count) {
            let middle = fork + out * reach + Vec3::Z * rise + m.rng.direction() * 0.22;
            branch(m, fork - Vec3::Z * 0.3, middle, 0.09);
            clump(m, middle, vec3(0.36, 0.36, 0.24), 0.15, WILLOW);
            for _ in 0..20 {
                let side = (m.rng.heading() + out * 0.6).normalize_or(out) * m.rng.range(0.3, 0.52);
                let (drop, light) = (m.rng.range(0.9, 1.65), m.rng.range(0.55, 1.0));
                for fall in linspace(0.0, 1.0, 24) {
                    let at = middle
                        + side * (fall * 2.5).min(1.0).sqrt()
                        + Vec3::Z * (0.3 - drop * fall.powf(1.4));
                    let length = m.rng.heading() * 0.05 - Vec3::Z * 0.17;
                    m.leaf(
                        at,
                        length,
                        0.05,
                        side + out * 0.3 + Vec3::Z * 0.35,
                        tone(WILLOW, light - fall * 0.45).outline(0.5),
                    );
                }
            }
        }
    }
}

/// A fan of narrow leaves that droop from `stem`.
pub fn spray(m: &mut Model, stem: Vec3, out: Vec3, length: f32, light: f32) {
    for fan in [-0.9, -0.3, 0.3, 0.9] {
        let along = out.rotate_z(fan).with_z(m.rng.range(-0.8, 0.1)).normalize() * length;
        m.leaf(
            stem,
            along * vec3(1.0, 1.0, Z_STRETCH),
            length * 0.21,
            out * 0.5 + Vec3::Z,
            tone(BAMBOO, light).outline(0.55),
        );
    }
}

fn bamboo(m: &mut Model) {
    for out in ring(6) {
        let foot = out.rotate_z(m.rng.range(0.0, 0.8)) * m.rng.range(0.12, 0.36);
        let (height, radius) = (m.rng.range(3.2, 4.9), m.rng.range(0.04, 0.056));
        let cane = material(m.rng.pick(&[0x7cb050, 0x62a04c, 0x9cba58])).gloss(0.25).outline(0.8);
        let point = |t: f32| foot + out * 0.5 * t.powi(3) + Vec3::Z * height * t;
        for joint in linspace(0.0, 0.9, 10) {
            let radius = radius * (1.0 - joint * 0.65);
            m.rod(point(joint), point(joint + 0.1), radius, cane);
            m.torus(point(joint + 0.1), radius, 0.014, material(0xd2dc98).outline(0.3));
            for _ in 0..if point(joint).z > 2.0 { 4 } else { 0 } {
                let twig = m.rng.heading();
                let stem =
                    point(joint + 0.1) + twig * m.rng.range(0.08, 0.4) + Vec3::Z * m.rng.range(-0.1, 0.25);
                let light = joint - 0.25 + m.rng.range(-0.2, 0.3);
                m.rod(point(joint + 0.06), stem, 0.008, cane.outline(0.0));
                spray(m, stem, twig, 0.32, light);
            }
        }
        spray(m, (foot * 0.5).with_z(0.3), out, 0.26, 0.4);
    }
}
