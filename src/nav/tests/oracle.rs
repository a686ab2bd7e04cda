//! The rules of walking, applied one step at a time with no cleverness.

use std::f64::consts::SQRT_2;

use pathfinding::prelude::dijkstra_reach;

use crate::{
    iso::Ground,
    nav::Goal,
    world::{Flags, GameWorld, Place, Policy, PortalId, Scene},
};

/// The length of a step, if a walk that means to take `aim` may make it.
pub fn step_length(scene: &Scene, aim: Option<PortalId>, from: Ground, to: Ground) -> Option<f64> {
    let asleep = scene.portal_at(from);
    let is_floor = |cell| scene.is_floor(cell) && [None, asleep, aim].contains(&scene.portal_at(cell));
    let cells = [to, Ground::new(from.u, to.v), Ground::new(to.u, from.v)];
    let length = if from.u == to.u || from.v == to.v { 1.0 } else { SQRT_2 };
    (from.steps_to(to) == 1 && cells.into_iter().all(is_floor)).then_some(length)
}

/// The portal that a step fires.
pub fn fired(scene: &Scene, from: Ground, to: Ground) -> Option<PortalId> {
    scene.portal_at(to).filter(|&portal| scene.portal_at(from) != Some(portal))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum State {
    /// At the start, or just through a portal.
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
    /// What the portals on the way count for, together.
    pub count: u32,
    pub length: f64,
}

/// Every state that can be reached, best first by `policy`.
pub fn routes(world: &GameWorld, from: Place, policy: Policy, flags: &Flags) -> Vec<Best> {
    explore(world, from, |portal| world[portal].is_open(flags).then_some(u32::from(policy == Policy::Fewest)))
}

/// Every state that can be reached, by the least `count` of portals and then the least length.
/// A portal with no count is shut.
pub fn explore(world: &GameWorld, from: Place, count: impl Fn(PortalId) -> Option<u32>) -> Vec<Best> {
    const UNIT: f64 = 1e9;
    let cost = |count: u32, length: f64| u128::from(count) << 64 | (length * UNIT).round() as u128;
    let successors = |&state: &State| -> Vec<(State, u128)> {
        match state {
            State::Arrived(at, _) => {
                let open = world[at.scene].portals.iter().copied().filter(|&portal| count(portal).is_some());
                open.map(Some).chain([None]).map(|aim| (State::Walking(at, aim), 0)).collect()
            }
            State::Walking(at, aim) => {
                let scene = &world[at.scene];
                let from = scene.ground(at.cell);
                let step = |to| {
                    let length = step_length(scene, aim, from, to)?;
                    Some(match fired(scene, from, to) {
                        Some(id) => {
                            (State::Arrived(world[id].to, aim), cost(count(id)?, length + world[id].cost))
                        }
                        None => (State::Walking(Place { cell: scene.cell(to), ..at }, aim), cost(0, length)),
                    })
                };
                from.within(1).filter_map(step).collect()
            }
        }
    };
    dijkstra_reach(&State::Arrived(from, None), successors)
        .map(|to| Best {
            state: to.node,
            count: (to.total_cost >> 64) as u32,
            length: to.total_cost as u64 as f64 / UNIT,
        })
        .collect()
}
