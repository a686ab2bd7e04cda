//! What a run of A* knows: the shortest path so far to each cell, and which cell to expand next.
//!
//! The open cells are sorted into buckets by their estimated total, which is quicker than a heap.
//! A bucket gives up its newest cell first. That follows one of many equal paths to its end, but may
//! expand a cell a little early. If a shorter path to the cell turns up, it is opened again.

use std::{cell::Cell, cmp::Reverse, collections::BinaryHeap, iter, mem};

use crate::nav::length::{INFINITE, Length};

/// The range of totals in a bucket: about a hundredth of a step on normal ground. With wider buckets,
/// ground whose costs differ by a hundredth has its cells expanded many times over.
const WIDTH: Length = 1 << 16;
/// The buckets are reused in a ring. A step raises the total by up to about twice its length, so this
/// is enough for ground that costs up to 14.
const BUCKETS: u64 = 4096;
/// A thread frees its tables after a search that made more visits than this.
const KEPT_VISITS: usize = 1 << 18;

/// A total divided by [`WIDTH`].
type Bucket = u64;
/// An index into [`Frontier::visits`].
type VisitId = u32;
/// A blank visit, of infinite length. It is 0 so that a new table needs no filling.
const NONE: VisitId = 0;

/// A path to a cell.
#[derive(Clone, Copy)]
struct Visit {
    length: Length,
    cell: u32,
    /// The same path without its last step.
    parent: VisitId,
    /// The next newest visit in the same bucket.
    next: VisitId,
}

#[derive(Default)]
pub(in crate::nav) struct Frontier {
    visits: Vec<Visit>,
    /// For each cell, the shortest of its visits.
    best: Vec<VisitId>,
    /// The visit that is being expanded.
    current: VisitId,
    /// The newest visit in each of the buckets `first..end`.
    ring: Vec<VisitId>,
    first: Bucket,
    end: Bucket,
    /// The visits whose buckets are beyond the ring or before it. A total can fall as well as rise,
    /// because the landmarks' lengths are rounded.
    outliers: BinaryHeap<(Reverse<Bucket>, VisitId)>,
}

impl Frontier {
    /// Runs `search` with an empty frontier for a grid of `cells` cells.
    ///
    /// Each thread reuses its tables, so a search pays only for the cells that it reaches.
    pub fn with<T>(cells: usize, search: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static KEPT: Cell<Frontier> = Cell::default());
        let mut frontier = KEPT.take();
        if frontier.best.len() < cells {
            frontier.best = vec![NONE; cells];
        }
        frontier.ring.resize(BUCKETS as usize, NONE);
        frontier.visits.push(Visit { length: INFINITE, cell: 0, parent: NONE, next: NONE });
        let answer = search(&mut frontier);
        if frontier.visits.len() <= KEPT_VISITS {
            frontier.clear();
            KEPT.set(frontier);
        }
        answer
    }

    fn clear(&mut self) {
        for visit in self.visits.drain(..) {
            self.best[visit.cell as usize] = NONE;
        }
        self.ring.clear();
        self.outliers.clear();
        (self.current, self.first, self.end) = (NONE, 0, 0);
    }

    /// The length of the shortest path so far to a cell, or [`INFINITE`].
    #[inline]
    pub fn length(&self, cell: usize) -> Length {
        self.visits[self.best[cell] as usize].length
    }

    /// Opens a cell, to which a shorter path has been found through the cell that was popped last.
    #[inline]
    pub fn push(&mut self, cell: usize, length: Length, total: Length) {
        let (id, bucket) = (self.visits.len() as VisitId, total / WIDTH);
        let next = if (self.first..self.first + BUCKETS).contains(&bucket) {
            self.end = self.end.max(bucket + 1);
            mem::replace(&mut self.ring[slot(bucket)], id)
        } else {
            self.outliers.push((Reverse(bucket), id));
            NONE
        };
        self.visits.push(Visit { length, cell: cell as u32, parent: self.current, next });
        self.best[cell] = id;
    }

    /// The next cell to expand and the length of its path, while any open cell's total may be under `limit`.
    #[inline]
    pub fn pop(&mut self, limit: Length) -> Option<(usize, Length)> {
        loop {
            let outlier = self.outliers.peek().map(|&(Reverse(bucket), _)| bucket);
            let end = self.end.min(outlier.unwrap_or(Bucket::MAX));
            let in_ring = (self.first..end).find(|&bucket| self.ring[slot(bucket)] != NONE);
            let bucket = in_ring.or(outlier).filter(|bucket| bucket * WIDTH < limit)?;
            self.first = self.first.max(bucket);
            self.current = if in_ring.is_some() {
                let newest = &mut self.ring[slot(bucket)];
                mem::replace(newest, self.visits[*newest as usize].next)
            } else {
                self.outliers.pop()?.1
            };
            // A visit stays in its bucket when a shorter one replaces it.
            let Visit { length, cell, .. } = self.visits[self.current as usize];
            if self.best[cell as usize] == self.current {
                return Some((cell as usize, length));
            }
        }
    }

    /// The cells of the shortest path so far to a cell, from the start to that cell.
    pub fn path_to(&self, cell: usize) -> impl Iterator<Item = usize> {
        let visit = |id: VisitId| (id != NONE).then(|| self.visits[id as usize]);
        let visits = iter::successors(visit(self.best[cell]), |last| visit(last.parent));
        visits.map(|visit| visit.cell as usize).collect::<Vec<_>>().into_iter().rev()
    }
}

/// Where a bucket is in the ring.
fn slot(bucket: Bucket) -> usize {
    (bucket % BUCKETS) as usize
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    #[test]
    fn cells_come_out_by_bucket_however_their_totals_rise_and_fall() {
        const CELLS: usize = 50;
        // Each search leaves cells open, which the next must not see.
        for seed in 0..200 {
            let rng = &mut Rng::with_seed(seed);
            let spread = WIDTH << rng.u32(..16);
            Frontier::with(CELLS, |frontier| {
                assert!((0..CELLS).all(|cell| frontier.length(cell) == INFINITE));
                let (mut open, mut latest) = ([None; CELLS], 0);
                for _ in 0..300 {
                    for _ in 0..rng.usize(..3) {
                        let (cell, total) = (rng.usize(..CELLS), rng.u64(latest / 2..latest + spread));
                        frontier.push(cell, total, total);
                        open[cell] = Some(total);
                    }
                    let least = open.iter().flatten().min().map(|total| total / WIDTH);
                    let popped = frontier.pop(INFINITE);
                    assert_eq!(popped.map(|(_, total)| total / WIDTH), least, "seed {seed}");
                    if let Some((cell, total)) = popped {
                        assert_eq!(open[cell].take(), Some(total), "seed {seed}");
                        latest = total;
                    }
                }
            });
        }
    }
}
