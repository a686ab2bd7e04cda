//! Saving and loading from the menus. No game that was played may be lost.

use std::fs;

use super::*;
use crate::play::testing::fixture;

fn in_english(folder: &TempDir) -> TestGame {
    fs::write(folder.path().join("settings.ron"), "(version: 1, language: Some(English))").unwrap();
    TestGame::new(hamlet(&[]), folder.path())
}

#[test]
fn quitting_saves_and_continue_goes_on_from_there() {
    let (mut game, folder) = new_game(hamlet(&[]));
    game.walk_to(3, 2);
    game.click_on("Menu (Esc)");
    game.click_on("Quit");

    let mut game = in_english(&folder);
    game.click_on("Continue");
    assert_eq!(game.place(), "green:3,2");
}

#[test]
fn closing_the_window_saves() {
    let (mut game, folder) = new_game(hamlet(&[]));
    game.walk_to(3, 2);
    game.close_window();
    assert!(fs::read_to_string(folder.path().join("saves/hamlet/save.ron")).unwrap().contains("at: (3, 2)"));
}

#[test]
fn the_title_offers_the_previous_save_and_a_new_game_keeps_it() {
    let folder = tempdir().unwrap();
    let saves = folder.path().join("saves/hamlet");
    fs::create_dir_all(&saves).unwrap();
    fs::copy(fixture("v1/save.ron"), saves.join("save.previous.ron")).unwrap();
    fs::write(saves.join("save.ron"), "(vers").unwrap();
    let mut game = in_english(&folder);
    assert!(game.shows("save.damaged-1.ron") && game.shows("Load the previous save"));
    game.click_on("New game");
    game.click_on("Begin again");
    assert_eq!(
        fs::read(saves.join("save.replaced-1.ron")).unwrap(),
        fs::read(fixture("v1/save.ron")).unwrap()
    );
}

#[test]
fn a_second_copy_says_that_it_is_one_and_continues_from_the_file_as_it_is_then() {
    let (mut first, folder) = new_game(hamlet(&[]));
    first.wait_for_file(&folder.path().join("saves/hamlet/save.ron"));
    let mut second = in_english(&folder);
    assert!(second.shows("Another copy"));
    first.walk_to(3, 2);
    second.click_on("Continue");
    second.walk_to(1, 3);
    assert!(second.shows("Another copy"));
    second.click_on("Menu (Esc)");
    first.close_window();

    second.click_on("Title screen");
    assert!(!second.shows("Another copy"));
    second.click_on("Continue");
    assert_eq!(second.place(), "green:3,2");
    assert!(!second.shows("Another copy"));
}

#[test]
fn an_earlier_save_can_be_loaded_and_the_present_one_is_kept() {
    let (mut game, folder) = new_game(hamlet(&[]));
    follow_links_to_the_end(&mut game);
    game.click_on("Menu (Esc)");
    game.click_on("Title screen");
    game.click_on("Saved games");
    game.click_on("After \"Errand\", level 2");
    assert!(game.place().starts_with("forge") && game.shows("Alarm"));
    let replaced = fs::read_to_string(folder.path().join("saves/hamlet/save.replaced-1.ron")).unwrap();
    assert!(replaced.contains("\"alarm\": Done"));
}

fn go_to_title(game: &mut TestGame) {
    game.click_on("Menu (Esc)");
    game.click_on("Title screen");
}

fn count(game: &mut TestGame, words: &str) -> usize {
    game.texts().iter().filter(|(text, _)| text.contains(words)).count()
}

#[test]
fn a_game_that_a_new_one_has_replaced_is_listed_with_its_checkpoints_and_can_be_played_on() {
    let (mut game, _folder) = new_game(hamlet(&[]));
    // Three games of three quests make more checkpoints than one game keeps.
    for _ in 0..3 {
        follow_links_to_the_end(&mut game);
        go_to_title(&mut game);
        game.click_on("New game");
        game.click_on("Begin again");
    }
    game.walk_to(3, 2);
    go_to_title(&mut game);
    game.click_on("Saved games");
    assert_eq!((count(&mut game, "Put aside"), count(&mut game, "After ")), (3, 9));

    let first = game.texts().into_iter().filter(|(text, _)| text.contains("Put aside"));
    let (_, first) = first.min_by(|a, b| a.1.min.y.total_cmp(&b.1.min.y)).unwrap();
    game.click(first.center());
    assert!(game.links().is_empty() && game.shows("Level 2"));
    go_to_title(&mut game);
    game.click_on("Saved games");
    assert_eq!((count(&mut game, "Put aside"), count(&mut game, "After ")), (3, 9));
    game.click_on("Put aside: The Green, level 1");
    assert_eq!(game.place(), "green:3,2");
}

