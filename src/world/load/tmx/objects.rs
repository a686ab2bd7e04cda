//! Places a map's objects, each by its class.

use glam::Vec2;

use super::{
    MapBuilder,
    brushes::FLAT,
    grid::{Grid, back_corner, ground_at, nearest_corner},
    model::{Layer, Object, Properties, Shape, TileRef},
    outline::Outline,
    tile,
};
use crate::{
    iso::{Bounds, CELL_SIZE, Cell, Ground, Layout, MapShape, unproject},
    world::{
        Part, Phrase, Picture, Prop, PropId,
        format::{
            Name,
            map::{DoorEntry, PlacedEntry, SpawnEntry, TriggerEntry},
        },
        limits,
        source::{At, Span, did_you_mean},
    },
};

const CLASSES: [&str; 9] =
    ["trigger", "door", "ground", "character", "object", "spawn", "prop", "wall", "floor"];

/// An object, with the properties that it inherits.
struct MapObject<'a> {
    object: &'a Object,
    properties: Properties,
    /// A tile object's picture, with its offset counted from the screen's origin.
    picture: Option<Picture>,
    outline: Outline,
    span: Span,
}

pub(super) fn place(builder: &mut MapBuilder, layer: &Layer, object: &Object) -> Option<()> {
    // Text is a note to whoever edits the map.
    if matches!(object.shape, Shape::Text) {
        return None;
    }
    let (span, tile_ref) = (object.span, object.tile.as_ref());
    let inherited = tile_ref.map(TileRef::properties).unwrap_or_default().or(&layer.style.properties);
    let mut properties = object.properties.or(&inherited);
    properties.wall = properties.wall.or(tile_ref.and_then(TileRef::wall_by_shape));
    let class = tile_ref.filter(|_| object.class.is_empty()).map_or(&*object.class, TileRef::class);

    let picture = tile_ref.and_then(|tile_ref| picture(builder, layer, object, tile_ref));
    let outline = match (&picture, properties.origin()) {
        (Some(picture), Some(origin)) => Outline::cell(nearest_corner(tile::locate(picture, origin))),
        (Some(picture), None) => Outline::cell(ground_at(feet(picture))),
        (None, _) => Outline::of(object, &builder.grid, layer.style.offset),
    };
    if tile_ref.is_some() && object.rotation != 0.0 {
        let help = "set its rotation to 0, and turn the image itself".to_owned();
        builder.reader.report.warn(span, "the game does not rotate tile objects", help);
    }
    let placed = MapObject { object, properties, picture, outline, span };
    let properties = &placed.properties;
    let is_shown = !object.is_hidden && layer.style.is_visible;

    match class {
        "trigger" => {
            let (id, area) = (placed.name(builder, "trigger")?, placed.rectangle(builder)?);
            builder.furnishings.triggers.push(TriggerEntry {
                id,
                at: area.first,
                size: (area.columns, area.rows),
            });
        }
        // Maps made for other games have objects of this class too, so only one with a condition counts.
        "door" if properties.requires.is_some() || properties.unless.is_some() => {
            placed.place_door(builder)?;
        }
        "door" if tile_ref.is_none() && properties.wall.is_none() && !layer.style.is_collision => {
            let help = "give it a string property `requires` or `unless`, with the name of a flag".to_owned();
            builder.reader.report.warn(span, "this door has no condition, so it does nothing", help);
        }
        "" | "ground" if tile_ref.is_none() && !properties.ground.is_empty() => {
            placed.set_ground(builder)?;
            placed.force(builder, properties.wall?)?;
        }
        "spawn" => {
            let (monster, area) = (placed.name(builder, "monster")?, placed.rectangle(builder)?);
            let [requires, unless] = placed.condition();
            builder.furnishings.spawns.push(SpawnEntry {
                requires,
                unless,
                monster,
                at: area.first,
                size: (area.columns, area.rows),
                count: properties.count.unwrap_or(1),
            });
        }
        "character" => {
            let placed = placed.entry(builder, "character")?;
            builder.furnishings.characters.push(placed);
        }
        "object" => {
            let placed = placed.entry(builder, "object")?;
            builder.furnishings.objects.push(placed);
        }
        "wall" | "floor" => {
            placed.set_ground(builder)?;
            placed.force(builder, class == "wall")?;
        }
        _ if layer.style.is_collision => placed.force(builder, properties.wall.unwrap_or(true))?,
        _ if class == "prop" || tile_ref.is_some() || properties.prop.is_some() => {
            if let Some(help) = did_you_mean(class, CLASSES).filter(|_| class != "prop") {
                builder.reader.report.warn(
                    span,
                    format!("unknown class `{class}`, so this is only a picture"),
                    help,
                );
            }
            if is_shown {
                placed.place_prop(builder, layer)?;
            }
        }
        _ if properties.wall.is_some() => placed.force(builder, properties.wall?)?,
        _ => {
            let what = if class.is_empty() {
                "has no class".into()
            } else {
                format!("has the unknown class `{class}`")
            };
            let help =
                did_you_mean(class, CLASSES).unwrap_or_else(|| format!("use one of: {}", CLASSES.join(", ")));
            builder.reader.report.warn(span, format!("this object {what}, so it does nothing"), help);
        }
    }
    Some(())
}

