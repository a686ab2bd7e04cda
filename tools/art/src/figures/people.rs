//! The list of the main cast, and the models of those who do not fight.

use glam::{Vec3, vec3};

use super::body::{Person, TANNED_SKIN, cloth, robed, streamer};
use super::design::{Body, FigureDesign};
use super::face::{
    BLACK_HAIR, BROWN_HAIR, WHITE_HAIR, beard, bushy_brows, gentle, hair, hair_material, lively_brows,
    moustache, serene, stern, topknot,
};
use super::gear::{basket, beads, blossom, cape, gourd, headband, staff, straw_hat};
use super::pose::Gesture::{Bow, Cry, Give, Point};
use super::pose::Mood::{Happy, Sad, Surprised};
use super::swordsmen::{BANDIT, HERO};
use crate::model::material::{material, weave};
use crate::model::palette::*;
use crate::noise::{linspace, on_circle, ring};

pub fn all() -> Vec<FigureDesign> {
    let figure =
        |id, person, stride, frames| FigureDesign::new(id, Body::Person(Box::new(person)), stride, frames);
    let villager = |id, person| figure(id, person, 0.9, [2, 6, 0, 0]);
    vec![
        figure("hero", HERO, 2.0, [4, 8, 5, 4]).acting(&[Give, Bow, Point], &[Happy, Surprised]),
        villager("elder", ELDER).acting(&[Give, Bow, Point], &[Happy, Sad]),
        villager("herbalist", HERBALIST),
        villager("innkeeper", INNKEEPER).acting(&[Give], &[]),
        villager("guard", GUARD),
        villager("magistrate", MAGISTRATE).acting(&[Point], &[Surprised]),
        villager("monk", MONK).acting(&[Bow], &[]),
        villager("ferryman", FERRYMAN),
        villager("merchant", MERCHANT),
        FigureDesign { height: 1.45, stride: 0.7, ..villager("child", CHILD) }
            .acting(&[Give, Cry], &[Happy, Sad]),
        villager("fisher", FISHER),
        villager("hermit", HERMIT),
        figure("bandit", BANDIT, 1.6, [2, 6, 5, 3]),
    ]
}

const ELDER: Person = Person {
    size: 0.95,
    face: serene,
    has_staff: true,
    on_head: |m, pose| {
        hair(m, WHITE_HAIR, 0.0);
        topknot(m, WHITE_HAIR, DARK_WOOD);
        lively_brows(m, WHITE_HAIR, pose.motion);
        beard(m, WHITE_HAIR, 0.3, 0.95);
    },
    in_hand: |m, _| {
        staff(m, 0.4, DARK_WOOD);
        m.tube(
            &[
                [0.0, 0.0, 0.36, 0.022],
                [0.02, 0.0, 0.5, 0.04],
                [0.11, 0.0, 0.5, 0.035],
                [0.11, 0.0, 0.42, 0.02],
            ],
            DARK_WOOD,
        );
    },
    ..robed(0x9c7048, 0xe8d4a4, 0x54402c)
};

const HERBALIST: Person = Person {
    size: 0.96,
    girth: 0.9,
    face: gentle,
    skirt: cloth(0x4c9c70),
    cuff: 0.08,
    on_head: |m, pose| {
        hair(m, BROWN_HAIR, 0.35);
        blossom(m, vec3(0.62, 0.66, 0.7), CREAM);
        for t in linspace(0.0, 1.0, 6) {
            m.sphere(
                [0.1 + 0.3 * t, -0.92 + 0.1 * pose.sway * t + 0.25 * t, -0.5 - 1.15 * t],
                0.24 - 0.09 * t,
                BROWN_HAIR,
            );
        }
    },
    on_body: |m, _| {
        basket(m, vec3(-0.27, 0.0, 0.02), 1.0);
        for out in ring(9) {
            m.leaf(vec3(-0.29, 0.0, 0.3), out.with_z(1.3) * 0.17, 0.09, Vec3::Z, LEAF);
        }
    },
    ..robed(0xcce4a4, 0xfaf4e4, 0xe8b848)
};

const INNKEEPER: Person = Person {
    face: gentle,
    girth: 1.05,
    skirt: cloth(0xb83850),
    on_head: |m, _| {
        hair(m, BLACK_HAIR, 0.1);
        m.ellipsoid([-0.3, 0.0, 1.15], [0.5, 0.62, 0.42], BLACK_HAIR);
        m.rod([-0.2, -1.05, 1.35], [-0.2, 0.9, 1.05], 0.045, GOLD);
        blossom(m, vec3(0.45, -0.65, 0.88), RED);
        m.mirrored(Vec3::Y, |m| m.sphere([0.15, 1.05, -0.58], 0.09, JADE));
    },
    on_body: |m, _| {
        m.surface([6, 2], cloth(0xfaf4e4), |s, t| {
            (on_circle(0.24 * s - 0.12) * (0.17 + 0.1 * t)).with_z(0.03 - 0.3 * t)
        });
    },
    in_hand: |m, _| {
        m.rod(Vec3::ZERO, [0.03, 0.0, 0.12], 0.012, DARK_WOOD);
        m.ellipsoid([0.05, 0.0, 0.2], [0.02, 0.1, 0.1], cloth(0xfce8c0));
    },
    ..robed(0xf08c94, 0xfce8c0, 0x38847c)
};

