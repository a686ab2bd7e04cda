//! Planning routes: across scenes from portal to portal, and within a scene from cell to cell.
//!
//! A [`Planner`] turns a start and a [`Goal`] into a [`Plan`], which has one [`Leg`] for each scene
//! that is crossed, or into the reason why there is [`NoRoute`]. [`Planner::path`] then gives the
//! cells of a leg. Every answer is exact, and the same on every run. `docs/routing.md` has the method.
//!
//! Whoever stands on a portal's cell stands on a portal that is asleep, so a place is all the
//! state that a search needs.

mod journey;
mod length;
mod plan;
mod planner;
mod scene;
mod survey;
#[cfg(test)]
mod tests;

pub use plan::{Goal, Leg, Lock, NoRoute, Plan};
pub use planner::Planner;
pub(crate) use survey::Reach;
