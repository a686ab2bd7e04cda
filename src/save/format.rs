//! The save file. It holds names and not numbers, so that it still fits after its world is edited.
//!
//! Released saves must keep loading. Rename no field; give a new one a default, and raise the version.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Stored;
use crate::{
    iso::Cell,
    nav::Goal,
    source::checksum,
    story::{Counts, StepKey},
    world::{Area, GameWorld, Place, Policy, TopicId},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Snapshot {
    pub(super) version: u32,
    /// This and `edition` are missing before version 3.
    #[serde(default)]
    pub(super) world: Option<SavedWorld>,
    /// The world's checksum, if the game is known to fit that very world.
    #[serde(default)]
    pub(super) edition: Option<u32>,
    /// The same in a game and in its checkpoints. It is zero before version 3.
    #[serde(default)]
    pub playthrough: u32,
    /// It is zero before version 3.
    #[serde(default)]
    pub seconds_played: u32,
    pub scene: String,
    pub(super) at: Cell,
    #[serde(default)]
    pub(super) facing: Option<u8>,
    pub(super) health: u32,
    pub xp: u32,
    pub(super) haven: Option<String>,
    pub(super) flags: BTreeSet<String>,
    /// The flags that a finished step has set and that have been cleared since.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) cleared: BTreeSet<String>,
    pub(super) bag: BTreeMap<String, u32>,
    /// The gear that he wears.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) worn: BTreeSet<String>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) failed: BTreeSet<String>,
    /// Only those that have begun.
    pub(super) quests: BTreeMap<String, SavedQuest>,
    /// The quests whose current step waits for a click, because the player has left its conversation.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) held: BTreeSet<String>,
    /// The areas that he stands in, and the one whose conversation is on screen.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) areas: BTreeMap<SavedArea, AreaState>,
    /// A quest whose ending has not been shown yet.
    pub(super) ending: Option<String>,
    /// The errand under way, or else the one that was stopped.
    pub(super) errand: Option<SavedErrand>,
    /// Who is defeated or gathered: their scene, id and home, and the seconds until they are back.
    pub(super) away: Vec<(String, String, Cell, u32)>,
    /// The seconds until each skill that has been used is ready.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) cooldowns: BTreeMap<String, f32>,
    /// The seconds for which each running timer has run.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) timers: BTreeMap<String, f32>,
    /// The quest whose link was followed last.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) followed: Option<String>,
    /// The monsters that have just defeated him: their scene, id and home.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) victors: Vec<(String, String, Cell)>,
    /// The monsters whose tricks he has learnt.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) learnt: BTreeSet<String>,
    /// The hurt monsters of his scene: their id, home, cell and health.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) wounded: Vec<(String, Cell, Cell, u32)>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) travellers: BTreeMap<String, SavedTraveller>,
    /// In a world that is explored, what the player knows of.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) seen_scenes: BTreeSet<String>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) seen_actors: BTreeSet<String>,
    /// Whom he has talked to, used or struck.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) met: BTreeSet<String>,
    /// For each quest, checksums of what was said. Before version 3 there is only `heard`.
    #[serde(default)]
    pub(super) journal: Option<BTreeMap<String, Vec<u32>>>,
    /// For each quest whose current step's conversation has begun, where that begins in its `journal`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) first_entries: BTreeMap<String, usize>,
    /// For each entry of the journal that shows a counter, the counts when it was said.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) counts_said: BTreeMap<u32, Counts>,
    /// Checksums of all that was said, each with the counts that it showed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) history: Vec<(u32, Option<Counts>)>,
    /// Checksums of the replies that finished steps.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) heard: Vec<u32>,
    /// In a checkpoint, the quest that had just been finished.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after_quest: Option<String>,
}

impl Stored for Snapshot {
    const VERSION: u32 = 3;
}

impl Snapshot {
    /// Where the hero was, if that is still floor.
    pub fn saved_place(&self, world: &GameWorld) -> Option<Place> {
        SavedPlace(self.scene.clone(), self.at).resolve(world)
    }

    /// A game that has not begun.
    pub fn new_game(world: &GameWorld) -> Self {
        let SavedPlace(scene, at) = SavedPlace::new(world, world.start());
        Self {
            version: Self::VERSION,
            world: SavedWorld::new(world),
            edition: Some(world.edition),
            scene,
            at,
            areas: SavedArea::around(world, world.start())
                .map(|(area, _)| (area, AreaState::Waiting))
                .collect(),
            health: u32::MAX,
            ..Self::default()
        }
    }
}

/// The world in which a game was played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum SavedWorld {
    Id(String),
    /// The world has no id, and its folder had this name.
    Folder(String),
}

impl SavedWorld {
    pub fn new(world: &GameWorld) -> Option<Self> {
        world.id.clone().map(Self::Id).or_else(|| world.folder_name.clone().map(Self::Folder))
    }
}

