//! What the stills share: skies, hills, water, ground, and lights.

use glam::{Vec2, Vec3, vec2, vec3};

use super::cutout::{cutout, prop};
use super::page::{Page, coverage};
use crate::icons::lanterns::lotus;
use crate::model::material::rgb;
use crate::noise::{SeededRng, noise, smoothstep};

pub const HORIZON: f32 = 205.0;
pub const MOONLIT: Vec3 = vec3(0.5, 0.58, 0.82);
pub const LAMPLIT: Vec3 = vec3(1.0, 0.93, 0.86);

/// The colours of a time of day. Each pair runs from the top of the page downwards.
pub struct Weather {
    sky: [u32; 2],
    hills: [u32; 2],
    water: [u32; 2],
    ripple: u32,
    /// A clouded sky has no stars.
    cloud: Option<u32>,
}

pub const NIGHT: Weather = Weather {
    sky: [0x10163c, 0x4860a4],
    hills: [0x243064, 0x18244c],
    water: [0x2c4880, 0x101c44],
    ripple: 0x4c6ca8,
    cloud: None,
};
pub const DAY: Weather = Weather {
    sky: [0x84c4e8, 0xf4f0d8],
    hills: [0xa8ccc8, 0x7cb0a0],
    water: [0x84ccd0, 0x3c94b0],
    ripple: 0xd8f4f0,
    cloud: Some(0xfffcf4),
};
pub const DUSK: Weather = Weather {
    sky: [0x6c5c9c, 0xfcc088],
    hills: [0xc08c94, 0x84688c],
    water: [0xe8a890, 0x5c5c94],
    ripple: 0xffe0b0,
    cloud: Some(0xf8b8a4),
};

impl Page {
    /// Fills the page with sky, steep hills and the river.
    pub fn river_country(&mut self, weather: &Weather) {
        let blend = |pair: [u32; 2], share: f32| rgb(pair[0]).lerp(rgb(pair[1]), share.clamp(0.0, 1.0));
        // The sky is in broad bands, like washes of paint.
        self.paint(|at| {
            let height = at.y / HORIZON + 0.03 * noise((at * vec2(0.008, 0.03)).extend(0.0));
            blend(weather.sky, (height * 12.0).floor() / 11.0).extend(1.0)
        });
        match weather.cloud {
            Some(colour) => self.clouds(colour),
            None => self.stars(),
        }
        for (colour, height, width) in [(weather.hills[0], 105.0, 46.0), (weather.hills[1], 55.0, 38.0)] {
            let top =
                |x: f32| HORIZON - 8.0 - height * smoothstep(-0.7, 1.1, noise(vec3(x / width, height, 0.5)));
            self.paint(|at| {
                let slope = top(at.x + 0.5) - top(at.x - 0.5);
                rgb(colour).extend(coverage((top(at.x) - at.y) / slope.hypot(1.0)))
            });
        }
        self.paint(|at| {
            let depth = (at.y - HORIZON) / 220.0 + 0.03 * noise((at * vec2(0.012, 0.12)).extend(0.0));
            blend(weather.water, (depth * 10.0).floor() / 9.0).extend(coverage(HORIZON - at.y))
        });
        let mut rng = SeededRng::new("ripples");
        for _ in 0..70 {
            let (x, near) = (rng.range(0.0, 800.0), rng.range(0.1, 1.0).powi(2));
            let length = rng.range(8.0, 20.0) * (1.0 + 1.5 * near);
            self.ellipse([x, HORIZON + 4.0 + 240.0 * near], [length, 0.7 + near], weather.ripple, 0.5);
        }
    }

    fn stars(&mut self) {
        let mut rng = SeededRng::new("stars");
        for _ in 0..90 {
            let at = [rng.range(0.0, 800.0), rng.range(0.0, 140.0)];
            self.ellipse(at, Vec2::splat(rng.range(0.6, 1.3)), 0xf4f0d8, rng.range(0.4, 1.0));
        }
    }

    fn clouds(&mut self, colour: u32) {
        for (x, y) in [(120.0, 52.0), (430.0, 30.0), (670.0, 70.0)] {
            for (along, lift, radii) in
                [(0.0, 0.0, [70.0, 9.0]), (-18.0, 9.0, [28.0, 14.0]), (18.0, 6.0, [26.0, 10.0])]
            {
                self.ellipse([x + along, y - lift], radii, colour, 1.0);
            }
        }
    }

