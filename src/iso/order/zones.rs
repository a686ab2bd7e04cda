//! Fix-up zones: which boxes are near enough on screen to matter to one another.
//!
//! Each box claims some room, and is filed in the screen buckets under it. Its zone is those buckets.

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{BoxId, solid::Solid};

/// The side of a bucket, in pixels.
const BUCKET_SIZE: f32 = 128.0;

/// A zone of more buckets than this is not filed in each, but tested against every box.
const MOST_BUCKETS: i64 = 1024;

/// Where such zones are filed. No real bucket lies this far out.
const OVERSIZED: IVec2 = IVec2::MAX;

/// The buckets that hold anything, each with the rooms that reach into it.
#[derive(Debug, Default)]
pub(super) struct Zones {
    buckets: FxHashMap<IVec2, Vec<(BoxId, Solid)>>,
}

impl Zones {
    pub(super) fn insert(&mut self, id: BoxId, room: Solid) {
        for key in Zone::under(room).buckets() {
            self.buckets.entry(key).or_default().push((id, room));
        }
    }

    pub(super) fn remove(&mut self, id: BoxId, room: Solid) {
        for key in Zone::under(room).buckets() {
            let bucket = self.buckets.entry(key).or_default();
            if let Some(place) = bucket.iter().position(|&(filed, _)| filed == id) {
                bucket.swap_remove(place);
            }
            if bucket.is_empty() {
                self.buckets.remove(&key);
            }
        }
    }

    /// The boxes whose rooms overlap `room` on screen, but not `former`.
    pub(super) fn newly_met(&self, room: Solid, former: Option<Solid>) -> Vec<BoxId> {
        let is_new =
            |other: Solid| other.overlaps(room) & !former.is_some_and(|former| other.overlaps(former));
        let mut met = Vec::new();
        let search = |bucket: &Vec<(BoxId, Solid)>| {
            met.extend(bucket.iter().filter(|&&(_, other)| is_new(other)).map(|&(id, _)| id));
        };
        let zone = Zone::under(room);
        if zone.is_oversized() {
            self.buckets.values().for_each(search);
        } else {
            zone.buckets().chain([OVERSIZED]).filter_map(|key| self.buckets.get(&key)).for_each(search);
        }
        met.sort_unstable_by_key(|id| id.index());
        met.dedup();
        met
    }

    #[cfg(test)]
    pub(super) fn entries(&self) -> usize {
        self.buckets.values().map(|bucket| 1 + bucket.len()).sum()
    }
}

/// A rectangle of buckets, both corners included.
#[derive(Clone, Copy)]
pub(super) struct Zone {
    first: IVec2,
    last: IVec2,
}

impl Zone {
    pub(super) fn under(room: Solid) -> Self {
        let bucket = |pixel: Vec2| (pixel / BUCKET_SIZE).floor().as_ivec2();
        let (top_left, bottom_right) = room.screen_corners();
        Self { first: bucket(top_left), last: bucket(bottom_right) }
    }

    /// The top left and bottom right, in pixels.
    #[cfg(any(test, feature = "game"))]
    pub(super) fn corners(self) -> (Vec2, Vec2) {
        (self.first.as_vec2() * BUCKET_SIZE, (self.last + 1).as_vec2() * BUCKET_SIZE)
    }

    fn is_oversized(self) -> bool {
        (self.last - self.first + 1).as_i64vec2().element_product() > MOST_BUCKETS
    }

    /// Where a box with this zone is filed.
    fn buckets(self) -> impl Iterator<Item = IVec2> {
        let (first, last) =
            if self.is_oversized() { (OVERSIZED, OVERSIZED) } else { (self.first, self.last) };
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
    }
}
