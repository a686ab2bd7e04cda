//! What lights the cave, and what lurks in it.

use glam::{Quat, Vec3, vec3};

use super::design::{PropDesign, prop};
use super::joinery::flame;
use super::quest::{SPARK, sparkle};
use super::split::Bounds;
use super::street::facing_viewer;
use crate::model::material::{material, mottled, rgb};
use crate::model::palette::*;
use crate::model::{Model, Z_STRETCH};
use crate::noise::{linspace, on_circle, ring, smoothstep};

const WHOLE_CELL: [Bounds; 1] = [Bounds::new([0.0, 0.0, 0.0], [1.0, 1.0, 1.9])];
/// The two back sides of a cell, so that a figure who stands on it is drawn in front.
const BACK_OF_CELL: [Bounds; 2] =
    [Bounds::new([0.0, 0.01, 0.0], [0.01, 1.0, 1.9]), Bounds::new([0.0, 0.0, 0.0], [1.0, 0.01, 1.9])];

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("cave_lamp", [1, 1], lamp).one(),
        prop("cave_lamp_lit", [1, 1], lit_lamp).one(),
        prop("flare_crystal", [1, 1], flare_crystal).one(),
        prop("darkness", [1, 1], darkness).in_boxes(&WHOLE_CELL).shadowless().one(),
        prop("echo", [1, 1], echo).in_boxes(&BACK_OF_CELL).shadowless().one(),
    ]
}

fn lamp(m: &mut Model) {
    let pale = material(0xe8e2d4).with(mottled).glow(0.3);
    let stem = [[0.34, 0.0], [0.34, 0.14], [0.24, 0.2], [0.13, 0.32], [0.11, 0.92], [0.2, 1.02]];
    m.prism(Vec3::ZERO, 6, &stem, pale);
    m.torus([0.0, 0.0, 0.62], 0.14, 0.04, pale);
    m.lathe([0.0, 0.0, 1.0], &[[0.15, 0.0], [0.29, 0.1], [0.33, 0.28]], pale);
    m.torus([0.0, 0.0, 1.28], 0.31, 0.04, pale);
    m.cylinder([0.0, 0.0, 1.22], 0.29, 0.02, material(0x6c5430).gloss(0.3));
    m.tube(&[[0.0, 0.0, 1.22, 0.04], [0.0, 0.0, 1.36, 0.035], [0.03, -0.03, 1.44, 0.025]], SOOT);
}

fn lit_lamp(m: &mut Model) {
    lamp(m);
    m.cylinder([0.0, 0.0, 1.24], 0.27, 0.01, material(0xe8a040).glow(1.0));
    flame(m, [0.0, 0.0, 1.24], 0.7);
    m.point_light([0.0, 0.0, 1.5], 5.0, FIRELIGHT);
}

fn flare_crystal(m: &mut Model) {
    let facets = material(0xffc828).glow(0.55).gloss(0.7).outline(0.7);
    m.rock(Vec3::ZERO, [0.4, 0.4, 0.18], 2.5, STONE.times(0.7));
    let shards = ring(3).map(|out| (out.rotate_z(1.9), 0.36));
    for (out, size) in shards.chain([(Vec3::ZERO, 1.0)]) {
        m.rotated(out * 0.2, Quat::from_scaled_axis(Vec3::Z.cross(out) * 0.4 + Vec3::Z * 0.3), |m| {
            m.at(Vec3::ZERO, size, |m| {
                m.prism(Vec3::ZERO, 6, &[[0.11, 0.0], [0.24, 1.25]], facets);
                let tip = material(0xfff088).glow(0.6).outline(0.7);
                m.prism(Vec3::ZERO, 6, &[[0.24, 1.25], [0.0, 1.9]], tip);
            });
        });
    }
    sparkle(m, vec3(0.05, 0.38, 1.55), 0.24, SPARK);
    sparkle(m, vec3(0.36, -0.12, 0.95), 0.14, SPARK);
    m.point_light([0.0, 0.0, 1.1], 2.5, [255, 220, 110]);
}

fn darkness(m: &mut Model) {
    // Each puff is paler at its rim, which shows the billows against a dark floor.
    let murk = material(0x140c24).glow(1.0).outline(0.0).with(|point| {
        let rim = smoothstep(0.8, 0.15, point.facing()) * smoothstep(-0.5, 0.5, point.normal.z);
        point.colour.lerp(rgb(0x583c88), rim)
    });
    m.ellipsoid([0.0, 0.0, 0.9], [0.42, 0.42, 0.85], murk);
    for z in linspace(0.24, 1.5, 5) {
        let turn = m.rng.range(0.0, 1.0);
        for out in ring(7).map(|out| out.rotate_z(turn)) {
            let radius = m.rng.range(0.17, 0.25);
            let reach = (0.5 - radius) / out.abs().max_element().powf(0.8) * if z > 1.4 { 0.75 } else { 1.0 };
            let middle = (out * reach).with_z(z + m.rng.range(0.0, 0.1));
            m.ellipsoid(middle, vec3(1.0, 1.0, Z_STRETCH) * radius, murk);
        }
    }
    // Curls of paler smoke drift across the front.
    facing_viewer(m, |m| {
        for (u, z, way) in [(-0.14, 0.55, 1.0), (0.16, 1.05, -1.0), (-0.1, 1.55, 1.0)] {
            let knot = |t: f32| {
                let out = on_circle(1.6 * t) * (0.03 + 0.2 * t);
                vec3(u + out.x * way, 0.72, z + 0.2 + out.y).extend(0.006 + 0.08 * t * (1.0 - t))
            };
            m.tube(
                &linspace(0.0, 1.0, 14).map(knot).collect::<Vec<_>>(),
                material(0x482c74).glow(1.0).outline(0.0),
            );
        }
    });
}

fn echo(m: &mut Model) {
    let (middle, gold) = (Vec3::Z * 1.1, material(0xffe8a0).glow(1.0).outline(0.3));
    facing_viewer(m, |m| {
        m.ellipsoid(middle, [0.06, 0.06, 0.075], SPARK);
        // The outer rings are broken at the top and bottom, as sound is drawn.
        for (radius, half_arc, thickness) in [(0.17, 0.25, 0.028), (0.32, 0.19, 0.026), (0.47, 0.14, 0.022)] {
            let knot = |turn| {
                let out = on_circle(turn) * radius;
                (middle + vec3(out.x, 0.0, out.y * 1.4)).extend(thickness)
            };
            let arc: Vec<_> = linspace(-half_arc, half_arc, 9).map(knot).collect();
            m.mirrored(Vec3::X, |m| m.tube(&arc, gold));
        }
    });
    m.point_light(middle, 2.0, [255, 230, 160]);
}
