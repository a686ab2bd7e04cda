//! Faces, painted on the head, and hair. The head is a unit sphere that faces +u.

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, Quat, Vec2, Vec3, vec2};

use super::pose::{Mood, Motion};
use crate::model::Model;
use crate::model::material::{Material, SurfacePoint, material, rgb};
use crate::noise::{on_circle, smoothstep};

const LASH: Vec3 = rgb(0x2a1a20);

pub const TEAR: Material = material(0x8cd8ff).glow(0.9).outline(0.5);
pub const BLACK_HAIR: Material = hair_material(0x3c354a);
pub const BROWN_HAIR: Material = hair_material(0x54362e);
pub const WHITE_HAIR: Material = hair_material(0xdedce0);

/// A point's position on the face, in radians: longitude from the nose (positive on both sides) and latitude.
fn face_coords(point: &SurfacePoint) -> Vec2 {
    vec2((point.uv.x - 0.5).abs() * TAU, (point.uv.y - 0.5) * PI)
}

fn within(at: Vec2, middle: [f32; 2], radii: [f32; 2]) -> bool {
    ((at - Vec2::from(middle)) / Vec2::from(radii)).length_squared() < 1.0
}

/// Paints the cheeks, nose, brows and mouth. `frown` raises the outer ends of the brows, and `smile` raises
/// the corners of the mouth.
fn features(point: &SurfacePoint, frown: f32, smile: f32, blush: f32) -> Vec3 {
    let at = face_coords(point);
    let brow = at.y - 0.25 - frown * (at.x - 0.42) + (at.x - 0.42).powi(2);
    let mouth = at.y + 0.56 - smile * at.x * at.x;
    match () {
        () if (0.22..0.64).contains(&at.x) && brow.abs() < 0.022 + 0.05 * frown.abs() => LASH * 1.5,
        () if at.x < 0.15 && mouth.abs() < 0.026 => rgb(0xa84440),
        () if within(at, [0.0, -0.35], [0.045, 0.025]) => point.colour * rgb(0xe4c0b4),
        () => {
            point.colour.lerp(rgb(0xf48880), blush * smoothstep(0.24, 0.08, (at - vec2(0.62, -0.4)).length()))
        }
    }
}

/// An open eye, whose upper lid is at `lid` and slants by `slant`.
fn eye(point: &SurfacePoint, lid: f32, slant: f32, iris: u32) -> Option<Vec3> {
    let at = face_coords(point);
    let lid = lid + slant * (at.x - 0.42) - 1.6 * (at.x - 0.43).powi(2);
    let glint = vec2(at.x + 0.045 * (0.5 - point.uv.x).signum(), at.y);
    match () {
        () if (0.22..0.68).contains(&at.x) && (at.y - lid).abs() < 0.036 => Some(LASH),
        () if at.y > lid || !within(at, [0.43, -0.08], [0.2, 0.21]) => None,
        () if within(glint, [0.4, -0.05], [0.04, 0.045]) => Some(Vec3::ONE),
        () if within(at, [0.4, -0.08], [0.135, 0.21]) => {
            Some(LASH.lerp(rgb(iris), smoothstep(-0.08, -0.24, at.y)))
        }
        () => Some(rgb(0xfffaf0)),
    }
}

pub fn keen(point: &SurfacePoint) -> Vec3 {
    eye(point, 0.07, 0.12, 0x8c5430).unwrap_or_else(|| features(point, 0.22, 1.8, 0.2))
}

pub fn gentle(point: &SurfacePoint) -> Vec3 {
    eye(point, 0.1, 0.02, 0xa05c48).unwrap_or_else(|| features(point, -0.05, 3.5, 0.55))
}

pub fn stern(point: &SurfacePoint) -> Vec3 {
    eye(point, 0.02, 0.3, 0x54382c).unwrap_or_else(|| features(point, 0.5, -1.5, 0.0))
}

pub fn demonic(point: &SurfacePoint) -> Vec3 {
    let burning = |colour: Vec3| if colour.x > 0.9 { rgb(0xffe040) } else { colour };
    eye(point, 0.08, 0.5, 0xd02820).map_or_else(|| features(point, 0.7, -4.0, 0.0), burning)
}

/// Eyes screwed shut.
pub fn pained(point: &SurfacePoint) -> Vec3 {
    let at = face_coords(point) - vec2(0.26, -0.08);
    let shut = (0.0..0.34).contains(&at.x) && (at.y.abs() - 0.35 * at.x).abs() < 0.036;
    if shut { LASH } else { features(point, -0.45, -4.0, 0.0) }
}

/// Eyes closed in a smile.
pub fn serene(point: &SurfacePoint) -> Vec3 {
    let at = face_coords(point) - vec2(0.43, -0.04);
    if at.x.abs() < 0.19 && (at.y + 2.6 * at.x * at.x).abs() < 0.036 {
        LASH
    } else {
        features(point, -0.15, 3.0, 0.35)
    }
}

/// An open mouth with a tongue, cut off above `top`.
fn open_mouth(point: &SurfacePoint, middle: f32, radii: [f32; 2], top: f32) -> Option<Vec3> {
    let at = face_coords(point);
    let is_tongue = at.y < middle - radii[1] * 0.55;
    (at.y < top && within(at, [0.0, middle], radii)).then_some(rgb(if is_tongue {
        0xec7874
    } else {
        0x782830
    }))
}

