//! The models of the hero's skills.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::{Affine3A, Quat, Vec3, vec3};

use super::keepsakes::sword;
use crate::model::Model;
use crate::model::material::{Material, material, rgb};
use crate::model::palette::*;
use crate::noise::on_circle;

/// The unit vector `turns` full turns anticlockwise from the right, in the plane that faces +v.
pub fn on_dial(turns: f32) -> Vec3 {
    let out = on_circle(turns);
    vec3(out.x, 0.0, out.y)
}

/// A sword, and the trail of its point round a full circle.
pub fn whirl(m: &mut Model) {
    let trail =
        material(0x3c94dc).glow(0.9).with(|point| point.colour.lerp(rgb(0xe0f8ff), point.uv.y.powi(2)));
    m.surface([48, 4], trail, |s, t| {
        let breadth = 0.04 + 0.3 * (1.0 - s);
        on_dial(0.14 + 0.93 * s) * (0.9 - breadth * (1.0 - t)) - Vec3::Y * 0.1
    });
    let stout = Affine3A::from_scale(vec3(1.7, 1.2, 1.05));
    m.rotated(on_dial(0.125) * -0.1, Quat::from_rotation_y(FRAC_PI_4), |m| m.transformed(stout, sword));
}

/// An open palm in front of a golden shock wave.
pub fn thunder(m: &mut Model) {
    let (skin, wave) = (material(0xf8cca4).glow(0.45), material(0xffc030).glow(0.9));
    m.surface([24, 1], wave, |s, t| {
        let spike = if (s * 24.0).round() % 2.0 < 1.0 { 1.0 } else { 0.78 };
        on_dial(s) * (0.68 + (spike - 0.68) * t) - Vec3::Y * 0.1
    });
    m.rotated(Vec3::Y * -0.14, Quat::from_rotation_x(-FRAC_PI_2), |m| {
        m.cylinder(Vec3::ZERO, 0.7, 0.01, material(0xa85414).glow(0.8).outline(0.0));
        m.torus([0.0, 0.0, 0.04], 0.68, 0.04, LIT_PAPER.glow(1.0).outline(0.0));
    });
    m.ellipsoid([0.0, 0.0, -0.12], [0.27, 0.1, 0.28], skin);
    for (u, length) in [(-0.18, 0.43), (-0.06, 0.52), (0.06, 0.47), (0.18, 0.33)] {
        finger(m, vec3(u, 0.0, 0.0), vec3(u * 1.75, 0.04, length), skin);
    }
    finger(m, vec3(-0.14, 0.04, -0.24), vec3(-0.47, 0.06, 0.0), skin);
    m.rod([0.0, 0.0, -0.38], [0.0, 0.0, -0.55], 0.19, INDIGO.times(1.2).glow(0.4));
}

fn finger(m: &mut Model, root: Vec3, tip: Vec3, skin: Material) {
    m.tube(&[root.extend(0.075), tip.extend(0.064)], skin);
    m.sphere(tip, 0.064, skin.outline(0.5));
}

pub fn heart(m: &mut Model) {
    let red = material(0xec3c48).gloss(0.6).glow(0.4);
    m.surface([48, 12], red, |s, t| {
        let wave = |times: f32| on_circle(s * times).x;
        let up = 13.0 * wave(1.0) - 5.0 * wave(2.0) - 2.0 * wave(3.0) - wave(4.0);
        let swell = on_circle(t / 4.0);
        vec3(on_circle(s).y.powi(3) * swell.x, 0.4 * swell.y, up / 16.0 * swell.x)
    });
    m.tube(
        &[[-0.68, 0.3, 0.25, 0.04], [-0.58, 0.3, 0.44, 0.07], [-0.4, 0.3, 0.48, 0.04]],
        CREAM.glow(1.0).outline(0.0),
    );
}

/// A raised fist, seen from the front.
pub fn fist(m: &mut Model) {
    let skin = material(0xf8c498).glow(0.4);
    m.ellipsoid([0.0, -0.05, 0.0], [0.4, 0.2, 0.38], skin.times(0.9));
    for (u, top) in [(-0.3, 0.34), (-0.1, 0.39), (0.1, 0.36), (0.3, 0.29)] {
        let (knuckle, tip) = (vec3(u, 0.12, top), vec3(u * 0.95, 0.24, 0.04));
        m.rod(knuckle, tip, 0.092, skin);
        m.sphere(knuckle, 0.1, skin);
        m.sphere(tip, 0.092, skin);
        m.rod(
            [u + 0.1, 0.2, top - 0.04],
            [u * 0.95 + 0.1, 0.3, 0.03],
            if u < 0.2 { 0.016 } else { 0.0 },
            WOOD.outline(0.0),
        );
    }
    m.tube(&[[-0.26, 0.1, -0.24, 0.14], [-0.34, 0.3, -0.08, 0.115], [0.04, 0.44, -0.1, 0.09]], skin);
    m.sphere([0.04, 0.44, -0.1], 0.09, skin);
    m.rod([0.0, -0.05, -0.3], [0.0, -0.05, -0.45], 0.25, CREAM.glow(0.4));
    m.rod([0.0, -0.05, -0.45], [0.0, -0.05, -0.7], 0.28, INDIGO.times(1.3).glow(0.4));
}

pub fn shield(m: &mut Model) {
    let edge = [(0.0, 0.56), (0.22, 0.46), (0.46, 0.44), (0.45, 0.0), (0.3, -0.36), (0.0, -0.62)];
    let edge = edge.map(|(u, z)| vec3(u, 0.0, z));
    m.mirrored(Vec3::X, |m| {
        for pair in edge.windows(2) {
            let face = material(0x3c7cc8).glow(0.45);
            m.surface([1, 1], face, |s, t| pair[0].lerp(pair[1], s).lerp(Vec3::Y * 0.12, t));
            m.rod(pair[0], pair[1], 0.05, GOLD.glow(0.3));
            m.sphere(pair[1], 0.05, GOLD.glow(0.3));
        }
    });
    m.ellipsoid([0.0, 0.12, 0.03], [0.16, 0.1, 0.16], GOLD.glow(0.3));
}
