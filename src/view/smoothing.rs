//! Smooths an image once, for the size at which it is shown, and not again at each pixel of each frame.
//!
//! Where a screen pixel covers about two of an image's pixels each way, or more, each of those is replaced by the mean
//! of such a square. A sprite then needs one read for each screen pixel, where a filtering sampler makes four.

use bevy::{image::ImageFilterMode, prelude::*};
use image::RgbaImage;
use rustc_hash::FxHashSet;

use super::{GameCamera, Graphics, ViewSet, Viewport, viewport::measure};
use crate::world::{GameWorld, ImageKey, Picture};

/// A pixel that is this share of a power of two counts as that wide.
const NEAR_ENOUGH: f32 = 0.8;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PixelWidth>()
        .add_systems(Update, measure_pixel.after(measure).before(ViewSet::Stream));
}

/// The width of a drawn pixel in units of Bevy's world, as a power of two, so that it seldom changes.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub(super) struct PixelWidth(f32);

impl Default for PixelWidth {
    fn default() -> Self {
        Self(1.0)
    }
}

impl PixelWidth {
    /// The smoothing for an image that has `density` pixels to a unit of the world.
    pub fn smoothing(self, density: f32) -> Smoothing {
        Smoothing { side: 1 << ((self.0 * density).round() as u32).clamp(1, 8).ilog2() }
    }

    /// Smooths the pictures of an image as much as suits the coarsest, and returns the filter that it then needs.
    pub fn smooth(self, image: &mut RgbaImage, pictures: &[Picture]) -> ImageFilterMode {
        let densities = pictures.iter().map(|picture| picture.pixels.x as f32 / picture.size.x);
        let smoothing = self.smoothing(densities.reduce(f32::min).unwrap_or(0.0));
        // The file may have been replaced by a smaller one since it was checked.
        let whole = URect::new(0, 0, image.width(), image.height());
        let rects = pictures.iter().map(|it| URect::from_corners(it.corner, it.corner + it.pixels));
        for rect in rects.collect::<FxHashSet<_>>() {
            smoothing.apply(image, rect.intersect(whole));
        }
        smoothing.filter()
    }
}

/// The pictures that props and figures take from an image. A figure's have the size of its largest actor.
pub(super) fn pictures_in(world: &GameWorld, key: ImageKey) -> Vec<Picture> {
    let art = &world.art;
    let of_props = art.props.iter().flat_map(|(_, prop)| prop.pictures()).filter(|it| it.key() == key);
    let mut pictures: Vec<_> = of_props.copied().collect();
    for (id, figure) in art.figures.iter().filter(|(_, figure)| figure.sheet() == key) {
        let actors = world.story.actors.iter().filter(|(_, actor)| actor.look.figure() == Some(id));
        let size = figure.frame.size * actors.map(|(_, actor)| actor.scale).fold(1.0, f32::max);
        let grid = art.images[key.id].size / figure.frame.pixels;
        pictures.extend((0..grid.element_product()).map(|index| Picture {
            corner: UVec2::new(index % grid.x, index / grid.x) * figure.frame.pixels,
            size,
            ..figure.frame
        }));
    }
    pictures
}

