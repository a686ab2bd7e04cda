//! Splits a prop's model into boxes with one sprite each, following the rules that the game's draw order
//! relies on.
//!
//! Each rectangle of solid cells gets a box that starts at the ground. Anything that overhangs those cells
//! goes in one extra box, which starts above the tallest figure. A prop that figures walk through has no
//! solid cells, so its design lists its boxes.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles, Vec4, ivec2, vec3};

use crate::catalog::Cells;
use crate::model::{Model, Shape};
use crate::picture::{Picture, pixels_of};
use crate::projection::{PixelRect, in_silhouette};
use crate::render::{Lighting, SampleBuffer};

/// The height above which a prop may overhang cells that can be walked on.
pub const HEADROOM: f32 = 2.0;
/// How far a model may stick out of a box without counting as an overhang. The excess is clipped to the box's
/// silhouette.
const OVERHANG_TOLERANCE: f32 = 0.1;
/// Room for the outline.
const OUTLINE_MARGIN: f32 = 0.04;

#[derive(Clone, Copy)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub const fn new(min: [f32; 3], max: [f32; 3]) -> Self {
        Self { min: Vec3::from_array(min), max: Vec3::from_array(max) }
    }

    /// The same box with u and v exchanged.
    pub fn swapped(self) -> Self {
        Self { min: self.min.yxz(), max: self.max.yxz() }
    }

    fn of_cells(cells: Cells) -> Self {
        let [u, v, along_u, along_v] = cells.map(f32::from);
        Self { min: vec3(u, v, 0.0), max: vec3(u + along_u, v + along_v, HEADROOM) }
    }

    /// How far `at` is outside the box along u or v, whichever is greater. Negative inside the box.
    fn horizontal_distance(self, at: Vec3) -> f32 {
        (self.min - at).max(at - self.max).truncate().max_element()
    }
}

