//! `farwalk route`

use std::io::{self, BufRead, Write};

use serde::Serialize;

use super::{CommandResult, Outcome, count, journey};
use crate::{
    iso::Cell,
    nav::{Goal, Plan, Planner},
    world::{GameWorld, Place},
};

#[derive(clap::Args)]
pub(super) struct Options {
    #[command(flatten)]
    journey: journey::Options,
    /// Read `FROM TO` lines from standard input, and write a line of JSON for each
    #[arg(long, conflicts_with_all = ["from", "to"])]
    batch: bool,
    /// Also draw the journey over its maps
    #[cfg(feature = "game")]
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    png: Option<std::path::PathBuf>,
}

pub(super) fn run(world: GameWorld, options: &Options) -> CommandResult {
    let planner = Planner::new(world);
    let world = planner.world();
    let (policy, flags) = (options.journey.policy(world), options.journey.flags(world));
    let plan = |(from, goal): (Place, Goal)| {
        planner.plan(from, goal, policy, &flags).map_err(|why| why.explain(world))
    };
    let mut out = io::stdout().lock();

    if options.batch {
        for line in io::stdin().lock().split(b'\n') {
            let answer = read_query(world, &String::from_utf8_lossy(&line?)).and_then(plan);
            write_json(&mut out, world, &answer)?;
        }
        return Ok(Outcome::Done);
    }

    let answer = plan(options.journey.ends(world)?);
    #[cfg(feature = "game")]
    if let (Some(file), Ok(plan)) = (&options.png, &answer) {
        super::route_picture::write(&planner, plan, file)?;
    }
    match &answer {
        _ if options.journey.json => write_json(&mut out, world, &answer)?,
        Ok(plan) => write_legs(&mut out, &planner, plan)?,
        Err(reason) => writeln!(out, "No route: {reason}.")?,
    }
    Ok(Outcome::from_success(answer.is_ok()))
}

fn read_query(world: &GameWorld, line: &str) -> Result<(Place, Goal), String> {
    let words: Vec<_> = line.trim_start_matches('\u{feff}').split_whitespace().collect();
    let [from, to] = words[..] else { return Err("a line must be two places: FROM TO".into()) };
    Ok((world.place(from).map_err(|error| error.to_string())?, journey::goal(world, to)?))
}

fn write_json(out: &mut impl Write, world: &GameWorld, answer: &Result<Plan, String>) -> io::Result<()> {
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Answer<'a> {
        Found { found: bool, portals: usize, length: f64, legs: Vec<Leg<'a>> },
        NotFound { found: bool, reason: &'a str },
    }

    #[derive(Serialize)]
    struct Leg<'a> {
        scene: &'a str,
        from: Cell,
        to: Cell,
    }

    let answer = match answer {
        Ok(plan) => Answer::Found {
            found: true,
            portals: plan.portals(),
            length: journey::rounded(plan.length),
            legs: plan
                .legs
                .iter()
                .map(|leg| Leg { scene: &world[leg.scene].id, from: leg.from, to: leg.to })
                .collect(),
        },
        Err(reason) => Answer::NotFound { found: false, reason },
    };
    writeln!(out, "{}", serde_json::to_string(&answer)?)
}

fn write_legs(out: &mut impl Write, planner: &Planner, plan: &Plan) -> io::Result<()> {
    let world = planner.world();
    for (number, leg) in (1..).zip(&plan.legs) {
        let steps = count(planner.path(leg).map_or(0, |path| path.len()), "step");
        write!(out, "{number}. In {}, walk from {} to {} ({steps})", world[leg.scene].id, leg.from, leg.to)?;
        if let Some(portal) = leg.portal.map(|portal| &world[portal]) {
            let cost =
                if portal.cost > 0.0 { format!(", at a cost of {}", portal.cost) } else { String::new() };
            write!(out, " and take `{}` to {}{cost}", portal.trigger, world[portal.to.scene].id)?;
        }
        writeln!(out, ".")?;
    }
    writeln!(out, "{}, length {:.2}.", count(plan.portals(), "portal"), plan.length)
}
