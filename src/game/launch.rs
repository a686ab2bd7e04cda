//! The game in a window.

use std::path::PathBuf;

use bevy::{prelude::*, window::WindowResizeConstraints};

use super::{GamePlugin, QuickFramesPlugin, engine, reload, requirements, window_icon, window_size};
use crate::{
    play::TravelPlugin,
    save::{DataFolder, save_name},
    source::Report,
    ui::{Inspector, PackedGame},
    world::{GameWorld, Place},
};

const USUAL_SIZE: UVec2 = UVec2::new(1280, 720);

pub(crate) struct Launch {
    pub world: GameWorld,
    /// The world's folder and the report of loading it, for a designer: its files are watched, and F2 inspects it.
    pub source: Option<(PathBuf, Report)>,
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
        let folder = self.source.as_ref().map(|(folder, _)| folder.as_path());
        let name = self.packed_id.clone().unwrap_or_else(|| save_name(&self.world, folder));
        let saves = self.at.is_none().then_some(name);
        let path = self.data_folder.or_else(|| DataFolder::of_platform(self.packed_id.as_deref()));
        let data = path.map(|path| DataFolder { path, saves, world_folder: folder.map(PathBuf::from) });
        if data.is_none() {
            warn!("there is no data folder, so nothing will be saved; name one with --data-dir");
        }
        let start = self.at.unwrap_or(self.world.start());
        app.add_plugins(GamePlugin {
            data,
            ..GamePlugin::playing(TravelPlugin::new(self.world).starting_at(start))
        });
        app.add_plugins((window_icon::plugin, QuickFramesPlugin));
        if self.packed_id.is_some() {
            app.insert_resource(PackedGame);
        }
        if self.size.is_none() {
            app.add_plugins(window_size::plugin);
        }
        let Some((folder, report)) = self.source else { return };
        if let Err(error) = reload::watch(app, folder.clone(), &report.paths) {
            warn!("edits of the world will not show until the game is started again: {error}");
        }
        app.insert_resource(Inspector::new(&folder, report));
    }
}
