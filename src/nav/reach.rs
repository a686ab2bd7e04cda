//! Which places can be reached at all. Connected regions answer this without searching for a path.

use std::sync::Arc;

use pathfinding::prelude::bfs_reach;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{grid::Region, plan::NoRoute, planner::Planner, prepared_scene::PreparedScene, steps::steps};
use crate::{
    iso::{Cell, Ground},
    world::{Condition, Flags, GameWorld, Place, PortalId, Scene, SceneId, ShutDoors},
};

/// A set of cells from each of which the same places can be reached.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Extent {
    Plain(Region),
    /// One cell of a sleeping portal.
    Portal(Ground),
}

impl Extent {
    fn at(scene: &PreparedScene, cell: Ground) -> Self {
        scene.regions.of(cell).map_or(Self::Portal(cell), Self::Plain)
    }

    /// The areas that can be walked to from a cell.
    fn reachable_from(scene: &PreparedScene, cell: Ground) -> FxHashSet<Self> {
        scene.origin(cell).portal_cells().chain([cell]).map(|cell| Self::at(scene, cell)).collect()
    }
}

/// Everything that can be reached from one place.
pub(crate) struct Reach<'a> {
    world: &'a GameWorld,
    scenes: FxHashMap<SceneId, Arc<PreparedScene>>,
    areas: FxHashSet<(SceneId, Extent)>,
}

impl Reach<'_> {
    /// Whether some route enters the scene.
    pub fn scene(&self, scene: SceneId) -> bool {
        self.scenes.contains_key(&scene)
    }

    /// Whether some route ends on the place.
    pub fn place(&self, place: Place) -> bool {
        self.world.is_floor(place)
            && self.scenes.get(&place.scene).is_some_and(|scene| {
                self.areas.contains(&(place.scene, Extent::at(scene, self.world.ground(place))))
            })
    }
}

impl Planner {
    /// The cell nearest to `target` that can be walked to from `from` without taking a portal.
    /// The target may be a wall, or far off the map.
    pub(crate) fn nearest_reachable(&self, from: Place, target: Ground, flags: &Flags) -> Cell {
        let scene = &self.world()[from.scene];
        let shut = scene.shut_doors(flags);
        let Ok(start) = self.prepared.walkable_cell(from, shut, NoRoute::StartOnWall) else {
            return from.cell;
        };
        let prepared = self.prepared.scene(from.scene, shut);
        let origin = prepared.origin(start);
        let regions = origin.regions(&prepared.regions);
        if prepared.regions.of(target).is_some_and(|region| regions.contains(&region)) {
            return scene.cell(target);
        }
        let distance_squared = |a: Ground, b: Ground| {
            u64::from(a.u.abs_diff(b.u)).pow(2).saturating_add(u64::from(a.v.abs_diff(b.v)).pow(2))
        };
        let cells = prepared.regions.nearest_to_column(&regions, target.u).chain(origin.portal_cells());
        // A tie goes to the cell that is nearer to the start, which is on this side of the wall.
        let nearest =
            cells.min_by_key(|&cell| (distance_squared(cell, target), distance_squared(cell, start)));
        scene.cell(nearest.unwrap_or(start))
    }

