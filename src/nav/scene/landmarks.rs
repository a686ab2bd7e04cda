//! Lower bounds that know about walls, for A*.
//!
//! Each subgoal keeps its distance from a few landmarks at the far ends of its region. Two cells are
//! at least as far apart as their distances from any landmark differ.

use super::{
    link::{Link, Node},
    regions::{Region, Regions},
    subgoals::Subgoals,
    sweep::sweep,
};
use crate::nav::length::{ENDLESS, Length};

/// Landmarks come in groups of this many, which the compiler compares at once.
const LANES: usize = 8;
const MOST_GROUPS: usize = 2;
/// A graph with fewer nodes is searched quickly enough with no landmarks.
const FEWEST_NODES: usize = 48;
/// Distances stop growing here, which leaves room to add a link. A bound from them is weaker, but true.
const FARTHEST: Length = 3 << 29;

type Group = [i32; LANES];

pub(super) struct Landmarks {
    groups: usize,
    /// For each node in turn, its groups of distances.
    distances: Vec<Group>,
}

/// Where a set of goals lies, as seen from each landmark.
pub(super) struct Bearings {
    /// The least distance from the landmark to a goal.
    near: [Group; MOST_GROUPS],
    /// The greatest distance from the landmark at which a node may be no way from a goal.
    far: [Group; MOST_GROUPS],
}

impl Landmarks {
    /// Chooses as many landmarks as a scene of `area` cells has time and memory for.
    pub fn new(graph: &Subgoals, regions: &Regions, area: usize) -> Self {
        let work = graph.link_count() + 4 * graph.len();
        let groups = if graph.len() < FEWEST_NODES { 0 } else { (2 * area / work).clamp(1, MOST_GROUPS) };
        let mut distances = vec![[0; LANES]; graph.len() * groups];
        if groups > 0 {
            let nodes = 0..graph.len() as Node;
            let region_of: Vec<_> =
                nodes.map(|node| regions.of(graph.cell(node)).map_or(0, Region::index)).collect();
            // Regions never meet, so one sweep serves a landmark in each: the node farthest from the others.
            let sweep_from_farthest = |lengths: &[Length]| {
                let mut farthest = vec![None; regions.count()];
                for (node, (&length, &region)) in lengths.iter().zip(&region_of).enumerate() {
                    farthest[region] = farthest[region].max(Some((length, node as Node)));
                }
                let sources: Vec<_> =
                    farthest.into_iter().flatten().map(|(_, node)| (Link::start(node), 0)).collect();
                sweep(graph, &sources, ENDLESS)
            };
            let mut to_nearest = vec![ENDLESS; graph.len()];
            for landmark in 0..groups * LANES {
                for (node, length) in sweep_from_farthest(&to_nearest).into_iter().enumerate() {
                    distances[node * groups + landmark / LANES][landmark % LANES] =
                        length.min(FARTHEST) as i32;
                    to_nearest[node] = to_nearest[node].min(length);
                }
            }
        }
        Self { groups, distances }
    }

    fn of(&self, node: Node) -> &[Group] {
        &self.distances[node as usize * self.groups..][..self.groups]
    }

    /// The bearings of goals that each lie one link beyond a node.
    pub fn bearings(&self, goals: impl Iterator<Item = (Node, Length)>) -> Bearings {
        let (mut near, mut far) = ([[i32::MAX; LANES]; MOST_GROUPS], [[i32::MIN; LANES]; MOST_GROUPS]);
        for (node, link) in goals {
            for ((group, near), far) in self.of(node).iter().zip(&mut near).zip(&mut far) {
                for lane in 0..LANES {
                    near[lane] = near[lane].min(group[lane] + link as i32);
                    far[lane] = far[lane].max(group[lane] - link as i32);
                }
            }
        }
        Bearings { near, far }
    }

    /// A length that no walk from `node` to one of the goals is shorter than.
    #[inline]
    pub fn bound(&self, node: Node, goals: &Bearings) -> Length {
        let mut bounds = [0; LANES];
        for ((group, near), far) in self.of(node).iter().zip(&goals.near).zip(&goals.far) {
            for lane in 0..LANES {
                bounds[lane] = bounds[lane].max((near[lane] - group[lane]).max(group[lane] - far[lane]));
            }
        }
        bounds.into_iter().fold(0, i32::max) as Length
    }
}
