//! Small pictures of the art at zoom 1, for Tiled to show.

use glam::{IVec2, UVec2, Vec2, Vec4};
use image::{Pixel, Rgba, RgbaImage};
use rustc_hash::FxHashMap;

use crate::{
    iso::CELL_SIZE,
    world::{Art, Picture, Prop, Terrain},
};

/// The screen pixels that a terrain's texture covers.
const TEXTURE: Vec2 = Vec2::new(512.0, 256.0);

/// The rectangle of screen that a preview shows.
#[derive(Clone, Copy)]
pub(super) struct Canvas {
    pub size: UVec2,
    /// Where the back corner of the cell is, from the top left.
    pub origin: IVec2,
}

impl Canvas {
    /// The rectangle around one cell.
    pub const CELL: Self = Self { size: UVec2::new(64, 32), origin: IVec2::new(32, 0) };
}

/// A prop's pictures from back to front. Its shadow is left out, as it would widen the frame.
pub(super) fn pictures(prop: &Prop) -> Vec<Picture> {
    let mut parts: Vec<_> = prop.parts.iter().map(|part| (part.bounds, part.picture)).collect();
    parts.sort_by(|(a, _), (b, _)| {
        a.min
            .z
            .total_cmp(&b.min.z)
            .then((a.min + a.max).element_sum().total_cmp(&(b.min + b.max).element_sum()))
    });
    prop.decal.into_iter().chain(parts.into_iter().map(|(_, picture)| picture)).collect()
}

pub(super) fn draw(art: &Art, pictures: &[Picture], frame: Canvas) -> Result<RgbaImage, String> {
    let mut canvas = RgbaImage::new(frame.size.x, frame.size.y);
    for picture in pictures {
        let image = art.images[picture.image].decode()?;
        let top_left = frame.origin.as_vec2() + picture.offset;
        let density = picture.pixels.as_vec2() / picture.size;
        for (x, y, pixel) in canvas.enumerate_pixels_mut() {
            // The mean of four samples, each weighted by its alpha.
            let mut sum = Vec4::ZERO;
            for within in [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)] {
                let at = (UVec2::new(x, y).as_vec2() + Vec2::from(within) - top_left) * density;
                if at.min_element() >= 0.0 && at.as_uvec2().cmplt(picture.pixels).all() {
                    let colour = Vec4::from(image[(picture.corner + at.as_uvec2()).into()].0.map(f32::from));
                    sum += colour.with_w(1.0) * colour.w;
                }
            }
            if sum.w > 0.0 {
                pixel.blend(&Rgba((sum / sum.w).with_w(sum.w / 4.0).round().as_u8vec4().into()));
            }
        }
    }
    Ok(canvas)
}

/// A terrain's texture, cut to the shape of one cell.
pub(super) fn swatch(art: &Art, terrain: &Terrain) -> Result<RgbaImage, String> {
    let (image, pixels) = (terrain.image, art.images[terrain.image].size);
    let (flip, offset) = (crate::world::Flip::default(), -TEXTURE / 2.0);
    let texture = Picture {
        image,
        corner: UVec2::ZERO,
        pixels,
        offset,
        size: TEXTURE,
        flip,
        opacity: 1.0,
        animation: None,
    };
    Ok(cut_to_diamond(draw(art, &[texture], Canvas::CELL)?))
}

/// A cell in one translucent colour.
pub(super) fn marker([red, green, blue]: [u8; 3]) -> RgbaImage {
    cut_to_diamond(RgbaImage::from_pixel(
        Canvas::CELL.size.x,
        Canvas::CELL.size.y,
        Rgba([red, green, blue, 128]),
    ))
}

fn cut_to_diamond(mut image: RgbaImage) -> RgbaImage {
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        let from_middle = (UVec2::new(x, y).as_vec2() + 0.5) / (CELL_SIZE / 2.0) - 1.0;
        if from_middle.abs().element_sum() > 1.0 {
            *pixel = Rgba([0; 4]);
        }
    }
    image
}

/// Encodes a PNG with a palette. Similar colours are merged, which makes the file much smaller.
pub(super) fn encode(image: &RgbaImage) -> Result<Vec<u8>, String> {
    const MERGE_DISTANCE: u32 = 32;
    let mut palette = vec![Rgba([0_u8; 4])];
    let mut choices = FxHashMap::default();
    let mut index_of = |pixel: Rgba<u8>| {
        let distance = |other: &Rgba<u8>| -> u32 {
            pixel.0.into_iter().zip(other.0).map(|(a, b)| u32::from(a.abs_diff(b))).sum()
        };
        let (distance, nearest) = palette.iter().map(distance).zip(0..=u8::MAX).min().unwrap_or_default();
        let Some(new) = u8::try_from(palette.len()).ok().filter(|_| distance > MERGE_DISTANCE) else {
            return nearest;
        };
        palette.push(pixel);
        new
    };
    let indices = image.pixels().map(|&pixel| {
        if pixel[3] == 0 { 0 } else { *choices.entry(pixel).or_insert_with(|| index_of(pixel)) }
    });
    let indices: Vec<_> = indices.collect();

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width(), image.height());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.iter().flat_map(|colour| colour.to_rgb().0).collect::<Vec<_>>());
    encoder.set_trns(palette.iter().map(|colour| colour[3]).collect::<Vec<_>>());
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&indices))
        .map_err(|error| error.to_string())?;
    Ok(bytes)
}
