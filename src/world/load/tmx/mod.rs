//! Reads a Tiled map. `docs/tiled.md` says what its parts mean to the game.
//!
//! `validate` checks the files and gives the `tiled` crate a clean copy to parse. The result is then
//! read layer by layer: `stacks` turns tiles into brushes, and `objects` places the rest.

mod grid;
mod layers;
mod objects;
mod outline;
mod properties;
mod stacks;
#[cfg(test)]
mod tests;
mod tile;
mod validate;

use tiled::LayerType;

use super::{
    map::{Furnishings, MapDraft},
    reader::Reader,
};
use crate::world::{
    Art, Beyond, Prop, PropId,
    source::{FileRef, Span},
};
use {grid::Grid, properties::Locations, stacks::Stacks};

/// Returns true if `file` has one of Tiled's extensions. [`read`] reports those that are not maps.
pub(super) fn is_tiled(file: &FileRef) -> bool {
    let extension = file.path().extension().unwrap_or_default();
    ["tmx", "xml", "tmj", "json", "tsx", "tx", "world"]
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

pub(super) fn read(reader: &mut Reader, art: &mut Art, file: &FileRef, asked_at: Span) -> Option<MapDraft> {
    let validate::Validated { map, shape, locations } = validate::load(reader, art, file, asked_at)?;
    let mut builder = MapBuilder {
        reader,
        art,
        locations: &locations,
        grid: Grid::new(&map, shape),
        forced: vec![None; shape.columns as usize * shape.rows as usize],
        furnishings: Furnishings::default(),
    };
    let mut stacks = Stacks::new(builder.forced.len());
    for layer in layers::flatten(&map, &locations, &builder.grid) {
        match layer.content {
            LayerType::Tiles(ref tiles) => stacks.add_layer(&mut builder, &layer, tiles)?,
            LayerType::Objects(objects) => {
                for object in objects.objects() {
                    objects::place(&mut builder, &layer, &object);
                }
            }
            LayerType::Image(_) | LayerType::Group(_) => {}
        }
    }
    let (brushes, cells) = stacks.into_brushes(&mut builder, asked_at)?;
    let beyond = match locations.property(&map.properties, "beyond") {
        Some(word) if word.eq_ignore_ascii_case("scenery") => Beyond::Scenery,
        _ => Beyond::Nothing,
    };
    Some(MapDraft {
        shape,
        brushes,
        cells,
        costs: Vec::new(),
        levels: Vec::new(),
        beyond,
        furnishings: builder.furnishings,
    })
}

/// Collects a map's walls and objects while its layers are read.
struct MapBuilder<'a> {
    reader: &'a mut Reader,
    art: &'a mut Art,
    locations: &'a Locations,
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
