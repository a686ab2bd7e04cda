//! Whether a sprite is opaque at a point, for picking and for fading.

use bevy::{ecs::system::SystemParam, prelude::*, sprite::Anchor};

use super::IsoBox;

#[derive(SystemParam)]
pub(super) struct SpritePixels<'w, 's> {
    sprites: Query<'w, 's, (&'static Sprite, &'static Anchor, &'static Transform), With<IsoBox>>,
    images: Res<'w, Assets<Image>>,
    atlases: Res<'w, Assets<TextureAtlasLayout>>,
}

impl SpritePixels<'_, '_> {
    /// Whether the image of `entity`'s sprite is opaque at a point of the world.
    pub fn is_opaque(&self, entity: Entity, point: Vec2) -> bool {
        let alpha = || {
            let (sprite, &anchor, transform) = self.sprites.get(entity).ok()?;
            let local = point - transform.translation.xy();
            // Most sprites are nowhere near, and this saves looking up their images.
            if sprite.custom_size.is_some_and(|size| local.abs().cmpgt(size).any()) {
                return None;
            }
            let texel =
                sprite.compute_pixel_space_point(local, anchor, &self.images, &self.atlases).ok()?.as_uvec2();
            Some(self.images.get(&sprite.image)?.get_color_at(texel.x, texel.y).ok()?.alpha())
        };
        alpha().is_some_and(|alpha| alpha > 0.5)
    }
}
