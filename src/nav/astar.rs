//! A* within a scene, over the [`steps`] from each cell.
//!
//! [`local_path`] is the plain form, on `pathfinding::astar`. [`shortest_path`] is the planner's, which
//! has a loop of its own so that it can use prepared tables and reuse its memory.

use pathfinding::prelude::astar;
use rustc_hash::FxHashMap;

use super::{
    grid::{End, FoundPath, Frontier, Grid, Landmarks, Rectangle},
    length::{Length, between, weighted},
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
    let mut end_at = FxHashMap::<usize, End>::default();
    for &end in ends {
        let best = end_at.entry(grid.index(end.cell)).or_insert(end);
        if end.last_step < best.last_step {
            *best = end;
        }
    }

    let least_last_step = ends.iter().map(|end| end.last_step).min()?;
    let area = Rectangle::around(ends.iter().map(|end| end.cell));
    let bounds =
        landmarks.bounds(ends.iter().map(|end| grid.index(end.cell)).filter(|&end| grid.is_plain(end)));
    let estimate = |cell: usize| {
        // Landmarks know only plain floor, so they say nothing about a sleeping portal.
        if !grid.is_plain(cell) {
            return 0;
        }
        let open_ground = weighted(area.distance(grid.cell(cell)), grid.least_cost, grid.least_cost);
        least_last_step + open_ground.max(landmarks.estimate(cell, &bounds))
    };

    Frontier::with(grid.len(), |frontier| {
        let start = grid.index(from);
        frontier.push(start, 0, estimate(start));
        // The first end to be reached may not be the best, so go on while any open cell could beat it.
        let (mut shortest, mut found) = (limit, None);
        while let Some((cell, so_far)) = frontier.pop(shortest) {
            if let Some(&end) = end_at.get(&cell)
                && so_far + end.last_step < shortest
            {
                (shortest, found) = (so_far + end.last_step, Some(end));
            }
            let shorter = grid.directions_where(cell, |next, step| so_far + step < frontier.length(next));
            for (next, step) in grid.steps_in(cell, shorter) {
                let total = so_far + step + estimate(next);
                if total < shortest {
                    frontier.push(next, so_far + step, total);
                }
            }
        }
        let end = found?;
        let waypoints = frontier.path_to(grid.index(end.cell)).map(|cell| grid.cell(cell)).collect();
        Some(FoundPath { length: shortest, end, waypoints })
    })
}
