//! The graph that is searched to find a route across scenes.
//!
//! Its nodes are the start and the landings. An edge is a warp, or the shortest path to a portal
//! and the step through it. A map that is split in two, or that has several portals to the same
//! scene, therefore needs no special care.

use std::{
    borrow::Cow,
    cell::{OnceCell, RefCell},
    sync::Arc,
};

use rustc_hash::FxHashMap;

use super::{
    avoided::Avoided,
    entrance::LandingId,
    grid::{End, Origin},
    length::{INFINITE, Length, from_steps, to_steps},
    plan::{Goal, Leg, NoRoute, Plan},
    prepared_scene::{Exit, PathEnds, PreparedScene},
    prepared_world::{Landing, PreparedWorld},
    terms::Terms,
};
use crate::{
    iso::{Cell, Ground},
    world::{Condition, Flags, GameWorld, ItemId, Place, PortalId, SceneId, ShutDoors, WarpId},
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Node {
    Start,
    Landing(LandingId),
    /// The landing of a [`Goal::Portal`] or a [`Goal::Warp`], reached by that very one.
    PastGoal(LandingId),
}

impl Node {
    fn after_jump(landing: LandingId, is_goal: bool) -> Self {
        if is_goal { Self::PastGoal(landing) } else { Self::Landing(landing) }
    }

    /// A number below [`RouteGraph::node_count`] that no other node of the graph has.
    pub fn index(self) -> usize {
        match self {
            Self::Start => 0,
            Self::PastGoal(_) => 1,
            Self::Landing(landing) => 2 + landing.index(),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub to: Node,
    pub jump: Jump,
    /// If this is true, the jump's condition need not be looked up.
    is_always_open: bool,
    /// The length of the path, plus the cost of the portal or warp.
    pub length: Length,
    /// The doors that were shut when the path was found.
    pub shut: ShutDoors,
}

/// How an edge leaves its scene.
#[derive(Clone, Copy)]
pub(super) enum Jump {
    /// Through a portal, which fires on this cell.
    Portal(PortalId, Ground),
    Warp(WarpId),
}

impl Jump {
    pub fn condition(self, world: &GameWorld) -> &Condition {
        match self {
            Self::Portal(portal, _) => &world[portal].condition,
            Self::Warp(warp) => &world[warp].condition,
        }
    }

    pub fn toll(self, world: &GameWorld) -> Option<(ItemId, u32)> {
        match self {
            Self::Portal(portal, _) => world[portal].toll,
            Self::Warp(_) => None,
        }
    }
}

/// The shortest path from a node to the goal, within one scene.
#[derive(Clone, Copy)]
pub(super) struct Finish {
    pub length: Length,
    pub cell: Cell,
    /// The doors that were shut when the path was found.
    pub shut: ShutDoors,
}

/// What a search of the graph finds.
pub(super) struct GraphPath {
    pub edges: Vec<Edge>,
    pub finish: Finish,
}

/// The graph for one request. Its edges are worked out as a search asks for them.
pub(super) struct RouteGraph<'a> {
    pub prepared: &'a PreparedWorld,
    pub goal: &'a Goal,
    pub terms: Terms<'a>,
    pub may_warp: bool,
    /// Whether every door counts as open, whatever the flags.
    ignores_doors: bool,
    from: Place,
    start_scene: Arc<PreparedScene>,
    origin: Origin,
    /// The cells of the goal, sorted by scene.
    targets: Vec<(SceneId, PathEnds)>,
    start_finish: OnceCell<Option<Finish>>,
    start_exits: OnceCell<Vec<Exit>>,
    landing_finishes: RefCell<FxHashMap<(LandingId, ShutDoors), Option<Finish>>>,
}

impl<'a> RouteGraph<'a> {
    pub fn new(
        prepared: &'a PreparedWorld,
        from: Place,
        goal: &'a Goal,
        terms: Terms<'a>,
    ) -> Result<Self, NoRoute> {
        Self::build(prepared, from, goal, terms, false)
    }

    /// The graph for the same request with every door open.
    pub fn with_open_doors(&self) -> Result<Self, NoRoute> {
        Self::build(self.prepared, self.from, self.goal, self.terms, true)
    }

    fn build(
        prepared: &'a PreparedWorld,
        from: Place,
        goal: &'a Goal,
        terms: Terms<'a>,
        ignores_doors: bool,
    ) -> Result<Self, NoRoute> {
        let shut =
            if ignores_doors { ShutDoors::NONE } else { prepared.world[from.scene].shut_doors(terms.flags) };
        let start = prepared.walkable_cell(from, shut, NoRoute::StartOnWall)?;
        // A goal under a shut door is accepted here, so that the door is named as the reason.
        let end =
            |&place: &Place| prepared.walkable_cell(place, ShutDoors::NONE, NoRoute::GoalOnWall).map(End::at);
        let targets = match goal {
            Goal::Place(place) => vec![(place.scene, PathEnds::new(vec![end(place)?]))],
            Goal::AnyOf(places) => {
                let mut places = places.clone();
                places.sort_by_key(|place| place.scene);
                let target = |places: &[Place]| {
                    (places[0].scene, PathEnds::new(places.iter().flat_map(end).collect()))
                };
                places.chunk_by(|a, b| a.scene == b.scene).map(target).collect()
            }
            Goal::Scene(_) | Goal::Portal(_) | Goal::Warp(_) => Vec::new(),
        };
        let start_scene = prepared.scene_without(from.scene, shut, terms.avoided);
        let origin = start_scene.origin(start);
        let (start_finish, start_exits, landing_finishes) = Default::default();
        Ok(Self {
            prepared,
            goal,
            terms,
            may_warp: true,
            ignores_doors,
            from,
            start_scene,
            origin,
            targets,
            start_finish,
            start_exits,
            landing_finishes,
        })
    }

    pub fn node_count(&self) -> usize {
        2 + self.prepared.landing_count()
    }

    pub fn place(&self, node: Node) -> Place {
        match node {
            Node::Start => self.from,
            Node::Landing(landing) | Node::PastGoal(landing) => self.prepared.landing(landing).place,
        }
    }

    pub fn shut_doors(&self, scene: SceneId, flags: &Flags) -> ShutDoors {
        if self.ignores_doors { ShutDoors::NONE } else { self.prepared.world[scene].shut_doors(flags) }
    }

    pub fn shut_doors_at(&self, node: Node, flags: &Flags) -> ShutDoors {
        match node {
            Node::Landing(landing) if !self.prepared.landing(landing).scene_has_doors => ShutDoors::NONE,
            _ => self.shut_doors(self.place(node).scene, flags),
        }
    }

    /// Whether the edge's portal or warp is open under `flags`, and lands on no avoided cell.
    #[inline]
    pub fn is_open(&self, edge: &Edge, flags: &Flags) -> bool {
        let lands_in = |avoided: &Avoided| {
            let to = self.place(edge.to);
            avoided.cells(to.scene).is_some_and(|cells| cells.contains(&self.prepared.world.ground(to)))
        };
        (edge.is_always_open || edge.jump.condition(&self.prepared.world).is_met(flags))
            && !self.terms.avoided.is_some_and(lands_in)
    }

    /// The edges from a node that are open and cost no toll. If the goal is a portal, its own toll does not count.
    #[inline]
    pub fn free_edges(&self, node: Node) -> impl Iterator<Item = Edge> {
        let avoids_nothing = self.terms.avoided.is_none();
        self.edges(node, self.terms.flags)
            .filter(move |&edge| edge.is_always_open && avoids_nothing || self.is_open_and_free(edge))
    }

    /// Few edges need this, and the searches are quicker with it out of their loops.
    #[cold]
    #[inline(never)]
    fn is_open_and_free(&self, edge: Edge) -> bool {
        self.is_open(&edge, self.terms.flags)
            && (self.terms.purse.is_none()
                || matches!(edge.to, Node::PastGoal(_))
                || edge.jump.toll(&self.prepared.world).is_none())
    }

    /// The edges from a node while `flags` open and shut its doors, including those whose portal or warp is shut.
    #[inline]
    pub fn edges(&self, node: Node, flags: &Flags) -> impl Iterator<Item = Edge> {
        let (prepared, world, place) = (self.prepared, &*self.prepared.world, self.place(node));
        let shut = self.shut_doors_at(node, flags);
        let exits = self.exits(node, shut);
        let exits = (0..exits.len()).map(move |index| exits[index]);
        let portals = exits.map(move |Exit { portal, landing, is_always_open, cell, length }| {
            let is_goal = matches!(*self.goal, Goal::Portal(goal) if goal == portal);
            let to = Node::after_jump(landing, is_goal);
            Edge { to, jump: Jump::Portal(portal, cell), length, shut, is_always_open }
        });
        let warps = world.warps().filter(move |_| self.may_warp && world[place.scene].allows_warps).map(
            move |(id, warp)| Edge {
                to: Node::after_jump(prepared.warp_landing(id), *self.goal == Goal::Warp(id)),
                jump: Jump::Warp(id),
                length: from_steps(warp.cost),
                is_always_open: false,
                shut,
            },
        );
        portals.chain(warps)
    }

    fn exits(&self, node: Node, shut: ShutDoors) -> Cow<'_, [Exit]> {
        match node {
            Node::Start => Cow::Borrowed(self.start_exits.get_or_init(|| {
                // A portal that is farther away than the goal is of no use.
                let limit = self.finish(node).map_or(INFINITE, |finish| finish.length);
                self.start_scene.exits(&self.origin, limit)
            })),
            Node::Landing(landing) | Node::PastGoal(landing) => {
                let Landing { place, cell, slot, .. } = *self.prepared.landing(landing);
                match self.terms.avoided.filter(|avoided| avoided.cells(place.scene).is_some()) {
                    None => self.prepared.landing_exits(landing, shut),
                    avoided => {
                        let scene = self.prepared.scene_without(place.scene, shut, avoided);
                        Cow::Owned(scene.landing_exits(slot, cell).to_vec())
                    }
                }
            }
        }
    }

    /// The shortest path from a node to the goal that takes no portal or warp.
    pub fn finish(&self, node: Node) -> Option<Finish> {
        self.finish_with(node, self.terms.flags)
    }

    /// The same, for a hero who reaches a landing with other flags than he set out with.
    pub fn finish_with(&self, node: Node, flags: &Flags) -> Option<Finish> {
        let (world, place) = (&self.prepared.world, self.place(node));
        if matches!(node, Node::PastGoal(_)) || matches!(*self.goal, Goal::Scene(goal) if goal == place.scene)
        {
            return Some(Finish { length: 0, cell: place.cell, shut: self.shut_doors(place.scene, flags) });
        }
        let target = self.targets.binary_search_by_key(&place.scene, |&(scene, _)| scene).ok()?;
        let search = |scene: &PreparedScene, origin: &Origin| {
            let (length, cell) = scene.nearest_end(origin, &self.targets[target].1)?;
            Some(Finish { length, cell: world[place.scene].cell(cell), shut: scene.shut })
        };
        let Node::Landing(landing) = node else {
            return *self.start_finish.get_or_init(|| search(&self.start_scene, &self.origin));
        };
        let shut = self.shut_doors(place.scene, flags);
        *self.landing_finishes.borrow_mut().entry((landing, shut)).or_insert_with(|| {
            let scene = self.prepared.scene_without(place.scene, shut, self.terms.avoided);
            search(&scene, &scene.origin(world.ground(place)))
        })
    }

    /// Whether the goal is cells that can be walked to neither from the start nor from any landing.
    pub fn is_goal_sealed(&self) -> bool {
        let landings = self.targets.iter().flat_map(|&(scene, _)| self.prepared.landings_in(scene));
        let mut nodes = [Node::Start].into_iter().chain(landings.copied().map(Node::Landing));
        !self.targets.is_empty() && nodes.all(|node| self.finish(node).is_none())
    }

    /// Turns what a search found into legs.
    pub fn plan(&self, GraphPath { edges, finish }: &GraphPath) -> Plan {
        let world = &self.prepared.world;
        let (mut legs, mut at) = (Vec::with_capacity(edges.len() + 1), self.from);
        let leg = |at: Place, to, shut_doors| Leg {
            scene: at.scene,
            from: at.cell,
            to,
            portal: None,
            warp: None,
            shut_doors,
        };
        for edge in edges {
            legs.push(match edge.jump {
                Jump::Portal(portal, cell) => {
                    Leg { portal: Some(portal), ..leg(at, world[at.scene].cell(cell), edge.shut) }
                }
                Jump::Warp(warp) => Leg { warp: Some(warp), ..leg(at, at.cell, edge.shut) },
            });
            at = self.place(edge.to);
        }
        legs.push(leg(at, finish.cell, finish.shut));
        Plan { legs, length: to_steps(edges.iter().map(|edge| edge.length).sum::<Length>() + finish.length) }
    }
}
