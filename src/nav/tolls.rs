//! The best route that the hero can pay for: Dijkstra's search over landings and what he has left at each.
//!
//! An arrival is dropped if a better route has reached the same landing with at least as much left. That does not
//! hold for an item that shuts a way by being carried, so such an item's counts are kept apart.

use std::{cell::RefCell, rc::Rc};

use pathfinding::prelude::dijkstra;
use rustc_hash::FxHashMap;

use super::{
    length::Length,
    plan::NoRoute,
    purse::Purse,
    route_graph::{Edge, Finish, GraphPath, Node, RouteGraph},
};
use crate::{
    limits,
    world::{Fact, FlagId, Flags, GameWorld, ItemId, Policy},
};

/// One way to get somewhere. The search knows these by their index.
#[derive(Clone)]
enum Arrival {
    At { node: Node, left: Rc<Purse>, by: Option<Edge> },
    Goal(Finish),
}

/// The best route by `policy` whose tolls `purse` can pay. Of two that are equally good, it is the cheaper.
pub(super) fn best_affordable(
    graph: &RouteGraph,
    policy: Policy,
    purse: &Purse,
) -> Result<Option<GraphPath>, NoRoute> {
    let world = &*graph.prepared.world;
    let cost = |jumps: u128, length: Length, paid: u32| match policy {
        Policy::Fewest => jumps << 104 | u128::from(length) << 40 | u128::from(paid),
        Policy::Shortest => u128::from(length) << 64 | jumps << 40 | u128::from(paid),
    };
    let tested = has_facts(world, world.story.facts.keys().copied());
    let shutting = has_facts(world, world.way_conditions().flat_map(|way| way.unless.iter().copied()));
    let mut flags_by_facts = FxHashMap::<Vec<bool>, Flags>::default();
    let mut expanded = FxHashMap::<(Node, Purse), Vec<Rc<Purse>>>::default();
    let arrivals =
        RefCell::new(vec![Arrival::At { node: Node::Start, left: Rc::new(purse.clone()), by: None }]);

    let successors = |&index: &usize| {
        let mut arrivals = arrivals.borrow_mut();
        let Arrival::At { node, left, .. } = arrivals[index].clone() else { return Vec::new() };
        let shuts_a_way =
            |&(item, count): &_| shutting.iter().any(|&(it, least)| it == item && count >= least);
        let better = expanded.entry((node, left.iter().filter(shuts_a_way).collect())).or_default();
        if arrivals.len() > limits::TOLL_ARRIVALS || better.iter().any(|other| other.covers(&left)) {
            return Vec::new();
        }
        better.push(left.clone());
        let flags = &*flags_by_facts
            .entry(tested.iter().map(|&(item, count)| left.count(item) >= count).collect())
            .or_insert_with(|| left.facts(world, graph.terms.flags).into_owned());

        let onwards = graph.edges(node, flags).filter(|edge| graph.is_open(edge, flags)).map(|edge| {
            let toll = edge.jump.toll(world);
            let left = toll.map_or_else(|| left.clone(), |toll| Rc::new(left.minus([toll])));
            let cost = cost(1, edge.length, toll.map_or(0, |(_, count)| count));
            (Arrival::At { node: edge.to, left, by: Some(edge) }, cost)
        });
        let finish = graph.finish_with(node, flags).map(|it| (Arrival::Goal(it), cost(0, it.length, 0)));
        let numbered = onwards.chain(finish).map(|(arrival, cost)| {
            arrivals.push(arrival);
            (arrivals.len() - 1, cost)
        });
        numbered.collect()
    };
    let found = dijkstra(&0, successors, |&index| matches!(arrivals.borrow()[index], Arrival::Goal(_)));

    let arrivals = arrivals.into_inner();
    if arrivals.len() > limits::TOLL_ARRIVALS {
        return Err(NoRoute::TooManyWaysToPay);
    }
    let mut edges = Vec::new();
    for index in found.into_iter().flat_map(|(path, _)| path) {
        match arrivals[index] {
            Arrival::At { by, .. } => edges.extend(by),
            Arrival::Goal(finish) => return Ok(Some(GraphPath { edges, finish })),
        }
    }
    Ok(None)
}

/// The item and count of each of `flags` that stands for `has:ITEM:N`.
fn has_facts(world: &GameWorld, flags: impl Iterator<Item = FlagId>) -> Vec<(ItemId, u32)> {
    let facts = flags.filter_map(|flag| match world.fact(flag)? {
        Fact::Has(item, count) => Some((item, count)),
        _ => None,
    });
    facts.collect()
}
