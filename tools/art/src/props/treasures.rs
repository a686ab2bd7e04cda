//! The great vase, and the floor lamps that cast Ninebends's shadow.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3, vec2};

use super::design::{PropDesign, prop};
use super::joinery::flame;
use super::street::facing_viewer;
use crate::model::Model;
use crate::model::material::{Material, SurfacePoint, material, rgb, ribbed};
use crate::model::palette::*;
use crate::noise::{on_circle, ring};

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("great_vase", [1, 1], great_vase).one(),
        prop("shadow_lamp", [1, 1], lit_floor_lamp).one(),
        prop("shadow_lamp_out", [1, 1], |m| floor_lamp(m, material(0x947c58).glow(0.2), IRON)).one(),
    ]
}

/// Cobalt flowers on a vine, between borders.
fn blue_and_white(point: &SurfacePoint) -> Vec3 {
    let [round, up] = point.uv.to_array();
    let at = vec2(((round * 5.0).fract() - 0.5) * 0.5, (up - 0.31) * 1.75);
    let flower = (0.035..0.1 + 0.06 * (at.to_angle() * 3.0).cos().abs()).contains(&at.length());
    let vine = (at.y - 0.1 * on_circle(round * 5.0).y).abs() < 0.02 && at.length() > 0.15;
    let teeth = ((round * 12.0).fract() - 0.5).abs();
    let border = up < 0.04 + 0.14 * teeth || (0.48..0.56).contains(&up) || up > 0.95;
    let leaves = (0.64..0.68 + 0.36 * ((round * 6.0).fract() - 0.5).abs()).contains(&up);
    if flower || vine || border || leaves { rgb(0x2c54b4) } else { point.colour }
}

pub fn vase(m: &mut Model) {
    let profile = [[0.2, 0.0], [0.3, 0.3], [0.42, 0.7], [0.35, 1.02], [0.16, 1.2], [0.14, 1.42], [0.25, 1.6]];
    m.lathe(Vec3::ZERO, &profile, PORCELAIN.with(blue_and_white).glow(0.3));
    m.cylinder([0.0, 0.0, 1.52], 0.17, 0.01, INDIGO.times(0.5));
    m.torus([0.0, 0.0, 1.6], 0.25, 0.025, PORCELAIN.glow(0.3));
}

fn great_vase(m: &mut Model) {
    m.cylinder(Vec3::ZERO, 0.32, 0.1, DARK_WOOD);
    m.at(Vec3::Z * 0.1, 1.0, vase);
}

fn floor_lamp(m: &mut Model, bronze: Material, mirror: Material) {
    for out in ring(3).map(|out| out.rotate_z(0.8)) {
        let leg = [(0.04, 0.42, 0.06), (0.25, 0.26, 0.055), (0.3, 0.06, 0.045), (0.39, 0.05, 0.055)];
        m.tube(&leg.map(|(reach, z, radius)| (out * reach).with_z(z).extend(radius)), bronze);
    }
    m.rod([0.0, 0.0, 0.35], [0.0, 0.0, 1.0], 0.05, bronze);
    for z in [0.44, 0.74] {
        m.ellipsoid([0.0, 0.0, z], [0.1, 0.1, 0.08], bronze);
    }
    m.lathe([0.0, 0.0, 0.92], &[[0.05, 0.0], [0.2, 0.07], [0.26, 0.18]], bronze);
    m.torus([0.0, 0.0, 1.1], 0.26, 0.028, bronze);
    m.cylinder([0.0, 0.0, 1.06], 0.23, 0.01, SOOT);
    m.rod([0.0, 0.0, 1.06], [0.0, 0.0, 1.22], 0.03, SOOT);
    facing_viewer(m, |m| {
        m.rotated([0.0, -0.26, 1.36], Quat::from_rotation_x(0.25 - FRAC_PI_2), |m| {
            m.lathe(Vec3::ZERO, &[[0.0, -0.04], [0.24, 0.0], [0.4, 0.08]], mirror.with(ribbed));
            m.torus([0.0, 0.0, 0.08], 0.4, 0.035, bronze);
        });
    });
}

fn lit_floor_lamp(m: &mut Model) {
    floor_lamp(m, material(0xc08c44).gloss(0.4).glow(0.25), material(0xfff0b8).glow(0.95));
    flame(m, [0.0, 0.0, 1.06], 0.88);
    m.point_light([0.0, 0.0, 1.4], 5.0, FIRELIGHT);
}
