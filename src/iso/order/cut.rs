//! Breaks occlusion cycles by cutting their sprites into vertical strips.
//!
//! Disjoint boxes cannot form a cycle within one screen column, so cutting always breaks their cycles.
//! Where boxes intersect and no cut helps, their tie-break constraints are dropped.

use super::{Piece, scc::SccSearch};

/// A cycle that includes a tie-break is cut only at multiples of this many pixels, into vertical bands. That
/// limits the number of pieces in a pile of intersecting boxes, and makes the order within a band independent
/// of the other bands.
const BAND_WIDTH: f32 = 16.0;

/// Piece `back` must be drawn before piece `front`. Both are indices into [`PieceGraph::pieces`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Constraint {
    pub(super) back: usize,
    pub(super) front: usize,
    /// The left and right ends of their overlap, in pixels.
    pub(super) x_range: [f32; 2],
    /// True if the boxes intersect. The constraint is then only a tie-break, and may be dropped.
    pub(super) is_tie: bool,
}

/// Pieces that still have to be ordered, and the constraints between them.
#[derive(Clone, Debug)]
pub(super) struct PieceGraph {
    /// In scan order.
    pieces: Vec<Piece>,
    /// Sorted by `front`, then by `back`.
    constraints: Vec<Constraint>,
    /// True once tie-breaks have been dropped. Some boxes may then intersect with no `is_tie` constraint to
    /// show it.
    dropped_ties: bool,
}

impl PieceGraph {
    /// The pieces must be in scan order.
    pub(super) fn new(pieces: Vec<Piece>, mut constraints: Vec<Constraint>) -> Self {
        constraints.sort_unstable_by_key(|c| (c.front, c.back));
        Self { pieces, constraints, dropped_ties: false }
    }

    /// Appends the pieces to `order` from back to front, cut as needed.
    pub(super) fn cut_and_sort(self, order: &mut Vec<Piece>) {
        let mut search = SccSearch::default();
        let mut stack = vec![self];
        while let Some(mut graph) = stack.pop() {
            let has_ties = graph.constraints.iter().any(|c| c.is_tie);
            match graph.cut_column(has_ties) {
                Some(column) if graph.dropped_ties && graph.break_cycles_in(column, &mut search) => {}
                Some(column) => graph = graph.cut(column),
                None if has_ties => graph.drop_ties(),
                None => {
                    order.extend(graph.pieces);
                    continue;
                }
            }
            stack.extend(graph.components(&mut search).into_iter().rev());
        }
    }

    fn drop_ties(&mut self) {
        self.constraints.retain(|c| !c.is_tie);
        self.dropped_ties = true;
    }

    /// Breaks any cycle within the screen column `column` by dropping its constraints that contradict the
    /// scan order. Returns true if it dropped any.
    ///
    /// Such a cycle can occur where one box passes right through another. Cutting cannot break it, and would
    /// only produce many thin strips.
    fn break_cycles_in(&mut self, column: f32, search: &mut SccSearch) -> bool {
        let crosses = |c: &Constraint| c.x_range[0] < column && column < c.x_range[1];
        let ranks = self.ranks(search, crosses);
        let before = self.constraints.len();
        self.constraints.retain(|c| !(crosses(c) && ranks[c.back] == ranks[c.front] && c.back > c.front));
        self.constraints.len() < before
    }

    /// Returns the median of the overlaps' left and right ends, or `None` if the overlaps all span the same
    /// columns. With `snap_to_bands`, each overlap is first widened to multiples of [`BAND_WIDTH`].
    fn cut_column(&self, snap_to_bands: bool) -> Option<f32> {
        let widen = |[left, right]: [f32; 2]| {
            if snap_to_bands {
                [(left / BAND_WIDTH).floor() * BAND_WIDTH, (right / BAND_WIDTH).ceil() * BAND_WIDTH]
            } else {
                [left, right]
            }
        };
        let mut ends: Vec<f32> = self.constraints.iter().flat_map(|c| widen(c.x_range)).collect();
        let leftmost = ends.iter().copied().reduce(f32::min)?;
        let rightmost = ends.iter().copied().reduce(f32::max)?;
        ends.retain(|&end| leftmost < end && end < rightmost);
        let middle = ends.len() / 2;
        (!ends.is_empty()).then(|| *ends.select_nth_unstable_by(middle, f32::total_cmp).1)
    }

