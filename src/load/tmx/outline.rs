//! The cells that an object's shape covers.

use std::f32::consts::TAU;

use glam::Vec2;

use super::{
    MapBuilder,
    grid::{Grid, back_corner},
    model::{Object, Shape},
};
use crate::{
    iso::{CELL_SIZE, Cell, Ground, MapShape, unproject},
    source::Span,
};

/// Corners of the polygon that approximates an ellipse.
const ELLIPSE_CORNERS: u32 = 48;

/// The corners of a polygon that approximates the unit circle. None is on an axis.
fn circle() -> impl Iterator<Item = Vec2> {
    (0..ELLIPSE_CORNERS).map(|corner| Vec2::from_angle(TAU * (corner as f32 + 0.5) / ELLIPSE_CORNERS as f32))
}

/// A shape on screen. It has at least one point.
pub(super) struct Outline {
    points: Vec<Vec2>,
    is_closed: bool,
}

impl Outline {
    pub fn cell(ground: Ground) -> Self {
        Self { points: vec![back_corner(ground) + Vec2::Y * CELL_SIZE.y / 2.0], is_closed: true }
    }

    pub fn of(object: &Object, grid: &Grid, layer_offset: Vec2) -> Self {
        let mut points: Vec<Vec2> = match &object.shape {
            Shape::Rectangle => {
                [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| corner * object.size).into()
            }
            Shape::Capsule => {
                // Each quarter of a circle is moved into its own corner of the rectangle.
                let radius = object.size.min_element() / 2.0;
                let (middle, straight) = (object.size / 2.0, object.size / 2.0 - radius);
                circle()
                    .map(|direction| middle + straight * direction.signum() + radius * direction)
                    .collect()
            }
            Shape::Ellipse => circle().map(|direction| (direction + 1.0) / 2.0 * object.size).collect(),
            Shape::Polygon(points) | Shape::Polyline(points) => points.to_vec(),
            Shape::Point | Shape::Text => vec![Vec2::ZERO],
        };
        // Tiled projects a shape first, and then turns it on its own screen, where the map is not scaled.
        let (pivot, turn) = (grid.screen(object.position), Vec2::from_angle(object.rotation.to_radians()));
        for point in &mut points {
            let from_pivot = (grid.screen(object.position + *point) - pivot) / grid.scale;
            *point = pivot + turn.rotate(from_pivot) * grid.scale + layer_offset;
        }
        // A rectangle with a length and no width is a line.
        let is_line = match object.shape {
            Shape::Rectangle => object.size.min_element() < 1.0 && object.size.max_element() >= 1.0,
            Shape::Polyline(_) => true,
            _ => false,
        };
        Self { points, is_closed: !is_line }
    }

    pub fn middle(&self) -> Vec2 {
        self.points.iter().sum::<Vec2>() / self.points.len() as f32
    }

    /// The cells whose middles are inside a closed shape, or that a line crosses. If there are none, the cell
    /// under the shape's middle.
    pub fn cells(&self, builder: &mut MapBuilder, span: Span) -> Option<Vec<Cell>> {
        let grid = &builder.grid;
        let corners: Vec<Cell> = self.points.iter().map(|&point| grid.cell_at(point)).collect();
        corners.iter().try_for_each(|&corner| builder.reader.admit_cell(corner, span))?;
        let mut cells = Vec::new();
        if !self.is_closed {
            for ends in self.points.windows(2) {
                // Steps this short leave no gap that the hero could slip through.
                let steps = (ends[0].distance(ends[1]) / (CELL_SIZE.y / 4.0)).ceil().max(1.0) as u32;
                builder.reader.cover(steps.into(), span)?;
                cells.extend(
                    (0..=steps).map(|step| grid.cell_at(ends[0].lerp(ends[1], step as f32 / steps as f32))),
                );
            }
        } else if self.points.len() > 2 {
            // A staggered map's columns zigzag, so a straight side may reach one cell past its ends.
            let margins =
                corners.iter().flat_map(|cell| [-1, 1].map(|by| Cell::new(cell.x + by, cell.y + by)));
            let area = MapShape::around(grid.shape.layout, margins)?;
            builder.reader.cover(u64::from(area.columns) * u64::from(area.rows), span)?;
            cells.extend(area.cells().filter(|&cell| self.contains(grid.middle(cell))));
        }
        if cells.is_empty() {
            cells.push(grid.cell_at(self.middle()));
        }
        Some(cells)
    }

    /// The cells where a closed shape is at most one cell thick. There it can pass between the middles of two
    /// neighbours and cover neither, so a wall needs these cells too. Call [`Self::cells`] first: it checks
    /// the size.
    pub fn thin_parts(&self) -> Vec<Ground> {
        const ROUNDING: f32 = 0.01;
        let mut cells = Vec::new();
        // Follow each line of middles along u, and then each along v.
        for swap in [|point: Vec2| point, |point: Vec2| Vec2::new(point.y, point.x)] {
            let points: Vec<Vec2> =
                self.points.iter().filter(|_| self.is_closed).map(|&point| swap(unproject(point))).collect();
            let mut crossings = Vec::new();
            for (a, b) in points.iter().zip(points.iter().cycle().skip(1)) {
                let [from, to] = [a.y.min(b.y), a.y.max(b.y)].map(|y| (y - 0.5).ceil() as i32);
                let x_at = |line: i32| a.x + (b.x - a.x) * (line as f32 + 0.5 - a.y) / (b.y - a.y);
                crossings.extend((from..to).map(|line| (line, x_at(line))));
            }
            crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
            for &[(line, enter), (_, leave)] in crossings.as_chunks().0 {
                if (ROUNDING..1.0 + ROUNDING).contains(&(leave - enter)) {
                    cells.push(Ground::containing(swap(Vec2::new(enter.midpoint(leave), line as f32 + 0.5))));
                }
            }
        }
        cells
    }

    /// Returns true if `point` is strictly inside. On a staggered map, a snapped shape has cells' middles on
    /// its sides.
    fn contains(&self, point: Vec2) -> bool {
        const MARGIN: f32 = 0.25;
        [Vec2::splat(MARGIN), Vec2::splat(-MARGIN)].into_iter().all(|nudge| {
            let point = point + nudge;
            let sides = self.points.iter().zip(self.points.iter().cycle().skip(1));
            let crossings = sides.filter(|(a, b)| {
                (a.y > point.y) != (b.y > point.y)
                    && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
            });
            crossings.count() % 2 == 1
        })
    }
}
