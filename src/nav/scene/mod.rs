//! Walking within one scene.
//!
//! *Plain* floor is floor with no portal on it. A walk has up to three parts: steps on the sleeping
//! portal that it starts on, steps on plain floor, and one last step that fires a portal. The first
//! is searched cell by cell ([`origin`]), the second by A* over [`subgoals`], and the third is one
//! of a portal's few doorsteps ([`target`]).

mod astar;
mod grid;
mod landmarks;
mod link;
mod origin;
mod regions;
mod strides;
mod subgoals;
mod sweep;
mod target;
mod walk;

use std::sync::OnceLock;

use self::{grid::Grid, landmarks::Landmarks, subgoals::Subgoals};
pub(super) use self::{
    origin::Origin,
    regions::{Region, Regions},
    target::{End, Target},
    walk::Exit,
};
use crate::{
    iso::Ground,
    world::{GameWorld, PortalId, SceneId},
};

/// What is worked out once about a scene. The dearer parts wait until a search needs them.
pub(super) struct Floor {
    grid: Grid,
    pub regions: Regions,
    pub doors: Vec<Door>,
    subgoals: OnceLock<Subgoals>,
    landmarks: OnceLock<Landmarks>,
}

/// A portal, and the steps that fire it.
pub(super) struct Door {
    pub portal: PortalId,
    pub doorsteps: Vec<End>,
}

impl Floor {
    pub fn new(world: &GameWorld, scene: SceneId) -> Self {
        let scene = &world[scene];
        let grid = Grid::new(world, scene);
        let doors = scene.portals.iter().map(|&portal| {
            let steps = world[portal]
                .cells
                .iter()
                .flat_map(|&last| Ground::STEPS.into_iter().map(move |step| End { cell: last - step, last }));
            Door { portal, doorsteps: steps.filter(|step| grid.fires(scene, step.cell, step.last)).collect() }
        });
        Self {
            regions: Regions::new(&grid),
            doors: doors.collect(),
            grid,
            subgoals: OnceLock::new(),
            landmarks: OnceLock::new(),
        }
    }

    /// Does now what the first search would have to.
    pub fn prepare(&self) {
        self.landmarks();
    }

    /// Whether any step can be made from `cell`, be it one that fires a portal.
    pub fn has_step_from(&self, cell: Ground) -> bool {
        self.grid.steps_from(cell).next().is_some()
            || self.doors.iter().flat_map(|door| &door.doorsteps).any(|step| step.cell == cell)
    }

    fn subgoals(&self) -> &Subgoals {
        self.subgoals.get_or_init(|| Subgoals::new(&self.grid))
    }

    fn landmarks(&self) -> &Landmarks {
        self.landmarks.get_or_init(|| Landmarks::new(self.subgoals(), &self.regions, self.grid.len()))
    }
}
