//! Roadside and market props.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Quat, Vec3, vec3};

use super::design::{PropDesign, prop};
use super::goods::{jar, sack};
use super::joinery::{corners, lantern};
use super::lettering::write_column;
use super::roof::{Roof, thatch};
use crate::model::Model;
use crate::model::material::{Material, material, mottled, staves, striped};
use crate::model::palette::*;
use crate::noise::{linspace, on_circle, ring};

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("stall_red", [2, 2], |m| stall(m, RED, produce)).both_ways(),
        prop("stall_blue", [2, 2], |m| stall(m, INDIGO.times(1.2), pottery)).both_ways(),
        prop("cart", [2, 1], cart).both_ways(),
        prop("tent", [2, 2], tent).both_ways(),
        prop("lantern_post", [1, 1], lantern_post).one(),
        prop("banner", [1, 1], banner).one(),
        prop("signpost", [1, 1], signpost).one(),
        prop("well", [2, 2], well).one(),
        prop("haystack", [1, 1], haystack).one(),
        prop("campfire", [1, 1], campfire).shadowless().one(),
    ]
}

fn produce(m: &mut Model) {
    for (u, colour) in [(-0.55, 0xf09030), (0.0, 0x90c450), (0.55, 0xe04838)] {
        m.lathe([u, 0.0, 0.0], &[[0.15, 0.0], [0.23, 0.06], [0.26, 0.14]], WICKER);
        for fruit in ring(6).chain([Vec3::Z * 0.7]) {
            m.sphere(vec3(u, 0.0, 0.15) + fruit * 0.14, 0.08, material(colour).gloss(0.3));
        }
    }
}

fn pottery(m: &mut Model) {
    for (u, (size, glaze)) in
        linspace(-0.6, 0.6, 4).zip([(0.45, CELADON), (0.34, PORCELAIN), (0.5, INDIGO), (0.36, GLAZE)])
    {
        jar(m, [u, 0.0, 0.0], size, glaze);
    }
}

fn stall(m: &mut Model, cloth: Material, wares: fn(&mut Model)) {
    let canopy = |s: f32, t: f32| {
        vec3(1.9 * s - 0.95, 1.6 * t - 0.9, 2.55 - 0.42 * t - 0.1 * (t * PI).sin() - 0.05 * (s * PI).sin())
    };
    for (s, t) in [(0.03, 0.03), (0.97, 0.03), (0.03, 0.97), (0.97, 0.97)] {
        m.rod(canopy(s, t).with_z(0.0), canopy(s, t) + Vec3::Z * 0.1, 0.035, WOOD);
    }
    m.surface([9, 6], cloth.with(striped), canopy);
    m.surface([54, 1], cloth.with(striped), |s, t| {
        canopy(s, 1.0) - Vec3::Z * t * (0.1 + 0.09 * (s * 9.0 * PI).sin().abs())
    });
    m.slab([0.0, 0.58, 0.0], [0.82, 0.3], 0.6, BOARDS);
    m.slab([0.0, 0.58, 0.6], [0.88, 0.36], 0.06, PALE_WOOD);
    m.slab([0.0, 0.94, 0.25], [0.3, 0.012], 0.41, cloth);
    write_column(m, "吉", [0.0, 0.96, 0.44], 0.1, CREAM);
    m.at([0.0, 0.6, 0.66], 1.0, wares);
    sack(m, [0.6, -0.4, 0.0], 0.8);
}

