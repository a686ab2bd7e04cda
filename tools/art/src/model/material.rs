//! Materials: a surface's unlit colour, and a pattern that varies it.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use crate::noise::{cell_noise, noise, smoothstep};

/// The input to a pattern: a point on a surface, and the material's base colour.
pub struct SurfacePoint {
    pub at: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    pub colour: Vec3,
}

impl SurfacePoint {
    /// How squarely the surface faces the viewer: 1 in the middle of a ball, and 0 at its rim.
    pub fn facing(&self) -> f32 {
        self.normal.dot(Vec3::ONE.normalize()).abs()
    }

    /// The position projected onto the axis plane most nearly parallel to the surface. On walls, y is up.
    fn on_face(&self) -> Vec2 {
        match self.normal.abs().max_position() {
            0 => self.at.yz(),
            1 => self.at.xz(),
            _ => self.at.xy(),
        }
    }
}

pub type Pattern = fn(&SurfacePoint) -> Vec3;

#[derive(Clone, Copy)]
pub struct Material {
    /// In sRGB, `0..1`.
    pub colour: Vec3,
    pub pattern: Pattern,
    /// The strength of the outline, `0..1`.
    pub outline: f32,
    /// How much of the colour is unaffected by lighting, `0..1`.
    pub glow: f32,
    pub gloss: f32,
    /// Whether this is foliage. Its normals are not flipped on back faces, and it is outlined per clump
    /// instead of per leaf.
    pub leafy: bool,
}

