//! The distance to every subgoal at once: Dijkstra's search, with buckets in place of a heap.
//!
//! A bucket is one straight step wide and no link is shorter, so the nodes of a bucket cannot improve
//! on each other and may be taken in any order.

use super::{
    link::{Link, Node, Sectors},
    subgoals::Subgoals,
};
use crate::nav::length::{ENDLESS, Length, STRAIGHT};

/// How far each node is from the nearest of `sources`, each of which starts at a length of its own.
/// A node that is not nearer than `limit` is [`ENDLESS`].
pub(super) fn sweep(graph: &Subgoals, sources: &[(Link, Length)], limit: Length) -> Vec<Length> {
    let mut sweep = Sweep {
        lengths: vec![ENDLESS; graph.len()],
        onward: vec![0; graph.len()],
        queue: Buckets { tops: Vec::new(), entries: Vec::with_capacity(graph.len()), current: 0 },
        limit,
    };
    for &(link, length) in sources {
        sweep.offer(link, length);
    }
    while let Some(node) = sweep.queue.pop() {
        let (length, onward) =
            (sweep.lengths[node as usize], std::mem::take(&mut sweep.onward[node as usize]));
        if onward != 0 {
            for link in graph.links(node, onward) {
                sweep.offer(link, length + graph.length(node, link));
            }
        }
    }
    sweep.lengths
}

struct Sweep {
    lengths: Vec<Length>,
    /// For each node, the directions that are still to be tried from it.
    onward: Vec<Sectors>,
    queue: Buckets,
    limit: Length,
}

impl Sweep {
    #[inline]
    fn offer(&mut self, link: Link, length: Length) {
        let node = link.node();
        if length < self.lengths[node as usize].min(self.limit) {
            let onward = if link.is_dead_end() { 0 } else { link.onward() };
            (self.lengths[node as usize], self.onward[node as usize]) = (length, onward);
            if onward != 0 {
                self.queue.push(node, (length / STRAIGHT) as usize);
            }
        }
    }
}

/// A stack of nodes for each bucket, all threaded through one list.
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
