//! The built-in story, and the screens of conversations, played by mouse and keyboard.

use bevy::{input::keyboard::Key, prelude::*};

use super::{new_game, test_game::TestGame};
use crate::{
    play::testing::usual_answer,
    play::{
        Dialogue, Errands, Intent, Progress, Stage,
        testing::{hamlet, recipe},
    },
    world::GameWorld,
};

/// Clicks the first link, and each of `replies` when it is shown, until the closing screen is up.
/// Any other choice is made by its number.
fn play_to_an_ending(game: &mut TestGame, replies: &[&str]) {
    use KeyCode::{Digit1, Digit2, Digit3, Digit4};
    game.app.world_mut().resource_mut::<crate::ui::Settings>().difficulty = crate::play::Difficulty::Story;
    game.set_ticks_a_frame(15);
    game.until(|game| {
        if let Some(reply) = replies.iter().find(|reply| game.texts().iter().any(|(text, _)| text == *reply))
        {
            game.click_on(reply);
        } else if game.get::<Dialogue>().is_open() {
            match usual_answer(game.app.world()) {
                Intent::Choose(index) => game.press([Digit1, Digit2, Digit3, Digit4][index], Key::Dead(None)),
                _ => game.press(KeyCode::Space, Key::Space),
            }
        } else if game.get::<Errands>().current().is_none()
            && let Some(&link) = game.links().first()
        {
            game.click(link);
        }
        game.shows("The End")
    });
}

fn ending(game: &TestGame) -> &str {
    &game.get::<Stage>()[game.get::<Progress>().ending.unwrap()].id
}

#[test]
fn links_and_replies_lead_to_the_beacon_by_way_of_a_fight() {
    let (mut game, _folder) = new_game(GameWorld::built_in());
    play_to_an_ending(&mut game, &["Get rough, then."]);
    assert!(ending(&game) == "lantern_night" && game.shows("their bruises") && !game.shows("crab soup"));

    game.click_on("Keep wandering");
    game.press(KeyCode::KeyJ, Key::Character("j".into()));
    game.frames(2);
    game.click_on("The Usual Suspects");
    assert!(game.shows("Nobody ever picks that one") && !game.shows("We have a customer"));
}

#[test]
fn links_and_replies_lead_to_the_isle_by_way_of_a_bribe() {
    let (mut game, _folder) = new_game(GameWorld::built_in());
    play_to_an_ending(&mut game, &["Here are ten coins.", "Keep it. I will bring the festival to you."]);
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
