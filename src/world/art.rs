//! Loaded art: images, terrains, props and figures.

use std::{collections::BTreeMap, time::Duration};

use glam::{UVec2, Vec2, Vec3};
use image::RgbaImage;
use serde::Deserialize;

use super::{AnimationId, Face, FigureId, IconId, ImageId, PictureId, PropId, SoundId, Table, TerrainId};
use crate::{
    iso::{Bounds, Ground},
    limits,
    source::{FileRef, Span},
};

/// The hero's height, in units of 32 px. He cannot be drawn correctly under anything lower.
pub(crate) const HERO_HEIGHT: f32 = 1.9;

/// The built-in art and the world's own.
#[derive(Debug, Default)]
pub(crate) struct Art {
    pub images: Table<ImageId, ImageFile>,
    pub animations: Table<AnimationId, Animation>,
    /// Where two terrains meet, the later one is drawn on top.
    pub terrains: Table<TerrainId, Terrain>,
    pub props: Table<PropId, Prop>,
    pub figures: Table<FigureId, Figure>,
    pub icons: Table<IconId, ImageId>,
    /// Stills that fill the screen.
    pub pictures: Table<PictureId, ImageId>,
    pub sounds: Table<SoundId, Sound>,
}

impl Art {
    /// The prop of a wall that has no art of its own.
    pub fn plain_wall(&self) -> Option<PropId> {
        self.props.find("plain_wall")
    }

    /// The image `id` with a further change to its colours.
    pub fn recoloured(&mut self, id: ImageId, change: impl FnOnce(&mut Recolour)) -> ImageId {
        let ImageFile { ref file, size, span, mut recolour, is_tile, is_used } = self.images[id];
        change(&mut recolour);
        let image = ImageFile { file: file.clone(), size, span, recolour, is_tile, is_used };
        let name = format!("{recolour:?} {}", image.file.key());
        self.images.find(&name).unwrap_or_else(|| self.images.insert(&name, image))
    }
}

/// Changes that are made to an image's pixels when it is decoded.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Recolour {
    /// Pixels of this colour become transparent.
    pub transparent: Option<[u8; 3]>,
    /// Every pixel is multiplied by this colour.
    pub tint: Option<[u8; 3]>,
}

/// A PNG whose header has been checked. Its pixels are read when they are first shown.
#[derive(Debug)]
pub(crate) struct ImageFile {
    pub file: FileRef,
    pub size: UVec2,
    /// The first line that names this file.
    pub span: Span,
    pub recolour: Recolour,
    /// Whether a Tiled map uses it. It is then drawn unsmoothed, so that tiles meet exactly and pixel art
    /// stays crisp.
    pub is_tile: bool,
    /// False for an image in a tileset that no map draws.
    pub is_used: bool,
}

impl ImageFile {
    pub fn decode(&self) -> Result<RgbaImage, String> {
        let bytes = self.file.read(limits::BINARY_BYTES).map_err(|error| format!("{} {error}", self.file))?;
        let mut reader =
            image::ImageReader::with_format(std::io::Cursor::new(bytes), image::ImageFormat::Png);
        // The file may have been replaced since its header was checked.
        let mut size_limit = image::Limits::default();
        (size_limit.max_image_width, size_limit.max_image_height) = (Some(self.size.x), Some(self.size.y));
        reader.limits(size_limit);
        let mut image =
            reader.decode().map_err(|error| format!("{} is damaged: {error}", self.file))?.into_rgba8();
        if let Some(colour) = self.recolour.transparent {
            image.pixels_mut().filter(|pixel| pixel.0[..3] == colour).for_each(|pixel| pixel.0 = [0; 4]);
        }
        if let Some(tint) = self.recolour.tint {
            for (channel, factor) in image.pixels_mut().flat_map(|pixel| pixel.0.iter_mut().zip(tint)) {
                *channel = (u16::from(*channel) * u16::from(factor) / 255) as u8;
            }
        }
        Ok(image)
    }
}

/// A rectangle of an image, and where it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Picture {
    pub image: ImageId,
    /// The top left of the rectangle, in the image's pixels.
    pub corner: UVec2,
    /// Its size, in the image's pixels.
    pub pixels: UVec2,
    /// From the back corner of its cell to its top left, in screen pixels with y down.
    pub offset: Vec2,
    /// Its size on screen.
    pub size: Vec2,
    pub flip: Flip,
    pub opacity: f32,
    /// Rectangles that are shown in turn in place of this one, at the same size.
    pub animation: Option<AnimationId>,
}

impl Picture {
    /// The image that it shows when it is not animated.
    pub fn key(&self) -> ImageKey {
        ImageKey { id: self.image, is_transposed: self.flip.diagonal, row_height: None, is_in_world: true }
    }

    /// Every image that it shows, as it is drawn.
    pub fn images<'a>(&self, art: &'a Art) -> impl Iterator<Item = ImageKey> + use<'a> {
        let frames = self.animation.into_iter().flat_map(|animation| &art.animations[animation].0);
        let key = self.key();
        [key].into_iter().chain(frames.map(move |frame| ImageKey { id: frame.image, ..key }))
    }
}

/// An image as the GPU has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ImageKey {
    pub id: ImageId,
    /// A diagonally flipped tile is drawn from a transposed image. No sprite is then rotated, which picking,
    /// cut-outs and cutting into strips all rely on.
    pub is_transposed: bool,
    /// For a figure's sheet, the height of a row of frames in pixels. The sheet may be cut between any two rows.
    pub row_height: Option<u32>,
    /// True if [`Picture`]s show it, at the world's scale, and false for an image of the interface.
    pub is_in_world: bool,
}

