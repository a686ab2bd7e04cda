//! The search across scenes.
//!
//! Its nodes are the start, the landings and the goal. An edge is the shortest walk to a portal and
//! the step through it, so a map that is split in two, or has several doors, needs no special care.

use std::cell::{OnceCell, RefCell};

use pathfinding::prelude::dijkstra;
use rustc_hash::FxHashMap;

use super::{
    Goal, Leg, Lock, NoRoute, Plan, Planner,
    length::{ENDLESS, Length, STRAIGHT, in_steps},
    planner::LandingId,
    scene::{End, Exit, Origin, Target},
};
use crate::{
    iso::Cell,
    world::{Flags, Place, Policy, Portal, SceneId},
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Stop {
    Start,
    Landing(LandingId),
    Goal,
}

/// What a search minimises: two measures in one number, of which the higher bits decide first.
type Rank = u128;

/// Ranks a walk, and the portal that it ends in. No rank means that the portal is shut.
fn rank(policy: Policy, flags: &Flags, walk: Length, portal: Option<&Portal>) -> Option<Rank> {
    /// Costs are any real numbers, so they are ranked in finer units than walks.
    const FINER: u64 = 1 << 16;
    if portal.is_some_and(|portal| !portal.is_open(flags)) {
        return None;
    }
    let cost = portal.map_or(0, |portal| (portal.cost * (STRAIGHT * FINER) as f64) as u64);
    let (length, portals) = (Rank::from(walk * FINER + cost), Rank::from(portal.is_some()));
    Some(match policy {
        // Breadth-first: every route of so many portals comes before any of one more, the shortest first.
        Policy::Fewest => portals << 96 | length,
        Policy::Shortest => length << 32 | portals,
    })
}

/// The last walk of a route.
#[derive(Clone, Copy)]
struct Finish {
    length: Length,
    cell: Cell,
}

/// One request for a route.
pub(super) struct Journey<'a> {
    planner: &'a Planner,
    from: Place,
    origin: Origin<'a>,
    goal: Goal,
    /// The cells of the goal, sorted by scene.
    targets: Vec<(SceneId, Target)>,
    /// The walk that reaches the goal with no portal.
    direct: OnceCell<Option<Finish>>,
    first_exits: OnceCell<Vec<Exit>>,
    finishes: RefCell<FxHashMap<LandingId, Option<Finish>>>,
}

impl<'a> Journey<'a> {
    pub fn new(planner: &'a Planner, from: Place, mut goal: Goal) -> Result<Self, NoRoute> {
        let origin = planner.origin(from)?;
        let end = |&place: &Place| planner.floor_cell(place, NoRoute::GoalOnWall).map(End::at);
        let targets = match &mut goal {
            Goal::Place(place) => vec![(place.scene, Target::new(vec![end(place)?]))],
            Goal::AnyOf(places) => {
                places.sort_by_key(|place| place.scene.index());
                let target = |places: &[Place]| Target::new(places.iter().flat_map(end).collect());
                places
                    .chunk_by(|a, b| a.scene == b.scene)
                    .map(|places| (places[0].scene, target(places)))
                    .collect()
            }
            Goal::Scene(_) | Goal::Portal(_) => Vec::new(),
        };
        let (direct, first_exits, finishes) = Default::default();
        Ok(Self { planner, from, origin, goal, targets, direct, first_exits, finishes })
    }

    pub fn plan(&self, policy: Policy, flags: &Flags) -> Result<Plan, NoRoute> {
        let has_portals = !self.planner.world()[self.from.scene].portals.is_empty();
        let direct = self.finish(Stop::Start);
        if direct.is_some() && (policy == Policy::Fewest || !has_portals) {
            return Ok(self.write_out(&[], direct));
        }
        self.search(|walk, portal| rank(policy, flags, walk, portal)).ok_or_else(|| self.why_not(flags))
    }

