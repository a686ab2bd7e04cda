//! The story's rules, driven by intents in the world `hamlet`.

mod changes;
mod conversations;
mod fights;
mod hints;
mod journeys;
mod logic;
mod places;
mod river_lantern;

use bevy::prelude::*;

use super::{
    Hero, Route, Stage, StoryEvent, TravelOrder, Walker,
    headless::Inspect,
    testing::{Game, hamlet},
    travel::PLANS_MADE,
    *,
};
use crate::{iso::Ground, nav::NoRoute, story::QuestState};

fn health(game: &mut Game) -> Mut<'_, Fighter> {
    let world = game.app.world_mut();
    world.query_filtered::<&mut Fighter, With<Hero>>().single_mut(world).unwrap()
}

fn words(game: &Game) -> Option<&str> {
    game.get::<Dialogue>().line().map(|line| line.words.english())
}

#[test]
fn a_link_crosses_scenes_and_talks_over_a_counter_from_the_nearest_cell() {
    let mut game = Game::new(hamlet(&[]));
    game.follow("errand");
    assert_eq!(game.place(), "forge:3,3");
    assert_eq!(words(&game), Some("Boars, then herbs."));
    game.send(Intent::ReadOn);
    assert_eq!(words(&game), Some("Right."));
    game.send(Intent::ReadOn);
    assert_eq!(game.carried("bun"), 1);
}

#[test]
fn one_link_fights_until_the_count_is_met_waiting_for_monsters_to_return() {
    let mut game = Game::new(hamlet(&[]));
    game.finish_step("errand");
    game.finish_step("errand");
    assert_eq!(game.carried("tusk"), 3, "the wood has only two boars at a time");
    assert_eq!(game.get::<Progress>().quest(game.quest("errand")), QuestState { step: 2, count: 0 });
    assert!(game.events.contains(&StoryEvent::LevelReached(2)));
}

#[test]
fn the_nearest_target_is_chosen_by_route_not_by_distance() {
    // This herb is two cells away, inside a sealed room.
    let mut game = Game::new(hamlet(&[(
        r#"objects: [(id: "herb", at: (3, 7))]"#,
        r#"objects: [(id: "herb", at: (6, 4))]"#,
    )]));
    game.send(Intent::WalkTo(Ground::new(4, 4)));
    game.until_idle();
    game.meet("herb");
    game.until_idle();
    assert_eq!((game.place().as_str(), game.carried("herb")), ("wood:3,2", 1));
}

#[test]
fn someone_who_strolls_is_followed() {
    let mut game = Game::new(hamlet(&[]));
    let child = |game: &mut Game| {
        let world = game.app.world_mut();
        let mut residents = world.query::<(&SpawnedActor, &Walker)>();
        residents.iter(world).find(|(resident, _)| resident.home == Ground::new(9, 6)).unwrap().1.next_cell()
    };
    game.until(|game| child(game).steps_to(Ground::new(9, 6)) == 2);
    game.follow("treat");
    assert_eq!(game.get::<Progress>().quest(game.quest("treat")).step, 1);
    assert!(child(&mut game).steps_to(game.app.world_mut().hero().cell()) <= 1);
}

#[test]
fn a_ground_click_stops_a_journey_and_one_key_resumes_it() {
    let mut game = Game::new(hamlet(&[]));
    game.send(game.link(game.quest("errand")));
    game.ticks(40);
    game.send(Intent::WalkTo(Ground::new(2, 6)));
    game.until_idle();
    assert_eq!(game.place(), "green:2,6");
    game.send(Intent::Resume);
    game.until_idle();
    assert_eq!(game.place(), "forge:3,3");
    assert_eq!(game.get::<Errands>().paused(), None);
}

