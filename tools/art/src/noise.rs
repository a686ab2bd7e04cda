//! Deterministic noise and random numbers, with helpers for easing and even spacing.

use std::f32::consts::TAU;

use glam::{FloatExt, IVec3, Vec3, ivec3, vec3};

/// A number in `0..1` that depends only on `cell`.
pub fn hash(cell: IVec3) -> f32 {
    let [x, y, z] = cell.as_uvec3().to_array();
    let mut bits = x.wrapping_mul(0x8da6_b343) ^ y.wrapping_mul(0xd816_3841) ^ z.wrapping_mul(0xcb1a_b31f);
    bits = (bits ^ (bits >> 15)).wrapping_add(0x9e37_79b9).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// A random number in `-1..1` that is constant across each unit square.
pub fn cell_noise(x: f32, y: f32) -> f32 {
    hash(ivec3(x.floor() as i32, y.floor() as i32, 7)) * 2.0 - 1.0
}

/// Smooth noise in `-1..1`, with features about one unit wide.
pub fn noise(at: Vec3) -> f32 {
    let corner = at.floor();
    let (cell, part) = (corner.as_ivec3(), at - corner);
    let ease = part * part * (3.0 - 2.0 * part);
    let row = |y, z| hash(cell + ivec3(0, y, z)).lerp(hash(cell + ivec3(1, y, z)), ease.x);
    let layer = |z| row(0, z).lerp(row(1, z), ease.y);
    layer(0).lerp(layer(1), ease.z) * 2.0 - 1.0
}

/// Eases from 0 when `x` is `from` to 1 when `x` is `to`. `to` may be less than `from`.
pub fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The horizontal unit vector at an angle of `turns` full turns from +u.
pub fn on_circle(turns: f32) -> Vec3 {
    let (sin, cos) = (turns * TAU).sin_cos();
    vec3(cos, sin, 0.0)
}

/// `count` numbers evenly spaced from `from` to `to`, both included.
pub fn linspace(from: f32, to: f32, count: usize) -> impl Iterator<Item = f32> + Clone {
    (0..count).map(move |i| from.lerp(to, i as f32 / (count.max(2) - 1) as f32))
}

/// `count` horizontal unit vectors evenly spaced round a circle.
pub fn ring(count: usize) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |i| on_circle(i as f32 / count as f32))
}

/// A random number generator that gives the same sequence on every run.
pub struct SeededRng(fastrand::Rng);

impl SeededRng {
    /// Seeds a generator from `name`.
    pub fn new(name: &str) -> Self {
        let seed = name.bytes().fold(0_u64, |seed, byte| seed.wrapping_mul(131).wrapping_add(byte.into()));
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn range(&mut self, from: f32, to: f32) -> f32 {
        from.lerp(to, self.0.f32())
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.u32(..choices.len() as u32) as usize]
    }

    /// A random horizontal unit vector.
    pub fn heading(&mut self) -> Vec3 {
        on_circle(self.0.f32())
    }

    /// A random unit vector.
    pub fn direction(&mut self) -> Vec3 {
        let z = self.range(-1.0, 1.0);
        (self.heading() * (1.0 - z * z).sqrt()).with_z(z)
    }
}
