//! Measures the opaque part of a tile. Its rectangle alone says little, because tiles are often padded.

use std::rc::Rc;

use glam::{BVec2, Vec2};
use rustc_hash::FxHashMap;

use crate::{
    iso::CELL_SIZE,
    world::{Art, ImageId, Picture},
};

/// Fainter pixels count as transparent.
const LEAST_ALPHA: u8 = 32;
/// How many points are tested along a row or a column, whatever the tile's size.
const SAMPLES: u32 = 128;

/// The sides of a tile's rectangle.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Silhouette {
    /// How far its highest opaque pixel is above the back corner of its cell, in units of 32 px.
    pub rise: f32,
    /// For each [`Side`] of a tile that is the size of a cell, whether a larger picture was cut there.
    pub cuts: [bool; 4],
}

/// One bit for each pixel of the images decoded so far, set if it is opaque. Many maps share an image.
#[derive(Default)]
pub(in crate::load) struct AlphaMasks(FxHashMap<ImageId, Rc<[u64]>>);

impl AlphaMasks {
    /// A damaged image counts as fully opaque.
    pub(super) fn of(&mut self, art: &Art, picture: Picture) -> Mask {
        let file = &art.images[picture.image];
        let bits = self.0.entry(picture.image).or_insert_with(|| {
            let add = |bits, pixel: &[u8]| bits << 1 | u64::from(pixel[3] >= LEAST_ALPHA);
            let image = file.decode().unwrap_or_default();
            image.chunks(4 * 64).map(|run| run.chunks(4).rev().fold(0, add)).collect()
        });
        Mask { bits: bits.clone(), image_width: file.size.x, picture }
    }
}

/// Where a picture is opaque.
pub(super) struct Mask {
    bits: Rc<[u64]>,
    image_width: u32,
    picture: Picture,
}

impl Mask {
    /// `share` runs from 0 to 1 across and down the picture as it is drawn.
    fn is_opaque(&self, share: Vec2) -> bool {
        let Picture { flip, corner, pixels, .. } = self.picture;
        let share = Vec2::select(BVec2::new(flip.x, flip.y), 1.0 - share, share);
        let share = if flip.diagonal { Vec2::new(share.y, share.x) } else { share };
        let pixel = corner + (share * (pixels - 1).as_vec2()).round().as_uvec2();
        let index = (pixel.y * self.image_width + pixel.x) as usize;
        self.bits.get(index / 64).is_none_or(|bits| bits >> (index % 64) & 1 == 1)
    }

    fn sample(&self, x: u32, y: u32) -> bool {
        self.is_opaque(Vec2::new(x as f32, y as f32) / (SAMPLES - 1) as f32)
    }

    /// Whether it is opaque at a point that is counted as the picture's offset is.
    pub fn covers(&self, point: Vec2) -> bool {
        let share = (point - self.picture.offset) / self.picture.size;
        share.min_element() >= 0.0 && share.max_element() <= 1.0 && self.is_opaque(share)
    }

    /// How far its highest and its lowest opaque pixel are below the back corner of its cell, in units of
    /// 32 px.
    pub fn rows(&self) -> Option<(f32, f32)> {
        let Picture { offset, size, .. } = self.picture;
        let mut rows = (0..SAMPLES).filter(|&y| (0..SAMPLES).any(|x| self.sample(x, y)));
        let top = rows.next()?;
        let depth = |y: u32| (offset.y + size.y * y as f32 / SAMPLES as f32) / CELL_SIZE.y;
        Some((depth(top), depth(rows.next_back().unwrap_or(top))))
    }

    pub fn silhouette(&self) -> Silhouette {
        let Some((top, _)) = self.rows() else { return Silhouette::default() };
        let (picture, rise) = (&self.picture, -top);
        let fills_cell = picture.size.abs_diff_eq(CELL_SIZE, 1.0)
            && picture.offset.abs_diff_eq(Vec2::new(-CELL_SIZE.x / 2.0, 0.0), 1.0);
        // The tip of a flat diamond also touches each side, but only for up to 4 of the image's pixels.
        let is_cut = |pixels: u32, is_opaque: &dyn Fn(u32) -> bool| {
            let share = (0..SAMPLES).filter(|&at| is_opaque(at)).count() as f32 / SAMPLES as f32;
            share > 0.07 && share * pixels as f32 > 4.5
        };
        let [top, bottom] =
            [0, SAMPLES - 1].map(|y| fills_cell && is_cut(picture.pixels.x, &|x| self.sample(x, y)));
        let [left, right] =
            [0, SAMPLES - 1].map(|x| fills_cell && is_cut(picture.pixels.y, &|y| self.sample(x, y)));
        Silhouette { rise, cuts: [top, bottom, left, right] }
    }
}

/// Estimates how many pixels of the rectangle between two corners pass `test`.
pub(super) fn area_where((min, max): (Vec2, Vec2), test: impl Fn(Vec2) -> bool) -> f32 {
    /// Multiples of this spread evenly over a square. A grid would line up with the edges of tiles.
    const STEP: Vec2 = Vec2::new(0.754_877_7, 0.569_840_3);
    let area = (max - min).element_product();
    let samples = (area / 8.0).clamp(16.0, 1024.0) as u32;
    let passed = (0..samples).filter(|&index| test(min + (0.5 + STEP * index as f32).fract() * (max - min)));
    area * passed.count() as f32 / samples as f32
}
