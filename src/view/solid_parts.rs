//! Spares the GPU the pixels that scenery hides. The picture is the same with it as without.
//!
//! Sprites are drawn from back to front, so a forest paints each pixel many times. Here the opaque middle of each
//! roof and crown writes its depth first. The ground, shadows and sprites behind it then fail the depth test.

use bevy::prelude::*;

use super::{
    DrawOrderSystems, DrawnLayers, Occluder, Viewport,
    cut_outs::{CutOut, place_cut_outs},
    depth,
    depth_mesh::{DepthMesh, FillDepthMeshes},
    draw_order::Layer,
    ground::HighGround,
    sprite_pixels::SpritePixels,
};

/// How far the depth lies behind the sprite's own, so that rounding never hides the sprite itself.
const BEHIND: f32 = 0.01;

pub(super) fn plugin(app: &mut App) {
    let place = Transform::from_xyz(0.0, 0.0, depth::SOLID_PARTS);
    app.world_mut().spawn((Name::new("Solid parts"), SolidParts, DepthMesh::default(), place));
    app.add_systems(PostUpdate, fill.after(DrawOrderSystems).after(place_cut_outs).in_set(FillDepthMeshes));
}

#[derive(Component)]
struct SolidParts;

fn fill(
    drawn: Res<DrawnLayers>,
    viewport: Res<Viewport>,
    pixels: SpritePixels,
    scenery: Query<&Visibility, With<Occluder>>,
    (ground, cut_outs): (Query<&HighGround>, Query<&CutOut>),
    mut mesh: Single<&mut DepthMesh, With<SolidParts>>,
) {
    // A sprite is not drawn under a cut-out or under nearer high ground, so it hides nothing there.
    let mut gaps: Vec<_> = cut_outs.iter().filter_map(CutOut::area).collect();
    for layer in drawn.layers.iter().rev() {
        gaps.extend(ground.get(layer.entity).map(HighGround::area));
        if !layer.is_whole() || !scenery.get(layer.entity).is_ok_and(|it| it != Visibility::Hidden) {
            continue;
        }
        let behind = Layer { depth: layer.depth - BEHIND, ..layer.clone() };
        for corners in pixels.solid_parts(layer.entity).into_iter().flatten() {
            let area = corners.into_iter().fold(Rect::EMPTY, |area, corner| area.union_point(corner));
            let meets = |other: &Rect| area.min.cmplt(other.max).all() && other.min.cmplt(area.max).all();
            if meets(&viewport.world) && !gaps.iter().any(meets) {
                mesh.add([0, 1, 2, 0, 2, 3].map(|corner| corners[corner]), &behind);
            }
        }
    }
}
