//! Saves: what they keep, and what they survive.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
};

use bevy::prelude::*;

use super::{autosave::stop_saving, folder::SaveFolder, slot::SaveSlot, *};
use crate::{
    play::{
        Intent, Progress, SceneChanged, StoryEvent, TravelPlugin, WorldFlags,
        headless::Inspect,
        testing::{Game, fixture, hamlet},
    },
    story::QuestState,
    world::GameWorld,
};

fn read(folder: &Path) -> Snapshot {
    Store::new(folder, "save").open().unwrap().contents.unwrap()
}

fn saving_into(folder: &Path, mut game: Game) -> Game {
    let folder = SaveFolder::new(folder);
    let latest = folder.game().open().unwrap().contents.map(|game| folder.latest_file(game));
    game.app.insert_resource(SaveSlot::open(&folder, folder.lock(), latest.as_ref()).0);
    game
}

fn kept_save() -> Snapshot {
    ron::from_str(&fs::read_to_string(fixture("v1/save.ron")).unwrap()).unwrap()
}

fn loaded_into(world: GameWorld) -> Game {
    let mut game = Game::new(world);
    kept_save().restore(game.app.world_mut());
    game
}

/// A folder in which two different games have been saved in turn.
fn two_saves() -> (tempfile::TempDir, Store, Snapshot) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(folder.path(), "save");
    store.write(&kept_save()).unwrap();
    let latest = Snapshot::new_game(&hamlet(&[]));
    store.write(&latest).unwrap();
    (folder, store, latest)
}

#[test]
fn the_story_ends_the_same_when_reloaded_at_every_step_and_in_mid_journey() {
    let travel = TravelPlugin::new(GameWorld::built_in());
    let mut straight = Game::with(travel.clone());
    straight.finish_story();

    let folder = tempfile::tempdir().unwrap();
    let start = || {
        let mut game = Game::with(travel.clone());
        game.app.insert_resource(crate::play::Difficulty::Story);
        game
    };
    let (mut game, mut loads) = (saving_into(folder.path(), start()), 0);
    while game.play_on() {
        // The game has just saved by itself.
        let changed_scene = !game.app.world().just_sent::<SceneChanged>().is_empty();
        if changed_scene || game.events.iter().any(|event| matches!(event, StoryEvent::StepFinished { .. })) {
            // A hero who has begun to cast a warp is saved at its landing.
            let world = game.world();
            let place = world.place_name(game.app.world_mut().hero().settled_place(&world));
            let before = (place, game.get::<Progress>().clone());
            drop(game);
            game = saving_into(folder.path(), start());
            read(folder.path()).restore(game.app.world_mut());
            assert_eq!((game.place(), game.get::<Progress>().clone()), before);
            loads += 1;
            assert!(loads < 2000, "the story does not end");
        }
    }
    let (reloaded, straight) = (game.get::<Progress>(), straight.get::<Progress>());
    assert!(straight.ending.is_some());
    assert_eq!((reloaded.ending, &reloaded.quests), (straight.ending, &straight.quests));
}

#[test]
fn a_version_1_save_loads_whole_and_its_journey_resumes() {
    let mut game = loaded_into(hamlet(&[]));
    let saved_again = Snapshot::take(game.app.world_mut());
    let (world, edition, facing, journal) = (None, None, None, None);
    let as_version_1 =
        Snapshot { version: 1, world, edition, facing, journal, quests: kept_save().quests, ..saved_again };
    assert_eq!(as_version_1, kept_save());
    assert_eq!((game.steps_done("errand"), game.steps_done("treat")), (1, 2));
    assert_eq!((game.place().as_str(), game.carried("tusk")), ("wood:6,2", 2));
    game.send(Intent::Resume);
    game.until_idle();
    assert_eq!(game.get::<Progress>().quest(game.quest("errand")), QuestState { step: 2, count: 0 });
}

