//! The rules with no window, run as fast as they go.

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*, time::TimePlugin, time::TimeUpdateStrategy};

use super::{Hero, Stage, TravelPlugin, Walker};
use crate::world::Place;

/// An app in which each `update` is exactly one tick.
pub(crate) fn app(travel: TravelPlugin) -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, travel)).insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    run_on_one_thread(app.world_mut());
    app
}

/// Our systems are too small to be worth handing to other threads. A host app chooses for itself.
pub(crate) fn run_on_one_thread(world: &mut World) {
    for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}

/// Ways to look into an app from outside.
pub(crate) trait Inspect {
    fn hero(&mut self) -> &Walker;
    fn hero_place(&mut self) -> Place;
    /// The messages sent during the last `update`.
    fn just_sent<M: Message + Clone>(&self) -> Vec<M>;
}

impl Inspect for World {
    fn hero(&mut self) -> &Walker {
        self.query_filtered::<&Walker, With<Hero>>().single(self).expect("TravelPlugin spawns one hero")
    }

    fn hero_place(&mut self) -> Place {
        let world = self.resource::<Stage>().clone();
        self.hero().place(&world)
    }

    fn just_sent<M: Message + Clone>(&self) -> Vec<M> {
        self.resource::<Messages<M>>().iter_current_update_messages().cloned().collect()
    }
}
