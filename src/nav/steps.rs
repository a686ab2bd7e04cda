//! The steps that can be made from a cell, given walls, doors, levels, costs and portals.

use super::length::{Length, between, weighted};
use crate::{
    iso::Ground,
    world::{PortalId, Scene, ShutDoors},
};

/// Each neighbour that can be stepped to from `from`, with the length of the step.
///
/// `aim` is the portal that the path means to take, if any. Every other portal is a wall, except
/// the one under `from`: that one is asleep, and counts as floor.
pub(super) fn steps(
    scene: &Scene,
    shut: ShutDoors,
    aim: Option<PortalId>,
    from: Ground,
) -> impl Iterator<Item = (Ground, Length)> {
    let asleep = scene.portal_at(from);
    let is_wall = move |cell| ![None, asleep, aim].contains(&scene.portal_at(cell));
    Ground::STEPS.into_iter().filter_map(move |direction| {
        let to = from + direction;
        let touched = [to, Ground::new(from.u, to.v), Ground::new(to.u, from.v)];
        let is_allowed = scene.can_step_with(from, to, shut) && !touched.into_iter().any(is_wall);
        is_allowed.then(|| (to, weighted(between(from, to), scene.cost(from), scene.cost(to))))
    })
}
