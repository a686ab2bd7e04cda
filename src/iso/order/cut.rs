//! Undoes cycles by cutting their sprites into vertical strips.
//!
//! Within one screen column, disjoint boxes cannot form a cycle, so cutting always frees them.
//! Boxes that intersect can. Where no cut helps, their tie-breaks are given up.

use super::{Piece, walk::DepthFirstSearch};

/// A cycle that holds a tie-break is cut only at multiples of this many pixels. That bounds the pieces
/// in a heap of intersecting boxes, and makes the outcome in a lane depend on that lane alone.
const LANE: f32 = 16.0;

/// One piece must be drawn before another. Both are places in [`Tangle::pieces`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Constraint {
    pub(super) back: usize,
    pub(super) front: usize,
    /// The left and right ends of their overlap, in pixels.
    pub(super) columns: [f32; 2],
    /// The boxes intersect, so this is only a preference.
    pub(super) is_tie: bool,
}

/// Pieces that have yet to be put in order.
#[derive(Clone, Debug)]
pub(super) struct Tangle {
    /// In scan order.
    pieces: Vec<Piece>,
    /// Sorted by `front`, then by `back`.
    constraints: Vec<Constraint>,
    /// Some of the boxes intersect, though no constraint says so any more.
    gave_up_ties: bool,
}

impl Tangle {
    /// The pieces must be in scan order.
    pub(super) fn new(pieces: Vec<Piece>, mut constraints: Vec<Constraint>) -> Self {
        constraints.sort_unstable_by_key(|c| (c.front, c.back));
        Self { pieces, constraints, gave_up_ties: false }
    }

    /// Appends the pieces to `order` from back to front, cut as needed.
    pub(super) fn unravel(self, order: &mut Vec<Piece>) {
        let mut walk = DepthFirstSearch::default();
        let mut stack = vec![self];
        while let Some(mut tangle) = stack.pop() {
            let has_ties = tangle.constraints.iter().any(|c| c.is_tie);
            match tangle.where_to_cut(has_ties) {
                Some(column) if tangle.gave_up_ties && tangle.give_up_cycles_in(column, &mut walk) => {}
                Some(column) => tangle = tangle.cut(column),
                None if has_ties => tangle.give_up_ties(),
                None => {
                    order.extend(tangle.pieces);
                    continue;
                }
            }
            stack.extend(tangle.groups(&mut walk).into_iter().rev());
        }
    }

    fn give_up_ties(&mut self) {
        self.constraints.retain(|c| !c.is_tie);
        self.gave_up_ties = true;
    }

    /// Where one box runs right through another, even a single column can hold a cycle, and cutting would
    /// only shred the sprites. Leaves any such cycle in scan order, and says whether there was one.
    fn give_up_cycles_in(&mut self, column: f32, walk: &mut DepthFirstSearch) -> bool {
        let crosses = |c: &Constraint| c.columns[0] < column && column < c.columns[1];
        let ranks = self.ranks(walk, crosses);
        let before = self.constraints.len();
        self.constraints.retain(|c| !(crosses(c) && ranks[c.back] == ranks[c.front] && c.back > c.front));
        self.constraints.len() < before
    }

    /// The median end of the overlaps, or nothing if they all span the same columns.
    fn where_to_cut(&self, on_lanes: bool) -> Option<f32> {
        let widen = |[left, right]: [f32; 2]| {
            if on_lanes {
                [(left / LANE).floor() * LANE, (right / LANE).ceil() * LANE]
            } else {
                [left, right]
            }
        };
        let mut ends: Vec<f32> = self.constraints.iter().flat_map(|c| widen(c.columns)).collect();
        let leftmost = ends.iter().copied().reduce(f32::min)?;
        let rightmost = ends.iter().copied().reduce(f32::max)?;
        ends.retain(|&end| leftmost < end && end < rightmost);
        let middle = ends.len() / 2;
        (!ends.is_empty()).then(|| *ends.select_nth_unstable_by(middle, f32::total_cmp).1)
    }

    /// Parts all that is left of `column` from all that is right of it. A piece that overlaps others on
    /// one side only stays whole.
    fn cut(&self, column: f32) -> Self {
        let halves = [[f32::NEG_INFINITY, column], [column, f32::INFINITY]];
        let within = |[left, right]: [f32; 2]| {
            self.constraints
                .iter()
                .map(move |c| Constraint { columns: [c.columns[0].max(left), c.columns[1].min(right)], ..*c })
                .filter(|c| c.columns[0] < c.columns[1])
        };
        let mut is_in = vec![[false; 2]; self.pieces.len()];
        for (side, half) in halves.into_iter().enumerate() {
            for constraint in within(half) {
                is_in[constraint.back][side] = true;
                is_in[constraint.front][side] = true;
            }
        }

        let mut parted = self.emptied();
        let mut places = vec![0; self.pieces.len()];
        for (side, half @ [left, right]) in halves.into_iter().enumerate() {
            for (old, &piece) in self.pieces.iter().enumerate().filter(|&(old, _)| is_in[old][side]) {
                places[old] = parted.pieces.len();
                let strip = Piece { left: piece.left.max(left), right: piece.right.min(right), ..piece };
                parted.pieces.push(if is_in[old] == [true; 2] { strip } else { piece });
            }
            parted.constraints.extend(within(half).map(|c| c.renumbered(&places)));
        }
        parted
    }

    /// Sorts the pieces from back to front, into lone pieces and the cycles that remain.
    fn groups(&self, walk: &mut DepthFirstSearch) -> Vec<Self> {
        let ranks = self.ranks(walk, |_| true);
        let mut groups = vec![self.emptied(); ranks.iter().max().map_or(0, |last| last + 1)];
        let mut places = Vec::with_capacity(ranks.len());
        for (&piece, &rank) in self.pieces.iter().zip(&ranks) {
            places.push(groups[rank].pieces.len());
            groups[rank].pieces.push(piece);
        }
        for constraint in self.constraints.iter().filter(|c| ranks[c.back] == ranks[c.front]) {
            groups[ranks[constraint.front]].constraints.push(constraint.renumbered(&places));
        }
        groups
    }

    /// Numbers the pieces from back to front, by the constraints that count. A cycle shares a number.
    fn ranks(&self, walk: &mut DepthFirstSearch, counts: impl Fn(&Constraint) -> bool) -> Vec<usize> {
        let list_behind = |_: &DepthFirstSearch, front, behind: &mut Vec<usize>| {
            let from = &self.constraints[self.constraints.partition_point(|c| c.front < front)..];
            behind.extend(from.iter().take_while(|c| c.front == front).filter(|c| counts(c)).map(|c| c.back));
        };
        let (mut ranks, mut next) = (vec![0; self.pieces.len()], 0);
        walk.restart(self.pieces.len());
        for root in 0..self.pieces.len() {
            walk.visit(root, list_behind, |members| {
                for &member in members {
                    ranks[member] = next;
                }
                next += 1;
            });
        }
        ranks
    }

    fn emptied(&self) -> Self {
        Self { pieces: Vec::new(), constraints: Vec::new(), ..*self }
    }
}

impl Constraint {
    fn renumbered(self, places: &[usize]) -> Self {
        Self { back: places[self.back], front: places[self.front], ..self }
    }
}
