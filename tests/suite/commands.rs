//! The commands' output and exit status.

use serde_json::{Value, json};

use crate::program::Hamlet;

fn parse(line: &str) -> Value {
    serde_json::from_str(line).unwrap()
}

#[test]
fn route_prints_legs_for_people_and_takes_a_character() {
    let ran = Hamlet::with(&[]).run("route --from green:1,1 --to smith");
    let expected = "1. In green, walk from 1,1 to 11,1 (10 steps) and take `east` to wood.\n\
        2. In wood, walk from 1,1 to 15,0 (14 steps) and take `door` to forge.\n\
        3. In forge, walk from 1,3 to 3,3 (2 steps).\n\
        2 portals, length 26.41.\n";
    assert_eq!((ran.status, ran.out.as_str()), (0, expected));
}

#[test]
fn exit_status_tells_no_route_from_bad_arguments() {
    let world = Hamlet::with(&[]);
    for (to, status) in [
        ("keep:1,1 --flag key", 0),
        ("keep:1,1", 1),
        ("green:5,3", 1),
        ("green:99,0", 2),
        ("moon:1,1", 2),
        ("nobody", 2),
    ] {
        assert_eq!(world.run(&format!("route --to {to}")).status, status, "{to}");
    }
    let locked = parse(&world.run("route --to keep:1,1 --json").out);
    assert_eq!(locked, json!({"found": false, "reason": "the gate in green needs the flag key"}));
}

#[test]
fn a_batch_answers_every_line_however_bad() {
    let ran = Hamlet::with(&[])
        .pipe("route --batch", b"\xef\xbb\xbfgreen:1,1 green:2,2\r\n\n\xff x\ngreen:1,1\tgreen:1,1");
    let found: Vec<_> = ran.out.lines().map(|line| parse(line)["found"] == true).collect();
    assert_eq!((ran.status, found), (0, vec![true, false, false, true]));
}

