//! Searches within one scene, and the tables that they need.

use std::{
    cell::OnceCell,
    sync::{Arc, Mutex, OnceLock},
};

use super::{
    astar,
    entrance::{Entrance, LandingId, PortalLink},
    grid::{End, FoundPath, Grid, Landmarks, Origin, Regions, smooth, sweep},
    length::{INFINITE, Length},
    subgoals::{FastPath, Goals},
};
use crate::{
    iso::Ground,
    world::{GameWorld, PortalId, SceneId, ShutDoors},
};

/// The most exits that are kept for one scene. The exits from any further landings are found again for each route.
const KEPT_EXITS: usize = 1 << 20;

/// One scene with one set of shut doors, ready to be searched. The costly tables are built on first use.
pub(super) struct PreparedScene {
    pub shut: ShutDoors,
    pub grid: Grid,
    pub regions: Regions,
    /// One for each of the scene's portals.
    pub entrances: Vec<Entrance>,
    method: Method,
    /// The exits from each of the scene's first landings.
    landing_exits: Vec<OnceLock<Arc<[Exit]>>>,
    /// The latest path that was planned to a single cell. A click asks for that path straight
    /// after planning it, and this saves the second search.
    latest: Mutex<Option<FoundPath>>,
}

/// How a scene is searched.
enum Method {
    /// A* from cell to cell.
    AStar(OnceLock<Landmarks>),
    /// The same, while some doors are shut or some cells are avoided. It borrows the landmarks of the whole
    /// scene: taking cells away makes no path shorter, so they still give lower bounds.
    AStarWithFewerCells(Arc<PreparedScene>),
    /// A* over subgoals, for a scene with no costs, cliffs or doors.
    FastPath(Box<FastPath>),
}

/// The ends that a path may have. Searches from several origins can share one target.
pub(super) struct PathEnds {
    ends: Vec<End>,
    /// The same ends as the fast path sees them.
    subgoals: OnceCell<Goals>,
}

impl PathEnds {
    pub fn new(ends: Vec<End>) -> Self {
        Self { ends, subgoals: OnceCell::new() }
    }
}

/// The shortest path from some cell through a portal. A search of a large world is limited by memory, so this
/// is small, and holds all that the search reads of the portal.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub portal: PortalId,
    pub landing: LandingId,
    pub is_always_open: bool,
    /// The cell on which the portal fires.
    pub cell: Ground,
    /// The length of the path, plus the portal's cost.
    pub length: Length,
}

impl Exit {
    fn new(entrance: &Entrance, cell: Ground, path_length: Length) -> Self {
        let PortalLink { landing, cost, is_always_open } = entrance.link;
        Self { portal: entrance.portal, landing, is_always_open, cell, length: path_length + cost }
    }
}

impl PreparedScene {
    /// The scene with every door open. It has room for the exits from `landings` landings.
    pub fn new(
        world: &GameWorld,
        links: &[PortalLink],
        scene: SceneId,
        landings: usize,
        allow_fast_path: bool,
    ) -> Self {
        let grid = Grid::new(world, &world[scene]);
        let method = if allow_fast_path && grid.is_uniform() && world[scene].doors().is_empty() {
            Method::FastPath(Box::default())
        } else {
            Method::AStar(OnceLock::new())
        };
        Self::from_grid(world, links, scene, ShutDoors::NONE, grid, method, landings)
    }

    /// A copy of this scene with a `grid` that lacks some of its cells, those of the `shut` doors among them.
    pub fn with_grid(
        self: &Arc<Self>,
        world: &GameWorld,
        links: &[PortalLink],
        scene: SceneId,
        shut: ShutDoors,
        grid: Grid,
    ) -> Self {
        let method = Method::AStarWithFewerCells(self.clone());
        Self::from_grid(world, links, scene, shut, grid, method, self.landing_exits.len())
    }

    fn from_grid(
        world: &GameWorld,
        links: &[PortalLink],
        scene: SceneId,
        shut: ShutDoors,
        grid: Grid,
        method: Method,
        landings: usize,
    ) -> Self {
        Self {
            shut,
            regions: Regions::new(&grid),
            grid,
            entrances: world[scene]
                .portals
                .iter()
                .map(|&portal| Entrance::new(world, portal, links[portal.index()], shut))
                .collect(),
            method,
            landing_exits: (0..landings.min(KEPT_EXITS / world[scene].portals.len().max(1)))
                .map(|_| OnceLock::new())
                .collect(),
            latest: Mutex::new(None),
        }
    }

    /// Builds the tables that the first search would otherwise have to build.
    pub fn prepare(&self) {
        match &self.method {
            Method::FastPath(fast_path) => fast_path.prepare(&self.grid, &self.regions),
            _ => _ = self.landmarks(),
        }
    }

    fn landmarks(&self) -> &Landmarks {
        match &self.method {
            Method::AStar(landmarks) => landmarks.get_or_init(|| Landmarks::new(&self.grid, &self.regions)),
            Method::AStarWithFewerCells(whole) => whole.landmarks(),
            Method::FastPath(_) => Landmarks::NONE,
        }
    }

    pub fn origin(&self, cell: Ground) -> Origin {
        Origin::new(&self.grid, cell)
    }

