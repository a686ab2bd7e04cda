//! The world's terrains on the GPU, for `terrains.wgsl`.

use bevy::{
    asset::RenderAssetUsages,
    image::{ImageAddressMode, ImageSampler},
    prelude::*,
    render::render_resource::{TextureFormat, TextureViewDescriptor, TextureViewDimension},
    shader::load_shader_library,
    tasks::{AsyncComputeTaskPool, Task},
};
use image::{RgbaImage, imageops};
use rayon::prelude::*;

use crate::{
    limits,
    play::{Stage, WorldReloaded},
    view::{
        TaskPoller, ViewSet, image_cache,
        smoothing::{PixelWidth, Smoothing},
        srgb,
    },
    world::{Art, Edge, TerrainId},
};

/// Every terrain's texture is brought to this size.
const TEXTURE: UVec2 = UVec2::new(1024, 512);

/// A texture's pixels to a unit of the world. `PERIOD` in `terrains.wgsl` follows from it.
const DENSITY: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    load_shader_library!(app, "terrains.wgsl");
    app.init_resource::<Terrains>().add_systems(Update, upload_terrains.after(ViewSet::Stream));
}

#[derive(Resource)]
pub(super) struct Terrains {
    /// An array with a layer for each terrain.
    pub textures: Handle<Image>,
    pub colours: [Vec4; limits::TERRAINS],
}

impl Default for Terrains {
    fn default() -> Self {
        Self { textures: default(), colours: [Vec4::ZERO; limits::TERRAINS] }
    }
}

/// A terrain as the shaders know it: its index times four, plus 2 for water and 1 for a crisp edge.
pub(super) fn terrain_code(art: &Art, id: TerrainId) -> f32 {
    let terrain = &art.terrains[id];
    (4 * id.index() + 2 * usize::from(terrain.water) + usize::from(terrain.edge == Edge::Crisp)) as f32
}

/// A new world's textures are made at once. After a zoom or a resize, they are made again in the background.
pub(super) fn upload_terrains(
    stage: Res<Stage>,
    reloaded: Res<WorldReloaded>,
    pixel_width: Res<PixelWidth>,
    poller: TaskPoller,
    mut task: Local<Option<Task<Image>>>,
    mut images: ResMut<Assets<Image>>,
    mut terrains: ResMut<Terrains>,
) {
    let smoothing = pixel_width.smoothing(DENSITY);
    let array = if reloaded.is_changed() {
        Some(texture_array(&stage.art, smoothing))
    } else {
        if pixel_width.is_changed() {
            let stage = stage.clone();
            *task =
                Some(AsyncComputeTaskPool::get().spawn(async move { texture_array(&stage.art, smoothing) }));
        }
        task.as_mut().and_then(|task| poller.poll(task))
    };
    if let Some(array) = array {
        (*task, terrains.textures) = (None, images.add(array));
        for (id, terrain) in stage.art.terrains.iter() {
            terrains.colours[id.index()] = srgb(terrain.colour).to_linear().to_vec4();
        }
    }
}

fn texture_array(art: &Art, smoothing: Smoothing) -> Image {
    // Two pixels to each of the screen's are enough, and a smaller texture is quicker to read.
    let shrink = (smoothing.side / 2).max(1);
    let (size, smoothing) = (TEXTURE / shrink, Smoothing { side: smoothing.side / shrink });
    let layer_bytes = 4 * size.element_product() as usize;
    let mut pixels = vec![0; layer_bytes * art.terrains.len()];
    let layers: Vec<_> = art.terrains.iter().zip(pixels.chunks_mut(layer_bytes)).collect();
    layers.into_par_iter().for_each(|((_, terrain), layer)| {
        let mut texture = image_cache::decode(art, terrain.image);
        if texture.dimensions() != TEXTURE.into() {
            texture = imageops::resize(&texture, TEXTURE.x, TEXTURE.y, imageops::FilterType::Triangle);
        }
        if size != TEXTURE {
            texture = imageops::thumbnail(&texture, size.x, size.y);
        }
        smoothing.apply(&mut texture, URect::from_corners(UVec2::ZERO, size));
        layer.copy_from_slice(&texture);
    });

    let mut array = image_cache::to_asset(RgbaImage::new(size.x, size.y));
    array.texture_descriptor.size.depth_or_array_layers = art.terrains.len() as u32;
    // The shader converts from sRGB, which a software driver would take longer to do.
    array.texture_descriptor.format = TextureFormat::Rgba8Unorm;
    array.data = Some(pixels);
    array.asset_usage = RenderAssetUsages::RENDER_WORLD;
    array.texture_view_descriptor =
        Some(TextureViewDescriptor { dimension: Some(TextureViewDimension::D2Array), ..default() });
    let mut sampler = image_cache::sampler(smoothing.filter());
    sampler.set_address_mode(ImageAddressMode::Repeat);
    array.sampler = ImageSampler::Descriptor(sampler);
    array
}
