//! The primitives that models are made of.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles, vec3};

use super::{Model, Z_STRETCH, material::Material};
use crate::noise::{noise, on_circle, ring};

/// The point `t` of the way along a Catmull-Rom curve through `knots`.
fn spline(knots: &[Vec4], t: f32) -> Vec4 {
    let last = knots.len() - 1;
    let index = ((t * last as f32) as usize).min(last - 1);
    let t = t * last as f32 - index as f32;
    let (from, to) = (knots[index], knots[index + 1]);
    let before = if index == 0 { 2.0 * from - to } else { knots[index - 1] };
    let after = knots.get(index + 2).copied().unwrap_or(2.0 * to - from);
    let cubic = 3.0 * (from - to) + after - before;
    from + 0.5 * t * (to - before + t * (2.0 * before - 5.0 * from + 4.0 * to - after + t * cubic))
}

/// The point on the unit sphere at longitude `s` and latitude `t`, both in `0..1`. `s` = 0.5 faces +u, and
/// `t` = 1 is the top.
fn on_sphere(s: f32, t: f32) -> Vec3 {
    let (sin, cos) = (t * PI).sin_cos();
    (on_circle(s - 0.5) * sin).with_z(-cos)
}

impl Model {
    /// A box between two corners, shaded as if its edges were rounded.
    pub fn block(&mut self, from: impl Into<Vec3>, to: impl Into<Vec3>, material: Material) {
        let (from, to) = (from.into(), to.into());
        self.bevelled_box((from + to) / 2.0, (to - from).abs() / 2.0, material);
    }

    /// A box with the centre of its bottom face at `base`, and half-sizes `half` along u and v.
    pub fn slab(&mut self, base: impl Into<Vec3>, half: [f32; 2], height: f32, material: Material) {
        self.bevelled_box(
            base.into() + Vec3::Z * height / 2.0,
            Vec2::from(half).extend(height / 2.0),
            material,
        );
    }

    fn bevelled_box(&mut self, middle: Vec3, half: Vec3, material: Material) {
        let core = half - (half * 0.4).min(Vec3::splat(0.03));
        for axis in 0..6 {
            let out = Vec3::AXES[axis % 3] * if axis < 3 { 1.0 } else { -1.0 };
            let (right, up) = (Vec3::AXES[(axis + 1) % 3], Vec3::AXES[(axis + 2) % 3]);
            self.grid([3, 3], material, &|uv| {
                let (mut at, mut normal) = (middle + out * half, out);
                for (side, t) in [(right, uv.x), (up, uv.y)] {
                    let side = side * (t - 0.5).signum();
                    let on_edge = (t - 0.5).abs() > 0.4;
                    at += side * if on_edge { half } else { core };
                    normal += if on_edge { side * 0.8 } else { Vec3::ZERO };
                }
                (at, normal)
            });
        }
    }

    /// An ellipsoid.
    pub fn ellipsoid(&mut self, middle: impl Into<Vec3>, radii: impl Into<Vec3>, material: Material) {
        let (middle, radii) = (middle.into(), radii.into());
        let sides = self.sides(radii.max_element());
        self.grid([sides, sides * 2 / 3], material, &|uv| {
            let unit = on_sphere(uv.x, uv.y);
            (middle + unit * radii, unit / radii)
        });
    }

    /// A sphere.
    pub fn sphere(&mut self, middle: impl Into<Vec3>, radius: f32, material: Material) {
        self.ellipsoid(middle, Vec3::splat(radius), material);
    }

    /// A smooth tube with closed ends that passes through `knots`. Each knot is a point and a radius.
    pub fn tube<K: Into<Vec4> + Copy>(&mut self, knots: &[K], material: Material) {
        self.sweep(&knots.iter().map(|&knot| knot.into()).collect::<Vec<_>>(), material);
    }

    /// A straight round bar.
    pub fn rod(&mut self, from: impl Into<Vec3>, to: impl Into<Vec3>, radius: f32, material: Material) {
        self.sweep(&[from.into().extend(radius), to.into().extend(radius)], material);
    }

