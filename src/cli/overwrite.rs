//! Decides whether a command may write to the file that it was given.
//!
//! A command may replace a file of the same kind that a command wrote, unless the world uses that file. What a file
//! holds decides this, so a player's saves and settings are safe wherever they lie and whatever they are called.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use super::{Refusal, failed, refuse};
use crate::{limits, save::Snapshot, source::Report};

/// Tells a save that a command wrote from a player's. The game drops this comment when it saves.
const SAVE_SIGNATURE: &str = "// Written by a farwalk command, which may overwrite it.";

/// Tells a picture that a command wrote from a designer's.
const PICTURE_SIGNATURE: &str = "farwalk, which may overwrite this picture";

/// What a command writes.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Picture,
    Save,
}

pub(super) struct OverwriteGuard<'a> {
    world_files: &'a BTreeSet<PathBuf>,
}

impl<'a> OverwriteGuard<'a> {
    /// `report` is from loading the world.
    pub fn new(report: &'a Report) -> Self {
        Self { world_files: &report.paths }
    }

    /// Refuses unless `path` may be written to. Ask before any slow work, and again if time has passed.
    pub fn permit(&self, path: &Path, kind: Kind) -> Result<(), Refusal> {
        match self.objection(path, kind).map_err(|error| failed(path, &error))? {
            Some(objection) => Err(refuse(format!("{} {objection}; choose another name", path.display()))),
            None => Ok(()),
        }
    }

    /// Writes a save, and marks it as a command's, so that a command may replace it.
    pub fn write_save(&self, path: &Path, game: &Snapshot) -> Result<(), Refusal> {
        // A game may have been saved there since the command began.
        self.permit(path, Kind::Save)?;
        game.write(path).map_err(refuse)?;
        if !path.is_file() {
            return Ok(());
        }
        let file = fs::OpenOptions::new().append(true).open(path);
        file.and_then(|mut file| writeln!(file, "{SAVE_SIGNATURE}")).map_err(|error| failed(path, &error))
    }

    /// Writes a PNG file, and marks it as a command's.
    pub fn write_picture(&self, path: &Path, picture: &image::RgbImage) -> Result<(), Refusal> {
        self.permit(path, Kind::Picture)?;
        let write = || {
            let mut encoder =
                png::Encoder::new(io::BufWriter::new(File::create(path)?), picture.width(), picture.height());
            encoder.set_color(png::ColorType::Rgb);
            encoder.set_compression(png::Compression::Fast);
            encoder.add_text_chunk("Software".into(), PICTURE_SIGNATURE.into())?;
            let mut writer = encoder.write_header()?;
            writer.write_image_data(picture)?;
            writer.finish()
        };
        write().map_err(|error| failed(path, &error))
    }

    fn objection(&self, path: &Path, kind: Kind) -> io::Result<Option<&'static str>> {
        // A device or a pipe has nothing to lose.
        if !path.is_file() {
            return Ok(path.is_dir().then_some("is a folder"));
        }
        let is_same = |own: &PathBuf| own.is_file() && same_file::is_same_file(own, path).unwrap_or(false);
        if self.world_files.iter().any(is_same) {
            return Ok(Some("is one of the world's own files"));
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(limits::TEXT_BYTES).read_to_end(&mut bytes)?;
        // Scripts make an empty file to reserve its name. The game's lock files are empty too.
        if bytes.is_empty() && path.extension().is_none_or(|extension| extension != "lock") {
            return Ok(None);
        }
        Ok(match kind {
            Kind::Picture => {
                let picture = png::Decoder::new(io::Cursor::new(bytes)).read_info();
                let is_signed = picture.is_ok_and(|it| {
                    it.info().uncompressed_latin1_text.iter().any(|it| it.text == PICTURE_SIGNATURE)
                });
                (!is_signed).then_some("exists, and is not a picture that a command wrote")
            }
            Kind::Save => (!bytes.trim_ascii_end().ends_with(SAVE_SIGNATURE.as_bytes()))
                .then_some("exists, and is not a save that a command wrote, so it may be a player's"),
        })
    }
}
