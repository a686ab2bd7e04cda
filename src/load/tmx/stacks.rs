//! Collects the tiles on each cell. Cells with the same tiles on every layer share one stack.

use std::{collections::hash_map::Entry, iter};

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::{
    GroundProperties, MapBuilder,
    grid::nearest_corner,
    model::{Layer, TileRef, Tilesets},
    properties::{GROUND, Key},
    silhouette::{Side, Silhouette},
    tile,
};
use crate::{
    iso::{Ground, MapShape},
    world::{Picture, PropId, Rank, TerrainId},
};

/// The properties that a painted tile may use, besides [`GROUND`] and its origin.
const PAINTED: &[Key] = &[Key::Wall, Key::Terrain, Key::Prop, Key::Height];

/// What one tile means on one layer.
#[derive(Clone, Copy, Default)]
pub(super) struct Tile {
    pub layer: u16,
    pub terrain: Option<TerrainId>,
    /// A prop, and how far from the tile's cell it stands.
    pub prop: Option<(PropId, Ground)>,
    pub picture: Option<Picture>,
    pub silhouette: Silhouette,
    pub wall: Option<bool>,
    pub height: Option<f32>,
    pub ground: GroundProperties,
    /// How many cells it is drawn on.
    pub uses: u64,
}

impl Tile {
    pub fn rank(&self) -> Rank {
        Rank { layer: self.layer, object: 0 }
    }

    pub fn is_cut(&self, side: Side) -> bool {
        self.silhouette.cuts[side as usize]
    }
}

/// A tile on top of a shorter stack. The numbers are indices into the lists of [`Stacks`].
#[derive(Clone, Copy, Default)]
struct Stack {
    below: u32,
    tile: u32,
    lowest_tile: u32,
    /// From the highest tile that says whether the cell is a wall.
    wall: Option<bool>,
}

/// The index of the stack that has no tiles.
const EMPTY: u32 = 0;

pub(super) struct Stacks {
    /// In the order of their layers.
    pub tiles: Vec<Tile>,
    known: Vec<Stack>,
    /// The stack on each cell, row by row.
    cells: Vec<u32>,
}

impl Stacks {
    pub fn new(cells: usize) -> Self {
        Self { tiles: Vec::new(), known: vec![Stack::default()], cells: vec![EMPTY; cells] }
    }

