//! The world's images as Bevy assets. They are decoded in the background, and kept within a budget of memory.
//!
//! A handle is returned at once, and its sprite appears when the image is ready. There is seldom a delay,
//! because [`preload`](super::preload) has the images decoded before they are asked for.
//!
//! Sending a large image to the GPU would make one frame slow. So a figure's sheet is cut into bands of whole rows,
//! each of which is an asset of its own. Any other image is one band.

use std::{collections::VecDeque, sync::Arc};

use bevy::{
    asset::RenderAssetUsages,
    ecs::system::SystemParam,
    image::{ImageFilterMode, ImageSampler, ImageSamplerDescriptor},
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
    tasks::{AsyncComputeTaskPool, Task},
};
use image::RgbaImage;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    TaskPoller, ViewSet,
    smoothing::{PixelWidth, measure_pixel, pictures_in},
    sprite_pixels::{OpacityMask, OpacityMasks},
};
use crate::{
    play::{Stage, WorldReloaded},
    world::{Art, GameWorld, ImageId, ImageKey, Picture},
};

/// How far a tile's rectangle is shrunk, in pixels, so that rounding never samples the next tile of its
/// sheet.
const TILE_INSET: f32 = 0.01;
/// Images are decoded ahead up to this many bytes. Past it, those that are neither wanted nor shown are
/// dropped.
const BUDGET: usize = 256 << 20;
/// Once this many bytes have gone to the GPU on one frame, other images that something is waiting for go on the next.
/// `TaskPoller::budget` raises it on a slow frame.
const NEEDED_BYTES_A_FRAME: usize = 8 << 20;
/// The same for images that are decoded ahead. It is also the size of a band, unless one row is larger.
const AHEAD_BYTES_A_FRAME: usize = 1 << 20;

pub(super) fn plugin(app: &mut App) {
    let forget = |mut cache: ResMut<CachedImages>| *cache = default();
    app.init_resource::<CachedImages>()
        // Image ids may have changed with a reload.
        .add_systems(Update, forget.run_if(resource_changed::<WorldReloaded>).in_set(ViewSet::Enter))
        .add_systems(Update, smooth_again.after(measure_pixel).before(ViewSet::Stream))
        .add_systems(
            PostUpdate,
            (decode_ahead, add_decoded)
                .chain()
                .before(bevy::ui::UiSystems::Prepare)
                .before(bevy::asset::AssetEventSystems),
        );
}

#[derive(Resource, Default)]
pub(super) struct CachedImages {
    /// Each image's bands, from the top.
    handles: FxHashMap<ImageKey, Vec<Handle<Image>>>,
    decoding: FxHashMap<ImageKey, Decoding>,
    /// The images to decode ahead, with the most pressing first.
    queue: VecDeque<ImageKey>,
    /// What the images are smoothed for.
    pixel_width: PixelWidth,
}

type Band = (Image, OpacityMask);

struct Decoding {
    /// `None` once it has finished.
    task: Option<Task<Vec<Band>>>,
    /// The decoded bands that have yet to go to the GPU. They go from the bottom up.
    bands: Vec<Band>,
    /// Whether something is waiting to show it.
    is_needed: bool,
}

