//! An art file: terrains, props, figures, icons, sounds and effects.
//! Sizes and positions are in image pixels, before `scale`.

use serde::Deserialize;

use super::{Name, Rgb, one, one_cell};
use crate::{
    source::{At, Each},
    world::{Edge, Face, ScreenDirection, VisualEffect},
};
use std::collections::BTreeMap;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ArtFile {
    /// Image pixels per screen pixel at zoom 1.
    pub scale: Option<At<f32>>,
    pub terrains: Each<TerrainEntry>,
    pub props: Each<PropEntry>,
    pub figures: Each<FigureEntry>,
    pub icons: Each<ImageEntry>,
    pub pictures: Each<ImageEntry>,
    pub sounds: Each<SoundEntry>,
    pub effects: Each<EffectEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SoundEntry {
    pub id: Name,
    pub files: Vec<Name>,
}

/// Gives some props an effect, a sound or both.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct EffectEntry {
    pub props: Vec<Name>,
    pub effect: Option<VisualEffect>,
    /// The point `(u, v, z)` that the effect comes from; the prop's top by default.
    pub at: Option<(f32, f32, f32)>,
    pub sound: Option<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TerrainEntry {
    pub id: Name,
    /// A seamless texture that covers 512×256 px of the screen.
    pub image: Name,
    /// Its colour on the minimap and the world map.
    pub colour: Rgb,
    #[serde(default)]
    pub edge: Edge,
    /// How its sides look where it is raised: a waterfall for water, and otherwise plain.
    pub face: Option<Face>,
    #[serde(default)]
    pub water: bool,
    #[serde(default)]
    pub solid: bool,
    /// The sound of a footstep.
    pub step: Option<Name>,
}

/// Either one `image` with a `height`, or `parts`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PropEntry {
    pub id: Name,
    /// Cells along u and v.
    #[serde(default = "one_cell")]
    pub footprint: (u32, u32),
    /// Rectangles `(u, v, along u, along v)` that become walls; the whole footprint by default.
    pub solid: Option<Vec<(i16, i16, u32, u32)>>,
    pub image: Option<Name>,
    pub height: Option<f32>,
    #[serde(default)]
    pub parts: Vec<PartEntry>,
    /// A picture drawn flat on the ground, under all characters.
    pub decal: Option<SpriteEntry>,
    pub shadow: Option<SpriteEntry>,
    #[serde(default)]
    pub lights: Vec<LightEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PartEntry {
    pub min: (f32, f32, f32),
    pub max: (f32, f32, f32),
    pub sprite: SpriteEntry,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SpriteEntry {
    pub image: Name,
    /// `(x, y, width, height)`; the whole image by default.
    pub rect: Option<(u32, u32, u32, u32)>,
    /// Where the footprint's back corner is drawn, from the top left of `rect`.
    pub origin: (f32, f32),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LightEntry {
    pub at: (f32, f32, f32),
    /// In cells.
    pub radius: f32,
    pub colour: Rgb,
}

/// A sheet with a row for each facing. Clips are `(first column, frames)`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FigureEntry {
    pub id: Name,
    pub image: Name,
    pub frame: (u32, u32),
    /// The way that each row faces; all eight by default.
    pub facings: Option<At<Vec<ScreenDirection>>>,
    /// The pixel of a frame that is on the ground, between the feet.
    pub origin: (f32, f32),
    pub height: f32,
    #[serde(default = "usual_figure_width")]
    pub width: f32,
    /// Cells walked in one cycle of `walk`.
    #[serde(default = "one")]
    pub stride: f32,
    pub idle: (u32, u32),
    pub walk: Option<(u32, u32)>,
    pub attack: Option<(u32, u32)>,
    pub defeat: Option<(u32, u32)>,
    pub portrait: Option<Name>,
    #[serde(default)]
    pub poses: BTreeMap<String, (u32, u32)>,
    #[serde(default)]
    pub expressions: BTreeMap<String, Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ImageEntry {
    pub id: Name,
    pub image: Name,
}

/// Just narrower than a cell, so that a figure's box never enters a wall that it walks beside.
fn usual_figure_width() -> f32 {
    0.98
}
