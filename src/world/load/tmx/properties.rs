//! The custom properties that the game reads, each with the place where it was written.

use glam::Vec2;
use tiled::PropertyValue;

use crate::world::{format::Name, source::Span};

/// The `tiled` crate keeps no line numbers. So in the copy that it reads, the value of each property
/// and the id of each layer and object is a position in this list.
#[derive(Default)]
pub(super) struct Locations(Vec<Name>);

impl Locations {
    pub fn add(&mut self, value: &str, span: Span) -> usize {
        self.0.push(Name { value: value.to_owned(), span });
        self.0.len() - 1
    }

    /// Where the layer or object with this id was written.
    pub fn span(&self, id: u32) -> Span {
        self.0[id as usize].span
    }

    pub fn property(&self, properties: &tiled::Properties, name: &str) -> Option<&Name> {
        match properties.get(name)? {
            PropertyValue::ObjectValue(note) => self.0.get(*note as usize),
            _ => None,
        }
    }

    pub fn properties(&self, properties: &tiled::Properties) -> Properties<'_> {
        let text = |name| self.property(properties, name);
        let number = |name| text(name)?.parse::<f32>().ok();
        Properties {
            wall: text("wall").map(|word| word.eq_ignore_ascii_case("true")),
            height: number("height"),
            terrain: text("terrain"),
            prop: text("prop"),
            id: text("id"),
            count: number("count").map(|count| count as u32),
            origin: number("origin_x").zip(number("origin_y")).map(Vec2::from),
        }
    }
}

/// The custom properties of an object, a tile, a tileset or a layer.
#[derive(Clone, Copy, Default)]
pub(super) struct Properties<'a> {
    pub wall: Option<bool>,
    /// In units of 32 px on screen. Zero lies flat.
    pub height: Option<f32>,
    pub terrain: Option<&'a Name>,
    pub prop: Option<&'a Name>,
    pub id: Option<&'a Name>,
    pub count: Option<u32>,
    /// The pixel of the tile's image that lies on the back corner of its cell.
    pub origin: Option<Vec2>,
}

impl Properties<'_> {
    /// Fills each property that is not set from `outer`.
    pub fn or(self, outer: Self) -> Self {
        Self {
            wall: self.wall.or(outer.wall),
            height: self.height.or(outer.height),
            terrain: self.terrain.or(outer.terrain),
            prop: self.prop.or(outer.prop),
            id: self.id.or(outer.id),
            count: self.count.or(outer.count),
            origin: self.origin.or(outer.origin),
        }
    }
}
