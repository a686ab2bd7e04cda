//! The file that tells a copy of the program which world it was packed with.

use std::{fs, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::{Refusal, refuse};

/// The file's name. It lies beside the program.
pub(super) const MANIFEST: &str = "packed-game.ron";

#[derive(Serialize, Deserialize)]
pub(super) struct Packed {
    /// The world's folder. In the file it is relative to the program.
    pub world: PathBuf,
    /// Names the folder of the game's settings and saves.
    pub id: String,
}

impl Packed {
    /// The world that this program was packed with, if any.
    pub fn beside_program() -> Result<Option<Self>, Refusal> {
        let path = std::env::current_exe().map(|program| program.with_file_name(MANIFEST));
        let Some(path) = path.ok().filter(|path| path.exists()) else { return Ok(None) };
        let damaged = |error: &dyn std::error::Error| refuse(format!("{}: {error}", path.display()));
        let bytes = fs::read(&path).map_err(|error| damaged(&error))?;
        let packed: Self = ron::de::from_bytes(&bytes).map_err(|error| damaged(&error))?;
        Ok(Some(Self { world: path.with_file_name("").join(packed.world), ..packed }))
    }
}
