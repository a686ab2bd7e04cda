//! `farwalk` with no command.

use std::path::{Path, PathBuf};

use bevy::app::AppExit;
use glam::UVec2;

use super::{CommandResult, Outcome, Packed, parse_size, refuse, usable_with_report};
use crate::{game::Launch, load::Loaded};

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Playing")]
pub(super) struct Options {
    /// Where settings and saves are kept [default: the platform's data folder]
    #[arg(long, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// Begin at SCENE:X,Y with no title screen, and save nothing: for trying out a map
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    at: Option<String>,
    /// The window's size [default: 1280x720, or less to fit the monitor]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<UVec2>,
}

impl Options {
    /// Whether `--at` or `--size` is given. `screenshot` has options of the same names.
    pub fn has_place_or_size(&self) -> bool {
        self.at.is_some() || self.size.is_some()
    }
}

pub(super) fn run(folder: Option<&Path>, packed: Option<&Packed>, options: &Options) -> CommandResult {
    let (world, report) = usable_with_report(Loaded::from_folder(folder))?;
    let source = folder.filter(|_| packed.is_none()).map(|folder| (folder.to_owned(), report));
    let at = options.at.as_ref().map(|text| world.place(text)).transpose().map_err(refuse)?;
    if let Some(wall) = at.filter(|&at| !world.is_floor(at)) {
        return Err(refuse(format!("{} is a wall", world.place_name(wall))));
    }
    let packed_id = packed.map(|packed| packed.id.clone());
    let launch =
        Launch { world, source, packed_id, data_folder: options.data_dir.clone(), at, size: options.size };
    Ok(match launch.run().map_err(refuse)? {
        AppExit::Success => Outcome::DONE,
        AppExit::Error(status) => Outcome(status.get()),
    })
}
