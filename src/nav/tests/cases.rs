//! Small worlds that each show one rule, reason or warning.

use std::f64::consts::SQRT_2;

use super::{Sketch, place, planner};
use crate::{
    iso::{Cell, Ground},
    nav::{Leg, NoRoute, Plan, Planner},
    world::{Flags, Place, Policy},
};

const TO_S0: &str = r#"to: "s0", at: (0, 0)"#;
const TO_S1: &str = r#"to: "s1", at: (0, 0)"#;

fn route(planner: &Planner, from: &str, to: &str, policy: Policy) -> Result<Plan, NoRoute> {
    planner.plan(place(planner, from), place(planner, to), policy, &Flags::default())
}

fn reason(planner: &Planner, from: &str, to: &str) -> String {
    route(planner, from, to, Policy::Fewest).unwrap_err().explain(planner.world())
}

#[test]
fn a_portal_that_is_asleep_is_taken_by_stepping_off_and_on() {
    let planner =
        planner(&[Sketch::new(&["..."]).portal("at: (0, 0), size: (2, 1)", TO_S1), Sketch::new(&["."])]);
    let plan = route(&planner, "s0:0,0", "s1:0,0", Policy::Fewest).unwrap();
    assert_eq!(planner.path(&plan.legs[0]).unwrap(), [1, 2, 1].map(|u| Ground::new(u, 0)));
}

#[test]
fn a_route_ends_on_a_portal_only_by_landing_on_it() {
    let planner = planner(&[
        Sketch::new(&["..."]).portal("at: (2, 0)", TO_S1),
        Sketch::new(&["..."]).portal("at: (0, 0), size: (2, 1)", TO_S0),
    ]);
    assert_eq!(route(&planner, "s1:2,0", "s1:1,0", Policy::Fewest).unwrap().portals(), 2);
    assert_eq!(
        reason(&planner, "s0:0,0", "s0:2,0"),
        "the goal is on a portal, the t0 in s0, which would fire"
    );
}

#[test]
fn walls_and_sealed_rooms_are_told_apart() {
    let planner = planner(&[Sketch::new(&[".#", "#."])]);
    assert_eq!(reason(&planner, "s0:1,0", "s0:0,0"), "the start, s0:1,0, is a wall");
    assert_eq!(reason(&planner, "s0:0,0", "s0:0,1"), "the goal, s0:0,1, is a wall");
    assert_eq!(route(&planner, "s0:0,0", "s0:1,1", Policy::Fewest), Err(NoRoute::Sealed));
    let start = planner.world().start();
    let outside = Place { cell: Cell::new(i32::MAX, i32::MIN), ..start };
    for (from, to) in [(start, outside), (outside, start)] {
        assert_eq!(planner.plan(from, to, Policy::Fewest, &Flags::default()), Err(NoRoute::OffMap(outside)));
    }
}

