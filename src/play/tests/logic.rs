//! Counters, "any of", timers, the day and jumps, in the worlds of `docs/recipes.md`.

use super::*;
use crate::{
    play::testing::recipe,
    save::Snapshot,
    world::{Mood, Phrase},
};

fn is_set(game: &Game, flag: &str) -> bool {
    game.get::<WorldFlags>().contains(game.world().flag(flag).unwrap())
}

fn seconds(game: &mut Game, count: u32) {
    game.ticks(64 * count);
}

/// Picks the reply with these words, and reads on until there is a choice again or the conversation is over.
fn reply(game: &mut Game, words: &str) {
    let world = game.world();
    let offered: Vec<_> = game.get::<Dialogue>().replies(&world).map(|it| it.map(Phrase::english)).collect();
    let index = offered.iter().position(|&it| it == Some(words)).unwrap_or_else(|| panic!("{offered:?}"));
    game.send(Intent::Choose(index));
    while game.get::<Dialogue>().is_open() && game.get::<Dialogue>().choices().is_empty() {
        game.send(Intent::ReadOn);
    }
}

#[test]
fn a_reply_that_lowers_a_counter_can_be_chosen_at_zero() {
    let mut game = Game::new(recipe("A counter", &[]));
    game.visit("ann");
    reply(&mut game, "What a lot of weeds.");
    assert!(!game.get::<Dialogue>().is_open());
    for (words, trust) in [("What fine herbs.", 1), ("What fine herbs.", 2), ("What a lot of weeds.", 1)] {
        game.visit("ann");
        reply(&mut game, words);
        assert_eq!(game.carried("trust"), trust);
    }
}

#[test]
fn either_name_opens_a_door_that_needs_any_of_them() {
    for opener in ["hook", "lever"] {
        let mut game = Game::new(recipe("Any of", &[]));
        game.follow("visit");
        assert_eq!(game.place(), "yard:0,1");
        game.visit(opener);
        game.read_to_the_end();
        game.finish_step("visit");
        assert_eq!(game.steps_done("visit"), 1, "{opener}");
    }
}

#[test]
fn a_timer_stands_still_in_a_conversation_and_goes_on_after_a_load() {
    let mut game = Game::new(recipe("A timer", &[]));
    seconds(&mut game, 30);
    assert_eq!(game.carried("bun"), 0);
    game.finish_step("baking");
    seconds(&mut game, 10);
    game.visit("oven");
    seconds(&mut game, 30);
    assert_eq!((game.carried("bun"), words(&game)), (0, Some("Not yet.")));
    game.read_to_the_end();

    Snapshot::take(game.app.world_mut()).restore(game.app.world_mut());
    seconds(&mut game, 9);
    assert_eq!(game.carried("bun"), 0);
    seconds(&mut game, 2);
    assert_eq!((game.carried("bun"), is_set(&game, "bun_in_oven")), (1, false));
    assert_eq!(game.get::<Asides>().line().unwrap().words.english(), "I can smell it from here.");
    seconds(&mut game, 30);
    assert_eq!(game.carried("bun"), 1);
}

#[test]
fn a_timer_that_is_stopped_begins_again_from_the_start_and_one_that_sets_its_own_flag_repeats() {
    let mut game = Game::new(recipe(
        "A timer",
        &[(r#"(items: [("bun", 1)])"#, r#"(items: [("bun", 1)], flags: ["bun_in_oven"])"#)],
    ));
    let flag = game.world().flag("bun_in_oven").unwrap();
    game.finish_step("baking");
    seconds(&mut game, 15);
    game.app.world_mut().resource_mut::<WorldFlags>().remove(flag);
    seconds(&mut game, 15);
    game.app.world_mut().resource_mut::<WorldFlags>().insert(flag);
    seconds(&mut game, 15);
    assert_eq!(game.carried("bun"), 0);
    seconds(&mut game, 30);
    assert_eq!(game.carried("bun"), 2);
}

#[test]
fn the_light_a_shop_and_a_round_follow_the_day() {
    let mut game = Game::new(recipe("Day and night", &[]));
    let world = game.world();
    let mut farthest_by_mood = Vec::<(Mood, i32)>::new();
    for _ in 0..179 {
        seconds(&mut game, 1);
        let mood = world[world.scene()].mood(game.get::<WorldFlags>());
        let app = game.app.world_mut();
        let column = app.query_filtered::<&Walker, With<Traveller>>().single(app).unwrap().cell().u;
        match farthest_by_mood.last_mut() {
            Some((last, farthest)) if *last == mood => *farthest = column.max(*farthest),
            _ => farthest_by_mood.push((mood, column)),
        }
    }
    assert_eq!(farthest_by_mood, [(Mood::Day, 1), (Mood::Night, 7)]);
    game.visit("ann");
    game.send(Intent::Leave);
    game.until(|game| is_set(game, "night"));
    game.visit("ann");
    assert_eq!(words(&game), Some("Come back in the morning."));
}

#[test]
fn two_people_jump_to_one_topic_and_a_reply_jumps_back_with_its_reward() {
    for host in ["bo", "cy"] {
        let mut game = Game::new(recipe("A shared topic", &[]));
        game.visit(host);
        reply(&mut game, "Any news?");
        reply(&mut game, "Tell me about the well.");
        assert!(!is_set(&game, "knows_of_well"));
        reply(&mut game, "I will remember that.");
        assert!(is_set(&game, "knows_of_well"));
        assert_eq!(words(&game), Some("What would you like to know?"));
        reply(&mut game, "Nothing more.");
        assert!(!game.get::<Dialogue>().is_open());
    }
}
