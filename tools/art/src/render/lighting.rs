//! Lighting: a warm sun from the upper left and a cool sky. The model casts shadows on itself from both.

use glam::{FloatExt, IVec2, Mat3A, Vec2, Vec3, Vec3Swizzles, vec3};

use super::raster;
use crate::model::{Model, material::Material, material::rgb};
use crate::noise::{ring, smoothstep};
use crate::picture::Picture;
use crate::projection::{PixelRect, unproject};

/// The unit vector towards the sun.
const SUN: Vec3 = vec3(-0.24, 0.58, 0.778);
const SUNLIT: Vec3 = vec3(1.1, 1.04, 0.93);
const SHADED: Vec3 = vec3(0.73, 0.7, 0.77);
const OCCLUDED: Vec3 = vec3(0.42, 0.36, 0.45);

/// A shadow map: the depth of the model as seen from a directional light.
struct DepthMap {
    towards: Vec3,
    texel: f32,
    view: Mat3A,
    corner: Vec3,
    size: IVec2,
    depths: Vec<f32>,
}

impl DepthMap {
    fn new(model: &Model, copies: &[Vec3], towards: Vec3, texel: f32) -> Self {
        let (right, up) = towards.any_orthonormal_pair();
        let view = Mat3A::from_cols(right.into(), up.into(), towards.into()).transpose() * texel.recip();
        let points: Vec<_> = model.vertices.iter().map(|vertex| view * vertex.at).collect();
        let (min, max) =
            points.iter().fold((Vec3::MAX, Vec3::MIN), |(min, max), &at| (min.min(at), max.max(at)));
        let reach = copies.iter().map(|copy| copy.length()).fold(0.0, f32::max) / texel + 2.0;
        // Snap to whole texels, so that the still parts of an animation are lit the same in every frame.
        let corner = (min - reach).floor();
        let size = (max + reach - corner).xy().ceil().as_ivec2();
        let mut depths = vec![f32::MIN; size.element_product() as usize];
        for &copy in copies {
            let shift = view * copy - corner;
            for triangle in &model.triangles {
                let corners = triangle.corners.map(|corner| points[corner as usize] + shift);
                raster::fill(corners, size, |index, depth, _| depths[index] = depths[index].max(depth));
            }
        }
        Self { towards, texel, view, corner, size, depths }
    }

    /// How much of the light reaches a surface, `0..1`.
    fn visibility(&self, at: Vec3, normal: Vec3) -> f32 {
        let at = self.view * (at + normal * self.texel * 1.3) - self.corner - vec3(0.5, 0.5, -0.8);
        let cell = at.xy().as_ivec2();
        if at.xy().cmplt(Vec2::ZERO).any() || cell.cmpge(self.size - 1).any() {
            return 1.0;
        }
        let part = at.xy() - cell.as_vec2();
        let open = |index: i32| (1.0 + (at.z - self.depths[index as usize]) * 0.7).clamp(0.0, 1.0);
        let row = |index: i32| open(index).lerp(open(index + 1), part.x);
        let index = cell.y * self.size.x + cell.x;
        row(index).lerp(row(index + self.size.x), part.y)
    }
}

/// The shadow maps of the sun and the sky for one model.
pub struct Lighting {
    sun: DepthMap,
    sky: Vec<DepthMap>,
}

impl Lighting {
    /// Builds the shadow maps, with a copy of the model casting shadows from each offset in `copies`.
    pub fn new(model: &Model, copies: &[Vec3]) -> Self {
        let low = ring(5).map(|out| out.rotate_z(0.8).with_z(0.55));
        let high = ring(3).map(|out| out.rotate_z(0.2).with_z(2.0));
        Self {
            sun: DepthMap::new(model, copies, SUN, 0.028),
            sky: low
                .chain(high)
                .map(|towards| DepthMap::new(model, copies, towards.normalize(), 0.07))
                .collect(),
        }
    }

    /// How much of the sky is visible from a surface, `0..1`.
    fn sky_visibility(&self, at: Vec3, normal: Vec3) -> f32 {
        let (mut seen, mut all) = (0.03, 0.06);
        for map in &self.sky {
            let weight = normal.dot(map.towards);
            if weight > 0.0 {
                seen += weight * map.visibility(at, normal);
                all += weight;
            }
        }
        seen / all
    }

    /// The lit colour of a surface.
    pub(super) fn shade(&self, at: Vec3, normal: Vec3, colour: Vec3, material: &Material) -> Vec3 {
        let facing = normal.dot(SUN);
        let sun = if facing > -0.05 { self.sun.visibility(at, normal) } else { 0.0 };
        let bands = 0.55 * smoothstep(-0.02, 0.16, facing)
            + 0.3 * smoothstep(0.4, 0.52, facing)
            + 0.2 * smoothstep(0.76, 0.86, facing);
        let ambient = OCCLUDED.lerp(SHADED, smoothstep(-0.25, 0.95, self.sky_visibility(at, normal)))
            * (1.0 + 0.08 * normal.z);
        let halfway = (SUN + Vec3::splat(0.577)).normalize();
        let specular = material.gloss * sun * smoothstep(0.93, 0.98, normal.dot(halfway));
        let lit = colour * ambient.lerp(SUNLIT, bands * sun) + specular * vec3(0.6, 0.56, 0.46);
        lit.lerp(colour, material.glow).min(Vec3::ONE)
    }

    /// The soft shadow that the model casts on the ground.
    pub fn ground_shadow(&self, model: &Model) -> Picture {
        let on_ground = |at: Vec3| [at.with_z(0.0), at - SUN * at.z.max(0.0) / SUN.z];
        let rect = PixelRect::enclosing(model.vertices.iter().flat_map(|vertex| on_ground(vertex.at)), 28);
        let sharp = Picture::from_fn(rect, |pixel| {
            let at = unproject(pixel.as_vec2() + 0.5).extend(0.0);
            let border = (pixel - rect.corner).min(rect.corner + rect.size - pixel).min_element();
            let occlusion = smoothstep(0.75, 0.1, self.sky_visibility(at, Vec3::Z))
                * smoothstep(6.0, 28.0, border as f32);
            rgb(0x1c2038).extend(0.27 * (1.0 - self.sun.visibility(at, Vec3::Z)) + 0.2 * occlusion)
        });
        sharp.blurred_alpha(3, 40.0)
    }
}
