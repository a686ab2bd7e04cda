//! The view of Beacon Point: the three pictures of the theft, and Lantern Night.

use glam::{FloatExt, Vec2, Vec3, Vec4, vec2, vec3, vec4};

use super::cutout::{figure, prop, unstretched};
use super::page::{Page, coverage};
use super::scenery::{LAMPLIT, MOONLIT, NIGHT};
use crate::figures::{Mood, Motion};
use crate::model::material::{material, mottled, rgb};
use crate::noise::{noise, smoothstep};
use crate::props::festival::open_tower;

const PEARL: [f32; 2] = [560.0, 102.0];

/// Everything but the boats and the pearl. `light` tints the tower.
fn view(page: &mut Page, light: Vec3) {
    page.river_country(&NIGHT);
    page.island([680.0, 272.0], [250.0, 38.0], [0x305460, 0x48506c]);
    page.tint = MOONLIT;
    page.props(&[
        ("pine_1", [672.0, 256.0], 0.4),
        ("cottage_u", [756.0, 266.0], 0.3),
        ("willow_1", [790.0, 296.0], 0.44),
        ("rock_1", [462.0, 280.0], 0.42),
        ("bush_1", [640.0, 280.0], 0.4),
    ]);
    page.tint = light;
    page.stand([560.0, 272.0], 0.48, |m| {
        unstretched(m, 0.0, |m| open_tower(m, material(0xe8e2d4).with(mottled)));
    });
    page.tint = MOONLIT;
}

fn lit_view(page: &mut Page) {
    view(page, vec3(0.82, 0.88, 1.0));
    page.glitter([560.0, 322.0], 0xc8f0ff);
}

fn boats(page: &mut Page) {
    page.tint = vec3(0.72, 0.72, 0.86);
    page.float([268.0, 232.0], 0.2, prop("sampan_u", -0.2));
    page.float([132.0, 290.0], 0.36, prop("ferry_u", 0.25));
    page.glow([204.0, 252.0], [30.0, 30.0], 0xffa050, 0.8);
}

pub fn shining(page: &mut Page) {
    lit_view(page);
    boats(page);
    page.float([340.0, 326.0], 0.44, prop("sampan_u", 0.2));
    page.night_pearl(PEARL, 13.0);
}

pub fn thief(page: &mut Page) {
    lit_view(page);
    page.glow([450.0, 110.0], [380.0, 260.0], 0x98d4f8, 0.55);
    boats(page);
    page.night_pearl(PEARL, 13.0);
    looming_shape(page);
    page.glow(PEARL, [60.0, 60.0], 0xf0fcff, 0.6);
}

/// A dripping mass that leans out of the river towards the pearl.
fn looming_shape(page: &mut Page) {
    const WATERLINE: f32 = 322.0;
    let lumps = [
        (345.0, 335.0, 96.0),
        (350.0, 240.0, 68.0),
        (362.0, 160.0, 66.0),
        (404.0, 94.0, 56.0),
        (458.0, 70.0, 32.0),
        (440.0, 176.0, 22.0),
        (470.0, 168.0, 15.0),
        (494.0, 158.0, 12.0),
        (515.0, 146.0, 10.0),
        (534.0, 134.0, 10.0),
        (552.0, 132.0, 6.0),
    ];
    let outside = |at: Vec2| {
        let nearness: f32 =
            lumps.iter().map(|&(x, y, radius)| ((radius - at.distance(vec2(x, y))) / 11.0).exp()).sum();
        -11.0 * nearness.max(1e-30).ln() + 5.0 * noise((at / 26.0).extend(3.0))
    };
    page.paint(|at| {
        // Sliding the shape down by a different length in each column makes it drip.
        let drip = 34.0 * smoothstep(0.2, 0.95, noise(vec3(at.x / 5.0, 0.0, 0.0)));
        let distance = outside(at).min(outside(at - Vec2::Y * drip) + 3.0);
        if distance > 1.0 {
            return Vec4::ZERO;
        }
        let lit = smoothstep(-3.0, 3.0, outside(at.move_towards(PEARL.into(), 6.0)));
        let runnel = smoothstep(0.6, 0.75, noise((at * vec2(0.16, 0.016)).extend(9.0)));
        let colour = rgb(0x0a1024).lerp(rgb(0x24446c), 0.7 * runnel).lerp(rgb(0x78b8dc), lit * 0.85);
        colour.extend(coverage(distance) * coverage(at.y - WATERLINE))
    });
    for _ in 0..26 {
        let at = [page.rng.range(440.0, 530.0), page.rng.range(190.0, 262.0)];
        page.ellipse(at, [1.2, 3.2], 0xc8f0ff, 0.8);
    }
    for _ in 0..60 {
        let across = page.rng.range(-1.0, 1.0);
        let at = [345.0 + 112.0 * across, WATERLINE + page.rng.range(-3.0, 12.0) * (1.1 - across * across)];
        let length = page.rng.range(7.0, 20.0);
        page.ellipse(at, [length, 2.2], 0x98c8e8, 0.7);
    }
}

pub fn dark(page: &mut Page) {
    view(page, MOONLIT * 0.85);
    page.paint(|_| vec4(0.02, 0.03, 0.1, 0.36));
    for (at, width) in
        [([590.0, 294.0], 26.0), ([536.0, 297.0], 21.0), ([494.0, 290.0], 16.0), ([478.0, 272.0], 12.0)]
    {
        page.patch(at, [width, width * 0.24], 0x6488c0);
        page.ellipse([at[0] - 3.0, at[1] - 1.0], [width * 0.45, 1.0], 0xd0e4fc, 0.9);
    }
    page.island([120.0, 350.0], [190.0, 36.0], [0x203c48, 0x303850]);
    page.tint = MOONLIT * 0.8;
    page.props(&[
        ("reeds_1", [40.0, 345.0], 0.9),
        ("pier_post", [130.0, 340.0], 0.6),
        ("reeds_2", [84.0, 362.0], 0.8),
    ]);
    page.tint = vec3(0.68, 0.74, 0.94);
    page.stand([222.0, 346.0], 0.72, figure("netmender", 0.95, Motion::Idle(0.0)));
}

pub fn lantern_night(page: &mut Page) {
    view(page, vec3(0.95, 0.92, 0.95));
    page.glow([600.0, 285.0], [260.0, 60.0], 0xffb060, 0.5);
    page.night_pearl(PEARL, 13.0);
    page.tint = LAMPLIT;
    page.stand([672.0, 294.0], 0.36, figure("ninebends", -0.5, Motion::Mood(Mood::Happy)));
    for (id, x, y) in [
        ("elder", 498.0, 290.0),
        ("hero", 530.0, 297.0),
        ("innkeeper", 596.0, 300.0),
        ("child", 630.0, 303.0),
        ("boy", 718.0, 303.0),
    ] {
        page.stand([x, y], 0.36, figure(id, -0.5, Motion::Mood(Mood::Happy)));
    }
    // The stream winds out from behind the point, and narrows to its head.
    let places = (0..330).map(|_| {
        let (along, across) = (page.rng.range(0.0, 1.0).powf(1.7), page.rng.range(-1.0, 1.0));
        let middle = 290.0 - 150.0 * (along * 4.2).sin() * (1.0 - 0.35 * along) - 70.0 * along;
        let width = 170.0.lerp(20.0, along.powi(3));
        vec2(middle + across * width, 210.0 + 112.0 * along)
    });
    let places = places.collect();
    page.river_lanterns(places);
    page.red_lantern([372.0, 346.0], 0.85);
}