#[test]
fn the_highlight_goes_to_a_quest_that_begins_above_and_stays_with_one_that_the_player_chose() {
    let urgent = r#"quests: [(id: "urgent", requires: ["has:bun"], steps: [(goal: Defeat("ogre", 1))]),"#;
    let highlighted = |game: &Game| {
        game.get::<Errands>().highlighted(&game.world(), game.get::<Progress>()).map(|step| step.quest)
    };
    let mut game = Game::new(hamlet(&[("quests: [", urgent)]));
    let [urgent, errand, treat] = ["urgent", "errand", "treat"].map(|name| game.quest(name));
    game.send(game.link(errand));
    game.until(|game| game.play_on() && game.get::<Progress>().quest(errand).step > 0);
    assert_eq!(highlighted(&game), Some(urgent));

    game.send(game.link(errand));
    game.send(game.link(treat));
    game.until(|game| game.get::<Progress>().quest(treat).step == 1);
    assert_eq!(highlighted(&game), Some(treat));
}

#[test]
fn a_click_on_a_wall_or_a_sealed_cell_goes_to_the_nearest_reachable_one() {
    for (click, nearest) in [((5, 4), "green:4,4"), ((-30, 2), "green:0,2"), ((6, 3), "green:6,2")] {
        let mut game = Game::new(hamlet(&[]));
        game.send(Intent::WalkTo(Ground::new(click.0, click.1)));
        game.until_idle();
        assert_eq!(game.place(), nearest);
    }
    let mut game = Game::new(hamlet(&[]));
    game.send(Intent::WalkTo(Ground::new(6, 4)));
    game.until_idle();
    assert_eq!(game.app.world_mut().hero().cell().steps_to(Ground::new(6, 4)), 2);
}

#[test]
fn a_click_on_a_portal_takes_it_or_says_why_not() {
    let mut game = Game::new(hamlet(&[]));
    game.send(Intent::WalkTo(Ground::new(0, 7)));
    game.until_idle();
    assert!(matches!(game.notices[..], [Notice::CannotGo(TravelFailed::NoRoute(NoRoute::Blocked(_)))]));
    game.send(Intent::WalkTo(Ground::new(11, 0)));
    game.until_idle();
    assert_eq!(game.place(), "wood:1,1");
}

#[test]
fn steering_at_a_fixed_offset_keeps_one_heading() {
    let mut game = Game::new(hamlet(&[]));
    let mut headings = std::collections::BTreeSet::new();
    for _ in 0..70 {
        let under_cursor = Ground::containing(game.app.world_mut().hero().position()) + Ground::new(3, 0);
        game.send(Intent::Steer(under_cursor));
        headings.insert(game.app.world_mut().hero().facing.0);
    }
    assert_eq!(headings.into_iter().collect::<Vec<_>>(), [0]);
    assert_eq!(game.place(), "green:5,1");
}

#[test]
fn a_defeated_hero_wakes_at_his_haven_with_his_progress() {
    let mut game = Game::new(hamlet(&[]));
    game.finish_story();
    let before = game.get::<Progress>().clone();
    game.meet("ogre");
    game.until(|game| game.notices.contains(&Notice::Defeated) && game.place().starts_with("green"));
    assert_eq!((game.place().as_str(), game.get::<Progress>()), ("green:2,2", &before));
    let full = before.level().stats(&game.world()).health;
    assert_eq!(health(&mut game).health, full);
}

#[test]
fn a_delivery_gathers_again_what_was_eaten_and_the_only_bun_is_kept() {
    let mut game = Game::new(hamlet(&[]));
    for _ in 0..3 {
        game.finish_step("errand");
    }
    let item = |game: &Game, name| game.world().item(name).unwrap();
    health(&mut game).health = 5;
    game.send(Intent::Use(item(&game, "herb")));
    game.send(Intent::Use(item(&game, "bun")));
    assert_eq!((health(&mut game).health, game.carried("herb"), game.carried("bun")), (15, 1, 1));
    game.finish_step("errand");
    assert!(game.get::<Progress>().is_done(&game.world(), game.quest("errand")));
    assert_eq!(game.carried("herb"), 0);
}

