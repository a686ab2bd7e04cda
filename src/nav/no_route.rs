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
    world::{Condition, Place, ShutDoors},
};

/// The costs in that search. Each outweighs any number of those below it. A shut warp costs most,
/// since it leads from everywhere and would otherwise be blamed in place of the gate on the road.
const SHUT_WARP: u128 = 1 << 64;
const SHUT_PORTAL_OR_DOORS: u128 = 1 << 32;
const JUMP: u128 = 1;

/// The reason why a search of `graph` found nothing.
pub(super) fn explain(graph: &RouteGraph) -> NoRoute {
    let (world, flags) = (&graph.prepared.world, graph.flags);
    let obstacles = obstacles(graph);
    if obstacles.is_empty() {
        let Goal::Place(Place { scene, cell }) = *graph.goal else { return NoRoute::Sealed };
        return world[scene]
            .portal_at(world[scene].ground(cell))
            .map_or(NoRoute::Sealed, NoRoute::GoalOnPortal);
    }
    let obstacle = |(way, condition): (Way, &Condition)| Obstacle {
        way,
        missing: condition.missing(flags).collect(),
        forbidden: condition.forbidden(flags).collect(),
    };
    NoRoute::Blocked(obstacles.into_iter().map(obstacle).collect())
}

/// What is shut, in order, on the route that meets the least. Empty if there is no route even so.
fn obstacles<'a>(graph: &RouteGraph<'a>) -> Vec<(Way, &'a Condition)> {
    let (world, flags) = (&*graph.prepared.world, graph.flags);

    // In a scene with shut doors, each node also has the edges that it would have with them open.
    let open_doors = LazyCell::new(|| graph.with_open_doors().ok());
    if graph.is_goal_sealed() && open_doors.as_ref().is_some_and(RouteGraph::is_goal_sealed) {
        return Vec::new();
    }
    let through_doors = |node: Node| {
        let has_shut_doors = graph.shut_doors_at(node) != ShutDoors::NONE;
        if has_shut_doors { open_doors.as_ref() } else { None }
    };
    let cost = |edge: Edge| match edge.jump {
        _ if graph.is_open(&edge) => JUMP,
        Jump::Portal(..) => JUMP + SHUT_PORTAL_OR_DOORS,
        Jump::Warp(_) => JUMP + SHUT_WARP,
    };
    let edges = |node| {
        let extra = through_doors(node).into_iter().flat_map(move |graph| graph.edges(node));
        let extra = extra.map(|edge| (edge, cost(edge) + SHUT_PORTAL_OR_DOORS));
        graph.edges(node).map(|edge| (edge, cost(edge))).chain(extra)
    };
    let finish = |node| match graph.finish(node) {
        Some(finish) => Some((finish, 0)),
        None => Some((through_doors(node)?.finish(node)?, SHUT_PORTAL_OR_DOORS)),
    };
    let Some(path) = cheapest(graph, edges, finish) else { return Vec::new() };

    let mut ways = Vec::new();
    for leg in graph.plan(&path).legs {
        let doors = doors_in_the_way(graph.prepared, leg, graph.shut_doors(leg.scene));
        ways.extend(
            doors
                .into_iter()
                .map(|door| (Way::Door(leg.scene, door), &world[leg.scene].doors()[door].condition)),
        );
        ways.extend(leg.portal.map(|portal| (Way::Portal(portal), &world[portal].condition)));
        ways.extend(leg.warp.map(|warp| (Way::Warp(warp), &world[warp].condition)));
    }
    ways.retain(|(_, condition)| !condition.is_met(flags));
    ways
}

/// The indices of the `shut` doors that a leg cannot avoid, in the order in which it meets them.
fn doors_in_the_way(prepared: &PreparedWorld, leg: Leg, shut: ShutDoors) -> Vec<usize> {
    if leg.shut_doors == shut {
        return Vec::new();
    }
    let scene = &prepared.world[leg.scene];
    let doors_on_path = |shut_doors| {
        let (mut doors, mut from) = (Vec::new(), scene.ground(leg.from));
        for to in prepared.path(&Leg { shut_doors, ..leg })? {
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
