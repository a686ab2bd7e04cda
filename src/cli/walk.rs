//! `farwalk walk`

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use serde::Serialize;

use super::{CommandResult, Outcome, Output, journey};
use crate::{
    iso::Cell,
    nav::Purse,
    play::{
        Arrived, HeroPurse, SceneChanged, Stage, TravelFailed, TravelOrder, TravelPlugin, WorldFlags,
        headless::{self, Inspect},
    },
    world::GameWorld,
};

#[derive(Serialize)]
struct WalkResult<'a> {
    arrived: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    scene: &'a str,
    at: Cell,
    portals: usize,
    length: f64,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    tolls: BTreeMap<&'a str, u32>,
}

pub(super) fn run(world: GameWorld, options: &journey::Options) -> CommandResult {
    let mut travel = TravelPlugin::new(world);
    let (from, goal) = options.ends(travel.planner())?;
    let (policy, (flags, purse)) = (options.policy(&travel.stage), options.flags_and_purse(&travel.stage));
    travel.stage.pays_freely = options.pay;
    let mut app = headless::app(travel.starting_at(from).with_policy(policy));
    app.insert_resource(WorldFlags(flags)).insert_resource(HeroPurse(purse)).update();
    app.world_mut().write_message(TravelOrder::To(goal));

    let world = &app.world().resource::<Stage>().clone();
    let cost = |change: &SceneChanged| {
        change.portal.map(|portal| world[portal].cost).or(change.warp.map(|warp| world[warp].cost))
    };
    let (mut costs_paid, mut tolls) = (Vec::new(), Vec::new());
    let failure = loop {
        app.update();
        for change in app.world().just_sent::<SceneChanged>() {
            costs_paid.extend(cost(&change));
            // There is no story here to take the toll from his bag.
            if let Some(toll) = change.portal.and_then(|portal| world[portal].toll) {
                let left = app.world().resource::<HeroPurse>().0.minus([toll]);
                let flags = left.facts(world, app.world().resource::<WorldFlags>()).into_owned();
                app.insert_resource(WorldFlags(flags)).insert_resource(HeroPurse(left));
                tolls.push(toll);
            }
        }
        let failure = app.world().just_sent::<TravelFailed>().pop();
        if failure.is_some() || !app.world().just_sent::<Arrived>().is_empty() {
            break failure;
        }
    };

    let at = app.world_mut().hero_place();
    let length = app.world_mut().hero().route_length + costs_paid.iter().sum::<f64>();
    let tolls: Purse = tolls.into_iter().collect();
    let report = WalkResult {
        arrived: failure.is_none(),
        reason: failure.map(|failure| failure.explain(world)),
        scene: &world[at.scene].id,
        at: at.cell,
        portals: costs_paid.len(),
        length: journey::rounded(length),
        tolls: journey::tolls_by_id(world, &tolls),
    };
    let text = match &report.reason {
        _ if options.json => serde_json::to_string(&report).map_err(io::Error::from)?,
        Some(reason) => format!("Did not arrive: {reason}."),
        None => format!(
            "Arrived at {}: {}",
            world.place_name(at),
            journey::summary(world, costs_paid.len(), length, &tolls)
        ),
    };
    writeln!(Output::new(), "{text}")?;
    Ok(Outcome::from_success(report.arrived))
}
