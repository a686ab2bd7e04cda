//! The lesser characters, each known by a hat, a colour and the tool of a trade.

use glam::{FloatExt, Quat, Vec3, vec3};

use super::body::{Person, TANNED_SKIN, cloth, robed, streamer};
use super::design::{Body, FigureDesign};
use super::face::{
    BLACK_HAIR, BROWN_HAIR, WHITE_HAIR, beard, bushy_brows, gentle, hair, hair_material, moustache, serene,
    stern, topknot,
};
use super::gear::{beads, blossom, headband, staff};
use super::pose::{Gesture, Mood, Pose};
use super::tigers::{SECOND_TIGER, THIRD_TIGER};
use crate::model::Model;
use crate::model::material::{Material, SurfacePoint, ribbed};
use crate::model::palette::*;
use crate::noise::{linspace, on_circle, ring};

pub fn all() -> Vec<FigureDesign> {
    let adult = |id, person| FigureDesign {
        colours: 20,
        ..FigureDesign::new(id, Body::Person(Box::new(person)), 0.9, [2, 4, 0, 0])
    };
    let child = |id, person| FigureDesign { height: 1.45, stride: 0.7, ..adult(id, person) };
    vec![
        adult("chief", CHIEF),
        adult("captain", CAPTAIN),
        child("boy", BOY).acting(&[Gesture::Point, Gesture::Cry], &[Mood::Happy, Mood::Sad, Mood::Surprised]),
        adult("auntie", AUNTIE),
        adult("farmer", FARMER),
        adult("pilgrim", PILGRIM),
        adult("poet", POET),
        adult("storyteller", STORYTELLER),
        adult("porter", PORTER),
        adult("cook", COOK),
        child("novice", NOVICE),
        adult("netmender", NETMENDER),
        adult("pedlar", PEDLAR),
        adult("second_tiger", SECOND_TIGER),
        adult("third_tiger", THIRD_TIGER),
    ]
}

pub const LINEN: Material = cloth(0xfaf4e4).glow(0.4);
pub const TIGER: Material = cloth(0xf09430).glow(0.35);

pub fn tiger_stripes(point: &SurfacePoint) -> Vec3 {
    let zigzag = ((point.uv.x * 4.0).fract() - 0.5).abs();
    if (point.uv.y * 4.0 + zigzag).fract() < 0.45 - 0.55 * zigzag { SOOT.colour } else { point.colour }
}

/// A cloak that hangs `length` from the shoulders.
fn cloak(m: &mut Model, pose: &Pose, girth: f32, length: f32, material: Material) {
    m.surface([16, 8], material, |s, t| {
        let reach = (vec3(0.16, 0.2, 0.0) * girth + 0.13 * t) * (0.4 + 0.6 * (t * 5.0).min(1.0).sqrt());
        (on_circle(0.5 + (s - 0.5) * (0.6 - 0.16 * t)) * reach - Vec3::X * 0.2 * pose.wind * t)
            .with_z(0.42 - length * t)
    });
}

pub fn apron(m: &mut Model, girth: f32, material: Material) {
    m.surface([8, 3], material, |s, t| {
        let reach = vec3(0.13, 0.16, 0.0) * girth + 0.03 + 0.13 * t.powf(0.7);
        (on_circle(0.28 * s - 0.14) * reach).with_z(0.08 - 0.36 * t)
    });
}

/// A cloth over the hair, knotted at the nape.
fn headscarf(m: &mut Model, pose: &Pose, scarf: Material) {
    m.rotated(Vec3::ZERO, Quat::from_rotation_y(-0.5), |m| {
        m.lathe(Vec3::ZERO, &[[1.18, 0.2], [1.0, 0.7], [0.55, 1.1], [0.0, 1.22]], scarf);
        m.torus([0.0, 0.0, 0.2], 1.14, 0.07, LINEN.outline(0.4));
    });
    m.sphere([-1.2, 0.0, -0.05], 0.24, scarf);
    for side in [-0.22, 0.22] {
        streamer(m, pose, vec3(-1.2, side, -0.05), [0.8, 0.2], scarf);
    }
}

