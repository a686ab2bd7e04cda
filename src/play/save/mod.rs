//! Saved games: what is in one (`snapshot`), how it is kept on disk (`store`), and when it is written.

mod snapshot;
mod store;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
#[cfg(test)]
pub(super) use snapshot::Inherited;
pub(crate) use snapshot::Snapshot;
pub(crate) use store::{Store, StoreError, Stored};

use super::{SceneChanged, story::Notice};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<SaveFailed>().add_systems(
        Last,
        // Each condition has its own reader, and all of them must run to keep up.
        save_now
            .in_set(Autosave)
            .run_if(on_message::<SceneChanged>.or_eager(step_was_done).or_eager(on_message::<AppExit>)),
    );
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Autosave;

/// Where the game in progress is saved. Without it, nothing is.
#[derive(Resource)]
pub(crate) struct SaveSlot(pub Store);

/// A save could not be written. Play goes on, and the next one is tried as usual.
#[derive(Message, Debug)]
pub(crate) struct SaveFailed(pub StoreError);

fn step_was_done(mut notices: MessageReader<Notice>) -> bool {
    notices.read().filter(|notice| matches!(notice, Notice::StepDone(_))).count() > 0
}

pub(crate) fn save_now(world: &mut World) {
    let Some(store) = world.get_resource::<SaveSlot>().map(|slot| slot.0.clone()) else { return };
    if let Err(error) = store.write(&Snapshot::take(world)) {
        warn!("the game was not saved: {error}");
        world.write_message(SaveFailed(error));
    }
}
