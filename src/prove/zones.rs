//! Cuts the world's floor into zones, so that the search need not tell one cell from another.
//!
//! The hero can walk between any two cells of a zone whatever the flags are, and nothing happens to
//! him on the way. Zones are found with the planner's own steps.

use std::{collections::BTreeSet, ops::Index};

use pathfinding::prelude::bfs;
use rustc_hash::FxHashSet;

use crate::{
    iso::Ground,
    nav::open_steps,
    story::Marks,
    world::{Condition, GameWorld, Place, PortalId, Scene, SceneId, ShutDoors, TopicId, WarpId},
};

pub(super) type ZoneId = usize;
pub(super) type LinkId = usize;

const NO_ZONE: u32 = u32::MAX;

/// Connected cells that lie in the same areas, on the same portal and by the same steps' targets.
/// Each cell of a door is a zone by itself.
pub(super) struct Zone {
    /// One of its cells.
    pub place: Place,
    /// The topics of the areas that it lies in, sorted.
    pub areas: Vec<TopicId>,
    /// The links that lead out of it.
    pub links: Vec<LinkId>,
}

/// A way from one zone to another.
pub(super) struct Link {
    pub from: ZoneId,
    pub to: ZoneId,
    /// The zone of its portal's cell, if the step onto that cell may open an area or finish a step.
    pub via: Option<ZoneId>,
    pub kind: LinkKind,
    /// That of its portal or warp, and of each door that it touches.
    pub condition: Condition,
}

#[derive(Clone, Copy)]
pub(super) enum LinkKind {
    /// A step between two cells, which may fire a portal.
    Step {
        from: Place,
        to: Place,
        portal: Option<PortalId>,
    },
    Warp(WarpId),
}

impl Link {
    pub fn portal(&self) -> Option<PortalId> {
        match self.kind {
            LinkKind::Step { portal, .. } => portal,
            LinkKind::Warp(_) => None,
        }
    }

    pub fn has_toll(&self, world: &GameWorld) -> bool {
        self.portal().is_some_and(|portal| world[portal].toll.is_some())
    }
}

#[derive(Default)]
pub(super) struct Zones {
    pub all: Vec<Zone>,
    pub links: Vec<Link>,
    /// For each scene, the zone of each cell, row by row.
    of_cell: Vec<Vec<u32>>,
}

impl Index<ZoneId> for Zones {
    type Output = Zone;

    fn index(&self, zone: ZoneId) -> &Zone {
        &self.all[zone]
    }
}

/// A step that leaves its zone, or may do so: the cell before it, the cell after it, and the portal that it fires.
type Border = (Ground, Ground, Option<PortalId>);

impl Zones {
    pub fn new(world: &GameWorld, marks: &Marks) -> Self {
        let mut zones = Self::default();
        let borders: Vec<_> = world.scenes().map(|(scene, _)| zones.fill(world, scene, marks)).collect();
        for ((scene, _), borders) in world.scenes().zip(borders) {
            zones.link_steps(world, scene, &borders, marks);
        }
        for from in 0..zones.all.len() {
            let allows_warps = world[zones[from].place.scene].allows_warps;
            for (id, warp) in world.warps().filter(|_| allows_warps) {
                zones.link(from, zones.at(world, warp.to), None, LinkKind::Warp(id), warp.condition.clone());
            }
        }
        zones
    }

    /// The zone of a place. A wall has none.
    pub fn at(&self, world: &GameWorld, place: Place) -> Option<ZoneId> {
        let zone = self.of_cell[place.scene.index()][world[place.scene].shape.index(place.cell)?];
        (zone != NO_ZONE).then_some(zone as usize)
    }

