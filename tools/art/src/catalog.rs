//! The catalog, `art.ron`, which describes the images to the game. Pixel values are in image pixels.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use glam::{IVec2, ivec2};
use ron::{Options, extensions::Extensions, ser::PrettyConfig};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::file;
use crate::picture::Picture;
use crate::projection::PixelRect;

const FILE: &str = "art.ron";

#[derive(Default, Serialize, Deserialize)]
pub struct Catalog {
    pub scale: f32,
    pub terrains: Vec<Terrain>,
    pub props: Vec<Prop>,
    pub figures: Vec<Figure>,
    pub icons: Vec<Image>,
    pub pictures: Vec<Image>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Edge {
    Soft,
    Crisp,
}

/// How the sides of raised ground are drawn.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Face {
    Plain,
    Rock,
    Strata,
    Masonry,
    Piles,
    Waterfall,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Terrain {
    pub id: String,
    pub image: String,
    pub colour: [u8; 3],
    pub edge: Edge,
    pub face: Face,
    pub water: bool,
    pub solid: bool,
}

/// A rectangle of cells: `[u, v, size along u, size along v]`.
pub type Cells = [u8; 4];

#[derive(Clone, Serialize, Deserialize)]
pub struct Prop {
    pub id: String,
    pub footprint: [u8; 2],
    pub solid: Vec<Cells>,
    pub parts: Vec<Part>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decal: Option<Sprite>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shadow: Option<Sprite>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lights: Vec<PointLight>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Part {
    pub min: [f32; 3],
    pub max: [f32; 3],
    pub sprite: Sprite,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Sprite {
    pub image: String,
    pub rect: [i32; 4],
    /// Where the point (0, 0, 0) is drawn, from the top left of `rect`.
    pub origin: [i32; 2],
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PointLight {
    pub at: [f32; 3],
    pub radius: f32,
    pub colour: [u8; 3],
}

/// An animation in a sprite sheet: `[first column, number of columns]`.
pub type Clip = [i32; 2];

/// The width of a figure that fits in one cell.
pub const DEFAULT_WIDTH: f32 = 0.98;

fn default_width() -> f32 {
    DEFAULT_WIDTH
}

#[allow(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn is_default_width(width: &f32) -> bool {
    width.to_bits() == DEFAULT_WIDTH.to_bits()
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Figure {
    pub id: String,
    pub image: String,
    pub frame: [i32; 2],
    pub origin: [i32; 2],
    pub height: f32,
    /// The side of the square box that the game sorts the figure by, in cells.
    #[serde(default = "default_width", skip_serializing_if = "is_default_width")]
    pub width: f32,
    pub stride: f32,
    pub idle: Clip,
    pub walk: Clip,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attack: Option<Clip>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub defeat: Option<Clip>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub portrait: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub poses: BTreeMap<String, Clip>,
    /// Other portraits, by mood.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub expressions: BTreeMap<String, String>,
}

/// An icon or a still.
#[derive(Clone, Serialize, Deserialize)]
pub struct Image {
    pub id: String,
    pub image: String,
}

fn options() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

impl Catalog {
    pub fn load(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        let text = fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        Ok(options().from_str(&text).map_err(|error| format!("{}:{error}", path.display()))?)
    }

    pub fn save(&self, folder: &Path) -> Result<()> {
        let text = options().to_string_pretty(self, PrettyConfig::new().depth_limit(2).new_line("\n"))?;
        file::write(
            &folder.join(FILE),
            format!("// Written by `cargo run -p farwalk-art`.\n{text}\n").as_bytes(),
        )
    }
}

/// Copies the rectangle at `corner` out of `image`. `origin` is the model's origin within that rectangle.
fn crop(image: &Picture, corner: IVec2, size: IVec2, origin: IVec2) -> Picture {
    Picture::from_fn(PixelRect { corner: -origin, size }, |pixel| image.get(pixel + origin + corner))
}

impl Sprite {
    pub fn load(&self, folder: &Path) -> Result<Picture> {
        let [x, y, width, height] = self.rect;
        Ok(crop(
            &file::load(&folder.join(&self.image))?,
            ivec2(x, y),
            ivec2(width, height),
            self.origin.into(),
        ))
    }
}

impl Figure {
    /// One frame of the figure's `sheet`.
    pub fn frame(&self, sheet: &Picture, column: i32, row: i32) -> Picture {
        crop(sheet, ivec2(column, row) * IVec2::from(self.frame), self.frame.into(), self.origin.into())
    }
}
