//! The shortest walks from an origin: to a target, or to each of the scene's portals.

use super::{End, Floor, Origin, Target, astar, strides, sweep::sweep};
use crate::{
    iso::Ground,
    nav::length::{ENDLESS, Length, between},
    world::PortalId,
};

/// A shortest walk within a scene.
pub(in crate::nav) struct Walk {
    pub length: Length,
    pub end: End,
    /// Cells with open ground between each and the next, from `end.cell` back to the origin.
    waypoints_back: Vec<Ground>,
}

/// The shortest walk that fires a portal.
#[derive(Clone, Copy)]
pub(in crate::nav) struct Exit {
    pub portal: PortalId,
    /// The cell that fires it.
    pub cell: Ground,
    pub length: Length,
}

impl Origin<'_> {
    /// The shortest walk to any end of `target`, if it is shorter than `limit`.
    pub fn walk_to(&self, target: &Target, limit: Length) -> Option<Walk> {
        let direct = self.walk_directly(&target.ends, limit);
        let limit = direct.as_ref().map_or(limit, |walk| walk.length);
        if target.ends.iter().all(|end| limit <= between(self.cell, end.last)) {
            return direct;
        }
        self.walk_by_subgoals(target, limit).or(direct)
    }

    /// The shortest of the walks that the graph does not hold, because they need pass no subgoal:
    /// those that keep to the sleeping portal, or cross open ground.
    fn walk_directly(&self, ends: &[End], limit: Length) -> Option<Walk> {
        let (mut shortest, mut best) = (limit, None);
        for &end in ends {
            let length = if self.is_on_portal() {
                self.across_portal(end.cell)
            } else {
                Some(between(self.cell, end.cell))
            };
            if let Some(length) = length.map(|length| length + end.last_step())
                && length < shortest
                && (self.is_on_portal() || strides::is_open_between(&self.floor.grid, self.cell, end.cell))
            {
                (shortest, best) = (length, Some(end));
            }
        }
        best.map(|end| self.walk_through(Vec::new(), shortest, end))
    }

    fn walk_by_subgoals(&self, target: &Target, limit: Length) -> Option<Walk> {
        let (graph, joined) = (self.floor.subgoals(), target.joined(self.floor));
        let sources = self.sources(|region| joined.is_in(region));
        if sources.is_empty() || joined.goals.is_empty() {
            return None;
        }
        let found = astar::search(graph, &sources, &joined.goals, limit, joined.estimator(self.floor))?;
        Some(self.walk_through(found.cells_back, found.length, target.ends[joined.end_of(found.goal)]))
    }

    fn walk_through(&self, mut waypoints_back: Vec<Ground>, length: Length, end: End) -> Walk {
        waypoints_back.insert(0, end.cell);
        waypoints_back.extend(self.way_back(waypoints_back[waypoints_back.len() - 1]));
        Walk { length, end, waypoints_back }
    }

    /// The shortest walk to each portal that is nearer than `limit`, locked or not.
    pub fn exits(&self, limit: Length) -> Vec<Exit> {
        let doors = &self.floor.doors;
        // A sweep covers the scene's area, and a search only a band across it.
        if !doors.is_empty() && doors.len() > self.floor.subgoals().len().isqrt() / 8 {
            return self.exits_by_sweep(limit);
        }
        let exits = doors.iter().filter_map(|door| {
            let walk = self.walk_to(&Target::new(door.doorsteps.clone()), limit)?;
            Some(Exit { portal: door.portal, cell: walk.end.last, length: walk.length })
        });
        exits.collect()
    }

    /// As [`Self::exits`], with no need of landmarks.
    pub fn exits_by_sweep(&self, limit: Length) -> Vec<Exit> {
        let Floor { grid, doors, .. } = self.floor;
        if doors.is_empty() {
            return Vec::new();
        }
        let graph = self.floor.subgoals();
        let lengths = sweep(graph, &self.sources(|_| true), limit);
        let length_to = |cell| match graph.node_at(grid.index(cell)) {
            Some(node) => lengths[node as usize],
            None => self.across_portal(cell).unwrap_or(ENDLESS),
        };
        let exits = doors.iter().filter_map(|door| {
            let exits = door.doorsteps.iter().map(|step| Exit {
                portal: door.portal,
                cell: step.last,
                length: length_to(step.cell).saturating_add(step.last_step()),
            });
            exits.min_by_key(|exit| exit.length)
        });
        exits.filter(|exit| exit.length < limit).collect()
    }
}

impl Walk {
    /// Every cell that is stepped on.
    pub fn cells(mut self, floor: &Floor) -> Vec<Ground> {
        self.waypoints_back.reverse();
        let mut cells = strides::fill_in(&floor.grid, &self.waypoints_back);
        if self.end.last != self.end.cell {
            cells.push(self.end.last);
        }
        cells
    }
}
