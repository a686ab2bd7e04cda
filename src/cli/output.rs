//! Standard output and standard error, written so that a closed pipe does not end the command.

use std::{
    fmt::Display,
    io::{self, ErrorKind, Write},
    time::{Duration, Instant},
};

use anstream::{AutoStream, ColorChoice, stream::RawStream};

use crate::source::printable;

/// Standard output. Once its reader has closed it, as `head` does, it discards what is written, so
/// that the command still runs to its end and exits with its real status.
pub(super) struct Output(Option<AutoStream<io::StdoutLock<'static>>>);

impl Output {
    pub fn new() -> Self {
        Self(Some(AutoStream::always(io::stdout().lock())))
    }

    pub fn is_closed(&self) -> bool {
        self.0.is_none()
    }

    fn attempt(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        match self.0.as_mut().map_or(Ok(()), |out| write(out)) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.0 = None,
            result => result?,
        }
        Ok(())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|out| out.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|out| out.flush())
    }
}

/// Says every two seconds that a long command is still at work.
pub(super) struct Heartbeat(Instant);

impl Heartbeat {
    pub fn new() -> Self {
        Self(Instant::now())
    }

    pub fn show(&mut self, line: impl Display) {
        if self.0.elapsed() >= Duration::from_secs(2) {
            print_error(line);
            self.0 = Instant::now();
        }
    }
}

/// Writes one line to standard error, with its control characters escaped.
pub(super) fn print_error(line: impl Display) {
    print_raw_error(printable(&line.to_string()));
}

/// Writes text that is already safe for a terminal. Unlike `eprintln!`, it does not panic if
/// standard error is closed.
pub(super) fn print_raw_error(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub(super) fn wants_colour(stream: &impl RawStream) -> bool {
    AutoStream::choice(stream) != ColorChoice::Never
}
