//! [`Policy::Shortest`](crate::world::Policy::Shortest): Dijkstra's search across scenes.
//!
//! The nodes are numbered, so it keeps them in a `Vec`, where `pathfinding::dijkstra` would hash each one.

use std::{cmp::Reverse, collections::BinaryHeap, iter, num::NonZero};

use super::route_graph::{Edge, Finish, GraphPath, Node, RouteGraph};

/// The best known way to reach a node.
struct Arrival {
    node: Node,
    cost: u128,
    /// The index of the arrival before this one, and the edge from there. The start has none.
    previous: Option<(u32, Edge)>,
}

/// The shortest route. Of two that are equally long, it is the one with fewer portals and warps.
pub(super) fn shortest(graph: &RouteGraph) -> Option<GraphPath> {
    // The length goes in the high bits and the count of portals in the low bits, so that length decides first.
    let edges = |node| graph.free_edges(node).map(|edge| (edge, u128::from(edge.length) << 32 | 1));
    let finish = |node| graph.finish(node).map(|finish| (finish, u128::from(finish.length) << 32));
    cheapest(graph, edges, finish)
}

/// The cheapest route from the start, given the `edges` from each node and the way to `finish`
/// from it, each with its cost. A route must cost less than 2⁹⁶.
pub(super) fn cheapest<Edges: Iterator<Item = (Edge, u128)>>(
    graph: &RouteGraph,
    edges: impl Fn(Node) -> Edges,
    finish: impl Fn(Node) -> Option<(Finish, u128)>,
) -> Option<GraphPath> {
    let mut arrivals = vec![Arrival { node: Node::Start, cost: 0, previous: None }];
    // Where each node is in `arrivals`. No edge leads to the start, which is at 0.
    let mut index_of: Vec<Option<NonZero<u32>>> = vec![None; graph.node_count()];
    // An entry is a cost followed by 32 bits of index, since one number compares much faster than a pair.
    let mut queue = BinaryHeap::from([Reverse(0_u128)]);
    let mut best: Option<(u128, u32, Finish)> = None;

    while let Some((so_far, index)) = queue.pop().map(|Reverse(entry)| (entry >> 32, entry as u32))
        && best.is_none_or(|(cost, ..)| so_far < cost)
    {
        let Arrival { node, cost, .. } = arrivals[index as usize];
        if cost < so_far {
            continue;
        }
        if let Some((finish, cost)) = finish(node)
            && best.is_none_or(|(known, ..)| so_far + cost < known)
        {
            best = Some((so_far + cost, index, finish));
        }
        // `for_each` is much quicker than a `for` loop over chained iterators.
        edges(node).for_each(|(edge, cost)| {
            let arrival = Arrival { node: edge.to, cost: so_far + cost, previous: Some((index, edge)) };
            let slot = &mut index_of[edge.to.index()];
            match slot.map(|known| known.get() as usize) {
                Some(known) if arrivals[known].cost <= arrival.cost => return,
                Some(known) => arrivals[known] = arrival,
                None => {
                    *slot = NonZero::new(arrivals.len() as u32);
                    arrivals.push(arrival);
                }
            }
            queue.push(Reverse((so_far + cost) << 32 | u128::from(slot.map_or(0, NonZero::get))));
        });
    }

    let (_, last, finish) = best?;
    let previous = |index: u32| arrivals[index as usize].previous;
    let mut edges: Vec<_> =
        iter::successors(previous(last), |&(index, _)| previous(index)).map(|(_, edge)| edge).collect();
    edges.reverse();
    Some(GraphPath { edges, finish })
}
