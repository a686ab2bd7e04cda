//! The bandit chief's sworn brothers.

use glam::{Quat, Vec3};

use super::body::{Person, TANNED_SKIN, cloth, robed, streamer};
use super::face::{BLACK_HAIR, gentle, hair, stern, topknot};
use super::townsfolk::{LINEN, TIGER, apron, tiger_stripes};
use crate::model::material::Material;
use crate::model::palette::*;

const SCARF: Material =
    TIGER.with(|point| if (point.uv.y * 6.0).fract() < 0.3 { SOOT.colour } else { point.colour });

pub const SECOND_TIGER: Person = Person {
    size: 0.94,
    stretch: 1.2,
    girth: 0.72,
    skin: TANNED_SKIN,
    face: stern,
    hem: 0.1,
    cuff: 0.045,
    trousers: cloth(0xc8b890),
    on_head: |m, _| {
        hair(m, BLACK_HAIR, 0.1);
        m.at(Vec3::Z * 0.1, 0.8, |m| topknot(m, BLACK_HAIR, TIGER));
        m.ellipsoid([0.86, -0.42, -0.05], [0.14, 0.3, 0.27], SOOT);
        m.rotated([0.0, 0.0, 0.24], Quat::from_rotation_x(0.5), |m| {
            m.torus(Vec3::ZERO, 1.0, 0.045, SOOT.outline(0.0));
        });
        let whisker = [
            [0.95, 0.03, -0.4, 0.06],
            [0.92, 0.42, -0.48, 0.09],
            [0.84, 0.9, -0.48, 0.06],
            [0.8, 1.15, -0.2, 0.02],
        ];
        m.mirrored(Vec3::Y, |m| m.tube(&whisker, BLACK_HAIR.outline(0.4)));
    },
    on_body: |m, pose| {
        let collar =
            TIGER.with(|point| if (point.uv.x * 9.0).fract() < 0.3 { SOOT.colour } else { point.colour });
        m.torus([0.01, 0.0, 0.33], 0.125, 0.062, collar);
        m.tube(
            &[
                [0.13, 0.06, 0.32, 0.05],
                [0.17, 0.08, 0.1, 0.06],
                [0.18, 0.09 + 0.03 * pose.sway, -0.16, 0.06],
            ],
            SCARF,
        );
        streamer(m, pose, [-0.15, -0.05, 0.34].into(), [0.52, 0.075], SCARF);
    },
    ..robed(0x3c7058, 0x403640, 0x403640)
};

pub const THIRD_TIGER: Person = Person {
    size: 0.92,
    stretch: 0.86,
    girth: 1.95,
    face: gentle,
    hem: 0.2,
    cuff: 0.07,
    trousers: cloth(0x6c5844),
    on_head: |m, _| {
        hair(m, BLACK_HAIR, 0.25);
        let pot = IRON.times(1.55).gloss(0.4).glow(0.15);
        m.rotated([-0.1, 0.0, 0.52], Quat::from_rotation_x(0.16), |m| {
            m.cylinder(Vec3::ZERO, 1.04, 0.9, pot);
            m.torus(Vec3::ZERO, 1.1, 0.1, pot.times(1.15));
            m.torus([0.0, 0.0, 0.88], 0.98, 0.07, pot.times(0.7));
            m.mirrored(Vec3::Y, |m| m.torus([0.0, 1.26, 0.3], 0.3, 0.08, pot.times(0.7)));
        });
    },
    on_body: |m, _| {
        m.ellipsoid([0.05, 0.0, 0.08], [0.28, 0.28, 0.26], LINEN);
        apron(m, 2.15, LINEN);
        m.torus([0.0, 0.0, 0.35], 0.16, 0.05, TIGER.with(tiger_stripes));
    },
    in_hand: |m, _| {
        m.rod([0.0, 0.0, -0.05], [0.0, 0.0, 0.52], 0.02, WOOD);
        m.rod([0.0, 0.0, 0.08], [0.0, 0.0, 0.42], 0.052, PALE_WOOD.glow(0.3));
    },
    ..robed(0xe8a440, 0xfaf4e4, 0x9c7048)
};
