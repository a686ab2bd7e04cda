//! The geometry of two boxes: whether they overlap on screen, where, and which is behind.

use std::cmp::Ordering;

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

/// A box that is finite and has some thickness on every axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Solid {
    min: Vec3A,
    max: Vec3A,
}

/// Why one box is drawn before another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// It lies wholly behind. The other order would show wrong pixels.
    Behind,
    /// The two intersect, so neither order is right, and this one looks better.
    TieBreak,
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

    /// The same box, larger by `margin` on every side but the top and bottom.
    pub(super) fn widened(self, margin: f32) -> Self {
        let margin = Vec3A::new(margin, margin, 0.0);
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub(super) fn contains(self, other: Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    /// The top left and bottom right of the silhouette, in pixels.
    pub(super) fn screen_corners(self) -> (Vec2, Vec2) {
        Bounds { min: self.min.into(), max: self.max.into() }.screen_corners()
    }

    /// How near the viewer the middle of the base is. The scan goes by this.
    pub(super) fn depth(self) -> f32 {
        self.min.midpoint(self.max).with_z(self.min.z).element_sum()
    }

    /// How far this box reaches past the back of `other` on each axis. Where that is zero or less
    /// on any axis, it is wholly behind.
    fn reach_past(self, other: Self) -> Vec3A {
        self.max - other.min
    }

    /// Whether the two silhouettes share some area.
    pub(super) fn overlaps(self, other: Self) -> bool {
        // They do if one box would pass through the other when slid along the line of sight,
        // (1, 1, 1). The sum is the length of that passage.
        self.reach_past(other).min_element() + other.reach_past(self).min_element() > TOLERANCE
    }

    /// Which of two overlapping boxes is drawn first, and why. Only identical boxes are `Equal`.
    pub(super) fn compare(self, other: Self) -> (Ordering, Reason) {
        let reaches = [self.reach_past(other), other.reach_past(self)];
        let [mine, theirs] = reaches.map(Vec3A::min_element);
        if let (Some(order), true) = (distinct(mine, theirs), mine.min(theirs) <= TOLERANCE) {
            return (order, Reason::Behind);
        }
        // Whichever is more nearly behind goes first, so nothing pops when two boxes begin to intersect.
        let is_stacked = self.rests_on(other) || other.rests_on(self);
        let weights = Vec3A::ONE.with_z(if is_stacked { HEIGHT_BIAS.recip() } else { HEIGHT_BIAS });
        let [mine, theirs] = reaches.map(|reach| (reach * weights).min_element());
        let order = distinct(mine, theirs).or_else(|| {
            self.size_then_place().zip(other.size_then_place()).find_map(|(a, b)| distinct(a, b))
        });
        (order.unwrap_or(Ordering::Equal), Reason::TieBreak)
    }

    /// Whether this box begins above the middle of `other`.
    fn rests_on(self, other: Self) -> bool {
        self.min.z > other.min.z.midpoint(other.max.z)
    }

    /// An order for boxes at the same depth that depends on nothing but the boxes.
    pub(super) fn total_cmp(self, other: Self) -> Ordering {
        let bits = |solid: Self| [solid.min, solid.max].map(|corner| corner.to_array().map(f32::to_bits));
        bits(self).cmp(&bits(other))
    }

    /// What settles a dead heat. Larger boxes come first, so that a mat lies on top of a carpet.
    fn size_then_place(self) -> impl Iterator<Item = f32> {
        [self.min - self.max, self.min].into_iter().flat_map(|triple| triple.to_array())
    }

    /// The left and right ends of the area that two overlapping silhouettes share, in pixels.
    pub(super) fn shared_columns(self, other: Self) -> [f32; 2] {
        // A silhouette is a hexagon: an interval of each of u − v, v − z and z − u.
        let next_axis = |corner: Vec3A| Vec3A::new(corner.y, corner.z, corner.x);
        let low = (self.min - next_axis(self.max)).max(other.min - next_axis(other.max));
        let high = (self.max - next_axis(self.min)).min(other.max - next_axis(other.min));
        // The three sum to zero, so the last two also limit the first.
        [low.x.max(-high.y - high.z), high.x.min(-low.y - low.z)].map(|across| across * CELL_SIZE.x / 2.0)
    }
}

/// How `a` compares with `b`, unless rounding could account for the difference.
fn distinct(a: f32, b: f32) -> Option<Ordering> {
    ((a - b).abs() > TOLERANCE).then(|| a.total_cmp(&b))
}
