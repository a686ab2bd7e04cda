//! Measures the opaque part of a tile. Its rectangle alone says little, because tiles are often padded.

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
pub(in crate::world::load) struct AlphaMasks(FxHashMap<ImageId, Option<Vec<u64>>>);

impl AlphaMasks {
    /// A damaged image counts as fully opaque.
    pub(super) fn measure(&mut self, art: &Art, picture: &Picture) -> Silhouette {
        let file = &art.images[picture.image];
        let mask = self.0.entry(picture.image).or_insert_with(|| {
            let add = |bits, pixel: &[u8]| bits << 1 | u64::from(pixel[3] >= LEAST_ALPHA);
            Some(file.decode().ok()?.chunks(4 * 64).map(|run| run.chunks(4).rev().fold(0, add)).collect())
        });
        // `x` and `y` count samples across the picture as it is drawn.
        let is_opaque = |x: u32, y: u32| {
            let share = Vec2::new(x as f32, y as f32) / (SAMPLES - 1) as f32;
            let share = Vec2::select(BVec2::new(picture.flip.x, picture.flip.y), 1.0 - share, share);
            let share = if picture.flip.diagonal { Vec2::new(share.y, share.x) } else { share };
            let pixel = picture.corner + (share * (picture.pixels - 1).as_vec2()).round().as_uvec2();
            let index = (pixel.y * file.size.x + pixel.x) as usize;
            mask.as_ref()
                .and_then(|mask| mask.get(index / 64))
                .is_none_or(|bits| bits >> (index % 64) & 1 == 1)
        };
        let Some(top) = (0..SAMPLES).find(|&y| (0..SAMPLES).any(|x| is_opaque(x, y))) else {
            return Silhouette::default();
        };
        let rise = -(picture.offset.y + picture.size.y * top as f32 / SAMPLES as f32) / CELL_SIZE.y;

        let fills_cell = picture.size.abs_diff_eq(CELL_SIZE, 1.0)
            && picture.offset.abs_diff_eq(Vec2::new(-CELL_SIZE.x / 2.0, 0.0), 1.0);
        // The tip of a flat diamond also touches each side, but only for up to 4 of the image's pixels.
        let is_cut = |pixels: u32, is_opaque: &dyn Fn(u32) -> bool| {
            let share = (0..SAMPLES).filter(|&at| is_opaque(at)).count() as f32 / SAMPLES as f32;
            share > 0.07 && share * pixels as f32 > 4.5
        };
        let [top, bottom] =
            [0, SAMPLES - 1].map(|y| fills_cell && is_cut(picture.pixels.x, &|x| is_opaque(x, y)));
        let [left, right] =
            [0, SAMPLES - 1].map(|x| fills_cell && is_cut(picture.pixels.y, &|y| is_opaque(x, y)));
        Silhouette { rise, cuts: [top, bottom, left, right] }
    }
}
