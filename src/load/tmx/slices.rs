//! Finds tall things that are cut into tiles the size of a cell, such as a tree, and makes each one a prop.
//!
//! The tile on a wall cell is the foot. A tile beside or above it on screen belongs to the same thing if the
//! picture is cut on both sides of their shared edge.

use std::cmp::Reverse;

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::{
    MapBuilder,
    grid::back_corner,
    pieces::{Lift, Piece, PlacedPieces},
    silhouette::Side,
    stacks::{Stacks, Tile},
};
use crate::{
    iso::{Bounds, Ground},
    limits,
    source::Span,
    world::{Condition, Picture},
};

/// The step to each neighbour on screen, the side that faces it, and its side that faces back.
const NEIGHBOURS: [(Ground, Side, Side); 4] = [
    (Ground::new(-1, -1), Side::Top, Side::Bottom),
    (Ground::new(1, 1), Side::Bottom, Side::Top),
    (Ground::new(-1, 1), Side::Left, Side::Right),
    (Ground::new(1, -1), Side::Right, Side::Left),
];

/// How many tiles a thing may reach to either side of its foot. A longer row is a hedge or a cliff, with many
/// feet.
const MOST_COLUMNS: i32 = 3;

/// For each cell's index, the layers of its tiles that have become parts of props.
pub(super) type Taken = FxHashMap<usize, Vec<u16>>;

pub(super) fn stand_up(builder: &mut MapBuilder, stacks: &Stacks, span: Span) -> Taken {
    let shape = builder.grid.shape;
    let mut feet: Vec<(usize, Ground)> = (shape.cells().enumerate())
        .filter(|&(index, _)| stacks.is_wall(index, builder.forced[index]))
        .filter(|&(index, _)| slices_on(stacks, index).any(|tile| tile.is_cut(Side::Top)))
        .map(|(index, cell)| (index, shape.layout.ground(cell)))
        .collect();
    // A tree's crown may cover a wall cell behind it, so the feet in front claim their tiles first.
    feet.sort_by_key(|(_, foot)| Reverse(foot.u + foot.v));

    let mut taken = Taken::default();
    for (index, foot) in feet {
        let is_free =
            |taken: &Taken, index, tile: &Tile| taken.get(&index).is_none_or(|on| !on.contains(&tile.layer));
        let first =
            slices_on(stacks, index).find(|tile| tile.is_cut(Side::Top) && is_free(&taken, index, tile));
        let Some(first) = first else { continue };
        taken.entry(index).or_default().push(first.layer);
        let mut found = vec![(Ground::default(), first)];
        let mut next = 0;
        while let Some(&(from, tile)) = found.get(next) {
            next += 1;
            for (step, side, facing) in NEIGHBOURS {
                let to = from + step;
                let (column, row) = column_and_row(to);
                // Another wall cell on the foot's own row is the foot of something else.
                let is_near = column.abs() <= MOST_COLUMNS && (0..limits::HEIGHT as i32).contains(&row);
                let neighbour = shape.index(shape.layout.cell(foot + to)).filter(|&index| {
                    is_near && tile.is_cut(side) && (row > 0 || !stacks.is_wall(index, builder.forced[index]))
                });
                let Some(index) = neighbour else { continue };
                if let Some(other) = slices_on(stacks, index)
                    .find(|other| other.is_cut(facing) && is_free(&taken, index, other))
                {
                    taken.entry(index).or_default().push(other.layer);
                    found.push((to, other));
                }
            }
        }
        let pieces = found.iter().filter_map(|&(at, tile)| piece(at, tile)).collect();
        let at = shape.layout.cell(foot);
        builder.placements.push(PlacedPieces { pieces, at, condition: Condition::default(), span });
    }
    taken
}

/// The tiles of a cell that may be slices, from the top down. The lowest tile is the ground, so it is left
/// out.
fn slices_on(stacks: &Stacks, index: usize) -> impl Iterator<Item = &Tile> {
    stacks.above_ground(index).filter(|tile| tile.height.is_none())
}

/// How many tiles to the right and up on screen a cell is, given its offset `at` from the foot.
fn column_and_row(at: Ground) -> (i32, i32) {
    ((at.u - at.v) / 2, -(at.u + at.v) / 2)
}

/// The piece for the slice at the offset `at` from the foot. Its box is above the cell that is in the
/// slice's screen column and the foot's screen row.
fn piece(at: Ground, tile: &Tile) -> Option<Piece> {
    let (picture, (column, row)) = (tile.picture?, column_and_row(at));
    let corner = Vec2::new(column as f32, -column as f32);
    Some(Piece {
        rank: tile.rank(),
        picture: Picture { offset: picture.offset + back_corner(at), ..picture },
        bounds: Bounds::new(corner.extend(row as f32), (corner + 1.0).extend(row as f32 + 1.0)),
        is_flat: false,
        lift: Lift::IfMostlyHidden,
    })
}
