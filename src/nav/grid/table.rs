//! What [`steps`] gives for every cell of a scene, stored as one byte a cell.

use std::{iter, sync::Arc};

use crate::{
    iso::Ground,
    nav::{
        length::{DIAGONAL, Length, STRAIGHT, weighted},
        steps::steps,
    },
    world::{CellCost, GameWorld, NORMAL_COST, Scene, ShutDoors},
};

/// One of the eight directions, as an index into [`Ground::STEPS`]. The odd ones are diagonal.
pub(in crate::nav) type Direction = usize;

/// The rectangle of ground around a scene, row by row. It has a border of wall, so that every floor
/// cell has eight neighbours.
#[derive(Clone)]
pub(in crate::nav) struct Grid {
    corner: Ground,
    width: usize,
    /// What a step in each direction adds to an index.
    offsets: [isize; 8],
    plain: Vec<bool>,
    /// For each cell, a bit for each direction in which a step is allowed and fires no portal.
    moves: Vec<u8>,
    /// Empty if every cell has the normal cost.
    costs: Arc<[CellCost]>,
    pub least_cost: CellCost,
    has_cliffs: bool,
    portal_cells: Vec<Ground>,
}

impl Grid {
    /// The grid of a scene with every door open.
    pub fn new(world: &GameWorld, scene: &Scene) -> Self {
        let (corner, along_u, along_v) = scene.shape.ground_rectangle();
        let (width, height) = (along_u as usize + 2, along_v as usize + 2);
        let mut grid = Self {
            corner: corner - Ground::new(1, 1),
            width,
            offsets: Ground::STEPS.map(|step| step.v as isize * width as isize + step.u as isize),
            plain: vec![false; width * height],
            moves: Vec::new(),
            costs: Arc::default(),
            least_cost: scene.least_cost,
            has_cliffs: false,
            portal_cells: scene.portals.iter().flat_map(|&portal| &world[portal].cells).copied().collect(),
        };
        let all_cells = || (corner - Ground::new(1, 1)).rectangle(along_u + 2, along_v + 2);
        if !scene.costs.is_empty() {
            grid.costs = all_cells().map(|cell| scene.cost(cell)).collect();
        }
        corner.rectangle(along_u, along_v).for_each(|cell| {
            let index = grid.index(cell);
            grid.plain[index] = scene.is_floor(cell);
        });
        for &cell in &grid.portal_cells {
            let index = grid.index(cell);
            grid.plain[index] = false;
        }

        // On level ground, the steps from a plain cell follow from which of its neighbours are
        // plain. That is far quicker than calling `steps`, which only the other cells then need.
        let level_moves = |index| {
            let open = grid.plain_around(index);
            open & (STRAIGHT_DIRECTIONS | diagonals_with_room(open))
        };
        grid.moves =
            (0..grid.len()).map(|index| if grid.plain[index] { level_moves(index) } else { 0 }).collect();
        if !scene.levels.is_empty() {
            grid.add_cliffs(scene, &all_cells().map(|cell| scene.level(cell)).collect::<Vec<_>>());
        }
        for cell in grid.portal_cells.clone() {
            grid.store_steps(scene, ShutDoors::NONE, cell);
        }
        grid
    }

    /// Stores the steps again for each plain cell that has ground two or more levels apart around it.
    fn add_cliffs(&mut self, scene: &Scene, levels: &[u8]) {
        for index in 0..self.len() {
            let (mut low, mut high) = (levels[index], levels[index]);
            for (neighbour, _) in self.steps(index) {
                (low, high) = (low.min(levels[neighbour]), high.max(levels[neighbour]));
            }
            if high - low > 1 {
                let before = self.moves[index];
                self.store_steps(scene, ShutDoors::NONE, self.cell(index));
                self.has_cliffs |= self.moves[index] != before;
            }
        }
    }

    /// A copy of this grid with some doors shut.
    pub fn with_shut_doors(&self, scene: &Scene, shut: ShutDoors) -> Self {
        let mut grid = self.clone();
        for &cell in scene.doors().iter().filter(|door| shut.contains(door)).flat_map(|door| &door.cells) {
            grid.plain[self.index(cell)] = false;
            cell.within(1).for_each(|cell| grid.store_steps(scene, shut, cell));
        }
        grid
    }

    /// A copy of this grid in which those of `cells` that are plain floor are walls.
    pub fn without(&self, cells: impl Iterator<Item = Ground>) -> Self {
        let mut grid = self.clone();
        for index in cells.map(|cell| self.index(cell)).filter(|&index| self.plain[index]) {
            (grid.plain[index], grid.moves[index]) = (false, 0);
            for direction in 0..8 {
                // A neighbour loses its step onto the cell, and any diagonal step that cuts the cell's corner.
                let lost: u8 = if direction % 2 == 0 { 0b0011_1000 } else { 0b0001_0000 };
                grid.moves[self.ahead(index, direction, 1)] &= !lost.rotate_left(direction as u32);
            }
        }
        grid
    }

