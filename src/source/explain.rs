//! Turns the RON parser's errors into messages that name the cause in a designer's words.

use std::ops::Range;

use ron::Error;

use super::{
    did_you_mean,
    tokens::{Kind, is_word_letter, tokens},
};
use crate::limits;

/// How each goal, stage direction and shape of an attack is written.
const VARIANT_EXAMPLES: &[&str] = &[
    r#"Talk("character")"#,
    r#"Use("object")"#,
    r#"Defeat("monster", 3)"#,
    r#"Gather("item", 3)"#,
    r#"Reach(scene: "scene")"#,
    r#"Escort(who: "character", scene: "scene")"#,
    r#"Look("scene", (3, 4))"#,
    r#"Walk("character", "scene", (3, 4))"#,
    "Wait(1.5)",
    r#"Sound("bell")"#,
    r#"Caption(4.0, "Some words.")"#,
    "Zoom(1.5)",
    r#"Picture("picture")"#,
    r#"Hold("hero", "item")"#,
    r#"Pose("hero", "bow")"#,
    r#"Expression("hero", "sad")"#,
    r#"Float(item: "item", scene: "scene", from: (3, 4), to: (9, 4), seconds: 5.0)"#,
    "Charge(5)",
    "Cone(2)",
    "Bolt(1)",
    "Sweep(2)",
    r#"If(requires: ["flag"], say: [("hero", "Some words.")])"#,
    r#"Deliver(item: "item", count: 3, to: "character")"#,
];

/// What is wrong in a piece of text, and where.
pub(super) struct Explanation {
    pub bytes: Range<usize>,
    pub message: String,
    pub help: Option<String>,
    /// Whether a value of one kind stands where another belongs, such as text in place of a list.
    pub is_wrong_shape: bool,
}

impl Explanation {
    fn new(bytes: Range<usize>, message: impl Into<String>) -> Self {
        Self { bytes, message: message.into(), help: None, is_wrong_shape: false }
    }

    fn with_help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }
}

/// Finds the first string that lacks a quote. The parser only notices later, where the next quote ends the
/// string.
pub(super) fn unclosed_quote(text: &str) -> Option<Explanation> {
    let mut tokens = tokens(text).peekable();
    while let Some(token) = tokens.next() {
        let runs_on = tokens.peek().is_some_and(|next| {
            let touches_word = next.kind == Kind::Word && next.start == token.range().end;
            ![",", ":", ")", "]", "}"].contains(&next.text) && (touches_word || token.text.contains('\n'))
        });
        if token.kind == Kind::UnclosedString || (token.kind == Kind::String && runs_on) {
            let help = r#"text needs a `"` at each end; write a quote inside it as `\"`"#.to_owned();
            return Some(Explanation::new(token.range(), "this line has an unclosed quote").with_help(help));
        }
    }
    None
}

/// Explains `error`, which the parser found at `bytes` of the value `text`.
/// `accepts` tells whether the parser takes another number in place of the one at the given bytes.
pub(super) fn explain(
    text: &str,
    bytes: Range<usize>,
    error: &Error,
    accepts: impl Fn(Range<usize>, i64) -> bool,
) -> Explanation {
    let at = bytes.end;
    if let Some(explanation) = wrong_field(bytes, error)
        .or_else(|| look_alike(text, at))
        .or_else(|| wrong_number(text, at, error, accepts))
    {
        return explanation;
    }
    let first_word = &text[word_around(text, 0)];
    let is_this_variant = |example: &&&str| example.split('(').next() == Some(first_word);
    if let Some(example) = VARIANT_EXAMPLES.iter().find(is_this_variant) {
        return Explanation::new(0..text.len(), format!("`{first_word}` is written as `{example}`"));
    }
    let help = match error {
        _ if text.trim().is_empty() => Some("the file is empty"),
        Error::ExpectedComma => Some("it may be missing from the end of the line above"),
        Error::InvalidEscape(_) => Some(r"write `\\` for a backslash, and `\n` for a new line"),
        _ => None,
    };
    let is_wrong_shape = matches!(
        error,
        Error::ExpectedArray
            | Error::ExpectedString
            | Error::ExpectedStructLike
            | Error::ExpectedStructLikeEnd
            | Error::ExpectedNamedStructLike(_)
            | Error::ExpectedDifferentLength { .. }
            | Error::InvalidValueForType { .. }
    );
    Explanation { is_wrong_shape, ..Explanation::new(at..at, describe(error)) }
        .with_help(help.map(str::to_owned))
}

/// Explains a field or word that is unknown, missing or repeated.
fn wrong_field(bytes: Range<usize>, error: &Error) -> Option<Explanation> {
    let end = bytes.end..bytes.end;
    let unknown = |what, found: &str, expected: &[&str]| {
        let help = did_you_mean(found, expected.iter().copied())
            .unwrap_or_else(|| format!("expected one of: {}", expected.join(", ")));
        Explanation::new(bytes, format!("unknown {what} `{found}`")).with_help(help)
    };
    Some(match error {
        Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
        Error::NoSuchEnumVariant { expected, found, .. } => unknown("word", found, expected),
        Error::MissingStructField { field, .. } => {
            Explanation::new(end, format!("the field `{field}` is missing"))
        }
        Error::DuplicateStructField { field, .. } => {
            Explanation::new(end, format!("the field `{field}` is given twice"))
        }
        _ => return None,
    })
}

