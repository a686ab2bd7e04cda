//! A* within a scene: `pathfinding::astar` over the [`steps`] from each cell.

use pathfinding::prelude::astar;
use rustc_hash::FxHashMap;

use super::{
    grid::{End, FoundPath, Grid, Landmarks, Rectangle},
    length::{INFINITE, Length, between, weighted},
    steps::steps,
};
use crate::{
    iso::Ground,
    world::{Flags, Scene},
};

/// The shortest path from `from` to any of `goals` that enters only `allowed` cells and no portal.
///
/// The path leaves out `from`, so it is empty if `from` is a goal. Nothing has to be prepared, which
/// suits short searches such as a monster's chase.
pub(crate) fn local_path(
    scene: &Scene,
    flags: &Flags,
    from: Ground,
    goals: &[Ground],
    allowed: impl Fn(Ground) -> bool,
) -> Option<Vec<Ground>> {
    if goals.is_empty() || !scene.is_floor(from) {
        return None;
    }
    let shut = scene.shut_doors(flags);
    let successors = |&cell: &Ground| {
        let steps =
            steps(scene, shut, cell).filter(|step| scene.portal_at(step.to).is_none() && allowed(step.to));
        steps.map(|step| (step.to, step.length))
    };
    let estimate = |&cell: &Ground| {
        let nearest = goals.iter().map(|&goal| between(cell, goal)).min().unwrap_or(0);
        weighted(nearest, scene.least_cost, scene.least_cost)
    };
    let (mut path, _) = astar(&from, successors, estimate, |cell| goals.contains(cell))?;
    path.remove(0);
    Some(path)
}

/// The shortest path from `from` to any of `ends`, if it is shorter than `limit`.
///
/// This is the planner's search. It reads the steps from `grid`, which stores them for every cell.
pub(super) fn shortest_path(
    grid: &Grid,
    landmarks: &Landmarks,
    from: Ground,
    ends: &[End],
    limit: Length,
) -> Option<FoundPath> {
    // Steps between plain cells can be walked both ways, so a search for one cell may start at either end.
    if let [end] = *ends
        && let [start, goal] = [from, end.cell].map(|cell| grid.index(cell))
        && grid.is_plain(start)
        && grid.is_plain(goal)
        && landmarks.lead_towards(start, goal) < landmarks.lead_towards(goal, start)
    {
        let mut path = search(grid, landmarks, end.cell, &[End { cell: from, ..end }], limit)?;
        path.waypoints.reverse();
        return Some(FoundPath { end, ..path });
    }
    search(grid, landmarks, from, ends, limit)
}

fn search(
    grid: &Grid,
    landmarks: &Landmarks,
    from: Ground,
    ends: &[End],
    limit: Length,
) -> Option<FoundPath> {
    // A node is the index of a cell. One more node, `FINISH`, is reached from the cell of each end.
    const FINISH: u32 = u32::MAX;
    let mut end_at = FxHashMap::<u32, End>::default();
    for &end in ends {
        let best = end_at.entry(grid.index(end.cell) as u32).or_insert(end);
        if end.last_step < best.last_step {
            *best = end;
        }
    }
    let successors = |&node: &u32| {
        let finish = end_at.get(&node).map(|end| (FINISH, end.last_step));
        grid.steps(node as usize).map(|(to, length)| (to as u32, length)).chain(finish)
    };

    let least_last_step = ends.iter().map(|end| end.last_step).min()?;
    let area = Rectangle::around(ends.iter().map(|end| end.cell));
    let bounds =
        landmarks.bounds(ends.iter().map(|end| grid.index(end.cell)).filter(|&end| grid.is_plain(end)));
    let estimate = |&node: &u32| {
        // Landmarks know only plain floor, so they say nothing about a sleeping portal.
        if node == FINISH || !grid.is_plain(node as usize) {
            return 0;
        }
        let open_ground = weighted(area.distance(grid.cell(node as usize)), grid.least_cost, grid.least_cost);
        least_last_step + open_ground.max(landmarks.estimate(node as usize, &bounds))
    };

    // Nodes come out in order of their estimated total, but `astar` does not reveal that total. So
    // `limit` is applied as a second way to finish, straight from the start, which wins if it is shorter.
    let start = grid.index(from) as u32;
    let or_give_up =
        |node: &u32| successors(node).chain((*node == start && limit < INFINITE).then_some((FINISH, limit)));
    let (mut nodes, length) = astar(&start, or_give_up, estimate, |&node| node == FINISH)?;
    if length >= limit {
        return None;
    }
    nodes.pop();
    let end = end_at[nodes.last()?];
    Some(FoundPath {
        length,
        end,
        waypoints: nodes.into_iter().map(|node| grid.cell(node as usize)).collect(),
    })
}
