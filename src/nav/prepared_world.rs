//! What the planner keeps between searches: the landings, and each scene once it has been prepared.

use std::{
    borrow::Cow,
    collections::VecDeque,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    avoided::Avoided,
    entrance::{LandingId, PortalLink},
    length::from_steps,
    plan::{Leg, NoRoute},
    prepared_scene::{Exit, PreparedScene},
    purse::Purse,
};
use crate::{
    iso::Ground,
    world::{Flags, GameWorld, ItemId, Place, SceneId, ShutDoors, WarpId},
};

/// A scene with at most this many combinations of open and shut doors has them all prepared in advance.
const PREPARED_DOOR_STATES: usize = 8;
/// How many combinations with a shut door are kept for each scene. The one unused for longest is dropped.
const KEPT_DOOR_STATES: usize = 16;
/// A search may itself prepare this many cells, counted once for each landing. It takes about 4 ms.
const QUICKLY_PREPARED_CELLS: usize = 40_000;

pub(super) struct PreparedWorld {
    pub world: Arc<GameWorld>,
    /// Tests turn this off to compare the fast path with ordinary A*.
    pub allow_fast_path: bool,
    scenes: Vec<SceneCache>,
    scenes_with_doors: Vec<SceneId>,
    landings: Vec<Landing>,
    portals: Vec<PortalLink>,
    warp_landings: Vec<LandingId>,
    /// The least toll in each item that any portal takes.
    least_tolls: FxHashMap<ItemId, u32>,
}

#[derive(Default)]
struct SceneCache {
    landings: Vec<LandingId>,
    all_open: OnceLock<Arc<PreparedScene>>,
    some_shut: Mutex<VecDeque<Arc<PreparedScene>>>,
}

/// A place that a portal or a warp leads to. Those that lead to the same place share a landing.
pub(super) struct Landing {
    pub place: Place,
    pub cell: Ground,
    pub scene_has_doors: bool,
    /// Its position among the landings of its scene.
    pub slot: usize,
    /// Its exits with every door open, shared with its scene. A search reads them here in one step.
    open_exits: OnceLock<Arc<[Exit]>>,
}

impl PreparedWorld {
    pub fn new(world: Arc<GameWorld>) -> Self {
        let mut scenes: Vec<_> = world.scenes().map(|_| SceneCache::default()).collect();
        let (mut landings, mut ids) = (Vec::new(), FxHashMap::default());
        let mut landing_at = |place: Place| {
            *ids.entry(place).or_insert_with(|| {
                let (id, in_scene) =
                    (LandingId(landings.len() as u32), &mut scenes[place.scene.index()].landings);
                let scene_has_doors = !world[place.scene].doors().is_empty();
                landings.push(Landing {
                    place,
                    cell: world.ground(place),
                    scene_has_doors,
                    slot: in_scene.len(),
                    open_exits: OnceLock::new(),
                });
                in_scene.push(id);
                id
            })
        };
        let portals = world.portals().map(|(_, portal)| PortalLink {
            landing: landing_at(portal.to),
            cost: from_steps(portal.cost),
            is_always_open: portal.condition.is_always_met(),
        });
        let portals = portals.collect();
        let warp_landings = world.warps().map(|(_, warp)| landing_at(warp.to)).collect();
        let scenes_with_doors =
            world.scenes().filter(|(_, scene)| !scene.doors().is_empty()).map(|(id, _)| id).collect();
        let mut least_tolls = FxHashMap::default();
        for (item, count) in world.portals.iter().filter_map(|portal| portal.toll) {
            least_tolls.entry(item).and_modify(|least| *least = count.min(*least)).or_insert(count);
        }
        Self {
            world,
            allow_fast_path: true,
            scenes,
            scenes_with_doors,
            landings,
            portals,
            warp_landings,
            least_tolls,
        }
    }

    /// Prepares every scene in parallel. One with few combinations of open and shut doors is prepared for all
    /// of them. Any other is prepared with its doors as `flags` leave them, and for any one change to those.
    pub fn prepare(&self, flags: &Flags) {
        let scenes: Vec<_> = self.world.scenes().collect();
        scenes.into_par_iter().for_each(|(id, scene)| {
            let mut states: Vec<_> =
                ShutDoors::combinations(scene.doors()).take(PREPARED_DOOR_STATES + 1).collect();
            if states.len() > PREPARED_DOOR_STATES {
                let now = scene.shut_doors(flags);
                let next = now.one_change_away(scene.doors()).take(KEPT_DOOR_STATES - 1);
                states = [ShutDoors::NONE, now].into_iter().chain(next).collect();
            }
            for shut in states {
                let prepared = self.scene(id, shut);
                prepared.prepare();
                let landings = &self.scenes[id.index()].landings[..prepared.kept_landings()];
                landings.par_iter().for_each(|&landing| _ = self.landing_exits(landing, shut));
            }
        });
    }

