//! A texture that wraps at its edges, and the brushes and noise that paint it without a seam.

use glam::{FloatExt, IVec2, Vec2, Vec3, ivec2, vec2};

use crate::noise::{SeededRng, hash, smoothstep};
use crate::picture::{Picture, pixels_of};
use crate::projection::{PixelRect, project};

const SIZE: IVec2 = ivec2(1024, 512);

/// Smooth noise in `-1..1` that tiles with the texture, on a grid of `across` by `down` cells.
pub fn value_noise(pixel: Vec2, across: i32, down: i32) -> f32 {
    let cells = ivec2(across, down);
    let at = pixel / SIZE.as_vec2() * cells.as_vec2();
    let (cell, part) = (at.floor().as_ivec2(), at - at.floor());
    let value = |x, y| hash((cell + ivec2(x, y)).rem_euclid(cells).extend(across + 31 * down));
    let row = |y| value(0, y).lerp(value(1, y), smoothstep(0.0, 1.0, part.x));
    row(0).lerp(row(1), smoothstep(0.0, 1.0, part.y)) * 2.0 - 1.0
}

/// Three octaves of [`value_noise`], with features that are as wide as they are long on the ground.
pub fn fractal_noise(pixel: Vec2, count: i32) -> f32 {
    [(1, 0.6), (2, 0.35), (5, 0.25)]
        .iter()
        .map(|&(times, weight)| weight * value_noise(pixel, count * times, count * times))
        .sum()
}

/// A random number in `-1..1` for a point on the ground. It is the same in every repeat of the texture.
pub fn random_tone(ground: Vec2) -> f32 {
    hash(project(ground.extend(0.0)).round().as_ivec2().rem_euclid(SIZE).extend(3)) * 2.0 - 1.0
}

/// A pixel's position within its cell of a Voronoi diagram.
pub struct VoronoiCell {
    /// The distance to the cell's nearest edge, in cells.
    pub edge_distance: f32,
    /// The direction of that edge on screen.
    pub outward: Vec2,
    /// A random number for the cell, in `-1..1`.
    pub tone: f32,
}

/// Finds the Voronoi cell that contains a pixel. The texture has `count` by `count` cells.
pub fn voronoi_cell(pixel: Vec2, count: i32) -> VoronoiCell {
    let at = pixel / SIZE.as_vec2() * count as f32;
    let mut sites = std::array::from_fn::<_, 9, _>(|i| {
        let cell = at.floor().as_ivec2() + ivec2(i as i32 % 3 - 1, i as i32 / 3 - 1);
        let random = |salt| hash(cell.rem_euclid(IVec2::splat(count)).extend(salt));
        (cell.as_vec2() + vec2(random(1), random(2)) - at, random(3))
    });
    sites.sort_by(|a, b| a.0.length_squared().total_cmp(&b.0.length_squared()));
    let [(own, tone), (next, _), ..] = sites;
    VoronoiCell {
        edge_distance: next.length() - own.length(),
        outward: (next - own).normalize_or_zero(),
        tone: tone * 2.0 - 1.0,
    }
}

pub struct Canvas {
    pub picture: Picture,
    pub rng: SeededRng,
}

impl Canvas {
    pub fn new(name: &str) -> Self {
        Self { picture: Picture::filled(SIZE, Vec3::ZERO.extend(1.0)), rng: SeededRng::new(name) }
    }

    /// Paints every pixel.
    pub fn fill(&mut self, colour: impl Fn(Vec2) -> Vec3) {
        self.picture = Picture::from_fn(self.picture.rect, |pixel| colour(pixel.as_vec2() + 0.5).extend(1.0));
    }

    /// Calls `paint` at `count` random places.
    pub fn scatter(&mut self, count: usize, paint: impl Fn(&mut Self, Vec2)) {
        for _ in 0..count {
            let at = vec2(self.rng.range(0.0, 1.0), self.rng.range(0.0, 1.0)) * SIZE.as_vec2();
            paint(self, at);
        }
    }

    /// The colour already at a place.
    pub fn colour_at(&self, at: Vec2) -> Vec3 {
        self.picture.get(at.as_ivec2().rem_euclid(SIZE)).truncate()
    }

    /// Fills a shape that lies within `reach` of `at`. `distance` is the shape's signed distance function: it
    /// takes an offset from `at`, and is negative inside.
    fn fill_shape(&mut self, at: Vec2, reach: f32, colour: Vec3, distance: impl Fn(Vec2) -> f32) {
        let rect =
            PixelRect { corner: (at - reach - 2.0).as_ivec2(), size: IVec2::splat(2 * reach as i32 + 5) };
        for pixel in pixels_of(rect) {
            let cover = (0.5 - 1.6 * distance(pixel.as_vec2() + 0.5 - at)).clamp(0.0, 1.0);
            self.picture.blend(pixel.rem_euclid(SIZE), colour.extend(cover));
        }
    }

    pub fn ellipse(&mut self, at: Vec2, radii: Vec2, colour: Vec3) {
        self.fill_shape(at, radii.max_element(), colour, |offset| {
            ((offset / radii).length() - 1.0) * radii.min_element()
        });
    }

    /// A stroke from `at` that tapers to a point.
    pub fn tapered_stroke(&mut self, at: Vec2, length: Vec2, radius: f32, colour: Vec3) {
        self.fill_shape(at, length.length() + radius, colour, |offset| {
            let along = (offset.dot(length) / length.length_squared()).clamp(0.0, 1.0);
            offset.distance(length * along) - radius * (1.0 - along * along * 0.8)
        });
    }

    /// A small stone, lit from the upper left.
    pub fn pebble(&mut self, at: Vec2, radius: f32, colour: Vec3) {
        let radii = vec2(radius, radius * self.rng.range(0.55, 0.75));
        self.ellipse(at + vec2(1.5, 1.2), radii, self.colour_at(at) * 0.8);
        self.ellipse(at, radii, colour * 0.9);
        self.ellipse(at - radii * 0.22, radii * 0.68, colour * 1.05);
    }

    /// A tuft of grass blades.
    pub fn tuft(&mut self, at: Vec2, height: f32, colour: Vec3) {
        for lean in [-0.6, 0.55, -0.2, 0.2] {
            let length = vec2(lean + self.rng.range(-0.15, 0.15), -self.rng.range(0.6, 1.1)) * height;
            self.tapered_stroke(at + Vec2::X * lean * 4.0, length, 1.3, colour);
        }
    }
}
