//! What the commands that write a file will replace, and what they will not.

use std::fs;

use crate::program::Hamlet;

const ROUTE: &str = "route --to smith --png";
const PROVE: &str = "prove --save-to";
const SCREENSHOT: &str = "screenshot -o";

/// A world with a picture, `art-0002.png`, and with a dead end.
fn hamlet() -> Hamlet {
    let no_way_back = (r#"(trigger: "door", to: "wood", at: (13, 1))"#, "");
    let hamlet = Hamlet::with(&[("version: 1,", r#"version: 1, icon: "art-0002.png","#), no_way_back]);
    image::RgbaImage::new(16, 16).save(hamlet.0.path().join("art-0002.png")).unwrap();
    hamlet
}

/// Asserts that the command is refused for the sake of `file`, before it has any result.
#[track_caller]
fn assert_spares(hamlet: &Hamlet, command: &str, file: &str) {
    let contents = || fs::read(hamlet.0.path().join(file)).unwrap();
    let (before, ran) = (contents(), hamlet.run(command));
    assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains(file), "{command}: {}", ran.err);
    assert!(contents() == before, "{command}");
}

#[test]
fn no_path_leads_a_command_to_overwrite_a_file_of_the_world() {
    let hamlet = hamlet();
    let folder = hamlet.0.path();
    fs::create_dir(folder.join("sub")).unwrap();
    fs::hard_link(folder.join("art-0002.png"), folder.join("hard.png")).unwrap();
    let mut files = vec!["art-0002.png", "sub/../art-0002.png", "hard.png", "world.ron", "./story.ron"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("art-0002.png", folder.join("soft.png")).unwrap();
        files.push("soft.png");
    }
    // Some file systems ignore case.
    files.extend(folder.join("ART-0002.PNG").exists().then_some("ART-0002.PNG"));
    for file in files {
        for command in [ROUTE, PROVE, SCREENSHOT] {
            assert_spares(&hamlet, &format!("{command} {file}"), file);
        }
    }
    assert_spares(&hamlet, "screenshot --to smith -o art.png", "art-0002.png");
    assert!(!folder.join("art-0001.png").exists());
}

#[test]
fn a_players_files_are_never_overwritten_whatever_they_are_called() {
    let hamlet = hamlet();
    let save = include_str!("../fixtures/v1/save.ron");
    for (file, contents) in [
        ("save.ron", save),
        ("mine.png", save),
        ("save.damaged-1.ron", &save[..40]),
        ("settings.ron", include_str!("../fixtures/v1/settings.ron")),
        ("playing.lock", ""),
    ] {
        fs::write(hamlet.0.path().join(file), contents).unwrap();
        for command in [ROUTE, PROVE, SCREENSHOT] {
            assert_spares(&hamlet, &format!("{command} {file}"), file);
        }
    }
}

#[test]
fn a_picture_that_no_command_wrote_is_never_overwritten() {
    let hamlet = hamlet();
    image::RgbaImage::new(16, 16).save(hamlet.0.path().join("sketch.png")).unwrap();
    for command in [ROUTE, SCREENSHOT] {
        assert_spares(&hamlet, &format!("{command} sketch.png"), "sketch.png");
    }
}

#[test]
fn a_command_replaces_an_empty_file_and_its_own_earlier_output() {
    let hamlet = hamlet();
    for (command, file, status) in [(ROUTE, "x.png", 0), (PROVE, "stuck.ron", 1)] {
        fs::write(hamlet.0.path().join(file), "").unwrap();
        for _ in 0..2 {
            let ran = hamlet.run(&format!("{command} {file}"));
            assert_eq!(ran.status, status, "{}", ran.err);
        }
    }
    let save = fs::read_to_string(hamlet.0.path().join("stuck.ron")).unwrap();
    assert!(ron::from_str::<ron::Value>(&save).is_ok());
}
