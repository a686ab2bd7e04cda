//! Travel: walking, portals, and journeys across scenes, for the hero and for any [`Traveller`].

mod crossing;
mod doors;
mod events;
mod hero;
mod journey;
mod orders;
mod portals;
mod route;
#[cfg(test)]
mod tests;
mod traveller;
mod walker;

use super::{
    PlaySet, Stage,
    reset::{self, GameStateApp},
    schedule::{OrderSet, TakeOrders},
    stage::WorldReloaded,
};
use crate::{
    nav::Planner,
    world::{GameWorld, Place, Policy},
};
use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
pub(crate) use crossing::{PORTAL_SECONDS, WARP_SECONDS};
pub(super) use doors::StaysInDoors;
pub use events::{Arrived, SceneChanged, TravelFailed, TravellerEvent};
pub(crate) use hero::HeroPurse;
pub use hero::{Hero, WorldFlags};
pub use journey::Journey;
pub(super) use journey::MOST_PLANS_FROM_ONE_PLACE;
#[cfg(test)]
pub(super) use journey::PLANS_MADE;
pub(super) use journey::seconds_for;
pub(super) use orders::Waiting;
pub use orders::{TravelOrder, TravellerOrder};
pub use portals::Teleport;
pub(super) use route::HeroTravel;
pub use route::Route;
pub use traveller::Traveller;
pub(crate) use traveller::{TRAVELLER_SPEED, TravellersById};
pub use walker::Walker;

/// Spawns the [`Hero`], and walks him and every [`Traveller`] wherever they are ordered to go.
#[derive(Clone)]
pub struct TravelPlugin {
    pub(crate) stage: Stage,
    start: Place,
}

impl TravelPlugin {
    /// Travel in `world`, from its start and by its routing policy.
    pub fn new(world: GameWorld) -> Self {
        Self::on(Stage::new(Planner::new(world)))
    }

    pub(crate) fn on(stage: Stage) -> Self {
        Self { start: stage.start(), stage }
    }

    /// Starts the hero at another place.
    #[must_use]
    pub fn starting_at(self, start: Place) -> Self {
        Self { start, ..self }
    }

    /// Plans by another policy.
    #[must_use]
    pub fn with_policy(mut self, policy: Policy) -> Self {
        self.stage.policy = policy;
        self
    }

    /// The planner that it will use. Call [`Planner::prepare`] on it to do its slow work before play.
    pub fn planner(&self) -> &Planner {
        self.stage.planner()
    }
}

impl Plugin for TravelPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(self.stage.clone()).init_resource::<WorldReloaded>();
        app.world_mut().resource_mut::<Stage>().enter(self.start.scene);
        let mut walker =
            Walker::new(self.start.scene, self.stage.ground(self.start), self.stage.hero_numbers.speed);
        walker.prefers_warps = true;
        app.world_mut().spawn((Name::new("Hero"), Hero, walker));

        let take_orders = |world: &mut World| world.run_schedule(TakeOrders);
        let sets = (PlaySet::Plan, PlaySet::Walk, PlaySet::Cross, PlaySet::Follow, PlaySet::React);
        app.register_type::<Hero>()
            .register_type::<Walker>()
            .register_type::<Journey>()
            .register_type::<Traveller>()
            .init_game_resource::<WorldFlags>()
            .configure_sets(FixedUpdate, sets.chain())
            .configure_sets(
                TakeOrders,
                (OrderSet::Read, OrderSet::Story, OrderSet::Plan, OrderSet::Review).chain(),
            )
            .add_systems(
                FixedUpdate,
                (take_orders, orders::plan_travellers_journeys).chain().in_set(PlaySet::Plan),
            )
            .add_systems(RunFixedMainLoop, take_orders.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop))
            .edit_schedule(TakeOrders, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()))
            .add_plugins((reset::plugin, events::plugin, walker::plugin, portals::plugin))
            .add_plugins((doors::plugin, route::plugin, orders::plugin, traveller::plugin));
    }
}
