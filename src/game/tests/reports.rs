//! The interface reports what has happened, and does not work it out again.

use super::*;
use crate::{play::testing::yard, view::ImageCache};

/// Follows the first link, and then presses these keys: a digit to reply, `x` to leave, and anything else to read on.
fn talk(game: &mut TestGame, keys: &str) {
    game.press(KeyCode::Space, Key::Space);
    game.until(|game| game.get::<Dialogue>().is_open());
    for key in keys.chars() {
        match key {
            '1' => game.press(KeyCode::Digit1, Key::Character("1".into())),
            '2' => game.press(KeyCode::Digit2, Key::Character("2".into())),
            'x' => game.press(KeyCode::Escape, Key::Escape),
            _ => game.press(KeyCode::Space, Key::Space),
        }
    }
    assert!(!game.get::<Dialogue>().is_open());
}

#[test]
fn the_journal_has_the_lines_and_replies_that_were_spoken_and_no_others() {
    let story = r#"quests: [(id: "q", steps: [
        (goal: Talk("ann"), say: [If(requires: ["told"], say: [("ann", "As I said.")]), ("ann", "Who is it?")],
            replies: [
                (text: "The cook.", say: [("ann", "Wrong.")], then: Again),
                (text: "Yes.", reward: (flags: ["told"])),
            ]),
        (goal: Talk("ann"), say: [("ann", "More tea?")], replies: [
            (text: "Yes.", afterwards: [("ann", "Here you are.")]),
            (text: "No.", afterwards: [("ann", "Suit yourself.")]),
        ]),
        (goal: Talk("ann"), say: [("ann", "More tea?")], replies: [(text: "Yes."), (text: "No.")]),
    ])]"#;
    let (mut game, _folder) = new_game(yard(story, ""));
    talk(&mut game, "1 2");
    talk(&mut game, "2 ");
    // The last step asks the same again. He leaves it once, and the game is loaded before he answers.
    talk(&mut game, "x");
    for button in ["Menu (Esc)", "Title screen", "Continue"] {
        game.click_on(button);
    }
    talk(&mut game, "1");
    game.click_on("Journal (J)");
    let mut texts = game.texts();
    texts.retain(|(text, _)| text.ends_with(['.', '?']));
    texts.sort_by(|a, b| a.1.min.y.total_cmp(&b.1.min.y));
    assert_eq!(
        texts.into_iter().map(|(text, _)| text).collect::<Vec<_>>(),
        [
            "Who is it?",
            "The cook.",
            "Wrong.",
            "Yes.",
            "More tea?",
            "No.",
            "Suit yourself.",
            "More tea?",
            "Yes."
        ]
    );
}

#[test]
fn what_is_gained_as_the_scene_changes_is_announced_in_full_and_a_third_skill_has_a_key() {
    let story = r#"skills: [(id: "jab", cooldown: 1), (id: "kick", cooldown: 1), (id: "sweep", cooldown: 1, requires: ["taught"])],
        quests: [(id: "q", steps: [(goal: Talk("ann"), say: [("ann", "Go.")],
            reward: (xp: 160, flags: ["taught"], move_to: (scene: "yard", at: (9, 1))))])]"#;
    let (mut game, _folder) = new_game(yard(story, ""));
    talk(&mut game, " ");
    let missing = ["+160 xp", "Level 3! Health +24, damage +4", "New skill: Sweep. Press Z in a fight."];
    assert_eq!(missing.into_iter().filter(|words| !game.shows(words)).collect::<Vec<_>>(), [""; 0]);
    game.type_letter("z");
    assert!(game.shows("No enemy is near enough."));
}

#[test]
fn a_failed_quest_is_announced_only_if_it_was_in_the_tracker() {
    let story = r#"quests: [
        (id: "q", steps: [(goal: Talk("ann"), say: [("ann", "No.")], reward: (fail: ["seen", "unseen"]))]),
        (id: "seen", steps: [(goal: Reach(scene: "yard", at: (9, 1)))]),
        (id: "unseen", after: ["q"], steps: [(goal: Talk("ann"))]),
    ]"#;
    let (mut game, _folder) = new_game(yard(story, ""));
    talk(&mut game, " ");
    assert!(game.shows("Quest closed: Seen") && !game.shows("Quest closed: Unseen"));
}

#[test]
fn a_quest_that_is_skipped_whole_is_announced_only_if_it_was_in_the_tracker() {
    let story = r#"quests: [
        (id: "q", steps: [(goal: Talk("ann"), say: [("ann", "Done.")], reward: (flags: ["done"]))]),
        (id: "seen", steps: [(goal: Reach(scene: "yard", at: (9, 1)), unless: ["done"])]),
        (id: "unseen", after: ["q"], steps: [(goal: Talk("ann"), unless: ["done"])]),
    ]"#;
    let (mut game, _folder) = new_game(yard(story, ""));
    talk(&mut game, " ");
    let shown = ["Q", "Seen", "Unseen"].map(|name| game.shows(&format!("Quest complete: {name}")));
    assert_eq!(shown, [true, true, false]);
}

#[test]
fn a_long_line_that_is_said_twice_is_shown_from_its_start_both_times() {
    let line = format!(r#"("ann", "First. {}Last.")"#, "And so on. ".repeat(25));
    let story = format!(r#"quests: [(id: "q", steps: [(goal: Talk("ann"), say: [{line}, {line}])])]"#);
    let (mut game, _folder) = new_game(yard(&story, ""));
    game.press(KeyCode::Space, Key::Space);
    game.until(|game| game.get::<Dialogue>().is_open());
    for words in ["First.", "Last.", "First.", "Last."] {
        assert!(game.shows(words), "no {words} in {:?}", game.texts());
        game.press(KeyCode::Space, Key::Space);
    }
}

#[test]
fn an_item_has_its_present_look_in_every_panel() {
    let food = (
        r#"(id: "tusk")"#,
        r#"(id: "tusk"), (id: "pie", icon: "bun", heals: 20, looks: [(icon: "pearl", unless: ["key"])])"#,
    );
    let (mut game, _folder) = new_game(hamlet(&[food]));
    let pie = game.get::<Stage>().item("pie").unwrap();
    game.app.world_mut().resource_mut::<Progress>().state_mut().set_carried(pie, 1);
    game.frames(4);
    let count =
        |In(name): In<&'static str>, stage: Res<Stage>, mut images: ImageCache, nodes: Query<&ImageNode>| {
            let image = images.image(stage.art.icons[stage.art.icons.find(name).unwrap()]);
            nodes.iter().filter(|node| node.image == image).count()
        };
    let counts =
        ["bun", "pearl"].map(|name| game.app.world_mut().run_system_cached_with(count, name).unwrap());
    assert_eq!(counts, [0, 2], "it is in the bag, and on the button that eats");
}
