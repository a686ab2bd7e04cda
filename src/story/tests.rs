//! The story's rules with no Bevy: deeds, reach, and finding a step again after an edit.

use super::*;
use crate::{
    iso::Ground,
    nav::Planner,
    world::{Flags, GameWorld, StepId},
};

fn world(map: &str, story: &str) -> GameWorld {
    let world = r#"(version: 1, start: (scene: "a", at: (0, 0)), story: ["s.ron"], scenes: [(id: "a", map: "a.ron")])"#;
    GameWorld::from_files([("world.ron", world), ("a.ron", map), ("s.ron", story)])
        .unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn deeds_finish_steps_in_order_and_only_when_the_rules_allow() {
    let world = world(
        r#"(rows: ["..."], characters: [(id: "man", at: (2, 0))])"#,
        r#"(items: [(id: "tusk")], characters: [(id: "man", figure: "monk")],
        monsters: [(id: "boar", figure: "boar", health: 1, damage: 1, xp: 50)],
        quests: [(id: "q", steps: [(goal: Defeat("boar", 1)), (goal: Deliver(item: "tusk", to: "man"))], reward: (flags: ["f"]))])"#,
    );
    let (story, flags) = (&world.story, &mut Flags::default());
    let (quest, tusk) = (story.quests.find("q").unwrap(), story.items.find("tusk").unwrap());
    let finish = |index| Deed::FinishStep(StepId { quest, index });
    let defeat = |drops| Deed::Defeat { monster: story.actors.find("boar").unwrap(), drops };
    let mut state = StoryState::new(&world);
    for (deed, events) in [
        (finish(0), vec![]),
        (defeat(vec![]), vec![StoryEvent::XpGained(50), StoryEvent::LevelReached(2)]),
        (finish(1), vec![]),
        (finish(0), vec![StoryEvent::StepFinished { quest, step: 0 }]),
        (finish(1), vec![]),
        (defeat(vec![tusk]), vec![StoryEvent::ItemGained(tusk, 1), StoryEvent::XpGained(50)]),
        (Deed::Eat(tusk), vec![]),
        (
            finish(1),
            vec![
                StoryEvent::ItemSpent(tusk, 1),
                StoryEvent::StepFinished { quest, step: 1 },
                StoryEvent::QuestFinished(quest),
            ],
        ),
        (finish(1), vec![]),
    ] {
        assert_eq!(state.apply(&world, flags, &deed), events, "{deed:?}");
    }
    assert!(state.is_done(&world, quest) && flags.contains(world.flag("f").unwrap()));
}

/// The cells that the hero can both walk to and act from, on a character at 2,2, and whether
/// walls had to be ignored for it.
fn standing_cells(rows: [&str; 5], reach: u32) -> (Vec<(i32, i32)>, bool) {
    let legend = r#"{'c': (ground: "plain", props: ["table"]), '~': (ground: "water")}"#;
    let planner = Planner::new(world(
        &format!(r#"(legend: {legend}, rows: {rows:?}, characters: [(id: "man", at: (2, 2))])"#),
        &format!(r#"(characters: [(id: "man", figure: "monk", reach: {reach})])"#),
    ));
    let (world, rules) = (planner.world(), ReachRules::new(&planner));
    let reachable = planner.reachable(world.start(), &Flags::default());
    let places = rules.places_by_homes(world, world.actor("man").unwrap());
    let cells = places.filter(|&place| reachable.place(place)).map(|place| place.cell.into()).collect();
    (cells, rules.through_walls().count() > 0)
}

#[test]
fn nobody_is_reached_through_a_closed_corner() {
    assert_eq!(standing_cells([".....", "..##.", ".#.#.", ".###.", "....."], 1), (vec![], false));
}

#[test]
fn a_longer_reach_passes_over_a_counter_or_water_and_through_a_wall_only_if_it_must() {
    assert_eq!(standing_cells([".....", ".###.", ".#.#.", ".#c#.", "....."], 2), (vec![(2, 4)], false));
    assert_eq!(standing_cells([".....", ".###.", ".#.~.", ".###.", "....."], 2), (vec![(4, 2)], false));
    let (cells, through_walls) = standing_cells([".....", ".###.", ".#.#.", ".###.", "....."], 2);
    assert_eq!((cells.len(), through_walls), (16, true));
}

#[test]
fn a_blow_lands_exactly_where_a_finely_sampled_line_is_clear() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..20 {
        let mut row =
            |y| (0..7).map(|x| if x + y > 0 && rng.u32(..4) == 0 { '#' } else { '.' }).collect::<String>();
        let world = world(&format!("(rows: {:?})", (0..7).map(&mut row).collect::<Vec<_>>()), "()");
        let scene = &world[world.start().scene];
        let cells: Vec<_> = Ground::new(0, 0).rectangle(7, 7).filter(|&cell| scene.is_floor(cell)).collect();
        for (&from, &to) in cells.iter().flat_map(|from| cells.iter().map(move |to| (from, to))) {
            // Two lines a hair to either side of the true one. At every point, one must be on floor.
            let aside = (to - from).corner().perp().normalize_or_zero() * 0.01;
            let is_clear = (0..=840).all(|step| {
                let point = from.centre().lerp(to.centre(), step as f32 / 840.0);
                [point + aside, point - aside].iter().any(|&point| scene.is_floor(Ground::containing(point)))
            });
            assert_eq!(can_strike(scene, from, to, 6), is_clear, "{from:?} to {to:?}");
        }
    }
}

#[test]
fn a_step_that_still_exists_is_found_again_after_any_cuts_and_insertions() {
    // Every step has the same goal, and only its words tell it from the others.
    let keys = |steps: &[u32]| {
        let steps: Vec<_> =
            steps.iter().map(|n| format!(r#"(goal: Talk("man"), say: [("", "{n}")])"#)).collect();
        let story = format!(
            r#"(characters: [(id: "man", figure: "monk")], quests: [(id: "q", steps: [{}])])"#,
            steps.join(",")
        );
        let world = world(r#"(rows: ["."])"#, &story);
        StepKey::of_quest(&world, world.quest("q").unwrap())
    };
    let (mut rng, old) = (fastrand::Rng::with_seed(4), [0, 1, 2, 3, 4, 5]);
    let old_keys = keys(&old);
    for _ in 0..40 {
        let mut new = old.to_vec();
        new.remove(rng.usize(..new.len()));
        new.insert(rng.usize(..=new.len()), 9);
        let new_keys = keys(&new);
        for (step, found) in
            old.iter().enumerate().filter_map(|(step, n)| Some((step, new.iter().position(|m| m == n)?)))
        {
            let saved = QuestState { step, count: 2 };
            assert_eq!(
                find_step_again(saved, &old_keys, &new_keys),
                QuestState { step: found, count: 2 },
                "{new:?}"
            );
        }
    }
}
