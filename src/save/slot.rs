//! Writes the game in progress on a thread of its own, so that a slow disk never delays a frame.

use std::{
    sync::{
        Mutex,
        mpsc::{self, Receiver, Sender},
    },
    thread::{self, JoinHandle},
};

use bevy::prelude::*;

use super::{
    Snapshot, StoreError,
    folder::{FolderLock, SaveFile, SaveFolder},
    store::Store,
};

/// Where the game in progress is saved. Without this resource, nothing is.
///
/// It holds the folder's lock. When it is dropped, it writes the last snapshot that it was given and
/// waits for that to finish. This is what saves the game when the app ends with no `AppExit` to
/// read, as it does after a render error or Cmd+Q on macOS.
#[derive(Resource)]
pub(crate) struct SaveSlot {
    /// A snapshot that differs from the last one sent, and has not been sent yet.
    unsent: Option<Snapshot>,
    pub(super) playthrough: u32,
    last_sent: Option<Snapshot>,
    jobs: Sender<Job>,
    failures: Mutex<Receiver<StoreError>>,
    writer: Option<JoinHandle<()>>,
}

enum Job {
    Save(Snapshot),
    Checkpoint(Snapshot),
    /// Answers once every earlier job is done.
    Answer(Sender<()>),
    Stop,
}

/// Does the jobs of one play-through.
struct Writer {
    folder: SaveFolder,
    playthrough: u32,
    /// Without the lock, the game is written to `side` and the folder's latest game is left alone.
    lock: Option<FolderLock>,
    side: Store,
}

impl Writer {
    fn run(self, jobs: &Receiver<Job>, failures: &Sender<StoreError>) {
        let (playthrough, mut unwritten) = (self.playthrough, None);
        for job in jobs {
            let result = match job {
                Job::Save(game) => {
                    let game = Snapshot { playthrough, ..game };
                    let result = if self.lock.is_some() {
                        self.folder.game().write(&game)
                    } else {
                        self.side.create(&game)
                    };
                    unwritten = result.is_err().then_some(game);
                    result
                }
                Job::Checkpoint(game) => self.folder.add_checkpoint(&Snapshot { playthrough, ..game }),
                Job::Answer(answer) => answer.send(()).or(Ok(())),
                Job::Stop => break,
            };
            if let Err(error) = result {
                warn!("the game was not saved: {}", crate::source::printable(&error.to_string()));
                let _ = failures.send(error);
            }
        }
        // The fault may be with that one file, and this is the last chance.
        let _ = unwritten.map(|game| self.side.create(&game));
    }
}

impl SaveSlot {
    /// Begins to save a game that goes on from `file`, or a new one. Any other game that was the folder's latest is
    /// put aside. If that cannot be done, or without the `lock`, this game is the one that is kept aside, and the
    /// reason is returned.
    pub fn open(
        folder: &SaveFolder,
        lock: Result<FolderLock, StoreError>,
        file: Option<&SaveFile>,
    ) -> (Self, Option<StoreError>) {
        let (latest, side) = (folder.game(), folder.new_side_store());
        let is_latest = file.is_some_and(|file| folder.is_latest(file));
        let lock = lock
            .and_then(|lock| if is_latest { Ok(lock) } else { latest.retire::<Snapshot>().map(|()| lock) });
        let destination = if lock.is_ok() { &latest } else { &side };
        let was_taken_back = file.is_some_and(|file| {
            folder.is_put_aside(file) && std::fs::rename(&file.path, destination.path()).is_ok()
        });
        folder.claim();

        // A game that branches off is a new play-through, so that its checkpoints push out no others. Before
        // version 3 all games had one number, zero, which none keeps.
        let playthrough = file.map(|file| file.game.playthrough);
        let playthrough =
            playthrough.filter(|&it| it != 0 && ((is_latest && lock.is_ok()) || was_taken_back));
        let playthrough = playthrough.unwrap_or_else(|| fastrand::u32(1..));
        let (lock, problem) = lock.map_or_else(|error| (None, Some(error)), |lock| (Some(lock), None));
        let writer = Writer { folder: folder.clone(), playthrough, lock, side };
        let ((jobs, inbox), (report, failures)) = (mpsc::channel(), mpsc::channel());
        let writer = Some(thread::spawn(move || writer.run(&inbox, &report)));
        (
            Self { unsent: None, playthrough, last_sent: None, jobs, failures: Mutex::new(failures), writer },
            problem,
        )
    }

    /// Says that `game` is what the folder holds, so that it is not written again.
    pub fn mark_saved(&mut self, game: Snapshot) {
        self.last_sent = Some(game);
    }

    /// Keeps `game` as the snapshot to write next.
    pub(super) fn update(&mut self, mut game: Snapshot) {
        // Time alone is no reason to write, which would push out the previous save.
        let seconds_played = game.seconds_played;
        game.seconds_played = self.last_sent.as_ref().map_or(0, |last| last.seconds_played);
        self.unsent = (self.last_sent.as_ref() != Some(&game)).then_some(Snapshot { seconds_played, ..game });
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

    /// Writes `game` unless it has been written, and waits for that.
    pub(super) fn write_and_wait(&mut self, game: Snapshot) -> Result<(), StoreError> {
        // An earlier failure no longer matters, except that its write must be made again.
        self.wait();
        self.take_failure();
        self.update(game);
        self.write();
        self.wait();
        self.take_failure().map_or(Ok(()), Err)
    }

    fn wait(&self) {
        let (answer, answered) = mpsc::channel();
        let _ = self.jobs.send(Job::Answer(answer));
        let _ = answered.recv();
    }
}

impl Drop for SaveSlot {
    fn drop(&mut self) {
        self.write();
        let _ = self.jobs.send(Job::Stop);
        let _ = self.writer.take().map(JoinHandle::join);
    }
}
