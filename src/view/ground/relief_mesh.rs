//! The triangles of ground that is not flat. A cell is built a quarter at a time: its top, and a side
//! wherever the neighbour is lower.

use bevy::prelude::*;

use super::{
    flat_level,
    stairs::{HAIR, Steps, steps},
    terrains::terrain_code,
    tile_cells,
};
use crate::{
    iso::Ground,
    world::{Art, Face, QUARTERS, Scene, cells_at_corner},
};

/// How far the corner of a natural cliff is rounded off along u and along v, in cells.
const ROUNDING: f32 = 0.16;
/// How far a point on the edge of a natural cliff is moved at random.
const JITTER: f32 = 0.08;
/// The widest arch, in cells to each side of the one being built.
const ARCH_REACH: i32 = 8;
/// How much brighter a slope is, for each unit of z that it rises along u and along v. Light comes from the
/// left.
const SLOPE_LIGHT: Vec2 = Vec2::new(0.62, -0.16);

/// The inputs of `relief.wgsl`, which says what each number is on a top and on a side.
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub point: Vec3,
    pub terrains: Vec4,
    pub place: Vec4,
    pub style: Vec2,
    pub kind: ReliefKind,
}

/// Each kind of triangle has a shader of its own, which leaves out the work that only the others need.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum ReliefKind {
    PlainTop,
    BlendedTop,
    NaturalSide,
    BuiltSide,
    Waterfall,
}

impl ReliefKind {
    pub const ALL: [Self; 5] =
        [Self::PlainTop, Self::BlendedTop, Self::NaturalSide, Self::BuiltSide, Self::Waterfall];

    pub fn shader_defs(self) -> &'static [&'static str] {
        match self {
            Self::PlainTop => &["TOP", "PLAIN_TOP"],
            Self::BlendedTop => &["TOP"],
            Self::NaturalSide => &["NATURAL_SIDE"],
            Self::BuiltSide => &[],
            Self::Waterfall => &["WATERFALL_SIDE"],
        }
    }
}

/// The triangles of the tile whose back cell is `back`. A flat tile has none, since it is in a tilemap.
pub(super) fn tile_triangles(art: &Art, scene: &Scene, back: Ground) -> Vec<Vertex> {
    let mut vertices = Vec::new();
    if flat_level(scene, back).is_some() {
        return vertices;
    }
    // A cell with only Tiled's tiles still needs something under them, to close the gaps on a slope.
    let terrain = |cell| {
        let brush = scene.brush(cell)?;
        let terrain =
            brush.terrain.or_else(|| art.terrains.find("plain").filter(|_| !brush.tiles.is_empty()));
        Some(terrain_code(art, terrain?))
    };
    for cell in tile_cells(back) {
        let Some(own) = terrain(cell) else { continue };
        let offset = cell - back;
        let quarter = Quarter::new(scene, cell, Ground::new(1 - 2 * offset.u, 1 - 2 * offset.v));
        let blended = |other| terrain(other).filter(|_| quarter.blends_with(other)).unwrap_or(own);
        let top = quarter.top(back, tile_cells(back).map(blended).into());
        match &quarter.steps {
            None => vertices.extend(triangles(top)),
            Some(steps) => vertices.extend(steps.tops.iter().flat_map(|&(corners, light)| {
                triangles(corners.map(|point| {
                    let place = (point.xy() - back.centre()).extend(0.0).extend(0.0);
                    Vertex { point, place, style: top[0].style.with_y(light), ..top[0] }
                }))
            })),
        }
        for side in quarter.sides() {
            let below = terrain(side.neighbour).unwrap_or(own);
            vertices.extend(triangles(quarter.side_vertices(&side, Vec4::new(own, below, 0.0, 0.0))));
        }
    }
    vertices
}

/// The corners of all the triangles that show `cell`, flat or not.
pub(super) fn cell_outline(scene: &Scene, cell: Ground) -> Vec<Vec3> {
    let quads = QUARTERS.into_iter().flat_map(|direction| {
        let quarter = Quarter::new(scene, cell, direction);
        let sides = quarter.sides().into_iter().map(|side| side.corners);
        let tops = quarter.steps.map_or(vec![(quarter.corners, 1.0)], |steps| steps.tops);
        sides.chain(tops.into_iter().map(|(corners, _)| corners))
    });
    quads.flat_map(triangles).collect()
}

fn triangles<T: Copy>([a, b, c, d]: [T; 4]) -> [T; 6] {
    [a, b, c, a, c, d]
}

struct Quarter<'a> {
    scene: &'a Scene,
    cell: Ground,
    direction: Ground,
    /// In the order of [`Scene::quarter_heights`].
    corners: [Vec3; 4],
    steps: Option<Steps>,
}

