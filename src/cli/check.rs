//! `farwalk check`

use std::io::{self, Write};

use super::{CommandResult, Outcome, Output, count, wants_colour};
use crate::{load::Loaded, source::printable, world::Coverage};

pub(super) fn run(loaded: Loaded) -> CommandResult {
    let progress = loaded.world.iter().flat_map(|world| &world.translations.progress);
    let progress = progress.map(|Coverage { tag, translated, all }| {
        format!("{}: {translated} of {all} texts are translated.\n", printable(tag))
    });
    let (progress, report) = (progress.collect::<Vec<_>>().concat(), crate::check::check(loaded));

    let problems = report.render(wants_colour(&io::stdout()));
    let summary = match (report.errors(), report.warnings()) {
        (0, 0) => "No problems found.".to_owned(),
        (errors, warnings) => format!("{}, {}.", count(errors, "error"), count(warnings, "warning")),
    };
    writeln!(Output::new(), "{problems}{progress}{summary}")?;
    Ok(Outcome::from_success(report.errors() == 0))
}