pub fn laughing(point: &SurfacePoint) -> Vec3 {
    let at = face_coords(point) - vec2(0.43, 0.02);
    if at.x.abs() < 0.2 && (at.y + 4.0 * at.x * at.x).abs() < 0.045 {
        return LASH;
    }
    open_mouth(point, -0.46, [0.25, 0.28], -0.45).unwrap_or_else(|| features(point, -0.1, 0.0, 0.85))
}

pub fn tearful(point: &SurfacePoint) -> Vec3 {
    let at = face_coords(point);
    let is_tear = within(at, [0.46, -0.26], [0.17, 0.045]) || within(at, [0.58, -0.42], [0.055, 0.11]);
    if is_tear {
        return TEAR.colour;
    }
    eye(point, 0.03, -0.35, 0x8c5430).unwrap_or_else(|| features(point, -0.5, -4.5, 0.3))
}

pub fn wailing(point: &SurfacePoint) -> Vec3 {
    open_mouth(point, -0.58, [0.24, 0.17], 0.0).unwrap_or_else(|| pained(point))
}

pub fn astonished(point: &SurfacePoint) -> Vec3 {
    let at = face_coords(point);
    let brow = at.y - 0.36 + 2.0 * (at.x - 0.42).powi(2);
    match () {
        () if within(at, [0.41, -0.04], [0.075, 0.09]) => LASH,
        () if within(at, [0.43, -0.04], [0.2, 0.23]) => rgb(0xfffaf0),
        () if within(at, [0.43, -0.03], [0.228, 0.265]) => LASH,
        () if (0.24..0.62).contains(&at.x) && brow.abs() < 0.028 => LASH * 1.5,
        () => open_mouth(point, -0.6, [0.12, 0.15], 0.0).unwrap_or(point.colour),
    }
}

/// Drops that fly from the eyes, `t` of the way through a sob.
pub fn tears(m: &mut Model, t: f32) {
    m.mirrored(Vec3::Y, |m| {
        for drop in [0.0, 1.0, 2.0] {
            let way = (drop + t) / 2.5;
            m.sphere([0.6, 1.05 + 0.75 * way, 0.1 + 1.3 * way - 2.2 * way * way], 0.13 + 0.06 * way, TEAR);
        }
    });
}

/// A hair material of the colour `0xRRGGBB`.
pub const fn hair_material(hex: u32) -> Material {
    material(hex).glow(0.15)
}

/// A hair pattern: dark strands and a band of highlight.
fn combed(point: &SurfacePoint) -> Vec3 {
    let strand = (point.uv.x * 130.0).sin();
    let sheen = (point.uv.y - 0.42 + 0.035 * strand).abs() < 0.05;
    point.colour * if strand > 0.85 { 0.8 } else { 1.0 } + if sheen { 0.11 } else { 0.0 }
}

/// A head of hair. `fringe` is how far it hangs over the forehead.
pub fn hair(m: &mut Model, material: Material, fringe: f32) {
    m.surface([72, 8], material.with(combed), |s, t| {
        let from_nose = (s - 0.5).abs() * TAU;
        let lock = ((s * 18.0).fract() - 0.5).abs() * 2.0;
        let brow = 0.68 - 0.25 * from_nose.powi(2) - fringe * lock * (1.0 - 0.4 * from_nose);
        let hairline =
            brow.lerp(-0.45, smoothstep(0.85, 1.15, from_nose)) - 0.5 * smoothstep(1.6, 2.4, from_nose);
        let (sin, cos) = (PI / 2.0).lerp(hairline, t).sin_cos();
        (on_circle(s - 0.5) * cos).with_z(sin) * (1.11 - 0.06 * t.powi(4))
    });
}

/// A knot on the crown, tied with `ribbon`.
pub fn topknot(m: &mut Model, hair: Material, ribbon: Material) {
    m.sphere([-0.15, 0.0, 1.3], 0.34, hair);
    m.torus([-0.15, 0.0, 1.1], 0.27, 0.1, ribbon);
}

pub fn moustache(m: &mut Model, hair: Material, droop: f32) {
    let whisker = [[0.96, 0.04, -0.38, 0.05], [0.92, 0.26, -0.45, 0.075], [0.8, 0.48, -0.45 - droop, 0.02]];
    m.mirrored(Vec3::Y, |m| m.tube(&whisker, hair.outline(0.4)));
}

pub fn beard(m: &mut Model, hair: Material, width: f32, length: f32) {
    moustache(m, hair, length * 0.35);
    m.tube(
        &[
            [0.62, 0.0, -0.74, width],
            [0.8, 0.0, -0.85 - length * 0.4, width * 0.9],
            [0.8, 0.0, -0.9 - length, 0.03],
        ],
        hair,
    );
}

/// Bushy brows that rise with joy, and slope with sorrow.
pub fn lively_brows(m: &mut Model, hair: Material, motion: Motion) {
    let (lift, slope) = match motion {
        Motion::Mood(Mood::Happy) => (0.14, 0.0),
        Motion::Mood(Mood::Sad) => (0.24, -0.4),
        _ => (0.0, 0.0),
    };
    m.mirrored(Vec3::Y, |m| m.rotated(Vec3::Z * lift, Quat::from_rotation_x(slope), |m| bushy_brow(m, hair)));
}

pub fn bushy_brows(m: &mut Model, hair: Material) {
    m.mirrored(Vec3::Y, |m| bushy_brow(m, hair));
}

fn bushy_brow(m: &mut Model, hair: Material) {
    m.tube(&[[0.95, 0.18, 0.26, 0.06], [0.87, 0.46, 0.27, 0.1], [0.72, 0.74, 0.02, 0.03]], hair.outline(0.4));
}
