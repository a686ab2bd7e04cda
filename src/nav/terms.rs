//! The terms on which a route is planned: who is travelling, and what he prefers.

use super::{avoided::Avoided, purse::Purse};
use crate::world::{Flags, Policy};

/// What [`Planner::plan_on`](super::Planner::plan_on) needs to know besides the start and the goal.
#[derive(Clone, Copy, Debug)]
pub struct Terms<'a> {
    pub(crate) policy: Policy,
    pub(crate) flags: &'a Flags,
    /// With none, tolls are not counted, and the flags alone say which portals are open.
    pub(crate) purse: Option<&'a Purse>,
    /// If false, he pays only where there is no free way.
    pub(crate) pays_freely: bool,
    /// If false, he takes a warp only where there is no other way.
    pub(crate) prefers_warps: bool,
    pub(crate) avoided: Option<&'a Avoided>,
}

impl<'a> Terms<'a> {
    /// The best route by `policy`, through the portals, doors and warps that `flags` leave open.
    pub fn new(policy: Policy, flags: &'a Flags) -> Self {
        Self { policy, flags, purse: None, pays_freely: false, prefers_warps: true, avoided: None }
    }

    /// Counts tolls. The route is the best that pays nothing or, if there is none, the best that `purse` can pay
    /// for. Each `has:` condition on the way is tested against what is left there, whatever the flags say.
    #[must_use]
    pub fn carrying(self, purse: &'a Purse) -> Self {
        Self { purse: Some(purse), ..self }
    }

    /// Takes the best route that he can pay for, even if there is a free one.
    #[must_use]
    pub fn paying_freely(self) -> Self {
        Self { pays_freely: true, ..self }
    }
}
