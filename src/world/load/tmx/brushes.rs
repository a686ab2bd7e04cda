//! Turns the stack of tiles on each cell into a brush, and decides which tiles stand and which lie flat.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{
    MapBuilder, slices,
    stacks::{Stacks, Tile},
};
use crate::{
    iso::{Bounds, CELL_SIZE, Ground},
    world::{Brush, Part, Picture, Prop, PropId, limits, source::Span},
};

/// Heights up to this count as flat, to allow for rounding.
pub(super) const FLAT: f32 = 0.01;
/// A tile on a wall cell stands if it rises this far above the ground's tiles, in units of 32 px.
const STANDS_ON_WALL: f32 = 0.1;
/// The same for a floor cell. It is more, so that grass and stones stay under the hero's feet.
pub(super) const STANDS_ON_FLOOR: f32 = 0.75;

/// The brushes, and the index of each cell's brush.
pub(super) fn build(builder: &mut MapBuilder, stacks: &Stacks, span: Span) -> Option<(Vec<Brush>, Vec<u32>)> {
    let shape = builder.grid.shape;
    let ground_rise = stacks.ground_rise(&builder.forced);
    let taken = slices::stand_up(builder, stacks, span);
    let mut brushes = Vec::new();
    let mut known = FxHashMap::default();
    let mut cells = Vec::with_capacity(builder.forced.len());
    for (index, cell) in shape.cells().enumerate() {
        let is_wall = stacks.is_wall(index, builder.forced[index]);
        let (taken, flats) = (taken.get(&index), builder.flats.remove(&index));
        // Cells with the same tiles share a brush, unless one has lost a slice or gained a flat picture.
        let own = (taken.is_some() || flats.is_some()).then_some(index);
        let face = builder.ground.get(index).and_then(|ground| ground.face);
        let (brush, other_props) = match known.entry((stacks.id(index), is_wall, face, own)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let is_left = |tile: &&Tile| taken.is_none_or(|levels| !levels.contains(&tile.level));
                let mut stack: Vec<&Tile> = stacks.top_down(index).filter(is_left).collect();
                stack.reverse();
                builder.reader.count_pictures(stack.len() as u64, span)?;
                let (mut brush, other_props) = make_brush(builder, &stack, is_wall, ground_rise);
                brush.tiles.extend(flats.into_iter().flatten());
                brush.face = face
                    .or(brush.terrain.map(|terrain| builder.art.terrains[terrain].face))
                    .unwrap_or_default();
                brushes.push(brush);
                new.insert((brushes.len() - 1, other_props))
            }
        };
        cells.push(*brush as u32);
        builder.reader.count_pictures(other_props.len() as u64, span)?;
        for &(prop, shift) in &*other_props {
            builder.furnishings.props.push((
                prop,
                builder.grid.cell(shape.layout.ground(cell) + shift),
                span,
            ));
        }
    }
    Some((brushes, cells))
}

/// The brush for a stack. A brush holds one prop on its own cell, so any other props are returned beside it.
fn make_brush(
    builder: &mut MapBuilder,
    stack: &[&Tile],
    wall: bool,
    ground_rise: f32,
) -> (Brush, Vec<(PropId, Ground)>) {
    let mut brush = Brush { wall, ..Brush::default() };
    let mut standing = Vec::new();
    let (mut bottom, mut top) = (limits::HEIGHT, 0.0_f32);
    for (index, tile) in stack.iter().enumerate() {
        if tile.terrain.is_some() {
            // Terrain is opaque, and the game draws it first.
            brush.terrain = tile.terrain;
            brush.tiles.clear();
        }
        let Some(picture) = tile.picture else { continue };
        let above_ground = tile.silhouette.rise - ground_rise;
        // The lowest tile of a floor cell is what the hero walks on, however tall it is.
        let is_tall =
            if wall { above_ground > STANDS_ON_WALL } else { index > 0 && above_ground > STANDS_ON_FLOOR };
        // Whatever is painted over a standing tile, such as ivy on a wall, stands with it.
        if tile.height.map_or(is_tall || !standing.is_empty(), |height| height > FLAT) {
            // A layer's offset lifts a lintel or an upper storey off the ground.
            let lift = 1.0 - (picture.offset.y + picture.size.y) / CELL_SIZE.y;
            bottom = bottom.min(if tile.height.is_some() { 0.0 } else { lift.max(0.0) });
            top = top.max(tile.height.unwrap_or(tile.silhouette.rise).min(limits::HEIGHT));
            standing.push(picture);
        } else {
            brush.tiles.push((tile.level, picture));
        }
    }

    let mut props: Vec<_> = stack.iter().filter_map(|tile| tile.prop).collect();
    if !standing.is_empty() {
        let bottom = bottom.min(top - STANDS_ON_WALL).max(0.0);
        props.insert(0, (builder.add_prop(stacked_prop(&standing, bottom, top)), Ground::default()));
    }
    if let Some(own) = props.iter().position(|&(_, shift)| shift == Ground::default()) {
        brush.props.push(props.remove(own).0);
    }
    (brush, props)
}

/// A prop made of pictures that stand on one cell. Each gets a share of the height, so they are drawn in
/// order.
fn stacked_prop(pictures: &[Picture], bottom: f32, top: f32) -> Prop {
    let share = (top - bottom) / pictures.len() as f32;
    let part = |(index, &picture)| {
        let bottom = bottom + index as f32 * share;
        Part { bounds: Bounds::new([0.0, 0.0, bottom], [1.0, 1.0, bottom + share]), picture }
    };
    Prop { parts: pictures.iter().enumerate().map(part).collect(), ..Prop::default() }
}
