//! A story file: who and what is in the world, and its quests.

use serde::Deserialize;

use super::{
    Name,
    conversation::{LineEntry, RewardEntry, TextEntry, TopicEntry},
    one, yes,
};
use crate::{
    iso::Cell,
    source::{At, Each},
    world::{AttackShape, Phrase, Slot},
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct StoryFile {
    pub items: Each<ItemEntry>,
    pub characters: Each<CharacterEntry>,
    pub monsters: Each<MonsterEntry>,
    pub objects: Each<ObjectEntry>,
    pub areas: Each<At<TopicEntry>>,
    /// Conversations that others jump to.
    pub topics: Each<At<TopicEntry>>,
    pub timers: Each<TimerEntry>,
    pub skills: Each<SkillEntry>,
    pub quests: Each<QuestEntry>,
    pub clues: Each<ClueEntry>,
    /// Lines that are played when the player begins a new game.
    pub opening: Vec<LineEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ClueEntry {
    pub id: Name,
    pub name: Option<At<Phrase>>,
    pub text: At<Phrase>,
    pub icon: Option<Name>,
    #[serde(default)]
    pub requires: Vec<Name>,
    #[serde(default)]
    pub unless: Vec<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct IconLookEntry {
    pub icon: Name,
    #[serde(default)]
    pub requires: Vec<Name>,
    #[serde(default)]
    pub unless: Vec<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ItemEntry {
    pub id: Name,
    pub name: Option<At<Phrase>>,
    pub icon: Option<Name>,
    /// It stays out of the bag, and a text can show its count.
    #[serde(default)]
    pub counter: bool,
    /// Icons that are shown in place of `icon` while their conditions hold.
    #[serde(default)]
    pub looks: Vec<IconLookEntry>,
    /// The player may choose one at each new level. It is a counter, and each one adds to the hero's numbers.
    #[serde(default)]
    pub level_choice: bool,
    /// Health restored by using one.
    #[serde(default)]
    pub heals: u16,
    /// What the bag says about it.
    pub about: Option<At<Phrase>>,
    /// Makes the item gear. The next three fields are what it adds to the hero's numbers.
    pub slot: Option<Slot>,
    #[serde(default)]
    pub damage: u16,
    #[serde(default)]
    pub health: u16,
    #[serde(default)]
    pub armour: u16,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CharacterEntry {
    pub id: Name,
    pub name: Option<At<Phrase>>,
    pub figure: Name,
    /// What they say when no quest step is about them.
    #[serde(default)]
    pub says: Vec<TextEntry>,
    #[serde(default)]
    pub topics: Vec<At<TopicEntry>>,
    /// Cells that they wander from where they were placed.
    #[serde(default)]
    pub strolls: u32,
    /// How many cells away the hero can talk to them. Use 2 for someone behind a counter.
    #[serde(default = "one")]
    pub reach: u32,
    /// While this holds, they follow the hero.
    pub follows: Option<ConditionEntry>,
    /// They are one person, who walks from one home to the next.
    #[serde(default)]
    pub walks: bool,
    /// A passer-by or an animal, who is named only when pointed at.
    #[serde(default)]
    pub extra: bool,
    #[serde(default)]
    pub rounds: Vec<StopEntry>,
    pub helps: Option<HelpEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HelpEntry {
    pub damage: u16,
    /// The time between two throws.
    pub seconds: At<f32>,
    /// An icon.
    pub missile: Name,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ConditionEntry {
    #[serde(default)]
    pub requires: Vec<Name>,
    #[serde(default)]
    pub unless: Vec<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StopEntry {
    pub scene: Name,
    pub at: At<Cell>,
    /// Seconds.
    pub rest: Option<At<f32>>,
    #[serde(default)]
    pub requires: Vec<Name>,
    #[serde(default)]
    pub unless: Vec<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TimerEntry {
    /// It runs while the flag of this name is set.
    pub id: Name,
    /// Shown with the time that is left.
    pub name: Option<At<Phrase>>,
    pub seconds: At<f32>,
    #[serde(default)]
    pub say: Vec<LineEntry>,
    #[serde(default)]
    pub reward: RewardEntry,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LookEntry {
    pub prop: Name,
    #[serde(default)]
    pub requires: Vec<Name>,
    #[serde(default)]
    pub unless: Vec<Name>,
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
    /// Given at each defeat.
    #[serde(default)]
    pub reward: RewardEntry,
    #[serde(default)]
    pub attacks: Vec<AttackEntry>,
    #[serde(default)]
    pub phases: Vec<PhaseEntry>,
    /// Its health is shown in a bar across the top of the screen.
    #[serde(default)]
    pub boss: bool,
    /// It runs away when it is defeated.
    #[serde(default)]
    pub flees: bool,
    /// How many times its usual size its figure is drawn.
    pub scale: Option<At<f32>>,
    pub weakness: Option<WeaknessEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WeaknessEntry {
    pub trick: At<TrickEntry>,
    pub lesson: At<Phrase>,
    pub gets_through: Option<At<f32>>,
    pub opacity: Option<At<f32>>,
    pub seconds: Option<At<f32>>,
}

#[derive(Deserialize)]
pub(crate) enum TrickEntry {
    Crash,
    Use(Name),
    Interrupt,
    Behind,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AttackEntry {
    pub shape: At<AttackShape>,
    pub damage: u16,
    /// Seconds for which it is shown before it lands.
    pub warning: Option<At<f32>>,
    /// Seconds until the next attack.
    pub rest: Option<At<f32>>,
    /// The icon of a bolt.
    pub missile: Option<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PhaseEntry {
    /// The share of its health at which the phase begins.
    pub below: At<f32>,
    pub says: Option<At<Phrase>>,
    pub attacks: Vec<AttackEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SkillEntry {
    pub id: Name,
    pub name: Option<At<Phrase>>,
    pub icon: Option<Name>,
    #[serde(default)]
    pub requires: Vec<Name>,
    #[serde(default)]
    pub unless: Vec<Name>,
    /// Its damage, as a multiple of the hero's own.
    #[serde(default = "one")]
    pub power: f32,
    #[serde(default = "one")]
    pub radius: u32,
    /// Seconds.
    pub stuns: Option<At<f32>>,
    pub cooldown: At<f32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ObjectEntry {
    pub id: Name,
    pub name: Option<At<Phrase>>,
    pub prop: Name,
    /// Props that are drawn in place of `prop` while their conditions hold.
    #[serde(default)]
    pub looks: Vec<LookEntry>,
    /// The item that gathering it yields.
    pub gives: Option<Name>,
    /// Seconds until it can be gathered again.
    #[serde(default = "default_respawn_seconds")]
    pub regrows: u16,
    /// The text shown on using it, when no quest step is about it.
    #[serde(default)]
    pub says: Vec<TextEntry>,
    #[serde(default)]
    pub topics: Vec<At<TopicEntry>>,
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
    #[serde(default)]
    pub requires: Vec<Name>,
    #[serde(default)]
    pub unless: Vec<Name>,
    /// It stays out of the tracker until its first step is finished.
    #[serde(default)]
    pub offered: bool,
    pub steps: Vec<StepEntry>,
    #[serde(default)]
    pub reward: RewardEntry,
    /// Paragraphs of the closing screen. A quest that has them ends the story.
    #[serde(default)]
    pub ending: Vec<TextEntry>,
    /// The goals of its steps as saves of version 1 knew them.
    #[serde(default)]
    pub old_steps: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StepEntry {
    pub goal: At<GoalEntry>,
    /// A line under the quest's name in the tracker.
    pub hint: Option<At<Phrase>>,
    #[serde(default = "yes")]
    pub link: bool,
    /// Where the tracker leads in place of the target.
    pub search: Option<SearchEntry>,
    /// What the Hint button says, in turn.
    #[serde(default)]
    pub nudges: Vec<TextEntry>,
    #[serde(default)]
    pub requires: Vec<Name>,
    #[serde(default)]
    pub unless: Vec<Name>,
    /// Spoken when the goal is met.
    #[serde(default)]
    pub say: Vec<LineEntry>,
    #[serde(default)]
    pub replies: Vec<At<TopicEntry>>,
    #[serde(default)]
    pub afterwards: Vec<LineEntry>,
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
    Escort {
        who: Name,
        scene: Name,
        at: Option<At<Cell>>,
        name: Option<At<Phrase>>,
    },
    Deliver {
        item: Name,
        #[serde(default = "one")]
        count: u32,
        to: Name,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SearchEntry {
    pub scene: Name,
    pub at: At<Cell>,
    /// What the tracker calls the place.
    pub name: Option<At<Phrase>>,
}

fn default_roaming() -> u32 {
    3
}

fn default_respawn_seconds() -> u16 {
    20
}
