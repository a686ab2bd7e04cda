//! Turns the tiles on each cell into a brush. Cells with the same stack of tiles share one.

use std::collections::hash_map::Entry;

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::{
    MapBuilder,
    grid::nearest_corner,
    model::{Layer, TileRef, Tilesets},
    tile,
};
use crate::{
    iso::{Bounds, CELL_SIZE, Ground, MapShape},
    world::{Brush, Part, Picture, Prop, PropId, TerrainId, limits, source::Span},
};

/// What one tile means on one layer.
#[derive(Clone, Copy, Default)]
struct Tile {
    level: u16,
    terrain: Option<TerrainId>,
    /// A prop, and how far from the tile's cell it stands.
    prop: Option<(PropId, Ground)>,
    picture: Option<Picture>,
    wall: Option<bool>,
    height: Option<f32>,
}

/// A tile on top of a shorter stack. Both fields are indices into the lists of [`Stacks`].
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Stack {
    below: u32,
    tile: u32,
}

pub(super) struct Stacks {
    tiles: Vec<Tile>,
    /// The first is the empty stack.
    known: Vec<Stack>,
    /// The stack on each cell, row by row.
    cells: Vec<u32>,
}

impl Stacks {
    pub fn new(cells: usize) -> Self {
        Self { tiles: Vec::new(), known: vec![Stack::default()], cells: vec![0; cells] }
    }

