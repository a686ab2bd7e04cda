//! The models of the weapons, charms and gifts that the hero collects.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::{Affine3A, Quat, Vec3, vec3};

use crate::model::Model;
use crate::model::material::{Material, material, rgb};
use crate::model::palette::*;
use crate::noise::{linspace, on_circle, ring, smoothstep};
use crate::props::lettering::write_column;

const CORD: Material = RED.glow(0.3);

fn triangle(m: &mut Model, [a, b, c]: [Vec3; 3], material: Material) {
    m.surface([1, 1], material, |s, t| a.lerp(b, s).lerp(c, t));
}

/// A ring that faces +v.
fn hoop(m: &mut Model, middle: Vec3, radius: f32, thickness: f32, material: Material) {
    m.rotated(middle, Quat::from_rotation_x(FRAC_PI_2), |m| m.torus(Vec3::ZERO, radius, thickness, material));
}

fn tassel(m: &mut Model, top: Vec3, length: f32) {
    m.tube(&[top.extend(0.04), (top - Vec3::Z * length).extend(0.1)], CORD);
    m.sphere(top, 0.065, GOLD);
}

pub fn sword(m: &mut Model) {
    m.transformed(Affine3A::from_scale(vec3(1.0, 0.4, 1.0)) * Affine3A::from_rotation_z(FRAC_PI_4), |m| {
        m.prism(Vec3::ZERO, 4, &[[0.06, 0.0], [0.052, 0.85], [0.0, 1.05]], STEEL);
    });
    m.rod([0.0, 0.0, -0.3], Vec3::ZERO, 0.045, DARK_WOOD);
    m.ellipsoid(Vec3::ZERO, [0.18, 0.06, 0.06], GOLD);
    m.sphere([0.0, 0.05, 0.0], 0.04, JADE);
    m.sphere([0.0, 0.0, -0.32], 0.065, GOLD);
    m.tube(&[[0.0, 0.0, -0.34, 0.02], [0.15, 0.0, -0.3, 0.03], [0.32, 0.0, -0.1, 0.065]], CORD);
}

pub fn stick(m: &mut Model) {
    let bamboo = material(0x8cb850).gloss(0.3).glow(0.2);
    m.rod(Vec3::ZERO, [0.0, 0.0, 1.5], 0.06, bamboo);
    for z in linspace(0.02, 1.48, 5) {
        m.torus([0.0, 0.0, z], 0.058, 0.024, CANE);
    }
    m.rod([0.0, 0.0, 0.45], [0.0, 0.0, 0.68], 0.07, CORD);
    for length in [vec3(-0.36, 0.0, 0.12), vec3(-0.33, 0.0, -0.16)] {
        m.leaf(vec3(-0.05, 0.0, 1.12), length, 0.13, Vec3::Y, LEAF.glow(0.3));
    }
}

pub fn jade(m: &mut Model) {
    hoop(m, Vec3::ZERO, 0.25, 0.135, JADE.glow(0.3));
    for out in ring(8) {
        m.sphere([out.x * 0.26, 0.12, out.y * 0.26], 0.032, JADE.times(1.25).glow(0.5).outline(0.0));
    }
    m.mirrored(Vec3::Z, |m| {
        m.tube(&[[0.0, 0.05, 0.1, 0.03], [0.0, 0.15, 0.26, 0.03], [0.0, 0.0, 0.46, 0.03]], CORD);
    });
    hoop(m, Vec3::Z * 0.56, 0.1, 0.03, CORD);
    tassel(m, Vec3::Z * -0.47, 0.32);
}

pub fn knot(m: &mut Model) {
    m.rotated(Vec3::ZERO, Quat::from_rotation_y(FRAC_PI_4), |m| {
        for turn in [0.0, FRAC_PI_2] {
            m.rotated(Vec3::ZERO, Quat::from_rotation_y(turn), |m| {
                for (across, over) in [(-0.17, 0.035), (0.0, -0.035), (0.17, 0.035)] {
                    let over = if turn > 0.0 { -over } else { over };
                    let path = [(-0.28, 0.0), (-0.17, over), (0.0, -over), (0.17, over), (0.28, 0.0)];
                    m.tube(&path.map(|(along, v)| [along, v, across, 0.055]), CORD.times(1.1 - 0.1 * turn));
                }
            });
        }
    });
    m.mirrored(Vec3::X, |m| {
        hoop(m, Vec3::X * 0.44, 0.12, 0.04, CORD);
        tassel(m, vec3(0.1, 0.0, -0.43), 0.34);
    });
    hoop(m, Vec3::Z * 0.47, 0.1, 0.035, CORD);
    m.sphere([0.0, 0.08, 0.0], 0.07, GOLD);
}

pub fn scale(m: &mut Model) {
    let sheen = material(0x48ac78).gloss(0.5).glow(0.4).with(|point| {
        let ridge = if (point.uv.y * 4.0).fract() < 0.16 { 0.78 } else { 1.0 };
        (point.colour * 0.75).lerp(rgb(0xa8ecb0), point.uv.y.powi(3)) * ridge
    });
    m.surface([24, 12], sheen, |s, t| {
        let (out, side) = (on_circle(0.25 + (s - 0.5) * 0.3), (2.0 * s - 1.0).abs());
        let reach = t * (1.0 - 0.22 * side.powi(2) - 0.15 * side.powi(8));
        vec3(out.x * reach, 0.12 * (t * 2.8).sin() * (1.0 - side * side), out.y * reach)
    });
    m.ellipsoid([-0.18, 0.13, 0.66], [0.05, 0.02, 0.07], PORCELAIN.glow(0.9).outline(0.0));
}

