//! `world.ron`: the scenes, and where each trigger leads.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Name;
use crate::{
    iso::Cell,
    source::{At, Each},
    world::{HeroNumbers, Mood, Phrase, Policy, Theme, VisualEffect},
};

pub(crate) const VERSION: u32 = 1;

/// Just the version of a world file. It can be read even if a newer file has fields that are unknown here.
#[derive(Deserialize)]
pub(crate) struct Versioned {
    pub version: At<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WorldFile {
    pub version: At<u32>,
    /// Names the world's set of saves, so that they survive moving its folder.
    pub id: Option<Name>,
    pub name: Option<At<Phrase>>,
    /// A font file for all of the game's text.
    pub font: Option<Name>,
    /// A PNG for the game's window.
    pub icon: Option<Name>,
    /// For each language, a Fluent file of interface text.
    #[serde(default)]
    pub interface: BTreeMap<String, Name>,
    /// The language of the texts in plain quotes, from which the others are translated.
    pub language: Option<Name>,
    /// For each language, a PO file of the world's text.
    #[serde(default)]
    pub translations: BTreeMap<String, Name>,
    /// Credits and licences, which a packed game carries.
    #[serde(default)]
    pub credit_files: Vec<Name>,
    /// The hero's figure.
    pub hero: Option<Name>,
    pub hero_numbers: Option<At<HeroNumbers>>,
    pub theme: Option<At<Theme>>,
    #[serde(default)]
    pub title: TitleEntry,
    /// Paragraphs for the credits screen.
    #[serde(default)]
    pub credits: Vec<At<Phrase>>,
    /// A PNG that takes the place of the painted world map.
    pub map_picture: Option<Name>,
    pub day: Option<At<DayEntry>>,
    pub start: Start,
    #[serde(default)]
    pub routing: Policy,
    /// The world map shows only what has been seen or named.
    #[serde(default)]
    pub exploring: bool,
    /// Files of terrains, props, figures, icons, sounds and effects.
    #[serde(default)]
    pub art: Vec<Name>,
    /// Files of characters, monsters, objects, items, skills, areas and quests.
    #[serde(default)]
    pub story: Vec<Name>,
    #[serde(default)]
    pub warps: Each<WarpEntry>,
    pub scenes: Each<SceneEntry>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TitleEntry {
    pub picture: Option<Name>,
    pub music: Option<Name>,
}

/// The seconds of each half of the day.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DayEntry {
    pub daylight: At<f32>,
    pub night: At<f32>,
    /// What the two are called on screen, beside the time that is left.
    pub names: Option<(At<Phrase>, At<Phrase>)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Start {
    pub scene: Name,
    pub at: At<Cell>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SceneEntry {
    pub id: Name,
    /// A `.ron` file, or a Tiled map in XML or JSON.
    pub map: Name,
    pub name: Option<At<Phrase>>,
    #[serde(default)]
    pub mood: Mood,
    #[serde(default)]
    pub moods: Vec<MoodEntry>,
    /// The effects that drift across the scene, such as mist.
    #[serde(default)]
    pub effects: Vec<VisualEffect>,
    pub music: Option<Name>,
    /// Sounds that are heard everywhere in the scene.
    pub ambience: Option<Vec<Name>>,
    /// Where a defeated hero wakes, if this is the last such scene he was in.
    pub haven: Option<At<Cell>>,
    /// Where the world map draws the scene, with y down: in any unit, or in pixels of the `map_picture`.
    pub chart: Option<(i16, i16)>,
    /// `false` stops warps from being taken here.
    pub warps: Option<bool>,
    #[serde(default)]
    pub portals: Each<PortalEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PortalEntry {
    pub trigger: Name,
    pub to: Name,
    pub at: At<Cell>,
    /// Added to a route's length, in cells.
    pub cost: Option<At<f64>>,
    #[serde(default)]
    pub requires: Vec<Name>,
    #[serde(default)]
    pub unless: Vec<Name>,
    /// What the player is told while it is locked.
    pub locked: Option<At<Phrase>>,
    /// Its label, in place of the name of the scene it leads to.
    pub name: Option<At<Phrase>>,
    /// An item, and how many of it each crossing costs.
    pub toll: Option<(Name, u16)>,
    pub ride: Option<RideEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RideEntry {
    pub to: At<Cell>,
    pub seconds: Option<At<f32>>,
    #[serde(default)]
    pub arc: f32,
    /// The prop that carries the hero, and where it waits.
    pub prop: Option<(Name, Cell)>,
    /// The character who is drawn aboard it.
    pub pilot: Option<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MoodEntry {
    pub mood: Mood,
    #[serde(default)]
    pub requires: Vec<Name>,
    #[serde(default)]
    pub unless: Vec<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WarpEntry {
    pub id: Name,
    pub to: Name,
    pub at: At<Cell>,
    /// Added to a route's length, in cells.
    pub cost: Option<At<f64>>,
    #[serde(default)]
    pub requires: Vec<Name>,
    #[serde(default)]
    pub unless: Vec<Name>,
    pub name: Option<At<Phrase>>,
}
