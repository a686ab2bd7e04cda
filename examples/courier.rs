//! A courier who walks between two towns for ever, in the whole game with saves turned on.
//!
//! `cargo run --example courier`
//!
//! He is the story's merchant, so the map's search finds him and its link follows him on the road.

use bevy::prelude::*;
use farwalk::{
    GamePlugin,
    nav::Goal,
    play::{Journey, Stage, StoryEvent, TravelOrder, Traveller, TravellerEvent, TravellerOrder, Walker},
    world::GameWorld,
};

fn main() -> AppExit {
    let game =
        GamePlugin::new(GameWorld::built_in()).with_saves(std::env::temp_dir().join("farwalk-courier"));
    App::new()
        .add_plugins((DefaultPlugins, game))
        .add_systems(Startup, |mut commands: Commands| {
            _ = commands.spawn((Courier, Traveller::new("merchant")));
        })
        .add_systems(Update, (set_out, report))
        .run()
}

/// The story has travellers of its own, so this marks ours.
#[derive(Component)]
struct Courier;

/// Whenever the courier has nowhere to go, sends him to the town that he is not in.
fn set_out(
    stage: Res<Stage>,
    courier: Single<(Entity, &Walker, &Journey), With<Courier>>,
    mut orders: MessageWriter<TravellerOrder>,
) -> Result {
    let (entity, walker, journey) = *courier;
    if journey.goal().is_none() {
        let world = stage.world();
        let other = if world[walker.scene()].id == "village" { "town" } else { "village" };
        let goal = Goal::Scene(world.scene(other).ok_or("this world lacks a town")?);
        orders.write(TravellerOrder(entity, TravelOrder::To(goal)));
    }
    Ok(())
}

fn report(
    stage: Res<Stage>,
    courier: Single<Entity, With<Courier>>,
    mut travel: MessageReader<TravellerEvent>,
    mut story: MessageReader<StoryEvent>,
) {
    let world = stage.world();
    for event in travel.read() {
        if let TravellerEvent::Arrived(who, arrived) = event
            && *who == *courier
        {
            info!("the courier has reached {}", world.place_name(arrived.at));
        }
    }
    for event in story.read() {
        if let StoryEvent::QuestFinished(quest) = *event {
            info!("the hero has finished {}", world[quest].id);
        }
    }
}
