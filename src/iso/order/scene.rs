//! The boxes as they stand, and what must be drawn before what.

use std::cmp::Ordering;

use super::{
    BoxId, Piece,
    cut::{Constraint, Tangle},
    solid::{Reason, Solid},
    zones::Zones,
};

/// A box, and its depth for the scan.
#[derive(Clone, Copy, Debug, Default)]
struct Placed {
    solid: Solid,
    depth: f32,
}

/// Every box, by id.
#[derive(Debug, Default)]
pub(super) struct Scene {
    boxes: Vec<Placed>,
    pub(super) zones: Zones,
}

impl Scene {
    pub(super) fn solid(&self, id: BoxId) -> Solid {
        self.boxes[id.index()].solid
    }

    pub(super) fn depth(&self, id: BoxId) -> f32 {
        self.boxes[id.index()].depth
    }

    pub(super) fn place(&mut self, id: BoxId, solid: Solid) {
        if id.index() >= self.boxes.len() {
            self.boxes.resize(id.index() + 1, Placed::default());
        }
        self.boxes[id.index()] = Placed { solid, depth: solid.depth() };
    }

    /// The order of the plain scan. Ids decide only between identical boxes.
    pub(super) fn scan_cmp(&self, a: BoxId, b: BoxId) -> Ordering {
        let by_depth = self.depth(a).total_cmp(&self.depth(b));
        by_depth.then_with(|| self.solid(a).total_cmp(self.solid(b)).then(a.0.cmp(&b.0)))
    }

    /// Why `back` must be drawn before `front`, if it must.
    pub(super) fn precedes(&self, back: BoxId, front: BoxId) -> Option<Reason> {
        let (a, b) = (self.solid(back), self.solid(front));
        let (order, reason) = a.overlaps(b).then(|| a.compare(b))?;
        order.then(back.0.cmp(&front.0)).is_lt().then_some(reason)
    }

    /// If the scan gets this pair wrong, the one that it reaches too early.
    pub(super) fn scanned_too_early(&self, a: BoxId, b: BoxId) -> Option<BoxId> {
        let (early, late) = if self.scan_cmp(a, b).is_lt() { (a, b) } else { (b, a) };
        self.precedes(late, early).map(|_| early)
    }

    /// Boxes that form cycles, with all that holds between them.
    pub(super) fn tangle(&self, members: impl Iterator<Item = BoxId>) -> Tangle {
        let mut pieces: Vec<Piece> = members.map(Piece::whole).collect();
        pieces.sort_unstable_by(|a, b| self.scan_cmp(a.id, b.id));
        let mut constraints = Vec::new();
        for (front, &Piece { id, .. }) in pieces.iter().enumerate() {
            constraints.extend(self.zones.neighbours(id).iter().filter_map(|&other| {
                let reason = self.precedes(other, id)?;
                let back = pieces.binary_search_by(|piece| self.scan_cmp(piece.id, other)).ok()?;
                let [left, right] = self.solid(id).shared_columns(self.solid(other));
                // Far from the origin an overlap can round to nothing, and a cut would lose its boxes.
                Some(Constraint { back, front, columns: [left, right.max(left.next_up())], reason })
            }));
        }
        Tangle::new(pieces, constraints)
    }
}
