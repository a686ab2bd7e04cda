//! Sprites for plain blocks, painted when they come into view.

use bevy::{image::ImageSampler, prelude::*, sprite::Anchor};
use image::RgbaImage;
use rustc_hash::FxHashMap;

use super::{
    IsoBox, Occluder, ViewSet, VisualOf,
    chunks::VisibleChunk,
    depth,
    sprite_pixels::{OpacityMask, OpacityMasks},
    to_asset,
};
use crate::{
    iso::{Bounds, unproject},
    play::Stage,
};

/// The brightness of the right (+u), left (+v) and top faces.
const SHADES: [f32; 3] = [0.6, 0.8, 1.0];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show_blocks.in_set(ViewSet::Animate));
}

/// Blocks of one size, height and colour share an image for as long as any of them is in view.
type Painted = FxHashMap<([u32; 4], [u8; 3]), AssetId<Image>>;

fn show_blocks(
    mut commands: Commands,
    stage: Res<Stage>,
    chunks: Query<(Entity, &VisibleChunk), Added<VisibleChunk>>,
    mut images: ResMut<Assets<Image>>,
    mut masks: ResMut<OpacityMasks>,
    mut painted: Local<Painted>,
) {
    if chunks.is_empty() {
        return;
    }
    painted.retain(|_, &mut image| images.contains(image));
    for (entity, VisibleChunk(chunk)) in &chunks {
        for block in stage[stage.scene()].scenery.placed.get(chunk).iter().flat_map(|placed| &placed.blocks) {
            let local = block.bounds.moved(-block.bounds.min.with_z(0.0));
            let key = (local.max.extend(local.min.z).to_array().map(f32::to_bits), block.colour);
            let known = painted.get(&key).and_then(|&image| images.get_strong_handle(image));
            let image = known.unwrap_or_else(|| {
                let pixels = paint(local, block.colour);
                let mask = OpacityMask::of(&pixels, false);
                let image = images.add(Image { sampler: ImageSampler::nearest(), ..to_asset(pixels) });
                masks.insert(image.id(), mask);
                image
            });
            painted.insert(key, image.id());

            let corner = block.bounds.screen_corners().0.floor();
            commands.spawn((
                Sprite::from_image(image),
                Anchor::TOP_LEFT,
                Transform::from_xyz(corner.x, -corner.y, depth::BOXES.start),
                IsoBox(block.bounds),
                Occluder,
                VisualOf(entity),
            ));
        }
    }
}

/// Casts a ray through each pixel's centre. All blocks share one grid of pixels, and are not
/// filtered, so two that touch show no seam.
fn paint(bounds: Bounds, colour: [u8; 3]) -> RgbaImage {
    let (min, max) = bounds.screen_corners();
    let (corner, size) = (min.floor(), (max.ceil() - min.floor()).as_uvec2());
    RgbaImage::from_fn(size.x, size.y, |x, y| {
        // The ray is this point plus any multiple of (1, 1, 1).
        let ground = unproject(corner + UVec2::new(x, y).as_vec2() + 0.5).extend(0.0);
        let (enters, leaves) = (bounds.max - ground, bounds.min - ground);
        if enters.min_element() <= leaves.max_element() {
            return [0; 4].into();
        }
        let [red, green, blue] =
            colour.map(|channel| (f32::from(channel) * SHADES[enters.min_position()]).round() as u8);
        [red, green, blue, 255].into()
    })
}
