//! Blows, cues and flourishes. The tuned ones keep to notes that most of the music has in its scale.

use fastrand::Rng;

use crate::instruments::{chime, drum, flute, great_bell, knock, string, struck};
use crate::score::{D4, D5, Score};
use crate::signal::{between, bubble, burst, noise, rise, strike, swell, thud, tone};
use crate::track::Track;

/// A rush of air whose pitch goes from `low` to `high` and back.
fn whoosh(rng: &mut Rng, seconds: f32, low: f32, high: f32) -> Vec<f32> {
    noise(rng, seconds, 1.8, |t| low + (high - low) * swell(t, seconds), |t| swell(t, seconds))
}

pub fn swing(rng: &mut Rng, pitch: f32) -> Track {
    let mut track = Track::once(0.28);
    track.add(0.0, 1.0, &whoosh(rng, 0.22 / pitch, 380.0 * pitch, 1350.0 * pitch));
    track.add(0.0, 0.4, &whoosh(rng, 0.24 / pitch, 180.0 * pitch, 420.0 * pitch));
    track
}

/// A staff landing: dry and woody.
pub fn hit(rng: &mut Rng, pitch: f32) -> Track {
    let mut track = Track::once(0.3);
    track.add(0.0, 0.6, &thud(140.0 * pitch, 0.3));
    track.add(0.008, 0.6, &knock(rng, 430.0 * pitch, 0.22));
    track.add(0.0, 0.4, &burst(rng, 1250.0 * pitch, 0.002, 0.17));
    track.reverb(0.35, 0.2)
}

/// A blow taken: duller than `hit`, with a falling tone.
pub fn hurt(rng: &mut Rng, pitch: f32) -> Track {
    let mut track = Track::once(0.4);
    track.add(0.0, 0.9, &thud(92.0 * pitch, 0.28));
    track.add(0.0, 0.5, &burst(rng, 520.0 * pitch, 0.004, 0.16));
    for (ratio, gain) in [(1.0, 0.6), (2.0, 0.3), (3.0, 0.14)] {
        let fall = |t: f32| ratio * pitch * (290.0 - 110.0 * rise(t, 0.2));
        track.add(0.015, gain, &tone(0.35, fall, |t| strike(t, 0.02, 0.5)));
    }
    track
}

/// A fall, a puff and three sinking notes.
pub fn defeat(rng: &mut Rng) -> Track {
    let puff = noise(rng, 0.8, 1.2, |t| 1400.0 * (-2.0 * t).exp(), |t| strike(t, 0.06, 1.0));
    let mut score = Score::new(rng, D4, 125.0, Track::once(1.4));
    score.play(string, 0, 0.7, 0, "6__ 5__ 2");
    score.track.add(0.0, 0.7, &thud(85.0, 0.35));
    score.track.add(0.0, 0.3, &puff);
    score.track.reverb(1.0, 0.25)
}

/// Two quick knocks, and a small gong that bends upwards. It is in no key, so it stands out from the music.
pub fn warning(rng: &mut Rng) -> Track {
    let mut track = Track::once(0.55);
    track.add(0.0, 0.7, &knock(rng, 830.0, 0.1));
    track.add(0.085, 0.6, &knock(rng, 1110.0, 0.1));
    for (ratio, gain) in [(1.0, 0.6), (1.47, 0.22), (2.09, 0.14), (2.9, 0.05)] {
        let bend = |t: f32| ratio * (560.0 + 135.0 * rise(t, 0.2));
        track.add(0.085, gain, &tone(0.47, bend, |t| strike(t, 0.01, 0.9)));
    }
    track
}

pub fn skill(rng: &mut Rng) -> Track {
    let air = whoosh(rng, 0.36, 400.0, 1900.0);
    let mut score = Score::new(rng, D5, 330.0, Track::once(1.1));
    score.play(string, 0, 0.45, 0, "5,__ 6,__ 1__ 2__ 5");
    score.play(chime, 0, 0.3, 0, "0 2'");
    score.play(drum, -2, 0.4, 0, "0 1");
    score.track.add(0.0, 0.35, &air);
    score.track.reverb(0.9, 0.25)
}

/// Passing through a doorway: a soft breath of air.
pub fn portal(rng: &mut Rng) -> Track {
    let mut track = Track::once(0.9);
    track.add(0.0, 1.0, &whoosh(rng, 0.6, 240.0, 720.0));
    for pitch in [293.7, 440.0] {
        track.add(0.08, 0.25, &tone(0.6, |_| pitch, |t| swell(t, 0.6)));
    }
    track.reverb(0.8, 0.25)
}