#[test]
fn a_save_loads_after_a_wall_is_put_on_or_around_the_hero() {
    let wood = r#"triggers: [(id: "west""#;
    let block = |at, size| format!("(at: {at}, size: {size}, height: (0, 1), colour: (9, 9, 9)),");
    let on = format!("blocks: [{}], {wood}", block("(6, 2)", "(1, 1)"));
    let mut game = loaded_into(hamlet(&[(wood, &on)]));
    assert_eq!(game.place(), "wood:6,1");

    let ring = [("(5, 1)", "(3, 1)"), ("(5, 3)", "(3, 1)"), ("(5, 2)", "(1, 1)"), ("(7, 2)", "(1, 1)")];
    let around = format!("blocks: [{}], {wood}", ring.map(|(at, size)| block(at, size)).concat());
    let mut game = loaded_into(hamlet(&[(wood, &around)]));
    assert_eq!(game.place(), "wood:6,0");
    game.finish_story();
}

#[test]
fn a_save_loads_after_its_scene_and_quest_are_removed_and_loses_neither_quest_nor_item() {
    let mut game = loaded_into(hamlet(&[
        ("\"wood\"", "\"copse\""),
        ("\"errand\"", "\"chore\""),
        ("\"tusk\"", "\"horn\""),
    ]));
    assert_eq!(game.place(), "green:2,2");
    let saved_again = Snapshot::take(game.app.world_mut());
    game.send(Intent::Resume);

    let mut game = Game::new(hamlet(&[]));
    saved_again.restore(game.app.world_mut());
    assert_eq!((game.get::<Progress>().quest(game.quest("errand")).count, game.carried("tusk")), (2, 2));
}

#[test]
fn a_damaged_save_is_set_aside_and_the_previous_one_offered() {
    let (folder, store, latest) = two_saves();
    for (number, damage) in [(1, "(version: 1, sce"), (2, "")] {
        fs::write(folder.path().join("save.ron"), damage).unwrap();
        let found = store.open::<Snapshot>().unwrap();
        assert_eq!(found.contents, Some(kept_save()));
        assert_eq!(found.damaged, Some(folder.path().join(format!("save.damaged-{number}.ron"))));
        store.write(&latest).unwrap();
    }
    assert_eq!(fs::read_to_string(folder.path().join("save.damaged-1.ron")).unwrap(), "(version: 1, sce");
}

#[test]
fn a_newer_save_is_refused_and_left_untouched() {
    let (folder, store, latest) = two_saves();
    let (path, newer) = (folder.path().join("save.ron"), "(version: 4, wings: true)");
    fs::write(&path, newer).unwrap();
    assert!(matches!(store.open::<Snapshot>(), Err(StoreError::Newer(_))));
    assert!(matches!(store.write(&latest), Err(StoreError::Newer(_))));
    assert!(matches!(store.retire::<Snapshot>(), Err(StoreError::Newer(_))));
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported_and_play_goes_on() {
    let (folder, _, latest) = two_saves();
    std::os::unix::fs::symlink("/dev/full", folder.path().join("save.draft.ron")).unwrap();
    let mut game = saving_into(folder.path(), Game::new(hamlet(&[])));
    game.send(game.link(game.quest("errand")));
    game.until(|game| {
        game.get::<Messages<SaveFailed>>()
            .iter_current_update_messages()
            .any(|failed| failed.0.is_full_disk())
    });
    game.until_idle();
    assert_eq!((game.place().as_str(), read(folder.path())), ("forge:3,3", latest));
}

#[test]
fn saves_with_random_damage_load_or_are_set_aside() {
    const PIECES: [&str; 10] =
        ["", "(", "]", "\"", "-1", "0", "4294967295", "2147483647", "-2147483648", "Done"];
    let text = fs::read_to_string(fixture("v1/save.ron")).unwrap();
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(7));
    let (mut game, mut loaded) = (Game::new(hamlet(&[])), 0);
    let digits: Vec<_> =
        text.match_indices(|letter: char| letter.is_ascii_digit()).map(|(at, _)| at).collect();
    for _ in 0..400 {
        let at = if rng.bool() { digits[rng.usize(..digits.len())] } else { rng.usize(..text.len()) };
        let damaged = [&text[..at], PIECES[rng.usize(..PIECES.len())], &text[at + 1..]].concat();
        fs::write(folder.path().join("save.ron"), &damaged).unwrap();
        let Ok(found) = Store::new(folder.path(), "save").open::<Snapshot>() else { continue };
        assert_ne!(found.contents.is_some(), found.damaged.is_some(), "{damaged}");
        if let Some(snapshot) = found.contents {
            snapshot.restore(game.app.world_mut());
            game.send(Intent::Resume);
            game.ticks(20);
            let place = game.app.world_mut().hero_place();
            assert!(game.world().is_floor(place), "{damaged}");
            loaded += 1;
        }
    }
    assert!((40..360).contains(&loaded), "{loaded} loaded, so one outcome was barely tried");
}

