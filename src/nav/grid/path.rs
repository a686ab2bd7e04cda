//! Where a search within a scene may end, and what it finds.

use crate::{
    iso::Ground,
    nav::length::{Distance, Length, octile},
};

/// One way for a path to end: by stopping on a cell, or by stepping from it onto a portal.
#[derive(Clone, Copy)]
pub(in crate::nav) struct End {
    /// The cell that the search has to reach.
    pub cell: Ground,
    /// The path's last cell: `cell` itself, or the cell on which the portal fires.
    pub last: Ground,
    /// The length from `cell` to `last`.
    pub extra: Length,
}

impl End {
    /// The end of a path that stops on `cell`.
    pub fn at(cell: Ground) -> Self {
        Self { cell, last: cell, extra: 0 }
    }
}

/// A shortest path within a scene.
pub(in crate::nav) struct FoundPath {
    /// This includes `end.extra`.
    pub length: Length,
    pub end: End,
    /// Cells from the start to `end.cell`, with open ground between each and the next.
    pub waypoints: Vec<Ground>,
}

/// The smallest rectangle around some cells. The distance to it is a lower bound for A*.
#[derive(Clone, Copy)]
pub(in crate::nav) struct Rectangle {
    min: Ground,
    max: Ground,
}

impl Rectangle {
    pub fn around(mut cells: impl Iterator<Item = Ground>) -> Self {
        let first = cells.next().unwrap_or_default();
        cells.fold(Self { min: first, max: first }, |Self { min, max }, Ground { u, v }| Self {
            min: Ground::new(min.u.min(u), min.v.min(v)),
            max: Ground::new(max.u.max(u), max.v.max(v)),
        })
    }

    /// The distance over open ground from `cell` to the nearest cell of the rectangle.
    #[inline]
    pub fn distance(self, cell: Ground) -> Distance {
        let gap = |at: i32, min: i32, max: i32| (min - at).max(at - max).max(0) as u32;
        octile(gap(cell.u, self.min.u, self.max.u), gap(cell.v, self.min.v, self.max.v))
    }
}
