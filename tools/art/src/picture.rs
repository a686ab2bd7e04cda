//! Images in memory: cropping, compositing and packing.

use glam::{IVec2, Vec4, ivec2};

use crate::projection::PixelRect;

/// An image in sRGB with straight alpha, each channel in `0..1`. `rect` places it relative to its model's
/// origin.
#[derive(Clone)]
pub struct Picture {
    pub rect: PixelRect,
    pub pixels: Vec<Vec4>,
}

/// Every pixel of a rectangle, row by row.
pub fn pixels_of(PixelRect { corner, size }: PixelRect) -> impl Iterator<Item = IVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| corner + ivec2(x, y)))
}

impl Picture {
    pub fn filled(size: IVec2, colour: Vec4) -> Self {
        Self {
            rect: PixelRect { corner: IVec2::ZERO, size },
            pixels: vec![colour; size.element_product() as usize],
        }
    }

    pub fn from_fn(rect: PixelRect, colour: impl FnMut(IVec2) -> Vec4) -> Self {
        Self { rect, pixels: pixels_of(rect).map(colour).collect() }
    }

    fn index(&self, pixel: IVec2) -> Option<usize> {
        let (at, size) = (pixel - self.rect.corner, self.rect.size);
        (at.cmpge(IVec2::ZERO).all() && at.cmplt(size).all()).then(|| (at.y * size.x + at.x) as usize)
    }

    /// The colour of a pixel. Pixels outside the picture are transparent.
    pub fn get(&self, pixel: IVec2) -> Vec4 {
        self.index(pixel).map_or(Vec4::ZERO, |index| self.pixels[index])
    }

    /// Every pixel that is not fully transparent.
    pub fn visible_pixels(&self) -> impl Iterator<Item = IVec2> {
        pixels_of(self.rect).zip(&self.pixels).filter(|(_, colour)| colour.w > 0.0).map(|(pixel, _)| pixel)
    }

    /// Alpha-blends `colour` over one pixel.
    pub fn blend(&mut self, pixel: IVec2, colour: Vec4) {
        if let Some(index) = self.index(pixel).filter(|_| colour.w > 0.0) {
            let under = self.pixels[index];
            let alpha = colour.w + under.w * (1.0 - colour.w);
            self.pixels[index] = under.lerp(colour, colour.w / alpha).with_w(alpha);
        }
    }

    /// Alpha-blends `other` over this picture, with its origin at `origin`.
    pub fn draw(&mut self, other: &Self, origin: IVec2) {
        for (pixel, &colour) in pixels_of(other.rect).zip(&other.pixels) {
            self.blend(origin + pixel, colour);
        }
    }

    /// Crops to the visible pixels plus a transparent border of one pixel. Returns `None` if nothing is
    /// visible.
    pub fn trimmed(&self) -> Option<Self> {
        let corner = self.visible_pixels().reduce(IVec2::min)? - 1;
        let size = self.visible_pixels().reduce(IVec2::max)? + 2 - corner;
        Some(Self::from_fn(PixelRect { corner, size }, |pixel| self.get(pixel)))
    }

    /// The picture with its alpha blurred over `radius` pixels, and rounded to multiples of `1 / levels`.
    pub fn blurred_alpha(&self, radius: i32, levels: f32) -> Self {
        let blur = |picture: &Self, step: IVec2| {
            Self::from_fn(picture.rect, |pixel| {
                let sum: f32 = (-radius..=radius).map(|i| picture.get(pixel + step * i).w).sum();
                picture.get(pixel).with_w(sum / (2 * radius + 1) as f32)
            })
        };
        let mut soft = blur(&blur(self, IVec2::X), IVec2::Y);
        for pixel in &mut soft.pixels {
            pixel.w = (pixel.w * levels).round() / levels;
        }
        soft
    }

    /// The picture at half the size, as the game shows it at zoom 1.
    pub fn halved(&self) -> Self {
        let rect = PixelRect { corner: self.rect.corner / 2 - 1, size: self.rect.size / 2 + 2 };
        Self::from_fn(rect, |pixel| {
            let four = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| self.get(pixel * 2 + step));
            let sum: Vec4 = four.iter().map(|colour| colour.with_w(1.0) * colour.w).sum();
            (sum / sum.w.max(1e-6)).with_w(sum.w / 4.0)
        })
    }
}

/// Stacks pictures vertically, two pixels apart. Returns the combined image and the y of each picture's top.
pub fn stack(pictures: &[&Picture]) -> (Picture, Vec<i32>) {
    let mut size = IVec2::ZERO;
    let mut tops = Vec::new();
    for picture in pictures {
        tops.push(size.y);
        size = ivec2(size.x.max(picture.rect.size.x), size.y + picture.rect.size.y + 2);
    }
    let mut image = Picture::filled(size, Vec4::ZERO);
    for (picture, &top) in pictures.iter().zip(&tops) {
        image.draw(picture, ivec2(0, top) - picture.rect.corner);
    }
    (image, tops)
}