    /// The zones that any of `places` lie in, sorted.
    pub fn covering(&self, world: &GameWorld, places: impl Iterator<Item = Place>) -> Vec<ZoneId> {
        places.filter_map(|place| self.at(world, place)).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Every cell after `from` on a walk that stays in its zone and ends on one of `ends`.
    pub fn walk_within(&self, world: &GameWorld, from: Place, ends: &[Place]) -> Option<Vec<Place>> {
        let (scene, zone) = (&world[from.scene], self.at(world, from));
        let next = |&place: &Place| {
            let cell = world.ground(place);
            let steps = open_steps(scene, cell).filter(move |&(to, fires)| {
                fires.is_none() && doors_touched(scene, cell, to).next().is_none()
            });
            steps.map(|(to, _)| world.place_at(from.scene, to)).filter(|&to| self.at(world, to) == zone)
        };
        Some(bfs(&from, next, |place| ends.contains(place))?.split_off(1))
    }

    /// Finds the zones of one scene, and returns the steps between them.
    fn fill(&mut self, world: &GameWorld, id: SceneId, marks: &Marks) -> Vec<Border> {
        let scene = &world[id];
        let (mut of_cell, mut borders) = (vec![NO_ZONE; scene.floor.len()], Vec::new());
        for (index, first) in scene.shape.cells().map(|cell| scene.ground(cell)).enumerate() {
            if of_cell[index] != NO_ZONE || !scene.is_floor(first) {
                continue;
            }
            let zone = self.all.len() as u32;
            let areas = scene.areas.iter().filter(|area| area.contains(id, first)).map(|area| area.topic);
            self.all.push(Zone {
                place: world.place_at(id, first),
                areas: areas.collect(),
                links: Vec::new(),
            });
            of_cell[index] = zone;
            let mut waiting = vec![first];
            while let Some(from) = waiting.pop() {
                for (to, fires) in open_steps(scene, from) {
                    let Some(index) = scene.shape.index(scene.cell(to)).filter(|&to| of_cell[to] != zone)
                    else {
                        continue;
                    };
                    if marks.are_alike(world, id, first, to)
                        && doors_touched(scene, from, to).next().is_none()
                    {
                        of_cell[index] = zone;
                        waiting.push(to);
                    } else {
                        borders.push((from, to, fires));
                    }
                }
            }
        }
        self.of_cell.push(of_cell);
        borders
    }

    fn link_steps(&mut self, world: &GameWorld, id: SceneId, borders: &[Border], marks: &Marks) {
        let (scene, mut seen) = (&world[id], FxHashSet::default());
        for &(from, to, portal) in borders {
            let (start, end) = (world.place_at(id, from), world.place_at(id, to));
            let Some(zone) = self.at(world, start) else { continue };
            let target = self.at(world, portal.map_or(end, |portal| world[portal].to));
            let doors = doors_touched(scene, from, to);
            let condition = Condition::all(doors.chain(portal.map(|portal| &world[portal].condition)));
            let is_marked = |cell| marks.is_marked(id, cell);
            let via = self.at(world, end).filter(|_| portal.is_some() && (is_marked(from) || is_marked(to)));
            if (portal.is_some() || target != Some(zone))
                && seen.insert((zone, target, via, portal, condition.clone()))
            {
                self.link(zone, target, via, LinkKind::Step { from: start, to: end, portal }, condition);
            }
        }
    }

    fn link(
        &mut self,
        from: ZoneId,
        to: Option<ZoneId>,
        via: Option<ZoneId>,
        kind: LinkKind,
        condition: Condition,
    ) {
        let Some(to) = to else { return };
        self.all[from].links.push(self.links.len());
        self.links.push(Link { from, to, via, kind, condition });
    }
}

/// The conditions of the doors that would stop a step if they were shut.
fn doors_touched(scene: &Scene, from: Ground, to: Ground) -> impl Iterator<Item = &Condition> {
    let near = [from, to, Ground::new(from.u, to.v), Ground::new(to.u, from.v)];
    let doors = near.into_iter().filter_map(|cell| scene.door_at(cell));
    doors
        .filter(move |door| !scene.can_step_with(from, to, ShutDoors::NONE.with(door)))
        .map(|door| &door.condition)
}