    fn store_steps(&mut self, scene: &Scene, shut: ShutDoors, cell: Ground) {
        let steps = steps(scene, shut, cell).filter(|step| step.fires.is_none());
        let directions = steps.filter_map(|step| Ground::STEPS.iter().position(|&by| cell + by == step.to));
        let index = self.index(cell);
        self.moves[index] = directions.fold(0, |bits, direction| bits | 1 << direction);
    }

    /// Whether every cell has the normal cost and no step between plain cells is stopped by a cliff.
    pub fn is_uniform(&self) -> bool {
        !self.has_costs() && !self.has_cliffs
    }

    pub fn has_costs(&self) -> bool {
        !self.costs.is_empty()
    }

    pub fn len(&self) -> usize {
        self.plain.len()
    }

    /// The index of a cell that is on the map or next to it.
    pub fn index(&self, cell: Ground) -> usize {
        (cell.v - self.corner.v) as usize * self.width + (cell.u - self.corner.u) as usize
    }

    /// The cell that has this index.
    pub fn cell(&self, index: usize) -> Ground {
        let (index, width) = (index as u32, self.width as u32);
        self.corner + Ground::new((index % width) as i32, (index / width) as i32)
    }

    /// The index of the cell `count` steps from `index` in one direction.
    pub fn ahead(&self, index: usize, direction: Direction, count: usize) -> usize {
        index.wrapping_add_signed(self.offsets[direction] * count as isize)
    }

    /// For each row, its first cell and whether each of its cells is plain floor.
    pub fn rows(&self) -> impl Iterator<Item = (Ground, &[bool])> {
        (0..).map(|v| self.corner + Ground::new(0, v)).zip(self.plain.chunks(self.width))
    }

    pub fn portal_cells(&self) -> &[Ground] {
        &self.portal_cells
    }

    pub fn is_plain(&self, index: usize) -> bool {
        self.plain[index]
    }

    /// A bit for each direction in which the neighbour of a floor cell is plain floor.
    #[inline]
    pub fn plain_around(&self, index: usize) -> u8 {
        (0..8).fold(0, |bits, direction| {
            bits | u8::from(self.plain[self.ahead(index, direction, 1)]) << direction
        })
    }

    /// Whether a step is allowed and fires no portal.
    pub fn can_step(&self, index: usize, direction: Direction) -> bool {
        self.moves[index] & (1 << direction) != 0
    }

    /// How many steps in a row can be made along `+u` from a cell.
    pub fn steps_along_row(&self, index: usize) -> usize {
        self.moves[index..].iter().take_while(|&&moves| moves & 1 != 0).count()
    }

    /// The length of an allowed step.
    #[inline]
    pub fn step_length(&self, index: usize, direction: Direction) -> Length {
        let cost = |index: usize| self.costs.get(index).copied().unwrap_or(NORMAL_COST);
        weighted([STRAIGHT, DIAGONAL][direction % 2], cost(index), cost(self.ahead(index, direction, 1)))
    }

    /// The steps from a cell that fire no portal: the index that each leads to, and its length.
    #[inline]
    pub fn steps(&self, index: usize) -> impl Iterator<Item = (usize, Length)> {
        self.steps_in(index, self.moves[index])
    }

    /// A bit for each of the [`Self::steps`] from a floor cell that `is_wanted`.
    ///
    /// It asks about all eight neighbours, even walls, which is quicker than branching on each.
    #[inline]
    pub fn directions_where(&self, index: usize, is_wanted: impl Fn(usize, Length) -> bool) -> u8 {
        let mut bits = 0;
        for direction in 0..8 {
            let (next, length) = (self.ahead(index, direction, 1), self.step_length(index, direction));
            bits |= u8::from(is_wanted(next, length)) << direction;
        }
        bits & self.moves[index]
    }

    /// The steps from a cell in some allowed directions, given as a bit for each.
    #[inline]
    pub fn steps_in(&self, index: usize, directions: u8) -> impl Iterator<Item = (usize, Length)> {
        let mut remaining = directions;
        iter::from_fn(move || {
            let direction = (remaining != 0).then(|| remaining.trailing_zeros() as Direction)?;
            remaining &= remaining - 1;
            Some((self.ahead(index, direction, 1), self.step_length(index, direction)))
        })
    }
}

const STRAIGHT_DIRECTIONS: u8 = 0b0101_0101;

/// Given a bit for each open neighbour, the diagonal directions that have an open cell on both sides.
pub(in crate::nav) fn diagonals_with_room(open: u8) -> u8 {
    !STRAIGHT_DIRECTIONS & open.rotate_left(1) & open.rotate_right(1)
}
