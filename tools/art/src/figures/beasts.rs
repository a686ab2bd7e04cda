//! Monsters.

use glam::{Affine3A, Quat, Vec3, vec3};

use super::body::{DEFAULT_PERSON, Person, cloth, streamer};
use super::design::{Body, FigureDesign, MAX_HEIGHT};
use super::face::{demonic, hair, hair_material};
use super::gear::beads;
use super::pose::{Motion, interpolate_keys};
use crate::model::Model;
use crate::model::material::{Material, material, weave};
use crate::model::palette::{CREAM, GOLD, IRON, PORCELAIN, SOOT};
use crate::noise::{linspace, on_circle, ring};

pub fn all() -> Vec<FigureDesign> {
    let monster = |id, body, height, stride| FigureDesign {
        height,
        ..FigureDesign::new(id, body, stride, [2, 6, 5, 3])
    };
    vec![
        monster("boar", Body::Beast(boar), 1.2, 1.3),
        monster("crab", Body::Beast(crab), 1.1, 0.8),
        FigureDesign { frames: [4, 4, 5, 3], ..monster("cave_spirit", Body::Beast(cave_spirit), 1.8, 1.5) },
        monster("river_demon", Body::Person(Box::new(RIVER_DEMON)), MAX_HEIGHT, 1.1),
    ]
}

/// An animal's pose in one frame.
#[derive(Default)]
pub struct AnimalPose {
    /// The phase of the idle or walk cycle, as a unit vector.
    pub cycle: Vec3,
    /// 1 while walking, and 0 otherwise.
    pub walking: f32,
    /// The attack position, from -1 (drawn back) to 1 (striking).
    lunge: f32,
    /// How far it has collapsed, `0..1`.
    fallen: f32,
}

impl From<Motion> for AnimalPose {
    fn from(motion: Motion) -> Self {
        match motion {
            Motion::Idle(t) => Self { cycle: on_circle(t), ..Self::default() },
            Motion::Walk(t) => Self { cycle: on_circle(t), walking: 1.0, ..Self::default() },
            Motion::Attack(t) => {
                Self { lunge: interpolate_keys([-0.6, -1.0, 1.0, 0.8, 0.2], t), ..Self::default() }
            }
            Motion::Defeat(t) => Self { fallen: t, ..Self::default() },
            Motion::Gesture(..) | Motion::Mood(_) => Self::default(),
        }
    }
}

fn eyes(m: &mut Model, at: Vec3, radius: f32, white: Material) {
    m.mirrored(Vec3::Y, |m| {
        m.sphere(at, radius, white.glow(0.8));
        m.sphere(at + vec3(0.6, 0.15, 0.25) * radius, radius * 0.55, SOOT.outline(0.0));
    });
}

fn boar(m: &mut Model, motion: Motion) {
    const HIDE: Material = cloth(0x8c6048);
    let AnimalPose { cycle, walking, lunge, fallen } = motion.into();
    let middle = vec3(0.04 * lunge, 0.0, 0.38 + 0.03 * walking * cycle.y.abs() - 0.15 * fallen);
    let posture =
        Quat::from_rotation_x(1.35 * fallen) * Quat::from_rotation_y(0.06 * walking * cycle.x - 0.12 * lunge);
    m.rotated(middle, posture, |m| {
        m.ellipsoid([-0.12, 0.0, 0.0], [0.3, 0.21, 0.21], HIDE);
        m.ellipsoid([0.04, 0.0, 0.04], [0.24, 0.235, 0.26], HIDE.outline(0.8));
        for u in linspace(-0.3, 0.2, 8) {
            let root = vec3(u, 0.0, 0.27 - 0.9 * (u - 0.05).powi(2));
            m.tube(&[root.extend(0.06), (root + vec3(-0.07, 0.0, 0.15)).extend(0.0)], cloth(0x4c342c));
        }
        m.tube(
            &[
                [-0.4, 0.0, 0.06, 0.02],
                [-0.47, 0.03 * cycle.x, 0.1, 0.016],
                [-0.46, 0.06 * cycle.x, 0.19, 0.025],
            ],
            HIDE,
        );
        for (u, side) in [(0.13, 1.0), (0.13, -1.0), (-0.25, 1.0), (-0.25, -1.0)] {
            let phase = cycle * walking * side * f32::signum(u);
            let hoof = vec3(u + 0.11 * phase.x, 0.13 * side, 0.07 * (-phase.y).max(0.0) - 0.34);
            m.tube(&[vec3(u, 0.12 * side, -0.05).extend(0.09), hoof.extend(0.038)], HIDE.times(0.8));
            m.sphere(hoof, 0.045, SOOT);
        }
        m.rotated([0.2, 0.0, 0.02], Quat::from_rotation_y(0.04 * cycle.x - 0.35 * lunge), |m| {
            m.tube(
                &[[-0.04, 0.0, 0.02, 0.19], [0.12, 0.0, -0.02, 0.15], [0.27, 0.0, -0.07, 0.075]],
                HIDE.times(1.15),
            );
            m.ellipsoid([0.285, 0.0, -0.07], [0.03, 0.08, 0.068], cloth(0xe8a090));
            eyes(m, vec3(0.14, 0.095, 0.075), 0.034, if fallen > 0.0 { HIDE } else { material(0xffd060) });
            m.mirrored(Vec3::Y, |m| {
                m.sphere([0.31, 0.03, -0.06], 0.016, SOOT);
                m.tube(
                    &[[0.19, 0.08, -0.1, 0.03], [0.25, 0.15, -0.05, 0.026], [0.25, 0.16, 0.08, 0.0]],
                    CREAM.glow(0.5),
                );
                m.tube(
                    &[[0.02, 0.11, 0.13, 0.055], [0.02, 0.17, 0.21, 0.045], [0.04, 0.21, 0.29, 0.0]],
                    HIDE.times(0.8),
                );
            });
        });
    });
}

