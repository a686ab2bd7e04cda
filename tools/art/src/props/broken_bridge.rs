//! What is left of a timber and rope bridge: its two broken ends, and the wreckage in the river.

use glam::{Affine3A, EulerRot, Quat, Vec3, vec3};

use super::design::{PropDesign, prop};
use super::split::Bounds;
use crate::model::Model;
use crate::model::material::{Material, SurfacePoint, grain, material, rgb};
use crate::model::palette::{DARK_WOOD, PALE_WOOD, ROPE, WOOD};
use crate::noise::{linspace, on_circle, ring, smoothstep};

/// The two handrails, and the planks over the gap. Figures can stand between them.
const STUMP: [Bounds; 3] = [
    Bounds::new([0.0, -0.4, -1.3], [1.95, 0.01, 1.1]),
    Bounds::new([0.0, 1.99, -1.3], [1.95, 2.4, 1.1]),
    Bounds::new([1.0, 0.01, -1.6], [1.95, 1.99, 0.2]),
];
const STUMP_BACK: [Bounds; 3] = [
    Bounds::new([-0.95, -0.4, -1.3], [1.0, 0.01, 1.1]),
    Bounds::new([-0.95, 1.99, -1.3], [1.0, 2.4, 1.1]),
    Bounds::new([-0.95, 0.01, -1.6], [0.0, 1.99, 0.2]),
];

const SODDEN_WOOD: Material = WOOD.with(sodden);
const FOAM: Material = material(0xcdeaea).glow(1.0).outline(0.0);

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("bridge_stump_u", [1, 2], stump_front).in_boxes(&STUMP).shadowless().one(),
        prop("bridge_stump_back_u", [1, 2], stump_back).in_boxes(&STUMP_BACK).shadowless().one(),
        prop("bridge_wreck", [2, 2], wreck).shadowless().one(),
    ]
}

/// Wood that darkens towards the waterline.
fn sodden(point: &SurfacePoint) -> Vec3 {
    grain(point).lerp(rgb(0x36606c), 0.75 * smoothstep(0.13, -0.02, point.at.z))
}

/// Runs `build` with its u axis starting at `root`, turned by `yaw`, tipped down by `dip` and rolled.
fn aimed(m: &mut Model, root: [f32; 3], [yaw, dip, roll]: [f32; 3], build: impl FnOnce(&mut Model)) {
    m.rotated(root, Quat::from_euler(EulerRot::ZYX, yaw, dip, roll), build);
}

/// A plank from the origin along u, whose far end is splintered.
fn snapped_plank(m: &mut Model, length: f32, half_width: f32, wood: Material) {
    let (wood, sound) = (wood.times(m.rng.range(0.85, 1.12)), (length - 0.2).max(0.05));
    m.block([0.0, -half_width, -0.06], [sound, half_width, 0.0], wood);
    for v in linspace(-half_width, half_width, 4).take(3) {
        let (tip, width) = (sound + m.rng.range(0.05, 0.24), half_width / 1.5);
        for (z, material) in [(-0.005, PALE_WOOD.times(1.08)), (-0.045, wood)] {
            m.surface([1, 1], material, |s, t| {
                vec3(sound - 0.02 + (tip - sound) * s, v + width * (0.5 + (t - 0.5) * (1.15 - s)), z)
            });
        }
    }
}

/// A pole that ends in pale splinters at `to`.
fn snapped_pole(m: &mut Model, from: [f32; 3], to: [f32; 3], radius: f32, wood: Material) {
    let (from, to) = (Vec3::from(from), Vec3::from(to));
    m.rod(from, to, radius, wood);
    let ahead = (to - from).normalize();
    let (side, up) = ahead.any_orthonormal_pair();
    for out in ring(4) {
        let root = to + (side * out.x + up * out.y) * radius * 0.5;
        let tip = root + ahead * m.rng.range(0.07, 0.2);
        m.tube(&[root.extend(radius * 0.55), tip.extend(0.004)], PALE_WOOD.times(1.12));
    }
}

/// A rope through `path`, whose last end has come apart into strands.
fn frayed_rope(m: &mut Model, path: &[[f32; 3]]) {
    m.tube(&path.iter().map(|&at| Vec3::from(at).extend(0.024)).collect::<Vec<_>>(), ROPE);
    let end = Vec3::from(path[path.len() - 1]);
    for out in ring(3) {
        m.rod(end, end + (out * 0.055).with_z(-0.13), 0.011, ROPE.outline(0.5));
    }
}

/// A post with rope lashed round it.
fn lashed_post(m: &mut Model, foot: [f32; 3], lean: [f32; 2], height: f32) {
    aimed(m, foot, [0.0, lean[0], lean[1]], |m| {
        m.cylinder(Vec3::ZERO, 0.075, height, WOOD.times(0.85));
        for z in [0.14, 0.2, 0.26] {
            m.torus([0.0, 0.0, height - z], 0.078, 0.023, ROPE);
        }
    });
}

