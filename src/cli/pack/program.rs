//! The program of a packed game, and its licences.

use std::{fs, path::Path};

use memchr::memmem;

use super::Files;
use crate::cli::{
    Refusal, failed,
    packed::{MANIFEST, mark},
    print_error, refuse,
};

/// The name of the folder that holds the licences.
pub(super) const LICENCES: &str = "licences";

/// Written by `tools/licences`.
static LIBRARY_LICENCES: &str = include_str!("../../../LICENSE-LIBRARIES.txt");

/// Adds a marked copy of `binary` and its licences, and returns the copy's name.
pub(super) fn add(files: &mut Files, binary: &Path, title: &str) -> Result<String, Refusal> {
    let mut bytes = fs::read(binary).map_err(|error| failed(binary, &error))?;
    if memmem::find(&bytes, MANIFEST.as_bytes()).is_none() {
        return Err(refuse(format!("{} is not a farwalk program that has `pack`", binary.display())));
    }
    let licences: [(_, &[u8]); 3] = [
        ("LICENSE-MIT", include_bytes!("../../../LICENSE-MIT")),
        ("LICENSE-APACHE", include_bytes!("../../../LICENSE-APACHE")),
        ("LICENSE-LIBRARIES.txt", library_licences_in(&bytes).unwrap_or(LIBRARY_LICENCES.as_bytes())),
    ];
    files.extend(licences.map(|(name, text)| (format!("{LICENCES}/{name}"), text.into())));

    if memmem::find(&bytes, mark()).is_some() {
        bytes.extend(mark());
    } else {
        print_error(format_args!(
            "warning: {} is from an earlier release, and may not play this world; use one from this release",
            binary.display()
        ));
    }
    // Every Windows program begins with these two bytes.
    let name = if bytes.starts_with(b"MZ") { format!("{title}.exe") } else { title.to_owned() };
    files.insert(name.clone(), bytes);
    Ok(name)
}

/// Another version of the program has other libraries. Its text has the same first and last lines as ours.
fn library_licences_in(program: &[u8]) -> Option<&[u8]> {
    let mut lines = LIBRARY_LICENCES.split_inclusive('\n').map(str::as_bytes);
    let (first, last) = (lines.next()?, lines.next_back()?);
    let text = &program[memmem::find(program, first)?..];
    Some(&text[..memmem::find(text, last)? + last.len()])
}
