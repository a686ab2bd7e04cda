//! The designer's panel.

use std::{fs, path::Path};

use super::*;

fn polar_post(data: &Path) -> TestGame {
    let world = Path::new(env!("CARGO_MANIFEST_DIR")).join("worlds/polar-post");
    let mut game = begin(TestGame::watching_with_data(&world, data));
    game.press(KeyCode::F2, Key::F2);
    game.frames(2);
    game
}

fn line_of(file: &str, text: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("worlds/polar-post").join(file);
    format!(
        "({file}:{})",
        1 + fs::read_to_string(path).unwrap().lines().position(|line| line.contains(text)).unwrap()
    )
}

fn saves(data: &Path) -> Vec<Vec<u8>> {
    let files = fs::read_dir(data.join("saves/polar-post")).unwrap().flatten();
    files
        .filter(|file| file.path().extension().is_some_and(|it| it == "ron"))
        .map(|file| fs::read(file.path()).unwrap())
        .collect()
}

#[test]
fn it_says_which_condition_of_someone_fails_and_follows_a_change_of_flag() {
    let data = tempdir().unwrap();
    let mut game = polar_post(data.path());
    let stage = game.get::<Stage>().clone();
    let home = stage.character("sela").unwrap().home;
    let sela = game.on_screen(home.centre().extend(0.4));
    game.click_on("Flags");
    game.click_on("night");
    game.point_at(sela);
    game.frames(3);
    assert!(
        game.shows(&format!(
            "Topic 1 is barred by `night` {}",
            line_of("story.ron", r#"(unless: ["night"], say: [("sela""#)
        )),
        "{:?}",
        game.texts()
    );
    game.click_on("night");
    game.point_at(sela);
    game.frames(3);
    assert!(game.shows("Topic 1 is the first that holds"));
}

#[test]
fn a_jump_plays_a_winning_line_and_no_change_reaches_the_saves() {
    let data = tempdir().unwrap();
    let mut game = polar_post(data.path());
    game.click_on("Items");
    game.click_on("+10");
    assert!(game.shows("trust: 10") && game.shows("not saved"));
    let before = saves(data.path());
    assert!(!before.is_empty() && !before.iter().any(|save| String::from_utf8_lossy(save).contains("trust")));

    game.click_on("Quests");
    game.click_on("4");
    let stage = game.get::<Stage>().clone();
    game.until(|game| {
        std::thread::sleep(std::time::Duration::from_millis(5));
        game.get::<Progress>().quests[0].step == 3
    });
    assert_eq!(game.get::<Progress>().carried(stage.item("trust").unwrap()), 2);
    assert!(game.place().starts_with("cape"));
    game.close_window();
    assert_eq!(saves(data.path()), before);
}

#[test]
fn it_is_absent_without_the_worlds_files() {
    let (mut game, _folder) = new_game(hamlet(&[]));

    game.press(KeyCode::F2, Key::F2);
    game.frames(2);
    assert!(!game.shows("Close (F2)"));
}