#[test]
fn links_quote_every_id_but_a_plain_number() {
    let world = Hamlet::with(&[("\"green\"", "\"100\""), ("\"wood\"", "\"007\""), ("\"keep\"", "\"node\"")]);
    assert!(world.run("links --format lua").out.contains("{ { 100, 11, 0 }, { \"007\", 1, 1 } },\n"));
    assert!(
        world
            .run("links --format dot")
            .out
            .contains(r#""100" -> "node" [label="gate\nneeds key", style=dashed];"#)
    );
    let table: Vec<ron::Value> = ron::from_str(&world.run("links --format ron").out).unwrap();
    assert_eq!(table.len(), 6);
}

/// The exit status of a command whose standard output and standard error nobody reads.
fn status_with_closed_pipes(world: &Hamlet, arguments: &str) -> Option<i32> {
    let closed = || std::io::pipe().unwrap().1;
    world.command().args(arguments.split(' ')).stdout(closed()).stderr(closed()).status().unwrap().code()
}

#[test]
fn closed_output_changes_no_exit_status() {
    let world = Hamlet::with(&[]);
    for (arguments, status) in [
        ("route --to smith", 0),
        ("route --to keep:1,1", 1),
        ("route --to keep:1,1 --flag unknown", 1),
        ("route --to moon:1,1", 2),
        ("route --bad", 2),
        ("links --format lua", 0),
    ] {
        assert_eq!(status_with_closed_pipes(&world, arguments), Some(status), "{arguments}");
    }
    let broken = Hamlet::with(&[("to: \"wood\"", "to: \"nowhere\"")]);
    assert_eq!(
        ["check", "links --format lua"].map(|command| status_with_closed_pipes(&broken, command)),
        [Some(1), Some(2)]
    );
}

#[test]
#[cfg(unix)]
fn control_characters_in_arguments_never_reach_the_terminal() {
    let world = Hamlet::with(&[]);
    for arguments in [
        "route --to a\x1b[2Jb",
        "route --to a\x07:1,1",
        "route --to smith --flag \x1b[2J",
        "new a\x1b[2Jb",
        "\x07",
    ] {
        let ran = world.run(arguments);
        let text = ran.out + &ran.err;
        assert!(!text.is_empty() && !text.contains(['\x1b', '\x07']), "{text:?}");
    }
    let batch = crate::program::run(
        crate::program::farwalk().args(["route", "--batch"]),
        "a\u{9b}2J b\u{9b}2J\n".as_bytes(),
    );
    assert!(batch.out.contains("2J") && !batch.out.contains('\u{9b}'), "{:?}", batch.out);
}

#[test]
fn links_draws_the_quests_and_what_opens_and_shuts_what() {
    let world = Hamlet::with(&[
        ("at: (1, 3)", r#"at: (1, 3), requires: ["key"], unless: ["done:alarm"]"#),
        (r#"flags: ["key"]"#, r#"flags: ["key"], fail: ["treat"]"#),
    ]);
    let graph = world.run("links --story").out;
    let style = |from: &str, to: &str, label: &str| {
        let is_it =
            |line: &&str| line.starts_with(&format!("  \"{from}\" -> \"{to}")) && line.contains(label);
        graph.lines().find(is_it).map(|line| if line.contains("red") { "shuts" } else { "opens" })
    };
    let edges = [("errand", "alarm", ""), ("errand", "portal", "key"), ("errand", "treat", "bun")];
    assert_eq!(edges.map(|(from, to, label)| style(from, to, label)), [Some("opens"); 3], "{graph}");
    assert_eq!(
        [style("alarm", "portal", "done:alarm"), style("errand", "treat", "fails")],
        [Some("shuts"); 2]
    );
    assert_eq!((style("alarm", "errand", ""), world.run("links --story --format lua").status), (None, 2));
}

#[cfg(feature = "game")]
mod with_the_game {
    use super::*;

    #[test]
    fn a_failed_walk_and_a_stuck_playtest_exit_1_with_closed_output() {
        let world = Hamlet::with(&[("at: (1, 3)", r#"at: (1, 3), requires: ["key"]"#)]);
        assert_eq!(
            ["walk --to smith", "playtest"].map(|command| status_with_closed_pipes(&world, command)),
            [Some(1); 2]
        );
    }

    #[test]
    fn playtest_plays_what_a_save_has_left_and_never_writes_to_it() {
        let world = Hamlet::with(&[]);
        let save = include_str!("../fixtures/v1/save.ron");
        let marked = format!("\u{feff}{}", save.replace('\n', "\r\n"));
        let damaged = save.replace("xp: 60", "xp: sixty");
        for (text, status, words) in
            [(save, 0, "[2/3] errand"), (&marked, 0, "3 of 3"), (&damaged, 2, "save.ron:6:")]
        {
            let file = world.0.path().join("save.ron");
            std::fs::write(&file, text).unwrap();
            let ran = world.run("playtest --save save.ron");
            let output = ran.out + &ran.err;
            assert!(ran.status == status && output.contains(words) && !output.contains("treat"), "{output}");
            assert_eq!(std::fs::read_to_string(file).unwrap(), text);
        }
        assert_eq!(world.run("playtest --save missing.ron").status, 2);
    }

    #[test]
    fn walk_reports_what_happened() {
        let world = Hamlet::with(&[("at: (1, 3)", "at: (1, 3), cost: 2.5")]);
        let walked = parse(&world.run("walk --to smith --json").out);
        assert_eq!(
            walked,
            json!({"arrived": true, "scene": "forge", "at": [3, 3], "portals": 2, "length": 28.9142})
        );
        assert_eq!(world.run("walk --to keep:1,1").status, 1);
    }

    #[test]
    fn route_draws_a_panel_for_each_leg() {
        let world = Hamlet::with(&[]);
        assert_eq!(world.run("route --to smith --png journey.png").status, 0);
        let picture = image::open(world.0.path().join("journey.png")).unwrap().into_rgb8();
        let has_path = |(column, row): (u32, u32)| {
            picture
                .enumerate_pixels()
                .any(|(x, y, pixel)| (x / 600, y / 384) == (column, row) && pixel.0 == [0xff, 0xd2, 0x57])
        };
        assert_eq!([(0, 0), (1, 0), (0, 1), (1, 1)].map(has_path), [true, true, true, false]);
    }

    #[test]
    fn route_draws_cliffs_and_whether_a_door_is_open() {
        let world = Hamlet::with(&[("scenes: [", r#"scenes: [(id: "hill", map: "hill.ron"),"#)]);
        let map = r#"(rows: ["....", "...."], levels: ["0004", "0004"],
            doors: [(id: "gate", at: (1, 1), requires: ["key"])])"#;
        std::fs::write(world.0.path().join("hill.ron"), map).unwrap();
        for (flag, expected) in [("", [true, true, false]), (" --flag key", [true, false, true])] {
            assert_eq!(
                world.run(&format!("route --from hill:0,0 --to hill:2,0 --png a.png{flag}")).status,
                0
            );
            let picture = image::open(world.0.path().join("a.png")).unwrap().into_rgb8();
            let cliff_shut_and_open = [[20, 16, 14], [200, 30, 40], [40, 170, 90]];
            assert_eq!(cliff_shut_and_open.map(|colour| picture.pixels().any(|it| it.0 == colour)), expected);
        }
    }

    #[test]
    fn playtest_finishes_a_sound_story_and_explains_a_stuck_one() {
        let sound = Hamlet::with(&[]).run("playtest");
        assert!(sound.status == 0 && sound.out.contains("[1/3] errand: walking 0:"), "{}", sound.out);
        for (old, new, reason) in [
            ("at: (1, 3)", r#"at: (1, 3), requires: ["key"]"#, "the key is behind its own gate"),
            (r#"(trigger: "door", to: "wood", at: (13, 1))"#, "", "`door` in wood, which is one-way"),
            (r#"Defeat("boar", 3)"#, r#"Gather("bun", 3)"#, "no order of play finishes it"),
            ("health: 20, damage: 2", "health: 2000, damage: 90", "defeated every time"),
        ] {
            let ran = Hamlet::with(&[(old, new)]).run("playtest");
            let stuck = ran.out.lines().find(|line| line.starts_with("STUCK errand, at step"));
            assert!(ran.status == 1 && stuck.is_some_and(|line| line.contains(reason)), "{}", ran.out);
        }
    }

    #[test]
    fn playtest_does_not_call_a_quest_the_only_way_to_a_flag_that_a_monster_also_sets() {
        let gate = ("at: (1, 3)", r#"at: (1, 3), requires: ["key"]"#);
        let ran = Hamlet::with(&[gate, ("fierce: true", r#"fierce: true, reward: (flags: ["key"])"#)])
            .run("playtest");
        assert!(ran.out.contains("needs the flag key") && !ran.out.contains("only the quest"), "{}", ran.out);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn with_no_display_or_driver_it_says_so_in_a_sentence() {
        let world = Hamlet::with(&[]);
        for drivers in [None, Some("/nonexistent.json")] {
            let mut command = world.command();
            command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
            command.envs(drivers.map(|file| ("VK_ICD_FILENAMES", file))).args(["--data-dir", "."]);
            let ran = crate::program::run(&mut command, b"");
            let sentence = ran.err.lines().last().unwrap();
            assert!(
                sentence.contains("no display") || sentence.contains("no graphics driver"),
                "{}",
                ran.err
            );
            assert!(ran.status == 2 && !ran.err.contains("panic"), "{}", ran.err);
        }
    }
}
