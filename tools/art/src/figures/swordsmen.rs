//! The people who fight.

use glam::vec3;

use super::body::{Person, TANNED_SKIN, cloth, robed, streamer};
use super::face::{BLACK_HAIR, hair, stern, topknot};
use super::gear::{gourd, headband, sword, sword_trail};
use super::pose::Motion;
use crate::model::palette::*;

pub const HERO: Person = Person {
    hem: 0.2,
    cuff: 0.06,
    runs: true,
    trousers: cloth(0x34487c),
    shoes: cloth(0x6c4830),
    on_head: |m, pose| {
        hair(m, BLACK_HAIR, 0.5);
        headband(m, RED.glow(0.3));
        m.sphere([0.98, 0.0, 0.58], 0.13, JADE);
        m.sphere([-0.5, 0.0, 1.08], 0.3, BLACK_HAIR);
        m.torus([-0.45, 0.0, 0.98], 0.27, 0.1, RED);
        streamer(m, pose, vec3(-0.75, 0.0, 1.15), [1.25, 0.34], BLACK_HAIR);
        for side in [-0.3, 0.3] {
            streamer(m, pose, vec3(-0.8, side * 1.2, 0.9), [1.1, 0.1], RED);
            m.tube(
                &[
                    [0.6, side * 2.7, 0.35, 0.14],
                    [0.62, side * 2.95, -0.2, 0.1],
                    [0.55, side * 2.6, -0.75, 0.02],
                ],
                BLACK_HAIR,
            );
        }
    },
    on_body: |m, pose| {
        let (mouth, tip) = (vec3(-0.17, -0.17, 0.38), vec3(-0.2, 0.2, -0.14));
        m.rod(mouth, tip, 0.03, DARK_WOOD);
        m.sphere(tip, 0.036, GOLD);
        m.torus([0.0, 0.0, 0.36], 0.11, 0.04, RED.glow(0.2));
        gourd(m, vec3(0.02, 0.22, -0.08));
        if !matches!(pose.motion, Motion::Attack(_)) {
            m.sphere(mouth, 0.048, GOLD);
            m.rod(mouth, mouth.lerp(tip, -0.3), 0.022, RED);
            m.sphere(mouth.lerp(tip, -0.3), 0.03, GOLD);
        }
    },
    in_hand: |m, pose| {
        if matches!(pose.motion, Motion::Attack(_)) {
            sword(m);
            sword_trail(m, pose);
        }
    },
    ..robed(0x3c7cc8, 0xfaf4e4, 0xd84434)
};

pub const BANDIT: Person = Person {
    skin: TANNED_SKIN,
    face: stern,
    girth: 1.15,
    hem: 0.14,
    cuff: 0.055,
    runs: true,
    trousers: cloth(0x6c5844),
    on_head: |m, pose| {
        hair(m, BLACK_HAIR, 0.2);
        topknot(m, BLACK_HAIR, SOOT);
        headband(m, STRAW);
        streamer(m, pose, vec3(-1.05, 0.0, 0.3), [0.9, 0.16], STRAW);
        m.ellipsoid([0.14, 0.0, -0.58], [0.86, 0.9, 0.42], cloth(0x3c3440));
    },
    in_hand: |m, pose| {
        m.rod([0.0, 0.0, -0.08], [0.0, 0.0, 0.06], 0.02, DARK_WOOD);
        m.ellipsoid([0.0, 0.0, 0.06], [0.05, 0.05, 0.018], GOLD);
        m.tube(
            &[
                [0.0, 0.0, 0.07, 0.024],
                [0.01, 0.0, 0.25, 0.036],
                [0.0, 0.0, 0.38, 0.045],
                [-0.05, 0.0, 0.47, 0.0],
            ],
            STEEL,
        );
        sword_trail(m, pose);
    },
    ..robed(0x54485c, 0x9c7c54, 0xb03830)
};
