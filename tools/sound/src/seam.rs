//! Keeps a loop seamless through encoding. Vorbis makes a different small error at each end of a file, and
//! in a quiet, low sound the step between them is heard as a tick.

use crate::signal::count;
use crate::{Result, file};

/// A click is a sharper corner in the wave than any in the 20 ms on either side.
pub fn clicks(samples: &[f32]) -> bool {
    let (start, end) = (&samples[..count(0.02)], &samples[samples.len() - count(0.02)..]);
    let corner = |part: &[f32]| part.windows(3).map(|w| (w[0] - 2.0 * w[1] + w[2]).abs()).fold(0.0, f32::max);
    corner(&[end, start].concat()) > corner(start).max(corner(end)) + 0.0001
}

/// Starts the loop a millisecond earlier at a time, until its decoded ends meet.
pub fn encode(mut samples: Vec<f32>, quality: f32) -> Result<Vec<u8>> {
    for _ in 0..50 {
        let bytes = file::encode(&samples, quality)?;
        if !clicks(&file::decode(&bytes)?) {
            return Ok(bytes);
        }
        samples.rotate_right(count(0.001));
    }
    Err("the loop clicks wherever it starts".into())
}
