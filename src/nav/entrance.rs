//! The steps that fire a portal.

use super::{grid::End, length::Length, steps::step};
use crate::{
    iso::Ground,
    world::{GameWorld, PortalId, ShutDoors},
};

/// A portal, and each way in which a path can end by firing it.
pub(super) struct Entrance {
    pub portal: PortalId,
    pub link: PortalLink,
    pub ends: Vec<End>,
}

impl Entrance {
    pub fn new(world: &GameWorld, portal: PortalId, link: PortalLink, shut: ShutDoors) -> Self {
        let scene = &world[world[portal].scene];
        let steps_onto = |&last: &Ground| {
            let neighbours = Ground::STEPS.into_iter().map(move |direction| last - direction);
            let outside = neighbours.filter(move |&cell| scene.portal_at(cell) != Some(portal));
            outside.filter_map(move |cell| {
                Some(End { cell, last, last_step: step(scene, shut, cell, last)?.length })
            })
        };
        Self { portal, link, ends: world[portal].cells.iter().flat_map(steps_onto).collect() }
    }
}

/// What a search needs to know of a portal.
#[derive(Clone, Copy)]
pub(super) struct PortalLink {
    pub landing: LandingId,
    pub cost: Length,
    pub is_always_open: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct LandingId(pub u32);

impl LandingId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
