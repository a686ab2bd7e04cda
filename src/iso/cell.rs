//! The two coordinate systems for cells, and the layouts that convert between them.

use std::{
    fmt,
    ops::{Add, Sub},
};

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A cell by column and row, as used in files, on the command line and in the UI.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "(i32, i32)", into = "(i32, i32)")]
#[cfg_attr(feature = "game", derive(bevy::reflect::Reflect))]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl From<(i32, i32)> for Cell {
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for (i32, i32) {
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// A cell in ground coordinates, in which neighbouring cells differ by one in every map layout. It covers the
/// square from `(u, v)` to `(u + 1, v + 1)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "game", derive(bevy::reflect::Reflect))]
pub struct Ground {
    /// Down and to the right on screen.
    pub u: i32,
    /// Down and to the left on screen.
    pub v: i32,
}

impl Ground {
    /// The offsets to the eight neighbours, clockwise on screen from `+u`. Those at odd indices are diagonal.
    pub const STEPS: [Self; 8] = [
        Self::new(1, 0),
        Self::new(1, 1),
        Self::new(0, 1),
        Self::new(-1, 1),
        Self::new(-1, 0),
        Self::new(-1, -1),
        Self::new(0, -1),
        Self::new(1, -1),
    ];

    /// The cell whose back corner is `(u, v)`.
    pub const fn new(u: i32, v: i32) -> Self {
        Self { u, v }
    }

    /// The cell that a point on the ground lies in.
    pub fn containing(point: Vec2) -> Self {
        Self::new(point.x.floor() as i32, point.y.floor() as i32)
    }

    /// The middle of the cell.
    pub fn centre(self) -> Vec2 {
        self.corner() + 0.5
    }

    /// The back corner, which is the top of the diamond on screen.
    pub(crate) fn corner(self) -> Vec2 {
        Vec2::new(self.u as f32, self.v as f32)
    }

    /// The number of steps to `other` with no obstacles (the Chebyshev distance).
    pub(crate) fn steps_to(self, other: Self) -> u32 {
        self.u.abs_diff(other.u).max(self.v.abs_diff(other.v))
    }

    /// The cells of the rectangle that has this one at its back corner.
    pub(crate) fn rectangle(self, along_u: u32, along_v: u32) -> impl Iterator<Item = Self> {
        (0..along_v as i32).flat_map(move |v| (0..along_u as i32).map(move |u| self + Self::new(u, v)))
    }

    /// The cells at most `radius` steps away, this one included.
    pub(crate) fn within(self, radius: u32) -> impl Iterator<Item = Self> {
        (self - Self::new(radius as i32, radius as i32)).rectangle(2 * radius + 1, 2 * radius + 1)
    }
}

impl Add for Ground {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.u + other.u, self.v + other.v)
    }
}

impl Sub for Ground {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.u - other.u, self.v - other.v)
    }
}

/// How a map's columns and rows correspond to ground coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub enum Layout {
    /// One large diamond: columns run along `u` and rows along `v`.
    #[default]
    Diamond,
    /// A rectangle on screen, with the odd columns half a cell lower.
    Staggered,
    /// A rectangle on screen, with the even columns half a cell lower.
    StaggeredEvenColumns,
    /// A rectangle on screen, with the odd rows half a cell to the right.
    StaggeredOddRows,
    /// A rectangle on screen, with the even rows half a cell to the right.
    StaggeredEvenRows,
}

impl Layout {
    /// Converts a column and row to ground coordinates.
    pub fn ground(self, Cell { x, y }: Cell) -> Ground {
        // The screen position in half cells: `across` is u − v and `down` is u + v.
        let (across, down) = match self {
            Self::Diamond => return Ground::new(x, y),
            Self::Staggered => (x, 2 * y + (x & 1)),
            Self::StaggeredEvenColumns => (x + 1, 2 * y + 1 - (x & 1)),
            Self::StaggeredOddRows => (2 * x + (y & 1), y),
            Self::StaggeredEvenRows => (2 * x + 1 - (y & 1), y + 1),
        };
        Ground::new(down.midpoint(across), down.midpoint(-across))
    }

    /// Converts ground coordinates to a column and row.
    pub fn cell(self, Ground { u, v }: Ground) -> Cell {
        let (across, down) = (u - v, u + v);
        match self {
            Self::Diamond => Cell::new(u, v),
            Self::Staggered => Cell::new(across, down >> 1),
            Self::StaggeredEvenColumns => Cell::new(across - 1, down >> 1),
            Self::StaggeredOddRows => Cell::new(across >> 1, down),
            Self::StaggeredEvenRows => Cell::new(across >> 1, down - 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_layout_converts_both_ways() {
        use Layout::*;
        for layout in [Diamond, Staggered, StaggeredEvenColumns, StaggeredOddRows, StaggeredEvenRows] {
            for ground in Ground::default().within(6) {
                assert_eq!(layout.ground(layout.cell(ground)), ground, "{layout:?}");
            }
        }
    }

    #[test]
    fn odd_columns_of_a_staggered_map_lie_half_a_cell_lower() {
        assert_eq!(Layout::Staggered.ground(Cell::new(4, 1)), Ground::new(3, -1));
        assert_eq!(Layout::Staggered.ground(Cell::new(5, 1)), Ground::new(4, -1));
    }
}
