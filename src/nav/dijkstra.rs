//! [`Policy::Shortest`](crate::world::Policy::Shortest): Dijkstra's search across scenes.

use std::num::NonZero;

use pathfinding::prelude::dijkstra;

use super::route_graph::{Edge, Finish, GraphPath, Node, RouteGraph};

/// The shortest route. Of two that are equally long, it is the one with fewer portals and warps.
pub(super) fn shortest(graph: &RouteGraph) -> Option<GraphPath> {
    // The length goes in the high bits and the count of portals in the low bits, so that length decides first.
    let edges = |node| graph.open_edges(node).map(|edge| (edge, u128::from(edge.length) << 32 | 1));
    let finish = |node| graph.finish(node).map(|finish| (finish, u128::from(finish.length) << 32));
    cheapest(graph, edges, finish)
}

/// The cheapest route from the start, given the `edges` from each node and the way to `finish`
/// from it, each with its cost. An edge costs at least 1.
pub(super) fn cheapest<Edges: Iterator<Item = (Edge, u128)>>(
    graph: &RouteGraph,
    edges: impl Fn(Node) -> Edges,
    finish: impl Fn(Node) -> Option<(Finish, u128)>,
) -> Option<GraphPath> {
    // `None` is the goal. The search stops on reaching it, and never asks for its successors.
    // An edge that does not beat the best known cost of its node is left out, which saves `dijkstra` a lookup.
    let mut best: Vec<Option<NonZero<u128>>> = vec![None; graph.node_count()];
    let successors = |&node: &Option<Node>| {
        let node = node.unwrap_or(Node::Start);
        let so_far = best[node.index()].map_or(0, NonZero::get);
        let mut successors = Vec::with_capacity(8);
        // `for_each` is much quicker than a `for` loop or `extend` over chained iterators.
        edges(node).for_each(|(edge, cost)| {
            let best = &mut best[edge.to.index()];
            if best.is_none_or(|best| so_far + cost < best.get()) {
                *best = NonZero::new(so_far + cost);
                successors.push((Some(edge.to), cost));
            }
        });
        successors.extend(finish(node).map(|(_, cost)| (None, cost)));
        successors
    };
    let (nodes, _) = dijkstra(&Some(Node::Start), successors, Option::is_none)?;
    let nodes: Vec<_> = nodes.into_iter().flatten().collect();

    // `dijkstra` returns only nodes. Where several edges join two of them, it took the cheapest.
    let edge_between = |pair: &[Node]| {
        let joining = edges(pair[0]).filter(|(edge, _)| edge.to == pair[1]);
        joining.min_by_key(|&(_, cost)| cost).map(|(edge, _)| edge)
    };
    let edges = nodes.windows(2).map(edge_between).collect::<Option<_>>()?;
    Some(GraphPath { edges, finish: finish(*nodes.last()?)?.0 })
}
