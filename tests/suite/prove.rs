//! `farwalk prove`, on worlds that each show one rule.

use std::fs;

use serde_json::{Value, json};

use crate::program::{Ran, farwalk, run};

const YARD: &str = r#"(rows: [".......", ".......", "......."], characters: [(id: "ann", at: (2, 0)), (id: "bo", at: (4, 0))],
    triggers: [(id: "drop", at: (6, 1)), (id: "lane", at: (3, 0), size: (1, 3)), (id: "puddle", at: (3, 1))])"#;
const PIT: &str = r#"(rows: [".....", ".....", "....."], objects: [(id: "chest", at: (2, 0))], triggers: [(id: "gate", at: (4, 1))])"#;
const CAST: &str = r#"(items: [(id: "coin"), (id: "pearl"), (id: "bun", heals: 5)],
    characters: [(id: "ann", figure: "elder"), (id: "bo", figure: "monk")],
    objects: [(id: "chest", prop: "chest"), (id: "clam", prop: "clam", gives: "coin")],
    monsters: [(id: "rat", figure: "boar", health: 1, damage: 1)])"#;
const WORLD: &str = r#"(version: 1, start: (scene: "yard", at: (0, 1)), story: ["cast.ron", "story.ron"], scenes: [
    (id: "yard", map: "yard.ron", portals: [(trigger: "drop", to: "pit", at: (0, 1))]),
    (id: "pit", map: "pit.ron", portals: [(trigger: "gate", to: "yard", at: (0, 1))]),
])"#;
const KEY: &str =
    r#"quests: [(id: "main", steps: [(goal: Talk("ann"), reward: (flags: ["key"])), (goal: Use("chest"))])]"#;
const LOCKED_GATE: (&str, &str) = (r#"(trigger: "gate", "#, r#"(trigger: "gate", requires: ["key"], "#);

/// Proves a yard and a pit with the fields `story`, after each `(old, new)` is replaced in the other files.
fn prove(story: &str, edits: &[(&str, &str)], options: &[&str]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("world.ron", WORLD), ("yard.ron", YARD), ("pit.ron", PIT), ("cast.ron", CAST)] {
        let text = edits.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new));
        fs::write(folder.path().join(name), text).unwrap();
    }
    fs::write(folder.path().join("story.ron"), format!("({story})")).unwrap();
    run(farwalk().current_dir(folder.path()).args(["prove", "--world", "world.ron"]).args(options), b"")
}

#[track_caller]
fn answer(story: &str, edits: &[(&str, &str)]) -> Value {
    let ran = prove(story, edits, &["--json"]);
    let answer: Value = serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{}", ran.err));
    assert_eq!(ran.status, i32::from(answer["verdict"] == "dead end"), "{answer}");
    answer
}

#[track_caller]
fn is_safe(story: &str, edits: &[(&str, &str)]) -> bool {
    answer(story, edits)["verdict"] == "safe"
}

#[test]
fn a_drop_before_its_key_is_told_with_files_and_lines() {
    let ran = prove(KEY, &[LOCKED_GATE], &[]);
    let expected = "\
Dead end: a player can get stuck.
   1. Take `drop` from yard to pit (world.ron:2).
After move 1 there is no way back.
  He must finish step 1 of `main`: visit `ann` (story.ron:1).
  No route leads to `ann` from pit:0,1: the gate in pit needs the flag key (world.ron:3).
  `key` is set by step 1 of `main` (story.ron:1).
";
    assert!(ran.out.starts_with(expected) && ran.out.contains("Assumed: every fight"), "{}", ran.out);
    let answer = answer(KEY, &[LOCKED_GATE]);
    assert_eq!((ran.status, &answer["scene"], &answer["steps"]), (1, &json!("pit"), &json!({"main": 0})));
    assert!(is_safe(KEY, &[]));
}

