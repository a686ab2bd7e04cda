//! The steps that can be made from a cell, given walls, doors, levels, costs and portals.

use super::length::{Length, between, weighted};
use crate::{
    iso::Ground,
    world::{Flags, PortalId, Scene, ShutDoors},
};

#[derive(Clone, Copy)]
pub(super) struct Stride {
    pub to: Ground,
    pub length: Length,
    /// The portal that fires when the step ends. A path that does not mean to take it avoids this step.
    pub fires: Option<PortalId>,
}

/// Every step that can be made from `from`.
pub(super) fn steps(scene: &Scene, shut: ShutDoors, from: Ground) -> impl Iterator<Item = Stride> {
    Ground::STEPS.into_iter().filter_map(move |direction| step(scene, shut, from, from + direction))
}

/// Whether a walk may go straight from a cell to its neighbour.
pub(crate) fn can_stride(scene: &Scene, flags: &Flags, from: Ground, to: Ground) -> bool {
    step(scene, scene.shut_doors(flags), from, to).is_some()
}

/// The step from a cell to its neighbour, if it can be made.
pub(super) fn step(scene: &Scene, shut: ShutDoors, from: Ground, to: Ground) -> Option<Stride> {
    if !scene.can_step_with(from, to, shut) {
        return None;
    }
    // No step may cut the corner of a portal that it could enter.
    let awake_portal = scene.portal_entered_from(from);
    let corners = [Ground::new(from.u, to.v), Ground::new(to.u, from.v)];
    if !corners.contains(&to) && corners.into_iter().any(|corner| awake_portal(corner).is_some()) {
        return None;
    }
    let length = weighted(between(from, to), scene.cost(from), scene.cost(to));
    Some(Stride { to, length, fires: awake_portal(to) })
}
