//! Works out why there is no route, by searching again as if everything were open.

use std::cell::LazyCell;

use super::{
    dijkstra::cheapest,
    plan::{Goal, Leg, NoRoute, Obstacle, Way},
    prepared_world::PreparedWorld,
    route_graph::{Edge, Jump, Node, RouteGraph},
};
use crate::{
    iso::Ground,
    world::{Fact, Flags, GameWorld, Place, Portal, PortalId, ShutDoors},
};

/// The costs in that search. Each outweighs any number of those below it. A shut warp costs most,
/// since it leads from everywhere and would otherwise be blamed in place of the gate on the road.
const SHUT_WARP: u128 = 1 << 76;
const SHUT_PORTAL_OR_DOORS: u128 = 1 << 56;
const ITEM_PAID: u128 = 1 << 20;
const JUMP: u128 = 1;

/// The reason why a search of `graph` found nothing.
pub(super) fn explain(graph: &RouteGraph) -> NoRoute {
    let (world, flags) = (&*graph.prepared.world, graph.terms.flags);
    let legs = least_shut_route(graph);
    let mut obstacles: Vec<_> = legs.iter().flat_map(|&leg| obstacles_on(graph, leg, flags)).collect();
    if let Some(purse) = graph.terms.purse
        && obstacles.iter().all(|it| matches!(it.way, Way::Portal(id) if lacks_only_toll(world, id, flags)))
    {
        // What stops him is the tolls themselves, or something that looks at what they leave him.
        let mut left = purse.clone();
        obstacles.clear();
        for &leg in &legs {
            if let Some(portal) = leg.portal.filter(|_| !left.covers(&leg.toll(world).into_iter().collect()))
            {
                let price = legs.iter().filter_map(|leg| leg.toll(world)).collect();
                return NoRoute::CannotPay { price, purse: purse.clone(), portal };
            }
            let leg = Leg { shut_doors: ShutDoors::NONE, ..leg };
            obstacles.extend(obstacles_on(graph, leg, &left.facts(world, flags)));
            left = left.minus(leg.toll(world));
        }
    }
    if !obstacles.is_empty() {
        return NoRoute::Blocked(obstacles);
    }
    let Goal::Place(Place { scene, cell }) = *graph.goal else { return NoRoute::Sealed };
    world[scene].portal_at(world[scene].ground(cell)).map_or(NoRoute::Sealed, NoRoute::GoalOnPortal)
}

/// Whether a portal would be open to someone who had its toll.
fn lacks_only_toll(world: &GameWorld, portal: PortalId, flags: &Flags) -> bool {
    let Portal { condition, toll, .. } = &world[portal];
    let is_toll = |flag| toll.is_some_and(|(item, count)| world.fact(flag) == Some(Fact::Has(item, count)));
    condition.missing(flags).all(is_toll) && condition.forbidden(flags).next().is_none()
}

/// The legs of the route that meets the least that is shut, and then pays the least. Empty if there is no route even so.
fn least_shut_route(graph: &RouteGraph) -> Vec<Leg> {
    let (world, flags) = (&*graph.prepared.world, graph.terms.flags);

    // In a scene with shut doors, each node also has the edges that it would have with them open.
    let open_doors = LazyCell::new(|| graph.with_open_doors().ok());
    if graph.is_goal_sealed() && open_doors.as_ref().is_some_and(RouteGraph::is_goal_sealed) {
        return Vec::new();
    }
    let through_doors = |node: Node| {
        let has_shut_doors = graph.shut_doors_at(node, flags) != ShutDoors::NONE;
        if has_shut_doors { open_doors.as_ref() } else { None }
    };
    let cost = |edge: Edge| {
        let toll = graph.terms.purse.and_then(|_| edge.jump.toll(world));
        let lock = match edge.jump {
            _ if graph.is_open(&edge, flags) => 0,
            Jump::Portal(portal, _) if toll.is_some() && lacks_only_toll(world, portal, flags) => 0,
            Jump::Portal(..) => SHUT_PORTAL_OR_DOORS,
            Jump::Warp(_) => SHUT_WARP,
        };
        JUMP + lock + toll.map_or(0, |(_, count)| u128::from(count) * ITEM_PAID)
    };
    let edges = |node| {
        let extra = through_doors(node).into_iter().flat_map(move |graph| graph.edges(node, flags));
        let extra = extra.map(|edge| (edge, cost(edge) + SHUT_PORTAL_OR_DOORS));
        graph.edges(node, flags).map(|edge| (edge, cost(edge))).chain(extra)
    };
    let finish = |node| match graph.finish(node) {
        Some(finish) => Some((finish, 0)),
        None => Some((through_doors(node)?.finish(node)?, SHUT_PORTAL_OR_DOORS)),
    };
    cheapest(graph, edges, finish).map_or_else(Vec::new, |path| graph.plan(&path).legs)
}

/// What `flags` leave shut on a leg, in order.
fn obstacles_on(graph: &RouteGraph, leg: Leg, flags: &Flags) -> Vec<Obstacle> {
    let world = &*graph.prepared.world;
    let doors = doors_in_the_way(graph.prepared, leg, graph.shut_doors(leg.scene, flags)).into_iter();
    let ways = doors
        .map(|door| Way::Door(leg.scene, door))
        .chain(leg.portal.map(Way::Portal))
        .chain(leg.warp.map(Way::Warp));
    let shut = ways
        .map(|way| (way, way.condition(world)))
        .filter(|(_, condition)| !condition.is_met(flags))
        .map(|(way, condition)| Obstacle {
            way,
            missing: condition.missing(flags).collect(),
            forbidden: condition.forbidden(flags).collect(),
        });
    shut.collect()
}

/// The indices of the `shut` doors that a leg cannot avoid, in the order in which it meets them.
fn doors_in_the_way(prepared: &PreparedWorld, leg: Leg, shut: ShutDoors) -> Vec<usize> {
    if leg.shut_doors == shut {
        return Vec::new();
    }
    let scene = &prepared.world[leg.scene];
    let doors_on_path = |shut_doors| {
        let (mut doors, mut from) = (Vec::new(), scene.ground(leg.from));
        for to in prepared.path(&Leg { shut_doors, ..leg }, None)? {
            let touched = [Ground::new(from.u, to.v), Ground::new(to.u, from.v), to];
            for &door in touched.iter().filter_map(|cell| scene.door_cells.get(cell)) {
                if shut.contains(&scene.doors()[door]) && !doors.contains(&door) {
                    doors.push(door);
                }
            }
            from = to;
        }
        Some(doors)
    };

    // The shortest path may use a door that is only a short cut, so try to do without each in turn.
    let mut needed = doors_on_path(ShutDoors::NONE).unwrap_or_default();
    for door in needed.clone() {
        let only_needed_open = needed.iter().map(|&door| &scene.doors()[door]).fold(shut, ShutDoors::without);
        if let Some(fewer) = doors_on_path(only_needed_open.with(&scene.doors()[door])) {
            needed = fewer;
        }
    }
    needed
}
