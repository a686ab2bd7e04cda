//! A world that follows the story: levers, tolls, bosses, areas and company.

use super::*;
use crate::{
    nav::Goal,
    play::{TravelFailed, WorldFlags, testing::recipe},
    save::Snapshot,
};

/// The places of everyone with this id who is near the hero.
fn places_of(game: &mut Game, id: &str) -> Vec<String> {
    let (world, app) = (game.world(), game.app.world_mut());
    let mut actors = app.query_filtered::<(&SpawnedActor, &Walker), Without<Leaving>>();
    let named = actors.iter(app).filter(|(who, _)| world.actor_name(who.actor) == id);
    named.map(|(_, walker)| world.place_name(walker.place(&world))).collect()
}

fn go_to(game: &mut Game, place: &str) {
    game.send(Intent::Pursue(Errand::Go(game.world().world().place(place).unwrap().into())));
    game.until_idle();
}

#[test]
fn a_lever_works_whenever_it_is_pulled() {
    let mut game = Game::new(recipe("A lever and a door", &[]));
    for is_open in [true, false, true] {
        game.visit("lever");
        go_to(&mut game, "yard:6,1");
        assert_eq!(game.place() == "yard:6,1", is_open);
    }
}

#[test]
fn a_toll_is_paid_at_each_crossing_and_shuts_out_whoever_is_short() {
    let mut game = Game::new(recipe("A toll", &[]));
    (0..2).for_each(|_| game.finish_step("over"));
    assert_eq!((game.place().as_str(), game.carried("coin")), ("yard:7,1", 1));
    let start = game.world().start();
    game.app.world_mut().write_message(crate::play::Teleport(start));
    game.ticks(2);
    go_to(&mut game, "yard:7,1");
    assert!(matches!(game.notices[..], [Notice::CannotGo(TravelFailed::NoRoute(NoRoute::CannotPay { .. }))]));
}