#[test]
fn only_residents_near_the_hero_are_entities() {
    let long_row = format!("\"{}\"", ".".repeat(300));
    let mut game =
        Game::new(hamlet(&[("\"....................\"", &long_row), ("at: (19, 1)", "at: (290, 1)")]));
    game.finish_story();
    game.meet("bell");
    game.until_idle();
    let spawned =
        |game: &mut Game| game.app.world_mut().query::<&SpawnedActor>().iter(game.app.world()).count();
    assert_eq!(spawned(&mut game), 1, "the bell");
    game.meet("ogre");
    game.until(|game| game.app.world_mut().hero().cell().u == 280);
    assert_eq!(spawned(&mut game), 1, "the ogre");
    game.until(|game| game.notices.contains(&Notice::Defeated));
}

#[test]
fn a_second_click_during_a_portals_fade_does_not_take_it_twice() {
    let mut game = Game::new(hamlet(&[]));
    let east = Intent::Pursue(Errand::Go(crate::nav::Goal::Portal(
        game.world()[game.get::<Stage>().scene()].portals[0],
    )));
    game.send(east.clone());
    game.until(|game| game.app.world_mut().hero().crossing.is_some());
    game.send(east);
    game.ticks(30);
    assert_eq!((game.place().as_str(), game.get::<Errands>().current()), ("wood:1,1", None));
}

#[test]
fn steering_takes_no_short_cut_through_a_portal() {
    let short_cut = (
        r#"(trigger: "gate", to: "keep", at: (1, 1), requires: ["key"],"#,
        r#"(trigger: "gate", to: "green", at: (11, 7),"#,
    );
    for (intent, takes_it) in [(Intent::WalkTo as fn(_) -> _, true), (Intent::Steer, false)] {
        let mut game = Game::new(hamlet(&[short_cut, ("version: 1,", "version: 1, routing: Shortest,")]));
        game.send(intent(Ground::new(11, 6)));
        assert_eq!(game.get::<Route>().legs().len() == 2, takes_it);
    }
}

