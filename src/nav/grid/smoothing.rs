//! Turns waypoints into steps. Many paths have the same length, and this picks one with few turns.

use super::table::{Direction, Grid};
use crate::{iso::Ground, nav::length::Length};

/// Some steps in one direction.
#[derive(Clone, Copy)]
struct Run {
    direction: Direction,
    count: usize,
}

/// The diagonal and the straight stride that lead from one cell to another. Either may be empty.
fn strides_between(from: Ground, to: Ground) -> [Run; 2] {
    /// Directions, by the sign of the step along `v` and then along `u`.
    const DIRECTIONS: [[Direction; 3]; 3] = [[5, 6, 7], [4, 0, 0], [3, 2, 1]];
    let direction = |u: i32, v: i32| DIRECTIONS[(v.signum() + 1) as usize][(u.signum() + 1) as usize];
    let Ground { u, v } = to - from;
    let diagonal = u.abs().min(v.abs());
    let straight = direction(u - diagonal * u.signum(), v - diagonal * v.signum());
    [
        Run { direction: direction(u, v), count: diagonal as usize },
        Run { direction: straight, count: u.abs().abs_diff(v.abs()) as usize },
    ]
}

fn can_walk(grid: &Grid, mut index: usize, strides: [Run; 2]) -> bool {
    strides.into_iter().all(|Run { direction, count }| {
        (0..count).all(|_| {
            let from = index;
            index = grid.ahead(from, direction, 1);
            grid.can_step(from, direction)
        })
    })
}

/// The length of two strides that can be walked.
fn length(grid: &Grid, mut index: usize, strides: [Run; 2]) -> Length {
    let mut length = 0;
    for Run { direction, count } in strides {
        for _ in 0..count {
            length += grid.step_length(index, direction);
            index = grid.ahead(index, direction, 1);
        }
    }
    length
}

/// Whether `to` can be reached from `from` by going diagonally and then straight.
pub(in crate::nav) fn is_open_between(grid: &Grid, from: Ground, to: Ground) -> bool {
    can_walk(grid, grid.index(from), strides_between(from, to))
}

/// Every cell after the first on a path as long as the shortest path through `waypoints`.
pub(in crate::nav) fn smooth(grid: &Grid, waypoints: &[Ground]) -> Vec<Ground> {
    let mut cell = waypoints[0];
    let mut path =
        PathBuilder { grid, strides: Vec::with_capacity(2 * waypoints.len()), end: grid.index(cell) };
    for pair in waypoints.windows(2) {
        let mut strides = strides_between(pair[0], pair[1]);
        // Carry on in the same direction if possible. Only the first pair of waypoints may need its
        // diagonal stride first; any later pair is a link or a single step, and either order works.
        if path.strides.last().is_some_and(|last| last.direction == strides[1].direction) {
            strides.reverse();
        }
        for stride in strides.into_iter().filter(|stride| stride.count > 0) {
            path.push(stride);
            while path.straighten() {}
        }
    }
    // One spare place, for a step onto a portal.
    let mut cells = Vec::with_capacity(path.strides.iter().map(|stride| stride.count).sum::<usize>() + 1);
    for Run { direction, count } in path.strides {
        let (start, step) = (cell, Ground::STEPS[direction]);
        let after = move |steps: i32| start + Ground::new(step.u * steps, step.v * steps);
        cells.extend((0..count as i32).map(|before| after(before + 1)));
        cell = after(count as i32);
    }
    cells
}

/// A path under construction. Each stride has a different direction from the one before.
struct PathBuilder<'a> {
    grid: &'a Grid,
    strides: Vec<Run>,
    end: usize,
}

impl PathBuilder<'_> {
    fn push(&mut self, stride: Run) {
        self.end = self.grid.ahead(self.end, stride.direction, stride.count);
        match self.strides.last_mut() {
            Some(last) if last.direction == stride.direction => last.count += stride.count,
            _ => self.strides.push(stride),
        }
    }

    /// Removes a zigzag from the end of the path, if its middle stride can be made first or last
    /// instead at no extra length. Returns whether it did.
    fn straighten(&mut self) -> bool {
        let [.., first, middle, last] = self.strides[..] else { return false };
        if first.direction != last.direction {
            return false;
        }
        let before = |index, stride: Run| self.grid.ahead(index, (stride.direction + 4) % 8, stride.count);
        let turn = before(before(self.end, last), middle);
        let start = before(turn, first);
        let can_swap = |index, a, b| {
            can_walk(self.grid, index, [b, a])
                && (!self.grid.has_costs()
                    || length(self.grid, index, [b, a]) == length(self.grid, index, [a, b]))
        };
        let order = if can_swap(turn, middle, last) {
            [first, last, middle]
        } else if can_swap(start, first, middle) {
            [middle, first, last]
        } else {
            return false;
        };
        self.strides.truncate(self.strides.len() - 3);
        self.end = start;
        for stride in order {
            self.push(stride);
        }
        true
    }
}
