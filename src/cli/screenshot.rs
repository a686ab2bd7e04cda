//! `farwalk screenshot`

use std::path::{Path, PathBuf};

use glam::UVec2;

use super::{
    CommandResult, Outcome, Refusal, journey,
    output::print_error,
    overwrite::{Kind, OverwriteGuard},
    parse_size, refuse, usable_with_report,
};
use crate::{
    game::{OffscreenRenderer, require_graphics},
    load::Loaded,
    play::{Errand, Intent},
};

/// The names of this many frames of a film are checked before it begins, and any more as they come.
const FRAMES_CHECKED_AHEAD: u32 = 9999;

#[derive(clap::Args)]
pub(super) struct Options {
    /// The cell at the picture's centre, as SCENE:X,Y [default: the world's start]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    at: Option<String>,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: UVec2,
    /// Leave out characters, interface, cut-outs, shadows and lighting
    #[arg(long)]
    bare: bool,
    /// Film the journey to a place or a character, as FILE-0001.png and so on, 8 frames a second
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true, conflicts_with = "bare")]
    to: Option<String>,
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub(super) fn run(loaded: Loaded, options: &Options) -> CommandResult {
    let (world, report) = usable_with_report(loaded)?;
    let at = options.at.as_ref().map_or(Ok(world.start()), |text| world.place(text)).map_err(refuse)?;
    let errand = options.to.as_ref().map(|text| match world.actor(text) {
        Some(actor) => Ok(Errand::Meet(actor)),
        None => journey::place(&world, text).map(|place| Errand::Go(place.into())).map_err(refuse),
    });
    let errand = errand.transpose()?;
    let guard = OverwriteGuard::new(&report);
    let stem = options.output.with_extension("");
    let frame = |number: u32| PathBuf::from(format!("{}-{number:04}.png", stem.display()));
    if errand.is_some() {
        (1..=FRAMES_CHECKED_AHEAD).try_for_each(|number| guard.permit(&frame(number), Kind::Picture))?;
    } else {
        guard.permit(&options.output, Kind::Picture)?;
    }
    require_graphics().map_err(refuse)?;

    let mut renderer = OffscreenRenderer::new(world, at, options.size, options.bare, errand.is_none());
    let Some(errand) = errand else {
        return save(&mut renderer, &guard, &options.output).map(|()| Outcome::DONE);
    };
    renderer.send(Intent::Pursue(errand));
    for number in 1.. {
        let is_busy = renderer.advance();
        if renderer.has_no_route() {
            print_error("there is no route to the place or character given with --to");
            return Ok(Outcome::from_success(false));
        }
        save(&mut renderer, &guard, &frame(number))?;
        if !is_busy {
            break;
        }
    }
    Ok(Outcome::DONE)
}

fn save(renderer: &mut OffscreenRenderer, guard: &OverwriteGuard, file: &Path) -> Result<(), Refusal> {
    let picture = renderer.capture().ok_or_else(|| refuse("the graphics driver gave back no picture"))?;
    guard.write_picture(file, &picture)
}
