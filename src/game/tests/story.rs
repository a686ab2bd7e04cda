//! The built-in story, and the screens of conversations, played with each device.

use bevy::{input::keyboard::Key, prelude::*};

use super::{hands::Hands, new_game, test_game::TestGame};
use crate::{
    play::{
        Dialogue, Errands, Fighter, Hero, Hint, Intent, Progress, Seen, Stage, WorldFlags,
        testing::{hamlet, recipe, usual_answer},
    },
    story::Said,
    ui::{Language, Settings},
    world::GameWorld,
};

/// Plays the built-in story from the title to the closing screen. He follows the first link, asks for a hint where
/// that is a place to search, and gives each of `replies` when it is shown.
fn play_to_an_ending(hands: Hands, replies: &[&str]) -> (TestGame, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let mut game = TestGame::new(GameWorld::built_in(), folder.path());
    game.app.world_mut().resource_mut::<Settings>().language = Some(Language::English);
    game.frames(2);
    for button in ["Settings", "Story", "Back", "New game"] {
        hands.press(&mut game, button);
    }
    game.set_ticks_a_frame(15);
    game.until(|game| {
        if let Some(reply) = replies.iter().find(|reply| game.texts().iter().any(|(text, _)| text == *reply))
        {
            hands.press(game, reply);
        } else if game.get::<Dialogue>().is_open() {
            match usual_answer(game.app.world()) {
                Intent::Choose(index) if !reply_number(game, index).is_empty() => {
                    hands.press_at(game, |game| reply_number(game, index));
                }
                _ => hands.read_on(game),
            }
        } else if game.get::<Errands>().current().is_none() && game.get::<Progress>().ending.is_none() {
            let (world, progress) = (game.get::<Stage>(), game.get::<Progress>());
            let is_search =
                progress.tracked_steps(world).first().is_some_and(|&step| world[step].search.is_some());
            let hints_link = game.get::<Hint>().link(game.get::<Stage>(), game.get::<WorldFlags>());
            if hints_link.is_some() {
                hands.press_at(game, |game| game.links().into_iter().skip(1).take(1).collect());
            } else if game.shows("Thinking") {
                std::thread::sleep(std::time::Duration::from_millis(20));
            } else if is_search {
                hands.press_at(game, |game| {
                    game.texts()
                        .into_iter()
                        .filter(|(text, _)| text.starts_with("Hint"))
                        .map(|(_, at)| at.center())
                        .take(1)
                        .collect()
                });
            } else if !game.links().is_empty() {
                hands.press_at(game, |game| game.links().into_iter().take(1).collect());
            }
        }
        game.texts().iter().any(|(text, _)| text == "The End")
    });
    (game, folder)
}

/// Where the number of a reply is, if it is shown. The bag's counts are further left.
fn reply_number(game: &mut TestGame, index: usize) -> Vec<Vec2> {
    let numbers = game.texts().into_iter().filter(|(text, _)| *text == (index + 1).to_string());
    numbers.map(|(_, place)| place.center()).filter(|place| (280.0..330.0).contains(&place.x)).collect()
}

fn was_said(game: &TestGame, words: &str) -> bool {
    let (world, seen) = (game.get::<Stage>(), game.get::<Seen>());
    let all = Said::all(world);
    seen.history.iter().filter_map(|(key, _)| all[key].words(world)).any(|it| it.english().contains(words))
}

fn ending(game: &TestGame) -> &str {
    &game.get::<Stage>()[game.get::<Progress>().ending.unwrap()].id
}

#[test]
fn the_pointer_alone_reaches_the_beacon_by_way_of_a_fight() {
    let (mut game, _folder) = play_to_an_ending(Hands::Pointer, &["Get rough, then."]);
    assert!(
        ending(&game) == "lantern_night" && was_said(&game, "their bruises") && !was_said(&game, "crab soup")
    );

    game.click_on("Keep wandering");
    game.press(KeyCode::KeyJ, Key::Character("j".into()));
    game.frames(2);
    game.click_on("The Usual Suspects");
    assert!(game.shows("Nobody ever picks that one") && !game.shows("We have a customer"));
}

#[test]
fn a_gamepad_alone_reaches_the_isle_by_way_of_a_fight() {
    let (mut game, _folder) = play_to_an_ending(
        Hands::Gamepad,
        &["Get rough, then.", "Keep it. I will bring the festival to you."],
    );
    assert!(ending(&game) == "isle_night");
    Hands::Gamepad.press(&mut game, "Keep wandering");
    assert!(game.shows("Menu (Start)"));
}

#[test]
fn the_keys_alone_reach_the_isle_by_way_of_a_bribe() {
    let (game, _folder) = play_to_an_ending(
        Hands::Keys,
        &["Here are ten coins.", "Keep it. I will bring the festival to you."],
    );
    assert!(ending(&game) == "isle_night" && was_said(&game, "included in the ten coins"));
}

