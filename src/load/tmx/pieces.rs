//! A map's own pictures, from when each is found to stand or lie flat until they become props and brushes.

use glam::Vec2;

use crate::{
    iso::{Bounds, CELL_SIZE, Cell, unproject},
    source::Span,
    world::{Condition, Part, Picture, Rank},
};

/// A picture and its box, both counted from the back corner of a cell.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub rank: Rank,
    pub picture: Picture,
    /// For a flat picture, the box that it gets if it has to be lifted.
    pub bounds: Bounds,
    pub is_flat: bool,
    pub lift: Lift,
}

/// When a piece is lifted over what stands on a lower layer.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lift {
    /// The ground, and props from an art file.
    Never,
    /// An object, or a tile with a `height`. The designer has said where it is.
    IfMostlyHidden,
    IfOverlapped,
}

impl Lift {
    pub fn of_tile(height: Option<f32>) -> Self {
        if height.is_some() { Self::IfMostlyHidden } else { Self::IfOverlapped }
    }
}

impl Piece {
    /// A flat picture of any size. Its box is the smallest square of ground that holds it.
    pub fn flat(rank: Rank, picture: Picture, lift: Lift) -> Self {
        let middle = unproject(picture.offset + picture.size / 2.0);
        let side = (picture.size / CELL_SIZE).dot(Vec2::ONE);
        Self { rank, picture, bounds: Bounds::standing(middle, side, 0.0), is_flat: true, lift }
    }
}

/// The parts of a prop for the pieces that stand.
pub(super) fn parts(pieces: &[Piece]) -> Vec<Part> {
    let standing = pieces.iter().filter(|piece| !piece.is_flat);
    standing.map(|&Piece { bounds, picture, .. }| Part { bounds, picture }).collect()
}

/// A tile object, an image layer, or the slices of one tall thing. It has at most one flat piece.
pub(super) struct PlacedPieces {
    pub pieces: Vec<Piece>,
    pub at: Cell,
    pub condition: Condition,
    pub span: Span,
}