const CHIEF: Person = Person {
    size: 1.08,
    girth: 1.7,
    skin: TANNED_SKIN,
    face: gentle,
    hem: 0.14,
    cuff: 0.075,
    trousers: cloth(0x54402c),
    on_head: |m, _| {
        // The tiger's head is his hood.
        m.ellipsoid([-0.2, 0.0, 0.4], [1.1, 1.16, 0.9], TIGER.with(tiger_stripes));
        m.ellipsoid([0.78, 0.0, 0.72], [0.3, 0.42, 0.2], LINEN);
        m.sphere([1.02, 0.0, 0.82], 0.11, SOOT);
        m.mirrored(Vec3::Y, |m| {
            m.ellipsoid([0.0, 0.8, 1.15], [0.16, 0.32, 0.32], TIGER);
            m.ellipsoid([0.1, 0.8, 1.15], [0.1, 0.18, 0.18], LINEN.outline(0.0));
            m.sphere([0.52, 0.38, 1.0], 0.09, SOOT);
            m.ellipsoid([0.35, 0.68, -0.58], [0.4, 0.3, 0.42], BLACK_HAIR);
        });
        m.ellipsoid([0.5, 0.0, -0.9], [0.48, 0.62, 0.36], BLACK_HAIR);
        moustache(m, BLACK_HAIR, 0.1);
        bushy_brows(m, BLACK_HAIR);
    },
    on_body: |m, pose| {
        cloak(m, pose, 1.7, 0.68, TIGER.with(tiger_stripes));
        m.ellipsoid([0.08, 0.0, 0.17], [0.19, 0.19, 0.15], TANNED_SKIN);
        m.mirrored(Vec3::Y, |m| m.tube(&[[0.0, 0.24, 0.36, 0.09], [0.2, 0.06, 0.26, 0.045]], TIGER));
        let tail =
            [[-0.38, 0.0, -0.22, 0.04], [-0.46, 0.0, -0.33, 0.04], [-0.52, 0.06 * pose.sway, -0.2, 0.035]];
        m.tube(&tail, TIGER.with(tiger_stripes));
    },
    ..robed(0x70342c, 0x403640, 0xd84434)
};

const CAPTAIN: Person = Person {
    size: 1.03,
    face: stern,
    girth: 1.25,
    hem: 0.26,
    cuff: 0.06,
    trousers: cloth(0x403640),
    on_head: |m, pose| {
        hair(m, BLACK_HAIR, 0.0);
        m.lathe([-0.05, 0.0, 0.45], &[[1.12, 0.0], [1.0, 0.35], [0.55, 0.75], [0.0, 0.9]], GOLD);
        m.sphere([0.98, 0.0, 0.72], 0.16, RED);
        m.tube(&[[0.0, 0.0, 1.3, 0.1], [-0.15, 0.0, 1.75, 0.28], [-0.85, 0.2 * pose.sway, 1.7, 0.05]], LINEN);
        m.mirrored(Vec3::Y, |m| {
            m.tube(&[[0.2, 1.0, 0.3, 0.22], [0.0, 1.25, 0.75, 0.2], [-0.2, 1.5, 1.2, 0.0]], GOLD);
            m.tube(
                &[[0.98, 0.03, -0.4, 0.09], [0.92, 0.4, -0.48, 0.13], [0.8, 0.85, -0.25, 0.02]],
                BLACK_HAIR,
            );
        });
    },
    on_body: |m, pose| {
        cloak(m, pose, 1.25, 0.74, cloth(0x34589c));
        m.ellipsoid([0.04, 0.0, 0.22], [0.155, 0.18, 0.13], IRON.times(2.0));
        m.mirrored(Vec3::Y, |m| m.ellipsoid([0.0, 0.22, 0.32], [0.1, 0.11, 0.065], GOLD));
    },
    in_hand: |m, _| {
        staff(m, 0.55, RED);
        m.sphere([0.0, 0.0, 0.53], 0.04, GOLD);
        m.tube(&[[0.0, 0.0, 0.55, 0.03], [0.02, 0.0, 0.72, 0.055], [-0.06, 0.0, 0.92, 0.0]], STEEL);
    },
    ..robed(0x34487c, 0xf0be4a, 0xfaf4e4)
};

