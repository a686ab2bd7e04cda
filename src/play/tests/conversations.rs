//! Offers, replies, shops and gear, in the worlds of `docs/recipes.md`.

use super::*;
use crate::{play::testing::recipe, save::Snapshot};

fn is_tracked(game: &Game, quest: &str) -> bool {
    game.get::<Progress>().is_tracked(&game.world(), game.quest(quest))
}

fn reload(game: &mut Game) {
    Snapshot::take(game.app.world_mut()).restore(game.app.world_mut());
    game.ticks(2);
}

#[test]
fn an_offered_quest_is_tracked_only_once_it_is_accepted() {
    let mut game = Game::new(recipe("An offered quest", &[]));
    for (answer, is_accepted) in
        [(Intent::ReadOn, false), (Intent::Choose(1), false), (Intent::Choose(0), true)]
    {
        game.visit("ann");
        assert_eq!(game.get::<Dialogue>().choices().len(), 2);
        game.send(answer);
        assert_eq!(is_tracked(&game, "lookout"), is_accepted);
    }
}

#[test]
fn a_wrong_answer_asks_again_and_nothing_changes_before_the_last_line() {
    let mut game = Game::new(recipe("A choice", &[]));
    game.follow("riddle");
    game.send(Intent::Choose(0));
    assert_eq!(words(&game), Some("Guess again."));
    game.send(Intent::ReadOn);
    assert_eq!(
        (words(&game), game.get::<Dialogue>().choices().len()),
        (Some("What runs, and never walks?"), 3)
    );
    game.send(Intent::Choose(1));
    game.send(Intent::Stop);
    assert_eq!((game.carried("coin"), game.steps_done("riddle")), (0, 0));

    game.follow("riddle");
    for intent in [Intent::Choose(7), Intent::Choose(1), Intent::ReadOn] {
        game.send(intent);
    }
    assert_eq!((game.carried("coin"), game.steps_done("riddle")), (1, 1));
}

#[test]
fn a_quest_that_is_given_up_stays_failed_after_loading() {
    let mut game = Game::new(recipe("A choice", &[]));
    game.follow("riddle");
    game.send(Intent::Choose(2));
    assert!(game.events.contains(&StoryEvent::QuestFailed(game.quest("riddle"))));
    reload(&mut game);
    assert!(!is_tracked(&game, "riddle") && game.steps_done("riddle") == 0);
}

#[test]
fn a_shop_sells_only_for_the_whole_price_and_stays_open() {
    let mut game = Game::new(recipe("A shop", &[]));
    (0..2).for_each(|_| game.visit("clam"));
    game.follow("lunch");
    let bag = |game: &Game| ["pearl", "coin", "bun"].map(|item| game.carried(item));
    for (choice, expected) in [(0, [2, 0, 0]), (1, [1, 2, 0]), (0, [1, 2, 0]), (1, [0, 4, 0]), (0, [0, 1, 1])]
    {
        game.send(Intent::Choose(choice));
        assert_eq!(bag(&game), expected);
    }
    assert_eq!(game.get::<Dialogue>().choices().len(), 2, "there is no pearl left to sell");
    game.send(Intent::Choose(1));
    game.ticks(64);
    assert!(!game.get::<Dialogue>().is_open() && game.steps_done("lunch") == 1);
}

#[test]
fn someone_with_a_quest_and_a_shop_shows_a_menu() {
    let offer = r#"quests: [(id: "chat", offered: true, steps: [(goal: Talk("bo"))]), "#;
    let mut game = Game::new(recipe("A shop", &[("quests: [", offer)]));
    game.visit("bo");
    assert!(matches!(game.get::<Dialogue>().choices(), [Choice::Step(_), Choice::Topic(_), Choice::Leave]));
    game.send(Intent::Choose(1));
    assert_eq!(words(&game), Some("Buying or selling?"));
}

