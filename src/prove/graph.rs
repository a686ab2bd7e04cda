//! The moves that have been explored, and the searches backwards through them.

use std::collections::BTreeSet;

use pathfinding::prelude::{bfs_reach, dijkstra_reach};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    position::Act,
    space::{Branches, StateId},
    variables::Variable,
};
use crate::world::TopicId;

/// A [`Branch`](super::space::Branch), with only what the searches read.
pub(super) struct Edge {
    pub from: StateId,
    /// Its position among the choices of `from`.
    pub number: u32,
    outcome_count: u32,
    /// Edges with equal caveats have the same number here.
    pub caveat: u32,
    pub is_unavoidable: bool,
    pub is_mishap: bool,
    /// A penalty for racing a timer: 2 for a move that must be made before one runs out, 1 for waiting until it does,
    /// and otherwise 0.
    haste: u8,
    /// The topic that it concludes, if its action ends a conversation.
    pub topic: Option<TopicId>,
}

/// The doubts and estimates of a choice.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Caveat {
    pub doubts: BTreeSet<Variable>,
    pub estimates: BTreeSet<Variable>,
}

#[derive(Default)]
pub(super) struct Graph {
    pub edges: Vec<Edge>,
    /// For each state, the edges that may lead to it.
    into: Vec<Vec<u32>>,
    /// The states in which something happens before the player can act.
    pub passing: FxHashSet<StateId>,
    caveats: Vec<Caveat>,
    caveat_ids: FxHashMap<Caveat, u32>,
    outcome_count: usize,
}

/// For each state, the first edge and the next state of its best way to some targets.
pub(super) struct Ways(Vec<Option<(u32, StateId)>>);

impl Ways {
    pub fn next<'g>(&self, graph: &'g Graph, state: StateId) -> Option<(&'g Edge, StateId)> {
        (*self.0.get(state as usize)?).map(|(edge, to)| (&graph.edges[edge as usize], to))
    }

    /// The edges of the way from `start`. The state of the search's origin is 0.
    pub fn edges_from<'g>(&self, graph: &'g Graph, start: StateId) -> Vec<&'g Edge> {
        let steps = std::iter::successors(self.next(graph, start), |&(_, state)| self.next(graph, state));
        steps.map(|(edge, _)| edge).collect()
    }
}

impl Graph {
    /// Adds the choices of the state `from`. `state_count` is how many states have been found.
    pub fn add(&mut self, from: StateId, choices: Option<Branches>, state_count: usize) {
        self.into.resize_with(state_count, Vec::new);
        let Some(choices) = choices else { return };
        self.passing.extend(choices.is_passing.then_some(from));
        let has_deadline = choices.is_patient && choices.all.iter().any(|choice| choice.opening.is_deadline);
        for (number, choice) in (0..).zip(choices.all) {
            let caveat = self.caveat_ids.entry(Caveat { doubts: choice.doubts, estimates: choice.estimates });
            let caveat = *caveat.or_insert_with_key(|caveat| {
                self.caveats.push(caveat.clone());
                self.caveats.len() as u32 - 1
            });
            for &to in &choice.outcomes {
                self.into[to as usize].push(self.edges.len() as u32);
            }
            self.outcome_count += choice.outcomes.len();
            self.edges.push(Edge {
                from,
                number,
                outcome_count: choice.outcomes.len() as u32,
                caveat,
                is_unavoidable: choice.opening.is_unavoidable,
                is_mishap: choice.opening.is_mishap,
                haste: if has_deadline { 2 - u8::from(choice.opening.is_deadline) } else { 0 },
                topic: if let Act::Conclude(topic, _) = choice.opening.action { Some(topic) } else { None },
            });
        }
    }

    /// An estimate of the memory that it and a search through it hold.
    pub fn bytes(&self) -> usize {
        (size_of::<Edge>() + 4) * self.edges.capacity() + 8 * self.outcome_count + 192 * self.into.len()
    }

    pub fn caveat(&self, edge: &Edge) -> &Caveat {
        &self.caveats[edge.caveat as usize]
    }

    /// Whether `edge` can be taken in every game that its state stands for.
    pub fn is_certain(&self, edge: &Edge) -> bool {
        self.caveat(edge).doubts.is_empty()
    }

