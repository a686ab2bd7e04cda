//! Bridges and boats.

use std::f32::consts::PI;

use glam::{Vec3, vec3};

use super::design::{PropDesign, prop};
use super::goods::{jar, sack};
use super::joinery::lantern;
use crate::model::Model;
use crate::model::material::{SurfacePoint, masonry, material, rgb, strakes};
use crate::model::palette::*;
use crate::noise::{linspace, smoothstep};

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("bridge", [7, 4], bridge).solid(&[[0, 0, 7, 1], [0, 3, 7, 1]]).shadowless().both_ways(),
        prop("pier_post", [1, 1], pier_post).one(),
        prop("ferry", [5, 2], ferry).both_ways(),
        prop("sampan", [3, 1], sampan).both_ways(),
    ]
}

/// Masonry that darkens to the colour of the water as `uv.y` nears 1.
fn wet_masonry(point: &SurfacePoint) -> Vec3 {
    masonry(point).lerp(rgb(0x4c8088), smoothstep(0.72, 1.05, point.uv.y))
}

/// Figures always walk at height 0, so the deck is flat. To make the bridge look arched, the parapets rise
/// towards the middle and the side wall extends below the ground.
fn bridge(m: &mut Model) {
    let hump = |u: f32| (u / 7.0 * PI).cos();
    m.in_decal(|m| {
        m.slab([0.0, 0.0, -0.1], [3.5, 1.45], 0.1, MASONRY.times(1.04));
        m.slab([0.0, 0.0, 0.0], [3.5, 0.3], 0.005, STONE);
        m.surface([28, 1], MASONRY.with(wet_masonry).outline(0.0), |s, t| {
            vec3(7.0 * s - 3.5, 1.42, -t * (0.1 + 0.85 * hump(7.0 * s - 3.5).abs().sqrt()))
        });
        for (middle, radius, foot) in [(-1.85, 0.48, -0.8), (0.0, 0.78, -0.96), (1.85, 0.48, -0.8)] {
            let arch = |s: f32, radius: f32| {
                vec3(middle + radius * (s * PI).cos(), 1.43, foot + radius * 0.9 * (s * PI).sin())
            };
            m.surface(
                [12, 1],
                material(0x204450)
                    .with(|point| point.colour.lerp(rgb(0x408894), smoothstep(-0.5, -1.0, point.at.z)))
                    .glow(1.0)
                    .outline(0.0),
                |s, t| arch(s, radius * t),
            );
            for from in linspace(0.0, 8.0 / 9.0, 9) {
                m.surface([2, 1], STONE, |s, t| arch(from + s / 9.8, radius + 0.15 * t) + Vec3::Y * 0.03);
            }
        }
    });
    m.mirrored(Vec3::Y, |m| {
        let top = |u: f32| 0.42 + 0.42 * hump(u);
        for u in linspace(-3.3, 3.3, 7) {
            m.slab([u, 1.28, 0.0], [0.12, 0.14], top(u) + 0.15, STONE.times(1.08));
            m.lathe(
                [u, 1.28, top(u) + 0.15],
                &[[0.06, 0.0], [0.11, 0.1], [0.07, 0.2], [0.0, 0.27]],
                STONE.times(1.08),
            );
        }
        for side in [1.2, 1.36] {
            m.surface([14, 1], MASONRY, |s, t| vec3(6.6 * s - 3.3, side, t * (top(6.6 * s - 3.3) - 0.24)));
        }
        for (drop, radius) in [(0.0, 0.065), (0.27, 0.09)] {
            let rail: Vec<_> = linspace(-3.3, 3.3, 7).map(|u| [u, 1.28, top(u) - drop, radius]).collect();
            m.tube(&rail, STONE.times(1.08));
        }
    });
}

fn pier_post(m: &mut Model) {
    for (foot, height) in [([-0.05, -0.05, 0.0], 0.95), ([0.17, 0.06, 0.0], 0.62)] {
        m.cylinder(foot, 0.12, height, WOOD.times(0.9));
    }
    for z in [0.36, 0.43, 0.5] {
        m.torus([0.06, 0.0, z], 0.22, 0.03, ROPE);
    }
}