#[test]
fn a_hero_who_waits_for_a_slow_target_defends_himself_and_waits_little() {
    let ambush = r#"spawns: [(monster: "ogre", at: (9, 3)), (monster: "boar""#;
    let mut game = Game::new(hamlet(&[
        ("respawns: 8", "respawns: 3600"),
        (
            "health: 5000, damage: 40, fierce: true, roams: 0",
            "health: 40, damage: 2, xp: 1, fierce: true, roams: 3, respawns: 3600",
        ),
        (r#"spawns: [(monster: "boar""#, ambush),
    ]));
    game.finish_step("errand");
    game.finish_step("errand");
    assert_eq!(game.get::<Progress>().xp, 61, "three boars and the ogre");
    assert!(!game.notices.contains(&Notice::Defeated) && game.get::<Time>().elapsed_secs() < 60.0);
}

#[test]
fn a_travel_order_stops_an_errand_so_that_it_can_be_resumed() {
    let mut game = Game::new(hamlet(&[]));
    game.send(game.link(game.quest("errand")));
    game.ticks(40);
    game.app.world_mut().write_message(TravelOrder::Stop);
    game.ticks(60);
    assert!(game.get::<Errands>().current().is_none() && game.get::<Route>().goal().is_none());
    assert!(!game.app.world_mut().hero().is_walking());
    game.send(Intent::Resume);
    game.until_idle();
    assert_eq!(game.place(), "forge:3,3");
}

#[test]
fn a_click_on_a_link_the_ground_a_wall_or_a_portal_plans_once() {
    let ground = |u, v| Some(Intent::WalkTo(Ground::new(u, v)));
    for (click, end) in [
        (None, "forge:3,3"),
        (ground(9, 2), "green:9,2"),
        (ground(5, 4), "green:4,4"),
        (ground(11, 0), "wood:1,1"),
    ] {
        let mut game = Game::new(hamlet(&[]));
        PLANS_MADE.set(0);
        game.send(click.unwrap_or(game.link(game.quest("errand"))));
        game.until_idle();
        assert_eq!((game.place().as_str(), PLANS_MADE.get()), (end, 1));
    }
}

#[test]
fn a_step_takes_effect_when_its_talk_ends_and_an_interrupted_talk_is_had_again() {
    let mut game = Game::new(hamlet(&[]));
    game.follow("errand");
    game.send(Intent::ReadOn);
    game.send(Intent::Stop);
    game.ticks(10);
    assert_eq!((words(&game), game.steps_done("errand"), game.carried("bun")), (None, 0, 0));

    game.send(Intent::Resume);
    game.until_idle();
    assert_eq!((words(&game), game.events.len()), (Some("Boars, then herbs."), 0));
    game.read_to_the_end();
    assert_eq!((game.steps_done("errand"), game.carried("bun")), (1, 1));
}

#[test]
fn the_talk_after_a_fight_survives_an_interruption_and_a_load_with_no_second_fight() {
    let world =
        || hamlet(&[(r#"Defeat("boar", 3)"#, r#"Defeat("boar", 1), say: [("", "One."), ("", "Two.")]"#)]);
    let mut game = Game::new(world());
    game.finish_step("errand");
    game.follow("errand");
    assert_eq!((words(&game), game.steps_done("errand")), (Some("One."), 1));
    game.send(Intent::WalkTo(Ground::new(1, 1)));
    game.until_idle();
    assert_eq!((game.place().as_str(), words(&game)), ("wood:1,1", None));

    let mut loaded = Game::new(world());
    crate::save::Snapshot::take(game.app.world_mut()).restore(loaded.app.world_mut());
    for mut game in [game, loaded] {
        game.ticks(1);
        game.follow("errand");
        assert_eq!((game.place().as_str(), words(&game)), ("wood:1,1", Some("One.")));
        game.read_to_the_end();
        assert_eq!((game.steps_done("errand"), game.carried("tusk")), (2, 1));
    }
}

/// The hero is at 4,3 in the wood, and the ogre is at 4,5, on the other side of the wall.
fn beside_an_ogre_behind_a_wall(edits: &[(&str, &str)]) -> Game {
    let ogre = [
        (
            r#"spawns: [(monster: "boar", at: (8, 6), size: (3, 2), count: 2)]"#,
            r#"spawns: [(monster: "ogre", at: (4, 5))]"#,
        ),
        (r#"start: (scene: "green", at: (1, 1))"#, r#"start: (scene: "wood", at: (4, 3))"#),
        ("damage: 40", "damage: 4"),
    ];
    Game::new(hamlet(&[&ogre, edits].concat()))
}

fn monster(game: &mut Game) -> (Ground, bool) {
    let world = game.app.world_mut();
    let mut monsters = world.query_filtered::<(&Walker, &Fighter), Without<Hero>>();
    monsters.single(world).map(|(walker, fighter)| (walker.cell(), fighter.is_hostile)).unwrap()
}

#[test]
fn a_monster_chases_round_a_wall_and_gives_up_at_its_leash() {
    let mut game = beside_an_ogre_behind_a_wall(&[]);
    game.until(|game| health(game).health < 60);
    assert!(monster(&mut game).0.v <= 3, "it has come round to the hero's side");

    game.send(Intent::WalkTo(Ground::new(14, 1)));
    game.until(|game| {
        assert!(monster(game).0.steps_to(Ground::new(4, 5)) <= crate::world::Monster::LEASH);
        monster(game) == (Ground::new(4, 5), false)
    });
}

#[test]
fn a_monster_whose_way_round_is_longer_than_its_leash_stays_calm() {
    let mut game = beside_an_ogre_behind_a_wall(&[("..######........", "#############...")]);
    game.ticks(64 * 20);
    assert_eq!((monster(&mut game), health(&mut game).health), ((Ground::new(4, 5), false), 60));
}

#[test]
fn a_hero_who_wakes_among_fierce_monsters_has_time_to_walk_away() {
    let ogres =
        r#"spawns: [(monster: "ogre", at: (1, 2), size: (3, 1), count: 3)], characters: [(id: "child""#;
    let mut game = Game::new(hamlet(&[(r#"characters: [(id: "child""#, ogres)]));
    game.until(|game| game.notices.contains(&Notice::Defeated) && game.place() == "green:2,2");
    game.ticks(64 * 2);
    game.follow("errand");
    assert_eq!((game.place().as_str(), game.notices.len(), health(&mut game).health), ("forge:3,3", 1, 60));
}