    /// A scene with the given doors shut. It is prepared now if this is the first time.
    pub fn scene(&self, scene: SceneId, shut: ShutDoors) -> Arc<PreparedScene> {
        let cache = &self.scenes[scene.index()];
        let all_open = cache.all_open.get_or_init(|| {
            Arc::new(PreparedScene::new(
                &self.world,
                &self.portals,
                scene,
                cache.landings.len(),
                self.allow_fast_path,
            ))
        });
        if shut == ShutDoors::NONE {
            return all_open.clone();
        }
        let mut kept = cache.some_shut.lock().unwrap_or_else(PoisonError::into_inner);
        let known =
            kept.iter().position(|prepared| prepared.shut == shut).and_then(|index| kept.remove(index));
        let prepared = known.unwrap_or_else(|| {
            let grid = all_open.grid.with_shut_doors(&self.world[scene], shut);
            Arc::new(all_open.with_grid(&self.world, &self.portals, scene, shut, grid))
        });
        if kept.len() == KEPT_DOOR_STATES {
            kept.pop_front();
        }
        kept.push_back(prepared.clone());
        prepared
    }

    /// As [`scene`](Self::scene), with the avoided cells as walls.
    pub fn scene_without(
        &self,
        scene: SceneId,
        shut: ShutDoors,
        avoided: Option<&Avoided>,
    ) -> Arc<PreparedScene> {
        let whole = self.scene(scene, shut);
        let Some((avoided, cells)) = avoided.and_then(|it| Some((it, it.cells(scene)?))) else {
            return whole;
        };
        let grid = || whole.grid.without(cells.iter().copied());
        avoided.scene((scene, shut), || whole.with_grid(&self.world, &self.portals, scene, shut, grid()))
    }

    pub fn can_pay_a_toll(&self, purse: &Purse) -> bool {
        self.least_tolls.iter().any(|(&item, &count)| purse.count(item) >= count)
    }

    /// Whether a search with the doors as `flags` leave them would have little or nothing to prepare.
    pub fn is_ready_for(&self, flags: &Flags) -> bool {
        let work = |&scene: &SceneId| {
            let cache = &self.scenes[scene.index()];
            let is_prepared = self.is_prepared(scene, self.world[scene].shut_doors(flags));
            let cells = cache.all_open.get().filter(|_| !is_prepared).map_or(0, |open| open.grid.len());
            cells * (1 + cache.landings.len())
        };
        self.scenes_with_doors.iter().map(work).sum::<usize>() <= QUICKLY_PREPARED_CELLS
    }

    pub fn is_prepared(&self, scene: SceneId, shut: ShutDoors) -> bool {
        let kept = self.scenes[scene.index()].some_shut.lock().unwrap_or_else(PoisonError::into_inner);
        shut == ShutDoors::NONE
            || kept.iter().any(|prepared| prepared.shut == shut && prepared.has_all_exits())
    }

    pub fn landing(&self, landing: LandingId) -> &Landing {
        &self.landings[landing.index()]
    }

    pub fn landings_in(&self, scene: SceneId) -> &[LandingId] {
        &self.scenes[scene.index()].landings
    }

    pub fn landing_count(&self) -> usize {
        self.landings.len()
    }

    /// The shortest path from a landing to each portal of its scene.
    pub fn landing_exits(&self, landing: LandingId, shut: ShutDoors) -> Cow<'_, [Exit]> {
        let open_exits = (shut == ShutDoors::NONE).then(|| &self.landing(landing).open_exits);
        if let Some(exits) = open_exits.and_then(OnceLock::get) {
            return Cow::Borrowed(exits);
        }
        let Landing { place, cell, slot, .. } = *self.landing(landing);
        let scene = self.scene(place.scene, shut);
        let exits = scene.landing_exits(slot, cell);
        match open_exits {
            Some(kept) if slot < scene.kept_landings() => Cow::Borrowed(kept.get_or_init(|| exits)),
            _ => Cow::Owned(exits.to_vec()),
        }
    }

    pub fn warp_landing(&self, warp: WarpId) -> LandingId {
        self.warp_landings[warp.index()]
    }

    /// Where a place lies on the ground. `on_wall` makes the error for a wall or a shut door.
    pub fn walkable_cell(
        &self,
        place: Place,
        shut: ShutDoors,
        on_wall: fn(Place) -> NoRoute,
    ) -> Result<Ground, NoRoute> {
        let scene = &self.world[place.scene];
        if !scene.shape.contains(place.cell) {
            return Err(NoRoute::OffMap(place));
        }
        let cell = scene.ground(place.cell);
        let is_walkable = scene.is_floor(cell) && scene.door_at(cell).is_none_or(|door| !shut.contains(door));
        if is_walkable { Ok(cell) } else { Err(on_wall(place)) }
    }

    /// Every cell that a leg steps on.
    pub fn path(&self, leg: &Leg, avoided: Option<&Avoided>) -> Option<Vec<Ground>> {
        let Leg { scene, shut_doors, .. } = *leg;
        let ground = |cell| self.walkable_cell(Place { scene, cell }, shut_doors, NoRoute::StartOnWall).ok();
        let (from, to) = (ground(leg.from)?, ground(leg.to)?);
        let prepared = self.scene_without(scene, shut_doors, avoided);
        match leg.portal {
            Some(portal) => prepared.path_to_portal(from, portal, to),
            None if from == to => Some(Vec::new()),
            None => prepared.path_to_cell(from, to),
        }
    }
}
