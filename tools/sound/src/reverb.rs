//! A reverb of eight delay lines that feed each other.

use crate::signal::time;

/// In samples. They are primes, so that their echoes seldom coincide.
const DELAYS: [usize; 8] = [613, 787, 941, 1123, 1319, 1543, 1801, 2099];
const DIFFUSERS: [usize; 4] = [53, 113, 181, 283];

pub struct Reverb {
    diffusers: [Vec<f32>; 4],
    lines: [Vec<f32>; 8],
    gains: [f32; 8],
    dulled: [f32; 8],
    clock: usize,
}

impl Reverb {
    /// The echoes fall by 60 dB in `decay` seconds, and the high ones sooner.
    pub fn new(decay: f32) -> Self {
        Self {
            diffusers: DIFFUSERS.map(|length| vec![0.0; length]),
            lines: DELAYS.map(|length| vec![0.0; length]),
            gains: DELAYS.map(|length| (-6.9 * time(length) / decay).exp()),
            dulled: [0.0; 8],
            clock: 0,
        }
    }

    /// Returns only the echoes.
    pub fn run(&mut self, mut input: f32) -> f32 {
        self.clock += 1;
        for (line, length) in self.diffusers.iter_mut().zip(DIFFUSERS) {
            let delayed = line[self.clock % length];
            let fed = input + 0.6 * delayed;
            line[self.clock % length] = fed;
            input = delayed - 0.6 * fed;
        }
        for (i, length) in DELAYS.into_iter().enumerate() {
            self.dulled[i] += 0.7 * (self.lines[i][self.clock % length] * self.gains[i] - self.dulled[i]);
        }
        let sum: f32 = self.dulled.iter().sum();
        for (i, length) in DELAYS.into_iter().enumerate() {
            let sign = if i % 2 == 0 { 1.0 } else { -1.0 };
            self.lines[i][self.clock % length] = sign * input + self.dulled[(i + 3) % 8] - sum / 4.0;
        }
        sum / 8.0_f32.sqrt()
    }
}
