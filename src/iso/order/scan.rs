//! The scan: a back-to-front sort of all boxes by the depth of the centre of their base.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{BoxId, aabb::Aabb};

/// A box's position in the scan order, packed into one integer so that it sorts quickly. From the most
/// significant bits down: its depth, its `u` coordinate, a hash of its corners, and its id. The id therefore
/// decides only between identical boxes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SortKey(u128);

impl SortKey {
    pub(super) fn new(id: BoxId, aabb: Aabb) -> Self {
        let base = aabb.base_centre();
        let hash = FxBuildHasher.hash_one(aabb.to_bits()) as u32;
        let fields = [ordered_bits(base.element_sum()), ordered_bits(base.x), hash, id.0];
        Self(fields.into_iter().fold(0, |key, field| key << 32 | u128::from(field)))
    }

    pub(super) fn id(self) -> BoxId {
        BoxId(self.0 as u32)
    }
}

/// Maps a float to an integer that sorts in the same order.
fn ordered_bits(number: f32) -> u32 {
    if number.is_sign_negative() { !number.to_bits() } else { (-number).to_bits() }
}

/// The sort keys of all boxes, kept sorted from frame to frame.
#[derive(Debug, Default)]
pub(super) struct ScanOrder {
    keys: Vec<SortKey>,
    /// The boxes inserted, moved or removed since the last update, each once.
    changed: Vec<BoxId>,
    is_changed: Vec<bool>,
}

impl ScanOrder {
    pub(super) fn mark_changed(&mut self, id: BoxId) {
        self.is_changed.resize(self.is_changed.len().max(id.index() + 1), false);
        if !std::mem::replace(&mut self.is_changed[id.index()], true) {
            self.changed.push(id);
        }
    }

    /// Sorts the changed boxes back in and returns all keys, or `None` if no box has changed. `key_of` must
    /// return `None` for a removed box.
    pub(super) fn update(&mut self, key_of: impl Fn(BoxId) -> Option<SortKey>) -> Option<&[SortKey]> {
        if self.changed.is_empty() {
            return None;
        }
        self.keys.retain(|key| !self.is_changed[key.id().index()]);
        for id in self.changed.drain(..) {
            self.is_changed[id.index()] = false;
            self.keys.extend(key_of(id));
        }
        // The stable sort detects that the unchanged keys are already sorted, and merges the rest into them.
        self.keys.sort();
        Some(&self.keys)
    }

    #[cfg(test)]
    pub(super) fn entry_count(&self) -> usize {
        self.keys.len() + self.changed.len()
    }
}
