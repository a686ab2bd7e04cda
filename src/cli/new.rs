//! `farwalk new`

use std::{io::Write, path::PathBuf};

use super::{CommandResult, Outcome, Output, refuse};
use crate::source::printable;

#[derive(clap::Args)]
pub(super) struct Options {
    /// The folder to make
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub(super) fn run(Options { folder }: &Options) -> CommandResult {
    crate::starter::write(folder).map_err(refuse)?;
    let folder = printable(&folder.to_string_lossy());
    let quoted = if folder.contains(' ') { format!("\"{folder}\"") } else { folder.clone() };
    writeln!(
        Output::new(),
        "Wrote a world in {folder}. Begin with its world.ron.\n\n  \
        farwalk --world {quoted}            play it; saved edits show at once\n  \
        farwalk check --world {quoted}      find mistakes\n  \
        farwalk playtest --world {quoted}   play its quests with no window\n  \
        farwalk prove --world {quoted}      find any way to get stuck"
    )?;
    Ok(Outcome::DONE)
}
