//! The world's images as Bevy assets, decoded once, when a scene first needs them.

use bevy::{
    asset::RenderAssetUsages,
    ecs::system::SystemParam,
    image::ImageSampler,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use image::RgbaImage;
use rustc_hash::FxHashMap;

use crate::{
    play::{CurrentScene, LoadedWorld},
    world::{Art, ImageId, Picture},
};

/// How far a tile's rectangle is shrunk, in pixels, so that rounding never samples the next tile of its sheet.
const TILE_INSET: f32 = 0.01;

/// Each image, by its id and whether its axes are swapped.
#[derive(Resource, Default)]
pub(super) struct CachedImages(FxHashMap<(ImageId, bool), Handle<Image>>);

#[derive(SystemParam)]
pub(crate) struct ImageCache<'w> {
    world: Res<'w, LoadedWorld>,
    decoded: ResMut<'w, CachedImages>,
    images: ResMut<'w, Assets<Image>>,
}

impl ImageCache<'_> {
    pub fn image(&mut self, id: ImageId) -> Handle<Image> {
        self.variant(id, false)
    }

    /// A diagonally flipped tile is drawn from a transposed image. No sprite is then rotated, which picking,
    /// fading and cutting into strips all rely on.
    fn variant(&mut self, id: ImageId, is_transposed: bool) -> Handle<Image> {
        let add = || {
            let mut pixels = decode(&self.world.art, id);
            if is_transposed {
                pixels = RgbaImage::from_fn(pixels.height(), pixels.width(), |x, y| pixels[(y, x)]);
            }
            let sampler = if self.world.art.images[id].is_tile { ImageSampler::nearest() } else { default() };
            self.images.add(Image { sampler, ..to_asset(pixels) })
        };
        self.decoded.0.entry((id, is_transposed)).or_insert_with(add).clone()
    }

    /// The image and the rectangle of a sprite that shows `picture`.
    pub(super) fn source(&mut self, picture: &Picture) -> (Handle<Image>, Option<Rect>) {
        let turned = |point: UVec2| if picture.flip.diagonal { point.yx() } else { point };
        let rect =
            URect::from_corners(turned(picture.corner), turned(picture.corner + picture.pixels)).as_rect();
        let inset = if self.world.art.images[picture.image].is_tile { TILE_INSET } else { 0.0 };
        (self.variant(picture.image, picture.flip.diagonal), Some(rect.inflate(-inset)))
    }

    /// A sprite for `picture`, and the transform that draws it from `origin`.
    pub(super) fn sprite(&mut self, picture: &Picture, origin: Vec3) -> (Sprite, Transform) {
        let centre = (picture.offset + picture.size / 2.0) * Vec2::new(1.0, -1.0);
        let (image, rect) = self.source(picture);
        let sprite = Sprite {
            image,
            rect,
            custom_size: Some(picture.size),
            color: Color::WHITE.with_alpha(picture.opacity),
            flip_x: picture.flip.x,
            flip_y: picture.flip.y,
            ..default()
        };
        (sprite, Transform::from_translation(origin + centre.extend(0.0)))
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