const GUARD: Person = Person {
    face: stern,
    girth: 1.12,
    hem: 0.24,
    cuff: 0.06,
    skirt: material(0x8890a0).with(weave),
    trousers: cloth(0x843028),
    on_head: |m, pose| {
        hair(m, BLACK_HAIR, 0.0);
        m.lathe(
            [-0.05, 0.0, 0.45],
            &[[1.25, 0.0], [1.02, 0.18], [0.7, 0.62], [0.12, 0.85], [0.05, 1.1]],
            IRON.times(1.6),
        );
        m.torus([-0.05, 0.0, 0.52], 1.12, 0.08, GOLD);
        streamer(m, pose, vec3(-0.1, 0.0, 1.55), [0.6, 0.22], RED);
    },
    on_body: |m, _| {
        m.ellipsoid([0.03, 0.0, 0.22], [0.14, 0.16, 0.13], IRON.times(1.6));
        m.ellipsoid([0.16, 0.0, 0.22], [0.02, 0.06, 0.06], GOLD);
        m.mirrored(Vec3::Y, |m| m.ellipsoid([0.0, 0.19, 0.31], [0.09, 0.1, 0.06], IRON.times(1.6)));
    },
    in_hand: |m, _| {
        staff(m, 0.75, DARK_WOOD);
        m.tube(&[[0.0, 0.0, 0.62, 0.055], [0.0, 0.0, 0.73, 0.02]], RED);
        m.tube(&[[0.0, 0.0, 0.73, 0.012], [0.0, 0.0, 0.8, 0.036], [0.0, 0.0, 0.95, 0.0]], STEEL);
    },
    ..robed(0xbc3c30, 0xe0b050, 0x403640)
};

const MAGISTRATE: Person = Person {
    face: stern,
    girth: 1.15,
    cuff: 0.125,
    on_head: |m, _| {
        hair(m, BLACK_HAIR, 0.0);
        m.ellipsoid([-0.05, 0.0, 0.68], [1.02, 1.02, 0.55], SOOT.gloss(0.2));
        m.ellipsoid([-0.35, 0.0, 1.1], [0.55, 0.68, 0.55], SOOT.gloss(0.2));
        m.mirrored(Vec3::Y, |m| m.ellipsoid([-0.6, 1.25, 0.8], [0.06, 0.62, 0.2], SOOT));
        m.sphere([0.88, 0.0, 0.8], 0.13, JADE);
        beard(m, BLACK_HAIR, 0.13, 0.55);
    },
    on_body: |m, _| {
        m.slab([0.155, 0.0, 0.15], [0.012, 0.075], 0.13, GOLD);
        m.torus([0.0, 0.0, 0.04], 0.2, 0.022, JADE);
    },
    in_hand: |m, _| m.slab([0.03, 0.0, 0.0], [0.01, 0.035], 0.26, CREAM),
    ..robed(0x7c3c8c, 0xe8c060, 0x403640)
};

const MONK: Person = Person {
    has_staff: true,
    face: serene,
    on_head: |m, _| {
        for (y, x) in [-0.16, 0.0, 0.16].into_iter().flat_map(|y| [(y, 0.55), (y, 0.7)]) {
            m.sphere(vec3(x, y, (0.95 - x * x - y * y).sqrt()), 0.04, WOOD.outline(0.0));
        }
    },
    on_body: |m, _| {
        m.tube(
            &[
                [-0.1, -0.1, 0.05, 0.06],
                [-0.08, 0.1, 0.3, 0.075],
                [0.06, 0.11, 0.3, 0.075],
                [0.1, -0.1, 0.05, 0.06],
            ],
            cloth(0xb83c2c),
        );
        beads(m, 1.1, DARK_WOOD.gloss(0.4));
    },
    in_hand: |m, _| {
        staff(m, 0.66, DARK_WOOD);
        for out in ring(12) {
            m.sphere([0.0, out.x * 0.07, 0.73 + out.y * 0.08], 0.02, GOLD);
        }
    },
    ..robed(0xeca038, 0xf8dca0, 0xb83c2c)
};

