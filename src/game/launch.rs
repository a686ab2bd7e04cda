//! The game in a window.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use bevy::{prelude::*, window::WindowResizeConstraints};

use super::{DataFolder, GamePlugin, engine, reload, requirements, window_icon, window_size};
use crate::{
    play::TravelPlugin,
    ui::PackedGame,
    world::{GameWorld, Place},
};

const USUAL_SIZE: UVec2 = UVec2::new(1280, 720);

pub(crate) struct Launch {
    pub world: GameWorld,
    /// The world's folder and the files that loading it read, if they are to be watched for edits.
    pub source: Option<(PathBuf, BTreeSet<PathBuf>)>,
    /// The id of a game made by `farwalk pack`. It has its own title and its own data folder.
    pub packed_id: Option<String>,
    /// Where settings and saves are kept, in place of the platform's data folder.
    pub data_folder: Option<PathBuf>,
    /// Begins here at once, and saves nothing.
    pub at: Option<Place>,
    /// The window's size. By default it is the usual one, or less on a small monitor.
    pub size: Option<UVec2>,
}

impl Launch {
    pub fn run(self) -> Result<AppExit, requirements::Missing> {
        let mut app = App::new();
        let window = Window {
            title: "Farwalk".into(),
            name: Some("farwalk".into()),
            resolution: self.size.unwrap_or(USUAL_SIZE).into(),
            resize_constraints: WindowResizeConstraints { min_width: 640.0, min_height: 360.0, ..default() },
            ..default()
        };
        requirements::require_graphics()?;
        requirements::with_display(|| {
            _ = app.add_plugins(engine().set(WindowPlugin { primary_window: Some(window), ..default() }));
        })?;
        self.add_to(&mut app);
        Ok(app.run())
    }

    /// Adds the game to an app that has the engine.
    pub fn add_to(self, app: &mut App) {
        let platform_folder = || {
            let name = self.packed_id.as_ref().map_or("farwalk".into(), |id| format!("farwalk-{id}"));
            directories::ProjectDirs::from("", "", &name).map(|folders| folders.data_dir().to_owned())
        };
        let folder = self.source.as_ref().map(|(folder, _)| folder.as_path());
        let name = self.packed_id.clone().unwrap_or_else(|| save_name(&self.world, folder));
        let saves = self.at.is_none().then_some(name);
        let data = self.data_folder.or_else(platform_folder).map(|path| DataFolder { path, saves });
        if data.is_none() {
            warn!("there is no data folder, so nothing will be saved; name one with --data-dir");
        }
        let start = self.at.unwrap_or(self.world.start());
        app.add_plugins(GamePlugin {
            data,
            ..GamePlugin::playing(TravelPlugin::new(self.world).starting_at(start))
        });
        app.add_plugins(window_icon::plugin);
        if self.packed_id.is_some() {
            app.insert_resource(PackedGame);
        }
        if self.size.is_none() {
            app.add_plugins(window_size::plugin);
        }
        if let Some((folder, paths)) = self.source {
            reload::watch(app, folder, paths);
        }
    }
}

/// The name of the folder for a world's saves: the world's id, or else the name of the world's folder and a
/// hash of its path.
pub(crate) fn save_name(world: &GameWorld, folder: Option<&Path>) -> String {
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
