//! The world's images as Bevy assets. They are decoded in the background, and kept within a budget of memory.
//!
//! A handle is returned at once, and its sprite appears when the image is ready. There is seldom a delay,
//! because [`preload`](super::preload) has the images decoded before they are asked for.

use std::{collections::VecDeque, sync::Arc};

use bevy::{
    asset::RenderAssetUsages,
    ecs::system::SystemParam,
    image::{ImageSampler, ImageSamplerDescriptor},
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
    tasks::{AsyncComputeTaskPool, Task},
};
use image::RgbaImage;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    TaskPoller, ViewSet,
    sprite_pixels::{OpacityMask, OpacityMasks},
};
use crate::{
    play::{Stage, WorldReloaded},
    world::{Art, ImageId, ImageKey, Picture},
};

/// How far a tile's rectangle is shrunk, in pixels, so that rounding never samples the next tile of its
/// sheet.
const TILE_INSET: f32 = 0.01;
/// Images are decoded ahead up to this many bytes. Past it, those that are neither wanted nor shown are
/// dropped.
const BUDGET: usize = 256 << 20;
/// Once this many bytes have gone to the GPU on one frame, other images wait for the next.
/// `TaskPoller::budget` raises it on a slow frame.
const BYTES_A_FRAME: usize = 4 << 20;

pub(super) fn plugin(app: &mut App) {
    let forget = |mut cache: ResMut<CachedImages>| *cache = default();
    app.init_resource::<CachedImages>()
        // Image ids may have changed with a reload.
        .add_systems(Update, forget.run_if(resource_changed::<WorldReloaded>).in_set(ViewSet::Enter))
        .add_systems(PostUpdate, (decode_ahead, add_decoded).chain().before(bevy::ui::UiSystems::Prepare));
}

#[derive(Resource, Default)]
pub(super) struct CachedImages {
    handles: FxHashMap<ImageKey, Handle<Image>>,
    decoding: FxHashMap<ImageKey, Decoding>,
    /// The images to decode ahead, with the most pressing first.
    queue: VecDeque<ImageKey>,
}

struct Decoding {
    task: Task<(Image, OpacityMask)>,
    /// Whether something is waiting to show it.
    is_needed: bool,
}

impl CachedImages {
    /// Whether something cannot be shown until its image has been decoded.
    pub fn is_loading(&self) -> bool {
        self.decoding.values().any(|decoding| decoding.is_needed)
    }

    /// Sets the images to have ready, with the most pressing first.
    pub fn want(&mut self, art: &Art, mut images: Vec<ImageKey>) {
        let (mut wanted, mut total) = (FxHashSet::default(), 0);
        images.retain(|&key| {
            total += if wanted.contains(&key) { 0 } else { bytes(art, key) };
            total <= BUDGET && wanted.insert(key)
        });
        images.retain(|key| !self.handles.contains_key(key));
        if self.handles.keys().chain(&images).map(|&key| bytes(art, key)).sum::<usize>() > BUDGET {
            let is_shown =
                |handle: &Handle<Image>| matches!(handle, Handle::Strong(it) if Arc::strong_count(it) > 1);
            self.handles.retain(|key, handle| wanted.contains(key) || is_shown(handle));
            self.decoding.retain(|key, _| self.handles.contains_key(key));
        }
        self.queue = images.into();
    }

    /// Starts to decode the image, unless that has been done.
    fn handle(&mut self, stage: &Stage, images: &Assets<Image>, key: ImageKey) -> &Handle<Image> {
        self.handles.entry(key).or_insert_with(|| {
            let stage = stage.clone();
            let task = AsyncComputeTaskPool::get().spawn(async move { prepare(&stage.art, key) });
            self.decoding.insert(key, Decoding { task, is_needed: false });
            images.reserve_handle()
        })
    }
}

#[derive(SystemParam)]
pub(crate) struct ImageCache<'w> {
    stage: Res<'w, Stage>,
    cache: ResMut<'w, CachedImages>,
    images: Res<'w, Assets<Image>>,
}

