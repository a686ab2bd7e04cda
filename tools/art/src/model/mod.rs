//! Models: triangles with materials, in the game's `(u, v, z)` space.

pub mod material;
pub mod palette;
mod shapes;

use glam::{Affine3A, Mat3A, Quat, Vec2, Vec3, vec2};

use crate::catalog::PointLight;
use crate::noise::SeededRng;
use material::Material;

/// The projection draws z shorter than u and v. A sphere must be stretched along z by this factor to look
/// round.
pub const Z_STRETCH: f32 = 1.22;

#[derive(Clone, Copy)]
pub struct Vertex {
    pub at: Vec3,
    pub normal: Vec3,
    /// The texture coordinates within the vertex's shape, each in `0..1`.
    pub uv: Vec2,
}

#[derive(Clone, Copy)]
pub struct Triangle {
    pub corners: [u32; 3],
    /// An index into [`Model::shapes`].
    pub shape: u32,
}

/// The properties shared by all triangles of one primitive.
#[derive(Clone, Copy)]
pub struct Shape {
    pub material: Material,
    /// Whether it belongs to the prop's decal, which is drawn under all figures.
    pub decal: bool,
}

/// A model under construction, and the transform that is applied to new shapes.
pub struct Model {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<Triangle>,
    pub shapes: Vec<Shape>,
    pub lights: Vec<PointLight>,
    pub rng: SeededRng,
    transform: Affine3A,
    decal: bool,
}

impl Model {
    /// An empty model, whose random numbers are seeded by `name`.
    pub fn new(name: &str) -> Self {
        Self {
            vertices: Vec::new(),
            triangles: Vec::new(),
            shapes: Vec::new(),
            lights: Vec::new(),
            rng: SeededRng::new(name),
            transform: Affine3A::IDENTITY,
            decal: false,
        }
    }

    /// Runs `build` with `frame` applied to the shapes that it adds.
    pub fn transformed(&mut self, frame: Affine3A, build: impl FnOnce(&mut Self)) {
        let outer = self.transform;
        self.transform = outer * frame;
        build(self);
        self.transform = outer;
    }

    /// Runs `build` with its shapes scaled by `scale` and moved to `origin`.
    pub fn at(&mut self, origin: impl Into<Vec3>, scale: f32, build: impl FnOnce(&mut Self)) {
        let frame = Affine3A::from_translation(origin.into()) * Affine3A::from_scale(Vec3::splat(scale));
        self.transformed(frame, build);
    }

    /// Runs `build` with its shapes rotated by `rotation` and moved to `origin`.
    pub fn rotated(&mut self, origin: impl Into<Vec3>, rotation: Quat, build: impl FnOnce(&mut Self)) {
        self.transformed(Affine3A::from_rotation_translation(rotation, origin.into()), build);
    }

    /// Runs `build` with u and v exchanged, so that a shape facing +v faces +u instead.
    pub fn swapped(&mut self, build: impl FnOnce(&mut Self)) {
        self.transformed(
            Affine3A::from_cols(Vec3::Y.into(), Vec3::X.into(), Vec3::Z.into(), Vec3::ZERO.into()),
            build,
        );
    }

    /// Runs `build` twice, the second time with the coordinate along `axis` negated.
    pub fn mirrored(&mut self, axis: Vec3, mut build: impl FnMut(&mut Self)) {
        build(self);
        self.transformed(Affine3A::from_scale(Vec3::ONE - 2.0 * axis), build);
    }

    /// Runs `build`, and puts the shapes that it adds in the decal.
    pub fn in_decal(&mut self, build: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.decal, true);
        build(self);
        self.decal = outer;
    }

    /// Adds a light for the game to show.
    pub fn point_light(&mut self, at: impl Into<Vec3>, radius: f32, colour: [u8; 3]) {
        let at = (self.transform.transform_point3(at.into()) * 100.0).round() / 100.0;
        self.lights.push(PointLight { at: at.into(), radius, colour });
    }

    /// Adds the parametric surface `point_at(s, t)`, with `s` and `t` in `0..1`, as a grid of `steps` quads.
    pub fn surface(&mut self, steps: [usize; 2], material: Material, point_at: impl Fn(f32, f32) -> Vec3) {
        self.grid(steps, material, &|uv| {
            // Take the normal just inside the edge, because it is undefined exactly at a pole or a tip.
            let [s, t] = uv.clamp(Vec2::splat(0.004), Vec2::splat(0.996)).to_array();
            let along = point_at(s + 0.003, t) - point_at(s - 0.003, t);
            let across = point_at(s, t + 0.003) - point_at(s, t - 0.003);
            (point_at(uv.x, uv.y), along.cross(across))
        });
    }

    /// Adds a grid of quads. `point_at` returns the position and normal of each vertex.
    fn grid(&mut self, steps: [usize; 2], material: Material, point_at: &dyn Fn(Vec2) -> (Vec3, Vec3)) {
        let [columns, rows] = steps;
        let (first, shape) = (self.vertices.len(), self.shapes.len() as u32);
        self.shapes.push(Shape { material, decal: self.decal });
        let for_normals: Mat3A = self.transform.matrix3.inverse().transpose();
        for row in 0..=rows {
            for column in 0..=columns {
                let uv = vec2(column as f32 / columns as f32, row as f32 / rows as f32);
                let (at, normal) = point_at(uv);
                let normal = (for_normals * normal).normalize_or(Vec3::Z);
                self.vertices.push(Vertex { at: self.transform.transform_point3(at), normal, uv });
                if row > 0 && column > 0 {
                    let last = (first + row * (columns + 1) + column) as u32;
                    let above = last - columns as u32 - 1;
                    self.triangles.push(Triangle { corners: [above - 1, above, last], shape });
                    self.triangles.push(Triangle { corners: [above - 1, last, last - 1], shape });
                }
            }
        }
    }

    /// Returns -1 if the current transform is mirrored, and 1 otherwise.
    pub fn handedness(&self) -> f32 {
        self.transform.matrix3.determinant().signum()
    }

    /// How many sides a circle of this radius needs to look round.
    fn sides(&self, radius: f32) -> usize {
        let drawn = radius * self.transform.matrix3.x_axis.length();
        ((drawn.sqrt() * 36.0) as usize).clamp(5, 36)
    }
}
