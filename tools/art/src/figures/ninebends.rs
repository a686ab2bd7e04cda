//! Ninebends, the shy spirit of the river: his colours and his face.

use glam::{Quat, Vec3, vec2};

use super::body::cloth;
use super::design::{Body, FigureDesign};
use super::dragon::{self, Look};
use super::face::TEAR;
use super::pose::{Gesture, Mood, Motion};
use crate::model::Model;
use crate::model::material::{Material, SurfacePoint, material};
use crate::model::palette::{CREAM, RED};

const HIDE: Material = material(0x54b47c).glow(0.35);
const BELLY: Material = material(0xf4e4a8).glow(0.45);
const DARK: Material = material(0x2a1a20).glow(1.0).outline(0.0);

pub const LOOK: Look = Look {
    hide: HIDE,
    scales: HIDE.with(scaly),
    belly: BELLY.with(plated).outline(0.0),
    mane: material(0x2c8490).glow(0.35).outline(0.6),
    horn: material(0xecc070).glow(0.35),
    claw: CREAM.glow(0.4),
    claw_length: 1.0,
    face,
};

pub fn ninebends() -> FigureDesign {
    let build = |m: &mut Model, motion| dragon::build(m, &LOOK, dragon::SHY, motion);
    let body = Body::TalkingBeast { build, head_at: dragon::PORTRAIT_AT, zoom: 1.16 };
    dragon::design("ninebends", body, [2, 4, 0, 0])
        .acting(&[Gesture::Give, Gesture::Bow, Gesture::Cry], &[Mood::Happy, Mood::Sad, Mood::Surprised])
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

fn face(m: &mut Model, motion: Motion) {
    let (gape, corners) = match motion {
        Motion::Mood(Mood::Happy) => (0.4, -0.1),
        Motion::Mood(Mood::Surprised) => (0.62, -0.2),
        Motion::Mood(Mood::Sad) | Motion::Gesture(Gesture::Cry, _) => (0.0, -0.29),
        _ => (0.0, -0.14),
    };
    m.ellipsoid([0.42, 0.0, -0.13], [0.32, 0.28, 0.16], HIDE.times(1.12).outline(0.6));
    m.rotated([0.1, 0.0, -0.2], Quat::from_rotation_y(gape), |m| {
        m.ellipsoid([0.24, 0.0, -0.04], [0.33, 0.26, 0.13], BELLY);
        if gape > 0.0 {
            m.ellipsoid([0.27, 0.0, 0.05], [0.26, 0.21, 0.07], material(0xb83c48).glow(0.8).outline(0.0));
        }
    });
    m.mirrored(Vec3::Y, |m| {
        m.rotated([0.315, 0.195, 0.11], Quat::from_rotation_z(0.5) * Quat::from_rotation_y(-0.2), |m| {
            eye(m, motion);
        });
        m.ellipsoid([0.25, 0.33, -0.09], [0.09, 0.06, 0.06], cloth(0xf49890).glow(0.7).outline(0.0));
        m.sphere([0.61, 0.11, -0.03], 0.07, HIDE.times(1.12).outline(0.4));
        m.sphere([0.66, 0.115, -0.015], 0.028, DARK);
        let lips = [[0.715, 0.0, -0.2], [0.64, 0.17, -0.205], [0.46, 0.275, -0.19], [0.33, 0.3, corners]];
        m.tube(&lips.map(|at| Vec3::from(at).extend(0.014)), RED.times(0.5).outline(0.0));
    });
}

/// The left eye, under a brow that is raised in the middle.
fn eye(m: &mut Model, motion: Motion) {
    let white = material(0xfffaf0).glow(0.9).outline(0.5);
    let (lift, slope) = match motion {
        Motion::Mood(Mood::Happy) | Motion::Gesture(Gesture::Bow | Gesture::Cry, _) => {
            m.tube(&[[0.03, -0.1, -0.03, 0.018], [0.05, 0.0, 0.06, 0.026], [0.03, 0.11, -0.03, 0.018]], DARK);
            (0.0, 0.0)
        }
        Motion::Mood(Mood::Surprised) => {
            m.ellipsoid([0.0, 0.0, 0.02], [0.075, 0.135, 0.16], white);
            m.ellipsoid([0.06, -0.012, 0.02], [0.025, 0.04, 0.05], DARK);
            (0.07, 0.2)
        }
        _ => {
            m.ellipsoid(Vec3::ZERO, [0.06, 0.115, 0.13], white);
            m.ellipsoid([0.03, -0.012, -0.01], [0.045, 0.082, 0.1], DARK);
            m.sphere([0.066, -0.03, 0.035], 0.028, white.glow(1.0).outline(0.0));
            (0.0, 0.0)
        }
    };
    if matches!(motion, Motion::Mood(Mood::Sad)) {
        m.rotated([0.01, 0.02, 0.085], Quat::from_rotation_x(-0.5), |m| {
            m.ellipsoid(Vec3::ZERO, [0.085, 0.14, 0.07], HIDE);
        });
        m.ellipsoid([0.05, 0.01, -0.1], [0.04, 0.1, 0.035], TEAR);
        m.tube(&[[0.06, 0.09, -0.1, 0.015], [0.08, 0.13, -0.2, 0.045], [0.08, 0.13, -0.25, 0.025]], TEAR);
    }
    m.rotated(Vec3::Z * lift, Quat::from_rotation_x(slope), |m| {
        let brow = [[0.0, -0.09, 0.2, 0.03], [-0.01, 0.03, 0.18, 0.042], [-0.04, 0.17, 0.09, 0.012]];
        m.tube(&brow, CREAM.glow(0.6).outline(0.3));
    });
}
