//! Ninebends, the spirit of the river: a shy dragon who walks upright.

use glam::{Quat, Vec3, Vec4, ivec2, vec2, vec3, vec4};

use super::body::cloth;
use super::design::{Body, FigureDesign};
use super::pose::Motion;
use crate::model::Model;
use crate::model::material::{Material, SurfacePoint, material};
use crate::model::palette::{CREAM, RED};
use crate::noise::{linspace, on_circle};
use crate::projection::PixelRect;

const HIDE: Material = material(0x54b47c).glow(0.35);
const BELLY: Material = material(0xf4e4a8).glow(0.45);
const MANE: Material = material(0x2c8490).glow(0.35).outline(0.6);
const HORN: Material = material(0xecc070).glow(0.35);
const DARK: Material = material(0x2a1a20).glow(1.0).outline(0.0);
const HEAD_AT: Vec3 = vec3(0.1, 0.0, 2.36);

pub fn ninebends() -> FigureDesign {
    let body = Body::TalkingBeast { build, head_at: HEAD_AT + vec3(0.2, 0.0, 0.12), zoom: 1.16 };
    FigureDesign {
        height: 4.0,
        width: 1.9,
        frame: PixelRect { corner: ivec2(-120, -288), size: ivec2(240, 340) },
        colours: 24,
        ..FigureDesign::new("ninebends", body, 1.4, [2, 4, 0, 0])
    }
}

/// Staggered rows of round scales along a tube.
fn scaly(point: &SurfacePoint) -> Vec3 {
    let at = point.uv * vec2(11.0, 17.0);
    let across = (at.x + at.y.floor() * 0.5).fract() - 0.5;
    let from_root = vec2(across * 1.9, 1.0 - at.y.fract()).length();
    point.colour * if (0.8..1.02).contains(&from_root) { 0.76 } else { 1.0 }
}

/// Broad plates across a tube.
fn plated(point: &SurfacePoint) -> Vec3 {
    point.colour * if (point.uv.y * 13.0).fract() < 0.16 { 0.8 } else { 1.0 }
}

fn build(m: &mut Model, motion: Motion) {
    // A breath moves the head by exactly two pixels, which keeps the face sharp.
    let (phase, breath) = match motion {
        Motion::Walk(t) => (on_circle(t), 0.0),
        Motion::Idle(t) if t >= 0.5 => (Vec3::ZERO, 0.0256),
        _ => (Vec3::ZERO, 0.0),
    };
    for side in [-1.0, 1.0] {
        leg(m, side, phase * side);
    }
    tail(m, 0.1 * phase.x + 2.0 * breath);
    let bob = 0.0512 * phase.y.abs();
    m.at(Vec3::Z * bob, 1.0, |m| {
        trunk(m);
        m.at(Vec3::Z * breath, 1.0, |m| {
            m.mirrored(Vec3::Y, arm);
            // The head is tilted back for the camera, and bashfully to one side.
            m.rotated(HEAD_AT, Quat::from_rotation_y(-0.2) * Quat::from_rotation_x(0.1), head);
        });
    });
}

fn claws(m: &mut Model, root: Vec3, length: Vec3, spread: Vec3) {
    for side in [-1.0, 0.0, 1.0] {
        let root = root + spread * side;
        m.tube(&[root.extend(0.045), (root + length).extend(0.012)], CREAM.glow(0.4));
    }
}

fn leg(m: &mut Model, side: f32, phase: Vec3) {
    let foot = vec3(0.1 + 0.22 * phase.x, 0.33 * side, 0.09 + 0.14 * (-phase.y).max(0.0));
    let thigh = vec3(0.05 + 0.08 * phase.x, 0.32 * side, 0.52);
    m.ellipsoid(thigh, [0.27, 0.22, 0.3], HIDE);
    m.tube(&[thigh.extend(0.19), (foot - Vec3::X * 0.05).extend(0.13)], HIDE);
    m.ellipsoid(foot + Vec3::X * 0.04, [0.22, 0.17, 0.1], HIDE);
    claws(m, foot + Vec3::X * 0.2, vec3(0.12, 0.0, -0.05), Vec3::Y * 0.09);
}

/// The hands meet in front of the chest.
fn arm(m: &mut Model) {
    m.sphere([0.08, 0.32, 1.5], 0.14, HIDE.outline(0.5));
    m.tube(&[[0.08, 0.32, 1.5, 0.135], [0.27, 0.48, 1.24, 0.115], [0.52, 0.2, 1.3, 0.095]], HIDE);
    m.sphere([0.54, 0.17, 1.31], 0.115, HIDE);
    claws(m, vec3(0.58, 0.11, 1.32), vec3(0.03, -0.1, 0.02), Vec3::Z * 0.06);
    m.tube(&[[0.22, 0.5, 1.25, 0.08], [0.08, 0.62, 1.22, 0.06], [-0.04, 0.66, 1.32, 0.0]], MANE);
}

/// A fin that stands on the surface of a tube, in the direction `out`.
fn fin(m: &mut Model, knot: Vec4, out: Vec3) {
    let root = knot.truncate() + out * (knot.w - 0.04);
    m.tube(&[root.extend(0.1), (root + out * 0.2 + Vec3::Z * 0.06).extend(0.0)], HORN);
}

