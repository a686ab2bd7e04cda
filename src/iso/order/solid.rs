//! The geometry of two boxes: whether they overlap on screen, where, and which is behind.

use std::{cmp::Ordering, iter::once};

use glam::{Vec2, Vec3A};

use crate::iso::{Bounds, CELL_SIZE};

/// Lengths that differ by no more than this many cells count as equal. It is a sixteenth of a pixel,
/// and four times the spacing of `f32` at 8,000 cells from the origin.
pub(super) const TOLERANCE: f32 = 1.0 / 512.0;

/// Coordinates are clamped to this many cells, so that all arithmetic on them stays finite.
const LIMIT: f32 = 1e6;

/// In a tie-break, how much more a vertical intersection counts than a level one between boxes side by
/// side, and how much less between stacked ones. So crowns are ordered by where they stand, and above all
/// trunks, which keeps a forest free of cycles.
const HEIGHT_BIAS: f32 = 4.0;

/// A moving box claims room for this many more steps like its last, but for no more than this many cells.
const STEPS_AHEAD: f32 = 32.0;
const CELLS_AHEAD: f32 = 1.5;

/// It also claims this many cells all round, for rounding and small turns.
const ELBOW_ROOM: f32 = 0.1;

/// A box that is finite and has some thickness on every axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Solid {
    min: Vec3A,
    max: Vec3A,
}

impl Solid {
    pub(super) fn new(bounds: Bounds) -> Self {
        let [a, b] = [bounds.min, bounds.max].map(Vec3A::from).map(|corner| {
            Vec3A::select(corner.is_nan_mask(), Vec3A::ZERO, corner)
                .clamp(Vec3A::splat(-LIMIT), Vec3A::splat(LIMIT))
        });
        let padding = (TOLERANCE - (a - b).abs()).max(Vec3A::ZERO) / 2.0;
        Self { min: a.min(b) - padding, max: a.max(b) + padding }
    }

    /// The room that this box should claim, having just moved from `former`.
    pub(super) fn with_room_ahead(self, former: Self) -> Self {
        let ahead = ((self.min - former.min) * STEPS_AHEAD).clamp_length_max(CELLS_AHEAD);
        Self {
            min: self.min + ahead.min(Vec3A::ZERO) - ELBOW_ROOM,
            max: self.max + ahead.max(Vec3A::ZERO) + ELBOW_ROOM,
        }
    }

    pub(super) fn contains(self, other: Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    /// The top left and bottom right of the silhouette, in pixels.
    pub(super) fn screen_corners(self) -> (Vec2, Vec2) {
        Bounds { min: self.min.into(), max: self.max.into() }.screen_corners()
    }

    pub(super) fn middle_of_base(self) -> Vec3A {
        self.min.midpoint(self.max).with_z(self.min.z)
    }

    pub(super) fn to_bits(self) -> [u32; 6] {
        let Self { min, max } = self;
        [min.x, min.y, min.z, max.x, max.y, max.z].map(f32::to_bits)
    }

    pub(super) fn reaches(self, other: Self) -> Reaches {
        self.weighted_reaches(other, Vec3A::ONE)
    }

    fn weighted_reaches(self, other: Self, weights: Vec3A) -> Reaches {
        let least = |reach: Vec3A| (reach * weights).min_element();
        Reaches { mine: least(self.max - other.min), theirs: least(other.max - self.min) }
    }

    /// Whether the two silhouettes share some area.
    pub(super) fn overlaps(self, other: Self) -> bool {
        self.reaches(other).overlap()
    }

    /// Which of two intersecting boxes goes first, unless they are identical. It is whichever is more
    /// nearly behind, so nothing pops when they begin to intersect.
    #[cold]
    pub(super) fn break_tie(self, other: Self) -> Option<Ordering> {
        let is_stacked = self.rests_on(other) || other.rests_on(self);
        let weights = Vec3A::ONE.with_z(if is_stacked { HEIGHT_BIAS.recip() } else { HEIGHT_BIAS });
        let Reaches { mine, theirs } = self.weighted_reaches(other, weights);
        let mut clues = once((mine, theirs)).chain(self.size_and_place().zip(other.size_and_place()));
        clues.find(|&(a, b)| !is_close(a, b)).map(|(a, b)| a.total_cmp(&b))
    }

    /// Whether this box begins above the middle of `other`.
    fn rests_on(self, other: Self) -> bool {
        self.min.z > other.min.z.midpoint(other.max.z)
    }

    /// What settles a dead heat. Larger boxes come first, so that a mat lies on top of a carpet.
    fn size_and_place(self) -> impl Iterator<Item = f32> {
        [self.min - self.max, self.min].into_iter().flat_map(|triple| triple.to_array())
    }

    /// The left and right ends of the area that two overlapping silhouettes share, in pixels.
    pub(super) fn shared_columns(self, other: Self) -> [f32; 2] {
        // A silhouette is a hexagon: an interval of each of u − v, v − z and z − u.
        let next_axis = |corner: Vec3A| Vec3A::new(corner.y, corner.z, corner.x);
        let low = (self.min - next_axis(self.max)).max(other.min - next_axis(other.max));
        let high = (self.max - next_axis(self.min)).min(other.max - next_axis(other.min));
        // The three sum to zero, so the last two also limit the first.
        let (left, right) = (low.x.max(-high.y - high.z), high.x.min(-low.y - low.z));
        // Far from the origin the width can round to nothing, and a cut would then lose both boxes.
        [left, right.max(left.next_up())].map(|across| across * CELL_SIZE.x / 2.0)
    }
}

/// How far each of two boxes reaches past the back of the other, on the axis where that is least.
/// A box whose reach is zero or less is wholly behind.
#[derive(Clone, Copy)]
pub(super) struct Reaches {
    mine: f32,
    theirs: f32,
}

#[expect(
    clippy::needless_bitwise_bool,
    reason = "these run for every link, too mixed for a branch to predict"
)]
impl Reaches {
    /// Silhouettes overlap if one box would pass through the other when slid along the line of sight,
    /// `(1, 1, 1)`. The two reaches add up to the length of that passage.
    fn overlap(self) -> bool {
        self.mine + self.theirs > TOLERANCE
    }

    /// Whether the boxes intersect, or are flat and overlap in one plane, so that neither order is right.
    pub(super) fn is_tie(self) -> bool {
        let intersect = (self.mine > TOLERANCE) & (self.theirs > TOLERANCE);
        intersect | (self.overlap() & is_close(self.mine, self.theirs))
    }

    /// Short of a tie, which box is behind: `Less` for the first, and `Equal` if they do not overlap.
    pub(super) fn order(self) -> Ordering {
        (self.overlap() & (self.mine > self.theirs)).cmp(&(self.overlap() & (self.mine < self.theirs)))
    }
}

fn is_close(a: f32, b: f32) -> bool {
    (a - b).abs() <= TOLERANCE
}
