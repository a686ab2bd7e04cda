//! A* over the subgoal graph, from several nodes to the nearest of several.
//!
//! It is written out, rather than taken from `pathfinding`, to keep its tables between searches:
//! most searches visit so few nodes that hashing and allocating would be the greater part of them.

use std::{cell::RefCell, cmp::Reverse, collections::BinaryHeap, iter};

use super::subgoals::{Node, Subgoals};
use crate::nav::length::{ENDLESS, Length};

/// The best way through the graph.
pub(super) struct Found {
    pub length: Length,
    /// Which of the goals it reaches.
    pub goal: usize,
    /// Its nodes, from the last to the first.
    pub nodes_back: Vec<Node>,
}

/// Finds the shortest way from one of `sources` to one of `goals`, if it is shorter than `limit`.
/// Each source and goal adds a length of its own. `estimate` is a consistent lower bound on what remains.
pub(super) fn search(
    graph: &Subgoals,
    sources: &[(Node, Length)],
    goals: &[(Node, Length)],
    limit: Length,
    estimate: impl Fn(Node) -> Length,
) -> Option<Found> {
    thread_local!(static TABLES: RefCell<Tables> = RefCell::default());
    TABLES.with_borrow_mut(|tables| {
        tables.reset(graph.len());
        for (goal, &(node, length)) in goals.iter().enumerate() {
            let visit = tables.visit(node, &estimate);
            if goals.get(visit.goal as usize).is_none_or(|&(_, other)| length < other) {
                visit.goal = goal as u32;
            }
        }
        for &(node, length) in sources {
            tables.offer(node, NONE, length, limit, &estimate);
        }
        let (mut shortest, mut last) = (limit, None);
        while let Some(Reverse(entry)) = tables.open.pop() {
            let (total, node) = unpack(entry);
            if total >= shortest {
                break;
            }
            let Visit { length, remaining, goal, .. } = tables.visits[node as usize];
            if length + Length::from(remaining) < total {
                continue;
            }
            if let Some(&(_, rest)) = goals.get(goal as usize)
                && length + rest < shortest
            {
                (shortest, last) = (length + rest, Some(node));
            }
            for (next, link) in graph.links(node) {
                tables.offer(next, node, length + link, shortest, &estimate);
            }
        }
        let parent =
            |&node: &Node| Some(tables.visits[node as usize].parent).filter(|&parent| parent != NONE);
        let goal = tables.visits[last? as usize].goal as usize;
        let mut nodes_back = Vec::with_capacity(64);
        nodes_back.extend(iter::successors(last, parent));
        Some(Found { length: shortest, goal, nodes_back })
    })
}

const NONE: u32 = u32::MAX;

/// What a search knows about a node.
#[derive(Clone, Copy, Default)]
struct Visit {
    /// The search that wrote this. To any other it is blank, so nothing is cleared in between.
    epoch: u32,
    parent: Node,
    /// The goal at this node, if any.
    goal: u32,
    /// The estimate. Capping it keeps it consistent.
    remaining: u32,
    length: Length,
}

#[derive(Default)]
struct Tables {
    epoch: u32,
    visits: Vec<Visit>,
    open: BinaryHeap<Reverse<u128>>,
}

impl Tables {
    fn reset(&mut self, nodes: usize) {
        if self.epoch == u32::MAX {
            *self = Self::default();
        }
        self.epoch += 1;
        self.open.clear();
        if self.visits.len() < nodes {
            self.visits.resize(nodes, Visit::default());
        }
    }

    fn visit(&mut self, node: Node, estimate: &impl Fn(Node) -> Length) -> &mut Visit {
        let visit = &mut self.visits[node as usize];
        if visit.epoch != self.epoch {
            let remaining = u32::try_from(estimate(node)).unwrap_or(u32::MAX);
            *visit = Visit { epoch: self.epoch, parent: NONE, goal: NONE, remaining, length: ENDLESS };
        }
        visit
    }

    fn offer(
        &mut self,
        node: Node,
        parent: Node,
        length: Length,
        limit: Length,
        estimate: &impl Fn(Node) -> Length,
    ) {
        let visit = self.visit(node, estimate);
        if length < visit.length {
            (visit.length, visit.parent) = (length, parent);
            let (total, remaining) = (length + Length::from(visit.remaining), visit.remaining);
            if total < limit {
                self.open.push(Reverse(pack(total, remaining, node)));
            }
        }
    }
}

/// Orders the open nodes by their total, and among the many that tie, puts the nearest to the goal first.
fn pack(total: Length, remaining: u32, node: Node) -> u128 {
    u128::from(total) << 64 | u128::from(remaining) << 32 | u128::from(node)
}

fn unpack(entry: u128) -> (Length, Node) {
    ((entry >> 64) as Length, entry as Node)
}