#[test]
fn locks_are_named_in_order_with_the_flags_still_missing() {
    let planner = planner(&[
        Sketch::new(&[".."]).portal("at: (1, 0)", r#"to: "s1", at: (0, 0), requires: ["ticket", "key"]"#),
        Sketch::new(&[".."]).portal("at: (1, 0)", r#"to: "s2", at: (0, 0), requires: ["seal"]"#),
        Sketch::new(&["."]),
    ]);
    assert_eq!(
        reason(&planner, "s0:0,0", "s2:0,0"),
        "the t0 in s0 needs the flags ticket and key, and then the t0 in s1 needs the flag seal"
    );
    let world = planner.world();
    let flags = ["key", "seal"].into_iter().filter_map(|name| world.flag(name)).collect();
    let locked = planner.plan(world.start(), place(&planner, "s2:0,0"), Policy::Fewest, &flags).unwrap_err();
    assert_eq!(locked.explain(world), "the t0 in s0 needs the flag ticket");
}

#[test]
fn great_costs_are_compared_to_a_thousandth() {
    let planner = planner(&[
        Sketch::new(&["..."])
            .portal("at: (0, 0)", r#"to: "s1", at: (0, 0), cost: 999999.001"#)
            .portal("at: (2, 0)", r#"to: "s1", at: (0, 0), cost: 999999.0"#),
        Sketch::new(&["."]),
    ]);
    assert_eq!(route(&planner, "s0:1,0", "s1:0,0", Policy::Shortest).unwrap().legs[0].to, Cell::new(2, 0));
}

#[test]
fn a_very_long_walk_is_measured_to_a_thousandth() {
    // Lanes two cells wide, joined at alternate ends: the path is longer than a landmark can store.
    let (width, lanes) = (2000, 41);
    let (open, wall) = (".".repeat(width), "#".repeat(width - 1));
    let lane = |number| {
        [open.clone(), open.clone(), if number % 2 == 0 { wall.clone() + "." } else { format!(".{wall}") }]
    };
    let planner = planner(&[Sketch { rows: (0..lanes).flat_map(lane).collect(), ..Sketch::default() }]);
    let plan =
        route(&planner, "s0:0,0", &format!("s0:{},{}", width - 1, 3 * lanes - 1), Policy::Fewest).unwrap();
    let expected = f64::from(lanes) * ((width - 2) as f64 + SQRT_2 + 2.0) - 1.0;
    assert!((plan.length - expected).abs() < 1e-3, "{} is not {expected}", plan.length);
}

#[test]
fn a_path_does_not_turn_at_every_corner_that_it_passes() {
    let planner = planner(&[Sketch::new(&[
        "....#...............",
        "........#...........",
        "............#.......",
        "................#...",
        "....................",
        "##################..",
        "....................",
    ])]);
    let plan = route(&planner, "s0:0,0", "s0:18,6", Policy::Fewest).unwrap();
    let mut steps: Vec<_> =
        planner.path(&plan.legs[0]).unwrap().windows(2).map(|pair| pair[1] - pair[0]).collect();
    steps.dedup();
    assert_eq!(steps, [Ground::new(1, 1), Ground::new(1, 0), Ground::new(0, 1)]);
}

#[test]
fn a_leg_that_cannot_be_walked_has_no_path() {
    let planner = planner(&[Sketch::new(&["..#."])]);
    let leg = route(&planner, "s0:0,0", "s0:1,0", Policy::Fewest).unwrap().legs[0];
    for x in [2, 3, 4] {
        assert_eq!(planner.path(&Leg { to: Cell::new(x, 0), ..leg }), None);
    }
}

#[test]
fn a_click_on_a_wall_or_far_away_leads_to_the_near_side() {
    let planner = planner(&[Sketch::new(&["..#..", "..#..", "....."])]);
    let from = place(&planner, "s0:4,0");
    assert_eq!(planner.nearest_reachable(from, Ground::new(2, 0), &Flags::default()), Cell::new(3, 0));
    assert_eq!(
        planner.nearest_reachable(from, Ground::new(i32::MIN, i32::MAX), &Flags::default()),
        Cell::new(0, 2)
    );
}

#[test]
fn a_landing_is_a_trap_if_it_has_no_step_or_reaches_none_of_the_portals() {
    let planner = planner(&[
        Sketch::new(&["..#..#."]).portal("at: (0, 0)", TO_S1).portal("at: (6, 0)", TO_S1),
        Sketch::new(&["..#."]),
    ]);
    let traps = ["s0:0,0", "s0:1,0", "s0:3,0", "s0:6,0", "s1:0,0", "s1:3,0"];
    assert_eq!(traps.map(|at| planner.is_trap(place(&planner, at))), [false, false, true, true, false, true]);
}

#[test]
fn a_portal_cuts_a_corridor_if_there_is_no_way_round_it() {
    let cuts = |rows: &[&str], trigger| {
        let planner = planner(&[Sketch::new(rows).portal(trigger, TO_S0)]);
        planner.world().portals().any(|(portal, _)| planner.cuts_corridor(portal))
    };
    assert!(cuts(&["..."], "at: (1, 0)"));
    assert!(cuts(&["....", "...."], "at: (1, 0), size: (2, 2)"));
    assert!(!cuts(&["...", "..."], "at: (1, 0)"), "there is a way round");
    assert!(!cuts(&["..."], "at: (2, 0)"), "it is at the end");
    assert!(!cuts(&["..#.."], "at: (1, 0), size: (3, 1)"), "a wall parts the two sides anyway");
}
