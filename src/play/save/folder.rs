//! The folder that holds one world's saves: the game, the checkpoints, and the lock.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
};

use super::{Snapshot, Store, StoreError, read};

/// A checkpoint is written whenever a quest is finished, and this many of the latest are kept.
const CHECKPOINTS_KEPT: usize = 5;

#[derive(Clone, Debug)]
pub(crate) struct SaveFolder(PathBuf);

/// While this lives, no other copy of the game can lock the same folder. The system releases it if
/// the program is killed.
pub(super) struct FolderLock(Option<File>);

impl Drop for FolderLock {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is being started shares the file.
        let _ = self.0.as_ref().map(File::unlock);
    }
}

impl SaveFolder {
    pub fn new(path: &Path) -> Self {
        Self(path.to_owned())
    }

    /// The latest game.
    pub fn game(&self) -> Store {
        Store::new(&self.0, "save")
    }

    /// Fails only if another copy holds the lock. Where there can be no lock, as on some network
    /// drives, it is better to save without one than not to save.
    pub(super) fn lock(&self) -> Result<FolderLock, StoreError> {
        let file = fs::create_dir_all(&self.0).and_then(|()| File::create(self.0.join("playing.lock"))).ok();
        match file.as_ref().map(File::try_lock) {
            Some(Err(TryLockError::WouldBlock)) => Err(StoreError::InUse(self.0.clone())),
            _ => Ok(FolderLock(file)),
        }
    }

    /// Fails if a running game is saving here.
    pub fn require_unused(&self) -> Result<(), StoreError> {
        if self.0.is_dir() { self.lock().map(drop) } else { Ok(()) }
    }

    /// The checkpoints that can be read, the latest first.
    pub fn checkpoints(&self) -> Vec<Snapshot> {
        let numbers = self.checkpoint_numbers().into_iter().take(CHECKPOINTS_KEPT);
        numbers.filter_map(|number| read(&self.checkpoint_path(number)).ok()?).collect()
    }

    pub(super) fn add_checkpoint(&self, game: &Snapshot) -> Result<(), StoreError> {
        let numbers = self.checkpoint_numbers();
        let next = numbers.first().map_or(1, |latest| latest.saturating_add(1));
        let store = Store::new(&self.0, &format!("checkpoint-{next}"));
        store.create(game)?;
        for &number in numbers.iter().skip(CHECKPOINTS_KEPT - 1) {
            // One that cannot be removed does no harm, since only the latest are offered.
            let _ = fs::remove_file(self.checkpoint_path(number));
        }
        Ok(())
    }

    fn checkpoint_path(&self, number: u64) -> PathBuf {
        self.0.join(format!("checkpoint-{number}.ron"))
    }

    /// The latest first.
    fn checkpoint_numbers(&self) -> Vec<u64> {
        let names = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.file_name());
        let mut numbers: Vec<u64> = names
            .filter_map(|name| name.to_str()?.strip_prefix("checkpoint-")?.strip_suffix(".ron")?.parse().ok())
            .collect();
        numbers.sort_unstable_by(|a, b| b.cmp(a));
        numbers
    }
}
