//! Icons for inventory items and skills.
//!
//! An icon's model faces +v and is not stretched along z. It can be any size, because it is scaled to fill
//! the icon.

mod clues;
pub mod keepsakes;
pub mod lanterns;
mod skills;

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};
use std::path::Path;

use glam::{Affine3A, IVec2, Quat, Vec3, vec3};

use crate::catalog::Image;
use crate::design::Design;
use crate::error::Result;
use crate::file::{self, Packing};
use crate::model::material::{material, ribbed};
use crate::model::palette::*;
use crate::model::{Model, Z_STRETCH};
use crate::noise::{linspace, ring};
use crate::projection::PixelRect;
use crate::props::lettering::write_column;
use crate::props::{goods, joinery, plants, stones, treasures};
use crate::render;

pub struct IconDesign {
    id: &'static str,
    build: fn(&mut Model),
    /// The side of the image, in pixels.
    size: i32,
}

const fn icon(id: &'static str, build: fn(&mut Model)) -> IconDesign {
    IconDesign { id, build, size: 64 }
}

/// An icon that is also drawn in the hero's hands.
const fn large_icon(id: &'static str, build: fn(&mut Model)) -> IconDesign {
    IconDesign { id, build, size: 128 }
}

pub const ALL: &[IconDesign] = &[
    icon("herb", plants::herb),
    icon("bamboo_shoot", |m| m.rotated(Vec3::ZERO, Quat::from_rotation_y(0.5), plants::bamboo_shoot)),
    icon("letter", |m| facing_camera(m, 0.3, letter)),
    icon("key", |m| facing_camera(m, -0.75, key)),
    icon("seal", seal),
    icon("pearl", |m| m.rotated(Vec3::ZERO, Quat::from_rotation_z(FRAC_PI_4), goods::clam)),
    icon("crystal", |m| stones::crystals(m, 0x62ccf4)),
    icon("bun", bun),
    icon("tea", |m| m.rotated(Vec3::ZERO, Quat::from_rotation_z(FRAC_PI_4), goods::teapot)),
    icon("medicine", medicine),
    icon("coin", |m| facing_camera(m, 0.15, coin)),
    icon("tusk", tusk),
    icon("lantern", |m| joinery::lantern(m, Vec3::ZERO, 1.0)),
    icon("ticket", |m| facing_camera(m, -0.4, ticket)),
    icon("bundle", bundle),
    icon("sword", |m| facing_camera(m, 0.78, keepsakes::sword)),
    icon("stick", |m| facing_camera(m, 0.78, keepsakes::stick)),
    icon("jade", |m| facing_camera(m, 0.45, keepsakes::jade)),
    icon("knot", |m| facing_camera(m, -0.3, keepsakes::knot)),
    icon("scale", |m| facing_camera(m, 0.3, keepsakes::scale)),
    icon("crane", keepsakes::crane),
    icon("scroll", |m| facing_camera(m, -0.15, keepsakes::scroll)),
    icon("turnip", |m| facing_camera(m, 0.6, keepsakes::turnip)),
    icon("kite", |m| facing_camera(m, 0.35, keepsakes::kite)),
    icon("cake", keepsakes::cake),
    icon("whirl", |m| facing_camera(m, 0.0, skills::whirl)),
    icon("thunder", |m| facing_camera(m, 0.0, skills::thunder)),
    icon("night_pearl", |m| facing_camera(m, 0.0, clues::night_pearl)),
    icon("frame", lanterns::frame),
    icon("pebble", clues::pebble),
    icon("water", |m| facing_camera(m, 0.0, clues::water)),
    icon("vase", |m| m.transformed(Affine3A::from_scale(vec3(1.15, 1.15, 0.85)), treasures::vase)),
    icon("river_lantern", lanterns::lotus),
    icon("heart", |m| facing_camera(m, 0.0, skills::heart)),
    icon("fist", |m| facing_camera(m, 0.2, skills::fist)),
    icon("shield", |m| facing_camera(m, 0.0, skills::shield)),
    icon("horns", |m| facing_camera(m, 0.0, clues::horns)),
    icon("bridge", |m| facing_camera(m, 0.0, clues::bridge)),
    icon("lamp", clues::lamp),
    icon("bell", clues::bell),
    icon("tablet", |m| facing_camera(m, 0.0, clues::tablet)),
    large_icon("lantern_fish_moon", |m| facing_camera(m, 0.0, |m| lanterns::fish(m, lanterns::moon))),
    large_icon("lantern_fish_bun", |m| facing_camera(m, 0.0, |m| lanterns::fish(m, lanterns::bun))),
    large_icon("lantern_rabbit_moon", |m| facing_camera(m, 0.0, |m| lanterns::rabbit(m, lanterns::moon))),
    large_icon("lantern_rabbit_bun", |m| facing_camera(m, 0.0, |m| lanterns::rabbit(m, lanterns::bun))),
    large_icon("lantern_horse_moon", |m| facing_camera(m, 0.0, |m| lanterns::horse(m, lanterns::moon))),
    large_icon("lantern_horse_bun", |m| facing_camera(m, 0.0, |m| lanterns::horse(m, lanterns::bun))),
];

