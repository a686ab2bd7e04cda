//! Lower bounds for A* that know about walls and costs.
//!
//! Each cell stores the length of its path from a few landmarks, which lie far apart in its region.
//! If those lengths differ by *d* for two cells, the path between the cells is at least *d* long.

use super::{regions::Regions, sweep::sweep, table::Grid};
use crate::nav::length::{INFINITE, Length};

const COUNT: usize = 16;
/// A smaller grid is searched quickly enough without landmarks.
const MIN_CELLS: usize = 256;
/// For a larger grid, they would take too much time and memory.
const MAX_CELLS: usize = 5 << 20;

/// A length from each landmark, rounded down to a multiple of [`Landmarks::unit`].
type Lengths = [u16; COUNT];

pub(in crate::nav) struct Landmarks {
    /// One entry for each cell of the grid, or none at all if the grid has no landmarks.
    lengths: Vec<Lengths>,
    unit: Length,
}

/// The least and the greatest length from each landmark to a set of goals.
pub(in crate::nav) struct LandmarkBounds {
    least: Lengths,
    greatest: Lengths,
}

impl Landmarks {
    /// No landmarks. Every estimate is zero.
    pub const NONE: &'static Self = &Self { lengths: Vec::new(), unit: 1 };

    pub fn new(grid: &Grid, regions: &Regions) -> Self {
        if !(MIN_CELLS..=MAX_CELLS).contains(&grid.len()) {
            return Self { lengths: Vec::new(), unit: 1 };
        }
        let mut landmarks = Self { lengths: vec![[0; COUNT]; grid.len()], unit: 1 };
        let mut to_nearest = vec![INFINITE; grid.len()];
        for landmark in 0..COUNT {
            // The next landmark is the cell farthest from those so far. No path joins two regions,
            // so each region gets its own landmark and they all share one sweep.
            let mut farthest = vec![(0, 0); regions.count()];
            for (region, cells) in regions.spans(grid) {
                let best = &mut farthest[region.index()];
                *best = cells.map(|cell| (to_nearest[cell], cell)).fold(*best, Ord::max);
            }
            let lengths = sweep(grid, farthest.into_iter().map(|(_, cell)| cell), INFINITE);
            if landmark == 0 {
                // No path is more than twice as long as the longest from this landmark.
                let longest = lengths.iter().copied().filter(|&length| length != INFINITE).max().unwrap_or(0);
                landmarks.unit = 2 * longest / Length::from(u16::MAX) + 1;
            }
            for (cell, length) in lengths.into_iter().enumerate().filter(|&(_, length)| length != INFINITE) {
                landmarks.lengths[cell][landmark] = (length / landmarks.unit) as u16;
                to_nearest[cell] = to_nearest[cell].min(length);
            }
        }
        landmarks
    }

    /// The bounds for the plain cells with these indices.
    pub fn bounds(&self, goals: impl Iterator<Item = usize>) -> LandmarkBounds {
        let mut bounds = LandmarkBounds { least: [u16::MAX; COUNT], greatest: [0; COUNT] };
        for lengths in goals.filter_map(|goal| self.lengths.get(goal)) {
            bounds.least = std::array::from_fn(|landmark| bounds.least[landmark].min(lengths[landmark]));
            bounds.greatest =
                std::array::from_fn(|landmark| bounds.greatest[landmark].max(lengths[landmark]));
        }
        bounds
    }

    /// How much nearer to some landmark `to` is than `from`, at most. A* expands fewer cells when it
    /// searches in the direction in which this is greater, because a landmark beyond the goal guides it best.
    pub fn lead_towards(&self, from: usize, to: usize) -> u16 {
        let Some((from, to)) = self.lengths.get(from).zip(self.lengths.get(to)) else { return 0 };
        from.iter().zip(to).map(|(from, to)| from.saturating_sub(*to)).fold(0, u16::max)
    }

    /// A lower bound on the length of the path from a plain cell to the nearest of the goals.
    #[inline]
    pub fn estimate(&self, cell: usize, goals: &LandmarkBounds) -> Length {
        let Some(lengths) = self.lengths.get(cell) else { return 0 };
        let gaps: Lengths = std::array::from_fn(|landmark| {
            let length = lengths[landmark];
            goals.least[landmark].saturating_sub(length).max(length.saturating_sub(goals.greatest[landmark]))
        });
        // Rounding can widen a gap by up to one unit.
        Length::from(gaps.into_iter().fold(0, u16::max).saturating_sub(1)) * self.unit
    }
}
