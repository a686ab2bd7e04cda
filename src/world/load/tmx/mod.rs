//! Reads a Tiled map. `docs/tiled.md` says what its parts mean to the game.
//!
//! `vet` checks the files and hands the `tiled` crate a clean copy of them. What that crate makes of
//! it is then read layer by layer: `stacks` turns tiles into brushes, and `objects` places the rest.

mod grid;
mod layers;
mod objects;
mod outline;
mod stacks;
mod stamp;
#[cfg(test)]
mod tests;
mod traits;
mod vet;

use tiled::LayerType;

use super::{
    map::{Furnishings, MapDraft},
    reader::Reader,
};
use crate::world::{
    Art, Beyond, Prop, PropId,
    source::{FileRef, Span},
};
use {grid::Grid, stacks::Stacks, traits::Notes};

/// Whether `file` is one of Tiled's, by its name. Those that are not maps get advice from [`read`].
pub(super) fn is_tiled(file: &FileRef) -> bool {
    let extension = file.path().extension().unwrap_or_default();
    ["tmx", "xml", "tmj", "json", "tsx", "tx", "world"]
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

pub(super) fn read(reader: &mut Reader, art: &mut Art, file: &FileRef, asked_at: Span) -> Option<MapDraft> {
    let vet::Vetted { map, shape, notes } = vet::load(reader, art, file, asked_at)?;
    let mut site = Site {
        reader,
        art,
        notes: &notes,
        grid: Grid::new(&map, shape),
        forced: vec![None; shape.columns as usize * shape.rows as usize],
        furnishings: Furnishings::default(),
    };
    let mut stacks = Stacks::new(site.forced.len());
    for layer in layers::flatten(&map, &notes, &site.grid) {
        match layer.content {
            LayerType::Tiles(ref tiles) => stacks.lay(&mut site, &layer, tiles)?,
            LayerType::Objects(objects) => {
                for object in objects.objects() {
                    objects::place(&mut site, &layer, &object);
                }
            }
            LayerType::Image(_) | LayerType::Group(_) => {}
        }
    }
    let (brushes, cells) = stacks.into_brushes(&mut site, asked_at)?;
    let beyond = match notes.property(&map.properties, "beyond") {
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
        furnishings: site.furnishings,
    })
}

/// A map while its layers are being read.
struct Site<'a> {
    reader: &'a mut Reader,
    art: &'a mut Art,
    notes: &'a Notes,
    grid: Grid,
    /// For each cell, whether a collision layer or an object has made it a wall or floor.
    forced: Vec<Option<bool>>,
    furnishings: Furnishings,
}

impl Site<'_> {
    /// Adds a prop made from the map's own pictures, under a name that no file can use as an id.
    fn add_prop(&mut self, prop: Prop) -> PropId {
        self.art.props.insert(&format!("(tile {})", self.art.props.len()), prop)
    }
}
