//! Finds blocks that intersect. It works a chunk at a time, so a large block costs far less than its cells.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::{iso::Bounds, source::Span, world::Chunk};

const _: () = assert!(Chunk::SIDE * Chunk::SIDE <= u64::BITS, "a mask needs a bit for each cell of a chunk");

/// The space that a scene's blocks fill.
#[derive(Default)]
pub(super) struct BlockIndex(FxHashMap<Chunk, Filled>);

#[derive(Default)]
struct Filled {
    /// For each height, one bit for each cell that is filled from there up to the next height. The keys are
    /// `f32::to_bits` of the heights, which sort correctly because no height is negative.
    masks: BTreeMap<u32, u64>,
    parts: Vec<(Bounds, Span)>,
}

impl BlockIndex {
    /// Adds the part of a block that lies in `chunk`. Returns false, and adds nothing, if its space is not
    /// free.
    pub fn insert(&mut self, chunk: Chunk, part: Bounds, span: Span) -> bool {
        let [min, max] = [part.min, part.max].map(|at| (at.truncate() - chunk.first().corner()).as_uvec2());
        let row: u64 = (1 << max.x) - (1 << min.x);
        let mask = (min.y..max.y).fold(0, |mask, v| mask | row << (v * Chunk::SIDE));
        let [bottom, top] = [part.min.z, part.max.z].map(|z| z.abs().to_bits());

        let Filled { masks, parts } = self.0.entry(chunk).or_default();
        for height in [bottom, top] {
            let so_far = masks.range(..=height).next_back().map_or(0, |(_, &mask)| mask);
            masks.insert(height, so_far);
        }
        let is_free = masks.range(bottom..top).all(|(_, filled)| filled & mask == 0);
        if is_free {
            masks.range_mut(bottom..top).for_each(|(_, filled)| *filled |= mask);
            parts.push((part, span));
        }
        is_free
    }

    /// Where a block that intersects `bounds` in `chunk` was written.
    pub fn find(&self, chunk: Chunk, bounds: Bounds) -> Option<Span> {
        self.0.get(&chunk)?.parts.iter().find(|(other, _)| other.intersects(bounds)).map(|&(_, span)| span)
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::iso::Ground;

    #[test]
    fn it_agrees_with_testing_every_pair() {
        let mut rng = fastrand::Rng::with_seed(1);
        let chunk = Chunk(Ground::new(-1, 2));
        let (mut index, mut added) = (BlockIndex::default(), Vec::<Bounds>::new());
        for _ in 0..2000 {
            let [u, v, z] = [8, 8, 200].map(|end| {
                let start = rng.u8(..end);
                [start, rng.u8(start + 1..=end.min(start + 8))].map(f32::from)
            });
            let origin = chunk.first().corner().extend(0.0);
            let [min, max] = [0, 1].map(|end| origin + Vec3::new(u[end], v[end], z[end] / 4.0));
            let part = Bounds::new(min, max);
            let is_free = !added.iter().any(|other| other.intersects(part));
            assert_eq!(index.insert(chunk, part, Span::default()), is_free);
            added.extend(is_free.then_some(part));
        }
    }
}