pub fn crane(m: &mut Model) {
    let paper = CREAM.glow(0.35);
    let (keel, back) = (Vec3::ZERO, Vec3::Z * 0.3);
    m.rotated(Vec3::ZERO, Quat::from_rotation_z(-0.45), |m| {
        m.mirrored(Vec3::Y, |m| {
            let flank = vec3(0.0, 0.12, 0.1);
            for (end, tip) in [(-0.26, vec3(-0.55, 0.0, 0.72)), (0.26, vec3(0.68, 0.0, 0.66))] {
                let root = vec3(end, 0.0, -0.04);
                triangle(m, [keel, root, flank], paper.times(0.85));
                triangle(m, [root, flank, back], paper.times(0.9));
                triangle(m, [root * 1.2, vec3(end * 0.3, 0.06, 0.08), tip], paper);
                let wing = [vec3(end, 0.05, 0.16), vec3(0.0, 0.1, 0.14), vec3(0.1, 0.8, 0.5)];
                triangle(m, wing, material(0xf47c68).times(1.0 - 0.35 * end).glow(0.4));
            }
        });
        m.tube(&[[-0.53, 0.0, 0.7, 0.055], [-0.76, 0.0, 0.54, 0.0]], CORD);
    });
}

pub fn scroll(m: &mut Model) {
    m.slab([0.0, 0.0, -0.36], [0.42, 0.01], 0.72, TEAL.glow(0.3));
    m.slab([0.0, 0.01, -0.3], [0.42, 0.01], 0.6, CREAM.glow(0.4));
    m.mirrored(Vec3::X, |m| {
        m.rod([0.44, 0.04, -0.38], [0.44, 0.04, 0.38], 0.09, CREAM.times(0.92).glow(0.2));
        m.rod([0.44, 0.04, -0.5], [0.44, 0.04, 0.5], 0.05, DARK_WOOD);
    });
    write_column(m, "山水", [0.12, 0.03, 0.0], 0.085, SOOT);
    write_column(m, "天", [-0.15, 0.03, 0.14], 0.085, SOOT);
    m.slab([-0.15, 0.02, -0.21], [0.06, 0.01], 0.12, CORD.outline(0.0));
}

pub fn turnip(m: &mut Model) {
    let root =
        CREAM.glow(0.35).with(|point| point.colour.lerp(rgb(0xb85c9c), smoothstep(0.58, 0.8, point.uv.y)));
    let profile = [[0.0, -0.3], [0.06, -0.05], [0.27, 0.12], [0.35, 0.34], [0.24, 0.54], [0.0, 0.6]];
    m.lathe(Vec3::ZERO, &profile, root);
    for (lean, tone) in [(-0.55, 0.85), (0.55, 0.95), (0.0, 1.15)] {
        m.rotated(Vec3::Z * 0.55, Quat::from_rotation_y(lean), |m| {
            m.rod(Vec3::ZERO, [0.0, 0.04, 0.4], 0.028, LEAF.times(1.3));
            m.ellipsoid([0.0, 0.0, 0.4], [0.12, 0.03, 0.24], LEAF.times(tone).glow(0.3));
        });
    }
}

pub fn kite(m: &mut Model) {
    let (top, bottom, middle) = (Vec3::Z * 0.45, Vec3::Z * -0.55, Vec3::Y * 0.04);
    for (side, colours) in [(-0.45, [RED, GOLD]), (0.45, [GOLD, RED])] {
        for (end, colour) in [top, bottom].into_iter().zip(colours) {
            triangle(m, [Vec3::X * side, end, middle], colour.gloss(0.0).glow(0.6));
        }
    }
    m.sphere(middle, 0.1, CREAM.glow(0.6));
    let tail =
        [bottom, vec3(0.12, 0.0, -0.7), vec3(0.38, 0.0, -0.6), vec3(0.55, 0.0, -0.4), vec3(0.75, 0.0, -0.38)];
    m.tube(&tail.map(|at| at.extend(0.022)), CREAM.outline(0.6));
    for at in [tail[2], tail[4]] {
        for wing in [vec3(-0.07, 0.0, 0.12), vec3(0.07, 0.0, -0.12)] {
            m.tube(&[at.extend(0.015), (at + wing).extend(0.06)], TEAL.times(1.3).glow(0.3));
        }
    }
}

/// A mooncake.
pub fn cake(m: &mut Model) {
    let crust = material(0xd8903c).gloss(0.25).glow(0.25);
    m.rotated(Vec3::ZERO, Quat::from_rotation_x(-0.35), |m| {
        m.cylinder(Vec3::ZERO, 0.44, 0.27, crust.times(0.85));
        for out in ring(14) {
            m.rod(out * 0.43, (out * 0.43).with_z(0.26), 0.09, crust.times(1.1).outline(0.6));
        }
        for out in ring(6) {
            m.torus((out * 0.19).with_z(0.28), 0.08, 0.028, crust.times(1.25).outline(0.3));
        }
        m.sphere([0.0, 0.0, 0.28], 0.07, CORD);
    });
}
