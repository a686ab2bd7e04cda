//! The `farwalk` program.

fn main() -> std::process::ExitCode {
    farwalk::run()
}