impl Design for IconDesign {
    type Entry = Image;

    fn id(&self) -> &str {
        self.id
    }

    fn id_of(entry: &Image) -> &str {
        &entry.id
    }

    fn render(&self, folder: &Path) -> Result<Image> {
        let &Self { id, build, size } = self;
        let sized = |scale: f32| {
            let mut model = Model::new(id);
            let turn = Affine3A::from_rotation_z(-FRAC_PI_4);
            model.transformed(Affine3A::from_scale(vec3(1.0, 1.0, Z_STRETCH) * scale) * turn, build);
            (PixelRect::enclosing(model.vertices.iter().map(|vertex| vertex.at), 0), model)
        };
        let (drawn, model) = sized((size - 8) as f32 / sized(1.0).0.size.max_element() as f32);
        let rect = PixelRect { corner: drawn.corner + (drawn.size - size) / 2, size: IVec2::splat(size) };
        let image = format!("icons/{id}.png");
        file::save(
            &render::picture(&model, rect),
            Packing { colours: 64, slack: 10.0 },
            &folder.join(&image),
        )?;
        Ok(Image { id: id.into(), image })
    }
}

/// Builds something flat so that it faces the camera, tilted by `roll`.
fn facing_camera(m: &mut Model, roll: f32, build: fn(&mut Model)) {
    m.rotated(
        Vec3::ZERO,
        Quat::from_rotation_z(0.25) * Quat::from_rotation_x(0.5) * Quat::from_rotation_y(roll),
        build,
    );
}

fn letter(m: &mut Model) {
    m.slab(Vec3::ZERO, [0.32, 0.02], 0.95, CREAM);
    m.slab([0.0, 0.01, 0.1], [0.14, 0.02], 0.75, RED);
    write_column(m, "平安", [0.0, 0.04, 0.48], 0.1, SOOT);
}

fn key(m: &mut Model) {
    m.rotated([0.0, 0.0, 0.85], Quat::from_rotation_x(FRAC_PI_2), |m| m.torus(Vec3::ZERO, 0.18, 0.06, GOLD));
    m.rod(Vec3::ZERO, [0.0, 0.0, 0.68], 0.055, GOLD);
    m.torus([0.0, 0.0, 0.58], 0.06, 0.035, RED);
    for z in [0.02, 0.2] {
        m.slab([0.12, 0.0, z], [0.12, 0.04], 0.1, GOLD);
    }
}

fn seal(m: &mut Model) {
    m.rotated(Vec3::ZERO, Quat::from_rotation_z(0.6), |m| {
        m.slab(Vec3::ZERO, [0.3, 0.3], 0.08, RED);
        m.slab([0.0, 0.0, 0.08], [0.3, 0.3], 0.3, JADE);
        m.ellipsoid([0.0, 0.0, 0.42], [0.2, 0.15, 0.16], GOLD);
        m.sphere([-0.2, 0.0, 0.55], 0.09, GOLD);
    });
}

