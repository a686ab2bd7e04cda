//! Lets high ground hide the sprites behind it.
//!
//! All the ground is drawn before any sprite. A cell that can hide something also has a box in the draw
//! order, but no sprite. A mesh with no colour then writes that box's depth over the cell's pixels, and each
//! sprite that comes earlier in the order fails the depth test there.

use bevy::prelude::*;

use super::relief_mesh::cell_outline;
use crate::{
    iso::{Bounds, Ground},
    play::Stage,
    view::{
        DrawOrderSystems, DrawnLayers, IsoBox, VisibleChunk, VisualOf, depth,
        depth_mesh::{DepthMesh, FillDepthMeshes},
        to_world,
    },
    world::Scene,
};

/// A box reaches at least this far below its top. Someone on a slope, whose box dips into it, then counts as
/// stacked on the ground, and is drawn after it.
const LEAST_DEPTH: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    let place = Transform::from_xyz(0.0, 0.0, depth::MASK);
    app.world_mut().spawn((Name::new("Depth mask"), MaskMesh, DepthMesh::default(), place));
    app.add_systems(PostUpdate, fill_mask.after(DrawOrderSystems).in_set(FillDepthMeshes));
}

/// A cell whose ground can hide what is behind it.
#[derive(Component)]
pub(in crate::view) struct HighGround {
    pub cell: Ground,
    /// The corners of its triangles, in Bevy's world.
    triangles: Vec<Vec2>,
}

impl HighGround {
    /// The rectangle round the cell, in Bevy's world.
    pub fn area(&self) -> Rect {
        self.triangles.iter().fold(Rect::EMPTY, |area, &corner| area.union_point(corner))
    }

    /// Whether the cell is drawn at this point of Bevy's world.
    pub fn covers(&self, point: Vec2) -> bool {
        self.triangles.chunks(3).any(|corners| {
            let sides =
                [0, 1, 2].map(|at| (corners[(at + 1) % 3] - corners[at]).perp_dot(point - corners[at]));
            sides.iter().all(|&side| side > 0.0) || sides.iter().all(|&side| side < 0.0)
        })
    }
}

/// The components of a cell that can hide something, or `None` for any other cell.
fn high_ground(scene: &Scene, cell: Ground) -> Option<(HighGround, IsoBox)> {
    let brush = scene.brush(cell)?;
    if !scene.hides_lower_ground(cell) || (brush.terrain.is_none() && brush.tiles.is_empty()) {
        return None;
    }
    let points = cell_outline(scene, cell);
    let top = points.iter().map(|point| point.z).fold(0.0, f32::max);
    let bottom = points.iter().map(|point| point.z).fold(top - LEAST_DEPTH, f32::min);
    let bounds = Bounds::new(cell.corner().extend(bottom), (cell.corner() + 1.0).extend(top));
    Some((HighGround { cell, triangles: points.into_iter().map(to_world).collect() }, IsoBox(bounds)))
}

pub(super) fn spawn_high_ground(
    mut commands: Commands,
    stage: Res<Stage>,
    chunks: Query<(Entity, &VisibleChunk), Added<VisibleChunk>>,
) {
    for (entity, VisibleChunk(chunk)) in &chunks {
        for components in chunk.cells().filter_map(|cell| high_ground(&stage[stage.scene()], cell)) {
            commands.spawn((Name::new("High ground"), components, VisualOf(entity)));
        }
    }
}

#[derive(Component)]
struct MaskMesh;

fn fill_mask(
    drawn: Res<DrawnLayers>,
    cells: Query<&HighGround>,
    mut mask: Single<&mut DepthMesh, With<MaskMesh>>,
) {
    for layer in drawn.layers.iter().filter(|_| !cells.is_empty()) {
        if let Ok(cell) = cells.get(layer.entity) {
            mask.add(cell.triangles.iter().copied(), layer);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        iso::{DrawOrder, project},
        world::{Face, Flags, HERO_HEIGHT, surface::tests::random_hills},
    };

    /// Whether the view ray from `point` meets the ground. `None` within half a stair's riser of an outline, or on a ragged waterfall.
    fn is_hidden(scene: &Scene, point: Vec3) -> Option<bool> {
        let hits = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .map(|aside| scene.ground_at_pixel(project(point) + 6.0 * aside));
        let is_by_water = |hit: &Vec3| {
            Ground::containing(hit.xy()).within(1).any(|cell| scene.face(cell) == Face::Waterfall)
        };
        let answers = hits.map(|hit| hit.z > point.z);
        (answers == [answers[0]; 4] && !hits.iter().any(is_by_water)).then_some(answers[0])
    }

    #[test]
    fn at_every_point_of_a_step_the_mask_hides_what_a_ray_says_is_hidden() {
        let (mut rng, mut counts) = (fastrand::Rng::with_seed(1), [0; 2]);
        for world in (0..6).map(random_hills) {
            let scene = &world[world.start().scene];
            let mut order = DrawOrder::default();
            let cells = Ground::default().rectangle(12, 12).filter_map(|cell| high_ground(scene, cell));
            let cells: Vec<_> = cells.map(|(cell, IsoBox(bounds))| (order.insert(bounds), cell)).collect();
            let hero = order.insert(Bounds::default());
            for _ in 0..400 {
                let from = Ground::new(rng.i32(0..12), rng.i32(0..12));
                let to = from + Ground::STEPS[rng.usize(..8)];
                if !scene.can_step(from, to, &Flags::default()) {
                    continue;
                }
                let feet = scene.on_ground(from.centre().lerp(to.centre(), rng.f32()));
                order.set(hero, Bounds::standing(Vec2::ZERO, 0.98, HERO_HEIGHT).moved(feet));
                let pieces = order.pieces();
                for _ in 0..4 {
                    let aside = 0.3 * rng.f32() - 0.15;
                    let point = feet + Vec3::new(aside, -aside, 0.2 + 1.6 * rng.f32());
                    let (Some(expected), pixel) = (is_hidden(scene, point), to_world(point)) else {
                        continue;
                    };
                    let column = pieces.iter().filter(|piece| (piece.left..piece.right).contains(&pixel.x));
                    let mut in_front = column.skip_while(|piece| piece.id != hero).skip(1);
                    let is_masked = in_front.any(|piece| cells[piece.id.index()].1.covers(pixel));
                    assert_eq!(is_masked, expected, "{point}, with the feet at {feet}");
                    counts[usize::from(expected)] += 1;
                }
            }
        }
        assert!(counts.iter().all(|&count| count > 50), "{counts:?}");
    }
}
