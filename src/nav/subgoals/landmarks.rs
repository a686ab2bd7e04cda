//! Lower bounds that know about walls, for A*.
//!
//! Each subgoal stores its distance from a few landmarks, which lie far apart in its region. If those
//! distances differ by *d* for two subgoals, the path between the subgoals is at least *d* long.

use super::{
    graph::SubgoalGraph,
    link::{Link, Node},
    sweep::sweep,
};
use crate::nav::{
    grid::{Region, Regions},
    length::{Distance, INFINITE},
};

/// Landmarks come in groups of this many, so that a group can be compared with SIMD instructions.
const LANES: usize = 8;
const MAX_GROUPS: usize = 2;
/// A graph with fewer nodes is searched quickly enough with no landmarks.
const MIN_NODES: usize = 48;
/// Stored distances are capped at this, so that adding a link cannot overflow. The bounds stay valid.
const MAX_DISTANCE: Distance = 3 << 29;

type Group = [i32; LANES];

pub(super) struct Landmarks {
    groups: usize,
    /// For each node in turn, its groups of distances.
    distances: Vec<Group>,
}

/// The range of distances from each landmark to a set of goals.
pub(super) struct LandmarkBounds {
    /// The least distance from the landmark to a goal.
    near: [Group; MAX_GROUPS],
    /// The greatest distance from the landmark to a goal's node, less the distance after that node.
    far: [Group; MAX_GROUPS],
}

impl Landmarks {
    /// Chooses as many landmarks as a scene of `area` cells has time and memory for.
    pub fn new(graph: &SubgoalGraph, regions: &Regions, area: usize) -> Self {
        let work = graph.link_count() + 4 * graph.len();
        let groups = if graph.len() < MIN_NODES { 0 } else { (2 * area / work).clamp(1, MAX_GROUPS) };
        let mut distances = vec![[0; LANES]; graph.len() * groups];
        if groups > 0 {
            let nodes = 0..graph.len() as Node;
            let region_of: Vec<_> =
                nodes.map(|node| regions.of(graph.cell(node)).map_or(0, Region::index)).collect();
            // The next landmark is the node farthest from those so far. No path joins two regions,
            // so each region gets its own landmark and they all share one sweep.
            let sweep_from_farthest = |to_nearest: &[Distance]| {
                let mut farthest = vec![None; regions.count()];
                for (node, (&distance, &region)) in to_nearest.iter().zip(&region_of).enumerate() {
                    farthest[region] = farthest[region].max(Some((distance, node as Node)));
                }
                let sources: Vec<_> =
                    farthest.into_iter().flatten().map(|(_, node)| (Link::start(node), 0)).collect();
                sweep(graph, &sources, INFINITE)
            };
            let mut to_nearest = vec![INFINITE; graph.len()];
            for landmark in 0..groups * LANES {
                for (node, distance) in sweep_from_farthest(&to_nearest).into_iter().enumerate() {
                    distances[node * groups + landmark / LANES][landmark % LANES] =
                        distance.min(MAX_DISTANCE) as i32;
                    to_nearest[node] = to_nearest[node].min(distance);
                }
            }
        }
        Self { groups, distances }
    }

    fn of(&self, node: Node) -> &[Group] {
        &self.distances[node as usize * self.groups..][..self.groups]
    }

    /// The bounds for goals that are each given as a node and the distance after it.
    pub fn bounds(&self, goals: impl Iterator<Item = (Node, Distance)>) -> LandmarkBounds {
        let (mut near, mut far) = ([[i32::MAX; LANES]; MAX_GROUPS], [[i32::MIN; LANES]; MAX_GROUPS]);
        for (node, link) in goals {
            for ((group, near), far) in self.of(node).iter().zip(&mut near).zip(&mut far) {
                for lane in 0..LANES {
                    near[lane] = near[lane].min(group[lane] + link as i32);
                    far[lane] = far[lane].max(group[lane] - link as i32);
                }
            }
        }
        LandmarkBounds { near, far }
    }

    /// A lower bound on the distance from `node` to the nearest of the goals.
    #[inline]
    pub fn estimate(&self, node: Node, goals: &LandmarkBounds) -> Distance {
        let mut bounds = [0; LANES];
        for ((group, near), far) in self.of(node).iter().zip(&goals.near).zip(&goals.far) {
            for lane in 0..LANES {
                bounds[lane] = bounds[lane].max((near[lane] - group[lane]).max(group[lane] - far[lane]));
            }
        }
        bounds.into_iter().fold(0, i32::max) as Distance
    }
}
