//! Validates tilesets and their images.

use std::rc::Rc;

use glam::UVec2;
use rustc_hash::FxHashSet;

use super::{
    Validator,
    rules::{ID, NUDGE, PIXELS, Rule, Rules, SIZE},
    xml::{Element, Tag},
};
use crate::world::{limits, load::art};

const ALIGNMENTS: &[&str] = &[
    "unspecified",
    "topleft",
    "top",
    "topright",
    "left",
    "center",
    "right",
    "bottomleft",
    "bottom",
    "bottomright",
];

const TILESET: Rules = &[
    ("spacing", PIXELS),
    ("margin", PIXELS),
    ("objectalignment", Rule::Word(ALIGNMENTS)),
    ("tilerendersize", Rule::Word(&["tile", "grid"])),
    ("fillmode", Rule::Word(&["stretch", "preserve-aspect-fit"])),
];

/// The bits of a tile id that say how it is flipped.
pub(super) const FLIPS: u32 = 0b111 << 29;
const LAST_ID: i64 = !FLIPS as i64;

#[derive(Clone)]
pub(super) struct Tileset {
    /// The name of its copy.
    copy: usize,
    tiles: Tiles,
}

#[derive(Clone)]
enum Tiles {
    /// This many, cut from one image.
    Sheet(u32),
    Collection(Rc<FxHashSet<u32>>),
    /// The tileset has an error, so every id is accepted.
    Unknown,
}

/// The tilesets of a map or a template, in the order of their first ids.
pub(super) struct TilesetList(Vec<(u32, Tileset)>);

impl TilesetList {
    /// Whether `gid` is a tile, or the 0 that means none.
    pub fn has(&self, gid: u32) -> bool {
        let gid = gid & !FLIPS;
        let Some((first, tileset)) = self.0[..self.0.partition_point(|&(first, _)| first <= gid)].last()
        else {
            return gid == 0;
        };
        match &tileset.tiles {
            Tiles::Sheet(count) => gid - first < *count,
            Tiles::Collection(ids) => ids.contains(&(gid - first)),
            Tiles::Unknown => true,
        }
    }

    pub fn tags(&self) -> impl Iterator<Item = Tag> {
        self.0
            .iter()
            .map(|(first, tileset)| Tag::new("tileset").with("firstgid", first).with("source", tileset.copy))
    }
}