    /// Searches again with every portal open, for the route with the fewest locks.
    fn why_not(&self, flags: &Flags) -> NoRoute {
        let world = self.planner.world();
        let locks_then_portals = |_, portal: Option<&Portal>| {
            Some(portal.map_or(0, |portal| Rank::from(!portal.is_open(flags)) << 64 | 1))
        };
        if let Some(plan) = self.search(locks_then_portals) {
            let locks = plan.legs.iter().filter_map(|leg| leg.portal).map(|portal| {
                let missing = world[portal].requires.iter().copied().filter(|&flag| !flags.contains(flag));
                Lock { portal, missing: missing.collect() }
            });
            return NoRoute::Locked(locks.filter(|lock| !lock.missing.is_empty()).collect());
        }
        let Goal::Place(Place { scene, cell }) = self.goal else { return NoRoute::Sealed };
        world[scene].portal_at(world[scene].ground(cell)).map_or(NoRoute::Sealed, NoRoute::GoalOnPortal)
    }

    fn search(&self, rank: impl Fn(Length, Option<&Portal>) -> Option<Rank>) -> Option<Plan> {
        let (world, rank) = (self.planner.world(), &rank);
        let ranked_exits = |stop| {
            self.exits(stop)
                .iter()
                .filter_map(move |exit| Some((exit, rank(exit.length, Some(&world[exit.portal]))?)))
        };
        let edges = |&stop: &Stop| {
            let finish = self.finish(stop).and_then(|finish| Some((Stop::Goal, rank(finish.length, None)?)));
            ranked_exits(stop).map(|(exit, rank)| (self.beyond(exit), rank)).chain(finish)
        };
        let (stops, _) = dijkstra(&Stop::Start, edges, |&stop| stop == Stop::Goal)?;
        // Several portals may join two stops: the search went by the best.
        let exits = stops.windows(2).filter_map(|pair| {
            let joining = ranked_exits(pair[0]).filter(|(exit, _)| self.beyond(exit) == pair[1]);
            joining.min_by_key(|&(_, rank)| rank).map(|(&exit, _)| exit)
        });
        Some(self.write_out(&exits.collect::<Vec<_>>(), self.finish(stops[stops.len() - 2])))
    }

    fn exits(&self, stop: Stop) -> &[Exit] {
        match stop {
            // A portal that is farther off than the goal is of no use.
            Stop::Start => self
                .first_exits
                .get_or_init(|| self.origin.exits(self.finish(stop).map_or(ENDLESS, |walk| walk.length))),
            Stop::Landing(landing) => self.planner.exits(landing),
            Stop::Goal => &[],
        }
    }

    fn beyond(&self, exit: &Exit) -> Stop {
        match self.goal {
            Goal::Portal(portal) if portal == exit.portal => Stop::Goal,
            _ => Stop::Landing(self.planner.leads_to(exit.portal)),
        }
    }

    /// The shortest walk from a stop to the goal.
    fn finish(&self, stop: Stop) -> Option<Finish> {
        let place = match stop {
            Stop::Start => self.from,
            Stop::Landing(landing) => self.planner.place_of(landing),
            Stop::Goal => return None,
        };
        if self.goal == Goal::Scene(place.scene) {
            return Some(Finish { length: 0, cell: place.cell });
        }
        let target =
            self.targets.binary_search_by_key(&place.scene.index(), |(scene, _)| scene.index()).ok()?;
        let walk_from = |origin: &Origin| {
            let walk = origin.walk_to(&self.targets[target].1, ENDLESS)?;
            Some(Finish { length: walk.length, cell: self.planner.world()[place.scene].cell(walk.end.last) })
        };
        let Stop::Landing(landing) = stop else {
            return *self.direct.get_or_init(|| walk_from(&self.origin));
        };
        *self
            .finishes
            .borrow_mut()
            .entry(landing)
            .or_insert_with(|| walk_from(&self.planner.origin(place).ok()?))
    }

    /// The plan that takes these exits, and then makes the last walk if there is one.
    fn write_out(&self, exits: &[Exit], finish: Option<Finish>) -> Plan {
        let world = self.planner.world();
        let (mut legs, mut at, mut length) = (Vec::with_capacity(exits.len() + 1), self.from, 0.0);
        for exit in exits {
            let to = world[at.scene].cell(exit.cell);
            legs.push(Leg { scene: at.scene, from: at.cell, to, portal: Some(exit.portal) });
            length += in_steps(exit.length) + world[exit.portal].cost;
            at = world[exit.portal].to;
        }
        let finish = finish.unwrap_or(Finish { length: 0, cell: at.cell });
        legs.push(Leg { scene: at.scene, from: at.cell, to: finish.cell, portal: None });
        Plan { legs, length: length + in_steps(finish.length) }
    }
}
