//! The parts of a story file that conversations and rewards are written with.

use serde::{Deserialize, Deserializer};

use super::Name;
use crate::{
    iso::Cell,
    source::{At, has_field, parse_either},
    world::{Phrase, Then},
};

/// A topic, a reply or an area.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TopicEntry {
    /// The name by which a `goto` jumps here.
    pub id: Option<Name>,
    pub goto: Option<Name>,
    pub text: Option<At<Phrase>>,
    pub requires: Vec<Name>,
    pub unless: Vec<Name>,
    /// A flag that must be clear, and that the conversation's end sets.
    pub once: Option<Name>,
    pub say: Vec<LineEntry>,
    pub replies: Vec<At<TopicEntry>>,
    pub shop: Option<ShopEntry>,
    pub reward: RewardEntry,
    pub afterwards: Vec<LineEntry>,
    pub then: Then,
    /// `scene`, `trigger` and `aside` are allowed only in an area.
    pub scene: Option<Name>,
    pub trigger: Option<Name>,
    pub aside: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ShopEntry {
    pub money: Name,
    /// Items, each with its price.
    #[serde(default)]
    pub sells: Vec<(Name, u16)>,
    #[serde(default)]
    pub buys: Vec<(Name, u16)>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RewardEntry {
    pub xp: u16,
    pub items: Vec<(Name, u16)>,
    pub flags: Vec<Name>,
    pub take: Vec<(Name, u16)>,
    pub clear: Vec<Name>,
    pub fail: Vec<Name>,
    pub move_to: Option<PlaceEntry>,
    pub signals: Vec<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlaceEntry {
    pub scene: Name,
    pub at: At<Cell>,
}

pub(crate) enum LineEntry {
    /// An id, `"hero"` or `""` for narration, and the words.
    Speech((Name, At<Phrase>)),
    Direction(DirectionEntry),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum DirectionEntry {
    Look(Name, At<Cell>),
    Walk(Name, Name, At<Cell>),
    Wait(At<f32>),
    Sound(Name),
    Caption(At<f32>, At<Phrase>),
    HideInterface,
    Zoom(At<f32>),
    Picture(Name),
    Hold(Name, Name),
    Pose(Name, Name),
    Expression(Name, Name),
    Float {
        item: Name,
        scene: Name,
        from: At<Cell>,
        to: At<Cell>,
        seconds: At<f32>,
        among: Option<(Name, u16)>,
    },
    If {
        #[serde(default)]
        requires: Vec<Name>,
        #[serde(default)]
        unless: Vec<Name>,
        say: Vec<LineEntry>,
    },
}

impl<'de> Deserialize<'de> for LineEntry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let is_direction = |text: &str| text.starts_with(char::is_alphabetic);
        parse_either(deserializer, is_direction, Self::Direction, Self::Speech)
    }
}

/// A text, written by itself or as `(text: ..., requires: ..., unless: ...)`.
pub(crate) struct TextEntry(pub ConditionalTextEntry);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ConditionalTextEntry {
    pub text: At<Phrase>,
    #[serde(default)]
    pub requires: Vec<Name>,
    #[serde(default)]
    pub unless: Vec<Name>,
}

impl<'de> Deserialize<'de> for TextEntry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let plain = |text| Self(ConditionalTextEntry { text, requires: Vec::new(), unless: Vec::new() });
        // A text by language may also be written in round brackets, as `(en: "...")`.
        let has_condition = |text: &str| {
            text.starts_with('(') && ["text", "requires", "unless"].iter().any(|name| has_field(text, name))
        };
        parse_either(deserializer, has_condition, Self, plain)
    }
}
