//! One use of a tile: which pixels it shows, and where Tiled draws them.

use glam::{UVec2, Vec2};

use super::{
    model::{Image, Style, TileRef},
    properties::Properties,
};
use crate::{
    iso::CELL_SIZE,
    limits,
    load::{art::ImageError, reader::Reader},
    source::{ReadError, Report, Span},
    world::{Flip, ImageId, Picture},
};

impl TileRef {
    pub fn class(&self) -> &str {
        self.tileset.tiles.get(&self.id).map_or("", |tile| &tile.class)
    }

    /// The tile's properties. Those that it lacks come from its tileset.
    pub fn properties(&self) -> Properties {
        let shared = &self.tileset.properties;
        self.tileset.tiles.get(&self.id).map_or_else(|| shared.clone(), |tile| tile.properties.or(shared))
    }

    /// `Some(true)` if it has a collision shape, which makes its cell a wall unless a property says
    /// otherwise.
    pub fn wall_by_shape(&self) -> Option<bool> {
        self.tileset.tiles.get(&self.id)?.has_collision_shape.then_some(true)
    }

    /// Its image, and the corner and size of its rectangle there. `None` if the image could not be loaded.
    fn source(&self) -> Option<(ImageId, UVec2, UVec2)> {
        let (image, corner, pixels) = self.tileset.source(self.id)?;
        image.is_drawn.set(true);
        Some((*image.loaded.as_ref().ok()?, corner, pixels))
    }

    /// Its size in its image's pixels.
    pub fn pixels(&self) -> Option<Vec2> {
        self.source().map(|(.., pixels)| pixels.as_vec2())
    }

    /// The picture as a tile layer draws it, counted from the back corner of its cell.
    pub fn on_cell(&self, scale: Vec2, style: &Style) -> Option<Picture> {
        let frame = if self.tileset.fits_grid { CELL_SIZE / scale } else { self.pixels()? };
        self.fitted(CELL_SIZE * Vec2::new(-0.5, 1.0) + style.offset, frame, scale, style.opacity)
    }

    /// The picture, fitted to a `frame` in the map's pixels whose bottom left corner is at `bottom_left` on
    /// screen.
    pub fn fitted(&self, bottom_left: Vec2, frame: Vec2, scale: Vec2, opacity: f32) -> Option<Picture> {
        let (image, corner, pixels) = self.source()?;
        let mut stretch = frame / pixels.as_vec2();
        if self.tileset.keeps_proportions {
            stretch = Vec2::splat(stretch.min_element());
        }
        // A diagonal flip swaps width and height, and Tiled keeps the bottom left corner in place.
        let turned = |size: Vec2| if self.flip.diagonal { Vec2::new(size.y, size.x) } else { size };
        let size = turned(pixels.as_vec2() * stretch) * scale;
        let middle =
            bottom_left + (turned(frame) * Vec2::new(0.5, -0.5) + self.tileset.offset * stretch) * scale;
        let animation = self.tileset.tiles.get(&self.id).and_then(|tile| tile.animation);
        Some(Picture {
            image,
            corner,
            pixels,
            offset: middle - size / 2.0,
            size,
            flip: self.flip,
            opacity,
            animation,
        })
    }
}

/// Reports an image that could not be loaded: as an error if the map draws it, and otherwise as a warning.
pub(super) fn report_broken_image(report: &mut Report, image: &Image, error: &ImageError) {
    if image.is_drawn.get() {
        error.report(report, &image.file, image.span);
    } else {
        let is_missing = matches!(error, ImageError::Unreadable(ReadError::Missing));
        let problem = if is_missing { "does not exist" } else { "cannot be loaded as a PNG" };
        let help = "the map draws no tile from it; restore the file, or remove it from the tileset";
        report.warn(image.span, format!("this image {problem}"), help.to_owned());
    }
}

/// Where a pixel of a picture's image is drawn, if the picture is not flipped.
pub(super) fn locate(picture: &Picture, pixel: Vec2) -> Vec2 {
    picture.offset + pixel * picture.size / picture.pixels.as_vec2()
}

/// Returns true if a picture is near enough to its cell. The renderer searches that far around the screen.
pub(super) fn is_near(picture: &Picture) -> bool {
    picture.offset.abs().max((picture.offset + picture.size).abs()).max_element() <= limits::IMAGE_SIDE as f32
}

pub(super) fn check_distance(reader: &mut Reader, picture: Picture, span: Span) -> Option<Picture> {
    reader.require(is_near(&picture), span, || {
        format!("a tile here is drawn past the limit of {} px from its cell", limits::IMAGE_SIDE)
    })?;
    Some(picture)
}

/// Warns if the preview of a prop or character is flipped, resized or faded, because the game ignores that.
pub(super) fn warn_if_altered(reader: &mut Reader, picture: &Picture, scale: Vec2, span: Span) {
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
