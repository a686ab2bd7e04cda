//! The shadow of Ninebends: his own shape in ink, with a fiercer face.

use glam::{Affine3A, Quat, Vec3, vec3};

use super::design::{Body, FigureDesign};
use super::dragon::{self, Look};
use super::pose::Motion;
use crate::model::Model;
use crate::model::material::{Material, SurfacePoint, material, rgb};
use crate::noise::{linspace, ring};

const RIM: Material = material(0xa884f0).glow(1.0).outline(0.0);
const INK: Material = material(0x1c1030).with(rimmed).glow(1.0).outline(0.0);
/// Spikes are mostly rim when they are seen from behind, so theirs is thinner.
const SPIKE: Material = INK.with(|point| if point.facing() < 0.2 { RIM.colour } else { point.colour });
const DUSK: Material = Material { colour: rgb(0x583894), ..SPIKE };
const EMBER: Material = material(0xfff080).glow(1.0).outline(0.0);
const MAW: Material = material(0xf04890).glow(1.0).outline(0.0);

/// Only his front has pale plates and anything that glows.
const LOOK: Look = Look {
    hide: INK,
    scales: INK,
    belly: RIM.with(|point| if (point.uv.y * 13.0).fract() < 0.3 { DUSK.colour } else { point.colour }),
    mane: SPIKE,
    horn: DUSK,
    claw: RIM,
    claw_length: 1.9,
    face,
};

pub fn ninebends_shadow() -> FigureDesign {
    let body = Body::TalkingBeast { build, head_at: dragon::PORTRAIT_AT, zoom: 1.1 };
    FigureDesign { colours: 7, ..dragon::design("ninebends_shadow", body, [2, 4, 3, 3]) }
}

/// Flat colour, with a pale rim where the surface turns away from the viewer.
fn rimmed(point: &SurfacePoint) -> Vec3 {
    if point.facing() < 0.46 { RIM.colour } else { point.colour }
}

/// When he is defeated, he sinks into a puddle.
fn build(m: &mut Model, motion: Motion) {
    let melted = if let Motion::Defeat(t) = motion { t } else { 0.0 };
    if melted > 0.0 {
        for out in ring(7) {
            m.ellipsoid((out * 0.5 * melted).with_z(0.05), [0.36, 0.36, 0.09], INK);
        }
    }
    let squash = Affine3A::from_scale(vec3(1.0, 1.0, 1.0 - 0.74 * melted));
    m.transformed(squash, |m| dragon::build(m, &LOOK, dragon::MENACING, motion));
}

fn face(m: &mut Model, motion: Motion) {
    let gape = if matches!(motion, Motion::Attack(_)) { 0.75 } else { 0.38 };
    m.ellipsoid([0.44, 0.0, -0.08], [0.34, 0.26, 0.14], DUSK);
    m.ellipsoid([0.34, 0.0, -0.24], [0.26, 0.23, 0.14], MAW);
    m.rotated([0.1, 0.0, -0.2], Quat::from_rotation_y(gape), |m| {
        m.ellipsoid([0.3, 0.0, -0.06], [0.34, 0.23, 0.08], INK);
        m.ellipsoid([0.32, 0.0, 0.0], [0.26, 0.17, 0.04], MAW);
    });
    m.mirrored(Vec3::Y, |m| {
        for t in linspace(0.0, 1.0, 2) {
            let root = vec3(0.68 - 0.17 * t, 0.11 + 0.11 * t, -0.14);
            m.tube(&[root.extend(0.05), (root - Vec3::Z * 0.2).extend(0.0)], EMBER);
        }
        let lid = if matches!(motion, Motion::Defeat(_)) { 0.035 } else { 0.075 };
        m.rotated([0.32, 0.2, 0.13], Quat::from_rotation_z(0.5) * Quat::from_rotation_x(0.45), |m| {
            m.ellipsoid(Vec3::ZERO, [0.08, 0.155, lid], EMBER);
            m.tube(&[[0.04, -0.16, 0.07, 0.03], [0.02, 0.04, 0.11, 0.04], [-0.05, 0.3, 0.12, 0.0]], DUSK);
        });
    });
}
