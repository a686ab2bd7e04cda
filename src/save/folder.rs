//! The folder that holds one world's saves: the game, those that were put aside, their checkpoints, and the lock.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
};

use super::{
    Snapshot, StoreError,
    store::{Store, read},
};
use crate::world::GameWorld;

/// A checkpoint is written whenever a quest is finished, and this many of each play-through's latest are kept.
const CHECKPOINTS_KEPT: usize = 5;
/// The files are named by one of these, a number and `.ron`.
const CHECKPOINT: &str = "checkpoint-";
const PUT_ASIDE: &str = "save.replaced-";
const MANUAL: &str = "slot-";
const QUICK: &str = "quick-";
/// Holds the path of the world whose saves these are.
const WORLD_PATH: &str = "world-folder.txt";

#[derive(Clone, Debug)]
pub(crate) struct SaveFolder {
    path: PathBuf,
    /// Where the world is, if it is on disk.
    world_folder: Option<PathBuf>,
    /// The folders that may have held its saves before it was moved or given an id, the latest first. Their saves
    /// are listed, and never changed.
    former: Vec<PathBuf>,
    /// The one of those that Continue opens, while this folder has no game.
    likely_former: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub(crate) struct SaveFile {
    pub(super) path: PathBuf,
    pub game: Snapshot,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SaveKind {
    /// The automatic save, which Continue opens.
    Latest,
    Manual,
    Quick,
    Checkpoint,
    PutAside,
}

/// While this lives, no other copy of the game can lock the same folder. The system releases it if
/// the program is killed.
pub(crate) struct FolderLock(Option<File>);

impl Drop for FolderLock {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is being started shares the file.
        let _ = self.0.as_ref().map(File::unlock);
    }
}

impl SaveFolder {
    #[cfg(test)]
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), world_folder: None, former: Vec::new(), likely_former: None }
    }

    /// The folder `path` for the saves of `world`. `others` are the save folders of worlds that had no id. One of
    /// them may be a former folder of this world if its game fits.
    pub fn of_world(
        path: &Path,
        world: &GameWorld,
        world_folder: Option<PathBuf>,
        others: impl Iterator<Item = PathBuf>,
    ) -> Self {
        let owner = |other: &Path| {
            let owner = PathBuf::from(fs::read_to_string(other.join(WORLD_PATH)).ok()?);
            owner.join("world.ron").exists().then_some(owner)
        };
        // Worlds from one template fit each other's saves, so those of a world that is still there are left to it.
        let fits = |other: &Path| {
            owner(other).is_none_or(|owner| Some(owner) == world_folder)
                && last_game(other).is_some_and(|it| it.game.may_be_of_renamed(world))
        };
        let mut former: Vec<_> = others.filter(|other| other != path && fits(other)).collect();
        former.sort_by_key(|folder| Reverse(modified(&latest(folder))));
        let is_likely = |other: &&PathBuf| {
            let name = other.file_name().and_then(|name| Some(name.to_str()?.rsplit_once('-')?.0));
            owner(other).is_some()
                || world.id.is_none()
                || world_folder.is_none()
                || name == world.folder_name.as_deref()
        };
        let likely_former = former.iter().find(is_likely).cloned();
        Self { path: path.to_owned(), world_folder, former, likely_former }
    }

    /// The latest game.
    pub fn game(&self) -> Store {
        Store::new(&self.path, "save")
    }

    /// The file of [`game`](Self::game), which holds `game`.
    pub fn latest_file(&self, game: Snapshot) -> SaveFile {
        SaveFile { path: latest(&self.path), game }
    }

    pub fn is_latest(&self, file: &SaveFile) -> bool {
        file.path == latest(&self.path)
    }

    /// The game that was last played in a former folder.
    pub fn former_game(&self) -> Option<SaveFile> {
        last_game(self.likely_former.as_ref()?)
    }

    /// A new file for a game that is put aside.
    pub(super) fn new_side_store(&self) -> Store {
        Store::new(&self.path, &format!("{PUT_ASIDE}{}", fastrand::u32(..)))
    }

    pub(super) fn is_put_aside(&self, file: &SaveFile) -> bool {
        numbered(&self.path, PUT_ASIDE).iter().any(|(_, path)| *path == file.path)
    }

    /// Fails only if another copy holds the lock. Where there can be no lock, as on some network
    /// drives, it is better to save without one than not to save.
    pub fn lock(&self) -> Result<FolderLock, StoreError> {
        let file =
            fs::create_dir_all(&self.path).and_then(|()| File::create(self.path.join("playing.lock"))).ok();
        match file.as_ref().map(File::try_lock) {
            Some(Err(TryLockError::WouldBlock)) => Err(StoreError::InUse(self.path.clone())),
            _ => Ok(FolderLock(file)),
        }
    }

    /// Fails if a running game is saving here.
    pub fn require_unused(&self) -> Result<(), StoreError> {
        if self.path.is_dir() { self.lock().map(drop) } else { Ok(()) }
    }

    /// Writes down where the world is that these saves belong to.
    pub(super) fn claim(&self) {
        if let Some(world_folder) = &self.world_folder {
            // Without the file, the saves are only offered to more worlds than they need be.
            let _ = fs::write(self.path.join(WORLD_PATH), world_folder.to_string_lossy().as_bytes());
        }
    }

    /// Every save that can be read, but the latest game. Each play-through's are together, the latest first.
    pub fn earlier_saves(&self) -> Vec<SaveFile> {
        let own = side_files(&self.path).filter_map(SaveFile::read);
        let former = self.former.iter().flat_map(|folder| {
            last_game(folder).into_iter().chain(side_files(folder).filter_map(SaveFile::read))
        });
        let mut files: Vec<_> =
            SaveFile::read(latest(&self.path)).into_iter().chain(own).chain(former).collect();
        files.dedup_by(|a, b| a.path == b.path);
        let mut last_played = BTreeMap::new();
        for file in &files {
            let time = last_played.entry(file.game.playthrough).or_default();
            *time = modified(&file.path).max(*time);
        }
        files.sort_by_key(|file| {
            Reverse((last_played[&file.game.playthrough], file.game.playthrough, modified(&file.path)))
        });
        files.retain(|file| file.path != latest(&self.path));
        files
    }

    /// Writes a save of the player's own to a new file.
    pub(super) fn add_copy(&self, game: Snapshot, kind: SaveKind) -> Result<SaveFile, StoreError> {
        let next = self.newest_copy().map_or(1, |(number, _)| number.saturating_add(1));
        let prefix = if kind == SaveKind::Quick { QUICK } else { MANUAL };
        let store = Store::new(&self.path, &format!("{prefix}{next}"));
        store.create(&game)?;
        Ok(SaveFile { path: store.path().to_owned(), game })
    }

    /// The save that the player made last, with its number.
    pub(super) fn newest_copy(&self) -> Option<(u64, PathBuf)> {
        [MANUAL, QUICK].into_iter().flat_map(|kind| numbered(&self.path, kind)).max()
    }

    /// Whether `file` is in this folder, and not in a former one.
    pub fn holds(&self, file: &SaveFile) -> bool {
        file.path.parent() == Some(&self.path)
    }

    pub(super) fn add_checkpoint(&self, game: &Snapshot) -> Result<(), StoreError> {
        let earlier = numbered(&self.path, CHECKPOINT);
        let next = earlier.first().map_or(1, |(latest, _)| latest.saturating_add(1));
        Store::new(&self.path, &format!("{CHECKPOINT}{next}")).create(game)?;
        let files = earlier.into_iter().filter_map(|(_, path)| SaveFile::read(path));
        for old in files.filter(|file| file.game.playthrough == game.playthrough).skip(CHECKPOINTS_KEPT - 1) {
            // One that cannot be removed does no harm.
            let _ = fs::remove_file(old.path);
        }
        Ok(())
    }
}

