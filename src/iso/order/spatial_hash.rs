//! A screen-space spatial hash, for finding the boxes that may overlap a given box.
//!
//! Each box is stored in every bucket that its fat AABB covers on screen (see [`super::graph`]). That
//! rectangle of buckets is the box's *fix-up zone*.

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{BoxId, aabb::Aabb};

/// The side of a bucket, in pixels.
const BUCKET_SIZE: f32 = 128.0;

/// A box that covers more buckets than this is stored once, under [`OVERSIZED`], and tested against every
/// other box.
const MAX_BUCKETS: i64 = 1024;

/// The key of the bucket for oversized boxes. No real bucket is this far from the origin.
const OVERSIZED: IVec2 = IVec2::MAX;

/// The non-empty buckets, each with the fat AABBs that cover part of it.
#[derive(Debug, Default)]
pub(super) struct SpatialHash {
    buckets: FxHashMap<IVec2, Vec<(BoxId, Aabb)>>,
}

impl SpatialHash {
    pub(super) fn insert(&mut self, id: BoxId, fat_aabb: Aabb) {
        for key in BucketRect::covering(fat_aabb).buckets() {
            self.buckets.entry(key).or_default().push((id, fat_aabb));
        }
    }

    pub(super) fn remove(&mut self, id: BoxId, fat_aabb: Aabb) {
        for key in BucketRect::covering(fat_aabb).buckets() {
            let bucket = self.buckets.entry(key).or_default();
            if let Some(index) = bucket.iter().position(|&(stored, _)| stored == id) {
                bucket.swap_remove(index);
            }
            if bucket.is_empty() {
                self.buckets.remove(&key);
            }
        }
    }

    /// Returns the boxes whose fat AABBs overlap `fat_aabb` on screen but do not overlap `previous`.
    pub(super) fn new_overlaps(&self, fat_aabb: Aabb, previous: Option<Aabb>) -> Vec<BoxId> {
        let is_new = |other: Aabb| {
            other.overlaps(fat_aabb) & !previous.is_some_and(|previous| other.overlaps(previous))
        };
        let mut found = Vec::new();
        let search = |bucket: &Vec<(BoxId, Aabb)>| {
            found.extend(bucket.iter().filter(|&&(_, other)| is_new(other)).map(|&(id, _)| id));
        };
        let rect = BucketRect::covering(fat_aabb);
        if rect.is_oversized() {
            self.buckets.values().for_each(search);
        } else {
            rect.buckets().chain([OVERSIZED]).filter_map(|key| self.buckets.get(&key)).for_each(search);
        }
        found.sort_unstable_by_key(|id| id.index());
        found.dedup();
        found
    }

    #[cfg(test)]
    pub(super) fn entry_count(&self) -> usize {
        self.buckets.values().map(|bucket| 1 + bucket.len()).sum()
    }
}

/// A rectangle of buckets, both corners included.
#[derive(Clone, Copy)]
pub(super) struct BucketRect {
    first: IVec2,
    last: IVec2,
}

impl BucketRect {
    pub(super) fn covering(fat_aabb: Aabb) -> Self {
        let bucket = |pixel: Vec2| (pixel / BUCKET_SIZE).floor().as_ivec2();
        let (top_left, bottom_right) = fat_aabb.screen_corners();
        Self { first: bucket(top_left), last: bucket(bottom_right) }
    }

    /// The top left and bottom right, in pixels.
    #[cfg(any(test, feature = "game"))]
    pub(super) fn corners(self) -> (Vec2, Vec2) {
        (self.first.as_vec2() * BUCKET_SIZE, (self.last + 1).as_vec2() * BUCKET_SIZE)
    }

    fn is_oversized(self) -> bool {
        (self.last - self.first + 1).as_i64vec2().element_product() > MAX_BUCKETS
    }

    /// The keys of the buckets that store a box covering this rectangle.
    fn buckets(self) -> impl Iterator<Item = IVec2> {
        let (first, last) =
            if self.is_oversized() { (OVERSIZED, OVERSIZED) } else { (self.first, self.last) };
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
    }
}
