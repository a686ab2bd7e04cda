//! Stories whose states would multiply, and that must be decided within a small budget in any order of their files.

use super::stories::{chain, chapters, errands, questions, wares};
use crate::{
    nav::Planner,
    prove::{Budget, Verdict, prove},
    world::GameWorld,
};

/// Whether a world is safe. Its verdict and all its lists must be decided within `states`.
#[track_caller]
fn is_safe(files: Vec<(String, String)>, states: usize) -> bool {
    let planner = Planner::new(GameWorld::from_files(files).unwrap());
    let proof = prove(&planner, Budget { states: 20 * states, ..Budget::DEFAULT }, |_| {});
    assert!(!matches!(proof.verdict, Verdict::Unknown(_)), "{:?}", proof.verdict);
    assert_eq!((proof.lists.undecided, proof.lists.unreached), (vec![], vec![]));
    assert!(proof.states <= states, "{} states", proof.states);
    matches!(proof.verdict, Verdict::Safe)
}

#[test]
fn levers_do_not_multiply_the_states() {
    assert!(is_safe(chapters(10, r#"("coin", 0.5)"#), 20_000));
}

#[test]
fn side_quests_and_shops_do_not_search_the_story_again() {
    assert!(is_safe(chapters(20, r#"("coin", 0.5)"#), 10_000));
}

#[test]
fn a_dead_end_in_the_first_chapter_is_found_without_the_rest() {
    let planner = Planner::new(GameWorld::from_files(chapters(6, "")).unwrap());
    let proof = prove(&planner, Budget { states: 30_000, ..Budget::DEFAULT }, |_| {});
    assert!(matches!(proof.verdict, Verdict::DeadEnd(_)), "{:?}", proof.verdict);
}

#[test]
fn errands_that_run_side_by_side_are_proved_one_by_one() {
    assert!(is_safe(errands(30), 100));
}

#[test]
fn a_chain_takes_a_few_states_a_quest_however_it_is_linked_and_listed() {
    for link in [r#"after: ["q#"]"#, r#"requires: ["done:q#"]"#, r#"requires: ["f#"]"#] {
        assert!(is_safe(chain(60, link, false), 200) && is_safe(chain(60, link, true), 200));
    }
}

#[test]
fn every_reply_of_a_long_menu_or_shop_is_decided() {
    assert!(is_safe(questions(24), 10_000) && is_safe(wares(20), 20_000));
}
