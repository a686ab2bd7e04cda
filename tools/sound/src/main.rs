//! Synthesises all of farwalk's sound from the code in this package. See `docs/sound.md`.
//!
//! `cargo run -p farwalk-sound` writes everything. Given arguments, it writes only the sounds whose names
//! contain one of them.

mod ambience;
mod catalog;
mod effects;
mod file;
mod filter;
mod footsteps;
mod instruments;
mod loudness;
mod music;
mod reverb;
mod score;
mod seam;
mod signal;
#[cfg(test)]
mod tests;
mod track;

use std::process::ExitCode;

/// Errors are only printed, so any error type will do.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn run(words: &[String]) -> Result<()> {
    let sounds = catalog::all();
    if let Some(word) = words.iter().find(|&word| !sounds.iter().any(|sound| sound.name.contains(word))) {
        return Err(format!("no name contains `{word}`\nusage: farwalk-sound [PART_OF_A_NAME]...").into());
    }
    for sound in &sounds {
        if words.is_empty() || words.iter().any(|word| sound.name.contains(word)) {
            let bytes = sound.encode().map_err(|error| format!("{}: {error}", sound.name))?;
            let samples = file::decode(&bytes)?;
            file::save(&sound.name, &bytes)?;
            println!(
                "{:22} {:5.2} s {:6.1} LUFS, peak {:5.1} dBFS {:7} bytes",
                sound.name,
                signal::time(samples.len()),
                sound.measure(&samples),
                loudness::peak(&samples),
                bytes.len()
            );
        }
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
