//! `farwalk route`

use std::{
    cell::LazyCell,
    collections::BTreeMap,
    io::{self, BufRead, Write},
    ops::Deref,
};

use serde::Serialize;

#[cfg(feature = "game")]
use super::overwrite::{Kind, OverwriteGuard};
use super::{CommandResult, Outcome, Output, count, journey, usable_with_report};
use crate::{
    iso::Cell,
    load::Loaded,
    nav::{Goal, Leg, Plan, Planner, Terms},
    story::ReachRules,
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

pub(super) fn run(loaded: Loaded, options: &Options) -> CommandResult {
    #[cfg_attr(not(feature = "game"), expect(unused_variables, reason = "only `--png` needs the report"))]
    let (world, report) = usable_with_report(loaded)?;
    #[cfg(feature = "game")]
    if let Some(file) = &options.png {
        OverwriteGuard::new(&report).permit(file, Kind::Picture)?;
    }
    let planner = Planner::new(world);
    let world = planner.world();
    let (flags, purse) = options.journey.flags_and_purse(world);
    let terms = Terms::new(options.journey.policy(world), &flags).carrying(&purse);
    let terms = if options.journey.pay { terms.paying_freely() } else { terms };
    let plan =
        |(from, goal): (Place, Goal)| planner.plan_on(from, goal, terms).map_err(|why| why.explain(world));
    let mut out = Output::new();

    if options.batch {
        let reach = LazyCell::new(|| ReachRules::new(&planner));
        for line in io::stdin().lock().split(b'\n') {
            let answer = read_query(world, &reach, &String::from_utf8_lossy(&line?)).and_then(plan);
            write_json(&mut out, world, &answer)?;
            if out.is_closed() {
                break;
            }
        }
        return Ok(Outcome::DONE);
    }

    let answer = plan(options.journey.ends(&planner)?);
    #[cfg(feature = "game")]
    if let (Some(file), Ok(plan)) = (&options.png, &answer) {
        OverwriteGuard::new(&report)
            .write_picture(file, &super::route_picture::draw(&planner, plan, &flags)?)?;
    }
    match &answer {
        _ if options.journey.json => write_json(&mut out, world, &answer)?,
        Ok(plan) => write_legs(&mut out, &planner, plan)?,
        Err(reason) => writeln!(out, "No route: {reason}.")?,
    }
    Ok(Outcome::from_success(answer.is_ok()))
}

fn read_query(
    world: &GameWorld,
    reach: &impl Deref<Target = ReachRules>,
    line: &str,
) -> Result<(Place, Goal), String> {
    let words: Vec<_> = line.trim_start_matches('\u{feff}').split_whitespace().collect();
    let [from, to] = words[..] else { return Err("a line must be two places: FROM TO".into()) };
    Ok((world.place(from).map_err(|error| error.to_string())?, journey::goal(world, reach, to)?))
}

fn write_json(out: &mut impl Write, world: &GameWorld, answer: &Result<Plan, String>) -> io::Result<()> {
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Answer<'a> {
        Found {
            found: bool,
            portals: usize,
            length: f64,
            #[serde(skip_serializing_if = "BTreeMap::is_empty")]
            tolls: BTreeMap<&'a str, u32>,
            legs: Vec<JsonLeg<'a>>,
        },
        NotFound {
            found: bool,
            reason: &'a str,
        },
    }

    #[derive(Serialize)]
    struct JsonLeg<'a> {
        scene: &'a str,
        from: Cell,
        to: Cell,
        #[serde(skip_serializing_if = "Option::is_none")]
        warp: Option<&'a str>,
    }

    let answer = match answer {
        Ok(plan) => Answer::Found {
            found: true,
            portals: plan.portals(),
            length: journey::rounded(plan.length),
            tolls: journey::tolls_by_id(world, &plan.tolls(world)),
            legs: plan
                .legs
                .iter()
                .map(|leg| JsonLeg {
                    scene: &world[leg.scene].id,
                    from: leg.from,
                    to: leg.to,
                    warp: leg.warp.map(|warp| world[warp].id.as_str()),
                })
                .collect(),
        },
        Err(reason) => Answer::NotFound { found: false, reason },
    };
    writeln!(out, "{}", serde_json::to_string(&answer)?)
}

fn write_legs(out: &mut impl Write, planner: &Planner, plan: &Plan) -> io::Result<()> {
    for (number, leg) in (1..).zip(&plan.legs) {
        writeln!(out, "{number}. In {}, {}.", planner.world()[leg.scene].id, describe(planner, leg))?;
    }
    let world = planner.world();
    writeln!(out, "{}", journey::summary(world, plan.portals(), plan.length, &plan.tolls(world)))
}

/// What to do on one leg, such as "walk from 1,1 to 7,0 (6 steps) and take `gate` to forest".
fn describe(planner: &Planner, leg: &Leg) -> String {
    let world = planner.world();
    let destination = |to: Place, cost: f64| {
        let cost = if cost > 0.0 { format!(", at a cost of {cost}") } else { String::new() };
        format!("to {}{cost}", world[to.scene].id)
    };
    if let Some(warp) = leg.warp.map(|warp| &world[warp]) {
        return format!("take the warp `{}` from {} {}", warp.id, leg.from, destination(warp.to, warp.cost));
    }
    let steps = count(planner.path(leg).map_or(0, |path| path.len()), "step");
    let walk = format!("walk from {} to {} ({steps})", leg.from, leg.to);
    match leg.portal.map(|portal| &world[portal]) {
        Some(portal) => {
            let toll = portal.toll.map(|(item, count)| format!(", for a toll of {count} {}", world[item].id));
            let destination = destination(portal.to, portal.cost);
            format!("{walk} and take `{}` {destination}{}", portal.trigger, toll.unwrap_or_default())
        }
        None => walk,
    }
}