fn crab(m: &mut Model, motion: Motion) {
    const SHELL: Material = cloth(0xe05c3c).gloss(0.4);
    let AnimalPose { cycle, walking, lunge, fallen } = motion.into();
    let middle = vec3(0.03 * lunge, 0.0, 0.26 + 0.01 * cycle.x + 0.1 * fallen);
    m.rotated(
        middle,
        Quat::from_rotation_x(3.0 * fallen * fallen) * Quat::from_rotation_y(0.15 * lunge - 0.1),
        |m| {
            m.ellipsoid(Vec3::ZERO, [0.22, 0.29, 0.14], SHELL);
            m.ellipsoid([0.01, 0.0, -0.04], [0.21, 0.26, 0.12], cloth(0xf8dcb0));
            for out in ring(9) {
                let root = out * vec3(0.16, 0.22, 0.0) + Vec3::Z * 0.07;
                m.tube(&[root.extend(0.035), (root + out.with_z(1.0) * 0.06).extend(0.0)], SHELL.times(1.15));
            }
            eyes(m, vec3(0.17, 0.08, 0.22), 0.048, CREAM);
            m.mirrored(Vec3::Y, |m| {
                m.rod([0.14, 0.07, 0.05], [0.17, 0.08, 0.2], 0.02, SHELL);
                for (u, beat) in [(0.04, 1.0), (-0.07, -1.0), (-0.18, 1.0)] {
                    let step = cycle * walking * beat;
                    let foot = vec3(u * 1.4 + 0.07 * step.x, 0.42, 0.06 * (-step.y).max(0.0) - 0.24);
                    m.tube(
                        &[
                            [u * 0.7, 0.2, -0.03, 0.035],
                            [u * 1.2 + 0.03 * step.x, 0.38, 0.0, 0.032],
                            foot.extend(0.008).into(),
                        ],
                        SHELL.times(0.85),
                    );
                }
                let claw =
                    vec3(0.27 + 0.04 * lunge, 0.28 - 0.08 * lunge, 0.12 - 0.14 * lunge + 0.02 * cycle.x);
                m.rod([0.1, 0.2, -0.02], claw, 0.04, SHELL);
                m.rotated(claw, Quat::from_rotation_y(0.8 * lunge - 0.8), |m| {
                    m.ellipsoid(Vec3::ZERO, [0.11, 0.08, 0.1], SHELL.times(1.1));
                    m.mirrored(Vec3::Z, |m| {
                        m.tube(
                            &[
                                [0.04, 0.0, 0.04, 0.055],
                                [0.14, 0.0, 0.07, 0.038],
                                [0.21, 0.0, 0.035 - 0.03 * lunge, 0.0],
                            ],
                            cloth(0xf8a070),
                        );
                    });
                });
            });
        },
    );
}

