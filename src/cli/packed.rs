//! How a copy of the program knows that it is a packed game, and which world it was packed with.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{Refusal, failed};

/// The name of the file that holds a [`Packed`]. It lies beside the program.
pub(super) const MANIFEST: &str = "packed-game.ron";

/// `pack` adds these bytes to the end of the program. No system loads them, and the bytes that a macOS
/// signature covers stay as they are.
pub(super) fn mark() -> &'static [u8] {
    // `pack` looks for them inside a program, to see that it knows the mark, so they must stay in one piece.
    std::hint::black_box(b"\nThis copy of farwalk belongs to a packed game.\n")
}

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
        let Ok(mut program) = std::env::current_exe() else { return Ok(None) };
        // On macOS, this is the link if the program was started through one.
        if program.is_symlink() {
            program = dunce::canonicalize(program)?;
        }
        let path = program.with_file_name(MANIFEST);
        if !path.exists() {
            let is_packed = is_marked(&program).unwrap_or(false);
            return if is_packed { Err(Refusal::PartedFromData(path)) } else { Ok(None) };
        }
        let bytes = fs::read(&path).map_err(|error| failed(&path, &error))?;
        let packed: Self = ron::de::from_bytes(&bytes).map_err(|error| failed(&path, &error))?;
        let world = path.with_file_name("").join(packed.world);
        if !world.is_dir() {
            return Err(Refusal::PartedFromData(world));
        }
        Ok(Some(Self { world, ..packed }))
    }
}

fn is_marked(program: &Path) -> io::Result<bool> {
    let (mut file, mut end) = (File::open(program)?, Vec::new());
    file.seek(SeekFrom::End(-(mark().len() as i64)))?;
    file.read_to_end(&mut end)?;
    Ok(end == mark())
}
