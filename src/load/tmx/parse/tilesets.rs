//! Reads tilesets and their images.

use std::{cell::Cell, ops::RangeInclusive, rc::Rc, time::Duration};

use glam::{UVec2, Vec2};

use super::{
    Parser,
    element::Element,
    map::tile_size,
    properties::{self, OFFSET},
};
use crate::{
    limits,
    load::{
        art::{self, ImageError},
        tmx::model::{Image, Sheet, Tile, Tileset, Tilesets},
    },
    source::{FileRef, Span},
    world::{Animation, Frame, ImageId},
};

const PIXELS: RangeInclusive<u32> = 0..=limits::IMAGE_SIDE;

const ALIGNMENTS: &[(&str, Option<Vec2>)] = &[
    ("unspecified", None),
    ("topleft", Some(Vec2::new(0.0, 1.0))),
    ("top", Some(Vec2::new(0.5, 1.0))),
    ("topright", Some(Vec2::new(1.0, 1.0))),
    ("left", Some(Vec2::new(0.0, 0.5))),
    ("center", Some(Vec2::new(0.5, 0.5))),
    ("right", Some(Vec2::new(1.0, 0.5))),
    ("bottomleft", Some(Vec2::new(0.0, 0.0))),
    ("bottom", Some(Vec2::new(0.5, 0.0))),
    ("bottomright", Some(Vec2::new(1.0, 0.0))),
];