    /// Covers the near side of the river with a bank of `grass`, which has a clearing of `earth`.
    pub fn bank(&mut self, grass: u32, earth: u32) {
        let edge = |x: f32| 240.0 + 7.0 * noise(Vec3::X * x / 90.0);
        self.paint(|at| rgb(grass).extend(coverage(edge(at.x) - at.y)));
        for _ in 0..90 {
            let at = vec2(self.rng.range(0.0, 800.0), self.rng.range(256.0, 450.0));
            for (along, height) in [(-3.0, 2.5), (0.0, 4.0), (3.0, 2.5)] {
                self.ellipse(at + vec2(along, -height), [1.0, height], 0x204028, 0.22);
            }
        }
        self.patch([400.0, 345.0], [300.0, 62.0], earth);
    }

    /// Land that stands out of the water, with the colours of its grass and its shore.
    pub fn island(&mut self, middle: [f32; 2], radii: [f32; 2], [grass, shore]: [u32; 2]) {
        let (middle, radii) = (Vec2::from(middle), Vec2::from(radii));
        self.ellipse(middle + Vec2::Y * 14.0, radii + vec2(14.0, 4.0), 0x0c1430, 0.22);
        self.patch(middle + Vec2::Y * 8.0, radii + vec2(8.0, 1.0), shore);
        self.patch(middle, radii, grass);
    }

    /// Stands props on the ground, each by its id, position and scale.
    pub fn props(&mut self, props: &[(&str, [f32; 2], f32)]) {
        for &(id, at, scale) in props {
            self.stand(at, scale, prop(id, 0.5));
        }
    }

    pub fn night_pearl(&mut self, at: [f32; 2], radius: f32) {
        self.glow(at, Vec2::splat(radius * 15.0), 0xa8e4ff, 0.6);
        self.glow(at, Vec2::splat(radius * 4.0), 0xf0fcff, 1.0);
        for radii in [[6.0, 0.1], [0.1, 4.0]] {
            self.ellipse(at, Vec2::from(radii) * radius, 0xf0fcff, 0.7);
        }
        self.ellipse(at, Vec2::splat(radius + 1.0), 0x98dcf8, 1.0);
        self.ellipse(at, Vec2::splat(radius), 0xffffff, 1.0);
    }

    /// The broken reflection of a light, down the water from `top`.
    pub fn glitter(&mut self, top: [f32; 2], colour: u32) {
        let mut rng = SeededRng::new("glitter");
        for step in 0..26_u8 {
            let down = f32::from(step);
            let at = Vec2::from(top) + vec2(rng.range(-1.0, 1.0) * (8.0 + down), down * 5.5);
            self.ellipse(at, [rng.range(10.0, 26.0) + down * 0.6, 1.3], colour, 0.7 - down * 0.022);
        }
    }

    /// Golden lanterns on the water, which are larger the nearer they are.
    pub fn river_lanterns(&mut self, mut places: Vec<Vec2>) {
        let sizes = [0.05, 0.07, 0.09, 0.115, 0.14, 0.17, 0.2, 0.24].map(|scale| cutout(scale, lotus));
        let size_at = |at: Vec2| (((at.y - HORIZON) / 22.0) as usize).min(sizes.len() - 1);
        places.sort_by(|a, b| a.y.total_cmp(&b.y));
        for &at in &places {
            let width = sizes[size_at(at)].rect.size.x as f32;
            self.glow(at, [width * 1.1, width * 0.6], 0xff9c40, 0.4);
        }
        self.tint = Vec3::ONE;
        for at in places {
            self.paste(&sizes[size_at(at)], at);
        }
    }

    /// Doudou's lantern. The player chooses its shape, so it is shown only as a red light.
    pub fn red_lantern(&mut self, at: [f32; 2], scale: f32) {
        self.tint = Vec3::ONE;
        self.glow(at, [130.0 * scale, 34.0 * scale], 0xff4830, 0.7);
        for (radius, colour) in [(90.0, 0xff3020), (42.0, 0xff3020), (24.0, 0xff6040), (11.0, 0xffd8a0)] {
            self.glow(Vec2::from(at) - Vec2::Y * 12.0 * scale, [radius * scale; 2], colour, 1.0);
        }
    }

    /// Puffs that rise from `foot`.
    pub fn steam(&mut self, foot: [f32; 2], size: f32) {
        for (along, up, radius) in [(0.0, 0.0, 0.8), (0.7, 1.3, 1.0), (-0.3, 2.9, 1.2), (0.9, 4.6, 0.8)] {
            let middle = Vec2::from(foot) + vec2(along, -up) * size;
            self.ellipse(middle, vec2(1.25, 1.0) * radius * size, 0xfffaf0, 0.5 - 0.06 * up);
        }
    }
}
