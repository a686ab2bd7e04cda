//! Parsing RON so that values remember where they were written.
//!
//! `ron` has no spans, but it lends out a value's raw text, whose address tells its place in the
//! file. serde passes no context to `Deserialize`, so the file being parsed is a thread-local.

use std::{borrow::Cow, cell::RefCell, ops::Deref};

use ron::{error::Position, extensions::Extensions, value::RawValue};
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, Error},
};

use super::{Report, SourceId, Span, did_you_mean};
use crate::world::limits;

/// A value, and where it was written.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct At<T> {
    pub value: T,
    pub span: Span,
}

impl<T> Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// A list that leaves out and reports the items it cannot read, so that one run finds them all.
#[derive(Debug)]
pub(crate) struct Each<T>(pub Vec<T>);

impl<T> Default for Each<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

#[derive(Default)]
struct Parsing {
    source: SourceId,
    address: usize,
    /// Reading item by item is several times slower, so it waits for a first error.
    item_by_item: bool,
    errors: Vec<(Span, ron::Error)>,
    skipped: Vec<String>,
}

thread_local! {
    static PARSING: RefCell<Parsing> = RefCell::default();
}

/// What an outer value fails with when an inner one has recorded the real error.
const RECORDED: &str = "(recorded)";

/// Parses a whole file. The text of each list item that had to be left out is added to `skipped`.
pub(crate) fn parse_ron<T: DeserializeOwned>(
    report: &mut Report,
    source: SourceId,
    skipped: &mut Vec<String>,
) -> Option<T> {
    let text = with_forward_slashes(report.text(source));
    let attempt = |item_by_item| {
        PARSING.set(Parsing { source, address: text.as_ptr().addr(), item_by_item, ..Parsing::default() });
        parse(&text)
    };
    let parsed = attempt(false).or_else(|| attempt(true));
    let parsing = PARSING.take();
    skipped.extend(parsing.skipped);
    for (span, error) in parsing.errors {
        let (message, help) = explain(&error);
        let help = stray_character(report.text(source), span).or(help);
        report.error_with_help(span, message, help);
    }
    parsed
}

/// To RON, `"maps\new.ron"` holds a newline. In a string that ends as a file's name does, a
/// backslash is taken as Windows means it. The text keeps its length, and so its spans.
fn with_forward_slashes(text: &str) -> Cow<'_, str> {
    const ENDINGS: [&str; 6] = ["ron", "tmx", "png", "ttf", "otf", "ttc"];
    if !text.contains('\\') {
        return text.into();
    }
    let pieces = text.split_inclusive('"').map(|piece| {
        let ending =
            piece.strip_suffix('"').and_then(|piece| piece.rsplit_once('.')).map(|(_, ending)| ending);
        let is_path =
            ending.is_some_and(|ending| ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending)));
        if is_path && !piece.contains("\\u{") { Cow::Owned(piece.replace('\\', "/")) } else { piece.into() }
    });
    pieces.collect::<String>().into()
}

/// Parses a part of the current file, and records any error.
fn parse<T: DeserializeOwned>(text: &str) -> Option<T> {
    let options = ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        // ron counts each level of brackets twice.
        .with_recursion_limit(2 * limits::NESTING);
    let error = match options.from_str(text) {
        Ok(value) => return Some(value),
        Err(error) => error,
    };
    if error.code != ron::Error::Message(RECORDED.into()) {
        let end = offset(text, error.span.end);
        let bytes = match &error.code {
            ron::Error::NoSuchStructField { .. } | ron::Error::NoSuchEnumVariant { .. } => {
                offset(text, error.span.start).min(end)..end
            }
            _ => end..end,
        };
        let span = span_of(text).part(bytes);
        PARSING.with_borrow_mut(|parsing| parsing.errors.push((span, error.code)));
    }
    None
}

fn span_of(text: &str) -> Span {
    PARSING.with_borrow(|parsing| {
        let start = text.as_ptr().addr().saturating_sub(parsing.address);
        parsing.source.span(start..start + text.len())
    })
}

fn offset(text: &str, position: Position) -> usize {
    let line: usize = text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
    line + text[line..].chars().take(position.col.saturating_sub(1)).map(char::len_utf8).sum::<usize>()
}

fn explain(error: &ron::Error) -> (String, Option<String>) {
    let unknown = |what, found: &str, expected: &[&str]| {
        let help = did_you_mean(found, expected.iter().copied());
        (
            format!("unknown {what} `{found}`"),
            help.or_else(|| Some(format!("expected one of: {}", expected.join(", ")))),
        )
    };
    match error {
        ron::Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
        ron::Error::NoSuchEnumVariant { expected, found, .. } => unknown("word", found, expected),
        ron::Error::MissingStructField { field, .. } => (format!("the field `{field}` is missing"), None),
        ron::Error::DuplicateStructField { field, .. } => {
            (format!("the field `{field}` is given twice"), None)
        }
        ron::Error::ExpectedNamedStructLike(_) => ("expected an opening `(`".into(), None),
        ron::Error::ExceededRecursionLimit => {
            (format!("brackets are nested deeper than the limit of {}", limits::NESTING), None)
        }
        ron::Error::ExpectedComma => {
            ("expected a comma".into(), Some("it may be missing from the end of the line above".into()))
        }
        other => {
            let message = other.to_string();
            let mut letters = message.chars();
            (letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect(), None)
        }
    }
}

/// Names what the eye would miss where parsing stopped: nothing at all, or a look-alike such as `，`.
fn stray_character(text: &str, span: Span) -> Option<String> {
    if text.trim().is_empty() {
        return Some("the file is empty".into());
    }
    let stray = text.get(span.start()..)?.chars().next()?;
    let is_stray = !stray.is_ascii_graphic() && !stray.is_ascii_whitespace() && !stray.is_alphanumeric();
    is_stray.then(|| {
        format!("{stray:?} (U+{:04X}) is not RON's punctuation, which is plain ASCII", u32::from(stray))
    })
}

fn raw_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<&'de str, D::Error> {
    Ok(<&RawValue>::deserialize(deserializer)?.trim().get_ron())
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for At<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = raw_text(deserializer)?;
        Ok(Self { value: parse(text).ok_or_else(|| Error::custom(RECORDED))?, span: span_of(text) })
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Each<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !PARSING.with_borrow(|parsing| parsing.item_by_item) {
            return Vec::deserialize(deserializer).map(Self);
        }
        let items = Vec::<&RawValue>::deserialize(deserializer)?.into_iter().filter_map(|raw| {
            let item = parse(raw.trim().get_ron());
            if item.is_none() {
                PARSING.with_borrow_mut(|parsing| parsing.skipped.push(raw.get_ron().to_owned()));
            }
            item
        });
        Ok(Self(items.collect()))
    }
}
