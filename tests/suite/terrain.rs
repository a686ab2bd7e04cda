//! Costs, levels, doors and warps, as the commands see them.

use serde_json::{Value, json};

use crate::{check::assert_reports, program::Hamlet};

/// Fields are added to `green.ron` before this text, on line 13.
const IN_MAP: &str = r#"characters: [(id: "child""#;
/// Fields are added to `world.ron` before this text, on line 6.
const IN_WORLD: &str = "story: [";

const WARP: &str = r#"warps: [(id: "home", to: "forge", at: (1, 1), cost: 2.5, requires: ["key"])],"#;
const DOOR: &str = r#"doors: [(id: "bar", at: (10, 0), size: (1, 3), unless: ["key"], shut_prop: "chest")],"#;

fn hamlet(in_map: &str, in_world: &str) -> Hamlet {
    Hamlet::with(&[(IN_MAP, &format!("{in_map} {IN_MAP}")), (IN_WORLD, &format!("{in_world} {IN_WORLD}"))])
}

#[test]
fn each_error_is_reported_once_with_its_line() {
    let levels = |last: &str| format!("levels: [{} {last:?}],", r#""000000000000","#.repeat(7));
    let in_map = [
        ("legend: {'=': (cost: 0.2)},", "must be from 0.25 to 25"),
        ("legend: {'=': (cost: 25.5)},", "must be from 0.25 to 25"),
        ("legend: {'=': (cost: NaN)},", "must be from 0.25 to 25"),
        ("levels: [],", "`levels` has 0 rows"),
        (&levels("000"), "this row has 3 cells"),
        (&levels("0000000000A水"), "unknown level 'A' at 10,7"),
        (r#"doors: [(id: "d", at: (10, 1), size: (2, 1))],"#, "is on the trigger `east`"),
        (r#"doors: [(id: "d", at: (4, 0)), (id: "e", at: (3, 0), size: (2, 1))],"#, "is on the door `d`"),
        (r#"doors: [(id: "d", at: (4, 0)), (id: "d", at: (3, 0))],"#, "duplicate door id"),
        (r#"doors: [(id: "d", at: (40, 0))],"#, "is off the map"),
        (r#"doors: [(id: "d", at: (4, 0), size: (0, 1))],"#, "each side must be"),
        (r#"doors: [(id: "d", at: (4, 0), open_prop: "pagodda")],"#, "unknown prop"),
    ];
    let under_door = [
        (r#"doors: [(id: "d", at: (1, 1))],"#, "the start is on the door `d`", "world.ron:5"),
        (r#"doors: [(id: "d", at: (2, 2))],"#, "the haven is on the door `d`", "world.ron:8"),
        (r#"doors: [(id: "d", at: (9, 1))],"#, "the landing is on the door `d`", "world.ron:13"),
    ];
    let in_world = [
        (r#"warps: [(id: "w", to: "moon", at: (1, 1))],"#, "unknown scene"),
        (r#"warps: [(id: "w", to: "green", at: (5, 3))],"#, "the landing is on a wall"),
        (r#"warps: [(id: "w", to: "green", at: (1, 1), cost: -1)],"#, "cannot be negative"),
        (
            r#"warps: [(id: "w", to: "wood", at: (1, 1)), (id: "w", to: "wood", at: (1, 1))],"#,
            "duplicate warp id",
        ),
    ];
    let cases = (in_map.into_iter().map(|(field, message)| (hamlet(field, ""), message, "green.ron:13")))
        .chain(under_door.map(|(field, message, location)| (hamlet(field, ""), message, location)))
        .chain(in_world.map(|(field, message)| (hamlet("", field), message, "world.ron:6")));
    for (world, message, location) in cases {
        let checked = world.run("check");
        assert_reports(&checked.out, message, location);
        assert!(checked.status == 1 && checked.out.contains("\n1 error, "), "{}", checked.out);
    }
}

#[test]
fn the_doors_of_a_map_have_a_limited_number_of_conditions() {
    // These doors lie on a wall, so they do not overlap.
    let doors: Vec<_> = (0..65).map(|n| format!(r#"(id: "d{n}", at: (5, 3), requires: ["f{n}"])"#)).collect();
    let checked = hamlet(&format!("doors: [{}],", doors.join(",")), "").run("check");
    assert_reports(&checked.out, "at most 64 different conditions", "green.ron:13");
}

#[test]
fn check_counts_a_way_as_open_even_if_a_flag_can_shut_it() {
    assert_eq!(hamlet(DOOR, WARP).run("check").out, "No problems found.\n");
}

#[test]
fn route_names_warps_and_shut_doors() {
    let parse = |line: &str| serde_json::from_str::<Value>(line).unwrap();
    let world = hamlet(DOOR, WARP);
    let legs = json!([
        {"scene": "green", "from": [1, 1], "to": [1, 1], "warp": "home"},
        {"scene": "forge", "from": [1, 1], "to": [1, 2]},
    ]);
    assert_eq!(
        parse(&world.run("route --to forge:1,2 --flag key --json").out),
        json!({"found": true, "portals": 1, "length": 3.5, "legs": legs})
    );
    let words = world.run("route --to forge:1,2 --flag key").out;
    assert!(words.starts_with("1. In green, take the warp `home` from 1,1 to forge, at a cost of 2.5.\n"));
    assert_eq!(
        world.run("route --to green:10,1 --flag key").out,
        "No route: the door bar in green is shut by the flag key.\n"
    );
}

#[test]
fn links_list_warps_and_doors() {
    let world = hamlet(DOOR, WARP);
    let (ron, dot) = (world.run("links").out, world.run("links --format dot").out);
    for (out, line) in [
        (&ron, r#"(warp: "home", to: "forge", landing: (1, 1), cost: 2.5, requires: ["key"], unless: [])"#),
        (&ron, r#"(scene: "green", door: "bar", at: (10, 0), requires: [], unless: ["key"])"#),
        (&dot, r#""(anywhere)" -> "forge" [label="home\ncosts 2.5\nneeds key", style=dashed];"#),
        (&dot, r#""green" [label="green\ndoor bar unless key", peripheries=2];"#),
    ] {
        assert!(out.contains(line), "{out}");
    }
}
