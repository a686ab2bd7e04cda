//! Questions about where the hero can go at all. Connected regions answer them, with no search for a way.

use pathfinding::prelude::bfs_reach;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    NoRoute, Planner,
    scene::{Floor, Region},
};
use crate::{
    iso::{Cell, Ground},
    world::{Flags, Place, PortalId, SceneId},
};

/// Floor from any part of which the same things can be reached.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Patch {
    Plain(Region),
    /// A cell of a portal, which is asleep.
    Portal(Ground),
}

impl Patch {
    fn at(floor: &Floor, cell: Ground) -> Self {
        floor.regions.of(cell).map_or(Self::Portal(cell), Self::Plain)
    }
}

/// Everything that some route from one place reaches.
pub(crate) struct Reach<'a> {
    planner: &'a Planner,
    scenes: FxHashSet<SceneId>,
    patches: FxHashSet<(SceneId, Patch)>,
}

impl Reach<'_> {
    /// Whether some route enters the scene.
    pub fn scene(&self, scene: SceneId) -> bool {
        self.scenes.contains(&scene)
    }

    /// Whether some route ends on the place.
    pub fn place(&self, place: Place) -> bool {
        let is_reached =
            |cell| self.patches.contains(&(place.scene, Patch::at(self.planner.floor(place.scene), cell)));
        self.planner.floor_cell(place, NoRoute::GoalOnWall).is_ok_and(is_reached)
    }
}

impl Planner {
    /// The cell nearest to `target` on which a walk from `from` can end without taking a portal.
    /// The target may be a wall, or far off the map.
    pub(crate) fn nearest_reachable(&self, from: Place, target: Ground) -> Cell {
        let Ok(origin) = self.origin(from) else { return from.cell };
        let (scene, floor, regions) = (&self.world()[from.scene], self.floor(from.scene), origin.regions());
        if floor.regions.of(target).is_some_and(|region| regions.contains(&region)) {
            return scene.cell(target);
        }
        let start = scene.ground(from.cell);
        let apart = |a: Ground, b: Ground| {
            u64::from(a.u.abs_diff(b.u)).pow(2).saturating_add(u64::from(a.v.abs_diff(b.v)).pow(2))
        };
        let cells = floor.regions.nearest_to_column(&regions, target.u).chain(origin.portal_cells());
        // Of two cells as near, the one on the hero's side of the wall.
        scene.cell(cells.min_by_key(|&cell| (apart(cell, target), apart(cell, start))).unwrap_or(start))
    }

    /// Everything that routes from `from` reach, through the portals that `flags` leave open.
    pub(crate) fn reachable(&self, from: Place, flags: &Flags) -> Reach<'_> {
        let mut patches = FxHashSet::default();
        let mut doors_by_scene = FxHashMap::default();
        let landings = bfs_reach(from, |&place| {
            let doors = doors_by_scene.entry(place.scene).or_insert_with(|| self.doors_by_patch(place.scene));
            let mut onward = Vec::new();
            for patch in self.patches_from(place) {
                patches.insert((place.scene, patch));
                let beside = doors.remove(&patch).into_iter().flatten();
                for portal in beside.filter(|&portal| self.world()[portal].is_open(flags)) {
                    onward.push(self.world()[portal].to);
                }
            }
            onward
        });
        let scenes = landings.map(|place| place.scene).collect();
        Reach { planner: self, scenes, patches }
    }

    /// Whether a landing cannot be left: no step can be made from it, or its scene has portals and
    /// none of them can be walked to, locked or not.
    pub(crate) fn is_trap(&self, landing: Place) -> bool {
        let Ok(cell) = self.floor_cell(landing, NoRoute::StartOnWall) else { return true };
        let (floor, patches) = (self.floor(landing.scene), self.patches_from(landing));
        let mut doorsteps = floor.doors.iter().flat_map(|door| &door.doorsteps);
        let has_way_out =
            floor.doors.is_empty() || doorsteps.any(|step| patches.contains(&Patch::at(floor, step.cell)));
        !(floor.has_step_from(cell) && has_way_out)
    }

    /// Whether the portal has floor on two sides that is joined only through it.
    pub(crate) fn cuts_corridor(&self, portal: PortalId) -> bool {
        let portal = &self.world()[portal];
        let mut seen = FxHashSet::default();
        // Walls may break a portal into pieces, and nothing is joined through two of those.
        portal.cells.iter().any(|&cell| {
            seen.insert(cell) && {
                let piece = self.floor(portal.scene).origin(cell);
                seen.extend(piece.portal_cells());
                piece.regions().len() > 1
            }
        })
    }

    /// The floor that can be walked to from a place.
    fn patches_from(&self, place: Place) -> FxHashSet<Patch> {
        let Ok(cell) = self.floor_cell(place, NoRoute::StartOnWall) else { return FxHashSet::default() };
        let floor = self.floor(place.scene);
        floor.origin(cell).portal_cells().chain([cell]).map(|cell| Patch::at(floor, cell)).collect()
    }

    /// The portals that can be fired from each patch of a scene.
    fn doors_by_patch(&self, scene: SceneId) -> FxHashMap<Patch, Vec<PortalId>> {
        let (floor, mut doors) = (self.floor(scene), FxHashMap::<_, Vec<_>>::default());
        for door in &floor.doors {
            for step in &door.doorsteps {
                doors.entry(Patch::at(floor, step.cell)).or_default().push(door.portal);
            }
        }
        doors
    }
}
