//! Tests on a pair of boxes: whether and where they overlap on screen, and which is behind.

use std::{cmp::Ordering, iter::once};

use glam::{Vec2, Vec3A};

use crate::iso::{Bounds, CELL_SIZE};

/// Lengths that differ by no more than this many cells count as equal. It is a sixteenth of a pixel,
/// and four times the spacing of `f32` at 8,000 cells from the origin.
pub(super) const TOLERANCE: f32 = 1.0 / 512.0;

/// Coordinates are clamped to this many cells, so that all arithmetic on them stays finite.
const MAX_COORDINATE: f32 = 1e6;

/// The weight of vertical penetration in a tie-break, relative to horizontal. It multiplies for boxes side by
/// side, and divides for stacked boxes. As a result, tree crowns are ordered by their position on the ground
/// and drawn over every trunk that they intersect, which keeps a forest free of cycles.
const HEIGHT_BIAS: f32 = 4.0;

/// A moving box's fat AABB extends far enough for this many repeats of its last step.
const LOOKAHEAD_STEPS: f32 = 32.0;
/// The upper limit on that extension, in cells.
const MAX_LOOKAHEAD: f32 = 1.5;

/// The fat AABB's margin on every side, in cells. It allows for rounding and small changes of direction.
const FAT_MARGIN: f32 = 0.1;

/// An axis-aligned bounding box that is finite and has some thickness on every axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Aabb {
    min: Vec3A,
    max: Vec3A,
}

impl Aabb {
    pub(super) fn new(bounds: Bounds) -> Self {
        let [a, b] = [bounds.min, bounds.max].map(Vec3A::from).map(|corner| {
            Vec3A::select(corner.is_nan_mask(), Vec3A::ZERO, corner)
                .clamp(Vec3A::splat(-MAX_COORDINATE), Vec3A::splat(MAX_COORDINATE))
        });
        let padding = (TOLERANCE - (a - b).abs()).max(Vec3A::ZERO) / 2.0;
        Self { min: a.min(b) - padding, max: a.max(b) + padding }
    }

    /// Returns the fat AABB for a box that has just moved here from `previous`: the box extended in its
    /// direction of travel, plus a margin.
    pub(super) fn fattened(self, previous: Self) -> Self {
        let ahead = ((self.min - previous.min) * LOOKAHEAD_STEPS).clamp_length_max(MAX_LOOKAHEAD);
        Self {
            min: self.min + ahead.min(Vec3A::ZERO) - FAT_MARGIN,
            max: self.max + ahead.max(Vec3A::ZERO) + FAT_MARGIN,
        }
    }

    pub(super) fn contains(self, other: Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    /// The top left and bottom right of the silhouette, in pixels.
    pub(super) fn screen_corners(self) -> (Vec2, Vec2) {
        Bounds { min: self.min.into(), max: self.max.into() }.screen_corners()
    }

    pub(super) fn base_centre(self) -> Vec3A {
        self.min.midpoint(self.max).with_z(self.min.z)
    }

    pub(super) fn to_bits(self) -> [u32; 6] {
        let Self { min, max } = self;
        [min.x, min.y, min.z, max.x, max.y, max.z].map(f32::to_bits)
    }

    pub(super) fn penetration(self, other: Self) -> Penetration {
        self.weighted_penetration(other, Vec3A::ONE)
    }

    fn weighted_penetration(self, other: Self, weights: Vec3A) -> Penetration {
        let least = |depth: Vec3A| (depth * weights).min_element();
        Penetration { first: least(self.max - other.min), second: least(other.max - self.min) }
    }

    /// Whether the two silhouettes share some area.
    pub(super) fn overlaps(self, other: Self) -> bool {
        self.penetration(other).overlaps()
    }

    /// Orders two intersecting boxes: `Less` if `self` is drawn first, and `None` if they are identical
    /// within the tolerance. The box that is closer to being entirely behind goes first, so the order does
    /// not flip at the moment two boxes start to intersect.
    #[cold]
    pub(super) fn break_tie(self, other: Self) -> Option<Ordering> {
        let is_stacked = self.is_stacked_on(other) || other.is_stacked_on(self);
        let weights = Vec3A::ONE.with_z(if is_stacked { HEIGHT_BIAS.recip() } else { HEIGHT_BIAS });
        let Penetration { first, second } = self.weighted_penetration(other, weights);
        let mut criteria =
            once((first, second)).chain(self.size_and_position().zip(other.size_and_position()));
        criteria.find(|&(a, b)| !is_close(a, b)).map(|(a, b)| a.total_cmp(&b))
    }

    /// Whether the bottom of this box is above the centre of `other`.
    fn is_stacked_on(self, other: Self) -> bool {
        self.min.z > other.min.z.midpoint(other.max.z)
    }

    /// The values to compare when the penetrations are equal: size, then position. Larger boxes sort first,
    /// so that a mat is drawn on top of a carpet.
    fn size_and_position(self) -> impl Iterator<Item = f32> {
        [self.min - self.max, self.min].into_iter().flat_map(|triple| triple.to_array())
    }

    /// The left and right ends of the area that two overlapping silhouettes share, in pixels.
    pub(super) fn overlap_x_range(self, other: Self) -> [f32; 2] {
        // A silhouette is a hexagon, defined by one interval each for u − v, v − z and z − u.
        let next_axis = |corner: Vec3A| Vec3A::new(corner.y, corner.z, corner.x);
        let low = (self.min - next_axis(self.max)).max(other.min - next_axis(other.max));
        let high = (self.max - next_axis(self.min)).min(other.max - next_axis(other.min));
        // Those three values sum to zero, so the last two intervals also limit the first, which is screen x.
        let (left, right) = (low.x.max(-high.y - high.z), high.x.min(-low.y - low.z));
        // Far from the origin the width can round to zero, and a cut would then drop both boxes.
        [left, right.max(left.next_up())].map(|across| across * CELL_SIZE.x / 2.0)
    }
}

/// How far each of two boxes extends past the other's `min` corner, on the axis where that distance is
/// smallest. A box whose value is zero or less is entirely behind the other.
#[derive(Clone, Copy)]
pub(super) struct Penetration {
    first: f32,
    second: f32,
}

#[expect(
    clippy::needless_bitwise_bool,
    reason = "these run for every edge, and branches on their results would be unpredictable"
)]
impl Penetration {
    /// Whether the silhouettes overlap. They do if one box would pass through the other when moved along the
    /// view direction, `(1, 1, 1)`. The sum of the two penetrations is the length of that pass.
    fn overlaps(self) -> bool {
        self.first + self.second > TOLERANCE
    }

    /// Whether the boxes intersect, or are flat and overlap in one plane, so that neither order is right.
    pub(super) fn is_tie(self) -> bool {
        let intersect = (self.first > TOLERANCE) & (self.second > TOLERANCE);
        intersect | (self.overlaps() & is_close(self.first, self.second))
    }

    /// Which box is behind: `Less` for the first, `Greater` for the second, and `Equal` if they do not
    /// overlap on screen. Only meaningful if [`Self::is_tie`] is false.
    pub(super) fn order(self) -> Ordering {
        (self.overlaps() & (self.first > self.second)).cmp(&(self.overlaps() & (self.first < self.second)))
    }
}

fn is_close(a: f32, b: f32) -> bool {
    (a - b).abs() <= TOLERANCE
}