/// The test runs itself as a child, which saves without pause until it is killed.
#[test]
fn a_whole_save_loads_after_each_of_200_kills_in_mid_save() {
    const CHILD_FOLDER: &str = "FARWALK_TEST_SAVE_INTO";
    let game = kept_save();
    if let Some(folder) = std::env::var_os(CHILD_FOLDER) {
        let store = Store::new(Path::new(&folder), "save");
        store.write(&game).unwrap();
        eprintln!("saving");
        // Bounded, in case the parent dies first.
        return (0..100_000).for_each(|_| store.write(&game).unwrap());
    }
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(3));
    let this_test = std::thread::current().name().unwrap().to_owned();
    for _ in 0..200 {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args([&this_test, "--exact", "--nocapture"]).env(CHILD_FOLDER, folder.path());
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        assert_eq!(BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap(), "saving");
        std::thread::sleep(std::time::Duration::from_micros(rng.u64(..4000)));
        child.kill().unwrap();
        child.wait().unwrap();
        let found = Store::new(folder.path(), "save").open::<Snapshot>().unwrap();
        assert_eq!((found.contents.as_ref(), found.damaged), (Some(&game), None));
    }
}

#[test]
fn a_change_is_written_within_20_seconds_and_no_change_is_not_written_again() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = saving_into(folder.path(), Game::new(hamlet(&[])));
    game.send(Intent::WalkTo(crate::iso::Ground::new(4, 1)));
    game.ticks(64 * 21);
    // The write is on another thread.
    game.until(|_| {
        std::thread::sleep(std::time::Duration::from_millis(1));
        folder.path().join("save.ron").exists()
    });
    assert_eq!(read(folder.path()).at, (4, 1).into());
    game.ticks(64 * 45);
    save_and_wait(game.app.world_mut()).unwrap();
    assert!(!folder.path().join("save.previous.ron").exists());
}

#[test]
fn an_app_that_ends_with_no_app_exit_has_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = saving_into(folder.path(), Game::new(hamlet(&[])));
    game.send(Intent::WalkTo(crate::iso::Ground::new(4, 1)));
    game.ticks(64 * 2);
    assert!(!folder.path().join("save.ron").exists());
    // This is all that Bevy does after a render error, or Cmd+Q on macOS.
    game.app.world_mut().clear_all();
    assert_eq!(read(folder.path()).at, (4, 1).into());
}

#[test]
fn a_flag_that_a_program_has_cleared_stays_cleared_and_one_that_a_designer_has_added_is_set() {
    let mut game = Game::new(hamlet(&[]));
    game.finish_story();
    let key = game.world().flag("key").unwrap();
    game.app.world_mut().resource_mut::<WorldFlags>().remove(key);

    let mut loaded = Game::new(hamlet(&[(r#"flags: ["key"]"#, r#"flags: ["key", "fame"]"#)]));
    Snapshot::take(game.app.world_mut()).restore(loaded.app.world_mut());
    let world = loaded.world();
    assert_eq!(
        loaded.get::<WorldFlags>().iter().map(|flag| world.flag_name(flag)).collect::<Vec<_>>(),
        ["fame"]
    );
}

#[test]
fn a_checkpoint_is_kept_from_each_of_the_last_five_quests() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = saving_into(folder.path(), Game::new(GameWorld::built_in()));
    game.finish_story();
    stop_saving(game.app.world_mut());

    let world = game.world();
    let finished = game.events.iter().rev().filter_map(|event| match *event {
        StoryEvent::QuestFinished(quest) => Some(world[quest].id.clone()),
        _ => None,
    });
    let kept =
        SaveFolder::new(folder.path()).earlier_saves().into_iter().filter_map(|file| file.game.after_quest);
    assert_eq!(kept.collect::<Vec<_>>(), finished.take(5).collect::<Vec<_>>());
    let names = fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().file_name());
    assert_eq!(names.filter(|name| name.to_string_lossy().starts_with("checkpoint")).count(), 5);
}
