//! Peaks, and the flag of the bandits who live among them.

use glam::{Vec3, vec3};

use super::design::{PropDesign, prop};
use super::lettering::write_column;
use super::street::facing_viewer;
use super::trees::{NEEDLES, branch, clump};
use crate::model::Model;
use crate::model::material::{material, mossy};
use crate::model::palette::*;
use crate::noise::{linspace, ring};

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![prop("peak", [3, 3], peak).variants(2), prop("tiger_flag", [1, 1], tiger_flag).one()]
}

/// A needle of rock, with pines on its ledges.
fn peak(m: &mut Model) {
    let (stone, turn) = (material(0x9c9ca4).with(mossy), m.rng.range(0.0, 6.0));
    let spires =
        ring(4).map(|out| out.rotate_z(turn) * 0.75).zip([2.2, 4.6, 3.2, 5.6]).chain([(Vec3::ZERO, 7.6)]);
    for (foot, height) in spires {
        for share in [0.0, 0.36, 0.72] {
            let (width, shift) = (0.72 - 0.4 * share, m.rng.heading() * 0.06);
            m.rock((foot + shift).with_z(height * share), [width, width, height * 0.32], 3.5, stone);
        }
        let (ledge, out) = (foot.with_z(height * 0.98), m.rng.heading());
        let crown = ledge + (out * 0.3).with_z(0.55);
        branch(m, ledge - Vec3::Z * 0.3, crown, 0.06);
        for (aside, rise) in [(0.0, 0.12), (0.22, -0.12)] {
            clump(m, crown + (out * aside).with_z(rise), vec3(0.32, 0.32, 0.11), 0.12, NEEDLES);
        }
    }
}

/// Striped like a tiger, with the mark that a tiger has on its brow.
fn tiger_flag(m: &mut Model) {
    facing_viewer(m, |m| {
        m.rock([-0.3, 0.0, 0.05], [0.22, 0.22, 0.2], 2.5, CRAG);
        m.rod([-0.3, 0.0, 0.0], [-0.34, 0.0, 3.9], 0.04, BARK);
        m.tube(&[[-0.34, 0.0, 3.85, 0.06], [-0.34, 0.0, 4.25, 0.0]], STEEL);
        let cloth = |s: f32, t: f32| {
            vec3(1.25 * s - 0.3, 0.06 * (s * 7.0).sin(), 3.75 - 0.3 * s - (1.5 - 0.75 * s) * t)
        };
        m.surface([14, 4], material(0xf4ac2c), cloth);
        for s in linspace(0.1, 0.95, 6) {
            for (edge, tip) in [(0.0, 0.24), (1.0, 0.76)] {
                let root = cloth(s, edge) + Vec3::Y * 0.03;
                m.leaf(root, cloth(s + 0.04, tip) - cloth(s, edge), 0.11, Vec3::Y, SOOT.outline(0.0));
            }
        }
        write_column(m, "王", cloth(0.36, 0.5).with_y(0.09), 0.22, SOOT);
    });
}
