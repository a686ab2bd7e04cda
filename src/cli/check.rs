//! `farwalk check`

use std::io::{self, Write};

use super::{CommandResult, Outcome, Output, count, wants_colour};
use crate::load::Loaded;

pub(super) fn run(loaded: Loaded) -> CommandResult {
    let report = crate::check::check(loaded);

    let problems = report.render(wants_colour(&io::stdout()));
    let summary = match (report.errors(), report.warnings()) {
        (0, 0) => "No problems found.".to_owned(),
        (errors, warnings) => format!("{}, {}.", count(errors, "error"), count(warnings, "warning")),
    };
    writeln!(Output::new(), "{problems}{summary}")?;
    Ok(Outcome::from_success(report.errors() == 0))
}
