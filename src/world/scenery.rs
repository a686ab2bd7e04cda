//! What is drawn on a map. It is stored by cell and by chunk, so the view can look up only the part on
//! screen.

use std::collections::BTreeSet;

use glam::Vec2;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::{Art, Conditional, Face, ImageKey, Picture, PropId, TerrainId};
use crate::iso::{Bounds, Ground, MapShape, project};

/// A square of ground cells. Scenery and characters are spawned and despawned a chunk at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Chunk(pub Ground);

impl Chunk {
    pub const SIDE: u32 = 8;
    pub const CELLS: usize = (Self::SIDE * Self::SIDE) as usize;

    pub fn containing(cell: Ground) -> Self {
        let side = Self::SIDE as i32;
        Self(Ground::new(cell.u.div_euclid(side), cell.v.div_euclid(side)))
    }

    /// The position of a cell among the [`cells`](Self::cells) of its chunk.
    pub fn index_of(cell: Ground) -> usize {
        let side = Self::SIDE as i32;
        (cell.v.rem_euclid(side) * side + cell.u.rem_euclid(side)) as usize
    }

    /// Its back corner.
    pub fn first(self) -> Ground {
        Ground::new(self.0.u * Self::SIDE as i32, self.0.v * Self::SIDE as i32)
    }

    pub fn cells(self) -> impl Iterator<Item = Ground> {
        self.first().rectangle(Self::SIDE, Self::SIDE)
    }

    /// Every chunk that holds a cell of the rectangle from `min` to `max`, both included.
    pub fn covering(min: Ground, max: Ground) -> impl Iterator<Item = Self> {
        let (min, max) = (Self::containing(min).0, Self::containing(max).0);
        (min.v..=max.v).flat_map(move |v| (min.u..=max.u).map(move |u| Self(Ground::new(u, v))))
    }
}

/// A picture's place in the order in which Tiled draws a map. A higher rank covers a lower one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    pub layer: u16,
    /// An object's place within its layer. It is 0 for all the tiles of a tile layer.
    pub object: u32,
}

/// What one character of a legend, or one stack of Tiled's tiles, puts on a cell.
#[derive(Debug, Default)]
pub(crate) struct Brush {
    pub terrain: Option<TerrainId>,
    /// Pictures that lie flat over the terrain, from the bottom up.
    pub tiles: Vec<(Rank, Picture)>,
    /// Each cell gets one of these props, chosen by [`Self::prop_at`].
    pub props: Vec<PropId>,
    pub wall: bool,
    pub face: Face,
}

impl Brush {
    /// Picks one of `props` at random, seeded by the cell, so that a cell always gets the same one.
    pub fn prop_at(&self, cell: Ground) -> Option<PropId> {
        if self.props.is_empty() {
            return None;
        }
        let seed =
            (u64::from(cell.u as u32) << 32 | u64::from(cell.v as u32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Some(self.props[fastrand::Rng::with_seed(seed).u32(..self.props.len() as u32) as usize])
    }
}

/// What is drawn past a map's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Beyond {
    /// The outermost cells are repeated outwards without end.
    Scenery,
    Nothing,
}

/// The light in a scene.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Mood {
    #[default]
    Day,
    Dusk,
    Night,
    Indoors,
    Cave,
    /// Grey and cold, out of doors.
    Gloom,
    Underwater,
}

/// A plain coloured box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub bounds: Bounds,
    pub colour: [u8; 3],
}

/// The props and blocks that a map's lists place in one chunk.
#[derive(Debug, Default)]
pub(crate) struct Placed {
    pub props: Vec<(PropId, Ground)>,
    pub conditional_props: Vec<Conditional<(PropId, Ground)>>,
    /// Each block that covers some of the chunk, cut down to that part.
    pub blocks: Vec<Block>,
}

#[derive(Debug)]
pub(crate) struct Scenery {
    pub brushes: Vec<Brush>,
    /// An index into `brushes` for each of the map's cells, row by row.
    pub cells: Vec<u32>,
    pub beyond: Beyond,
    pub placed: FxHashMap<Chunk, Placed>,
    /// The rank of each prop with a decal that a Tiled map places.
    pub decal_ranks: FxHashMap<(PropId, Ground), Rank>,
    /// How far up and left, and down and right, any picture lies from its cell, in screen pixels.
    pub spread: (Vec2, Vec2),
    /// Every image that this scenery uses.
    pub images: BTreeSet<ImageKey>,
}

impl Scenery {
    pub fn brush(&self, shape: &MapShape, ground: Ground) -> Option<&Brush> {
        let cell = shape.layout.cell(ground);
        let cell = if self.beyond == Beyond::Scenery { shape.clamp(cell) } else { cell };
        Some(&self.brushes[self.cells[shape.index(cell)?] as usize])
    }

    /// A decal that Tiled did not place lies over every layer.
    #[cfg(any(test, feature = "game"))]
    pub fn decal_rank(&self, prop: PropId, at: Ground) -> Rank {
        self.decal_ranks.get(&(prop, at)).copied().unwrap_or(Rank { layer: u16::MAX, object: 0 })
    }

    /// Computes `spread` and `images`. Call it after everything has been placed.
    pub fn survey(&mut self, art: &Art, other_props: &[PropId]) {
        let placed = self.placed.values().flat_map(|placed| &placed.props).map(|&(prop, _)| prop);
        let conditional = self.placed.values().flat_map(|placed| &placed.conditional_props);
        let placed = placed.chain(conditional.map(|it| it.value.0)).chain(other_props.iter().copied());
        let props = self.brushes.iter().flat_map(|brush| brush.props.iter().copied()).chain(placed);
        let tiles = self.brushes.iter().flat_map(|brush| &brush.tiles).map(|(_, picture)| picture);
        let pictures = props.flat_map(|prop| art.props[prop].pictures()).chain(tiles);
        self.images = pictures.clone().flat_map(|picture| picture.images(art)).collect();
        let blocks = self.placed.values().flat_map(|placed| &placed.blocks);
        self.spread = pictures
            .flat_map(|picture| [picture.offset, picture.offset + picture.size])
            .chain(blocks.map(|block| project(block.bounds.max.with_x(0.0).with_y(0.0))))
            .fold((Vec2::ZERO, Vec2::ZERO), |(min, max), point| (min.min(point), max.max(point)));
    }
}
