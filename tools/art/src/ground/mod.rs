//! Terrains: seamless textures, painted in screen space.

mod canvas;

use std::path::Path;

use glam::{Vec2, Vec3, Vec4, vec2, vec3};

use crate::catalog::Edge::{self, Crisp, Soft};
use crate::catalog::Face::{self, Masonry, Piles, Plain, Rock, Strata, Waterfall};
use crate::catalog::Terrain;
use crate::design::Design;
use crate::error::Result;
use crate::file::{self, Packing};
use crate::model::material::rgb;
use crate::noise::smoothstep;
use crate::projection::{project, unproject};
use canvas::{Canvas, fractal_noise, random_tone, value_noise, voronoi_cell};

#[derive(PartialEq)]
enum TerrainKind {
    Floor,
    Solid,
    Water,
}
use TerrainKind::{Floor, Solid, Water};

pub struct TerrainDesign(&'static str, Edge, Face, TerrainKind, fn(&mut Canvas));

/// Later terrains are drawn over earlier ones.
pub const ALL: &[TerrainDesign] = &[
    TerrainDesign("deep_water", Soft, Waterfall, Water, |c| water(c, 0x35748e, 0x4f93a6)),
    TerrainDesign("water", Soft, Waterfall, Water, |c| water(c, 0x4896a2, 0x7cc0be)),
    TerrainDesign("cave_water", Soft, Waterfall, Water, |c| water(c, 0x204c66, 0x3a8092)),
    TerrainDesign("sand", Soft, Strata, Floor, sand),
    TerrainDesign("cave_floor", Soft, Strata, Floor, |c| bedrock(c, 0x6c6474, 0x5e7078)),
    TerrainDesign("earth", Soft, Rock, Floor, earth),
    TerrainDesign("rock", Soft, Rock, Floor, |c| bedrock(c, 0xa69c88, 0x8c9a64)),
    TerrainDesign("field", Soft, Rock, Floor, field),
    TerrainDesign("paving", Soft, Masonry, Floor, paving),
    TerrainDesign("forest_floor", Soft, Rock, Floor, forest_floor),
    TerrainDesign("grass", Soft, Rock, Floor, grass),
    TerrainDesign("planks", Crisp, Piles, Floor, planks),
    TerrainDesign("temple_floor", Crisp, Masonry, Floor, temple_floor),
    TerrainDesign("plain", Crisp, Plain, Floor, |c| plain(c, 0xbcb8a0)),
    TerrainDesign("plain_dark", Crisp, Plain, Solid, |c| plain(c, 0x4c505c)),
    TerrainDesign("dark", Soft, Strata, Solid, |c| c.fill(|_| rgb(0x14121a))),
];

impl Design for TerrainDesign {
    type Entry = Terrain;

    fn id(&self) -> &str {
        self.0
    }

    fn id_of(entry: &Terrain) -> &str {
        &entry.id
    }

    fn render(&self, folder: &Path) -> Result<Terrain> {
        let Self(id, edge, face, kind, paint) = self;
        let mut canvas = Canvas::new(id);
        paint(&mut canvas);
        let image = format!("ground/{id}.png");
        file::save(&canvas.picture, Packing { colours: 20, slack: 2.0 }, &folder.join(&image))?;
        let pixels = &canvas.picture.pixels;
        let mean = pixels.iter().sum::<Vec4>().truncate() / pixels.len() as f32;
        let colour = (mean * 255.0).as_u8vec3().into();
        Ok(Terrain {
            id: (*id).into(),
            image,
            colour,
            edge: *edge,
            face: *face,
            water: *kind == Water,
            solid: *kind != Floor,
        })
    }
}

/// Rounds a value to a multiple of `1 / steps`. The flat tones look like brushwork and compress well.
fn stepped(value: f32, steps: f32) -> f32 {
    (value * steps).round() / steps
}

/// Patches that shade between two colours.
fn patches(pixel: Vec2, dark: u32, light: u32) -> Vec3 {
    rgb(dark).lerp(
        rgb(light),
        stepped(0.5 + 0.6 * fractal_noise(pixel, 9) + 0.16 * value_noise(pixel, 130, 110), 4.0),
    )
}

fn pebbles(c: &mut Canvas, count: usize, colour: Vec3) {
    c.scatter(count, |c, at| {
        let radius = c.rng.pick(&[2.0, 2.5, 3.0, 3.5, 5.5]);
        c.pebble(at, radius, colour);
    });
}

fn water(c: &mut Canvas, deep: u32, light: u32) {
    let (deep, light) = (rgb(deep), rgb(light));
    c.fill(|pixel| {
        let bent = pixel + vec2(16.0 * value_noise(pixel, 20, 30), 7.0 * value_noise(pixel, 26, 18));
        let net = smoothstep(0.16, 0.0, voronoi_cell(bent, 13).edge_distance)
            * smoothstep(-0.4, 0.6, value_noise(pixel, 9, 11));
        deep.lerp(light, stepped(0.16 + 0.2 * value_noise(bent, 9, 26) + 0.36 * net, 10.0))
    });
    c.scatter(150, |c, at| {
        let length = c.rng.range(7.0, 20.0);
        c.ellipse(at + vec2(2.0, 2.5), vec2(length, 1.6), deep * 0.97);
        c.ellipse(at, vec2(length, 1.2), deep.lerp(light, 0.85));
    });
}

fn sand(c: &mut Canvas) {
    c.fill(|pixel| {
        let ripple = ((pixel.y + 16.0 * value_noise(pixel, 12, 8)) / 16.0).rem_euclid(1.0);
        let trough = ripple < 0.3 * value_noise(pixel, 14, 13) + 0.05;
        patches(pixel, 0xd6be8a, 0xe2cd9c) * if trough { 0.955 } else { 1.0 }
    });
    c.scatter(900, |c, at| c.ellipse(at, vec2(1.4, 1.0), rgb(0xc2a674)));
    pebbles(c, 45, rgb(0xc0b298));
    pebbles(c, 14, rgb(0xf0e2cc));
}

fn earth(c: &mut Canvas) {
    c.fill(|pixel| {
        let crack = voronoi_cell(pixel + 5.0 * value_noise(pixel, 60, 40), 22).edge_distance
            < 0.07 * value_noise(pixel, 10, 10);
        patches(pixel, 0xb08e60, 0xc4a372) * if crack { 0.9 } else { 1.0 }
    });
    c.scatter(1100, |c, at| {
        let (width, tone) = (c.rng.range(2.0, 7.0), c.rng.pick(&[0xa8865a, 0xcaab7a]));
        c.ellipse(at, vec2(width, 1.3), rgb(tone));
    });
    pebbles(c, 170, rgb(0xc4b394));
    c.scatter(22, |c, at| c.tuft(at, 8.0, rgb(0x8e9a50)));
}

fn bedrock(c: &mut Canvas, stone: u32, growth: u32) {
    let (stone, growth) = (rgb(stone), rgb(growth));
    c.fill(|pixel| {
        let plate = voronoi_cell(
            pixel + vec2(7.0 * value_noise(pixel, 40, 30), 4.0 * value_noise(pixel, 44, 34)),
            11,
        );
        let open = smoothstep(-0.5, 0.3, value_noise(pixel, 11, 9));
        let bevel = smoothstep(0.16, 0.06, plate.edge_distance) * -plate.outward.dot(vec2(0.5, 0.85));
        let relief = open * (0.08 * bevel - 0.16 * smoothstep(0.05, 0.015, plate.edge_distance));
        let colour =
            stone * (1.0 + stepped(0.035 * plate.tone + 0.05 * fractal_noise(pixel, 16) + relief, 30.0));
        let overgrown =
            fractal_noise(pixel, 13) - plate.edge_distance + 0.25 * value_noise(pixel, 150, 120) > 0.25;
        if overgrown { colour.lerp(growth, 0.7) } else { colour }
    });
    pebbles(c, 220, stone * 1.07);
}

/// Covers the canvas in tufts a little darker and lighter than the ground colour.
fn turf(c: &mut Canvas, count: usize, tones: [u32; 4]) {
    c.scatter(count, |c, at| {
        let height = c.rng.range(6.0, 12.0);
        let bright = usize::from(fractal_noise(at, 9) + c.rng.range(-0.4, 0.4) > 0.0);
        c.tuft(at + vec2(1.0, 2.0), height * 0.7, rgb(tones[bright]));
        c.tuft(at, height, rgb(tones[2 + bright]));
    });
}

fn grass(c: &mut Canvas) {
    c.fill(|pixel| patches(pixel, 0x749e48, 0x8cb052));
    turf(c, 1700, [0x648e42, 0x749e48, 0x84aa4e, 0x9cbc5c]);
    c.scatter(26, |c, at| {
        let petal = rgb(c.rng.pick(&[0xf2eed2, 0xf2eed2, 0xecd468]));
        for _ in 0..3 {
            let at = at + vec2(c.rng.range(-16.0, 16.0), c.rng.range(-8.0, 8.0));
            c.ellipse(at + 1.2, vec2(2.4, 1.8), rgb(0x648e42));
            c.ellipse(at, vec2(2.2, 1.7), petal);
        }
    });
}

fn forest_floor(c: &mut Canvas) {
    c.fill(|pixel| patches(pixel, 0x587c42, 0x76844a));
    turf(c, 650, [0x4a6c3c, 0x587c42, 0x648c48, 0x7c9a50]);
    c.scatter(1100, |c, at| {
        if fractal_noise(at, 9) > -0.15 {
            let length = c.rng.heading().truncate() * vec2(10.0, 5.0);
            let colour = rgb(c.rng.pick(&[0x96904e, 0x8c7846, 0xa4924e]));
            c.tapered_stroke(at + 1.0, length, 1.9, rgb(0x4a6c3c));
            c.tapered_stroke(at, length, 1.9, colour);
        }
    });
    pebbles(c, 20, rgb(0x8e9078));
}

fn field(c: &mut Canvas) {
    c.fill(|pixel| {
        let ridge = (unproject(pixel).y * 2.0 + 0.08 * value_noise(pixel, 50, 40)).rem_euclid(1.0);
        rgb(0x74603e).lerp(
            rgb(0x9a7e50),
            stepped(1.0 - (ridge - 0.45).abs() * 2.0 + 0.2 * value_noise(pixel, 90, 70), 3.0),
        )
    });
    for row in 0..16 {
        for step in 0..64 {
            let along = step as f32 / 4.0 + c.rng.range(-0.04, 0.04);
            let at = project(vec3(along, row as f32 / 2.0 + 0.25, 0.0));
            let height = c.rng.range(12.0, 18.0);
            c.ellipse(at + vec2(3.0, 0.0), vec2(7.0, 3.0), rgb(0x66583a));
            c.tuft(at, height, rgb(0x64963e));
            c.tuft(at - Vec2::X, height * 0.8, rgb(0x9cc456));
        }
    }
}

/// Locates a pixel in a floor of slabs of `size`, where each row is shifted by `row_offset(row)`. Returns the
/// slab's random tone, the distance to its nearest edge, and 1 if that edge faces the light or -1 if not.
fn slab(pixel: Vec2, size: Vec2, row_offset: fn(f32) -> f32) -> (f32, f32, f32) {
    let ground = unproject(pixel);
    let shift = Vec2::X * row_offset((ground.y / size.y).floor().rem_euclid(8.0 / size.y));
    let corner = ((ground + shift) / size).floor() * size - shift;
    let (back, front) = ((ground - corner).min_element(), (corner + size - ground).min_element());
    (random_tone(corner), back.min(front), if back < front { 1.0 } else { -1.0 })
}

fn paving(c: &mut Canvas) {
    c.fill(|pixel| {
        let worn = pixel + vec2(1.6 * value_noise(pixel, 70, 50), 1.2 * value_noise(pixel, 64, 44));
        let (tone, edge, lit) = slab(worn, vec2(0.8, 0.5), |row| (row * row * 0.27 + row * 0.4) % 0.8);
        if edge < 0.018 {
            return rgb(if fractal_noise(pixel, 10) > 0.15 { 0x7e8c5c } else { 0x8c8676 });
        }
        let stone = rgb(0xb0ac9e).lerp(rgb(0xc2b69c), stepped(tone * 7.0 % 1.0, 1.0).abs());
        stone
            * (1.0
                + stepped(
                    0.04 * tone
                        + 0.035 * fractal_noise(pixel, 24)
                        + 0.06 * lit * smoothstep(0.07, 0.03, edge),
                    28.0,
                ))
    });
}

fn planks(c: &mut Canvas) {
    c.fill(|pixel| {
        let (tone, edge, lit) = slab(pixel, vec2(2.0, 0.25), |row| (row * row * 0.375 + row * 0.5) % 2.0);
        let grain =
            (unproject(pixel).y * 16.0 + 1.1 * value_noise(pixel, 12, 12) + tone * 3.0).rem_euclid(1.0);
        let relief = 0.05 * lit * smoothstep(0.045, 0.025, edge) - 0.28 * smoothstep(0.02, 0.006, edge);
        rgb(0xb0824f) * (1.0 + stepped(0.07 * tone + relief - if grain < 0.3 { 0.04 } else { 0.0 }, 28.0))
    });
}

fn temple_floor(c: &mut Canvas) {
    c.fill(|pixel| {
        let (tone, edge, lit) = slab(pixel, Vec2::ONE, |_| 0.0);
        let within = unproject(pixel).rem_euclid(Vec2::ONE) - 0.5;
        let petals = 0.16 + 0.07 * (within.to_angle() * 4.0).cos().abs();
        let carved = (edge - 0.13).abs() < 0.014 || (tone > 0.2 && (within.length() - petals).abs() < 0.016);
        let relief = 0.07 * lit * smoothstep(0.06, 0.03, edge) - 0.24 * smoothstep(0.022, 0.008, edge);
        let wear = 0.04 * tone + 0.025 * fractal_noise(pixel, 14) - if carved { 0.08 } else { 0.0 };
        rgb(0xb49c80) * (1.0 + stepped(wear + relief, 30.0))
    });
}

fn plain(c: &mut Canvas, colour: u32) {
    c.fill(|pixel| {
        let (tone, edge, lit) = slab(pixel, Vec2::ONE, |_| 0.0);
        let relief = 0.03 * lit * smoothstep(0.06, 0.03, edge) - 0.08 * smoothstep(0.025, 0.008, edge);
        rgb(colour) * (1.0 + stepped(0.02 * tone + relief, 70.0))
    });
}
