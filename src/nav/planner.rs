//! The planner: the way into this module.

use std::{borrow::Cow, fmt, sync::Arc};

use super::{
    avoided::Avoided,
    bfs, dijkstra, no_route,
    plan::{Goal, Leg, NoRoute, Plan},
    prepared_world::PreparedWorld,
    route_graph::RouteGraph,
    terms::Terms,
    tolls,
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

    /// The best route by `policy`, through the portals, doors and warps that `flags` leave open. Tolls are not
    /// counted; [`plan_on`](Self::plan_on) counts them.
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
        self.plan_on(from, goal, Terms::new(policy, flags))
    }

    /// The best route on these terms.
    ///
    /// # Errors
    ///
    /// The reason why there is no route.
    pub fn plan_on(&self, from: Place, goal: impl Into<Goal>, terms: Terms) -> Result<Plan, NoRoute> {
        self.search(from, &goal.into(), terms, no_route::explain)
    }

    /// As [`plan_on`](Self::plan_on), without the second search that finds the reason.
    pub(crate) fn find(&self, from: Place, goal: &Goal, terms: Terms) -> Option<Plan> {
        self.search(from, goal, terms, |_| NoRoute::Sealed).ok()
    }

    fn search(
        &self,
        from: Place,
        goal: &Goal,
        terms: Terms,
        explain: fn(&RouteGraph) -> NoRoute,
    ) -> Result<Plan, NoRoute> {
        let world = self.world();
        let flags = terms.purse.map_or(Cow::Borrowed(terms.flags), |purse| purse.facts(world, terms.flags));
        let mut graph = RouteGraph::new(&self.prepared, from, goal, Terms { flags: &flags, ..terms })?;
        let spendable = terms.purse.filter(|purse| self.prepared.can_pay_a_toll(purse));
        let free_way = (spendable.is_none() || !terms.pays_freely).then_some(None);
        let on_foot = (!terms.prefers_warps && world.warps().len() > 0).then_some(false);
        for purse in free_way.into_iter().chain(spendable.map(Some)) {
            for may_warp in on_foot.into_iter().chain([true]) {
                graph.may_warp = may_warp;
                let path = match (purse, terms.policy) {
                    (None, Policy::Fewest) => bfs::fewest_portals(&graph),
                    (None, Policy::Shortest) => dijkstra::shortest(&graph),
                    (Some(purse), policy) => tolls::best_affordable(&graph, policy, purse)?,
                };
                if let Some(path) = path {
                    return Ok(graph.plan(&path));
                }
            }
        }
        Err(explain(&graph))
    }

    /// Every cell that a leg steps on, after `leg.from` and up to `leg.to`.
    ///
    /// The path is exactly as long as was planned, and has few turns. It treats doors as they were
    /// when the leg was planned. A leg from a plan always has a path; an altered leg may have none.
    pub fn path(&self, leg: &Leg) -> Option<Vec<Ground>> {
        self.prepared.path(leg, None)
    }

    /// As [`path`](Self::path), for a leg that was planned round some cells.
    pub(crate) fn path_round(&self, leg: &Leg, avoided: &Avoided) -> Option<Vec<Ground>> {
        self.prepared.path(leg, Some(avoided))
    }
}

impl fmt::Debug for Planner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Planner").finish_non_exhaustive()
    }
}