#[test]
fn gear_is_worn_at_once_and_the_players_own_pick_is_saved() {
    let edits = [
        (r#"("jade", 1)"#, r#"("jade", 1), ("stick", 1)"#),
        (r#"items: [(id: "sword""#, r#"items: [(id: "stick", slot: Weapon, damage: 1), (id: "sword""#),
    ];
    let mut game = Game::new(recipe("Gear", &edits));
    game.finish_step("armed");
    game.ticks(1);
    assert_eq!((health(&mut game).damage, health(&mut game).max_health), (18, 90));
    game.send(Intent::Use(game.world().item("stick").unwrap()));
    reload(&mut game);
    assert_eq!((health(&mut game).damage, health(&mut game).max_health), (9, 90));
}

#[test]
fn gear_decides_the_fight_in_its_recipe() {
    for (edits, wins) in [(&[][..], true), (&[(r#"("sword", 1), ("jade", 1)"#, "")], false)] {
        let mut game = Game::new(recipe("Gear", edits));
        (0..2).for_each(|_| game.finish_step("armed"));
        assert_eq!(game.steps_done("armed") == 2, wins);
    }
}

#[test]
fn an_item_that_another_quest_needs_is_handed_over_only_when_the_player_says_so() {
    let quests = r#"quests: [(id: "main", steps: [(goal: Talk("ann"), reward: (items: [("coin", 1)])),
        (goal: Reach(scene: "yard", at: (7, 0))), (goal: Deliver(item: "coin", to: "ann"))]),
        (id: "tip", side: true, steps: [(goal: Deliver(item: "coin", to: "ann"))]), "#;
    let mut game = Game::new(recipe("An offered quest", &[("quests: [", quests)]));
    game.finish_step("main");
    for (choice, coins) in [(1, 1), (0, 0)] {
        game.follow("tip");
        assert!(matches!(game.get::<Dialogue>().choices(), [Choice::HandOver { .. }, Choice::Leave]));
        game.send(Intent::Choose(choice));
        game.ticks(8);
        assert_eq!((game.carried("coin"), game.get::<Dialogue>().is_open()), (coins, false));
    }
}

/// A quest that is offered on reaching the fence, with a reply that puts it off.
fn offer_at_the_fence() -> Game {
    let offer = r#"(goal: Reach(scene: "yard", at: (4, 2)), say: [("ann", "Go on?")],
        replies: [(text: "Yes."), (text: "Later.", then: Later)]), (goal: Talk("ann"),"#;
    Game::new(recipe("An offered quest", &[(r#"(goal: Talk("ann"),"#, offer)]))
}

#[test]
fn a_conversation_that_is_put_off_stays_shut_until_its_link_is_clicked_again() {
    for answer in [Intent::Choose(1), Intent::Leave, Intent::Stop] {
        let mut game = offer_at_the_fence();
        game.follow("lookout");
        game.send(answer);
        game.ticks(8);
        assert!(!game.get::<Dialogue>().is_open());
        assert_eq!(game.get::<Dialogue>().listed_steps(&game.world(), game.get::<Progress>()).len(), 1);
        game.follow("lookout");
        game.send(Intent::Choose(0));
        assert_eq!(game.steps_done("lookout"), 1);
    }
}

const GET_BUN: &str = r#"(goal: Talk("ann"), reward: (items: [("bun", 1)]))"#;

fn eat_bun(game: &mut Game) {
    health(game).health = 1;
    game.send(Intent::Use(game.world().item("bun").unwrap()));
}

#[test]
fn the_price_of_a_reply_cannot_be_eaten_during_its_lines() {
    let story = format!(
        r#"quests: [(id: "q", steps: [{GET_BUN}, (goal: Talk("ann"), replies: [
            (text: "Have a bun.", say: [("ann", "For me?")], reward: (take: [("bun", 1)], items: [("coin", 1)]))])])]"#
    );
    let mut game = Game::new(crate::play::testing::yard(&story, ""));
    game.follow("q");
    game.follow("q");
    game.send(Intent::Choose(0));
    eat_bun(&mut game);
    game.send(Intent::ReadOn);
    assert_eq!((game.carried("coin"), health(&mut game).health), (1, 1));
}

#[test]
fn the_replies_of_a_step_are_not_offered_again_once_he_has_too_little_to_finish_it() {
    let story = format!(
        r#"quests: [(id: "q", steps: [{GET_BUN}, (goal: Deliver(item: "bun", to: "ann"), replies: [
            (text: "Feed the birds.", reward: (take: [("bun", 1)]), then: Again),
            (text: "Here.", afterwards: [("ann", "Thank you.")])])])]"#
    );
    let mut game = Game::new(crate::play::testing::yard(&story, ""));
    game.follow("q");
    game.follow("q");
    game.send(Intent::Choose(0));
    game.send(Intent::Choose(1));
    assert_eq!((words(&game), game.steps_done("q"), game.carried("bun")), (None, 1, 0));
}

#[test]
fn what_follows_from_paying_a_toll_happens_where_he_lands() {
    let story = format!(
        r#"areas: [(scene: "yard", requires: ["went"], unless: ["has:bun"], say: [("", "No bun.")])],
        quests: [(id: "q", steps: [{GET_BUN}, (goal: Reach(scene: "yard"), reward: (flags: ["went"])),
            (goal: Reach(scene: "yard", at: (11, 1)))])]"#
    );
    let portal = r#"(trigger: "line", to: "yard", at: (8, 1), toll: ("bun", 1))"#;
    let mut game = Game::new(crate::play::testing::yard(&story, portal));
    game.follow("q");
    game.ticks(2);
    game.send(game.link(game.quest("q")));
    game.send(Intent::Choose(0));
    game.until(|game| game.get::<Dialogue>().is_open());
    assert_eq!(game.place(), "yard:8,1");
}

#[test]
fn a_toll_of_food_cannot_be_eaten_during_the_crossing() {
    let story =
        format!(r#"quests: [(id: "q", steps: [{GET_BUN}, (goal: Reach(scene: "yard", at: (11, 1)))])]"#);
    let portal = r#"(trigger: "line", to: "yard", at: (8, 1), toll: ("bun", 1))"#;
    let mut game = Game::new(crate::play::testing::yard(&story, portal));
    game.follow("q");
    game.send(game.link(game.quest("q")));
    game.send(Intent::Choose(0));
    game.until(|game| game.app.world_mut().hero().crossing.is_some());
    eat_bun(&mut game);
    assert_eq!((game.carried("bun"), health(&mut game).health), (0, 1));
}

#[test]
fn an_area_asks_its_question_on_a_journey_that_a_program_ordered() {
    let story = r#"areas: [(scene: "yard", trigger: "line", say: [("", "A coin?")],
        replies: [(text: "Yes.", reward: (items: [("coin", 1)]))])]"#;
    let mut game = Game::new(crate::play::testing::yard(story, ""));
    let goal = game.world().world().place("yard:11,1").unwrap();
    game.app.world_mut().write_message(crate::play::TravelOrder::To(goal.into()));
    game.until(|game| game.place() == "yard:11,1");
    game.send(Intent::Choose(0));
    assert_eq!(game.carried("coin"), 1);
}
