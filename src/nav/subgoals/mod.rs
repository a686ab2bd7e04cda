//! The fast path, for a scene with no costs, cliffs or doors. It finds paths of the same length as
//! ordinary A*, but searches only the corners of obstacles, which are called subgoals.
//!
//! Every step in such a scene has the normal cost, so this folder works in [`Distance`]s.
//! [`FastPath`] is its whole interface, and converts to and from [`Length`]s.

mod goals;
mod graph;
mod landmarks;
mod link;
mod search;
mod sweep;

use std::{cell::OnceCell, sync::OnceLock};

use super::{
    grid::{End, FoundPath, Grid, Origin, Region, Regions, is_open_between},
    length::{Distance, INFINITE, LENGTH_PER_DISTANCE, Length, between},
};
use crate::iso::Ground;
pub(super) use goals::Goals;
use graph::SubgoalGraph;
use landmarks::Landmarks;
use link::Link;
use search::search;
use sweep::sweep;

/// The tables for one scene, built on first use. Every call must pass that scene's grid and regions.
#[derive(Default)]
pub(super) struct FastPath {
    graph: OnceLock<SubgoalGraph>,
    landmarks: OnceLock<Landmarks>,
}

impl FastPath {
    /// Builds the tables now.
    pub fn prepare(&self, grid: &Grid, regions: &Regions) {
        self.landmarks(grid, regions);
    }

    pub fn subgoal_count(&self, grid: &Grid) -> usize {
        self.graph(grid).len()
    }

    /// The shortest path to any of `ends`, if it is shorter than `limit`. `goals` keeps what is
    /// worked out about these ends for the next call.
    pub fn shortest_path(
        &self,
        grid: &Grid,
        regions: &Regions,
        origin: &Origin,
        ends: &[End],
        goals: &OnceCell<Goals>,
        limit: Length,
    ) -> Option<FoundPath> {
        let direct = direct_path(grid, origin, ends, limit);
        let limit = direct.map_or(limit, |(length, _)| length).div_ceil(LENGTH_PER_DISTANCE);
        let by_subgoals = || {
            if ends.iter().all(|end| limit <= between(origin.cell, end.last)) {
                return None;
            }
            let (graph, landmarks) = (self.graph(grid), self.landmarks(grid, regions));
            let goals = goals.get_or_init(|| Goals::new(grid, regions, graph, landmarks, ends));
            let sources = self.sources(grid, regions, origin, |region| goals.has_end_in(region));
            if sources.is_empty() || goals.nodes.is_empty() {
                return None;
            }
            let found =
                search(graph, &sources, &goals.nodes, limit, |node| goals.estimate(graph, landmarks, node))?;
            Some((found.distance * LENGTH_PER_DISTANCE, ends[goals.end_of(found.goal)], found.cells_reversed))
        };
        let (length, end, mut waypoints) =
            by_subgoals().or_else(|| direct.map(|(length, end)| (length, end, Vec::new())))?;
        waypoints.insert(0, end.cell);
        waypoints.extend(origin.waypoints_before(waypoints[waypoints.len() - 1]));
        waypoints.reverse();
        Some(FoundPath { length, end, waypoints })
    }

    /// A function that gives the length of the path to any cell beside a portal, or [`INFINITE`]
    /// if that is not less than `limit`.
    pub fn lengths_to_portals(
        &self,
        grid: &Grid,
        regions: &Regions,
        origin: &Origin,
        limit: Length,
    ) -> impl Fn(Ground) -> Length {
        let (graph, sources) = (self.graph(grid), self.sources(grid, regions, origin, |_| true));
        let distances = sweep(graph, &sources, limit.div_ceil(LENGTH_PER_DISTANCE));
        // Every plain cell beside a portal is a subgoal.
        move |cell| match graph.node_at(grid.index(cell)) {
            Some(node) => distances[node as usize].saturating_mul(LENGTH_PER_DISTANCE),
            None => origin.across_portal(cell).unwrap_or(INFINITE),
        }
    }

    fn graph(&self, grid: &Grid) -> &SubgoalGraph {
        self.graph.get_or_init(|| SubgoalGraph::new(grid))
    }

    fn landmarks(&self, grid: &Grid, regions: &Regions) -> &Landmarks {
        self.landmarks.get_or_init(|| Landmarks::new(self.graph(grid), regions, grid.len()))
    }

    /// The links from an origin into the graph in the `wanted` regions, each with the distance to its far end.
    fn sources(
        &self,
        grid: &Grid,
        regions: &Regions,
        origin: &Origin,
        wanted: impl Fn(Region) -> bool,
    ) -> Vec<(Link, Distance)> {
        let mut sources = Vec::with_capacity(128);
        for cell in origin.portal_cells().chain([origin.cell]) {
            if regions.of(cell).is_some_and(&wanted) {
                let before = origin.across_portal(cell).unwrap_or(0) / LENGTH_PER_DISTANCE;
                self.graph(grid)
                    .links_from_cell(grid, cell, |link, distance| sources.push((link, before + distance)));
            }
        }
        sources
    }
}

/// The shortest path that passes no subgoal, because it stays on the sleeping portal or crosses
/// only open ground. The graph does not hold such paths.
fn direct_path(grid: &Grid, origin: &Origin, ends: &[End], limit: Length) -> Option<(Length, End)> {
    let mut best = None;
    for &end in ends {
        let length = if origin.is_on_portal() {
            origin.across_portal(end.cell)
        } else {
            Some(between(origin.cell, end.cell) * LENGTH_PER_DISTANCE)
        };
        if let Some(length) = length.map(|length| length + end.last_step)
            && length < best.map_or(limit, |(shortest, _)| shortest)
            && (origin.is_on_portal() || is_open_between(grid, origin.cell, end.cell))
        {
            best = Some((length, end));
        }
    }
    best
}
