//! `check` and `playtest` on stories with conditions, replies and choices of target.

use std::fs;

use crate::{
    check::assert_reports,
    program::{Ran, farwalk, run},
};

const ONE_SCENE: &str = r#"(id: "a", map: "a.ron")"#;
const ROOM: &str = r#"(rows: ["......", "......"], characters: [(id: "ann", at: (3, 0))], MORE)"#;
const CAST: &str = r#"items: [(id: "seal")], characters: [(id: "ann", figure: "elder", MORE)]"#;

fn run_on(command: &str, scenes: &str, maps: &[(&str, &str)], story: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let world =
        format!(r#"(version: 1, start: (scene: "a", at: (1, 1)), story: ["s.ron"], scenes: [{scenes}])"#);
    for (name, text) in maps.iter().chain(&[("world.ron", &*world), ("s.ron", story)]) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    run(farwalk().args([command, "--world"]).arg(folder.path()), b"")
}

#[test]
fn check_names_each_fault_in_a_topic() {
    for (topic, message, status) in [
        (r#"(requires: ["done:qq"])"#, "unknown quest `qq`", 1),
        (r#"(requires: ["has:seal:0"])"#, "whole number from 1", 1),
        (r#"(requires: ["quest:q"])"#, "neither a flag nor a test", 1),
        (r#"(reward: (flags: ["done:q"]))"#, "cannot contain ':'", 1),
        (r#"(replies: [(say: [("ann", "Hm.")])])"#, "a reply needs a `text`", 1),
        (r#"(replies: [(text: "Yes")], reward: (xp: 1))"#, "cannot have a `reward`", 1),
        (r#"(say: [Look("a", (9, 9))])"#, "off the map", 1),
        (r#"(say: [Lok("a", (1, 1))])"#, "did you mean `Look`?", 1),
        ("(say: [Wait(-1.0)])", "from 0 to 600 seconds", 1),
        (r#"(shop: (money: "cash"))"#, "unknown item `cash`", 1),
        (r#"(scene: "a")"#, "belong only to an entry of `areas`", 1),
        (r#"(requires: ["level:3"], unless: ["level:2"])"#, "can never hold", 0),
        (r#"(requires: ["done:q", "active:q"])"#, "can never hold", 0),
        (r#"(requires: ["has:seal"])"#, "nothing gives the item `seal`", 0),
        (r#"(requires: ["failed:q"])"#, "nothing fails the quest `q`", 0),
        (r#"(say: [If(requires: ["lit"], say: [])])"#, "nothing sets the flag `lit`", 0),
        (r#"(say: []), (unless: ["done:q"])"#, "this topic can never open", 0),
    ] {
        let cast = CAST.replace("MORE", &format!("topics: [\n{topic}]"));
        let story = format!(r#"({cast}, quests: [(id: "q", steps: [(goal: Talk("ann"))])])"#);
        let ran = run_on("check", ONE_SCENE, &[("a.ron", &ROOM.replace("MORE", ""))], &story);
        assert_reports(&ran.out, message, "s.ron:2");
        assert_eq!(ran.status, status, "{}", ran.out);
    }
}

#[test]
fn a_solid_prop_that_comes_and_goes_needs_a_single_name_unless_another_replaces_it() {
    let check = |props: &str| {
        let story = format!("({})", CAST.replace("MORE", ""));
        run_on(
            "check",
            ONE_SCENE,
            &[("a.ron", &ROOM.replace("MORE", &format!("\nprops: [{props}]")))],
            &story,
        )
    };
    let chest = r#"(prop: "chest", at: (5, 0), requires: ["level:2"], unless: ["level:4"])"#;
    assert_reports(&check(chest).out, "must be a single name", "a.ron:2");
    assert_eq!(check(&format!(r#"{chest}, (prop: "jars", at: (5, 0), requires: ["level:4"])"#)).status, 0);
}

#[cfg(feature = "game")]
mod playtest {
    use super::*;

    const FIGHTS: &str = r#"(monsters: [(id: "rat", figure: "crab", health: 1, damage: 1, xp: XP, roams: 0),
        (id: "ogre", figure: "bandit", health: 200, damage: 30, roams: 0)], characters: [(id: "ann", figure: "elder")],
        quests: [(id: "main", steps: [(goal: Defeat("ogre", 1))]), (id: "chat", side: true, steps: [(goal: Talk("ann")), (goal: Talk("ann"))])])"#;

    fn fight(xp: &str) -> Ran {
        let map =
            ROOM.replace("MORE", r#"spawns: [(monster: "rat", at: (0, 0)), (monster: "ogre", at: (5, 1))]"#);
        run_on("playtest", ONE_SCENE, &[("a.ron", &map)], &FIGHTS.replace("XP", xp))
    }

    #[test]
    fn it_fights_weaker_things_when_it_loses_and_tries_again_only_when_stronger() {
        let ran = fight("3000");
        assert!(
            ran.status == 0 && ran.out.contains("5 defeats") && ran.out.contains("at level 11"),
            "{}",
            ran.out
        );
        assert!(
            fight("0").out.contains("STUCK main, at step 1: the hero, at level 1, is defeated every time")
        );
    }

    #[test]
    fn it_prefers_a_target_that_it_can_come_back_from() {
        let scenes = r#"(id: "a", map: "a.ron", portals: [(trigger: "hole", to: "pit", at: (1, 1)), (trigger: "road", to: "field", at: (1, 1))]),
            (id: "pit", map: "pit.ron"), (id: "field", map: "field.ron", portals: [(trigger: "back", to: "a", at: (1, 1))])"#;
        let home = ROOM.replace("MORE", r#"triggers: [(id: "hole", at: (0, 0)), (id: "road", at: (5, 1))]"#);
        let pit = r#"(rows: ["......", "......"], objects: [(id: "plant", at: (2, 0))])"#;
        let field = pit.replace("objects", r#"triggers: [(id: "back", at: (5, 1))], objects"#);
        let story = format!(
            r#"({}, objects: [(id: "plant", prop: "herb", gives: "seal", regrows: 2)], quests: [(id: "q", steps: [(goal: Deliver(item: "seal", count: 2, to: "ann"))])])"#,
            CAST.replace("MORE", "")
        );
        let ran =
            run_on("playtest", scenes, &[("a.ron", &home), ("pit.ron", pit), ("field.ron", &field)], &story);
        assert_eq!(ran.status, 0, "{}", ran.out);
    }

    #[test]
    fn it_names_the_quest_that_took_the_only_seal() {
        let deliver = r#"after: ["p"], steps: [(goal: Deliver(item: "seal", to: "ann"))]"#;
        let story = format!(
            r#"({}, quests: [(id: "p", steps: [(goal: Talk("ann"), reward: (items: [("seal", 1)]))]), (id: "q", {deliver}), (id: "r", {deliver})])"#,
            CAST.replace("MORE", "")
        );
        let ran = run_on("playtest", ONE_SCENE, &[("a.ron", &ROOM.replace("MORE", ""))], &story);
        assert!(
            ran.status == 1 && ran.out.contains("STUCK r, at step 1: the quest `q` took the `seal`"),
            "{}",
            ran.out
        );
    }

    #[test]
    fn a_walk_of_over_an_hour_is_not_stuck() {
        let map = format!(
            r#"(legend: {{'.': (ground: "field", cost: 25.0)}}, rows: ["{0}", "{0}"])"#,
            ".".repeat(700)
        );
        let story = r#"(quests: [(id: "q", steps: [(goal: Reach(scene: "a", at: (699, 1)))])])"#;
        let ran = run_on("playtest", ONE_SCENE, &[("a.ron", &map)], story);
        assert!(ran.status == 0 && ran.out.contains("finished in 64:"), "{}", ran.out);
    }
}

#[test]
fn check_reads_a_worlds_own_sounds_to_their_end() {
    let good = fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/sound/effects/bell.ogg")).unwrap();
    let damaged = [&good[..40], &vec![7; good.len() - 40]].concat();
    for (bytes, message) in
        [(&good[..], "No problems"), (&damaged, "cannot be played"), (b"RIFF....WAVE", "not an Ogg file")]
    {
        let world = crate::program::Hamlet::with(&[
            ("version: 1,", r#"version: 1, art: ["art.ron"],"#),
            ("haven: (2, 2),", r#"music: "tune","#),
        ]);
        fs::write(world.0.path().join("art.ron"), "(sounds: [\n(id: \"tune\", files: [\"tune.ogg\"])])")
            .unwrap();
        fs::write(world.0.path().join("tune.ogg"), bytes).unwrap();
        let ran = world.run("check");
        assert!(
            ran.out.contains(message) && (ran.status == 0 || ran.out.contains("art.ron:2")),
            "{}",
            ran.out
        );
    }
}
