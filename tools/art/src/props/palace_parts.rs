//! The materials and ornaments that the props of the Sunken Palace share.
//!
//! The palace is seen in a dark mood, so its materials are bright and partly unaffected by shadow.

use glam::{FloatExt, Vec2, Vec3, vec3};

use super::roof::Roof;
use crate::model::material::{Material, SurfacePoint, material, mottled, tiles};
use crate::model::palette::GOLD;
use crate::model::{Model, Z_STRETCH};
use crate::noise::{linspace, on_circle};

pub const NACRE: Material = material(0xeef2ea).with(mottled).glow(0.3);
pub const PALACE_JADE: Material = material(0x58c498).with(mottled).gloss(0.4).glow(0.2);
pub const TURQUOISE_TILE: Material = material(0x3cc4cc).with(tiles).gloss(0.3).glow(0.15);
pub const WAVE_TILE: Material = material(0x38b0bc).with(waves).glow(0.25);
pub const CORAL: Material = material(0xec604c).gloss(0.15).glow(0.2);
pub const GILT: Material = GOLD.glow(0.25);
pub const LIT_PANE: Material = material(0xb8f8f4).glow(0.95);
const PEARL: Material = material(0xeafcff).gloss(1.0).glow(0.75).outline(0.5);

/// The colour of the light from a pearl.
pub const PEARL_LIGHT: [u8; 3] = [185, 245, 255];

/// Overlapping wave crests on a wall. They repeat three times to a cell.
fn waves(point: &SurfacePoint) -> Vec3 {
    let along = if point.normal.x.abs() > point.normal.y.abs() { point.at.y } else { point.at.x };
    let height = point.at.z * 6.0;
    let from_centre =
        |row: f32| Vec2::new(((along * 3.0 + row * 0.5).rem_euclid(1.0) - 0.5) * 2.0, height - row).length();
    let lower = from_centre(height.floor());
    let distance = if lower < 1.0 { lower } else { from_centre(height.floor() + 1.0) };
    if (0.8..1.0).contains(&lower) {
        point.colour.lerp(Vec3::ONE, 0.6)
    } else {
        point.colour * (0.85 + 0.2 * distance)
    }
}

pub fn pearl(m: &mut Model, middle: impl Into<Vec3>, radius: f32) {
    m.ellipsoid(middle, vec3(1.0, 1.0, Z_STRETCH) * radius, PEARL);
}

/// A hipped roof of turquoise tiles with gold ridges.
pub fn glazed_roof(half: [f32; 2], rise: f32) -> Roof {
    Roof::hipped(half, rise, TURQUOISE_TILE).ridged(GILT)
}

/// An upright ring that faces +v.
pub fn hoop(m: &mut Model, middle: impl Into<Vec3>, radius: f32, thickness: f32, material: Material) {
    let middle = middle.into();
    m.surface([32, 6], material, |s, t| {
        let (out, turn) = (on_circle(s), on_circle(t) * thickness);
        middle + vec3(out.x * (radius + turn.x), turn.y, out.y * (radius * 1.1 + turn.x))
    });
}

/// A round, glowing window behind a lattice, in a wall that faces +v.
pub fn moon_window(m: &mut Model, middle: [f32; 3], radius: f32) {
    m.at(middle, radius, |m| {
        m.ellipsoid(Vec3::ZERO, [1.0, 0.04, 1.1], LIT_PANE);
        hoop(m, [0.0, 0.06, 0.0], 1.0, 0.12, GILT);
        let bar = CORAL.outline(0.0);
        hoop(m, [0.0, 0.06, 0.0], 0.42, 0.055, bar);
        for out in linspace(0.0, 0.875, 8).map(on_circle) {
            m.rod([out.x * 0.42, 0.06, out.y * 0.46], [out.x, 0.06, out.y * 1.1], 0.05, bar);
        }
    });
}

/// A scallop shell that stands on its hinge at the origin, with its hollow side towards +v.
pub fn scallop(m: &mut Model, radius: f32, inside: Material) {
    const RIBS: f32 = 11.0;
    let point = |s: f32, t: f32| {
        let (out, flute) =
            (on_circle(0.25 + (s - 0.5) * 0.42), (s * RIBS * std::f32::consts::PI).sin().abs());
        let reach = t * (1.0 - 0.9 * (s - 0.5).powi(2)) * (0.93 + 0.07 * flute);
        vec3(out.x * reach * 0.86, 0.16 * t * t * t - 0.1 * t - 0.05 * flute * t, out.y * reach) * radius
    };
    m.surface([88, 8], inside, point);
    m.tube(&linspace(0.0, 1.0, 67).map(|s| point(s, 1.0).extend(0.02 * radius)).collect::<Vec<_>>(), GILT);
    for s in linspace(0.0, 1.0, RIBS as usize + 1) {
        let rib: Vec<_> = linspace(0.1, 1.0, 5).map(|t| point(s, t).extend(0.011 * radius)).collect();
        m.tube(&rib, GILT.outline(0.2));
    }
}

/// A jade column on a pearl-white foot, with gold collars.
pub fn column(m: &mut Model, radius: f32, height: f32) {
    m.lathe(Vec3::ZERO, &[[radius * 1.2, 0.0], [radius * 1.4, 0.1], [radius, 0.24]], NACRE);
    m.cylinder(Vec3::ZERO, radius, height, PALACE_JADE);
    for z in [0.26, height - 0.1] {
        m.torus([0.0, 0.0, z], radius, 0.03, GILT);
    }
}

/// A gold band that winds up a column of this radius, between the heights `from` and `to`.
pub fn winding_band(m: &mut Model, radius: f32, [from, to]: [f32; 2]) {
    let knot = |t: f32| (on_circle(3.0 * t) * radius).with_z(from.lerp(to, t)).extend(0.032);
    m.tube(&linspace(0.0, 1.0, 25).map(knot).collect::<Vec<_>>(), GILT);
}
