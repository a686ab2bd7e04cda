//! A deed is done where the rules expect it, whatever the player tries.

use super::*;
use crate::{
    nav::Goal,
    play::testing::{fixture, yard},
    world::GameWorld,
};

fn case(name: &str) -> Game {
    Game::new(GameWorld::load(fixture("rules").join(name)).unwrap())
}

fn walk_to(game: &mut Game, u: i32, v: i32) {
    game.send(Intent::WalkTo(Ground::new(u, v)));
    game.ticks(3 * 64);
}

#[test]
fn he_stands_still_during_a_line_that_changes_the_story() {
    let mut game = case("late_reading");
    walk_to(&mut game, 9, 1);
    game.read_to_the_end();
    game.ticks(3 * 64);
    game.finish_step("q");
    assert_eq!(game.steps_done("q"), 2, "at {}", game.place());
}

#[test]
fn a_monster_is_not_fought_beyond_a_door() {
    let mut game = case("lure");
    game.send(Intent::WalkTo(Ground::new(6, 1)));
    game.ticks(30 * 64);
    assert_eq!((game.place().as_str(), game.steps_done("q")), ("a:6,1", 1));
    game.finish_story();
}

#[test]
fn an_unhurt_hero_eats_on_the_second_click() {
    let mut game = case("eat_unhurt");
    game.finish_step("q");
    let bun = Intent::Use(game.world().item("bun").unwrap());
    for intent in [Intent::Eat, Intent::Eat, bun.clone(), Intent::Stop, bun.clone()] {
        game.send(intent);
    }
    assert_eq!(game.carried("bun"), 1);
    game.send(bun);
    assert_eq!(game.carried("bun"), 0);
}

#[test]
fn a_link_goes_to_wait_at_the_only_stop_that_he_can_get_to() {
    let mut game = case("rounds_playtest");
    game.finish_step("q");
    assert_eq!(game.steps_done("q"), 1);
}

#[test]
fn nothing_more_happens_where_he_was_once_a_reward_has_moved_him() {
    let story = r#"quests: [(id: "q", steps: [
        (goal: Talk("ann"), reward: (move_to: (scene: "yard", at: (11, 1)))), (goal: Reach(scene: "yard", at: (3, 0)))])]"#;
    let mut game = Game::new(yard(story, ""));
    game.finish_step("q");
    game.ticks(8);
    assert_eq!((game.place().as_str(), game.steps_done("q")), ("yard:11,1", 1));
}

#[test]
fn someone_who_was_sent_beyond_an_area_comes_home_to_do_business() {
    let story = r#"areas: [(scene: "yard", trigger: "line", aside: true, reward: (items: [("coin", 1)]))], quests: [(id: "q", steps: [
        (goal: Talk("ann"), afterwards: [Walk("ann", "yard", (11, 1)), ("ann", "Over here.")]), (goal: Talk("ann"))])]"#;
    let mut game = Game::new(yard(story, ""));
    game.follow("q");
    game.until(|game| game.get::<Dialogue>().line().is_some());
    game.read_to_the_end();
    game.finish_step("q");
    assert_eq!((game.steps_done("q"), game.carried("coin")), (2, 0));
}

#[test]
fn a_conversation_ends_the_aside_that_it_breaks_into_and_no_other() {
    let story = r#"quests: [(id: "q", steps: [(goal: Reach(scene: "yard", at: (11, 1)), say: [("hero", "Here.")])])], areas: [
        (scene: "yard", trigger: "line", aside: true, once: "a", say: [("hero", "Why?"), ("hero", "Because.")]),
        (scene: "yard", trigger: "line", aside: true, once: "b", say: [("hero", "Fine day.")])]"#;
    let mut game = Game::new(yard(story, ""));
    let aside = |game: &Game| game.get::<Asides>().line().map(|line| line.words.english().to_owned());
    game.send(game.link(game.quest("q")));
    game.until(|game| aside(game).as_deref() == Some("Why?"));
    game.until(|game| words(game) == Some("Here."));
    game.read_to_the_end();
    assert_eq!(aside(&game).as_deref(), Some("Fine day."));
}

#[test]
fn a_warp_is_taken_by_name_though_he_could_walk() {
    let mut game = Game::new(hamlet(&[(
        "scenes: [",
        r#"warps: [(id: "hop", to: "green", at: (2, 6), cost: 900.0)], scenes: ["#,
    )]));
    let warp = game.world().warps().next().unwrap().0;
    game.send(Intent::Pursue(Errand::Go(Goal::Warp(warp))));
    game.until_idle();
    assert_eq!((game.place().as_str(), game.app.world_mut().hero().odometer() as u32), ("green:2,6", 0));
}
