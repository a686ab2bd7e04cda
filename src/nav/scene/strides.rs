//! From waypoints to steps. Of the many walks of one length, a player expects one that seldom turns.

use super::grid::{Grid, Heading};
use crate::iso::Ground;

/// Some steps in one direction.
#[derive(Clone, Copy)]
struct Stride {
    heading: Heading,
    count: usize,
}

/// The diagonal and the straight stride that lead from one cell to another. Either may be empty.
fn strides_between(from: Ground, to: Ground) -> [Stride; 2] {
    /// Headings, by the sign of the step along `v` and then along `u`.
    const HEADINGS: [[Heading; 3]; 3] = [[5, 6, 7], [4, 0, 0], [3, 2, 1]];
    let heading = |u: i32, v: i32| HEADINGS[(v.signum() + 1) as usize][(u.signum() + 1) as usize];
    let Ground { u, v } = to - from;
    let diagonal = u.abs().min(v.abs());
    let straight = heading(u - diagonal * u.signum(), v - diagonal * v.signum());
    [
        Stride { heading: heading(u, v), count: diagonal as usize },
        Stride { heading: straight, count: u.abs().abs_diff(v.abs()) as usize },
    ]
}

fn can_walk(grid: &Grid, mut index: usize, strides: [Stride; 2]) -> bool {
    strides.into_iter().all(|Stride { heading, count }| {
        (0..count).all(|_| {
            let from = index;
            index = grid.ahead(from, heading, 1);
            grid.can_step(from, heading)
        })
    })
}

/// Whether nothing is in the way of going diagonally and then straight from one cell to the other.
pub(super) fn is_open_between(grid: &Grid, from: Ground, to: Ground) -> bool {
    can_walk(grid, grid.index(from), strides_between(from, to))
}

/// Every cell after the first of a shortest walk through `waypoints`, each open to the next.
pub(super) fn fill_in(grid: &Grid, waypoints: &[Ground]) -> Vec<Ground> {
    let mut cell = waypoints[0];
    let mut course = Course { grid, strides: Vec::with_capacity(2 * waypoints.len()), end: grid.index(cell) };
    for pair in waypoints.windows(2) {
        let mut strides = strides_between(pair[0], pair[1]);
        // Only a first waypoint may be joined to the next by less than a link, which is open either way round.
        if course.strides.last().is_some_and(|last| last.heading == strides[1].heading) {
            strides.reverse();
        }
        for stride in strides.into_iter().filter(|stride| stride.count > 0) {
            course.push(stride);
            while course.straighten() {}
        }
    }
    // With room for a step onto a portal.
    let mut cells = Vec::with_capacity(course.strides.iter().map(|stride| stride.count).sum::<usize>() + 1);
    for Stride { heading, count } in course.strides {
        let (start, step) = (cell, Ground::STEPS[heading]);
        let after = move |steps: i32| start + Ground::new(step.u * steps, step.v * steps);
        cells.extend((0..count as i32).map(|before| after(before + 1)));
        cell = after(count as i32);
    }
    cells
}

/// A walk so far, in which each stride turns from the one before.
struct Course<'a> {
    grid: &'a Grid,
    strides: Vec<Stride>,
    end: usize,
}

impl Course<'_> {
    fn push(&mut self, stride: Stride) {
        self.end = self.grid.ahead(self.end, stride.heading, stride.count);
        match self.strides.last_mut() {
            Some(last) if last.heading == stride.heading => last.count += stride.count,
            _ => self.strides.push(stride),
        }
    }

    /// Saves a turn, if the walk ends in a zigzag whose middle stride can be made first or last instead.
    fn straighten(&mut self) -> bool {
        let [.., first, middle, last] = self.strides[..] else { return false };
        if first.heading != last.heading {
            return false;
        }
        let before = |index, stride: Stride| self.grid.ahead(index, (stride.heading + 4) % 8, stride.count);
        let turn = before(before(self.end, last), middle);
        let start = before(turn, first);
        let order = if can_walk(self.grid, turn, [last, middle]) {
            [first, last, middle]
        } else if can_walk(self.grid, start, [middle, first]) {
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
