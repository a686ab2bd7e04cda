//! The game from the mouse and keyboard to what is on screen.

mod desk;
mod menus;
mod scene;

use bevy::{input::keyboard::Key, prelude::*};
use desk::Desk;
use tempfile::{TempDir, tempdir};

use crate::{
    play::{
        Stage,
        story::{Dialogue, Errands, Progress},
        testing::{hamlet, hamlet_files},
    },
    ui::{Language, Settings},
    world::GameWorld,
};

/// A new game in English, whatever the machine's language.
fn begin(mut desk: Desk) -> Desk {
    desk.app.world_mut().resource_mut::<Settings>().language = Some(Language::English);
    desk.frames(2);
    desk.click_on("New game");
    desk
}

fn new_game(world: GameWorld) -> (Desk, TempDir) {
    let folder = tempdir().unwrap();
    (begin(Desk::new(world, folder.path())), folder)
}

fn follow_links_to_the_end(desk: &mut Desk) {
    desk.set_ticks_a_frame(15);
    desk.until(|desk| {
        if desk.get::<Dialogue>().is_open() {
            desk.press(KeyCode::Space, Key::Space);
        } else if desk.get::<Progress>().ending.is_some() {
            desk.frames(1);
            desk.click_on("Keep wandering");
        } else if desk.get::<Errands>().current().is_none() {
            // From the bottom, so that side quests are not left until after the ending.
            let Some(link) = desk.links().pop() else { return true };
            desk.click(link);
        }
        false
    });
}

#[test]
fn the_whole_story_is_played_through_the_trackers_links_alone() {
    #[derive(Resource, Default)]
    struct SawEnding(bool);

    let (mut desk, _folder) = new_game(GameWorld::built_in());
    desk.app.init_resource::<SawEnding>().add_systems(
        Last,
        |texts: Query<&Text>, mut saw: ResMut<SawEnding>| {
            saw.0 |= texts.iter().any(|text| text.0 == "The End");
        },
    );
    follow_links_to_the_end(&mut desk);
    let (world, progress) = (desk.get::<Stage>().world(), desk.get::<Progress>());
    assert!(world.story.quests.iter().all(|(quest, _)| progress.is_done(world, quest)));
    assert!(desk.get::<SawEnding>().0);
}

#[test]
fn random_clicks_keys_and_window_sizes_do_no_harm() {
    use KeyCode::{Enter, Escape, F1, F3, F4, KeyA, KeyM, Space};
    let (mut desk, _folder) = new_game(hamlet(&[]));
    let mut dice = fastrand::Rng::with_seed(11);
    for _ in 0..700 {
        match dice.u32(..20) {
            0 => desk.resize(dice.u32(..3) * 640, dice.u32(..3) * 360),
            1..=2 => desk.resize(1280, 720),
            3..=8 => desk.press(
                dice.choice([Enter, Escape, Escape, F1, F3, F4, KeyA, KeyM, Space]).unwrap(),
                Key::Character("a".into()),
            ),
            9..=12 => {
                let Some((_, place)) = dice.choice(desk.texts()) else { continue };
                desk.click(place.center());
            }
            _ => desk.click(Vec2::new(dice.f32() * 1280.0, dice.f32() * 720.0)),
        }
        desk.frames(dice.u32(..4));
    }

    desk.app.insert_resource(Settings { language: Some(Language::English), ..default() });
    desk.resize(1280, 720);
    desk.until(|desk| {
        let is_at_title = desk.shows("Farwalk");
        desk.press(if is_at_title { Enter } else { Escape }, Key::Escape);
        desk.shows("Paused")
    });
    desk.click_on("Return to the game");
    desk.set_ticks_a_frame(15);
    desk.until(|desk| {
        desk.press(Space, Key::Space);
        desk.shows("The End") || desk.links().is_empty()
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
    let wait_to_see = |desk: &mut Desk, words| {
        desk.until(|desk| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            desk.shows(words)
        });
    };
    write(&[]);
    let mut desk = begin(Desk::watching(folder.path()));
    desk.click(desk.on_screen([3.5, 2.5, 0.0]));
    desk.until(|desk| desk.place() == "green:3,2");

    write(&[("The Green", "The Common")]);
    wait_to_see(&mut desk, "The Common");
    assert_eq!(desk.place(), "green:3,2");

    write(&[(r#"to: "forge""#, r#"to: "froge""#)]);
    wait_to_see(&mut desk, "world.ron:14: unknown scene `froge` (did you mean `forge`?)");
    desk.click(desk.on_screen([1.5, 3.5, 0.0]));
    desk.until(|desk| desk.place() == "green:1,3");

    write(&[]);
    wait_to_see(&mut desk, "The Green");
    assert!(!desk.shows("froge"));
}