/// A tile object's picture, where Tiled draws it.
fn picture(builder: &MapBuilder, layer: &Layer, object: &Object, tile_ref: &TileRef) -> Option<Picture> {
    let Grid { shape, scale } = builder.grid;
    let frame = if object.size.min_element() >= 0.01 { object.size } else { tile_ref.pixels()? };
    let usual = if shape.layout == Layout::Diamond { Vec2::new(0.5, 0.0) } else { Vec2::ZERO };
    let alignment = tile_ref.tileset.alignment.unwrap_or(usual);
    let position = builder.grid.screen(object.position) + layer.style.offset;
    let bottom_left = position + frame * scale * alignment * Vec2::new(-1.0, 1.0);
    tile_ref.fitted(bottom_left, frame, scale, layer.style.opacity * object.opacity.unwrap_or(1.0))
}

/// The side of the square that a picture stands on, in cells.
fn base_width(picture: &Picture) -> f32 {
    (picture.size.x / CELL_SIZE.x).clamp(0.1, 1.0)
}

/// The middle of the square that a picture stands on, on screen. The square's front corner is the middle of
/// the picture's bottom edge.
fn feet(picture: &Picture) -> Vec2 {
    picture.offset + picture.size * Vec2::new(0.5, 1.0) - Vec2::Y * base_width(picture) * CELL_SIZE.y / 2.0
}

