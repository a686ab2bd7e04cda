//! Where a walk may end: at any of some cells, or by any of the steps that fire a portal.

use std::cell::OnceCell;

use super::{Floor, Region, landmarks::Bearings, link::Node};
use crate::{
    iso::Ground,
    nav::length::{Length, between, octile},
};

/// One way for a walk to end.
#[derive(Clone, Copy)]
pub(in crate::nav) struct End {
    /// The floor cell to reach without firing a portal.
    pub cell: Ground,
    /// Where the walk ends: the same cell, or its neighbour on the portal to fire.
    pub last: Ground,
}

impl End {
    /// The end of a walk that stops on `cell`.
    pub fn at(cell: Ground) -> Self {
        Self { cell, last: cell }
    }

    pub(super) fn last_step(self) -> Length {
        between(self.cell, self.last)
    }
}

/// The ends of a walk in one scene. It can serve searches from many origins.
pub(in crate::nav) struct Target {
    pub(super) ends: Vec<End>,
    joined: OnceCell<Joined>,
}

/// How a target joins the subgoal graph.
pub(super) struct Joined {
    /// The subgoals linked to an end, and how far it is from each.
    pub goals: Vec<(Node, Length)>,
    /// For each end, how many of the goals belong to it and to those before it.
    goals_up_to: Vec<usize>,
    /// The regions that hold an end, sorted.
    regions: Vec<Region>,
    /// The back and front corners of the rectangle around the ends.
    around: (Ground, Ground),
    bearings: Bearings,
}

impl Target {
    pub fn new(ends: Vec<End>) -> Self {
        Self { ends, joined: OnceCell::new() }
    }

    pub(super) fn joined(&self, floor: &Floor) -> &Joined {
        self.joined.get_or_init(|| {
            let (mut goals, mut goals_up_to, mut regions) = (Vec::with_capacity(128), Vec::new(), Vec::new());
            let (mut back, mut front) = (Ground::new(i32::MAX, i32::MAX), Ground::new(i32::MIN, i32::MIN));
            for &end in &self.ends {
                if let Some(region) = floor.regions.of(end.cell) {
                    regions.push(region);
                    let last_step = end.last_step();
                    floor.subgoals().join(&floor.grid, end.cell, |link, length| {
                        goals.push((link.node(), length + last_step));
                    });
                    back = Ground::new(back.u.min(end.last.u), back.v.min(end.last.v));
                    front = Ground::new(front.u.max(end.last.u), front.v.max(end.last.v));
                }
                goals_up_to.push(goals.len());
            }
            regions.sort_unstable();
            regions.dedup();
            let bearings = floor.landmarks().bearings(goals.iter().copied());
            Joined { goals, goals_up_to, regions, around: (back, front), bearings }
        })
    }
}

impl Joined {
    pub fn is_in(&self, region: Region) -> bool {
        self.regions.binary_search(&region).is_ok()
    }

    /// Which of the target's ends a goal leads to.
    pub fn end_of(&self, goal: usize) -> usize {
        self.goals_up_to.partition_point(|&count| count <= goal)
    }

    /// A consistent lower bound on the walk from a subgoal to the nearest end.
    pub fn estimator(&self, floor: &Floor) -> impl Fn(Node) -> Length {
        let (graph, landmarks, (back, front)) = (floor.subgoals(), floor.landmarks(), self.around);
        move |node| {
            let Ground { u, v } = graph.cell(node);
            let gap = |at: i32, least: i32, most: i32| (least - at).max(at - most).max(0) as u32;
            let in_the_open = octile(gap(u, back.u, front.u), gap(v, back.v, front.v));
            in_the_open.max(landmarks.bound(node, &self.bearings))
        }
    }
}
