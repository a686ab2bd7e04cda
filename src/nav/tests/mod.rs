//! The planner against a cell-by-cell search of random worlds, and on small worlds that each show one rule.

mod cases;
mod generate;
mod oracle;
mod random;
mod terrain;
mod tolls;

use std::fmt::Write;

use super::Planner;
use crate::world::{GameWorld, Place};

const LEGEND: &str =
    "{'-': (cost: 0.25), '=': (cost: 0.5), ',': (cost: 1.37), '~': (cost: 3.0), '%': (cost: 25.0)}";

/// A scene to be written out as files.
#[derive(Clone, Debug, Default)]
struct Sketch {
    staggered: bool,
    /// `#` is wall. `.` and the characters of [`LEGEND`] are floor.
    rows: Vec<String>,
    levels: Option<Vec<String>>,
    /// The fields of each door. They are named `d0`, `d1` and so on.
    doors: Vec<String>,
    /// The fields of each warp that leads to this scene. Those of `s2` are named `w2-0`, `w2-1` and so on.
    warps: Vec<String>,
    bars_warps: bool,
    /// For each portal, the fields of its trigger and its own. They are named `t0`, `t1` and so on.
    portals: Vec<(String, String)>,
}

impl Sketch {
    fn new(rows: &[&str]) -> Self {
        Self { rows: rows.iter().map(ToString::to_string).collect(), ..Self::default() }
    }

    fn portal(mut self, trigger: &str, portal: &str) -> Self {
        self.portals.push((trigger.to_owned(), portal.to_owned()));
        self
    }

    fn door(mut self, door: &str) -> Self {
        self.doors.push(door.to_owned());
        self
    }

    fn warp(mut self, warp: &str) -> Self {
        self.warps.push(warp.to_owned());
        self
    }

    /// The floor cells, as columns and rows.
    fn floor(&self) -> Vec<(usize, usize)> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(y, row)| row.match_indices(|cell| cell != '#').map(move |(x, _)| (x, y))).collect()
    }
}

/// A planner for the world of these scenes, which are named `s0`, `s1` and so on.
fn planner(sketches: &[Sketch]) -> Planner {
    let (mut files, mut scenes, mut warps) = (Vec::new(), String::new(), String::new());
    for (number, sketch) in sketches.iter().enumerate() {
        let (mut triggers, mut portals) = (String::new(), String::new());
        for (id, (trigger, portal)) in sketch.portals.iter().enumerate() {
            write!(triggers, r#"(id: "t{id}", {trigger}),"#).unwrap();
            write!(portals, r#"(trigger: "t{id}", {portal}),"#).unwrap();
        }
        let mut doors = String::new();
        for (id, door) in sketch.doors.iter().enumerate() {
            write!(doors, r#"(id: "d{id}", {door}),"#).unwrap();
        }
        for (id, warp) in sketch.warps.iter().enumerate() {
            write!(warps, r#"(id: "w{number}-{id}", to: "s{number}", {warp}),"#).unwrap();
        }
        let fields = format!("warps: {}, portals: [{portals}]", !sketch.bars_warps);
        write!(scenes, r#"(id: "s{number}", map: "s{number}.ron", {fields}),"#).unwrap();
        let layout = if sketch.staggered { "Staggered" } else { "Diamond" };
        let cells = format!("legend: {LEGEND}, rows: {:?}, levels: {:?}", sketch.rows, sketch.levels);
        let map = format!("(layout: {layout}, {cells}, triggers: [{triggers}], doors: [{doors}])");
        files.push((format!("s{number}.ron"), map));
    }
    let start = sketches[0].floor()[0];
    let world = format!(
        r#"(version: 1, start: (scene: "s0", at: {start:?}), story: ["items.ron"], warps: [{warps}], scenes: [{scenes}])"#
    );
    files.push(("world.ron".to_owned(), world));
    files.push(("items.ron".to_owned(), r#"(items: [(id: "coin"), (id: "pass")])"#.to_owned()));
    Planner::new(
        GameWorld::from_files(files.iter().map(|(name, text)| (name.as_str(), text.as_str()))).unwrap(),
    )
}

fn place(planner: &Planner, text: &str) -> Place {
    planner.world().place(text).unwrap()
}