impl MapObject<'_> {
    /// The id that it places: its Name, or else its `id` property.
    fn name(&self, builder: &mut MapBuilder, noun: &str) -> Option<Name> {
        let own = self.object.name.trim();
        let name = if own.is_empty() {
            self.properties.id.as_deref().cloned()
        } else {
            Some(Name { value: own.into(), span: self.span })
        };
        if name.is_none() {
            let help = format!("put the id of the {noun} in its Name");
            builder.reader.report.error_with_help(self.span, "this object has no name", help);
        }
        name
    }

    /// The cell under its middle.
    fn cell(&self, builder: &mut MapBuilder) -> Cell {
        if let Some(picture) = self.picture.filter(|_| self.properties.origin().is_some()) {
            tile::warn_if_altered(builder.reader, &picture, builder.grid.scale, self.span);
        }
        builder.grid.cell_at(self.outline.middle())
    }

    /// The smallest rectangle of columns and rows around its cells.
    fn rectangle(&self, builder: &mut MapBuilder) -> Option<MapShape> {
        let is_plain = matches!(self.object.shape, Shape::Rectangle | Shape::Point);
        if self.picture.is_none() && !(is_plain && self.object.rotation == 0.0) {
            let help = "draw it as a rectangle with no rotation".to_owned();
            builder.reader.report.warn(
                self.span,
                "this covers the whole rectangle of cells around its shape",
                help,
            );
        }
        let cells = self.outline.cells(builder, self.span)?;
        MapShape::around(builder.grid.shape.layout, cells)
    }

    /// The names in its `requires` and its `unless`.
    fn condition(&self) -> [Vec<Name>; 2] {
        let split = |list: &Name| {
            let names = list.value.split([',', '，', ' ', '\n']).filter(|name| !name.is_empty());
            names.map(|name| Name { value: name.into(), span: list.span }).collect()
        };
        [&self.properties.requires, &self.properties.unless]
            .map(|list| list.as_deref().map(split).unwrap_or_default())
    }

    fn entry(&self, builder: &mut MapBuilder, noun: &str) -> Option<PlacedEntry> {
        let [requires, unless] = self.condition();
        Some(PlacedEntry { id: self.name(builder, noun)?, at: self.cell(builder), requires, unless })
    }

    fn add_prop(&self, builder: &mut MapBuilder, prop: PropId, at: Cell) {
        let [requires, unless] = self.condition();
        builder.furnishings.add_prop((prop, at, self.span), builder.reader.condition(&requires, &unless));
    }

    fn place_door(&self, builder: &mut MapBuilder) -> Option<()> {
        let (id, area) = (self.name(builder, "door")?, self.rectangle(builder)?);
        let Properties { open_prop, shut_prop, locked, .. } = &self.properties;
        let [requires, unless] = self.condition();
        builder.furnishings.doors.push(DoorEntry {
            id,
            at: area.first,
            size: (area.columns, area.rows),
            requires,
            unless,
            open_prop: open_prop.as_deref().cloned(),
            shut_prop: shut_prop.as_deref().cloned(),
            locked: locked
                .as_ref()
                .map(|text| At { value: Phrase::Plain(text.value.clone()), span: text.span }),
        });
        Some(())
    }

    /// Gives its cells the level, cost and face that it has.
    fn set_ground(&self, builder: &mut MapBuilder) -> Option<()> {
        if !self.properties.ground.is_empty() {
            let shape = builder.grid.shape;
            for index in
                self.outline.cells(builder, self.span)?.into_iter().filter_map(|cell| shape.index(cell))
            {
                builder.set_ground(index, self.properties.ground);
            }
        }
        Some(())
    }

    /// Makes its cells walls, or floor.
    fn force(&self, builder: &mut MapBuilder, wall: bool) -> Option<()> {
        let shape = builder.grid.shape;
        let mut cells = self.outline.cells(builder, self.span)?;
        if wall {
            cells.extend(self.outline.thin_parts().into_iter().map(|ground| builder.grid.cell(ground)));
        }
        for index in cells.into_iter().filter_map(|cell| shape.index(cell)) {
            builder.forced[index] = Some(wall);
        }
        Some(())
    }

    /// Places the prop that it names, or else its own picture.
    fn place_prop(&self, builder: &mut MapBuilder, layer: &Layer) -> Option<()> {
        let at = self.cell(builder);
        builder.reader.admit_cell(at, self.span)?;
        if self.properties.prop.is_none() && self.object.tile.is_some() {
            self.place_picture(builder, layer, at)?;
        } else {
            let name = self.properties.prop.as_deref().cloned().or_else(|| self.name(builder, "prop"))?;
            let prop = builder.reader.find(&builder.art.props, &name, "prop")?;
            self.add_prop(builder, prop, at);
            builder.has_named_props = true;
        }
        self.force(builder, self.properties.wall?)
    }

    fn place_picture(&self, builder: &mut MapBuilder, layer: &Layer, at: Cell) -> Option<()> {
        let on_screen = builder.tinted(self.picture?, &layer.style);
        let offset = on_screen.offset - back_corner(builder.grid.shape.layout.ground(at));
        let picture = tile::check_distance(builder.reader, Picture { offset, ..on_screen }, self.span)?;
        let width = base_width(&picture);
        let height = self
            .properties
            .height
            .unwrap_or((picture.size.y / CELL_SIZE.y - width).clamp(0.1, limits::HEIGHT));
        let prop = if height > FLAT {
            let has_origin = self.properties.origin().is_some();
            let feet = if has_origin { Ground::default().centre() } else { unproject(feet(&picture)) };
            Prop {
                parts: vec![Part { bounds: Bounds::standing(feet, width, height), picture }],
                ..Prop::default()
            }
        } else if self.condition().iter().all(Vec::is_empty) && builder.add_flat(layer.level, on_screen) {
            return Some(());
        } else {
            Prop { decal: Some(picture), ..Prop::default() }
        };
        let prop = builder.add_prop(prop);
        self.add_prop(builder, prop, at);
        Some(())
    }
}
