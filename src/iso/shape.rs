//! Which cells a map has.

use super::{Cell, Ground, Layout};

/// A map's rectangle of columns and rows, and its layout. Never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MapShape {
    pub layout: Layout,
    /// The first column and row: `(0, 0)`, except on Tiled's infinite maps.
    pub first: Cell,
    pub columns: u32,
    pub rows: u32,
}

impl MapShape {
    /// The smallest rectangle that contains all of `cells`, or `None` if there are none.
    pub fn around(layout: Layout, cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let (first, last) = cells.into_iter().map(|cell| (cell, cell)).reduce(|(min, max), (cell, _)| {
            (Cell::new(min.x.min(cell.x), min.y.min(cell.y)), Cell::new(max.x.max(cell.x), max.y.max(cell.y)))
        })?;
        Some(Self {
            layout,
            first,
            columns: last.x.abs_diff(first.x) + 1,
            rows: last.y.abs_diff(first.y) + 1,
        })
    }

    /// The last column and row.
    pub fn last(&self) -> Cell {
        Cell::new(self.first.x + self.columns as i32 - 1, self.first.y + self.rows as i32 - 1)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.clamp(cell) == cell
    }

    /// The map's nearest cell to `cell`.
    pub fn clamp(&self, cell: Cell) -> Cell {
        let last = self.last();
        Cell::new(cell.x.clamp(self.first.x, last.x), cell.y.clamp(self.first.y, last.y))
    }

    /// The row-major index of `cell`, or `None` if it is outside the map.
    pub fn index(&self, cell: Cell) -> Option<usize> {
        self.contains(cell).then(|| {
            (cell.y - self.first.y) as usize * self.columns as usize + (cell.x - self.first.x) as usize
        })
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (first, last) = (self.first, self.last());
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Cell::new(x, y)))
    }

    /// The map's bounding rectangle in ground coordinates: its back corner, and its sizes along `u` and `v`.
    pub fn ground_rectangle(&self) -> (Ground, u32, u32) {
        let (first, last) = (self.first, self.last());
        // In every layout u and v are monotonic along each row and column, so their extremes are at the
        // corners.
        let corners = [first, Cell::new(last.x, first.y), Cell::new(first.x, last.y), last]
            .map(|cell| self.layout.ground(cell));
        let (mut min, mut max) = (corners[0], corners[0]);
        for corner in corners {
            min = Ground::new(min.u.min(corner.u), min.v.min(corner.v));
            max = Ground::new(max.u.max(corner.u), max.v.max(corner.v));
        }
        (min, max.u.abs_diff(min.u) + 1, max.v.abs_diff(min.v) + 1)
    }
}