#[test]
fn a_boss_stays_dead_and_a_step_that_asks_for_him_afterwards_is_skipped() {
    let late = [
        ("steps: [", r#"steps: [(goal: Reach(scene: "yard", at: (0, 2)), requires: ["level:1"]), "#),
        ("at: (0, 1)", "at: (4, 1)"),
    ];
    let mut game = Game::new(recipe("A one-time boss", &late));
    game.visit("boss");
    game.ticks(64 * 30);
    assert!(places_of(&mut game, "boss").is_empty() && game.steps_done("slay") == 0);
    game.finish_step("slay");
    assert!(game.events.contains(&StoryEvent::QuestFinished(game.quest("slay"))));
    assert!(!game.events.contains(&StoryEvent::StepFinished { quest: game.quest("slay"), step: 1 }));
}

#[test]
fn a_boulder_blocks_the_way_until_it_rolls_off() {
    let mut game = Game::new(recipe("A secret", &[]));
    game.visit("chest");
    assert!(matches!(game.notices[..], [Notice::CannotGo(TravelFailed::NoRoute(NoRoute::Blocked(_)))]));
    game.visit("boulder");
    assert_eq!(places_of(&mut game, "boulder"), ["yard:4,1"]);
    game.read_to_the_end();
    game.visit("chest");
    assert!(game.carried("coin") == 20 && places_of(&mut game, "boulder").is_empty());
}

#[test]
fn an_area_stops_the_hero_for_its_scene_and_then_his_journey_goes_on() {
    let mut game = Game::new(recipe("An ambush", &[]));
    game.follow("road");
    game.ticks(64);
    assert_eq!((game.place().as_str(), places_of(&mut game, "thief").len()), ("yard:5,1", 0));
    game.send(Intent::ReadOn);
    game.until(|game| words(game) == Some("Your purse!"));
    assert_eq!(
        game.get::<Dialogue>().sights().next(),
        game.world().world().place("yard:9,1").ok().map(crate::world::Sight::Look)
    );
    assert!(places_of(&mut game, "thief").contains(&"yard:7,1".into()));
    game.send(Intent::ReadOn);
    game.until(|game| game.steps_done("road") == 1);
}

#[test]
fn an_ambush_springs_even_if_it_is_interrupted_or_a_program_gave_the_order() {
    for is_program in [false, true] {
        let mut game = Game::new(recipe("An ambush", &[]));
        if is_program {
            let goal = Goal::Place(game.world().world().place("yard:11,1").unwrap());
            game.app.world_mut().write_message(TravelOrder::To(goal));
            game.until(|game| game.steps_done("road") == 1);
        } else {
            game.follow("road");
            game.send(Intent::Stop);
            game.ticks(2);
        }
        assert_eq!(places_of(&mut game, "thief").len(), 2);
    }
}

#[test]
fn a_reward_can_move_the_hero() {
    let mut game = Game::new(recipe(
        "An escort",
        &[(r#"fence.")]"#, r#"fence.")], reward: (move_to: (scene: "yard", at: (0, 2)))"#)],
    ));
    game.finish_step("stroll");
    game.ticks(2);
    assert_eq!(game.place(), "yard:0,2");
}

#[test]
fn a_link_gives_up_if_an_area_keeps_sending_him_back() {
    let mut outcomes = Vec::new();
    // The area lies on his way, or where his way ends.
    for (x, goal) in
        [(3, r#"Talk("ann")"#), (6, r#"Talk("ann")"#), (3, r#"Reach(scene: "yard", at: (6, 0))"#)]
    {
        let map = format!(
            r#"(rows: ["........"], characters: [(id: "ann", at: (7, 0))], triggers: [(id: "wind", at: ({x}, 0))])"#
        );
        let story = format!(
            r#"(characters: [(id: "ann", figure: "herbalist")], quests: [(id: "visit", steps: [(goal: {goal}, say: [("hero", "Here.")])])],
            areas: [(scene: "yard", trigger: "wind", reward: (move_to: (scene: "yard", at: (0, 0))))])"#
        );
        let world = r#"(version: 1, start: (scene: "yard", at: (0, 0)), story: ["story.ron"],
            scenes: [(id: "yard", map: "yard.ron")])"#;
        let files = [("world.ron", world.to_owned()), ("yard.ron", map), ("story.ron", story)];
        let mut game = Game::new(crate::world::GameWorld::from_files(files).unwrap());
        game.send(game.link(game.quest("visit")));
        game.ticks(64 * 30);
        outcomes.push((game.get::<Errands>().current().is_none(), game.place()));
    }
    assert_eq!(outcomes, vec![(true, "yard:0,0".to_owned()); 3]);
}

#[test]
fn someone_walks_to_a_new_home_and_is_never_in_two_places() {
    let mut game = Game::new(recipe("A moving NPC", &[]));
    game.finish_step("moving");
    let mut visited = std::collections::BTreeSet::new();
    game.until(|game| {
        let [place] = places_of(game, "bo").try_into().unwrap();
        visited.insert(place.clone());
        place == "yard:7,0"
    });
    assert_eq!(visited.len(), 6);
}

#[test]
fn an_escort_follows_and_then_goes_home() {
    let mut game = Game::new(recipe("An escort", &[("........", "................"), ("(7, 2)", "(15, 2)")]));
    (0..2).for_each(|_| game.finish_step("stroll"));
    assert_ne!(places_of(&mut game, "ann"), ["yard:3,0"]);
    game.until(|game| places_of(game, "ann") == ["yard:3,0"]);
}

#[test]
fn a_companion_follows_through_every_portal_and_a_load() {
    let mut game = Game::new(hamlet(&[(
        r#"(id: "child", figure"#,
        r#"(id: "child", follows: (requires: ["done:treat"]), figure"#,
    )]));
    game.finish_step("errand");
    while game.get::<Progress>().current_step(&game.world(), game.quest("treat")).is_some() {
        game.finish_step("treat");
    }
    for place in ["forge:2,3", "green:1,1", "wood:8,1"] {
        go_to(&mut game, place);
        Snapshot::take(game.app.world_mut()).restore(game.app.world_mut());
        game.ticks(64);
        let (world, [companion]) = (game.world(), places_of(&mut game, "child").try_into().unwrap());
        let [hero, companion] = [place, &companion].map(|place| world.world().place(place).unwrap());
        assert!(hero.scene == companion.scene && world.ground(hero).steps_to(world.ground(companion)) == 1);
    }
}

#[test]
fn someone_on_a_round_crosses_scenes_and_can_be_met_on_the_way() {
    let round = r#"(id: "child", rounds: [(scene: "wood", at: (8, 1), rest: 1.0)], figure"#;
    let mut game = Game::new(hamlet(&[(r#"(id: "child", figure"#, round)]));
    game.until(|game| places_of(game, "child").is_empty());
    game.until(|game| places_of(game, "child") == ["green:9,6"]);
    game.until(|game| places_of(game, "child").is_empty());
    game.finish_step("treat");
    assert_eq!(game.steps_done("treat"), 1);
}

#[test]
fn an_explored_world_knows_only_what_was_seen_or_named_and_saves_it() {
    let mut game = Game::new(hamlet(&[("version: 1,", "version: 1, exploring: true,")]));
    let knows = |game: &Game| {
        let (world, seen) = (game.world(), game.get::<Seen>());
        ["smith", "boar"]
            .map(|id| seen.listed_actors(&world, game.get::<Progress>()).contains(&world.actor(id).unwrap()))
    };
    assert_eq!(knows(&game), [true, false]);
    go_to(&mut game, "wood:8,1");
    go_to(&mut game, "green:1,1");
    Snapshot::take(game.app.world_mut()).restore(game.app.world_mut());
    assert_eq!(knows(&game), [true, true]);
}

#[test]
fn a_game_saved_as_a_move_begins_has_paid_its_toll_or_been_moved() {
    let mut game = Game::new(recipe("A toll", &[]));
    game.finish_step("over");
    game.send(game.link(game.quest("over")));
    game.send(Intent::Choose(0));
    game.until(|game| game.app.world_mut().hero().crossing.is_some());
    Snapshot::take(game.app.world_mut()).restore(game.app.world_mut());
    assert_eq!((game.place().as_str(), game.carried("coin")), ("yard:7,1", 1));

    let reward = r#"Talk("ann"), reward: (move_to: (scene: "yard", at: (0, 2)), "#;
    let mut game = Game::new(recipe("A toll", &[(r#"Talk("ann"), reward: ("#, reward)]));
    game.send(game.link(game.quest("over")));
    game.until(|game| game.steps_done("over") == 1);
    Snapshot::take(game.app.world_mut()).restore(game.app.world_mut());
    assert_eq!(game.place(), "yard:0,2");
}

#[test]
fn clicks_wait_while_doors_are_prepared_in_the_background() {
    let rows = format!("\"{}\",", ".".repeat(210)).repeat(210);
    let doors =
        [0, 1, 2, 3, 4].map(|door| format!(r#"(id: "d{door}", at: ({door}, 9), unless: ["f{door}"])"#));
    let map = format!("rows: [{rows}], doors: [{}]", doors.join(","));
    let edits = [(r#"rows: ["........", "........", "........"]"#, map.as_str())];
    for is_link in [false, true] {
        let mut game = Game::new(recipe("An escort", &edits));
        let world = game.world();
        world.prepare();
        world.stall_preparing();
        let flags = ["f0", "f2", "f3", "f4"].iter().filter_map(|name| world.flag(name)).collect();
        assert!(!world.is_ready_to_plan(&flags));
        game.app.insert_resource(WorldFlags(flags.clone()));
        game.send(Intent::Steer(Ground::new(5, 5)));
        game.send(if is_link { game.link(game.quest("stroll")) } else { Intent::WalkTo(Ground::new(6, 2)) });
        game.ticks(32);
        assert_eq!(game.place(), "yard:0,1");
        world.planner().prepare_for(&flags);
        game.until_idle();
        assert!(if is_link { game.get::<Dialogue>().is_open() } else { game.place() == "yard:6,2" });
    }
}

#[test]
fn each_follower_stands_on_a_cell_of_his_own() {
    for rows in [r#""..........", "..........", "..........""#, r#""..########", "..........", "..########""#]
    {
        let world = r#"(version: 1, start: (scene: "a", at: (0, 1)), story: ["s.ron"], scenes: [(id: "a", map: "a.ron")])"#;
        let story = r#"(characters: [(id: "ann", figure: "elder", follows: ()), (id: "bo", figure: "monk", follows: ()),
            (id: "cy", figure: "guard", follows: ())])"#;
        let map = format!(
            r#"(rows: [{rows}], characters: [(id: "ann", at: (1, 0)), (id: "bo", at: (1, 2)), (id: "cy", at: (0, 0))])"#
        );
        let files = [("world.ron", world), ("s.ron", story), ("a.ron", &map)];
        let mut game = Game::new(crate::world::GameWorld::from_files(files).unwrap());
        for u in [9, 4, 8] {
            game.send(Intent::WalkTo(crate::iso::Ground::new(u, 1)));
            game.ticks(64 * 5);
            let app = game.app.world_mut();
            let cells: std::collections::BTreeSet<_> =
                app.query::<&crate::play::Walker>().iter(app).map(crate::play::Walker::cell).collect();
            assert_eq!(cells.len(), 4, "{cells:?}");
        }
    }
}
