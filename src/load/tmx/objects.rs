//! Places a map's objects, each by its class.

use glam::Vec2;

use super::{
    MapBuilder,
    grid::{Grid, back_corner, ground_at, nearest_corner},
    model::{Layer, Object, Shape, TileRef},
    outline::Outline,
    pieces::{Lift, Piece, PlacedPieces},
    piles::FLAT,
    properties::{CONDITION, GROUND, Key, Properties},
    tile,
};
use crate::{
    iso::{Bounds, CELL_SIZE, Cell, Ground, Layout, MapShape, unproject},
    limits,
    load::format::{
        Name,
        map::{DoorEntry, PlacedEntry, SpawnEntry, TriggerEntry},
    },
    source::{Span, did_you_mean},
    world::{Condition, Picture, Rank},
};

const DOOR: &[Key] = &[Key::Requires, Key::Unless, Key::OpenProp, Key::ShutProp, Key::LockedText];

/// Each class, and the properties that Tiled should offer for it.
pub(super) const CLASSES: [(&str, &[Key]); 9] = [
    ("trigger", &[]),
    ("door", DOOR),
    ("ground", GROUND),
    ("character", CONDITION),
    ("object", CONDITION),
    ("spawn", &[Key::Count, Key::Requires, Key::Unless]),
    ("prop", CONDITION),
    ("wall", &[]),
    ("floor", &[]),
];

/// An object, with the properties that it inherits.
struct MapObject<'a> {
    object: &'a Object,
    properties: Properties,
    /// A tile object's picture, with its offset counted from the screen's origin.
    picture: Option<Picture>,
    outline: Outline,
    rank: Rank,
    span: Span,
}

pub(super) fn place_all(builder: &mut MapBuilder, layer: &Layer, objects: &[Object], is_top_down: bool) {
    let mut drawn: Vec<usize> = (0..objects.len()).collect();
    if is_top_down {
        let down = |index: usize| builder.grid.screen(objects[index].position).y;
        drawn.sort_by(|&a, &b| down(a).total_cmp(&down(b)));
    }
    let mut ranks = vec![Rank::default(); objects.len()];
    for (object, index) in (0..).zip(drawn) {
        ranks[index] = Rank { layer: layer.position, object };
    }
    for (object, rank) in objects.iter().zip(ranks) {
        // Text is a note to whoever edits the map.
        if matches!(object.shape, Shape::Text) {
            builder.usage.record(&object.properties, "a text, which is only a note", &[]);
        } else {
            resolve(builder, layer, object, rank).place(builder, layer);
        }
    }
}

