//! The world's images as Bevy assets, decoded once, when a scene first needs them.

use bevy::{
    asset::RenderAssetUsages,
    ecs::system::SystemParam,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use image::RgbaImage;
use rustc_hash::FxHashMap;

use crate::{
    play::{CurrentScene, LoadedWorld},
    world::{Art, Flip, ImageId, Picture},
};

#[derive(Resource, Default)]
pub(super) struct CachedImages(FxHashMap<ImageId, Handle<Image>>);

#[derive(SystemParam)]
pub(crate) struct ImageCache<'w> {
    world: Res<'w, LoadedWorld>,
    decoded: ResMut<'w, CachedImages>,
    images: ResMut<'w, Assets<Image>>,
}

impl ImageCache<'_> {
    pub fn image(&mut self, id: ImageId) -> Handle<Image> {
        let add = || self.images.add(to_asset(decode(&self.world.art, id)));
        self.decoded.0.entry(id).or_insert_with(add).clone()
    }

    /// A sprite for `picture`, and the transform that draws it from `origin`.
    pub(super) fn sprite(&mut self, picture: &Picture, origin: Vec3) -> (Sprite, Transform) {
        let Flip { x, y, diagonal } = picture.flip;
        let centre = (picture.offset + picture.size / 2.0) * Vec2::new(1.0, -1.0);
        let transform = Transform::from_translation(origin + centre.extend(0.0));
        let sprite = Sprite {
            image: self.image(picture.image),
            rect: Some(URect::from_corners(picture.corner, picture.corner + picture.pixels).as_rect()),
            custom_size: Some(picture.size),
            color: Color::WHITE.with_alpha(picture.opacity),
            flip_x: x,
            flip_y: y,
            ..default()
        };
        if diagonal {
            // Swapping the axes is a mirror and then a quarter turn.
            let sprite = Sprite { custom_size: Some(picture.size.yx()), flip_x: !y, flip_y: x, ..sprite };
            (sprite, transform.with_rotation(Quat::from_rotation_z(std::f32::consts::FRAC_PI_2)))
        } else {
            (sprite, transform)
        }
    }
}

/// A damaged image shows as magenta, and the game goes on.
pub(super) fn decode(art: &Art, id: ImageId) -> RgbaImage {
    let file = &art.images[id];
    file.decode().unwrap_or_else(|problem| {
        warn!("{problem}");
        RgbaImage::from_pixel(file.size.x, file.size.y, [255, 0, 255, 160].into())
    })
}

pub(crate) fn to_asset(pixels: RgbaImage) -> Image {
    let size = Extent3d { width: pixels.width(), height: pixels.height(), depth_or_array_layers: 1 };
    Image::new(
        size,
        TextureDimension::D2,
        pixels.into_raw(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

/// Decodes every image of the new scene while the screen is faded out, so that no later frame has to.
pub(super) fn prepare_scene(
    world: Res<LoadedWorld>,
    current_scene: Res<CurrentScene>,
    mut image_cache: ImageCache,
) {
    let scene = &world[current_scene.0];
    let figures = scene.actors.iter().filter_map(|&actor| world[actor].look.figure());
    let figures = figures.map(|figure| world.art.figures[figure].frame.image);
    for image in scene.scenery.images.iter().copied().chain(figures) {
        image_cache.image(image);
    }
}

/// Empties the cache when the world is reloaded, since image ids may then have changed.
pub(super) fn forget_images(mut decoded: ResMut<CachedImages>) {
    decoded.0.clear();
}
