//! Fix-up zones: which boxes are near enough on screen to matter to one another.
//!
//! Each box claims some room, and is filed in the screen buckets under it. Boxes whose rooms overlap on
//! screen are neighbours. A box that has moved claims more room than it fills, so that it keeps its
//! neighbours for several frames.

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{BoxId, solid::Solid};

/// The side of a bucket, in pixels.
const BUCKET_SIZE: f32 = 128.0;

/// A zone of more buckets than this is not filed in each, but tested against every box.
const MOST_BUCKETS: i64 = 1024;

/// Where such zones are filed. No real bucket lies this far out.
const OVERSIZED: IVec2 = IVec2::MAX;

/// How far a moving box may go before it looks for neighbours again, in cells.
const LEEWAY: f32 = 0.5;

/// The neighbours of every box.
#[derive(Debug, Default)]
pub(super) struct Zones {
    buckets: FxHashMap<IVec2, Vec<BoxId>>,
    rooms: Vec<Solid>,
    neighbours: Vec<Vec<BoxId>>,
}

impl Zones {
    /// Every box that may overlap this one, in no particular order.
    pub(super) fn neighbours(&self, id: BoxId) -> &[BoxId] {
        &self.neighbours[id.index()]
    }

    pub(super) fn insert(&mut self, id: BoxId, room: Solid) {
        if id.index() >= self.rooms.len() {
            self.rooms.resize(id.index() + 1, Solid::default());
            self.neighbours.resize(id.index() + 1, Vec::new());
        }
        self.rooms[id.index()] = room;
        let zone = Zone::under(room);

        let mut found = std::mem::take(&mut self.neighbours[id.index()]);
        let search = |bucket: &Vec<BoxId>| {
            found.extend(bucket.iter().filter(|other| self.rooms[other.index()].overlaps(room)));
        };
        if zone.is_oversized() {
            self.buckets.values().for_each(search);
        } else {
            zone.buckets().chain([OVERSIZED]).filter_map(|key| self.buckets.get(&key)).for_each(search);
        }
        found.sort_unstable_by_key(|other| other.index());
        found.dedup();

        for other in &found {
            self.neighbours[other.index()].push(id);
        }
        self.neighbours[id.index()] = found;
        for key in zone.buckets() {
            self.buckets.entry(key).or_default().push(id);
        }
    }

    /// Follows a box to its new place.
    pub(super) fn follow(&mut self, id: BoxId, solid: Solid) {
        if !self.rooms[id.index()].contains(solid) {
            self.remove(id);
            self.insert(id, solid.widened(LEEWAY));
        }
    }

    pub(super) fn remove(&mut self, id: BoxId) {
        while let Some(other) = self.neighbours[id.index()].pop() {
            strike(&mut self.neighbours[other.index()], id);
        }
        for key in Zone::under(self.rooms[id.index()]).buckets() {
            let bucket = self.buckets.entry(key).or_default();
            strike(bucket, id);
            if bucket.is_empty() {
                self.buckets.remove(&key);
            }
        }
    }

    /// The top left and bottom right of a box's buckets, in pixels.
    #[cfg(any(test, feature = "game"))]
    pub(super) fn corners(&self, id: BoxId) -> (Vec2, Vec2) {
        let Zone { first, last } = Zone::under(self.rooms[id.index()]);
        (first.as_vec2() * BUCKET_SIZE, (last + 1).as_vec2() * BUCKET_SIZE)
    }

    /// How many entries all the tables hold.
    #[cfg(test)]
    pub(super) fn entries(&self) -> usize {
        self.buckets.values().chain(&self.neighbours).map(|list| 1 + list.len()).sum()
    }
}

fn strike(list: &mut Vec<BoxId>, id: BoxId) {
    if let Some(place) = list.iter().position(|&listed| listed == id) {
        list.swap_remove(place);
    }
}

/// A rectangle of buckets, both corners included.
#[derive(Clone, Copy)]
struct Zone {
    first: IVec2,
    last: IVec2,
}

impl Zone {
    fn under(room: Solid) -> Self {
        let bucket = |pixel: Vec2| (pixel / BUCKET_SIZE).floor().as_ivec2();
        let (top_left, bottom_right) = room.screen_corners();
        Self { first: bucket(top_left), last: bucket(bottom_right) }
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
