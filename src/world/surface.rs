//! The shape of the ground in a scene that has levels.
//!
//! The centre of a cell is at the cell's level. Towards a neighbour that is one level higher or lower, the
//! ground slopes to meet it halfway. Any larger difference is a vertical side. So the ground is continuous
//! wherever one can walk, and a slope is never steep enough to hide what is behind it.
//!
//! Built ground is drawn as stairs along that slope, with a tread at each corner of each quarter of a cell.

use glam::{Vec2, Vec3};

use super::{Face, Scene};
use crate::iso::{Ground, unproject};

/// The height of one level, in units of z.
pub(crate) const LEVEL_HEIGHT: f32 = 0.5;

/// The four quarters of a cell, each as the offset of the diagonal neighbour that it touches.
pub(crate) const QUARTERS: [Ground; 4] =
    [Ground::new(1, 1), Ground::new(-1, 1), Ground::new(-1, -1), Ground::new(1, -1)];

/// The cells that meet at the outer corner of a quarter, in order round it: the quarter's own cell, its
/// neighbour along u, the diagonal one, and its neighbour along v.
pub(crate) fn cells_at_corner(cell: Ground, quarter: Ground) -> [Ground; 4] {
    [cell, cell + Ground::new(quarter.u, 0), cell + quarter, cell + Ground::new(0, quarter.v)]
}

impl Scene {
    /// The level at which a cell is drawn. Where nothing is drawn past the map's edge, it is 0.
    pub(crate) fn drawn_level(&self, cell: Ground) -> u8 {
        if self.top_level > 0 && self.brush(cell).is_some() { self.level(cell) } else { 0 }
    }

    pub(crate) fn face(&self, cell: Ground) -> Face {
        self.brush(cell).map_or(Face::Plain, |brush| brush.face)
    }

    /// The middle of a cell's ground, as `(u, v, z)`.
    pub(crate) fn centre(&self, cell: Ground) -> Vec3 {
        cell.centre().extend(f32::from(self.drawn_level(cell)) * LEVEL_HEIGHT)
    }

    /// Where the origin of a prop on `cell` is: its back corner, at the height of its centre.
    pub(crate) fn prop_origin(&self, cell: Ground) -> Vec3 {
        cell.corner().extend(self.centre(cell).z)
    }

    /// Whether the ground runs from a cell to its neighbour without a break. Water that cannot be waded
    /// stays flat, so nothing slopes into it.
    pub(crate) fn slopes_into(&self, a: Ground, b: Ground) -> bool {
        let can_slope =
            |cell| self.brush(cell).is_some_and(|brush| brush.face != Face::Waterfall || self.is_floor(cell));
        self.drawn_level(a).abs_diff(self.drawn_level(b)) <= 1 && can_slope(a) && can_slope(b)
    }

    /// Which of the [`cells_at_corner`] share the quarter's surface at that corner.
    pub(crate) fn joined_at_corner(&self, cell: Ground, quarter: Ground) -> [bool; 4] {
        let ring = cells_at_corner(cell, quarter);
        let [a, b, c, d] = [0, 1, 2, 3].map(|index| self.slopes_into(ring[index], ring[(index + 1) % 4]));
        [true, a || (d && c && b), (a && b) || (d && c), d || (a && b && c)]
    }

    /// The heights of a quarter's four corners, in the order of [`cells_at_corner`]: the cell's centre, the
    /// middle of its edge towards u, its outer corner, and the middle of its edge towards v.
    pub(crate) fn quarter_heights(&self, cell: Ground, quarter: Ground) -> [f32; 4] {
        let ring = cells_at_corner(cell, quarter);
        let heights = ring.map(|cell| self.centre(cell).z);
        let edge = |index: usize| {
            if self.slopes_into(cell, ring[index]) { heights[0].midpoint(heights[index]) } else { heights[0] }
        };
        let joined = heights.into_iter().zip(self.joined_at_corner(cell, quarter)).filter(|&(_, is)| is);
        // Halfway between the lowest and the highest, a slope turns a square corner and each of its sides is flat.
        let (low, high) = joined.fold((f32::MAX, f32::MIN), |(low, high), (z, _)| (low.min(z), high.max(z)));
        let corner = low.midpoint(high);
        [heights[0], edge(1), corner, edge(3)]
    }

    /// The point of the ground at `(u, v)`. Each quarter is two triangles, which share its diagonal.
    pub(crate) fn on_ground(&self, point: Vec2) -> Vec3 {
        if self.top_level == 0 {
            return point.extend(0.0);
        }
        let ([centre, edge_u, corner, edge_v], along) = self.quarter_at(point);
        let edge = if along.x > along.y { edge_u } else { edge_v };
        point.extend(centre + along.max_element() * (edge - centre) + along.min_element() * (corner - edge))
    }

    /// The heights of the quarter that `point` is in, and how far the point is from the cell's centre, from 0 to 1.
    fn quarter_at(&self, point: Vec2) -> ([f32; 4], Vec2) {
        let cell = Ground::containing(point);
        let offset = point - cell.centre();
        let quarter = Ground::new(offset.x.signum() as i32, offset.y.signum() as i32);
        (self.quarter_heights(cell, quarter), 2.0 * offset.abs())
    }

    /// The point of the ground as it is drawn, which on stairs is on a tread. Within `stride` cells of a riser it
    /// goes smoothly from one tread to the next.
    pub(crate) fn on_tread(&self, point: Vec2, stride: f32) -> Vec3 {
        if self.top_level == 0 || self.face(Ground::containing(point)).is_natural() {
            return self.on_ground(point);
        }
        let ([centre, edge_u, corner, edge_v], along) = self.quarter_at(point);
        let share = ((along - 0.5) / (4.0 * stride) + 0.5).clamp(Vec2::ZERO, Vec2::ONE);
        let [near, far] = [(centre, edge_u), (edge_v, corner)].map(|(from, to)| from + share.x * (to - from));
        point.extend(near + share.y * (far - near))
    }

