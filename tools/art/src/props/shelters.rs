//! Pavilions and gates, each in the manner of one place.

use glam::{Vec3, vec3};

use super::design::{PropDesign, prop};
use super::joinery::{corners, facades, frieze, lantern, pillar, plaque};
use super::roof::Roof;
use super::temples::{GATE_POSTS, PAVILION_POSTS};
use super::trees::{BLOSSOM, GREEN, clump};
use crate::model::Model;
use crate::model::material::{material, mottled, striped, tiles};
use crate::model::palette::*;
use crate::noise::linspace;

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("tea_shelter", [4, 4], tea_shelter).solid(&PAVILION_POSTS).one(),
        prop("lookout", [4, 4], lookout).solid(&PAVILION_POSTS).one(),
        prop("golden_pavilion", [4, 4], golden_pavilion).solid(&PAVILION_POSTS).one(),
        prop("stone_arch", [5, 1], stone_arch).solid(&GATE_POSTS).one(),
        prop("blossom_arch", [5, 1], blossom_arch).solid(&GATE_POSTS).one(),
        prop("golden_gate", [5, 1], golden_gate).solid(&GATE_POSTS).one(),
    ]
}

fn tea_shelter(m: &mut Model) {
    m.in_decal(|m| m.slab([0.0, 0.0, -0.08], [1.9, 1.9], 0.1, BOARDS));
    corners(m, [1.5, 1.5], |m| m.slab(Vec3::ZERO, [0.08, 0.08], 2.8, DARK_WOOD));
    facades(m, [1.62, 1.62], |m, half, _| {
        m.surface([18, 1], INDIGO.times(1.2).with(striped), |s, t| {
            vec3(half * (2.0 * s - 1.0), 0.0, 2.75 - 0.5 * t)
        });
    });
    Roof::hipped([1.95, 1.9], 1.3, SLATE).gabled(0.0, WOOD).build(m, 2.8);
}

/// A watch platform on braced legs.
fn lookout(m: &mut Model) {
    corners(m, [1.45, 1.45], |m| {
        m.rock([0.0, 0.0, 0.05], [0.3, 0.3, 0.25], 3.0, CRAG);
        m.rod(Vec3::ZERO, Vec3::Z * 3.0, 0.12, BARK);
    });
    m.slab([0.0, 0.0, 2.9], [1.7, 1.7], 0.14, BOARDS);
    facades(m, [1.5, 1.5], |m, half, _| {
        m.mirrored(Vec3::X, |m| m.rod([half, 0.0, 2.1], [0.6, 0.0, 2.9], 0.06, DARK_WOOD));
    });
    let rail = |m: &mut Model| {
        m.mirrored(Vec3::Y, |m| {
            m.rod([-1.6, 1.6, 3.65], [1.6, 1.6, 3.65], 0.045, WOOD);
            linspace(-1.6, 1.6, 8).for_each(|u| m.rod([u, 1.6, 3.0], [u, 1.6, 3.65], 0.03, WOOD));
        });
    };
    rail(m);
    m.swapped(rail);
    corners(m, [0.9, 0.9], |m| m.rod(Vec3::Z * 3.0, Vec3::Z * 5.0, 0.07, BARK));
    Roof::hipped([1.35, 1.35], 1.1, material(0x7c5840).with(tiles)).build(m, 5.0);
    lantern(m, [1.2, 1.2, 5.1], 0.9);
}

fn golden_pavilion(m: &mut Model) {
    m.in_decal(|m| m.slab([0.0, 0.0, -0.08], [1.9, 1.9], 0.1, MASONRY));
    corners(m, [1.4, 1.4], |m| pillar(m, Vec3::ZERO, 3.0, LACQUER));
    facades(m, [1.4, 1.4], |m, half, _| frieze(m, half, 2.4));
    Roof::hipped([1.95, 1.95], 1.6, GOLD_TILE).skirt(1.1).build(m, 3.0);
    m.slab([0.0, 0.0, 3.2], [0.88, 0.88], 1.35, LACQUER);
    facades(m, [0.9, 0.9], |m, half, _| frieze(m, half, 4.0));
    Roof::hipped([1.4, 1.4], 1.3, GOLD_TILE).build(m, 4.5);
}