/// Half of the side between a cell and a lower neighbour.
struct Side {
    neighbour: Ground,
    /// The top at the middle of the edge and at the cell's corner, then the foot at the corner and at the
    /// middle.
    corners: [Vec3; 4],
    normal: Vec2,
}

impl<'a> Quarter<'a> {
    fn new(scene: &'a Scene, cell: Ground, direction: Ground) -> Self {
        let ring = cells_at_corner(cell, direction);
        let points = [
            cell.centre(),
            edge_point(scene, cell, ring[1]),
            corner_point(scene, ring),
            edge_point(scene, cell, ring[3]),
        ];
        let heights = scene.quarter_heights(cell, direction);
        Self {
            scene,
            cell,
            direction,
            corners: [0, 1, 2, 3].map(|index| points[index].extend(heights[index])),
            steps: steps(scene, cell, direction),
        }
    }

    /// Terrains blend across a slope or a shore, and not across a cliff.
    fn blends_with(&self, other: Ground) -> bool {
        let joined = self.scene.joined_at_corner(self.cell, self.direction);
        self.scene.drawn_level(other) == self.scene.drawn_level(self.cell)
            || cells_at_corner(self.cell, self.direction)
                .into_iter()
                .zip(joined)
                .any(|it| it == (other, true))
    }

    fn top(&self, back: Ground, terrains: Vec4) -> [Vertex; 4] {
        let ring = cells_at_corner(self.cell, self.direction);
        let level = self.scene.drawn_level(self.cell);
        let face = self.scene.face(self.cell);
        let kind =
            if terrains == Vec4::splat(terrains.x) { ReliefKind::PlainTop } else { ReliefKind::BlendedTop };
        // Each corner is paired with the other cells that it touches.
        [(0, 0..0), (1, 1..2), (2, 1..4), (3, 3..4)].map(|(index, touched)| {
            let point = self.corners[index];
            let mut across_cliffs = ring[touched].iter().filter(|&&other| !self.blends_with(other));
            let is_rim = across_cliffs.clone().any(|&other| self.scene.drawn_level(other) < level);
            let is_foot = across_cliffs.any(|&other| self.scene.drawn_level(other) > level);
            let local = point.xy() - back.centre();
            let shading = if face.is_natural() { 1.0 + self.gradient(index).dot(SLOPE_LIGHT) } else { 1.0 };
            let place = Vec4::new(local.x, local.y, f32::from(is_rim), f32::from(is_foot));
            Vertex { point, terrains, place, style: Vec2::new(f32::from(face as u8), shading), kind }
        })
    }

