//! Converts bytes to text when a file is read, and makes text safe to print on a terminal.

/// A file whose bytes are not valid text.
#[derive(Debug, thiserror::Error)]
#[error("this file is not valid UTF-8; save it as UTF-8")]
pub(crate) struct NotText {
    /// The text before the first invalid byte.
    pub readable: String,
}

/// Decodes UTF-8, or UTF-16 that begins with a byte order mark. Every line ending becomes `\n`.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
    if is_malformed {
        text.truncate(text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default());
        return Err(NotText { readable: text });
    }
    Ok(text)
}

/// Writes each control character as an escape such as `\u{1b}`, so that a terminal shows it and does not obey
/// it.
pub(crate) fn printable(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() {
            escaped.extend(letter.escape_debug());
        } else {
            escaped.push(letter);
        }
    }
    escaped
}

/// A CRC of some texts. Unlike std's hashes, it stays the same from one release to the next.
pub(crate) fn checksum<'a>(texts: impl IntoIterator<Item = &'a str>) -> u32 {
    let mut crc = flate2::Crc::new();
    texts.into_iter().for_each(|text| crc.update(text.as_bytes()));
    crc.sum()
}
