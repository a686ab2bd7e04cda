//! One use of a tile: which pixels it shows, and where Tiled draws them.

use glam::{IVec2, UVec2, Vec2};
use tiled::{FillMode, Tileset};

use super::{
    properties::{Locations, Properties},
    validate::image_id,
};
use crate::world::{Flip, ImageId, Picture, limits, load::reader::Reader, source::Span};

#[derive(Clone, Copy)]
pub(super) struct TileRef<'a> {
    pub tileset: &'a Tileset,
    pub id: u32,
    pub flip: Flip,
}

impl TileRef<'_> {
    pub fn class(&self) -> String {
        self.tileset.get_tile(self.id).map(|tile| tile.user_type.to_lowercase()).unwrap_or_default()
    }

    /// The tile's properties. Those that it lacks come from its tileset.
    pub fn properties<'n>(&self, locations: &'n Locations) -> Properties<'n> {
        let own = self.tileset.get_tile(self.id).map(|tile| locations.properties(&tile.properties));
        own.unwrap_or_default().or(locations.properties(&self.tileset.properties))
    }

    /// Its image, and the corner and size of its rectangle there. `None` after an error in the image.
    fn source(&self) -> Option<(ImageId, UVec2, UVec2)> {
        let Tileset { tile_width, tile_height, margin, spacing, columns, ref image, .. } = *self.tileset;
        let Some(sheet) = image else {
            let tile = self.tileset.get_tile(self.id)?;
            let rect = tile.image_rect?;
            let [corner, pixels] =
                [(rect.x, rect.y), (rect.width, rect.height)].map(|xy| IVec2::from(xy).as_uvec2());
            return Some((image_id(tile.image.as_ref()?)?, corner, pixels));
        };
        let pixels = UVec2::new(tile_width, tile_height);
        let place = UVec2::new(self.id.checked_rem(columns)?, self.id / columns);
        let corner = place.saturating_mul(pixels + spacing).saturating_add(UVec2::splat(margin));
        (corner.y.saturating_add(tile_height) <= sheet.height as u32).then_some((
            image_id(sheet)?,
            corner,
            pixels,
        ))
    }

    /// Its size in its image's pixels.
    pub fn pixels(&self) -> Option<Vec2> {
        self.source().map(|(.., pixels)| pixels.as_vec2())
    }

    /// The picture, fitted to a rectangle on screen that has this bottom left corner and size.
    pub fn fitted(&self, bottom_left: Vec2, frame: Vec2, opacity: f32) -> Option<Picture> {
        let (image, corner, pixels) = self.source()?;
        let mut stretch = frame / pixels.as_vec2();
        if self.tileset.fill_mode == FillMode::PreserveAspectFit {
            stretch = Vec2::splat(stretch.min_element());
        }
        // A diagonal flip swaps width and height, and Tiled keeps the bottom left corner in place.
        let turned = |size: Vec2| if self.flip.diagonal { Vec2::new(size.y, size.x) } else { size };
        let size = turned(pixels.as_vec2() * stretch);
        let tileset_offset = IVec2::new(self.tileset.offset_x, self.tileset.offset_y).as_vec2() * stretch;
        let middle = bottom_left + turned(frame) * Vec2::new(0.5, -0.5) + tileset_offset;
        Some(Picture { image, corner, pixels, offset: middle - size / 2.0, size, flip: self.flip, opacity })
    }
}

/// Where a pixel of a picture's image is drawn, if the picture is not flipped.
pub(super) fn locate(picture: &Picture, pixel: Vec2) -> Vec2 {
    picture.offset + pixel * picture.size / picture.pixels.as_vec2()
}

/// Checks that a picture is near its cell. The renderer searches that far around the screen for pictures.
pub(super) fn check_distance(reader: &mut Reader, picture: Picture, span: Span) -> Option<Picture> {
    let reach = picture.offset.abs().max((picture.offset + picture.size).abs()).max_element();
    reader.require(reach <= limits::IMAGE_SIDE as f32, span, || {
        format!("a tile here is drawn past the limit of {} px from its cell", limits::IMAGE_SIDE)
    })?;
    Some(picture)
}

/// Warns if the preview of a prop or character is flipped, resized or faded, because the game ignores that.
pub(super) fn warn_if_altered(reader: &mut Reader, picture: &Picture, scale: f32, span: Span) {
    let is_resized = !picture.size.abs_diff_eq(picture.pixels.as_vec2() * scale, 1.0);
    if is_resized || picture.flip != Flip::default() || picture.opacity < 1.0 {
        let message = "a tile that stands for a prop or a character is flipped, resized or faded here";
        reader.report.warn(
            span,
            message,
            "the game draws it as it is; undo that to see the same in Tiled".to_owned(),
        );
    }
}
