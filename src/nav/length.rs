//! Lengths as integers, so that equal paths tie exactly and a sum does not depend on its order.

use crate::{
    iso::Ground,
    world::{CellCost, NORMAL_COST},
};

/// How far a path goes, ignoring what its cells cost. A straight step is [`STRAIGHT`].
pub(super) type Distance = u64;

/// How long a path is, costs included: each step's [`Distance`] times the sum of its two cells' costs.
pub(super) type Length = u64;

/// The distance of a step along `u` or `v`.
pub(super) const STRAIGHT: Distance = 33_461;
/// The distance of a diagonal step. Three million of them are out by 0.001 of a step.
pub(super) const DIAGONAL: Distance = 47_321;
/// The length of one unit of distance on ground of normal cost.
pub(super) const LENGTH_PER_DISTANCE: Length = 2 * NORMAL_COST as Length;
/// Greater than any length or distance.
pub(super) const INFINITE: u64 = u64::MAX;

/// The distance over open ground to a cell that is so many cells away along each axis.
pub(super) fn octile(along_u: u32, along_v: u32) -> Distance {
    let (long, short) = (along_u.max(along_v), along_u.min(along_v));
    Distance::from(long) * STRAIGHT + Distance::from(short) * (DIAGONAL - STRAIGHT)
}

/// The distance between two cells over open ground.
pub(super) fn between(a: Ground, b: Ground) -> Distance {
    octile(a.u.abs_diff(b.u), a.v.abs_diff(b.v))
}

/// The length of going `distance` from a cell of one cost to a cell of another.
pub(super) fn weighted(distance: Distance, from: CellCost, to: CellCost) -> Length {
    distance * Length::from(from + to)
}

/// Converts a length to the unit that people see, in which a straight step on plain floor is 1.
pub(super) fn to_steps(length: Length) -> f64 {
    length as f64 / (STRAIGHT * LENGTH_PER_DISTANCE) as f64
}

/// The inverse of [`to_steps`].
pub(super) fn from_steps(steps: f64) -> Length {
    (steps * (STRAIGHT * LENGTH_PER_DISTANCE) as f64).round() as Length
}
