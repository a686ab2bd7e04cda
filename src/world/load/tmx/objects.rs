//! Places a map's objects, each by its class.

use glam::Vec2;
use tiled::{Object, ObjectAlignment, ObjectShape};

use super::{
    Site,
    grid::{back_corner, ground_at, nearest_corner},
    layers::Layer,
    outline::Outline,
    stacks::FLAT,
    stamp::{self, Stamp},
    traits::Traits,
};
use crate::{
    iso::{Bounds, CELL_SIZE, Cell, Ground, Layout, MapShape, unproject},
    world::{
        Flip, Part, Picture, Prop,
        format::{
            Name,
            map::{PlacedEntry, SpawnEntry, TriggerEntry},
        },
        limits,
        source::{Span, did_you_mean},
    },
};

const CLASSES: [&str; 7] = ["trigger", "character", "object", "spawn", "prop", "wall", "floor"];

/// An object, with all that it inherits.
struct Thing<'a> {
    object: &'a Object<'a>,
    traits: Traits<'a>,
    /// A tile object's picture, with its offset counted from the screen's origin.
    picture: Option<Picture>,
    outline: Outline,
    span: Span,
}

pub(super) fn place(site: &mut Site, layer: &Layer, object: &Object) -> Option<()> {
    // Text is a note to whoever edits the map.
    if matches!(object.shape, ObjectShape::Text { .. }) {
        return None;
    }
    let span = site.notes.span(object.id());
    let stamp = object.get_tile().map(|tile| {
        let flip = Flip { x: tile.flip_h, y: tile.flip_v, diagonal: tile.flip_d };
        Stamp { tileset: tile.get_tileset(), id: tile.id(), flip }
    });
    let inherited = stamp.map(|stamp| stamp.traits(site.notes)).unwrap_or_default().or(layer.style.traits);
    let traits = site.notes.traits(&object.properties).or(inherited);
    let mut class = object.user_type.to_lowercase();
    if let Some(stamp) = stamp.filter(|_| class.is_empty()) {
        class = stamp.class();
    }

    let picture = stamp.and_then(|stamp| picture(site, layer, object, stamp));
    let outline = match (&picture, traits.origin) {
        (Some(picture), Some(origin)) => Outline::cell(nearest_corner(stamp::locate(picture, origin))),
        (Some(picture), None) => Outline::cell(ground_at(feet(picture))),
        (None, _) => Outline::of(object, &site.grid, layer.style.offset),
    };
    if stamp.is_some() && object.rotation != 0.0 {
        let help = "set its rotation to 0, and turn the image itself".to_owned();
        site.reader.report.warn(span, "the game does not rotate tile objects", help);
    }
    let thing = Thing { object, traits, picture, outline, span };
    let is_shown = object.visible && layer.style.is_visible;

    match class.as_str() {
        "trigger" => {
            let (id, area) = (thing.name(site, "trigger")?, thing.rectangle(site)?);
            site.furnishings.triggers.push(TriggerEntry {
                id,
                at: area.first,
                size: (area.columns, area.rows),
            });
        }
        "spawn" => {
            let (monster, area) = (thing.name(site, "monster")?, thing.rectangle(site)?);
            site.furnishings.spawns.push(SpawnEntry {
                monster,
                at: area.first,
                size: (area.columns, area.rows),
                count: traits.count.unwrap_or(1),
            });
        }
        "character" => {
            let placed = PlacedEntry { id: thing.name(site, "character")?, at: thing.cell(site) };
            site.furnishings.characters.push(placed);
        }
        "object" => {
            let placed = PlacedEntry { id: thing.name(site, "object")?, at: thing.cell(site) };
            site.furnishings.objects.push(placed);
        }
        "wall" | "floor" => thing.force(site, class == "wall")?,
        _ if layer.style.is_collision => thing.force(site, traits.wall.unwrap_or(true))?,
        _ if class == "prop" || stamp.is_some() || traits.prop.is_some() => {
            if let Some(help) = did_you_mean(&class, CLASSES).filter(|_| class != "prop") {
                site.reader.report.warn(
                    span,
                    format!("unknown class `{class}`, so this is only a picture"),
                    help,
                );
            }
            if is_shown {
                thing.decorate(site, stamp.is_some())?;
            }
        }
        _ if traits.wall.is_some() => thing.force(site, traits.wall?)?,
        _ => {
            let what = if class.is_empty() {
                "has no class".into()
            } else {
                format!("has the unknown class `{class}`")
            };
            let help = did_you_mean(&class, CLASSES)
                .unwrap_or_else(|| format!("use one of: {}", CLASSES.join(", ")));
            site.reader.report.warn(span, format!("this object {what}, so it does nothing"), help);
        }
    }
    Some(())
}

