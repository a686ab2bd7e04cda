//! The connected regions of a scene's plain floor, which tell where a path can go without a search.
//!
//! A diagonal step needs both cells beside it, so straight steps alone connect the same cells.
//! Regions are stored as spans of a row, since there are far fewer spans than cells.

use std::ops::Range;

use super::table::{Direction, Grid};
use crate::iso::Ground;

const TO_ROW_ABOVE: Direction = 6;

/// A connected set of plain cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::nav) struct Region(u32);

impl Region {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A stretch of plain floor along `u` that can be walked from end to end.
struct Stretch {
    first: i32,
    last: i32,
    region: Region,
}

pub(in crate::nav) struct Regions {
    first_row: i32,
    /// Where each row's spans begin, and where the last row's end.
    row_starts: Vec<usize>,
    spans: Vec<Stretch>,
    count: usize,
}

impl Regions {
    pub fn new(grid: &Grid) -> Self {
        let (mut spans, mut row_starts) = (Vec::<Stretch>::new(), vec![0]);
        // A union-find forest in which a span's parent always comes before it.
        let mut parents = Vec::new();
        let mut above = 0..0;
        for (start, row) in grid.rows() {
            let (row_start, row_index) = (spans.len(), grid.index(start));
            let index = |u: i32| row_index + (u - start.u) as usize;
            let mut u = start.u;
            while let Some(skipped) = row[(u - start.u) as usize..].iter().position(|&is_plain| is_plain) {
                let first = u + skipped as i32;
                let last = first + grid.steps_along_row(index(first)) as i32;
                u = last + 1;
                let span = spans.len();
                parents.push(span);
                above.start += spans[above.clone()].iter().take_while(|other| other.last < first).count();
                for other in above.clone().take_while(|&other| spans[other].first <= last) {
                    let mut shared = first.max(spans[other].first)..=last.min(spans[other].last);
                    if shared.any(|u| grid.can_step(index(u), TO_ROW_ABOVE)) {
                        let (a, b) = (root(&mut parents, span), root(&mut parents, other));
                        parents[a.max(b)] = a.min(b);
                    }
                }
                spans.push(Stretch { first, last, region: Region(0) });
            }
            above = row_start..spans.len();
            row_starts.push(spans.len());
        }
        let mut count = 0;
        for (span, parent) in parents.into_iter().enumerate() {
            spans[span].region = if parent == span { Region(count) } else { spans[parent].region };
            count += u32::from(parent == span);
        }
        spans.shrink_to_fit();
        let first_row = grid.rows().next().map_or(0, |(first, _)| first.v);
        Self { first_row, row_starts, spans, count: count as usize }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The region of a cell, or `None` if it is not plain floor.
    pub fn of(&self, cell: Ground) -> Option<Region> {
        let row = usize::try_from(cell.v.checked_sub(self.first_row)?).ok()?;
        let spans = &self.spans[*self.row_starts.get(row)?..*self.row_starts.get(row + 1)?];
        let span = spans.get(spans.partition_point(|span| span.last < cell.u))?;
        (span.first <= cell.u).then_some(span.region)
    }

    /// The region of each span, and the indices of its cells.
    pub fn spans(&self, grid: &Grid) -> impl Iterator<Item = (Region, Range<usize>)> {
        (self.first_row..).zip(self.row_starts.windows(2)).flat_map(move |(v, row)| {
            let index = move |u| grid.index(Ground::new(u, v));
            self.spans[row[0]..row[1]]
                .iter()
                .map(move |span| (span.region, index(span.first)..index(span.last) + 1))
        })
    }

    /// For each span in `regions`, which must be sorted, its cell nearest to the column `u`.
    pub fn nearest_to_column(&self, regions: &[Region], u: i32) -> impl Iterator<Item = Ground> {
        (self.first_row..).zip(self.row_starts.windows(2)).flat_map(move |(v, row)| {
            let wanted =
                self.spans[row[0]..row[1]].iter().filter(|span| regions.binary_search(&span.region).is_ok());
            wanted.map(move |span| Ground::new(u.clamp(span.first, span.last), v))
        })
    }
}

fn root(parents: &mut [usize], mut span: usize) -> usize {
    while parents[span] != span {
        parents[span] = parents[parents[span]];
        span = parents[span];
    }
    span
}
