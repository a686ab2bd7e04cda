//! A game that is started with a double-click on Windows has no terminal for its errors. So the program starts
//! a second copy of itself to play, and reads that copy's errors. This also sees a crash in a driver, which no
//! panic hook would.

use std::{
    fs,
    io::{self, Read, Seek},
    path::Path,
    process::{Command, Stdio},
};

/// How much of the errors the message shows.
const MOST_LETTERS: usize = 700;

/// Plays in a second copy and returns its status, or returns `None` if this copy should play.
#[cfg(windows)]
pub(super) fn supervise(data_folder: Option<&Path>) -> Option<std::process::ExitCode> {
    use std::{env, os::windows::io::AsRawHandle};

    use winsafe::{HWND, co::MB, prelude::Handle};

    if !io::stderr().as_raw_handle().is_null() {
        return None;
    }
    let program = env::current_exe().ok()?;
    let packed_id = super::Packed::beside_program().ok().flatten().map(|packed| packed.id);
    let folder =
        data_folder.map(Path::to_owned).or(crate::save::DataFolder::of_platform(packed_id.as_deref()));
    let mut game = Command::new(&program);
    let Some(message) = run(game.args(env::args_os().skip(1)), &folder.unwrap_or_else(env::temp_dir)).ok()?
    else {
        return Some(std::process::ExitCode::SUCCESS);
    };
    let title = program.file_stem().unwrap_or_default().to_string_lossy();
    _ = HWND::NULL.MessageBox(&message, &title, MB::ICONERROR | MB::SETFOREGROUND);
    Some(std::process::ExitCode::from(2))
}

/// Runs the game to its end. If it fails, this writes its errors to a log in `folder`, and returns what to tell the player.
fn run(game: &mut Command, folder: &Path) -> io::Result<Option<String>> {
    let mut errors = tempfile::tempfile()?;
    let status = game.stdin(Stdio::null()).stdout(Stdio::null()).stderr(errors.try_clone()?).status()?;
    if status.success() {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    // The game has run, so the player is told of its failure even if its errors cannot be read.
    _ = errors.rewind().and_then(|()| errors.read_to_end(&mut bytes));
    let errors = String::from_utf8_lossy(&bytes);
    let errors = anstream::adapter::strip_str(&errors).to_string();

    let (path, log) =
        (folder.join("crash.log"), format!("farwalk {}, {status}\n{errors}", env!("CARGO_PKG_VERSION")));
    let footer = match fs::create_dir_all(folder).and_then(|()| fs::write(&path, log)) {
        Ok(()) => format!("The details are in {}", path.display()),
        Err(error) => format!("{} could not be written: {error}", path.display()),
    };
    // Warnings may come before the error that ended the game.
    let start = ["error:", "thread '"].iter().filter_map(|word| errors.find(word)).min().unwrap_or(0);
    let reason: String = errors[start..].chars().take(MOST_LETTERS).collect();
    Ok(Some(format!("The game has stopped ({status}).\n\n{}\n\n{footer}", reason.trim())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_program_that_fails_leaves_a_log_and_a_message() {
        let folder = tempfile::tempdir().unwrap();
        let log = folder.path().join("data").join("crash.log");
        let start = |flag| {
            run(Command::new(std::env::current_exe().unwrap()).arg(flag), log.parent().unwrap()).unwrap()
        };
        assert!(start("--list").is_none() && !log.exists());
        let message = start("--no-such-flag").unwrap();
        assert!(message.contains("no-such-flag") && message.contains(log.to_str().unwrap()), "{message}");
        assert!(fs::read_to_string(log).unwrap().contains("no-such-flag"));
    }
}
