//! A ray cast that says what is right at each pixel. It shares no geometry with the order.

use std::ops::RangeInclusive;

use glam::{DVec3, Vec2};
use rustc_hash::FxHashMap;

use super::{Bounds, BoxId, Piece};

/// Rays are cast at every second pixel each way.
const SPACING: f32 = 2.0;

/// Rays that only graze a box are left to the rasteriser, and smaller intersections count as touching.
const GRAZE: f64 = 0.003;

/// The height at which the ray through a pixel leaves a box, if it hits. Higher is nearer the viewer.
fn cast(bounds: Bounds, pixel: Vec2) -> Option<f64> {
    let (across, down) = (f64::from(pixel.x) / 64.0, f64::from(pixel.y) / 32.0);
    let ground = DVec3::new(down + across, down - across, 0.0);
    let far = (bounds.min.as_dvec3() - ground).max_element();
    let near = (bounds.max.as_dvec3() - ground).min_element();
    (near - far > GRAZE).then_some(far)
}

fn intersect(a: Bounds, b: Bounds) -> bool {
    (a.max.min(b.max) - a.min.max(b.min)).min_element() > 0.001
}

/// The rays that cover an interval of pixels.
fn rays(from: f32, to: f32) -> RangeInclusive<i32> {
    (from / SPACING).floor() as i32..=(to / SPACING).floor() as i32
}

fn pixel(ray: i32) -> f32 {
    ray as f32 * SPACING + 0.5
}

/// Paints the pieces, and counts the times that one covers a nearer box which it does not intersect.
/// Hidden layers count too, since they show through translucent art.
pub(super) fn wrong_pixels(boxes: &[(BoxId, Bounds)], pieces: &[Piece]) -> usize {
    let boxes: FxHashMap<BoxId, Bounds> = boxes.iter().copied().collect();
    let mut columns: FxHashMap<i32, Vec<Bounds>> = FxHashMap::default();
    for piece in pieces {
        let (top_left, bottom_right) = boxes[&piece.id].screen_corners();
        for x in rays(top_left.x, bottom_right.x).filter(|&x| (piece.left..piece.right).contains(&pixel(x))) {
            columns.entry(x).or_default().push(boxes[&piece.id]);
        }
    }
    columns.iter().map(|(&x, column)| wrong_in_column(x, column)).sum()
}

/// The same for one column, whose boxes are in the order drawn.
fn wrong_in_column(x: i32, column: &[Bounds]) -> usize {
    let mut wrong = 0;
    let mut painted: FxHashMap<i32, Vec<(f64, Bounds)>> = FxHashMap::default();
    for &bounds in column {
        let (top_left, bottom_right) = bounds.screen_corners();
        for y in rays(top_left.y, bottom_right.y) {
            let Some(depth) = cast(bounds, Vec2::new(pixel(x), pixel(y))) else { continue };
            let layers = painted.entry(y).or_default();
            let is_nearer = |&(old_depth, old): &(f64, Bounds)| old_depth > depth && !intersect(old, bounds);
            wrong += usize::from(layers.iter().any(is_nearer));
            layers.push((depth, bounds));
        }
    }
    wrong
}

/// Checks that the pieces of each box tile the line, and that no other box has any.
#[track_caller]
pub(super) fn assert_drawn_once(boxes: &[(BoxId, Bounds)], pieces: &[Piece]) {
    let mut reached: FxHashMap<BoxId, f32> = boxes.iter().map(|&(id, _)| (id, f32::NEG_INFINITY)).collect();
    let mut pieces = pieces.to_vec();
    pieces.sort_by(|a, b| a.left.total_cmp(&b.left));
    for piece in pieces {
        assert!(piece.left < piece.right, "{piece:?} is empty");
        assert_eq!(reached.insert(piece.id, piece.right), Some(piece.left), "a gap or overlap at {piece:?}");
    }
    assert!(reached.values().all(|&right| right == f32::INFINITY));
}
