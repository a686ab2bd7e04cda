//! Which of a world's files a packed game needs, and where they lie in it.

use std::{
    collections::BTreeSet,
    fs, io,
    path::{Component, Path, PathBuf},
};

use super::Files;
use crate::{
    cli::{Refusal, failed, refuse, wants_colour},
    load::Loaded,
    source::without_dots,
};

/// The name of the folder that holds the world's files.
pub(super) const DATA: &str = "data";

/// The files that loading read, except the images in tilesets that no map draws. Each is a path from
/// `folder`, so those that are named by an absolute path may be missing; [`require_complete`] tells.
pub(super) fn used_paths(loaded: &Loaded, folder: &Path) -> BTreeSet<PathBuf> {
    let images = loaded.world.iter().flat_map(|world| world.art.images.iter());
    let (mut paths, mut used) = (loaded.report.paths.clone(), Vec::new());
    for (image, path) in images.filter_map(|(_, image)| Some((image, image.file.disk_path()?))) {
        // One file may be several images, in different colours.
        paths.remove(path);
        used.extend(image.is_used.then(|| path.to_owned()));
    }
    let as_written = |path: &Path| path.strip_prefix(".").unwrap_or(path).to_owned();
    let from_folder = |path: &PathBuf| {
        let path = as_written(path).strip_prefix(as_written(folder)).ok()?.to_owned();
        path.components()
            .all(|part| matches!(part, Component::Normal(_) | Component::ParentDir))
            .then_some(path)
    };
    paths.iter().chain(&used).filter(|path| path.is_file()).filter_map(from_folder).collect()
}

/// Reads the files at `paths` from `folder`. Returns them by their packed paths, and the packed path of
/// `folder`, whose own name is `name`.
pub(super) fn gather(
    folder: &Path,
    name: &str,
    paths: &BTreeSet<PathBuf>,
) -> Result<(Files, String), Refusal> {
    let world = packed_folder(name, paths);
    let packed_path = |path: &Path| with_slashes(&without_dots(&world.join(path)));
    let mut files = Files::new();
    for path in paths {
        let source = folder.join(path);
        let bytes = fs::read(&source).map_err(|error| failed(&source, &error))?;
        if files.insert(packed_path(path), bytes).is_some_and(|other| other != files[&packed_path(path)]) {
            return Err(refuse(format!(
                "{} and another file would both be packed as {}; put a copy in place of the linked folder",
                source.display(),
                packed_path(path)
            )));
        }
        // `a/../b` leads to `b` only if `a` exists.
        let passed = path.ancestors().filter(|part| part.ends_with("..")).filter_map(Path::parent);
        files.extend(passed.map(|folder| (packed_path(folder) + "/", Vec::new())));
    }
    Ok((files, with_slashes(&world)))
}

/// Nests the world's folder deeply enough for its paths that begin with `../`. The folders above it are called `_`,
/// since their real names may be private.
fn packed_folder(name: &str, paths: &BTreeSet<PathBuf>) -> PathBuf {
    let mut blank = String::from("_");
    while paths.iter().flatten().any(|part| *part == *blank) {
        blank.push('_');
    }
    let climb = |path: &PathBuf| without_dots(path).iter().take_while(|part| *part == "..").count();
    match paths.iter().map(climb).max() {
        None | Some(0) => DATA.into(),
        Some(depth) => [DATA].into_iter().chain(vec![blank.as_str(); depth - 1]).chain([name]).collect(),
    }
}

/// A relative path as a world's files and a zip write it.
pub(super) fn with_slashes(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

pub(super) fn image_count(loaded: &Loaded) -> usize {
    loaded.world.iter().flat_map(|world| world.art.images.iter()).filter(|(_, image)| image.is_used).count()
}

/// Loads the world from the packed files alone, as another machine will. Its images are counted, because
/// a missing one may be only a warning.
pub(super) fn require_complete(files: &Files, world: &str, images: usize) -> Result<(), Refusal> {
    let loaded = Loaded::from_files_at(files.clone(), &format!("{world}/world.ron"));
    let report = &loaded.report;
    if report.errors() == 0 && image_count(&loaded) >= images {
        return Ok(());
    }
    let help = "the packed world would not load; write each path relative to the file that it is in";
    Err(Refusal::BadWorld(format!("{}error: {help}", report.render(wants_colour(&io::stderr())))))
}