const BOY: Person = Person {
    size: 0.74,
    hem: 0.06,
    cuff: 0.055,
    face: gentle,
    trousers: cloth(0x3c5c88),
    on_head: |m, _| {
        m.ellipsoid([0.5, 0.0, 0.74], [0.45, 0.42, 0.24], BLACK_HAIR);
        m.ellipsoid([-0.2, 0.0, 0.72], [0.7, 0.62, 0.34], BLACK_HAIR);
        m.torus([-0.1, 0.0, 1.1], 0.13, 0.08, RED);
        m.tube(&[[-0.1, 0.0, 1.0, 0.1], [-0.1, 0.0, 1.35, 0.2], [-0.25, 0.0, 1.7, 0.02]], BLACK_HAIR);
    },
    in_hand: |m, _| {
        let hub = vec3(0.14, -0.14, 0.48);
        m.rod(Vec3::ZERO, hub, 0.012, CANE);
        for (out, sail) in ring(4).zip([RED, LINEN, TEAL, LINEN]) {
            let way = vec3(0.0, out.x, out.y) * 0.16;
            m.tube(
                &[hub.extend(0.01), (hub + way * 0.65).extend(0.05), (hub + way.rotate_x(0.5)).extend(0.0)],
                sail.glow(0.4),
            );
        }
    },
    ..robed(0xf4c848, 0x3c7cc8, 0x3c7cc8)
};

const AUNTIE: Person = Person {
    size: 0.94,
    girth: 1.45,
    face: serene,
    hem: 0.34,
    cuff: 0.07,
    skirt: cloth(0x70462f),
    on_head: |m, pose| {
        hair(m, hair_material(0x787880), 0.05);
        headscarf(m, pose, cloth(0x3d5a94));
        m.mirrored(Vec3::Y, |m| {
            m.tube(&[[0.65, 0.0, 1.05, 0.1], [0.62, 0.35, 1.3, 0.2], [0.55, 0.7, 1.4, 0.0]], cloth(0x5878b8));
            m.sphere([0.15, 1.05, -0.58], 0.1, GOLD);
        });
    },
    on_body: |m, _| apron(m, 1.45, cloth(0x5878b8)),
    in_hand: |m, _| {
        let rind = cloth(0x78b858)
            .with(|point| point.colour * if (point.uv.x * 7.0).fract() < 0.4 { 0.55 } else { 1.0 });
        m.ellipsoid([0.07, 0.0, 0.14], [0.13, 0.13, 0.14], rind);
    },
    ..robed(0xe09848, 0xfaf4e4, 0x3d5a94)
};

const FARMER: Person = Person {
    skin: TANNED_SKIN,
    face: gentle,
    hem: 0.1,
    cuff: 0.055,
    shoes: TANNED_SKIN,
    trousers: cloth(0x80593c),
    on_head: |m, _| {
        hair(m, BLACK_HAIR, 0.0);
        m.ellipsoid([-0.1, 0.0, 0.62], [1.02, 1.08, 0.6], LINEN);
        headband(m, LINEN);
        m.mirrored(Vec3::Y, |m| m.tube(&[[0.95, 0.0, 0.62, 0.14], [1.0, 0.5, 1.0, 0.1]], LINEN));
        m.tube(&[[0.9, 0.1, -0.55, 0.035], [1.2, 0.7, -0.45, 0.035], [1.25, 1.05, -0.6, 0.08]], STRAW);
    },
    on_body: |m, _| {
        // His hat hangs on his back.
        m.rotated([-0.17, 0.0, 0.18], Quat::from_rotation_y(-1.45), |m| {
            m.lathe(Vec3::ZERO, &[[0.24, 0.0], [0.12, 0.05], [0.0, 0.12]], STRAW.glow(0.2));
        });
    },
    in_hand: |m, _| {
        staff(m, 0.72, WOOD);
        m.rotated([0.0, 0.0, 0.7], Quat::from_rotation_y(1.95), |m| {
            m.slab(Vec3::ZERO, [0.018, 0.06], 0.22, IRON.times(1.6));
        });
    },
    ..robed(0x5c7038, 0xd6bf8c, 0x80593c)
};

