//! `farwalk pack`, and the game that it writes.

use std::{fs, path::Path, process::Command};

use tempfile::TempDir;

use crate::program::{Hamlet, Ran, farwalk, run};

/// A stand-in for release 2's Windows program, which is far quicker to copy than a real one.
const WINDOWS_PROGRAM: &str = "MZ packed-game.ron";
const LIBRARY_LICENCES: &str = include_str!("../../LICENSE-LIBRARIES.txt");

/// A designer's folders, with a world in `Clients/Acme/w` that has one picture.
struct Home(TempDir);

impl Home {
    /// `picture` and `others` are paths from the world's folder, and `fields` go in its `world.ron`.
    fn new(picture: &str, fields: &str, others: &[&str]) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        let world = format!(
            r#"(version: 1, name: "W", {fields} start: (scene: "a", at: (0, 0)), art: ["art.ron"],
            scenes: [(id: "a", map: "a.ron")])"#
        );
        home.write("world.ron", world);
        home.write("a.ron", r#"(rows: ["...."], props: [(prop: "p", at: (3, 0))])"#);
        home.write("art.ron", format!(r#"(props: [(id: "p", image: "{picture}", height: 2.0)])"#));
        home.write(picture, "");
        image::RgbaImage::new(64, 64).save(home.world().join(picture)).unwrap();
        for path in others {
            home.write(path, path);
        }
        fs::write(home.0.path().join("program"), WINDOWS_PROGRAM).unwrap();
        home
    }

    fn world(&self) -> std::path::PathBuf {
        self.0.path().join("Clients/Acme/w")
    }

    fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.world().join(path).parent().unwrap()).unwrap();
        fs::write(self.world().join(path), contents).unwrap();
    }

    fn run(&self, arguments: &str) -> Ran {
        run(farwalk().args(arguments.split(' ')).current_dir(self.0.path()), b"")
    }

    /// Packs the world, and returns the files in the game's `data` too.
    fn pack(&self) -> (Ran, Vec<String>) {
        let ran = self.run("pack --world Clients/Acme/w --binary program -o game");
        assert_eq!(ran.status, 0, "{}", ran.err);
        (ran, files_in(&self.0.path().join("game/data")))
    }
}

fn files_in(folder: &Path) -> Vec<String> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap().flatten() {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            files.extend(files_in(&entry.path()).iter().map(|inner| format!("{name}/{inner}")));
        } else {
            files.push(name);
        }
    }
    files.sort();
    files
}

#[test]
fn outside_the_worlds_folder_only_what_it_uses_is_taken_and_credits_are_pointed_out() {
    let credits = ["../../Downloads/art/ATTRIBUTION.txt", "../../Downloads/art/License.pdf", "../LICENSE"];
    let private = [
        "../../Downloads/license-key.txt",
        "../../Downloads/Notice of eviction.txt",
        "../../Downloads/Licence to trade.txt",
        "../../Downloads/art/license_key.txt",
    ];
    let home = Home::new("../../Downloads/art/stone.png", "", &[&credits[..], &private].concat());
    let (ran, files) = home.pack();
    assert_eq!(files, ["Downloads/art/stone.png", "_/w/a.ron", "_/w/art.ron", "_/w/world.ron"]);
    for taken in ["../../Downloads/art/stone.png", "a.ron", "art.ron", "world.ron"] {
        assert!(ran.out.lines().any(|line| line.trim() == taken), "{}", ran.out);
    }
    assert!(ran.err.contains("credit_files"), "{}", ran.err);
    assert!(credits.iter().all(|path| ran.err.contains(&format!("\"{path}\""))), "{}", ran.err);
    assert!(private.iter().all(|path| !ran.err.contains(path)), "{}", ran.err);
}

