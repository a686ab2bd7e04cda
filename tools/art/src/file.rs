//! Reads and writes pictures as palette PNGs, which are a quarter of the size of true-colour ones.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use glam::{IVec2, U8Vec4, Vec4, ivec2};
use oxipng::{BitDepth, ColorType, Deflater, FilterStrategy, Options, RawImage};

use crate::error::Result;
use crate::picture::{Picture, pixels_of};
use crate::repeats::Indexed;

/// How many palette entries are fully transparent. They colour the transparent pixels next to visible ones.
const TRANSPARENT_COLOURS: usize = 2;

/// How much of a picture's detail is given up for a smaller file.
#[derive(Clone, Copy)]
pub struct Packing {
    /// About how many opaque colours are kept.
    pub colours: usize,
    /// The squared error in a pixel, with channels in `0..=255`, that is accepted to save one bit.
    pub slack: f32,
}

fn bytes(colour: Vec4) -> [u8; 4] {
    (colour * 255.0 + 0.5).as_u8vec4().to_array()
}

/// The index of the colour in `palette` that looks most like `colour`.
fn nearest(palette: &[Vec4], colour: Vec4) -> usize {
    let distances = palette.iter().map(|entry| entry.distance_squared(colour));
    distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
}

/// Chooses up to `count` colours by k-means. Returns that palette, and the palette index of each of
/// `colours`.
fn quantise(colours: impl Iterator<Item = [u8; 4]>, count: usize) -> (Vec<Vec4>, BTreeMap<[u8; 4], u8>) {
    let mut uses = BTreeMap::new();
    for colour in colours {
        *uses.entry(colour).or_insert(0.0_f32) += 1.0;
    }
    // Weights grow more slowly than pixel counts, so that small details such as eyes and flowers keep their
    // colours.
    let points: Vec<_> =
        uses.iter().map(|(&key, uses)| (U8Vec4::from(key).as_vec4(), uses.powf(0.7))).collect();
    let mut palette = Vec::new();
    let mut errors = vec![1e9_f32; points.len()];
    while palette.len() < count.min(points.len()) {
        let weighted_error = |index: usize| errors[index] * points[index].1.sqrt();
        let worst =
            (0..points.len()).max_by(|&a, &b| weighted_error(a).total_cmp(&weighted_error(b))).unwrap_or(0);
        palette.push(points[worst].0);
        for (error, (colour, _)) in errors.iter_mut().zip(&points) {
            *error = error.min(colour.distance_squared(points[worst].0));
        }
    }
    for _ in 0..6 {
        let mut sums = vec![(Vec4::ZERO, 0.0); palette.len()];
        for &(colour, weight) in &points {
            let sum = &mut sums[nearest(&palette, colour)];
            *sum = (sum.0 + colour * weight, sum.1 + weight);
        }
        palette = sums.iter().filter(|sum| sum.1 > 0.0).map(|&(sum, weight)| sum / weight).collect();
    }
    let choices =
        uses.keys().zip(&points).map(|(&key, point)| (key, nearest(&palette, point.0) as u8)).collect();
    (palette, choices)
}

/// Writes a picture. A transparent pixel next to a visible one is given that
/// pixel's colour, so that texture filtering shows no fringe.
pub fn save(picture: &Picture, Packing { colours, slack }: Packing, path: &Path) -> Result<()> {
    let with_edge_bleed = |(pixel, &colour): (IVec2, &Vec4)| {
        let mut near = [IVec2::ZERO, IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].into_iter();
        let source = near.find_map(|step| Some(picture.get(pixel + step)).filter(|near| near.w > 0.0))?;
        let [red, green, blue, alpha] = bytes(source.with_w(colour.w));
        Some([red | 1, green | 1, blue | 1, alpha])
    };
    let pixels: Vec<_> = pixels_of(picture.rect).zip(&picture.pixels).map(with_edge_bleed).collect();
    // Transparent, translucent and opaque pixels are quantised separately, so that each stays in its class.
    let (mut palette, mut choices) = (Vec::new(), BTreeMap::new());
    // A shadow has no opaque colours, and needs many translucent ones.
    let translucent = if colours == 0 { 14 } else { (colours / 5).max(6) };
    for (alphas, count) in [(0..=0, TRANSPARENT_COLOURS), (1..=254, translucent), (255..=255, colours)] {
        let class = pixels.iter().flatten().copied().filter(|colour| alphas.contains(&colour[3]));
        let (entries, chosen) = quantise(class, count);
        choices.extend(chosen.into_iter().map(|(colour, index)| (colour, index + palette.len() as u8)));
        palette.extend(entries.into_iter().map(|entry| bytes(entry / 255.0)));
    }
    let image = Indexed {
        width: picture.rect.size.x as usize,
        colours: pixels.iter().map(|pixel| U8Vec4::from(pixel.unwrap_or_default()).as_vec4()).collect(),
        palette: palette.iter().map(|&entry| U8Vec4::from(entry).as_vec4()).collect(),
        nearest: pixels.iter().map(|pixel| pixel.map_or(0, |colour| choices[&colour])).collect(),
    };
    write(path, &encode(picture.rect.size, &palette, image.with_repeats(slack))?)
}

/// Packs a palette image as a PNG, as tightly as it goes without loss.
fn encode(size: IVec2, palette: &[[u8; 4]], indices: Vec<u8>) -> Result<Vec<u8>> {
    let colour_type = ColorType::Indexed { palette: palette.iter().map(|&entry| entry.into()).collect() };
    let image = RawImage::new(size.x as u32, size.y as u32, colour_type, BitDepth::Eight, indices)?;
    let options = Options {
        color_type_reduction: false,
        grayscale_reduction: false,
        filters: [FilterStrategy::NONE].into(),
        deflater: Deflater::Libdeflater { compression: 12 },
        ..Options::default()
    };
    Ok(image.create_optimized_png(&options)?)
}

/// Writes a file, creating its parent folders if needed.
pub fn write(path: &Path, contents: &[u8]) -> Result<()> {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, contents));
    Ok(written.map_err(|error| format!("{}: {error}", path.display()))?)
}

/// Reads a picture that [`save`] wrote.
pub fn load(path: &Path) -> Result<Picture> {
    let file = File::open(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let mut decoder = png::Decoder::new(BufReader::new(file));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info()?;
    let mut data = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut data)?;
    let mut picture = Picture::filled(ivec2(frame.width as i32, frame.height as i32), Vec4::ZERO);
    for (pixel, colour) in picture.pixels.iter_mut().zip(data.chunks_exact(4)) {
        *pixel = U8Vec4::from_slice(colour).as_vec4() / 255.0;
    }
    Ok(picture)
}
