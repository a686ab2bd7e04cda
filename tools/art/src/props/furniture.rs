//! Indoor furniture.

use glam::{Quat, Vec3, vec2, vec3};

use super::design::{PropDesign, prop};
use super::goods::{bowl, jar, teapot};
use super::joinery::corners;
use crate::model::Model;
use crate::model::material::{Material, SurfacePoint, material, rgb, striped};
use crate::model::palette::*;
use crate::noise::{linspace, noise, smoothstep};

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("counter", [3, 1], counter).both_ways(),
        prop("table", [1, 1], table).one(),
        prop("stool", [1, 1], stool).one(),
        prop("shelf", [2, 1], shelf).both_ways(),
        prop("bed", [2, 1], bed).both_ways(),
        prop("screen", [2, 1], screen).both_ways(),
        prop("stove", [2, 1], stove).both_ways(),
        prop("rug", [3, 2], rug).solid(&[]).both_ways(),
    ]
}

fn counter(m: &mut Model) {
    m.slab(Vec3::ZERO, [1.38, 0.33], 0.8, DARK_WOOD);
    for u in [-0.9, 0.0, 0.9] {
        m.slab([u, 0.33, 0.14], [0.37, 0.02], 0.5, BOARDS);
    }
    m.slab([0.0, 0.0, 0.8], [1.46, 0.42], 0.08, WOOD);
    jar(m, [-1.1, 0.0, 0.88], 0.5, GLAZE);
    bowl(m, [-0.6, 0.15, 0.88]);
    m.slab([0.2, 0.1, 0.88], [0.28, 0.15], 0.03, SOOT);
    for (u, v) in linspace(0.0, 0.4, 5).flat_map(|u| [0.02, 0.13, 0.19].map(|v| (u, v))) {
        m.sphere([u, v, 0.93], 0.03, PALE_WOOD);
    }
    m.slab([1.0, 0.0, 0.88], [0.16, 0.22], 0.07, INDIGO);
    m.slab([1.0, -0.05, 0.95], [0.04, 0.12], 0.005, CREAM);
}

fn table(m: &mut Model) {
    corners(m, [0.34, 0.34], |m| m.slab(Vec3::ZERO, [0.04, 0.04], 0.7, DARK_WOOD));
    m.slab([0.0, 0.0, 0.55], [0.37, 0.37], 0.12, DARK_WOOD);
    m.slab([0.0, 0.0, 0.67], [0.46, 0.46], 0.07, WOOD);
    m.at([-0.1, -0.1, 0.74], 0.4, teapot);
    bowl(m, [0.24, -0.1, 0.74]);
    bowl(m, [0.0, 0.26, 0.74]);
}

fn stool(m: &mut Model) {
    corners(m, [0.14, 0.14], |m| m.slab(Vec3::ZERO, [0.03, 0.03], 0.38, DARK_WOOD));
    m.torus([0.0, 0.0, 0.14], 0.19, 0.02, DARK_WOOD);
    m.cylinder([0.0, 0.0, 0.36], 0.25, 0.07, WOOD);
    m.ellipsoid([0.0, 0.0, 0.44], [0.2, 0.2, 0.05], RED);
}

fn shelf(m: &mut Model) {
    m.block([-0.92, -0.45, 0.0], [0.92, -0.4, 1.9], BOARDS.times(0.8));
    m.mirrored(Vec3::X, |m| m.block([0.88, -0.45, 0.0], [0.95, 0.0, 1.9], DARK_WOOD));
    m.block([-0.95, -0.45, 1.86], [0.95, 0.0, 1.93], WOOD);
    for z in [0.12, 0.7, 1.28] {
        m.block([-0.9, -0.42, z - 0.06], [0.9, 0.06, z], WOOD);
        for u in linspace(-0.66, 0.62, 4) {
            if let Some(glaze) = m.rng.pick(&[None, Some(GLAZE), Some(CELADON), Some(PORCELAIN)]) {
                jar(m, [u, -0.1, z], 0.4, glaze);
            } else {
                for (pile, cover) in [(0.0, INDIGO), (0.08, CREAM), (0.16, RED)] {
                    m.slab([u, -0.1, z + pile], [0.15, 0.13], 0.075, cover);
                }
            }
        }
    }
}

