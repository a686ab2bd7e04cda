//! The planner: the way into this module.

use std::{fmt, sync::Arc};

use super::{
    bfs, dijkstra, no_route,
    plan::{Goal, Leg, NoRoute, Plan},
    prepared_world::PreparedWorld,
    route_graph::RouteGraph,
};
use crate::{
    iso::Ground,
    world::{Flags, GameWorld, Place, Policy},
};

/// Plans routes in one world. It can be shared between threads.
///
/// It keeps what it works out about each scene, so later plans are quicker than the first.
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
    pub(super) prepared: PreparedWorld,
}

impl Planner {
    /// A planner that prepares each scene when a search first enters it.
    pub fn new(world: impl Into<Arc<GameWorld>>) -> Self {
        Self { prepared: PreparedWorld::new(world.into()) }
    }

    /// Prepares the whole world now, on every core, so that no later search has to wait for it.
    pub fn prepare(&self) {
        self.prepare_for(&Flags::default());
    }

    /// As [`prepare`](Self::prepare), with the doors as `flags` leave them. The flags matter only
    /// for a scene whose doors have more than three different conditions.
    pub(crate) fn prepare_for(&self, flags: &Flags) {
        self.prepared.prepare(flags);
    }

    /// Whether a plan with these `flags` would have little or nothing to prepare, after [`prepare`](Self::prepare).
    pub(crate) fn is_ready_for(&self, flags: &Flags) -> bool {
        self.prepared.is_ready_for(flags)
    }

    /// The world that routes are planned in.
    pub fn world(&self) -> &GameWorld {
        &self.prepared.world
    }

    /// The best route by `policy`, through the portals, doors and warps that `flags` leave open.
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
        self.plan_route(from, &goal.into(), policy, flags, true)
    }

    /// As [`plan`](Self::plan), for a traveller who takes no warps.
    pub(crate) fn plan_without_warps(
        &self,
        from: Place,
        goal: impl Into<Goal>,
        policy: Policy,
        flags: &Flags,
    ) -> Result<Plan, NoRoute> {
        self.plan_route(from, &goal.into(), policy, flags, false)
    }

    fn plan_route(
        &self,
        from: Place,
        goal: &Goal,
        policy: Policy,
        flags: &Flags,
        may_warp: bool,
    ) -> Result<Plan, NoRoute> {
        let graph = RouteGraph::new(&self.prepared, from, goal, flags, may_warp)?;
        let path = match policy {
            Policy::Fewest => bfs::fewest_portals(&graph),
            Policy::Shortest => dijkstra::shortest(&graph),
        };
        path.map(|path| graph.plan(&path)).ok_or_else(|| no_route::explain(&graph))
    }

    /// Every cell that a leg steps on, after `leg.from` and up to `leg.to`.
    ///
    /// The path is exactly as long as was planned, and has few turns. It treats doors as they were
    /// when the leg was planned. A leg from a plan always has a path; an altered leg may have none.
    pub fn path(&self, leg: &Leg) -> Option<Vec<Ground>> {
        self.prepared.path(leg)
    }
}

impl fmt::Debug for Planner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Planner").finish_non_exhaustive()
    }
}
