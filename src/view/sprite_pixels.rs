//! Where a sprite is opaque, for picking, for cut-outs, and for leaving out what it hides.

use std::cmp::Reverse;

use bevy::{ecs::system::SystemParam, prelude::*, sprite::Anchor};
use image::RgbaImage;
use rustc_hash::FxHashMap;

use super::IsoBox;

/// The height of each solid rectangle, and its least width, in an image's pixels.
const SIDE: u32 = 26;
/// Smoothing reads this many pixels beyond a rectangle, so they must be opaque too.
const MARGIN: u32 = 1;
const MOST_RECTS: usize = 32;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OpacityMasks>().add_systems(Last, drop_unused_masks);
}

/// One bit for each pixel of an image, which is set if the pixel is more than half opaque.
pub(super) struct OpacityMask {
    size: UVec2,
    bits: Vec<u8>,
    /// Some rectangles that are wholly opaque.
    solid: Vec<Rect>,
}

impl OpacityMask {
    pub fn of(image: &RgbaImage, with_solid_rects: bool) -> Self {
        let pack = |eight_pixels: &[u8]| {
            eight_pixels.as_chunks().0.iter().rfold(0, |bits, &[_, _, _, alpha]| bits << 1 | alpha >> 7)
        };
        let solid = if with_solid_rects { solid_rects(image) } else { Vec::new() };
        Self { size: image.dimensions().into(), bits: image.chunks(8 * 4).map(pack).collect(), solid }
    }

    fn is_opaque(&self, pixel: UVec2) -> bool {
        let index = pixel.y as usize * self.size.x as usize + pixel.x as usize;
        pixel.cmplt(self.size).all() && self.bits[index / 8] >> (index % 8) & 1 != 0
    }
}

/// The widest rectangles of an image that are wholly opaque.
fn solid_rects(image: &RgbaImage) -> Vec<Rect> {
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

/// A mask for the image of every sprite that can be picked.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct OpacityMasks(FxHashMap<AssetId<Image>, OpacityMask>);

fn drop_unused_masks(mut events: MessageReader<AssetEvent<Image>>, mut masks: ResMut<OpacityMasks>) {
    for event in events.read() {
        if let AssetEvent::Unused { id } = event {
            masks.remove(id);
        }
    }
}

#[derive(SystemParam)]
pub(super) struct SpritePixels<'w, 's> {
    sprites: Query<'w, 's, (&'static Sprite, &'static Anchor, &'static Transform), With<IsoBox>>,
    images: Res<'w, Assets<Image>>,
    atlases: Res<'w, Assets<TextureAtlasLayout>>,
    masks: Res<'w, OpacityMasks>,
}

impl SpritePixels<'_, '_> {
    /// Some rectangles of `entity`'s sprite that nothing shows through, each as its corners in the world.
    pub fn solid_parts(&self, entity: Entity) -> Option<impl Iterator<Item = [Vec2; 4]>> {
        let (sprite, anchor, transform) = self.sprites.get(entity).ok()?;
        let mask = self.masks.get(&sprite.image.id()).filter(|_| sprite.color.is_fully_opaque())?;
        let (shown, size) = (sprite.rect?, sprite.custom_size?);
        let flip = Vec2::new(if sprite.flip_x { -1.0 } else { 1.0 }, if sprite.flip_y { 1.0 } else { -1.0 });
        let to_world = move |texel: Vec2| {
            let local = ((texel - shown.center()) / shown.size() * flip - anchor.as_vec()) * size;
            transform.transform_point(local.extend(0.0)).xy()
        };
        let corners = move |Rect { min, max }| [min, min.with_y(max.y), max, max.with_y(min.y)].map(to_world);
        let rects = mask.solid.iter().map(move |rect| rect.intersect(shown.inflate(-1.0)));
        Some(rects.filter(|rect| !rect.is_empty()).map(corners))
    }

    /// Whether the image of `entity`'s sprite is opaque at a point of the world.
    pub fn is_opaque(&self, entity: Entity, point: Vec2) -> bool {
        let Ok((sprite, &anchor, transform)) = self.sprites.get(entity) else { return false };
        let local = point - transform.translation.xy();
        // Most sprites are nowhere near, and this saves looking up their images.
        if sprite.custom_size.is_some_and(|size| local.abs().cmpgt(size).any()) {
            return false;
        }
        let texel = sprite.compute_pixel_space_point(local, anchor, &self.images, &self.atlases).ok();
        texel.zip(self.masks.get(&sprite.image.id())).is_some_and(|(at, mask)| mask.is_opaque(at.as_uvec2()))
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
