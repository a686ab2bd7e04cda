//! The plain scan: every box by the depth of one point, from back to front.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{BoxId, solid::Solid};

/// A box's turn in the scan, as one number that is quick to sort. From the top: its depth, its place
/// along `u`, a hash of its corners, and its id. So ids decide only between identical boxes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Turn(u128);

impl Turn {
    pub(super) fn new(id: BoxId, solid: Solid) -> Self {
        let base = solid.middle_of_base();
        let hash = FxBuildHasher.hash_one(solid.to_bits()) as u32;
        let fields = [sortable(base.element_sum()), sortable(base.x), hash, id.0];
        Self(fields.into_iter().fold(0, |turn, field| turn << 32 | u128::from(field)))
    }

    pub(super) fn id(self) -> BoxId {
        BoxId(self.0 as u32)
    }
}

/// Bits that sort as the number does.
fn sortable(number: f32) -> u32 {
    if number.is_sign_negative() { !number.to_bits() } else { (-number).to_bits() }
}

/// The turns of all boxes, kept in order from frame to frame.
#[derive(Debug, Default)]
pub(super) struct Scan {
    turns: Vec<Turn>,
    /// The boxes inserted, moved or removed since the last update, each once.
    changed: Vec<BoxId>,
    is_changed: Vec<bool>,
}

impl Scan {
    pub(super) fn note_change(&mut self, id: BoxId) {
        self.is_changed.resize(self.is_changed.len().max(id.index() + 1), false);
        if !std::mem::replace(&mut self.is_changed[id.index()], true) {
            self.changed.push(id);
        }
    }

    /// The new order, unless no box has changed. `turn_of` gives nothing for a box that is gone.
    pub(super) fn update(&mut self, turn_of: impl Fn(BoxId) -> Option<Turn>) -> Option<&[Turn]> {
        if self.changed.is_empty() {
            return None;
        }
        self.turns.retain(|turn| !self.is_changed[turn.id().index()]);
        for id in self.changed.drain(..) {
            self.is_changed[id.index()] = false;
            self.turns.extend(turn_of(id));
        }
        // The stable sort finds the run that is still in order, and merges the rest into it.
        self.turns.sort();
        Some(&self.turns)
    }

    #[cfg(test)]
    pub(super) fn entries(&self) -> usize {
        self.turns.len() + self.changed.len()
    }
}
