//! What the game asks the mixer to play.

use std::sync::mpsc::{self, Receiver};

use bevy::{input::keyboard::Key, prelude::*};

use super::{new_game, test_game::TestGame};
use crate::{
    audio::{Mixer, MixerOrder},
    play::{Progress, testing::recipe},
    ui::Settings,
};

fn listen(game: &mut TestGame) -> Receiver<MixerOrder> {
    let (sender, receiver) = mpsc::channel();
    game.app.insert_resource(Mixer(sender));
    receiver
}

/// The files that have been played or looped since the last call.
fn heard(commands: &Receiver<MixerOrder>) -> String {
    let files = commands.try_iter().flat_map(|command| match command {
        MixerOrder::Play { file, .. } => vec![file],
        MixerOrder::Loops(loops) => loops.into_iter().map(|(file, _)| file).collect(),
        MixerOrder::ForgetFiles => Vec::new(),
    });
    files.map(|file| file.key() + " ").collect()
}

#[test]
fn footsteps_follow_the_ground_and_a_fight_has_its_own_music() {
    let legend = r#"(legend: {'.': (ground: "planks"), '~': (ground: "water")}, rows: ["~......."#;
    let (mut game, _folder) = new_game(recipe("A one-time boss", &[(r#"(rows: ["........"#, legend)]));
    let commands = listen(&mut game);
    game.frames(16);
    let at_rest = heard(&commands);
    assert!(
        ["road.ogg", "birds.ogg", "water.ogg"].iter().all(|file| at_rest.contains(file))
            && !at_rest.contains("step"),
        "{at_rest}"
    );

    game.press(KeyCode::Space, Key::Space);
    game.until(|game| game.get::<Progress>().quests[0].step == 1);
    let in_fight = heard(&commands);
    assert!(
        ["step_wood", "fight.ogg", "swing", "hit", "hurt", "quest.ogg"]
            .iter()
            .all(|file| in_fight.contains(file)),
        "{in_fight}"
    );
    game.frames(100);
    assert!(heard(&commands).contains("road.ogg"));
}

#[test]
fn nothing_is_played_at_no_volume() {
    let (mut game, _folder) = new_game(recipe("A one-time boss", &[]));
    let mut settings = game.app.world_mut().resource_mut::<Settings>();
    (settings.music_volume, settings.effects_volume) = (0, 0);
    game.frames(2);
    let commands = listen(&mut game);
    game.press(KeyCode::Space, Key::Space);
    game.until(|game| game.get::<Progress>().quests[0].step == 1);
    assert_eq!(heard(&commands), "");
}

#[test]
fn a_scene_that_names_no_sounds_has_those_of_its_present_mood() {
    let moods = r#"haven: (2, 2), moods: [(mood: Cave, requires: ["key"])],"#;
    let (mut game, _folder) = new_game(crate::play::testing::hamlet(&[("haven: (2, 2),", moods)]));
    let commands = listen(&mut game);
    let key = game.get::<crate::play::Stage>().flag("key").unwrap();
    game.frames(16);
    assert!(heard(&commands).contains("birds.ogg"));
    game.app.world_mut().resource_mut::<crate::play::WorldFlags>().insert(key);
    game.frames(16);
    let in_cave = heard(&commands);
    assert!(in_cave.contains("cave.ogg") && in_cave.contains("drips.ogg"), "{in_cave}");
}

#[test]
fn the_title_has_its_own_music() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = TestGame::new(recipe("Your own look", &[]), folder.path());
    let commands = listen(&mut game);
    game.frames(16);
    assert!(heard(&commands).contains("temple.ogg"));
    super::begin(game).frames(16);
    assert!(heard(&commands).contains("road.ogg"));
}

#[test]
fn food_sounds_as_if_eaten_only_when_it_is_eaten() {
    let story = r#"quests: [(id: "q", steps: [
        (goal: Talk("ann"), reward: (items: [("bun", 2)])), (goal: Deliver(item: "bun", to: "ann"))])]"#;
    let (mut game, _folder) = new_game(crate::play::testing::yard(story, ""));
    let commands = listen(&mut game);
    for steps_done in [1, 2] {
        game.press(KeyCode::Space, Key::Space);
        game.until(|game| game.get::<Progress>().quests[0].step >= steps_done);
    }
    assert!(!heard(&commands).contains("/eat"));
    // An unhurt hero eats only on the second click.
    let bun = game.get::<crate::play::Stage>().item("bun").unwrap();
    for _ in 0..2 {
        game.app.world_mut().write_message(crate::play::Intent::Use(bun));
        game.frames(2);
    }
    assert!(heard(&commands).contains("/eat"));
}
