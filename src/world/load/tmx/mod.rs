//! Reads a Tiled map. `docs/tiled.md` says what its parts mean to the game.
//!
//! `parse` reads the XML or JSON files into a `model`. Then, layer by layer, `stacks` turns tiles into
//! brushes and `objects` places the rest.

mod grid;
mod model;
mod objects;
mod outline;
mod parse;
mod stacks;
#[cfg(test)]
mod tests;
mod tile;

use super::{
    map::{Furnishings, MapDraft},
    reader::Reader,
};
use crate::world::{
    Art, Beyond, Prop, PropId,
    source::{FileRef, Span},
};
use {grid::Grid, model::Content, stacks::Stacks};

/// Returns true if `file` has one of Tiled's extensions. [`read`] reports those that are not maps.
pub(super) fn is_tiled(file: &FileRef) -> bool {
    let extension = file.path().extension().unwrap_or_default();
    ["tmx", "xml", "tmj", "json", "tsx", "tsj", "tx", "tj", "world"]
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

pub(super) fn read(reader: &mut Reader, art: &mut Art, file: &FileRef, asked_at: Span) -> Option<MapDraft> {
    let map = parse::parse(reader, art, file, asked_at)?;
    let (grid, shape) = (map.grid, map.grid.shape);
    let forced = vec![None; shape.columns as usize * shape.rows as usize];
    let mut builder = MapBuilder { reader, art, grid, forced, furnishings: Furnishings::default() };
    let mut stacks = Stacks::new(builder.forced.len());
    for layer in &map.layers {
        match &layer.content {
            Content::Tiles(chunks) => stacks.add_layer(&mut builder, layer, chunks, &map.tilesets)?,
            Content::Objects(objects) => {
                for object in objects {
                    objects::place(&mut builder, layer, object);
                }
            }
        }
    }
    for image in &map.broken_images {
        tile::report_broken_image(&mut builder.reader.report, image);
    }
    let (brushes, cells) = stacks.into_brushes(&mut builder, asked_at)?;
    let beyond = if map.repeats_edges { Beyond::Scenery } else { Beyond::Nothing };
    Some(MapDraft { shape, brushes, cells, beyond, furnishings: builder.furnishings })
}

/// Collects a map's walls and objects while its layers are read.
struct MapBuilder<'a> {
    reader: &'a mut Reader,
    art: &'a mut Art,
    grid: Grid,
    /// For each cell, `Some(true)` if a collision layer or an object made it a wall, and `Some(false)` for floor.
    forced: Vec<Option<bool>>,
    furnishings: Furnishings,
}

impl MapBuilder<'_> {
    /// Adds a prop made from the map's own pictures. Its name is not a valid id, so it cannot clash.
    fn add_prop(&mut self, prop: Prop) -> PropId {
        self.art.props.insert(&format!("(tile {})", self.art.props.len()), prop)
    }
}
