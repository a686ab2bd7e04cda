//! A* over the subgoal graph, from several nodes to the nearest of several.
//!
//! It does not use `pathfinding`, so that it can reuse its tables from one search to the next. Most
//! searches visit so few nodes that hashing and allocating would take most of their time.

use std::{cell::RefCell, cmp::Reverse, collections::BinaryHeap, iter};

use super::{
    graph::SubgoalGraph,
    link::{Link, Node, Sectors},
};
use crate::{
    iso::Ground,
    nav::length::{Distance, INFINITE},
};

/// The shortest path through the graph.
pub(super) struct Found {
    pub distance: Distance,
    /// The index of the goal that it reaches.
    pub goal: usize,
    /// Its subgoals, from the last to the first.
    pub cells_reversed: Vec<Ground>,
}

/// Finds the shortest path from one of `sources` to one of `goals`, if it is shorter than `limit`.
///
/// Each source comes with the distance before it, and each goal with the distance after it.
/// `estimate` must be a consistent lower bound on the distance that remains from a node.
pub(super) fn search(
    graph: &SubgoalGraph,
    sources: &[(Link, Distance)],
    goals: &[(Node, Distance)],
    limit: Distance,
    estimate: impl Fn(Node) -> Distance,
) -> Option<Found> {
    thread_local!(static TABLES: RefCell<Tables> = RefCell::default());
    TABLES.with_borrow_mut(|tables| {
        tables.reset(graph.len());
        let Tables { epoch, visits, open } = tables;
        let mut search = Search { epoch: *epoch, visits, open, shortest: limit, estimate };
        let last = search.run(graph, sources, goals)?;
        let parent =
            |&node: &Node| Some(search.visits[node as usize].parent).filter(|&parent| parent != NONE);
        let mut cells_reversed = Vec::with_capacity(128);
        cells_reversed.extend(iter::successors(Some(last), parent).map(|node| graph.cell(node)));
        Some(Found {
            distance: search.shortest,
            goal: search.visits[last as usize].goal as usize,
            cells_reversed,
        })
    })
}

const NONE: u32 = u32::MAX;

/// What a search knows about a node.
#[derive(Clone, Copy)]
struct Visit {
    /// The number of the search that wrote this. Other searches treat it as blank, so it needs no clearing.
    epoch: u16,
    /// The directions that are still to be tried from it.
    onward: Sectors,
    parent: Node,
    /// The index of the goal at this node, or `NONE`.
    goal: u32,
    /// The estimate, set when the node is first reached. It is capped to fit, and is still consistent.
    remaining: u32,
    distance: Distance,
}

impl Visit {
    const BLANK: Self =
        Self { epoch: 0, onward: 0, parent: NONE, goal: NONE, remaining: 0, distance: INFINITE };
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
    /// The distance to beat.
    shortest: Distance,
    estimate: E,
}

impl<E: Fn(Node) -> Distance> Search<'_, E> {
    /// Returns the last node of the shortest path.
    fn run(
        &mut self,
        graph: &SubgoalGraph,
        sources: &[(Link, Distance)],
        goals: &[(Node, Distance)],
    ) -> Option<Node> {
        for (goal, &(node, distance)) in goals.iter().enumerate() {
            let visit = &mut self.visits[node as usize];
            if visit.epoch != self.epoch || distance < goals[visit.goal as usize].1 {
                *visit = Visit { epoch: self.epoch, goal: goal as u32, ..Visit::BLANK };
            }
        }
        for &(link, distance) in sources {
            self.relax(NONE, link, || distance);
        }
        let mut last = None;
        while let Some(node) = self.open.pop_below(self.shortest) {
            let Visit { distance, goal, onward, .. } = self.visits[node as usize];
            if onward == 0 {
                continue;
            }
            self.visits[node as usize].onward = 0;
            if let Some(&(_, rest)) = goals.get(goal as usize)
                && distance + rest < self.shortest
            {
                (self.shortest, last) = (distance + rest, Some(node));
            }
            for link in graph.links(node, onward) {
                self.relax(node, link, || distance + graph.distance(node, link));
            }
        }
        last
    }

    #[inline]
    fn relax(&mut self, parent: Node, link: Link, distance: impl FnOnce() -> Distance) {
        let node = link.node();
        let visit = &mut self.visits[node as usize];
        if visit.epoch != self.epoch {
            // This node is not a goal, since goals are marked before the search. So a dead end is of no use.
            if link.is_dead_end() {
                return;
            }
            *visit = Visit { epoch: self.epoch, ..Visit::BLANK };
        }
        let distance = distance();
        if distance < visit.distance {
            if visit.distance == INFINITE {
                visit.remaining = u32::try_from((self.estimate)(node)).unwrap_or(u32::MAX);
            }
            (visit.distance, visit.parent, visit.onward) = (distance, parent, link.onward());
            self.open.push(node, distance + Distance::from(visit.remaining), visit.remaining);
        }
    }
}

/// The nodes to expand, least estimated total first.
///
/// With a good estimate, most expanded nodes have the same total as the one before. Those go on a
/// stack. The others are put in the heap only when the stack runs out.
#[derive(Default)]
struct Open {
    /// The least total.
    total: Distance,
    /// The nodes with that total, each after its estimate.
    ties: Vec<(u32, Node)>,
    /// Each entry has a total in its high bits and a node in its low 24 bits.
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
    fn push(&mut self, node: Node, total: Distance, remaining: u32) {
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

    fn pop_below(&mut self, limit: Distance) -> Option<Node> {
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