fn trunk(m: &mut Model) {
    let spine = [
        vec4(0.0, 0.0, 0.36, 0.3),
        vec4(0.03, 0.0, 0.72, 0.48),
        vec4(0.09, 0.0, 1.14, 0.42),
        vec4(0.05, 0.0, 1.52, 0.32),
        vec4(-0.07, 0.0, 1.9, 0.25),
        vec4(-0.02, 0.0, 2.3, 0.24),
    ];
    m.tube(&spine, HIDE.with(scaly));
    m.tube(&spine.map(|knot| knot + vec4(0.33, 0.0, 0.0, -0.24) * knot.w), BELLY.with(plated).outline(0.0));
    for pair in spine[1..5].windows(2) {
        for t in [0.2, 0.7] {
            fin(m, pair[0].lerp(pair[1], t), Vec3::NEG_X);
        }
    }
}

fn tail(m: &mut Model, sway: f32) {
    let tip = vec3(-0.82, 0.5 + sway, 1.0);
    let path = [
        tip.extend(0.07),
        vec4(-0.86, 0.42 + sway * 0.7, 0.62, 0.12),
        vec4(-0.78, 0.16 + sway * 0.4, 0.3, 0.18),
        vec4(-0.46, -0.02, 0.32, 0.25),
        vec4(-0.1, 0.0, 0.58, 0.34),
    ];
    m.tube(&path, HIDE.with(scaly));
    for t in [0.0, 0.6] {
        fin(m, path[3].lerp(path[2], t), vec3(-0.35, 0.0, 0.94));
    }
    for (lean, length) in [(-0.17, 0.32), (0.0, 0.5), (0.17, 0.34)] {
        let way = vec3(lean * 0.7, lean + sway * 0.5, length);
        m.tube(
            &[(tip - Vec3::Z * 0.05).extend(0.06), (tip + way * 0.45).extend(0.11), (tip + way).extend(0.0)],
            MANE,
        );
    }
}

fn head(m: &mut Model) {
    m.ellipsoid(Vec3::ZERO, [0.42, 0.44, 0.39], HIDE);
    m.ellipsoid([0.42, 0.0, -0.13], [0.32, 0.28, 0.16], HIDE.times(1.12).outline(0.6));
    m.ellipsoid([0.34, 0.0, -0.24], [0.33, 0.26, 0.13], BELLY);
    m.tube(&[[0.42, 0.0, -0.32, 0.1], [0.46, 0.0, -0.48, 0.08], [0.54, 0.0, -0.62, 0.0]], MANE);
    m.tube(&[[0.05, 0.0, 0.33, 0.13], [0.17, 0.0, 0.46, 0.09], [0.32, 0.0, 0.44, 0.0]], MANE);
    for turn in linspace(-0.36, 0.36, 9) {
        let out = vec3(0.0, on_circle(turn).y, on_circle(turn).x);
        let lock = [(-0.12, 0.26, 0.17), (-0.27, 0.46, 0.13), (-0.46, 0.58, 0.0)];
        m.tube(&lock.map(|(u, reach, radius)| (out * reach).with_x(u).extend(radius)), MANE);
    }
    m.tube(&[[-0.2, 0.0, 0.12, 0.26], [-0.46, 0.0, -0.1, 0.2], [-0.56, 0.0, -0.5, 0.0]], MANE);
    m.mirrored(Vec3::Y, |m| {
        eye(m);
        m.ellipsoid([0.25, 0.33, -0.09], [0.09, 0.06, 0.06], cloth(0xf49890).glow(0.7).outline(0.0));
        m.sphere([0.61, 0.11, -0.03], 0.07, HIDE.times(1.12).outline(0.4));
        m.sphere([0.66, 0.115, -0.015], 0.028, DARK);
        let smile = [[0.715, 0.0, -0.2], [0.64, 0.17, -0.205], [0.46, 0.275, -0.19], [0.33, 0.3, -0.14]];
        m.tube(&smile.map(|at| Vec3::from(at).extend(0.014)), RED.times(0.5).outline(0.0));
        let whisker = [
            [0.62, 0.2, -0.1, 0.024],
            [0.64, 0.44, -0.08, 0.022],
            [0.56, 0.6, -0.3, 0.02],
            [0.56, 0.72, -0.44, 0.012],
        ];
        m.tube(&whisker, HORN.outline(0.5));
        m.tube(&[[0.0, 0.38, 0.12, 0.06], [-0.02, 0.56, 0.12, 0.095], [-0.04, 0.74, 0.02, 0.0]], HIDE);
        m.tube(
            &[
                [0.04, 0.2, 0.3, 0.07],
                [0.0, 0.29, 0.56, 0.058],
                [-0.08, 0.42, 0.76, 0.048],
                [-0.06, 0.42, 0.93, 0.025],
            ],
            HORN,
        );
        m.tube(&[[0.0, 0.28, 0.53, 0.048], [0.1, 0.22, 0.66, 0.04], [0.12, 0.2, 0.77, 0.022]], HORN);
        m.tube(&[[-0.06, 0.38, 0.7, 0.04], [-0.1, 0.58, 0.76, 0.022]], HORN);
    });
}

/// The left eye, under a brow that is raised in the middle.
fn eye(m: &mut Model) {
    m.rotated([0.315, 0.195, 0.11], Quat::from_rotation_z(0.5) * Quat::from_rotation_y(-0.2), |m| {
        m.ellipsoid(Vec3::ZERO, [0.06, 0.115, 0.13], material(0xfffaf0).glow(0.9).outline(0.5));
        m.ellipsoid([0.03, -0.012, -0.01], [0.045, 0.082, 0.1], DARK);
        m.sphere([0.066, -0.03, 0.035], 0.028, material(0xffffff).glow(1.0).outline(0.0));
        let brow = [[0.0, -0.09, 0.2, 0.03], [-0.01, 0.03, 0.18, 0.042], [-0.04, 0.17, 0.09, 0.012]];
        m.tube(&brow, CREAM.glow(0.6).outline(0.3));
    });
}