pub(super) fn measure_pixel(
    viewport: Res<Viewport>,
    graphics: Res<Graphics>,
    camera: Single<&Camera, With<GameCamera>>,
    mut width: ResMut<PixelWidth>,
) {
    if let Some(window) = camera.physical_viewport_size().filter(|size| size.min_element() > 0) {
        let exact = viewport.world.height() / graphics.picture_size(window).y as f32;
        width.set_if_neq(PixelWidth((exact / NEAR_ENOUGH).clamp(0.5, 4.0).log2().floor().exp2()));
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Smoothing {
    /// The side of the square that a screen pixel covers, in the image's pixels. It is a power of two.
    pub side: u32,
}

impl Smoothing {
    /// The filter that an image needs once it has been smoothed.
    pub fn filter(self) -> ImageFilterMode {
        if self.side > 1 { ImageFilterMode::Nearest } else { ImageFilterMode::Linear }
    }

    /// Smooths a rectangle of `image`. Nothing outside it is read, so no picture of a sheet takes colour from another.
    pub fn apply(self, image: &mut RgbaImage, rect: URect) {
        let width = image.width() as usize;
        let (columns, rows) =
            (rect.min.x as usize..rect.max.x as usize, rect.min.y as usize..rect.max.y as usize);
        let pixels = image.as_chunks_mut().0;
        // Each pass doubles the side of the square. The last looks back and the others ahead, which centres it.
        for pass in 0..self.side.ilog2() {
            let (reach, looks_back) = (1 << pass, 2 << pass == self.side);
            for y in rows.clone() {
                let row = &mut pixels[y * width..][columns.clone()];
                for (to, from) in pairs(0..row.len(), reach, looks_back) {
                    row[to] = mean(row[to], row[from]);
                }
            }
            for (to, from) in pairs(rows.clone(), reach, looks_back) {
                for x in columns.clone() {
                    pixels[to * width + x] = mean(pixels[to * width + x], pixels[from * width + x]);
                }
            }
        }
    }
}

/// Each index of `range` with the one that is `reach` from it, in an order that reads none after it is written.
fn pairs(
    range: std::ops::Range<usize>,
    reach: usize,
    looks_back: bool,
) -> impl Iterator<Item = (usize, usize)> {
    (0..range.len().saturating_sub(reach)).map(move |step| {
        let (first, last) = (range.start + step, range.end - 1 - step);
        if looks_back { (last, last - reach) } else { (first, first + reach) }
    })
}

/// Colours count by their opacity, so that a clear pixel never darkens an edge.
#[inline]
fn mean(a: [u8; 4], b: [u8; 4]) -> [u8; 4] {
    if a[3] == b[3] {
        // The mean of all four bytes at once.
        let (a, b) = (u32::from_ne_bytes(a), u32::from_ne_bytes(b));
        return ((a & b) + (((a ^ b) & 0xfefe_fefe) >> 1)).to_ne_bytes();
    }
    let (of_a, of_b) = (u32::from(a[3]), u32::from(b[3]));
    let mix = |at: usize| ((u32::from(a[at]) * of_a + u32::from(b[at]) * of_b) / (of_a + of_b)) as u8;
    [mix(0), mix(1), mix(2), a[3].midpoint(b[3])]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pixel_becomes_the_mean_of_the_square_round_it_and_the_rest_of_the_sheet_plays_no_part() {
        let mut rng = fastrand::Rng::with_seed(1);
        for side in [1, 2, 4, 8] {
            let rect = URect::new(3, 5, 27, 22);
            let is_inside = |x, y| (3..27).contains(&x) && (5..22).contains(&y);
            let before = RgbaImage::from_fn(30, 25, |x, y| {
                if is_inside(x, y) { [rng.u8(..), 0, 0, u8::MAX] } else { [0, u8::MAX, 0, rng.u8(..)] }.into()
            });
            let mut after = before.clone();
            Smoothing { side }.apply(&mut after, rect);
            for (x, y, pixel) in after.enumerate_pixels() {
                if !is_inside(x, y) {
                    assert_eq!(*pixel, before[(x, y)]);
                    continue;
                }
                assert_eq!(pixel.0[1..], [0, 0, u8::MAX]);
                let square = (0..side * side).map(|at| {
                    ((x + at % side).saturating_sub(side / 2), (y + at / side).saturating_sub(side / 2))
                });
                if square.clone().all(|(x, y)| is_inside(x, y)) {
                    let mean = square.map(|at| u32::from(before[at][0])).sum::<u32>() / (side * side);
                    assert!(mean.abs_diff(pixel[0].into()) <= side.ilog2(), "{side} at {x},{y}");
                }
            }
        }
    }

    #[test]
    fn a_sheet_is_left_whole_if_a_monster_is_drawn_much_larger_than_it() {
        for (scale, filter) in [(1, ImageFilterMode::Nearest), (2, ImageFilterMode::Linear)] {
            let world = r#"(version: 1, start: (scene: "a", at: (0, 0)), story: ["story.ron"], scenes: [(id: "a", map: "a.ron")])"#;
            let story =
                format!(r#"(monsters: [(id: "m", figure: "crab", health: 1, damage: 1, scale: {scale}.0)])"#);
            let files = [("world.ron", world), ("story.ron", &story), ("a.ron", r#"(rows: [".."])"#)];
            let world =
                GameWorld::from_files(files.map(|(name, text)| (name, text.as_bytes().to_vec()))).unwrap();
            let sheet = world.art.figures[world.art.figures.find("crab").unwrap()].sheet();
            let mut image = world.art.images[sheet.id].decode().unwrap();
            let whole = image.clone();
            assert_eq!(PixelWidth(1.0).smooth(&mut image, &pictures_in(&world, sheet)), filter);
            assert_eq!(image == whole, scale == 2);
        }
    }

    #[test]
    fn an_edge_keeps_its_colour() {
        let mut image = RgbaImage::from_fn(2, 1, |x, _| [[0; 4], [200, 100, 50, 255]][x as usize].into());
        Smoothing { side: 2 }.apply(&mut image, URect::new(0, 0, 2, 1));
        assert_eq!(image[(1, 0)].0, [200, 100, 50, 127]);
    }
}
