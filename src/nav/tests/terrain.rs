//! Small worlds that each show one rule about costs, levels, doors or warps.

use std::f64::consts::SQRT_2;

use super::{Sketch, place, planner};
use crate::{
    iso::{Cell, Ground},
    nav::{Plan, Planner},
    world::{Flags, Policy},
};

const TO_S1: &str = r#"to: "s1", at: (0, 0)"#;

fn flags(planner: &Planner, names: &[&str]) -> Flags {
    names.iter().map(|name| planner.world().flag(name).unwrap()).collect()
}

/// The shortest route from the world's start, or the reason why there is none.
fn route(planner: &Planner, to: &str, set: &[&str]) -> Result<Plan, String> {
    let world = planner.world();
    let plan = planner.plan(world.start(), place(planner, to), Policy::Shortest, &flags(planner, set));
    plan.map_err(|reason| reason.explain(world))
}

fn assert_length(plan: Result<Plan, String>, expected: f64) {
    let length = plan.unwrap().length;
    assert!((length - expected).abs() < 1e-6, "{length} is not {expected}");
}

#[test]
fn a_road_is_worth_a_detour() {
    assert_length(route(&planner(&[Sketch::new(&[".~~~.", "====="])]), "s0:4,0", &[]), 1.5 * SQRT_2 + 1.0);
}

#[test]
fn one_level_is_a_stair_and_two_are_a_cliff() {
    let levels = Some(vec!["02".to_owned(), "01".to_owned()]);
    assert_length(route(&planner(&[Sketch { levels, ..Sketch::new(&["..", ".."]) }]), "s0:1,0", &[]), 3.0);
}

#[test]
fn a_path_enters_a_portal_at_its_cheaper_cell_without_cutting_its_corner() {
    let planner = planner(&[
        Sketch::new(&[".%-", "---"]).portal("at: (1, 0), size: (2, 1)", TO_S1),
        Sketch::new(&["."]),
    ]);
    assert_length(route(&planner, "s1:0,0", &[]), 1.375);
}

#[test]
fn a_path_over_costly_ground_does_not_zigzag() {
    let planner = planner(&[Sketch::new(&["~".repeat(40).as_str(); 20])]);
    let path = planner.path(&route(&planner, "s0:39,17", &[]).unwrap().legs[0]).unwrap();
    let mut directions: Vec<_> = path.windows(2).map(|pair| pair[1] - pair[0]).collect();
    directions.dedup();
    assert_eq!(directions.len(), 2);
}

#[test]
fn a_leg_keeps_the_doors_that_it_was_planned_with() {
    let planner = planner(&[Sketch::new(&["...", "..."]).door(r#"at: (1, 0), requires: ["key"]"#)]);
    let legs = [&[][..], &["key"]].map(|set| route(&planner, "s0:2,0", set).unwrap().legs[0]);
    assert_eq!(legs.map(|leg| planner.path(&leg).unwrap().len()), [4, 2]);
}

#[test]
fn no_route_names_the_doors_that_cannot_be_avoided() {
    let planner = planner(&[
        Sketch::new(&["......", "...###"])
            .door(r#"at: (1, 0), requires: ["short-cut"]"#)
            .door(r#"at: (3, 0), requires: ["key"], unless: ["flood"]"#)
            .portal("at: (5, 0)", r#"to: "s1", at: (0, 0), unless: ["fallen"]"#),
        Sketch::new(&["."]),
    ]);
    assert_eq!(route(&planner, "s0:3,0", &[]).unwrap_err(), "the door d1 in s0 needs the flag key");
    assert_eq!(
        route(&planner, "s1:0,0", &["flood", "fallen"]).unwrap_err(),
        "the door d1 in s0 needs the flag key and is shut by the flag flood, \
         and then the t0 in s0 is shut by the flag fallen"
    );
}

#[test]
fn a_scene_may_have_more_states_of_its_doors_than_are_kept() {
    let names = ["a", "b", "c", "d", "e", "f"];
    let add_door =
        |sketch: Sketch, (x, name)| sketch.door(&format!("at: ({}, 0), requires: [{name:?}]", 3 * x + 1));
    let planner = planner(&[(0..).zip(names).fold(Sketch::new(&[".".repeat(18).as_str(); 2]), add_door)]);
    planner.prepare();
    for state in (0..64).chain(0..64) {
        let set: Vec<_> = (0..6).filter(|bit| state >> bit & 1 == 1).map(|bit| names[bit]).collect();
        let path = planner.path(&route(&planner, "s0:17,0", &set).unwrap().legs[0]).unwrap();
        let passes = |x| path.contains(&Ground::new(3 * x + 1, 0));
        assert!((0..6).all(|bit| state >> bit & 1 == 1 || !passes(bit)), "{set:?}");
    }
}

#[test]
fn a_warp_is_taken_after_walking_out_of_a_scene_that_bars_it() {
    let planner = planner(&[
        Sketch { bars_warps: true, ..Sketch::new(&[".."]).portal("at: (1, 0)", TO_S1) },
        Sketch::new(&[".."]),
        Sketch::new(&[".."]).warp(r#"at: (1, 0), cost: 20.0, requires: ["charm"]"#),
    ]);
    let plan = route(&planner, "s2:0,0", &["charm"]).unwrap();
    let ends: Vec<_> = plan.legs.iter().map(|leg| (leg.to, leg.warp.is_some())).collect();
    assert_eq!(ends, [(Cell::new(1, 0), false), (Cell::new(0, 0), true), (Cell::new(0, 0), false)]);
    assert_eq!(plan.portals(), 2);
    assert_length(Ok(plan), 22.0);
    assert_eq!(route(&planner, "s2:0,0", &[]).unwrap_err(), "the warp w2-0 needs the flag charm");

    let (from, to) = (planner.world().start(), place(&planner, "s2:0,0"));
    let charm = flags(&planner, &["charm"]);
    let on_foot =
        crate::nav::Terms { prefers_warps: false, ..crate::nav::Terms::new(Policy::Fewest, &charm) };
    assert_eq!(planner.plan_on(from, to, on_foot).unwrap().portals(), 2, "there is no other way");
}

#[test]
fn flags_differ_only_if_they_open_different_ways() {
    let planner = planner(&[Sketch::new(&["...."])
        .door(r#"at: (1, 0), requires: ["key", "oil"]"#)
        .portal("at: (3, 0)", r#"to: "s0", at: (0, 0), unless: ["fallen"]"#)
        .warp(r#"at: (2, 0), requires: ["charm"]"#)]);
    let is_same = |set| planner.world().same_ways_open(&Flags::default(), &flags(&planner, set));
    assert_eq!(
        [&["key"][..], &["key", "oil"], &["fallen"], &["charm"]].map(is_same),
        [true, false, false, false]
    );
}

#[test]
fn the_next_change_of_any_one_door_is_prepared_in_advance() {
    let doors = (1..=12).map(|x| format!(r#"at: ({x}, 0), requires: ["key{x}"]"#)).collect();
    let planner = planner(&[Sketch { doors, ..Sketch::new(&[".............."]) }]);
    let (world, mut flags) = (planner.world(), Flags::default());
    let scene = world.start().scene;
    for key in [7, 2, 11, 4, 12, 1] {
        planner.prepare_for(&flags);
        flags.insert(world.flag(&format!("key{key}")).unwrap());
        assert!(planner.prepared.is_prepared(scene, world[scene].shut_doors(&flags)), "key{key}");
    }
}
