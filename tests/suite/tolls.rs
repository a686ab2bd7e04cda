//! Tolls and the facts of a new game, as the commands see them.

use std::path::Path;

use serde_json::{Value, json};

use crate::program::{Ran, farwalk, run};

fn run_in(world: &str, arguments: &str) -> Ran {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/routes").join(world);
    run(farwalk().arg("--world").arg(folder).args(arguments.split_whitespace()), b"")
}

/// What `route` and `walk` each give for one key of their JSON.
fn answers(world: &str, arguments: &str, key: &str) -> Vec<Value> {
    let commands = if cfg!(feature = "game") { &["route", "walk"][..] } else { &["route"] };
    let answers = commands.iter().map(|command| run_in(world, &format!("{command} --json {arguments}")));
    answers.map(|ran| serde_json::from_str::<Value>(&ran.out).unwrap()[key].clone()).collect()
}

#[test]
fn a_toll_is_paid_only_if_there_is_no_free_way_or_with_pay() {
    for (world, arguments, tolls) in [
        ("toll_unasked", "--to b:3,1 --flag has:coin:7", Value::Null),
        ("toll_unasked", "--to b:3,1 --flag has:coin:7 --pay", json!({"coin": 5})),
        ("toll_unasked", "--to b:3,1 --flag has:coin:4 --pay", Value::Null),
        ("two_tolls", "--to bo --flag has:coin:4", json!({"coin": 4})),
    ] {
        assert!(answers(world, arguments, "reason").iter().all(Value::is_null), "{arguments}");
        assert!(answers(world, arguments, "tolls").iter().all(|answer| *answer == tolls), "{arguments}");
    }
}

#[test]
fn no_route_says_what_the_way_costs_and_what_he_has() {
    let reason = "the way costs 4 coin and the hero has 3, so he could not pay at the e in b";
    assert!(
        answers("two_tolls", "--to bo --flag has:coin:3", "reason").iter().all(|answer| answer == reason)
    );
}

#[test]
fn the_facts_of_a_new_game_hold() {
    assert!(answers("route_facts", "--to bo", "portals").iter().all(|answer| answer == 1));
}

#[test]
#[cfg(feature = "game")]
fn playtest_keeps_his_coins_and_his_life() {
    for world in ["toll_unasked", "deadly_short_cut"] {
        let ran = run_in(world, "playtest");
        assert_eq!(ran.status, 0, "{}", ran.out);
    }
    let ran = run_in("two_tolls", "playtest");
    assert!(
        ran.out.contains("from a:") && ran.out.contains("costs 4 coin and the hero has 2"),
        "{}",
        ran.out
    );
}
