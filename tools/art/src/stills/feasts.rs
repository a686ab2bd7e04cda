//! Endings that are spent eating.

use glam::{Quat, Vec3, vec3};

use super::cutout::{facing, figure, person, posed, prop, with_hands};
use super::page::Page;
use super::scenery::{DAY, LAMPLIT, MOONLIT, NIGHT};
use crate::figures::dragon::{self, Stance};
use crate::figures::{Mood, Motion, Person, ninebends};
use crate::model::Model;
use crate::model::material::material;
use crate::model::palette::*;
use crate::noise::{linspace, ring};
use crate::props::goods::{bowl, teapot};

const HAPPY: Motion = Motion::Mood(Mood::Happy);

fn bun(m: &mut Model) {
    m.lathe(Vec3::ZERO, &[[0.0, 0.0], [0.12, 0.02], [0.13, 0.1], [0.04, 0.19], [0.0, 0.22]], CREAM.glow(0.5));
    m.sphere([0.0, 0.0, 0.21], 0.022, RED);
}

/// A leaning stack of `count` steamers, with buns in the top one if it `is_full`.
fn steamers(m: &mut Model, count: u8, is_full: bool) {
    let mut base = Vec3::ZERO;
    for _ in 0..count {
        base.x += m.rng.range(-0.035, 0.035);
        m.cylinder(base, 0.4, 0.17, PALE_WOOD.times(1.1).glow(0.25));
        base.z += 0.17;
        m.torus(base, 0.4, 0.028, WOOD);
    }
    for out in ring(5).filter(|_| is_full) {
        m.at(base + out * 0.23, 1.0, bun);
    }
    if is_full {
        m.at(base + Vec3::Z * 0.14, 1.0, bun);
    }
}

pub fn buns(page: &mut Page) {
    page.river_country(&NIGHT);
    page.bank(0x38584c, 0x94785c);
    page.tint = MOONLIT * 1.2;
    page.props(&[("willow_1", [40.0, 268.0], 0.75), ("blossom_1", [770.0, 266.0], 0.7)]);
    page.glow([400.0, 250.0], [420.0, 260.0], 0xffb060, 0.55);
    page.tint = LAMPLIT;
    for x in [170.0, 630.0] {
        page.place([x, 270.0], 0.85, prop("lantern_string_u", 0.0));
    }
    page.stand([400.0, 326.0], 1.0, |m| {
        facing(m, -0.15, |m| {
            let (elbow, hand) = (vec3(0.25, 0.6, 1.4), vec3(0.58, 0.56, 1.72));
            dragon::build(
                m,
                &ninebends::LOOK,
                Stance { elbow, hand, fingers: vec3(0.1, 0.0, 0.02), ..dragon::SHY },
                HAPPY,
            );
            m.mirrored(Vec3::Y, |m| m.at(hand + vec3(0.05, 0.0, 0.1), 1.35, bun));
            m.at([0.78, 0.0, 2.02], 0.95, bun);
        });
    });
    page.stand([494.0, 328.0], 1.0, |m| steamers(m, 8, false));
    page.stand([322.0, 346.0], 1.1, |m| steamers(m, 4, true));
    page.steam([306.0, 236.0], 9.0);
    let carrying = with_hands(HAPPY, [[0.3, -0.2, 0.1], [0.3, 0.2, 0.1]]);
    let innkeeper = person("innkeeper");
    page.stand([190.0, 346.0], 1.25, |m| {
        posed(&innkeeper, 0.7, carrying)(m);
        m.at([0.26, 0.3, 0.6], 0.55, |m| steamers(m, 1, true));
    });
    let child = Person { in_hand: |m, _| m.at(Vec3::ZERO, 0.9, bun), ..person("child") };
    page.stand(
        [566.0, 354.0],
        1.25,
        posed(&child, -0.3, with_hands(HAPPY, [[0.1, -0.36, 0.5], [0.1, 0.36, 0.5]])),
    );
    page.stand([668.0, 344.0], 1.25, figure("magistrate", -0.6, Motion::Mood(Mood::Surprised)));
}

fn dumpling(m: &mut Model) {
    let dough = CREAM.glow(0.45);
    m.tube(&[[-0.09, 0.02, 0.04, 0.008], [0.0, 0.0, 0.035, 0.045], [0.09, 0.02, 0.04, 0.008]], dough);
    for u in linspace(-0.05, 0.05, 4) {
        m.sphere([u, 0.0, 0.085 - 8.0 * u * u], 0.018, dough.outline(0.4));
    }
}

fn chopsticks(m: &mut Model) {
    for side in [-0.012, 0.012] {
        m.rod([-0.04, side * 2.0, -0.04], [0.14, side, 0.17], 0.008, RED);
    }
    m.at([0.15, 0.0, 0.13], 0.9, |m| m.swapped(dumpling));
}

pub fn dumplings(page: &mut Page) {
    page.river_country(&DAY);
    page.bank(0x8cbc58, 0xdcc490);
    page.props(&[
        ("blossom_2", [150.0, 300.0], 1.2),
        ("blossom_1", [660.0, 300.0], 1.2),
        ("flowers_2", [90.0, 345.0], 1.0),
        ("flowers_1", [725.0, 350.0], 1.0),
    ]);
    page.stand([400.0, 335.0], 1.65, |m| {
        for (id, side) in [("hermit", -1.0), ("herbalist", 1.0)] {
            let eater = Person { in_hand: |m, _| chopsticks(m), ..person(id) };
            let pose = with_hands(HAPPY, [[0.2, -0.27, 0.22], [0.22, 0.2, 0.1]]);
            m.at([0.78 * side, -0.1, 0.0], 1.0, posed(&eater, -0.6 * side, pose));
        }
        for out in ring(4).map(|out| out.rotate_z(0.6) * 0.36) {
            m.rod(out, out.with_z(0.45), 0.035, DARK_WOOD);
        }
        m.cylinder([0.0, 0.0, 0.42], 0.54, 0.06, WOOD);
        m.cylinder([0.0, 0.14, 0.48], 0.3, 0.025, material(0x5c84c4).gloss(0.4));
        for (count, reach, z) in [(7, 0.2, 0.5), (4, 0.1, 0.57), (1, 0.0, 0.64)] {
            for out in ring(count) {
                m.rotated(
                    (out * reach + Vec3::Y * 0.14).with_z(z),
                    Quat::from_rotation_z(out.x * 0.5),
                    dumpling,
                );
            }
        }
        m.at([0.26, -0.24, 0.48], 0.34, teapot);
        m.mirrored(Vec3::X, |m| bowl(m, [0.41, 0.12, 0.48]));
    });
    page.steam([396.0, 214.0], 8.0);
    for _ in 0..60 {
        let at = [page.rng.range(0.0, 800.0), page.rng.range(20.0, 440.0)];
        page.ellipse(at, [3.2, 2.0], 0xfcc4d0, 1.0);
    }
}