/// An area has no id, so it is known by its position among its scene's areas and by a checksum of its lines.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct SavedArea {
    pub scene: String,
    index: usize,
    say: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum AreaState {
    /// It opens as soon as its condition holds.
    Waiting,
    /// Its conversation has begun, and its reward has not been given.
    Speaking,
    /// It does not open again until he has left it.
    Opened,
}

impl SavedArea {
    fn new(world: &GameWorld, index: usize, area: &Area) -> Self {
        let lines = world[area.topic].say.iter().filter_map(|beat| Some(beat.value.line()?.words.english()));
        Self { scene: world[area.scene].id.clone(), index, say: checksum(lines) }
    }

    /// The areas that `place` lies in, with their topics.
    pub fn around(world: &GameWorld, place: Place) -> impl Iterator<Item = (Self, TopicId)> {
        let areas = world[place.scene].areas.iter().enumerate();
        let around = areas.filter(move |(_, area)| area.contains(place.scene, world.ground(place)));
        around.map(|(index, area)| (Self::new(world, index, area), area.topic))
    }

    pub fn of_topic(world: &GameWorld, topic: TopicId) -> Option<Self> {
        let mut areas = world.scenes().flat_map(|(_, scene)| scene.areas.iter().enumerate());
        areas.find(|(_, area)| area.topic == topic).map(|(index, area)| Self::new(world, index, area))
    }

    /// Its topic, if the world still has it: the area with the same lines or, if those have been reworded, the one
    /// that is at the same place in the list and that the hero, at `cell`, stands in.
    pub fn resolve(&self, world: &GameWorld, cell: Cell) -> Option<TopicId> {
        let scene = world.scene(&self.scene)?;
        let areas = &world[scene].areas;
        let alike =
            areas.iter().enumerate().filter(|&(index, area)| Self::new(world, index, area).say == self.say);
        let nearest = alike.min_by_key(|(index, _)| index.abs_diff(self.index)).map(|(_, area)| area);
        let is_around = |area: &&Area| {
            world[scene].shape.contains(cell) && area.contains(scene, world[scene].ground(cell))
        };
        nearest.or(areas.get(self.index).filter(is_around)).map(|area| area.topic)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum SavedQuest {
    At {
        /// How many steps are finished.
        step: usize,
        count: u32,
        /// Every step that the quest had. A save of version 1 has none.
        #[serde(default)]
        steps: Vec<StepKey>,
    },
    Done,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum SavedErrand {
    Quest(String),
    Meet(String),
    Scene(String),
    Place(String, Cell),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedTraveller {
    pub at: SavedPlace,
    pub speed: f32,
    pub figure: Option<String>,
    /// The story moves him, and not a program.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_cast: bool,
    /// The stop of his rounds that he is bound for, and the seconds for which he has rested there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round: Option<(usize, u32)>,
    pub journey: Option<(SavedGoal, Policy)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedPlace(pub String, pub Cell);

impl SavedPlace {
    pub fn new(world: &GameWorld, place: Place) -> Self {
        Self(world[place.scene].id.clone(), place.cell)
    }

    /// The place, if it is still floor.
    pub fn resolve(&self, world: &GameWorld) -> Option<Place> {
        Some(Place { scene: world.scene(&self.0)?, cell: self.1 }).filter(|&place| world.is_floor(place))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum SavedGoal {
    Place(SavedPlace),
    AnyOf(Vec<SavedPlace>),
    Scene(String),
    /// Its scene and its trigger.
    Portal(String, String),
}

impl SavedGoal {
    pub fn new(world: &GameWorld, goal: &Goal) -> Self {
        match *goal {
            Goal::Place(place) => Self::Place(SavedPlace::new(world, place)),
            Goal::AnyOf(ref places) => {
                Self::AnyOf(places.iter().map(|&at| SavedPlace::new(world, at)).collect())
            }
            Goal::Scene(scene) => Self::Scene(world[scene].id.clone()),
            Goal::Warp(id) => Self::new(world, &world[id].to.into()),
            Goal::Portal(id) => Self::Portal(world[world[id].scene].id.clone(), world[id].trigger.clone()),
        }
    }

    /// The goal, if the world still has it.
    pub fn resolve(&self, world: &GameWorld) -> Option<Goal> {
        Some(match self {
            Self::Place(place) => Goal::Place(place.resolve(world)?),
            Self::AnyOf(places) => {
                Goal::AnyOf(places.iter().filter_map(|place| place.resolve(world)).collect())
            }
            Self::Scene(scene) => Goal::Scene(world.scene(scene)?),
            Self::Portal(scene, trigger) => {
                let portals = &world[world.scene(scene)?].portals;
                Goal::Portal(*portals.iter().find(|&&portal| world[portal].trigger == *trigger)?)
            }
        })
    }
}
