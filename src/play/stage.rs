//! The world being played, and the scene that the hero is in.

use std::{
    ops::Deref,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
};

use bevy::prelude::*;

use crate::{
    iso::Ground,
    nav::Planner,
    story::ReachRules,
    world::{Flags, GameWorld, Place, Policy, SceneId},
};

/// The world being played, and the scene that the hero is in. It dereferences to the [`GameWorld`].
///
/// It is marked as changed whenever the hero is put down somewhere: by a portal, a teleport, a load or a reload.
#[derive(Resource, Clone)]
pub struct Stage {
    scene: SceneId,
    planner: Arc<Planner>,
    reach: Arc<OnceLock<ReachRules>>,
    /// Whether doors are being prepared in the background. It is empty until [`Self::prepare`] has been called.
    is_preparing: Arc<OnceLock<AtomicBool>>,
    /// The policy of a journey that is ordered without one.
    pub(crate) policy: Policy,
    /// Whether the hero pays tolls even where there is a free way.
    pub(crate) pays_freely: bool,
}

impl Stage {
    pub(crate) fn new(planner: Planner) -> Self {
        Self {
            scene: planner.world().start().scene,
            policy: planner.world().routing(),
            pays_freely: false,
            planner: Arc::new(planner),
            reach: Arc::default(),
            is_preparing: Arc::default(),
        }
    }

    /// The world.
    pub fn world(&self) -> &GameWorld {
        self.planner.world()
    }

    /// The scene that the hero is in.
    pub fn scene(&self) -> SceneId {
        self.scene
    }

    /// A cell of the scene that the hero is in.
    pub fn place(&self, ground: Ground) -> Place {
        self.place_at(self.scene, ground)
    }

    pub(crate) fn enter(&mut self, scene: SceneId) {
        self.scene = scene;
    }

    /// The planner for this world.
    pub fn planner(&self) -> &Planner {
        &self.planner
    }

    pub(crate) fn reach(&self) -> &ReachRules {
        self.reach.get_or_init(|| ReachRules::new(&self.planner))
    }

    /// Works out now everything that the first click would otherwise wait for.
    pub(crate) fn prepare(&self) {
        self.planner.prepare();
        self.reach();
        self.is_preparing.get_or_init(AtomicBool::default);
    }

    /// Prepares in the background for the doors as `flags` leave them, and for the next that may open or shut.
    pub(crate) fn prepare_doors(&self, flags: &Flags) {
        if self.is_preparing.get().is_some_and(|is_preparing| !is_preparing.swap(true, Ordering::AcqRel)) {
            let (world, flags) = (self.clone(), flags.clone());
            rayon::spawn(move || {
                world.planner.prepare_for(&flags);
                world.is_preparing.wait().store(false, Ordering::Release);
            });
        }
    }

    /// Acts as if background work had begun and never ended.
    #[cfg(test)]
    pub(crate) fn stall_preparing(&self) {
        self.is_preparing.wait().store(true, Ordering::Release);
    }

    /// Whether a journey can be planned without holding up the frame. If not, the background work begins.
    /// A world that was never [prepared](Self::prepare) does all such work in the search itself.
    pub(crate) fn is_ready_to_plan(&self, flags: &Flags) -> bool {
        let is_ready = self.is_preparing.get().is_none() || self.planner.is_ready_for(flags);
        if !is_ready {
            self.prepare_doors(flags);
        }
        is_ready
    }
}

impl Deref for Stage {
    type Target = GameWorld;

    fn deref(&self) -> &GameWorld {
        self.planner.world()
    }
}

/// Marked as changed whenever the [`Stage`] is given another world.
#[derive(Resource, Default)]
pub(crate) struct WorldReloaded;
