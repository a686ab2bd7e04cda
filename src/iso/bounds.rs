//! The 3D bounding box of a sprite.

use glam::{Vec2, Vec3};

use super::project;

/// An axis-aligned box in `(u, v, z)`, measured in cells.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "game", derive(bevy::reflect::Reflect))]
pub struct Bounds {
    /// The back corner of the bottom face.
    pub min: Vec3,
    /// The front corner of the top face.
    pub max: Vec3,
}

impl Bounds {
    /// The box between two opposite corners.
    pub fn new(a: impl Into<Vec3>, b: impl Into<Vec3>) -> Self {
        let (a, b) = (a.into(), b.into());
        Self { min: a.min(b), max: a.max(b) }
    }

    /// A box that stands on the ground, with a square base centred on `feet`.
    pub fn standing(feet: Vec2, width: f32, height: f32) -> Self {
        Self::new((feet - width / 2.0).extend(0.0), (feet + width / 2.0).extend(height))
    }

    /// The same box, moved.
    pub(crate) fn moved(self, by: Vec3) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// Whether the two share some volume. Boxes that only touch do not.
    pub(crate) fn intersects(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// The top left and bottom right of the silhouette on screen, in pixels with y down.
    pub(crate) fn screen_corners(self) -> (Vec2, Vec2) {
        let Self { min, max } = self;
        let left = project(min.with_y(max.y)).x;
        let right = project(min.with_x(max.x)).x;
        let top = project(min.with_z(max.z)).y;
        let bottom = project(max.with_z(min.z)).y;
        (Vec2::new(left, top), Vec2::new(right, bottom))
    }
}
