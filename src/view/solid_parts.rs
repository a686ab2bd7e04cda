//! Spares the GPU the pixels that scenery hides. The picture is the same with it as without.
//!
//! Sprites are drawn from back to front, so a forest paints each pixel many times. Here the opaque middle of each
//! roof and crown writes its depth first. The ground, shadows and sprites behind it then fail the depth test.

use std::cmp::Reverse;

use bevy::prelude::*;
use image::RgbaImage;

use super::{
    DrawOrderSystems, DrawnLayers, Occluder, Viewport,
    cut_outs::{CutOut, place_cut_outs},
    depth,
    depth_mesh::{DepthMesh, FillDepthMeshes},
    draw_order::Layer,
    ground::HighGround,
    sprite_pixels::SpritePixels,
};

/// The height of each rectangle, and its least width, in an image's pixels. Smaller ones cost more than they save.
const SIDE: u32 = 26;
/// Smoothing reads this many pixels beyond a rectangle, so they must be opaque too.
const MARGIN: u32 = 1;
const MOST_RECTS: usize = 32;
/// How far the depth lies behind the sprite's own, so that rounding never hides the sprite itself.
const BEHIND: f32 = 0.01;

pub(super) fn plugin(app: &mut App) {
    let place = Transform::from_xyz(0.0, 0.0, depth::SOLID_PARTS);
    app.world_mut().spawn((Name::new("Solid parts"), SolidParts, DepthMesh::default(), place));
    app.add_systems(PostUpdate, fill.after(DrawOrderSystems).after(place_cut_outs).in_set(FillDepthMeshes));
}

#[derive(Component)]
struct SolidParts;

/// The widest rectangles of an image that are wholly opaque.
pub(super) fn solid_rects(image: &RgbaImage) -> Vec<Rect> {
    let mut rects = Vec::new();
    for top in (MARGIN..image.height().saturating_sub(SIDE)).step_by(SIDE as usize) {
        let is_solid = |x| (0..SIDE + 2 * MARGIN).all(|y| image[(x, top - MARGIN + y)][3] == u8::MAX);
        let mut left = 0;
        for right in (0..=image.width()).filter(|&x| x == image.width() || !is_solid(x)) {
            if right - left >= SIDE + 2 * MARGIN {
                rects.push(URect::new(left + MARGIN, top, right - MARGIN, top + SIDE));
            }
            left = right + 1;
        }
    }
    rects.sort_by_key(|rect| Reverse(rect.width()));
    rects.iter().take(MOST_RECTS).map(URect::as_rect).collect()
}

fn fill(
    drawn: Res<DrawnLayers>,
    viewport: Res<Viewport>,
    pixels: SpritePixels,
    scenery: Query<&Visibility, With<Occluder>>,
    (ground, cut_outs): (Query<&HighGround>, Query<&CutOut>),
    mut mesh: Single<&mut DepthMesh, With<SolidParts>>,
) {
    // Where a cut-out or nearer high ground keeps a sprite from being drawn, what is behind it must be.
    let mut gaps: Vec<_> = cut_outs.iter().filter_map(CutOut::area).collect();
    for layer in drawn.layers.iter().rev() {
        gaps.extend(ground.get(layer.entity).map(HighGround::area));
        if !layer.is_whole() || !scenery.get(layer.entity).is_ok_and(|it| it != Visibility::Hidden) {
            continue;
        }
        let behind = Layer { depth: layer.depth - BEHIND, ..layer.clone() };
        for corners in pixels.solid_parts(layer.entity) {
            let area = corners.into_iter().fold(Rect::EMPTY, |area, corner| area.union_point(corner));
            let meets = |other: &Rect| area.min.cmplt(other.max).all() && other.min.cmplt(area.max).all();
            if meets(&viewport.world) && !gaps.iter().any(meets) {
                mesh.add([0, 1, 2, 0, 2, 3].map(|corner| corners[corner]), &behind);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pixel_in_or_beside_a_solid_rectangle_is_opaque() {
        let (mut rng, mut found) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..200 {
            let mut image = RgbaImage::from_pixel(rng.u32(1..200), rng.u32(1..200), [u8::MAX; 4].into());
            for _ in 0..rng.u32(..20) {
                let at = (rng.u32(..image.width()), rng.u32(..image.height()));
                image[at][3] = 254;
            }
            for URect { min, max } in solid_rects(&image).iter().map(Rect::as_urect) {
                found += 1;
                assert!(
                    (min.x - 1..=max.x).all(|x| (min.y - 1..=max.y).all(|y| image[(x, y)][3] == u8::MAX))
                );
            }
        }
        assert!(found > 100, "{found}");
    }
}
