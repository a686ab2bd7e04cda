//! The tunes, in the notation that `score` describes. Each is built from calls, which end away from the home
//! note, and answers, which return to it.

use fastrand::Rng;

use crate::instruments::{chime, drum, flute, great_bell, string, wood_block};
use crate::score::{A4, C5, D4, D5, F4, G4, Score};
use crate::track::Track;

/// The village's theme, which the festival takes up.
const HOME_CALL: &str = "5, 1_ 2_ 3.~ 5_ | 2_ 3_ 1_ 6,_ 2 -";
const HOME_ANSWER: &str = "5, 1_ 2_ 3.~ 6_ | 5_ 3_ 2_ 6,_ 1 -";
const HOME_MIDDLE: &str = "6.~ 5_ 6 1' | 5 3_ 2_ 3 - | 6.~ 5_ 3 2 | 1_ 2_ 6, 5, -";

/// The string states the theme, the flute replies, and they share its return.
pub fn village(rng: &mut Rng) -> Track {
    let mut score = Score::looped(rng, G4, 68.0, 14);
    score.play(string, 0, 1.0, 0, HOME_CALL);
    score.play(string, 0, 1.0, 2, HOME_ANSWER);
    score.play(string, -1, 0.45, 0, "1 - - - | 6, - 5, - | 1 - - - | 5, - 1 5 | 0 2' 1' -");
    score.play(flute, 0, 0.62, 5, HOME_MIDDLE);
    score.play(string, -1, 0.5, 5, "6, 3 6 - | 1 5 1' - | 6, 3 6 - | 2 - 5, 2");
    score.play(string, 0, 0.9, 9, HOME_CALL);
    score.play(flute, 0, 0.58, 11, "5, 1_ 2_ 3.~ 6_ | 5_ 3_ 2_ 6,_ 1 - | - 0 0 0");
    score.play(string, -1, 0.45, 9, "1 - - - | 6, - 5, - | 1 5 1' - | 5, - 1 5");
    score.play(chime, 1, 0.13, 4, "0 0 0 5");
    score.play(chime, 1, 0.13, 13, "0 1 0 0");
    score.track.reverb(2.0, 0.3)
}

/// A flute over a walking string, at home on degree 5.
pub fn road(rng: &mut Rng) -> Track {
    let mut score = Score::looped(rng, C5, 72.0, 14);
    score.play(flute, 0, 0.6, 1, "5,. 6,_ 2~ - | 3_ 2_ 1_ 6,_ 2 - | 5.~ 3_ 2 1_ 2_ | 6, - - 0");
    score.play(string, -1, 0.85, 5, "6_ 1'_ 2'~ 1'_ 6_ 5 | 3_ 5_ 6 2 -");
    score.play(flute, 0, 0.62, 7, "5,. 6,_ 2~ - | 3_ 5_ 6 5. 3_ | 2.~ 3_ 1 6,_ 1_ | 5, - - 0");
    score.play(string, -1, 0.8, 11, "6_ 1'_ 2'~ 1'_ 6_ 3 | 2_ 3_ 6 5 -");
    score.play(string, -2, 0.48, 0, "5 2' 5' 2' | 5 2' 5' - | 6 - 2' - | 1' - 5' - | 6 3' 6' 3' | 2' - - -");
    score.play(string, -2, 0.48, 7, "5 2' 5' - | 1' - 5' - | 2' - 6 - | 5 2' 5' 2' | 6 - - - | 0 0 5 -");
    for bar in [0, 4, 6, 10] {
        score.play(wood_block, 0, 0.13, bar, "0 2 0 5,_ 5,_");
    }
    score.track.reverb(2.2, 0.3)
}

