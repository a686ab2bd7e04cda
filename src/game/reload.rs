//! Hot reload: when a file of the world is saved, the game goes on in the new world.
//!
//! The folder of each file that a load has asked for is watched, since many editors save by replacing the file.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use notify::{RecursiveMode, Watcher};

use crate::{
    load::Loaded,
    nav::Planner,
    play::Stage,
    save::Snapshot,
    source::{Report, printable},
    ui::{Inspector, WorldProblems},
    view::ViewSet,
};

/// An editor may still be writing, so the world is loaded once its files have been left alone for this long.
const QUIET: Duration = Duration::from_millis(200);

/// A world ready to play unless it has errors, and the report of loading it.
type Reloaded = (Option<Stage>, Report);

/// The watcher thread's latest result. The thread ends when the app drops this resource.
#[derive(Resource, Default)]
struct Reloads(Arc<Mutex<Option<Reloaded>>>);

/// Watches `paths`, the files that were read to load the world in `folder`.
pub(super) fn watch(app: &mut App, folder: PathBuf, paths: &BTreeSet<PathBuf>) -> notify::Result<()> {
    let (sender, events) = mpsc::channel::<notify::Result<notify::Event>>();
    let mut watcher = notify::recommended_watcher(sender)?;
    let mut files = watch_files(&mut watcher, paths);
    let reloads = Reloads::default();
    let outbox = reloads.0.clone();
    thread::spawn(move || {
        let mut last_edit = None;
        while Arc::strong_count(&outbox) > 1 {
            if let Ok(Ok(event)) = events.recv_timeout(QUIET) {
                let is_of_world = |path: &PathBuf| files.iter().any(|file| file.starts_with(path));
                if event.need_rescan() || (!event.kind.is_access() && event.paths.iter().any(is_of_world)) {
                    last_edit = Some(Instant::now());
                }
            }
            if last_edit.take_if(|edit| edit.elapsed() >= QUIET).is_some() {
                let Loaded { world, report } = Loaded::from_folder(Some(&folder)).strictly();
                files.extend(watch_files(&mut watcher, &report.paths));
                let world = world
                    .filter(|_| report.errors() == 0)
                    .map(Planner::new)
                    .map(Stage::new)
                    .inspect(Stage::prepare);
                if let Ok(mut outbox) = outbox.lock() {
                    *outbox = Some((world, report));
                }
            }
        }
    });
    // Everything that holds ids of the old world is rebuilt later in the same frame.
    app.insert_resource(reloads).add_systems(Update, take_reload.before(ViewSet::Enter));
    Ok(())
}

/// Watches the folders of some files, which may be missing or be links. Returns the paths that events will have.
fn watch_files(watcher: &mut impl Watcher, paths: &BTreeSet<PathBuf>) -> BTreeSet<PathBuf> {
    let paths = paths
        .iter()
        .flat_map(|path| [Path::new(".").join(path)].into_iter().chain(dunce::canonicalize(path)));
    let mut folders = BTreeSet::new();
    let watch = |path: PathBuf| {
        let (folder, real) =
            path.ancestors().skip(1).find_map(|it| Some((it, dunce::canonicalize(it).ok()?)))?;
        if folders.insert(real.clone())
            && let Err(error) = watcher.watch(&real, RecursiveMode::NonRecursive)
        {
            warn!("edits in {} will not show: {error}", printable(&real.to_string_lossy()));
        }
        Some(real.join(path.strip_prefix(folder).ok()?))
    };
    paths.filter_map(watch).collect()
}

fn take_reload(app: &mut World) {
    let latest = app.resource::<Reloads>().0.lock().ok().and_then(|mut latest| latest.take());
    match latest {
        Some((Some(world), report)) => {
            app.resource_mut::<Inspector>().report = report;
            Snapshot::reload(app, &world);
            app.insert_resource(WorldProblems::default());
        }
        Some((None, report)) => app.insert_resource(WorldProblems(report.error_lines().collect())),
        None => {}
    }
}
