//! The rules of walking, applied one step at a time with no short cuts.

use std::f64::consts::SQRT_2;

use pathfinding::prelude::dijkstra_reach;

use crate::{
    iso::Ground,
    nav::{Goal, Way},
    world::{Flags, GameWorld, Place, Policy, PortalId, Scene, SceneId},
};

/// Lengths are added up as whole numbers of this many to a step.
const UNIT: f64 = 1e9;

pub fn is_open(world: &GameWorld, way: Way, flags: &Flags) -> bool {
    let condition = match way {
        Way::Portal(portal) => &world[portal].condition,
        Way::Door(scene, door) => &world[scene].doors[door].condition,
        Way::Warp(warp) => &world[warp].condition,
    };
    condition.requires.iter().all(|&flag| flags.contains(flag))
        && !condition.unless.iter().any(|&flag| flags.contains(flag))
}

/// The length of a step, if a path that means to take the portal `aim` may make it.
pub fn step_length(
    world: &GameWorld,
    id: SceneId,
    is_open: impl Fn(Way) -> bool,
    aim: Option<PortalId>,
    from: Ground,
    to: Ground,
) -> Option<f64> {
    let scene = &world[id];
    let asleep = scene.portal_at(from);
    let is_floor = |cell| {
        scene.is_floor(cell)
            && [None, asleep, aim.filter(|_| cell == to)].contains(&scene.portal_at(cell))
            && scene.door_cells.get(&cell).is_none_or(|&door| is_open(Way::Door(id, door)))
    };
    let cells = [from, to, Ground::new(from.u, to.v), Ground::new(to.u, from.v)];
    let levels = cells.map(|cell| scene.level(cell));
    let is_gentle = levels.iter().all(|a| levels.iter().all(|b| a.abs_diff(*b) <= 1));
    let distance = if from.u == to.u || from.v == to.v { 1.0 } else { SQRT_2 };
    let cost = f64::from(scene.cost(from) + scene.cost(to)) / 200.0;
    (from.steps_to(to) == 1 && is_gentle && cells.into_iter().all(is_floor)).then_some(distance * cost)
}

/// The portal that a step fires.
pub fn fired(scene: &Scene, from: Ground, to: Ground) -> Option<PortalId> {
    scene.portal_at(to).filter(|&portal| scene.portal_at(from) != Some(portal))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum State {
    /// At the start, or just after this portal or a warp.
    Arrived(Place, Option<PortalId>),
    /// On a walk that means to take this portal, or none.
    Walking(Place, Option<PortalId>),
}

impl State {
    pub fn meets(self, goal: &Goal) -> bool {
        match (self, goal) {
            (Self::Walking(at, None), Goal::Place(place)) => at == *place,
            (Self::Walking(at, None), Goal::AnyOf(places)) => places.contains(&at),
            (Self::Arrived(at, _), Goal::Scene(scene)) => at.scene == *scene,
            (Self::Arrived(_, by), Goal::Portal(portal)) => by == Some(*portal),
            _ => false,
        }
    }
}

/// The best way to a state.
#[derive(Clone, Copy)]
pub struct Best {
    pub state: State,
    /// The sum of the counts of the portals and warps on the way.
    pub count: u32,
    pub length: f64,
}

impl Best {
    pub fn new(state: State, cost: u128) -> Self {
        Self { state, count: (cost >> 64) as u32, length: cost as u64 as f64 / UNIT }
    }
}

/// Every state that can be reached, best first by `policy`.
pub fn routes(world: &GameWorld, from: Place, policy: Policy, flags: &Flags) -> Vec<Best> {
    explore(world, from, |way| is_open(world, way, flags).then_some(u32::from(policy == Policy::Fewest)))
}

/// Every state that can be reached, ordered by the total `count` of its portals and warps and then
/// by length. A portal, door or warp with no count is shut.
pub fn explore(world: &GameWorld, from: Place, count: impl Fn(Way) -> Option<u32>) -> Vec<Best> {
    dijkstra_reach(&State::Arrived(from, None), |&state| moves(world, state, &count))
        .map(|to| Best::new(to.node, to.total_cost))
        .collect()
}

/// Each state that can follow `state`, with a cost that [`Best::new`] reads.
pub fn moves(world: &GameWorld, state: State, count: impl Fn(Way) -> Option<u32>) -> Vec<(State, u128)> {
    let cost = |count: u32, length: f64| u128::from(count) << 64 | (length * UNIT).round() as u128;
    let is_open = |way| count(way).is_some();
    match state {
        State::Arrived(at, _) => {
            let open = world[at.scene].portals.iter().copied().filter(|&portal| is_open(Way::Portal(portal)));
            open.map(Some).chain([None]).map(|aim| (State::Walking(at, aim), 0)).collect()
        }
        State::Walking(at, aim) => {
            let scene = &world[at.scene];
            let from = scene.ground(at.cell);
            let step = |to| {
                let length = step_length(world, at.scene, is_open, aim, from, to)?;
                Some(match fired(scene, from, to) {
                    Some(id) => (
                        State::Arrived(world[id].to, aim),
                        cost(count(Way::Portal(id))?, length + world[id].cost),
                    ),
                    None => (State::Walking(Place { cell: scene.cell(to), ..at }, aim), cost(0, length)),
                })
            };
            let warps = world.warps().filter(|_| scene.allows_warps).filter_map(|(id, warp)| {
                Some((State::Arrived(warp.to, None), cost(count(Way::Warp(id))?, warp.cost)))
            });
            from.within(1).filter_map(step).chain(warps).collect()
        }
    }
}
