//! Damaged worlds get errors, never a panic or a hang. Set `DAMAGE_ROUNDS` for a longer search.

use std::{fs, ops::Range, panic, path::Path};

use fastrand::Rng;

use super::{FIXTURES, Files, add_folder, files, fixture, json};
use crate::load::Loaded;

const NUMBERS: &[&str] = &[
    "0",
    "1",
    "-1",
    "2",
    "0.5",
    "-0.0",
    "63",
    "255",
    "4097",
    "8192",
    "16384",
    "-16384",
    "65535",
    "9999999",
    "536870911",
    "2147483647",
    "-2147483648",
    "4294967295",
    "18446744073709551616",
    "1e38",
    "1e-40",
    "NaN",
    "inf",
    "-inf",
    "",
];
const TOKENS: &[&str] = &[
    "(", ")", "[", "]", "{", "\"", "'", ",", ":", "<", ">", "/>", "&", "<!--", "/*", "//", "\\", "\n", "\0",
    "村", "../", "r#\"",
];

/// The runs of bytes for which `belongs` holds.
fn runs(bytes: &[u8], belongs: impl Fn(u8) -> bool) -> Vec<Range<usize>> {
    let mut end = 0;
    let runs = bytes.chunk_by(|&a, &b| belongs(a) == belongs(b)).map(|run| {
        end += run.len();
        end - run.len()..end
    });
    runs.filter(|run| belongs(bytes[run.start])).collect()
}

fn damage(rng: &mut Rng, bytes: &mut Vec<u8>) -> Option<()> {
    let at = rng.usize(..=bytes.len());
    let words = runs(bytes, |byte| byte.is_ascii_alphabetic() || byte == b'_');
    let lines = runs(bytes, |byte| byte != b'\n');
    let (range, with): (_, Vec<u8>) = match rng.u8(..12) {
        0 => (at..bytes.len(), Vec::new()),
        1 => (at..bytes.len().min(at + 1), vec![rng.u8(..)]),
        2 => (at..at, rng.choice(TOKENS)?.repeat(rng.choice([1, 1, 1, 5000])?).into()),
        3 | 4 => (rng.choice(&words)?.clone(), bytes[rng.choice(&words)?.clone()].into()),
        5 => (rng.choice(lines)?, Vec::new()),
        6 => (rng.choice(&lines)?.clone(), bytes[rng.choice(&lines)?.clone()].repeat(rng.usize(1..3))),
        _ => {
            // Choose a line first, or nearly every number would be in a layer's data.
            let line = rng.choice(lines)?;
            let number = rng.choice(runs(&bytes[line.clone()], |byte| byte.is_ascii_digit()))?;
            (line.start + number.start..line.start + number.end, rng.choice(NUMBERS)?.as_bytes().into())
        }
    };
    bytes.splice(range, with);
    Some(())
}

/// Loads many damaged versions of a valid world, each with some of the files in `targets` changed.
fn assert_survives(world: &Files, targets: &[&str], seed: u64) {
    assert_eq!(Loaded::from_files(world.clone()).report.to_string(), "");
    let rounds = std::env::var("DAMAGE_ROUNDS").map_or(16, |rounds| rounds.parse().unwrap());
    let mut rng = Rng::with_seed(seed);
    let mut refused = 0;
    for _ in 0..rounds {
        let mut files = world.clone();
        let target = *rng.choice(targets).unwrap();
        let bytes = files.get_mut(target).unwrap();
        for _ in 0..rng.u8(1..4) {
            while damage(&mut rng, bytes).is_none() && bytes.len() > 20 {}
        }
        let text = String::from_utf8_lossy(bytes).into_owned();
        let outcome = panic::catch_unwind(|| {
            let Loaded { world, report } = Loaded::from_files(files);
            assert!(world.is_some() || report.errors() > 0, "a world was refused without a reason");
            assert_eq!(report.to_string().is_empty(), report.errors() + report.warnings() == 0);
            report.errors() > 0
        });
        refused +=
            u32::from(outcome.unwrap_or_else(|_| panic!("loading panicked with this {target}:\n{text}")));
    }
    assert!(refused > 0, "the damage never mattered");
}

#[test]
fn damaged_tiled_files() {
    let names =
        fs::read_dir(FIXTURES).unwrap().flatten().map(|entry| entry.file_name().into_string().unwrap());
    for name in names.filter(|name| name.rsplit('.').next() == Some("tmx")) {
        let map = fixture(&name);
        let mut targets = vec!["map.tmx"; 4];
        let text = String::from_utf8_lossy(&map);
        targets.extend(
            ["art/ground.tsx", "art/things.tsx", "art/mast.tx"].iter().filter(|path| text.contains(**path)),
        );
        assert_survives(&files(map.clone(), (0, 0)), &targets, name.bytes().map(u64::from).sum());
    }
}

#[test]
fn a_damaged_world_with_every_kind_of_entry() {
    let mut world = files("", (0, 0));
    let names = ["world.ron", "art.ron", "story.ron", "field.ron", "yard.tmx"];
    world.extend(names.map(|name| (name.to_owned(), fixture(&format!("everything/{name}")))));
    for (seed, target) in (0..).zip(names.iter().chain(&["art/post.png"]).cycle().take(24)) {
        assert_survives(&world, &[target], seed);
    }
}

#[test]
fn damaged_json_files() {
    for seed in 0..4 {
        assert_survives(&json::world(), &["map.tmj", "map.tmj", "art/posts.tsj", "art/post.tj"], seed);
    }
}

#[test]
fn a_damaged_starter_world() {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    let mut world = Files::new();
    add_folder(&mut world, &assets.join("starter"), "");
    add_folder(&mut world, &assets.join("tiled"), "tilesets/");
    for seed in 0..2 {
        assert_survives(
            &world,
            &["world.ron", "village.ron", "grove.tmx", "story.ron", "tilesets/props.tsx"],
            seed,
        );
    }
}
