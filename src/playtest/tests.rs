//! Holds the prover and the game to each other on random worlds. `FARWALK_PROVE_SEEDS` sets how many, and
//! `FARWALK_FIRST_SEED` where they begin.

use bevy::prelude::*;
use fastrand::Rng;

use super::{Playtest, acting::Pace};
use crate::{
    play::{Dialogue, Fighter, Hero, Intent, Timers, TravelPlugin, headless::Inspect, monkey::random_intent},
    prove::{
        Aim, Budget, Move, Verdict, prove,
        tests::{generate, known::KnownMoves},
    },
    save::Snapshot,
    story::{Deed, Moment},
    world::GameWorld,
};

const BUDGET: Budget = Budget { states: 50_000, ..Budget::DEFAULT };

/// Seeds of worlds with something rare: a fight or a loop that playtest must leave, someone to wait for, a put-off step.
const RARE: [u64; 15] =
    [1523, 1591, 1911, 2238, 2365, 2395, 2707, 3072, 3293, 3405, 4151, 4462, 4600, 4779, 4924];

/// Runs `check` on each world, and returns the percentage of them that it could be run on.
fn on_random_worlds(
    usual: u64,
    edit: fn(String) -> String,
    check: impl Fn(&mut Playtest, &mut Rng) -> Result<bool, String>,
) -> u64 {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().unwrap());
    let (first, seeds) =
        (number("FARWALK_FIRST_SEED").unwrap_or(0), number("FARWALK_PROVE_SEEDS").unwrap_or(usual));
    let files = |seed: u64| {
        generate::files_of_kind(seed, !seed.is_multiple_of(3))
            .into_iter()
            .map(move |(name, text)| (name, edit(text)))
    };
    let (mut checked, mut wrong) = (0, Vec::new());
    let timed = generate::FIRST_TIMED + first;
    for seed in (first..first + seeds)
        .chain(timed..timed + seeds / 2)
        .chain(RARE.into_iter().filter(|_| seeds == usual))
    {
        let (travel, on_news) = (TravelPlugin::new(GameWorld::from_files(files(seed)).unwrap()), &mut |_| {});
        match check(&mut Playtest::new(travel, on_news), &mut Rng::with_seed(seed)) {
            Ok(is_checked) => checked += u64::from(is_checked),
            Err(fault) => wrong.push((seed, fault)),
        }
    }
    println!("{checked} worlds checked");
    let faults: Vec<_> = wrong.iter().map(|(seed, fault)| format!("seed {seed}: {fault}")).collect();
    let world =
        wrong.iter().take(1).flat_map(|&(seed, _)| files(seed)).map(|(name, text)| format!("{name}: {text}"));
    assert!(wrong.is_empty(), "{}\n{}", faults.join("\n"), world.collect::<Vec<_>>().join("\n"));
    100 * checked / seeds
}

impl Playtest<'_> {
    fn set_health(&mut self, health: u32) {
        let app = self.app.world_mut();
        app.query_filtered::<&mut Fighter, With<Hero>>().single_mut(app).unwrap().health = health;
    }

    /// Gives random orders at random moments. Whenever the hero is at rest, `on_rest` gets the deeds since he last was.
    fn play_at_random(
        &mut self,
        rng: &mut Rng,
        orders: u32,
        mut on_rest: impl FnMut(Moment, &[Deed]) -> Result<(), String>,
    ) -> Result<(), String> {
        let mut deeds = Vec::new();
        for _ in 0..orders {
            let intent = if self.get::<Dialogue>().is_open() && rng.u8(..4) > 0 {
                rng.choice([Intent::ReadOn, Intent::ReadOn, Intent::Choose(0), Intent::Choose(1)])
            } else {
                random_intent(self.app.world_mut(), rng)
            };
            self.app.world_mut().write_message_batch(intent);
            if rng.u8(..8) == 0 {
                self.set_health(1);
            }
            let most = if rng.bool() { 30 } else { 300 };
            for _ in 0..rng.u32(1..most) {
                self.tick();
                deeds.extend(self.app.world().just_sent::<Deed>());
                if self.is_at_rest() && !self.get::<Dialogue>().halts_hero() {
                    on_rest(self.moment(), &std::mem::take(&mut deeds))?;
                    if self.get::<crate::play::Errands>().current().is_none() {
                        break;
                    }
                }
            }
        }
        Ok(())
    }
}

