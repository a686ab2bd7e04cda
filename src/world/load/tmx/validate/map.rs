//! Validates a map and its layers.

use super::{
    Validator,
    rules::{OFFSET, OPACITY, Rule, Rules, SIZE, SWITCH},
    tilesets::TilesetList,
    xml::{Element, Tag},
};
use crate::{
    iso::{Cell, Layout, MapShape},
    world::limits,
};

pub(super) const CELLS: Rule = Rule::Whole(1, limits::MAP_SIDE as i64);

const MAP: Rules = &[
    ("infinite", SWITCH),
    ("staggeraxis", Rule::Word(&["x", "y"])),
    ("staggerindex", Rule::Word(&["odd", "even"])),
];

const LAYER: Rules = &[
    ("name", Rule::Text),
    ("visible", SWITCH),
    ("opacity", OPACITY),
    ("offsetx", OFFSET),
    ("offsety", OFFSET),
    (
        "tintcolor",
        Rule::Unsupported(&["#ffffff", "#ffffffff"], "tint the images, or give the scene a `mood`"),
    ),
    ("parallaxx", Rule::Unsupported(&["1"], "all layers move together; set the factor to 1")),
    ("parallaxy", Rule::Unsupported(&["1"], "all layers move together; set the factor to 1")),
    ("mode", Rule::Unsupported(&["normal"], "set the blend mode to Normal, and blend the images themselves")),
];

/// What all the layers of one map share.
pub(super) struct MapState {
    pub palette: TilesetList,
    pub layout: Layout,
    pub is_infinite: bool,
    /// On an infinite map, the least rectangle around the tiles so far.
    pub shape: Option<MapShape>,
    layers: usize,
    /// Whether a layer was left out, so that the map's walls are not known.
    has_gaps: bool,
}

impl Validator<'_> {
    pub(super) fn map(&mut self, element: Element) -> Option<(Tag, MapShape)> {
        let tag = Tag::new("map")
            .with("version", "1.10")
            .with("orientation", "isometric")
            .with("width", 1)
            .with("height", 1);
        let tag = self.copy(element, tag, MAP);
        let layout = self.layout(element, &tag);
        let tag = self.copy_all(element, tag, &[("tilewidth", SIZE), ("tileheight", SIZE)])?;
        let (width, height): (u32, u32) = (tag.get("tilewidth")?, tag.get("tileheight")?);
        let layout = layout?;
        if width != 2 * height {
            let message = format!(
                "the map's tiles are {width}×{height} px, and they must be twice as wide as they are high"
            );
            let help = "in Map > Map Properties, set the tile size to 64×32 or another 2:1 size".to_owned();
            self.reader.report.error_with_help(element.span_of("tilewidth"), message, help);
            return None;
        }
        if layout != Layout::Diamond && height % 2 == 1 {
            let message =
                "Tiled cannot stagger tiles of an odd height exactly, so objects may be off their cells";
            self.reader.report.warn(element.span_of("tileheight"), message, "use an even height".to_owned());
        }

        let is_infinite = tag.get("infinite") == Some(1);
        let mut shape = None;
        if !is_infinite {
            let size = self.copy_all(element, Tag::new("map"), &[("width", CELLS), ("height", CELLS)])?;
            let whole = MapShape {
                layout,
                first: Cell::default(),
                columns: size.get("width")?,
                rows: size.get("height")?,
            };
            self.reader.admit_map(&whole, element.span_of("width"))?;
            shape = Some(whole);
        }
        let palette = self.palette(element)?;
        let tag = self.copy_properties(element, tag).holding(palette.tags());
        let mut state = MapState { palette, layout, is_infinite, shape, layers: 0, has_gaps: false };
        let layers = self.layers(element, &mut state, 0)?;
        if state.has_gaps {
            return None;
        }
        self.reader
            .require(state.shape.is_some(), element.span(), || "this infinite map has no tiles".into());
        let shape = state.shape?;
        if is_infinite {
            self.reader.admit_map(&shape, element.span_of("infinite"))?;
        }
        Some((tag.holding(layers), shape))
    }

    fn layout(&mut self, element: Element, map: &Tag) -> Option<Layout> {
        let orientation = self.required(element, "orientation")?;
        let is = |name, value: &str| map.get::<String>(name).is_some_and(|word| word == value);
        match (*orientation, is("staggeraxis", "x"), is("staggerindex", "even")) {
            ("isometric", ..) => Some(Layout::Diamond),
            ("staggered", true, false) => Some(Layout::Staggered),
            ("staggered", true, true) => Some(Layout::StaggeredEvenColumns),
            ("staggered", false, false) => Some(Layout::StaggeredOddRows),
            ("staggered", false, true) => Some(Layout::StaggeredEvenRows),
            (other, ..) => {
                let help = "in Map > Map Properties, set Orientation to Isometric or Isometric (Staggered)"
                    .to_owned();
                self.reader.report.error_with_help(
                    orientation.span,
                    format!("{other} maps are not supported"),
                    help,
                );
                None
            }
        }
    }

    fn layers(&mut self, parent: Element, state: &mut MapState, depth: usize) -> Option<Vec<Tag>> {
        self.reader.require(depth <= limits::NESTING, parent.span(), || {
            format!("groups are nested deeper than the limit of {}", limits::NESTING)
        })?;
        let mut layers = Vec::new();
        for element in parent.children() {
            if element.name() == "imagelayer" && element.node.attribute("visible") != Some("0") {
                let help =
                    "add the image to a tileset and place it as a tile object, or hide the layer".to_owned();
                self.reader.report.warn(element.span(), "the game does not draw image layers", help);
            }
            let Some(kind) =
                ["layer", "objectgroup", "group"].into_iter().find(|&kind| kind == element.name())
            else {
                continue;
            };
            state.layers += 1;
            self.reader.require(state.layers <= limits::LAYERS, element.span(), || {
                format!("a map may have at most {} layers", limits::LAYERS)
            })?;
            let id = self.locations.add("", element.span_of("name"));
            let tag = self.copy(element, Tag::new(kind).with("id", id), LAYER);
            let tag = self.copy_properties(element, tag);
            match kind {
                "group" => layers.push(tag.holding(self.layers(element, state, depth + 1)?)),
                "objectgroup" => {
                    self.reader.count_objects(element.all("object").count() as u64, element.span())?;
                    layers.push(tag.holding(
                        element.all("object").filter_map(|object| self.object(object, &state.palette)),
                    ));
                }
                _ => match self.tile_layer(element, tag, state) {
                    Some(layer) => layers.push(layer),
                    None => state.has_gaps = true,
                },
            }
        }
        Some(layers)
    }
}