/// A skipping tune, passed between string and flute over wood blocks.
pub fn town(rng: &mut Rng) -> Track {
    const CALL: &str = "1_. 2__ 3_ 5_ 6_ 3_ 5 | 6_ 5_ 3_ 1_ 2 -";
    const ANSWER: &str = "1_. 2__ 3_ 5_ 6_ 1'_ 6 | 5_ 2_ 3__ 2__ 6,_ 1 -";
    let mut score = Score::looped(rng, A4, 96.0, 17);
    score.play(string, 0, 0.9, 0, CALL);
    score.play(string, 0, 0.9, 2, ANSWER);
    score.play(flute, 0, 0.6, 4, CALL);
    score.play(flute, 0, 0.6, 6, ANSWER);
    score.play(flute, 0, 0.58, 8, "1'~ 6_ 1'_ 5 0 | 0 0 0 0 | 6~ 5_ 6_ 3 0");
    score.play(string, 0, 0.85, 9, "1'_ 6_ 5_ 6_ 3~ - | 0 0 0 0 | 5_ 3_ 2_ 1_ 2_ 6,_ 5,");
    score.play(string, 0, 0.9, 12, CALL);
    score.play(flute, 0, 0.55, 14, ANSWER);
    score.play(string, -1, 0.5, 14, ANSWER);
    for bar in [0, 4, 12] {
        score.play(string, -2, 0.42, bar, "1' 5' 6 3' | 1' 3' 5 2' | 1' 5' 6 3' | 5 2' 1' -");
    }
    score.play(string, -2, 0.42, 8, "6 3' 1' 5' | 6 - - - | 2' 6' 6 3' | 5 - - -");
    for bar in (0..16).step_by(2) {
        score.play(wood_block, 0, 0.17, bar, "0 5 0 5_ 1'_ | 0 5 0_ 1'_ 5");
    }
    score.play(wood_block, 0, 0.2, 16, "1' 0 5_ 5_ 0");
    score.track.reverb(1.4, 0.24)
}

/// A slow chant between strokes of the bell, with the wooden fish keeping time.
pub fn temple(rng: &mut Rng) -> Track {
    let mut score = Score::looped(rng, F4, 54.0, 11);
    score.play(great_bell, -2, 0.42, 0, "0_ 6");
    score.play(great_bell, -2, 0.34, 5, "0_ 6");
    score.play(flute, 0, 0.55, 1, "6, - 1 2 | 3~ - 2_ 1_ 2 | 3 - - 0");
    score.play(string, -1, 0.7, 4, "5 3_ 2_ 3~ -");
    score.play(flute, 0, 0.55, 6, "3 5 6~ - | 5_ 3_ 2 1. 2_ | 6, - - 0");
    score.play(string, -1, 0.7, 9, "2 1_ 5,_ 6,~ -");
    score.play(string, -1, 0.4, 2, "1 - - - | 6, - 3 -");
    score.play(string, -1, 0.4, 7, "2 - - - | 6, - 3 -");
    for bar in [3, 8] {
        score.play(wood_block, 0, 0.16, bar, "0 0 3 3 | 3 3 3 3");
    }
    score.play(chime, 1, 0.13, 10, "6");
    score.track.reverb(3.2, 0.36)
}

/// Low strings that slide, and chimes that answer from far off.
pub fn cave(rng: &mut Rng) -> Track {
    let mut score = Score::looped(rng, D4, 52.0, 10);
    score.play(string, 0, 0.9, 0, "0 6,, 3,~ - | 5, 3,_ 2,_ 3, -");
    score.play(chime, 1, 0.2, 2, "5 3_ 2_ 3");
    score.play(string, 0, 0.9, 3, "6,, 3, 6,~ - | 1 6,_ 5,_ 2, -");
    score.play(flute, 0, 0.36, 5, "0 3 6~ - | 5. 3_ 2 -");
    score.play(string, 0, 0.5, 5, "6,, - - - | 0 0 2, -");
    score.play(string, 0, 0.9, 7, "3,~ - 2, 1,_ 2,_ | 6,, - - -");
    score.play(chime, 1, 0.2, 8, "0 0 2 1_ 2_ | 6,");
    score.track.reverb(4.2, 0.45)
}

