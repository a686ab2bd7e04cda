//! `playtest` finishes what `prove` calls safe, and stops where it is told to.

use std::path::Path;

use crate::program::{Hamlet, Ran, farwalk, run};

fn on_case(command: &str, case: &str) -> Ran {
    let world = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/rules").join(case);
    run(farwalk().args([command, "--world"]).arg(world), b"")
}

#[test]
fn it_finishes_safe_worlds_that_links_alone_do_not() {
    for case in
        ["eat_unhurt", "moved_then_sealed", "rounds_playtest", "playtest_again_hour", "playtest_hang", "lure"]
    {
        assert_eq!(on_case("prove", case).status, 0, "{case}");
        let ran = on_case("playtest", case);
        assert!(ran.status == 0 && ran.out.contains("1 of 1 quest finished in 0:"), "{case}: {}", ran.out);
    }
}

#[test]
fn it_says_why_a_step_cannot_be_finished_with_file_and_line() {
    let ran = on_case("playtest", "two_swords");
    let parts = ["STUCK q, at step 2", "A shop sells a piece of gear only", "story.ron:1"];
    assert!(ran.status == 1 && parts.iter().all(|part| ran.out.contains(part)), "{}", ran.out);
}

#[test]
fn it_reaches_each_ending_of_the_built_in_story() {
    for (ending, other) in [("lantern_night", "isle_night"), ("isle_night", "lantern_night")] {
        let ran = run(farwalk().args(["playtest", "--ending", ending]), b"");
        let parts = [format!("] {ending}: "), format!("CLOSED {other}")];
        assert!(ran.status == 0 && parts.iter().all(|part| ran.out.contains(part)), "{}", ran.out);
    }
}

#[test]
fn it_plays_first_a_side_quest_that_the_story_would_shut_away() {
    let leaves = (r#"(id: "child", at: "#, r#"(id: "child", unless: ["done:alarm"], at: "#);
    let ran = Hamlet::with(&[leaves]).run("playtest");
    assert!(ran.status == 0 && ran.out.contains("3 of 3"), "{}", ran.out);
}

#[test]
fn until_writes_a_save_with_that_step_in_hand() {
    let world = Hamlet::with(&[]);
    for step in [3, 1, 2] {
        let ran = world.run(&format!("playtest --until errand:{step} --save-to here.ron"));
        assert_eq!(ran.status, 0, "{}{}", ran.out, ran.err);
        let again = world.run(&format!("playtest --save here.ron --until errand:{step}"));
        assert!(again.out.starts_with("After 0:00 of play"), "{}", again.out);
        assert_eq!(world.run("playtest --save here.ron").status, 0);
    }
    assert_eq!(world.run("playtest --save here.ron --until errand:1 --save-to never.ron").status, 1);
    assert!(!world.0.path().join("never.ron").exists());
}

#[test]
fn a_wrong_aim_or_file_is_refused() {
    let world = Hamlet::with(&[]);
    assert_eq!(world.run("playtest --until errand:1 --save-to here.ron").status, 0);
    for (options, words) in [
        ("--until erand:1", "did you mean `errand`?"),
        ("--until errand", "QUEST:N"),
        ("--until errand:0", "steps from 1 to"),
        ("--ending treat", "has no `ending`"),
        ("--until errand:1 --save-to world.ron", "the world's own files"),
        ("--save here.ron --save-to here.ron", "is the save that is played"),
    ] {
        let ran = world.run(&format!("playtest {options}"));
        assert!(ran.status == 2 && ran.err.contains(words), "{options}: {}", ran.err);
    }
}
