//! Travel: walking, portals, and journeys across scenes.

mod journey;
mod portals;
mod walker;

use std::sync::Arc;

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
pub use journey::{Arrived, Route, TravelFailed, TravelOrder};
pub(crate) use portals::Crossing;
pub use portals::{SceneChanged, Teleport};
pub use walker::Walker;

use super::{PlaySet, Stage, TakeOrders};
use crate::{
    nav::Planner,
    world::{Flags, GameWorld, Place, Policy},
};

/// Cells a second.
pub(crate) const HERO_SPEED: f32 = 4.5;

/// Marks the one [`Walker`] who travels.
#[derive(Component, Debug, Default)]
#[non_exhaustive]
pub struct Hero;

/// The flags that are set. A change that locks or opens a portal makes a journey plan again.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub struct WorldFlags(pub Flags);

/// Spawns the [`Hero`], and walks him wherever a [`TravelOrder`] says.
#[derive(Clone)]
pub struct TravelPlugin {
    planner: Arc<Planner>,
    start: Place,
    policy: Policy,
}

impl TravelPlugin {
    /// Travel in `world`, from its start and by its routing policy.
    pub fn new(world: GameWorld) -> Self {
        Self { start: world.start(), policy: world.routing(), planner: Arc::new(Planner::new(world)) }
    }

    /// Starts the hero at another place.
    #[must_use]
    pub fn starting_at(self, start: Place) -> Self {
        Self { start, ..self }
    }

    /// Plans by another policy.
    #[must_use]
    pub fn with_policy(self, policy: Policy) -> Self {
        Self { policy, ..self }
    }

    /// The planner that it will use, on which to call [`Planner::prepare`] ahead of play.
    pub fn planner(&self) -> &Planner {
        &self.planner
    }
}

impl Plugin for TravelPlugin {
    fn build(&self, app: &mut App) {
        let stage = Stage { planner: self.planner.clone(), scene: self.start.scene };
        app.world_mut().spawn((Hero, Walker::new(stage.world().ground(self.start), HERO_SPEED)));

        let take_orders = |world: &mut World| world.run_schedule(TakeOrders);
        let sets = (PlaySet::Plan, PlaySet::Walk, PlaySet::Cross, PlaySet::Follow, PlaySet::React);
        app.insert_resource(stage)
            .insert_resource(Route::new(self.policy))
            .init_resource::<WorldFlags>()
            .configure_sets(FixedUpdate, sets.chain())
            .add_systems(FixedUpdate, take_orders.in_set(PlaySet::Plan))
            .add_systems(RunFixedMainLoop, take_orders.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop))
            .edit_schedule(TakeOrders, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()))
            .add_plugins((walker::plugin, portals::plugin, journey::plugin));
    }
}

/// The systems of [`TakeOrders`] that read [`TravelOrder`]s.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PlanRoute;