#[test]
fn a_game_that_may_not_replace_the_save_is_kept_beside_it() {
    let newer = "(version: 99)";
    for is_second_copy in [true, false] {
        let folder = tempdir().unwrap();
        let save = folder.path().join("saves/hamlet/save.ron");
        let mut first = begin(in_english(&folder));
        first.wait_for_file(&save);
        let first = is_second_copy.then_some(first);
        if !is_second_copy {
            fs::write(&save, newer).unwrap();
        }
        let (before, mut game) = (fs::read(&save).unwrap(), in_english(&folder));
        game.click_on(if is_second_copy { "Continue" } else { "New game" });
        game.walk_to(1, 3);
        game.close_window();
        drop(game);
        assert_eq!(fs::read(&save).unwrap(), before);
        drop(first);

        let mut game = in_english(&folder);
        game.click_on("Saved games");
        game.click_on("Put aside: The Green, level 1");
        assert_eq!(game.place(), "green:1,3");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn leaving_a_game_that_cannot_be_saved_asks_first() {
    let (mut game, folder) = new_game(hamlet(&[]));
    let saves = folder.path().join("saves/hamlet");
    game.wait_for_file(&saves.join("save.ron"));
    std::os::unix::fs::symlink("/dev/full", saves.join("save.draft.ron")).unwrap();
    game.walk_to(3, 2);
    game.click_on("Menu (Esc)");
    for button in ["Quit", "Title screen"] {
        game.click_on(button);
        assert!(game.shows("The disk is full") && game.shows("Leave anyway"), "{button}");
        game.click_on("Back");
    }
    game.app.world_mut().write_message(bevy::window::WindowCloseRequested { window: game.window });
    game.frames(4);
    assert!(game.app.should_exit().is_none() && game.shows("Leave anyway"));

    fs::remove_file(saves.join("save.draft.ron")).unwrap();
    let (_, again) = game.texts().into_iter().find(|(text, _)| text == "Try again").unwrap();
    game.point_at(again.center());
    game.button(bevy::input::ButtonState::Pressed);
    game.button(bevy::input::ButtonState::Released);
    game.until(|game| game.app.should_exit().is_some());
    assert!(fs::read_to_string(saves.join("save.ron")).unwrap().contains("at: (3, 2)"));
}

#[test]
fn saves_follow_a_world_that_is_moved_or_given_an_id_but_not_one_that_is_copied() {
    let root = tempdir().unwrap();
    let write = |folder: &str, id: &str| {
        fs::create_dir_all(root.path().join(folder)).unwrap();
        for (name, text) in hamlet_files(&[(r#"id: "hamlet","#, id)]) {
            fs::write(root.path().join(folder).join(name), text).unwrap();
        }
    };
    fs::write(root.path().join("settings.ron"), "(version: 1, language: Some(English))").unwrap();
    let open = |folder: &str| TestGame::watching_with_data(&root.path().join(folder), root.path());
    let walk_on = |folder: &str, from: &str, (u, v)| {
        let mut game = open(folder);
        game.click_on(if from == "green:1,1" { "New game" } else { "Continue" });
        assert_eq!(game.place(), from);
        game.walk_to(u, v);
        game.close_window();
    };
    write("first", "");
    walk_on("first", "green:1,1", (3, 2));
    write("copy", "");
    assert!(!open("copy").shows("Continue") && !open("copy").shows("Saved games"));
    fs::rename(root.path().join("first"), root.path().join("moved")).unwrap();
    walk_on("moved", "green:3,2", (1, 3));
    write("moved", r#"id: "named","#);
    walk_on("moved", "green:1,3", (3, 2));

    // A new world from the same template is offered no Continue, and a damaged save hides no other.
    write("fresh", r#"id: "fresh","#);
    assert!(!open("fresh").shows("Continue"));
    write("last", "");
    for folder in root.path().join("saves").read_dir().unwrap() {
        fs::write(folder.unwrap().path().join("save.ron"), "damaged").unwrap();
    }
    assert!(open("last").shows("Saved games"));
}

#[test]
fn an_earlier_save_is_read_at_the_moment_of_the_click() {
    let (mut game, folder) = new_game(hamlet(&[]));
    game.walk_to(3, 2);
    go_to_title(&mut game);
    game.click_on("New game");
    game.click_on("Begin again");
    go_to_title(&mut game);
    game.click_on("Saved games");
    // Another copy of the program plays on in that file.
    for file in folder.path().join("saves/hamlet").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        fs::write(&file, fs::read_to_string(&file).unwrap().replace("at: (3, 2)", "at: (1, 3)")).unwrap();
    }
    game.click_on("Put aside: The Green, level 1");
    assert_eq!(game.place(), "green:1,3");
}
