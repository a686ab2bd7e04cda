//! A scene: where one can walk in it, its portals, and who lives there.

use std::{collections::BTreeSet, f64::consts::SQRT_2};

use rustc_hash::FxHashMap;

use super::{
    ActorId, Area, Brush, Chunk, Condition, Conditional, Door, Flags, ItemId, Mood, Phrase, Place, PortalId,
    PropId, SceneId, Scenery, ShutDoors, SoundId, VisualEffect,
};
use crate::{
    iso::{Cell, Ground, MapShape},
    source::Span,
};

/// The cost of walking on a cell, in hundredths.
pub(crate) type CellCost = u16;

/// What a cell costs unless its map says otherwise.
pub(crate) const NORMAL_COST: CellCost = 100;

/// One map of a world.
#[derive(Debug)]
pub struct Scene {
    /// What `world.ron` calls it.
    pub id: String,
    /// What the player sees it called.
    pub name: Phrase,
    pub(crate) shape: MapShape,
    /// Whether each of the map's cells is floor, row by row.
    pub(crate) floor: Vec<bool>,
    /// The cost of each cell, row by row. Empty if every cell has the normal cost.
    pub(crate) costs: Vec<CellCost>,
    /// The cost of the cheapest cell.
    pub(crate) least_cost: CellCost,
    /// The level of each cell, row by row. Empty if every cell is at level 0.
    pub(crate) levels: Vec<u8>,
    /// The level of the highest cell.
    pub(crate) top_level: u8,
    pub(crate) doors: Vec<Door>,
    /// For each cell of a door, the door's index in `doors`.
    pub(crate) door_cells: FxHashMap<Ground, usize>,
    /// Whether a warp can be taken from here.
    pub(crate) allows_warps: bool,
    pub(crate) portals: Vec<PortalId>,
    pub(crate) portal_cells: FxHashMap<Chunk, Box<[Option<PortalId>; Chunk::CELLS]>>,
    pub(crate) residents: FxHashMap<Chunk, Vec<Resident>>,
    /// The residents that are not always present. Each is there while one of its conditions holds.
    pub(crate) presence: FxHashMap<Resident, Vec<Condition>>,
    pub(crate) areas: Vec<Area>,
    /// Every kind of actor among its residents.
    pub(crate) actors: BTreeSet<ActorId>,
    pub(crate) scenery: Scenery,
    pub(crate) mood: Mood,
    /// The first of these whose condition holds replaces `mood`.
    pub(crate) moods: Vec<Conditional<Mood>>,
    pub(crate) effects: Vec<VisualEffect>,
    /// Where these are `None`, its mood decides.
    pub(crate) music: Option<SoundId>,
    pub(crate) ambience: Option<Vec<SoundId>>,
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

    /// Whether `ground` is on the map and is not a wall. The cells of portals and doors count as floor.
    pub fn is_floor(&self, ground: Ground) -> bool {
        self.shape.index(self.cell(ground)).is_some_and(|index| self.floor[index])
    }

    /// The portal that `ground` belongs to.
    pub fn portal_at(&self, ground: Ground) -> Option<PortalId> {
        self.portal_cells.get(&Chunk::containing(ground))?[Chunk::index_of(ground)]
    }

    pub(crate) fn add_portal(&mut self, portal: PortalId, cells: &[Ground]) {
        self.portals.push(portal);
        for &cell in cells {
            let chunk = self.portal_cells.entry(Chunk::containing(cell));
            chunk.or_insert_with(|| Box::new([None; Chunk::CELLS]))[Chunk::index_of(cell)] = Some(portal);
        }
    }

    /// The cost of a cell. A cell off the map has the normal cost.
    pub(crate) fn cost(&self, ground: Ground) -> CellCost {
        let cost = self.shape.index(self.cell(ground)).and_then(|index| self.costs.get(index));
        cost.copied().unwrap_or(NORMAL_COST)
    }

    /// The length of a step between neighbours: 1 or √2, times the mean of their costs.
    pub(crate) fn step_length(&self, from: Ground, to: Ground) -> f64 {
        let distance = if from.u == to.u || from.v == to.v { 1.0 } else { SQRT_2 };
        distance * f64::from(self.cost(from) + self.cost(to)) / f64::from(2 * NORMAL_COST)
    }

    /// The level of a cell. A cell off the map has the level of the nearest cell on it.
    pub(crate) fn level(&self, ground: Ground) -> u8 {
        if self.levels.is_empty() {
            return 0;
        }
        self.shape.index(self.shape.clamp(self.cell(ground))).map_or(0, |index| self.levels[index])
    }

    pub(crate) fn mood(&self, flags: &Flags) -> Mood {
        *flags.select(&self.moods).next().unwrap_or(&self.mood)
    }

    pub(crate) fn doors(&self) -> &[Door] {
        &self.doors
    }

