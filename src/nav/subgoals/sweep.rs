//! The distance to every subgoal at once: Dijkstra's search, with buckets in place of a heap.
//!
//! A bucket is one straight step wide and no link is shorter, so no node of a bucket can shorten
//! the path to another, and they can be expanded in any order.

use super::{
    graph::SubgoalGraph,
    link::{Link, Node, Sectors},
};
use crate::nav::length::{Distance, INFINITE, STRAIGHT};

/// How far each node is from the nearest of `sources`, each of which comes with the distance before it.
/// A node that is not nearer than `limit` is [`INFINITE`].
pub(super) fn sweep(graph: &SubgoalGraph, sources: &[(Link, Distance)], limit: Distance) -> Vec<Distance> {
    let mut sweep = Sweep {
        distances: vec![INFINITE; graph.len()],
        onward: vec![0; graph.len()],
        queue: Buckets { tops: Vec::new(), entries: Vec::with_capacity(graph.len()), current: 0 },
        limit,
    };
    for &(link, distance) in sources {
        sweep.relax(link, distance);
    }
    while let Some(node) = sweep.queue.pop() {
        let (distance, onward) =
            (sweep.distances[node as usize], std::mem::take(&mut sweep.onward[node as usize]));
        if onward != 0 {
            for link in graph.links(node, onward) {
                sweep.relax(link, distance + graph.distance(node, link));
            }
        }
    }
    sweep.distances
}

struct Sweep {
    distances: Vec<Distance>,
    /// For each node, the directions that are still to be tried from it.
    onward: Vec<Sectors>,
    queue: Buckets,
    limit: Distance,
}

impl Sweep {
    #[inline]
    fn relax(&mut self, link: Link, distance: Distance) {
        let node = link.node();
        if distance < self.distances[node as usize].min(self.limit) {
            let onward = if link.is_dead_end() { 0 } else { link.onward() };
            (self.distances[node as usize], self.onward[node as usize]) = (distance, onward);
            if onward != 0 {
                self.queue.push(node, (distance / STRAIGHT) as usize);
            }
        }
    }
}

/// A stack of nodes for each bucket. The stacks are linked lists that share one vector.
struct Buckets {
    tops: Vec<u32>,
    /// A node, and the entry below it.
    entries: Vec<(Node, u32)>,
    current: usize,
}

impl Buckets {
    const BOTTOM: u32 = u32::MAX;

    fn push(&mut self, node: Node, bucket: usize) {
        if bucket >= self.tops.len() {
            self.tops.resize(bucket + 64, Self::BOTTOM);
        }
        let below = std::mem::replace(&mut self.tops[bucket], self.entries.len() as u32);
        self.entries.push((node, below));
    }

    fn pop(&mut self) -> Option<Node> {
        self.current += self.tops[self.current..].iter().position(|&top| top != Self::BOTTOM)?;
        let (node, below) = self.entries[self.tops[self.current] as usize];
        self.tops[self.current] = below;
        Some(node)
    }
}
