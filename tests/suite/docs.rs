//! The examples in `docs/format.md` and `docs/recipes.md` are worlds that load and play.

use std::{fs, path::Path};

use tempfile::TempDir;

use crate::program::{farwalk, run};

/// The folder of a recipe's world, with each `(old, new)` replaced throughout.
pub fn recipe(heading: &str, edits: &[(&str, &str)]) -> TempDir {
    let (_, files) = crate::recipes::all().into_iter().find(|&(name, _)| name == heading).unwrap();
    assert!(
        edits.iter().all(|(old, _)| files.values().any(|text| text.contains(old))),
        "{heading} lacks one of {edits:?}"
    );
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let text = edits.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new));
        fs::write(folder.path().join(name), text).unwrap();
    }
    for (name, width, height) in [("walker.png", 96, 192), ("title.png", 640, 360), ("map.png", 640, 400)] {
        image::RgbaImage::new(width, height).save(folder.path().join(name)).unwrap();
    }
    folder
}

#[test]
fn the_format_references_examples_make_a_sound_world() {
    let (repository, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    for example in fs::read_to_string(repository.join("docs/format.md")).unwrap().split("```ron ").skip(1) {
        let (name, rest) = example.split_once('\n').unwrap();
        fs::write(folder.path().join(name), rest.split_once("```").unwrap().0).unwrap();
    }
    fs::copy(repository.join("assets/starter/waystone.png"), folder.path().join("waystone.png")).unwrap();

    let output = |command| run(farwalk().args([command, "--world"]).arg(folder.path()), b"").out;
    assert_eq!(output("check"), "No problems found.\n");
    if cfg!(feature = "game") {
        assert!(output("playtest").contains("2 of 2 quests finished"));
    }
}

#[test]
fn every_recipe_makes_a_sound_world_that_plays_to_its_end() {
    let recipes = crate::recipes::all();
    assert_eq!(recipes.len(), 20);
    for (heading, _) in recipes {
        let folder = recipe(heading, &[]);
        let output = |command| run(farwalk().args([command, "--world"]).arg(folder.path()), b"").out;
        assert_eq!(output("check"), "No problems found.\n", "{heading}");
        assert!(output("prove").starts_with("Safe"), "{heading}");
        if cfg!(feature = "game") {
            let played = output("playtest");
            assert!(
                played.contains("1 of 1 quest finished") || played.contains("2 of 2 quests finished"),
                "{heading}: {played}"
            );
        }
    }
}
