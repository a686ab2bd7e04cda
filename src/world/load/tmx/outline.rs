//! The cells that an object's shape covers.

use std::f32::consts::TAU;

use glam::Vec2;

use super::{
    MapBuilder,
    grid::{Grid, back_corner},
    model::{Object, Shape},
};
use crate::{
    iso::{CELL_SIZE, Cell, Ground, MapShape},
    world::source::Span,
};

/// Corners of the polygon that approximates an ellipse.
const ELLIPSE_CORNERS: u32 = 48;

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
            Shape::Rectangle | Shape::Capsule => {
                [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| corner * object.size).into()
            }
            Shape::Ellipse => (0..ELLIPSE_CORNERS)
                .map(|corner| Vec2::from_angle(TAU * corner as f32 / ELLIPSE_CORNERS as f32))
                .map(|direction| (direction + 1.0) / 2.0 * object.size)
                .collect(),
            Shape::Polygon(points) | Shape::Polyline(points) => points.to_vec(),
            Shape::Point | Shape::Text => vec![Vec2::ZERO],
        };
        // Tiled projects a shape first, and then turns it on its own screen, where the map is not scaled.
        let (pivot, turn) = (grid.screen(object.position), Vec2::from_angle(object.rotation.to_radians()));
        for point in &mut points {
            let from_pivot = (grid.screen(object.position + *point) - pivot) / grid.scale;
            *point = pivot + turn.rotate(from_pivot) * grid.scale + layer_offset;
        }
        Self { points, is_closed: !matches!(object.shape, Shape::Polyline(_)) }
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

    /// Returns true if `point` is strictly inside. On a staggered map, a snapped shape has cells' middles on its sides.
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
