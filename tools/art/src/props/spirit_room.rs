//! The one room of his palace that the river spirit lives in.

use glam::{Vec3, vec3};

use super::design::{PropDesign, prop};
use super::goods::{bowl, jar, teapot};
use super::joinery::window;
use super::roof::Roof;
use crate::model::Model;
use crate::model::material::{material, mossy};
use crate::model::palette::*;
use crate::noise::linspace;

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![prop("spirit_room", [7, 4], room).one()]
}

/// Two walls and a strip of roof, among the stumps of a hall. It has a bed, a table laid for one, and a candle.
fn room(m: &mut Model) {
    let stone = material(0x8ca4a4).with(mossy);
    m.slab(Vec3::ZERO, [3.4, 1.9], 0.16, MASONRY.times(0.8));
    for (u, v, height) in [(-3.0, -1.5, 2.6), (-3.0, 1.5, 0.8), (3.0, -1.5, 1.7), (3.0, 1.5, 0.5)] {
        m.cylinder([u, v, 0.1], 0.26, height, stone);
        m.rock([u, v, height + 0.1], [0.25, 0.25, 0.16], 2.5, stone);
    }
    m.slab([0.0, 0.0, 0.16], [1.7, 1.45], 0.14, BOARDS);
    m.at([0.0, 0.0, 0.3], 1.0, |m| {
        m.slab([0.0, -1.4, 0.0], [1.7, 0.07], 2.4, PLASTER);
        m.slab([-1.65, 0.0, 0.0], [0.07, 1.45], 2.4, PLASTER);
        m.at([0.0, -1.32, 0.0], 1.0, |m| window(m, [0.7, 1.1], [0.4, 0.8], DARK_WOOD));
        m.at([0.0, -1.35, 0.0], 1.0, |m| Roof::hipped([1.95, 0.45], 0.4, GREEN_TILE).build(m, 2.4));
        m.swapped(|m| {
            m.at([0.0, -1.6, 0.0], 1.0, |m| Roof::hipped([1.65, 0.45], 0.4, GREEN_TILE).build(m, 2.4));
        });
        // He has marked each year on the wall.
        for (v, z) in linspace(-0.9, 1.1, 14).flat_map(|v| [1.2, 1.5, 1.8].map(|z| (v, z))) {
            m.rod([-1.56, v, z], [-1.56, v + 0.02, z + 0.2], 0.012, SOOT.outline(0.0));
        }
        m.slab([-1.05, -0.25, 0.0], [0.48, 1.0], 0.35, DARK_WOOD);
        m.rock([-1.05, 0.05, 0.42], [0.46, 0.7, 0.14], 5.0, INDIGO);
        m.ellipsoid([-1.05, -0.95, 0.45], [0.3, 0.18, 0.1], CREAM);
        m.cylinder([0.6, 0.2, 0.0], 0.08, 0.6, DARK_WOOD);
        m.cylinder([0.6, 0.2, 0.6], 0.46, 0.06, WOOD);
        m.cylinder([1.15, 0.85, 0.0], 0.18, 0.36, WOOD);
        bowl(m, [0.78, 0.38, 0.66]);
        m.at([0.42, 0.3, 0.66], 0.8, teapot);
        m.rod([0.65, -0.02, 0.66], [0.65, -0.02, 0.95], 0.03, CREAM);
        m.ellipsoid([0.65, -0.02, 1.04], [0.04, 0.04, 0.08], FLAME);
        m.point_light(vec3(0.65, 0.0, 1.0), 3.6, [255, 170, 80]);
        jar(m, [1.35, -1.0, 0.0], 0.6, GLAZE);
    });
}