fn bed(m: &mut Model) {
    corners(m, [0.9, 0.41], |m| m.slab(Vec3::ZERO, [0.05, 0.05], 0.62, DARK_WOOD));
    m.slab([0.0, 0.0, 0.2], [0.92, 0.44], 0.14, DARK_WOOD);
    m.slab([0.0, 0.0, 0.34], [0.86, 0.4], 0.12, CREAM);
    m.block([-0.9, -0.46, 0.3], [0.9, -0.41, 0.85], BOARDS);
    m.block([-0.95, -0.44, 0.3], [-0.9, 0.44, 0.85], BOARDS);
    m.block([-0.3, -0.38, 0.3], [0.84, 0.46, 0.53], RED);
    m.rod([-0.3, -0.38, 0.5], [-0.3, 0.44, 0.5], 0.07, GOLD.gloss(0.0));
    m.rod([-0.66, -0.24, 0.54], [-0.66, 0.24, 0.54], 0.11, INDIGO);
}

/// Misty hills and a red sun, in ink on silk.
fn landscape(point: &SurfacePoint) -> Vec3 {
    let (along, z) = (point.at.x + point.at.y, point.at.z);
    let mut colour = if vec2(along - 1.2, z - 1.45).length() < 0.11 { RED.colour } else { point.colour };
    for (base, tint) in [(1.15, 0x8cb0a8), (0.75, 0x487c70)] {
        let ridge = base + 0.35 * noise(vec3(along * 4.0, base * 9.0, 0.0));
        colour =
            if z < ridge { point.colour.lerp(rgb(tint), smoothstep(ridge - 0.55, ridge, z)) } else { colour };
    }
    colour
}

fn screen(m: &mut Model) {
    for (u, fold) in linspace(-0.69, 0.69, 4).zip([0.3, -0.3, 0.3, -0.3]) {
        m.rotated([u, 0.0, 0.0], Quat::from_rotation_z(fold), |m| {
            m.slab([0.0, 0.0, 0.3], [0.23, 0.012], 1.4, CREAM.with(landscape).glow(0.4));
            m.mirrored(Vec3::X, |m| m.slab([0.235, 0.0, 0.0], [0.018, 0.025], 1.76, DARK_WOOD));
            m.slab([0.0, 0.0, 0.1], [0.23, 0.02], 0.22, LACQUER);
            m.slab([0.0, 0.0, 1.7], [0.24, 0.025], 0.06, DARK_WOOD);
        });
    }
}

fn stove(m: &mut Model) {
    m.slab(Vec3::ZERO, [0.92, 0.42], 0.72, BRICK);
    m.slab([0.0, 0.0, 0.72], [0.96, 0.46], 0.07, STONE);
    m.mirrored(Vec3::X, |m| {
        m.ellipsoid([0.45, 0.42, 0.25], [0.22, 0.02, 0.24], SOOT);
        m.ellipsoid([0.45, 0.44, 0.2], [0.14, 0.02, 0.13], FLAME);
    });
    m.lathe([0.45, 0.0, 0.8], &[[0.0, 0.0], [0.24, 0.03], [0.35, 0.16]], IRON);
    m.cylinder([0.45, 0.0, 0.8], 0.26, 0.07, material(0xd89848));
    for z in [0.8, 0.96, 1.12] {
        m.cylinder([-0.45, 0.0, z], 0.3, 0.13, PALE_WOOD);
        m.torus([-0.45, 0.0, z + 0.13], 0.3, 0.02, WOOD);
    }
    m.lathe([-0.45, 0.0, 1.26], &[[0.3, 0.0], [0.18, 0.08], [0.0, 0.12]], WICKER);
    m.point_light([0.0, 0.5, 0.3], 2.5, FIRELIGHT);
}

/// A border of dashes round a medallion.
fn carpet(point: &SurfacePoint) -> Vec3 {
    let at = (point.uv - 0.5) * vec2(2.6, 1.8);
    let edge = (vec2(1.3, 0.9) - at.abs()).min_element();
    let flower = at.length() - 0.06 * (at.to_angle() * 4.0).cos().abs();
    let dash = (0.12..0.19).contains(&edge) && ((at.x.abs() + at.y.abs()) * 5.0).fract() < 0.55;
    let gilt = (0.26..0.3).contains(&edge) || (0.36..0.41).contains(&flower) || flower < 0.12;
    match () {
        () if dash || gilt || edge < 0.04 => rgb(0xe2b860),
        () if edge < 0.26 || flower < 0.36 => rgb(0x35507c),
        () => point.colour,
    }
}

fn rug(m: &mut Model) {
    const FRINGE: Material = ROPE.with(striped).outline(0.0);
    m.surface([1, 1], material(0xa83a32).with(carpet).outline(0.5), |s, t| {
        vec3(2.6 * s - 1.3, 1.8 * t - 0.9, 0.01)
    });
    for v in linspace(-0.86, 0.86, 22) {
        m.rod([-1.42, v, -0.015], [1.42, v, -0.015], 0.016, FRINGE);
    }
}
