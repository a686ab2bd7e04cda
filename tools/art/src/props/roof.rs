//! Roofs: curved tiles with upturned eaves, and thatch.

use glam::{FloatExt, Vec3, vec3};

use crate::model::Model;
use crate::model::material::Material;
use crate::model::palette::{DARK_WOOD, GOLD, PLASTER, ROPE, STRAW};
use crate::noise::linspace;

/// A tiled roof with its ridge along u.
#[derive(Clone, Copy)]
pub struct Roof {
    /// The distance from the centre to the eaves, along u and v.
    half: [f32; 2],
    rise: f32,
    /// How far in from the eaves the end slopes climb before they meet a gable.
    hip: f32,
    /// How far in from the eaves the long slopes climb.
    depth: f32,
    tile: Material,
    ridge: Material,
    gable: Material,
}

impl Roof {
    /// A roof that slopes on all four sides.
    pub fn hipped(half: [f32; 2], rise: f32, tile: Material) -> Self {
        let ridge = Material { colour: tile.colour.lerp(PLASTER.colour, 0.36), ..tile };
        Self { half, rise, hip: half[1], depth: half[1], tile, ridge, gable: PLASTER }
    }

    /// Gives the ridges a different material from the tiles.
    pub fn ridged(self, ridge: Material) -> Self {
        Self { ridge, ..self }
    }

    /// Adds a gable at each end, set in from the eaves by `hip`.
    pub fn gabled(self, hip: f32, gable: Material) -> Self {
        Self { hip, gable, ..self }
    }

    /// Keeps only a strip `depth` wide along the eaves, to make a lower roof that surrounds an upper storey.
    pub fn skirt(self, depth: f32) -> Self {
        Self { hip: depth, depth, ..self }
    }

    fn surface(&self, u: f32, v: f32, inset: f32) -> Vec3 {
        let [long, wide] = self.half;
        let climb = inset / wide;
        let from_corner = (long - u.abs()).max(wide - v.abs());
        let upturn = (1.0 - from_corner / wide.min(1.4)).max(0.0).powi(2) * (wide * 0.3).min(0.45);
        vec3(u, v, self.rise * climb * (0.5 + 0.5 * climb) + upturn)
    }

    /// Builds the slope whose eave runs along `axis` (0 for u, 1 for v), on the positive side of the other
    /// axis.
    fn slope(&self, m: &mut Model, axis: usize, depth: f32) {
        let (length, out) = (self.half[axis], self.half[1 - axis]);
        let point = |along: f32, inset: f32| {
            let (u, v) = if axis == 0 { (along, out - inset) } else { (out - inset, along) };
            self.surface(u, v, inset)
        };
        m.surface([24, 8], self.tile.times(0.74), |s, t| {
            point((2.0 * s - 1.0) * (length - (t * depth).min(self.hip)), t * depth)
        });
        let eave: Vec<_> = linspace(-length, length, 13)
            .map(|along| (point(along * 0.98, 0.05) - Vec3::Z * 0.06).extend(0.05))
            .collect();
        m.tube(&eave, DARK_WOOD);
        for along in linspace(0.1 - length, length - 0.1, (length * 9.5) as usize) {
            let to_end = length - along.abs();
            let top = if to_end < self.hip { to_end.min(depth) } else { depth };
            let rib: Vec<_> = linspace(0.0, top, 4).map(|inset| point(along, inset).extend(0.055)).collect();
            m.tube(&rib, self.tile.outline(0.6));
            m.sphere(point(along, 0.0), 0.062, self.tile.times(1.3));
        }
    }

