//! The planner, and what it remembers about a world.

use std::{
    fmt,
    num::NonZero,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

use rustc_hash::FxHashMap;

use super::{
    Goal, Leg, NoRoute, Plan,
    journey::Journey,
    length::ENDLESS,
    scene::{End, Exit, Floor, Origin, Target},
};
use crate::{
    iso::Ground,
    world::{Flags, GameWorld, Place, Policy, PortalId, SceneId},
};

/// Plans routes in one world. It can be shared between threads.
///
/// What it works out about a scene is kept, and does not depend on flags.
///
/// ```
/// use farwalk::{nav::Planner, world::{Flags, GameWorld, Policy}};
///
/// let world = GameWorld::from_files([
///     ("world.ron", r#"(version: 1, start: (scene: "yard", at: (0, 0)), scenes: [(id: "yard", map: "yard.ron")])"#),
///     ("yard.ron", r#"(rows: [".#.", "..."])"#),
/// ])?;
/// let (from, to) = (world.start(), world.place("yard:2,0")?);
/// let planner = Planner::new(world);
///
/// let plan = planner.plan(from, to, Policy::Fewest, &Flags::default()).expect("there is a way round");
/// assert_eq!(plan.length, 4.0);
/// assert_eq!(planner.path(&plan.legs[0]).map(|cells| cells.len()), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Planner {
    world: Arc<GameWorld>,
    floors: Vec<OnceLock<Floor>>,
    landings: Vec<Landing>,
    /// For each portal, where it leads. Portals to one place share a landing.
    leads_to: Vec<LandingId>,
}

/// A place that some portal leads to.
struct Landing {
    place: Place,
    exits: OnceLock<Box<[Exit]>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct LandingId(u32);

impl Planner {
    /// A planner that prepares each scene when a search first enters it.
    pub fn new(world: impl Into<Arc<GameWorld>>) -> Self {
        let world = world.into();
        let (mut landings, mut ids) = (Vec::new(), FxHashMap::default());
        let leads_to = world.portals().map(|(_, portal)| {
            *ids.entry(portal.to).or_insert_with(|| {
                landings.push(Landing { place: portal.to, exits: OnceLock::new() });
                LandingId(landings.len() as u32 - 1)
            })
        });
        let leads_to = leads_to.collect();
        Self { floors: world.scenes().map(|_| OnceLock::new()).collect(), landings, leads_to, world }
    }

    /// Prepares the whole world now, on every core, so that no later search has to wait for it.
    pub fn prepare(&self) {
        let scenes: Vec<_> = self.world.scenes().map(|(scene, _)| scene).collect();
        in_parallel(scenes.len(), |scene| self.floor(scenes[scene]).prepare());
        in_parallel(self.landings.len(), |landing| _ = self.exits(LandingId(landing as u32)));
    }

    /// The world that routes are planned in.
    pub fn world(&self) -> &GameWorld {
        &self.world
    }

    /// The best route by `policy`, through the portals that `flags` leave open.
    ///
    /// # Errors
    ///
    /// The reason why there is no route.
    pub fn plan(
        &self,
        from: Place,
        goal: impl Into<Goal>,
        policy: Policy,
        flags: &Flags,
    ) -> Result<Plan, NoRoute> {
        Journey::new(self, from, goal.into())?.plan(policy, flags)
    }

    /// Every cell that a leg steps on, after `leg.from` and up to `leg.to`.
    ///
    /// The walk is exactly as long as was planned, and has few turns. There is always one for a leg
    /// of a plan; a leg that has been altered may have none.
    pub fn path(&self, leg: &Leg) -> Option<Vec<Ground>> {
        let ground = |cell| self.floor_cell(Place { scene: leg.scene, cell }, NoRoute::StartOnWall).ok();
        let (floor, from, to) = (self.floor(leg.scene), ground(leg.from)?, ground(leg.to)?);
        let ends = match leg.portal {
            Some(portal) => {
                let door = floor.doors.iter().find(|door| door.portal == portal)?;
                door.doorsteps.iter().copied().filter(|step| step.last == to).collect()
            }
            None => vec![End::at(to)],
        };
        Some(floor.origin(from).walk_to(&Target::new(ends), ENDLESS)?.cells(floor))
    }

    /// Where a place lies on the ground, if it is floor.
    pub(super) fn floor_cell(&self, place: Place, on_wall: fn(Place) -> NoRoute) -> Result<Ground, NoRoute> {
        let scene = &self.world[place.scene];
        if !scene.shape.contains(place.cell) {
            return Err(NoRoute::OffMap(place));
        }
        Some(scene.ground(place.cell)).filter(|&cell| scene.is_floor(cell)).ok_or_else(|| on_wall(place))
    }

    pub(super) fn floor(&self, scene: SceneId) -> &Floor {
        self.floors[scene.index()].get_or_init(|| Floor::new(&self.world, scene))
    }

    /// The beginning of walks from a place, if it is floor.
    pub(super) fn origin(&self, place: Place) -> Result<Origin<'_>, NoRoute> {
        self.floor_cell(place, NoRoute::StartOnWall).map(|cell| self.floor(place.scene).origin(cell))
    }

    pub(super) fn leads_to(&self, portal: PortalId) -> LandingId {
        self.leads_to[portal.index()]
    }

    pub(super) fn place_of(&self, landing: LandingId) -> Place {
        self.landings[landing.0 as usize].place
    }

    /// The shortest walk from a landing to each portal that can be reached from it.
    pub(super) fn exits(&self, landing: LandingId) -> &[Exit] {
        let Landing { place, exits } = &self.landings[landing.0 as usize];
        exits.get_or_init(|| {
            self.origin(*place).map(|origin| origin.exits_by_sweep(ENDLESS)).unwrap_or_default().into()
        })
    }
}

impl fmt::Debug for Planner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Planner").finish_non_exhaustive()
    }
}

/// Does the jobs numbered up to `count`, each on whichever core is free.
fn in_parallel(count: usize, job: impl Fn(usize) + Sync) {
    let next = AtomicUsize::new(0);
    let work = || {
        let jobs = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        jobs.take_while(|&number| number < count).for_each(&job);
    };
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    thread::scope(|scope| {
        for _ in 1..cores.min(count) {
            // If the system has no thread to spare, the others do its share.
            _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
}