/// A tile object's picture, where Tiled draws it.
fn picture(site: &Site, layer: &Layer, object: &Object, stamp: Stamp) -> Option<Picture> {
    let frame = match object.shape {
        ObjectShape::Rect { width, height } if width.min(height) >= 0.01 => Vec2::new(width, height),
        _ => stamp.pixels()?,
    } * site.grid.scale;
    // The point of the picture that the object's position names, from its bottom left.
    let (right, up) = match stamp.tileset.object_alignment {
        ObjectAlignment::Unspecified if site.grid.shape.layout == Layout::Diamond => (0.5, 0.0),
        ObjectAlignment::Unspecified | ObjectAlignment::BottomLeft => (0.0, 0.0),
        ObjectAlignment::Bottom => (0.5, 0.0),
        ObjectAlignment::BottomRight => (1.0, 0.0),
        ObjectAlignment::Left => (0.0, 0.5),
        ObjectAlignment::Center => (0.5, 0.5),
        ObjectAlignment::Right => (1.0, 0.5),
        ObjectAlignment::TopLeft => (0.0, 1.0),
        ObjectAlignment::Top => (0.5, 1.0),
        ObjectAlignment::TopRight => (1.0, 1.0),
    };
    let position = site.grid.screen(Vec2::new(object.x, object.y)) + layer.style.offset;
    stamp.fitted(position + frame * Vec2::new(-right, up), frame, layer.style.opacity * object.opacity)
}

/// The side of the square that a picture stands on, in cells.
fn base(picture: &Picture) -> f32 {
    (picture.size.x / CELL_SIZE.x).clamp(0.1, 1.0)
}

/// The middle of that square, on screen. Its front corner is the middle of the picture's bottom edge.
fn feet(picture: &Picture) -> Vec2 {
    picture.offset + picture.size * Vec2::new(0.5, 1.0) - Vec2::Y * base(picture) * CELL_SIZE.y / 2.0
}

impl Thing<'_> {
    /// The id of what it stands for.
    fn name(&self, site: &mut Site, noun: &str) -> Option<Name> {
        let own = self.object.name.trim();
        let name = if own.is_empty() {
            self.traits.id.cloned()
        } else {
            Some(Name { value: own.into(), span: self.span })
        };
        if name.is_none() {
            let help = format!("put the id of the {noun} in its Name");
            site.reader.report.error_with_help(self.span, "this object has no name", help);
        }
        name
    }

    /// The cell under its middle.
    fn cell(&self, site: &mut Site) -> Cell {
        if let Some(picture) = self.picture.filter(|_| self.traits.origin.is_some()) {
            stamp::warn_if_altered(site.reader, &picture, site.grid.scale, self.span);
        }
        site.grid.cell_at(self.outline.middle())
    }

    /// The least rectangle of columns and rows around its cells.
    fn rectangle(&self, site: &mut Site) -> Option<MapShape> {
        let is_plain = matches!(self.object.shape, ObjectShape::Rect { .. } | ObjectShape::Point(..));
        if self.picture.is_none() && !(is_plain && self.object.rotation == 0.0) {
            let help = "draw it as a rectangle with no rotation".to_owned();
            site.reader.report.warn(
                self.span,
                "this covers the whole rectangle of cells around its shape",
                help,
            );
        }
        let cells = self.outline.cells(site, self.span)?;
        MapShape::around(site.grid.shape.layout, cells)
    }

    /// Makes its cells walls, or floor.
    fn force(&self, site: &mut Site, wall: bool) -> Option<()> {
        let shape = site.grid.shape;
        for index in self.outline.cells(site, self.span)?.into_iter().filter_map(|cell| shape.index(cell)) {
            site.forced[index] = Some(wall);
        }
        Some(())
    }

    /// Places the prop that it names, or else one made from its own picture.
    fn decorate(&self, site: &mut Site, is_tile: bool) -> Option<()> {
        let at = self.cell(site);
        site.reader.admit_cell(at, self.span)?;
        let prop = match self.traits.prop {
            Some(name) => site.reader.find(&site.art.props, name, "prop")?,
            None if is_tile => {
                let prop = self.own_prop(site, site.grid.shape.layout.ground(at))?;
                site.add_prop(prop)
            }
            None => {
                let name = self.name(site, "prop")?;
                site.reader.find(&site.art.props, &name, "prop")?
            }
        };
        site.furnishings.props.push((prop, at, self.span));
        self.force(site, self.traits.wall?)
    }

    fn own_prop(&self, site: &mut Site, at: Ground) -> Option<Prop> {
        let picture = self.picture?;
        let picture = stamp::admit(
            site.reader,
            Picture { offset: picture.offset - back_corner(at), ..picture },
            self.span,
        )?;
        let width = base(&picture);
        let height =
            self.traits.height.unwrap_or((picture.size.y / CELL_SIZE.y - width).clamp(0.1, limits::HEIGHT));
        if height <= FLAT {
            return Some(Prop { decal: Some(picture), ..Prop::default() });
        }
        let feet =
            if self.traits.origin.is_some() { Ground::default().centre() } else { unproject(feet(&picture)) };
        Some(Prop {
            parts: vec![Part { bounds: Bounds::standing(feet, width, height), picture }],
            ..Prop::default()
        })
    }
}