/// An open hull that curves up at both ends, with its deck.
pub fn hull(m: &mut Model, length: f32, beam: f32, side: f32) {
    let gunwale = |s: f32| {
        let along = 2.0 * s - 1.0;
        vec3(
            along * length,
            beam * (1.0 - 0.62 * along.abs().powf(2.6)),
            side * (1.0 + 0.9 * along.abs().powf(2.6)),
        )
    };
    let skin = |s: f32, t: f32| gunwale(s) * vec3(0.8 + 0.2 * t, 0.72 + 0.28 * t.sqrt(), t);
    m.mirrored(Vec3::Y, |m| {
        m.surface([16, 4], WOOD.times(0.9).with(strakes), skin);
        m.tube(
            &linspace(0.0, 1.0, 9).map(|s| gunwale(s).extend(0.045)).collect::<Vec<_>>(),
            LACQUER.times(0.85),
        );
    });
    m.mirrored(Vec3::X, |m| {
        m.surface([1, 4], WOOD.with(strakes), |s, t| skin(1.0, t) * vec3(1.0, 2.0 * s - 1.0, 1.0));
    });
    m.surface([16, 1], BOARDS.times(1.15), |s, t| skin(s, 0.72) * vec3(1.0, 2.0 * t - 1.0, 1.0));
}

/// A barrel roof of matting, from `from` to `to` along u.
fn awning(m: &mut Model, [from, to]: [f32; 2], radius: f32, base: f32) {
    let arc = |u: f32, s: f32| {
        vec3(u, radius * (s * PI).cos(), base + radius * 1.25 * (s * PI).sin().abs().powf(0.7))
    };
    m.surface([14, 1], WICKER, |s, t| arc(from + (to - from) * t, s));
    for u in linspace(from, to, 4) {
        m.tube(&linspace(0.0, 1.0, 9).map(|s| arc(u, s).extend(0.028)).collect::<Vec<_>>(), DARK_WOOD);
    }
}

fn ferry(m: &mut Model) {
    hull(m, 2.4, 0.85, 0.45);
    awning(m, [-1.5, -0.2], 0.72, 0.45);
    m.rod([0.55, 0.0, 0.3], [0.55, 0.0, 4.3], 0.05, DARK_WOOD);
    let sail = |s: f32, t: f32| {
        let width = 2.0 - 0.9 * t * t;
        vec3(
            0.95 - width * s,
            0.08 + 0.16 * (s * PI).sin() + 0.06 * (t * 5.0 * PI).sin().abs(),
            1.65 + t * (2.0 + 0.8 * s),
        )
    };
    m.surface([8, 20], material(0xd8783c).glow(0.25), sail);
    for t in linspace(0.0, 1.0, 6) {
        m.tube(&linspace(0.0, 1.0, 4).map(|s| sail(s, t).extend(0.028)).collect::<Vec<_>>(), DARK_WOOD);
    }
    m.leaf(vec3(0.55, 0.0, 4.25), vec3(-0.7, 0.0, 0.05), 0.2, Vec3::Y, RED);
    m.tube(&[[2.0, 0.0, 0.5, 0.03], [2.05, 0.0, 1.5, 0.025], [2.3, 0.0, 1.7, 0.02]], DARK_WOOD);
    lantern(m, [2.3, 0.0, 1.7], 0.8);
    sack(m, [1.2, 0.2, 0.35], 0.6);
    jar(m, [1.45, -0.2, 0.4], 0.5, GLAZE);
}

fn sampan(m: &mut Model) {
    hull(m, 1.42, 0.42, 0.26);
    awning(m, [-0.6, 0.3], 0.38, 0.26);
    m.rod([0.5, -0.1, 0.3], [1.45, 0.3, 0.62], 0.022, CANE);
    m.lathe([0.72, 0.05, 0.2], &[[0.1, 0.0], [0.16, 0.12], [0.12, 0.26]], WICKER);
}
