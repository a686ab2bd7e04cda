//! The pieces that sounds are made of: envelopes, tones and noise. Times are in seconds, pitches in hertz.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;

use crate::filter::Filter;

/// Samples per second.
pub const RATE: f32 = 24_000.0;

pub fn count(seconds: f32) -> usize {
    (seconds * RATE).round() as usize
}

pub fn time(index: usize) -> f32 {
    index as f32 / RATE
}

/// Samples a function of time. The result fades at its end, so that it can stop without a click.
pub fn sample(seconds: f32, mut at: impl FnMut(f32) -> f32) -> Vec<f32> {
    (0..count(seconds)).map(time).map(|t| at(t) * rise(seconds - t, seconds * 0.05)).collect()
}

/// Goes smoothly from 0 to 1 in `seconds`, and stays there.
pub fn rise(t: f32, seconds: f32) -> f32 {
    let x = (t / seconds).clamp(0.0, 1.0);
    x * x * (3.0 - 2.0 * x)
}

/// Rises in `attack`, and falls by 60 dB in `decay`.
pub fn strike(t: f32, attack: f32, decay: f32) -> f32 {
    rise(t, attack) * (-6.9 * t / decay).exp()
}

/// Swells from 0 to 1 and back in `seconds`.
pub fn swell(t: f32, seconds: f32) -> f32 {
    (PI * (t / seconds).clamp(0.0, 1.0)).sin().powi(2)
}

pub fn sine(cycles: f32) -> f32 {
    (TAU * cycles.fract()).sin()
}

/// The ratio of two pitches this many semitones apart.
pub fn interval(semitones: f32) -> f32 {
    (semitones / 12.0).exp2()
}

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

pub fn white(rng: &mut Rng) -> f32 {
    between(rng, -1.0, 1.0)
}

/// Counts the cycles of a tone whose pitch may change.
#[derive(Default)]
pub struct Phase(f32);

impl Phase {
    pub fn advance(&mut self, pitch: f32) -> f32 {
        self.0 = (self.0 + pitch / RATE).fract();
        self.0
    }
}

/// A sine tone, given its pitch and its level at each time.
pub fn tone(seconds: f32, pitch: impl Fn(f32) -> f32, level: impl Fn(f32) -> f32) -> Vec<f32> {
    let mut phase = Phase::default();
    sample(seconds, |t| sine(phase.advance(pitch(t))) * level(t))
}

/// A band of noise, given its centre and its level at each time. The band narrows as `q` grows, and stays
/// about as strong as a tone of the same level.
pub fn noise(
    rng: &mut Rng,
    seconds: f32,
    q: f32,
    centre: impl Fn(f32) -> f32,
    level: impl Fn(f32) -> f32,
) -> Vec<f32> {
    let mut filters = [Filter::band_pass(centre(0.0), q); 2];
    sample(seconds, |t| {
        let centre = centre(t);
        let band = filters.iter_mut().fold(white(rng), |x, filter| {
            filter.retune(Filter::band_pass(centre, q));
            filter.run(x)
        });
        band * (RATE * q / centre).sqrt() * level(t)
    })
}

/// A short burst of noise: a scuff, a tap or a crackle.
pub fn burst(rng: &mut Rng, centre: f32, attack: f32, decay: f32) -> Vec<f32> {
    noise(rng, decay, 0.9, |_| centre, |t| strike(t, attack, decay))
}

/// A low tone that drops as it dies: a weight landing.
pub fn thud(pitch: f32, decay: f32) -> Vec<f32> {
    tone(decay, |t| pitch * (1.0 + 0.7 * (-t / 0.018).exp()), |t| strike(t, 0.004, decay))
}

/// A tone that rises as it dies, as a bubble does when it nears the surface.
pub fn bubble(pitch: f32, decay: f32) -> Vec<f32> {
    tone(decay, |t| pitch * (1.0 + 0.9 * t / decay), |t| strike(t, 0.002, decay))
}
