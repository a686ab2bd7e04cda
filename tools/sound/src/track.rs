//! A stretch of time that sounds are mixed into. In a loop, what runs past the end comes in at the start, so
//! the seam is a moment like any other.

use crate::filter::Filter;
use crate::reverb::Reverb;
use crate::signal::{count, rise, time};

pub struct Track {
    samples: Vec<f32>,
    looped: bool,
}

impl Track {
    pub fn once(seconds: f32) -> Self {
        Self { samples: vec![0.0; count(seconds)], looped: false }
    }

    pub fn looped(seconds: f32) -> Self {
        Self { looped: true, ..Self::once(seconds) }
    }

    pub fn add(&mut self, at: f32, gain: f32, sound: &[f32]) {
        let length = self.samples.len();
        for (index, sample) in (count(at)..).zip(sound) {
            if self.looped || index < length {
                self.samples[index % length] += gain * sample;
            }
        }
    }

    /// Fills a loop with a steady sound that is longer than it, by fading the excess into the start.
    pub fn add_bed(&mut self, gain: f32, sound: &[f32]) {
        let (length, overlap) = (time(self.samples.len()), time(sound.len() - self.samples.len()));
        let fade = |t: f32| (rise(t, overlap) * rise(length + overlap - t, overlap)).sqrt();
        let faded: Vec<_> = sound.iter().enumerate().map(|(i, sample)| sample * fade(time(i))).collect();
        self.add(0.0, gain, &faded);
    }

    pub fn reverb(mut self, decay: f32, wet: f32) -> Self {
        let mut reverb = Reverb::new(decay);
        self.process(|sample| sample + wet * reverb.run(sample));
        self
    }

    /// Takes off the rumble and the top, and fades the end of a sound that does not loop.
    pub fn finish(mut self) -> Vec<f32> {
        let mut filters = [Filter::high_pass(35.0), Filter::low_pass(5500.0), Filter::low_pass(7000.0)];
        self.process(|sample| filters.iter_mut().fold(sample, |x, filter| filter.run(x)));
        if !self.looped {
            // Encoding smears an attack backwards, so it needs a moment of silence before it.
            self.samples.splice(..0, vec![0.0; count(0.008)]);
            let length = time(self.samples.len());
            for (index, sample) in self.samples.iter_mut().rev().enumerate() {
                *sample *= rise(time(index), length * 0.25);
            }
        }
        self.samples
    }

    fn process(&mut self, mut effect: impl FnMut(f32) -> f32) {
        // A first, unheard pass leaves the effect ringing with the loop's end.
        if self.looped {
            for &sample in &self.samples {
                effect(sample);
            }
        }
        for sample in &mut self.samples {
            *sample = effect(*sample);
        }
    }
}