impl SaveFile {
    pub fn kind(&self) -> SaveKind {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let kinds = [
            (MANUAL, SaveKind::Manual),
            (QUICK, SaveKind::Quick),
            (CHECKPOINT, SaveKind::Checkpoint),
            ("save.ron", SaveKind::Latest),
        ];
        kinds
            .into_iter()
            .find(|(prefix, _)| name.starts_with(prefix))
            .map_or(SaveKind::PutAside, |(_, kind)| kind)
    }

    /// Where its picture is, if it has one.
    pub fn picture_path(&self) -> PathBuf {
        self.path.with_extension("png")
    }

    pub(super) fn read(path: PathBuf) -> Option<Self> {
        Some(Self { game: read(&path).ok()??, path })
    }
}

fn latest(folder: &Path) -> PathBuf {
    Store::new(folder, "save").path().to_owned()
}

/// The games that were put aside, the player's own saves, and the checkpoints.
fn side_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    [PUT_ASIDE, MANUAL, QUICK, CHECKPOINT]
        .into_iter()
        .flat_map(|kind| numbered(folder, kind))
        .map(|(_, path)| path)
}

/// The folder's latest game or, if that cannot be read, the best that can.
fn last_game(folder: &Path) -> Option<SaveFile> {
    let paths = [latest(folder), Store::new(folder, "save").beside("previous")];
    paths.into_iter().chain(side_files(folder)).find_map(SaveFile::read)
}

fn modified(path: &Path) -> Option<std::time::SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

/// The files of one kind with their numbers, the highest first.
fn numbered(folder: &Path, kind: &str) -> Vec<(u64, PathBuf)> {
    let number = |name: &str| name.strip_prefix(kind)?.strip_suffix(".ron")?.parse().ok();
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> =
        entries.filter_map(|it| Some((number(it.file_name().to_str()?)?, it.path()))).collect();
    files.sort_unstable_by(|a, b| b.cmp(a));
    files
}
