//! Plays tunes written in numbered notation (jianpu), four beats to a bar.
//!
//! A note is a degree of the pentatonic scale, `1 2 3 5 6`, and lasts a beat. `0` is a rest, `-` holds the
//! note before it for another beat, and `|` ends a bar. After a degree, `'` and `,` move it up and down an
//! octave, `_` halves its length, `.` adds half, and `~` gives it the instrument's ornament.

use fastrand::Rng;

use crate::signal::{between, interval};
use crate::track::Track;

/// Pitches as MIDI numbers.
pub const C5: f32 = 72.0;
pub const D4: f32 = 62.0;
pub const D5: f32 = 74.0;
pub const F4: f32 = 65.0;
pub const G4: f32 = 67.0;
pub const A4: f32 = 69.0;

#[derive(Clone, Copy)]
pub struct Note {
    pub pitch: f32,
    pub seconds: f32,
    /// For an ornamented note, the pitch of the degree below it, as a ratio to its own.
    pub from_below: Option<f32>,
}

pub type Instrument = fn(&mut Rng, Note) -> Vec<f32>;

pub struct Score<'a> {
    pub track: Track,
    rng: &'a mut Rng,
    tonic: f32,
    beat: f32,
}

impl<'a> Score<'a> {
    pub fn new(rng: &'a mut Rng, tonic: f32, tempo: f32, track: Track) -> Self {
        Self { track, rng, tonic, beat: 60.0 / tempo }
    }

    pub fn looped(rng: &'a mut Rng, tonic: f32, tempo: f32, bars: u8) -> Self {
        Self::new(rng, tonic, tempo, Track::looped(f32::from(bars) * 240.0 / tempo))
    }

    /// Plays `tune` from the start of `bar`, counting from 0, and `octave` octaves above the tonic.
    pub fn play(&mut self, instrument: Instrument, octave: i8, gain: f32, bar: u8, tune: &str) {
        let tonic = 440.0 * interval(self.tonic + 12.0 * f32::from(octave) - 69.0);
        for (beats, note) in parse(tune, tonic, self.beat) {
            // A player leans on the strong beats, and is never exactly in time.
            let accent = if beats % 2.0 < 0.01 { 1.0 } else { 0.82 } * between(self.rng, 0.9, 1.05);
            let at = (4.0 * f32::from(bar) + beats) * self.beat + between(self.rng, 0.004, 0.018);
            self.track.add(at, gain * accent, &instrument(self.rng, note));
        }
    }
}

/// Returns each note, and the beat that it starts on. Tunes are part of this program, so a mistake panics.
pub fn parse(tune: &str, tonic: f32, beat: f32) -> Vec<(f32, Note)> {
    let mut notes: Vec<(f32, Note)> = Vec::new();
    let mut now = 0.0;
    for (index, bar) in tune.split('|').enumerate() {
        assert!((now - 4.0 * index as f32).abs() < 0.01, "bar {index} of `{tune}` is not four beats");
        for word in bar.split_whitespace() {
            let marks = |mark: char| word.matches(mark).count() as i32;
            let beats = 0.5_f32.powi(marks('_')) * 1.5_f32.powi(marks('.'));
            let mut add = |semitones: i32, step_down: f32| {
                let pitch = tonic * interval((semitones + 12 * (marks('\'') - marks(','))) as f32);
                let from_below = word.contains('~').then(|| interval(-step_down));
                notes.push((now, Note { pitch, seconds: beats * beat, from_below }));
            };
            match word.trim_end_matches(['\'', ',', '_', '.', '~']) {
                "1" => add(0, 3.0),
                "2" => add(2, 2.0),
                "3" => add(4, 2.0),
                "5" => add(7, 3.0),
                "6" => add(9, 2.0),
                "0" => {}
                "-" => notes.last_mut().expect("a note to hold").1.seconds += beats * beat,
                _ => panic!("`{word}` in `{tune}` is not a pentatonic note"),
            }
            now += beats;
        }
    }
    notes
}
