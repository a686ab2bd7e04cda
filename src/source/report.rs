//! The errors and warnings of a world, each with the place in a file that it is about.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    fmt::{self, Write},
    path::PathBuf,
};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::{
    FileRef, ReadError, SourceId, Span, checksum, decode, printable, span::Source, suggest::Suggester,
};
use crate::limits;

/// How many errors are listed, and how many warnings. Any more are only counted.
const MOST_LISTED: usize = 500;
/// How many further places of a repeated warning are named.
const MOST_REPEATS_NAMED: usize = 10;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Problem {
    message: String,
    help: Option<String>,
}

impl Problem {
    fn new(message: &str, help: Option<String>) -> Self {
        Self { message: printable(message), help: help.map(|help| printable(&help)) }
    }
}

/// Reads a world's files and collects what is wrong with them.
#[derive(Debug, Default)]
pub(crate) struct Report {
    sources: Vec<Source>,
    /// The files read so far, by [`FileRef::key`], so that each is read once. `None` if it was not text.
    known: HashMap<String, Option<SourceId>>,
    /// A set, because a map that several scenes share reports its problems once for each scene.
    errors: BTreeSet<(Option<Span>, Problem)>,
    /// Each warning, with every place that it is about.
    warnings: BTreeMap<Problem, BTreeSet<Span>>,
    /// Errors that only `check` reports. See [`Self::tolerate`].
    tolerated: Vec<(Span, String, Option<String>)>,
    suggester: Suggester,
    unlisted_errors: usize,
    unlisted_warnings: usize,
    /// Every path on disk that loading tried to read, including the missing ones.
    pub paths: BTreeSet<PathBuf>,
    /// Whether a Tiled map has a property that release 2 did not read: a list, a class or an empty value.
    pub has_newer_properties: bool,
    /// The report of a first try, which read those properties and failed. This try leaves them out.
    pub first_try: Option<Box<Self>>,
}

impl Report {
    pub fn error(&mut self, span: Span, message: impl Into<String>) {
        self.add_error(Some(span), &message.into(), None);
    }

    pub fn error_with_help(
        &mut self,
        span: Span,
        message: impl Into<String>,
        help: impl Into<Option<String>>,
    ) {
        self.add_error(Some(span), &message.into(), help.into());
    }

    fn add_error(&mut self, span: Option<Span>, message: &str, help: Option<String>) {
        if self.is_full() {
            self.unlisted_errors += 1;
        } else {
            self.errors.insert((span, Problem::new(message, help)));
        }
    }

    /// Adds a warning. Warnings with the same message and help are shown once, with a count.
    pub fn warn(&mut self, span: Span, message: impl Into<String>, help: impl Into<Option<String>>) {
        let problem = Problem::new(&message.into(), help.into());
        if self.warnings.len() < MOST_LISTED || self.warnings.contains_key(&problem) {
            self.warnings.entry(problem).or_default().insert(span);
        } else {
            self.unlisted_warnings += 1;
        }
    }

    /// Records an error that does not stop the world from loading, because released worlds may have it.
    pub fn tolerate(&mut self, span: Span, message: String, help: &str) {
        self.tolerated.push((span, message, Some(help.to_owned())));
    }

    /// Turns everything given to [`Self::tolerate`] into an ordinary error.
    pub fn report_tolerated(&mut self) {
        for (span, message, help) in std::mem::take(&mut self.tolerated) {
            self.error_with_help(span, message, help);
        }
    }