/// Where a prop's boxes come from.
#[derive(Clone, Copy)]
pub enum Layout<'a> {
    /// They are computed from the footprint and its solid cells. The model is cut off at the ground.
    OnCells(Vec2, &'a [Cells]),
    /// The design lists them, and they may reach below the ground.
    Listed(&'a [Bounds]),
}

/// The boxes of a model that stands on the cells `solid`. If there is an overhang box, it is last.
fn boxes(model: &Model, footprint: Vec2, solid: &[Cells]) -> Vec<Bounds> {
    let points: Vec<_> =
        (model.triangles.iter().filter(|triangle| !model.shapes[triangle.shape as usize].decal))
            .flat_map(|triangle| triangle.corners.map(|corner| model.vertices[corner as usize].at))
            .collect();
    let round_up = |at: Vec3| ((at + OUTLINE_MARGIN) * 20.0).ceil() / 20.0;
    let top = round_up(points.iter().copied().fold(Vec3::ZERO, Vec3::max)).z;
    let mut boxes: Vec<_> = solid.iter().copied().map(Bounds::of_cells).collect();
    let overhangs = |only: Bounds| points.iter().any(|&at| only.horizontal_distance(at) > OVERHANG_TOLERANCE);
    if top <= HEADROOM || matches!(boxes[..], [only] if !overhangs(only)) {
        for bounds in &mut boxes {
            bounds.max.z = top;
        }
    } else {
        let (min, max) =
            points.iter().fold((Vec3::MAX, Vec3::MIN), |(min, max), &at| (min.min(at), max.max(at)));
        // Snap sides that are near the footprint's edge onto it, so that the box does not intersect those of
        // neighbouring props.
        let (min, max, end) = (-round_up(-min), round_up(max), footprint.extend(0.0));
        let min =
            Vec3::select(min.abs().cmple(Vec3::splat(OVERHANG_TOLERANCE + OUTLINE_MARGIN)), Vec3::ZERO, min);
        let max =
            Vec3::select((max - end).abs().cmple(Vec3::splat(OVERHANG_TOLERANCE + OUTLINE_MARGIN)), end, max);
        boxes.push(Bounds { min: min.with_z(HEADROOM), max: max.with_z(top) });
    }
    boxes
}

/// The index of the box that draws the point `at`.
fn owner(boxes: &[Bounds], at: Vec3) -> usize {
    let standing = boxes.iter().enumerate().filter(|(_, bounds)| bounds.min.z < HEADROOM);
    let (nearest, distance) = standing
        .map(|(index, bounds)| (index, bounds.horizontal_distance(at)))
        .fold((0, f32::MAX), |best, next| if next.1 < best.1 { next } else { best });
    let last = boxes.len() - 1;
    let overhangs = at.z >= HEADROOM || (distance > 0.0 && at.z > HEADROOM / 2.0);
    if overhangs && boxes[last].min.z >= HEADROOM { last } else { nearest }
}

/// The index of the listed box that draws the point `at`: the nearest, or the last if none is near.
fn listed_owner(boxes: &[Bounds], at: Vec3) -> usize {
    let distances = boxes.iter().map(|bounds| at.distance(at.clamp(bounds.min, bounds.max))).enumerate();
    let nearest =
        distances.filter(|&(_, distance)| distance <= OVERHANG_TOLERANCE).min_by(|a, b| a.1.total_cmp(&b.1));
    nearest.map_or(boxes.len() - 1, |(index, _)| index)
}

/// Returns a prop's parts, and the number of pixels that were clipped because they fit in no box. Points for
/// which `has_outline` returns false are not outlined.
pub fn parts(
    model: &Model,
    lighting: &Lighting,
    layout: Layout,
    has_outline: impl Fn(Vec3) -> bool,
) -> (Vec<(Bounds, Picture)>, usize) {
    let (boxes, owner, lowest): (_, fn(&[Bounds], Vec3) -> usize, _) = match layout {
        Layout::OnCells(footprint, solid) => (boxes(model, footprint, solid), owner, 0.0),
        Layout::Listed(boxes) => (boxes.to_vec(), listed_owner, f32::MIN),
    };
    let rect = PixelRect::enclosing(model.vertices.iter().map(|vertex| vertex.at), 4);
    let in_part = |at: Vec3, shape: &Shape| !shape.decal && at.z >= lowest;
    let buffer = SampleBuffer::render(model, lighting, rect, in_part).outlined(model, has_outline);
    let whole = buffer.resolve();
    let fits = |pixel, index: usize| in_silhouette(pixel, boxes[index].min, boxes[index].max);

    // Each pixel gets a mask with one bit for each box that draws it. A sample outside the silhouette of its
    // own box is assigned to another box whose silhouette contains it.
    let box_mask = |pixel| {
        let fitting_box =
            |at| [owner(&boxes, at)].into_iter().chain((0..boxes.len()).rev()).find(|&i| fits(pixel, i));
        buffer
            .samples(pixel)
            .filter_map(|sample| fitting_box(sample.at))
            .fold(0_u32, |bits, index| bits | 1 << index)
    };
    let masks: Vec<_> = pixels_of(rect).map(box_mask).collect();
    let clipped =
        masks.iter().zip(&whole.pixels).filter(|&(&bits, colour)| bits == 0 && colour.w >= 1.0).count();
    let mask_at = |pixel: IVec2| {
        let at = (pixel - rect.corner).clamp(IVec2::ZERO, rect.size - 1);
        masks[(at.y * rect.size.x + at.x) as usize]
    };

    let part = |(index, &bounds): (usize, &Bounds)| {
        // Also draw this part where other parts hide it. It then shows when they fade, and no seam appears
        // between parts.
        let covered = index + 1 < boxes.len();
        let own = |at: Vec3, shape: &Shape| in_part(at, shape) && owner(&boxes, at) == index;
        let behind = covered.then(|| SampleBuffer::render(model, lighting, rect, own).resolve());
        let shows = |pixel| mask_at(pixel) >> index & 1 == 1;
        let neighbourhood = PixelRect { corner: ivec2(-2, -2), size: ivec2(5, 5) };
        let picture = Picture::from_fn(rect, |pixel| {
            let hidden = behind.as_ref().filter(|_| whole.get(pixel).w >= 1.0 && fits(pixel, index));
            match hidden.map(|behind| behind.get(pixel)).filter(|colour| colour.w > 0.0) {
                _ if shows(pixel) => whole.get(pixel),
                Some(_) if pixels_of(neighbourhood).any(|step| shows(pixel + step)) => whole.get(pixel),
                Some(colour) => colour,
                None => Vec4::ZERO,
            }
        });
        Some((bounds, picture.trimmed()?))
    };
    (boxes.iter().enumerate().filter_map(part).collect(), clipped)
}
