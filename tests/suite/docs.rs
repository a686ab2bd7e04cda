//! The examples in `docs/format.md` are a world that loads and plays.

use std::{fs, path::Path};

use crate::program::{farwalk, run};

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
