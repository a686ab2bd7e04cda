//! The game from the mouse and keyboard to what is on screen.

mod buttons;
mod controls;
mod hands;
mod images;
mod inspector;
mod journeys;
mod layout;
mod menus;
mod own_look;
mod parts;
mod picking;
mod reports;
mod saving;
mod scene;
mod screens;
mod slots;
mod sound;
mod story;
mod terrain;
mod test_game;

use super::{GamePlugin, Launch};
use crate::{
    play::{
        Dialogue, Errands, Progress, Stage,
        testing::{hamlet, hamlet_files},
    },
    ui::{Language, Settings},
    world::GameWorld,
};
use bevy::{input::keyboard::Key, prelude::*};
use tempfile::{TempDir, tempdir};
use test_game::TestGame;

/// A new game in English, whatever the machine's language.
fn begin(mut game: TestGame) -> TestGame {
    game.app.world_mut().resource_mut::<Settings>().language = Some(Language::English);
    game.frames(2);
    game.click_on("New game");
    if game.get::<Dialogue>().can_be_skipped() {
        game.press(KeyCode::Escape, Key::Escape);
        game.frames(2);
    }
    game
}

fn new_game(world: GameWorld) -> (TestGame, TempDir) {
    let folder = tempdir().unwrap();
    (begin(TestGame::new(world, folder.path())), folder)
}

fn follow_links_to_the_end(game: &mut TestGame) {
    game.set_ticks_a_frame(15);
    game.until(|game| {
        if game.get::<Dialogue>().is_open() {
            game.press(KeyCode::Space, Key::Space);
        } else if game.get::<Progress>().ending.is_some() {
            game.frames(1);
            game.click_on("Keep wandering");
        } else if game.get::<Errands>().current().is_none() {
            // From the bottom, so that side quests are not left until after the ending.
            let mut links = game.links();
            if game.shows("Nobody knows where") {
                links.truncate(1);
            }
            let Some(link) = links.pop() else { return true };
            game.click(link);
        }
        false
    });
}

#[test]
fn a_program_that_turns_saves_on_continues_where_it_stopped() {
    let folder = tempdir().unwrap();
    let start =
        || TestGame::with(|app| _ = app.add_plugins(GamePlugin::new(hamlet(&[])).with_saves(folder.path())));
    let mut game = begin(start());
    game.walk_to(3, 2);
    game.close_window();
    drop(game);

    let saves = std::fs::read_dir(folder.path().join("saves")).unwrap().next().unwrap().unwrap().path();
    let previous = std::fs::read(saves.join("save.previous.ron")).unwrap();
    let mut game = start();
    game.app.world_mut().resource_mut::<Settings>().language = Some(Language::English);
    game.frames(2);
    game.click_on("Continue");
    assert_eq!(game.place(), "green:3,2");
    game.close_window();
    assert_eq!(std::fs::read(saves.join("save.previous.ron")).unwrap(), previous, "nothing has changed");
}

#[test]
fn a_packed_game_has_its_own_title_and_saves() {
    let folder = tempdir().unwrap();
    let mut game = TestGame::launch(Launch {
        world: hamlet(&[("version: 1,", r#"version: 1, name: "Small Beer","#)]),
        source: None,
        data_folder: Some(folder.path().into()),
        packed_id: Some("beer".into()),
        at: None,
        size: None,
    });
    assert!(game.shows("Small Beer") && !game.shows("Farwalk"));
    assert_eq!(game.app.world().get::<Window>(game.window).unwrap().title, "Small Beer");
    begin(game).wait_for_file(&folder.path().join("saves/beer/save.ron"));
}

#[test]
fn random_clicks_keys_and_window_sizes_do_no_harm() {
    use KeyCode::{Enter, Escape, F1, F3, F4, KeyA, KeyJ, KeyM, Space};
    let (mut game, _folder) = new_game(hamlet(&[]));
    let mut rng = fastrand::Rng::with_seed(11);
    for _ in 0..700 {
        match rng.u32(..20) {
            0 => game.resize(rng.u32(..3) * 640, rng.u32(..3) * 360),
            1..=2 => game.resize(1280, 720),
            3..=5 => {
                game.press(rng.choice([Enter, Escape, Escape, F1, F3, F4, Space]).unwrap(), Key::Dead(None));
            }
            6..=8 => {
                let (code, letter) =
                    rng.choice([(KeyA, "a"), (KeyCode::KeyF, "f"), (KeyJ, "j"), (KeyM, "m")]).unwrap();
                game.press(code, Key::Character(letter.into()));
            }
            9 => game.tap(rng.choice(GamepadButton::all()).unwrap()),
            10..=12 => {
                let Some((_, place)) = rng.choice(game.texts()) else { continue };
                game.click(place.center());
            }
            _ => game.click(Vec2::new(rng.f32() * 1280.0, rng.f32() * 720.0)),
        }
        game.frames(rng.u32(..4));
    }

    game.app.insert_resource(Settings { language: Some(Language::English), ..default() });
    game.resize(1280, 720);
    game.until(|game| {
        let is_at_title = game.shows("Farwalk");
        game.press(if is_at_title { Enter } else { Escape }, Key::Escape);
        game.shows("Paused")
    });
    game.click_on("Return to the game");
    game.set_ticks_a_frame(15);
    game.until(|game| {
        game.press(Space, Key::Space);
        game.shows("The End") || game.links().is_empty()
    });
}

#[test]
fn an_edit_shows_with_the_hero_where_he_was_and_a_broken_one_leaves_the_world_playing() {
    let folder = tempdir().unwrap();
    let write = |edits: &[(&str, &str)]| {
        for (name, text) in hamlet_files(edits) {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
    };
    let wait_to_see = |game: &mut TestGame, words| {
        game.until(|game| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            game.shows(words)
        });
    };
    write(&[]);
    let mut game = begin(TestGame::watching(folder.path()));
    game.walk_to(3, 2);

    write(&[("The Green", "The Common")]);
    wait_to_see(&mut game, "The Common");
    assert_eq!(game.place(), "green:3,2");

    write(&[(r#"to: "forge""#, r#"to: "froge""#)]);
    wait_to_see(&mut game, "world.ron:14: unknown scene `froge` (did you mean `forge`?)");
    game.walk_to(1, 3);

    write(&[]);
    wait_to_see(&mut game, "The Green");
    assert!(!game.shows("froge"));
}