    /// The shortest path to any end of `target`, if it is shorter than `limit`.
    fn search(&self, origin: &Origin, target: &PathEnds, limit: Length) -> Option<FoundPath> {
        let Self { grid, regions, .. } = self;
        if let Method::FastPath(fast_path) = &self.method {
            return fast_path.shortest_path(grid, regions, origin, &target.ends, &target.subgoals, limit);
        }
        // A* would search the whole region for an end that cannot be reached, so leave those out.
        let nearby = origin.regions(regions);
        let is_reachable = |end: &End| match regions.of(end.cell) {
            Some(region) => nearby.contains(&region),
            None => origin.across_portal(end.cell).is_some(),
        };
        let ends: Vec<_> = target.ends.iter().copied().filter(is_reachable).collect();
        if ends.is_empty() {
            return None;
        }
        astar::shortest_path(grid, self.landmarks(), origin.cell, &ends, limit)
    }

    /// The length of the shortest path to any end of `target`, and the cell on which it ends.
    pub fn nearest_end(&self, origin: &Origin, target: &PathEnds) -> Option<(Length, Ground)> {
        let path = self.search(origin, target, INFINITE)?;
        let answer = (path.length, path.end.last);
        // With several ends, a tie might be broken differently from the search in `path_to_cell`.
        if let ([_], Ok(mut latest)) = (&target.ends[..], self.latest.try_lock()) {
            *latest = Some(path);
        }
        Some(answer)
    }

    /// Every cell after `from` on a shortest path to `to`.
    pub fn path_to_cell(&self, from: Ground, to: Ground) -> Option<Vec<Ground>> {
        let is_wanted = |path: &mut FoundPath| path.waypoints[0] == from && path.end.last == to;
        let latest = self.latest.try_lock().ok().and_then(|mut latest| latest.take_if(is_wanted));
        let path = latest
            .or_else(|| self.search(&self.origin(from), &PathEnds::new(vec![End::at(to)]), INFINITE))?;
        Some(smooth(&self.grid, &path.waypoints))
    }

    /// Every cell after `from` on a shortest path that fires `portal` on its cell `to`.
    pub fn path_to_portal(&self, from: Ground, portal: PortalId, to: Ground) -> Option<Vec<Ground>> {
        let entrance = self.entrances.iter().find(|entrance| entrance.portal == portal)?;
        let ends = entrance.ends.iter().copied().filter(|end| end.last == to).collect();
        let path = self.search(&self.origin(from), &PathEnds::new(ends), INFINITE)?;
        let mut cells = smooth(&self.grid, &path.waypoints);
        cells.push(to);
        Some(cells)
    }

    /// The shortest path to each portal, open or not, that is nearer than `limit`.
    pub fn exits(&self, origin: &Origin, limit: Length) -> Vec<Exit> {
        if self.entrances.is_empty() {
            return Vec::new();
        }
        // A sweep covers the scene's whole area, and a search only a band across it.
        let searches_per_sweep = match &self.method {
            Method::FastPath(fast_path) => fast_path.subgoal_count(&self.grid).isqrt() / 8,
            _ => self.grid.len().isqrt() / 48,
        };
        if self.entrances.len() > searches_per_sweep {
            return self.exits_by_sweep(origin, limit);
        }
        let exits = self.entrances.iter().filter_map(|entrance| {
            let path = self.search(origin, &PathEnds::new(entrance.ends.clone()), limit)?;
            Some(Exit::new(entrance, path.end.last, path.length))
        });
        exits.collect()
    }

    /// How many of the scene's landings have their exits kept.
    pub fn kept_landings(&self) -> usize {
        self.landing_exits.len()
    }

    /// Whether the exits from all of those landings have been found.
    pub fn has_all_exits(&self) -> bool {
        self.landing_exits.iter().all(|exits| exits.get().is_some())
    }

    /// The exits from the scene's landing number `slot`, which is on `cell`.
    pub fn landing_exits(&self, slot: usize, cell: Ground) -> Arc<[Exit]> {
        let find = || {
            if self.entrances.is_empty() {
                Arc::default()
            } else {
                self.exits_by_sweep(&self.origin(cell), INFINITE).into()
            }
        };
        self.landing_exits.get(slot).map_or_else(find, |kept| kept.get_or_init(find).clone())
    }

    /// As [`Self::exits`], by one search in all directions. It needs no landmarks.
    fn exits_by_sweep(&self, origin: &Origin, limit: Length) -> Vec<Exit> {
        let Self { grid, regions, .. } = self;
        let exits = |length_to: &dyn Fn(Ground) -> Length| {
            let best_exits = self.entrances.iter().filter_map(|entrance| {
                let ends = entrance
                    .ends
                    .iter()
                    .map(|end| (end.last, length_to(end.cell).saturating_add(end.last_step)));
                let (cell, length) = ends.min_by_key(|&(_, length)| length)?;
                (length < limit).then(|| Exit::new(entrance, cell, length))
            });
            best_exits.collect()
        };
        if let Method::FastPath(fast_path) = &self.method {
            return exits(&fast_path.lengths_to_portals(grid, regions, origin, limit));
        }
        let lengths = sweep(grid, [grid.index(origin.cell)], limit);
        exits(&|cell| lengths[grid.index(cell)])
    }
}