#[test]
fn whatever_a_monkey_does_is_a_move_that_the_prover_knows() {
    on_random_worlds(
        60,
        |text| text,
        |test, rng| {
            let world = test.world();
            let (mut known, mut last) = (KnownMoves::new(world.planner()), Moment::new_game(&world));
            test.play_at_random(rng, 80, |moment, deeds| {
                if moment != last && known.lead_from(&last, &moment) == Some(false) {
                    return Err(format!("nothing leads from\n  {last:?} to\n  {moment:?} by\n  {deeds:?}"));
                }
                last = moment;
                Ok(())
            })?;
            Ok(true)
        },
    );
}

#[test]
fn a_safe_world_is_finished_from_the_start_and_from_a_save_of_random_play() {
    let share = on_random_worlds(
        100,
        |text| text,
        |test, rng| {
            let world = test.world();
            if !matches!(prove(world.planner(), BUDGET, |_| {}).verdict, Verdict::Safe) {
                return Ok(false);
            }
            let (start, story) = (test.save(), Aim::of_world(&world));
            test.play_at_random(rng, 30, |_, _| Ok(()))?;
            for (name, save) in [("a save", test.save()), ("the start", start)] {
                test.load(save);
                test.hopeless.clear();
                let from = test.moment();
                test.play(&story).map_err(|setback| {
                    format!("{setback:?} from {name}, {from:?}, at {:?}", test.moment())
                })?;
            }
            Ok(true)
        },
    );
    assert!(share > 10);
}

#[test]
fn each_step_that_the_prover_has_a_line_to_can_be_played_to() {
    let share = on_random_worlds(
        100,
        |text| text,
        |test, rng| {
            let world = test.world();
            let steps: Vec<_> = test.progress().steps_to_come(&world).collect();
            let Some(aim) =
                rng.choice(steps).map(|step| if rng.bool() { Aim::Hold(step) } else { Aim::Pass(step) })
            else {
                return Ok(false);
            };
            if test.find_guide(&world, &aim, &[]).is_err() {
                return Ok(false);
            }
            test.play(&aim).map_err(|setback| format!("{setback:?} for {aim:?} at {:?}", test.moment()))?;
            Ok(true)
        },
    );
    assert!(share > 30);
}

#[test]
fn the_game_arrives_at_each_dead_end_that_is_reported_and_its_save_holds_the_same_story() {
    let without_chance = |text: String| {
        // A timer runs out only where the moves say so.
        ["7.25", "40.25", "30.25"]
            .iter()
            .fold(text, |text, seconds| text.replace(seconds, "3600.0"))
            .replace("0.5", "1.0")
            .replace("health: 12, fierce: true, roams: 1, respawns: 4", "health: 1")
            .replace("health: 1,", "health: 1, roams: 0,")
    };
    let share = on_random_worlds(100, without_chance, |test, _| {
        let world = test.world();
        let Verdict::DeadEnd(end) = prove(world.planner(), BUDGET, |_| {}).verdict else { return Ok(false) };
        test.wait_for_rest();
        let is_only_way = |moves: &[Move]| moves.iter().all(|it| matches!(it, Move::Walk(_)));
        let mut first = 0;
        for &rest in end.rests.iter().chain([&end.moves.len()]) {
            let stretch = &end.moves[first..rest];
            if rest < end.moves.len() && is_only_way(stretch) {
                continue;
            }
            first = rest;
            let timer_of = |made: &Move| {
                if let Move::Conclude { topic, .. } = *made { world.timer(topic) } else { None }
            };
            let (way, rest) =
                stretch.split_at(stretch.iter().take_while(|made| made.deed().is_none()).count());
            if let Some(timer) = rest.first().and_then(timer_of) {
                let _ = test.act_out(way, Pace::CellByCell);
                test.app.world_mut().resource_mut::<Timers>().0.insert(timer.topic, timer.seconds);
                let _ = test.carry_out(None, &mut rest.iter().filter_map(Move::deed).collect());
            } else {
                let _ = test.act_out(stretch, Pace::CellByCell);
            }
            if stretch.iter().any(|made| matches!(made, Move::Wake { .. })) {
                test.set_health(0);
                test.tick();
                test.wait_for_rest();
            }
        }
        let Moment { story, flags, place, .. } = test.moment();
        if (&story.quests, &story.failed, &story.bag, &flags, place.scene)
            != (
                &end.moment.story.quests,
                &end.moment.story.failed,
                &end.moment.story.bag,
                &end.moment.flags,
                end.moment.place.scene,
            )
        {
            return Err(format!("{:?} lead to\n  {:?}, not\n  {:?}", end.moves, test.moment(), end.moment));
        }
        test.load(Snapshot::of_moment(&world, &end.moment));
        assert_eq!(test.progress().failed, end.moment.story.failed);
        Ok(end.moves.len() > 2)
    });
    assert!(share > 2);
}