const PILGRIM: Person = Person {
    size: 0.96,
    girth: 0.9,
    face: serene,
    skirt: cloth(0x8c70b0),
    on_head: |m, _| {
        hair(m, BLACK_HAIR, 0.1);
        // A flat travelling hat, with its veil drawn back.
        m.rotated([-0.12, 0.0, 0.8], Quat::from_rotation_y(-0.1), |m| {
            m.lathe(Vec3::ZERO, &[[1.55, -0.1], [0.85, 0.25], [0.45, 0.5], [0.0, 0.6]], cloth(0xd6bf8c));
            m.torus([0.0, 0.0, 0.36], 0.68, 0.08, cloth(0x8c70b0));
            m.surface([24, 5], LINEN, |s, t| {
                let reach = 1.45 - 0.4 * t * t + 0.05 * t * on_circle(s * 6.0).x;
                (on_circle(0.5 + (s - 0.5) * (0.68 - 0.26 * t * t)) * reach).with_z(-0.08 - 1.9 * t)
            });
        });
    },
    on_body: |m, _| {
        m.tube(
            &[[0.02, -0.13, 0.36, 0.018], [0.14, 0.0, 0.2, 0.018], [0.1, 0.15, 0.0, 0.018]],
            GOLD.gloss(0.0),
        );
        m.slab([0.13, 0.15, -0.17], [0.05, 0.08], 0.17, cloth(0xf0be4a));
    },
    in_hand: |m, _| {
        for spread in [-0.06, 0.0, 0.06] {
            let tip = vec3(0.12, spread, 0.3);
            m.rod(Vec3::ZERO, tip, 0.01, RED.outline(0.3));
            m.sphere(tip, 0.018, FLAME);
        }
    },
    ..robed(0xc8b4e0, 0xfaf4e4, 0xf0be4a)
};

const POET: Person = Person {
    cuff: 0.12,
    girth: 0.9,
    on_head: |m, pose| {
        hair(m, WHITE_HAIR, 0.2);
        bushy_brows(m, WHITE_HAIR);
        beard(m, WHITE_HAIR, 0.2, 1.4);
        let cap = cloth(0x403640);
        m.prism([-0.06, 0.0, 0.56], 4, &[[0.93, 0.0], [0.66, 0.95], [0.0, 1.1]], cap);
        m.slab([0.8, 0.0, 0.74], [0.06, 0.16], 0.26, JADE);
        for side in [-0.45, 0.45] {
            streamer(m, pose, vec3(-0.95, side, 0.9), [1.9, 0.15], cap);
        }
    },
    in_hand: |m, _| {
        m.rod([0.0, 0.0, -0.12], [0.1, -0.06, 0.34], 0.022, CANE);
        m.tube(&[[0.1, -0.06, 0.34, 0.03], [0.12, -0.07, 0.42, 0.058], [0.13, -0.08, 0.48, 0.05]], LINEN);
        m.tube(&[[0.13, -0.08, 0.48, 0.05], [0.17, -0.1, 0.62, 0.0]], SOOT);
    },
    ..robed(0x5890c8, 0xfaf4e4, 0x403640)
};

