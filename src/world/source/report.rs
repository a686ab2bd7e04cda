//! The errors and warnings of a world, each with the place in a file that it is about.

use std::{
    collections::{BTreeSet, HashMap},
    fmt::{self, Write},
    ops::Range,
    path::PathBuf,
};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::{FileRef, ReadError, decode};
use crate::world::limits;

/// More problems than anyone reads. The rest are only counted.
const MOST_LISTED: usize = 500;

/// A text file that a [`Report`] has read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SourceId(u32);

/// A stretch of a text file, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    source: SourceId,
    start: u32,
    end: u32,
}

impl SourceId {
    pub fn span(self, bytes: Range<usize>) -> Span {
        Span { source: self, start: bytes.start as u32, end: bytes.end as u32 }
    }
}

impl Span {
    pub(super) fn start(self) -> usize {
        self.start as usize
    }

    /// A part of this span, counted from its start.
    pub fn part(self, bytes: Range<usize>) -> Self {
        let offset = |byte: usize| (self.start + byte as u32).min(self.end);
        Self { start: offset(bytes.start), end: offset(bytes.end), ..self }
    }
}

#[derive(Debug)]
struct Source {
    name: String,
    text: String,
}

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
    /// Each file that proved to be text, or not, by [`FileRef::key`]. Many maps may share one tileset.
    known: HashMap<String, Option<SourceId>>,
    /// A set, since a map that several scenes share is checked once for each.
    problems: BTreeSet<Problem>,
    unlisted_errors: usize,
    unlisted_warnings: usize,
    /// Every path on disk that was asked for, whether it was there or not.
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
        // Errors get room of their own, so that a flood of warnings cannot hide them.
        if self.problems.len() < MOST_LISTED * if is_warning { 1 } else { 2 } {
            self.problems.insert(Problem { is_warning, span, message, help });
        } else if is_warning {
            self.unlisted_warnings += 1;
        } else {
            self.unlisted_errors += 1;
        }
    }

    /// Whether further problems would only be counted, so that no advice need be worked out.
    pub fn is_full(&self) -> bool {
        self.problems.len() >= 2 * MOST_LISTED
    }

    pub fn errors(&self) -> usize {
        self.problems.iter().filter(|problem| !problem.is_warning).count() + self.unlisted_errors
    }

    pub fn warnings(&self) -> usize {
        self.problems.iter().filter(|problem| problem.is_warning).count() + self.unlisted_warnings
    }

    /// Reads `file`, or reports why not at the place that asked for it.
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
        self.sources.push(Source { name: file.to_string(), text });
        SourceId(self.sources.len() as u32 - 1)
    }

    pub fn text(&self, source: SourceId) -> &str {
        &self.sources[source.0 as usize].text
    }

    /// `FILE:LINE`.
    pub fn location(&self, span: Span) -> String {
        let source = &self.sources[span.source.0 as usize];
        format!("{}:{}", source.name, Excerpt::new(&source.text, span).line)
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
                let excerpt = Excerpt::new(&source.text, span);
                Snippet::source(excerpt.text)
                    .path(&source.name)
                    .line_start(excerpt.line)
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

/// The line on which a span begins.
struct Excerpt<'a> {
    line: usize,
    text: &'a str,
    marked: Range<usize>,
}

impl<'a> Excerpt<'a> {
    /// Bytes shown either side of the span's start, since a whole file may be one line.
    const REACH: usize = 5000;

    fn new(text: &'a str, span: Span) -> Self {
        let start = text.floor_char_boundary((span.start as usize).min(text.trim_end().len()));
        let (before, after) = text.split_at(start);
        let from = before.rfind('\n').map_or(0, |newline| newline + 1);
        let from = from.max(text.floor_char_boundary(start.saturating_sub(Self::REACH)));
        let to = text.floor_char_boundary(start + after.find('\n').unwrap_or(after.len()).min(Self::REACH));
        let end = text.floor_char_boundary((span.end as usize).clamp(start, to));
        Self {
            line: 1 + before.matches('\n').count(),
            text: &text[from..to],
            marked: start - from..end - from,
        }
    }
}

/// Suggests the one of `known` that `wrong` is most likely a slip for.
pub(crate) fn did_you_mean<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    const LONGEST_SLIP: usize = 200;
    let wrong = wrong.to_lowercase();
    let allowed = (wrong.chars().count() / 3).max(1);
    let (distance, nearest) = known
        .into_iter()
        .filter(|name| name.len().max(wrong.len()) <= LONGEST_SLIP)
        .map(|name| {
            let name_lower = name.to_lowercase();
            // `pine` for `pine_1` is a likely slip too, however much was left off.
            let cap = if wrong.len() > 2 && name_lower.starts_with(&wrong) { allowed } else { usize::MAX };
            (strsim::osa_distance(&wrong, &name_lower).min(cap), name)
        })
        .min()?;
    (distance <= allowed).then(|| format!("did you mean `{nearest}`?"))
}