    fn sweep(&mut self, knots: &[Vec4], material: Material) {
        let sides = self.sides(knots.iter().map(|knot| knot.w).fold(0.0, f32::max));
        let spans = if knots.len() == 2 { 1 } else { (knots.len() - 1) * 4 };
        let mut side = (knots[1] - knots[0]).xyz().normalize_or(Vec3::Z).any_orthonormal_vector();
        let mut rings = Vec::new();
        for span in 0..=spans {
            let t = span as f32 / spans as f32;
            let ahead = (spline(knots, (t + 0.01).min(1.0)) - spline(knots, (t - 0.01).max(0.0))).xyz();
            let ahead = ahead.normalize_or(Vec3::Z);
            side = side.reject_from_normalized(ahead).normalize_or(Vec3::X);
            rings.push((spline(knots, t), ahead, side));
        }
        // The first and last rows close the ends.
        self.grid([sides, spans + 2], material, &|uv| {
            let row = (uv.y * (spans + 2) as f32).round() as usize;
            let (knot, ahead, side) = rings[row.clamp(1, spans + 1) - 1];
            if row == 0 || row == spans + 2 {
                let out = ahead * (uv.y - 0.5).signum();
                return (knot.xyz() + out * knot.w * 0.25, out);
            }
            let turn = on_circle(uv.x);
            let out = side * turn.x + ahead.cross(side) * turn.y;
            (knot.xyz() + out * knot.w.max(0.0), out)
        });
    }

    /// A horizontal ring.
    pub fn torus(&mut self, middle: impl Into<Vec3>, radius: f32, thickness: f32, material: Material) {
        let middle = middle.into();
        self.surface([self.sides(radius), 6], material, |s, t| {
            let turn = on_circle(t) * thickness;
            middle + (on_circle(s) * (radius + turn.x)).with_z(turn.y)
        });
    }

    /// A smooth surface of revolution round the z axis. `profile` lists `[radius, height]` pairs.
    pub fn lathe(&mut self, base: impl Into<Vec3>, profile: &[[f32; 2]], material: Material) {
        let base = base.into();
        let knots: Vec<_> = profile.iter().map(|&[radius, z]| Vec4::new(radius, z, 0.0, 0.0)).collect();
        let sides = self.sides(knots.iter().map(|knot| knot.x).fold(0.0, f32::max));
        self.surface([sides, (knots.len() - 1) * 3], material, |s, t| {
            let knot = spline(&knots, t);
            base + (on_circle(s) * knot.x).with_z(knot.y)
        });
    }

    /// Like [`Self::lathe`], but with sharp corners and `sides` flat sides, one of which faces +u.
    pub fn prism(&mut self, base: impl Into<Vec3>, sides: usize, profile: &[[f32; 2]], material: Material) {
        let base = base.into();
        let half_side = (PI / sides as f32).tan();
        for out in ring(sides) {
            for pair in profile.windows(2) {
                self.surface([1, 1], material, |s, t| {
                    let [radius, z] = Vec2::from(pair[0]).lerp(pair[1].into(), t).to_array();
                    base + ((out + Vec3::Z.cross(out) * half_side * (2.0 * s - 1.0)) * radius).with_z(z)
                });
            }
        }
    }

    /// A flat-topped cylinder.
    pub fn cylinder(&mut self, base: impl Into<Vec3>, radius: f32, height: f32, material: Material) {
        let base = base.into();
        self.lathe(base, &[[radius, 0.0], [radius, height]], material);
        self.lathe(base, &[[radius, height], [0.0, height]], material);
    }

    /// A chipped stone with half-sizes `radii`. It is an ellipsoid at `squareness` 2, and nearly a box at 6.
    pub fn rock(
        &mut self,
        middle: impl Into<Vec3>,
        radii: impl Into<Vec3>,
        squareness: f32,
        material: Material,
    ) {
        let (middle, radii) = (middle.into(), radii.into());
        let reach = |unit: Vec3, power: f32| unit.abs().powf(power).element_sum().powf(1.0 / power);
        let cuts: Vec<_> = (0..22)
            .map(|_| {
                let normal = self.rng.direction();
                normal / (reach(normal, squareness / (squareness - 1.0)) * self.rng.range(0.76, 0.96))
            })
            .collect();
        let sides = self.sides(radii.max_element()) * 2;
        self.surface([sides, sides * 2 / 3], material, |s, t| {
            let unit = on_sphere(s, t);
            let nearest = cuts.iter().map(|cut| cut.dot(unit)).fold(reach(unit, squareness), f32::max);
            let at = unit / nearest * radii;
            middle + at * (0.98 + 0.02 * noise((middle + at) * vec3(5.0, 5.0, 5.0 / Z_STRETCH)))
        });
    }

    /// A pointed leaf from `stem` to `stem + length`, lit as if it faced `normal`.
    pub fn leaf(&mut self, stem: Vec3, length: Vec3, width: f32, normal: Vec3, material: Material) {
        let side = length.cross(normal + Vec3::splat(0.4)).normalize_or(Vec3::X) * width;
        self.grid([3, 1], material.leafy(), &|uv| {
            let breadth = [0.1, 1.0, 0.8, 0.0][(uv.x * 3.0).round() as usize];
            (stem + length * uv.x + side * breadth * (uv.y - 0.5), normal)
        });
    }
}