    /// The point of the ground that is drawn at `pixel`. On the side of a cliff, it is inside the high cell.
    pub(crate) fn ground_at_pixel(&self, pixel: Vec2) -> Vec3 {
        // The view ray is `base` plus any multiple of (1, 1, 1). It is followed down, a pixel at a time.
        const STEP: f32 = 1.0 / 32.0;
        let base = unproject(pixel);
        let steps = (f32::from(self.top_level) * LEVEL_HEIGHT / STEP) as u32;
        let mut ray = (0..=steps).rev().map(|step| base.extend(0.0) + step as f32 * STEP);
        ray.find(|point| self.on_ground(point.truncate()).z >= point.z).unwrap_or(base.extend(0.0))
    }

    /// Whether a cell's ground may cover something that stands on lower ground behind it.
    pub(crate) fn hides_lower_ground(&self, cell: Ground) -> bool {
        let level = self.drawn_level(cell);
        level > 0
            && self.along_view(cell, -1).any(|(behind, climb)| {
                let lower = self.drawn_level(behind);
                // A diagonal neighbour is seen across the two cells between, and either may have a cliff.
                let between = [Ground::new(behind.u, cell.v), Ground::new(cell.u, behind.v)];
                let is_one_slope = || {
                    level - lower == 1
                        && between
                            .iter()
                            .all(|&via| self.slopes_into(cell, via) && self.slopes_into(via, behind))
                };
                if climb == 0 { lower < level && !is_one_slope() } else { lower + climb <= level }
            })
    }

    /// Whether higher ground in front of a cell may cover someone who stands on it.
    pub(crate) fn is_behind_higher_ground(&self, cell: Ground) -> bool {
        let level = self.drawn_level(cell);
        self.along_view(cell, 1).any(|(ahead, climb)| self.drawn_level(ahead) > level + climb + 1)
    }

    /// The cells that view rays through `cell` pass over, towards the viewer (1) or away (-1). Each comes
    /// with the least number of levels that a ray climbs between the two.
    fn along_view(&self, cell: Ground, direction: i32) -> impl Iterator<Item = (Ground, u8)> + use<> {
        (0..=self.top_level / 2).flat_map(move |distance| {
            let near = direction * i32::from(distance);
            let far = near + direction;
            [(far, near), (near, far), (far, far)].map(|(u, v)| (cell + Ground::new(u, v), 2 * distance))
        })
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::{
        iso::project,
        world::{Flags, GameWorld},
    };

    /// A 12×12 scene of random terraces, slopes and ponds.
    pub fn random_hills(seed: u64) -> GameWorld {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut levels = [[0; 12]; 12];
        for _ in 0..14 {
            let (x, y, rise) = (rng.usize(..11), rng.usize(..11), [1, 1, 1, 2, 4][rng.usize(..5)]);
            let (width, depth) = (rng.usize(1..7), rng.usize(1..7));
            for level in
                levels.iter_mut().skip(y).take(depth).flat_map(|row| row.iter_mut().skip(x).take(width))
            {
                *level += rise;
            }
        }
        let levels =
            levels.map(|row| String::from_iter(row.map(|level| char::from_digit(level, 36).unwrap())));
        let row = |_| (0..12).map(|x| if x > 0 && rng.u8(..12) == 0 { '~' } else { '.' }).collect();
        let rows: Vec<String> = (0..12).map(row).collect();
        let map = format!(
            r#"(legend: {{'~': (ground: "water")}}, beyond: Nothing, rows: {rows:?}, levels: {levels:?})"#
        );
        let world = r#"(version: 1, start: (scene: "m", at: (0, 0)), scenes: [(id: "m", map: "m.ron")])"#;
        GameWorld::from_files([("world.ron", world), ("m.ron", &map)]).unwrap()
    }

    #[test]
    fn every_step_that_can_be_walked_rises_smoothly_from_one_level_to_the_other() {
        for world in (0..8).map(random_hills) {
            let scene = &world[world.start().scene];
            let steps =
                Ground::default().rectangle(12, 12).flat_map(|from| from.within(1).map(move |to| (from, to)));
            for (from, to) in steps.filter(|&(from, to)| scene.can_step(from, to, &Flags::default())) {
                let height =
                    |part: u8| scene.on_ground(from.centre().lerp(to.centre(), f32::from(part) / 16.0)).z;
                assert!((height(16) - f32::from(scene.level(to)) * LEVEL_HEIGHT).abs() < 1e-4);
                assert!(
                    (0..16).all(|part| (height(part + 1) - height(part)).abs() < 0.07),
                    "{from:?} {to:?}"
                );
            }
        }
    }

    #[test]
    fn a_pixel_shows_the_point_that_is_drawn_there_or_a_cell_that_is_known_to_hide_it() {
        let (mut rng, mut hidden) = (fastrand::Rng::with_seed(1), 0);
        for world in (0..8).map(random_hills) {
            let scene = &world[world.start().scene];
            for _ in 0..400 {
                // A point a little above the ground, such as a foot.
                let point = scene.on_ground(Vec2::new(rng.f32(), rng.f32()) * 12.0) + Vec3::Z * 0.1;
                let seen = scene.ground_at_pixel(project(point));
                assert!(project(seen).distance(project(point)) < 0.01);
                if seen.z > point.z + 0.1 && scene.is_floor(Ground::containing(point.truncate())) {
                    hidden += 1;
                    assert!(scene.hides_lower_ground(Ground::containing(seen.truncate())), "{point} {seen}");
                }
            }
        }
        assert!(hidden > 100);
    }
}