/// The colour `0xRRGGBB`.
pub const fn rgb(hex: u32) -> Vec3 {
    let [_, red, green, blue] = hex.to_be_bytes();
    vec3(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
}

/// A plain material of the colour `0xRRGGBB`.
pub const fn material(hex: u32) -> Material {
    Material {
        colour: rgb(hex),
        pattern: |point| point.colour,
        outline: 1.0,
        glow: 0.0,
        gloss: 0.0,
        leafy: false,
    }
}

impl Material {
    pub const fn with(self, pattern: Pattern) -> Self {
        Self { pattern, ..self }
    }

    pub const fn outline(self, outline: f32) -> Self {
        Self { outline, ..self }
    }

    pub const fn glow(self, glow: f32) -> Self {
        Self { glow, ..self }
    }

    pub const fn gloss(self, gloss: f32) -> Self {
        Self { gloss, ..self }
    }

    pub const fn leafy(self) -> Self {
        Self { leafy: true, ..self }
    }

    /// The same material with its colour multiplied by `factor`.
    pub fn times(self, factor: f32) -> Self {
        Self { colour: self.colour * factor, ..self }
    }
}

const MOSS: Vec3 = rgb(0x6f9444);

/// Noise flattened to three levels, which looks like brush marks.
fn stepped_noise(at: Vec3) -> f32 {
    let value = noise(at) + 0.5 * noise(at * 2.7);
    smoothstep(0.2, 0.35, value) - smoothstep(-0.2, -0.35, value)
}

pub fn mottled(point: &SurfacePoint) -> Vec3 {
    point.colour * (1.0 + 0.045 * stepped_noise(point.at * 5.0))
}

/// Limewash, stained by the damp near the ground.
pub fn plaster(point: &SurfacePoint) -> Vec3 {
    let damp = smoothstep(1.3, 0.2, point.at.z + 0.45 * noise(point.at * vec3(5.0, 5.0, 1.2)));
    point.colour.lerp(point.colour * vec3(0.84, 0.81, 0.7), damp * 0.7)
        * (1.0 + 0.018 * stepped_noise(point.at * 2.5))
}

/// Staggered rows of blocks of the given size. Each block has a random tone and a lighter top edge.
fn courses(point: &SurfacePoint, size: Vec2) -> Vec3 {
    let mut at = point.on_face() / size + 0.25;
    at.x += at.y.floor() * 0.5;
    let within = (at - at.floor()) * size;
    let tone = cell_noise(at.x, at.y);
    let colour = point.colour * (1.0 + tone * vec3(0.1, 0.085, 0.06) + 0.025 * stepped_noise(point.at * 7.0));
    let joint = within.x < 0.02 || within.y < 0.028;
    let colour = colour * if joint { 0.7 } else { 1.0 + 0.1 * smoothstep(0.045, 0.02, size.y - within.y) };
    let damp = smoothstep(0.35, -0.1, point.at.z.abs() + 0.4 * noise(point.at * 4.0));
    colour.lerp(MOSS * 0.85, damp * if joint { 0.6 } else { 0.4 - 0.32 * point.normal.z })
}

pub fn bricks(point: &SurfacePoint) -> Vec3 {
    courses(point, vec2(1.0 / 3.0, 0.16))
}

pub fn masonry(point: &SurfacePoint) -> Vec3 {
    courses(point, vec2(0.5, if point.normal.z > 0.7 { 0.5 } else { 0.3 }))
}

pub fn grain(point: &SurfacePoint) -> Vec3 {
    let stretch = if point.normal.z > 0.7 { vec3(2.0, 22.0, 2.0) } else { vec3(18.0, 18.0, 2.0) };
    point.colour * (1.0 + 0.055 * stepped_noise(point.at * stretch))
}

/// Boards side by side, one to each unit of `across`.
fn boarding(point: &SurfacePoint, across: f32) -> Vec3 {
    grain(point) * if across - across.floor() < 0.13 { 0.66 } else { 1.0 + 0.08 * cell_noise(across, 0.0) }
}

pub fn boards(point: &SurfacePoint) -> Vec3 {
    boarding(point, point.on_face().x * 6.0)
}

/// Boards side by side along `uv.x`, as on a barrel.
pub fn staves(point: &SurfacePoint) -> Vec3 {
    boarding(point, point.uv.x * 14.0)
}

/// Boards side by side along `uv.y`, as on a hull.
pub fn strakes(point: &SurfacePoint) -> Vec3 {
    boarding(point, point.uv.y * 4.0)
}

pub fn bark(point: &SurfacePoint) -> Vec3 {
    point.colour * (1.0 + 0.16 * stepped_noise(point.at * vec3(16.0, 16.0, 3.5)))
}

/// Overlapping roof tiles, weathered.
pub fn tiles(point: &SurfacePoint) -> Vec3 {
    let course = point.at.z * 9.0;
    let tone = 0.05 * cell_noise(course, (point.at.x + point.at.y) * 5.0) + 0.08 * noise(point.at * 1.3);
    point.colour * (tone + if course.fract() < 0.2 { 0.84 } else { 1.02 })
}

/// Stone in sloping layers, with cracks.
pub fn strata(point: &SurfacePoint) -> Vec3 {
    let bed = point.at.z * 3.2 + 0.7 * noise(point.at * 1.8);
    let crack = smoothstep(0.1, 0.03, bed - bed.floor()) * smoothstep(-0.3, 0.2, noise(point.at * 2.9));
    let tone = cell_noise(bed, 0.0) * vec3(0.06, 0.045, 0.02);
    point.colour * (1.0 + tone + 0.04 * stepped_noise(point.at * 6.0) - 0.25 * crack)
}

/// Stone with moss on its upward faces.
pub fn mossy(point: &SurfacePoint) -> Vec3 {
    let growth = point.normal.z + 0.4 * noise(point.at * 3.5) + 0.15 * noise(point.at * 14.0);
    strata(point).lerp(MOSS * (1.0 + 0.09 * stepped_noise(point.at * 11.0)), smoothstep(0.78, 0.86, growth))
}

pub fn weave(point: &SurfacePoint) -> Vec3 {
    let at = (point.uv * vec2(28.0, 12.0)).floor();
    point.colour * if (at.x + at.y) % 2.0 < 1.0 { 0.88 } else { 1.05 }
}

/// Thin ribs along the shape, as on a paper lantern or a straw hat.
pub fn ribbed(point: &SurfacePoint) -> Vec3 {
    point.colour * if (point.uv.x * 16.0).fract() < 0.25 { 0.84 } else { 1.0 }
}

pub fn striped(point: &SurfacePoint) -> Vec3 {
    if (point.uv.x * 4.5).fract() < 0.5 { point.colour } else { rgb(0xf3e6c8) }
}
