//! Joins the ends of a search to the subgoal graph.

use super::{
    graph::SubgoalGraph,
    landmarks::{LandmarkBounds, Landmarks},
    link::Node,
};
use crate::nav::{
    grid::{End, Grid, Rectangle, Region, Regions},
    length::{Distance, between},
};

/// The subgoals from which a path can finish.
pub(in crate::nav) struct Goals {
    /// Each subgoal that is linked to an end, with the distance from it to the end's last cell.
    pub(super) nodes: Vec<(Node, Distance)>,
    /// For each end, the index in `nodes` just past its own subgoals.
    node_counts: Vec<usize>,
    /// The regions that hold an end, sorted.
    regions: Vec<Region>,
    area: Rectangle,
    bounds: LandmarkBounds,
}

impl Goals {
    pub(super) fn new(
        grid: &Grid,
        all_regions: &Regions,
        graph: &SubgoalGraph,
        landmarks: &Landmarks,
        ends: &[End],
    ) -> Self {
        let (mut nodes, mut node_counts, mut regions) = (Vec::with_capacity(128), Vec::new(), Vec::new());
        for end in ends {
            if let Some(region) = all_regions.of(end.cell) {
                regions.push(region);
                let last_step = between(end.cell, end.last);
                graph.links_from_cell(grid, end.cell, |link, distance| {
                    nodes.push((link.node(), distance + last_step));
                });
            }
            node_counts.push(nodes.len());
        }
        regions.sort_unstable();
        regions.dedup();
        let plain_ends = ends.iter().filter(|end| grid.is_plain(grid.index(end.cell)));
        let area = Rectangle::around(plain_ends.map(|end| end.last));
        let bounds = landmarks.bounds(nodes.iter().copied());
        Self { nodes, node_counts, regions, area, bounds }
    }

    pub(super) fn has_end_in(&self, region: Region) -> bool {
        self.regions.binary_search(&region).is_ok()
    }

    /// The index of the end that `nodes[goal]` leads to.
    pub(super) fn end_of(&self, goal: usize) -> usize {
        self.node_counts.partition_point(|&count| count <= goal)
    }

    /// A consistent lower bound on the distance from a subgoal to the nearest end.
    #[inline]
    pub(super) fn estimate(&self, graph: &SubgoalGraph, landmarks: &Landmarks, node: Node) -> Distance {
        self.area.distance(graph.cell(node)).max(landmarks.estimate(node, &self.bounds))
    }
}
