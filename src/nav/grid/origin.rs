//! Where a path starts: on plain floor, or on a sleeping portal that it may cross before stepping off.

use std::iter;

use pathfinding::prelude::dijkstra_reach;
use rustc_hash::FxHashMap;

use super::{
    regions::{Region, Regions},
    table::Grid,
};
use crate::{iso::Ground, nav::length::Length};

pub(in crate::nav) struct Origin {
    pub cell: Ground,
    /// For each of [`Self::portal_cells`], the length of the path to it and the cell before it.
    from_portal: FxHashMap<Ground, (Length, Option<Ground>)>,
}

impl Origin {
    /// The start of paths from `cell`, which must be walkable.
    pub fn new(grid: &Grid, cell: Ground) -> Self {
        let mut from_portal = FxHashMap::default();
        if !grid.is_plain(grid.index(cell)) {
            let steps = |&from: &Ground| {
                let index = grid.index(from);
                let steps = (!grid.is_plain(index)).then(|| grid.steps(index));
                steps.into_iter().flatten().map(|(to, length)| (grid.cell(to), length))
            };
            from_portal.extend(dijkstra_reach(&cell, steps).map(|to| (to.node, (to.total_cost, to.parent))));
        }
        Self { cell, from_portal }
    }

    pub fn is_on_portal(&self) -> bool {
        !self.from_portal.is_empty()
    }

    /// The cells of the sleeping portal that can be walked to, and the plain cells one step off them.
    /// There are none if the origin is on plain floor.
    pub fn portal_cells(&self) -> impl Iterator<Item = Ground> {
        self.from_portal.keys().copied()
    }

    /// The length of the path to one of [`Self::portal_cells`] whose steps all begin on the portal.
    pub fn across_portal(&self, cell: Ground) -> Option<Length> {
        self.from_portal.get(&cell).map(|&(length, _)| length)
    }

    /// The regions that can be walked into, sorted.
    pub fn regions(&self, regions: &Regions) -> Vec<Region> {
        let cells = self.portal_cells().chain([self.cell]);
        let mut regions: Vec<_> = cells.filter_map(|cell| regions.of(cell)).collect();
        regions.sort_unstable();
        regions.dedup();
        regions
    }

    /// The waypoints before `cell`, from the last back to the origin. `cell` must be one of
    /// [`Self::portal_cells`], or have open ground between it and the origin.
    pub fn waypoints_before(&self, cell: Ground) -> impl Iterator<Item = Ground> {
        let before = |cell: &Ground| match self.from_portal.get(cell) {
            Some(&(_, before)) => before,
            None => (*cell != self.cell).then_some(self.cell),
        };
        iter::successors(before(&cell), before)
    }
}
