//! From the bytes that an editor saved to text.

use encoding_rs::{Encoding, GBK, UTF_8};

/// Bytes that are not text in an encoding that farwalk reads.
#[derive(Debug, thiserror::Error)]
#[error("this file {problem}; save it as UTF-8")]
pub(crate) struct NotText {
    problem: &'static str,
    /// The text before the first byte at fault.
    pub readable: String,
}

/// Reads UTF-8, or UTF-16 that begins with a byte order mark. Lines end in `\n` afterwards.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let bytes = &bytes[mark..];
    let refuse = |problem| {
        let readable = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        Err(NotText { problem, readable: readable.split('\0').next().unwrap_or_default().to_owned() })
    };
    let strictly =
        |encoding: &'static Encoding| encoding.decode_without_bom_handling_and_without_replacement(bytes);
    if encoding == UTF_8 && bytes.iter().take(4).any(|&byte| byte == 0) {
        return refuse("looks like UTF-16 or UTF-32 with no byte order mark");
    }
    match strictly(encoding) {
        Some(text) => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
        None if encoding != UTF_8 => refuse("is damaged UTF-16"),
        None if strictly(GBK).is_some() => {
            refuse("is not UTF-8: it looks like GBK, or another legacy code page")
        }
        None => refuse("is not UTF-8: it may be in Windows-1252, or another legacy code page"),
    }
}