const STORYTELLER: Person = Person {
    girth: 0.95,
    on_head: |m, _| {
        hair(m, BLACK_HAIR, 0.0);
        m.lathe([-0.08, 0.0, 0.5], &[[1.04, 0.0], [0.98, 0.5], [0.6, 0.68], [0.0, 0.72]], cloth(0x2f8484));
        beard(m, BLACK_HAIR, 0.1, 0.4);
        m.mirrored(Vec3::Y, |m| {
            m.rotated([0.95, 0.42, -0.06], Quat::from_rotation_z(0.3) * Quat::from_rotation_y(1.57), |m| {
                m.torus(Vec3::ZERO, 0.32, 0.04, GOLD.outline(0.0));
            });
        });
    },
    in_hand: |m, _| {
        let fan = LINEN.with(|point| match point.uv.y {
            ..0.35 => WOOD.colour,
            0.85.. => RED.colour,
            _ => ribbed(point),
        });
        m.rotated([0.09, -0.02, 0.02], Quat::from_rotation_z(-0.3) * Quat::from_rotation_y(-0.1), |m| {
            m.surface([12, 2], fan, |s, t| {
                let out = on_circle(0.14 + 0.34 * s);
                vec3(0.0, out.x, out.y) * 0.32 * t
            });
        });
    },
    ..robed(0x8c3048, 0xe8c060, 0x2f8484)
};

const PORTER: Person = Person {
    skin: TANNED_SKIN,
    girth: 1.25,
    robe: cloth(0xb05838),
    hem: 0.08,
    cuff: 0.05,
    shoes: CANE,
    trousers: cloth(0x54485c),
    on_head: |m, _| {
        hair(m, BLACK_HAIR, 0.0);
        topknot(m, BLACK_HAIR, LINEN);
    },
    on_body: |m, pose| {
        m.torus([0.0, 0.0, 0.36], 0.12, 0.04, LINEN);
        m.rod([-0.48, 0.25, 0.39], [0.48, 0.25, 0.39], 0.024, CANE);
        m.mirrored(Vec3::X, |m| {
            let load = vec3(0.4, 0.22 + 0.015 * pose.sway, -0.24);
            m.rod([0.42, 0.25, 0.39], load, 0.01, ROPE.outline(0.4));
            m.lathe(load, &[[0.0, 0.0], [0.1, 0.01], [0.135, 0.18]], cloth(0xcfa660));
            m.ellipsoid(load + Vec3::Z * 0.18, [0.12, 0.12, 0.08], LINEN);
        });
    },
    ..robed(0x54485c, 0xd6bf8c, 0xfaf4e4)
};

const COOK: Person = Person {
    girth: 1.6,
    face: serene,
    hem: 0.2,
    cuff: 0.07,
    robe: LINEN,
    trousers: cloth(0x586878),
    on_head: |m, _| {
        hair(m, BLACK_HAIR, 0.0);
        // His cap is pleated like a bun.
        let cap = [[0.98, 0.0], [1.12, 0.45], [0.75, 0.9], [0.15, 1.15], [0.0, 1.3]];
        m.lathe([-0.12, 0.0, 0.52], &cap, LINEN.with(ribbed));
        headband(m, cloth(0xd84434));
        moustache(m, BLACK_HAIR, -0.12);
    },
    on_body: |m, _| apron(m, 1.6, LINEN),
    in_hand: |m, _| {
        m.cylinder([0.08, -0.02, 0.04], 0.15, 0.09, PALE_WOOD);
        for out in ring(3) {
            m.sphere(vec3(0.08, -0.02, 0.16) + out * 0.075, 0.06, LINEN);
        }
    },
    ..robed(0x586878, 0xd84434, 0xd84434)
};

