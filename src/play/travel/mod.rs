//! Travel: walking, portals, and journeys across scenes, for the hero and for any [`Traveller`].

mod crossing;
mod doors;
mod events;
mod journey;
mod orders;
mod portals;
mod route;
#[cfg(test)]
mod tests;
mod traveller;
mod walker;

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
pub(crate) use crossing::{PORTAL_SECONDS, WARP_SECONDS};
pub(super) use doors::StaysInDoors;
pub use events::{Arrived, SceneChanged, TravelFailed, TravellerEvent};
pub use journey::Journey;
#[cfg(test)]
pub(super) use journey::PLANS_MADE;
pub(super) use orders::Waiting;
pub use orders::{TravelOrder, TravellerOrder};
pub use portals::Teleport;
pub(super) use route::HeroTravel;
pub use route::Route;
pub use traveller::Traveller;
pub(super) use traveller::{TRAVELLER_SPEED, TravellersById};
pub use walker::Walker;

use super::{
    LoadedWorld, OrderSet, PlaySet, TakeOrders,
    reset::{self, GameStateApp},
    stage,
};
use crate::{
    nav::Planner,
    world::{Flags, GameWorld, Place, Policy},
};

/// Cells a second.
pub(crate) const HERO_SPEED: f32 = 4.5;

/// Marks the player's [`Walker`]. There is exactly one.
#[derive(Component, Debug, Default)]
#[non_exhaustive]
pub struct Hero;

/// The flags that are set. A change that opens or shuts a portal, door or warp makes the hero plan again.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub struct WorldFlags(pub Flags);

/// Spawns the [`Hero`], and walks him and every [`Traveller`] wherever they are ordered to go.
#[derive(Clone)]
pub struct TravelPlugin {
    pub(crate) world: LoadedWorld,
    start: Place,
}

impl TravelPlugin {
    /// Travel in `world`, from its start and by its routing policy.
    pub fn new(world: GameWorld) -> Self {
        Self { start: world.start(), world: LoadedWorld::new(Planner::new(world)) }
    }

    /// Starts the hero at another place.
    #[must_use]
    pub fn starting_at(self, start: Place) -> Self {
        Self { start, ..self }
    }

    /// Plans by another policy.
    #[must_use]
    pub fn with_policy(mut self, policy: Policy) -> Self {
        self.world.policy = policy;
        self
    }

    /// The planner that it will use. Call [`Planner::prepare`] on it to do its slow work before play.
    pub fn planner(&self) -> &Planner {
        self.world.planner()
    }
}

impl Plugin for TravelPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(self.world.clone());
        stage::enter_scene(app.world_mut(), self.start.scene);
        let mut walker = Walker::new(self.start.scene, self.world.ground(self.start), HERO_SPEED);
        walker.prefers_warps = true;
        app.world_mut().spawn((Name::new("Hero"), Hero, walker));

        let take_orders = |world: &mut World| world.run_schedule(TakeOrders);
        let sets = (PlaySet::Plan, PlaySet::Walk, PlaySet::Cross, PlaySet::Follow, PlaySet::React);
        app.init_game_resource::<WorldFlags>()
            .configure_sets(FixedUpdate, sets.chain())
            .configure_sets(TakeOrders, (OrderSet::Read, OrderSet::Story, OrderSet::Plan).chain())
            .add_systems(FixedUpdate, take_orders.in_set(PlaySet::Plan))
            .add_systems(RunFixedMainLoop, take_orders.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop))
            .edit_schedule(TakeOrders, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()))
            .add_plugins((reset::plugin, events::plugin, walker::plugin, portals::plugin))
            .add_plugins((doors::plugin, route::plugin, orders::plugin, traveller::plugin));
    }
}