    /// Everything that can be reached from `from` through the portals, doors and warps that `flags` leave open.
    pub(crate) fn reachable(&self, from: Place, flags: &Flags) -> Reach<'_> {
        self.reachable_if(from, |condition| condition.is_met(flags))
    }

    /// Everything that can be reached from `from` through the portals, doors and warps whose
    /// conditions pass `is_open`.
    pub(crate) fn reachable_if(&self, from: Place, is_open: impl Fn(&Condition) -> bool) -> Reach<'_> {
        self.reachable_from_any(&[from], is_open)
    }

    /// Everywhere that the hero could ever be: all that can be reached with everything open, from the
    /// start and from wherever a reward puts him.
    pub(crate) fn ever_reachable(&self) -> Reach<'_> {
        let moves = self.world().rewards().filter_map(|reward| reward.move_to);
        self.reachable_from_any(&moves.chain([self.world().start()]).collect::<Vec<_>>(), |_| true)
    }

    fn reachable_from_any(&self, starts: &[Place], is_open: impl Fn(&Condition) -> bool) -> Reach<'_> {
        let world = self.world();
        let mut reach = Reach { world, scenes: FxHashMap::default(), areas: FxHashSet::default() };
        // Each portal and warp is removed from these when it is first followed.
        let mut portals_by_scene = FxHashMap::default();
        let mut warps: Vec<_> =
            world.warps.iter().filter(|warp| is_open(&warp.condition)).map(|warp| warp.to).collect();

        let mut landings_from = |place: Place| {
            let scene = &*reach.scenes.entry(place.scene).or_insert_with(|| {
                let shut = world[place.scene].doors().iter().filter(|door| !is_open(&door.condition));
                self.prepared.scene(place.scene, shut.fold(ShutDoors::NONE, ShutDoors::with))
            });
            let Ok(cell) = self.prepared.walkable_cell(place, scene.shut, NoRoute::StartOnWall) else {
                return Vec::new();
            };
            let portals = portals_by_scene.entry(place.scene).or_insert_with(|| portals_by_area(scene));
            let mut landings =
                if world[place.scene].allows_warps { std::mem::take(&mut warps) } else { Vec::new() };
            for area in Extent::reachable_from(scene, cell) {
                reach.areas.insert((place.scene, area));
                let beside = portals.remove(&area).into_iter().flatten().map(|portal| &world[portal]);
                landings.extend(beside.filter(|portal| is_open(&portal.condition)).map(|portal| portal.to));
            }
            landings
        };
        // `None` leads to every start.
        let successors = |place: &Option<Place>| {
            place.map_or_else(|| starts.to_vec(), &mut landings_from).into_iter().map(Some)
        };
        bfs_reach(None, successors).for_each(drop);
        reach
    }

    /// Whether a landing cannot be left even with everything open. That is so if no warp can be
    /// taken, and either no step can be made or none of the scene's portals can be walked to.
    pub(crate) fn is_trap(&self, landing: Place) -> bool {
        let world = self.world();
        if !world.is_floor(landing) {
            return true;
        }
        if world[landing.scene].allows_warps && world.warps.iter().any(|warp| warp.to != landing) {
            return false;
        }
        let (scene, cell) = (self.prepared.scene(landing.scene, ShutDoors::NONE), world.ground(landing));
        if scene.entrances.is_empty() {
            return scene.grid.steps(scene.grid.index(cell)).next().is_none();
        }
        let areas = Extent::reachable_from(&scene, cell);
        let mut ends = scene.entrances.iter().flat_map(|entrance| &entrance.ends);
        !ends.any(|end| areas.contains(&Extent::at(&scene, end.cell)))
    }

    /// Whether the portal lies between two regions of floor that are joined only through it.
    pub(crate) fn cuts_corridor(&self, portal: PortalId) -> bool {
        let portal = &self.world()[portal];
        let scene = self.prepared.scene(portal.scene, ShutDoors::NONE);
        let mut seen = FxHashSet::default();
        // Walls can split a portal into pieces, so each piece is checked by itself.
        portal.cells.iter().any(|&cell| {
            seen.insert(cell) && {
                let piece = scene.origin(cell);
                seen.extend(piece.portal_cells());
                piece.regions(&scene.regions).len() > 1
            }
        })
    }
}

/// Each cell that can be stepped to from `from` while every door is open, with the portal that the step fires.
pub(crate) fn open_steps(scene: &Scene, from: Ground) -> impl Iterator<Item = (Ground, Option<PortalId>)> {
    steps(scene, ShutDoors::NONE, from).map(|step| (step.to, step.fires))
}

/// The portals that can be fired from each area of a scene.
fn portals_by_area(scene: &PreparedScene) -> FxHashMap<Extent, Vec<PortalId>> {
    let mut portals = FxHashMap::<_, Vec<_>>::default();
    for entrance in &scene.entrances {
        for end in &entrance.ends {
            portals.entry(Extent::at(scene, end.cell)).or_default().push(entrance.portal);
        }
    }
    portals
}