#[test]
fn a_step_is_not_blamed_if_the_reward_before_it_puts_him_there() {
    let story = r#"quests: [(id: "main", steps: [
        (goal: Talk("ann"), say: [("ann", "Down you go.")], reward: (move_to: (scene: "pit", at: (0, 1)))),
        (goal: Use("chest")), (goal: Gather("pearl", 1))])]"#;
    let ran = prove(story, &[(r#"(trigger: "drop", to: "pit", at: (0, 1))"#, "")], &[]);
    assert!(ran.out.contains("He must finish step 3") && !ran.out.contains("No route"), "{}", ran.out);
}

#[test]
fn tolls_that_he_can_pay_singly_but_not_together_are_blamed() {
    let story = r#"quests: [(id: "main", steps: [(goal: Talk("ann"), reward: (items: [("pearl", 3)])), (goal: Use("chest"))])]"#;
    let lane = r#"(trigger: "lane", to: "yard", at: (5, 1), toll: ("pearl", 2)), (trigger: "drop", toll: ("pearl", 2), "#;
    let ran = prove(story, &[(r#"(trigger: "drop", "#, lane)], &[]);
    assert!(ran.out.contains("No route leads to `chest`") && ran.out.contains("4 pearl"), "{}", ran.out);
}

#[test]
fn a_warp_is_a_way_out_and_a_defeat_is_not() {
    let rat = (
        r#"objects: [(id: "chest", at"#,
        r#"spawns: [(monster: "rat", at: (0, 2))], objects: [(id: "chest", at"#,
    );
    assert!(!is_safe(KEY, &[LOCKED_GATE, rat]));
    let warp = ("version: 1,", r#"version: 1, warps: [(id: "home", to: "yard", at: (0, 1))],"#);
    assert!(is_safe(KEY, &[LOCKED_GATE, warp]));
}

#[test]
fn a_toll_is_safe_only_with_money_on_its_own_side() {
    let toll = (LOCKED_GATE.0, r#"(trigger: "gate", toll: ("coin", 500), "#);
    let in_yard = (
        r#"characters: [(id: "ann", at"#,
        r#"objects: [(id: "clam", at: (0, 0))], characters: [(id: "ann", at"#,
    );
    assert!(!is_safe(KEY, &[toll, in_yard]));
    assert!(is_safe(KEY, &[toll, (r#"(id: "chest", at"#, r#"(id: "clam", at: (0, 0)), (id: "chest", at"#)]));
}

#[test]
fn the_step_that_lacks_an_item_is_named_though_it_comes_later() {
    let story = r#"quests: [
        (id: "main", steps: [(goal: Talk("ann"), reward: (items: [("pearl", 1)])), (goal: Use("chest")),
            (goal: Deliver(item: "pearl", to: "ann"))]),
        (id: "marble", side: true, steps: [(goal: Deliver(item: "pearl", to: "bo"))])]"#;
    let answer = answer(story, &[]);
    assert_eq!(
        (&answer["steps"], &answer["no_way_back_after"]),
        (&json!({"main": 1, "marble": 1}), &json!(2))
    );
    assert_eq!(answer["why"][0], "He must finish step 3 of `main`: give 1 `pearl` to `ann` (story.ron:3)");
}

#[test]
fn an_area_cannot_be_avoided_unless_there_is_a_way_round() {
    let story = |trigger: &str| {
        let robbery = format!(r#"(scene: "yard", trigger: "{trigger}", reward: (take: [("pearl", 1)]))"#);
        let steps = r#"(goal: Talk("ann"), reward: (items: [("pearl", 1)])), (goal: Gather("pearl", 1), say: [("", "Hm.")])"#;
        let onward = r#"(goal: Reach(scene: "yard", at: (5, 1))), (goal: Deliver(item: "pearl", to: "bo"))"#;
        format!(r#"areas: [{robbery}], quests: [(id: "main", steps: [{steps}, {onward}])]"#)
    };
    let ann_far_off = (r#""ann", at: (2, 0)"#, r#""ann", at: (0, 0)"#);
    let no_puddle = (r#", (id: "puddle", at: (3, 1))"#, "");
    let no_lane = (r#"(id: "lane", at: (3, 0), size: (1, 3)), "#, "");
    assert_eq!(answer(&story("lane"), &[ann_far_off, no_puddle])["no_way_back_after"], 0);
    assert_ne!(answer(&story("puddle"), &[ann_far_off, no_lane])["no_way_back_after"], 0);
}

#[test]
fn one_visit_can_gather_from_an_object_and_finish_a_step_that_the_gathering_began() {
    let story = r#"quests: [(id: "find", steps: [(goal: Gather("coin", 1))]),
        (id: "look", after: ["find"], steps: [(goal: Use("clam"))])]"#;
    let clam = r#"(id: "clam", at: (0, 0), unless: ["done:find"]), (id: "chest", at"#;
    assert_eq!(answer(story, &[(r#"(id: "chest", at"#, clam)])["unreached"], json!([]));
}

#[test]
fn food_that_a_door_asks_for_can_be_eaten() {
    let story = KEY.replace(r#"flags: ["key"]"#, r#"items: [("bun", 1)]"#);
    let answer =
        answer(&story, &[(r#"(trigger: "drop", to"#, r#"(trigger: "drop", requires: ["has:bun"], to"#)]);
    assert_eq!(answer["moves"][1], "Eat a `bun`");
}

#[test]
fn it_lists_what_is_lost_in_silence_and_what_is_never_reached() {
    let story = r#"quests: [
        (id: "main", steps: [(goal: Talk("ann"), replies: [
            (text: "Go\u{1b}[2J\u{9b}", requires: ["done:main"]),
            (text: "Stay", reward: (fail: ["told"])),
        ])], ending: ["The end."]),
        (id: "told", side: true, steps: [(goal: Use("chest"))]),
        (id: "silent", side: true, unless: ["done:main"], steps: [(goal: Talk("bo"))]),
        (id: "never", requires: ["failed:main"], steps: [(goal: Talk("bo"))], ending: ["The other end."])]"#;
    let answer = answer(story, &[]);
    assert_eq!((&answer["verdict"], &answer["lost"][0]["quest"]), (&json!("safe"), &json!("silent")));
    assert_eq!(answer["lost"][1], Value::Null);
    let reply = "the reply \"Go\u{1b}[2J\u{9b}\" (story.ron:3)";
    assert_eq!(answer["unreached"], json!(["the ending `never` (story.ron:8)", reply]));
    for options in [&[][..], &["--json"]] {
        assert!(!prove(story, &[], options).out.contains(['\u{1b}', '\u{9b}']));
    }
}

#[test]
fn past_its_budget_it_says_unknown_and_why() {
    for (option, limit) in [("--max-states", "2"), ("--max-memory", "0")] {
        let ran = prove(KEY, &[], &["--json", option, limit]);
        let answer: Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!((ran.status, &answer["verdict"]), (3, &json!("unknown")));
        assert!(answer["reason"].as_str().unwrap().contains(option));
    }
    assert!(prove(KEY, &[], &["--max-states", "2"]).out.contains("the quest `main`"));
}

#[test]
fn a_world_with_errors_is_refused_and_one_with_no_quests_is_safe() {
    assert_eq!(prove("quests: [", &[], &[]).status, 2);
    assert!(is_safe("", &[]));
}

#[test]
#[cfg(feature = "game")]
fn a_dead_end_is_written_as_a_save() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("stuck.ron");
    assert_eq!(prove(KEY, &[LOCKED_GATE], &["--save-to", path.to_str().unwrap()]).status, 1);
    assert!(fs::read_to_string(path).unwrap().contains(r#"scene: "pit""#));
}
