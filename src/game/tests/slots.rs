//! The player's own saves.

use super::*;

fn rows(game: &mut TestGame, words: &str) -> usize {
    game.texts().iter().filter(|(text, _)| text.starts_with(words)).count()
}

#[test]
fn saves_are_never_replaced_and_each_shows_its_place_quest_and_time_after_a_restart() {
    let (mut game, folder) = new_game(hamlet(&[]));
    for cell in [(3, 2), (2, 3)] {
        game.walk_to(cell.0, cell.1);
        game.frames(40);
        game.click_on("Menu (Esc)");
        game.click_on("Save the game");
        assert!(game.shows("The game is saved."));
    }
    game.walk_to(1, 1);
    drop(game);

    let mut game = TestGame::new(hamlet(&[]), folder.path());
    game.app.world_mut().resource_mut::<Settings>().language = Some(Language::English);
    game.frames(2);
    game.click_on("Saved games");
    assert_eq!([rows(&mut game, "Automatic save: The Green"), rows(&mut game, "Saved: The Green")], [1, 2]);
    assert_eq!(rows(&mut game, "Errand   Played 0:00:0"), 3);
    let oldest = game
        .texts()
        .into_iter()
        .filter(|(text, _)| text.starts_with("Saved:"))
        .map(|(_, place)| place.center());
    let oldest = oldest.max_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
    game.click(oldest);
    assert_eq!(game.place(), "green:3,2");
}

#[test]
fn a_quick_load_goes_back_to_the_last_save_and_keeps_the_game_that_it_leaves() {
    let (mut game, _folder) = new_game(hamlet(&[]));
    game.press(KeyCode::F9, Key::F9);
    game.frames(2);
    assert!(game.shows("You have not saved yet."));
    game.walk_to(3, 2);
    game.press(KeyCode::F5, Key::F5);
    game.walk_to(1, 1);
    game.press(KeyCode::F9, Key::F9);
    game.frames(2);
    assert_eq!(game.place(), "green:3,2");
    game.click_on("Menu (Esc)");
    game.click_on("Saved games");
    game.click_on("Put aside: The Green, level 1");
    assert_eq!(game.place(), "green:1,1");
}

#[test]
fn a_save_is_deleted_only_after_a_question() {
    let (mut game, folder) = new_game(hamlet(&[]));
    game.press(KeyCode::F5, Key::F5);
    game.click_on("Menu (Esc)");
    game.click_on("Saved games");
    for (answer, is_kept) in [("Keep it", true), ("Delete it", false)] {
        game.click_on("Delete");
        game.click_on(answer);
        assert_eq!(
            [folder.path().join("saves/hamlet/quick-1.ron").exists(), game.shows("Quick save")],
            [is_kept; 2]
        );
    }
}