#[test]
fn inside_the_worlds_folder_only_plainly_named_credits_are_taken() {
    let others = [
        "LICENSE",
        "Credits.md",
        "art/ATTRIBUTION.txt",
        "art/monkey_credits.txt",
        "license-key.txt",
        "LicenseKeys.txt",
        "LICENSE.key",
        "Notice of eviction.txt",
        "drafts/LICENSE",
    ];
    let (ran, files) = Home::new("art/stone.png", "", &others).pack();
    let expected =
        ["Credits.md", "LICENSE", "a.ron", "art.ron", "art/ATTRIBUTION.txt", "art/stone.png", "world.ron"];
    assert_eq!(files, expected);
    assert!(
        ran.out.contains("Credits.md") && ran.err.contains(r#"["art/monkey_credits.txt"]"#),
        "{}",
        ran.err
    );
}

#[test]
#[cfg(unix)]
fn what_a_link_leads_to_is_outside_the_worlds_folder() {
    let home = Home::new("art/stone.png", "", &["art/LICENSE.txt", "../diary.txt"]);
    fs::rename(home.world().join("art"), home.0.path().join("bought")).unwrap();
    std::os::unix::fs::symlink(home.0.path().join("bought"), home.world().join("art")).unwrap();
    std::os::unix::fs::symlink("../diary.txt", home.world().join("CREDITS")).unwrap();
    let (ran, files) = home.pack();
    assert_eq!(files, ["a.ron", "art.ron", "art/stone.png", "world.ron"]);
    assert!(ran.err.contains("art/LICENSE.txt"), "{}", ran.err);
}

#[test]
fn the_credits_that_a_world_names_are_packed_and_must_exist() {
    let fields = r#"credit_files: ["..\art\thanks.pdf", "../art/LICENSE"],"#;
    let home = Home::new("../art/stone.png", fields, &["../art/thanks.pdf", "../art/LICENSE"]);
    let (ran, files) = home.pack();
    assert_eq!(files[..3], ["art/LICENSE", "art/stone.png", "art/thanks.pdf"]);
    assert!(!ran.err.contains("credit"), "{}", ran.err);

    fs::remove_file(home.world().join("../art/LICENSE")).unwrap();
    let ran = home.run("check --world Clients/Acme/w");
    assert!(ran.status == 1 && ran.out.contains("world.ron:1:"), "{}", ran.out);
}

#[test]
fn a_path_of_any_shape_leads_to_its_file_in_the_packed_game() {
    for picture in ["empty/../stone.png", "../../Acme/w/stone.png", "../../_/w/stone.png", "./../w/stone.png"]
    {
        let home = Home::new(picture, "", &[]);
        let (_, files) = home.pack();
        let world = files.iter().find(|path| path.ends_with("world.ron")).unwrap();
        let ran = home.run(&format!("check --world game/data/{world}"));
        assert_eq!(ran.status, 0, "{picture}: {}", ran.out);
    }
}

#[test]
#[cfg(unix)]
fn two_files_that_would_share_a_path_stop_the_packing() {
    let home = Home::new("stone.png", r#"credit_files: ["link/../a.ron"],"#, &["../a.ron", "../far/x"]);
    std::os::unix::fs::symlink("../far", home.world().join("link")).unwrap();
    let ran = home.run("pack --world Clients/Acme/w --binary program -o game");
    assert!(ran.status == 2 && ran.err.contains("link/../a.ron"), "{}", ran.err);
}

#[test]
fn a_world_file_is_accepted_only_if_check_accepts_it() {
    let home = Home::new("stone.png", "", &[]);
    fs::copy(home.world().join("world.ron"), home.world().join("world_v2.ron")).unwrap();
    for (file, status) in [("world_v2.ron", 2), ("a.ron", 2), ("world.ron", 0)] {
        let ran = home.run(&format!("pack --world Clients/Acme/w/{file} --binary program -o game"));
        assert_eq!((ran.status, home.0.path().join("game").exists()), (status, status == 0), "{file}");
    }
}

#[test]
fn a_game_has_the_licences_of_the_libraries_in_its_own_program() {
    let other_version = LIBRARY_LICENCES.replace("symphonia-core", "other-library");
    let program = format!("{WINDOWS_PROGRAM}{other_version}more code");
    for (program, expected) in [(WINDOWS_PROGRAM, LIBRARY_LICENCES), (&program, &other_version)] {
        let home = Home::new("stone.png", "", &[]);
        fs::write(home.0.path().join("program"), program).unwrap();
        home.pack();
        let packed = fs::read_to_string(home.0.path().join("game/licences/LICENSE-LIBRARIES.txt"));
        assert!(packed.is_ok_and(|text| text == expected));
    }
}

#[test]
fn a_packed_program_that_is_parted_from_its_data_says_so() {
    let home = Home::new("stone.png", "", &[]);
    assert_eq!(home.run("pack --world Clients/Acme/w -o game").status, 0);
    let game = home.0.path().join("game");
    let licences = fs::read_to_string(game.join("licences/LICENSE-LIBRARIES.txt"));
    let program = game.join(format!("W{}", std::env::consts::EXE_SUFFIX));
    let assert_says_so = |program: &Path| {
        // With no command it also opens a window, which only Linux can be kept from.
        for arguments in [&["check"][..], &[]].into_iter().take(if cfg!(target_os = "linux") { 2 } else { 1 })
        {
            let ran = run(
                Command::new(program).args(arguments).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"),
                b"",
            );
            assert!(ran.status == 2 && ran.err.contains("cannot find the game's data"), "{}", ran.err);
        }
    };

    let moved = home.0.path().join(format!("farwalk{}", std::env::consts::EXE_SUFFIX));
    fs::rename(&program, &moved).unwrap();
    assert_says_so(&moved);
    fs::rename(&moved, &program).unwrap();
    fs::remove_dir_all(game.join("data")).unwrap();
    assert_says_so(&program);
    assert!(licences.is_ok_and(|text| text == LIBRARY_LICENCES));
}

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
    assert!(ran.status == 0 && ran.err.contains(r#"["../OFL.txt"]"#), "{}", ran.err);
    fs::remove_dir_all(sources).unwrap();

    let has = |path| game.join(path).exists();
    assert!(has("licences/LICENSE-MIT") && has("data/valley/CREDITS.md") && !has("data/OFL.txt"));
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
    let absolute = format!("\"{}\"", std::path::absolute(story).unwrap().display());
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

#[test]
#[cfg(windows)]
fn the_program_has_an_icon_and_a_packed_one_has_its_worlds() {
    let hamlet = Hamlet::with(&[("version: 1,", r#"version: 1, name: "W", icon: "icon.png","#)]);
    image::RgbaImage::new(16, 16).save(hamlet.0.path().join("icon.png")).unwrap();
    assert_eq!(hamlet.run("pack -o game").status, 0);
    let packed = hamlet.0.path().join("game").join("W.exe");
    let widths = [Path::new(env!("CARGO_BIN_EXE_farwalk")), &packed].map(|path| {
        let program = editpe::Image::parse(fs::read(path).unwrap()).unwrap();
        let icon = program.resource_directory().unwrap().get_main_icon().unwrap().unwrap();
        image::load_from_memory(icon).unwrap().width()
    });
    assert_eq!(widths, [64, 256]);
    assert_eq!(run(Command::new(packed).arg("check"), b"").status, 0);
}
