//! When the game is saved: on each scene change and quest step, every 20 seconds, and on leaving.

use std::time::Duration;

use bevy::prelude::*;

use super::{Snapshot, StoreError, slot::SaveSlot};
use crate::play::{QuestNews, SceneChanged, Stage, StoryEvent};

/// The longest that a change goes unwritten.
const WRITE_EVERY: Duration = Duration::from_secs(20);
/// How often the [`SaveSlot`] is given a snapshot, for it to write if the app ends without warning.
const SNAPSHOT_EVERY: Duration = Duration::from_millis(250);

pub(super) fn plugin(app: &mut App) {
    // Closing the window sends `AppExit` in `Last`, and the save must come after that.
    app.add_message::<SaveFailed>().add_message::<SaveNow>().add_systems(
        Last,
        (what_is_due.pipe(save), stop_saving.run_if(on_message::<AppExit>))
            .chain()
            .after(bevy::window::ExitSystems),
    );
}

/// Send this to have the game saved on this frame.
#[derive(Message, Default)]
pub(crate) struct SaveNow;

/// A save could not be written. Play goes on, and the next one is tried as usual.
#[derive(Message, Debug)]
pub(crate) struct SaveFailed(pub StoreError);

struct Due {
    snapshot: bool,
    write: bool,
    /// The id of the quest that has just been finished.
    checkpoint: Option<String>,
}

fn what_is_due(
    time: Res<Time<Real>>,
    stage: Res<Stage>,
    mut requests: MessageReader<SaveNow>,
    mut changes: MessageReader<SceneChanged>,
    mut events: MessageReader<StoryEvent>,
    mut news: MessageReader<QuestNews>,
) -> Due {
    let has_passed =
        |period: Duration| time.elapsed().as_nanos() % period.as_nanos() < time.delta().as_nanos();
    let mut write = requests.read().count() + changes.read().count() > 0 || has_passed(WRITE_EVERY);
    write |= events.read().filter(|event| matches!(event, StoryEvent::StepFinished { .. })).count() > 0;
    let done =
        news.read().filter_map(|news| if let QuestNews::Done(quest) = *news { Some(quest) } else { None });
    let checkpoint = done.last().map(|quest| stage[quest].id.clone());
    Due { snapshot: write || has_passed(SNAPSHOT_EVERY), write, checkpoint }
}

fn save(In(due): In<Due>, app: &mut World) {
    if !due.snapshot || !app.contains_resource::<SaveSlot>() {
        return;
    }
    let game = Snapshot::take(app);
    let mut slot = app.resource_mut::<SaveSlot>();
    let failure = slot.take_failure();
    if due.checkpoint.is_some() {
        slot.write_checkpoint(Snapshot { after_quest: due.checkpoint, ..game.clone() });
    }
    slot.update(game);
    if due.write {
        slot.write();
    }
    app.write_message_batch(failure.map(SaveFailed));
}

/// Saves the game, if it is being saved at all, and waits for the write.
pub(crate) fn save_and_wait(app: &mut World) -> Result<(), StoreError> {
    let write = |app: &mut World, mut slot: Mut<SaveSlot>| slot.write_and_wait(Snapshot::take(app));
    app.try_resource_scope(write).unwrap_or(Ok(()))
}

/// Saves the game if that can be done, and gives up the [`SaveSlot`].
pub(crate) fn stop_saving(app: &mut World) {
    let _ = save_and_wait(app);
    app.remove_resource::<SaveSlot>();
}
