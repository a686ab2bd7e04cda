//! The length of the path to every cell at once: Dijkstra's search, with buckets in place of a heap.
//!
//! No step is shorter than a bucket is wide. So no cell of a bucket can shorten the path to another,
//! and they can be expanded in any order.

use super::table::Grid;
use crate::nav::length::{INFINITE, Length, STRAIGHT, weighted};

/// The buckets are reused in a ring. There are more than the longest step can span, which is a
/// diagonal on the dearest ground, at 142 times the shortest step and 283 buckets.
const BUCKETS: usize = 512;

/// For each cell, the length of the path from the nearest of `sources`. It is [`INFINITE`] unless
/// it is less than `limit`.
pub(in crate::nav) fn sweep(
    grid: &Grid,
    sources: impl IntoIterator<Item = usize>,
    limit: Length,
) -> Vec<Length> {
    // A bucket's width is a power of two, so that finding a bucket needs no division.
    let width_log2 = weighted(STRAIGHT, grid.least_cost, grid.least_cost).ilog2();
    let mut lengths = vec![INFINITE; grid.len()];
    let mut is_expanded = vec![false; grid.len()];
    let mut buckets = [const { Vec::new() }; BUCKETS];
    for source in sources {
        lengths[source] = 0;
        buckets[0].push(source as u32);
    }

    let (mut current, mut last, mut cells) = (0, 0, Vec::new());
    while current <= last {
        std::mem::swap(&mut cells, &mut buckets[current % BUCKETS]);
        for cell in cells.drain(..).map(|cell| cell as usize) {
            if std::mem::replace(&mut is_expanded[cell], true) {
                continue;
            }
            let so_far = lengths[cell];
            let shorter = grid.directions_where(cell, |next, step| so_far + step < lengths[next]);
            for (next, step) in grid.steps_in(cell, shorter) {
                let length = so_far + step;
                if length < limit {
                    let bucket = (length >> width_log2) as usize;
                    lengths[next] = length;
                    buckets[bucket % BUCKETS].push(next as u32);
                    last = last.max(bucket);
                }
            }
        }
        current += 1;
    }
    lengths
}
