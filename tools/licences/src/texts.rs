//! Finds the licence texts of a package, and keeps each different text once.

use std::{fmt, fs, io, path::Path};

/// How the name of a licence file, or of a folder of them, begins.
const NAMES: [&str; 5] = ["license", "licence", "copying", "copyright", "notice"];
/// Folders whose files are not compiled into a library.
const SKIPPED: [&str; 5] = ["tests", "examples", "benches", "scripts", "assets"];
/// A copyright notice within this many lines of a text's top belongs to the package, and not to the licence.
const HEADING_LINES: usize = 8;

/// Whether the SPDX expression `licence` lets a user take the licence `id` alone.
pub fn offers(licence: &str, id: &str) -> bool {
    !licence.contains(" AND ") && licence.split([' ', '/']).any(|part| part == id)
}

/// The texts in a package's folder, including those of the code that it bundles.
pub fn of_package(folder: &Path, licence: &str) -> io::Result<Vec<String>> {
    let mut texts = Vec::new();
    collect(folder, false, &mut texts)?;
    // Where there is a choice, the GPL is never taken, and the short MIT licence is taken before Apache's.
    let takes_mit =
        offers(licence, "MIT") && texts.iter().any(|text| text.contains("Permission is hereby granted"));
    texts.retain(|text| {
        let text = text.trim_start();
        !(text.starts_with("GNU GENERAL PUBLIC LICENSE") || takes_mit && text.starts_with("Apache License"))
    });
    Ok(texts)
}

fn collect(folder: &Path, holds_licences: bool, texts: &mut Vec<String>) -> io::Result<()> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_licence = holds_licences || NAMES.iter().any(|start| name.starts_with(start));
        if path.is_dir() && !SKIPPED.contains(&name.as_str()) {
            collect(&path, is_licence, texts)?;
        } else if is_licence && path.extension().is_none_or(|extension| extension != "rs") {
            texts.push(String::from_utf8_lossy(&fs::read(path)?).into_owned());
        }
    }
    Ok(())
}

/// Each text after its letters and digits, by which texts are compared.
#[derive(Default)]
pub struct Texts(Vec<(String, String)>);

impl Texts {
    /// Returns the copyright notices at the top of `text`, and the number that the rest of it has.
    pub fn add(&mut self, text: &str) -> (Vec<String>, usize) {
        let (mut notices, mut lines) = (Vec::new(), Vec::new());
        for (index, line) in text.lines().map(str::trim_end).enumerate() {
            if index >= HEADING_LINES || !line.trim_start().starts_with("Copyright ") {
                lines.push(line);
            } else if !line.contains("<year>") {
                notices.push(line.trim_start().to_owned());
            }
        }
        let rest = lines.join("\n").replace("\n\n\n", "\n\n").trim_matches('\n').to_owned();
        let letters: String = rest.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect();
        let index = self.0.iter().position(|(known, _)| *known == letters).unwrap_or_else(|| {
            self.0.push((letters, rest));
            self.0.len() - 1
        });
        (notices, index + 1)
    }
}

impl fmt::Display for Texts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (1..)
            .zip(&self.0)
            .try_for_each(|(number, (_, text))| write!(f, "\n==== Text {number} ====\n\n{text}\n"))
    }
}
