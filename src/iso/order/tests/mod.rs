//! Tests that compare the draw order with a ray cast, and the helpers that they share.

mod named;
mod oracle;
mod random;
mod ties;

use fastrand::Rng;
use glam::{Vec2, Vec3};

use super::{BoxId, DrawOrder, Piece};
use crate::iso::Bounds;

/// A `DrawOrder`, and a copy of its boxes for the oracle.
#[derive(Default)]
struct Fixture {
    order: DrawOrder,
    boxes: Vec<(BoxId, Bounds)>,
}

impl Fixture {
    fn new(boxes: impl IntoIterator<Item = Bounds>) -> Self {
        let mut fixture = Self::default();
        for bounds in boxes {
            fixture.insert(bounds);
        }
        fixture
    }

    fn insert(&mut self, bounds: Bounds) -> BoxId {
        let id = self.order.insert(bounds);
        self.boxes.push((id, bounds));
        id
    }

    fn set(&mut self, id: BoxId, bounds: Bounds) {
        self.order.set(id, bounds);
        self.boxes.iter_mut().find(|(listed, _)| *listed == id).unwrap().1 = bounds;
    }

    fn remove(&mut self, id: BoxId) {
        self.order.remove(id);
        self.boxes.retain(|(listed, _)| *listed != id);
    }

    fn bounds(&self, id: BoxId) -> Bounds {
        self.boxes.iter().find(|(listed, _)| *listed == id).unwrap().1
    }

    /// Checks that every pixel of every sprite is drawn once, and none in the wrong order.
    #[track_caller]
    fn assert_correct(&mut self) {
        oracle::assert_drawn_once(&self.boxes, self.order.pieces());
        assert_eq!(oracle::wrong_pixels(&self.boxes, self.order.pieces()), 0, "{:?}", self.boxes);
    }

    fn wrong_pixels_without_fix_up(&self) -> usize {
        oracle::wrong_pixels(&self.boxes, &self.order.scan_only())
    }

    /// Whether `a` is drawn before `b` in the screen column `x`.
    fn is_before(&mut self, a: BoxId, b: BoxId, x: f32) -> bool {
        let mut column = self.order.pieces().iter().filter(|piece| (piece.left..piece.right).contains(&x));
        column.find(|piece| piece.id == a || piece.id == b).unwrap().id == a
    }
}

fn block(u: [i32; 2], v: [i32; 2], z: [i32; 2]) -> Bounds {
    let [min, max] = [0, 1].map(|end| [u[end] as f32, v[end] as f32, z[end] as f32]);
    Bounds::new(min, max)
}

fn character(feet: impl Into<Vec2>) -> Bounds {
    Bounds::standing(feet.into(), 0.6, 1.5)
}

/// Points along a polyline, with `steps` steps from each corner to the next.
fn points_along(corners: &[[f32; 2]], steps: u32) -> impl Iterator<Item = Vec2> {
    corners.windows(2).flat_map(move |leg| {
        (0..=steps).map(move |step| Vec2::from(leg[0]).lerp(leg[1].into(), step as f32 / steps as f32))
    })
}

fn random_point(rng: &mut Rng) -> Vec3 {
    Vec3::new(rng.f32(), rng.f32(), rng.f32())
}

/// A long box along a random axis, on or above the ground. Half of the beams are snapped to the grid, so that
/// they often touch.
fn random_beam(rng: &mut Rng, area_size: f32) -> Bounds {
    let min = random_point(rng) * Vec3::new(area_size, area_size, 4.0);
    let mut size = 0.3 + random_point(rng);
    size[rng.usize(..3)] += 4.0 * rng.f32();
    if rng.bool() {
        Bounds::new(min.floor(), min.floor() + size.ceil())
    } else {
        Bounds::new(min, min + size)
    }
}

/// Generates `tries` random beams, and keeps each one that does not intersect those kept before it.
fn disjoint_beams(rng: &mut Rng, area_size: f32, tries: usize) -> Vec<Bounds> {
    let mut beams: Vec<Bounds> = Vec::new();
    for _ in 0..tries {
        let new = random_beam(rng, area_size);
        if !beams.iter().any(|old| old.intersects(new)) {
            beams.push(new);
        }
    }
    beams
}
