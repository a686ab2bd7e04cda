//! A whole world, ready to play.

use std::{fmt, ops::Index};

use serde::Deserialize;

use super::{
    Actor, ActorId, Art, Condition, FigureId, FlagId, Flags, HeroNumbers, Id, ImageId, Item, ItemId, Phrase,
    Place, Portal, PortalId, Presentation, Quest, QuestId, Scene, SceneId, Step, StepId, Story, Table, Topic,
    TopicId, Translations, Warp, WarpId,
};
use crate::{
    iso::{Cell, Ground},
    source::{FileRef, Report, Span, did_you_mean, printable},
};

/// Which of several routes is best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, serde::Serialize)]
#[non_exhaustive]
pub enum Policy {
    /// The fewest portals and, among such routes, the shortest.
    #[default]
    Fewest,
    /// The least length, including the costs of portals and warps.
    Shortest,
}

/// The errors that stopped a world from loading. Its `Display` lists them all, with file, line and excerpt.
#[derive(thiserror::Error)]
#[error("{0}")]
pub struct LoadError(pub(crate) Box<Report>);

/// The same text as `Display`, since this is what `unwrap` and a `main` that returns the error print.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why some text could not be read as a place.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct PlaceError(String);

/// Scenes, the portals between them, and the story. Index it with one of its ids.
#[derive(Debug)]
pub struct GameWorld {
    pub(crate) id: Option<String>,
    /// The name of the folder that it was loaded from, if it was on disk.
    pub(crate) folder_name: Option<String>,
    /// A checksum of its text files, by which a save tells whether the world has been edited.
    pub(crate) edition: u32,
    pub(crate) name: Option<Phrase>,
    pub(crate) font: Option<FileRef>,
    pub(crate) icon: Option<ImageId>,
    pub(crate) translations: Translations,
    pub(crate) presentation: Presentation,
    pub(crate) hero: Option<FigureId>,
    pub(crate) hero_numbers: HeroNumbers,
    pub(crate) start: Place,
    pub(crate) routing: Policy,
    /// The world map shows only what has been seen or named.
    pub(crate) is_explored: bool,
    pub(crate) scenes: Table<SceneId, Scene>,
    pub(crate) portals: Vec<Portal>,
    pub(crate) warps: Vec<Warp>,
    /// Each flag, with the first line that mentions it.
    pub(crate) flags: Table<FlagId, Span>,
    pub(crate) art: Art,
    pub(crate) story: Story,
}

impl GameWorld {
    /// Where a new game begins.
    pub fn start(&self) -> Place {
        self.start
    }

    /// The policy that the world asks for.
    pub fn routing(&self) -> Policy {
        self.routing
    }

    /// Every scene, in the order of `world.ron`.
    pub fn scenes(&self) -> impl ExactSizeIterator<Item = (SceneId, &Scene)> {
        self.scenes.iter()
    }

    /// The link table: every portal, in the order of `world.ron`.
    pub fn portals(&self) -> impl ExactSizeIterator<Item = (PortalId, &Portal)> {
        self.portals.iter().enumerate().map(|(index, portal)| (PortalId::new(index), portal))
    }

    /// Every warp, in the order of `world.ron`.
    pub fn warps(&self) -> impl ExactSizeIterator<Item = (WarpId, &Warp)> {
        self.warps.iter().enumerate().map(|(index, warp)| (WarpId::new(index), warp))
    }

    /// The condition of every portal, door and warp.
    pub(crate) fn way_conditions(&self) -> impl Iterator<Item = &Condition> {
        let portals = self.portals.iter().map(|portal| &portal.condition);
        let doors = self.scenes().flat_map(|(_, scene)| scene.doors()).map(|door| &door.condition);
        let warps = self.warps.iter().map(|warp| &warp.condition);
        portals.chain(doors).chain(warps)
    }

