//! A file of a world, whether on disk, built into the program or held in memory.

use std::{
    borrow::Cow,
    collections::{BTreeMap, HashMap},
    fmt, fs,
    io::{self, Read},
    path::{Component, Path, PathBuf},
    sync::{Arc, LazyLock},
};

use include_dir::{Dir, include_dir};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
static MAPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/maps");

static BUILT_IN: LazyLock<BTreeMap<PathBuf, &[u8]>> = LazyLock::new(|| {
    let mut files = BTreeMap::new();
    let mut folders = vec![(Path::new("assets"), &ASSETS), (Path::new("maps"), &MAPS)];
    while let Some((top, folder)) = folders.pop() {
        files.extend(folder.files().map(|file| (top.join(file.path()), file.contents())));
        folders.extend(folder.dirs().map(|inner| (top, inner)));
    }
    files
});

#[derive(Clone, Debug)]
enum Store {
    Disk,
    /// Paths begin with `assets` or `maps`, as they do in the repository.
    BuiltIn,
    Memory(Arc<HashMap<PathBuf, Vec<u8>>>),
}

/// Names a file, which may not exist.
#[derive(Clone, Debug)]
pub(crate) struct FileRef {
    store: Store,
    path: PathBuf,
}

/// Completes the sentence "FILE ...".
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
        Self { store: Store::Disk, path: path.into() }
    }

    pub fn built_in(path: impl Into<PathBuf>) -> Self {
        Self { store: Store::BuiltIn, path: path.into() }
    }

    pub fn in_memory(files: HashMap<PathBuf, Vec<u8>>, path: impl Into<PathBuf>) -> Self {
        Self { store: Store::Memory(Arc::new(files)), path: path.into() }
    }

    /// The file that this one means by `relative`, which may have Windows' backslashes.
    pub fn sibling(&self, relative: &str) -> Self {
        self.with_path(&self.path.with_file_name("").join(relative.replace('\\', "/")))
    }

    /// Another file in the same store.
    pub fn with_path(&self, path: &Path) -> Self {
        // On disk a link may lead anywhere, so only the system can resolve `..`.
        let resolve_parents = !matches!(self.store, Store::Disk);
        let mut tidy = PathBuf::new();
        for component in path.components() {
            match component {
                Component::CurDir => {}
                Component::ParentDir if resolve_parents && tidy.pop() => {}
                other => tidy.push(other),
            }
        }
        Self { store: self.store.clone(), path: tidy }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Tells files apart, even where a world's folder holds the same path as the built-in art does.
    pub fn key(&self) -> String {
        format!("{}:{self}", matches!(self.store, Store::BuiltIn))
    }

    /// The path, if the file is on disk and so may change.
    pub fn disk_path(&self) -> Option<&Path> {
        matches!(self.store, Store::Disk).then_some(&self.path)
    }

    /// The names of the files in the same folder.
    pub fn neighbours(&self) -> Vec<String> {
        let folder = self.path.with_file_name("");
        let is_beside = |path: &&PathBuf| path.with_file_name("") == folder;
        let paths: Vec<PathBuf> = match &self.store {
            Store::Disk => {
                let entries = fs::read_dir(Path::new(".").join(&folder)).into_iter().flatten().flatten();
                entries.map(|entry| entry.path()).collect()
            }
            Store::BuiltIn => BUILT_IN.keys().filter(is_beside).cloned().collect(),
            Store::Memory(files) => files.keys().filter(is_beside).cloned().collect(),
        };
        paths.iter().filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect()
    }

    /// The whole file, unless it has more than `limit` bytes.
    pub fn read(&self, limit: u64) -> Result<Cow<'_, [u8]>, ReadError> {
        let bytes = match &self.store {
            Store::Disk => Cow::Owned(read_regular_file(&self.path, limit)?),
            Store::BuiltIn => Cow::Borrowed(*BUILT_IN.get(&self.path).ok_or(ReadError::Missing)?),
            Store::Memory(files) => {
                Cow::Borrowed(files.get(&self.path).ok_or(ReadError::Missing)?.as_slice())
            }
        };
        if bytes.len() as u64 > limit { Err(ReadError::TooLarge(limit)) } else { Ok(bytes) }
    }
}

fn read_regular_file(path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
    // Ask first: opening a named pipe would wait for ever.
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
        self.path.display().fmt(f)
    }
}
