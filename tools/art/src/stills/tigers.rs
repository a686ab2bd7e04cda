//! What became of the three Tigers.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3, vec3};

use super::cutout::{facing, figure, person, posed, prop, with_hands};
use super::page::Page;
use super::scenery::{DAY, DUSK, LAMPLIT};
use crate::figures::{Gesture, Mood, Motion, Person, Pose};
use crate::model::Model;
use crate::model::material::{Material, material};
use crate::model::palette::*;
use crate::noise::{linspace, ring};
use crate::props::goods::{bowl, sack};

const GAUZE: Material = material(0xfffcf4).glow(0.55).outline(0.7);
const HAPPY: Motion = Motion::Mood(Mood::Happy);

fn camp(page: &mut Page) {
    page.props(&[
        ("bamboo_1", [40.0, 262.0], 0.75),
        ("bamboo_2", [765.0, 266.0], 0.8),
        ("tent_u", [128.0, 280.0], 0.66),
        ("tiger_flag", [690.0, 290.0], 0.85),
    ]);
}

/// A bandage round the brow, and a plaster on the cheek.
fn head_bandage(m: &mut Model, _: &Pose) {
    for (z, slant) in [(0.5, 0.22), (0.62, -0.12), (0.72, 0.3)] {
        m.rotated([0.0, 0.0, z], Quat::from_rotation_x(slant), |m| m.torus(Vec3::ZERO, 1.04, 0.12, GAUZE));
    }
    for slant in [-0.13, 0.13] {
        m.rod([0.9, 0.42, -0.36 - slant], [0.72, 0.74, -0.36 + slant], 0.06, GAUZE);
    }
}

/// A hand or a foot, wrapped until it is twice the size.
fn swaddled(m: &mut Model, at: Vec3) {
    m.sphere(at, 0.105, GAUZE);
    for slant in [-0.5, 0.4, 1.4] {
        m.rotated(at, Quat::from_rotation_x(slant), |m| m.torus(Vec3::ZERO, 0.1, 0.016, GAUZE.times(0.88)));
    }
}

pub fn bruises(page: &mut Page) {
    page.river_country(&DAY);
    page.bank(0x84b058, 0xd4b884);
    camp(page);
    let sad = Motion::Mood(Mood::Sad);
    let mut patient = |x: f32, turn: f32, person: Person, pose: Pose| {
        page.stand([x, 346.0], 1.6, |m| facing(m, turn, |m| person.build_posed(m, &pose, head_bandage)));
    };
    let on_crutch = Person {
        in_hand: |m, _| {
            m.rod([0.0, -0.03, -0.52], [0.0, 0.06, 0.22], 0.022, WOOD);
            m.rod([-0.09, 0.06, 0.22], [0.1, 0.06, 0.22], 0.028, WOOD);
            swaddled(m, vec3(0.26, 0.36, -0.34));
        },
        ..person("second_tiger")
    };
    let feet = [vec3(0.0, -0.085, 0.0), vec3(0.24, 0.12, 0.14)];
    patient(232.0, 0.35, on_crutch, Pose { feet, weapon: Vec3::Z, ..Pose::new(sad, false) });
    let sore_hand = |id| Person { in_hand: |m, _| swaddled(m, Vec3::Z * 0.03), ..person(id) };
    patient(410.0, 0.0, sore_hand("chief"), with_hands(sad, [[0.18, -0.34, 0.42], [0.2, 0.2, 0.1]]));
    let wailing = Motion::Gesture(Gesture::Cry, 0.5);
    patient(580.0, -0.3, person("third_tiger"), with_hands(wailing, [[0.1, -0.28, 0.05], [0.1, 0.28, 0.05]]));
}

