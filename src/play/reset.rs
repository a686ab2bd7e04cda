//! Forgetting the game in progress, before a new one begins or a saved one is loaded.
//!
//! Each module registers its own state here when it adds it, so no list of it is kept anywhere.

use std::time::Duration;

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<DespawnOnReset>();
    app.add_systems(ResetGame, despawn_marked);
}

/// Runs when the game in progress is replaced. After a reload, the world is already the new one.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ResetGame;

/// On an entity that belongs to the game in progress.
#[derive(Component, Reflect, Default)]
#[reflect(Component)]
pub(crate) struct DespawnOnReset;

pub(crate) trait GameStateApp {
    /// Like `init_resource`, and the resource is made anew on every reset.
    fn init_game_resource<R: Resource + FromWorld>(&mut self) -> &mut Self;

    /// Like `add_message`, and unread messages are dropped on every reset, since they may hold ids
    /// of another world. They are kept for as long as the game is paused.
    fn add_game_message<M: Message>(&mut self) -> &mut Self;
}

impl GameStateApp for App {
    fn init_game_resource<R: Resource + FromWorld>(&mut self) -> &mut Self {
        self.init_resource::<R>().add_systems(ResetGame, |world: &mut World| {
            let fresh = R::from_world(world);
            world.insert_resource(fresh);
        })
    }

    fn add_game_message<M: Message>(&mut self) -> &mut Self {
        self.init_resource::<Messages<M>>()
            .add_systems(First, drop_old_messages::<M>)
            .add_systems(ResetGame, |mut messages: ResMut<Messages<M>>| messages.clear())
    }
}

/// Swaps the message buffers only if a tick has run, so that `FixedUpdate` sees every message.
fn drop_old_messages<M: Message>(
    time: Res<Time<Fixed>>,
    mut messages: ResMut<Messages<M>>,
    mut last_swap: Local<Duration>,
) {
    if std::mem::replace(&mut *last_swap, time.elapsed()) != time.elapsed() {
        messages.update();
    }
}

fn despawn_marked(mut commands: Commands, marked: Query<Entity, With<DespawnOnReset>>) {
    for entity in &marked {
        commands.entity(entity).despawn();
    }
}
