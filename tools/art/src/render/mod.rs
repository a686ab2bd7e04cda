//! Draws a model in the game's projection: rasterise, light, outline, and average down to pixels.

mod lighting;
mod raster;

use glam::{IVec2, Vec2, Vec3, Vec4, ivec2, vec3};

use crate::model::{Model, Shape, material::SurfacePoint};
use crate::picture::Picture;
use crate::projection::{PixelRect, project};
pub use lighting::Lighting;

/// Samples along each side of a pixel.
const SAMPLES: i32 = 2;

/// The surface that is visible at one sample position.
#[derive(Clone, Copy)]
pub struct Sample {
    pub at: Vec3,
    colour: Vec3,
    alpha: f32,
    shape: u32,
}

/// A supersampled view of a model.
pub struct SampleBuffer {
    rect: PixelRect,
    samples: Vec<Option<Sample>>,
}

impl SampleBuffer {
    /// Rasterises and lights the model, skipping points for which `keep` returns false.
    pub fn render(
        model: &Model,
        lighting: &Lighting,
        rect: PixelRect,
        keep: impl Fn(Vec3, &Shape) -> bool,
    ) -> Self {
        let size = rect.size * SAMPLES;
        let to_buffer =
            |at: Vec3| ((project(at) - rect.corner.as_vec2()) * SAMPLES as f32).extend(at.element_sum());
        let points: Vec<_> = model.vertices.iter().map(|vertex| to_buffer(vertex.at)).collect();
        let mut nearest = vec![(f32::MIN, u32::MAX, Vec2::ZERO); size.element_product() as usize];
        for (number, triangle) in model.triangles.iter().enumerate() {
            let [a, b, c] = triangle.corners.map(|corner| model.vertices[corner as usize].at);
            let shape = &model.shapes[triangle.shape as usize];
            raster::fill(
                triangle.corners.map(|corner| points[corner as usize]),
                size,
                |index, depth, mix| {
                    if depth > nearest[index].0 && keep(a + (b - a) * mix.x + (c - a) * mix.y, shape) {
                        nearest[index] = (depth, number as u32, mix);
                    }
                },
            );
        }
        let shade = |&(_, number, mix): &(f32, u32, Vec2)| {
            let triangle = model.triangles.get(number as usize)?;
            let [a, b, c] = triangle.corners.map(|corner| model.vertices[corner as usize]);
            let material = &model.shapes[triangle.shape as usize].material;
            let weight_a = 1.0 - mix.x - mix.y;
            let at = a.at * weight_a + b.at * mix.x + c.at * mix.y;
            let mut normal =
                (a.normal * weight_a + b.normal * mix.x + c.normal * mix.y).normalize_or(Vec3::Z);
            let face = (b.at - a.at).cross(c.at - a.at);
            if !material.leafy && face.dot(normal) * face.element_sum() < 0.0 {
                normal = -normal;
            }
            let uv = a.uv * weight_a + b.uv * mix.x + c.uv * mix.y;
            let colour = (material.pattern)(&SurfacePoint { at, normal, uv, colour: material.colour });
            Some(Sample {
                at,
                colour: lighting.shade(at, normal, colour, material),
                alpha: 1.0,
                shape: triangle.shape,
            })
        };
        Self { rect, samples: nearest.iter().map(shade).collect() }
    }

    /// Outlines each surface where it is well in front of what is behind it, in a dark shade of the surface's
    /// colour. Points for which `has_outline` returns false are not outlined.
    pub fn outlined(mut self, model: &Model, has_outline: impl Fn(Vec3) -> bool) -> Self {
        const NEIGHBOURS: [[i32; 2]; 8] =
            [[2, 0], [-2, 0], [0, 2], [0, -2], [2, 1], [-2, -1], [-1, 2], [1, -2]];
        let size = self.rect.size * SAMPLES;
        let plain = self.samples.clone();
        for y in 2..size.y - 2 {
            for x in 2..size.x - 2 {
                let here = &plain[(y * size.x + x) as usize];
                let edge = NEIGHBOURS.iter().find_map(|[right, down]| {
                    let near = plain[((y + down) * size.x + x + right) as usize].as_ref()?;
                    let gap = here.map_or(f32::MAX, |here| (near.at - here.at).element_sum());
                    if gap < 0.11 {
                        return None;
                    }
                    let material = &model.shapes[near.shape as usize].material;
                    let same_object = material.leafy || here.is_some_and(|here| here.shape == near.shape);
                    (material.outline > 0.0 && (gap > 0.7 || !same_object) && has_outline(near.at))
                        .then_some((near, material))
                });
                let Some((near, material)) = edge else { continue };
                let line = material.colour * (material.colour * 0.2 + 0.16) + vec3(0.07, 0.04, 0.06);
                self.samples[(y * size.x + x) as usize] = Some(match *here {
                    Some(here) => Sample {
                        colour: here.colour.lerp(line.min(here.colour), material.outline * 0.62),
                        ..here
                    },
                    None => Sample { colour: line, alpha: material.outline, ..*near },
                });
            }
        }
        self
    }

    /// The samples of one pixel. `pixel` is relative to the model's origin.
    pub fn samples(&self, pixel: IVec2) -> impl Iterator<Item = &Sample> {
        let first = (pixel - self.rect.corner) * SAMPLES;
        (0..SAMPLES * SAMPLES).filter_map(move |i| {
            let at = first + ivec2(i % SAMPLES, i / SAMPLES);
            self.samples[(at.y * self.rect.size.x * SAMPLES + at.x) as usize].as_ref()
        })
    }

    /// Averages the samples down to pixels.
    pub fn resolve(&self) -> Picture {
        Picture::from_fn(self.rect, |pixel| {
            let sum: Vec4 = self.samples(pixel).map(|sample| sample.colour.extend(1.0) * sample.alpha).sum();
            (sum.truncate() / sum.w.max(1e-6)).extend(sum.w / (SAMPLES * SAMPLES) as f32)
        })
    }
}

/// Renders a whole model, lit and outlined.
pub fn picture(model: &Model, rect: PixelRect) -> Picture {
    SampleBuffer::render(model, &Lighting::new(model, &[Vec3::ZERO]), rect, |_, _| true)
        .outlined(model, |_| true)
        .resolve()
}