const NOVICE: Person = Person {
    size: 0.76,
    face: gentle,
    hem: 0.3,
    on_body: |m, _| beads(m, 1.15, WOOD),
    in_hand: |m, _| {
        m.rod([0.0, 0.0, -0.2], [0.0, 0.0, 0.62], 0.02, CANE);
        m.lathe([0.0, 0.0, -0.5], &[[0.15, 0.0], [0.1, 0.2], [0.03, 0.36]], STRAW.with(ribbed));
        m.torus([0.0, 0.0, -0.2], 0.055, 0.018, RED);
    },
    ..robed(0x94a4b4, 0xfaf4e4, 0xeca038)
};

const NETMENDER: Person = Person {
    size: 0.97,
    girth: 0.95,
    skin: TANNED_SKIN,
    face: gentle,
    hem: 0.16,
    cuff: 0.06,
    trousers: cloth(0x403640),
    shoes: TANNED_SKIN,
    on_head: |m, pose| {
        hair(m, BLACK_HAIR, 0.3);
        headscarf(m, pose, cloth(0xf07860));
        blossom(m, vec3(0.8, -0.75, 0.6), CREAM);
    },
    on_body: |m, pose| {
        // The net hangs between her hands.
        let point = |s: f32, t: f32| {
            let sag = 4.0 * s * (1.0 - s);
            pose.hands[0].lerp(pose.hands[1], s)
                + vec3(0.17 * sag + 0.08 * t, 0.0, -0.03 * sag - t * 0.2.lerp(0.34, sag))
        };
        let twine = LINEN.outline(0.0);
        for s in linspace(0.0, 1.0, 7) {
            m.rod(point(s, 0.0), point(s, 1.0), 0.01, twine);
        }
        for t in linspace(0.0, 1.0, 4) {
            m.tube(&[0.0, 0.25, 0.5, 0.75, 1.0].map(|s| point(s, t).extend(0.01)), twine);
        }
        for s in linspace(0.0, 1.0, 4) {
            m.sphere(point(s, 1.0), 0.036, cloth(0xf07860));
        }
    },
    ..robed(0x2c94a4, 0xfaf4e4, 0xf07860)
};

const PEDLAR: Person = Person {
    size: 0.96,
    face: serene,
    hem: 0.16,
    cuff: 0.06,
    on_head: |m, _| {
        hair(m, BROWN_HAIR, 0.1);
        m.ellipsoid([-0.1, 0.0, 0.75], [0.98, 1.02, 0.55], cloth(0xd84434));
        moustache(m, BROWN_HAIR, 0.0);
    },
    on_body: |m, _| {
        for (z, height, goods) in
            [(-0.1, 0.36, cloth(0xac7848)), (0.27, 0.3, cloth(0x3d5a94)), (0.58, 0.26, cloth(0xd0a66c))]
        {
            m.slab([-0.35, 0.0, z], [0.1, 0.19], height, goods);
        }
        m.rod([-0.33, -0.24, 0.93], [-0.33, 0.24, 0.93], 0.09, cloth(0xd84434));
        m.mirrored(Vec3::Y, |m| {
            m.rod([-0.25, 0.2, -0.16], [-0.25, 0.2, 1.05], 0.018, CANE);
            m.tube(&[[-0.25, 0.12, 0.3, 0.02], [0.0, 0.13, 0.37, 0.02], [0.13, 0.1, 0.15, 0.02]], ROPE);
            m.sphere([-0.35, 0.25, 0.66], 0.06, GOLD);
            m.ellipsoid([-0.35, 0.25, 0.36], [0.06, 0.06, 0.08], CREAM);
        });
    },
    in_hand: |m, _| {
        m.rod(Vec3::ZERO, [0.06, 0.0, 0.18], 0.012, CANE);
        m.rod([0.04, 0.0, 0.24], [0.11, 0.0, 0.24], 0.075, RED);
        m.rod([0.03, 0.0, 0.24], [0.12, 0.0, 0.24], 0.055, CREAM.outline(0.0));
    },
    ..robed(0x488858, 0xf8d060, 0xf8d060)
};
