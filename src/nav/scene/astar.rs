//! A* over the subgoal graph, from several nodes to the nearest of several.
//!
//! It is written out, rather than taken from `pathfinding`, to keep its tables between searches:
//! most searches visit so few nodes that hashing and allocating would be the greater part of them.

use std::{cell::RefCell, cmp::Reverse, collections::BinaryHeap, iter};

use super::{
    link::{Link, Node, Sectors},
    subgoals::Subgoals,
};
use crate::{
    iso::Ground,
    nav::length::{ENDLESS, Length},
};

/// The best way through the graph.
pub(super) struct Found {
    pub length: Length,
    /// Which of the goals it reaches.
    pub goal: usize,
    /// Its subgoals, from the last to the first.
    pub cells_back: Vec<Ground>,
}

/// Finds the shortest way from one of `sources` to one of `goals`, if it is shorter than `limit`.
/// Each source and goal adds a length of its own. `estimate` is a consistent lower bound on what remains.
pub(super) fn search(
    graph: &Subgoals,
    sources: &[(Link, Length)],
    goals: &[(Node, Length)],
    limit: Length,
    estimate: impl Fn(Node) -> Length,
) -> Option<Found> {
    thread_local!(static TABLES: RefCell<Tables> = RefCell::default());
    TABLES.with_borrow_mut(|tables| {
        tables.reset(graph.len());
        let Tables { epoch, visits, open } = tables;
        let mut search = Search { epoch: *epoch, visits, open, shortest: limit, estimate };
        let last = search.run(graph, sources, goals)?;
        let parent =
            |&node: &Node| Some(search.visits[node as usize].parent).filter(|&parent| parent != NONE);
        let mut cells_back = Vec::with_capacity(128);
        cells_back.extend(iter::successors(Some(last), parent).map(|node| graph.cell(node)));
        Some(Found { length: search.shortest, goal: search.visits[last as usize].goal as usize, cells_back })
    })
}

const NONE: u32 = u32::MAX;

/// What a search knows about a node.
#[derive(Clone, Copy)]
struct Visit {
    /// The search that wrote this. To any other it is blank, so nothing is cleared in between.
    epoch: u16,
    /// The directions that are still to be tried from it.
    onward: Sectors,
    parent: Node,
    /// The goal at this node, if any.
    goal: u32,
    /// The estimate, once the node is reached. Capping it keeps it consistent.
    remaining: u32,
    length: Length,
}

impl Visit {
    const BLANK: Self = Self { epoch: 0, onward: 0, parent: NONE, goal: NONE, remaining: 0, length: ENDLESS };
}

#[derive(Default)]
struct Tables {
    epoch: u16,
    visits: Vec<Visit>,
    open: Open,
}

impl Tables {
    fn reset(&mut self, nodes: usize) {
        if self.epoch == u16::MAX {
            *self = Self::default();
        }
        self.epoch += 1;
        self.open.clear();
        if self.visits.len() < nodes {
            self.visits.resize(nodes, Visit::BLANK);
        }
    }
}

struct Search<'a, E> {
    epoch: u16,
    visits: &'a mut [Visit],
    open: &'a mut Open,
    /// The length to beat.
    shortest: Length,
    estimate: E,
}

impl<E: Fn(Node) -> Length> Search<'_, E> {
    /// Gives the last node of the best way.
    fn run(
        &mut self,
        graph: &Subgoals,
        sources: &[(Link, Length)],
        goals: &[(Node, Length)],
    ) -> Option<Node> {
        for (goal, &(node, length)) in goals.iter().enumerate() {
            let visit = &mut self.visits[node as usize];
            if visit.epoch != self.epoch || length < goals[visit.goal as usize].1 {
                *visit = Visit { epoch: self.epoch, goal: goal as u32, ..Visit::BLANK };
            }
        }
        for &(link, length) in sources {
            self.offer(NONE, link, || length);
        }
        let mut last = None;
        while let Some(node) = self.open.pop_below(self.shortest) {
            let Visit { length, goal, onward, .. } = self.visits[node as usize];
            if onward == 0 {
                continue;
            }
            self.visits[node as usize].onward = 0;
            if let Some(&(_, rest)) = goals.get(goal as usize)
                && length + rest < self.shortest
            {
                (self.shortest, last) = (length + rest, Some(node));
            }
            for link in graph.links(node, onward) {
                self.offer(node, link, || length + graph.length(node, link));
            }
        }
        last
    }

    #[inline]
    fn offer(&mut self, parent: Node, link: Link, length: impl FnOnce() -> Length) {
        let node = link.node();
        let visit = &mut self.visits[node as usize];
        if visit.epoch != self.epoch {
            // A dead end matters only if it is a goal, and every goal has been visited.
            if link.is_dead_end() {
                return;
            }
            *visit = Visit { epoch: self.epoch, ..Visit::BLANK };
        }
        let length = length();
        if length < visit.length {
            if visit.length == ENDLESS {
                visit.remaining = u32::try_from((self.estimate)(node)).unwrap_or(u32::MAX);
            }
            (visit.length, visit.parent, visit.onward) = (length, parent, link.onward());
            self.open.push(node, length + Length::from(visit.remaining), visit.remaining);
        }
    }
}

/// The nodes to expand, by least estimated total. With a good estimate most of those that are ever
/// expanded tie with the one before, so ties go on a stack, and the rest are sorted only when it is empty.
#[derive(Default)]
struct Open {
    /// The least total.
    total: Length,
    /// The nodes that have it, and what remains from each.
    ties: Vec<(u32, Node)>,
    /// A total, above the 24 bits of a node.
    unsorted: Vec<Reverse<u64>>,
    sorted: BinaryHeap<Reverse<u64>>,
}

impl Open {
    fn clear(&mut self) {
        self.total = 0;
        self.ties.clear();
        self.unsorted.clear();
        self.sorted.clear();
    }

    #[inline]
    fn push(&mut self, node: Node, total: Length, remaining: u32) {
        if total > self.total {
            self.unsorted.push(Reverse(total << 24 | u64::from(node)));
            return;
        }
        self.ties.push((remaining, node));
        // Keep the one that is nearer to the goal on top.
        if let [.., below, top] = &mut self.ties[..] {
            (*below, *top) = ((*below).max(*top), (*below).min(*top));
        }
    }

    fn pop_below(&mut self, limit: Length) -> Option<Node> {
        if self.total >= limit {
            return None;
        }
        if let Some((_, node)) = self.ties.pop() {
            return Some(node);
        }
        self.sorted.extend(self.unsorted.drain(..));
        let Reverse(entry) = self.sorted.pop()?;
        self.total = entry >> 24;
        (self.total < limit).then_some(entry as Node % (1 << 24))
    }
}
