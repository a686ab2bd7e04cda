//! The planner against a cell-by-cell search of random worlds, and on the cases that have names.

mod cases;
mod oracle;
mod random;

use std::fmt::Write;

use super::Planner;
use crate::world::GameWorld;

/// A scene to be written out as files.
#[derive(Clone, Debug, Default)]
struct Sketch {
    staggered: bool,
    /// `#` is wall and `.` is floor.
    rows: Vec<String>,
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

    fn floor(&self) -> Vec<(usize, usize)> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(y, row)| row.match_indices('.').map(move |(x, _)| (x, y))).collect()
    }
}

/// A planner for the world of these scenes, which are named `s0`, `s1` and so on.
fn planner(sketches: &[Sketch]) -> Planner {
    let (mut files, mut scenes) = (Vec::new(), String::new());
    for (number, sketch) in sketches.iter().enumerate() {
        let (mut triggers, mut portals) = (String::new(), String::new());
        for (id, (trigger, portal)) in sketch.portals.iter().enumerate() {
            write!(triggers, r#"(id: "t{id}", {trigger}),"#).unwrap();
            write!(portals, r#"(trigger: "t{id}", {portal}),"#).unwrap();
        }
        write!(scenes, r#"(id: "s{number}", map: "s{number}.ron", portals: [{portals}]),"#).unwrap();
        let layout = if sketch.staggered { "Staggered" } else { "Diamond" };
        let map = format!("(layout: {layout}, rows: {:?}, triggers: [{triggers}])", sketch.rows);
        files.push((format!("s{number}.ron"), map));
    }
    let start = sketches[0].floor()[0];
    let world = format!(r#"(version: 1, start: (scene: "s0", at: {start:?}), scenes: [{scenes}])"#);
    files.push(("world.ron".to_owned(), world));
    Planner::new(
        GameWorld::from_files(files.iter().map(|(name, text)| (name.as_str(), text.as_str()))).unwrap(),
    )
}