fn stone_arch(m: &mut Model) {
    let marble = material(0xe4dfd0).with(mottled);
    m.mirrored(Vec3::X, |m| {
        m.slab([1.9, 0.0, 0.0], [0.32, 0.44], 0.5, MASONRY);
        m.mirrored(Vec3::Y, |m| m.ellipsoid([1.9, 0.27, 0.75], [0.12, 0.19, 0.32], marble));
        m.slab([1.9, 0.0, 0.5], [0.18, 0.18], 3.5, marble);
        m.lathe([1.9, 0.0, 4.0], &[[0.26, 0.0], [0.14, 0.15], [0.2, 0.4], [0.0, 0.7]], marble);
        for (u, z, size) in [(1.55, 2.35, 0.2), (1.25, 2.45, 0.13), (2.3, 3.6, 0.17), (1.5, 3.75, 0.17)] {
            m.ellipsoid([u, 0.0, z], [size * 1.3, 0.07, size], marble);
        }
    });
    for z in [2.55, 3.35] {
        m.slab([0.0, 0.0, z], [2.35, 0.14], 0.26, marble);
    }
    m.slab([0.0, 0.0, 2.8], [1.75, 0.07], 0.56, marble.times(0.82));
    m.at([0.0, 0.14, 2.84], 1.15, |m| plaque(m, "太平", Vec3::ZERO));
    Roof::hipped([0.95, 0.45], 0.45, SLATE).build(m, 3.7);
}

fn blossom_arch(m: &mut Model) {
    let arch = |share: f32| {
        let (rise, across) = (share * std::f32::consts::PI).sin_cos();
        vec3(1.95 * across, 0.0, 2.3 + 1.2 * rise)
    };
    m.mirrored(Vec3::Y, |m| {
        m.mirrored(Vec3::X, |m| m.rod([1.95, 0.3, 0.0], [1.95, 0.3, 2.3], 0.06, WOOD));
        m.tube(
            &linspace(0.0, 1.0, 7).map(|share| arch(share).with_y(0.3).extend(0.055)).collect::<Vec<_>>(),
            WOOD,
        );
    });
    m.mirrored(Vec3::X, |m| {
        for z in linspace(0.4, 2.1, 5) {
            m.rod([1.95, -0.3, z], [1.95, 0.3, z], 0.03, PALE_WOOD);
            let middle = vec3(1.95, m.rng.range(-0.2, 0.2), z);
            clump(m, middle, Vec3::splat(0.2), 0.11, GREEN);
        }
    });
    for share in linspace(0.04, 0.96, 22) {
        let (middle, foliage) = (
            arch(share) + m.rng.direction() * vec3(0.1, 0.28, 0.1) + Vec3::Z * 0.15,
            m.rng.pick(&[BLOSSOM, BLOSSOM, GREEN]),
        );
        clump(m, middle, Vec3::splat(0.25), 0.11, foliage);
    }
}

fn golden_gate(m: &mut Model) {
    m.mirrored(Vec3::X, |m| {
        m.slab([1.95, 0.0, 0.0], [0.44, 0.44], 0.5, MASONRY);
        m.slab([1.95, 0.0, 0.5], [0.42, 0.4], 2.6, material(0xc85440).with(mottled));
        m.slab([1.95, 0.39, 1.0], [0.1, 0.015], 1.6, GOLD);
    });
    m.slab([0.0, 0.0, 2.7], [2.37, 0.4], 0.8, material(0xc85440).with(mottled));
    m.at([0.0, 0.42, 0.0], 1.0, |m| frieze(m, 2.3, 3.15));
    m.at([0.0, 0.5, 2.6], 1.3, |m| plaque(m, "天王寺", Vec3::ZERO));
    Roof::hipped([2.75, 0.95], 0.95, GOLD_TILE).build(m, 3.65);
}
