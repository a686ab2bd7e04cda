//! The models of Doudou's lantern in each of its shapes, its frame, and the lanterns that float.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Quat, Vec3, vec3};

use super::skills::on_dial;
use crate::model::Model;
use crate::model::material::{Material, SurfacePoint, material, rgb};
use crate::model::palette::*;
use crate::noise::{linspace, ring, smoothstep};

const PAPER: Material = material(0xdc2024).with(lit_from_within).glow(0.9);
const TRIM: Material = material(0xffc850).glow(0.8).outline(0.5);
const PAINT: Material = material(0xfff8dc).glow(1.0).outline(0.0);

/// Paints a picture about 0.5 wide that faces +v.
pub type Emblem = fn(&mut Model);

/// Paper on thin ribs, brightest where it faces the viewer.
fn lit_from_within(point: &SurfacePoint) -> Vec3 {
    let rib = if (point.uv.x * 14.0).fract() < 0.1 { 0.9 } else { 1.0 };
    (point.colour * 0.86).lerp(rgb(0xfc4430), smoothstep(0.45, 1.0, point.facing())) * rib
}

pub fn moon(m: &mut Model) {
    m.surface([20, 1], PAINT, |s, t| {
        let outer = on_dial(0.2 + 0.66 * s) * 0.25;
        let inner = outer - on_dial(0.53) * 0.17 * (s * PI).sin();
        outer.lerp(inner, t) + Vec3::X * 0.04
    });
}

pub fn bun(m: &mut Model) {
    m.surface([20, 6], PAINT, |s, t| {
        let out = on_dial(s);
        vec3(out.x * 0.27, 0.0, out.z * if out.z > 0.0 { 0.22 } else { 0.12 }) * t - Vec3::Z * 0.07
    });
    for u in [-0.05_f32, 0.0, 0.05] {
        m.ellipsoid([u, 0.0, 0.18 - u.abs() * 0.3], [0.04, 0.005, 0.05], PAINT);
    }
    for u in [-0.14, 0.0, 0.14] {
        let pleat = [[u * 0.2, 0.01, 0.13, 0.01], [u * 0.75, 0.01, 0.08, 0.015], [u, 0.01, 0.01, 0.008]];
        m.tube(&pleat, material(0xc88858).glow(1.0).outline(0.0));
    }
}

/// The body that all the shapes share, with its emblem and the loop that it hangs by.
fn body(m: &mut Model, radii: [f32; 2], emblem: Emblem) {
    m.ellipsoid(Vec3::ZERO, [radii[0], 0.24, radii[1]], PAPER);
    m.at([0.0, 0.26, 0.0], 1.0, emblem);
    m.cylinder([0.0, 0.0, radii[1] - 0.03], 0.1, 0.06, TRIM);
    m.rotated([0.0, 0.0, radii[1] + 0.11], Quat::from_rotation_x(FRAC_PI_2), |m| {
        m.torus(Vec3::ZERO, 0.08, 0.02, TRIM);
    });
}

fn eye(m: &mut Model, at: Vec3, radius: f32) {
    m.ellipsoid(at, [radius, 0.02, radius], PAINT);
    m.ellipsoid(at + vec3(-0.01, 0.02, 0.0), [radius * 0.6, 0.02, radius * 0.6], SOOT.outline(0.0));
}

/// A flat oval that points from `root` towards `turns` on the dial.
fn lobe(m: &mut Model, root: Vec3, turns: f32, [length, width]: [f32; 2], material: Material) {
    m.rotated(root, Quat::from_rotation_arc(Vec3::Z, on_dial(turns)), |m| {
        m.ellipsoid(Vec3::Z * length / 2.0, [width, width * 0.6, length / 2.0], material);
    });
}

pub fn fish(m: &mut Model, emblem: Emblem) {
    body(m, [0.58, 0.41], emblem);
    for turns in [-0.13, 0.13] {
        lobe(m, vec3(0.46, 0.0, 0.0), turns, [0.56, 0.14], PAPER);
    }
    lobe(m, vec3(0.5, -0.05, 0.0), 0.0, [0.32, 0.1], TRIM);
    for (root, turns) in [([0.15, -0.05, 0.28], 0.14), ([0.1, 0.0, -0.3], -0.16), ([-0.2, 0.0, -0.3], -0.18)]
    {
        lobe(m, root.into(), turns, [0.3, 0.09], TRIM);
    }
    eye(m, vec3(-0.37, 0.2, 0.1), 0.085);
    for z in [-0.08, 0.01] {
        m.ellipsoid([-0.58, 0.04, z], [0.07, 0.08, 0.04], TRIM);
    }
}