    /// Splits the graph at `column` into a left and a right half, with no constraints between them. A piece
    /// that overlaps others on only one side stays whole.
    fn cut(&self, column: f32) -> Self {
        let halves = [[f32::NEG_INFINITY, column], [column, f32::INFINITY]];
        let within = |[left, right]: [f32; 2]| {
            self.constraints
                .iter()
                .map(move |c| Constraint { x_range: [c.x_range[0].max(left), c.x_range[1].min(right)], ..*c })
                .filter(|c| c.x_range[0] < c.x_range[1])
        };
        let mut is_in = vec![[false; 2]; self.pieces.len()];
        for (side, half) in halves.into_iter().enumerate() {
            for constraint in within(half) {
                is_in[constraint.back][side] = true;
                is_in[constraint.front][side] = true;
            }
        }

        let mut split = self.empty_copy();
        let mut new_indices = vec![0; self.pieces.len()];
        for (side, half @ [left, right]) in halves.into_iter().enumerate() {
            for (old, &piece) in self.pieces.iter().enumerate().filter(|&(old, _)| is_in[old][side]) {
                new_indices[old] = split.pieces.len();
                let strip = Piece { left: piece.left.max(left), right: piece.right.min(right), ..piece };
                split.pieces.push(if is_in[old] == [true; 2] { strip } else { piece });
            }
            split.constraints.extend(within(half).map(|c| c.renumbered(&new_indices)));
        }
        split
    }

    /// Splits the graph into its strongly connected components, from back to front. Each is a single piece or
    /// a set of pieces that still form cycles.
    fn components(&self, search: &mut SccSearch) -> Vec<Self> {
        let ranks = self.ranks(search, |_| true);
        let mut components = vec![self.empty_copy(); ranks.iter().max().map_or(0, |last| last + 1)];
        let mut new_indices = Vec::with_capacity(ranks.len());
        for (&piece, &rank) in self.pieces.iter().zip(&ranks) {
            new_indices.push(components[rank].pieces.len());
            components[rank].pieces.push(piece);
        }
        for constraint in self.constraints.iter().filter(|c| ranks[c.back] == ranks[c.front]) {
            components[ranks[constraint.front]].constraints.push(constraint.renumbered(&new_indices));
        }
        components
    }

    /// Returns each piece's rank from back to front, using only the constraints that pass `include`. Pieces
    /// in the same cycle have the same rank.
    fn ranks(&self, search: &mut SccSearch, include: impl Fn(&Constraint) -> bool) -> Vec<usize> {
        let list_behind = |_: &SccSearch, front, behind: &mut Vec<usize>| {
            let from = &self.constraints[self.constraints.partition_point(|c| c.front < front)..];
            behind
                .extend(from.iter().take_while(|c| c.front == front).filter(|c| include(c)).map(|c| c.back));
        };
        let (mut ranks, mut next) = (vec![0; self.pieces.len()], 0);
        search.reset(self.pieces.len());
        for root in 0..self.pieces.len() {
            search.visit(root, list_behind, |members| {
                for &member in members {
                    ranks[member] = next;
                }
                next += 1;
            });
        }
        ranks
    }

    fn empty_copy(&self) -> Self {
        Self { pieces: Vec::new(), constraints: Vec::new(), ..*self }
    }
}

impl Constraint {
    fn renumbered(self, new_indices: &[usize]) -> Self {
        Self { back: new_indices[self.back], front: new_indices[self.front], ..self }
    }
}
