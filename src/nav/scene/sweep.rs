//! The distance to every subgoal at once: Dijkstra's search, with buckets in place of a heap.
//!
//! A bucket is one straight step wide and no link is shorter, so the nodes of a bucket cannot improve
//! on each other and may be taken in any order.

use super::subgoals::{Node, Subgoals};
use crate::nav::length::{ENDLESS, Length, STRAIGHT};

/// How far each node is from the nearest of `sources`, each of which starts at a length of its own.
/// A node that is not nearer than `limit` is [`ENDLESS`].
pub(super) fn sweep(graph: &Subgoals, sources: &[(Node, Length)], limit: Length) -> Vec<Length> {
    let mut lengths = vec![ENDLESS; graph.len()];
    let mut queue = Buckets { tops: Vec::new(), entries: Vec::with_capacity(2 * graph.len()), current: 0 };
    let offer = |lengths: &mut [Length], queue: &mut Buckets, node: Node, length: Length| {
        if length < lengths[node as usize].min(limit) {
            let earlier = std::mem::replace(&mut lengths[node as usize], length);
            if bucket(earlier) != bucket(length) {
                queue.push(node, bucket(length));
            }
        }
    };
    for &(node, length) in sources {
        offer(&mut lengths, &mut queue, node, length);
    }
    while let Some(node) = queue.pop() {
        let length = lengths[node as usize];
        if bucket(length) == queue.current {
            for (next, link) in graph.links(node) {
                offer(&mut lengths, &mut queue, next, length + link);
            }
        }
    }
    lengths
}

fn bucket(length: Length) -> usize {
    (length / STRAIGHT) as usize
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
