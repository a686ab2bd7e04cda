//! Where a walk begins: on plain floor, or on a sleeping portal that it may cross before stepping off.

use std::iter;

use pathfinding::prelude::dijkstra_reach;
use rustc_hash::FxHashMap;

use super::{Floor, Region, link::Link};
use crate::{
    iso::Ground,
    nav::length::{Length, between},
};

pub(in crate::nav) struct Origin<'a> {
    pub(super) floor: &'a Floor,
    pub(super) cell: Ground,
    /// Each cell reached by steps that begin on the sleeping portal: how far it is, and the cell before.
    /// Empty if the walk begins on plain floor.
    from_portal: FxHashMap<Ground, (Length, Option<Ground>)>,
}

impl Floor {
    /// The beginning of walks from a floor cell.
    pub fn origin(&self, cell: Ground) -> Origin<'_> {
        let is_portal = |cell| !self.grid.is_plain(self.grid.index(cell));
        let mut from_portal = FxHashMap::default();
        if is_portal(cell) {
            let steps = |&from: &Ground| {
                let steps = is_portal(from).then(|| self.grid.steps_from(from));
                steps.into_iter().flatten().map(move |to| (to, between(from, to)))
            };
            from_portal.extend(dijkstra_reach(&cell, steps).map(|to| (to.node, (to.total_cost, to.parent))));
        }
        Origin { floor: self, cell, from_portal }
    }
}

impl Origin<'_> {
    pub(super) fn is_on_portal(&self) -> bool {
        !self.from_portal.is_empty()
    }

    /// The cells of the sleeping portal that can be walked to, and the plain cells one step off them.
    pub fn portal_cells(&self) -> impl Iterator<Item = Ground> {
        self.from_portal.keys().copied()
    }

    /// How far it is to one of [`Self::portal_cells`], keeping to the portal.
    pub fn across_portal(&self, cell: Ground) -> Option<Length> {
        self.from_portal.get(&cell).map(|&(length, _)| length)
    }

    /// The regions that can be walked into, sorted.
    pub fn regions(&self) -> Vec<Region> {
        let cells = self.portal_cells().chain([self.cell]);
        let mut regions: Vec<_> = cells.filter_map(|cell| self.floor.regions.of(cell)).collect();
        regions.sort_unstable();
        regions.dedup();
        regions
    }

    /// The links by which a walk joins the graph in the regions that are `wanted`, and its length by then.
    pub(super) fn sources(&self, wanted: impl Fn(Region) -> bool) -> Vec<(Link, Length)> {
        let Floor { grid, regions, .. } = self.floor;
        let mut sources = Vec::with_capacity(128);
        let starts = self.from_portal.iter().map(|(&cell, &(length, _))| (cell, length));
        for (cell, before) in starts.chain([(self.cell, 0)]) {
            if regions.of(cell).is_some_and(&wanted) {
                self.floor.subgoals().join(grid, cell, |link, length| sources.push((link, before + length)));
            }
        }
        sources
    }

    /// The cells by which the walk came to `cell`, back to where it began.
    pub(super) fn way_back(&self, cell: Ground) -> impl Iterator<Item = Ground> {
        let before = |cell: &Ground| match self.from_portal.get(cell) {
            Some(&(_, before)) => before,
            None => (*cell != self.cell).then_some(self.cell),
        };
        iter::successors(before(&cell), before)
    }
}
