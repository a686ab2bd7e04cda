//! The world being played, and the scene that the hero is in.

use std::sync::{Arc, Weak};

use bevy::prelude::*;

use crate::{
    iso::Ground,
    nav::Planner,
    world::{GameWorld, Place, Scene, SceneId},
};

/// The world being played, and the scene that the hero is in.
#[derive(Resource, Clone)]
pub struct Stage {
    pub(crate) planner: Arc<Planner>,
    pub(crate) scene: SceneId,
}

impl Stage {
    /// The world.
    pub fn world(&self) -> &GameWorld {
        self.planner.world()
    }

    /// The planner for this world.
    pub fn planner(&self) -> &Planner {
        &self.planner
    }

    /// The scene that the hero is in.
    pub fn scene(&self) -> SceneId {
        self.scene
    }

    /// A cell of the scene that the hero is in.
    pub fn place(&self, ground: Ground) -> Place {
        self.world().place_at(self.scene, ground)
    }

    pub(crate) fn here(&self) -> &Scene {
        &self.world()[self.scene]
    }
}

/// A run condition that holds at first, and whenever the world has been loaded again.
pub(crate) fn world_replaced(stage: Res<Stage>, mut seen: Local<Weak<Planner>>) -> bool {
    let now = Arc::downgrade(&stage.planner);
    !std::mem::replace(&mut *seen, now.clone()).ptr_eq(&now)
}
