//! Reads a map and its layers.

use std::ops::RangeInclusive;

use glam::{UVec2, Vec2, Vec3, Vec4};

use super::{
    Parser,
    element::Element,
    properties::{self, OFFSET},
};
use crate::{
    iso::{CELL_SIZE, Cell, Layout, MapShape},
    limits,
    load::tmx::{
        grid::Grid,
        model::{Content, ID_BITS, Layer, Map, Style, Tilesets},
        properties::Properties,
    },
    source::Report,
};

/// Cells along a side of a map, a layer or a chunk.
pub(super) const CELLS: RangeInclusive<u32> = 1..=limits::MAP_SIDE;

/// A map while its layers are being read.
struct Layers {
    tilesets: Tilesets,
    /// `None` for an infinite map.
    shape: Option<MapShape>,
    scale: Vec2,
    list: Vec<Layer>,
    /// Layers and groups so far.
    count: usize,
    /// Whether a tile layer was left out for an error, so that the map's walls are not known.
    has_gaps: bool,
}

impl Parser<'_> {
    pub(super) fn map(&mut self, element: &Element) -> Option<Map> {
        let report = &mut self.reader.report;
        let layout = layout(report, element);
        let tile_size = tile_size(report, element)?;
        let (layout, scale) = (layout?, CELL_SIZE / tile_size.as_vec2());
        if layout != Layout::Diamond && tile_size % 2 != UVec2::ZERO {
            let message =
                "Tiled cannot stagger tiles of an odd size exactly, so objects may be off their cells";
            report.warn(element.field("tileheight").span, message, "use an even width and height".to_owned());
        }
        let properties = properties::read(report, element);

        let mut shape = None;
        if element.field("infinite").switch(report) != Some(true) {
            let [columns, rows] =
                ["width", "height"].map(|name| element.required(report, name).whole(report, CELLS));
            let whole = MapShape { layout, first: Cell::default(), columns: columns?, rows: rows? };
            self.reader.admit_map(&whole, element.field("width").span)?;
            shape = Some(whole);
        }
        let tilesets = self.tilesets(element)?;
        let mut layers = Layers { tilesets, shape, scale, list: Vec::new(), count: 0, has_gaps: false };
        let plain = Style {
            offset: Vec2::ZERO,
            opacity: 1.0,
            tint: Vec3::ONE,
            is_visible: true,
            is_collision: false,
            properties: Properties::default(),
        };
        self.layers(element, &plain, &mut layers, 0)?;
        if layers.has_gaps {
            return None;
        }
        let shape = shape.or_else(|| self.painted_area(element, layout, &layers.list))?;
        let grid = Grid { shape, scale };
        // Tiled's screen begins at the map's left corner. Even for an infinite map, it finds that from
        // `height`.
        let rows = element.field("height").text.and_then(|text| text.trim().parse::<u16>().ok()).unwrap_or(0);
        let left = if layout == Layout::Diamond { f32::from(rows) * CELL_SIZE.x / 2.0 } else { 0.0 };
        Some(Map {
            grid,
            image_origin: grid.screen(Vec2::ZERO) - Vec2::X * left,
            properties,
            tilesets: layers.tilesets,
            layers: layers.list,
            images: std::mem::take(&mut self.images),
        })
    }

    /// The smallest rectangle around the tiles of an infinite map.
    fn painted_area(&mut self, map: &Element, layout: Layout, layers: &[Layer]) -> Option<MapShape> {
        let chunks = layers.iter().flat_map(|layer| match &layer.content {
            Content::Tiles(chunks) => chunks.as_slice(),
            Content::Objects { .. } | Content::Image(_) => &[],
        });
        let tiles = chunks.flat_map(|(area, gids)| area.cells().zip(gids));
        let shape =
            MapShape::around(layout, tiles.filter(|&(_, gid)| gid & ID_BITS != 0).map(|(cell, _)| cell));
        self.reader.require(shape.is_some(), map.span, || "this infinite map has no tiles".into());
        self.reader.admit_map(&shape?, map.field("infinite").span).and(shape)
    }

    fn layers(&mut self, parent: &Element, outer: &Style, layers: &mut Layers, depth: usize) -> Option<()> {
        self.reader.require(depth <= limits::NESTING, parent.span, || {
            format!("groups are nested deeper than the limit of {}", limits::NESTING)
        })?;
        for element in &parent.children {
            if !["layer", "objectgroup", "imagelayer", "group"].contains(&&*element.name) {
                continue;
            }
            layers.count += 1;
            self.reader.require(layers.count <= limits::LAYERS, element.span, || {
                format!("a map may have at most {} layers", limits::LAYERS)
            })?;
            let name = element.field("name").name(&mut self.reader.report).unwrap_or_default();
            let style = style(&mut self.reader.report, element, name, outer, layers.scale);
            let content = match &*element.name {
                "group" => {
                    self.layers(element, &style, layers, depth + 1)?;
                    continue;
                }
                "imagelayer" => Content::Image(style.is_visible.then(|| self.layer_image(element)).flatten()),
                "objectgroup" => {
                    self.reader.count_objects(element.all("object").count() as u64, element.span)?;
                    let objects = element.all("object").filter_map(|one| self.object(one, &layers.tilesets));
                    let is_top_down = element.field("draworder").text != Some("index");
                    Content::Objects { objects: objects.collect(), is_top_down }
                }
                _ => {
                    let tiles = self.tile_layer(element, layers.shape, &layers.tilesets);
                    layers.has_gaps |= tiles.is_none();
                    Content::Tiles(tiles.unwrap_or_default())
                }
            };
            let (position, span) = (layers.list.len() as u16, element.field("name").span);
            layers.list.push(Layer { name: name.to_owned(), position, style, content, span });
        }
        Some(())
    }
}

