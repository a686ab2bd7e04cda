//! The program of a packed game, and its licences.

use std::{error::Error, fs, io::Cursor, path::Path};

use image::{ImageFormat, RgbaImage};
use memchr::memmem;

use super::Files;
use crate::cli::{
    Refusal, failed,
    packed::{MANIFEST, mark},
    print_error, refuse,
};

/// The name of the folder that holds the licences.
pub(super) const LICENCES: &str = "licences";

/// In pixels. It is the most that Windows shows.
pub(super) const ICON_SIDE: u32 = 256;

/// Written by `tools/licences`.
static LIBRARY_LICENCES: &str = include_str!("../../../LICENSE-LIBRARIES.txt");

/// Adds a marked copy of `binary` and its licences, and returns the copy's name.
pub(super) fn add(
    files: &mut Files,
    binary: &Path,
    title: &str,
    icon: Option<RgbaImage>,
) -> Result<String, Refusal> {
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

    // Every Windows program begins with these two bytes.
    let is_for_windows = bytes.starts_with(b"MZ");
    if let Some(icon) = icon.filter(|_| is_for_windows) {
        match with_icon(&bytes, &icon) {
            Ok(changed) => bytes = changed,
            Err(error) => {
                print_error(format_args!("warning: {} cannot be given the icon: {error}", binary.display()));
            }
        }
    }
    if memmem::find(&bytes, mark()).is_some() {
        bytes.extend(mark());
    } else {
        print_error(format_args!(
            "warning: {} is from an earlier release, and may not play this world; use one from this release",
            binary.display()
        ));
    }
    let name = if is_for_windows { format!("{title}.exe") } else { title.to_owned() };
    files.insert(name.clone(), bytes);
    Ok(name)
}

fn with_icon(program: &[u8], icon: &RgbaImage) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut png = Vec::new();
    icon.write_to(&mut Cursor::new(&mut png), ImageFormat::Png)?;
    // The header of an ICO file with one picture of 256 pixels a side and 32 bits a pixel, which begins at byte 22.
    let header = [0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 1, 0, 32, 0];
    let ico = [&header[..], &(png.len() as u32).to_le_bytes(), &22_u32.to_le_bytes(), &png].concat();

    let mut program = editpe::Image::parse(program)?;
    let mut resources = program.resource_directory().cloned().unwrap_or_default();
    resources.remove_main_icon()?;
    resources.set_main_icon(&ico[..])?;
    program.set_resource_directory(resources)?;
    Ok(program.data().to_vec())
}

/// Another version of the program has other libraries. Its text has the same first and last lines as ours.
fn library_licences_in(program: &[u8]) -> Option<&[u8]> {
    let mut lines = LIBRARY_LICENCES.split_inclusive('\n').map(str::as_bytes);
    let (first, last) = (lines.next()?, lines.next_back()?);
    let text = &program[memmem::find(program, first)?..];
    Some(&text[..memmem::find(text, last)? + last.len()])
}
