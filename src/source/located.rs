//! Parses RON, and records where each value was written.
//!
//! `ron` has no spans, but it can return a value's raw text as a slice of the file. The slice's address
//! gives its position. serde passes no context to `Deserialize`, so the parser's state is a thread-local.

use std::{
    borrow::Cow,
    cell::RefCell,
    ops::{Deref, Range},
};

use ron::{error::Position, extensions::Extensions, value::RawValue};
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, Error},
};

use super::{
    Report, SourceId, Span,
    explain::{Explanation, explain, unclosed_quote},
    shapes::show_right_shapes,
    tokens::{Kind, tokens},
};
use crate::limits;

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
    errors: Vec<(Span, Explanation)>,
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
    let mut state = STATE.take();
    skipped.extend(state.skipped);
    // After an unclosed quote, strings are read as syntax and syntax as strings, so the parser's own errors
    // would mislead.
    if let Some(quote) = parsed.is_none().then(|| unclosed_quote(&text)).flatten() {
        state.errors = vec![(source.span(quote.bytes.clone()), quote)];
    }
    show_right_shapes(&text, &mut state.errors);
    for (span, Explanation { message, help, .. }) in state.errors {
        report.error_with_help(span, message, help);
    }
    parsed
}

/// The fields whose values are paths, or lists of paths.
const PATH_FIELDS: &[&str] = &[
    "art",
    "credit_files",
    "expressions",
    "files",
    "font",
    "icon",
    "image",
    "interface",
    "map",
    "map_picture",
    "picture",
    "portrait",
    "story",
    "translations",
];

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
    let (bytes, error) = match try_parse(text) {
        Ok(value) => return Some(value),
        Err(error) => error,
    };
    if error != ron::Error::Message(ALREADY_RECORDED.into()) {
        let explanation = explain(text, bytes, &error, |bytes, number| accepts::<T>(text, bytes, number));
        let span = span_of(text).part(explanation.bytes.clone());
        STATE.with_borrow_mut(|state| state.errors.push((span, explanation)));
    }
    None
}

fn try_parse<T: DeserializeOwned>(text: &str) -> Result<T, (Range<usize>, ron::Error)> {
    let options = ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        // ron counts each level of brackets twice.
        .with_recursion_limit(2 * limits::NESTING);
    options.from_str(text).map_err(|error| {
        let end = offset(text, error.span.end);
        (offset(text, error.span.start).min(end)..end, error.code)
    })
}

/// Returns true if `number` is within the bounds of the integer at `bytes` of `text`. Nothing is recorded.
fn accepts<T: DeserializeOwned>(text: &str, bytes: Range<usize>, number: i64) -> bool {
    let changed = format!("{}{number}", &text[..bytes.start]);
    let number_end = changed.len();
    let saved = STATE.take();
    STATE.set(ParserState { item_by_item: saved.item_by_item, ..ParserState::default() });
    let error = try_parse::<T>(&(changed + &text[bytes.end..])).err();
    STATE.set(saved);
    error.is_none_or(|(found, error)| error != ron::Error::IntegerOutOfBounds || found.end > number_end)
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

/// Reads a value that has two forms: as an `A` if its text passes `is_first`, and otherwise as a `B`.
pub(crate) fn parse_either<'de, D: Deserializer<'de>, A: DeserializeOwned, B: DeserializeOwned, T>(
    deserializer: D,
    is_first: impl FnOnce(&str) -> bool,
    first: impl FnOnce(A) -> T,
    second: impl FnOnce(B) -> T,
) -> Result<T, D::Error> {
    let text = raw_text(deserializer)?;
    let value = if is_first(text) { parse(text).map(first) } else { parse(text).map(second) };
    value.ok_or_else(|| Error::custom(ALREADY_RECORDED))
}

/// Whether a value's text has a field with this name.
pub(crate) fn has_field(text: &str, name: &str) -> bool {
    tokens(text).any(|token| token.field == Some(name))
}
