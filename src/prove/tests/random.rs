//! Holds the prover to the oracle on random worlds. `FARWALK_PROVE_SEEDS` sets how many.

use super::{
    generate::{self, FIRST_TIMED},
    oracle::Oracle,
    rules::{Game, Rules},
};
use crate::{
    load::Loaded,
    nav::Planner,
    prove::{
        Budget, GaveUp, Lists, Move, Playthrough, Subject, Teller, Verdict,
        aim::{Aim, Standing},
        budget::FIRST_LOOK,
        prove_in_parts,
    },
    world::GameWorld,
};

/// A world with more games than this is passed over.
const MOST_GAMES: usize = 12_000;

fn files(seed: u64) -> Vec<(String, String)> {
    generate::files_of_kind(seed, !seed.is_multiple_of(3))
}

/// Makes the moves of a dead end one by one, each of which must be legal, and returns the last game.
fn act_out(rules: &Rules, dead_end: &Playthrough) -> Game {
    let mut single_moves = Vec::new();
    for made in &dead_end.moves {
        match made {
            Move::Walk(cells) => single_moves.extend(cells.iter().map(|&cell| Move::Walk(vec![cell]))),
            Move::Portal(_) => *single_moves.last_mut().unwrap() = made.clone(),
            Move::Moved(_) => {}
            _ => single_moves.push(made.clone()),
        }
    }
    let mut games = vec![rules.new_game()];
    for made in &single_moves {
        let moves = games.iter().flat_map(|game| rules.moves(game));
        games = moves.filter(|(legal, _)| legal == made).map(|(_, game)| game).take(8).collect();
        // The prover leaves a menu or an object without a word if that changes nothing.
        let open = games.iter().filter(|game| game.menu.is_some() || game.object_prompt.is_some());
        let left = open.filter(|game| rules.forced(game).is_none() || game.menu.is_none());
        let left: Vec<_> =
            left.map(|game| Game { menu: None, object_prompt: None, ..game.clone() }).collect();
        games.extend(left);
        assert!(!games.is_empty(), "{made:?} is not legal in {single_moves:?}");
    }
    let game = games
        .swap_remove(games.iter().position(|it| it.is_at_rest() && rules.forced(it).is_none()).unwrap_or(0));
    assert_eq!(
        (&game.story, &game.flags, game.place),
        (&dead_end.moment.story, &dead_end.moment.flags, dead_end.moment.place)
    );
    game
}

fn check_lists(world: &GameWorld, rules: &Rules, oracle: &Oracle, lists: &Lists, is_safe: bool) {
    for (id, quest) in world.quests() {
        let (subject, goal) = (Subject::Quest(id), Aim::Keep(id));
        let can_win = oracle.can_win(|story| story.is_done(world, id));
        let is_listed = lists.unreached.contains(&subject) || lists.undecided.contains(&subject);
        let is_ever_done = oracle.games.iter().any(|game| game.story.is_done(world, id));
        assert!(!is_safe || is_listed || is_ever_done, "{} is never finished", quest.id);
        if lists.unreached.contains(&subject) {
            assert!(!can_win.contains(&true), "{} can be finished", quest.id);
        } else if let Some((_, dead_end)) = lists.lost.iter().find(|(lost, _)| *lost == id) {
            let game = oracle.number(&act_out(rules, dead_end));
            assert!(game.is_none_or(|game| !can_win[game]), "{} is not lost", quest.id);
        } else if is_safe
            && quest.side
            && quest.ending.is_empty()
            && can_win[0]
            && !lists.undecided.contains(&subject)
        {
            let is_lost = |(game, &can_win): (&Game, &bool)| {
                let is_at_rest = game.is_at_rest() && rules.forced(game).is_none();
                !can_win && is_at_rest && goal.standing(world, &game.story) == Standing::Open
            };
            assert!(!oracle.games.iter().zip(&can_win).any(is_lost), "{} can be lost", quest.id);
        }
    }
    for &subject in &lists.unreached {
        if let Subject::Reply(reply) = subject {
            assert!(!oracle.concluded.contains(&reply), "{reply:?} can be chosen");
        }
    }
}

/// Returns the verdict's position among safe, dead end, unknown and a race, or `None` if the world is too large for the oracle.
fn check(seed: u64) -> Option<usize> {
    let Loaded { world, report } = Loaded::from_files(files(seed));
    let planner = Planner::new(world.unwrap());
    let (world, rules) = (planner.world(), Rules::new(&planner));
    // A search of a small world draws conclusions from a part of its states only if it looks early.
    let first_look = if seed.is_multiple_of(2) { FIRST_LOOK } else { 4 };
    let proof =
        prove_in_parts(&planner, Budget { states: 50_000, ..Budget::DEFAULT }, first_look, &mut |_| {});
    let last_game =
        if let Verdict::DeadEnd(dead_end) = &proof.verdict { Some(act_out(&rules, dead_end)) } else { None };

    if let Verdict::DeadEnd(dead_end) = &proof.verdict {
        assert!(!Teller { planner: &planner, report: &report }.reasons(dead_end, None).is_empty());
    }

    let oracle = Oracle::new(&rules, MOST_GAMES)?;
    let goal = Aim::of_world(world);
    let can_win = oracle.can_win(|story| goal.standing(world, story) == Standing::Won);
    let is_safe = matches!(proof.verdict, Verdict::Safe);
    if let Some(stuck) = can_win.iter().position(|&can_win| is_safe && !can_win) {
        panic!("it is called safe, but this is stuck: {:?}", oracle.games[stuck]);
    }
    let last_game = last_game.and_then(|game| oracle.number(&game));
    assert!(last_game.is_none_or(|game| !can_win[game]), "the dead end has a way out");
    check_lists(world, &rules, &oracle, &proof.lists, is_safe);
    Some(match proof.verdict {
        Verdict::Safe => 0,
        Verdict::DeadEnd(_) => 1,
        Verdict::Unknown(GaveUp::Race(_)) => 3,
        Verdict::Unknown(_) => 2,
    })
}

#[test]
fn it_agrees_with_a_search_that_has_no_reductions() {
    let seeds = std::env::var("FARWALK_PROVE_SEEDS").map_or(60, |seeds| seeds.parse().unwrap());
    let (mut counts, mut wrong) = ([0; 4], Vec::new());
    for seed in (0..seeds).chain(FIRST_TIMED..FIRST_TIMED + seeds / 2) {
        match std::panic::catch_unwind(|| check(seed)) {
            Ok(verdict) => verdict.into_iter().for_each(|verdict| counts[verdict] += 1),
            Err(_) => wrong.push(seed),
        }
    }
    let [safe, dead_ends, unknown, races] = counts;
    println!("{safe} safe, {dead_ends} dead ends, {unknown} unknown, {races} races");
    if let Some(&seed) = wrong.first() {
        let files: Vec<_> = files(seed).into_iter().map(|(name, text)| format!("{name}: {text}")).collect();
        panic!("wrong for the seeds {wrong:?}, of which the first is\n{}", files.join("\n"));
    }
    assert!(safe.min(dead_ends) > seeds / 10 && unknown <= seeds / 50);
}
