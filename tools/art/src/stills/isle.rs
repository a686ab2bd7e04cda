//! Visits to Forgotten Isle.

use glam::{Vec2, vec2};

use super::cutout::{figure, person, posed, prop, unstretched, with_hands};
use super::page::Page;
use super::scenery::{DAY, LAMPLIT, MOONLIT, NIGHT};
use crate::figures::{Mood, Motion};
use crate::icons::keepsakes;
use crate::model::palette::*;
use crate::props::river::hull;

const HAPPY: Motion = Motion::Mood(Mood::Happy);

pub fn lantern_night(page: &mut Page) {
    page.river_country(&NIGHT);
    page.glow([400.0, 280.0], [460.0, 110.0], 0xff9c50, 0.4);
    let ring = (0..340).map(|_| {
        let out = page.rng.heading().truncate() * page.rng.range(0.76, 1.12);
        vec2(400.0, 272.0) + out * vec2(345.0, if out.y > 0.0 { 74.0 } else { 55.0 })
    });
    let (far, near): (Vec<Vec2>, _) =
        ring.filter(|at| at.distance(vec2(400.0, 335.0)) > 42.0).partition(|at| at.y < 270.0);
    page.river_lanterns(far);
    page.island([400.0, 262.0], [215.0, 36.0], [0x4c7458, 0x847468]);
    page.tint = MOONLIT * 1.3;
    page.props(&[
        ("pine_1", [318.0, 240.0], 0.54),
        ("tree_2", [500.0, 242.0], 0.5),
        ("willow_1", [240.0, 256.0], 0.46),
        ("blossom_1", [574.0, 258.0], 0.42),
    ]);
    page.tint = LAMPLIT;
    page.stand([392.0, 258.0], 0.8, prop("shrine_u", 0.15));
    page.night_pearl([390.0, 207.0], 9.0);
    page.stand([482.0, 274.0], 0.54, figure("ninebends", -0.4, HAPPY));
    for (id, x, y) in [
        ("magistrate", 240.0, 276.0),
        ("innkeeper", 282.0, 282.0),
        ("elder", 326.0, 284.0),
        ("hero", 560.0, 280.0),
        ("boy", 528.0, 289.0),
        ("child", 432.0, 291.0),
    ] {
        page.stand([x, y], 0.48, figure(id, if x < 450.0 { 0.5 } else { -0.5 }, HAPPY));
    }
    page.river_lanterns(near);
    page.red_lantern([400.0, 345.0], 0.75);
}

pub fn cake(page: &mut Page) {
    page.river_country(&DAY);
    page.island([690.0, 300.0], [190.0, 42.0], [0x84b454, 0xe0cc98]);
    page.props(&[
        ("pine_2", [770.0, 280.0], 0.75),
        ("shrine_u", [722.0, 296.0], 0.7),
        ("azalea", [778.0, 322.0], 0.6),
    ]);
    page.stand([604.0, 312.0], 0.88, figure("ninebends", -0.65, HAPPY));
    for (at, width) in [([270.0, 336.0], 170.0), ([90.0, 330.0], 60.0), ([60.0, 342.0], 36.0)] {
        page.ellipse(at, [width, width * 0.07], 0xe8fcf8, 0.55);
    }
    page.float([270.0, 325.0], 1.15, |m| {
        unstretched(m, 0.0, |m| hull(m, 1.6, 0.5, 0.3));
        let rowing = with_hands(HAPPY, [[0.26, -0.2, 0.1], [0.28, 0.0, 0.27]]);
        m.at([-0.75, 0.0, 0.1], 1.0, posed(&person("elder"), 0.7, rowing));
        m.rod([-0.45, 0.12, 1.05], [-1.05, 0.75, -0.05], 0.025, WOOD);
        m.tube(&[[-0.9, 0.6, 0.22, 0.03], [-1.05, 0.75, -0.05, 0.085]], WOOD);
        let lifting = with_hands(HAPPY, [[0.08, -0.34, 0.56], [0.08, 0.34, 0.56]]);
        m.at([0.9, 0.0, 0.2], 1.1, posed(&person("boy"), 0.7, lifting));
        m.cylinder([0.1, 0.0, 0.15], 0.25, 0.3, WICKER);
        m.cylinder([0.1, 0.0, 0.45], 0.46, 0.03, PORCELAIN);
        m.at([0.1, 0.0, 0.6], 0.76, keepsakes::cake);
    });
    for (id, at) in [("lotus_1", [60.0, 262.0]), ("lotus_2", [500.0, 372.0]), ("lotus_3", [110.0, 400.0])] {
        page.place(at, 0.9, prop(id, 0.0));
    }
}
