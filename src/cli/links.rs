//! `farwalk links`

use std::io::{self, Write};

use serde::Serialize;

use super::{CommandResult, Outcome};
use crate::{
    iso::Cell,
    world::{GameWorld, Portal},
};

#[derive(clap::Args)]
pub(super) struct Options {
    /// How to write the table
    #[arg(long, value_enum, default_value_t = Format::Ron)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A list with every field of each portal
    Ron,
    /// A table of {scene, x, y} pairs: the trigger, then the landing
    Lua,
    /// The graph of scenes, for Graphviz
    Dot,
}

pub(super) fn run(world: &GameWorld, options: &Options) -> CommandResult {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match options.format {
        Format::Ron => write_ron(&mut out, world)?,
        Format::Lua => write_lua(&mut out, world)?,
        Format::Dot => write_dot(&mut out, world)?,
    }
    out.flush()?;
    Ok(Outcome::Done)
}

fn required_flags<'a>(world: &'a GameWorld, portal: &Portal) -> Vec<&'a str> {
    portal.requires.iter().map(|&flag| world.flag_name(flag)).collect()
}

fn write_ron(out: &mut impl Write, world: &GameWorld) -> io::Result<()> {
    #[derive(Serialize)]
    struct Link<'a> {
        scene: &'a str,
        trigger: &'a str,
        at: Cell,
        to: &'a str,
        landing: Cell,
        cost: f64,
        requires: Vec<&'a str>,
    }

    let links = world.portals().map(|(_, portal)| Link {
        scene: &world[portal.scene].id,
        trigger: &portal.trigger,
        at: portal.at,
        to: &world[portal.to.scene].id,
        landing: portal.to.cell,
        cost: portal.cost,
        requires: required_flags(world, portal),
    });
    let one_a_line = ron::ser::PrettyConfig::new().depth_limit(1).escape_strings(false);
    writeln!(
        out,
        "{}",
        ron::ser::to_string_pretty(&links.collect::<Vec<_>>(), one_a_line).map_err(io::Error::other)?
    )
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
    writeln!(out, "digraph world {{\n  node [shape=box, style=rounded];")?;
    for (id, scene) in world.scenes() {
        let start = if id == world.start().scene { " [peripheries=2]" } else { "" };
        writeln!(out, "  \"{}\"{start};", scene.id)?;
    }
    for (_, portal) in world.portals() {
        let cost = (portal.cost > 0.0).then(|| format!("costs {}", portal.cost));
        let is_locked = !portal.requires.is_empty();
        let needs = is_locked.then(|| format!("needs {}", required_flags(world, portal).join(", ")));
        let label: Vec<_> = [Some(portal.trigger.clone()), cost, needs].into_iter().flatten().collect();
        let style = if is_locked { ", style=dashed" } else { "" };
        let (from, to) = (&world[portal.scene].id, &world[portal.to.scene].id);
        writeln!(out, "  \"{from}\" -> \"{to}\" [label=\"{}\"{style}];", label.join("\\n"))?;
    }
    writeln!(out, "}}")
}
