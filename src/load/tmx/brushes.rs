//! Turns the stack of tiles on each cell into a brush, and decides which tiles stand and which lie flat.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{
    MapBuilder, lifting,
    pieces::{self, Lift, Piece},
    piles::{FLAT, Pile, Piles},
    slices,
    stacks::{Stacks, Tile},
};
use crate::{
    iso::{Bounds, CELL_SIZE, Ground},
    limits,
    source::Span,
    world::{Brush, Prop, PropId, Rank},
};

/// A tile on a wall cell stands if it rises this far above the ground's tiles, in units of 32 px.
const STANDS_ON_WALL: f32 = 0.1;
/// The same for a floor cell. It is more, so that grass and stones stay under the hero's feet.
pub(super) const STANDS_ON_FLOOR: f32 = 0.75;

/// The brushes, and the index of each cell's brush.
pub(super) fn build(builder: &mut MapBuilder, stacks: &Stacks, span: Span) -> Option<(Vec<Brush>, Vec<u32>)> {
    let mut piles = pile_up(builder, stacks, span)?;
    lifting::lift_higher_layers(builder, &mut piles, span);
    let shape = builder.grid.shape;
    let (brushes, other_props): (Vec<_>, Vec<_>) =
        piles.distinct.into_iter().map(|pile| make_brush(builder, pile)).unzip();
    for (cell, &brush) in shape.cells().zip(&piles.cells) {
        for &(prop, shift, _) in &other_props[brush as usize] {
            builder.furnishings.props.push((
                prop,
                builder.grid.cell(shape.layout.ground(cell) + shift),
                span,
            ));
        }
    }
    Some((brushes, piles.cells))
}

fn pile_up(builder: &mut MapBuilder, stacks: &Stacks, span: Span) -> Option<Piles> {
    let shape = builder.grid.shape;
    let ground_rise = stacks.ground_rise(&builder.forced);
    let taken = slices::stand_up(builder, stacks, span);
    let (mut piles, mut known) = (Piles::default(), FxHashMap::default());
    for (index, cell) in shape.cells().enumerate() {
        let (is_wall, taken) = (stacks.is_wall(index, builder.forced[index]), taken.get(&index));
        let face = builder.ground.get(index).and_then(|ground| ground.face);
        // Cells with the same tiles share a pile, unless one has lost a slice.
        piles.cells.push(match known.entry((stacks.id(index), is_wall, face, taken.map(|_| index))) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let is_left = |tile: &&Tile| taken.is_none_or(|layers| !layers.contains(&tile.layer));
                let mut stack: Vec<&Tile> = stacks.top_down(index).filter(is_left).collect();
                stack.reverse();
                builder.reader.count_pictures(stack.len() as u64, span)?;
                piles.distinct.push(Pile { face, ..make_pile(&stack, is_wall, ground_rise) });
                *new.insert(piles.distinct.len() as u32 - 1)
            }
        });
        let pile = piles.on(index);
        let beside_the_brush = pile.props.len() - usize::from(pile.own_prop().is_some());
        builder.reader.count_pictures(beside_the_brush as u64, span)?;
        let props = pile.props.iter();
        builder
            .art_props
            .extend(props.map(|&(prop, shift, rank)| (prop, shape.layout.ground(cell) + shift, rank)));
    }
    Some(piles)
}

fn make_pile(stack: &[&Tile], wall: bool, ground_rise: f32) -> Pile {
    let mut pile = Pile { wall, ..Pile::default() };
    let (mut standing, mut bottom, mut top) = (0_u16, limits::HEIGHT, 0.0_f32);
    for (index, tile) in stack.iter().enumerate() {
        pile.props.extend(tile.prop.map(|(prop, shift)| (prop, shift, tile.rank())));
        if tile.terrain.is_some() {
            // Terrain is opaque, and the game draws it first.
            pile.terrain = tile.terrain;
            pile.pieces.retain(|piece| !piece.is_flat);
        }
        let Some(picture) = tile.picture else { continue };
        let above_ground = tile.silhouette.rise - ground_rise;
        // The lowest tile of a floor cell is what the hero walks on, however tall it is.
        let is_tall =
            if wall { above_ground > STANDS_ON_WALL } else { index > 0 && above_ground > STANDS_ON_FLOOR };
        // Whatever is painted over a standing tile, such as ivy on a wall, stands with it.
        let stands = tile.height.map_or(is_tall || standing > 0, |height| height > FLAT);
        if stands {
            // A layer's offset lifts a lintel or an upper storey off the ground.
            let lift = 1.0 - (picture.offset.y + picture.size.y) / CELL_SIZE.y;
            bottom = bottom.min(if tile.height.is_some() { 0.0 } else { lift.max(0.0) });
            top = top.max(tile.height.unwrap_or(tile.silhouette.rise).min(limits::HEIGHT));
            standing += 1;
        }
        pile.pieces.push(Piece {
            rank: tile.rank(),
            picture,
            bounds: Bounds::new([0.0; 3], [1.0, 1.0, tile.silhouette.rise.max(0.0)]),
            is_flat: !stands,
            lift: if index == 0 && !stands { Lift::Never } else { Lift::of_tile(tile.height) },
        });
    }

    // Each standing piece gets a share of the height, so they are drawn in order.
    let bottom = bottom.min(top - STANDS_ON_WALL).max(0.0);
    for (index, piece) in pile.pieces.iter_mut().filter(|piece| !piece.is_flat).enumerate() {
        let share = (top - bottom) / f32::from(standing);
        piece.bounds.min.z = bottom + index as f32 * share;
        piece.bounds.max.z = piece.bounds.min.z + share;
    }
    pile
}

impl Pile {
    /// The index of the prop that its brush can hold. A brush holds one prop, on its own cell, and standing
    /// pieces come first.
    fn own_prop(&self) -> Option<usize> {
        let own = self.props.iter().position(|&(_, shift, _)| shift == Ground::default());
        own.filter(|_| self.pieces.iter().all(|piece| piece.is_flat))
    }
}

/// The brush for a pile, and the props that it cannot hold.
fn make_brush(builder: &mut MapBuilder, mut pile: Pile) -> (Brush, Vec<(PropId, Ground, Rank)>) {
    let parts = pieces::parts(&pile.pieces);
    let prop = match pile.own_prop() {
        Some(own) => Some(pile.props.remove(own).0),
        None => (!parts.is_empty()).then(|| builder.add_prop(Prop { parts, ..Prop::default() })),
    };
    let flat = pile.pieces.iter().filter(|piece| piece.is_flat);
    let brush = Brush {
        terrain: pile.terrain,
        tiles: flat.map(|piece| (piece.rank, piece.picture)).collect(),
        props: prop.into_iter().collect(),
        wall: pile.wall,
        face: pile
            .face
            .or(pile.terrain.map(|terrain| builder.art.terrains[terrain].face))
            .unwrap_or_default(),
    };
    (brush, pile.props)
}