impl ImageCache<'_> {
    pub fn image(&mut self, key: impl Into<ImageKey>) -> Handle<Image> {
        let key = key.into();
        let handle = self.cache.handle(&self.stage, &self.images, key).clone();
        if let Some(decoding) = self.cache.decoding.get_mut(&key) {
            decoding.is_needed = true;
        }
        handle
    }

    /// The image and the rectangle of a sprite that shows `picture`.
    pub(super) fn source(&mut self, picture: &Picture) -> (Handle<Image>, Option<Rect>) {
        let turned = |point: UVec2| if picture.flip.diagonal { point.yx() } else { point };
        let rect =
            URect::from_corners(turned(picture.corner), turned(picture.corner + picture.pixels)).as_rect();
        let inset = if self.stage.art.images[picture.image].is_tile { TILE_INSET } else { 0.0 };
        let key = ImageKey { id: picture.image, is_transposed: picture.flip.diagonal };
        (self.image(key), Some(rect.inflate(-inset)))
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

/// No image has mipmaps, and saying so spares the driver from choosing a level at each pixel.
pub(super) fn smooth_sampler() -> ImageSamplerDescriptor {
    ImageSamplerDescriptor { lod_max_clamp: 0.0, ..ImageSamplerDescriptor::linear() }
}

pub(crate) fn to_asset(pixels: RgbaImage) -> Image {
    let size = Extent3d { width: pixels.width(), height: pixels.height(), depth_or_array_layers: 1 };
    let image = Image::new(
        size,
        TextureDimension::D2,
        pixels.into_raw(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    Image { sampler: ImageSampler::Descriptor(smooth_sampler()), ..image }
}

fn bytes(art: &Art, key: ImageKey) -> usize {
    4 * art.images[key.id].size.element_product() as usize
}

/// The pixels go to the GPU, and only the mask stays in the main world.
fn prepare(art: &Art, key: ImageKey) -> (Image, OpacityMask) {
    let mut pixels = decode(art, key.id);
    if key.is_transposed {
        pixels = RgbaImage::from_fn(pixels.height(), pixels.width(), |x, y| pixels[(y, x)]);
    }
    let mask = OpacityMask::of(&pixels);
    let mut image = Image { asset_usage: RenderAssetUsages::RENDER_WORLD, ..to_asset(pixels) };
    if art.images[key.id].is_tile || is_fine_shadow(art, key.id) {
        image.sampler = ImageSampler::nearest();
    }
    (image, mask)
}

/// Whether the whole image is a shadow with two pixels or more to each of the screen's. It looks the same unsmoothed,
/// which a software driver draws sooner.
fn is_fine_shadow(art: &Art, id: ImageId) -> bool {
    art.props.iter().filter_map(|(_, prop)| prop.shadow).any(|shadow| {
        (shadow.image, shadow.pixels) == (id, art.images[id].size)
            && shadow.pixels.x as f32 >= 2.0 * shadow.size.x
    })
}

/// Starts to decode queued images, a few at a time, so that one that is needed at once never waits long.
fn decode_ahead(stage: Res<Stage>, images: Res<Assets<Image>>, mut cache: ResMut<CachedImages>) {
    let mut started: usize = cache.decoding.keys().map(|&key| bytes(&stage.art, key)).sum();
    while started < BYTES_A_FRAME
        && let Some(key) = cache.queue.pop_front()
    {
        cache.handle(&stage, &images, key);
        started += bytes(&stage.art, key);
    }
}

fn add_decoded(
    stage: Res<Stage>,
    poller: TaskPoller,
    mut cache: ResMut<CachedImages>,
    mut images: ResMut<Assets<Image>>,
    mut masks: ResMut<OpacityMasks>,
) {
    let CachedImages { handles, decoding, .. } = &mut *cache;
    let mut added = 0;
    decoding.retain(|&key, Decoding { task, is_needed }| {
        let is_due = if poller.waits() { *is_needed } else { added < poller.budget(BYTES_A_FRAME) };
        let Some((image, mask)) = is_due.then(|| poller.poll(task)).flatten() else { return true };
        added += bytes(&stage.art, key);
        masks.insert(handles[&key].id(), mask);
        _ = images.insert(&handles[&key], image);
        false
    });
}