/// Chimes that climb on a rising wind.
pub fn warp(rng: &mut Rng) -> Track {
    let air = noise(rng, 1.1, 4.0, |t| 300.0 * (2.6 * t).exp2(), |t| swell(t, 1.1));
    let mut score = Score::new(rng, D5, 170.0, Track::once(2.0));
    score.play(chime, 0, 0.3, 0, "5,__ 6,__ 1__ 2__ 5__ 6__ 1'__ 2'__ 5'");
    score.track.add(0.0, 0.3, &air);
    score.track.reverb(1.6, 0.4)
}

pub fn click(rng: &mut Rng) -> Track {
    let mut track = Track::once(0.08);
    track.add(0.0, 1.0, &knock(rng, 880.0, 0.06));
    track
}

pub fn page(rng: &mut Rng) -> Track {
    let mut track = Track::once(0.08);
    track.add(0.0, 0.5, &burst(rng, 1600.0, 0.008, 0.07));
    track.add(0.0, 0.5, &struck(660.0, 0.004, 0.05, &[(1.0, 1.0, 1.0)]));
    track
}

pub fn item(rng: &mut Rng) -> Track {
    let mut score = Score::new(rng, D5, 160.0, Track::once(0.8));
    score.play(string, 0, 1.0, 0, "2__ 5");
    score.play(chime, 0, 0.25, 0, "0__ 5");
    score.track.reverb(0.7, 0.2)
}

/// Copper coins settling on each other.
pub fn coin(_: &mut Rng) -> Track {
    let mut track = Track::once(0.5);
    let partials = [(1.0, 1.0, 1.0), (1.52, 0.4, 0.6), (2.31, 0.14, 0.35)];
    for (at, gain, pitch, decay) in
        [(0.0, 0.8, 1760.0, 0.2), (0.065, 1.0, 2350.0, 0.5), (0.15, 0.3, 1975.0, 0.3)]
    {
        track.add(at, gain, &struck(pitch, 0.001, decay, &partials));
    }
    track
}

/// Two bites and a swallow.
pub fn eat(rng: &mut Rng) -> Track {
    let mut track = Track::once(0.62);
    for (at, gain) in [(0.0, 1.0), (0.19, 0.7)] {
        track.add(at, gain * 0.5, &thud(170.0, 0.08));
        for _ in 0..7 {
            let centre = between(rng, 700.0, 2100.0);
            track.add(at + between(rng, 0.0, 0.07), gain * 0.35, &burst(rng, centre, 0.002, 0.04));
        }
    }
    track.add(0.41, 0.7, &bubble(250.0, 0.16));
    track
}

pub fn quest(rng: &mut Rng) -> Track {
    let mut score = Score::new(rng, D5, 120.0, Track::once(2.0));
    score.play(string, 0, 0.8, 0, "5,__ 6,__ 2__ 1__ 5");
    score.play(string, -1, 0.5, 0, "0 1");
    score.play(chime, 0, 0.25, 0, "0 1'");
    score.track.reverb(1.4, 0.3)
}

pub fn level(rng: &mut Rng) -> Track {
    let mut score = Score::new(rng, D5, 120.0, Track::once(2.6));
    score.play(string, -1, 0.5, 0, "1___ 2___ 5___ 6___ 1'___ 2'___ 5'___ 6'___ 0_ 1'");
    score.play(flute, 0, 0.7, 0, "0 5__ 6__ 1'.");
    score.play(chime, 0, 0.25, 0, "0. 5_ 2'_ 1'");
    score.play(drum, -2, 0.35, 0, "0. 1");
    score.track.reverb(1.5, 0.3)
}

pub fn bell(rng: &mut Rng) -> Track {
    let mut score = Score::new(rng, D4, 60.0, Track::once(6.2));
    score.play(great_bell, -2, 1.0, 0, "5");
    score.track.reverb(2.5, 0.2)
}

/// One beat, with overtones that small speakers can play.
pub fn heartbeat(_: &mut Rng) -> Track {
    let mut track = Track::once(0.6);
    for (at, gain, pitch) in [(0.0, 1.0, 62.0), (0.24, 0.7, 72.0)] {
        for (ratio, level, decay) in [(1.0, 1.0, 0.26), (2.1, 0.5, 0.18), (3.3, 0.2, 0.12)] {
            track.add(at, gain * level, &thud(pitch * ratio, decay));
        }
    }
    track
}