/// The village's theme, with every instrument playing.
pub fn festival(rng: &mut Rng) -> Track {
    const PEAK: &str = "3_ 5_ 6 1'.~ 2'_ | 1'_ 6_ 5_ 3_ 5 - | 6_ 1'_ 5_ 3_ 2.~ 3_ | 2 6,_ 2_ 1 -";
    const ONE: &str = "1_ 5_ 1'_ 2'_ 3'_ 2'_ 1'_ 5_";
    const SIX: &str = "6,_ 3_ 6_ 1'_ 3'_ 1'_ 6_ 3_";
    const TWO: &str = "2_ 6_ 2'_ 6_ 5,_ 2_ 5_ 2_";
    const CLOSE: &str = "5,_ 2_ 5_ 2_ 1_ 5_ 1'";
    let mut score = Score::looped(rng, A4, 84.0, 17);
    let theme = [HOME_CALL, HOME_ANSWER, HOME_MIDDLE, PEAK, HOME_CALL, HOME_ANSWER].join("|");
    score.play(flute, 0, 0.66, 0, &theme);
    score.play(string, 0, 0.45, 8, &[PEAK, HOME_CALL, HOME_ANSWER].join("|"));
    score.play(
        flute,
        -1,
        0.26,
        4,
        "1' - 3' - | 1' - 5 - | 1' - 6 - | 5 - 2 - | 6 - - - | 1' - - - | 6 - 5 - | - - 3 -",
    );
    let ripple = [ONE, TWO, ONE, CLOSE, SIX, ONE, SIX, TWO, SIX, ONE, TWO, CLOSE, ONE, TWO, ONE, CLOSE];
    score.play(string, -1, 0.36, 0, &ripple.join("|"));
    for bar in (0..16).step_by(2) {
        score.play(drum, -2, 0.3, bar, "1 0 0 0_ 5_ | 1 0 5 0");
        score.play(wood_block, 0, 0.1, bar, "0 5 0 5 | 0 5 0 5_ 5_");
    }
    for (bar, degree) in [(0, "1"), (4, "3"), (8, "6,"), (12, "1")] {
        score.play(chime, 1, 0.18, bar, degree);
    }
    score.play(chime, 1, 0.16, 16, "5_ 3_ 2_ 1_");
    score.play(string, -2, 0.45, 16, "1 - 5 -");
    score.track.reverb(2.1, 0.3)
}

/// Drums lead. A low string drives, and the flute calls over it.
pub fn fight(rng: &mut Rng) -> Track {
    const DRIVE: &str = "6,_ 6,_ 0_ 6,_ 1_ 6,_ 2_ 3_ | 6,_ 6,_ 0_ 6,_ 3_ 2_ 1_ 5,_";
    let mut score = Score::looped(rng, D5, 116.0, 12);
    for bar in [0, 4, 8] {
        score.play(drum, -3, 0.9, bar, "3. 3_ 0 3 | 3. 3_ 0_ 3_ 3 | 3. 3_ 0 3 | 3 3 3 0");
        let tenor =
            "0 6 6_ 0_ 0_ 6_ | 0 6 6 0_ 6__ 6__ | 0 6 6_ 0_ 0_ 6_ | 0_ 6_ 0_ 6_ 0_ 3'_ 3'__ 3'__ 6__ 6__";
        score.play(drum, -3, 0.5, bar, tenor);
    }
    for bar in 0..12 {
        score.play(wood_block, 0, 0.17, bar, "0_ 3_ 6,_ 3_ 0_ 3_ 6,_ 3__ 3__");
    }
    for bar in [0, 2, 4, 6, 8] {
        score.play(string, -1, 0.42, bar, DRIVE);
    }
    score.play(flute, 0, 0.48, 2, "6,. 1_ 3~ - | 2_ 3_ 5_ 2_ 3 -");
    score.play(flute, 0, 0.48, 6, "6,. 1_ 3 5~ | 6. 5_ 3_ 5_ 2 | 3~ 2_ 1_ 2 1_ 5,_ | 6, - - 0");
    score.track.reverb(1.2, 0.2)
}
