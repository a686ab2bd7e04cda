//! `farwalk text`

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{CommandResult, Outcome, Output, bad_files, count, failed, refuse, usable};
use crate::{
    load::{Catalogue, Loaded, Updated},
    source::{FileRef, Report, printable},
    world::language,
};

#[derive(clap::Args)]
pub(super) struct Options {
    /// The language to translate into, such as de or pt-BR
    #[arg(long, value_name = "TAG")]
    language: String,
    /// The PO file to write. The translations that it already has are kept
    #[arg(short, long, value_name = "FILE.po")]
    output: PathBuf,
}

pub(super) fn run(folder: Option<&Path>, Options { language: tag, output }: &Options) -> CommandResult {
    if !language::is_valid(tag) {
        return Err(refuse(format!("`{tag}` names no language; {}", language::help_for(tag))));
    }
    let (loaded, texts) = Loaded::with_texts(folder);
    let world = usable(loaded)?;

    let (mut report, mut catalogue) = (Report::default(), Catalogue::default());
    if output.is_file() {
        catalogue = Catalogue::read(&mut report, &FileRef::on_disk(output), None)
            .ok_or_else(|| bad_files(&report))?;
    }
    if let Some(other) = catalogue.language().filter(|other| !language::are_same(other, tag)) {
        return Err(refuse(format!(
            "{} is a translation into `{other}`; choose another name",
            output.display()
        )));
    }
    let title = world.id.as_deref().unwrap_or("world");
    let Updated { text, fuzzy, missing } = catalogue.updated(&texts, tag, title);
    replace(output, &text).map_err(|error| failed(output, &error))?;

    let (name, translated) = (printable(&output.to_string_lossy()), texts.len() - fuzzy - missing);
    let all = count(texts.len(), "text");
    writeln!(
        Output::new(),
        "Wrote {name} with {all}: {translated} translated, {fuzzy} fuzzy, {missing} empty."
    )?;
    Ok(Outcome::DONE)
}

/// Writes a file so that a failure leaves the old one whole.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    if !path.is_file() {
        return fs::write(path, text);
    }
    let path = dunce::canonicalize(path)?;
    let mut new = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    new.write_all(text.as_bytes())?;
    new.as_file().set_permissions(path.metadata()?.permissions())?;
    new.persist(path)?;
    Ok(())
}