    /// Whether every portal, door and warp is in the same state under both sets of flags.
    pub(crate) fn same_ways_open(&self, a: &Flags, b: &Flags) -> bool {
        a == b || self.way_conditions().all(|way| way.is_met(a) == way.is_met(b))
    }

    /// The scene with this id.
    pub fn scene(&self, id: &str) -> Option<SceneId> {
        self.scenes.find(id)
    }

    /// The flag with this name, if any of the world's files mentions it.
    pub fn flag(&self, name: &str) -> Option<FlagId> {
        self.flags.find(name)
    }

    /// What the world's files call `flag`.
    pub fn flag_name(&self, flag: FlagId) -> &str {
        self.flags.name(flag)
    }

    /// One of a condition's [needs](Condition::needs) as it is written, such as `key|pick`.
    pub(crate) fn need_name(&self, need: &[FlagId]) -> String {
        need.iter().map(|&flag| self.flag_name(flag)).collect::<Vec<_>>().join("|")
    }

    /// Reads a place written as `SCENE:X,Y`.
    ///
    /// # Errors
    /// If the text has another form, the scene is unknown, or the cell is off its map.
    pub fn place(&self, text: &str) -> Result<Place, PlaceError> {
        let parse = || {
            let (scene, cell) = text.split_once(':')?;
            let (x, y) = cell.split_once(',')?;
            Some((scene.trim(), Cell::new(x.trim().parse().ok()?, y.trim().parse().ok()?)))
        };
        let (id, cell) = parse()
            .ok_or_else(|| PlaceError(format!("`{}` is not a place: write SCENE:X,Y", printable(text))))?;
        let scene = self.scene(id).ok_or_else(|| {
            let help =
                did_you_mean(id, self.scenes.names()).map(|help| format!("; {help}")).unwrap_or_default();
            PlaceError(format!("there is no scene `{}`{help}", printable(id)))
        })?;
        let shape = self[scene].shape;
        if !shape.contains(cell) {
            let (first, last) = (shape.first, shape.last());
            return Err(PlaceError(format!(
                "{cell} is off the map of {id}, which runs from {first} to {last}"
            )));
        }
        Ok(Place { scene, cell })
    }

    /// Writes a place as `SCENE:X,Y`.
    pub fn place_name(&self, place: Place) -> String {
        format!("{}:{}", self[place.scene].id, place.cell)
    }

    pub(crate) fn ground(&self, place: Place) -> Ground {
        self[place.scene].ground(place.cell)
    }

    pub(crate) fn is_floor(&self, place: Place) -> bool {
        self[place.scene].shape.contains(place.cell) && self[place.scene].is_floor(self.ground(place))
    }

    pub(crate) fn place_at(&self, scene: SceneId, ground: Ground) -> Place {
        Place { scene, cell: self[scene].cell(ground) }
    }

    /// `place` and its eight neighbours. On any of them, the hero counts as having reached it.
    pub(crate) fn places_around(&self, place: Place) -> impl Iterator<Item = Place> {
        self.ground(place).within(1).map(move |cell| self.place_at(place.scene, cell))
    }
}

macro_rules! index {
    ($($id:ty => $item:ty: |$world:ident, $key:ident| $lookup:expr;)*) => {$(
        impl Index<$id> for GameWorld {
            type Output = $item;

            fn index(&self, $key: $id) -> &$item {
                let $world = self;
                &$lookup
            }
        }
    )*};
}

index! {
    SceneId => Scene: |world, id| world.scenes[id];
    PortalId => Portal: |world, id| world.portals[id.index()];
    WarpId => Warp: |world, id| world.warps[id.index()];
    StepId => Step: |world, id| world[id.quest].steps[id.index];
    ActorId => Actor: |world, id| world.story.actors[id];
    TopicId => Topic: |world, id| world.story.topics[id.index()];
    ItemId => Item: |world, id| world.story.items[id];
    QuestId => Quest: |world, id| world.story.quests[id];
}
