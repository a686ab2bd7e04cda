//! `farwalk pack`

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    io::{self, Write},
    path::{Component, Path, PathBuf},
};

use zip::{ZipWriter, write::SimpleFileOptions};

use super::{
    CommandResult, Outcome, Output, Refusal, count,
    packed::{MANIFEST, Packed},
    print_error, refuse, wants_colour,
};
use crate::{
    game::save_name,
    world::{Loaded, Phrase, printable},
};

const LICENCES: [(&str, &str); 2] = [
    ("LICENSE-MIT", include_str!("../../LICENSE-MIT")),
    ("LICENSE-APACHE", include_str!("../../LICENSE-APACHE")),
];
/// A text file whose name begins with one of these words is packed with the files in and below its folder.
const LICENCE_NAMES: [&str; 6] = ["license", "licence", "copying", "credits", "notice", "ofl"];
/// The licences of farwalk's libraries. A release has this file beside the program.
const LIBRARY_LICENCES: &str = "LICENSE-LIBRARIES.yml";

#[derive(clap::Args)]
pub(super) struct Options {
    /// The folder to make, or a file that ends in .zip
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The farwalk program to use, such as another platform's [default: this one]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
}

/// The contents of each file, by its path within the game's folder, written with `/`.
type Files = BTreeMap<String, Vec<u8>>;

pub(super) fn run(folder: Option<&Path>, Options { output, binary }: &Options) -> CommandResult {
    let folder = folder.ok_or_else(|| refuse("name the world to pack with --world DIR"))?;
    if output.symlink_metadata().is_ok() {
        return Err(refuse(format!("{} exists already, and nothing is ever overwritten", output.display())));
    }
    let folder = folder.canonicalize().map_err(|error| failed(folder, &error))?;
    let folder = if folder.is_file() { folder.with_file_name("") } else { folder };
    let loaded = Loaded::from_folder(Some(&folder));
    let id = loaded.world.as_ref().map(|world| save_name(world, Some(&folder))).unwrap_or_default();
    let (images, paths) = (image_count(&loaded), used_paths(&loaded));
    let title =
        loaded.world.as_ref().and_then(|world| world.name.as_ref()).map(Phrase::english).map(file_name);
    let report = crate::check::check(loaded);
    let problems = report.render(wants_colour(&io::stderr()));
    if report.errors() > 0 {
        return Err(Refusal::BadWorld(problems.trim_end().into()));
    }
    let _ = write!(io::stderr(), "{problems}");

    let (mut files, world) = world_files(&folder, &paths)?;
    require_complete(&files, &world, images)?;
    let used = files.len();
    let title = title.unwrap_or_else(|| {
        print_error("warning: the game will call itself Farwalk; give the world a `name` in world.ron");
        file_name(&folder.file_name().unwrap_or_default().to_string_lossy())
    });
    let program = add_program(&mut files, binary.clone().map_or_else(std::env::current_exe, Ok)?, &title)?;
    files
        .insert(MANIFEST.into(), ron::to_string(&Packed { world: world.into(), id }).map_err(refuse)?.into());

    write(output, &files, &title, &program).map_err(|error| failed(output, &error))?;
    let (output, used) = (printable(&output.to_string_lossy()), count(used, "file"));
    writeln!(Output::new(), "Packed {used} of the world in {output}. To play, open \"{program}\".")?;
    Ok(Outcome::DONE)
}

fn failed(path: &Path, error: &io::Error) -> Refusal {
    refuse(format!("{}: {error}", path.display()))
}

/// A title as a name that every system allows for a file, and that nothing else in the game's folder has.
fn file_name(title: &str) -> String {
    let name = sanitize_filename::sanitize_with_options(
        title,
        sanitize_filename::Options { windows: true, ..Default::default() },
    );
    let name: String = name.trim_matches([' ', '.']).chars().take(60).collect();
    let is_taken = ["", "data", "licences", MANIFEST].iter().any(|taken| name.eq_ignore_ascii_case(taken));
    if is_taken { "Game".into() } else { name }
}

