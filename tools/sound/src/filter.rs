//! Two-pole filters.

use std::f32::consts::{FRAC_1_SQRT_2, PI};

use crate::signal::RATE;

/// A state-variable filter, which stays stable while it is retuned.
#[derive(Clone, Copy)]
pub struct Filter {
    tuning: f32,
    damping: f32,
    /// How much of the low, band and high outputs is heard.
    mix: [f32; 3],
    state: [f32; 2],
}

impl Filter {
    pub fn new(pitch: f32, q: f32, mix: [f32; 3]) -> Self {
        Self { tuning: (PI * pitch / RATE).tan(), damping: 1.0 / q, mix, state: [0.0; 2] }
    }

    pub fn low_pass(pitch: f32) -> Self {
        Self::new(pitch, FRAC_1_SQRT_2, [1.0, 0.0, 0.0])
    }

    pub fn band_pass(pitch: f32, q: f32) -> Self {
        Self::new(pitch, q, [0.0, 1.0, 0.0])
    }

    pub fn high_pass(pitch: f32) -> Self {
        Self::new(pitch, 0.5, [0.0, 0.0, 1.0])
    }

    /// Takes the settings of `other`, and keeps ringing.
    pub fn retune(&mut self, other: Self) {
        *self = Self { state: self.state, ..other };
    }

    pub fn run(&mut self, input: f32) -> f32 {
        let (g, k) = (self.tuning, self.damping);
        let high = (input - (g + k) * self.state[0] - self.state[1]) / (1.0 + g * (g + k));
        let band = g * high + self.state[0];
        let low = g * band + self.state[1];
        self.state = [band + g * high, low + g * band];
        self.mix[0] * low + self.mix[1] * k * band + self.mix[2] * high
    }
}
