//! Reading a world's files, and saying what is wrong in them and where.

mod file;
mod located;
mod report;
mod text;

pub(crate) use file::{FileRef, ReadError};
pub(crate) use located::{At, Each, parse_ron};
pub(crate) use report::{Report, SourceId, Span, did_you_mean};
pub(crate) use text::decode;
