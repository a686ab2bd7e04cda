//! The `farwalk` program.

// On Windows this makes it a program with no console of its own, so a double-click opens only the game.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    // Commands print to the terminal that started them. After a double-click there is none.
    #[cfg(windows)]
    let _ = winsafe::AttachConsole(winsafe::PidParent::Parent);
    farwalk::run()
}
