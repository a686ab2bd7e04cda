//! A scene: where one can walk in it, its portals, and who lives there.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{
    ActorId, Brush, Chunk, FlagId, Flags, Mood, Phrase, Place, PortalId, SceneId, Scenery, source::Span,
};
use crate::iso::{Cell, Ground, MapShape};

/// One map of a world.
#[derive(Debug)]
pub struct Scene {
    /// What `world.ron` calls it.
    pub id: String,
    pub(crate) name: Phrase,
    pub(crate) shape: MapShape,
    /// One for each of the map's cells, row by row.
    pub(crate) floor: Vec<bool>,
    pub(crate) portals: Vec<PortalId>,
    pub(crate) portal_cells: FxHashMap<Ground, PortalId>,
    pub(crate) residents: FxHashMap<Chunk, Vec<Resident>>,
    /// The kinds that its residents are of.
    pub(crate) actors: BTreeSet<ActorId>,
    pub(crate) scenery: Scenery,
    pub(crate) mood: Mood,
    pub(crate) haven: Option<Cell>,
    pub(crate) chart: Option<(i16, i16)>,
    pub(crate) span: Span,
}

impl Scene {
    /// Where a cell of the map's file lies on the ground.
    pub fn ground(&self, cell: Cell) -> Ground {
        self.shape.layout.ground(cell)
    }

    /// What the map's file calls a cell of the ground.
    pub fn cell(&self, ground: Ground) -> Cell {
        self.shape.layout.cell(ground)
    }

    /// Whether `ground` is on the map and no wall. A portal's cells are floor.
    pub fn is_floor(&self, ground: Ground) -> bool {
        self.shape.index(self.cell(ground)).is_some_and(|index| self.floor[index])
    }

    /// The portal that `ground` belongs to.
    pub fn portal_at(&self, ground: Ground) -> Option<PortalId> {
        self.portal_cells.get(&ground).copied()
    }

    /// Whether `ground` is floor that fires no portal.
    pub(crate) fn is_free(&self, ground: Ground) -> bool {
        self.is_floor(ground) && self.portal_at(ground).is_none()
    }

    pub(crate) fn brush(&self, ground: Ground) -> Option<&Brush> {
        self.scenery.brush(&self.shape, ground)
    }
}

/// One row of the link table: a trigger of a map, and where the world says it leads.
#[derive(Debug)]
pub struct Portal {
    /// The scene it is in.
    pub scene: SceneId,
    /// The id of its trigger.
    pub trigger: String,
    /// The trigger's first column and row.
    pub at: Cell,
    /// Where it puts the hero.
    pub to: Place,
    /// What taking it adds to a route's length, in cells.
    pub cost: f64,
    /// It is a wall until all of these are set.
    pub requires: Vec<FlagId>,
    /// The floor among the trigger's cells.
    pub(crate) cells: Vec<Ground>,
    pub(crate) name: Option<Phrase>,
    pub(crate) locked: Option<Phrase>,
    pub(crate) span: Span,
}

impl Portal {
    /// The one of its cells that stands for it on maps.
    pub(crate) fn middle(&self) -> Option<Ground> {
        self.cells.get(self.cells.len() / 2).copied()
    }

    /// Whether it can be taken while `flags` are set.
    pub fn is_open(&self, flags: &Flags) -> bool {
        self.requires.iter().all(|&flag| flags.contains(flag))
    }
}

/// A character, monster or object, and where it belongs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Resident {
    pub actor: ActorId,
    pub home: Ground,
}
