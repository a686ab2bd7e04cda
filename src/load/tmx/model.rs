//! A Tiled map after parsing. Every value has been checked, and templates and groups have been resolved.

use std::{cell::Cell, rc::Rc};

use glam::{UVec2, Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::{grid::Grid, properties::Properties};
use crate::{
    iso::MapShape,
    load::art::ImageError,
    source::{FileRef, Span},
    world::{AnimationId, Flip, ImageId},
};

/// The bits of a global tile id that are the id itself. Tiled keeps flips and a hexagon's turn in the others.
pub(super) const ID_BITS: u32 = u32::MAX >> 4;

pub(super) struct Map {
    pub grid: Grid,
    pub properties: Properties,
    /// Where an image layer with no offset has its top left corner, on screen.
    pub image_origin: Vec2,
    pub tilesets: Tilesets,
    /// From the bottom up, without the groups.
    pub layers: Vec<Layer>,
    /// The images that its tilesets name. Those that could not be loaded have not been reported yet.
    pub images: Vec<Rc<Image>>,
}

pub(super) struct Layer {
    pub name: String,
    /// Higher layers cover lower ones.
    pub position: u16,
    pub style: Style,
    pub content: Content,
    pub span: Span,
}

pub(super) enum Content {
    /// Rectangles of cells, each with its global tile ids row by row.
    Tiles(Vec<(MapShape, Vec<u32>)>),
    Objects {
        objects: Vec<Object>,
        /// Whether they are drawn from the top of the screen down, and not in the order of the list.
        is_top_down: bool,
    },
    /// `None` if the layer is hidden or has no usable image.
    Image(Option<ImageId>),
}

/// How a layer is drawn, with what it inherits from its groups.
#[derive(Clone)]
pub(super) struct Style {
    /// In screen pixels.
    pub offset: Vec2,
    pub opacity: f32,
    /// The factor of each sRGB channel.
    pub tint: Vec3,
    pub is_visible: bool,
    /// A collision layer makes a wall of all that is on it.
    pub is_collision: bool,
    pub properties: Properties,
}

/// An object. Its position and size are in the map's own coordinates.
#[derive(Clone, Default)]
pub(super) struct Object {
    pub name: String,
    /// In lower case.
    pub class: String,
    pub tile: Option<TileRef>,
    pub position: Vec2,
    pub size: Vec2,
    /// Clockwise, in degrees.
    pub rotation: f32,
    pub opacity: Option<f32>,
    pub is_hidden: bool,
    pub shape: Shape,
    pub properties: Properties,
    pub span: Span,
}

#[derive(Clone, Default)]
pub(super) enum Shape {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Text,
    Polygon(Rc<[Vec2]>),
    Polyline(Rc<[Vec2]>),
}

/// The tilesets of a map or a template, each with its first global id, in the order of those ids.
pub(super) struct Tilesets(pub Vec<(u32, Rc<Tileset>)>);

impl Tilesets {
    /// The tileset of a global id, and the tile's id within it.
    pub fn find(&self, gid: u32) -> Option<(&Rc<Tileset>, u32)> {
        let gid = gid & ID_BITS;
        let (first, tileset) = self.0[..self.0.partition_point(|&(first, _)| first <= gid)].last()?;
        let id = gid - first;
        (id < tileset.sheet_tiles || tileset.tiles.contains_key(&id)).then_some((tileset, id))
    }

    pub fn tile(&self, gid: u32) -> Option<TileRef> {
        let flip = Flip { x: gid & 1 << 31 != 0, y: gid & 1 << 30 != 0, diagonal: gid & 1 << 29 != 0 };
        self.find(gid).map(|(tileset, id)| TileRef { tileset: tileset.clone(), id, flip })
    }
}

/// One use of a tile.
#[derive(Clone)]
pub(super) struct TileRef {
    pub tileset: Rc<Tileset>,
    pub id: u32,
    pub flip: Flip,
}

#[derive(Default)]
pub(super) struct Tileset {
    /// How far its tiles are moved when drawn, in their own pixels.
    pub offset: Vec2,
    /// Which point of a tile object is at the object's position, as fractions right and up from its bottom
    /// left.
    pub alignment: Option<Vec2>,
    /// Whether a layer's tiles are resized to the map's tile size.
    pub fits_grid: bool,
    /// Whether resizing keeps a tile's proportions.
    pub keeps_proportions: bool,
    /// Whether it is the built-in `markers`, whose tiles are never drawn on a collision layer.
    pub is_markers: bool,
    pub properties: Properties,
    pub sheet: Option<Sheet>,
    /// How many tiles are cut from the sheet. If an error hides the number, it is `u32::MAX`, so that any id
    /// is accepted.
    pub sheet_tiles: u32,
    /// The tiles that have an image, a class or properties of their own.
    pub tiles: FxHashMap<u32, Tile>,
}

impl Tileset {
    /// The image of the tile `id`, and the corner and size of its rectangle there.
    pub fn source(&self, id: u32) -> Option<(&Image, UVec2, UVec2)> {
        if let Some(Sheet { ref image, tile_size, margin, spacing, columns }) = self.sheet {
            let place =
                id.checked_rem(columns).map_or(UVec2::ZERO, |column| UVec2::new(column, id / columns));
            return (id < self.sheet_tiles)
                .then(|| (&**image, place * (tile_size + spacing) + margin, tile_size));
        }
        let (image, corner, pixels) = self.tiles.get(&id)?.image.as_ref()?;
        Some((image, *corner, *pixels))
    }
}

/// One image that holds all of a tileset's tiles.
pub(super) struct Sheet {
    pub image: Rc<Image>,
    pub tile_size: UVec2,
    pub margin: u32,
    pub spacing: u32,
    pub columns: u32,
}

pub(super) struct Tile {
    /// In lower case.
    pub class: String,
    pub properties: Properties,
    pub has_collision_shape: bool,
    pub animation: Option<AnimationId>,
    /// Its own image, and the corner and size of its rectangle there.
    pub image: Option<(Rc<Image>, UVec2, UVec2)>,
}

/// An image that a tileset names. Failing to load it is an error only if the map draws it.
pub(super) struct Image {
    pub file: FileRef,
    pub span: Span,
    pub loaded: Result<ImageId, ImageError>,
    pub is_drawn: Cell<bool>,
}
