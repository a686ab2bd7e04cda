//! `farwalk screenshot`

use std::path::{Path, PathBuf};

use glam::UVec2;

use super::{CommandResult, Outcome, Refusal, journey, output::print_error, parse_size, refuse};
use crate::{
    game::{OffscreenRenderer, require_graphics},
    play::story::{Errand, Intent},
    world::GameWorld,
};

#[derive(clap::Args)]
pub(super) struct Options {
    /// The cell at the picture's centre, as SCENE:X,Y [default: the world's start]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    at: Option<String>,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: UVec2,
    /// Leave out characters, interface, fading, shadows and lighting
    #[arg(long)]
    bare: bool,
    /// Film the journey to a place or a character, as FILE-0001.png and so on, 8 frames a second
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true, conflicts_with = "bare")]
    to: Option<String>,
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub(super) fn run(world: GameWorld, options: &Options) -> CommandResult {
    let at = options.at.as_ref().map_or(Ok(world.start()), |text| world.place(text)).map_err(refuse)?;
    let errand = options.to.as_ref().map(|text| match world.story.actors.find(text) {
        Some(actor) => Ok(Errand::Meet(actor)),
        None => journey::place(&world, text).map(|place| Errand::Go(place.into())).map_err(refuse),
    });
    let errand = errand.transpose()?;
    require_graphics().map_err(refuse)?;

    let mut renderer = OffscreenRenderer::new(world, at, options.size, options.bare, errand.is_none());
    let Some(errand) = errand else {
        return save(&mut renderer, &options.output).map(|()| Outcome::DONE);
    };
    renderer.send(Intent::Pursue(errand));
    let stem = options.output.with_extension("");
    for number in 1.. {
        let is_busy = renderer.advance();
        if renderer.has_no_route() {
            print_error("there is no route to the place or character given with --to");
            return Ok(Outcome::from_success(false));
        }
        save(&mut renderer, Path::new(&format!("{}-{number:04}.png", stem.display())))?;
        if !is_busy {
            break;
        }
    }
    Ok(Outcome::DONE)
}

fn save(renderer: &mut OffscreenRenderer, file: &Path) -> Result<(), Refusal> {
    let picture = renderer.capture().ok_or_else(|| refuse("the graphics driver gave back no picture"))?;
    picture
        .save_with_format(file, image::ImageFormat::Png)
        .map_err(|error| refuse(format!("{}: {error}", file.display())))
}