fn resolve<'a>(builder: &mut MapBuilder, layer: &Layer, object: &'a Object, rank: Rank) -> MapObject<'a> {
    let (span, tile_ref) = (object.span, object.tile.as_ref());
    let inherited = tile_ref.map(TileRef::properties).unwrap_or_default().or(&layer.style.properties);
    let properties = object.properties.or(&inherited);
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
    MapObject { object, properties, picture, outline, rank, span }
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
    fn place(&self, builder: &mut MapBuilder, layer: &Layer) -> Option<()> {
        let (properties, tile_ref) = (&self.properties, self.object.tile.as_ref());
        let class =
            tile_ref.filter(|_| self.object.class.is_empty()).map_or(&*self.object.class, TileRef::class);
        let is_shown = !self.object.is_hidden && layer.style.is_visible;
        let wall = properties.switch(Key::Wall).or(tile_ref.and_then(TileRef::wall_by_shape));
        match class {
            "trigger" => {
                self.uses(builder, "a trigger", &[&[Key::Id]]);
                let (id, area) = (self.name(builder, "trigger")?, self.rectangle(builder)?);
                builder.furnishings.triggers.push(TriggerEntry {
                    id,
                    at: area.first,
                    size: (area.columns, area.rows),
                });
            }
            // Maps made for other games have objects of this class too, so only one with a condition counts.
            "door" if properties.has_any(CONDITION) => self.place_door(builder)?,
            "door" if tile_ref.is_none() && wall.is_none() && !layer.style.is_collision => {
                let help =
                    "give it a string property `requires` or `unless`, with the name of a flag".to_owned();
                builder.reader.report.warn(self.span, "this door has no condition, so it does nothing", help);
            }
            "" | "ground" if tile_ref.is_none() && properties.has_any(GROUND) => {
                self.uses(builder, "a `ground` object", &[GROUND, &[Key::Wall]]);
                self.set_ground(builder)?;
                self.force(builder, wall?)?;
            }
            "spawn" => self.place_spawn(builder)?,
            "character" => {
                let placed = self.entry(builder, "a character", "character")?;
                builder.furnishings.characters.push(placed);
            }
            "object" => {
                let placed = self.entry(builder, "an object of the story", "object")?;
                builder.furnishings.objects.push(placed);
            }
            "wall" | "floor" => {
                let agrees = (wall == Some(class == "wall")).then_some(Key::Wall);
                self.uses(builder, "a `wall` or `floor` object", &[GROUND, agrees.as_slice()]);
                self.set_ground(builder)?;
                self.force(builder, class == "wall")?;
            }
            _ if layer.style.is_collision => {
                self.uses(
                    builder,
                    "the walls of a collision layer",
                    &[self.preview(), &[Key::Wall, Key::Height]],
                );
                self.force(builder, wall.unwrap_or(true))?;
                if is_shown && tile_ref.is_some_and(|tile_ref| !tile_ref.tileset.is_markers) {
                    self.place_prop(builder, layer)?;
                }
            }
            _ if class == "prop" || tile_ref.is_some() || properties.has_any(&[Key::Prop]) => {
                if let Some(help) =
                    did_you_mean(class, CLASSES.map(|(name, _)| name)).filter(|_| class != "prop")
                {
                    let message = format!("unknown class `{class}`, so this is only a picture");
                    builder.reader.report.warn(self.span, message, help);
                }
                if !is_shown {
                    let keys = [Key::Wall, Key::Height, Key::Prop, Key::Id];
                    self.uses(builder, "a hidden prop, which is left out", &[&keys]);
                    return None;
                }
                self.place_prop(builder, layer)?;
                // The wall stays even while the picture is away.
                if wall == Some(true) {
                    self.uses(builder, "the wall under a prop or a tile object", &[]);
                }
                self.force(builder, wall?)?;
            }
            _ if wall.is_some() => {
                self.uses(builder, "a shape with a `wall` property", &[&[Key::Wall]]);
                self.force(builder, wall?)?;
            }
            _ => self.warn_of_class(builder, class),
        }
        Some(())
    }

    /// Records that it is `what`, and uses these properties.
    fn uses(&self, builder: &mut MapBuilder, what: &'static str, keys: &[&[Key]]) {
        let origin = if self.object.tile.is_some() { self.properties.origin_keys() } else { &[] };
        builder.usage.record(&self.properties, what, &[keys, &[origin]].concat());
    }

    /// The key that a tile object has when its tile only shows in Tiled what the game will draw there.
    fn preview(&self) -> &'static [Key] {
        if self.object.tile.is_some() { &[Key::Prop] } else { &[] }
    }

    fn warn_of_class(&self, builder: &mut MapBuilder, class: &str) {
        let what = match class {
            "" => "has no class".into(),
            "ground" => "has no `ground_level`, `ground_cost` or `ground_face`".into(),
            _ => format!("has the unknown class `{class}`"),
        };
        let classes = CLASSES.map(|(name, _)| name);
        let help =
            did_you_mean(class, classes).unwrap_or_else(|| format!("use one of: {}", classes.join(", ")));
        let help = (class != "ground").then_some(help);
        builder.reader.report.warn(self.span, format!("this object {what}, so it does nothing"), help);
    }

    /// The id that it places: its Name, or else its `id` property.
    fn name(&self, builder: &mut MapBuilder, noun: &str) -> Option<Name> {
        let own = self.object.name.trim();
        let name = if own.is_empty() {
            self.properties.name(Key::Id).cloned()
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
    fn condition_names(&self) -> [Vec<Name>; 2] {
        [Key::Requires, Key::Unless].map(|key| self.properties.names(key).to_vec())
    }

    fn condition(&self, builder: &mut MapBuilder) -> Condition {
        let [requires, unless] = self.condition_names();
        builder.reader.condition(&requires, &unless)
    }

    fn entry(&self, builder: &mut MapBuilder, what: &'static str, noun: &str) -> Option<PlacedEntry> {
        self.uses(builder, what, &[CONDITION, self.preview(), &[Key::Id]]);
        let [requires, unless] = self.condition_names();
        Some(PlacedEntry { id: self.name(builder, noun)?, at: self.cell(builder), requires, unless })
    }

    fn place_spawn(&self, builder: &mut MapBuilder) -> Option<()> {
        self.uses(builder, "a spawn", &[CONDITION, self.preview(), &[Key::Id, Key::Count]]);
        let (monster, area) = (self.name(builder, "monster")?, self.rectangle(builder)?);
        let ([requires, unless], count) =
            (self.condition_names(), self.properties.whole(Key::Count).unwrap_or(1));
        let (at, size) = (area.first, (area.columns, area.rows));
        builder.furnishings.spawns.push(SpawnEntry { monster, at, size, count, requires, unless });
        Some(())
    }

    fn place_door(&self, builder: &mut MapBuilder) -> Option<()> {
        let has_props = self.properties.has_any(&[Key::OpenProp, Key::ShutProp]);
        let preview = if has_props { self.preview() } else { &[] };
        self.uses(builder, "a door", &[DOOR, preview, &[Key::Id]]);
        let (id, area) = (self.name(builder, "door")?, self.rectangle(builder)?);
        let [requires, unless] = self.condition_names();
        builder.furnishings.doors.push(DoorEntry {
            id,
            at: area.first,
            size: (area.columns, area.rows),
            requires,
            unless,
            open_prop: self.properties.name(Key::OpenProp).cloned(),
            shut_prop: self.properties.name(Key::ShutProp).cloned(),
            locked: self.properties.text(Key::LockedText).cloned(),
        });
        Some(())
    }

    /// Gives its cells the level, cost and face that it has.
    fn set_ground(&self, builder: &mut MapBuilder) -> Option<()> {
        if self.properties.has_any(GROUND) {
            let (shape, ground) = (builder.grid.shape, self.properties.ground());
            for index in
                self.outline.cells(builder, self.span)?.into_iter().filter_map(|cell| shape.index(cell))
            {
                builder.set_ground(index, ground);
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
        let named = self.properties.name(Key::Prop);
        if named.is_none() && self.object.tile.is_some() {
            return self.place_picture(builder, layer, at);
        }
        self.uses(builder, "a prop", &[CONDITION, &[Key::Id, Key::Prop, Key::Wall]]);
        let name = named.cloned().or_else(|| self.name(builder, "prop"))?;
        let prop = builder.reader.find(&builder.art.props, &name, "prop")?;
        let condition = self.condition(builder);
        builder.furnishings.add_prop((prop, at, self.span), condition);
        builder.art_props.push((prop, builder.grid.shape.layout.ground(at), self.rank));
        builder.has_prop_objects = true;
        Some(())
    }

    fn place_picture(&self, builder: &mut MapBuilder, layer: &Layer, at: Cell) -> Option<()> {
        self.uses(builder, "a tile object", &[CONDITION, &[Key::Height, Key::Wall]]);
        let on_screen = builder.tinted(self.picture?, &layer.style);
        let offset = on_screen.offset - back_corner(builder.grid.shape.layout.ground(at));
        let picture = tile::check_distance(builder.reader, Picture { offset, ..on_screen }, self.span)?;
        let (rank, lift, width) = (self.rank, Lift::IfMostlyHidden, base_width(&picture));
        let height = self
            .properties
            .number(Key::Height)
            .unwrap_or((picture.size.y / CELL_SIZE.y - width).clamp(0.1, limits::HEIGHT));
        let (at, piece) = if height > FLAT {
            let has_origin = self.properties.origin().is_some();
            let feet = if has_origin { Ground::default().centre() } else { unproject(feet(&picture)) };
            (at, Piece { rank, picture, bounds: Bounds::standing(feet, width, height), is_flat: false, lift })
        } else {
            let (at, picture) = builder.nearest_cell(on_screen).unwrap_or((at, picture));
            (at, Piece::flat(rank, picture, lift))
        };
        let condition = self.condition(builder);
        builder.placements.push(PlacedPieces { pieces: vec![piece], at, condition, span: self.span });
        Some(())
    }
}
