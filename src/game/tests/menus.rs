//! The title, the settings and the world map.

use std::fs;

use super::*;
use crate::play::testing::fixture;

fn in_english(folder: &TempDir) -> Desk {
    fs::write(folder.path().join("settings.ron"), "(version: 1, language: Some(English))").unwrap();
    Desk::new(hamlet(&[]), folder.path())
}

#[test]
fn quitting_saves_and_continue_goes_on_from_there() {
    let (mut desk, folder) = new_game(hamlet(&[]));
    desk.click(desk.on_screen([3.5, 2.5, 0.0]));
    desk.until(|desk| desk.place() == "green:3,2");
    desk.click_on("Menu (Esc)");
    desk.click_on("Quit");

    let mut desk = in_english(&folder);
    desk.click_on("Continue");
    assert_eq!(desk.place(), "green:3,2");
}

#[test]
fn closing_the_window_saves() {
    let (mut desk, folder) = new_game(hamlet(&[]));
    desk.click(desk.on_screen([3.5, 2.5, 0.0]));
    desk.until(|desk| desk.place() == "green:3,2");
    desk.close_window();
    assert!(fs::read_to_string(folder.path().join("saves/hamlet/save.ron")).unwrap().contains("at: (3, 2)"));
}

#[test]
fn the_title_offers_the_previous_save_and_a_new_game_keeps_it() {
    let folder = tempdir().unwrap();
    let saves = folder.path().join("saves/hamlet");
    fs::create_dir_all(&saves).unwrap();
    fs::copy(fixture("v1/save.ron"), saves.join("save.previous.ron")).unwrap();
    fs::write(saves.join("save.ron"), "(vers").unwrap();
    let mut desk = in_english(&folder);
    assert!(desk.shows("save.damaged-1.ron") && desk.shows("Load the previous save"));
    desk.click_on("New game");
    desk.click_on("Begin again");
    assert_eq!(
        fs::read(saves.join("save.replaced-1.ron")).unwrap(),
        fs::read(fixture("v1/save.ron")).unwrap()
    );
}

#[test]
fn settings_from_version_1_load_and_a_change_lasts() {
    let folder = tempdir().unwrap();
    fs::copy(fixture("v1/settings.ron"), folder.path().join("settings.ron")).unwrap();
    let mut desk = Desk::new(hamlet(&[]), folder.path());
    assert_eq!((desk.get::<Settings>().interface_scale, desk.get::<Settings>().walking_speed), (110, 150));
    // Whether this machine has a Chinese font or not, the player is not left guessing.
    let is_chinese = desk.shows("设置");
    assert_ne!(is_chinese, desk.shows("No Chinese font"));
    desk.click_on(if is_chinese { "设置" } else { "Settings" });
    desk.click_on("English");
    desk.click_on("200%");

    let mut desk = Desk::new(hamlet(&[]), folder.path());
    assert!(desk.shows("New game"));
    assert!((crate::play::headless::Inspect::hero(desk.app.world_mut()).speed - 9.0).abs() < 1e-6);
}

#[test]
fn the_world_map_travels_to_a_scene_or_a_searched_name_and_explains_a_lock() {
    let (mut desk, _folder) = new_game(hamlet(&[]));
    let open_map = |desk: &mut Desk| desk.press(KeyCode::KeyM, Key::Character("m".into()));
    open_map(&mut desk);
    desk.click_on("Keep");
    desk.frames(2);
    assert!(desk.shows("The way from The Green to Keep is shut.\nAsk the smith."));

    open_map(&mut desk);
    desk.press(KeyCode::KeyS, Key::Character("s".into()));
    desk.press(KeyCode::KeyM, Key::Character("m".into()));
    assert!(desk.shows("Smith") && !desk.shows("Child"));
    desk.click_on("Smith");
    assert!(desk.shows("Heading for Smith") && desk.shows("Ahead: Wood > Forge"));
    desk.until(|desk| desk.get::<Dialogue>().is_open());
    assert_eq!(desk.place(), "forge:3,3");
}

#[test]
fn every_screen_fits_the_smallest_and_largest_windows_at_the_largest_scale() {
    let (mut desk, _folder) = new_game(hamlet(&[]));
    desk.app.world_mut().resource_mut::<Settings>().interface_scale = 125;
    for (width, height) in [(1024, 600), (3840, 2160)] {
        desk.resize(width, height);
        for button in [
            "Menu (Esc)",
            "Settings",
            "Back",
            "Controls",
            "Back",
            "World map",
            "Close (Esc)",
            "Title screen",
            "Continue",
        ] {
            desk.click_on(button);
            let window = Rect::new(0.0, 0.0, width as f32, height as f32);
            for (text, place) in desk
                .texts()
                .into_iter()
                .filter(|(text, _)| !["Child", "!", "Wood", "Herb"].contains(&text.as_str()))
            {
                assert_eq!(window.union(place), window, "`{text}` after `{button}`");
            }
        }
    }
}
