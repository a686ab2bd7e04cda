//! Acts out the dead ends that `prove` reports, by a player's intents, in the game's own systems.

use bevy::prelude::*;

use super::replies::answer;
use crate::{
    nav::Planner,
    play::{
        Choice, Dialogue, Errand, Fighter, Hero, Intent, Progress, Teleport, WorldFlags, headless::Inspect,
        testing::Game,
    },
    prove::{Budget, DeadEnd, Move, Verdict, prove, tests::generate},
    save::{self, Snapshot},
    world::{ActorId, GameWorld, Place, StepId, TopicId},
};

/// A random world in which nothing is left to chance, or `None` if someone in it keeps rounds.
fn certain_world(seed: u64) -> Option<GameWorld> {
    let certain =
        |text: String| text.replace("0.5", "1.0").replace("health: 1,", "health: 1, roams: 0, respawns: 2,");
    let files: Vec<_> = generate::files(seed).into_iter().map(|(name, text)| (name, certain(text))).collect();
    files.iter().all(|(_, text)| !text.contains("rounds")).then(|| GameWorld::from_files(files).unwrap())
}

fn put(game: &mut Game, place: Place) {
    if game.app.world_mut().hero_place() != place {
        game.app.world_mut().write_message(Teleport(place));
    }
}

fn set_health(game: &mut Game, health: u32) {
    let app = game.app.world_mut();
    app.query_filtered::<&mut Fighter, With<Hero>>().single_mut(app).unwrap().health = health;
}

/// Has one conversation, of a step or with an actor, up to the reply `aim` or the step's end.
fn converse(game: &mut Game, step: Option<StepId>, actor: Option<ActorId>, aim: Option<TopicId>) {
    let world = game.world();
    let is_offered = |game: &Game| {
        let choices = game.get::<Dialogue>().choices();
        aim.is_some_and(|aim| world.lineage(aim).any(|topic| choices.contains(&Choice::Topic(topic))))
    };
    let errand = step.map(Errand::Step).or(actor.map(Errand::Meet));
    let dialogue = game.get::<Dialogue>();
    let has_step = |step| dialogue.step() == Some(step) || dialogue.choices().contains(&Choice::Step(step));
    let is_open = step.map_or_else(|| is_offered(game), has_step);
    if let Some(errand) = errand.clone().filter(|_| !is_open) {
        game.send(Intent::Pursue(errand));
        game.until_idle();
        game.set_out();
    }
    let errand = errand.unwrap_or(Errand::Go(world.start().into()));
    // A reply's choice is its end, since replies here have no lines.
    while game.get::<Dialogue>().is_open()
        && (is_offered(game) || step.is_some_and(|step| game.get::<Progress>().is_current(&world, step)))
    {
        let intent = answer(game.app.world(), &errand, aim);
        let is_last = matches!(intent, Intent::Choose(index) if aim.map(Choice::Topic) == Some(game.get::<Dialogue>().choices()[index]));
        game.send(intent);
        if is_last {
            break;
        }
    }
}

fn act_out(game: &mut Game, made: &Move) {
    let world = game.world();
    match *made {
        Move::Walk(ref cells) => {
            for &cell in cells {
                game.send(Intent::WalkTo(world.ground(cell)));
                if game.get::<Dialogue>().journey_question().is_some() {
                    game.send(Intent::Choose(game.get::<Dialogue>().choices().len() - 2));
                }
                game.until(|game| !game.app.world_mut().hero().is_walking());
            }
        }
        Move::Portal(_) => game.until(|game| game.app.world_mut().hero().crossing.is_none()),
        // The player cannot ask for one warp by name, or choose the side of a door.
        Move::Warp(warp) => {
            assert!(world[warp].is_open(game.get::<WorldFlags>()));
            game.app.world_mut().write_message(Teleport(world[warp].to));
        }
        Move::LeaveDoor(place) => {
            game.until(|game| !game.app.world_mut().hero().is_walking());
            put(game, place);
        }
        Move::FinishStep(step, actor) if game.get::<Progress>().is_current(&world, step) => {
            converse(game, Some(step), actor, None);
        }
        Move::Conclude { topic, step, actor } => converse(game, step, actor, Some(topic)),
        Move::WalkOn => game.send(Intent::Leave),
        Move::Gather(actor) | Move::Defeat { monster: actor, .. } => {
            game.send(Intent::Pursue(Errand::Meet(actor)));
            game.until_idle();
            game.set_out();
        }
        Move::Eat(item) => {
            set_health(game, 1);
            game.send(Intent::Use(item));
        }
        Move::Wake { .. } => {
            set_health(game, 0);
            game.ticks(3 * 64);
        }
        Move::Area(area) if world[area].replies.is_empty() => {
            if game.get::<Dialogue>().unfinished_area(&world) == Some(area) {
                game.send(Intent::ReadOn);
            }
        }
        // These happen by themselves.
        Move::FinishStep(..) | Move::Area(_) | Move::Moved(_) => {}
    }
    game.ticks(4);
}

fn is_at(game: &mut Game, end: &DeadEnd) -> bool {
    let state = game.get::<Progress>();
    let is_same_story =
        (&state.quests, &state.failed, &state.bag) == (&end.state.quests, &end.state.failed, &end.state.bag);
    is_same_story
        && game.get::<WorldFlags>().0 == end.flags
        && game.app.world_mut().hero().scene() == end.place.scene
}

#[test]
fn the_game_arrives_at_each_dead_end_that_is_reported_and_its_save_holds_the_same_story() {
    let seeds = std::env::var("FARWALK_PROVE_SEEDS").map_or(300, |seeds| seeds.parse().unwrap());
    let (folder, mut replayed, mut astray) = (tempfile::tempdir().unwrap(), 0, Vec::new());
    for (seed, world) in (0..seeds).filter_map(|seed| Some((seed, certain_world(seed)?))) {
        let proof = prove(&Planner::new(world), Budget { states: 20_000, ..Budget::DEFAULT }, |_| {});
        let Verdict::DeadEnd(end) = proof.verdict else { continue };
        let mut game = Game::new(certain_world(seed).unwrap());
        game.ticks(4);
        for (index, made) in end.moves.iter().enumerate() {
            // The visit that gathered has also had the object's conversation, if that had nothing to choose.
            let is_done = matches!((end.moves[..index].last(), made), (Some(&Move::Gather(object)), &Move::Conclude { actor, .. }) if actor == Some(object));
            if !is_done || game.get::<Dialogue>().is_open() {
                act_out(&mut game, made);
            }
        }
        if !is_at(&mut game, &end) {
            let place = game.place();
            astray.push(format!(
                "seed {seed}: {:?}\n  {:?}\n  {:?} at {place}\n{:?}",
                end.moves,
                end.state,
                game.get::<Progress>(),
                generate::files(seed)
            ));
        }
        replayed += usize::from(end.moves.len() > 2);

        let path = folder.path().join("dead-end.ron");
        save::write_state(&path, &game.world(), &end.state, &end.flags, end.place).unwrap();
        save::read::<Snapshot>(&path).unwrap().unwrap().restore(game.app.world_mut());
        let loaded = game.get::<Progress>();
        assert_eq!(
            (&loaded.failed, &game.get::<WorldFlags>().0),
            (&end.state.failed, &end.flags),
            "seed {seed}"
        );
    }
    assert!(astray.is_empty() && replayed >= 10, "{replayed} replayed\n{}", astray.join("\n"));
}
