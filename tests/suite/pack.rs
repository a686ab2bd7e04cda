//! `farwalk pack`, and the game that it writes.

use std::{fs, path::Path, process::Command};

use crate::program::{Hamlet, farwalk, run};

/// A stand-in for the Windows program, which is far quicker to copy than a real one.
const WINDOWS_PROGRAM: &str = "MZ packed-game.ron";

#[test]
fn a_packed_game_plays_with_its_sources_gone_and_holds_only_what_it_uses() {
    let folder = tempfile::tempdir().unwrap();
    let (sources, game) = (folder.path().join("sources"), folder.path().join("out/game"));
    let valley = sources.join("valley");
    assert_eq!(run(farwalk().arg("new").arg(&valley), b"").status, 0);
    fs::rename(valley.join("story.ron"), sources.join("story.ron")).unwrap();
    let world = fs::read_to_string(valley.join("world.ron")).unwrap();
    fs::write(valley.join("world.ron"), world.replace("\"story.ron", "\"../story.ron")).unwrap();
    for name in ["notes.txt", "notice_board.png", "CREDITS.md", "../OFL.txt"] {
        fs::write(valley.join(name), "").unwrap();
    }

    let ran = run(farwalk().args(["pack", "--world", ".", "-o"]).arg(&game).current_dir(&valley), b"");
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    fs::remove_dir_all(sources).unwrap();

    let has = |path| game.join(path).exists();
    assert!(has("licences/LICENSE-MIT") && has("data/valley/CREDITS.md") && has("data/OFL.txt"));
    assert!(!has("data/valley/notes.txt") && !has("data/valley/notice_board.png"));
    assert!(has("data/valley/tilesets/buildings.tsx") && !has("data/valley/tilesets/buildings/pagoda.png"));
    let program = game.join(format!("Willow Valley{}", std::env::consts::EXE_SUFFIX));
    let ran = run(Command::new(program).args(["route", "--to", "grove:2,9"]), b"");
    assert_eq!(ran.status, 0, "{}", ran.err);
}

#[test]
fn a_zip_can_hold_another_platforms_program() {
    let hamlet = Hamlet::with(&[("version: 1,", r#"version: 1, name: "Who/What?", icon: "icon.png","#)]);
    image::RgbaImage::new(16, 16).save(hamlet.0.path().join("icon.png")).unwrap();
    fs::write(hamlet.0.path().join("other"), WINDOWS_PROGRAM).unwrap();
    assert_eq!(hamlet.run("pack --binary other -o game.zip").status, 0);

    let mut zip = zip::ZipArchive::new(fs::File::open(hamlet.0.path().join("game.zip")).unwrap()).unwrap();
    assert_eq!(zip.by_name("WhoWhat/WhoWhat.exe").unwrap().size(), WINDOWS_PROGRAM.len() as u64);
    assert!(zip.by_name("WhoWhat/data/forge.ron").is_ok());
    assert!(zip.by_name("WhoWhat/data/icon.png").is_ok());
}

#[test]
fn nothing_is_written_if_the_game_would_not_work_or_the_output_exists() {
    let story = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/hamlet/story.ron");
    let absolute = format!("\"{}\"", story.display());
    for (edits, arguments, expected) in [
        (&[(r#"to: "forge""#, r#"to: "froge""#)][..], "-o game", "world.ron:14"),
        (&[(r#""story.ron""#, absolute.as_str())], "-o game", "write each path relative"),
        (&[], "-o game --binary green.ron", "is not a farwalk program"),
        (&[], "-o green.ron", "exists already"),
    ] {
        let hamlet = Hamlet::with(edits);
        let ran = hamlet.run(&format!("pack {arguments}"));
        assert!(ran.status == 2 && ran.err.contains(expected), "{}", ran.err);
        assert!(!hamlet.0.path().join("game").exists());
    }
}

#[test]
fn an_image_layer_that_would_be_lost_stops_the_packing() {
    let hamlet = Hamlet::with(&[("scenes: [", r#"scenes: [(id: "sky", map: "sky.tmx"),"#)]);
    let image = hamlet.0.path().join("sky.png");
    image::RgbaImage::new(16, 16).save(&image).unwrap();
    let map = format!(
        r#"<map orientation="isometric" width="2" height="2" tilewidth="64" tileheight="32">
        <imagelayer name="sky"><image source="{}"/></imagelayer></map>"#,
        image.display()
    );
    fs::write(hamlet.0.path().join("sky.tmx"), map).unwrap();
    let ran = hamlet.run("pack -o game");
    assert!(ran.status == 2 && ran.err.contains("write each path relative"), "{}", ran.err);
}
