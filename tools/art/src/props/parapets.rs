//! Low barriers for the edges of walls, terraces and bridges.

use glam::{Vec3, vec3};

use super::design::{PropDesign, prop};
use super::walls::PIECE_HALF_LENGTH;
use crate::model::Model;
use crate::model::material::{Material, SurfacePoint, bricks, material, mottled};
use crate::model::palette::{BRICK, SOOT, STONE};
use crate::noise::{linspace, on_circle};

const MARBLE: Material = material(0xeee9dc).with(mottled).glow(0.12);
/// Brick that is too high up for the damp and moss of the ground.
const DRY_BRICK: Material =
    BRICK.with(|point| bricks(&SurfacePoint { at: point.at + Vec3::Z * 3.2, ..*point }));

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("battlement", [1, 1], battlement).joining().both_ways(),
        prop("balustrade", [1, 1], balustrade).both_ways(),
        prop("balustrade_post", [1, 1], balustrade_post).one(),
    ]
}

fn battlement(m: &mut Model) {
    m.slab(Vec3::ZERO, [PIECE_HALF_LENGTH, 0.22], 0.09, STONE.times(0.92));
    m.slab(Vec3::ZERO, [PIECE_HALF_LENGTH, 0.17], 0.42, DRY_BRICK);
    m.slab([0.0, 0.0, 0.4], [PIECE_HALF_LENGTH, 0.18], 0.04, STONE.times(0.92));
    m.slab([0.0, 0.0, 0.38], [0.29, 0.185], 0.45, DRY_BRICK);
    m.slab([0.0, 0.0, 0.83], [0.31, 0.205], 0.07, STONE);
    m.slab([0.0, 0.0, 0.5], [0.035, 0.19], 0.2, SOOT);
}

/// A square post of half-width `half`, topped by a lotus bud.
fn post(m: &mut Model, half: f32, height: f32) {
    m.slab(Vec3::ZERO, [half, half], height, MARBLE);
    let bud = [[0.6, 0.0], [0.55, 0.3], [1.05, 1.0], [0.75, 1.8], [0.0, 2.6]];
    m.at([0.0, 0.0, height], half, |m| m.lathe(Vec3::ZERO, &bud, MARBLE));
}

/// The posts stand on the cell's edges. Neighbours share one, and a row ends in one.
fn balustrade(m: &mut Model) {
    m.slab(Vec3::ZERO, [0.5, 0.09], 0.1, MARBLE.times(0.92));
    m.slab(Vec3::ZERO, [0.45, 0.03], 0.34, MARBLE.times(0.78));
    m.slab([0.0, 0.0, 0.31], [0.45, 0.055], 0.05, MARBLE);
    m.rod([-0.45, 0.0, 0.56], [0.45, 0.0, 0.56], 0.048, MARBLE);
    m.lathe([0.0, 0.0, 0.35], &[[0.04, 0.0], [0.06, 0.05], [0.03, 0.12], [0.07, 0.18]], MARBLE);
    m.mirrored(Vec3::X, |m| {
        m.at([0.5, 0.0, 0.1], 1.0, |m| post(m, 0.075, 0.54));
        let cloud = |t: f32| {
            let turn = on_circle(0.6 + 1.35 * t) * (0.11 - 0.085 * t);
            vec3(0.19 + turn.x * 1.6, 0.03, 0.205 + turn.y * 0.9).extend(0.02)
        };
        m.tube(&linspace(0.0, 1.0, 10).map(cloud).collect::<Vec<_>>(), MARBLE.times(1.04));
    });
}

fn balustrade_post(m: &mut Model) {
    m.slab(Vec3::ZERO, [0.19, 0.19], 0.1, MARBLE.times(0.92));
    m.slab([0.0, 0.0, 0.56], [0.145, 0.145], 0.05, MARBLE);
    for half in [[0.065, 0.123], [0.123, 0.065]] {
        m.slab([0.0, 0.0, 0.18], half, 0.3, MARBLE.times(0.82));
    }
    post(m, 0.12, 0.62);
}
