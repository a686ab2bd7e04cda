//! The ways to step onto a portal.

use pathfinding::prelude::dijkstra;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    grid::End,
    length::{between, weighted},
    steps::steps,
};
use crate::{
    iso::Ground,
    world::{GameWorld, PortalId, ShutDoors},
};

/// The ways in which a path can end by firing one portal.
///
/// A path that aims for a portal may cut that portal's corners, which no other path may do. Dealing
/// with that here lets the rest of a path use the same steps whichever portal it aims for.
pub(super) struct Entrance {
    pub portal: PortalId,
    pub ends: Vec<End>,
    /// For an end that takes more than one step, the cells between its `cell` and its `last`.
    detours: FxHashMap<Ground, Vec<Ground>>,
}

impl Entrance {
    pub fn new(world: &GameWorld, portal: PortalId, shut: ShutDoors) -> Self {
        let (scene, cells) = (&world[world[portal].scene], &world[portal].cells);
        let is_inside = |cell| scene.portal_at(cell) == Some(portal);

        // Single steps onto the portal, leaving out those that cut one of its corners.
        let mut ends = Vec::new();
        for &last in cells {
            for cell in Ground::STEPS.map(|direction| last - direction) {
                let is_clear = |corner| {
                    corner == last || [None, scene.portal_at(cell)].contains(&scene.portal_at(corner))
                };
                let corners = [Ground::new(cell.u, last.v), Ground::new(last.u, cell.v)];
                if !is_inside(cell)
                    && scene.can_step_with(cell, last, shut)
                    && corners.into_iter().all(is_clear)
                {
                    let extra = weighted(between(cell, last), scene.cost(cell), scene.cost(last));
                    ends.push(End { cell, last, extra });
                }
            }
        }

        // Stepping onto a corner is shorter than cutting it, unless the portal has a cheaper cell
        // further on. If it may have, search from each cell beside it for the best way in.
        let mut detours = FxHashMap::default();
        if cells.iter().any(|&cell| scene.cost(cell) != scene.cost(cells[0])) {
            let mut seen = FxHashSet::default();
            ends.retain(|end| seen.insert(end.cell));
            for end in &mut ends {
                let successors = |&cell: &Ground| steps(scene, shut, Some(portal), cell);
                if let Some((path, length)) = dijkstra(&end.cell, successors, |&cell| is_inside(cell))
                    && let [_, detour @ .., last] = &path[..]
                {
                    (end.last, end.extra) = (*last, length);
                    detours.insert(end.cell, detour.to_vec());
                }
            }
        }
        Self { portal, ends, detours }
    }

    /// The cells that are stepped on after `end.cell`. The last of them fires the portal.
    pub fn last_steps(&self, end: End) -> impl Iterator<Item = Ground> {
        self.detours.get(&end.cell).into_iter().flatten().copied().chain([end.last])
    }
}
