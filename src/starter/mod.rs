//! The world that `farwalk new` writes: the files of `assets/starter`, a Tiled project, and the built-in art as tilesets.

mod previews;
#[cfg(test)]
mod tests;
mod tilesets;

use std::{
    fs,
    hash::{BuildHasher, RandomState},
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use crate::{
    load::tiled_project,
    source::{FileRef, printable},
    world::Art,
};

/// A relative path, and the contents of the file.
type File = (PathBuf, Vec<u8>);

#[derive(Debug, thiserror::Error)]
pub(crate) enum StarterError {
    #[error("{} is already there, and nothing is ever overwritten; choose a new folder", printable(&.0.to_string_lossy()))]
    Exists(PathBuf),
    #[error("cannot write {}: {error}", printable(&path.to_string_lossy()))]
    Write { path: PathBuf, error: io::Error },
    #[error("the built-in art is damaged: {0}")]
    Art(String),
}

/// Writes a new world into `dir`, creating it if needed. After an error, everything written is removed again.
pub(crate) fn write(dir: &Path) -> Result<(), StarterError> {
    write_all(dir, &files()?)
}

fn files() -> Result<Vec<File>, StarterError> {
    let art = Art::built_in();
    let tilesets = tilesets::generate(&art).map_err(StarterError::Art)?;
    let mut files: Vec<File> =
        tilesets.into_iter().map(|(path, bytes)| (Path::new("tilesets").join(path), bytes)).collect();
    files.push(("world.tiled-project".into(), tiled_project(&art).into()));
    let world = FileRef::built_in("assets/starter/world.ron");
    let mut names = world.neighbours();
    // Write `world.ron` last, so that a half-written folder cannot be loaded as a world.
    names.sort_by_key(|name| name == "world.ron");
    for name in names {
        let file = world.sibling(&name);
        let bytes = file.read(u64::MAX).map_err(|error| StarterError::Art(format!("{file} {error}")))?;
        let bytes = if name == "world.ron" { with_new_id(&bytes) } else { bytes.into_owned() };
        files.push((name.into(), bytes));
    }
    Ok(files)
}

/// Worlds with the same id share their saves, so each new one gets a random id.
fn with_new_id(world_file: &[u8]) -> Vec<u8> {
    // The operating system's random numbers seed a `RandomState`.
    let id = format!("world-{:016x}", RandomState::new().hash_one(SystemTime::now()));
    String::from_utf8_lossy(world_file).replace("NEW-ID", &id).into()
}

fn write_all(dir: &Path, files: &[File]) -> Result<(), StarterError> {
    // Check in reverse, so that the error for an existing world names its `world.ron`.
    let mut paths = files.iter().rev().map(|(path, _)| dir.join(path));
    if let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
        return Err(StarterError::Exists(taken));
    }
    let mut made = Vec::new();
    let outcome = files.iter().try_for_each(|(path, bytes)| {
        let path = dir.join(path);
        create(&path, bytes, &mut made).map_err(|error| StarterError::Write { path, error })
    });
    if outcome.is_err() {
        for path in made.iter().rev() {
            // Ignore errors while cleaning up, so that the original error is the one reported.
            _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
    outcome
}

/// Writes a new file, and adds it and any folders that it needed to `made`.
fn create(path: &Path, bytes: &[u8], made: &mut Vec<PathBuf>) -> io::Result<()> {
    let folders: Vec<&Path> = path.ancestors().skip(1).filter(|folder| *folder != Path::new("")).collect();
    for folder in folders.into_iter().rev().filter(|folder| !folder.is_dir()) {
        fs::create_dir(folder)?;
        made.push(folder.to_owned());
    }
    let mut file = fs::File::create_new(path)?;
    made.push(path.to_owned());
    file.write_all(bytes)
}