const FERRYMAN: Person = Person {
    skin: TANNED_SKIN,
    hem: 0.16,
    cuff: 0.06,
    shoes: CANE,
    trousers: cloth(0x586878),
    on_head: |m, _| {
        hair(m, hair_material(0x787880), 0.0);
        straw_hat(m, 1.6);
        beard(m, hair_material(0x909098), 0.2, 0.25);
    },
    on_body: |m, _| cape(m, STRAW.times(0.85)),
    in_hand: |m, _| {
        staff(m, 0.6, WOOD);
        m.ellipsoid([0.0, 0.0, 0.72], [0.02, 0.065, 0.2], WOOD);
    },
    ..robed(0x587484, 0xc8ccc0, 0x9c7048)
};

const MERCHANT: Person = Person {
    face: serene,
    girth: 1.45,
    on_head: |m, _| {
        hair(m, BLACK_HAIR, 0.0);
        m.lathe([-0.08, 0.0, 0.5], &[[1.02, 0.0], [0.92, 0.4], [0.5, 0.72], [0.0, 0.8]], cloth(0x70342c));
        headband(m, GOLD);
        m.sphere([-0.08, 0.0, 1.38], 0.16, RED);
        moustache(m, BLACK_HAIR, 0.25);
    },
    on_body: |m, _| m.ellipsoid([-0.27, 0.0, 0.24], [0.14, 0.2, 0.17], cloth(0xc88c40)),
    in_hand: |m, _| m.ellipsoid([0.04, 0.0, -0.1], [0.07, 0.07, 0.08], RED),
    ..robed(0x28847c, 0xf0c858, 0x70342c)
};

const CHILD: Person = Person {
    size: 0.74,
    face: gentle,
    hem: 0.1,
    cuff: 0.06,
    trousers: cloth(0x58a878),
    on_head: |m, _| {
        hair(m, BLACK_HAIR, 0.3);
        m.mirrored(Vec3::Y, |m| {
            m.sphere([0.0, 0.82, 0.98], 0.36, BLACK_HAIR);
            m.sphere([0.22, 0.72, 0.78], 0.2, RED);
        });
    },
    in_hand: |m, _| {
        m.rod(Vec3::ZERO, [0.1, -0.05, 0.4], 0.01, CANE);
        for t in linspace(0.45, 1.0, 4) {
            m.sphere(vec3(0.1, -0.05, 0.4) * t, 0.045, RED.gloss(0.8));
        }
    },
    ..robed(0xe85040, 0xf8d060, 0xf8d060)
};

const FISHER: Person = Person {
    skin: TANNED_SKIN,
    hem: 0.1,
    cuff: 0.05,
    shoes: TANNED_SKIN,
    trousers: cloth(0x3c5c88),
    on_head: |m, pose| {
        hair(m, BROWN_HAIR, 0.3);
        topknot(m, BROWN_HAIR, INDIGO);
        headband(m, cloth(0x58a8d0));
        streamer(m, pose, vec3(-1.05, 0.0, 0.3), [0.8, 0.14], cloth(0x58a8d0));
    },
    on_body: |m, _| basket(m, vec3(-0.12, 0.22, -0.16), 0.65),
    in_hand: |m, _| {
        m.tube(
            &[[0.0, 0.0, -0.15, 0.016], [0.0, 0.0, 0.5, 0.013], [0.16, 0.06, 0.9, 0.008]],
            CANE.outline(0.6),
        );
        m.rod([0.16, 0.06, 0.9], [0.22, 0.06, 0.5], 0.004, CREAM.outline(0.0));
        m.ellipsoid([0.22, 0.06, 0.42], [0.04, 0.03, 0.1], material(0xf08840).gloss(0.5));
    },
    ..robed(0xe8dcc0, 0x58a8d0, 0x3c5c88)
};

const HERMIT: Person = Person {
    cuff: 0.12,
    girth: 0.9,
    on_head: |m, pose| {
        hair(m, WHITE_HAIR, 0.35);
        for side in [-0.6, 0.0, 0.6] {
            streamer(m, pose, vec3(-0.65, side, 0.0), [1.5, 0.38], WHITE_HAIR);
        }
        m.lathe([-0.1, 0.0, 1.0], &[[0.2, 0.0], [0.3, 0.25], [0.0, 0.45]], JADE);
        bushy_brows(m, WHITE_HAIR);
        beard(m, WHITE_HAIR, 0.2, 1.4);
    },
    on_body: |m, _| cape(m, LEAF),
    in_hand: |m, _| {
        m.tube(
            &[
                [0.0, 0.0, -0.46, 0.016],
                [0.01, 0.0, 0.1, 0.022],
                [-0.03, -0.02, 0.5, 0.026],
                [0.08, -0.02, 0.75, 0.03],
            ],
            BARK,
        );
        gourd(m, vec3(0.12, -0.02, 0.54));
    },
    ..robed(0xc8d4dc, 0x506478, 0x506478)
};
