//! From Tiled's coordinates to the game's. "Screen" means the game's pixels at zoom 1, with y down.

use glam::Vec2;

use crate::iso::{CELL_SIZE, Cell, Ground, Layout, MapShape, project, unproject};

#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub shape: MapShape,
    /// Screen pixels per pixel of the map, across and down. They differ if the map's tiles are not 2:1.
    pub scale: Vec2,
}

impl Grid {
    /// Where a point in an object layer's coordinates is on screen.
    pub fn screen(&self, point: Vec2) -> Vec2 {
        // Where Tiled puts the top left of the rectangle around cell 0,0.
        let first_box = match self.shape.layout {
            // Here x runs along u and y along v, and both count in tile heights.
            Layout::Diamond => return project((point * self.scale.y / CELL_SIZE.y).extend(0.0)),
            Layout::Staggered | Layout::StaggeredOddRows => Vec2::ZERO,
            Layout::StaggeredEvenColumns => Vec2::new(0.0, CELL_SIZE.y / 2.0),
            Layout::StaggeredEvenRows => Vec2::new(CELL_SIZE.x / 2.0, 0.0),
        };
        point * self.scale - first_box + back_corner(self.shape.layout.ground(Cell::default()))
            - Vec2::X * CELL_SIZE.x / 2.0
    }

    pub fn cell(&self, ground: Ground) -> Cell {
        self.shape.layout.cell(ground)
    }

    /// The cell under a point on screen.
    pub fn cell_at(&self, pixel: Vec2) -> Cell {
        self.cell(ground_at(pixel))
    }

    /// The middle of a cell, on screen.
    pub fn middle(&self, cell: Cell) -> Vec2 {
        project(self.shape.layout.ground(cell).centre().extend(0.0))
    }
}

/// The top of a cell's diamond, on screen.
pub(super) fn back_corner(ground: Ground) -> Vec2 {
    project(ground.corner().extend(0.0))
}

/// The cell under a point on screen. A point that was snapped to a corner belongs to the cell below it.
pub(super) fn ground_at(pixel: Vec2) -> Ground {
    const ROUNDING: f32 = 0.01;
    Ground::containing(unproject(pixel) + ROUNDING)
}

/// The cell whose back corner is nearest to a point on screen.
pub(super) fn nearest_corner(pixel: Vec2) -> Ground {
    ground_at(pixel + Vec2::Y * CELL_SIZE.y / 2.0)
}