pub fn rabbit(m: &mut Model, emblem: Emblem) {
    body(m, [0.48, 0.38], emblem);
    m.ellipsoid([-0.48, 0.08, 0.24], [0.26, 0.2, 0.22], PAPER);
    for (u, turns) in [(-0.54, 0.27), (-0.42, 0.2)] {
        lobe(m, vec3(u, 0.06, 0.36), turns, [0.56, 0.09], PAPER);
        lobe(m, vec3(u, 0.12, 0.36) + on_dial(turns) * 0.12, turns, [0.34, 0.035], TRIM.outline(0.0));
    }
    eye(m, vec3(-0.52, 0.27, 0.27), 0.06);
    m.sphere([-0.73, 0.12, 0.2], 0.04, TRIM);
    m.sphere([0.52, 0.0, 0.02], 0.12, PAINT.outline(0.6));
    for u in [-0.3, 0.22] {
        m.ellipsoid([u, 0.1, -0.35], [0.17, 0.09, 0.08], PAPER);
    }
}

/// No two legs are alike.
pub fn horse(m: &mut Model, emblem: Emblem) {
    body(m, [0.48, 0.33], emblem);
    m.sphere([0.3, -0.04, 0.12], 0.22, PAPER.outline(0.4));
    m.tube(&[[-0.28, 0.0, 0.05, 0.19], [-0.42, 0.0, 0.35, 0.14], [-0.46, 0.0, 0.56, 0.13]], PAPER);
    lobe(m, vec3(-0.34, 0.06, 0.64), 0.57, [0.54, 0.16], PAPER);
    m.sphere([-0.76, 0.08, 0.44], 0.125, PAPER);
    m.sphere([-0.8, 0.19, 0.46], 0.022, SOOT);
    for (u, turns, length) in [(-0.52, 0.3, 0.24), (-0.42, 0.2, 0.3)] {
        lobe(m, vec3(u, 0.0, 0.64), turns, [length, 0.055], PAPER);
    }
    eye(m, vec3(-0.53, 0.17, 0.59), 0.065);
    for t in linspace(0.0, 1.0, 4) {
        lobe(m, vec3(-0.4 + 0.1 * t, -0.04, 0.62 - 0.32 * t), 0.08, [0.24, 0.055], TRIM);
    }
    for (u, splay, z) in [(-0.3, -0.14, -0.6), (-0.14, 0.0, -0.66), (0.16, -0.03, -0.55), (0.32, 0.13, -0.64)]
    {
        m.tube(&[[u, 0.0, -0.15, 0.095], [u + splay, 0.0, z, 0.07]], PAPER);
        m.ellipsoid([u + splay, 0.02, z], [0.09, 0.08, 0.055], TRIM);
    }
    m.tube(&[[0.46, 0.0, 0.18, 0.03], [0.63, 0.0, 0.14, 0.075], [0.68, 0.0, -0.22, 0.01]], TRIM);
}

pub fn frame(m: &mut Model) {
    let cane = CANE.times(1.12).glow(0.35);
    for out in ring(6).map(|out| out.rotate_z(0.25)) {
        let rib = [(0.2, 0.0), (0.42, 0.2), (0.48, 0.45), (0.42, 0.7), (0.2, 0.9)];
        m.tube(&rib.map(|(reach, z)| (out * reach).with_z(z).extend(0.028)), cane);
    }
    for (z, radius) in [(0.0, 0.2), (0.45, 0.48), (0.9, 0.2)] {
        m.torus([0.0, 0.0, z], radius, 0.034, cane);
    }
    m.tube(&[[-0.2, 0.0, 0.9, 0.022], [0.0, 0.0, 1.16, 0.022], [0.2, 0.0, 0.9, 0.022]], RED);
}

/// A candle in a float of golden petals.
pub fn lotus(m: &mut Model) {
    for (turn, lean, colour) in [(0.0, 1.2, 0xf8a030), (0.45, 0.7, 0xffd460)] {
        for out in ring(7).map(|out| out.rotate_z(turn)) {
            let tilt = Quat::from_rotation_z(out.y.atan2(out.x)) * Quat::from_rotation_y(lean);
            m.rotated(out * 0.14, tilt, |m| {
                m.ellipsoid([0.0, 0.0, 0.19], [0.04, 0.125, 0.22], material(colour).glow(0.9).outline(0.4));
            });
        }
    }
    m.lathe(Vec3::ZERO, &[[0.1, 0.0], [0.2, 0.24], [0.11, 0.48], [0.0, 0.68]], PAINT.outline(0.25));
}
