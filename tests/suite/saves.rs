//! `playtest --save`, which loads a save as Continue does.

use std::path::{Path, PathBuf};

use crate::program::{Hamlet, Ran, farwalk, run};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn playtest(world: &Path, save: &Path) -> Ran {
    run(farwalk().arg("playtest").arg("--world").arg(world).arg("--save").arg(save), b"")
}

#[test]
fn each_small_save_of_version_2_is_finished_from_where_the_hero_stood() {
    let worlds: Vec<_> = fixture("old-saves").read_dir().unwrap().map(|it| it.unwrap().path()).collect();
    assert_eq!(worlds.len(), 6);
    let failures = worlds.iter().filter_map(|world| {
        let ran = playtest(world, &world.join("save.ron"));
        (ran.status != 0 || ran.out.contains("begins at"))
            .then(|| format!("{}: {}", world.display(), ran.out))
    });
    assert_eq!(failures.collect::<String>(), "");
}

#[test]
fn a_save_of_another_world_is_refused() {
    let hamlet = Hamlet::with(&[]);
    let ran = playtest(hamlet.0.path(), &fixture("release-2/saves/21.ron"));
    assert!(ran.status == 2 && ran.err.contains("another world"), "{}{}", ran.out, ran.err);

    // The two have the same scenes and quests, so only the id in the save tells them apart.
    let no_key = (r#"requires: ["key"]"#, r#"requires: ["has:tusk:1"], unless: ["key"]"#);
    let (own, twin) = (Hamlet::with(&[no_key]), Hamlet::with(&[no_key, (r#""hamlet""#, r#""twin""#)]));
    assert_eq!(own.run("prove --save-to stuck.ron").status, 1);
    let save = own.0.path().join("stuck.ron");
    assert_eq!(playtest(own.0.path(), &save).status, 1);
    let ran = playtest(twin.0.path(), &save);
    assert!(ran.status == 2 && ran.err.contains("`hamlet`"), "{}{}", ran.out, ran.err);
}

#[test]
fn the_save_of_a_dead_end_does_not_ask_again_what_the_player_walked_away_from() {
    let door = (r#"to: "wood", at: (13, 1)"#, r#"to: "wood", at: (13, 1), requires: ["pass"]"#);
    let area =
        r#"areas: [(scene: "forge", replies: [(text: "Yes.", reward: (flags: ["pass"]))])], quests: ["#;
    let hamlet = Hamlet::with(&[door, ("quests: [", area)]);
    assert_eq!(hamlet.run("playtest").status, 0);
    assert_eq!(hamlet.run("prove --save-to stuck.ron").status, 1);
    let ran = playtest(hamlet.0.path(), &hamlet.0.path().join("stuck.ron"));
    assert_eq!(ran.status, 1, "{}", ran.out);
}