    /// Adds a layer on top of the earlier ones.
    pub fn add_layer(
        &mut self,
        builder: &mut MapBuilder,
        layer: &Layer,
        chunks: &[(MapShape, Vec<u32>)],
        tilesets: &Tilesets,
    ) -> Option<()> {
        // A hidden layer is left out, unless it is there to mark walls.
        let marks_only = layer.style.is_collision || !layer.style.is_visible;
        if marks_only && !layer.style.is_collision && layer.style.properties.wall.is_none() {
            return Some(());
        }
        let shape = builder.grid.shape;
        let mut tiles = FxHashMap::default();
        let mut stacks = FxHashMap::default();
        let painted =
            chunks.iter().flat_map(|(area, gids)| area.cells().zip(gids)).filter(|&(_, &gid)| gid != 0);
        for (index, &gid) in painted.filter_map(|(cell, gid)| Some((shape.index(cell)?, gid))) {
            let tile = match tiles.entry(gid) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    let Some(tile_ref) = tilesets.tile(gid) else { continue };
                    builder.reader.count_pictures(1, layer.span)?;
                    self.tiles.push(resolve(builder, layer, &tile_ref, marks_only));
                    *new.insert(self.tiles.len() as u32 - 1)
                }
            };
            if marks_only {
                builder.forced[index] = self.tiles[tile as usize].wall.or(Some(true));
                continue;
            }
            let stack = Stack { below: self.cells[index], tile };
            self.cells[index] = *stacks.entry(stack).or_insert_with(|| {
                self.known.push(stack);
                self.known.len() as u32 - 1
            });
        }
        Some(())
    }

    /// The brushes, and the index of each cell's.
    pub fn into_brushes(self, builder: &mut MapBuilder, span: Span) -> Option<(Vec<Brush>, Vec<u32>)> {
        let shape = builder.grid.shape;
        let mut brushes = Vec::new();
        let mut known = FxHashMap::default();
        let mut cells = Vec::with_capacity(self.cells.len());
        for (index, cell) in shape.cells().enumerate() {
            let (top, forced) = (self.cells[index], builder.forced[index]);
            let (brush, other_props) = match known.entry((top, forced)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let stack = self.bottom_up(top);
                    builder.reader.count_pictures(stack.len() as u64, span)?;
                    let (brush, other_props) = make_brush(builder, &stack, forced);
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

    fn bottom_up(&self, mut top: u32) -> Vec<Tile> {
        let mut tiles = Vec::new();
        while top != 0 {
            let Stack { below, tile } = self.known[top as usize];
            tiles.push(self.tiles[tile as usize]);
            top = below;
        }
        tiles.reverse();
        tiles
    }
}

fn resolve(builder: &mut MapBuilder, layer: &Layer, tile_ref: &TileRef, marks_only: bool) -> Tile {
    let properties = tile_ref.properties().or(&layer.style.properties);
    let mut tile =
        Tile { level: layer.level, wall: properties.wall, height: properties.height, ..Tile::default() };
    if marks_only {
        return tile;
    }
    if ["trigger", "character", "object", "spawn"].contains(&tile_ref.class()) {
        let message = format!("a tile of the class `{}` is only a picture on a tile layer", tile_ref.class());
        builder.reader.report.warn(layer.span, message, "place it on an object layer".to_owned());
    }
    let frame = if tile_ref.tileset.fits_grid {
        CELL_SIZE / builder.grid.scale
    } else {
        tile_ref.pixels().unwrap_or_default()
    };
    let bottom_left = CELL_SIZE * Vec2::new(-0.5, 1.0) + layer.style.offset;
    let picture = tile_ref.fitted(bottom_left, frame, builder.grid.scale, layer.style.opacity);
    let picture = picture.and_then(|picture| tile::check_distance(builder.reader, picture, layer.span));

    if let Some(name) = &properties.terrain {
        tile.terrain = builder.reader.find(&builder.art.terrains, name, "terrain");
        tile.wall = tile.wall.or(tile.terrain.map(|terrain| builder.art.terrains[terrain].solid));
        if layer.style.offset != Vec2::ZERO || layer.style.opacity < 1.0 {
            let help = "the game draws terrain opaque, on its own cell; move it to a plain layer".to_owned();
            builder.reader.report.warn(
                layer.span,
                "this layer has terrain on it, and an offset or opacity",
                help,
            );
        }
    }
    if let Some(name) = &properties.prop {
        let mut shift = Ground::default();
        if let Some((picture, origin)) = picture.zip(properties.origin()) {
            tile::warn_if_altered(builder.reader, &picture, builder.grid.scale, layer.span);
            shift = nearest_corner(tile::locate(&picture, origin));
        }
        tile.prop = builder.reader.find(&builder.art.props, name, "prop").map(|prop| (prop, shift));
    }
    if properties.terrain.is_none() && properties.prop.is_none() {
        tile.picture = picture;
    }
    tile
}

/// The brush for a stack. A brush holds one prop on its own cell, so any other props are returned beside it.
fn make_brush(
    builder: &mut MapBuilder,
    stack: &[Tile],
    forced: Option<bool>,
) -> (Brush, Vec<(PropId, Ground)>) {
    let wall = forced.or_else(|| stack.iter().rev().find_map(|tile| tile.wall)).unwrap_or(stack.is_empty());
    let mut brush = Brush { wall, ..Brush::default() };
    let mut standing = Vec::new();
    let mut height = 0.0_f32;
    for tile in stack {
        if tile.terrain.is_some() {
            // Terrain is opaque, and the game draws it first.
            brush.terrain = tile.terrain;
            brush.tiles.clear();
        }
        let Some(picture) = tile.picture else { continue };
        let rise = (-picture.offset.y / CELL_SIZE.y).min(limits::HEIGHT);
        let own_height = tile.height.unwrap_or(if wall { rise } else { 0.0 });
        // Whatever is painted over a standing tile, such as ivy on a wall, stands with it.
        if own_height > FLAT || (!standing.is_empty() && tile.height.is_none()) {
            height = height.max(own_height);
            standing.push(picture);
        } else {
            brush.tiles.push((tile.level, picture));
        }
    }

    let mut props: Vec<_> = stack.iter().filter_map(|tile| tile.prop).collect();
    if !standing.is_empty() {
        props.insert(0, (builder.add_prop(stacked_prop(&standing, height)), Ground::default()));
    }
    if let Some(own) = props.iter().position(|&(_, shift)| shift == Ground::default()) {
        brush.props.push(props.remove(own).0);
    }
    (brush, props)
}

/// Heights up to this count as flat, to allow for rounding.
pub(super) const FLAT: f32 = 0.01;

/// A prop made of pictures that stand on one cell. Each gets a slice of the height, so they are drawn in order.
fn stacked_prop(pictures: &[Picture], height: f32) -> Prop {
    let storey = height / pictures.len() as f32;
    let part = |(index, &picture)| {
        let bottom = index as f32 * storey;
        Part { bounds: Bounds::new([0.0, 0.0, bottom], [1.0, 1.0, bottom + storey]), picture }
    };
    Prop { parts: pictures.iter().enumerate().map(part).collect(), ..Prop::default() }
}
