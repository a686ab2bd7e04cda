//! `farwalk pack`

mod credits;
mod data;
mod program;

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{
    CommandResult, Outcome, Output, Refusal, count, failed,
    packed::{MANIFEST, Packed},
    print_error, refuse, wants_colour,
};
use crate::{
    load::Loaded,
    save::save_name,
    source::{printable, without_dots},
    world::Phrase,
};
use credits::Credits;
use zip::{ZipWriter, write::SimpleFileOptions};

#[derive(clap::Args)]
pub(super) struct Options {
    /// The folder to make, or a file that ends in .zip
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The farwalk program to use, such as another platform's [default: this one]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
}

/// The contents of each file, by its path within the game's folder, written with `/`. A path that ends
/// in `/` is a folder.
type Files = BTreeMap<String, Vec<u8>>;

pub(super) fn run(given: Option<&Path>, Options { output, binary }: &Options) -> CommandResult {
    let given = given.ok_or_else(|| refuse("name the world to pack with --world DIR"))?;
    if output.symlink_metadata().is_ok() {
        return Err(refuse(format!("{} exists already, and nothing is ever overwritten", output.display())));
    }
    let loaded = Loaded::from_folder(Some(given));
    let id = loaded.world.as_ref().map(|world| save_name(world, Some(given))).unwrap_or_default();
    let folder = if given.is_file() { given.with_file_name("") } else { given.to_owned() };
    let (images, mut paths) = (data::image_count(&loaded), data::used_paths(&loaded, &folder));
    let title =
        loaded.world.as_ref().and_then(|world| world.name.as_ref()).map(Phrase::english).map(file_name);
    let icon = loaded.world.as_ref().and_then(|world| world.art.square(world.icon?, program::ICON_SIDE));
    let report = crate::check::check(loaded);
    let problems = report.render(wants_colour(&io::stderr()));
    if report.errors() > 0 {
        return Err(Refusal::BadWorld(problems.trim_end().into()));
    }
    let _ = write!(io::stderr(), "{problems}");

    let folder = dunce::canonicalize(Path::new(".").join(folder)).map_err(|error| failed(given, &error))?;
    let folder_name = file_name(&folder.file_name().unwrap_or_default().to_string_lossy());
    let credits = Credits::find(&folder, &paths);
    paths.extend(credits.taken.iter().cloned());
    let (mut files, world) = data::gather(&folder, &folder_name, &paths)?;
    data::require_complete(&files, &world, images)?;

    let title = title.unwrap_or_else(|| {
        print_error("warning: the game will call itself Farwalk; give the world a `name` in world.ron");
        folder_name
    });
    let program =
        program::add(&mut files, &binary.clone().map_or_else(std::env::current_exe, Ok)?, &title, icon)?;
    files
        .insert(MANIFEST.into(), ron::to_string(&Packed { world: world.into(), id }).map_err(refuse)?.into());
    write(output, &files, &title, &program).map_err(|error| failed(output, &error))?;

    list_taken(&paths, output, &program)?;
    credits.point_out_those_left();
    Ok(Outcome::DONE)
}

fn list_taken(paths: &BTreeSet<PathBuf>, output: &Path, program: &str) -> io::Result<()> {
    let paths: BTreeSet<_> = paths.iter().map(|path| data::with_slashes(&without_dots(path))).collect();
    let mut out = Output::new();
    writeln!(out, "Took these, by their paths from the world's folder:")?;
    paths.iter().try_for_each(|path| writeln!(out, "  {}", printable(path)))?;
    let (output, taken) = (printable(&output.to_string_lossy()), count(paths.len(), "file"));
    writeln!(out, "Packed {taken} of the world in {output}. To play, open \"{program}\".")
}

/// A title as a name that every system allows for a file, and that nothing else in the game's folder has.
fn file_name(title: &str) -> String {
    let name = sanitize_filename::sanitize_with_options(
        title,
        sanitize_filename::Options { windows: true, ..Default::default() },
    );
    let name: String = name.trim_matches([' ', '.']).chars().take(60).collect();
    let is_taken =
        ["", data::DATA, program::LICENCES, MANIFEST].iter().any(|taken| name.eq_ignore_ascii_case(taken));
    if is_taken { "Game".into() } else { name }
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
            let (name, options) = (format!("{title}/{path}"), SimpleFileOptions::default());
            if path.ends_with('/') {
                zip.add_directory(name, options)?;
            } else {
                zip.start_file(name, options.unix_permissions(if path == program { 0o755 } else { 0o644 }))?;
                zip.write_all(bytes)?;
            }
        }
        zip.finish()?;
    } else {
        for (path, bytes) in files {
            let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
            fs::create_dir_all(draft.join(folder))?;
            if !name.is_empty() {
                fs::write(draft.join(path), bytes)?;
            }
        }
        #[cfg(unix)]
        fs::set_permissions(draft.join(program), std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    }
    fs::rename(draft, output)
}
