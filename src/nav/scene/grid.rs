//! The rules of walking, worked out for each cell of a scene: which steps can be made from it.

use crate::{
    iso::Ground,
    world::{GameWorld, Scene},
};

/// One of the eight directions, as its position in [`Ground::STEPS`].
pub(super) type Heading = usize;

/// The ground around a scene, row by row, with a border of wall so that every floor cell has neighbours.
pub(super) struct Grid {
    corner: Ground,
    width: usize,
    /// How far each heading moves an index.
    offsets: [isize; 8],
    plain: Vec<bool>,
    /// A bit for each heading in which a step can be made that fires no portal.
    moves: Vec<u8>,
    portal_cells: Vec<Ground>,
}

impl Grid {
    pub fn new(world: &GameWorld, scene: &Scene) -> Self {
        let (corner, along_u, along_v) = scene.shape.ground_rectangle();
        let (width, height) = (along_u as usize + 2, along_v as usize + 2);
        let mut grid = Self {
            corner: corner - Ground::new(1, 1),
            width,
            offsets: Ground::STEPS.map(|step| step.v as isize * width as isize + step.u as isize),
            plain: vec![false; width * height],
            moves: Vec::new(),
            portal_cells: scene.portals.iter().flat_map(|&portal| &world[portal].cells).copied().collect(),
        };
        for cell in corner.rectangle(along_u, along_v) {
            let index = grid.index(cell);
            grid.plain[index] = scene.is_floor(cell);
        }
        for &cell in &grid.portal_cells {
            let index = grid.index(cell);
            grid.plain[index] = false;
        }
        grid.moves =
            (0..grid.len()).map(|i| if grid.plain[i] { moves(grid.plain_around(i)) } else { 0 }).collect();
        for &cell in &grid.portal_cells {
            let index = grid.index(cell);
            grid.moves[index] =
                moves(headings(|heading| grid.is_open(scene, cell, cell + Ground::STEPS[heading])));
        }
        grid
    }

    /// Whether `cell` counts as floor for a step that begins on `from`, where any portal is asleep.
    fn is_open(&self, scene: &Scene, from: Ground, cell: Ground) -> bool {
        self.is_plain(self.index(cell))
            || (scene.is_floor(cell) && scene.portal_at(cell) == scene.portal_at(from))
    }

    /// Whether a step from `from` fires the portal on its neighbour `to`.
    ///
    /// A diagonal step past a corner of that same portal is left out: a straight step onto the corner
    /// fires it sooner. So the steps of a walk never depend on which portal it means to take.
    pub fn fires(&self, scene: &Scene, from: Ground, to: Ground) -> bool {
        let corners = [Ground::new(from.u, to.v), Ground::new(to.u, from.v)];
        scene.is_floor(from)
            && !self.is_open(scene, from, to)
            && corners.into_iter().all(|corner| corner == to || self.is_open(scene, from, corner))
    }

    pub fn len(&self) -> usize {
        self.plain.len()
    }

    /// Where a cell of the scene, or one next to it, comes in the grid.
    pub fn index(&self, cell: Ground) -> usize {
        (cell.v - self.corner.v) as usize * self.width + (cell.u - self.corner.u) as usize
    }

    /// The index that lies `count` steps on from `index`.
    pub fn ahead(&self, index: usize, heading: Heading, count: usize) -> usize {
        index.wrapping_add_signed(self.offsets[heading] * count as isize)
    }

    /// The first cell of each row, and which of the row's cells are plain floor.
    pub fn rows(&self) -> impl Iterator<Item = (Ground, &[bool])> {
        (0..).map(|v| self.corner + Ground::new(0, v)).zip(self.plain.chunks(self.width))
    }

    pub fn portal_cells(&self) -> &[Ground] {
        &self.portal_cells
    }

    pub fn is_plain(&self, index: usize) -> bool {
        self.plain[index]
    }

    /// A bit for each heading in which a floor cell has plain floor next to it.
    #[inline]
    pub fn plain_around(&self, index: usize) -> u8 {
        headings(|heading| self.plain[self.ahead(index, heading, 1)])
    }

    /// Whether a step can be made that fires no portal.
    pub fn can_step(&self, index: usize, heading: Heading) -> bool {
        self.moves[index] & (1 << heading) != 0
    }

    /// The cells that one step from `cell` reaches without firing a portal.
    pub fn steps_from(&self, cell: Ground) -> impl Iterator<Item = Ground> {
        let index = self.index(cell);
        (0..8)
            .filter(move |&heading| self.can_step(index, heading))
            .map(move |heading| cell + Ground::STEPS[heading])
    }
}

/// A bit for each heading that passes the test.
fn headings(test: impl Fn(Heading) -> bool) -> u8 {
    (0..8).fold(0, |bits, heading| bits | u8::from(test(heading)) << heading)
}

const STRAIGHT_HEADINGS: u8 = 0b0101_0101;

/// The diagonal headings that have an open cell on both sides.
pub(super) fn roomy_diagonals(open: u8) -> u8 {
    !STRAIGHT_HEADINGS & open.rotate_left(1) & open.rotate_right(1)
}

/// The steps that open neighbours allow.
fn moves(open: u8) -> u8 {
    open & (STRAIGHT_HEADINGS | roomy_diagonals(open))
}
