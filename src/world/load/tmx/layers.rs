//! Flattens groups of layers into one list, from the bottom up.

use glam::Vec2;
use tiled::LayerType;

use super::{
    grid::Grid,
    properties::{Locations, Properties},
};
use crate::world::source::Span;

/// A layer, with the style that it inherits from its groups.
pub(super) struct Layer<'a> {
    pub content: LayerType<'a>,
    /// Higher layers cover lower ones.
    pub level: u16,
    pub style: Style<'a>,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(super) struct Style<'a> {
    /// In screen pixels.
    pub offset: Vec2,
    pub opacity: f32,
    pub is_visible: bool,
    /// Whether it marks walls, and is never drawn.
    pub is_collision: bool,
    pub properties: Properties<'a>,
}

pub(super) fn flatten<'a>(map: &'a tiled::Map, locations: &'a Locations, grid: &Grid) -> Vec<Layer<'a>> {
    let plain = Style {
        offset: Vec2::ZERO,
        opacity: 1.0,
        is_visible: true,
        is_collision: false,
        properties: Properties::default(),
    };
    let mut flat = Vec::new();
    descend(&mut map.layers(), plain, locations, grid, &mut flat);
    flat
}

fn descend<'a>(
    layers: &mut dyn Iterator<Item = tiled::Layer<'a>>,
    outer: Style<'a>,
    locations: &'a Locations,
    grid: &Grid,
    flat: &mut Vec<Layer<'a>>,
) {
    for layer in layers {
        let says_collision = |word: &str| word.trim().trim_end_matches('s').eq_ignore_ascii_case("collision");
        let style = Style {
            offset: outer.offset + Vec2::new(layer.offset_x, layer.offset_y) * grid.scale,
            opacity: outer.opacity * layer.opacity,
            is_visible: outer.is_visible && layer.visible,
            is_collision: outer.is_collision
                || says_collision(&layer.name)
                || says_collision(&layer.user_type),
            properties: locations.properties(&layer.properties).or(outer.properties),
        };
        match layer.layer_type() {
            LayerType::Group(group) => descend(&mut group.layers(), style, locations, grid, flat),
            content => {
                flat.push(Layer {
                    content,
                    level: flat.len() as u16,
                    style,
                    span: locations.span(layer.id()),
                });
            }
        }
    }
}
