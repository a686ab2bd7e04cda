//! The beacon, and what is put up for Lantern Night.

use glam::{Vec3, vec3};

use super::design::{PropDesign, prop};
use super::joinery::{corners, facades, lantern, pillar};
use super::roof::Roof;
use super::temples::{GATE_POSTS, PAVILION_POSTS};
use crate::model::Model;
use crate::model::material::{Material, masonry, material, ribbed, striped};
use crate::model::palette::*;
use crate::noise::{linspace, on_circle, ring};

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("beacon_tower", [3, 3], lit_tower).one(),
        prop("beacon_tower_dark", [3, 3], |m| beacon_tower(m, material(0x4c4858))).one(),
        prop("lantern_string", [7, 1], lantern_string)
            .solid(&[[0, 0, 1, 1], [6, 0, 1, 1]])
            .shadowless()
            .both_ways(),
        prop("lantern_arch", [5, 1], lantern_arch).solid(&GATE_POSTS).turned(),
        prop("festival_canopy", [4, 4], canopy).solid(&PAVILION_POSTS).one(),
    ]
}

/// A small lantern of any colour, which gives no light of its own.
fn paper_ball(m: &mut Model, hook: Vec3) {
    let paper =
        material(m.rng.pick(&[0xf85838, 0xf85838, 0xffc040, 0xff90a8, 0xffe8b0])).with(ribbed).glow(0.9);
    m.ellipsoid(hook - Vec3::Z * 0.2, [0.14, 0.14, 0.15], paper);
    m.rod(hook, hook - Vec3::Z * 0.46, 0.015, GOLD.outline(0.0));
}

fn beacon_tower(m: &mut Model, screens: Material) {
    open_tower(m, material(0xe8e2d4).with(masonry));
    m.prism([0.0, 0.0, 4.1], 8, &[[0.66, 0.0], [0.66, 1.5]], screens);
}

fn lit_tower(m: &mut Model) {
    beacon_tower(m, material(0xfff4c0).glow(1.0));
    m.point_light([0.8, 0.8, 4.8], 12.0, FIRELIGHT);
}

/// The beacon tower, without the paper screens round its light.
pub fn open_tower(m: &mut Model, wall: Material) {
    m.prism(Vec3::ZERO, 8, &[[1.4, 0.0], [1.4, 0.5], [1.2, 0.5]], MASONRY);
    m.prism(Vec3::ZERO, 8, &[[1.2, 0.5], [0.85, 3.6], [1.25, 4.0], [1.25, 4.12], [0.0, 4.12]], wall);
    m.prism(Vec3::ZERO, 8, &[[1.06, 2.0], [1.02, 2.35]], LACQUER);
    for out in ring(8) {
        let corner = out.rotate_z(std::f32::consts::FRAC_PI_8);
        m.rod((corner * 0.8).with_z(4.1), (corner * 0.8).with_z(5.6), 0.055, LACQUER);
        m.rod((corner * 1.25).with_z(4.1), (corner * 1.25).with_z(4.6), 0.035, LACQUER);
        paper_ball(m, (corner * 1.3).with_z(3.9));
    }
    m.torus([0.0, 0.0, 4.6], 1.25, 0.035, LACQUER);
    Roof::hipped([1.2, 1.2], 1.1, GOLD_TILE).build(m, 5.6);
}

fn lantern_string(m: &mut Model) {
    m.mirrored(Vec3::X, |m| {
        m.cylinder([3.0, 0.0, 0.0], 0.14, 0.2, STONE);
        m.rod([3.0, 0.0, 0.0], [3.0, 0.0, 3.6], 0.045, CANE);
    });
    let rope = |u: f32| vec3(u, 0.0, 2.85 + 0.075 * u * u);
    m.tube(&linspace(-3.0, 3.0, 7).map(|u| rope(u).extend(0.014)).collect::<Vec<_>>(), ROPE.outline(0.3));
    linspace(-2.5, 2.5, 9).for_each(|u| paper_ball(m, rope(u)));
    for u in [-1.9, 0.0, 1.9] {
        m.point_light(rope(u) - Vec3::Z * 0.2, 2.8, FIRELIGHT);
    }
}

fn lantern_arch(m: &mut Model) {
    let arch = |share: f32, radius: f32| {
        vec3(radius * on_circle(share / 2.0).x, 0.0, 2.6 + 0.85 * radius * on_circle(share / 2.0).y)
    };
    m.mirrored(Vec3::X, |m| pillar(m, [1.95, 0.0, 0.0], 2.7, LACQUER));
    for (radius, count) in [(2.05, 13), (1.5, 9)] {
        m.tube(
            &linspace(0.0, 1.0, 9).map(|share| arch(share, radius).extend(0.05)).collect::<Vec<_>>(),
            GOLD,
        );
        linspace(0.0, 1.0, count).for_each(|share| paper_ball(m, arch(share, radius) + Vec3::Y * 0.12));
    }
    m.rod([-2.2, 0.0, 2.62], [2.2, 0.0, 2.62], 0.06, LACQUER);
    lantern(m, [0.0, 0.0, 3.75], 1.5);
    m.mirrored(Vec3::X, |m| m.point_light([1.6, 0.0, 3.2], 3.0, FIRELIGHT));
}

fn canopy(m: &mut Model) {
    m.in_decal(|m| m.slab([0.0, 0.0, -0.08], [1.9, 1.9], 0.1, RED.times(0.8)));
    corners(m, [1.5, 1.5], |m| m.rod(Vec3::ZERO, Vec3::Z * 3.0, 0.07, GOLD));
    m.prism([0.0, 0.0, 2.7], 4, &[[1.75, 0.0], [1.75, 0.3], [0.7, 0.9], [0.0, 1.8]], RED.with(striped));
    m.sphere([0.0, 0.0, 4.55], 0.14, GOLD);
    facades(m, [1.75, 1.75], |m, half, _| {
        linspace(-half, half, 5).for_each(|u| paper_ball(m, vec3(u, 0.0, 2.7)));
    });
    m.point_light([1.0, 1.0, 2.3], 4.0, FIRELIGHT);
}
