//! Saves that are loaded after a designer has edited the story, and those of the first release.

use std::fs;

use super::*;
use crate::{
    nav::Planner,
    play::{
        Errand, Errands, Notice, Progress, Stage, TravelPlugin,
        testing::{Game, fixture},
    },
    story::{QuestState, StepKey},
    world::GameWorld,
};

const GET: &str = r#"(goal: Talk("elder"), reward: (items: [("letter", 1)]))"#;
const GIVE: &str = r#"(goal: Deliver(item: "letter", to: "guard"), reward: (xp: 10))"#;
const ELDER: &str = r#"(goal: Talk("elder"))"#;
const GUARD: &str = r#"(goal: Talk("guard"))"#;

/// The elder is in the scene `a` and the guard in `b`. The portals between them need `lock`.
fn world(steps: &[&str], lock: &str) -> GameWorld {
    let map = |who| {
        format!(
            r#"(rows: [".....", "....."], triggers: [(id: "t", at: (4, 0))], characters: [(id: "{who}", at: (0, 1))])"#
        )
    };
    let scene = |id, to| {
        format!(
            r#"(id: "{id}", map: "{id}.ron", portals: [(trigger: "t", to: "{to}", at: (2, 0), requires: [{lock}])])"#
        )
    };
    let scenes = [scene("a", "b"), scene("b", "a")].join(",");
    let story = format!(
        r#"(items: [(id: "letter")], characters: [(id: "elder", figure: "elder"), (id: "guard", figure: "guard")],
        quests: [(id: "q", steps: [{}])])"#,
        steps.join(",")
    );
    let files = [
        (
            "world.ron",
            format!(r#"(version: 1, start: (scene: "a", at: (2, 0)), story: ["s.ron"], scenes: [{scenes}])"#),
        ),
        ("s.ron", story),
        ("a.ron", map("elder")),
        ("b.ron", map("guard")),
    ];
    GameWorld::from_files(files).unwrap()
}

fn played(steps: &[&str], finished: usize) -> Game {
    let mut game = Game::new(world(steps, ""));
    (0..finished).for_each(|_| game.finish_step("q"));
    game
}

fn loaded(save: Snapshot, world: GameWorld) -> Game {
    let mut game = Game::new(world);
    save.restore(game.app.world_mut());
    game.notices.extend(crate::play::headless::Inspect::just_sent(game.app.world()));
    game
}

fn reload(game: &mut Game, steps: &[&str]) {
    Snapshot::reload(game.app.world_mut(), &Stage::new(Planner::new(world(steps, ""))));
    game.ticks(2);
}

#[test]
fn a_quest_stays_on_its_step_when_others_are_added_or_cut() {
    let save = Snapshot::take(played(&[GET, GIVE, ELDER, GUARD], 2).app.world_mut());
    let edits: [(&[&str], usize); 5] = [
        (&[ELDER, GET, GIVE, ELDER, GUARD], 3),
        (&[GET, GUARD, GIVE, ELDER, ELDER, GUARD], 3),
        (&[ELDER, GUARD], 0),
        (&[GET, GIVE, GUARD], 2),
        (&[GET, GIVE], 1),
    ];
    for (steps, finished) in edits {
        let mut game = loaded(save.clone(), world(steps, ""));
        assert_eq!(game.steps_done("q"), finished, "{steps:?}");
        game.finish_story();
    }
}

#[test]
fn a_step_that_is_cut_and_put_back_under_hot_reload_moves_nobody() {
    let steps = [GET, GIVE, ELDER, GUARD];
    for (finished, cut) in (1..4).flat_map(|finished| (0..4).map(move |cut| (finished, cut))) {
        let mut game = played(&steps, finished);
        let mut fewer = steps.to_vec();
        fewer.remove(cut);
        reload(&mut game, &fewer);
        reload(&mut game, &steps);
        assert_eq!(game.steps_done("q"), finished, "with step {cut} cut");
        game.finish_story();
    }
}

#[test]
fn a_step_that_is_met_does_not_end_by_itself_in_place_of_one_that_was_cut() {
    let steps = [GET, r#"(goal: Gather("letter", 1), reward: (xp: 5))"#, GIVE];
    let mut game = played(&steps, 1);
    game.ticks(2);
    reload(&mut game, &steps[..2]);
    reload(&mut game, &steps);
    assert_eq!((game.steps_done("q"), game.get::<Progress>().xp), (2, 5));

    reload(&mut game, &steps[..2]);
    game.finish_story();
}

#[test]
fn a_hero_stays_behind_a_door_that_has_shut_after_him() {
    let world = || {
        let world = r#"(version: 1, start: (scene: "a", at: (0, 0)), scenes: [(id: "a", map: "a.ron")])"#;
        let map = r#"(rows: ["....."], doors: [(id: "sluice", at: (2, 0), unless: ["flood"])])"#;
        GameWorld::from_files([("world.ron", world), ("a.ron", map)]).unwrap()
    };
    let mut save = Snapshot { edition: None, ..Snapshot::new_game(&world()) };
    save.at.x = 4;
    save.flags.insert("flood".into());
    assert_eq!(loaded(save, world()).place(), "a:4,0");
}

#[test]
fn a_journey_that_a_program_ordered_can_be_resumed_after_a_load() {
    let mut game = played(&[GUARD], 0);
    let far = game.world().world().place("b:0,0").unwrap();
    game.app.world_mut().write_message(crate::play::TravelOrder::To(far.into()));
    game.ticks(2);
    let game = loaded(Snapshot::take(game.app.world_mut()), world(&[GUARD], ""));
    assert_eq!(game.get::<Errands>().paused(), Some(&Errand::Go(far.into())));
}

#[test]
fn a_save_of_version_1_is_finishable_whichever_step_its_count_now_falls_on() {
    for step in 0..7 {
        let text = format!(
            r#"(version: 1, scene: "a", at: (2, 0), health: 60, xp: 0, haven: None, flags: [], bag: {{}},
            quests: {{"q": At(step: {step}, count: 0)}}, ending: None, errand: None, away: [])"#
        );
        loaded(ron::from_str(&text).unwrap(), world(&[ELDER, GET, GUARD, GIVE, ELDER], "")).finish_story();
    }
}

