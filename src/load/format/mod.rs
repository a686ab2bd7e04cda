//! The RON files, field for field. `docs/format.md` describes them for designers.
//!
//! Released worlds must keep opening: a new field needs a default, and none may be renamed.

pub(super) mod art;
pub(super) mod conversation;
pub(super) mod map;
pub(super) mod story;
pub(super) mod world;

use crate::source::At;
pub(crate) use conversation::PlaceEntry;

/// An id or a path, as written.
pub(super) type Name = At<String>;

/// Red, green and blue in sRGB.
pub(super) use crate::world::Rgb;

fn one<T: From<u8>>() -> T {
    1.into()
}

fn yes() -> bool {
    true
}

fn one_cell() -> (u32, u32) {
    (1, 1)
}
