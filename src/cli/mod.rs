//! The command line: one file a command.

mod check;
#[cfg(all(feature = "game", any(windows, test)))]
mod double_click;
mod journey;
mod links;
mod new;
mod output;
#[cfg(feature = "game")]
mod overwrite;
#[cfg(feature = "game")]
mod pack;
mod packed;
#[cfg(feature = "game")]
mod play;
#[cfg(feature = "game")]
mod playtest;
mod prove;
mod route;
#[cfg(feature = "game")]
mod route_picture;
#[cfg(feature = "game")]
mod screenshot;
mod story_graph;
mod text;
#[cfg(feature = "game")]
mod walk;

use std::{
    fmt::Display,
    io,
    path::{Path, PathBuf},
    process::ExitCode,
};

use crate::{load::Loaded, source::Report, world::GameWorld};
use clap::{Parser, Subcommand};
use output::{Output, print_error, print_raw_error, wants_colour};
use packed::Packed;

/// An isometric game in which one click walks the hero across any number of maps.
///
/// With no command, it plays.
#[derive(Parser)]
#[command(
    version,
    after_help = "\
A place is SCENE:X,Y, such as village:12,30.

Exit status: 0 done; 1 no route, errors found, a quest stuck or a dead end; 2 bad arguments, or a world or save that cannot be loaded; 3 prove gave up; 130 Ctrl+C."
)]
struct Arguments {
    /// The folder that holds world.ron [default: the built-in world]
    #[arg(long, global = true, value_name = "DIR")]
    world: Option<PathBuf>,
    #[cfg(feature = "game")]
    #[command(flatten)]
    play: play::Options,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Write a small, commented world to start from; nothing is ever overwritten
    New(new::Options),
    /// List every error and warning in a world, each with its file and line
    Check,
    /// Look for a dead end in every order of play, and for what no order reaches
    Prove(prove::Options),
    /// Print the link table: every portal, and where it leads
    Links(links::Options),
    /// Write the world's text as a gettext PO file, keeping the translations that the file has
    Text(text::Options),
    /// Plan a journey and print its legs
    Route(route::Options),
    /// Walk a journey with the game's own systems and no window, and report what happened
    #[cfg(feature = "game")]
    Walk(journey::Options),
    /// Play every quest to its end with no window, or say where the story is stuck
    #[cfg(feature = "game")]
    Playtest(playtest::Options),
    /// Write one frame from the game's own renderer
    #[cfg(feature = "game")]
    Screenshot(screenshot::Options),
    /// Check a world, and write it as a game that runs with a double-click
    #[cfg(feature = "game")]
    Pack(pack::Options),
}

/// The exit status of a command that ran to its end.
#[derive(Clone, Copy)]
struct Outcome(u8);

impl Outcome {
    const DONE: Self = Self(0);
    /// `prove` gave up.
    const UNKNOWN: Self = Self(3);

    /// Failure is no route, errors found, a quest stuck, or a dead end.
    fn from_success(succeeded: bool) -> Self {
        Self(u8::from(!succeeded))
    }
}

/// Why a command could not run.
#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("error: {0}")]
    Because(String),
    /// The report of a world that cannot be loaded, ready for a terminal.
    #[error("{0}")]
    BadWorld(String),
    /// A packed program cannot find this file or folder of its game. The message is for a player.
    #[error(
        "error: this program cannot find the game's data ({} is missing). Keep it in the folder that it came \
        in; if that is a zip, unpack all of it first.",
        .0.display()
    )]
    PartedFromData(PathBuf),
    #[error("error: {0}")]
    Io(#[from] io::Error),
}

fn refuse(reason: impl Display) -> Refusal {
    Refusal::Because(reason.to_string())
}

/// The refusal for a file that could not be read or written.
fn failed(path: &Path, error: &impl Display) -> Refusal {
    refuse(format!("{}: {error}", path.display()))
}

type CommandResult = Result<Outcome, Refusal>;

