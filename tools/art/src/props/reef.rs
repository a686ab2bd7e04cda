//! Corals and kelp, for the river bed.

use glam::{Quat, Vec3, vec3};

use super::design::{PropDesign, prop};
use crate::model::Model;
use crate::model::material::{Material, material, mottled, ribbed};
use crate::noise::{linspace, on_circle, ring};

const REEF_ROCK: Material = material(0x8ca4ac).with(mottled);
/// The direction along the ground that runs from left to right on screen.
const ACROSS: Vec3 = vec3(0.707, -0.707, 0.0);

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("coral_1", [1, 1], branching_coral).one(),
        prop("coral_2", [1, 1], fan_coral).one(),
        prop("coral_3", [1, 1], tube_coral).one(),
        prop("kelp_1", [1, 1], |m| kelp(m, 2.1, 0x4cb878)).one(),
        prop("kelp_2", [1, 1], |m| kelp(m, 1.5, 0x9cc050)).one(),
    ]
}

fn footing(m: &mut Model) {
    m.rock([0.0, 0.0, 0.02], [0.34, 0.34, 0.18], 2.5, REEF_ROCK);
    for at in [[0.3, 0.1, 0.02], [0.05, 0.33, 0.02]] {
        m.rock(at, [0.11, 0.11, 0.1], 2.5, REEF_ROCK.times(1.12));
    }
}

/// A branch that forks `forks` more times, and has pale tips.
fn branch(m: &mut Model, root: Vec3, length: Vec3, forks: u8, coral: Material) {
    let (tip, radius) = (root + length, 0.028 + 0.012 * f32::from(forks));
    m.tube(&[root.extend(radius + 0.01), tip.extend(radius)], coral);
    if forks == 0 {
        return m.sphere(tip, 0.038, material(0xffd4c0).glow(0.7).outline(0.5));
    }
    let spread = ACROSS.rotate_z(m.rng.range(-0.9, 0.9)) * 0.55;
    for side in [spread, -spread] {
        let heading = (length.normalize() + side + Vec3::Z * 0.35).normalize();
        let next = heading * length.length() * m.rng.range(0.7, 0.95);
        branch(m, tip, next, forks - 1, coral);
    }
}

fn branching_coral(m: &mut Model) {
    footing(m);
    let coral = material(0xf4584c).glow(0.35).outline(0.7);
    branch(m, vec3(-0.05, -0.05, 0.1), Vec3::Z * 0.36, 3, coral);
    for side in [-1.0, 1.0] {
        branch(m, vec3(0.1, 0.1, 0.08), (ACROSS * side * 0.16).with_z(0.2), 2, coral.times(1.08));
    }
    m.point_light([0.0, 0.0, 0.6], 1.8, [220, 120, 110]);
}

fn fan_coral(m: &mut Model) {
    footing(m);
    for (root, size, lean, colour) in
        [(vec3(-0.1, -0.06, 0.12), 1.1, 0.015, 0xc880ec), (vec3(0.22, 0.1, 0.08), 0.62, -0.03, 0xfc94c0)]
    {
        let point = |s: f32, t: f32| {
            let out = on_circle(0.25 + lean + (s - 0.5) * 0.3);
            let reach = size * t * (1.0 - 1.1 * (s - 0.5).powi(2) + 0.04 * (s * 25.0).cos());
            root + (ACROSS * out.x * 0.85).with_z(out.y) * reach
                + vec3(0.03, 0.03, 0.0) * t * (s * 12.0).sin()
        };
        let fan = material(colour).glow(0.45);
        m.surface([32, 4], fan.times(0.7).outline(0.4), |s, t| point(s, 0.3 + 0.62 * t));
        // Each rank of veins forks from the one below it.
        for (rank, [from, to]) in [[0.0, 0.34], [0.34, 0.58], [0.58, 0.8], [0.8, 1.0]].into_iter().enumerate()
        {
            let (count, radius) = (3_u8 << rank, 0.032 - 0.006 * rank as f32);
            for vein in 0..count {
                let root = point((f32::from(vein / 2) * 2.0 + 1.0) / f32::from(count), from);
                let tip = point((f32::from(vein) + 0.5) / f32::from(count), to);
                m.rod(root, tip, radius, fan.times(0.95 + 0.08 * rank as f32).outline(0.5));
            }
        }
    }
    m.point_light([0.0, 0.0, 0.6], 1.8, [180, 120, 220]);
}

fn tube_coral(m: &mut Model) {
    footing(m);
    let tubes = ring(6).zip([0.4, 0.3, 0.55, 0.75, 0.85, 0.6]).chain([(Vec3::ZERO, 0.95)]);
    for (out, height) in tubes {
        let coral = material(m.rng.pick(&[0xfca444, 0xf8bc50])).with(ribbed).glow(0.35);
        m.rotated(out * 0.16, Quat::from_scaled_axis(Vec3::Z.cross(out) * 0.26), |m| {
            m.lathe(
                Vec3::ZERO,
                &[[0.05, 0.0], [0.085, height * 0.5], [0.08, height * 0.85], [0.1, height]],
                coral,
            );
            m.torus([0.0, 0.0, height], 0.09, 0.024, material(0xffecb0).glow(0.7));
            m.cylinder([0.0, 0.0, height - 0.03], 0.08, 0.02, material(0xb04830));
        });
    }
    m.point_light([0.0, 0.0, 0.6], 1.8, [220, 170, 90]);
}

/// Wavy ribbons of the colour `0xRRGGBB`, with floats at their feet.
fn kelp(m: &mut Model, height: f32, colour: u32) {
    m.rock(Vec3::ZERO, [0.3, 0.3, 0.13], 2.5, REEF_ROCK);
    for (out, share) in ring(7).zip([0.55, 0.4, 0.7, 0.9, 1.0, 0.8, 0.65]) {
        let (phase, tone) = (m.rng.range(0.0, 6.0), m.rng.range(0.8, 1.15));
        let stem = |t: f32| {
            let sway = (phase + t * share * height * 4.5).sin() * 0.1 * t.sqrt();
            (out * (0.12 + 0.2 * t) + ACROSS * sway).with_z(0.05 + t * share * height)
        };
        let blade = material(colour).times(tone).glow(0.35).outline(0.7);
        m.surface([2, 28], blade, |s, t| {
            let width = (t * (1.0 - t)).max(0.0).sqrt() * 0.36 * (1.0 + 0.18 * (t * share * 34.0).sin());
            stem(t) + ACROSS.rotate_z(0.6 * (phase + t * 5.0).sin()) * (s - 0.5) * width
        });
        let rib: Vec<_> = linspace(0.0, 0.92, 10).map(|t| stem(t).extend(0.018 - 0.01 * t)).collect();
        m.tube(&rib, blade.times(1.25).outline(0.0));
        m.sphere(stem(0.14) + vec3(0.03, 0.03, 0.0), 0.04, material(0xe4e480).glow(0.5));
    }
}
