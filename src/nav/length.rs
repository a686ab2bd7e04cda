//! Lengths as integers, so that equal walks tie exactly and sums do not depend on their order.

use crate::iso::Ground;

/// A length, in units of which a straight step has [`STRAIGHT`].
pub(super) type Length = u64;

/// A step along `u` or `v`.
pub(super) const STRAIGHT: Length = 33_461;
/// A diagonal step. Its ratio to [`STRAIGHT`] is so near √2 that three million are out by 0.001.
const DIAGONAL: Length = 47_321;
/// Longer than any walk.
pub(super) const ENDLESS: Length = Length::MAX;

/// The length of a walk over open ground that goes so far along each axis.
pub(super) fn octile(along_u: u32, along_v: u32) -> Length {
    let (long, short) = (along_u.max(along_v), along_u.min(along_v));
    Length::from(long) * STRAIGHT + Length::from(short) * (DIAGONAL - STRAIGHT)
}

/// The length of the walk between two cells if nothing is in the way.
pub(super) fn between(a: Ground, b: Ground) -> Length {
    octile(a.u.abs_diff(b.u), a.v.abs_diff(b.v))
}

/// A length as people measure it, where a straight step is 1.
pub(super) fn in_steps(length: Length) -> f64 {
    length as f64 / STRAIGHT as f64
}
