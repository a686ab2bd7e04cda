//! Planning routes: across scenes from portal to portal, and within a scene from cell to cell.
//!
//! A [`Planner`] turns a start and a [`Goal`] into a [`Plan`], which has one [`Leg`] for each scene
//! that is crossed, or into the reason why there is [`NoRoute`]. [`Planner::path`] then gives the
//! cells of a leg. Every answer is exact, and the same on every run. `docs/routing.md` has the method.
//!
//! | File | Job |
//! |---|---|
//! | `bfs.rs` | the route with the fewest portals, by breadth-first search across scenes |
//! | `dijkstra.rs` | the shortest route, by Dijkstra's search across scenes |
//! | `tolls.rs` | the best route that the hero can pay for |
//! | `route_graph.rs` | the nodes and edges that those three search |
//! | `astar.rs` | A* within a scene |
//! | `steps.rs` | the steps that can be made from a cell |
//! | `subgoals/` | a faster search for scenes in which every cell costs the same |

mod astar;
mod avoided;
mod bfs;
mod dijkstra;
mod entrance;
mod grid;
mod length;
mod no_route;
mod plan;
mod planner;
mod prepared_scene;
mod prepared_world;
mod purse;
mod reach;
mod route_graph;
mod steps;
mod subgoals;
mod terms;
#[cfg(test)]
mod tests;
mod tolls;

pub(crate) use astar::local_path;
pub(crate) use avoided::Avoided;
pub use plan::{Goal, Leg, NoRoute, Obstacle, Plan, Way};
pub use planner::Planner;
pub use purse::Purse;
pub(crate) use reach::{Reach, open_steps};
pub(crate) use steps::can_stride;
pub use terms::Terms;
