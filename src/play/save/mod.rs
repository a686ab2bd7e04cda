//! Saved games.
//!
//! `format` is the file's contents. `take` reads them from a running game, and `restore` puts them back, as
//! `reading` and `mending` fit them to the world. `belonging` says which world that is. `autosave` decides when to
//! save, `slot` writes on another thread, `folder` holds one world's saves, and `store` keeps one file safe.

mod autosave;
mod belonging;
#[cfg(test)]
mod edit_tests;
mod folder;
mod format;
#[cfg(test)]
mod load_tests;
mod mending;
mod reading;
mod restore;
mod slot;
mod store;
mod take;
#[cfg(test)]
mod tests;

pub(crate) use autosave::{Autosave, SaveFailed, SaveNow, plugin, save_and_wait, stop_saving};
pub(crate) use folder::{FolderLock, SaveFile, SaveFolder};
pub(crate) use format::Snapshot;
#[cfg(test)]
pub(super) use restore::LoadedSave;
pub(crate) use slot::SaveSlot;
pub(crate) use store::{Store, StoreError, Stored, read};
pub(crate) use take::write_state;