fn cart(m: &mut Model) {
    m.slab([-0.25, 0.0, 0.42], [0.62, 0.33], 0.07, BOARDS);
    m.mirrored(Vec3::Y, |m| {
        m.rod([-0.9, 0.28, 0.42], [0.95, 0.24, 0.42], 0.035, WOOD);
        m.rod([0.55, 0.25, 0.42], [0.6, 0.25, 0.0], 0.03, WOOD);
        m.slab([-0.25, 0.31, 0.5], [0.62, 0.025], 0.22, BOARDS);
        m.rotated([-0.3, 0.42, 0.4], Quat::from_rotation_x(FRAC_PI_2), |m| {
            m.torus(Vec3::ZERO, 0.36, 0.04, DARK_WOOD);
            m.sphere(Vec3::ZERO, 0.07, IRON);
            for spoke in ring(10) {
                m.rod(Vec3::ZERO, spoke * 0.35, 0.018, PALE_WOOD.outline(0.4));
            }
        });
    });
    sack(m, [-0.58, 0.0, 0.48], 0.85);
    sack(m, [-0.2, -0.08, 0.48], 0.7);
    jar(m, [0.14, 0.06, 0.48], 0.55, GLAZE);
}

fn tent(m: &mut Model) {
    let canvas = material(0xe0cca0).with(mottled);
    let slope = |s: f32, t: f32| {
        vec3(0.9 * s, 1.6 * t - 0.8, 1.6 * (1.0 - s) - 0.13 * (s * PI).sin() * (0.5 + (t * PI).sin()))
    };
    m.mirrored(Vec3::X, |m| {
        m.surface([6, 6], canvas, slope);
        m.surface([6, 2], canvas.times(0.92), |s, t| {
            slope(s, 1.0).lerp(vec3(0.45 * s * s, 0.84, 1.55 * (1.0 - s)), t)
        });
        for t in [0.0, 0.5, 1.0] {
            m.tube(
                &linspace(0.0, 1.0, 4).map(|s| slope(s, t).extend(0.028)).collect::<Vec<_>>(),
                RED.times(0.8),
            );
        }
        m.rod([0.15, 0.84, 1.35], [-0.16, 0.84, 1.88], 0.03, DARK_WOOD);
    });
    m.surface([1, 1], SOOT, |s, t| vec3((1.4 * s - 0.7) * (1.0 - t), 0.72, 1.45 * t));
    m.rod([0.0, -0.92, 1.62], [0.0, 0.95, 1.62], 0.04, DARK_WOOD);
}

/// Runs `build` rotated so that u runs across the screen.
pub fn facing_viewer(m: &mut Model, build: impl FnOnce(&mut Model)) {
    m.rotated(Vec3::ZERO, Quat::from_rotation_z(-PI / 4.0), build);
}

fn lantern_post(m: &mut Model) {
    facing_viewer(m, |m| {
        m.prism([-0.18, 0.0, 0.0], 4, &[[0.17, 0.0], [0.13, 0.28], [0.0, 0.28]], STONE);
        m.slab([-0.18, 0.0, 0.0], [0.05, 0.05], 2.55, DARK_WOOD);
        m.tube(&[[-0.36, 0.0, 2.35, 0.04], [0.15, 0.0, 2.35, 0.04], [0.42, 0.0, 2.43, 0.025]], DARK_WOOD);
        m.rod([-0.18, 0.0, 2.0], [0.08, 0.0, 2.35], 0.025, DARK_WOOD);
        lantern(m, [0.24, 0.0, 2.33], 1.15);
    });
}

fn banner(m: &mut Model) {
    facing_viewer(m, |m| {
        m.cylinder([-0.25, 0.0, 0.0], 0.17, 0.22, STONE);
        m.rod([-0.25, 0.0, 0.0], [-0.25, 0.0, 3.2], 0.035, DARK_WOOD);
        m.ellipsoid([-0.25, 0.0, 3.27], [0.055, 0.055, 0.12], GOLD);
        m.rod([-0.33, 0.0, 3.05], [0.42, 0.0, 3.05], 0.025, DARK_WOOD);
        let cloth = |s: f32, t: f32| vec3(0.52 * s - 0.17, 0.05 * (t * 8.0 + s * 2.5).sin(), 3.03 - 1.65 * t);
        m.surface([4, 14], RED, cloth);
        for t in linspace(0.04, 0.96, 10) {
            m.leaf(cloth(1.0, t), vec3(0.16, 0.0, -0.06), 0.14, Vec3::Y, GOLD);
        }
        write_column(m, "太平", cloth(0.5, 0.45).with_y(0.07), 0.19, CREAM);
    });
}