pub fn soup(page: &mut Page) {
    page.river_country(&DUSK);
    page.bank(0x64805c, 0xc09c74);
    page.tint = vec3(0.86, 0.76, 0.8);
    camp(page);
    page.glow([400.0, 320.0], [300.0, 150.0], 0xffb050, 0.7);
    page.tint = LAMPLIT;
    let cheering = with_hands(HAPPY, [[0.12, -0.36, 0.5], [0.12, 0.36, 0.5]]);
    page.stand([400.0, 288.0], 1.55, posed(&person("chief"), 0.0, cheering));
    let waiting = Person {
        in_hand: |m, _| m.at(Vec3::Z * 0.03, 1.5, |m| bowl(m, Vec3::ZERO)),
        ..person("second_tiger")
    };
    page.stand(
        [232.0, 340.0],
        1.55,
        posed(&waiting, 0.7, with_hands(HAPPY, [[0.32, -0.08, 0.16], [0.3, 0.1, 0.14]])),
    );
    let ladle = |m: &mut Model, _: &Pose| {
        m.rod([0.0, 0.0, -0.08], [0.0, 0.0, 0.42], 0.018, WOOD);
        m.ellipsoid([0.02, 0.0, 0.48], [0.05, 0.085, 0.09], WOOD);
    };
    let cook = Person { in_hand: ladle, ..person("third_tiger") };
    page.stand(
        [574.0, 342.0],
        1.55,
        posed(&cook, -0.6, with_hands(HAPPY, [[0.2, -0.32, 0.3], [0.1, 0.26, 0.0]])),
    );
    page.stand([400.0, 340.0], 1.4, cauldron);
    for x in [330.0, 474.0] {
        page.steam([x, 236.0], 8.0);
    }
    page.stand([690.0, 352.0], 1.0, figure("crab", -0.3, Motion::Walk(0.25)));
    page.stand([120.0, 350.0], 0.9, figure("crab", 0.4, Motion::Walk(0.0)));
}

fn cauldron(m: &mut Model) {
    for u in linspace(-0.4, 0.4, 5) {
        m.rod([u * 1.3, 0.6, 0.04], [u * 0.4, 0.0, 0.1], 0.055, BARK);
    }
    m.lathe([0.0, 0.0, 0.14], &[[0.0, 0.0], [0.48, 0.08], [0.68, 0.34], [0.64, 0.58]], IRON.glow(0.2));
    m.torus([0.0, 0.0, 0.72], 0.65, 0.04, IRON.times(1.3));
    m.cylinder([0.0, 0.0, 0.66], 0.62, 0.02, material(0xf8c060).glow(0.7));
    for out in ring(14).filter(|out| out.y > 0.0) {
        let height = m.rng.range(0.26, 0.42);
        let tongue = [(0.46, 0.04, 0.06), (0.6, height * 0.5, 0.07), (0.68, height, 0.0)];
        m.tube(&tongue.map(|(reach, z, radius)| (out * reach).with_z(z).extend(radius)), FLAME);
    }
    m.mirrored(Vec3::X, |m| m.at([0.29, 0.16, 0.56], 0.7, figure("crab", 0.25, Motion::Idle(0.0))));
}

fn coins(m: &mut Model) {
    m.cylinder(Vec3::ZERO, 0.24, 0.03, LACQUER);
    for (count, reach, z) in [(6, 0.15, 0.07), (3, 0.07, 0.14), (1, 0.0, 0.21)] {
        for out in ring(count) {
            m.rotated((out * reach).with_z(z), Quat::from_rotation_x(0.5 - FRAC_PI_2), |m| {
                m.cylinder(Vec3::ZERO, 0.065, 0.015, GOLD.glow(0.6));
                m.slab(Vec3::ZERO, [0.016, 0.016], 0.02, DARK_WOOD);
            });
        }
    }
}

pub fn tax(page: &mut Page) {
    page.river_country(&DAY);
    page.bank(0x84b058, 0xd0c8b0);
    page.props(&[("willow_2", [50.0, 268.0], 0.75), ("banner", [500.0, 262.0], 0.7)]);
    page.place([700.0, 262.0], 0.56, prop("house_u", 0.3));
    let bow = || Pose::new(Motion::Gesture(Gesture::Bow, 0.0), false);
    page.stand([122.0, 338.0], 1.5, posed(&person("second_tiger"), 1.15, Pose { nod: -0.2, ..bow() }));
    page.stand([248.0, 348.0], 1.5, posed(&person("third_tiger"), 1.15, Pose { nod: -0.2, ..bow() }));
    let offering =
        Pose { lean: 0.42, nod: -0.15, hands: [vec3(0.4, -0.06, 0.34), vec3(0.4, 0.06, 0.34)], ..bow() };
    page.stand([404.0, 346.0], 1.5, |m| {
        posed(&person("chief"), 1.15, offering)(m);
        m.at([0.52, 0.24, 0.72], 1.1, coins);
    });
    page.stand([604.0, 346.0], 1.55, figure("magistrate", -0.7, Motion::Mood(Mood::Surprised)));
    page.stand([516.0, 352.0], 0.8, |m| sack(m, Vec3::ZERO, 1.0));
}
