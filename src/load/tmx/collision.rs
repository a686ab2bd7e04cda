//! Decides whether a visible collision layer is drawn. Some hold only marks for the designer, and some hold
//! the art of whatever blocks the way.

use std::collections::BTreeSet;

use super::{
    MapBuilder,
    model::{Content, Layer, TileRef, Tilesets},
    properties::Key,
};

/// A picture is art if its opaque part is this tall, in units of 32 px. A mark fits in its cell.
const TALLER_THAN_A_MARK: f32 = 1.1;

/// Hides a collision layer unless it holds art, and then warns if the player would have seen something there.
pub(super) fn hide_marks(builder: &mut MapBuilder, layer: &mut Layer, tilesets: &Tilesets) {
    if !(layer.style.is_collision && layer.style.is_visible) {
        return;
    }
    let mut tiles: Vec<TileRef> = match &layer.content {
        Content::Tiles(chunks) => {
            let gids: BTreeSet<u32> = chunks.iter().flat_map(|(_, gids)| gids).copied().collect();
            gids.into_iter().filter_map(|gid| tilesets.tile(gid)).collect()
        }
        Content::Objects { objects, .. } => {
            objects.iter().filter(|object| !object.is_hidden).filter_map(|it| it.tile.clone()).collect()
        }
        Content::Image(_) => Vec::new(),
    };
    tiles.retain(|tile| !tile.tileset.is_markers);
    if tiles.is_empty() && !matches!(layer.content, Content::Image(Some(_))) {
        return;
    }
    let is_art: Option<Vec<bool>> = tiles.iter().map(|tile| is_art(builder, layer, tile)).collect();
    if layer.style.opacity < 1.0 || !is_art.is_some_and(|is_art| is_art.contains(&true)) {
        layer.style.is_visible = false;
        let help = "if it only marks walls, hide it in Tiled; to draw it, give it another name and class, and a \
                    bool property `wall` set to true";
        builder.reader.report.warn(layer.span, "this collision layer is not drawn", help.to_owned());
    }
}

/// `None` if the tile cannot be drawn. A mark needs no image, so that is not an error.
fn is_art(builder: &mut MapBuilder, layer: &Layer, tile: &TileRef) -> Option<bool> {
    tile.tileset.source(tile.id)?.0.loaded.as_ref().ok()?;
    let properties = tile.properties().or(&layer.style.properties);
    if let Some(name) = properties.name(Key::Prop) {
        return builder.art.props.find(name).map(|_| true);
    }
    if let Some(name) = properties.name(Key::Terrain) {
        return builder.art.terrains.find(name).map(|_| true);
    }
    let mask = builder.reader.alpha_masks.of(builder.art, tile.on_cell(builder.grid.scale, &layer.style)?);
    Some(mask.rows().is_some_and(|(top, bottom)| bottom - top > TALLER_THAN_A_MARK))
}
