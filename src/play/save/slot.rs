//! Writes the game in progress on a thread of its own, so that a slow disk never delays a frame.

use std::{
    sync::{
        Mutex,
        mpsc::{self, Receiver, Sender},
    },
    thread::{self, JoinHandle},
};

use bevy::prelude::*;

use super::{SaveFolder, Snapshot, StoreError};

/// Where the game in progress is saved. Without this resource, nothing is.
///
/// It holds the folder's lock. When it is dropped, it writes the last snapshot that it was given and
/// waits for that to finish. This is what saves the game when the app ends with no `AppExit` to
/// read, as it does after a render error or Cmd+Q on macOS.
#[derive(Resource)]
pub(crate) struct SaveSlot {
    /// A snapshot that differs from the last one sent, and has not been sent yet.
    unsent: Option<Snapshot>,
    last_sent: Option<Snapshot>,
    jobs: Sender<Job>,
    failures: Mutex<Receiver<StoreError>>,
    writer: Option<JoinHandle<()>>,
}

enum Job {
    Save(Snapshot),
    Checkpoint(Snapshot),
    Stop,
}

impl SaveSlot {
    /// Fails if another copy of the game is saving into `folder`.
    pub fn open(folder: &SaveFolder) -> Result<Self, StoreError> {
        let (lock, folder) = (folder.lock()?, folder.clone());
        let (jobs, inbox) = mpsc::channel();
        let (report, failures) = mpsc::channel();
        let writer = thread::spawn(move || {
            let _lock = lock;
            for job in inbox {
                let result = match job {
                    Job::Save(game) => folder.game().write(&game),
                    Job::Checkpoint(game) => folder.add_checkpoint(&game),
                    Job::Stop => break,
                };
                if let Err(error) = result {
                    warn!("the game was not saved: {}", crate::world::printable(&error.to_string()));
                    let _ = report.send(error);
                }
            }
        });
        Ok(Self { unsent: None, last_sent: None, jobs, failures: Mutex::new(failures), writer: Some(writer) })
    }

    /// Says that `game` is what the folder holds, so that it is not written again.
    pub fn mark_saved(&mut self, game: Snapshot) {
        self.last_sent = Some(game);
    }

    /// Keeps `game` as the snapshot to write next.
    pub(super) fn update(&mut self, game: Snapshot) {
        self.unsent = Some(game).filter(|game| self.last_sent.as_ref() != Some(game));
    }

    /// Starts writing the latest snapshot, if it has changed.
    pub(super) fn write(&mut self) {
        if let Some(game) = self.unsent.take() {
            self.last_sent = Some(game.clone());
            let _ = self.jobs.send(Job::Save(game));
        }
    }

    pub(super) fn write_checkpoint(&self, game: Snapshot) {
        let _ = self.jobs.send(Job::Checkpoint(game));
    }

    /// The error of a write that has failed since the last call. That write will be tried again.
    pub(super) fn take_failure(&mut self) -> Option<StoreError> {
        let error = self.failures.get_mut().ok()?.try_iter().last()?;
        self.unsent = self.unsent.take().or(self.last_sent.take());
        self.last_sent = None;
        Some(error)
    }

    /// Writes the latest snapshot, waits for every write to finish, and releases the lock.
    pub(super) fn finish(&mut self) {
        self.write();
        let _ = self.jobs.send(Job::Stop);
        let _ = self.writer.take().map(JoinHandle::join);
    }
}

impl Drop for SaveSlot {
    fn drop(&mut self) {
        self.finish();
    }
}
