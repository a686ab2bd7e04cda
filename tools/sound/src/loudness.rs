//! Measures loudness in LUFS, after ITU-R BS.1770, and peaks in dBFS.

use crate::filter::Filter;
use crate::signal::count;

/// The power of each 400 ms, every 100 ms, weighted as the ear weights it.
fn powers(samples: &[f32]) -> Vec<f32> {
    let mut shelf = Filter::new(1682.0, 0.707, [1.0, 1.259, 1.585]);
    let mut high_pass = Filter::high_pass(38.1);
    let mut squares: Vec<_> = samples.iter().map(|&x| high_pass.run(shelf.run(x)).powi(2)).collect();
    squares.resize(squares.len().max(count(0.4)), 0.0);
    squares.windows(count(0.4)).step_by(count(0.1)).map(mean).collect()
}

fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len() as f32
}

fn lufs(power: f32) -> f32 {
    10.0 * power.log10() - 0.691
}

/// The loudness of the whole sound, leaving out its rests.
pub fn integrated(samples: &[f32]) -> f32 {
    let mut powers = powers(samples);
    powers.retain(|&power| lufs(power) > -70.0);
    let gate = mean(&powers) / 10.0;
    powers.retain(|&power| power > gate);
    lufs(mean(&powers))
}

/// The loudness of the loudest 400 ms.
pub fn momentary(samples: &[f32]) -> f32 {
    lufs(powers(samples).into_iter().fold(0.0, f32::max))
}

pub fn peak(samples: &[f32]) -> f32 {
    20.0 * samples.iter().map(|sample| sample.abs()).fold(0.0, f32::max).log10()
}
