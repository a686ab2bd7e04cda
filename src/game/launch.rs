//! The game in a window.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use bevy::{prelude::*, window::WindowResizeConstraints};

use super::{GamePlugin, engine, machine, reload};
use crate::{
    play::TravelPlugin,
    ui::Session,
    world::{GameWorld, Place},
};

pub(crate) struct Launch {
    pub world: GameWorld,
    /// The world's folder and the files that loading it read, unless it is built in.
    pub source: Option<(PathBuf, BTreeSet<PathBuf>)>,
    /// Where settings and saves are kept, in place of the platform's data folder.
    pub data_folder: Option<PathBuf>,
    /// Begins here at once, and saves nothing.
    pub at: Option<Place>,
    pub size: UVec2,
}

impl Launch {
    pub fn run(self) -> Result<AppExit, machine::Missing> {
        let mut app = App::new();
        let window = Window {
            title: "Farwalk".into(),
            name: Some("farwalk".into()),
            resolution: self.size.into(),
            resize_constraints: WindowResizeConstraints { min_width: 640.0, min_height: 360.0, ..default() },
            ..default()
        };
        machine::require_graphics()?;
        machine::with_display(|| {
            _ = app.add_plugins(engine().set(WindowPlugin { primary_window: Some(window), ..default() }));
        })?;
        self.add_to(&mut app);
        Ok(app.run())
    }

    /// Adds the game to an app that has the engine.
    pub fn add_to(self, app: &mut App) {
        let platform_folder =
            || directories::ProjectDirs::from("", "", "farwalk").map(|folders| folders.data_dir().to_owned());
        if let Some(folder) = self.data_folder.or_else(platform_folder) {
            let name = save_name(&self.world, self.source.as_ref().map(|(folder, _)| folder.as_path()));
            let (session, settings) = Session::open(&folder, self.at.is_none().then_some(&name));
            app.insert_resource(session).insert_resource(settings);
        } else {
            warn!("there is no data folder, so nothing will be saved; name one with --data-dir");
        }
        let start = self.at.unwrap_or(self.world.start());
        app.add_plugins(GamePlugin::playing(TravelPlugin::new(self.world).starting_at(start)));
        if let Some((folder, paths)) = self.source {
            reload::watch(app, folder, paths);
        }
    }
}

/// The folder for a world's saves: its id, or else its own folder's name and a hash of where that is.
fn save_name(world: &GameWorld, folder: Option<&Path>) -> String {
    if let Some(id) = &world.id {
        return id.clone();
    }
    let mut folder = folder.and_then(|folder| folder.canonicalize().ok()).unwrap_or_default();
    if folder.is_file() {
        folder.pop();
    }
    // A CRC, since std's hashes may change from one release to the next.
    let mut hash = flate2::Crc::new();
    hash.update(folder.as_os_str().as_encoded_bytes());
    format!("{}-{:08x}", folder.file_name().unwrap_or_default().to_string_lossy(), hash.sum())
}
