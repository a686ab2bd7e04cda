//! Splits RON text into tokens. Unlike the parser, this works on text that has mistakes in it.

use std::ops::Range;

use rustc_hash::FxHashSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Text in double quotes, with the quotes.
    String,
    /// A string that is still open at the end of the file.
    UnclosedString,
    /// A name or a number.
    Word,
    /// Punctuation, or a character in single quotes.
    Other,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// The byte at which it starts.
    pub start: usize,
    /// The last field name before this token, unless a `)` came after that name.
    pub field: Option<&'a str>,
}

impl Token<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// The tokens of `text`, without its spaces and comments.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let (mut rest, mut field, mut last_word) = (text, None, None);
    std::iter::from_fn(move || {
        rest = skip_spaces_and_comments(rest);
        let (kind, length) = first_token(rest)?;
        let token = Token { kind, text: &rest[..length], start: text.len() - rest.len(), field };
        match token.text {
            ":" => field = last_word.or(field),
            ")" => field = None,
            _ => {}
        }
        last_word = (kind == Kind::Word).then_some(token.text);
        rest = &rest[length..];
        Some(token)
    })
}

/// Finds a string that is used twice as a key in `text`, such as `"en"` in `{"en": "a", "en": "b"}`.
pub(crate) fn repeated_key(text: &str) -> Option<&str> {
    let (mut seen, mut previous) = (FxHashSet::default(), "");
    tokens(text).find_map(|token| {
        let key = std::mem::replace(&mut previous, token.text);
        (token.text == ":" && !seen.insert(key)).then_some(key)
    })
}

/// Returns true if `letter` can be part of a name or a number.
pub(super) fn is_word_letter(letter: char) -> bool {
    letter.is_alphanumeric() || "_.+-".contains(letter)
}

fn skip_spaces_and_comments(mut text: &str) -> &str {
    // Block comments nest.
    let mut depth = 0_usize;
    loop {
        text = text.trim_start();
        (depth, text) = match text.get(..2) {
            Some("/*") => (depth + 1, &text[2..]),
            Some("*/") if depth > 0 => (depth - 1, &text[2..]),
            _ if depth > 0 && !text.is_empty() => (depth, &text[text.ceil_char_boundary(1)..]),
            Some("//") => (0, text.split_once('\n').map_or("", |(_, next_line)| next_line)),
            _ => return text,
        };
    }
}

/// The kind and length in bytes of the token that `text` starts with.
fn first_token(text: &str) -> Option<(Kind, usize)> {
    let string =
        |length: Option<usize>| length.map_or((Kind::UnclosedString, text.len()), |end| (Kind::String, end));
    let after_hashes = text.strip_prefix('r').map(|rest| rest.trim_start_matches('#'));
    Some(match (text.chars().next()?, after_hashes.and_then(|rest| rest.strip_prefix('"'))) {
        // A raw string, such as r#"..."#.
        (_, Some(contents)) => {
            let opening = text.len() - contents.len();
            let closing = format!("\"{}", &text[1..opening - 1]);
            string(contents.find(&closing).map(|end| opening + end + closing.len()))
        }
        ('"', _) => string(quoted_length(text, b'"')),
        ('\'', _) => (Kind::Other, quoted_length(text, b'\'').unwrap_or(1)),
        (letter, _) if is_word_letter(letter) => {
            (Kind::Word, text.find(|letter| !is_word_letter(letter)).unwrap_or(text.len()))
        }
        (letter, _) => (Kind::Other, letter.len_utf8()),
    })
}

/// The length up to and including the `quote` that closes the one at the start of `text`.
fn quoted_length(text: &str, quote: u8) -> Option<usize> {
    let mut bytes = text.bytes().enumerate().skip(1);
    while let Some((index, byte)) = bytes.next() {
        if byte == quote {
            return Some(index + 1);
        } else if byte == b'\\' {
            bytes.next();
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_in_comments_characters_and_raw_strings_do_not_start_a_string() {
        let text = r##"(a: "x\"y", /* " /* 村 */ " */ b: {'"': r#"z"\"#}, // "
            c: [(d: -1.5), "w"])"##;
        let strings: Vec<_> = tokens(text)
            .filter(|token| token.kind == Kind::String)
            .map(|token| (token.field, token.text))
            .collect();
        assert_eq!(strings, [(Some("a"), r#""x\"y""#), (Some("b"), r##"r#"z"\"#"##), (None, r#""w""#)]);
    }
}