fn bun(m: &mut Model) {
    m.cylinder(Vec3::ZERO, 0.5, 0.1, PALE_WOOD);
    m.lathe(
        [0.0, 0.0, 0.1],
        &[[0.33, 0.0], [0.42, 0.16], [0.27, 0.4], [0.06, 0.52], [0.0, 0.56]],
        CREAM.glow(0.3),
    );
    for out in ring(9) {
        m.tube(
            &[(out * 0.31).with_z(0.44).extend(0.01), (out.rotate_z(0.5) * 0.06).with_z(0.63).extend(0.035)],
            CREAM.times(0.88),
        );
    }
    m.sphere([0.0, 0.0, 0.68], 0.04, RED);
}

fn medicine(m: &mut Model) {
    let gourd = [[0.14, 0.0], [0.32, 0.2], [0.26, 0.42], [0.12, 0.54], [0.19, 0.7], [0.07, 0.88]];
    m.lathe(Vec3::ZERO, &gourd, material(0xe09838).gloss(0.5));
    m.torus([0.0, 0.0, 0.54], 0.13, 0.035, RED);
    m.ellipsoid([0.0, 0.0, 0.92], [0.1, 0.1, 0.09], RED);
    m.tube(&[[0.1, 0.1, 0.54, 0.02], [0.3, 0.2, 0.48, 0.025], [0.4, 0.2, 0.2, 0.05]], RED);
}

fn coin(m: &mut Model) {
    m.rotated(Vec3::ZERO, Quat::from_rotation_x(-FRAC_PI_2), |m| {
        m.cylinder(Vec3::ZERO, 0.5, 0.04, GOLD.times(0.85));
        m.torus([0.0, 0.0, 0.04], 0.48, 0.05, GOLD);
        m.slab(Vec3::ZERO, [0.16, 0.16], 0.07, GOLD);
        m.slab(Vec3::ZERO, [0.11, 0.11], 0.08, SOOT);
    });
    for (out, character) in ring(4).zip(["太", "天", "平", "下"]) {
        write_column(m, character, [out.x * 0.3, 0.05, out.y * 0.3], 0.07, DARK_WOOD);
    }
}

fn tusk(m: &mut Model) {
    m.tube(
        &[[-0.35, 0.0, 0.0, 0.15], [0.1, 0.0, 0.12, 0.14], [0.36, 0.0, 0.5, 0.08], [0.3, 0.0, 0.9, 0.0]],
        CREAM.gloss(0.5).glow(0.3),
    );
    m.rod([-0.38, 0.0, -0.01], [-0.25, 0.0, 0.02], 0.16, WOOD);
}

fn ticket(m: &mut Model) {
    m.slab(Vec3::ZERO, [0.22, 0.03], 0.8, PALE_WOOD);
    m.tube(
        &[[0.0, 0.04, 0.7, 0.04], [0.05, 0.04, 0.92, 0.03], [0.3, 0.04, 0.9, 0.03], [0.36, 0.04, 0.6, 0.06]],
        RED,
    );
    write_column(m, "水", [0.0, 0.04, 0.45], 0.11, SOOT);
    for z in [0.1, 0.2] {
        let wave: Vec<_> =
            linspace(-0.16, 0.16, 6).map(|u| [u, 0.04, z + 0.025 * (u * 30.0).sin(), 0.018]).collect();
        m.tube(&wave, INDIGO.outline(0.0));
    }
}

fn bundle(m: &mut Model) {
    let wrap = INDIGO.times(1.3).glow(0.2);
    m.ellipsoid([0.0, 0.0, 0.3], [0.48, 0.42, 0.33], wrap.with(ribbed));
    m.sphere([0.0, 0.0, 0.66], 0.1, RED);
    m.mirrored(Vec3::X, |m| {
        m.tube(&[[0.0, 0.0, 0.66, 0.04], [0.18, 0.0, 0.8, 0.09], [0.38, 0.0, 0.84, 0.0]], wrap);
    });
}