impl Parser<'_> {
    pub(super) fn tilesets(&mut self, parent: &Element) -> Option<Tilesets> {
        let mut tilesets = Vec::new();
        for element in parent.all("tileset") {
            self.reader.require(tilesets.len() < limits::TILESETS, element.span, || {
                format!("a map may have at most {} tilesets", limits::TILESETS)
            })?;
            let report = &mut self.reader.report;
            let first = element.required(report, "firstgid").whole(report, 1..=u32::MAX);
            let broken = || Rc::new(Tileset { sheet_tiles: u32::MAX, ..Tileset::default() });
            tilesets.push((first?, self.inline_or_external(element).unwrap_or_else(broken)));
        }
        tilesets.sort_by_key(|&(first, _)| first);
        Some(Tilesets(tilesets))
    }

    fn inline_or_external(&mut self, element: &Element) -> Option<Rc<Tileset>> {
        let field = element.field("source");
        let Some(path) = field.text else { return self.tileset(element) };
        let file = self.file.sibling(path);
        let source = self.reader.report.read_text(&file, Some(field.span))?;
        if !self.tilesets.contains_key(&source) {
            let tileset = self.parse_file(file, source, "tileset", Self::tileset);
            self.tilesets.insert(source, tileset);
        }
        self.tilesets[&source].clone()
    }

    fn tileset(&mut self, element: &Element) -> Option<Rc<Tileset>> {
        let tiles = element.all("tile").filter_map(|tile| self.tile(tile)).collect();
        let report = &mut self.reader.report;
        let offset = ["x", "y"]
            .map(|axis| element.child("tileoffset")?.field(axis).number(report, OFFSET))
            .map(Option::unwrap_or_default);
        let render_size = element.field("tilerendersize").choice(report, &[("tile", false), ("grid", true)]);
        let fill =
            element.field("fillmode").choice(report, &[("stretch", false), ("preserve-aspect-fit", true)]);
        let mut tileset = Tileset {
            offset: offset.into(),
            alignment: element.field("objectalignment").choice(report, ALIGNMENTS).flatten(),
            fits_grid: render_size.unwrap_or(false),
            keeps_proportions: fill.unwrap_or(false),
            is_markers: element.field("name").text == Some("markers"),
            properties: properties::read(report, element),
            tiles,
            ..Tileset::default()
        };
        for sets in element.all("wangsets") {
            properties::warn_within(report, sets, "a terrain set");
        }
        if let Some(image) = element.child("image") {
            let [margin, spacing] =
                ["margin", "spacing"].map(|name| element.field(name).whole(report, PIXELS).unwrap_or(0));
            let tile_size = tile_size(report, element)?;
            let image = self.image(image)?;
            // Like Tiled, count the tiles in the image as it is now, and ignore the saved counts.
            let across = self
                .size_of(&image)
                .map(|size| (size + spacing).saturating_sub(UVec2::splat(margin)) / (tile_size + spacing));
            tileset.sheet_tiles = across.map_or(u32::MAX, UVec2::element_product);
            tileset.tiles.retain(|&id, _| id < tileset.sheet_tiles);
            let columns = across.unwrap_or_default().x;
            tileset.sheet = Some(Sheet { image, tile_size, margin, spacing, columns });
        }
        for tile in element.all("tile") {
            self.add_animation(&mut tileset, tile);
        }
        Some(Rc::new(tileset))
    }

    fn add_animation(&mut self, tileset: &mut Tileset, tile: &Element) -> Option<()> {
        tile.child("animation")?;
        let report = &mut self.reader.report;
        let (mut frames, mut until) = (Vec::new(), Duration::ZERO);
        for frame in tile.all("animation").flat_map(|animation| animation.all("frame")) {
            let [id, milliseconds] =
                ["tileid", "duration"].map(|name| frame.required(report, name).whole(report, 0..=u32::MAX));
            let Some((image, corner, pixels)) = tileset.source(id?) else {
                report.warn(
                    frame.span,
                    "this frame is not a tile of its tileset, so the tile is not animated",
                    None,
                );
                return None;
            };
            until += Duration::from_millis(milliseconds?.into());
            let image = *image.loaded.as_ref().ok()?;
            self.art.images.get_mut(image).is_used = true;
            frames.push(Frame { image, corner, pixels, until });
        }
        let tile = tileset.tiles.get_mut(&tile.field("id").whole(report, 0..=u32::MAX)?)?;
        // Every map that uses the tileset finds the same frames, and they share one animation.
        let name = format!("{frames:?}");
        tile.animation = (!frames.is_empty()).then(|| self.art.animations.insert(&name, Animation(frames)));
        Some(())
    }

    fn tile(&mut self, element: &Element) -> Option<(u32, Tile)> {
        let report = &mut self.reader.report;
        let id = element.required(report, "id").whole(report, 0..=u32::MAX)?;
        let (class, properties) =
            (element.class(report).unwrap_or_default(), properties::read(report, element));
        let shapes = element.child("objectgroup");
        if let Some(shapes) = shapes {
            properties::warn_within(report, shapes, "a tile's collision shape");
        }
        let has_collision_shape = shapes.is_some_and(|group| group.child("object").is_some());
        Some((
            id,
            Tile { class, properties, has_collision_shape, animation: None, image: self.tile_image(element) },
        ))
    }

    fn tile_image(&mut self, tile: &Element) -> Option<(Rc<Image>, UVec2, UVec2)> {
        let image = self.image(tile.child("image")?)?;
        let Some(size) = self.size_of(&image) else { return Some((image, UVec2::ZERO, UVec2::ZERO)) };
        let report = &mut self.reader.report;
        let corner = UVec2::from(["x", "y"].map(|name| tile.field(name).whole(report, PIXELS).unwrap_or(0)));
        let pixels =
            UVec2::from([("width", size.x), ("height", size.y)].map(|(name, whole)| {
                tile.field(name).whole(report, 1..=limits::IMAGE_SIDE).unwrap_or(whole)
            }));
        self.reader.require((corner + pixels).cmple(size).all(), tile.span, || {
            format!("this tile runs off its image, which is {}×{} px", size.x, size.y)
        })?;
        Some((image, corner, pixels))
    }

    fn image(&mut self, element: &Element) -> Option<Rc<Image>> {
        let field = element.field("source");
        let Some(path) = field.text else {
            let help = "images inside a tileset are not supported; save it as a PNG file".to_owned();
            self.reader.report.error_with_help(element.span, "this <image> has no `source`", help);
            return None;
        };
        let (file, span) = (self.file.sibling(path), field.span);
        let loaded = self.load_image(element, &file, span);
        let image = Rc::new(Image { file, span, loaded, is_drawn: Cell::new(false) });
        self.images.push(image.clone());
        Some(image)
    }

    /// The picture of an image layer. One that cannot be loaded is only a warning, because the map works
    /// without it.
    pub(super) fn layer_image(&mut self, layer: &Element) -> Option<ImageId> {
        for name in ["repeatx", "repeaty"] {
            layer.field(name).unsupported(
                &mut self.reader.report,
                &["0", "false"],
                "the image is drawn once",
            );
        }
        let element = layer.child("image")?;
        let field = element.field("source");
        let file = self.file.sibling(field.text.filter(|path| !path.is_empty())?);
        let loaded = self.load_image(element, &file, field.span).ok();
        if let Some(id) = loaded {
            self.art.images.get_mut(id).is_used = true;
        } else {
            let help = format!("it must exist, and be a PNG of at most {} px a side", limits::IMAGE_SIDE);
            self.reader.report.warn(field.span, format!("the image layer {file} is left out"), help);
        }
        loaded
    }

    fn load_image(&mut self, element: &Element, file: &FileRef, span: Span) -> Result<ImageId, ImageError> {
        let id = art::try_image(&mut self.reader.report, self.art, file, span)?;
        self.art.images.get_mut(id).is_tile = true;
        Ok(match element.field("trans").colour(&mut self.reader.report) {
            Some([colour @ .., _]) => self.art.recoloured(id, |recolour| recolour.transparent = Some(colour)),
            None => id,
        })
    }

    fn size_of(&self, image: &Image) -> Option<UVec2> {
        image.loaded.as_ref().ok().map(|&id| self.art.images[id].size)
    }
}
