//! Smooth lines and dots on a picture, for the minimap and the world map.

use bevy::prelude::*;
use image::RgbaImage;
use resvg::tiny_skia::{
    self, FillRule, LineCap, LineJoin, Paint, PathBuilder, PixmapMut, Stroke, StrokeDash,
};

/// Draws on a picture, in UI pixels.
pub(super) struct Pen<'a> {
    canvas: PixmapMut<'a>,
    scale: tiny_skia::Transform,
}

impl<'a> Pen<'a> {
    /// `density` is image pixels per UI pixel. Returns `None` for an empty picture.
    pub fn new(picture: &'a mut RgbaImage, density: f32) -> Option<Self> {
        let (width, height) = picture.dimensions();
        Some(Self {
            canvas: PixmapMut::from_bytes(picture, width, height)?,
            scale: tiny_skia::Transform::from_scale(density, density),
        })
    }

    /// Makes `corner` the point that is drawn at the picture's top left.
    pub fn starting_at(self, corner: Vec2) -> Self {
        Self { scale: self.scale.pre_translate(-corner.x, -corner.y), ..self }
    }

    pub fn fill(&mut self, points: impl IntoIterator<Item = Vec2>, colour: Color) {
        if let Some(path) = path_through(points) {
            self.canvas.fill_path(&path, &paint(colour), FillRule::Winding, self.scale, None);
        }
    }

    pub fn line(
        &mut self,
        points: impl IntoIterator<Item = Vec2>,
        width: f32,
        colour: Color,
        is_dashed: bool,
    ) {
        let dash = StrokeDash::new(vec![4.0, 6.0], 0.0).filter(|_| is_dashed);
        let stroke =
            Stroke { width, dash, line_cap: LineCap::Round, line_join: LineJoin::Round, ..default() };
        if let Some(path) = path_through(points) {
            self.canvas.stroke_path(&path, &paint(colour), &stroke, self.scale, None);
        }
    }

    /// A dot with a dark rim.
    pub fn dot(&mut self, at: Vec2, radius: f32, colour: Color) {
        for (radius, colour) in [(radius + 1.0, Color::BLACK.with_alpha(0.8)), (radius, colour)] {
            if let Some(circle) = PathBuilder::from_circle(at.x, at.y, radius) {
                self.canvas.fill_path(&circle, &paint(colour), FillRule::Winding, self.scale, None);
            }
        }
    }
}

fn path_through(points: impl IntoIterator<Item = Vec2>) -> Option<tiny_skia::Path> {
    let mut path = PathBuilder::new();
    for point in points {
        if path.is_empty() { path.move_to(point.x, point.y) } else { path.line_to(point.x, point.y) }
    }
    path.finish()
}

fn paint(colour: Color) -> Paint<'static> {
    let [red, green, blue, alpha] = colour.to_srgba().to_u8_array();
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

pub(super) fn blank(size: UVec2, colour: Color) -> RgbaImage {
    RgbaImage::from_pixel(size.x, size.y, colour.with_alpha(1.0).to_srgba().to_u8_array().into())
}
