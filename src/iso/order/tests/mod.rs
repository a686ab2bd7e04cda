//! Tests of the order against a ray cast, and the stage that they share.

mod named;
mod oracle;
mod random;
mod ties;

use fastrand::Rng;
use glam::{Vec2, Vec3};

use super::{BoxId, DrawOrder, Piece};
use crate::iso::Bounds;

/// An order, and a record of the boxes in it for the oracle.
#[derive(Default)]
struct Stage {
    order: DrawOrder,
    boxes: Vec<(BoxId, Bounds)>,
}

impl Stage {
    fn of(boxes: impl IntoIterator<Item = Bounds>) -> Self {
        let mut stage = Self::default();
        for bounds in boxes {
            stage.insert(bounds);
        }
        stage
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
    fn assert_right(&mut self) {
        oracle::assert_drawn_once(&self.boxes, self.order.pieces());
        assert_eq!(oracle::wrong_pixels(&self.boxes, self.order.pieces()), 0, "{:?}", self.boxes);
    }

    fn wrong_without_fix_up(&self) -> usize {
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

/// The places along a path, with `steps` of them from each corner to the next.
fn along(corners: &[[f32; 2]], steps: u32) -> impl Iterator<Item = Vec2> {
    corners.windows(2).flat_map(move |leg| {
        (0..=steps).map(move |step| Vec2::from(leg[0]).lerp(leg[1].into(), step as f32 / steps as f32))
    })
}

fn point(rng: &mut Rng) -> Vec3 {
    Vec3::new(rng.f32(), rng.f32(), rng.f32())
}

/// A beam along any axis, on the ground or above it. Half of them lie on the grid, and so often touch.
fn beam(rng: &mut Rng, field: f32) -> Bounds {
    let min = point(rng) * Vec3::new(field, field, 4.0);
    let mut size = 0.3 + point(rng);
    size[rng.usize(..3)] += 4.0 * rng.f32();
    if rng.bool() {
        Bounds::new(min.floor(), min.floor() + size.ceil())
    } else {
        Bounds::new(min, min + size)
    }
}

/// As many of `tries` beams as fit without intersecting.
fn disjoint_beams(rng: &mut Rng, field: f32, tries: usize) -> Vec<Bounds> {
    let mut beams: Vec<Bounds> = Vec::new();
    for _ in 0..tries {
        let new = beam(rng, field);
        if !beams.iter().any(|old| old.intersects(new)) {
            beams.push(new);
        }
    }
    beams
}
