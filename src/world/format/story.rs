//! A story file: who and what is in the world, and its quests.

use serde::Deserialize;

use super::{Name, one};
use crate::{
    iso::Cell,
    world::{
        Phrase,
        source::{At, Each},
    },
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoryFile {
    #[serde(default)]
    pub items: Each<ItemEntry>,
    #[serde(default)]
    pub characters: Each<CharacterEntry>,
    #[serde(default)]
    pub monsters: Each<MonsterEntry>,
    #[serde(default)]
    pub objects: Each<ObjectEntry>,
    #[serde(default)]
    pub quests: Each<QuestEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ItemEntry {
    pub id: Name,
    pub name: Option<At<Phrase>>,
    pub icon: Option<Name>,
    /// Health restored by using one.
    #[serde(default)]
    pub heals: u16,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CharacterEntry {
    pub id: Name,
    pub name: Option<At<Phrase>>,
    pub figure: Name,
    /// What they say when no quest step is about them.
    #[serde(default)]
    pub says: Vec<At<Phrase>>,
    /// Cells that they wander from where they were placed.
    #[serde(default)]
    pub strolls: u32,
    /// How many cells away the hero can talk to them. Use 2 for someone behind a counter.
    #[serde(default = "one")]
    pub reach: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MonsterEntry {
    pub id: Name,
    pub name: Option<At<Phrase>>,
    pub figure: Name,
    pub health: u16,
    pub damage: u16,
    #[serde(default)]
    pub xp: u16,
    /// Whether it attacks a hero who comes near, and not only one who strikes it.
    #[serde(default)]
    pub fierce: bool,
    /// Cells that it wanders from where it appeared.
    #[serde(default = "default_roaming")]
    pub roams: u32,
    /// Seconds until it respawns after a defeat.
    #[serde(default = "default_respawn_seconds")]
    pub respawns: u16,
    /// Items, each with its chance from 0 to 1.
    #[serde(default)]
    pub drops: Vec<(Name, f32)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ObjectEntry {
    pub id: Name,
    pub name: Option<At<Phrase>>,
    pub prop: Name,
    /// The item that gathering it yields.
    pub gives: Option<Name>,
    /// Seconds until it can be gathered again.
    #[serde(default = "default_respawn_seconds")]
    pub regrows: u16,
    /// The text shown on using it, when no quest step is about it.
    #[serde(default)]
    pub says: Vec<At<Phrase>>,
    #[serde(default = "one")]
    pub reach: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct QuestEntry {
    pub id: Name,
    pub name: Option<At<Phrase>>,
    /// A side quest is listed after the main ones.
    #[serde(default)]
    pub side: bool,
    /// Quests that must be finished before this one begins.
    #[serde(default)]
    pub after: Vec<Name>,
    pub steps: Vec<StepEntry>,
    #[serde(default)]
    pub reward: RewardEntry,
    /// Paragraphs of the closing screen. A quest that has them ends the story.
    #[serde(default)]
    pub ending: Vec<At<Phrase>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StepEntry {
    pub goal: At<GoalEntry>,
    /// A line under the quest's name in the tracker.
    pub hint: Option<At<Phrase>>,
    /// Spoken when the goal is met: an id, `"hero"` or `""` for narration, and the words.
    #[serde(default)]
    pub say: Vec<(Name, At<Phrase>)>,
    #[serde(default)]
    pub reward: RewardEntry,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum GoalEntry {
    Talk(Name),
    Defeat(Name, u32),
    Gather(Name, u32),
    Use(Name),
    Reach {
        scene: Name,
        /// Anywhere in the scene by default.
        at: Option<At<Cell>>,
        /// What the tracker calls the place.
        name: Option<At<Phrase>>,
    },
    Deliver {
        item: Name,
        #[serde(default = "one")]
        count: u32,
        to: Name,
    },
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RewardEntry {
    pub xp: u16,
    pub items: Vec<(Name, u16)>,
    pub flags: Vec<Name>,
}

fn default_roaming() -> u32 {
    3
}

fn default_respawn_seconds() -> u16 {
    20
}