#[test]
fn a_hero_behind_a_new_gate_is_moved_only_if_his_quest_is_on_the_other_side() {
    let steps = [GET, GIVE, GUARD, ELDER];
    for (finished, scene, notices) in [(2, "b:", vec![]), (3, "a:", vec![Notice::Rescued])] {
        let save = Snapshot::take(played(&steps, finished).app.world_mut());
        let mut game = loaded(save, world(&steps, r#""pass""#));
        assert!(game.place().starts_with(scene));
        assert_eq!(game.notices, notices);
    }
}

#[test]
fn a_hero_who_is_shut_in_stays_there_if_he_can_open_the_way_himself() {
    let cases = [
        ("open", r#"spawns: [(monster: "crab", at: (6, 0))]"#, "a:4,0"),
        ("has:key", r#"objects: [(id: "nail", at: (6, 0))]"#, "a:4,0"),
        ("pressed", "objects: []", "a:4,0"),
        ("open", r#"objects: [(id: "nail", at: (6, 0))]"#, "a:0,0"),
    ];
    for (lock, contents, place) in cases {
        let world = r#"(version: 1, start: (scene: "a", at: (0, 0)), story: ["s.ron"], scenes: [(id: "a", map: "a.ron")])"#;
        let story = r#"(items: [(id: "key")], objects: [(id: "nail", prop: "clam", gives: "key")],
            monsters: [(id: "crab", figure: "crab", health: 5, damage: 1, reward: (flags: ["open"]))],
            areas: [(scene: "a", trigger: "plate", once: "pressed")],
            quests: [(id: "q", steps: [(goal: Reach(scene: "a", at: (0, 0)))])])"#;
        let map = format!(
            r#"(rows: ["......."], doors: [(id: "gate", at: (2, 0), requires: ["{lock}"])],
            triggers: [(id: "plate", at: (5, 0))], {contents})"#
        );
        let world = GameWorld::from_files([("world.ron", world), ("s.ron", story), ("a.ron", &map)]).unwrap();
        let mut save = Snapshot { edition: None, ..Snapshot::new_game(&world) };
        save.at.x = 4;
        assert_eq!(loaded(save, world).place(), place, "{lock}, {contents}");
    }
}

/// `built-in-steps.ron` lists the goal that each step had when these saves were made.
#[test]
fn every_kept_save_of_the_built_in_story_loads_whole_and_plays_to_the_ending() {
    let travel = TravelPlugin::new(GameWorld::built_in());
    let goals: Vec<(String, usize, String)> =
        ron::from_str(&fs::read_to_string(fixture("v1/built-in-steps.ron")).unwrap()).unwrap();
    let files: Vec<_> =
        fs::read_dir(fixture("v1/built-in")).unwrap().map(|file| file.unwrap().path()).collect();
    assert_eq!(files.len(), 20);
    for file in files {
        let save: Snapshot = read(&file).unwrap().unwrap();
        let mut game = Game::with(travel.clone());
        save.clone().restore(game.app.world_mut());
        let now = Snapshot::take(game.app.world_mut());
        // The story has since added flags to some steps, and a save that is past those steps earns them.
        assert!(now.flags.is_superset(&save.flags), "{}", file.display());
        assert_eq!(now.flags.contains("crane"), game.steps_done("bandits") == 5, "{}", file.display());
        let kept = |game: &Snapshot| (game.scene.clone(), game.at, game.xp, game.bag.clone());
        assert_eq!(kept(&now), kept(&save), "{}", file.display());

        for (name, saved) in &save.quests {
            let (world, quest) = (game.world(), game.quest(name));
            let QuestState { step, count } = game.get::<Progress>().quest(quest);
            match *saved {
                format::SavedQuest::Done => assert!(game.get::<Progress>().is_done(&world, quest)),
                format::SavedQuest::At { step: old_step, count: old_count, .. } => {
                    let (.., goal) =
                        goals.iter().find(|(id, index, _)| (id, *index) == (name, old_step)).unwrap();
                    // A step that has been cut is followed by the next one that is left.
                    let steps = StepKey::of_quest(&world, quest);
                    let mut later = goals.iter().filter(|(id, index, _)| id == name && *index >= old_step);
                    let Some((.., kept)) =
                        later.find(|(.., goal)| steps[step..].iter().any(|it| it.goal() == goal))
                    else {
                        assert_eq!(step, steps.len() - 1, "{}", file.display());
                        continue;
                    };
                    // He may be put on a new step before it, if that is what opens the way.
                    let is_new = !goals.iter().any(|(id, _, goal)| id == name && goal == steps[step].goal());
                    assert!(steps[step].goal() == kept || kept != goal || is_new, "{}", file.display());
                    assert_eq!(count, old_count);
                }
            }
        }
        game.finish_story();
        assert!(
            game.get::<Progress>().is_done(&game.world(), game.quest("lantern_night")),
            "{}",
            file.display()
        );
    }
}
