//! The steps that fire a portal.

use super::{grid::End, steps::step};
use crate::{
    iso::Ground,
    world::{GameWorld, PortalId, ShutDoors},
};

/// A portal, and each way in which a path can end by firing it.
pub(super) struct Entrance {
    pub portal: PortalId,
    pub ends: Vec<End>,
}

impl Entrance {
    pub fn new(world: &GameWorld, portal: PortalId, shut: ShutDoors) -> Self {
        let scene = &world[world[portal].scene];
        let steps_onto = |&last: &Ground| {
            Ground::STEPS.into_iter().filter_map(move |direction| {
                let step = step(scene, shut, last - direction, last).filter(|step| step.fires.is_some())?;
                Some(End { cell: last - direction, last, last_step: step.length })
            })
        };
        Self { portal, ends: world[portal].cells.iter().flat_map(steps_onto).collect() }
    }
}