    /// The ridges of one quarter of the roof.
    fn ridges(&self, m: &mut Model) {
        let ([long, wide], trim) = (self.half, self.ridge);
        let size = (0.05 + wide * 0.025).min(0.1);
        let edge =
            |inset: f32| self.surface(long - inset.min(self.hip), wide - inset, inset) + Vec3::Z * size;
        if self.hip > 0.0 {
            let mut hip: Vec<_> = linspace(self.hip, 0.08, 5).map(|inset| edge(inset).extend(size)).collect();
            hip.push((edge(0.0) + vec3(0.04, 0.04, 0.17)).extend(0.025));
            m.tube(&hip, trim);
        }
        if self.hip < self.depth {
            m.tube(
                &linspace(self.hip, wide, 5).map(|inset| edge(inset).extend(size)).collect::<Vec<_>>(),
                trim,
            );
            let foot = (self.surface(0.0, 0.0, self.hip).z - 0.15).max(0.14);
            m.surface([8, 1], self.gable, |s, t| {
                let top = edge(self.hip.lerp(wide, s)) - vec3(0.16, 0.0, 0.1);
                top.with_z(foot.lerp(top.z, t))
            });
        }
    }

    fn crest(&self, m: &mut Model) {
        let (end, top, trim) = (self.half[0] - self.hip, self.rise, self.ridge);
        if end < 0.05 {
            let knob = [[0.2, -0.1], [0.13, 0.15], [0.07, 0.24], [0.15, 0.38], [0.06, 0.52], [0.0, 0.7]];
            return m.lathe([0.0, 0.0, top], &knob, GOLD);
        }
        m.at([0.0, 0.0, top], (self.half[1] * 0.6).clamp(0.55, 1.1), |m| {
            let end = end / (self.half[1] * 0.6).clamp(0.55, 1.1);
            m.slab([0.0, 0.0, -0.05], [end, 0.06], 0.25, self.ridge.times(0.65));
            m.rod([-end, 0.0, 0.22], [end, 0.0, 0.22], 0.075, trim);
            let curl = [
                [-0.3, 0.0, 0.15, 0.12],
                [0.0, 0.0, 0.25, 0.13],
                [0.08, 0.0, 0.5, 0.08],
                [-0.12, 0.0, 0.64, 0.03],
            ];
            m.mirrored(Vec3::X, |m| m.at([end, 0.0, 0.0], 1.0, |m| m.tube(&curl, trim)));
        });
    }

    /// Builds the roof with the middle of its eaves at height `eaves`.
    pub fn build(self, m: &mut Model, eaves: f32) {
        m.at([0.0, 0.0, eaves], 1.0, |m| {
            m.mirrored(Vec3::Y, |m| {
                self.slope(m, 0, self.depth);
                m.mirrored(Vec3::X, |m| self.ridges(m));
            });
            if self.hip > 0.0 {
                let under_gable = if self.hip < self.depth { 0.16 } else { 0.0 };
                m.mirrored(Vec3::X, |m| self.slope(m, 1, self.hip + under_gable));
            }
            if self.depth >= self.half[1] {
                self.crest(m);
            }
        });
    }
}

/// Lays rough layers of straw over `surface(s, t)`. `s` goes round and `t` goes up, both in `0..1`.
pub fn thatch(m: &mut Model, layers: usize, straws: usize, surface: impl Fn(f32, f32) -> Vec3) {
    m.surface([48, 8], STRAW.times(0.72), &surface);
    let step = 1.0 / layers as f32;
    for layer in 0..layers {
        for _ in 0..straws {
            let (s, t) = (m.rng.range(0.0, 1.0), (layer as f32 + m.rng.range(0.0, 0.3)) * step);
            let (tip, root) = (surface(s, t), surface(s, (t + step * 1.2).min(1.0)));
            let normal = (surface(s + 0.002, t) - tip).cross(root - tip).normalize_or(Vec3::Z);
            let tone = m.rng.pick(&[0.8, 0.9, 0.9, 1.0]);
            m.leaf(root + normal * 0.01, tip - root + normal * 0.11, 0.06, normal, STRAW.times(tone));
        }
    }
    m.sphere(surface(0.0, 1.0), 0.08, ROPE);
}
