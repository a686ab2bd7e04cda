//! `farwalk links`

use std::io::{self, Write};

use serde::Serialize;

use super::{CommandResult, Outcome, Output, refuse};
use crate::{
    iso::Cell,
    world::{Condition, FlagId, GameWorld},
};

#[derive(clap::Args)]
pub(super) struct Options {
    /// How to write the table
    #[arg(long, value_enum, default_value_t = Format::Ron, default_value_if("story", "true", "dot"))]
    format: Format,
    /// Draw the quests and what opens what instead, for Graphviz
    #[arg(long)]
    story: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A list of the portals, then the warps, then the doors
    Ron,
    /// A table of {scene, x, y} pairs: the trigger, then the landing
    Lua,
    /// The graph of scenes, for Graphviz
    Dot,
}

pub(super) fn run(world: &GameWorld, options: &Options) -> CommandResult {
    let mut out = io::BufWriter::new(Output::new());
    match options.format {
        Format::Dot if options.story => super::story_graph::write(&mut out, world)?,
        _ if options.story => return Err(refuse("--story is written only as `dot`")),
        Format::Ron => write_ron(&mut out, world)?,
        Format::Lua => write_lua(&mut out, world)?,
        Format::Dot => write_dot(&mut out, world)?,
    }
    out.flush()?;
    Ok(Outcome::DONE)
}

fn flag_names<'a>(world: &'a GameWorld, flags: &[FlagId]) -> Vec<&'a str> {
    flags.iter().map(|&flag| world.flag_name(flag)).collect()
}

fn need_names(world: &GameWorld, condition: &Condition) -> Vec<String> {
    condition.needs().map(|need| world.need_name(need)).collect()
}

/// One item of the RON list.
#[derive(Serialize)]
#[serde(untagged)]
enum Link<'a> {
    Portal {
        scene: &'a str,
        trigger: &'a str,
        at: Cell,
        to: &'a str,
        landing: Cell,
        cost: f64,
        requires: Vec<String>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        unless: Vec<&'a str>,
    },
    Warp {
        warp: &'a str,
        to: &'a str,
        landing: Cell,
        cost: f64,
        requires: Vec<String>,
        unless: Vec<&'a str>,
    },
    Door {
        scene: &'a str,
        door: &'a str,
        at: Cell,
        requires: Vec<String>,
        unless: Vec<&'a str>,
    },
}

fn write_ron(out: &mut impl Write, world: &GameWorld) -> io::Result<()> {
    let portals = world.portals().map(|(_, portal)| Link::Portal {
        scene: &world[portal.scene].id,
        trigger: &portal.trigger,
        at: portal.at,
        to: &world[portal.to.scene].id,
        landing: portal.to.cell,
        cost: portal.cost,
        requires: need_names(world, &portal.condition),
        unless: flag_names(world, &portal.condition.unless),
    });
    let warps = world.warps().map(|(_, warp)| Link::Warp {
        warp: &warp.id,
        to: &world[warp.to.scene].id,
        landing: warp.to.cell,
        cost: warp.cost,
        requires: need_names(world, &warp.condition),
        unless: flag_names(world, &warp.condition.unless),
    });
    let doors = world.scenes().flat_map(|(_, scene)| {
        scene.doors().iter().map(|door| Link::Door {
            scene: &scene.id,
            door: &door.id,
            at: door.at,
            requires: need_names(world, &door.condition),
            unless: flag_names(world, &door.condition.unless),
        })
    });
    let links: Vec<_> = portals.chain(warps).chain(doors).collect();
    let one_a_line = ron::ser::PrettyConfig::new().depth_limit(1).escape_strings(false);
    writeln!(out, "{}", ron::ser::to_string_pretty(&links, one_a_line).map_err(io::Error::other)?)
}

fn write_lua(out: &mut impl Write, world: &GameWorld) -> io::Result<()> {
    let place = |scene, Cell { x, y }| format!("{{ {}, {x}, {y} }}", lua_id(&world.scenes[scene].id));
    writeln!(out, "return {{")?;
    for (_, portal) in world.portals() {
        writeln!(
            out,
            "  {{ {}, {} }},",
            place(portal.scene, portal.at),
            place(portal.to.scene, portal.to.cell)
        )?;
    }
    writeln!(out, "}}")
}

/// An id is a bare number only if Lua would read that number back as the same digits.
/// Ids hold no quote or backslash, so quoting needs no escapes.
fn lua_id(id: &str) -> String {
    let is_number = id.parse::<u64>().is_ok_and(|number| number.to_string() == id && number < 1 << 53);
    if is_number { id.to_owned() } else { format!("\"{id}\"") }
}

fn write_dot(out: &mut impl Write, world: &GameWorld) -> io::Result<()> {
    /// The node that warps lead from. No scene can have this id.
    const ANYWHERE: &str = "(anywhere)";

    writeln!(out, "digraph world {{\n  node [shape=box, style=rounded];")?;
    for (id, scene) in world.scenes() {
        let doors = scene.doors().iter().map(|door| {
            let words = [format!("door {}", door.id)].into_iter().chain(describe(world, &door.condition));
            words.collect::<Vec<_>>().join(" ")
        });
        let notes: Vec<_> = doors.chain((!scene.allows_warps).then(|| "no warps".to_owned())).collect();
        let label = (!notes.is_empty()).then(|| format!("label=\"{}\\n{}\"", scene.id, notes.join("\\n")));
        let start = (id == world.start().scene).then(|| "peripheries=2".to_owned());
        let attributes: Vec<_> = label.into_iter().chain(start).collect();
        let attributes =
            if attributes.is_empty() { String::new() } else { format!(" [{}]", attributes.join(", ")) };
        writeln!(out, "  \"{}\"{attributes};", scene.id)?;
    }
    if world.warps().len() > 0 {
        writeln!(out, "  \"{ANYWHERE}\" [shape=plaintext];")?;
    }

    let portals = world.portals().map(|(_, portal)| {
        (world[portal.scene].id.as_str(), portal.to, &portal.trigger, portal.cost, &portal.condition)
    });
    let warps = world.warps().map(|(_, warp)| (ANYWHERE, warp.to, &warp.id, warp.cost, &warp.condition));
    for (from, to, name, cost, condition) in portals.chain(warps) {
        let cost = (cost > 0.0).then(|| format!("costs {cost}"));
        let label: Vec<_> =
            [name.clone()].into_iter().chain(cost).chain(describe(world, condition)).collect();
        let style = if *condition == Condition::default() { "" } else { ", style=dashed" };
        writeln!(
            out,
            "  \"{from}\" -> \"{}\" [label=\"{}\"{style}];",
            world[to.scene].id,
            label.join("\\n")
        )?;
    }
    writeln!(out, "}}")
}

/// The halves of a condition that are not empty, such as "needs key" and "unless flood".
fn describe(world: &GameWorld, condition: &Condition) -> impl Iterator<Item = String> {
    let halves = [
        ("needs", need_names(world, condition).join(", ")),
        ("unless", flag_names(world, &condition.unless).join(", ")),
    ];
    halves.into_iter().filter(|(_, names)| !names.is_empty()).map(|(word, names)| format!("{word} {names}"))
}