#[test]
fn space_and_1_alone_do_not_finish_normal() {
    let (mut game, _folder) = new_game(GameWorld::built_in());
    game.set_ticks_a_frame(15);
    let (mut state, mut idle_presses) = (game.get::<Progress>().quests.clone(), 0);
    // No walk takes half as long.
    while idle_presses < 250 {
        game.press(KeyCode::Space, Key::Space);
        game.press(KeyCode::Digit1, Key::Character("1".into()));
        let now = game.get::<Progress>().quests.clone();
        idle_presses = if std::mem::replace(&mut state, now) == state { idle_presses + 1 } else { 0 };
    }
    let is_done = |quest| {
        game.get::<Progress>().is_done(game.get::<Stage>(), game.get::<Stage>().quest(quest).unwrap())
    };
    assert!(is_done("dark_beacon") && !is_done("seal"));
}

#[test]
fn the_opening_hides_the_interface_and_ends_by_itself_in_20_seconds_or_when_skipped() {
    for skips in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let mut game = TestGame::new(GameWorld::built_in(), folder.path());
        game.app.world_mut().resource_mut::<Settings>().language = Some(Language::English);
        game.frames(2);
        game.click_on("New game");
        game.frames(2);
        assert!(game.shows("three hundred years") && !game.shows("Journal"));
        game.set_ticks_a_frame(8);
        if skips {
            game.click_on("Skip (Esc)");
        } else {
            game.frames(8 * 20);
        }
        game.frames(2);
        assert!(game.shows("Journal") && !game.shows("Skip"));
    }
}

#[test]
fn a_staged_scene_holds_back_its_toast_and_a_skip_still_finishes_its_step() {
    let (mut game, _folder) = new_game(recipe("A staged scene", &[]));
    game.until(|game| {
        game.press(KeyCode::Space, Key::Space);
        game.shows("Skip")
    });
    game.until(|game| {
        game.press(KeyCode::Space, Key::Space);
        game.shows("Thank you")
    });
    game.frames(64 * 6);
    assert!(!game.shows("Quest complete"));
    game.press(KeyCode::Escape, Key::Escape);
    game.frames(3);
    assert!(game.shows("Quest complete") && !game.get::<Dialogue>().is_open());
}

#[test]
fn a_clue_is_announced_and_listed_in_the_journal_once_it_holds() {
    let (mut game, _folder) = new_game(recipe("A puzzle with hints", &[]));
    let clues = |game: &mut TestGame| {
        game.click_on("Journal (J)");
        game.click_on("Clues");
        let is_listed = game.shows("It ran on oiled rails.");
        game.click_on("Back");
        is_listed
    };
    assert!(!clues(&mut game));
    game.until(|game| {
        game.press(KeyCode::KeyG, Key::Character("g".into()));
        game.press(KeyCode::Space, Key::Space);
        game.shows("New clue")
    });
    assert!(clues(&mut game));
}

#[test]
fn space_does_not_answer_a_question() {
    let (mut game, _folder) = new_game(recipe("A choice", &[]));
    game.until(|game| {
        game.press(KeyCode::Space, Key::Space);
        game.shows("A river.")
    });
    (0..5).for_each(|_| game.press(KeyCode::Space, Key::Space));
    game.press(KeyCode::Digit2, Key::Character("é".into()));
    game.frames(1);
    assert!(game.shows("Right!"));
}

#[test]
fn a_step_with_no_link_shows_only_its_hint() {
    let (mut game, _folder) = new_game(recipe("A secret", &[]));
    game.press(KeyCode::Space, Key::Space);
    assert!(game.shows("Look behind something heavy.") && game.links().is_empty() && !game.shows("Chest"));
    assert!(game.get::<Errands>().current().is_none());
}

#[test]
fn the_map_of_an_explored_world_lists_only_what_is_known() {
    for (setting, shows_all) in [("version: 1,", true), ("version: 1, exploring: true,", false)] {
        let (mut game, _folder) = new_game(hamlet(&[("version: 1,", setting)]));
        game.press(KeyCode::KeyM, Key::Character("m".into()));
        game.frames(3);
        assert!(game.shows("Herb"), "an object in sight is found");
        assert_eq!(game.shows("Boar"), shows_all);
    }
}

#[test]
fn a_trick_is_shown_for_the_first_monster_and_later_only_to_a_hurt_hero() {
    let fields = r#"damage: 0, attacks: [(shape: Sweep(1), damage: 0)], weakness: (trick: Behind, lesson: "Go round."), respawns: 1"#;
    let edits =
        [(r#"damage: 4, reward: (flags: ["boss_dead"])"#, fields), (r#""boss", 1)"#, r#""boss", 2)"#)];
    let (mut game, _folder) = new_game(recipe("A one-time boss", &edits));
    game.set_ticks_a_frame(15);
    game.press(KeyCode::Space, Key::Space);
    game.until(|game| game.shows("Fighting"));
    assert!(game.shows("Go round.") && game.shows("Green rings"));
    let slay = game.get::<Stage>().quest("slay").unwrap();
    game.until(|game| game.get::<Progress>().quest(slay).count == 1 && !game.shows("Fighting"));
    game.until(|game| game.shows("Fighting"));
    assert!(!game.shows("Go round."));

    let app = game.app.world_mut();
    app.query_filtered::<&mut Fighter, With<Hero>>().single_mut(app).unwrap().health = 30;
    game.frames(1);
    assert!(game.shows("Go round."));
}
