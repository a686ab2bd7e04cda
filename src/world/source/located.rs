//! Parses RON, and records where each value was written.
//!
//! `ron` has no spans, but it can return a value's raw text as a slice of the file. The slice's address
//! gives its position. serde passes no context to `Deserialize`, so the parser's state is a thread-local.

use std::{borrow::Cow, cell::RefCell, ops::Deref};

use ron::{error::Position, extensions::Extensions, value::RawValue};
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, Error},
};

use super::{
    Report, SourceId, Span, did_you_mean,
    tokens::{Kind, tokens},
};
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

/// A list that reports each bad item and keeps the good ones, so that one run finds every error.
#[derive(Debug)]
pub(crate) struct Each<T>(pub Vec<T>);

impl<T> Default for Each<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

#[derive(Default)]
struct ParserState {
    source: SourceId,
    /// The address of the file's first byte.
    address: usize,
    /// Parsing lists item by item is several times slower, so it is done only for a file that has an error.
    item_by_item: bool,
    errors: Vec<(Span, ron::Error)>,
    skipped: Vec<String>,
}

thread_local! {
    static STATE: RefCell<ParserState> = RefCell::default();
}

/// The error that a value returns when a value inside it has already recorded the real error.
const ALREADY_RECORDED: &str = "(recorded)";

/// Parses a whole file. The text of each list item that had to be left out is added to `skipped`.
pub(crate) fn parse_ron<T: DeserializeOwned>(
    report: &mut Report,
    source: SourceId,
    skipped: &mut Vec<String>,
) -> Option<T> {
    let text = with_forward_slashes(report.text(source));
    let attempt = |item_by_item| {
        STATE.set(ParserState {
            source,
            address: text.as_ptr().addr(),
            item_by_item,
            ..ParserState::default()
        });
        parse(&text)
    };
    let parsed = attempt(false).or_else(|| attempt(true));
    let state = STATE.take();
    skipped.extend(state.skipped);
    for (span, error) in state.errors {
        let (message, help) = explain(&error);
        let help = stray_character(report.text(source), span).or(help);
        report.error_with_help(span, message, help);
    }
    parsed
}

/// The fields whose values are paths, or lists of paths.
const PATH_FIELDS: [&str; 6] = ["art", "font", "image", "map", "portrait", "story"];

/// Replaces `\` with `/` in paths, because RON would read the `\n` of `"maps\new.ron"` as a newline.
/// The text keeps its length, so spans stay correct.
fn with_forward_slashes(text: &str) -> Cow<'_, str> {
    let mut mended = Cow::Borrowed(text);
    if text.contains('\\') {
        for token in tokens(text).filter(|token| token.kind == Kind::String) {
            let is_path = token.field.is_some_and(|field| PATH_FIELDS.contains(&field));
            if is_path && !token.text.contains("\\u{") {
                mended.to_mut().replace_range(token.range(), &token.text.replace('\\', "/"));
            }
        }
    }
    mended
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
    if error.code != ron::Error::Message(ALREADY_RECORDED.into()) {
        let end = offset(text, error.span.end);
        let bytes = match &error.code {
            ron::Error::NoSuchStructField { .. } | ron::Error::NoSuchEnumVariant { .. } => {
                offset(text, error.span.start).min(end)..end
            }
            _ => end..end,
        };
        let span = span_of(text).part(bytes);
        STATE.with_borrow_mut(|state| state.errors.push((span, error.code)));
    }
    None
}

fn span_of(text: &str) -> Span {
    STATE.with_borrow(|state| {
        let start = text.as_ptr().addr().saturating_sub(state.address);
        state.source.span(start..start + text.len())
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

/// Help for two causes that are hard to see: an empty file, and a look-alike character such as `，`.
fn stray_character(text: &str, span: Span) -> Option<String> {
    if text.trim().is_empty() {
        return Some("the file is empty".into());
    }
    let stray = text.get(span.range().start..)?.chars().next()?;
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
        Ok(Self { value: parse(text).ok_or_else(|| Error::custom(ALREADY_RECORDED))?, span: span_of(text) })
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Each<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !STATE.with_borrow(|state| state.item_by_item) {
            return Vec::deserialize(deserializer).map(Self);
        }
        let items = Vec::<&RawValue>::deserialize(deserializer)?.into_iter().filter_map(|raw| {
            let item = parse(raw.trim().get_ron());
            if item.is_none() {
                STATE.with_borrow_mut(|state| state.skipped.push(raw.get_ron().to_owned()));
            }
            item
        });
        Ok(Self(items.collect()))
    }
}
