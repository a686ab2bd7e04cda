//! Loading gives back the game that was saved, and changes it only to get past an edit of the world.

use bevy::prelude::*;
use fastrand::Rng;

use super::{store::to_text, *};
use crate::{
    iso::Ground,
    play::{
        Dialogue, Fighter, Intent, Progress, SpawnedActor, Walker, WorldFlags,
        headless::Inspect,
        monkey::random_intent,
        testing::{Game, fixture},
    },
    prove::tests::generate,
    world::GameWorld,
};

/// Ann and Bo are in the scene `a`. The scene `b` has straw and a lock, and its way out needs `lock`.
fn jail(story: &str, lock: &str) -> GameWorld {
    let world = format!(
        r#"(version: 1, start: (scene: "a", at: (0, 1)), story: ["story.ron"], scenes: [
        (id: "a", map: "a.ron", portals: [(trigger: "in", to: "b", at: (1, 1))]),
        (id: "b", map: "b.ron", portals: [(trigger: "out", to: "a", at: (1, 1), requires: [{lock}])])])"#
    );
    let story = format!(
        r#"(items: [(id: "coin"), (id: "pin"), (id: "pass")],
        characters: [(id: "ann", figure: "elder"), (id: "bo", figure: "monk")], {story})"#
    );
    let rows = r#"rows: ["........", "........", "........"]"#;
    let a = format!(
        r#"({rows}, triggers: [(id: "in", at: (7, 2))], characters: [(id: "ann", at: (3, 0)), (id: "bo", at: (6, 0))])"#
    );
    let objects =
        if story.contains("straw") { r#"(id: "straw", at: (2, 0)), (id: "lock", at: (6, 0))"# } else { "" };
    let b = format!(r#"({rows}, triggers: [(id: "out", at: (7, 1))], objects: [{objects}])"#);
    GameWorld::from_files([("world.ron", world), ("story.ron", story), ("a.ron", a), ("b.ron", b)]).unwrap()
}

const ARREST: &str =
    r#"(goal: Talk("ann"), reward: (items: [("coin", 10)], move_to: (scene: "b", at: (1, 1))))"#;

fn arrested(world: GameWorld) -> Game {
    let mut game = Game::new(world);
    game.follow("q");
    game.ticks(4);
    assert_eq!(game.place(), "b:1,1");
    game
}

/// Saves `game` as text, and loads that into a new app.
fn continued(game: &mut Game, world: GameWorld) -> Game {
    let text = to_text(&Snapshot::take(game.app.world_mut())).unwrap();
    let mut loaded = Game::new(world);
    ron::from_str::<Snapshot>(&text).unwrap().restore(loaded.app.world_mut());
    loaded.events.clear();
    loaded
}

#[test]
fn a_hero_who_is_shut_in_stays_there_until_an_edit_and_then_moves_only_if_that_lets_him_finish() {
    let story = |last: &str| format!(r#"quests: [(id: "q", steps: [{ARREST}, {last}])]"#);
    let (talk, deliver) =
        (story(r#"(goal: Talk("bo"))"#), story(r#"(goal: Deliver(item: "pin", to: "bo"))"#));
    let mut game = arrested(jail(&talk, r#""never""#));
    assert_eq!(continued(&mut game, jail(&talk, r#""never""#)).place(), "b:1,1");
    assert_eq!(continued(&mut game, jail(&talk, r#""still-never""#)).place(), "a:0,1");
    assert_eq!(continued(&mut game, jail(&deliver, r#""never""#)).place(), "b:1,1");
}

#[test]
fn an_edit_leaves_the_hero_in_a_puzzle_that_takes_several_moves() {
    let story = format!(
        r#"objects: [(id: "straw", prop: "chest", topics: [(once: "searched", reward: (items: [("pin", 1)]))]),
            (id: "lock", prop: "lever_off", topics: [(requires: ["has:pin"], reward: (flags: ["open"]))])],
        quests: [(id: "q", steps: [{ARREST}, (goal: Talk("bo"))])]"#
    );
    let mut game = arrested(jail(&story, ""));
    assert_eq!(continued(&mut game, jail(&story, r#""open""#)).place(), "b:1,1");
}

#[test]
fn an_area_gives_or_takes_once_whether_the_game_is_saved_during_its_line_or_after_it() {
    for (reward, coins) in [("take", 7), ("items", 13)] {
        let story = format!(
            r#"areas: [(scene: "b", say: [("", "Three coins.")], reward: ({reward}: [("coin", 3)]))],
            quests: [(id: "q", steps: [{ARREST}, (goal: Talk("bo"))])]"#
        );
        let mut game = arrested(jail(&story, ""));
        assert!(game.get::<Dialogue>().is_open());
        // The last load is into a world that has been edited.
        for lock in ["", "", r#""level:1""#] {
            game = continued(&mut game, jail(&story, lock));
            game.ticks(4);
            game.read_to_the_end();
            assert_eq!(game.carried("coin"), coins, "{reward}");
        }
    }
}

#[test]
fn an_area_whose_line_was_on_screen_still_gives_its_key_after_an_edit() {
    let story = |before: &str, line: &str| {
        format!(
            r#"areas: [{before} (scene: "b", say: [("", "{line}")], reward: (flags: ["key"]))],
            quests: [(id: "q", steps: [{ARREST}, (goal: Talk("bo"))])]"#
        )
    };
    let mut game = arrested(jail(&story("", "A key."), r#""key""#));
    let elsewhere = r#"(scene: "a", requires: ["level:9"], say: [("", "Wind.")]),"#;
    for edited in [story(" ", "A key."), story("", "A rusty key."), story(elsewhere, "A key.")] {
        let mut loaded = continued(&mut game, jail(&edited, r#""key""#));
        loaded.ticks(4);
        assert!(loaded.place() == "b:1,1" && loaded.get::<Dialogue>().is_open(), "{edited}");
        loaded.finish_story();
    }
}

#[test]
fn a_reload_that_changes_no_text_is_no_edit() {
    let world =
        || jail(&format!(r#"quests: [(id: "q", steps: [{ARREST}, (goal: Talk("bo"))])]"#), r#""never""#);
    let mut game = arrested(world());
    Snapshot::reload(game.app.world_mut(), &Game::new(world()).world());
    assert_eq!(continued(&mut game, world()).place(), "b:1,1");
}

#[test]
fn a_conversation_that_the_player_has_left_does_not_open_again() {
    let story =
        format!(r#"quests: [(id: "q", steps: [{ARREST}, (goal: Reach(scene: "b"), say: [("", "Damp.")])])]"#);
    let mut game = arrested(jail(&story, ""));
    game.send(Intent::Leave);
    let mut game = continued(&mut game, jail(&story, ""));
    game.ticks(4);
    assert!(!game.get::<Dialogue>().is_open());
    game.finish_story();
}

#[test]
fn a_wounded_monster_keeps_its_wounds() {
    let world = || crate::play::testing::recipe("A one-time boss", &[]);
    let wounds = |game: &mut Game| {
        let app = game.app.world_mut();
        let mut monsters = app.query_filtered::<&Fighter, With<SpawnedActor>>();
        monsters.iter(app).map(|monster| monster.max_health - monster.health).sum::<u32>()
    };
    let mut game = Game::new(world());
    while wounds(&mut game) == 0 {
        assert!(game.play_on());
    }
    let mut loaded = continued(&mut game, world());
    loaded.ticks(1);
    assert_eq!(wounds(&mut loaded), wounds(&mut game));
}

#[test]
fn what_a_reply_or_a_topic_gave_follows_its_new_name() {
    let by_reply = |gift: &str| {
        format!(
            r#"(goal: Talk("ann"), replies: [(text: "Yes.", reward: ({gift})), (text: "No.", then: Later)])"#
        )
    };
    let by_one_reply = |gift: &str| {
        format!(r#"(goal: Talk("ann"), replies: [(text: "Yes.", reward: ({gift})), (text: "No.")])"#)
    };
    let item = |name: &str| format!(r#"items: [("{name}", 1)]"#);
    let quest = |steps: &[&str]| format!(r#"quests: [(id: "q", steps: [{}])]"#, steps.join(","));
    let deliver = |name: &str| format!(r#"(goal: Deliver(item: "{name}", to: "bo"))"#);
    let there_and_back = [r#"(goal: Reach(scene: "b"))"#, r#"(goal: Talk("bo"))"#].join(",");
    let stories: [&dyn Fn(&str) -> GameWorld; 4] = [
        &|name| jail(&quest(&[&by_reply(&item(name)), &deliver(name)]), ""),
        &|name| jail(&quest(&[&by_one_reply(&item(name)), &deliver(name)]), ""),
        &|name| {
            jail(&quest(&[&by_reply(&format!("flags: [{name:?}]")), &there_and_back]), &format!("{name:?}"))
        },
        &|name| {
            let area = format!(r#"areas: [(scene: "a", once: "given", reward: ({}))]"#, item(name));
            jail(&format!("{area}, {}", quest(&[r#"(goal: Talk("ann"))"#, &deliver(name)])), "")
        },
    ];
    for story in stories {
        let mut game = Game::new(story("pin"));
        game.finish_step("q");
        assert_eq!(game.steps_done("q"), 1);
        continued(&mut game, story("pass")).finish_story();
    }
}

/// Everything about a game that a player can see or that the rules read.
fn observed(game: &mut Game) -> impl PartialEq + std::fmt::Debug + use<> {
    let app = game.app.world_mut();
    let hero = app.query_filtered::<(&Walker, &Fighter), With<crate::play::Hero>>().single(app).unwrap();
    let (facing, health) = (hero.0.facing, hero.1.health);
    (game.place(), facing, health, game.get::<Progress>().clone(), game.get::<WorldFlags>().0.clone())
}

/// Reads every line and leaves every question, until nothing more happens by itself.
fn settle(game: &mut Game) {
    for _ in 0..40 {
        let has_question = !game.get::<Dialogue>().choices().is_empty();
        game.send(if has_question { Intent::Leave } else { Intent::ReadOn });
    }
}

/// Whether the hero stands still, with nobody about to strike him and no conversation that he began himself.
fn is_at_rest(game: &mut Game) -> bool {
    let app = game.app.world_mut();
    let is_fighting = app.query::<&Fighter>().iter(app).any(|it| it.is_hostile || it.swing.is_some());
    let is_moving = app.hero().is_walking() || app.hero().crossing.is_some();
    let is_talking = game.get::<Dialogue>().is_open();
    !(is_fighting || is_moving || is_talking || game.get::<crate::play::Errands>().current().is_some())
}

#[test]
fn random_play_of_random_worlds_is_the_same_after_a_load_and_goes_on_the_same() {
    let seeds = std::env::var("FARWALK_SAVE_SEEDS").map_or(60, |seeds| seeds.parse().unwrap());
    let mut compared = 0;
    for seed in (0..seeds).chain(generate::FIRST_TIMED..generate::FIRST_TIMED + seeds / 2) {
        let (mut game, mut rng) = (Game::new(generate::world(seed)), Rng::with_seed(seed));
        let mut loaded = Game::new(generate::world(seed));
        for moment in 0..25 {
            let walk = Intent::WalkTo(Ground::new(rng.i32(0..7), 1));
            let intent = random_intent(game.app.world_mut(), &mut rng).filter(|_| rng.u8(..3) > 0);
            game.send(intent.unwrap_or(walk));
            game.ticks(rng.u32(..90));
            let saved = Snapshot::take(game.app.world_mut());
            ron::from_str::<Snapshot>(&to_text(&saved).unwrap()).unwrap().restore(loaded.app.world_mut());
            assert_eq!(Snapshot::take(loaded.app.world_mut()), saved, "seed {seed}, moment {moment}");

            // A reward that moves him into its own area never comes to rest.
            let has_moved = |game: &Game| {
                game.events.iter().any(|it| matches!(it, crate::play::StoryEvent::HeroMoved(_)))
            };
            if is_at_rest(&mut game) && !has_moved(&game) {
                assert_eq!(observed(&mut loaded), observed(&mut game), "seed {seed}, moment {moment}");
                settle(&mut game);
                settle(&mut loaded);
                assert_eq!(observed(&mut loaded), observed(&mut game), "seed {seed}, after moment {moment}");
                compared += 1;
            }
            game.events.clear();
        }
    }
    assert!(compared > 5 * seeds, "only {compared} games were played on");
}

#[test]
fn every_save_of_release_2_loads_whole_and_plays_to_an_ending() {
    let travel = crate::play::TravelPlugin::new(GameWorld::built_in());
    let files: Vec<_> =
        fixture("release-2/saves").read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    assert_eq!(files.len(), 20);
    for file in files {
        let save: Snapshot = read(&file).unwrap().unwrap();
        let mut game = Game::with(travel.clone());
        save.clone().restore(game.app.world_mut());
        let kept = |it: &Snapshot| {
            let story = (it.failed.clone(), it.heard.clone());
            (it.scene.clone(), it.at, it.xp, it.bag.clone(), it.worn.clone(), it.away.len(), story)
        };
        let now = Snapshot::take(game.app.world_mut());
        assert_eq!(kept(&now), kept(&save), "{}", file.display());
        // The story has since gained steps and flags. Each quest is still done, or on its step unless that was cut.
        assert!(now.flags.is_superset(&save.flags), "{}", file.display());
        for (name, saved) in &save.quests {
            let is_kept = match (saved, &now.quests[name]) {
                (
                    format::SavedQuest::At { step: old, steps: before, .. },
                    format::SavedQuest::At { step, steps, .. },
                ) => {
                    steps[*step].goal() == before[*old].goal()
                        || steps.iter().all(|it| it.goal() != before[*old].goal())
                }
                (saved, now) => saved == now,
            };
            assert!(is_kept, "{name} in {}", file.display());
        }
        game.finish_story();
        let (world, progress) = (game.world(), game.get::<Progress>());
        let mut endings = world.quests().filter(|(_, quest)| !quest.ending.is_empty());
        assert!(endings.any(|(id, _)| progress.is_done(&world, id)), "{}", file.display());
    }
}

#[test]
fn rounds_and_cooldowns_go_on_after_a_load() {
    let edits = [
        ("strolls: 2,", r#"rounds: [(scene: "green", at: (2, 6), rest: 60.0)],"#),
        ("quests: [", r#"skills: [(id: "whirl", power: 1.0, radius: 1, cooldown: 60.0)], quests: ["#),
    ];
    let mut game = Game::new(crate::play::testing::hamlet(&edits));
    let skill = game.world().story.skills.find("whirl").unwrap();
    game.app.world_mut().resource_mut::<crate::play::Cooldowns>().0.insert(skill, 60.0);
    game.ticks(64 * 20);
    Snapshot::take(game.app.world_mut()).restore(game.app.world_mut());
    game.ticks(64 * 5);
    let later = Snapshot::take(game.app.world_mut());
    assert_eq!(later.travellers["child"].at.1, crate::iso::Cell::new(2, 6));
    assert_eq!(later.cooldowns["whirl"].round() as u32, 35);
}