impl From<ImageId> for ImageKey {
    fn from(id: ImageId) -> Self {
        Self { id, is_transposed: false, row_height: None, is_in_world: false }
    }
}

/// The frames of an animated tile. It has at least one.
#[derive(Debug)]
pub(crate) struct Animation(pub Vec<Frame>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    pub image: ImageId,
    pub corner: UVec2,
    pub pixels: UVec2,
    /// When it ends, counted from the start of the animation.
    pub until: Duration,
}

impl Animation {
    pub fn frame_at(&self, time: Duration) -> Frame {
        let length = self.0[self.0.len() - 1].until;
        let within = time.as_millis().checked_rem(length.as_millis());
        self.0[within.map_or(0, |now| self.0.partition_point(|frame| frame.until.as_millis() <= now))]
    }
}

/// Tiled's three flips. The diagonal one swaps x and y, and is applied first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Flip {
    pub x: bool,
    pub y: bool,
    pub diagonal: bool,
}

#[derive(Debug)]
pub(crate) struct Terrain {
    pub image: ImageId,
    pub colour: [u8; 3],
    pub edge: Edge,
    pub face: Face,
    pub water: bool,
    pub solid: bool,
    /// The sound of a footstep, in place of the one that suits its `face`.
    pub step: Option<SoundId>,
}

/// The shape of a terrain's border with the terrains under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Edge {
    /// In a ragged, natural line.
    #[default]
    Soft,
    /// Along the cells' sides.
    Crisp,
}

/// Something that stands on a map. All positions are from the back corner of its cell.
#[derive(Debug, Default)]
pub(crate) struct Prop {
    pub solid: Vec<Ground>,
    pub parts: Vec<Part>,
    pub decal: Option<Picture>,
    pub shadow: Option<Picture>,
    pub lights: Vec<Light>,
    /// Each effect, with the point that it comes from. `None` stands for the prop's top.
    pub effects: Vec<(VisualEffect, Option<Vec3>)>,
    /// Heard while the hero is near.
    pub sound: Option<SoundId>,
}

impl Prop {
    /// The middle of the top of its highest part.
    pub fn top(&self) -> Vec3 {
        let tops =
            self.parts.iter().map(|part| part.bounds.min.midpoint(part.bounds.max).with_z(part.bounds.max.z));
        tops.max_by(|a, b| a.z.total_cmp(&b.z)).unwrap_or(Vec3::new(0.5, 0.5, 0.0))
    }

    pub fn pictures(&self) -> impl Iterator<Item = &Picture> + Clone {
        self.parts.iter().map(|part| &part.picture).chain(&self.decal).chain(&self.shadow)
    }
}

#[derive(Debug)]
pub(crate) struct Part {
    pub bounds: Bounds,
    pub picture: Picture,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Light {
    pub at: Vec3,
    /// In cells.
    pub radius: f32,
    pub colour: [u8; 3],
}

/// An animated character, drawn from a sheet with a row for each facing.
#[derive(Debug)]
pub(crate) struct Figure {
    /// The sheet's first frame, with its offset counted from the feet.
    pub frame: Picture,
    /// For each facing, clockwise from +u.
    pub rows: [super::SheetRow; 8],
    pub height: f32,
    /// The side of the box that it is sorted by, in cells.
    pub width: f32,
    /// Cells walked in one cycle of `walk`.
    pub stride: f32,
    pub idle: Clip,
    pub walk: Clip,
    pub attack: Clip,
    pub defeat: Clip,
    pub portrait: Option<ImageId>,
    pub poses: BTreeMap<String, Clip>,
    /// Other portraits.
    pub expressions: BTreeMap<String, ImageId>,
}

/// An animation: a run of columns in a figure's sheet. It has at least one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Clip {
    pub first: u32,
    pub frames: u32,
}

/// An animated visual effect, on a prop or across a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum VisualEffect {
    Sway,
    Drain,
    Smoke,
    Petals,
    Leaves,
    Fireflies,
    Birds,
    Mist,
    Clouds,
    Sunbeams,
    Geese,
    Fish,
    Bubbles,
}

/// One or more Ogg Vorbis files, of which one is picked each time. They are decoded when first played.
#[derive(Debug)]
pub(crate) struct Sound {
    /// Each file, with the line that names it.
    pub files: Vec<(FileRef, Span)>,
}

impl Art {
    /// An image as a square of this side, for an icon. A damaged one gives `None`.
    pub fn square(&self, image: ImageId, side: u32) -> Option<image::RgbaImage> {
        let pixels = image::DynamicImage::from(self.images[image].decode().ok()?);
        Some(pixels.resize_to_fill(side, side, image::imageops::FilterType::Triangle).into_rgba8())
    }
}

impl Figure {
    pub fn sheet(&self) -> ImageKey {
        ImageKey { row_height: Some(self.frame.pixels.y), ..self.frame.key() }
    }

    /// The frame in this column that faces this way.
    pub fn picture(&self, column: u32, facing: usize) -> Picture {
        let row = self.rows[facing % 8];
        let mut picture = Picture { corner: UVec2::new(column, row.index) * self.frame.pixels, ..self.frame };
        if row.is_mirrored {
            (picture.flip.x, picture.offset.x) = (true, -picture.offset.x - picture.size.x);
        }
        picture
    }
}