    /// "Did you mean ...?" for a misspelt name. After very many names, it stops suggesting.
    pub fn suggest<'a>(&mut self, wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
        self.suggester.suggest(wrong, known)
    }

    /// Returns true if further errors will only be counted, so their help text can be skipped.
    pub fn is_full(&self) -> bool {
        self.errors.len() >= MOST_LISTED
    }

    pub fn errors(&self) -> usize {
        self.errors.len() + self.unlisted_errors
    }

    /// A repeated warning counts once.
    pub fn warnings(&self) -> usize {
        self.warnings.len() + self.unlisted_warnings
    }

    /// Reads `file`. A failure is reported at `asked_at`, the line that names the file.
    pub fn read_bytes<'a>(
        &mut self,
        file: &'a FileRef,
        limit: u64,
        asked_at: Option<Span>,
    ) -> Option<std::borrow::Cow<'a, [u8]>> {
        self.paths.extend(file.disk_path().map(PathBuf::from));
        file.read(limit).map_err(|error| self.read_failed(file, &error, asked_at)).ok()
    }

    /// Reports that `file` could not be read.
    pub fn read_failed(&mut self, file: &FileRef, error: &ReadError, asked_at: Option<Span>) {
        let name = file.path().file_name().unwrap_or_default().to_string_lossy();
        let help = (matches!(error, ReadError::Missing) && !self.is_full())
            .then(|| self.suggest(&name, file.neighbours().iter().map(String::as_str)));
        self.add_error(asked_at, &format!("{file} {error}"), help.flatten());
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

    /// A checksum of every text that has been read.
    pub fn checksum(&self) -> u32 {
        checksum(self.sources.iter().map(|source| source.text.as_str()))
    }

    /// `FILE:LINE`.
    pub fn location(&self, span: Span) -> String {
        let source = &self.sources[span.source.0 as usize];
        format!("{}:{}", source.name, source.line(span))
    }

    /// One line for each error, for places with little room.
    pub fn error_lines(&self) -> impl Iterator<Item = String> {
        self.errors.iter().map(|(span, problem)| {
            let place = span.map(|span| self.location(span) + ": ").unwrap_or_default();
            let help = problem.help.as_ref().map(|help| format!(" ({help})")).unwrap_or_default();
            format!("{place}{}{help}", problem.message)
        })
    }

    /// Every problem with its excerpt, errors first.
    pub fn render(&self, in_colour: bool) -> String {
        let renderer = if in_colour { Renderer::styled() } else { Renderer::plain() };
        let mut out = String::new();
        let mut write = |level: Level, problem: &Problem, span: Option<Span>, note: Option<String>| {
            let snippet = span.map(|span| {
                let source = &self.sources[span.source.0 as usize];
                let excerpt = source.excerpt(span);
                Snippet::source(excerpt.text)
                    .path(&source.name)
                    .line_start(source.line(span))
                    .annotation(AnnotationKind::Primary.span(excerpt.marked))
            });
            let help = problem.help.iter().map(|help| Level::HELP.message(help));
            let note = note.map(|note| Level::NOTE.message(note));
            let group = level.primary_title(&problem.message).elements(snippet).elements(help).elements(note);
            let _ = writeln!(out, "{}\n", renderer.render(&[group]));
        };
        for (span, problem) in &self.errors {
            write(Level::ERROR, problem, *span, None);
        }
        let mut warnings: Vec<_> = self.warnings.iter().collect();
        warnings.sort_by_key(|(_, spans)| spans.first());
        for (problem, spans) in warnings {
            write(Level::WARNING, problem, spans.first().copied(), self.repeats(spans));
        }
        let unlisted = self.unlisted_errors + self.unlisted_warnings;
        if unlisted > 0 {
            let _ = writeln!(out, "... and {unlisted} more\n");
        }
        out
    }

    /// The count and the further places of a warning that is about more than one.
    fn repeats(&self, spans: &BTreeSet<Span>) -> Option<String> {
        let mut places: Vec<_> =
            spans.iter().skip(1).take(MOST_REPEATS_NAMED).map(|&span| self.location(span)).collect();
        places.dedup();
        let more = if spans.len() > 1 + MOST_REPEATS_NAMED { ", ..." } else { "" };
        (spans.len() > 1)
            .then(|| format!("{} times in all; also at {}{more}", spans.len(), places.join(", ")))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.render(false).trim_end())
    }
}
