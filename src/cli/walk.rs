//! `farwalk walk`

use std::io::{self, Write};

use serde::Serialize;

use super::{CommandResult, Outcome, Output, count, journey};
use crate::{
    iso::Cell,
    play::{
        Arrived, SceneChanged, Stage, TravelFailed, TravelOrder, TravelPlugin, WorldFlags,
        headless::{self, Inspect},
    },
    world::GameWorld,
};

#[derive(Serialize)]
struct Report<'a> {
    arrived: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    scene: &'a str,
    at: Cell,
    portals: usize,
    length: f64,
}

pub(super) fn run(world: GameWorld, options: &journey::Options) -> CommandResult {
    let travel = TravelPlugin::new(world);
    let (from, goal) = options.ends(travel.planner())?;
    let (policy, flags) = (options.policy(&travel.stage), options.flags(&travel.stage));
    let mut app = headless::app(travel.starting_at(from).with_policy(policy));
    app.insert_resource(WorldFlags(flags)).update();
    app.world_mut().write_message(TravelOrder::To(goal));

    let world = &app.world().resource::<Stage>().clone();
    let cost = |change: &SceneChanged| {
        change.portal.map(|portal| world[portal].cost).or(change.warp.map(|warp| world[warp].cost))
    };
    let mut costs_paid = Vec::new();
    let failure = loop {
        app.update();
        costs_paid.extend(app.world().just_sent::<SceneChanged>().iter().filter_map(cost));
        let failure = app.world().just_sent::<TravelFailed>().pop();
        if failure.is_some() || !app.world().just_sent::<Arrived>().is_empty() {
            break failure;
        }
    };

    let at = app.world_mut().hero_place();
    let length = app.world_mut().hero().route_length + costs_paid.iter().sum::<f64>();
    let report = Report {
        arrived: failure.is_none(),
        reason: failure.map(|failure| failure.explain(world)),
        scene: &world[at.scene].id,
        at: at.cell,
        portals: costs_paid.len(),
        length: journey::rounded(length),
    };
    let text = match &report.reason {
        _ if options.json => serde_json::to_string(&report).map_err(io::Error::from)?,
        Some(reason) => format!("Did not arrive: {reason}."),
        None => format!(
            "Arrived at {}: {}, length {length:.2}.",
            world.place_name(at),
            count(costs_paid.len(), "portal")
        ),
    };
    writeln!(Output::new(), "{text}")?;
    Ok(Outcome::from_success(report.arrived))
}
