//! What is on each cell of a Tiled map, before it becomes a brush.

use rustc_hash::FxHashMap;

use super::pieces::Piece;
use crate::{
    iso::Ground,
    world::{Face, PropId, Rank, TerrainId},
};

/// Heights up to this count as flat, to allow for rounding.
pub(super) const FLAT: f32 = 0.01;

/// What is on a cell, before it becomes a brush.
#[derive(Clone, Default)]
pub(super) struct Pile {
    pub pieces: Vec<Piece>,
    /// Each prop from an art file, and how far from the cell it stands.
    pub props: Vec<(PropId, Ground, Rank)>,
    pub terrain: Option<TerrainId>,
    pub wall: bool,
    pub face: Option<Face>,
}

/// The pile on each cell. Cells that are alike share one.
#[derive(Default)]
pub(super) struct Piles {
    pub distinct: Vec<Pile>,
    pub cells: Vec<u32>,
    /// Remembers each replacement: from a pile, the index of a piece, and the bits of its new bottom and top, to the
    /// new pile.
    replaced: FxHashMap<(u32, usize, [u32; 2]), u32>,
}

impl Piles {
    pub fn on(&self, cell: usize) -> &Pile {
        &self.distinct[self.cells[cell] as usize]
    }

    /// Replaces a piece with a lifted one, on this cell only.
    pub fn replace(&mut self, cell: usize, index: usize, piece: Piece) {
        let (old, heights) = (self.cells[cell], [piece.bounds.min.z, piece.bounds.max.z].map(f32::to_bits));
        self.cells[cell] = *self.replaced.entry((old, index, heights)).or_insert_with(|| {
            let mut pile = self.distinct[old as usize].clone();
            pile.pieces[index] = piece;
            self.distinct.push(pile);
            self.distinct.len() as u32 - 1
        });
    }
}
