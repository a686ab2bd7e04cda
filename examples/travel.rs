//! The travel plugin in an app of your own: order a journey, and react as it goes.
//!
//! `cargo run --example travel`

use bevy::{prelude::*, time::TimeUpdateStrategy};
use farwalk::{
    nav::Goal,
    play::{Arrived, PlaySet, SceneChanged, Stage, TravelFailed, TravelOrder, TravelPlugin},
    world::GameWorld,
};

fn main() -> AppExit {
    App::new()
        .add_plugins((MinimalPlugins, TravelPlugin::new(GameWorld::built_in())))
        // Nobody is watching, so let time fly.
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(16))
        .add_systems(Startup, set_out)
        .add_systems(FixedUpdate, report.in_set(PlaySet::React))
        .run()
}

fn set_out(stage: Res<Stage>, mut orders: MessageWriter<TravelOrder>) -> Result {
    let inn = stage.world().scene("inn").ok_or("this world has no inn")?;
    orders.write(TravelOrder::To(Goal::Scene(inn)));
    Ok(())
}

fn report(
    stage: Res<Stage>,
    mut changes: MessageReader<SceneChanged>,
    mut arrivals: MessageReader<Arrived>,
    mut failures: MessageReader<TravelFailed>,
    mut exit: MessageWriter<AppExit>,
) {
    let world = stage.world();
    for change in changes.read() {
        println!("left {} for {}", world[change.from].id, world.place_name(change.to));
    }
    for arrived in arrivals.read() {
        println!("arrived at {}", world.place_name(arrived.at));
        exit.write(AppExit::Success);
    }
    for failure in failures.read() {
        println!("gave up: {}", failure.explain(world));
        exit.write(AppExit::error());
    }
}