/// A blue flame behind a stone mask. On defeat the flame goes out and only the mask remains.
fn cave_spirit(m: &mut Model, motion: Motion) {
    const FIRE: Material = material(0x68d8ec).glow(0.72);
    let AnimalPose { cycle, walking, lunge, fallen } = motion.into();
    let middle = vec3(0.12 * lunge, 0.0, (0.72 + 0.04 * cycle.y) * (1.0 - 0.88 * fallen));
    m.rotated(middle, Quat::from_rotation_y(0.15 * walking + 0.25 * lunge - 0.25 - fallen), |m| {
        m.transformed(Affine3A::from_scale(Vec3::splat(1.02 - fallen)), |m| {
            m.sphere(Vec3::ZERO, 0.26, FIRE);
            m.tube(
                &[
                    [0.0, 0.0, -0.08, 0.21],
                    [-0.02, 0.05 * cycle.x, -0.33, 0.11],
                    [-0.22, -0.08 * cycle.x, -0.48, 0.0],
                ],
                FIRE.times(0.85),
            );
            for (out, height) in ring(5).zip([0.4, 0.48, 0.56, 0.52, 0.45]) {
                let flicker = cycle.rotate_z(height * 40.0) * 0.05;
                let tip = (out * 0.12 + flicker - Vec3::X * 0.06).with_z(height + flicker.y);
                m.tube(
                    &[
                        (out * 0.1).with_z(0.08).extend(0.14),
                        (out * 0.15 - flicker).with_z(0.3).extend(0.08),
                        tip.extend(0.0),
                    ],
                    FIRE.times(1.2),
                );
            }
            for side in [-1.0, 1.0] {
                let hand = vec3(0.1 + 0.2 * lunge, side * (0.36 - 0.1 * lunge), 0.04 * side * cycle.x - 0.12);
                m.sphere(hand, 0.07, FIRE.times(1.2));
                m.tube(&[hand.extend(0.06), (hand + vec3(-0.03, 0.0, 0.18)).extend(0.0)], FIRE.times(1.2));
            }
        });
        let face = 0.17 * (1.0 - fallen);
        m.ellipsoid([face, 0.0, 0.0], [0.12, 0.19, 0.2], cloth(0xe8e4dc));
        m.ellipsoid([face + 0.1, 0.0, -0.1], [0.015, 0.05, 0.02 + 0.025 * lunge.abs()], SOOT);
        m.sphere([face + 0.085, 0.0, 0.125], 0.025, cloth(0xd84434));
        m.mirrored(Vec3::Y, |m| {
            m.tube(
                &[
                    [face + 0.11, 0.04, 0.0, 0.018],
                    [face + 0.095, 0.085, 0.025, 0.034],
                    [face + 0.07, 0.135, 0.07, 0.01],
                ],
                material(0x382868),
            );
            m.tube(&[[face, 0.11, 0.13, 0.045], [face + 0.02, 0.18, 0.28, 0.0]], cloth(0xe8e4dc));
        });
    });
}

const SCALES: Material = cloth(0x389c98).gloss(0.25);
const MANE: Material = hair_material(0xd8482c);

const RIVER_DEMON: Person = Person {
    size: 1.08,
    girth: 1.75,
    skin: SCALES.glow(0.4),
    face: demonic,
    robe: SCALES,
    skirt: cloth(0x40407c).with(weave),
    trim: GOLD,
    sash: cloth(0xb83030),
    trousers: SCALES,
    shoes: cloth(0x287074),
    hem: 0.2,
    cuff: 0.075,
    on_head: |m, pose| {
        hair(m, MANE, 0.3);
        for out in ring(9) {
            let root = vec3(-0.35, out.x * 0.8, out.y * 0.75);
            m.tube(&[root.extend(0.42), (root * 1.85 - Vec3::X * 0.2).extend(0.0)], MANE);
        }
        streamer(m, pose, vec3(-0.8, 0.0, 0.2), [1.5, 0.5], MANE);
        m.mirrored(Vec3::Y, |m| {
            m.tube(
                &[[0.5, 0.5, 0.65, 0.22], [0.55, 0.95, 1.15, 0.16], [0.5, 0.75, 1.7, 0.0]],
                CREAM.glow(0.4),
            );
            m.tube(&[[0.8, 0.3, -0.68, 0.1], [0.98, 0.38, -0.28, 0.0]], CREAM.glow(0.6));
        });
    },
    on_body: |m, pose| {
        m.ellipsoid([0.09, 0.0, 0.17], [0.17, 0.19, 0.17], cloth(0xc8dca8));
        beads(m, 1.6, PORCELAIN);
        m.tube(
            &[
                [-0.15, 0.0, -0.05, 0.1],
                [-0.3, 0.0, -0.2 - 0.5 * pose.hips.z, 0.07],
                [-0.39, 0.08 * pose.sway, -0.04 - 0.6 * pose.hips.z, 0.0],
            ],
            SCALES,
        );
        m.mirrored(Vec3::Y, |m| {
            m.ellipsoid([0.0, 0.29, 0.33], [0.13, 0.13, 0.08], GOLD);
            m.tube(&[[0.0, 0.31, 0.37, 0.045], [0.0, 0.42, 0.52, 0.0]], CREAM);
        });
    },
    in_hand: |m, _| {
        m.tube(&[[0.0, 0.0, -0.1, 0.025], [0.0, 0.0, 0.12, 0.04], [0.0, 0.0, 0.38, 0.075]], IRON);
        for (out, z) in ring(6).flat_map(|out| [(out * 0.058, 0.23), (out * 0.075, 0.34)]) {
            m.sphere(out.with_z(z), 0.02, GOLD);
        }
    },
    ..DEFAULT_PERSON
};
