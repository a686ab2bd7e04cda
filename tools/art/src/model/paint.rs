//! What a surface looks like before it is lit: a colour, and a pattern that varies it.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use crate::noise::{noise, ramp, speck};

/// The point of a surface that a pattern is asked about.
pub struct Spot {
    pub at: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    pub colour: Vec3,
}

impl Spot {
    /// The position within the nearest of the three axis planes; on walls, y is up.
    fn on_face(&self) -> Vec2 {
        match self.normal.abs().max_position() {
            0 => self.at.yz(),
            1 => self.at.xz(),
            _ => self.at.xy(),
        }
    }
}

pub type Pattern = fn(&Spot) -> Vec3;

#[derive(Clone, Copy)]
pub struct Paint {
    /// In sRGB, `0..1`.
    pub colour: Vec3,
    pub pattern: Pattern,
    /// The strength of the outline, `0..1`.
    pub ink: f32,
    /// How far it ignores the light, `0..1`.
    pub glow: f32,
    pub gloss: f32,
    /// Leaves keep their normals whichever side is seen, and are outlined by the clump.
    pub leafy: bool,
}

/// The colour `0xRRGGBB`.
pub const fn rgb(hex: u32) -> Vec3 {
    let [_, red, green, blue] = hex.to_be_bytes();
    vec3(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
}

/// Plain paint of the colour `0xRRGGBB`.
pub const fn paint(hex: u32) -> Paint {
    Paint { colour: rgb(hex), pattern: |spot| spot.colour, ink: 1.0, glow: 0.0, gloss: 0.0, leafy: false }
}

impl Paint {
    pub const fn with(self, pattern: Pattern) -> Self {
        Self { pattern, ..self }
    }

    pub const fn ink(self, ink: f32) -> Self {
        Self { ink, ..self }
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

    /// The same paint, brighter or darker.
    pub fn times(self, factor: f32) -> Self {
        Self { colour: self.colour * factor, ..self }
    }
}

const MOSS: Vec3 = rgb(0x6f9444);

/// Noise in a few flat tones, as if dabbed on with a brush.
fn dabs(at: Vec3) -> f32 {
    let value = noise(at) + 0.5 * noise(at * 2.7);
    ramp(0.2, 0.35, value) - ramp(-0.2, -0.35, value)
}

pub fn mottled(spot: &Spot) -> Vec3 {
    spot.colour * (1.0 + 0.045 * dabs(spot.at * 5.0))
}

/// Limewash, stained by the damp near the ground.
pub fn plaster(spot: &Spot) -> Vec3 {
    let damp = ramp(1.3, 0.2, spot.at.z + 0.45 * noise(spot.at * vec3(5.0, 5.0, 1.2)));
    spot.colour.lerp(spot.colour * vec3(0.84, 0.81, 0.7), damp * 0.7) * (1.0 + 0.018 * dabs(spot.at * 2.5))
}

/// Courses of blocks of the given size, each its own tone, lit along its top edge.
fn courses(spot: &Spot, size: Vec2) -> Vec3 {
    let mut at = spot.on_face() / size + 0.25;
    at.x += at.y.floor() * 0.5;
    let within = (at - at.floor()) * size;
    let tone = speck(at.x, at.y);
    let colour = spot.colour * (1.0 + tone * vec3(0.1, 0.085, 0.06) + 0.025 * dabs(spot.at * 7.0));
    let joint = within.x < 0.02 || within.y < 0.028;
    let colour = colour * if joint { 0.7 } else { 1.0 + 0.1 * ramp(0.045, 0.02, size.y - within.y) };
    let damp = ramp(0.35, -0.1, spot.at.z.abs() + 0.4 * noise(spot.at * 4.0));
    colour.lerp(MOSS * 0.85, damp * if joint { 0.6 } else { 0.4 - 0.32 * spot.normal.z })
}

pub fn bricks(spot: &Spot) -> Vec3 {
    courses(spot, vec2(1.0 / 3.0, 0.16))
}

pub fn masonry(spot: &Spot) -> Vec3 {
    courses(spot, vec2(0.5, if spot.normal.z > 0.7 { 0.5 } else { 0.3 }))
}

pub fn grain(spot: &Spot) -> Vec3 {
    let stretch = if spot.normal.z > 0.7 { vec3(2.0, 22.0, 2.0) } else { vec3(18.0, 18.0, 2.0) };
    spot.colour * (1.0 + 0.055 * dabs(spot.at * stretch))
}

/// Boards side by side, one to each unit of `across`.
fn boarding(spot: &Spot, across: f32) -> Vec3 {
    grain(spot) * if across - across.floor() < 0.13 { 0.66 } else { 1.0 + 0.08 * speck(across, 0.0) }
}

pub fn boards(spot: &Spot) -> Vec3 {
    boarding(spot, spot.on_face().x * 6.0)
}

/// Boards that follow the shape's first parameter, as on a barrel.
pub fn staves(spot: &Spot) -> Vec3 {
    boarding(spot, spot.uv.x * 14.0)
}

/// Boards that follow the shape's second parameter, as on a hull.
pub fn strakes(spot: &Spot) -> Vec3 {
    boarding(spot, spot.uv.y * 4.0)
}

pub fn bark(spot: &Spot) -> Vec3 {
    spot.colour * (1.0 + 0.16 * dabs(spot.at * vec3(16.0, 16.0, 3.5)))
}

/// Overlapping roof tiles, weathered.
pub fn tiles(spot: &Spot) -> Vec3 {
    let course = spot.at.z * 9.0;
    let tone = 0.05 * speck(course, (spot.at.x + spot.at.y) * 5.0) + 0.08 * noise(spot.at * 1.3);
    spot.colour * (tone + if course.fract() < 0.2 { 0.84 } else { 1.02 })
}

/// Stone in sloping beds, cracked.
pub fn strata(spot: &Spot) -> Vec3 {
    let bed = spot.at.z * 3.2 + 0.7 * noise(spot.at * 1.8);
    let crack = ramp(0.1, 0.03, bed - bed.floor()) * ramp(-0.3, 0.2, noise(spot.at * 2.9));
    let tone = speck(bed, 0.0) * vec3(0.06, 0.045, 0.02);
    spot.colour * (1.0 + tone + 0.04 * dabs(spot.at * 6.0) - 0.25 * crack)
}

/// Stone with moss on whatever faces the sky.
pub fn mossy(spot: &Spot) -> Vec3 {
    let growth = spot.normal.z + 0.4 * noise(spot.at * 3.5) + 0.15 * noise(spot.at * 14.0);
    strata(spot).lerp(MOSS * (1.0 + 0.09 * dabs(spot.at * 11.0)), ramp(0.78, 0.86, growth))
}

pub fn weave(spot: &Spot) -> Vec3 {
    let at = (spot.uv * vec2(28.0, 12.0)).floor();
    spot.colour * if (at.x + at.y) % 2.0 < 1.0 { 0.88 } else { 1.05 }
}

/// Thin ribs along the shape, as on a paper lantern or a straw hat.
pub fn ribbed(spot: &Spot) -> Vec3 {
    spot.colour * if (spot.uv.x * 16.0).fract() < 0.25 { 0.84 } else { 1.0 }
}

pub fn striped(spot: &Spot) -> Vec3 {
    if (spot.uv.x * 4.5).fract() < 0.5 { spot.colour } else { rgb(0xf3e6c8) }
}