    /// The slope at a corner, over a cell to each side, so that a ragged bank is lit as one slope. It is zero
    /// wherever the corner touches a flat tile, so the shading has no seam there.
    fn gradient(&self, corner: usize) -> Vec2 {
        let towards = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y][corner] * self.direction.corner();
        let at = self.cell.centre() + 0.499 * towards;
        let tiles = QUARTERS.map(|quarter| Ground::containing(at + 0.25 * quarter.corner() - 0.5));
        if tiles.into_iter().any(|back| flat_level(self.scene, back).is_some()) {
            return Vec2::ZERO;
        }
        let height = |point| {
            let is_joined = self.scene.slopes_into(self.cell, Ground::containing(point));
            self.scene.on_ground(if is_joined { point } else { at }).z
        };
        Vec2::from([Vec2::X, Vec2::Y].map(|axis| (height(at + axis) - height(at - axis)) / 2.0))
    }

    /// The sides that face the viewer.
    fn sides(&self) -> Vec<Side> {
        if let Some(steps) = &self.steps {
            let side = |(corners, way): ([Vec3; 4], Ground)| {
                let neighbour =
                    Ground::containing(corners[0].midpoint(corners[1]).xy() + 0.01 * way.corner());
                Side { neighbour, corners, normal: way.corner() }
            };
            return steps.risers.iter().copied().map(side).collect();
        }
        let Ground { u, v } = self.direction;
        [(1, Ground::new(u, 0), Ground::new(-u, v)), (3, Ground::new(0, v), Ground::new(u, -v))]
            .into_iter()
            .filter_map(|(edge, step, facing_quarter)| {
                let neighbour = self.cell + step;
                let mut below = self.scene.quarter_heights(neighbour, facing_quarter);
                // Beside stairs, the side goes down to the lower tread.
                if !self.scene.face(neighbour).is_natural() {
                    below = [below[2].min(below[edge]); 4];
                }
                let (middle, corner) = (self.corners[edge], self.corners[2]);
                let feet = [corner.with_z(below[2].min(corner.z)), middle.with_z(below[edge].min(middle.z))];
                let across = (corner - middle).xy().perp().normalize_or_zero();
                let normal = across * across.dot(step.corner()).signum();
                (feet != [corner, middle] && normal.element_sum() > 0.0).then_some(Side {
                    neighbour,
                    corners: [middle, corner, feet[0], feet[1]],
                    normal,
                })
            })
            .collect()
    }

    fn side_vertices(&self, side: &Side, terrains: Vec4) -> [Vertex; 4] {
        let face = self.scene.face(self.cell);
        let kind = match face {
            Face::Rock | Face::Strata => ReliefKind::NaturalSide,
            Face::Waterfall => ReliefKind::Waterfall,
            Face::Plain | Face::Masonry | Face::Arches | Face::Piles => ReliefKind::BuiltSide,
        };
        let towards_u = ((side.normal.x - side.normal.y) / 2.0 + 0.5).clamp(0.0, 1.0);
        [0, 1, 2, 3].map(|index| {
            let (point, opposite) = (side.corners[index], side.corners[3 - index]);
            let (below_top, above_foot) = ((opposite.z - point.z).max(0.0), (point.z - opposite.z).max(0.0));
            let arch =
                if face == Face::Arches { self.arch_position(side.neighbour, point.xy()) } else { 1.0 };
            let place = Vec4::new(below_top, above_foot, arch, 0.0);
            // The foot goes a little into the ground, so that rounding leaves no crack between them.
            let point = if index < 2 { point } else { point - HAIR * Vec3::Z };
            Vertex { point, terrains, place, style: Vec2::new(f32::from(face as u8), towards_u), kind }
        })
    }

    /// Where `point` is along the stretch of this side that stands in water, from -1 to 1.
    fn arch_position(&self, neighbour: Ground, point: Vec2) -> f32 {
        let outward = neighbour - self.cell;
        let along = |cells: i32| Ground::new(outward.v.abs() * cells, outward.u.abs() * cells);
        let is_in_water = |cells: i32| {
            let cell = self.cell + along(cells);
            self.scene.face(cell) == Face::Arches && self.scene.face(cell + outward) == Face::Waterfall
        };
        if outward == Ground::default() || !is_in_water(0) {
            return 1.0;
        }
        let [before, after] = [-1, 1]
            .map(|sign| (1..=ARCH_REACH).take_while(|&cells| is_in_water(sign * cells)).count() as f32);
        let from_middle = (point - self.cell.centre()).dot(along(1).corner()) - (after - before) / 2.0;
        2.0 * from_middle / (before + after + 1.0)
    }
}

/// Whether there is a cliff among `cells`, which are in order round a point, and all of them are natural.
fn is_ragged(scene: &Scene, cells: &[Ground]) -> bool {
    let mut pairs = cells.iter().zip(cells.iter().cycle().skip(1));
    cells.iter().all(|&cell| scene.face(cell).is_natural())
        && pairs.any(|(&a, &b)| scene.drawn_level(a) != scene.drawn_level(b) && !scene.slopes_into(a, b))
}

/// A small offset that is always the same for the same point.
fn jitter(point: Vec2) -> Vec2 {
    let seed = u64::from(point.x.to_bits()) << 32 | u64::from(point.y.to_bits());
    let mut rng = fastrand::Rng::with_seed(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    (Vec2::new(rng.f32(), rng.f32()) * 2.0 - 1.0) * JITTER
}

/// The middle of the edge between two cells. It moves only across the edge, so it stays on its tiles' border.
fn edge_point(scene: &Scene, a: Ground, b: Ground) -> Vec2 {
    let point = a.centre().midpoint(b.centre());
    if is_ragged(scene, &[a, b]) { point + jitter(point) * (b - a).corner().abs() } else { point }
}

/// The point where four cells meet. At a natural cliff, if one of the cells alone is high or low, the point
/// moves towards that cell, which rounds the corner.
fn corner_point(scene: &Scene, ring: [Ground; 4]) -> Vec2 {
    let point = ring[0].centre().midpoint(ring[2].centre());
    if !is_ragged(scene, &ring) {
        return point;
    }
    let heights = Vec4::from(ring.map(|cell| scene.centre(cell).z));
    let is_high: [bool; 4] =
        heights.cmpgt(Vec4::splat(heights.min_element().midpoint(heights.max_element()))).into();
    let is_alone = |&index: &usize| is_high.iter().filter(|&&other| other == is_high[index]).count() == 1;
    let rounding = (0..4).find(is_alone).map(|index| (ring[index].centre() - point) * 2.0 * ROUNDING);
    point + rounding.unwrap_or_default() + jitter(point)
}
