//! [`Policy::Fewest`](crate::world::Policy::Fewest): a breadth-first search across scenes.
//!
//! Ring 0 is the start, and ring *n* holds the landings that take *n* portals to reach. The first
//! ring from which the goal can be walked to therefore has the fewest portals. Each landing keeps
//! its shortest arrival within its ring, which makes the route the shortest with that many portals.

use std::{iter, num::NonZero};

use super::{
    length::Length,
    route_graph::{Edge, GraphPath, Node, RouteGraph},
};

/// The best known way to reach a node.
struct Arrival {
    node: Node,
    /// The length of the route from the start.
    length: Length,
    /// The index of the arrival before this one, and the edge from there. The start has none.
    previous: Option<(usize, Edge)>,
}

/// The shortest of the routes that take the fewest portals and warps.
pub(super) fn fewest_portals(graph: &RouteGraph) -> Option<GraphPath> {
    // The queue. It holds one ring after another, and `ring` is the range of the current one.
    let mut arrivals = vec![Arrival { node: Node::Start, length: 0, previous: None }];
    // Where each node is in the queue. No edge leads to the start, which is at 0.
    let mut index_of = Vec::new();
    let mut ring = 0..1;

    while !ring.is_empty() {
        let finishes = ring.clone().filter_map(|index| Some((index, graph.finish(arrivals[index].node)?)));
        if let Some((last, finish)) =
            finishes.min_by_key(|&(index, finish)| arrivals[index].length + finish.length)
        {
            let backwards = iter::successors(arrivals[last].previous, |&(index, _)| arrivals[index].previous);
            let mut edges: Vec<_> = backwards.map(|(_, edge)| edge).collect();
            edges.reverse();
            return Some(GraphPath { edges, finish });
        }

        index_of.resize(graph.node_count(), None);
        for index in ring.clone() {
            let Arrival { node, length, .. } = arrivals[index];
            // `for_each` is much quicker than a `for` loop over chained iterators.
            graph.free_edges(node).for_each(|edge| {
                let arrival =
                    Arrival { node: edge.to, length: length + edge.length, previous: Some((index, edge)) };
                match index_of[edge.to.index()].map(|index: NonZero<u32>| index.get() as usize) {
                    None => {
                        index_of[edge.to.index()] = NonZero::new(arrivals.len() as u32);
                        arrivals.push(arrival);
                    }
                    Some(known) if known >= ring.end && arrival.length < arrivals[known].length => {
                        arrivals[known] = arrival;
                    }
                    Some(_) => {}
                }
            });
        }
        ring = ring.end..arrivals.len();
    }
    None
}
