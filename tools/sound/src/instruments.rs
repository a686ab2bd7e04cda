//! The instruments. Each turns a note into samples.

use std::f32::consts::PI;

use fastrand::Rng;

use crate::score::Note;
use crate::signal::{Phase, between, burst, count, noise, rise, sample, sine, strike, thud, time};

/// Partials above this pitch are left out.
const TOP: f32 = 6500.0;

fn mix_into(samples: &mut [f32], gain: f32, other: &[f32]) {
    for (sample, other) in samples.iter_mut().zip(other) {
        *sample += gain * other;
    }
}

/// A struck object, given each partial's ratio to `pitch`, its level and its share of `decay`.
pub fn struck(pitch: f32, attack: f32, decay: f32, partials: &[(f32, f32, f32)]) -> Vec<f32> {
    sample(decay, |t| {
        (partials.iter().filter(|(ratio, ..)| pitch * ratio < TOP))
            .map(|(ratio, level, share)| level * sine(pitch * ratio * t) * strike(t, attack, decay * share))
            .sum()
    })
}

/// A plucked zither string, whose high partials die first. A long note gains vibrato, and the ornament is
/// a slide up from the degree below.
pub fn string(rng: &mut Rng, note: Note) -> Vec<f32> {
    let decay = 4.2 * (220.0 / note.pitch).powf(0.4);
    let seconds = decay.min(note.seconds + 1.5);
    let depth = if note.seconds > 1.0 && note.pitch > 250.0 { 0.006 } else { 0.0 };
    let start = note.from_below.unwrap_or(1.0);
    let pitch_at = |t: f32| {
        let vibrato = depth * rise(t - 0.3, 0.5) * sine(4.8 * t);
        note.pitch * (start + (1.0 - start) * rise(t - 0.05, 0.15) + vibrato)
    };
    let pitches: Vec<_> = (0..count(seconds)).map(time).map(pitch_at).collect();
    let plucked_at = between(rng, 0.12, 0.17);
    let mut samples = vec![0.0; pitches.len()];
    for number in (1..=18_u8).map(f32::from).take_while(|number| number * note.pitch < TOP) {
        // A stiff string's partials are a little sharp.
        let ratio = number * (1.0 + 0.000_06 * number * number);
        let mut level = 1.5 * (PI * number * plucked_at).sin() / number.powf(1.55);
        let fall = (0.8 + 0.2 * number + note.pitch * (number - 1.0) / 1500.0) / decay;
        let loss = (-6.9 * fall * time(1)).exp();
        let mut phase = Phase::default();
        for (sample, pitch) in samples.iter_mut().zip(&pitches).take(count(1.3 / fall)) {
            *sample += level * sine(phase.advance(pitch * ratio));
            level *= loss;
        }
    }
    for (index, sample) in samples.iter_mut().enumerate() {
        *sample *= rise(time(index), 0.003) * rise(seconds - time(index), 0.8);
    }
    mix_into(&mut samples, 0.05, &burst(rng, 1500.0, 0.001, 0.03));
    samples
}

/// A bamboo flute. The ornament is a grace note from the degree below.
pub fn flute(rng: &mut Rng, note: Note) -> Vec<f32> {
    let seconds = note.seconds + 0.07;
    let (attack, release) = ((0.2 * seconds).min(0.12), (0.3 * seconds).min(0.6));
    let (speed, start) = (between(rng, 4.6, 5.3), note.from_below.unwrap_or(0.99));
    let vibrato = |t: f32| rise(t - 0.25, 0.6) * sine(speed * t);
    let pitch = |t: f32| note.pitch * (start + (1.0 - start) * rise(t - 0.06, 0.05) + 0.005 * vibrato(t));
    let level = |t: f32| {
        let arch = 0.8 + 0.2 * (PI * t / seconds).sin();
        0.45 * rise(t, attack) * rise(seconds - t, release) * arch * (1.0 + 0.1 * vibrato(t))
    };
    let mut phase = Phase::default();
    let mut samples = sample(seconds, |t| {
        let (x, level) = (phase.advance(pitch(t)), level(t));
        // Blowing harder brings out the overtones.
        let overtones =
            0.55 * sine(2.0 * x) + 0.36 * sine(3.0 * x) + 0.1 * sine(4.0 * x) + 0.05 * sine(5.0 * x);
        level * (sine(x) + level * overtones)
    });
    mix_into(&mut samples, 0.07, &noise(rng, seconds, 8.0, pitch, level));
    let breath = |t: f32| level(t) * (1.0 + 2.0 * (-t / 0.09).exp());
    mix_into(&mut samples, 0.04, &noise(rng, seconds, 0.9, |_| 1900.0, breath));
    samples
}

pub fn knock(rng: &mut Rng, pitch: f32, decay: f32) -> Vec<f32> {
    let mut samples = struck(pitch, 0.001, decay, &[(1.0, 1.0, 1.0), (1.58, 0.3, 0.5), (2.71, 0.16, 0.3)]);
    mix_into(&mut samples, 0.2, &burst(rng, (pitch * 2.0).min(3000.0), 0.001, 0.02));
    samples
}

pub fn wood_block(rng: &mut Rng, note: Note) -> Vec<f32> {
    knock(rng, note.pitch, 0.15)
}

/// A small bell with a clear pitch.
pub fn chime(_: &mut Rng, note: Note) -> Vec<f32> {
    let partials =
        [(1.0, 0.7, 1.0), (1.002, 0.25, 0.9), (2.0, 0.12, 0.5), (2.76, 0.14, 0.3), (5.4, 0.04, 0.12)];
    struck(note.pitch, 0.003, 3.0, &partials)
}

/// A great bronze bell, struck with a beam. Its partials come in close pairs, which beat slowly.
pub fn great_bell(rng: &mut Rng, note: Note) -> Vec<f32> {
    let partials = [
        (1.0, 0.5, 1.0),
        (1.011, 0.22, 1.0),
        (2.0, 0.42, 0.85),
        (2.017, 0.2, 0.85),
        (2.99, 0.34, 0.7),
        (3.014, 0.14, 0.7),
        (4.47, 0.24, 0.5),
        (4.5, 0.1, 0.5),
        (5.93, 0.16, 0.36),
        (7.62, 0.12, 0.24),
        (9.41, 0.08, 0.16),
        (11.8, 0.06, 0.1),
        (14.9, 0.04, 0.06),
        (18.7, 0.02, 0.04),
    ];
    let mut samples = struck(note.pitch, 0.005, 12.0, &partials);
    mix_into(&mut samples, 0.3, &burst(rng, 320.0, 0.003, 0.18));
    samples
}

/// A barrel drum.
pub fn drum(rng: &mut Rng, note: Note) -> Vec<f32> {
    let mut samples = thud(note.pitch, 0.6);
    let skin = [(1.59, 0.5, 1.0), (2.14, 0.4, 0.8), (2.65, 0.28, 0.6), (3.5, 0.18, 0.4)];
    mix_into(&mut samples, 0.8, &struck(note.pitch, 0.002, 0.35, &skin));
    mix_into(&mut samples, 0.2, &burst(rng, 750.0, 0.002, 0.08));
    samples
}
