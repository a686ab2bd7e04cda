//! `farwalk check`

use std::io::{self, Write};

use super::{CommandResult, Outcome, count, wants_colour};
use crate::world::Loaded;

pub(super) fn run(loaded: Loaded) -> CommandResult {
    let report = crate::check::check(loaded);
    let mut out = io::stdout().lock();
    let problems = report.render(wants_colour(&out));
    let summary = match (report.errors(), report.warnings()) {
        (0, 0) => "No problems found.".to_owned(),
        (errors, warnings) => format!("{}, {}.", count(errors, "error"), count(warnings, "warning")),
    };
    match writeln!(out, "{problems}{summary}") {
        // The verdict stands even if nobody reads to the end.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(Outcome::from_success(report.errors() == 0)),
    }
}