/// Explains a character that looks like punctuation, such as `，` or `“`.
fn look_alike(text: &str, at: usize) -> Option<Explanation> {
    let letter =
        text[at..].chars().next().filter(|letter| !letter.is_ascii() && !letter.is_alphanumeric())?;
    let message =
        format!("{letter:?} (U+{:04X}) is not RON's punctuation, which is plain ASCII", u32::from(letter));
    Some(Explanation::new(at..at + letter.len_utf8(), message))
}

fn wrong_number(
    text: &str,
    at: usize,
    error: &Error,
    accepts: impl Fn(Range<usize>, i64) -> bool,
) -> Option<Explanation> {
    let bytes = word_around(text, at);
    let number = &text[bytes.clone()];
    let is_digits = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    if *error == Error::IntegerOutOfBounds {
        // The parser does not say what the bound is, so find it by trying the bound of each integer type.
        let bounds = [u32::MAX.into(), i32::MAX.into(), u16::MAX.into(), i16::MAX.into(), u8::MAX.into()];
        let message = if !number.starts_with('-') {
            let most = bounds.into_iter().find(|&bound| accepts(bytes.clone(), bound))?;
            format!("`{number}` is too large: the limit here is {most}")
        } else if accepts(bytes.clone(), -1) {
            format!("`{number}` is too far below zero")
        } else {
            "this number cannot be negative".to_owned()
        };
        return Some(Explanation::new(bytes, message));
    }
    // The parser stops inside a number only when it wanted a whole one.
    let is_inside = bytes.start < at && at < bytes.end;
    if number.parse::<f64>().is_ok() && (is_inside || matches!(error, Error::InvalidIntegerDigit { .. })) {
        let is_whole = is_digits(number.trim_start_matches('-'));
        if !is_whole {
            return Some(Explanation::new(bytes, format!("expected a whole number, not `{number}`")));
        }
    }
    let before = text[..bytes.start].strip_suffix(',').filter(|_| is_digits(number))?;
    let whole = word_around(before, before.len());
    // In `(1,2,3)` the commas separate numbers.
    if !is_digits(before[whole.clone()].trim_start_matches('-')) || before[..whole.start].ends_with(',') {
        return None;
    }
    let help = format!("write `{}.{number}`", &before[whole.clone()]);
    let message = "a number needs a decimal point, not a comma";
    Some(Explanation::new(whole.start..bytes.end, message).with_help(help))
}

/// The name or number that touches the byte `at`.
fn word_around(text: &str, at: usize) -> Range<usize> {
    let start = text[..at].trim_end_matches(is_word_letter).len();
    start..text.len() - text[at..].trim_start_matches(is_word_letter).len()
}

fn describe(error: &Error) -> String {
    let expected = match error {
        Error::ExpectedComma => "a comma",
        Error::ExpectedInteger | Error::InvalidIntegerDigit { .. } => "a whole number",
        Error::ExpectedFloat => "a number",
        Error::ExpectedBoolean => "`true` or `false`",
        Error::ExpectedString => "text in double quotes",
        Error::ExpectedChar => "one character in single quotes",
        Error::ExpectedArray => "a list in `[` and `]`",
        Error::ExpectedNamedStructLike(_)
        | Error::ExpectedStructLike
        | Error::ExpectedDifferentStructName { .. } => "an opening `(`",
        Error::ExpectedStructLikeEnd | Error::ExpectedOptionEnd => "a closing `)`",
        Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) | Error::InvalidIdentifier(_) => {
            "the name of a field, or a word with no quotes"
        }
        Error::ExpectedMapColon => "a colon",
        Error::ExpectedRawValue | Error::ExpectedUnit => "a value",
        Error::Eof => return "the file ends too early: a value or a closing bracket is missing".into(),
        Error::TrailingCharacters => return "unexpected text after the end of the value".into(),
        Error::UnexpectedChar(letter) => return format!("unexpected {letter:?}"),
        Error::InvalidEscape(_) => return "this `\\` does not begin a valid escape".into(),
        Error::ExceededRecursionLimit => {
            return format!("brackets are nested deeper than the limit of {}", limits::NESTING);
        }
        Error::ExpectedDifferentLength { expected, found } => {
            // `expected` is serde's description, such as "a tuple of size 2".
            let count = expected.split(' ').find(|word| word.parse::<usize>().is_ok()).unwrap_or("more");
            return format!("expected {count} values in these brackets, and found {found}");
        }
        Error::InvalidValueForType { expected, .. } => {
            // serde describes a type that has no description of its own by its Rust name.
            let is_rust_name =
                ["struct ", "enum ", "tuple ", "variant "].iter().any(|word| expected.contains(word));
            if is_rust_name { "another kind of value" } else { expected }
        }
        other => {
            let message = other.to_string();
            let mut letters = message.chars();
            return letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect();
        }
    };
    format!("expected {expected}")
}
