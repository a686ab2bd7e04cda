//! Soft white shapes to tint and stretch: shadows, glows, rings and cell outlines.

use bevy::{image::ImageSampler, prelude::*};
use image::RgbaImage;

use super::to_asset;

const SIDE: u32 = 128;
const HAZE_SIDE: u32 = 256;

#[derive(Resource)]
pub(super) struct Shapes {
    /// Brightest in the middle, and gone at the rim.
    pub glow: Handle<Image>,
    pub disc: Handle<Image>,
    /// A disc with a dark rim, which shows on any ground.
    pub bead: Handle<Image>,
    pub ring: Handle<Image>,
    pub diamond: Handle<Image>,
    /// A filled diamond.
    pub tile: Handle<Image>,
    /// The arc of a slash, bulging to the right.
    pub crescent: Handle<Image>,
    /// Like `glow`, for mist and sunbeams, which cover many pixels. It has less clear margin, and enough pixels of its
    /// own that it needs no smoothing.
    pub haze: Handle<Image>,
    /// A pair of raised wings.
    pub bird: Handle<Image>,
    /// A fish that swims to the right.
    pub fish: Handle<Image>,
    /// A heap of cloud with a shaded underside.
    pub cloud: Handle<Image>,
}

impl FromWorld for Shapes {
    fn from_world(world: &mut World) -> Self {
        let mut images = world.resource_mut::<Assets<Image>>();
        let haze = draw(HAZE_SIDE, |_| 1.0, |point| (1.0 - point.length_squared()).max(0.0).powi(2));
        let haze = images.add(Image { sampler: ImageSampler::nearest(), ..haze });
        let mut shaded = |light, alpha| images.add(draw(SIDE, light, alpha));
        let bead =
            shaded(|point| (0.85 - point.length()).max(0.06) * 5.0, |point| (1.0 - point.length()) * 5.0);
        let cloud = shaded(
            |point| 0.9 - 0.16 * point.y,
            |point| {
                let puffs = [(-0.5, 0.25, 0.48), (-0.1, -0.2, 0.72), (0.35, 0.1, 0.6), (0.62, 0.35, 0.36)];
                puffs
                    .iter()
                    .map(|&(x, y, size)| {
                        (1.0 - point.distance(Vec2::new(x, y)) / size).max(0.0).powi(2) * 2.2
                    })
                    .sum()
            },
        );
        let mut shape = |alpha| shaded(|_| 1.0, alpha);
        Self {
            bead,
            cloud,
            haze,
            fish: shape(|point| {
                let body = 1.0 - ((point - Vec2::X * 0.25) / Vec2::new(0.7, 0.6)).length();
                let tail = (-0.3 - point.x - 0.8 * point.y.abs()).min(point.x + 0.95);
                body.max(tail) * 12.0
            }),
            glow: shape(|point| (1.0 - point.length_squared()).max(0.0).powi(3)),
            disc: shape(|point| (1.0 - point.length()) * 3.5),
            ring: shape(|point| outline(point.length())),
            tile: shape(|point| (0.97 - point.abs().element_sum()) * 16.0),
            crescent: shape(|point| {
                (0.95 - point.length()).min(point.distance(Vec2::new(-0.3, 0.0)) - 1.02) * 14.0
            }),
            bird: shape(|point| {
                let wing = 0.3 - 1.7 * point.x.abs() + 1.1 * point.x * point.x;
                (0.24 * (1.0 - point.x.abs()) - (point.y - wing).abs()) * 14.0
            }),
            diamond: shape(|point| outline(point.abs().element_sum())),
        }
    }
}

/// A square image, from its grey and its opacity at each point from (-1, -1) to (1, 1).
fn draw(side: u32, light: fn(Vec2) -> f32, alpha: fn(Vec2) -> f32) -> Image {
    to_asset(RgbaImage::from_fn(side, side, |x, y| {
        let point = (UVec2::new(x, y).as_vec2() + 0.5) / side as f32 * 2.0 - 1.0;
        [light, light, light, alpha].map(|channel| (channel(point).clamp(0.0, 1.0) * 255.0) as u8).into()
    }))
}

/// A line near the rim, around a faint filling.
fn outline(distance: f32) -> f32 {
    let line = 1.6 - (distance - 0.88).abs() * 18.0;
    line.max(if distance < 0.88 { 0.22 * distance * distance } else { 0.0 })
}

pub(super) fn tinted(shape: &Handle<Image>, size: Vec2, color: Color) -> Sprite {
    Sprite { image: shape.clone(), custom_size: Some(size), color, ..default() }
}