/// Returns the files that loading read, with their licences, and the packed path of `folder`. The files keep
/// their places relative to one another, since some may be outside `folder`.
fn world_files(folder: &Path, read: &BTreeSet<PathBuf>) -> Result<(Files, String), Refusal> {
    let mut sources: BTreeSet<_> = read.iter().filter(|path| path.is_file()).cloned().collect();
    let holds_all = |root: &&Path| sources.iter().all(|path| without_dots(path).starts_with(root));
    let root = folder.ancestors().find(holds_all).unwrap_or(folder);
    let paths: Vec<_> = sources.iter().map(|path| without_dots(path)).collect();
    let folders: BTreeSet<_> = paths.iter().flat_map(|path| path.ancestors().skip(1)).collect();
    sources.extend(folders.into_iter().filter(|folder| folder.starts_with(root)).flat_map(licences_in));

    let packed_path = |path: &Path| {
        let within = without_dots(path);
        let parts = within.strip_prefix(root).unwrap_or(&within).iter().map(|part| part.to_string_lossy());
        parts.fold("data".to_owned(), |path, part| path + "/" + &part)
    };
    let read =
        |path: &PathBuf| Ok((packed_path(path), fs::read(path).map_err(|error| failed(path, &error))?));
    Ok((sources.iter().map(read).collect::<Result<_, Refusal>>()?, packed_path(folder)))
}

fn without_dots(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut path, component| {
        if component == Component::ParentDir {
            path.pop();
        } else {
            path.push(component);
        }
        path
    })
}

fn licences_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).filter(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_text = path
            .extension()
            .is_none_or(|it| ["txt", "md", "html"].iter().any(|text| it.eq_ignore_ascii_case(text)));
        is_text && path.is_file() && LICENCE_NAMES.iter().any(|start| name.starts_with(start))
    })
}

/// The files that loading read, except the images in tilesets that no map draws.
fn used_paths(loaded: &Loaded) -> BTreeSet<PathBuf> {
    let images = loaded.world.iter().flat_map(|world| world.art.images.iter());
    let (mut paths, mut used) = (loaded.report.paths.clone(), Vec::new());
    for (image, path) in images.filter_map(|(_, image)| Some((image, image.file.disk_path()?))) {
        // One file may be several images, in different colours.
        paths.remove(path);
        used.extend(image.is_used.then(|| path.to_owned()));
    }
    paths.extend(used);
    paths
}

fn image_count(loaded: &Loaded) -> usize {
    loaded.world.iter().flat_map(|world| world.art.images.iter()).filter(|(_, image)| image.is_used).count()
}

/// Loads the world from the packed files alone, as another machine will. Its images are counted, because
/// a missing one may be only a warning.
fn require_complete(files: &Files, world: &str, images: usize) -> Result<(), Refusal> {
    let loaded = Loaded::from_files_at(files.clone(), &format!("{world}/world.ron"));
    let report = &loaded.report;
    if report.errors() == 0 && image_count(&loaded) >= images {
        return Ok(());
    }
    let help = "the packed world would not load; write each path relative to the file that it is in";
    Err(Refusal::BadWorld(format!("{}error: {help}", report.render(wants_colour(&io::stderr())))))
}

/// Adds the program and its licences, and returns its name.
fn add_program(files: &mut Files, binary: PathBuf, title: &str) -> Result<String, Refusal> {
    let bytes = fs::read(&binary).map_err(|error| failed(&binary, &error))?;
    if memchr::memmem::find(&bytes, MANIFEST.as_bytes()).is_none() {
        return Err(refuse(format!("{} is not a farwalk program that has `pack`", binary.display())));
    }
    files.extend(LICENCES.map(|(name, text)| (format!("licences/{name}"), text.into())));
    let libraries = fs::read(binary.with_file_name(LIBRARY_LICENCES)).ok();
    files.extend(libraries.map(|text| (format!("licences/{LIBRARY_LICENCES}"), text)));
    // Every Windows program begins with these two bytes.
    let name = if bytes.starts_with(b"MZ") { format!("{title}.exe") } else { title.to_owned() };
    files.insert(name.clone(), bytes);
    Ok(name)
}

/// Writes the game beside `output` and then renames it, so that a failure leaves nothing behind.
fn write(output: &Path, files: &Files, title: &str, program: &str) -> io::Result<()> {
    let parent = std::path::absolute(output)?.with_file_name("");
    fs::create_dir_all(&parent)?;
    let scratch = tempfile::tempdir_in(parent)?;
    let draft = scratch.path().join("game");
    if output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
        let mut zip = ZipWriter::new(fs::File::create(&draft)?);
        for (path, bytes) in files {
            let mode = if path == program { 0o755 } else { 0o644 };
            zip.start_file(format!("{title}/{path}"), SimpleFileOptions::default().unix_permissions(mode))?;
            zip.write_all(bytes)?;
        }
        zip.finish()?;
    } else {
        for (path, bytes) in files {
            fs::create_dir_all(draft.join(path).with_file_name(""))?;
            fs::write(draft.join(path), bytes)?;
        }
        #[cfg(unix)]
        fs::set_permissions(draft.join(program), std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    }
    fs::rename(draft, output)
}
