//! The connected regions of a scene's plain floor, which tell without a search where a walk can go.
//!
//! A diagonal step needs both cells beside it, so straight steps alone join the same cells. Regions
//! are kept as spans of a row: there are far fewer of those than cells.

use super::grid::Grid;
use crate::iso::Ground;

/// Cells of plain floor that can all be walked between.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::nav) struct Region(u32);

impl Region {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An unbroken stretch of plain floor along `u`.
struct Span {
    first: i32,
    last: i32,
    region: Region,
}

pub(in crate::nav) struct Regions {
    first_row: i32,
    /// Where each row's spans begin, and where the last row's end.
    row_starts: Vec<usize>,
    spans: Vec<Span>,
    count: usize,
}

impl Regions {
    pub(super) fn new(grid: &Grid) -> Self {
        let (mut spans, mut row_starts) = (Vec::<Span>::new(), vec![0]);
        // A union-find forest in which a span's parent always comes before it.
        let mut parents = Vec::new();
        let mut above = 0..0;
        for (Ground { mut u, .. }, row) in grid.rows() {
            let row_start = spans.len();
            for stretch in row.chunk_by(|a, b| a == b) {
                let (first, last) = (u, u + stretch.len() as i32 - 1);
                u = last + 1;
                if !stretch[0] {
                    continue;
                }
                let span = spans.len();
                parents.push(span);
                above.start += spans[above.clone()].iter().take_while(|other| other.last < first).count();
                for other in above.clone().take_while(|&other| spans[other].first <= last) {
                    let (a, b) = (root(&mut parents, span), root(&mut parents, other));
                    parents[a.max(b)] = a.min(b);
                }
                spans.push(Span { first, last, region: Region(0) });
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

    /// The region of a cell, unless it is a wall, a portal or off the map.
    pub fn of(&self, cell: Ground) -> Option<Region> {
        let row = usize::try_from(cell.v.checked_sub(self.first_row)?).ok()?;
        let spans = &self.spans[*self.row_starts.get(row)?..*self.row_starts.get(row + 1)?];
        let span = spans.get(spans.partition_point(|span| span.last < cell.u))?;
        (span.first <= cell.u).then_some(span.region)
    }

    /// From each span of the sorted `regions`, the cell that is nearest to the column `u`.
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
