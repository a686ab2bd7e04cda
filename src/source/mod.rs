//! Reads a world's files, and reports what is wrong in them with file and line.

mod explain;
mod file;
mod located;
mod report;
mod shapes;
mod sound;
mod span;
mod suggest;
#[cfg(test)]
mod tests;
mod text;
mod tokens;

pub(crate) use file::{FileRef, ReadError, without_dots};
pub(crate) use located::{At, Each, has_field, parse_either, parse_ron};
pub(crate) use report::Report;
pub(crate) use sound::{SoundError, SoundReader, verify_sound};
pub(crate) use span::{SourceId, Span};
pub(crate) use suggest::did_you_mean;
pub(crate) use text::{checksum, decode, printable};
pub(crate) use tokens::repeated_key;
