//! The built-in story, and the screens of conversations, played with each device.

use bevy::{input::keyboard::Key, prelude::*};

use super::{hands::Hands, new_game, test_game::TestGame};
use crate::{
    play::testing::usual_answer,
    play::{
        Dialogue, Errands, Intent, Progress, Stage,
        testing::{hamlet, recipe},
    },
    ui::{Language, Settings},
    world::GameWorld,
};

/// Plays the built-in story from the title to the closing screen. He follows the first link, and gives each of
/// `replies` when it is shown.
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
        } else if game.get::<Errands>().current().is_none()
            && game.get::<Progress>().ending.is_none()
            && !game.links().is_empty()
        {
            hands.press_at(game, |game| game.links().into_iter().take(1).collect());
        }
        game.shows("The End")
    });
    (game, folder)
}

/// Where the number of a reply is, if it is shown. The bag's counts are further left.
fn reply_number(game: &mut TestGame, index: usize) -> Vec<Vec2> {
    let numbers = game.texts().into_iter().filter(|(text, _)| *text == (index + 1).to_string());
    numbers.map(|(_, place)| place.center()).filter(|place| (280.0..330.0).contains(&place.x)).collect()
}

fn ending(game: &TestGame) -> &str {
    &game.get::<Stage>()[game.get::<Progress>().ending.unwrap()].id
}

#[test]
fn the_pointer_alone_reaches_the_beacon_by_way_of_a_fight() {
    let (mut game, _folder) = play_to_an_ending(Hands::Pointer, &["Get rough, then."]);
    assert!(ending(&game) == "lantern_night" && game.shows("their bruises") && !game.shows("crab soup"));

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
    let (mut game, _folder) = play_to_an_ending(
        Hands::Keys,
        &["Here are ten coins.", "Keep it. I will bring the festival to you."],
    );
    assert!(ending(&game) == "isle_night" && game.shows("included in the ten coins"));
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
