//! Reads a Tiled map. `docs/tiled.md` says what its parts mean to the game.
//!
//! `parse` reads the XML or JSON files into a `model`. Then, layer by layer, `stacks` collects the tiles
//! of each cell and `objects` places the rest. Last, `brushes` turns the stacks into what the game
//! draws, once `lifting` has put each layer over those below it.

mod brushes;
mod collision;
mod grid;
mod lifting;
mod model;
mod no_walls;
mod objects;
mod outline;
mod parse;
mod pieces;
mod piles;
mod project;
mod properties;
mod silhouette;
mod slices;
mod stacks;
#[cfg(test)]
mod tests;
mod tile;

use glam::{UVec2, Vec2, Vec3};

use super::{
    map::{Furnishings, MapDraft},
    reader::Reader,
};
use crate::{
    iso::{Cell, Ground},
    limits,
    source::{FileRef, Span},
    world::{Animation, Art, Beyond, Condition, Flip, ImageId, NORMAL_COST, Picture, Prop, PropId, Rank},
};
use grid::{Grid, back_corner};
use model::{Content, Layer, Style};
use pieces::{Lift, Piece, PlacedPieces};
pub(crate) use project::tiled_project;
use properties::{GroundProperties, Key, Usage};
pub(super) use silhouette::AlphaMasks;
use stacks::Stacks;

/// Returns true if `file` has one of Tiled's extensions. [`read`] reports those that are not maps.
pub(super) fn is_tiled(file: &FileRef) -> bool {
    let extension = file.path().extension().unwrap_or_default();
    ["tmx", "xml", "tmj", "json", "tsx", "tsj", "tx", "tj", "world"]
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

pub(super) fn read(reader: &mut Reader, art: &mut Art, file: &FileRef, asked_at: Span) -> Option<MapDraft> {
    let mut map = parse::parse(reader, art, file, asked_at)?;
    let (grid, shape) = (map.grid, map.grid.shape);
    let forced = vec![None; shape.columns as usize * shape.rows as usize];
    let mut builder = MapBuilder {
        reader,
        art,
        grid,
        forced,
        ground: Vec::new(),
        placements: Vec::new(),
        art_props: Vec::new(),
        has_prop_objects: false,
        usage: Usage::default(),
        furnishings: Furnishings::default(),
    };
    let mut stacks = Stacks::new(builder.forced.len());
    builder.usage.record(&map.properties, "a map", &[&[Key::Beyond]]);
    for layer in &mut map.layers {
        collision::hide_marks(&mut builder, layer, &map.tilesets);
        match &layer.content {
            Content::Tiles(chunks) => stacks.add_layer(&mut builder, layer, chunks, &map.tilesets)?,
            Content::Image(image) => builder.add_image_layer(layer, *image, map.image_origin),
            Content::Objects { objects, is_top_down } => {
                objects::place_all(&mut builder, layer, objects, *is_top_down);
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
    builder.usage.warn(&mut builder.reader.report);
    builder.furnish();
    let beyond =
        if map.properties.switch(Key::Beyond) == Some(true) { Beyond::Scenery } else { Beyond::Nothing };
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
    /// For each cell, `Some(true)` if a collision layer or an object made it a wall, and `Some(false)` for
    /// floor.
    forced: Vec<Option<bool>>,
    /// For each cell, what the highest tile or shape says of its ground. Empty until any says something.
    ground: Vec<GroundProperties>,
    placements: Vec<PlacedPieces>,
    /// Each prop from an art file that is painted or placed.
    art_props: Vec<(PropId, Ground, Rank)>,
    /// Whether an object places a prop from an art file, which may be solid.
    has_prop_objects: bool,
    usage: Usage,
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

    /// The cell of the map that is nearest to the middle of a picture on screen, and the picture counted from
    /// that cell. `None` if that is too far to hold it.
    fn nearest_cell(&self, picture: Picture) -> Option<(Cell, Picture)> {
        let shape = self.grid.shape;
        let cell = shape.clamp(self.grid.cell_at(picture.offset + picture.size / 2.0));
        let picture = Picture { offset: picture.offset - back_corner(shape.layout.ground(cell)), ..picture };
        tile::is_near(&picture).then_some((cell, picture))
    }

    fn add_image_layer(&mut self, layer: &Layer, image: Option<ImageId>, origin: Vec2) {
        let (style, span) = (&layer.style, layer.span);
        let height = style.properties.number(Key::Height).filter(|&height| height <= piles::FLAT);
        self.usage.record(&style.properties, "an image layer", &[height.map(|_| Key::Height).as_slice()]);
        let Some(image) = image.filter(|_| style.is_visible) else { return };
        let pixels = self.art.images[image].size;
        let (offset, size) = (origin + style.offset, pixels.as_vec2() * self.grid.scale);
        let (corner, flip, opacity) = (UVec2::ZERO, Flip::default(), style.opacity);
        let picture = self
            .tinted(Picture { image, corner, pixels, offset, size, flip, opacity, animation: None }, style);
        let Some((at, picture)) = self.nearest_cell(picture) else {
            let help =
                format!("it reaches past the limit of {} px from the map's nearest cell", limits::IMAGE_SIDE);
            return self.reader.report.warn(span, "this image layer is left out", help);
        };
        let piece = Piece::flat(Rank { layer: layer.position, object: 0 }, picture, Lift::of_tile(height));
        self.placements.push(PlacedPieces { pieces: vec![piece], at, condition: Condition::default(), span });
    }

    /// Makes a prop of each placement, and records the ranks of all decals.
    fn furnish(&mut self) {
        for PlacedPieces { pieces, at, condition, span } in std::mem::take(&mut self.placements) {
            let flat = pieces.iter().find(|piece| piece.is_flat);
            let (parts, decal) = (pieces::parts(&pieces), flat.map(|piece| piece.picture));
            let prop = self.add_prop(Prop { parts, decal, ..Prop::default() });
            self.furnishings.add_prop((prop, at, span), condition);
            let ground = self.grid.shape.layout.ground(at);
            self.furnishings.decal_ranks.extend(flat.map(|piece| ((prop, ground), piece.rank)));
        }
        let with_decals = self.art_props.iter().filter(|&&(prop, ..)| self.art.props[prop].decal.is_some());
        self.furnishings.decal_ranks.extend(with_decals.map(|&(prop, at, rank)| ((prop, at), rank)));
    }

    /// Adds a prop made from the map's own pictures. Its name is not a valid id, so it cannot clash.
    fn add_prop(&mut self, prop: Prop) -> PropId {
        self.art.props.insert(&format!("(tile {})", self.art.props.len()), prop)
    }
}
