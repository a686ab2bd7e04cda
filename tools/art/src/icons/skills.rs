//! The models of the hero's skills.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::{Affine3A, Quat, Vec3, vec3};

use super::keepsakes::sword;
use crate::model::Model;
use crate::model::material::{Material, material, rgb};
use crate::model::palette::*;
use crate::noise::on_circle;

/// The unit vector `turns` full turns anticlockwise from the right, in the plane that faces +v.
fn on_dial(turns: f32) -> Vec3 {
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
