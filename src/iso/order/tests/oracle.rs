//! A ray cast that gives the correct order at each pixel. It does not use the draw order's geometry tests.

use std::ops::RangeInclusive;

use glam::{DVec3, Vec2};
use rustc_hash::FxHashMap;

use super::{Bounds, BoxId, Piece};

/// Rays are cast at every second pixel in x and y.
const RAY_SPACING: f32 = 2.0;

/// A ray that passes through less of a box than this counts as a miss. At such edges the rasteriser decides
/// the pixel, and boxes that intersect by less count as touching.
const MIN_HIT_LENGTH: f64 = 0.003;

/// The height at which the ray through a pixel leaves a box, if it hits. Higher is nearer the viewer.
fn cast_ray(bounds: Bounds, pixel: Vec2) -> Option<f64> {
    let (across, down) = (f64::from(pixel.x) / 64.0, f64::from(pixel.y) / 32.0);
    let ground = DVec3::new(down + across, down - across, 0.0);
    let far = (bounds.min.as_dvec3() - ground).max_element();
    let near = (bounds.max.as_dvec3() - ground).min_element();
    (near - far > MIN_HIT_LENGTH).then_some(far)
}

fn intersect(a: Bounds, b: Bounds) -> bool {
    (a.max.min(b.max) - a.min.max(b.min)).min_element() > 0.001
}

/// The indices of the rays that cover an interval of pixels.
fn rays(from: f32, to: f32) -> RangeInclusive<i32> {
    (from / RAY_SPACING).floor() as i32..=(to / RAY_SPACING).floor() as i32
}

fn pixel(ray: i32) -> f32 {
    ray as f32 * RAY_SPACING + 0.5
}

/// Paints the pieces in order, and counts the pixels where a box covers a nearer box that it does not
/// intersect. Hidden layers count too, since they show through translucent art.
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

/// Counts the wrong pixels in one column. `column` lists its boxes in draw order.
fn wrong_in_column(x: i32, column: &[Bounds]) -> usize {
    let mut wrong = 0;
    let mut painted: FxHashMap<i32, Vec<(f64, Bounds)>> = FxHashMap::default();
    for &bounds in column {
        let (top_left, bottom_right) = bounds.screen_corners();
        for y in rays(top_left.y, bottom_right.y) {
            let Some(depth) = cast_ray(bounds, Vec2::new(pixel(x), pixel(y))) else { continue };
            let layers = painted.entry(y).or_default();
            let is_nearer = |&(old_depth, old): &(f64, Bounds)| old_depth > depth && !intersect(old, bounds);
            wrong += usize::from(layers.iter().any(is_nearer));
            layers.push((depth, bounds));
        }
    }
    wrong
}

/// Checks that each box's pieces cover all x with no gap or overlap, and that every piece belongs to one of
/// `boxes`.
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
