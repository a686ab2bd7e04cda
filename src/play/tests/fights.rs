//! Attacks that can be stepped out of, skills and food.

use super::*;
use crate::{
    play::testing::recipe,
    playtest::{Reflex, reflex},
    save::Snapshot,
};

/// A fight that has begun with a monster that has these further fields and does no other damage.
fn duel(fields: &str, skills: &str) -> Game {
    let monster = format!("health: 400, damage: 0, roams: 0, {fields},");
    let skills = format!("skills: [{skills}], quests: [");
    let mut game =
        Game::new(recipe("A one-time boss", &[("health: 60, damage: 4,", &monster), ("quests: [", &skills)]));
    game.app.insert_resource(Difficulty::Normal);
    game.meet("boss");
    game
}

fn attack(game: &mut Game) -> Option<(Vec<Ground>, bool)> {
    let app = game.app.world_mut();
    app.query::<&Attacking>().iter(app).next().map(|it| (it.cells.clone(), it.has_landed()))
}

fn react(game: &mut Game) -> bool {
    let reflex = reflex(game.app.world_mut());
    match &reflex {
        Some(Reflex::Do(intent)) => game.send(intent.clone()),
        Some(Reflex::Wait) => game.ticks(1),
        None => {}
    }
    reflex.is_some()
}

#[test]
fn each_attack_hurts_only_a_hero_who_is_still_on_its_cells_when_it_lands() {
    for (shape, dodges) in
        ["Charge(4)", "Bolt(1)", "Sweep(2)"].into_iter().flat_map(|shape| [(shape, false), (shape, true)])
    {
        let mut game = duel(&format!("attacks: [(shape: {shape}, damage: 25)]"), "");
        game.until(|game| attack(game).is_some());
        assert!(attack(&mut game).unwrap().0.contains(&game.app.world_mut().hero().cell()));
        game.until(|game| {
            assert!(attack(game).unwrap().1 || health(game).health == 60, "{shape} hurt before it landed");
            _ = dodges && react(game);
            attack(game).unwrap().1
        });
        assert_eq!(health(&mut game).health, if dodges { 60 } else { 35 }, "{shape}");
        game.until(|game| game.get::<Errands>().target().is_some());
    }
}

