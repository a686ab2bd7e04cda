//! The interface reports what has happened, and does not work it out again.

use super::*;
use crate::play::testing::yard;

/// Follows the first link, and then presses these keys: a digit to reply, and anything else to read on.
fn talk(game: &mut TestGame, keys: &str) {
    game.press(KeyCode::Space, Key::Space);
    game.until(|game| game.get::<Dialogue>().is_open());
    for key in keys.chars() {
        match key {
            '1' => game.press(KeyCode::Digit1, Key::Character("1".into())),
            '2' => game.press(KeyCode::Digit2, Key::Character("2".into())),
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
    ])]"#;
    let (mut game, _folder) = new_game(yard(story, ""));
    talk(&mut game, "1 2");
    talk(&mut game, "2 ");
    for button in ["Menu (Esc)", "Title screen", "Continue", "Journal (J)"] {
        game.click_on(button);
    }
    let mut texts = game.texts();
    texts.retain(|(text, _)| text.ends_with(['.', '?']));
    texts.sort_by(|a, b| a.1.min.y.total_cmp(&b.1.min.y));
    assert_eq!(
        texts.into_iter().map(|(text, _)| text).collect::<Vec<_>>(),
        ["Who is it?", "The cook.", "Wrong.", "Yes.", "More tea?", "No.", "Suit yourself."]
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
