//! Hot reload: when a file of the world is saved, the game goes on in the new world.
//!
//! A thread watches every file that a load has asked for. It polls, which works alike for every editor's way
//! of saving and on every file system, and is cheap because a world has few files.

use std::{
    collections::BTreeSet,
    path::PathBuf,
    sync::{Arc, Mutex},
    thread,
    time::{Duration, SystemTime},
};

use bevy::prelude::*;

use crate::{
    nav::Planner,
    play::{LoadedWorld, save::Snapshot},
    ui::WorldProblems,
    view::ViewSet,
    world::Loaded,
};

const POLL: Duration = Duration::from_millis(250);

/// A world ready to play, or its errors.
type Reloaded = Result<LoadedWorld, Vec<String>>;

/// The watcher thread's latest result. The thread ends when the app drops this resource.
#[derive(Resource, Default)]
struct Reloads(Arc<Mutex<Option<Reloaded>>>);

/// Watches `paths`, the files that were read to load the world in `folder`.
pub(super) fn watch(app: &mut App, folder: PathBuf, mut paths: BTreeSet<PathBuf>) {
    let reloads = Reloads::default();
    let outbox = reloads.0.clone();
    let mut loaded_from = stamps(&paths);
    thread::spawn(move || {
        let mut last_seen = loaded_from.clone();
        while Arc::strong_count(&outbox) > 1 {
            thread::sleep(POLL);
            let now = stamps(&paths);
            // An editor may still be writing, so wait until the files stop changing.
            if std::mem::replace(&mut last_seen, now.clone()) != now || now == loaded_from {
                continue;
            }
            let loaded = Loaded::from_folder(Some(&folder));
            // A file that is newly asked for counts as a change, which costs one more load.
            paths.extend(loaded.report.paths.iter().cloned());
            loaded_from = now;
            let world =
                loaded.into_result().map(Planner::new).map(LoadedWorld::new).inspect(LoadedWorld::prepare);
            if let Ok(mut outbox) = outbox.lock() {
                *outbox = Some(world.map_err(|error| error.0.error_lines().collect()));
            }
        }
    });
    // Everything that holds ids of the old world is rebuilt later in the same frame.
    app.insert_resource(reloads).add_systems(Update, take_reload.before(ViewSet::Enter));
}

fn stamps(paths: &BTreeSet<PathBuf>) -> Vec<Option<(SystemTime, u64)>> {
    paths
        .iter()
        .map(|path| path.metadata().ok().and_then(|file| Some((file.modified().ok()?, file.len()))))
        .collect()
}

fn take_reload(app: &mut World) {
    let latest = app.resource::<Reloads>().0.lock().ok().and_then(|mut latest| latest.take());
    match latest {
        Some(Ok(world)) => {
            Snapshot::reload(app, &world);
            app.insert_resource(WorldProblems::default());
        }
        Some(Err(problems)) => app.insert_resource(WorldProblems(problems)),
        None => {}
    }
}