    pub(crate) fn door_at(&self, ground: Ground) -> Option<&Door> {
        self.door_cells.get(&ground).map(|&index| &self.doors[index])
    }

    pub(crate) fn shut_doors(&self, flags: &Flags) -> ShutDoors {
        self.doors.iter().filter(|door| !door.is_open(flags)).fold(ShutDoors::NONE, ShutDoors::with)
    }

    /// Whether `ground` is floor and is not under a shut door.
    pub(crate) fn is_walkable(&self, ground: Ground, flags: &Flags) -> bool {
        self.is_floor(ground) && self.door_at(ground).is_none_or(|door| door.is_open(flags))
    }

    /// Whether the cells are neighbours with no wall, shut door or cliff between them. Portals are ignored.
    pub(crate) fn can_step(&self, from: Ground, to: Ground, flags: &Flags) -> bool {
        self.can_step_with(from, to, self.shut_doors(flags))
    }

    /// Whether someone who keeps off portals can take this step.
    pub(crate) fn can_roam(&self, from: Ground, to: Ground, flags: &Flags) -> bool {
        self.can_step(from, to, flags) && self.portal_at(to).is_none()
    }

    /// Gives the portal that a step from `from` would enter on a cell. The one under `from` is asleep until he has
    /// stepped off it.
    pub(crate) fn portal_entered_from(&self, from: Ground) -> impl Fn(Ground) -> Option<PortalId> {
        let asleep = self.portal_at(from);
        move |to| self.portal_at(to).filter(|&portal| asleep != Some(portal))
    }

    /// As [`can_step`](Self::can_step), for a caller that already knows which doors are shut.
    pub(crate) fn can_step_with(&self, from: Ground, to: Ground, shut: ShutDoors) -> bool {
        let is_walkable =
            |cell| self.is_floor(cell) && self.door_at(cell).is_none_or(|door| !shut.contains(door));
        // A diagonal step also touches the two cells beside it.
        let cells = [to, from, Ground::new(from.u, to.v), Ground::new(to.u, from.v)];
        let touched = if from.u == to.u || from.v == to.v { &cells[..2] } else { &cells[..] };
        from.steps_to(to) == 1 && touched.iter().all(|&cell| is_walkable(cell)) && !self.has_cliff(touched)
    }

    /// Whether any two of `cells` are more than one level apart.
    fn has_cliff(&self, cells: &[Ground]) -> bool {
        let levels = cells.iter().map(|&cell| self.level(cell));
        let (low, high) = levels.fold((u8::MAX, 0), |(low, high), level| (low.min(level), high.max(level)));
        high.saturating_sub(low) > 1
    }

    /// Whether a cell is within two steps of the map's edge, and the scenery goes on past that.
    pub(crate) fn leads_off_map(&self, ground: Ground) -> bool {
        self.scenery.beyond == super::Beyond::Scenery
            && ground.within(2).any(|near| !self.shape.contains(self.cell(near)))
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
    /// It is a wall unless this holds.
    pub(crate) condition: Condition,
    /// The floor among the trigger's cells.
    pub(crate) cells: Vec<Ground>,
    pub(crate) name: Option<Phrase>,
    pub(crate) locked: Option<Phrase>,
    /// What the hero pays at each crossing. Having that much is part of `condition`.
    pub(crate) toll: Option<(ItemId, u32)>,
    pub(crate) ride: Option<Ride>,
    pub(crate) span: Span,
}

/// How the crossing of a portal is shown.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ride {
    /// The cell of the portal's own scene to which the hero is carried.
    pub to: Ground,
    pub seconds: f32,
    /// How high he rises on the way, in units of z.
    pub arc: f32,
    /// The prop that carries him, and the cell on which it waits.
    pub prop: Option<(PropId, Ground)>,
    /// The character who is drawn aboard it.
    pub pilot: Option<ActorId>,
}

impl Portal {
    /// The cell at which the minimap marks the portal.
    pub(crate) fn middle(&self) -> Option<Ground> {
        self.cells.get(self.cells.len() / 2).copied()
    }

    /// Whether it can be taken while `flags` are set.
    pub fn is_open(&self, flags: &Flags) -> bool {
        self.condition.is_met(flags)
    }
}

/// A jump to one place, which can be made from anywhere in a scene that allows warps.
#[derive(Debug)]
pub struct Warp {
    /// What `world.ron` calls it.
    pub id: String,
    /// Where it puts the hero.
    pub to: Place,
    /// What taking it adds to a route's length, in cells.
    pub cost: f64,
    pub(crate) condition: Condition,
    pub(crate) name: Phrase,
    pub(crate) span: Span,
}

impl Warp {
    /// Whether it can be taken while `flags` are set.
    pub fn is_open(&self, flags: &Flags) -> bool {
        self.condition.is_met(flags)
    }
}

/// A character, monster or object, and where it belongs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Resident {
    pub actor: ActorId,
    pub home: Ground,
}
