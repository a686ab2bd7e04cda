//! A map file: the ground, and what stands on it.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor},
};

use super::{Name, Rgb, one, one_cell};
use crate::{
    iso::{Cell, Layout},
    source::{At, Each},
    world::{Beyond, Face, Phrase},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MapFile {
    #[serde(default)]
    pub layout: Layout,
    /// What each character of `rows` means, besides `.` and `#`.
    #[serde(default)]
    pub legend: Legend,
    pub rows: Vec<At<String>>,
    /// The level of each cell, in the shape of `rows`: `0` to `9`, then `a` to `z`.
    pub levels: Option<At<Vec<At<String>>>>,
    pub beyond: Option<Beyond>,
    #[serde(default)]
    pub triggers: Each<TriggerEntry>,
    #[serde(default)]
    pub doors: Each<DoorEntry>,
    #[serde(default)]
    pub blocks: Each<BlockEntry>,
    #[serde(default)]
    pub props: Each<PropEntry>,
    #[serde(default)]
    pub characters: Each<PlacedEntry>,
    #[serde(default)]
    pub objects: Each<PlacedEntry>,
    #[serde(default)]
    pub spawns: Each<SpawnEntry>,
}

/// Kept as a list, since a map would silently drop a character that is given twice.
#[derive(Default)]
pub(crate) struct Legend(pub Vec<(At<char>, LegendEntry)>);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LegendEntry {
    pub ground: Option<Name>,
    /// Each cell gets one of these, picked by its position.
    pub props: Vec<Name>,
    /// Overrides the ground's own solidity: `false` lets a bridge cross water.
    pub wall: Option<bool>,
    /// How long a cell takes to cross, where plain floor takes 1.
    pub cost: Option<At<f64>>,
    /// Overrides the look of the ground's sides.
    pub face: Option<Face>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TriggerEntry {
    pub id: Name,
    pub at: Cell,
    /// Columns and rows.
    #[serde(default = "one_cell")]
    pub size: (u32, u32),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DoorEntry {
    pub id: Name,
    pub at: Cell,
    /// Columns and rows.
    #[serde(default = "one_cell")]
    pub size: (u32, u32),
    #[serde(default)]
    pub requires: Vec<Name>,
    #[serde(default)]
    pub unless: Vec<Name>,
    pub open_prop: Option<Name>,
    pub shut_prop: Option<Name>,
    /// What the player is told while it is shut.
    pub locked: Option<At<Phrase>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BlockEntry {
    /// The back corner.
    pub at: At<Cell>,
    /// Cells along u and v.
    #[serde(default = "one_cell")]
    pub size: (u32, u32),
    /// Bottom and top, in units of 32 px above the ground at the back corner.
    pub height: (f32, f32),
    pub colour: Rgb,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PropEntry {
    pub prop: Name,
    /// The back corner of its footprint.
    pub at: Cell,
    #[serde(default)]
    pub requires: Vec<Name>,
    #[serde(default)]
    pub unless: Vec<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlacedEntry {
    pub id: Name,
    pub at: Cell,
    #[serde(default)]
    pub requires: Vec<Name>,
    #[serde(default)]
    pub unless: Vec<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SpawnEntry {
    pub monster: Name,
    pub at: Cell,
    /// Columns and rows.
    #[serde(default = "one_cell")]
    pub size: (u32, u32),
    #[serde(default = "one")]
    pub count: u32,
    #[serde(default)]
    pub requires: Vec<Name>,
    #[serde(default)]
    pub unless: Vec<Name>,
}

impl<'de> Deserialize<'de> for Legend {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Legend {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(r#"a legend such as {'~': (ground: "water")}"#)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