    /// The certain edges of the states to which certain edges may lead from a new game.
    pub fn certain_edges_from_start(&self) -> impl Iterator<Item = &Edge> {
        let mut next = vec![Vec::new(); self.into.len()];
        for (to, edges) in self.into.iter().enumerate() {
            let certain =
                edges.iter().map(|&id| &self.edges[id as usize]).filter(|edge| self.is_certain(edge));
            certain.for_each(|edge| next[edge.from as usize].push(to));
        }
        let reached: FxHashSet<_> = bfs_reach(0, |&state| std::mem::take(&mut next[state])).collect();
        self.edges.iter().filter(move |edge| self.is_certain(edge) && reached.contains(&(edge.from as usize)))
    }

    /// The edges other than mishaps that may lead to `state`.
    pub fn edges_into(&self, state: StateId) -> impl Iterator<Item = &Edge> {
        self.into[state as usize]
            .iter()
            .map(|&edge| &self.edges[edge as usize])
            .filter(|edge| !edge.is_mishap)
    }

    /// For each state, whether some game that it stands for might reach one of `targets` without a mishap.
    pub fn may_reach(&self, targets: &[StateId]) -> Vec<bool> {
        let mut reaches = vec![false; self.into.len()];
        // `None` leads to every target.
        let sources = |state: &Option<StateId>| -> Vec<_> {
            match *state {
                None => targets.iter().copied().map(Some).collect(),
                Some(state) => self.edges_into(state).map(|edge| Some(edge.from)).collect(),
            }
        };
        bfs_reach(None, sources).flatten().for_each(|state| reaches[state as usize] = true);
        reaches
    }

    /// For each state, whether it is safe: every game that it stands for can reach one of `targets`. A state is
    /// safe if one certain move, and every forced move, leads only to safe states.
    pub fn must_reach(&self, targets: &[StateId]) -> Vec<bool> {
        let count = self.into.len();
        let (mut reaches, mut has_way, mut risks) =
            (vec![false; count], vec![false; count], vec![0_u32; count]);
        let mut unproved: Vec<_> = self.edges.iter().map(|edge| edge.outcome_count).collect();
        for edge in self.edges.iter().filter(|edge| edge.is_unavoidable) {
            risks[edge.from as usize] += 1;
        }
        let mut waiting = targets.to_vec();
        while let Some(state) = waiting.pop() {
            if std::mem::replace(&mut reaches[state as usize], true) {
                continue;
            }
            for &id in &self.into[state as usize] {
                let edge = &self.edges[id as usize];
                let from = edge.from as usize;
                unproved[id as usize] -= 1;
                if unproved[id as usize] == 0 {
                    has_way[from] |= !edge.is_mishap && self.is_certain(edge);
                    risks[from] -= u32::from(edge.is_unavoidable);
                    waiting.extend((has_way[from] && risks[from] == 0).then_some(edge.from));
                }
            }
        }
        reaches
    }

    /// The ways to `targets` with the least doubt, as `weigh` measures it, and then with the fewest moves. A mishap
    /// counts as several, and a race against a timer is worse than any doubt.
    pub fn ways_to(&self, targets: &[StateId], weigh: impl Fn(&Caveat) -> u32) -> Ways {
        let weights: Vec<_> = self.caveats.iter().map(|caveat| u128::from(weigh(caveat)) << 24).collect();
        let cost = |edge: &Edge| {
            let moves = u128::from(edge.outcome_count) + 8 * u128::from(edge.is_mishap);
            (u128::from(edge.haste) << 40) + weights[edge.caveat as usize] + moves
        };
        let edges_to =
            |state: StateId| self.into[state as usize].iter().map(|&id| (id, &self.edges[id as usize]));
        // `None` leads to every target.
        let sources = |state: &Option<StateId>| -> Vec<_> {
            match *state {
                None => targets.iter().map(|&target| (Some(target), 0)).collect(),
                Some(state) => edges_to(state).map(|(_, edge)| (Some(edge.from), cost(edge))).collect(),
            }
        };
        let mut ways = vec![None; self.into.len()];
        for (from, to) in dijkstra_reach(&None, sources).filter_map(|it| Some((it.node?, it.parent??))) {
            let best = edges_to(to).filter(|(_, edge)| edge.from == from).min_by_key(|(_, edge)| cost(edge));
            ways[from as usize] = best.map(|(id, _)| (id, to));
        }
        Ways(ways)
    }
}
