//! A file of a world, whether on disk, built into the program or held in memory.

use std::{
    borrow::Cow,
    collections::HashMap,
    fmt, fs,
    io::{self, Read},
    path::{Component, Path, PathBuf},
    sync::{Arc, LazyLock},
};

use include_dir::{Dir, include_dir};

use super::printable;

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
static MAPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/maps");

static BUILT_IN: LazyLock<HashMap<PathBuf, &[u8]>> = LazyLock::new(|| {
    let mut files = HashMap::new();
    let mut folders = vec![(Path::new("assets"), &ASSETS), (Path::new("maps"), &MAPS)];
    while let Some((top, folder)) = folders.pop() {
        files.extend(folder.files().map(|file| (top.join(file.path()), file.contents())));
        folders.extend(folder.dirs().map(|inner| (top, inner)));
    }
    files
});

#[derive(Clone, Debug)]
enum Storage {
    Disk,
    /// Paths begin with `assets` or `maps`, as they do in the repository.
    BuiltIn,
    Memory(Arc<HashMap<PathBuf, Vec<u8>>>),
}

/// The path of a file, and where to look for it. The file may not exist.
#[derive(Clone, Debug)]
pub(crate) struct FileRef {
    storage: Storage,
    path: PathBuf,
}

/// Why a file could not be read. Each message is printed after the file's name.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ReadError {
    #[error("does not exist")]
    Missing,
    #[error("is not a regular file")]
    NotAFile,
    #[error("is larger than the limit of {} MiB", .0 >> 20)]
    TooLarge(u64),
    #[error("cannot be read: {0}")]
    Other(io::Error),
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::NotFound { Self::Missing } else { Self::Other(error) }
    }
}

impl FileRef {
    pub fn on_disk(path: impl Into<PathBuf>) -> Self {
        Self { storage: Storage::Disk, path: path.into() }
    }

    pub fn built_in(path: impl Into<PathBuf>) -> Self {
        Self { storage: Storage::BuiltIn, path: path.into() }
    }

    pub fn in_memory(files: HashMap<PathBuf, Vec<u8>>, path: impl Into<PathBuf>) -> Self {
        Self { storage: Storage::Memory(Arc::new(files)), path: path.into() }
    }

    /// The file at `relative`, a path from this file's folder. It may use `/` or `\`.
    pub fn sibling(&self, relative: &str) -> Self {
        self.with_path(&self.path.with_file_name("").join(relative.replace('\\', "/")))
    }

    /// Another file in the same storage.
    pub fn with_path(&self, path: &Path) -> Self {
        // On disk, `..` is left to the operating system, because the folder before it may be a symbolic link.
        let path: PathBuf = path.components().filter(|&part| part != Component::CurDir).collect();
        let path = if matches!(self.storage, Storage::Disk) { path } else { without_dots(&path) };
        Self { storage: self.storage.clone(), path }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A string that identifies the file. A world's file and a built-in file with the same path have
    /// different keys.
    pub fn key(&self) -> String {
        format!("{}:{}", matches!(self.storage, Storage::BuiltIn), self.path.display())
    }

    /// A path that is the same however the file was named, even by way of `..` or a symbolic link.
    pub fn real_path(&self) -> PathBuf {
        self.disk_path().and_then(|path| dunce::canonicalize(path).ok()).unwrap_or_else(|| self.path.clone())
    }

    /// The path, if the file is on disk and so may change.
    pub fn disk_path(&self) -> Option<&Path> {
        matches!(self.storage, Storage::Disk).then_some(&self.path)
    }

    /// The name of the folder that holds it, if it is on disk.
    pub fn folder_name(&self) -> Option<String> {
        let folder = dunce::canonicalize(Path::new(".").join(self.disk_path()?).parent()?).ok()?;
        Some(folder.file_name()?.to_string_lossy().into_owned())
    }

    /// The names of the files in the same folder.
    pub fn neighbours(&self) -> Vec<String> {
        let folder = self.path.with_file_name("");
        let is_beside = |path: &&PathBuf| path.with_file_name("") == folder;
        let paths: Vec<PathBuf> = match &self.storage {
            Storage::Disk => {
                let entries = fs::read_dir(Path::new(".").join(&folder)).into_iter().flatten().flatten();
                entries.map(|entry| entry.path()).collect()
            }
            Storage::BuiltIn => BUILT_IN.keys().filter(is_beside).cloned().collect(),
            Storage::Memory(files) => files.keys().filter(is_beside).cloned().collect(),
        };
        paths.iter().filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect()
    }

    /// The whole file, unless it has more than `limit` bytes.
    pub fn read(&self, limit: u64) -> Result<Cow<'_, [u8]>, ReadError> {
        let bytes = match &self.storage {
            Storage::Disk => Cow::Owned(read_regular_file(&self.path, limit)?),
            Storage::BuiltIn => Cow::Borrowed(*BUILT_IN.get(&self.path).ok_or(ReadError::Missing)?),
            Storage::Memory(files) => {
                Cow::Borrowed(files.get(&self.path).ok_or(ReadError::Missing)?.as_slice())
            }
        };
        if bytes.len() as u64 > limit { Err(ReadError::TooLarge(limit)) } else { Ok(bytes) }
    }
}

fn read_regular_file(path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
    // Check the type before opening, because opening a named pipe would block for ever.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(ReadError::NotAFile);
    }
    if metadata.len() > limit {
        return Err(ReadError::TooLarge(limit));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    fs::File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl fmt::Display for FileRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Worlds write paths with `/`, so messages do too, on Windows as well.
        f.write_str(&printable(&self.path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")))
    }
}

/// Cancels each `..` against the name before it, where there is one.
pub(crate) fn without_dots(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut path, component| {
        if component == Component::ParentDir && path.file_name().is_some() {
            path.pop();
        } else {
            path.push(component);
        }
        path
    })
}