    /// Adds a layer on top of the earlier ones.
    pub fn add_layer(
        &mut self,
        builder: &mut MapBuilder,
        layer: &Layer,
        chunks: &[(MapShape, Vec<u32>)],
        tilesets: &Tilesets,
    ) -> Option<()> {
        // A hidden layer is not drawn. It may still mark walls, or give the ground its levels and costs.
        let style = &layer.style;
        builder.usage.record(
            &style.properties,
            "a tile layer",
            &[PAINTED, GROUND, style.properties.origin_keys()],
        );
        let marks_walls = style.is_collision || (!style.is_visible && style.properties.has_any(&[Key::Wall]));
        if !style.is_visible && !marks_walls && !style.properties.has_any(GROUND) {
            return Some(());
        }
        let shape = builder.grid.shape;
        let mut tiles = FxHashMap::default();
        let mut stacks = FxHashMap::default();
        let painted =
            chunks.iter().flat_map(|(area, gids)| area.cells().zip(gids)).filter(|&(_, &gid)| gid != 0);
        for (index, &gid) in painted.filter_map(|(cell, gid)| Some((shape.index(cell)?, gid))) {
            let (tile, is_drawn) = match tiles.entry(gid) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    let Some(tile_ref) = tilesets.tile(gid) else { continue };
                    builder.reader.count_pictures(1, layer.span)?;
                    let is_drawn = style.is_visible && !(style.is_collision && tile_ref.tileset.is_markers);
                    self.tiles.push(resolve(builder, layer, &tile_ref, is_drawn));
                    *new.insert((self.tiles.len() as u32 - 1, is_drawn))
                }
            };
            builder.set_ground(index, self.tiles[tile as usize].ground);
            if marks_walls {
                builder.forced[index] = self.tiles[tile as usize].wall.or(Some(true));
            }
            if !is_drawn {
                continue;
            }
            self.tiles[tile as usize].uses += 1;
            let below = self.cells[index];
            self.cells[index] = *stacks.entry((below, tile)).or_insert_with(|| {
                let under = self.known[below as usize];
                let lowest_tile = if below == EMPTY { tile } else { under.lowest_tile };
                let wall = self.tiles[tile as usize].wall.or(under.wall);
                self.known.push(Stack { below, tile, lowest_tile, wall });
                self.known.len() as u32 - 1
            });
        }
        Some(())
    }

    /// A number that is the same for cells with the same tiles.
    pub fn id(&self, cell: usize) -> u32 {
        self.cells[cell]
    }

    pub fn is_wall(&self, cell: usize, forced: Option<bool>) -> bool {
        forced.or(self.known[self.cells[cell] as usize].wall).unwrap_or(self.cells[cell] == EMPTY)
    }

    pub fn top_down(&self, cell: usize) -> impl Iterator<Item = &Tile> {
        self.descend(cell).map(|stack| &self.tiles[stack.tile as usize])
    }

    /// Like [`Self::top_down`], without the lowest tile.
    pub fn above_ground(&self, cell: usize) -> impl Iterator<Item = &Tile> {
        self.descend(cell).filter(|stack| stack.below != EMPTY).map(|stack| &self.tiles[stack.tile as usize])
    }

    fn descend(&self, cell: usize) -> impl Iterator<Item = Stack> {
        let get = |id: u32| (id != EMPTY).then(|| self.known[id as usize]);
        iter::successors(get(self.cells[cell]), move |stack| get(stack.below))
    }

    /// The median rise of the floor cells' lowest tiles. It is above 0 where the ground is made of cubes.
    pub fn ground_rise(&self, forced: &[Option<bool>]) -> f32 {
        let mut counts: Vec<_> = self.tiles.iter().map(|tile| (tile.silhouette.rise, 0_u64)).collect();
        for (cell, &id) in self.cells.iter().enumerate() {
            if id != EMPTY && !self.is_wall(cell, forced[cell]) {
                counts[self.known[id as usize].lowest_tile as usize].1 += 1;
            }
        }
        counts.retain(|&(_, count)| count > 0);
        counts.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut left = counts.iter().map(|&(_, count)| count).sum::<u64>().div_ceil(2);
        let median = counts.into_iter().find(|&(_, count)| {
            left = left.saturating_sub(count);
            left == 0
        });
        median.map_or(0.0, |(rise, _)| rise.max(0.0))
    }
}

fn resolve(builder: &mut MapBuilder, layer: &Layer, tile_ref: &TileRef, is_drawn: bool) -> Tile {
    let own = tile_ref.properties();
    let (what, used) = if own.has_any(&[Key::Terrain, Key::Prop]) {
        ("a painted terrain or prop", &[Key::Wall, Key::Terrain, Key::Prop][..])
    } else {
        ("a painted tile", PAINTED)
    };
    builder.usage.record(&own, what, &[used, GROUND, own.origin_keys()]);
    let properties = own.or(&layer.style.properties);
    let mut tile = Tile {
        layer: layer.position,
        wall: properties.switch(Key::Wall),
        height: properties.number(Key::Height),
        ground: properties.ground(),
        ..Tile::default()
    };
    if !is_drawn {
        return tile;
    }
    // On a collision layer, even a terrain that is not solid makes a wall.
    tile.wall = tile.wall.or(layer.style.is_collision.then_some(true));
    if ["trigger", "character", "object", "spawn"].contains(&tile_ref.class()) {
        let message = format!("a tile of the class `{}` is only a picture on a tile layer", tile_ref.class());
        builder.reader.report.warn(layer.span, message, "place it on an object layer".to_owned());
    }
    let picture = tile_ref.on_cell(builder.grid.scale, &layer.style);
    let picture = picture.and_then(|picture| tile::check_distance(builder.reader, picture, layer.span));

    if let Some(name) = properties.name(Key::Terrain) {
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
    if let Some(name) = properties.name(Key::Prop) {
        let mut shift = Ground::default();
        if let Some((picture, origin)) = picture.zip(properties.origin()) {
            tile::warn_if_altered(builder.reader, &picture, builder.grid.scale, layer.span);
            shift = nearest_corner(tile::locate(&picture, origin));
        }
        tile.prop = builder.reader.find(&builder.art.props, name, "prop").map(|prop| (prop, shift));
    }
    tile.wall = tile.wall.or(tile_ref.wall_by_shape());
    if let Some(picture) = picture.filter(|_| !properties.has_any(&[Key::Terrain, Key::Prop])) {
        tile.silhouette = builder.reader.alpha_masks.of(builder.art, picture).silhouette();
        tile.picture = Some(builder.tinted(picture, &layer.style));
    }
    tile
}