/// The end of the deck, with the break towards +u. `hang` scales how far things dangle under the gap.
fn stump(m: &mut Model, hang: f32) {
    m.in_decal(|m| m.slab([0.42, 0.0, -0.03], [0.08, 1.0], 0.04, DARK_WOOD.times(1.15)));
    for (v, end) in [(-0.62, 1.2), (0.66, 1.08)] {
        snapped_pole(m, [0.56, v, -0.14], [end, v, -0.14 - 0.22 * hang], 0.08, DARK_WOOD);
    }
    let planks =
        [(0.5, 0.1), (0.85, 0.3), (0.32, 0.05), (0.62, -0.14), (0.9, 0.45), (0.4, 0.15), (0.7, 0.22)];
    for (v, (length, dip)) in linspace(-0.84, 0.84, 7).zip(planks) {
        let (yaw, roll) = (m.rng.range(-0.1, 0.1), m.rng.range(-0.12, 0.12));
        aimed(m, [0.5, v, 0.0], [yaw, dip * hang, roll], |m| snapped_plank(m, length, 0.125, WOOD));
    }

    lashed_post(m, [-0.36, -1.01, 0.0], [0.04, 0.04], 0.95);
    lashed_post(m, [0.36, -1.01, 0.0], [0.42, 0.12], 0.9);
    snapped_pole(m, [-0.4, -1.05, 0.76], [0.98, -1.1, 0.58], 0.042, WOOD);
    frayed_rope(
        m,
        &[
            [-0.36, -1.05, 0.42],
            [0.1, -1.05, 0.28],
            [0.52, -1.05, 0.36],
            [1.1, -1.1, 0.05],
            [1.3, -1.1, -0.6 * hang],
        ],
    );

    lashed_post(m, [-0.36, 1.05, -0.15], [-0.03, -0.05], 1.05);
    snapped_pole(m, [0.36, 1.05, -0.15], [0.56, 1.17, 0.42], 0.075, WOOD.times(0.85));
    snapped_pole(m, [-0.4, 1.12, 0.72], [0.14, 1.14, 0.62], 0.042, WOOD);
    snapped_pole(m, [0.5, 1.22, 0.28], [1.15, 1.24, -0.25], 0.042, WOOD);
    frayed_rope(
        m,
        &[[-0.36, 1.12, 0.4], [0.05, 1.14, 0.18], [0.48, 1.2, 0.2], [0.7, 1.28, -0.3], [0.72, 1.28, -1.0]],
    );
}

/// One plank still hangs by its rope from this end.
fn stump_front(m: &mut Model) {
    stump(m, 1.0);
    let knot = [1.24, -0.6, -0.65];
    m.rod([1.14, -0.62, -0.3], knot, 0.022, ROPE);
    m.torus(knot, 0.09, 0.025, ROPE);
    aimed(m, [1.24, -0.6, -0.58], [0.3, 1.45, 0.3], |m| snapped_plank(m, 0.85, 0.11, WOOD));
    frayed_rope(m, &[[1.0, 0.66, -0.3], [1.06, 0.62, -0.7], [1.02, 0.66, -1.1]]);
}

/// The deck would hide anything that hung far under this end, so little does.
fn stump_back(m: &mut Model) {
    m.transformed(Affine3A::from_scale(vec3(-1.0, 1.0, 1.0)), |m| stump(m, 0.5));
}

fn wreck(m: &mut Model) {
    let beam = SODDEN_WOOD.times(0.72);
    snapped_pole(m, [0.75, -0.5, -0.1], [-0.55, -0.3, 0.72], 0.1, beam);
    snapped_pole(m, [-0.75, 0.72, -0.08], [-0.45, -0.62, 0.4], 0.085, beam);
    snapped_pole(m, [0.62, -0.62, -0.1], [0.72, -0.7, 0.55], 0.07, SODDEN_WOOD);

    // A piece of the deck is still lashed together, and lies against the beams.
    aimed(m, [0.2, 0.62, -0.06], [-1.75, -0.42, 0.14], |m| {
        for (v, length) in linspace(-0.4, 0.4, 4).zip([0.95, 1.2, 0.8, 1.05]) {
            m.at([0.0, v, 0.0], 1.0, |m| snapped_plank(m, length, 0.12, SODDEN_WOOD));
        }
        m.rod([0.45, -0.58, 0.03], [0.45, 0.58, 0.03], 0.045, beam);
        for v in [-0.4, 0.4] {
            m.tube(&[[0.36, v, 0.0, 0.024], [0.45, v, 0.08, 0.024], [0.54, v, 0.0, 0.024]], ROPE);
        }
    });
    aimed(m, [0.85, 0.15, 0.0], [1.9, -0.1, 0.2], |m| snapped_plank(m, 0.7, 0.09, SODDEN_WOOD));
    aimed(m, [0.05, 0.85, 0.0], [3.3, -0.2, 0.0], |m| snapped_plank(m, 0.6, 0.09, SODDEN_WOOD));
    let rope = [[-0.4, -0.3, 0.73], [-0.5, -0.05, 0.4], [-0.45, 0.2, 0.2], [-0.4, 0.5, 0.0]];
    m.tube(&rope.map(|at| Vec3::from(at).extend(0.024)), ROPE);

    m.in_decal(|m| {
        for (u, v, radius) in [(0.64, -0.55, 0.25), (-0.72, 0.58, 0.2), (0.2, 0.42, 0.55), (0.78, 0.3, 0.2)] {
            for (start, grow) in [(0.85, 1.0), (0.2, 1.0), (0.0, 1.3)] {
                m.surface([10, 1], FOAM, |s, t| {
                    vec3(u, v, 0.0) + on_circle(start + 0.27 * s) * (radius * grow + 0.16 * t * s * (1.0 - s))
                });
            }
        }
    });
}