impl Validator<'_> {
    pub(super) fn palette(&mut self, parent: Element) -> Option<TilesetList> {
        let mut tilesets = Vec::new();
        for element in parent.all("tileset") {
            self.reader.require(tilesets.len() < limits::TILESETS, element.span(), || {
                format!("a map may have at most {} tilesets", limits::TILESETS)
            })?;
            let first = self.copy_all(element, Tag::new("tileset"), &[("firstgid", Rule::Whole(1, LAST_ID))]);
            let tileset = self.inline_or_external(element).unwrap_or_else(|| {
                let empty = bare_tileset().with("tilewidth", 1).with("tileheight", 1);
                Tileset { copy: self.keep(&empty), tiles: Tiles::Unknown }
            });
            tilesets.push((first?.get("firstgid")?, tileset));
        }
        tilesets.sort_by_key(|&(first, _)| first);
        Some(TilesetList(tilesets))
    }

    fn inline_or_external(&mut self, element: Element) -> Option<Tileset> {
        let Some(path) = element.attribute("source") else { return self.tileset(element) };
        let file = element.file.sibling(&path);
        let source = self.reader.report.read_text(&file, Some(path.span))?;
        if !self.tilesets.contains_key(&source) {
            let tileset = self.visit(&file, source, "tileset", Self::tileset);
            self.tilesets.insert(source, tileset);
        }
        self.tilesets[&source].clone()
    }

    fn tileset(&mut self, element: Element) -> Option<Tileset> {
        let tag = self.copy(element, bare_tileset(), TILESET);
        let mut tag = self.copy_properties(element, tag);
        if let Some(offset) = element.child("tileoffset") {
            let zero = Tag::new("tileoffset").with("x", 0).with("y", 0);
            tag = tag.holding([self.copy(offset, zero, &[("x", NUDGE), ("y", NUDGE)])]);
        }
        let tiles: Vec<Tag> = element.all("tile").filter_map(|tile| self.tile(tile)).collect();
        let ids = tiles.iter().filter_map(|tile| tile.get("id")).collect();
        let tag = tag.holding(tiles);
        self.warn_of_tile_features(element);

        let Some(image) = element.child("image") else {
            let copy = self.keep(&tag.with("tilewidth", 1).with("tileheight", 1));
            return Some(Tileset { copy, tiles: Tiles::Collection(Rc::new(ids)) });
        };
        let tag = self.copy_all(element, tag, &[("tilewidth", SIZE), ("tileheight", SIZE)])?;
        let Some((image, size)) = self.image(image) else {
            return Some(Tileset { copy: self.keep(&tag), tiles: Tiles::Unknown });
        };
        // Like Tiled, go by the image as it is now, and not by the counts that were saved.
        let [margin, spacing] = ["margin", "spacing"].map(|name| tag.get::<u32>(name).unwrap_or(0));
        let tile = UVec2::new(tag.get("tilewidth")?, tag.get("tileheight")?);
        let across = (size + spacing).saturating_sub(UVec2::splat(margin)) / (tile + spacing);
        let copy = self.keep(&tag.with("columns", across.x).holding([image]));
        Some(Tileset { copy, tiles: Tiles::Sheet(across.element_product()) })
    }

    fn tile(&mut self, element: Element) -> Option<Tag> {
        let tag = self.copy_all(element, Tag::new("tile"), &[("id", ID)])?;
        let tag = self.copy_properties(element, tag);
        let Some((image, size)) = element.child("image").and_then(|image| self.image(image)) else {
            return Some(tag);
        };
        let tag = self.copy(element, tag, &[("x", PIXELS), ("y", PIXELS), ("width", SIZE), ("height", SIZE)]);
        let corner = UVec2::new(tag.get("x").unwrap_or(0), tag.get("y").unwrap_or(0));
        let pixels = UVec2::new(tag.get("width").unwrap_or(size.x), tag.get("height").unwrap_or(size.y));
        let fits = self.reader.require((corner + pixels).cmple(size).all(), element.span(), || {
            format!("this tile runs off its image, which is {}×{} px", size.x, size.y)
        });
        Some(tag.holding(fits.map(|()| image)))
    }

    fn image(&mut self, element: Element) -> Option<(Tag, UVec2)> {
        let Some(path) = element.attribute("source") else {
            let help = "images inside a tileset are not supported; save it as a PNG file".to_owned();
            self.reader.report.error_with_help(element.span(), "this <image> has no `source`", help);
            return None;
        };
        let id = art::image(self.reader, self.art, element.file.sibling(&path), path.span)?;
        let size = self.art.images[id].size;
        let tag = Tag::new("image").with("source", id.index()).with("width", size.x).with("height", size.y);
        Some((
            self.copy(element, tag, &[("trans", Rule::Unsupported(&[], "give the PNG an alpha channel"))]),
            size,
        ))
    }

    /// Warns once for the whole tileset, because hundreds of tiles may use the same feature.
    fn warn_of_tile_features(&mut self, tileset: Element) {
        let has_wall = |element: Element| {
            let mut properties = element.all("properties").flat_map(|list| list.all("property"));
            properties.any(|property| property.node.attribute("name") == Some("wall"))
        };
        if let Some(animation) = tileset.all("tile").find_map(|tile| tile.child("animation")) {
            let help = "each is drawn as the tile itself; for moving water, use a terrain".to_owned();
            self.reader.report.warn(animation.span(), "the game does not animate tiles", help);
        }
        let mut unsaid = tileset.all("tile").filter(|&tile| !has_wall(tile));
        if let Some(shape) = unsaid.find_map(|tile| tile.child("objectgroup")?.child("object"))
            && !has_wall(tileset)
        {
            let help = "a cell is a wall or floor as a whole: give the tile a bool property called `wall`"
                .to_owned();
            self.reader.report.warn(shape.span(), "the game does not read a tile's collision shapes", help);
        }
    }
}

/// With no count, the `tiled` crate allocates only the tiles that are listed.
fn bare_tileset() -> Tag {
    Tag::new("tileset").with("tilecount", 0).with("columns", 0)
}
