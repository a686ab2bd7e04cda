//! Saved games.
//!
//! | Files | Job |
//! |---|---|
//! | `format.rs`, `belonging.rs` | the file's contents, and which world they are of |
//! | `take.rs`, `restore.rs` | reading them from a running game, and putting them back |
//! | `reading.rs`, `mending.rs` | fitting them to a world that has been edited |
//! | `session.rs`, `autosave.rs`, `signals.rs` | when a game is loaded and saved |
//! | `slot.rs`, `store.rs` | writing on another thread, so that a crash leaves a whole file |
//! | `data_folder.rs`, `folder.rs` | where the files are |

mod autosave;
mod belonging;
mod data_folder;
#[cfg(test)]
mod edit_tests;
mod folder;
mod format;
#[cfg(test)]
mod load_tests;
mod mending;
mod reading;
mod restore;
mod session;
#[cfg(unix)]
mod signals;
mod slot;
mod store;
mod take;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
pub(crate) use store::read;

use crate::play::Stage;
pub(crate) use autosave::{SaveFailed, SaveNow, save_and_wait, stop_saving};
pub(crate) use data_folder::{DataFolder, NAMELESS, save_name};
pub(crate) use folder::{SaveFile, SaveKind};
pub(crate) use format::Snapshot;
#[cfg(test)]
pub(crate) use restore::LoadedSave;
pub(crate) use session::{SaveProblem, Session, Switch, save_copy, switch_game};
pub(crate) use slot::SaveSlot;
use store::Store;
pub(crate) use store::{StoreError, Stored};

/// Keeps the settings and saves the game, if [`GamePlugin::with_saves`](crate::GamePlugin::with_saves) has named
/// a folder. Without the interface, the latest game is continued, or a new one begun, in `PostStartup`. That
/// replaces any flags that were set, and orders that were sent, in `Startup`.
#[derive(Default)]
pub struct SavePlugin(pub(crate) Option<DataFolder>);

impl Plugin for SavePlugin {
    fn build(&self, app: &mut App) {
        let settings = self.0.as_ref().map(|data| Store::new(&data.path, "settings"));
        let saves = self.0.as_ref().and_then(|data| data.save_folder(app.world().resource::<Stage>()));
        app.insert_resource(Session { settings, saves, ..default() })
            .add_plugins(autosave::plugin)
            .add_systems(PostStartup, session::begin_without_title);
        #[cfg(unix)]
        if self.0.is_some() && app.is_plugin_added::<bevy::winit::WinitPlugin>() {
            app.add_plugins(signals::plugin);
        }
    }
}
