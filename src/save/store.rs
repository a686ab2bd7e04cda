//! A versioned RON file that survives crashes, full disks and damage.
//!
//! A write goes to a draft that is flushed before any name changes. The old file then becomes
//! `NAME.previous.ron`, and the draft `NAME.ron`. Whenever the program dies, one of those is whole.

use std::{
    fmt::Display,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    limits,
    source::{FileRef, ReadError, decode, printable},
};

/// The contents of a [`Store`]. It must have a `version` field.
pub(crate) trait Stored: Serialize + DeserializeOwned {
    const VERSION: u32;
}

#[derive(Clone, Debug)]
pub(crate) struct Store {
    current: PathBuf,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("{} is from a newer version of farwalk", .0.display())]
    Newer(PathBuf),
    #[error("another copy of the game is saving into {}", .0.display())]
    InUse(PathBuf),
    /// The path, then `LINE:COLUMN: message`.
    #[error("{}:{}", .0.display(), .1)]
    Damaged(PathBuf, String),
    #[error("{}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
}

impl StoreError {
    pub fn is_full_disk(&self) -> bool {
        matches!(self, Self::Io(_, error) if matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded))
    }
}

/// The result of opening a store.
#[derive(Debug)]
pub(crate) struct Found<T> {
    /// The latest whole contents.
    pub contents: Option<T>,
    /// Where a damaged file was set aside. `contents` are then the previous ones.
    pub damaged: Option<PathBuf>,
}

/// Reads a file without changing it. Returns `None` if there is no such file.
pub(crate) fn read<T: Stored>(path: &Path) -> Result<Option<T>, StoreError> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }

    let damaged = |fault: &dyn Display| StoreError::Damaged(path.into(), fault.to_string());
    let text = match FileRef::on_disk(path).read(limits::TEXT_BYTES) {
        Ok(bytes) => decode(&bytes).map_err(|error| damaged(&format_args!("1: {error}")))?,
        Err(ReadError::Missing) => return Ok(None),
        // The file may be whole, and only unreadable for now.
        Err(ReadError::Other(error)) => return Err(StoreError::Io(path.into(), error)),
        Err(error) => return Err(damaged(&format_args!("1: this {error}"))),
    };
    if ron::from_str(&text).is_ok_and(|file: Versioned| file.version > T::VERSION) {
        return Err(StoreError::Newer(path.into()));
    }
    ron::from_str(&text).map(Some).map_err(|error| damaged(&error))
}

pub(super) fn to_text(contents: &impl Serialize) -> io::Result<String> {
    let layout = ron::ser::PrettyConfig::new().depth_limit(4);
    Ok(ron::ser::to_string_pretty(contents, layout).map_err(io::Error::other)? + "\n")
}

impl Store {
    pub fn new(folder: &Path, name: &str) -> Self {
        Self { current: folder.join(format!("{name}.ron")) }
    }

    pub(super) fn path(&self) -> &Path {
        &self.current
    }

    pub(super) fn beside(&self, label: &str) -> PathBuf {
        self.current.with_extension(format!("{label}.ron"))
    }

    pub fn open<T: Stored>(&self) -> Result<Found<T>, StoreError> {
        let found = self.inspect(&self.current)?;
        if found.contents.is_some() {
            return Ok(found);
        }
        let previous = self.inspect(&self.beside("previous"))?;
        Ok(Found { contents: previous.contents, damaged: found.damaged.or(previous.damaged) })
    }

    /// Reads one file, and sets it aside if it is damaged.
    fn inspect<T: Stored>(&self, path: &Path) -> Result<Found<T>, StoreError> {
        match read(path) {
            Err(error @ StoreError::Damaged(..)) => {
                bevy::log::warn!("{}", printable(&error.to_string()));
                Ok(Found { contents: None, damaged: Some(self.set_aside(path, "damaged")?) })
            }
            result => Ok(Found { contents: result?, damaged: None }),
        }
    }

    /// Renames a file to an unused name, which is never written to again.
    fn set_aside(&self, path: &Path, label: &str) -> Result<PathBuf, StoreError> {
        let mut names = (1..=u32::MAX).map(|number| self.beside(&format!("{label}-{number}")));
        let free = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
        fs::rename(path, &free).map_err(|error| StoreError::Io(path.into(), error))?;
        Ok(free)
    }

    /// Sets the latest contents aside, before something unrelated is written in their place.
    pub fn retire<T: Stored>(&self) -> Result<(), StoreError> {
        for path in [self.current.clone(), self.beside("previous")] {
            if self.inspect::<T>(&path)?.contents.is_some() {
                return self.set_aside(&path, "replaced").map(drop);
            }
        }
        Ok(())
    }

    pub fn write<T: Stored>(&self, contents: &T) -> Result<(), StoreError> {
        let failed = |error| StoreError::Io(self.current.clone(), error);
        let _lock = self.lock().map_err(failed)?;
        // Neither a damaged file nor a newer one may be overwritten, even one that appeared just now.
        let has_current = self.inspect::<T>(&self.current)?.contents.is_some();
        self.inspect::<T>(&self.beside("previous"))?;
        self.replace(contents, has_current).map_err(failed)
    }

    /// Writes a file that no other copy of the game writes, and keeps no previous one.
    pub fn create<T: Stored>(&self, contents: &T) -> Result<(), StoreError> {
        self.replace(contents, false).map_err(|error| StoreError::Io(self.current.clone(), error))
    }

    /// Keeps two running games from writing one draft.
    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(self.current.with_file_name(""))?;
        let file = File::create(self.current.with_extension("lock"))?;
        // Some file systems have no locks. It is better to save without one than not to save.
        let _ = file.lock();
        Ok(file)
    }

    fn replace(&self, contents: &impl Serialize, has_current: bool) -> io::Result<()> {
        let (text, draft) = (to_text(contents)?, self.beside("draft"));
        let mut file = File::create(&draft)?;
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
        drop(file);
        if has_current {
            fs::rename(&self.current, self.beside("previous"))?;
        }
        fs::rename(draft, &self.current)
    }
}