impl Decoding {
    fn start(stage: &Stage, key: ImageKey, pixel_width: PixelWidth) -> Self {
        let stage = stage.clone();
        let task = AsyncComputeTaskPool::get().spawn(async move { prepare(&stage, key, pixel_width) });
        Self { task: Some(task), bands: Vec::new(), is_needed: false }
    }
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
            self.drop_unshown(|key| wanted.contains(&key));
        }
        self.queue = images.into();
    }

    /// Drops the images that nothing shows, but for those to `keep`.
    fn drop_unshown(&mut self, keep: impl Fn(ImageKey) -> bool) {
        let is_shown =
            |handle: &Handle<Image>| matches!(handle, Handle::Strong(it) if Arc::strong_count(it) > 1);
        self.handles.retain(|&key, bands| keep(key) || bands.iter().any(is_shown));
        self.decoding.retain(|key, _| self.handles.contains_key(key));
    }

    /// Starts to decode the image, unless that has been done.
    fn bands(&mut self, stage: &Stage, images: &Assets<Image>, key: ImageKey) -> &[Handle<Image>] {
        self.handles.entry(key).or_insert_with(|| {
            let count = size(&stage.art, key).y.div_ceil(band_height(&stage.art, key));
            self.decoding.insert(key, Decoding::start(stage, key, self.pixel_width));
            (0..count).map(|_| images.reserve_handle()).collect()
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
    pub fn image(&mut self, id: ImageId) -> Handle<Image> {
        self.band(id.into(), 0)
    }

    fn band(&mut self, key: ImageKey, index: u32) -> Handle<Image> {
        let handle = self.cache.bands(&self.stage, &self.images, key)[index as usize].clone();
        if let Some(decoding) = self.cache.decoding.get_mut(&key) {
            decoding.is_needed = true;
        }
        handle
    }

    /// The image and the rectangle of a sprite that shows `picture`, which is a part of `key`.
    pub(super) fn source(&mut self, key: ImageKey, picture: &Picture) -> (Handle<Image>, Option<Rect>) {
        let [corner, pixels] = [picture.corner, picture.pixels].map(|it| turned(key, it));
        let height = band_height(&self.stage.art, key);
        let index = if key.row_height.is_some() { corner.y / height } else { 0 };
        let corner = corner - UVec2::Y * index * height;
        let inset = if self.stage.art.images[picture.image].is_tile { TILE_INSET } else { 0.0 };
        (self.band(key, index), Some(URect::from_corners(corner, corner + pixels).as_rect().inflate(-inset)))
    }

    /// A sprite for `picture`, which is a part of `key`, and the transform that draws it from `origin`.
    pub(super) fn sprite(&mut self, key: ImageKey, picture: &Picture, origin: Vec3) -> (Sprite, Transform) {
        let centre = (picture.offset + picture.size / 2.0) * Vec2::new(1.0, -1.0);
        let (image, rect) = self.source(key, picture);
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
pub(super) fn sampler(filter: ImageFilterMode) -> ImageSamplerDescriptor {
    ImageSamplerDescriptor { lod_max_clamp: 0.0, mag_filter: filter, min_filter: filter, ..default() }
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
    Image { sampler: ImageSampler::Descriptor(sampler(ImageFilterMode::Linear)), ..image }
}

fn bytes(art: &Art, key: ImageKey) -> usize {
    4 * art.images[key.id].size.element_product() as usize
}

fn turned(key: ImageKey, point: UVec2) -> UVec2 {
    if key.is_transposed { point.yx() } else { point }
}

fn size(art: &Art, key: ImageKey) -> UVec2 {
    turned(key, art.images[key.id].size)
}

/// The height in pixels of every band but the last.
fn band_height(art: &Art, key: ImageKey) -> u32 {
    let size = size(art, key);
    key.row_height.map_or(size.y, |row| row * (AHEAD_BYTES_A_FRAME as u32 / (4 * size.x * row)).max(1))
}

/// The pixels go to the GPU, and only the masks stay in the main world.
fn prepare(world: &GameWorld, key: ImageKey, pixel_width: PixelWidth) -> Vec<Band> {
    let art = &world.art;
    let mut pixels = decode(art, key.id);
    if key.is_transposed {
        pixels = RgbaImage::from_fn(pixels.height(), pixels.width(), |x, y| pixels[(y, x)]);
    }
    let filter = if is_smoothed(art, key) {
        pixel_width.smooth(&mut pixels, &pictures_in(world, key))
    } else if art.images[key.id].is_tile {
        ImageFilterMode::Nearest
    } else {
        ImageFilterMode::Linear
    };
    let row_bytes = 4 * pixels.width() as usize;
    let bands = pixels.chunks(row_bytes * band_height(art, key) as usize);
    let bands = bands.filter_map(|band| {
        RgbaImage::from_raw(pixels.width(), (band.len() / row_bytes) as u32, band.to_vec())
    });
    bands
        .map(|band| {
            let mask = OpacityMask::of(&band, key.row_height.is_none());
            let sampler = ImageSampler::Descriptor(sampler(filter));
            (Image { asset_usage: RenderAssetUsages::RENDER_WORLD, sampler, ..to_asset(band) }, mask)
        })
        .collect()
}

fn is_smoothed(art: &Art, key: ImageKey) -> bool {
    key.is_in_world && !key.is_transposed && !art.images[key.id].is_tile
}

/// After a zoom or a resize, the images in view are decoded again. Each stays as it is until its new pixels are ready.
fn smooth_again(stage: Res<Stage>, pixel_width: Res<PixelWidth>, mut cache: ResMut<CachedImages>) {
    if cache.pixel_width != *pixel_width {
        cache.pixel_width = *pixel_width;
        cache.drop_unshown(|key| !is_smoothed(&stage.art, key));
        let CachedImages { handles, decoding, .. } = &mut *cache;
        for &key in handles.keys().filter(|&&key| is_smoothed(&stage.art, key)) {
            decoding.insert(key, Decoding { is_needed: true, ..Decoding::start(&stage, key, *pixel_width) });
        }
    }
}

/// Starts to decode queued images, a few at a time, so that one that is needed at once never waits long.
fn decode_ahead(stage: Res<Stage>, images: Res<Assets<Image>>, mut cache: ResMut<CachedImages>) {
    let mut started: usize = cache.decoding.keys().map(|&key| bytes(&stage.art, key)).sum();
    while started < AHEAD_BYTES_A_FRAME
        && let Some(key) = cache.queue.pop_front()
    {
        cache.bands(&stage, &images, key);
        started += bytes(&stage.art, key);
    }
}

fn add_decoded(
    poller: TaskPoller,
    mut cache: ResMut<CachedImages>,
    mut images: ResMut<Assets<Image>>,
    mut masks: ResMut<OpacityMasks>,
) {
    let CachedImages { handles, decoding, .. } = &mut *cache;
    let mut added = 0;
    decoding.retain(|key, Decoding { task, bands, is_needed }| {
        let budget = match is_needed {
            true => poller.budget(NEEDED_BYTES_A_FRAME),
            false if poller.waits() => return true,
            false => AHEAD_BYTES_A_FRAME,
        };
        if let Some(decoded) = task.as_mut().and_then(|task| poller.poll(task)) {
            (*task, *bands) = (None, decoded);
        }
        while added < budget
            && let Some((image, mask)) = bands.pop()
        {
            let handle = &handles[key][bands.len()];
            added += image.data.as_ref().map_or(0, Vec::len);
            masks.insert(handle.id(), mask);
            _ = images.insert(handle, image);
        }
        task.is_some() || !bands.is_empty()
    });
}
