//! Renders all of farwalk's art from the models in this package. See `docs/art.md`.
//!
//! `cargo run -p farwalk-art` renders everything. Given arguments, it renders only the ids that contain one
//! of them. The contact sheet's id is `contact-sheet`.

#![allow(clippy::unreadable_literal, reason = "colours read best as 0xRRGGBB")]
#![allow(clippy::wildcard_imports, reason = "models use most of the palette")]

mod catalog;
mod contact_sheet;
mod design;
mod error;
mod figures;
mod file;
mod ground;
mod icons;
mod model;
mod noise;
mod picture;
mod projection;
mod props;
mod render;
mod repeats;
mod stills;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use rayon::prelude::*;

use catalog::Catalog;
use design::Design;
use error::Result;
use file::Packing;

const CONTACT_SHEET: &str = "contact-sheet";

/// Returns the catalog entry of each design. A design is rendered if its id contains one of `names` or is
/// missing from `old`. Otherwise its entry is copied from `old`.
fn refresh<D: Design>(designs: &[D], old: &[D::Entry], names: &[String]) -> Result<Vec<D::Entry>> {
    let entry = |design: &D| match old.iter().find(|entry| D::id_of(entry) == design.id()) {
        Some(entry) if !names.iter().any(|name| design.id().contains(name)) => Ok(entry.clone()),
        _ => design.render(&art_folder()),
    };
    designs.par_iter().with_max_len(1).map(entry).collect()
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn art_folder() -> PathBuf {
    in_repository("assets/art")
}

fn run(names: &[String]) -> Result<()> {
    let (props, figures) = (props::all(), figures::all());
    let ids: Vec<_> = (ground::ALL.iter().map(Design::id))
        .chain(props.iter().map(Design::id))
        .chain(figures.iter().map(Design::id))
        .chain(icons::ALL.iter().map(Design::id))
        .chain(stills::ALL.iter().map(Design::id))
        .chain([CONTACT_SHEET])
        .collect();
    if let Some(name) = names.iter().find(|&name| !ids.iter().any(|id| id.contains(name))) {
        return Err(format!("no id contains `{name}`\nusage: farwalk-art [PART_OF_AN_ID]...").into());
    }
    let old = if names.is_empty() { Catalog::default() } else { Catalog::load(&art_folder())? };
    let catalog = Catalog {
        scale: projection::SCALE,
        terrains: refresh(ground::ALL, &old.terrains, names)?,
        props: refresh(&props, &old.props, names)?,
        figures: refresh(&figures, &old.figures, names)?,
        icons: refresh(icons::ALL, &old.icons, names)?,
        pictures: refresh(stills::ALL, &old.pictures, names)?,
    };
    catalog.save(&art_folder())?;
    if names.is_empty() || names.iter().any(|name| CONTACT_SHEET.contains(name)) {
        let sheet = contact_sheet::render(&catalog, &art_folder())?;
        file::save(
            &sheet,
            Packing { colours: 200, slack: 10.0 },
            &in_repository("docs/images/contact-sheet.png"),
        )?;
    }
    Ok(())
}

fn main() -> ExitCode {
    match run(&std::env::args().skip(1).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
