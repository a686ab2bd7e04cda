//! Checks the rules of the mix, on a few short sounds as they are synthesised and on every committed file.

use std::fs;

use crate::catalog::{self, Sound};
use crate::filter::Filter;
use crate::signal::{count, time, tone};
use crate::{file, loudness, score, seam};

const MAX_BYTES: u64 = 1_250_000;

fn short_sounds() -> impl Iterator<Item = Sound> {
    let names = ["ambience/fire", "effects/step_wood_1", "effects/hit_2", "effects/page", "effects/quest"];
    catalog::all().into_iter().filter(move |sound| names.contains(&sound.name.as_str()))
}

fn committed(sound: &Sound) -> Vec<f32> {
    file::decode(&fs::read(file::path(&sound.name)).expect(&sound.name)).unwrap()
}

fn energy(samples: impl IntoIterator<Item = f32>) -> f32 {
    samples.into_iter().map(|sample| sample * sample).sum()
}

fn check(sound: &Sound, samples: &[f32]) {
    let name = &sound.name;
    assert!(loudness::peak(samples) < -3.0, "{name} peaks too high");
    assert!((sound.measure(samples) - sound.lufs).abs() < 1.0, "{name} is not at its loudness");
    let mut filters = [Filter::high_pass(6000.0); 2];
    let top = samples.iter().map(|&sample| filters.iter_mut().fold(sample, |x, filter| filter.run(x)));
    assert!(energy(top) < 0.01 * energy(samples.iter().copied()), "{name} has a harsh top");
    if sound.loops() {
        assert!(!seam::clicks(samples), "{name} clicks at its seam");
    } else {
        assert!(loudness::peak(&samples[..1]) < -50.0, "{name} starts with a click");
        assert!(loudness::peak(&samples[samples.len() - 8..]) < -60.0, "{name} ends with a click");
    }
}

#[test]
fn synthesised_sounds_obey_the_rules() {
    for sound in short_sounds() {
        check(&sound, &sound.render());
    }
}

#[test]
fn every_run_gives_the_same_bytes() {
    for sound in short_sounds() {
        let bytes = || sound.encode().unwrap();
        assert!(bytes() == bytes(), "{}", sound.name);
    }
}

#[test]
fn every_sound_has_a_committed_file_that_obeys_the_rules() {
    for sound in catalog::all() {
        let samples = committed(&sound);
        check(&sound, &samples);
        let seconds = match sound.name.as_str() {
            "music/fight" => 20.0..=30.0,
            name if name.starts_with("music/") => 40.0..=60.0,
            name if name.starts_with("ambience/") => 6.0..=12.0,
            name if name.starts_with("effects/step_") => 0.1..=0.249,
            _ => 0.05..=7.0,
        };
        assert!(seconds.contains(&time(samples.len())), "{} has the wrong length", sound.name);
    }
}

#[test]
fn the_folder_holds_only_listed_sounds_and_stays_small() {
    let entries = |folder| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = entries(file::folder()).flat_map(entries).collect();
    assert_eq!(files.len(), catalog::all().len());
    assert!(files.iter().map(|path| path.metadata().unwrap().len()).sum::<u64>() <= MAX_BYTES);
}

#[test]
fn a_full_scale_tone_measures_as_the_standard_says() {
    let samples = tone(2.0, |_| 997.0, |_| 1.0);
    assert!((loudness::momentary(&samples) + 3.01).abs() < 0.1);
}

#[test]
fn a_tone_cut_mid_cycle_counts_as_a_click() {
    let samples = tone(2.0, |_| 100.0, |_| 0.1);
    assert!(!seam::clicks(&samples[..count(1.0)]));
    assert!(seam::clicks(&samples[..count(1.0025)]));
}

#[test]
fn notation_gives_starts_pitches_and_lengths() {
    let notes: Vec<_> = (score::parse("1. 5,_ 0 6 | - 1'__", 200.0, 1.0).into_iter())
        .map(|(start, note)| (start, note.pitch.round(), note.seconds))
        .collect();
    assert_eq!(notes, [(0.0, 200.0, 1.5), (1.5, 150.0, 0.5), (3.0, 336.0, 2.0), (5.0, 400.0, 0.25)]);
}

#[test]
#[should_panic(expected = "not four beats")]
fn a_short_bar_is_refused() {
    score::parse("1 2 3 | 5", 200.0, 1.0);
}
