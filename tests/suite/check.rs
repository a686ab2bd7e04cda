//! `farwalk check`: each problem is found, and named with its file and line.

use std::fs;

use crate::program::{Hamlet, farwalk, run};

const GREEN: &str = r#"characters: [(id: "child""#;

/// Asserts that `out` has a problem that says `message` about `location`.
#[track_caller]
pub fn assert_reports(out: &str, message: &str, location: &str) {
    let is_it = |problem: &str| problem.contains(message) && problem.contains(&format!("{location}:"));
    assert!(out.split("\n\n").any(is_it), "no `{message}` at {location} in:\n{out}");
}

#[test]
fn valid_worlds_have_no_problems() {
    for ran in [run(farwalk().arg("check"), b""), Hamlet::with(&[]).run("check")] {
        assert_eq!((ran.status, ran.out.as_str()), (0, "No problems found.\n"));
    }
}

#[test]
fn an_empty_tiled_map_is_called_empty_in_either_format() {
    for name in ["forge.tmx", "forge.tmj"] {
        let world = Hamlet::with(&[("forge.ron", name)]);
        fs::write(world.0.path().join(name), "\n").unwrap();
        assert_reports(&world.run("check").out, "this file is empty", &format!("{name}:1"));
    }
}

#[test]
fn each_error_stops_the_world_and_is_the_only_one_reported() {
    let blocks = format!(
        "blocks: [(at: (8, 2), size: (2, 1), height: (0, 2), colour: (1, 2, 3)),\n(at: (9, 2), height: (1, 3), colour: (1, 2, 3))], {GREEN}"
    );
    let prop = format!(r#"props: [(prop: "pagodda", at: (1, 1))], {GREEN}"#);
    for (old, new, message, location) in [
        ("haven:", "havn:", "did you mean `haven`?", "world.ron:8"),
        (r#"to: "forge""#, r#"to: "froge""#, "did you mean `forge`?", "world.ron:14"),
        (r#"trigger: "west""#, r#"trigger: "wets""#, "unknown trigger `wets`", "world.ron:13"),
        (r#"trigger: "west""#, r#"trigger: "door""#, "two portals on the trigger", "world.ron:14"),
        ("at: (15, 0)", "at: (0, 0)", "two portals on one cell", "wood.ron:12"),
        ("at: (1, 3)", "at: (1, 3), cost: -1", "cannot be negative", "world.ron:14"),
        ("at: (1, 3)", "at: (4, 3)", "the landing is on a wall", "world.ron:14"),
        ("at: (1, 3)", "at: (1, 30)", "off the map", "world.ron:14"),
        ("at: (1, 3)", "at: (1，3)", "'，' (U+FF0C) is not", "world.ron:14"),
        ("at: (1, 3)", "at: (1; 3)", "expected a comma", "world.ron:14"),
        (r#""green", at: (1, 1)"#, r#""green", at: (5, 3)"#, "the start is on a wall", "world.ron:5"),
        (r#"id: "hamlet""#, r#"id: "ham let""#, "cannot contain ' '", "world.ron:4"),
        ("version: 1", "version: 2", "format version 2", "world.ron:3"),
        ("forge.ron", "forg.ron", "did you mean `forge.ron`?", "world.ron:16"),
        ("forge.ron", ".", "not a regular file", "world.ron:16"),
        (".....#.#....", ".....#.#...", "ragged rows", "green.ron:7"),
        (".....#.#....", ".....#水#....", "unknown map character '水' at 6,4", "green.ron:7"),
        (GREEN, &blocks, "intersects", "green.ron:14"),
        (GREEN, &prop, "did you mean `pagoda`?", "green.ron:13"),
        ("size: (1, 2)", "size: (1, 4000000000)", "from 1 to 4096", "green.ron:12"),
        (r#"(id: "tusk")"#, r#"(id: "tusk"), (id: "tusk")"#, "duplicate item id", "story.ron:2"),
        (r#"Talk("smith")"#, r#"Talk("smyth")"#, "did you mean `smith`?", "story.ron:14"),
        (r#"Talk("smith")"#, r#"Talk("boar")"#, "among the monsters", "story.ron:14"),
        (r#"Gather("herb""#, r#"Gather("hreb""#, "unknown item", "story.ron:16"),
        (r#"(id: "errand","#, r#"(id: "errand", after: ["alarm"],"#, "cycle of quests", "story.ron:13"),
    ] {
        let world = Hamlet::with(&[(old, new)]);
        let checked = world.run("check");
        assert_reports(&checked.out, message, location);
        assert!(checked.status == 1 && checked.out.contains("\n1 error, "), "{}", checked.out);
        let refused = world.run("links");
        assert_eq!((refused.status, refused.out.as_str()), (2, ""));
    }
}

#[test]
fn warnings_do_not_stop_the_world() {
    let ogre = format!(r#"spawns: [(monster: "ogre", at: (5, 2))], {GREEN}"#);
    let low = format!("blocks: [(at: (8, 2), height: (1, 3), colour: (1, 2, 3))], {GREEN}");
    for (old, new, message, location) in [
        (
            r#"to: "keep", at: (1, 1)"#,
            r#"to: "wood", at: (1, 1)"#,
            "`keep` cannot be reached",
            "world.ron:17",
        ),
        ("haven: (2, 2)", "haven: (6, 4)", "is cut off", "world.ron:8"),
        ("at: (1, 6)", "at: (6, 4)", "cannot be left", "world.ron:17"),
        (r#"(trigger: "gate", to: "green", at: (1, 6))"#, "", "has no portal", "keep.ron:7"),
        (r#""gate", at: (0, 0)"#, r#""gate", at: (9, 0), size: (1, 3)"#, "cuts a corridor", "world.ron:17"),
        (GREEN, &low, "hangs lower than the hero", "green.ron:13"),
        (r#"flags: ["key"]"#, r#"flags: ["kye"]"#, "nothing sets the flag `key`", "world.ron:10"),
        ("....c..", "....#..", "`smith` at forge:5,1 can be reached only through a wall", "story.ron:4"),
        (GREEN, &ogre, "the haven green:2,2 is within sight of the fierce monster `ogre`", "world.ron:8"),
        ("reach: 2", "reach: 1", "no route reaches `smith`", "story.ron:14"),
        (r#", "zh": "铁匠""#, "", "no translation for `zh`", "story.ron:4"),
    ] {
        let checked = Hamlet::with(&[(old, new)]).run("check");
        assert_reports(&checked.out, message, location);
        assert_eq!(checked.status, 0, "{}", checked.out);
    }
}

#[test]
fn a_spawn_that_crosses_a_wall_uses_the_side_that_can_be_reached() {
    let world = Hamlet::with(&[]);
    for (name, text) in [
        (
            "world.ron",
            r#"(version: 1, start: (scene: "a", at: (0, 0)), story: ["story.ron"], scenes: [(id: "a", map: "a.ron")])"#,
        ),
        (
            "story.ron",
            r#"(monsters: [(id: "crab", figure: "crab", health: 1, damage: 1)], quests: [(id: "q", steps: [(goal: Defeat("crab", 1))])])"#,
        ),
        (
            "a.ron",
            r#"(rows: ["..#................"], spawns: [(monster: "crab", at: (1, 0), size: (18, 1))])"#,
        ),
    ] {
        fs::write(world.0.path().join(name), text).unwrap();
    }
    assert_eq!(world.run("check").out, "No problems found.\n");
}

#[test]
fn problems_in_several_entries_and_files_are_found_in_one_run() {
    let edits = [
        ("heals: 10", "heal: 10"),
        ("xp: 20", "xp: many"),
        ("at: (9, 1)", "at: (99, 1)"),
        (".....#.#....", "x"),
    ];
    let out = Hamlet::with(&edits).run("check").out;
    for (message, location) in [
        ("`heal`", "story.ron:2"),
        ("a whole number", "story.ron:8"),
        ("off the map", "world.ron:13"),
        ("ragged", "green.ron:7"),
    ] {
        assert_reports(&out, message, location);
    }
}

#[test]
fn files_as_people_save_them_give_the_same_world() {
    let expected = Hamlet::with(&[]).run("links").out;
    let savers: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n\r\n")).into(),
        |text| text.replace("    ", "\t").replace("),\n", "), // 注释\n").into(),
        |text| format!("{}// no newline after this", text.replace(r#"map: ""#, r#"map: ".\\"#)).into(),
        |text| "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect(),
    ];
    for save in savers {
        let world = Hamlet::with(&[]);
        for file in fs::read_dir(world.0.path()).unwrap().flatten() {
            fs::write(file.path(), save(&fs::read_to_string(file.path()).unwrap())).unwrap();
        }
        let ran = world.run("links");
        assert_eq!((ran.out, ran.err), (expected.clone(), String::new()));
    }
}

#[test]
fn a_path_with_single_backslashes_is_read_as_windows_means_it() {
    let world = Hamlet::with(&[("keep.ron", r"the maps\new\keep.ron")]);
    fs::create_dir_all(world.0.path().join("the maps/new")).unwrap();
    fs::rename(world.0.path().join("keep.ron"), world.0.path().join("the maps/new/keep.ron")).unwrap();
    assert_eq!(world.run("check").out, "No problems found.\n");
}

#[test]
fn files_that_are_not_utf_8_or_are_huge_or_deeply_nested_are_refused() {
    let world = Hamlet::with(&[]);
    let path = world.0.path().join("keep.ron");
    fs::write(&path, b"(\n// \xb5\xd8\xcd\xbc\n)").unwrap();
    assert_reports(&world.run("check").out, "save it as UTF-8", "keep.ron:2");
    fs::write(&path, format!("(rows: [{}", "[".repeat(100_000))).unwrap();
    assert_reports(&world.run("check").out, "nested deeper", "keep.ron:1");
    fs::File::create(&path).unwrap().set_len(1 << 30).unwrap();
    assert_reports(&world.run("check").out, "limit of 32 MiB", "world.ron:17");
}
