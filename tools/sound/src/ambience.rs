//! Loops of the sounds of a place.

use fastrand::Rng;

use crate::signal::{between, bubble, burst, noise, sine, swell, tone};
use crate::track::Track;

/// A steady band of noise under the whole loop.
fn bed(track: &mut Track, rng: &mut Rng, seconds: f32, centre: f32, gain: f32) {
    track.add_bed(gain, &noise(rng, seconds + 1.0, 0.5, |_| centre, |_| 1.0));
}

/// A stream: a low rush, and many bubbles, most of them faint.
pub fn water(rng: &mut Rng) -> Track {
    const SECONDS: f32 = 9.0;
    let mut track = Track::looped(SECONDS);
    bed(&mut track, rng, SECONDS, 380.0, 0.07);
    bed(&mut track, rng, SECONDS, 1500.0, 0.035);
    for _ in 0..1500 {
        let (at, pitch) = (rng.f32() * SECONDS, 330.0 * between(rng, 0.0, 2.7).exp2());
        let gain = rng.f32().powi(4) * (330.0 / pitch).sqrt() * (0.8 + 0.2 * sine(4.0 * at / SECONDS));
        track.add(at, gain, &bubble(pitch, 0.025 + 28.0 / pitch));
    }
    track.reverb(0.5, 0.2)
}

/// A whistler, a warbler and a distant dove.
pub fn birds(rng: &mut Rng) -> Track {
    let mut track = Track::looped(12.0);
    let mut chirp = |at: f32, gain: f32, seconds: f32, from: f32, to: f32| {
        let pitch = |t: f32| {
            (from + (to - from) * t / seconds) * (1.0 + 0.07 * swell(t, seconds) + 0.008 * sine(47.0 * t))
        };
        track.add(at, gain, &tone(seconds, pitch, |t| swell(t, seconds)));
    };
    for (at, gain, last) in [(0.6, 1.0, 2000.0), (7.1, 0.7, 2900.0)] {
        chirp(at, gain * 0.7, 0.13, 1900.0, 2500.0);
        chirp(at + 0.2, gain, 0.11, 2800.0, 2500.0);
        chirp(at + 0.39, gain * 0.9, 0.3, 2350.0, last);
    }
    for (at, gain, notes) in [(2.9, 0.5, 7_u8), (6.0, 0.25, 2), (8.9, 0.3, 10), (10.9, 0.4, 2)] {
        for note in (0..notes).map(f32::from) {
            let pitch = between(rng, 3400.0, 3600.0) - 45.0 * note;
            let arch = 0.4 + 0.6 * swell(note + 0.5, f32::from(notes));
            chirp(at + 0.09 * note, gain * arch, 0.06, pitch, pitch * 0.76);
        }
    }
    for (at, seconds) in [(4.4, 0.2), (4.7, 0.42), (5.3, 0.26)] {
        chirp(at, 0.22, seconds, 540.0, 490.0);
    }
    bed(&mut track, rng, 12.0, 700.0, 0.012);
    track.reverb(1.3, 0.3)
}

/// Three crickets, each at its own pace, and a trill far behind them.
pub fn crickets(rng: &mut Rng) -> Track {
    const SECONDS: f32 = 8.0;
    let mut track = Track::looped(SECONDS);
    for (pitch, gain, chirps, pulses) in
        [(3500.0, 1.0, 11_u8, 4_u8), (3950.0, 0.45, 17, 3), (3100.0, 0.35, 7, 6)]
    {
        let pulse = tone(0.026, |t| pitch * (1.0 - 1.2 * t), |t| swell(t, 0.026));
        let offset = rng.f32();
        for chirp in (0..chirps).map(f32::from) {
            let at = offset + (chirp + 0.1 * rng.f32()) * SECONDS / f32::from(chirps);
            let gain = gain * between(rng, 0.6, 1.0);
            for index in (0..pulses).map(f32::from) {
                let arch = 0.5 + 0.5 * swell(index + 0.5, f32::from(pulses));
                track.add(at + 0.034 * index, gain * arch, &pulse);
            }
        }
    }
    track.add_bed(0.07, &noise(rng, SECONDS + 1.0, 25.0, |_| 2650.0, |t| 0.6 + 0.4 * sine(38.0 * t)));
    bed(&mut track, rng, SECONDS, 300.0, 0.04);
    track.reverb(0.9, 0.3)
}

/// Drops falling into pools, in a cave that hums.
pub fn drips(rng: &mut Rng) -> Track {
    let mut track = Track::looped(11.0);
    let pools: [(f32, f32, &[f32]); 4] = [
        (880.0, 1.0, &[0.5, 4.3, 7.7]),
        (1350.0, 0.55, &[1.7, 3.6, 6.4, 6.62, 9.6]),
        (560.0, 0.7, &[2.7, 8.8]),
        (1900.0, 0.2, &[1.1, 5.3, 8.2, 10.2]),
    ];
    for (pitch, gain, times) in pools {
        for &at in times {
            track.add(at, gain * 0.1, &burst(rng, 2400.0, 0.001, 0.012));
            track.add(at + 0.008, gain, &bubble(pitch * between(rng, 0.93, 1.07), 0.13));
        }
    }
    bed(&mut track, rng, 11.0, 130.0, 0.012);
    track.reverb(2.6, 0.5)
}

/// A fluttering flame, and crackles in clusters.
pub fn fire(rng: &mut Rng) -> Track {
    const SECONDS: f32 = 8.0;
    let mut track = Track::looped(SECONDS);
    let flutter = |t: f32| 1.0 + 0.2 * sine(0.625 * t) + 0.15 * sine(2.875 * t) + 0.1 * sine(7.125 * t);
    track.add_bed(0.1, &noise(rng, SECONDS + 1.0, 0.6, |_| 170.0, flutter));
    bed(&mut track, rng, SECONDS, 1400.0, 0.014);
    for _ in 0..75 {
        let (mut at, gain) = (rng.f32() * SECONDS, 0.08 + 0.8 * rng.f32().powi(4));
        for _ in 0..rng.u8(1..4) {
            let (centre, decay) = (between(rng, 900.0, 3300.0), between(rng, 0.008, 0.03));
            track.add(at, gain * between(rng, 0.4, 1.0), &burst(rng, centre, 0.0005, decay));
            at += between(rng, 0.01, 0.06);
        }
    }
    track
}

/// Gusts that rise in pitch as they strengthen, and stir the leaves.
pub fn wind(rng: &mut Rng) -> Track {
    const SECONDS: f32 = 12.0;
    let mut track = Track::looped(SECONDS);
    let gust = |t: f32| {
        let x = t / SECONDS;
        0.5 + 0.26 * sine(2.0 * x + 0.7) + 0.15 * sine(3.0 * x + 0.85) + 0.06 * sine(7.0 * x)
    };
    let length = SECONDS + 1.0;
    track.add_bed(1.0, &noise(rng, length, 0.8, |t| 220.0 + 300.0 * gust(t), |t| 0.35 + 0.65 * gust(t)));
    track.add_bed(0.3, &noise(rng, length, 9.0, |t| 470.0 + 380.0 * gust(t), |t| gust(t).powi(2)));
    track.add_bed(0.14, &noise(rng, length, 0.8, |_| 2200.0, |t| gust(t).powi(2)));
    track
}
