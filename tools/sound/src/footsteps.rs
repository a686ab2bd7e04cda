//! Footsteps: a heel, and then a softer toe. `pitch` scales the whole sound.

use fastrand::Rng;

use crate::instruments::knock;
use crate::signal::{between, bubble, burst, noise, strike, thud};
use crate::track::Track;

/// When heel and toe land, and how hard.
fn contacts(rng: &mut Rng) -> [(f32, f32); 2] {
    [(0.0, 1.0), (between(rng, 0.045, 0.07), between(rng, 0.35, 0.5))]
}

pub fn soft(rng: &mut Rng, pitch: f32) -> Track {
    let mut track = Track::once(0.2);
    for (at, gain) in contacts(rng) {
        track.add(at, gain * 0.5, &thud(95.0 * pitch, 0.09));
        track.add(at, gain * 0.7, &burst(rng, 420.0 * pitch, 0.012, 0.12));
        track.add(at, 0.16, &burst(rng, 1900.0 * pitch, 0.02, 0.15));
    }
    track
}

pub fn stone(rng: &mut Rng, pitch: f32) -> Track {
    let mut track = Track::once(0.17);
    for (at, gain) in contacts(rng) {
        track.add(at, gain * 0.45, &thud(135.0 * pitch, 0.06));
        track.add(at, gain * 0.7, &burst(rng, 1100.0 * pitch, 0.002, 0.05));
        track.add(at, 0.1, &burst(rng, 2600.0 * pitch, 0.006, 0.09));
    }
    track
}

pub fn wood(rng: &mut Rng, pitch: f32) -> Track {
    let mut track = Track::once(0.21);
    for (at, gain) in contacts(rng) {
        track.add(at, gain * 0.5, &thud(115.0 * pitch, 0.13));
        track.add(at, gain * 0.7, &knock(rng, 235.0 * pitch, 0.12));
        track.add(at, gain * 0.25, &burst(rng, 850.0 * pitch, 0.002, 0.05));
    }
    track
}

pub fn water(rng: &mut Rng, pitch: f32) -> Track {
    let mut track = Track::once(0.24);
    track.add(0.0, 0.7, &noise(rng, 0.24, 1.0, |t| pitch * (800.0 + 6000.0 * t), |t| strike(t, 0.03, 0.3)));
    track.add(0.0, 0.5, &bubble(260.0 * pitch, 0.11));
    for _ in 0..8 {
        let drop = bubble(pitch * between(rng, 550.0, 1600.0), 0.05);
        track.add(between(rng, 0.02, 0.16), between(rng, 0.1, 0.3), &drop);
    }
    track
}