pub(super) fn tile_size(report: &mut Report, element: &Element) -> Option<UVec2> {
    let [width, height] = ["tilewidth", "tileheight"]
        .map(|name| element.required(report, name).whole(report, 1..=limits::IMAGE_SIDE));
    Some(UVec2::new(width?, height?))
}

fn layout(report: &mut Report, map: &Element) -> Option<Layout> {
    let along_x = map.field("staggeraxis").choice(report, &[("x", true), ("y", false)]);
    let is_even = map.field("staggerindex").choice(report, &[("odd", false), ("even", true)]);
    let orientation = map.required(report, "orientation");
    match (orientation.text?, along_x.unwrap_or(false), is_even.unwrap_or(false)) {
        ("isometric", ..) => Some(Layout::Diamond),
        ("staggered", true, false) => Some(Layout::Staggered),
        ("staggered", true, true) => Some(Layout::StaggeredEvenColumns),
        ("staggered", false, false) => Some(Layout::StaggeredOddRows),
        ("staggered", false, true) => Some(Layout::StaggeredEvenRows),
        (other, ..) => {
            let help = "in Map > Map Properties, set Orientation to Isometric or Isometric (Staggered)";
            report.error_with_help(
                orientation.span,
                format!("{other} maps are not supported"),
                help.to_owned(),
            );
            None
        }
    }
}

fn style(report: &mut Report, layer: &Element, name: &str, outer: &Style, scale: Vec2) -> Style {
    for name in ["parallaxx", "parallaxy"] {
        layer.field(name).unsupported(report, &["1"], "all layers move together; set the factor to 1");
    }
    let instead = "set the blend mode to Normal, and blend the images themselves";
    layer.field("mode").unsupported(report, &["normal"], instead);
    let tint =
        Vec4::from(layer.field("tintcolor").colour(report).unwrap_or([u8::MAX; 4]).map(f32::from)) / 255.0;
    let says_collision = |word: &str| word.trim_end_matches('s').eq_ignore_ascii_case("collision");
    let class = layer.class(report).unwrap_or_default();
    let offset = ["offsetx", "offsety"].map(|name| layer.field(name).number(report, OFFSET).unwrap_or(0.0));
    Style {
        offset: outer.offset + Vec2::from(offset) * scale,
        opacity: outer.opacity * tint.w * layer.field("opacity").number(report, 0.0..=1.0).unwrap_or(1.0),
        tint: outer.tint * tint.truncate(),
        is_visible: layer.field("visible").switch(report).unwrap_or(true) && outer.is_visible,
        is_collision: outer.is_collision || says_collision(name) || says_collision(&class),
        properties: properties::read(report, layer).or(&outer.properties),
    }
}