/// Runs the `farwalk` program with this process's arguments.
pub fn run() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        // The message repeats the arguments, which may hold control characters.
        Err(error) if error.use_stderr() => {
            error.to_string().lines().for_each(print_error);
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    #[cfg(all(feature = "game", windows))]
    if arguments.command.is_none()
        && let Some(status) = double_click::supervise(arguments.play.data_dir.as_deref())
    {
        return status;
    }
    match run_command(&arguments) {
        Ok(Outcome(status)) => return ExitCode::from(status),
        Err(Refusal::BadWorld(report)) => print_raw_error(report),
        // Someone who double-clicks the program sees no terminal. On Windows, `double_click` tells him.
        #[cfg(all(feature = "game", not(windows)))]
        Err(refusal @ Refusal::PartedFromData(_)) if arguments.command.is_none() => {
            print_error(&refusal);
            crate::game::show_message(refusal.to_string().replacen("error: this", "This", 1));
        }
        Err(refusal) => print_error(refusal),
    }
    ExitCode::from(2)
}

fn run_command(arguments: &Arguments) -> CommandResult {
    let packed = if arguments.world.is_none() { Packed::beside_program()? } else { None };
    let folder = arguments.world.as_deref().or(packed.as_ref().map(|packed| packed.world.as_path()));
    let world = || usable(Loaded::from_folder(folder));
    #[cfg(feature = "game")]
    if arguments.command.is_some() && arguments.play.has_place_or_size() {
        print_error("warning: --at and --size are ignored before a command; write them after it");
    }
    match &arguments.command {
        Some(Command::New(options)) => new::run(options),
        Some(Command::Check) => check::run(Loaded::from_folder(folder)),
        Some(Command::Prove(options)) => prove::run(Loaded::from_folder(folder), options),
        Some(Command::Links(options)) => links::run(&world()?, options),
        Some(Command::Text(options)) => text::run(folder, options),
        Some(Command::Route(options)) => route::run(Loaded::from_folder(folder), options),
        #[cfg(feature = "game")]
        Some(Command::Walk(options)) => walk::run(world()?, options),
        #[cfg(feature = "game")]
        Some(Command::Playtest(options)) => playtest::run(Loaded::from_folder(folder), options),
        #[cfg(feature = "game")]
        Some(Command::Screenshot(options)) => screenshot::run(Loaded::from_folder(folder), options),
        #[cfg(feature = "game")]
        Some(Command::Pack(options)) => pack::run(folder, options),
        #[cfg(feature = "game")]
        None => play::run(folder, packed.as_ref(), &arguments.play),
        #[cfg(not(feature = "game"))]
        None => Err(refuse("this farwalk was built without the `game` feature, so it cannot play")),
    }
}

fn usable(loaded: Loaded) -> Result<GameWorld, Refusal> {
    usable_with_report(loaded).map(|(world, _)| world)
}

/// The world, and the report that knows the file and line of each of its parts.
fn usable_with_report(Loaded { world, report }: Loaded) -> Result<(GameWorld, Report), Refusal> {
    if let Some(first_try) = &report.first_try {
        first_try.error_lines().for_each(|line| print_error(format!("warning: {line}")));
        print_error(
            "warning: so the lists, classes and empty values in the Tiled maps are left out; run `check`",
        );
    }
    match world {
        Some(world) if report.errors() == 0 => Ok((world, report)),
        _ => Err(bad_files(&report)),
    }
}

fn bad_files(report: &Report) -> Refusal {
    Refusal::BadWorld(report.render(wants_colour(&io::stderr())).trim_end().into())
}

/// "1 portal", "2 portals".
fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Reads `WIDTHxHEIGHT`.
#[cfg(feature = "game")]
fn parse_size(text: &str) -> Result<glam::UVec2, String> {
    let most = crate::limits::IMAGE_SIDE;
    let pixels = |text: &str| text.parse().ok().filter(|pixels| (1..=most).contains(pixels));
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([pixels(width)?, pixels(height)?].into()));
    size.ok_or_else(|| format!("write WIDTHxHEIGHT, such as 1280x720, each from 1 to {most}"))
}