fn signpost(m: &mut Model) {
    m.slab(Vec3::ZERO, [0.05, 0.05], 1.55, DARK_WOOD);
    m.rock([0.1, 0.1, 0.0], [0.2, 0.18, 0.16], 2.5, CRAG);
    let board = |m: &mut Model, z: f32, place: &str| {
        m.slab([0.02, 0.07, z], [0.34, 0.025], 0.27, PALE_WOOD);
        m.surface([1, 1], PALE_WOOD, |s, t| {
            vec3(0.35 + 0.14 * s, 0.09, z + 0.135 + (t - 0.5) * 0.36 * (1.0 - s))
        });
        write_column(m, place, [0.02, 0.1, z + 0.135], 0.085, SOOT);
    };
    board(m, 1.15, "山");
    m.swapped(|m| board(m, 0.75, "水"));
}

fn well(m: &mut Model) {
    m.prism(Vec3::ZERO, 8, &[[0.9, 0.0], [0.9, 0.08], [0.0, 0.08]], MASONRY);
    m.prism(Vec3::ZERO, 8, &[[0.6, 0.0], [0.6, 0.6]], BRICK);
    m.prism(Vec3::ZERO, 8, &[[0.65, 0.58], [0.65, 0.68], [0.45, 0.68], [0.45, 0.2]], STONE);
    m.cylinder(Vec3::ZERO, 0.47, 0.3, material(0x2c6478).glow(0.5));
    corners(m, [0.7, 0.0], |m| m.slab(Vec3::ZERO, [0.055, 0.055], 2.15, DARK_WOOD));
    m.rod([-0.85, 0.0, 1.35], [0.88, 0.0, 1.35], 0.045, WOOD);
    m.rod([-0.2, 0.0, 1.35], [0.2, 0.0, 1.35], 0.1, ROPE);
    m.rod([0.0, 0.08, 1.35], [0.0, 0.08, 0.3], 0.015, ROPE);
    m.lathe([0.15, 0.55, 0.68], &[[0.11, 0.0], [0.15, 0.26]], WOOD.with(staves));
    m.at([0.0, 0.0, 2.1], 0.8, |m| Roof::hipped([1.15, 0.7], 0.55, SLATE).gabled(0.0, WOOD).build(m, 0.0));
}

fn haystack(m: &mut Model) {
    thatch(m, 4, 230, |s, t| (on_circle(s) * 0.4 * (1.0 - t.powf(2.6))).with_z(0.03 + 1.2 * t));
    m.rod(Vec3::Z, Vec3::Z * 1.5, 0.03, DARK_WOOD);
}

fn campfire(m: &mut Model) {
    m.ellipsoid(Vec3::ZERO, [0.34, 0.34, 0.03], SOOT);
    for out in ring(9) {
        m.rock(out * 0.37 + Vec3::Z * 0.04, Vec3::splat(0.11), 2.5, STONE.times(0.8));
    }
    for out in ring(5) {
        m.rod(out * 0.3 + Vec3::Z * 0.05, Vec3::Z * 0.28, 0.045, BARK);
        let tip = (m.rng.heading() * 0.1).with_z(m.rng.range(0.55, 0.95));
        m.tube(
            &[
                (out * 0.08).with_z(0.15).extend(0.08),
                (out * 0.11).with_z(0.38).extend(0.09),
                tip.extend(0.0),
            ],
            FLAME,
        );
    }
    m.tube(
        &[[0.14, 0.14, 0.26, 0.06], [0.15, 0.15, 0.42, 0.085], [0.1, 0.14, 0.75, 0.0]],
        material(0xffe678).glow(1.0).outline(0.0),
    );
    m.point_light([0.0, 0.0, 0.5], 4.5, [255, 160, 80]);
}
