//! What one click may do by itself, and what the player is asked first.

use super::*;
use crate::{
    nav::Goal,
    play::testing::{recipe, route_world},
    save::Snapshot,
    world::{GameWorld, PortalId},
};

/// Takes away the free gate of `toll_unasked`.
const FERRY_ONLY: (&str, &str) = (r#", (trigger: "e", to: "b", at: (1, 1))"#, "");
/// Ann gives enough for both of `two_tolls`.
const RICH: (&str, &str) = (r#"items: [("coin", 2)]"#, r#"items: [("coin", 9)]"#);
const ROAD: &str = r#"(trigger: "road", to: "r1", at: (0, 0)"#;

fn question(game: &Game) -> Option<JourneyQuestion> {
    game.get::<Dialogue>().journey_question().cloned()
}

fn coins(game: &Game, price: &Price) -> u32 {
    price.tolls.count(game.world().item("coin").unwrap())
}

fn portal(world: &GameWorld, trigger: &str) -> PortalId {
    world.portals().find(|(_, portal)| portal.trigger == trigger).unwrap().0
}

/// A game in which Ann has given her coins, and the link to Bo has been clicked.
fn sent_to_bo(name: &str, edits: &[(&str, &str)]) -> Game {
    let mut game = Game::new(route_world(name, edits));
    game.finish_step("q");
    game.follow("q");
    game
}

/// The den, with five coins in his bag.
fn den(edits: &[(&str, &str)]) -> Game {
    let edits = [
        edits,
        &[(
            "(characters: [(id: \"bo\", figure",
            "(items: [(id: \"coin\")], characters: [(id: \"bo\", figure",
        )],
    ]
    .concat();
    let mut game = Game::new(route_world("deadly_short_cut", &edits));
    let coin = game.world().item("coin").unwrap();
    game.app.world_mut().resource_mut::<Progress>().state_mut().set_carried(coin, 5);
    game.app.world_mut().resource_mut::<WorldFlags>().set_changed();
    game.ticks(2);
    game
}

fn defeats(game: &Game) -> usize {
    game.notices.iter().filter(|&notice| *notice == Notice::Defeated).count()
}

#[test]
fn a_free_way_is_taken_without_a_question() {
    let game = sent_to_bo("toll_unasked", &[]);
    assert_eq!(game.steps_done("q"), 2);
}

#[test]
fn nothing_is_paid_until_the_player_agrees_however_he_clicks() {
    let mut game = Game::new(route_world("toll_unasked", &[FERRY_ONLY]));
    game.finish_step("q");
    let (ferry, cell, start) = (portal(&game.world(), "ferry"), Ground::new(6, 2), game.place());
    let clicks = [
        Intent::WalkTo(cell),
        Intent::Steer(cell),
        Intent::Pursue(Errand::Go(Goal::Portal(ferry))),
        game.link(game.quest("q")),
    ];
    for (click, answer) in
        clicks.into_iter().zip([Intent::Choose(1), Intent::Stop, Intent::Leave, Intent::Choose(1)])
    {
        game.send(click);
        game.ticks(200);
        let price = question(&game).unwrap().price;
        assert_eq!((coins(&game, &price), price.needed_by), (5, Some(game.quest("q"))));
        game.send(answer);
        game.ticks(200);
        assert_eq!((question(&game), game.place(), game.carried("coin")), (None, start.clone(), 5));
    }
}

#[test]
fn one_question_covers_every_toll_of_the_journey() {
    let mut game = sent_to_bo("two_tolls", &[RICH]);
    let price = question(&game).unwrap().price;
    assert_eq!((coins(&game, &price), price.needed_by), (4, None));
    game.set_out();
    assert_eq!((game.steps_done("q"), game.carried("coin")), (2, 5));
}

#[test]
fn he_does_not_pay_the_first_of_two_tolls_if_he_cannot_pay_both() {
    let mut game = sent_to_bo("two_tolls", &[]);
    assert!(game.place().starts_with("a:") && game.carried("coin") == 2 && question(&game).is_none());
    let [Notice::CannotGo(failure)] = &game.notices[..] else { panic!("{:?}", game.notices) };
    assert!(failure.explain(&game.world()).starts_with("the way costs 4 coin and the hero has 2"));
}

#[test]
fn a_journey_that_is_planned_again_asks_again_only_at_a_higher_price() {
    for (other_toll, asks) in [(2, false), (3, true)] {
        let second = r#"(trigger: "e", to: "c", at: (1, 1), toll: ("coin", 2)"#;
        let both = format!(
            r#"{second}, unless: ["flood"]), (trigger: "f", to: "c", at: (1, 1), cost: 9.0, toll: ("coin", {other_toll})"#
        );
        let trigger = (r#"(id: "e", at: (3, 1))"#, r#"(id: "e", at: (3, 1)), (id: "f", at: (0, 2))"#);
        let mut game = sent_to_bo("two_tolls", &[RICH, (second, &both), trigger]);
        game.send(Intent::Choose(0));
        game.until(|game| game.place().starts_with("b:"));
        let flood = game.world().flag("flood").unwrap();
        game.app.world_mut().resource_mut::<WorldFlags>().insert(flood);
        game.until_idle();
        assert_eq!(question(&game).map(|it| coins(&game, &it.price)), asks.then_some(3));
        game.set_out();
        assert_eq!((game.steps_done("q"), game.carried("coin")), (2, 7 - other_toll));
    }
}

#[test]
fn he_asks_before_a_way_with_no_way_back_only_if_it_leaves_a_quest_behind() {
    let side_quest = (
        r#"quests: [(id: "q""#,
        r#"quests: [(id: "near", side: true, steps: [(goal: Talk("ann"))]), (id: "q""#,
    );
    let no_way_back = (r#"(trigger: "w", to: "a", at: (6, 1), )"#, "");
    for (edits, asks) in
        [(&[side_quest, no_way_back][..], true), (&[side_quest], false), (&[no_way_back], false)]
    {
        let mut game = Game::new(route_world("route_facts", edits));
        game.follow("q");
        assert_eq!(question(&game).map(|it| it.left_behind), asks.then(|| Some(game.quest("near"))));
        assert_eq!(game.place() == "a:0,1", asks);
        game.set_out();
        assert_eq!(game.steps_done("q"), 1);
    }
}

#[test]
fn a_warp_is_cancelled_by_any_order_while_it_is_being_cast() {
    let warp = ("story: [", r#"warps: [(id: "fly", to: "keep", at: (2, 1))], story: ["#);
    for intent in [Some(Intent::Stop), Some(Intent::WalkTo(Ground::new(2, 2))), None] {
        let mut game = Game::new(hamlet(&[warp]));
        game.send(Intent::Pursue(Errand::Go(Goal::Scene(game.world().world().scene("keep").unwrap()))));
        game.ticks(30);
        assert!(game.app.world_mut().hero().crossing.is_some());
        match intent {
            Some(intent) => game.send(intent),
            None => _ = game.app.world_mut().write_message(TravelOrder::Stop),
        }
        game.ticks(200);
        assert!(game.place().starts_with("green:"));
    }
}

#[test]
fn a_companion_stays_when_a_warp_is_cancelled() {
    let warp = ("story: [", r#"warps: [(id: "fly", to: "keep", at: (2, 1))], story: ["#);
    let mut game =
        Game::new(hamlet(&[warp, (r#"(id: "child", figure"#, r#"(id: "child", follows: (), figure"#)]));
    game.send(Intent::Pursue(Errand::Go(Goal::Scene(game.world().world().scene("keep").unwrap()))));
    game.ticks(30);
    game.send(Intent::Stop);
    for _ in 0..100 {
        game.ticks(1);
        assert!(game.app.world().just_sent::<TravellerEvent>().is_empty());
    }
    assert_eq!(game.app.world_mut().query::<&Follower>().iter(game.app.world()).count(), 1);
}

#[test]
fn a_click_goes_round_a_den_unless_it_could_not_beat_him() {
    let weak = ("health: 5000, damage: 200", "health: 5, damage: 1");
    for (edits, difficulty, is_round) in [
        (&[][..], Difficulty::Normal, true),
        (&[weak], Difficulty::Normal, false),
        (&[], Difficulty::Story, false),
    ] {
        let mut game = den(edits);
        game.app.insert_resource(difficulty);
        game.send(game.link(game.quest("go")));
        assert_eq!(game.get::<Route>().legs().len(), if is_round { 4 } else { 3 });
        game.until_idle();
        assert_eq!((game.steps_done("go"), defeats(&game)), (1, 0));
    }
}

#[test]
fn a_program_s_order_takes_the_planner_s_route_whatever_is_on_it() {
    let mut game = den(&[]);
    let town = game.world().world().scene("town").unwrap();
    game.app.world_mut().write_message(TravelOrder::To(Goal::Scene(town)));
    game.ticks(1);
    assert_eq!(game.get::<Route>().legs().len(), 3);
}

#[test]
fn a_click_goes_round_monsters_within_a_scene() {
    let row = r#""....................""#;
    let mut game =
        den(&[(&format!("[{row}]"), &format!("[{}]", [row; 6].join(","))), (&format!(", {ROAD})"), "")]);
    game.send(game.link(game.quest("go")));
    game.until(|game| {
        let app = game.app.world_mut();
        assert!(app.query::<&Fighter>().iter(app).all(|it| !it.is_hostile));
        game.steps_done("go") == 1
    });
}

#[test]
fn a_safe_way_with_a_toll_is_offered_and_either_can_be_chosen() {
    for (answer, is_safe) in [(0, true), (1, false)] {
        let mut game = den(&[(ROAD, &format!(r#"{ROAD}, toll: ("coin", 2)"#))]);
        game.follow("go");
        let JourneyQuestion { price, threat, safer, .. } = question(&game).unwrap();
        assert_eq!(
            (coins(&game, &price), coins(&game, &safer.unwrap()), threat.unwrap().has_won),
            (0, 2, false)
        );
        game.send(Intent::Choose(answer));
        game.until_idle();
        assert_eq!(
            (game.steps_done("go") == 1, game.carried("coin") == 3, defeats(&game) == 0),
            (is_safe, is_safe, is_safe)
        );
    }
}

#[test]
fn a_way_on_which_he_was_just_defeated_is_not_repeated_without_asking_even_after_a_load() {
    let mut game = den(&[(&format!(", {ROAD})"), "")]);
    for (round, click) in
        [game.link(game.quest("go")), Intent::Resume, game.link(game.quest("go"))].into_iter().enumerate()
    {
        game.send(click);
        assert_eq!(question(&game).map(|it| it.threat.unwrap().has_won), (round > 0).then_some(true));
        game.set_out();
        game.until(|game| defeats(game) > round && game.place() == "a:0,0");
        if round == 1 {
            Snapshot::take(game.app.world_mut()).restore(game.app.world_mut());
        }
    }
}

#[test]
fn a_pack_is_gone_round_although_he_could_beat_each_of_it() {
    let mut game = den(&[("health: 5000, damage: 200", "health: 5, damage: 45"), ("count: 3", "count: 6")]);
    game.follow("go");
    assert_eq!((game.steps_done("go"), defeats(&game)), (1, 0));
}

#[test]
fn a_monster_that_cannot_be_avoided_does_not_lead_him_past_another_in_its_scene() {
    let wide = r#"["....................", "....######..........", "....######..........", "....######..........",
        "....######..........", "....######.........."]"#;
    let spawns = r#"at: (5, 0)), (monster: "ogre", at: (15, 0)"#;
    let mut game = den(&[
        (r#"["...................."]"#, wide),
        ("at: (8, 0), size: (6, 1), count: 3", spawns),
        ("health: 5000, damage: 200", "health: 5000, damage: 1"),
        (&format!(", {ROAD})"), ""),
    ]);
    game.send(game.link(game.quest("go")));
    game.until(|game| game.place().starts_with("den:"));
    let path: Vec<_> = game.app.world_mut().hero().path().collect();
    assert!(
        path.len() > 19 && path.iter().all(|cell| cell.steps_to(Ground::new(15, 0)) > 3 || cell.u == 19),
        "{path:?}"
    );
}

#[test]
fn he_asks_before_leaving_behind_a_later_step_of_the_quest_that_he_follows() {
    let steps = (r#"(goal: Talk("bo"))"#, r#"(goal: Talk("bo")), (goal: Talk("ann"))"#);
    let mut game =
        Game::new(route_world("route_facts", &[steps, (r#"(trigger: "w", to: "a", at: (6, 1), )"#, "")]));
    game.follow("q");
    assert_eq!(question(&game).unwrap().left_behind, Some(game.quest("q")));
}

#[test]
fn someone_whose_rounds_come_to_where_he_is_going_is_not_left_behind() {
    let steps = (r#"(goal: Talk("bo"))"#, r#"(goal: Talk("bo")), (goal: Talk("ann"))"#);
    let rounds = (r#""elder""#, r#""elder", rounds: [(scene: "b", at: (3, 2))]"#);
    let mut game = Game::new(route_world(
        "route_facts",
        &[steps, rounds, (r#"(trigger: "w", to: "a", at: (6, 1), )"#, "")],
    ));
    game.follow("q");
    assert_eq!((question(&game), game.steps_done("q")), (None, 1));
}

#[test]
fn a_monster_behind_an_open_door_is_not_gone_round_since_it_stays_there() {
    let world = r#"(version: 1, start: (scene: "a", at: (0, 2)), story: ["s.ron"], scenes: [(id: "a", map: "a.ron")])"#;
    let map = r######"(rows: ["...........", "...........", "...........", "#####.#####", "#####.#####"],
        doors: [(id: "gate", at: (5, 3), unless: ["done:go"])], spawns: [(monster: "ogre", at: (5, 4))])"######;
    let story = r#"(monsters: [(id: "ogre", figure: "boar", health: 5000, damage: 200, fierce: true, roams: 0)],
        quests: [(id: "go", steps: [(goal: Reach(scene: "a", at: (10, 2)))])])"#;
    let mut game =
        Game::new(GameWorld::from_files([("world.ron", world), ("a.ron", map), ("s.ron", story)]).unwrap());
    game.send(game.link(game.quest("go")));
    assert!(game.app.world_mut().hero().path().all(|cell| cell.v == 2));
    game.until_idle();
    assert_eq!((game.steps_done("go"), defeats(&game)), (1, 0));
}

#[test]
fn a_monster_that_has_defeated_him_is_gone_round_although_he_could_beat_it_when_whole() {
    let mut game = den(&[("health: 5000, damage: 200", "health: 5, damage: 59"), ("count: 3", "count: 1")]);
    health(&mut game).health = 1;
    game.follow("go");
    game.until(|game| defeats(game) == 1 && game.place() == "a:0,0");
    game.follow("go");
    assert_eq!((game.steps_done("go"), defeats(&game)), (1, 1));
}

#[test]
fn eating_the_fare_on_the_way_stops_the_journey_before_the_first_toll() {
    let mut game = sent_to_bo(
        "two_tolls",
        &[(RICH.0, r#"items: [("coin", 4)]"#), (r#"(id: "coin")"#, r#"(id: "coin", heals: 1)"#)],
    );
    game.send(Intent::Choose(0));
    health(&mut game).health = 1;
    game.send(Intent::Eat);
    game.until_idle();
    assert!(game.place().starts_with("a:") && game.carried("coin") == 3);
}

#[test]
fn a_save_made_during_a_question_asks_it_again() {
    let mut game = Game::new(recipe("A toll", &[]));
    game.finish_step("over");
    game.follow("over");
    let asked = question(&game);
    Snapshot::take(game.app.world_mut()).restore(game.app.world_mut());
    game.send(Intent::Resume);
    assert!(asked.is_some() && question(&game) == asked);
}
