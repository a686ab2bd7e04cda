//! The page that a still is painted on. Positions are in pixels from its top left.

use glam::{IVec2, Vec2, Vec3, Vec4, ivec2, vec2};

use super::cutout::cutout;
use crate::model::Model;
use crate::model::material::rgb;
use crate::noise::{SeededRng, noise, smoothstep};
use crate::picture::{Picture, pixels_of};
use crate::projection::PixelRect;

/// The game's caption covers the bottom fifth.
const SIZE: IVec2 = ivec2(800, 450);

pub struct Page {
    pub picture: Picture,
    pub rng: SeededRng,
    /// What the colours of models are multiplied by.
    pub tint: Vec3,
}

/// How much of a pixel is covered by a shape whose edge is `distance` pixels away. It is negative inside.
pub fn coverage(distance: f32) -> f32 {
    (0.5 - distance).clamp(0.0, 1.0)
}

/// About how many pixels `at` is outside an ellipse round the origin.
pub fn outside_ellipse(at: Vec2, radii: Vec2) -> f32 {
    let reach = (at / radii).length().max(1e-4);
    (reach - 1.0) * reach / (at / radii / radii).length().max(1e-6)
}

impl Page {
    pub fn new(name: &str) -> Self {
        Self { picture: Picture::filled(SIZE, Vec4::W), rng: SeededRng::new(name), tint: Vec3::ONE }
    }

    /// Blends `colour` over every pixel.
    pub fn paint(&mut self, colour: impl Fn(Vec2) -> Vec4) {
        for pixel in pixels_of(self.picture.rect) {
            self.picture.blend(pixel, colour(pixel.as_vec2()));
        }
    }

    /// Blends `colour` over the pixels within `radii` of `middle`, passing it their offsets.
    fn paint_near(&mut self, middle: Vec2, radii: Vec2, colour: impl Fn(Vec2) -> Vec4) {
        let rect = PixelRect { corner: (middle - radii).as_ivec2() - 2, size: (2.0 * radii).as_ivec2() + 5 };
        for pixel in pixels_of(rect) {
            self.picture.blend(pixel, colour(pixel.as_vec2() - middle));
        }
    }

    pub fn ellipse(&mut self, middle: impl Into<Vec2>, radii: impl Into<Vec2>, colour: u32, alpha: f32) {
        let radii = radii.into();
        self.paint_near(middle.into(), radii, |at| {
            rgb(colour).extend(alpha * coverage(outside_ellipse(at, radii)))
        });
    }

    /// An ellipse with a wandering edge.
    pub fn patch(&mut self, middle: impl Into<Vec2>, radii: impl Into<Vec2>, colour: u32) {
        let (middle, radii) = (middle.into(), radii.into());
        self.paint_near(middle, radii * 1.3, |at| {
            let wander = 1.0 + 0.14 * noise((at / radii * 3.5).extend(middle.x));
            rgb(colour).extend(coverage(outside_ellipse(at, radii * wander)))
        });
    }

    /// Light that fades out towards `radii`.
    pub fn glow(&mut self, middle: impl Into<Vec2>, radii: impl Into<Vec2>, colour: u32, alpha: f32) {
        let radii = radii.into();
        self.paint_near(middle.into(), radii, |at| {
            rgb(colour).extend(alpha * (1.0 - (at / radii).length()).max(0.0).powi(2))
        });
    }

    /// Draws a cut-out with its origin at `at`.
    pub fn paste(&mut self, cutout: &Picture, at: impl Into<Vec2>) {
        let (at, tint) = (at.into().as_ivec2(), self.tint.extend(1.0));
        for (pixel, &colour) in pixels_of(cutout.rect).zip(&cutout.pixels) {
            self.picture.blend(at + pixel, colour * tint);
        }
    }

    pub fn place(&mut self, at: impl Into<Vec2>, scale: f32, build: impl FnOnce(&mut Model)) {
        self.paste(&cutout(scale, build), at);
    }

    /// Places a model on the ground, over its shadow.
    pub fn stand(&mut self, at: impl Into<Vec2>, scale: f32, build: impl FnOnce(&mut Model)) {
        let (at, cutout) = (at.into(), cutout(scale, build));
        let half = cutout.rect.size.x as f32 * 0.42;
        self.ellipse(at, [half, half * 0.22], 0x1c2038, 0.25);
        self.paste(&cutout, at);
    }

    /// Places a model on the water, over its rippled reflection.
    pub fn float(&mut self, at: impl Into<Vec2>, scale: f32, build: impl FnOnce(&mut Model)) {
        let (at, cutout) = (at.into(), cutout(scale, build));
        let (height, tint) = (-cutout.rect.corner.y as f32, self.tint);
        self.paint_near(at, vec2(cutout.rect.size.x as f32, height), |offset| {
            let ripple = 3.0 * noise(Vec3::Y * offset.y * 0.4);
            let colour = cutout.get(vec2(offset.x + ripple, -offset.y * 1.3).as_ivec2());
            let fade = if offset.y > 0.0 { 0.35 * smoothstep(height * 0.7, 0.0, offset.y) } else { 0.0 };
            colour * (tint * 0.7).extend(fade)
        });
        self.paste(&cutout, at);
    }
}
