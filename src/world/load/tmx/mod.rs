//! Reads a Tiled map. `docs/tiled.md` says what its parts mean to the game.
//!
//! `parse` reads the XML or JSON files into a `model`. Then, layer by layer, `stacks` collects the tiles
//! of each cell and `objects` places the rest. Last, `brushes` turns the stacks into what the game draws.

mod brushes;
mod grid;
mod model;
mod no_walls;
mod objects;
mod outline;
mod parse;
mod silhouette;
mod slices;
mod stacks;
#[cfg(test)]
mod tests;
mod tile;

use glam::{UVec2, Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::{
    map::{Furnishings, MapDraft},
    reader::Reader,
};
use crate::{
    iso::Cell,
    world::{
        Animation, Art, Beyond, Flip, ImageId, NORMAL_COST, Picture, Prop, PropId, limits,
        source::{FileRef, Span},
    },
};
pub(super) use silhouette::AlphaMasks;
use {
    grid::{Grid, back_corner},
    model::{Content, GroundProperties, Layer, Style},
    stacks::Stacks,
};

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
    let mut builder = MapBuilder {
        reader,
        art,
        grid,
        repeats_edges: map.repeats_edges,
        forced,
        ground: Vec::new(),
        flats: FxHashMap::default(),
        has_named_props: false,
        furnishings: Furnishings::default(),
    };
    let mut stacks = Stacks::new(builder.forced.len());
    for layer in &map.layers {
        match &layer.content {
            Content::Tiles(chunks) => stacks.add_layer(&mut builder, layer, chunks, &map.tilesets)?,
            Content::Image(None) => {}
            Content::Image(Some(image)) => builder.add_image_layer(layer, *image, map.image_origin),
            Content::Objects(objects) => {
                for object in objects {
                    objects::place(&mut builder, layer, object);
                }
            }
        }
    }
    for image in &map.images {
        match &image.loaded {
            Ok(id) => builder.art.images.get_mut(*id).is_used |= image.is_drawn.get(),
            Err(error) => tile::report_broken_image(&mut builder.reader.report, image, error),
        }
    }
    no_walls::warn(&mut builder, &map.layers, &stacks);
    let (brushes, cells) = brushes::build(&mut builder, &stacks, asked_at)?;
    let beyond = if map.repeats_edges { Beyond::Scenery } else { Beyond::Nothing };
    Some(MapDraft {
        shape,
        brushes,
        cells,
        costs: builder.ground.iter().map(|ground| ground.cost.unwrap_or(NORMAL_COST)).collect(),
        levels: builder.ground.iter().map(|ground| ground.level.unwrap_or(0)).collect(),
        beyond,
        furnishings: builder.furnishings,
    })
}

/// Collects a map's walls and objects while its layers are read.
struct MapBuilder<'a> {
    reader: &'a mut Reader,
    art: &'a mut Art,
    grid: Grid,
    repeats_edges: bool,
    /// For each cell, `Some(true)` if a collision layer or an object made it a wall, and `Some(false)` for
    /// floor.
    forced: Vec<Option<bool>>,
    /// For each cell, what the highest tile or shape says of its ground. Empty until any says something.
    ground: Vec<GroundProperties>,
    /// Flat tile objects and image layers, each with its level, by the index of the cell that holds them.
    flats: FxHashMap<usize, Vec<(u16, Picture)>>,
    /// Whether an object places a prop from an art file, which may be solid.
    has_named_props: bool,
    furnishings: Furnishings,
}

impl MapBuilder<'_> {
    /// Sets those properties of a cell's ground that `ground` has.
    fn set_ground(&mut self, index: usize, ground: GroundProperties) {
        if !ground.is_empty() {
            self.ground.resize(self.forced.len(), GroundProperties::default());
            self.ground[index] = ground.or(self.ground[index]);
        }
    }

    fn tinted(&mut self, picture: Picture, style: &Style) -> Picture {
        if style.tint == Vec3::ONE {
            return picture;
        }
        let tint = style.tint.to_array().map(|factor| (255.0 * factor).round() as u8);
        let tinted = |art: &mut Art, image| art.recoloured(image, |recolour| recolour.tint = Some(tint));
        let animation = picture.animation.map(|id| {
            let name = format!("{tint:?} {id:?}");
            self.art.animations.find(&name).unwrap_or_else(|| {
                let mut frames = self.art.animations[id].0.clone();
                for frame in &mut frames {
                    frame.image = tinted(self.art, frame.image);
                }
                self.art.animations.insert(&name, Animation(frames))
            })
        });
        Picture { image: tinted(self.art, picture.image), animation, ..picture }
    }

    /// Adds a picture that lies flat in its layer's place. Its offset is counted from the screen's origin.
    /// Returns false if no cell of the map is near enough to hold it.
    fn add_flat(&mut self, level: u16, picture: Picture) -> bool {
        let shape = self.grid.shape;
        let mut cell = shape.clamp(self.grid.cell_at(picture.offset + picture.size / 2.0));
        if self.repeats_edges {
            // Edge cells are repeated beyond the map, so the picture is kept off them.
            let (first, last) = (shape.first, shape.last());
            cell =
                Cell::new(cell.x.min(last.x - 1).max(first.x + 1), cell.y.min(last.y - 1).max(first.y + 1));
        }
        let picture = Picture { offset: picture.offset - back_corner(shape.layout.ground(cell)), ..picture };
        let Some(index) = shape.index(cell).filter(|_| tile::is_near(&picture)) else { return false };
        self.flats.entry(index).or_default().push((level, picture));
        true
    }

    fn add_image_layer(&mut self, layer: &Layer, image: ImageId, origin: Vec2) {
        let (pixels, style) = (self.art.images[image].size, &layer.style);
        let (offset, size) = (origin + style.offset, pixels.as_vec2() * self.grid.scale);
        let (corner, flip, opacity) = (UVec2::ZERO, Flip::default(), style.opacity);
        let picture = self
            .tinted(Picture { image, corner, pixels, offset, size, flip, opacity, animation: None }, style);
        if !style.is_collision && !self.add_flat(layer.level, picture) {
            let help =
                format!("it reaches past the limit of {} px from the map's nearest cell", limits::IMAGE_SIDE);
            self.reader.report.warn(layer.span, "this image layer is left out", help);
        }
    }

    /// Adds a prop made from the map's own pictures. Its name is not a valid id, so it cannot clash.
    fn add_prop(&mut self, prop: Prop) -> PropId {
        self.art.props.insert(&format!("(tile {})", self.art.props.len()), prop)
    }
}