#[test]
fn a_phase_begins_at_its_share_of_health_with_its_own_words_and_attacks() {
    let mut game =
        duel(r#"phases: [(below: 0.9, says: "Enough!", attacks: [(shape: Sweep(1), damage: 1)])]"#, "");
    game.until(|game| attack(game).is_some());
    let app = game.app.world_mut();
    assert!(
        (340..=360).contains(&app.query_filtered::<&Fighter, Without<Hero>>().single(app).unwrap().health)
    );
    assert_eq!(game.get::<Asides>().line().unwrap().words.english(), "Enough!");
}

#[test]
fn the_hero_regains_no_health_until_the_fight_is_over() {
    let mut game = duel("boss: true", "");
    game.until(|game| game.get::<Route>().goal().is_none() && health(game).swing.is_some());
    health(&mut game).health = 30;
    game.ticks(64 * 10);
    assert_eq!(health(&mut game).health, 30);
    game.until(|game| game.steps_done("slay") == 1);
    game.until(|game| health(game).health > 30);
}

#[test]
fn a_hero_who_waits_by_a_monsters_home_strikes_it_on_his_own_cell() {
    let mut game = duel("boss: true", "");
    game.until(|game| health(game).swing.is_some());
    let (home, app) = (game.world().place(Ground::new(7, 1)), game.app.world_mut());
    let cell = app.hero().cell();
    app.resource_mut::<Errands>().target.as_mut().unwrap().site = Some(home);
    app.query_filtered::<&mut Walker, Without<Hero>>().single_mut(app).unwrap().put_at(home.scene, cell);
    game.until(|game| game.steps_done("slay") == 1);
    assert_eq!(game.app.world_mut().hero().cell(), cell);
}

#[test]
fn a_boss_is_whole_again_when_the_hero_falls() {
    for is_boss in [false, true] {
        let mut game = duel(&format!("boss: {is_boss}"), "");
        let monster_health = |game: &mut Game| {
            let app = game.app.world_mut();
            app.query_filtered::<&Fighter, Without<Hero>>().single(app).unwrap().health
        };
        game.until(|game| monster_health(game) < 400);
        health(&mut game).health = 0;
        game.ticks(2);
        assert_eq!(monster_health(&mut game) == 400, is_boss);
    }
}

#[test]
fn a_stun_breaks_off_an_attack_and_the_skill_then_has_to_cool_down() {
    let mut game = duel(
        "attacks: [(shape: Sweep(2), damage: 25)]",
        r#"(id: "clap", power: 2.0, stuns: 2.0, cooldown: 5.0)"#,
    );
    let use_skill = |game: &mut Game| {
        game.send(Intent::Skill(0));
        game.app.world().just_sent::<SkillUsed>().len()
    };
    assert_eq!((use_skill(&mut game), &game.notices[..]), (0, &[Notice::NoEnemy][..]));
    game.until(|game| attack(game).is_some());
    assert_eq!(use_skill(&mut game), 1);
    game.ticks(120);
    assert_eq!((attack(&mut game), health(&mut game).health, use_skill(&mut game)), (None, 60, 0));
    game.ticks(64 * 4);
    assert_eq!(use_skill(&mut game), 1);
}

#[test]
fn the_key_to_eat_picks_the_smallest_food_that_is_enough() {
    let edits = [
        ("heals: 30)", r#"heals: 30), (id: "nut", heals: 10)"#),
        (r#"("sword", 1), ("jade", 1)"#, r#"("bun", 1), ("nut", 2)"#),
    ];
    let mut game = Game::new(recipe("Gear", &edits));
    game.finish_step("armed");
    for (wound, left) in [(0, [1, 2]), (8, [1, 1]), (50, [0, 1])] {
        health(&mut game).health = 60 - wound;
        game.send(Intent::Eat);
        assert_eq!([game.carried("bun"), game.carried("nut")], left);
    }
}

#[test]
fn food_has_to_be_chewed_only_while_a_monster_is_fighting() {
    let edits = [
        ("version: 1,", "version: 1, hero_numbers: (food_cooldown: 5),"),
        ("health: 60, damage: 4,", "health: 9000, damage: 0,"),
        ("quests: [", r#"items: [(id: "nut", heals: 1)], quests: ["#),
    ];
    let mut game = Game::new(recipe("A one-time boss", &edits));
    let nut = game.world().item("nut").unwrap();
    game.app.world_mut().resource_mut::<Progress>().state_mut().set_carried(nut, 9);
    let eaten_of_two = |game: &mut Game| {
        let before = game.carried("nut");
        health(game).health = 10;
        (0..2).for_each(|_| game.send(Intent::Eat));
        before - game.carried("nut")
    };
    assert_eq!(eaten_of_two(&mut game), 2);
    game.meet("boss");
    game.until(|game| !game.app.world().just_sent::<Blow>().is_empty());
    assert_eq!(eaten_of_two(&mut game), 1);
    assert!(game.notices.contains(&Notice::StillChewing));
    game.ticks(64 * 5);
    assert_eq!(eaten_of_two(&mut game), 1);
}

#[test]
fn each_difficulty_changes_what_an_attack_takes() {
    for (difficulty, taken) in [(Difficulty::Story, 5), (Difficulty::Normal, 20), (Difficulty::Hard, 30)] {
        let mut game = duel("attacks: [(shape: Cone(2), damage: 20)]", "");
        game.app.insert_resource(difficulty);
        game.until(|game| attack(game).is_some_and(|(_, has_landed)| has_landed));
        assert_eq!(health(&mut game).health, 60 - taken);
    }
}

#[test]
fn a_trick_is_learnt_only_against_a_guard_and_a_save_keeps_it() {
    for (difficulty, is_learnt) in [(Difficulty::Story, false), (Difficulty::Normal, true)] {
        let weakness = r#"weakness: (trick: Behind, gets_through: 0.9, lesson: "Go round.")"#;
        let mut game = duel(&format!("attacks: [(shape: Cone(2), damage: 1)], {weakness}"), "");
        game.app.insert_resource(difficulty);
        game.until(|game| {
            let app = game.app.world_mut();
            app.query::<&crate::play::Down>().iter(app).next().is_some()
        });
        game.ticks(2);
        Snapshot::take(game.app.world_mut()).restore(game.app.world_mut());
        assert_eq!(game.get::<crate::play::Lessons>().0.contains(&crate::world::Trick::Behind), is_learnt);
    }
}

#[test]
fn each_level_offers_one_gain_and_a_save_keeps_it() {
    let story = r#"items: [(id: "arm", level_choice: true, damage: 5), (id: "skin", level_choice: true, armour: 1)], quests: ["#;
    let mut game = Game::new(recipe("A one-time boss", &[("quests: [", story)]));
    let choose = |game: &mut Game, item| game.send(Intent::Use(game.world().item(item).unwrap()));
    choose(&mut game, "arm");
    assert_eq!(health(&mut game).damage, 8, "level 1 offers nothing");
    game.app.world_mut().resource_mut::<Progress>().state_mut().xp = 150;
    for item in ["arm", "skin", "arm"] {
        choose(&mut game, item);
    }
    Snapshot::take(game.app.world_mut()).restore(game.app.world_mut());
    game.ticks(2);
    assert_eq!((health(&mut game).damage, health(&mut game).armour), (8 + 2 * 2 + 5, 1));
}
