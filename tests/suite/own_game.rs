//! What `check` and `prove` say of counters, timers, the day, jumps and a world's look, and the example world.

use std::path::Path;

use crate::{
    docs::recipe,
    program::{Ran, farwalk, run},
};

fn on_recipe(command: &str, heading: &str, edits: &[(&str, &str)]) -> Ran {
    run(farwalk().args(command.split(' ')).arg("--world").arg(recipe(heading, edits).path()), b"")
}

#[test]
fn each_mistake_is_named_with_its_file_and_line() {
    let mistakes = [
        ("A counter", "{trust}", "{trsut}", "`{trsut}` names no counter", "story.ron:3"),
        ("A counter", ", counter: true", "", "only an item with `counter: true`", "story.ron:3"),
        ("A counter", "counter: true", "counter: true, heals: 3", "cannot be food or gear", "story.ron:2"),
        ("Any of", "has:key|pulled", "has:key|", "needs a name on each side", "yard.ron:3"),
        ("Any of", "has:key|pulled", "has:kye|pulled", "unknown item `kye`", "yard.ron:3"),
        ("Any of", "has:key|pulled", "has:key|puled", "nothing sets the flag `puled`", "yard.ron:3"),
        ("Any of", "at: (1, 0))", r#"at: (1, 0), requires: ["a|b"])"#, "must be a single name", "yard.ron:4"),
        ("Any of", "has:key|pulled", "has:key or pulled", "write `key|pick`", "yard.ron:3"),
        ("Any of", "has:key|pulled", "!pulled", "put its name in `unless`", "yard.ron:3"),
        ("Day and night", "day: (daylight: 120, night: 60)", "", "`day` in world.ron", "story.ron:"),
        ("Your own look", "\"temple\"", "\"theme.ogg\"", "give the file one in an art file", "world.ron:7"),
        ("A timer", "seconds: 20", "seconds: 0", "from 1 to 3600 seconds", "story.ron:2"),
        ("A timer", r#"flags: ["bun_in_oven"]"#, "", "nothing sets the flag `bun_in_oven`", "story.ron:"),
        ("A timer", "say: [", "say: [Wait(1), ", "can have only speech", "story.ron:2"),
        ("Day and night", "night: 60", "night: NaN", "from 1 to 3600 seconds", "world.ron:2"),
        (
            "Day and night",
            "objects: [(id: \"bed\", prop",
            r#"timers: [(id: "night", seconds: 5)], objects: [(id: "bed", prop"#,
            "duplicate timer id",
            "story.ron:8",
        ),
        ("A shared topic", r#"(id: "news""#, r#"(id: "newts""#, "unknown topic `news`", "story.ron:9"),
        (
            "A shared topic",
            r#"news?", goto: "news""#,
            r#"news?""#,
            "no `goto` leads to this topic",
            "story.ron:2",
        ),
        (
            "A shared topic",
            r#"news?", goto"#,
            r#"news?", reward: (xp: 1), goto"#,
            "a jump onward cannot have",
            "story.ron:9",
        ),
        (
            "A shared topic",
            r#"news?", goto"#,
            r#"news?", then: Again, goto"#,
            "`goto` cannot go with",
            "story.ron:9",
        ),
        (
            "A shared topic",
            "    topics: [(id",
            r#"topics: [(id: "a", goto: "b"), (id: "b", goto: "a"), (id"#,
            "in a circle",
            "story.ron:2",
        ),
        ("Your own look", "text: (40, 34, 30), ", "", "`text` is hard to read on its `panel`", "world.ron:3"),
        ("Your own look", "faint:", "feint:", "faint", "world.ron:5"),
        ("Your own look", "\"temple\"", "\"tempel\"", "unknown sound `tempel`", "world.ron:7"),
        ("Your own look", "damage: 5", "damage: 0", "a `damage` of 1 or more", "world.ron:9"),
        ("Your own pictures", "title.png", "titel.png", "titel.png", "world.ron:3"),
        (
            "Your own pictures",
            "(320, 200)",
            "(320, 400)",
            "a pixel of the `map_picture`, which is 640×400",
            "world.ron:4",
        ),
        ("Your own pictures", "Right, Up]", "Right, Up, UpLeft]", "it needs 5 rows", "art.ron:1"),
        ("Your own pictures", "Right, Up]", "Right, Left]", "none of them twice", "art.ron:2"),
    ];
    for (heading, old, new, message, place) in mistakes {
        let Ran { out, err, .. } = on_recipe("check", heading, &[(old, new)]);
        let report = out + &err;
        assert!(report.contains(message) && report.contains(place), "{message} at {place}: {report}");
    }
}

#[test]
fn jumps_that_double_at_each_topic_are_refused() {
    let jump = |to| format!(r#"(text: "On.", goto: "t{to}")"#);
    let topics = (0..40).map(|at| format!(r#"(id: "t{at}", replies: [{0}, {0}]), "#, jump(at + 1)));
    let topics = format!(r#"topics: [{} (id: "t40"), (id"#, topics.collect::<Vec<_>>().concat());
    let Ran { status, out, err } = on_recipe("check", "A shared topic", &[("    topics: [(id", &topics)]);
    assert!(status != 0 && (out + &err).contains("the topics that jumps lead to pass"));
}

#[test]
fn a_translation_that_misspells_a_counter_is_blamed_in_its_own_file() {
    let folder = recipe("A counter", &[("(version: 1,", r#"(version: 1, translations: {"de": "de.po"},"#)]);
    let entries = "msgid \"Trust\"\nmsgstr \"Vertrauen\"\n\nmsgid \"Be kind to Ann. Her trust: {trust}.\"\nmsgstr \"Sei nett: {vertrauen}.\"\n";
    std::fs::write(folder.path().join("de.po"), entries).unwrap();
    let report = run(farwalk().args(["check", "--world"]).arg(folder.path()), b"").out;
    assert!(
        report.contains("leaves out `{trust}`") && report.contains("`{vertrauen}` names no counter"),
        "{report}"
    );
    assert_eq!(report.matches("de.po:4").count(), 2, "{report}");
}

#[cfg(feature = "game")]
#[test]
fn playtest_races_a_timer_and_takes_the_slow_way_only_if_it_loses() {
    let way_round = (
        r#"gives: "key""#,
        r#"topics: [(unless: ["looked"], reward: (flags: ["looked"])), (reward: (items: [("key", 1)]))]"#,
    );
    let far_lever = (
        r#"(id: "hook", at: (1, 0)), (id: "lever", at: (3, 0))"#,
        r#"(id: "hook", at: (2, 0)), (id: "lever", at: (0, 0))"#,
    );
    let slow_hero = ("(version: 1,", "(version: 1, hero_numbers: (speed: 1),");
    for seconds in [600, 1] {
        let timer = format!(r#"timers: [(id: "pulled", seconds: {seconds})], items: [(id: "key")]"#);
        let played = on_recipe(
            "playtest",
            "Any of",
            &[(r#"items: [(id: "key")]"#, &timer), way_round, far_lever, slow_hero],
        )
        .out;
        assert!(played.contains("1 of 1 quest finished in 0:"), "{seconds}: {played}");
    }
}

#[test]
fn a_shut_way_names_all_that_would_open_it() {
    let refusal = on_recipe("route --to yard:6,1", "Any of", &[]);
    assert!((refusal.out + &refusal.err).contains("needs the flag has:key|pulled"));
    assert_eq!(on_recipe("route --to yard:6,1 --flag pulled", "Any of", &[]).status, 0);
    assert!(on_recipe("links", "Any of", &[]).out.contains(r#"["has:key|pulled"]"#));
}

#[test]
fn a_proof_never_counts_on_outrunning_a_timer() {
    let timer = r#"timers: [(id: "pulled", seconds: 30)], objects: [
        (id: "hook""#;
    let closing = ("objects: [\n        (id: \"hook\"", timer);
    // Without the key he might be shut in, so Ann opens the gate from inside.
    let way_out =
        (r#"figure: "herbalist""#, r#"figure: "herbalist", topics: [(reward: (flags: ["pulled"]))]"#);
    assert!(on_recipe("prove", "Any of", &[closing, way_out]).out.starts_with("Safe"));
    let race = on_recipe("prove", "Any of", &[closing, way_out, (r#", gives: "key""#, "")]).out;
    assert!(race.starts_with("Unknown") && race.contains("quicker than the timer `pulled`"), "{race}");
}

#[test]
fn a_timer_that_fails_the_story_is_a_dead_end() {
    let late = on_recipe(
        "prove",
        "A timer",
        &[
            (r#"reward: (items: [("bun", 1)])"#, r#"reward: (fail: ["baking"])"#),
            (r#"Gather("bun", 1)"#, r#"Use("oven")"#),
        ],
    )
    .out;
    assert!(late.starts_with("Dead end") && late.contains("The timer `bun_in_oven` runs out"), "{late}");
}

#[test]
fn a_shared_reply_is_unreached_only_if_no_jump_leads_to_it() {
    let listed =
        |edits: &[_]| on_recipe("prove", "A shared topic", edits).out.matches("\"Nothing more.\"").count();
    let never = r#"requires: ["done:gossip"], unless: ["knows_of_well"]"#;
    let shut = format!(r#"(text: "Nothing more.", {never})"#);
    let away = format!(r#"(id: "bo", at: (2, 0), {never})"#);
    assert_eq!(
        [listed(&[(r#"(id: "bo", at: (2, 0))"#, &away)]), listed(&[(r#"(text: "Nothing more.")"#, &shut)])],
        [0, 1]
    );
}

#[test]
fn the_example_world_is_sound_translated_and_safe_and_plays_once_packed() {
    let world = Path::new(env!("CARGO_MANIFEST_DIR")).join("worlds/polar-post");
    let output = |command: &str| run(farwalk().args([command, "--world"]).arg(&world), b"").out;
    let checked = output("check");
    assert!(checked.contains("No problems found.") && checked.contains("zh:"), "{checked}");
    let proof = output("prove");
    assert!(proof.starts_with("Safe") && !proof.contains("Not reached"), "{proof}");
    if cfg!(feature = "game") {
        let folder = tempfile::tempdir().unwrap();
        let game = folder.path().join("game");
        assert_eq!(run(farwalk().args(["pack", "--world"]).arg(&world).arg("-o").arg(&game), b"").status, 0);
        let program = game.join(format!("Polar Post{}", std::env::consts::EXE_SUFFIX));
        let played = run(std::process::Command::new(program).arg("playtest"), b"").out;
        assert!(played.contains("2 of 2 quests finished"), "{played}");
    }
}
