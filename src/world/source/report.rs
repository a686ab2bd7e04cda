//! The errors and warnings of a world, each with the place in a file that it is about.

use std::{
    collections::{BTreeSet, HashMap},
    fmt::{self, Write},
    path::PathBuf,
};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::{FileRef, ReadError, SourceId, Span, decode, did_you_mean, printable, span::Source};
use crate::world::limits;

/// How many problems are listed. Any more are only counted.
const MOST_LISTED: usize = 500;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Problem {
    is_warning: bool,
    span: Option<Span>,
    message: String,
    help: Option<String>,
}

/// Reads a world's files and collects what is wrong with them.
#[derive(Debug, Default)]
pub(crate) struct Report {
    sources: Vec<Source>,
    /// The files read so far, by [`FileRef::key`], so that each is read once. `None` if it was not text.
    known: HashMap<String, Option<SourceId>>,
    /// A set, because a map that several scenes share reports its problems once for each scene.
    problems: BTreeSet<Problem>,
    unlisted_errors: usize,
    unlisted_warnings: usize,
    /// Every path on disk that loading tried to read, including the missing ones.
    pub paths: BTreeSet<PathBuf>,
}

impl Report {
    pub fn error(&mut self, span: Span, message: impl Into<String>) {
        self.add(false, Some(span), message.into(), None);
    }

    pub fn error_with_help(
        &mut self,
        span: Span,
        message: impl Into<String>,
        help: impl Into<Option<String>>,
    ) {
        self.add(false, Some(span), message.into(), help.into());
    }

    pub fn warn(&mut self, span: Span, message: impl Into<String>, help: impl Into<Option<String>>) {
        self.add(true, Some(span), message.into(), help.into());
    }

    fn add(&mut self, is_warning: bool, span: Option<Span>, message: String, help: Option<String>) {
        // Errors have a higher cap, so that many warnings cannot push them off the list.
        if self.problems.len() < MOST_LISTED * if is_warning { 1 } else { 2 } {
            self.problems.insert(Problem {
                is_warning,
                span,
                message: printable(&message),
                help: help.as_deref().map(printable),
            });
        } else if is_warning {
            self.unlisted_warnings += 1;
        } else {
            self.unlisted_errors += 1;
        }
    }

    /// Returns true if further problems will only be counted, so their help text can be skipped.
    pub fn is_full(&self) -> bool {
        self.problems.len() >= 2 * MOST_LISTED
    }

    pub fn errors(&self) -> usize {
        self.problems.iter().filter(|problem| !problem.is_warning).count() + self.unlisted_errors
    }

    pub fn warnings(&self) -> usize {
        self.problems.iter().filter(|problem| problem.is_warning).count() + self.unlisted_warnings
    }

    /// Reads `file`. A failure is reported at `asked_at`, the line that names the file.
    pub fn read_bytes<'a>(
        &mut self,
        file: &'a FileRef,
        limit: u64,
        asked_at: Option<Span>,
    ) -> Option<std::borrow::Cow<'a, [u8]>> {
        self.paths.extend(file.disk_path().map(PathBuf::from));
        let result = file.read(limit);
        if let Err(error) = &result {
            let name = file.path().file_name().unwrap_or_default().to_string_lossy();
            let help = (matches!(error, ReadError::Missing) && !self.is_full())
                .then(|| did_you_mean(&name, file.neighbours().iter().map(String::as_str)));
            self.add(false, asked_at, format!("{file} {error}"), help.flatten());
        }
        result.ok()
    }

    /// Reads `file` as text, and keeps it for excerpts.
    pub fn read_text(&mut self, file: &FileRef, asked_at: Option<Span>) -> Option<SourceId> {
        if let Some(&known) = self.known.get(&file.key()) {
            return known;
        }
        let source = match decode(&self.read_bytes(file, limits::TEXT_BYTES, asked_at)?) {
            Ok(text) => Some(self.keep(file, text)),
            Err(error) => {
                let (message, end) = (error.to_string(), error.readable.len());
                let source = self.keep(file, error.readable + "\u{fffd}");
                self.error(source.span(end..end), message);
                None
            }
        };
        self.known.insert(file.key(), source);
        source
    }

    fn keep(&mut self, file: &FileRef, text: String) -> SourceId {
        self.sources.push(Source::new(file.to_string(), text));
        SourceId(self.sources.len() as u32 - 1)
    }

    pub fn text(&self, source: SourceId) -> &str {
        &self.sources[source.0 as usize].text
    }

    /// `FILE:LINE`.
    pub fn location(&self, span: Span) -> String {
        let source = &self.sources[span.source.0 as usize];
        format!("{}:{}", source.name, source.line(span))
    }

    /// One line for each error, for places with little room.
    pub fn error_lines(&self) -> impl Iterator<Item = String> {
        self.problems.iter().filter(|problem| !problem.is_warning).map(|problem| {
            let place = problem.span.map(|span| self.location(span) + ": ").unwrap_or_default();
            let help = problem.help.as_ref().map(|help| format!(" ({help})")).unwrap_or_default();
            format!("{place}{}{help}", problem.message)
        })
    }

    /// Every problem with its excerpt, errors first.
    pub fn render(&self, in_colour: bool) -> String {
        let renderer = if in_colour { Renderer::styled() } else { Renderer::plain() };
        let mut out = String::new();
        for problem in &self.problems {
            let level = if problem.is_warning { Level::WARNING } else { Level::ERROR };
            let snippet = problem.span.map(|span| {
                let source = &self.sources[span.source.0 as usize];
                let excerpt = source.excerpt(span);
                Snippet::source(excerpt.text)
                    .path(&source.name)
                    .line_start(source.line(span))
                    .annotation(AnnotationKind::Primary.span(excerpt.marked))
            });
            let help = problem.help.iter().map(|help| Level::HELP.message(help));
            let group = level.primary_title(&problem.message).elements(snippet).elements(help);
            let _ = writeln!(out, "{}\n", renderer.render(&[group]));
        }
        let unlisted = self.unlisted_errors + self.unlisted_warnings;
        if unlisted > 0 {
            let _ = writeln!(out, "... and {unlisted} more\n");
        }
        out
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.render(false).trim_end())
    }
}
