//! The world's terrains on the GPU, for `terrains.wgsl`.

use bevy::{
    asset::RenderAssetUsages,
    image::{ImageAddressMode, ImageFilterMode, ImageSampler},
    prelude::*,
    render::render_resource::{TextureViewDescriptor, TextureViewDimension},
    shader::load_shader_library,
};
use image::{RgbaImage, imageops};
use rayon::prelude::*;

use crate::{
    limits,
    play::{Stage, WorldReloaded},
    view::{Graphics, ViewSet, image_cache, srgb},
    world::{Art, Edge, TerrainId},
};

/// Every terrain's texture is brought to this size.
const TEXTURE: UVec2 = UVec2::new(1024, 512);

pub(super) fn plugin(app: &mut App) {
    load_shader_library!(app, "terrains.wgsl");
    let is_stale = |reloaded: Res<WorldReloaded>, graphics: Res<Graphics>, terrains: Res<Terrains>| {
        reloaded.is_changed() || terrains.graphics != Some(*graphics)
    };
    app.init_resource::<Terrains>()
        .add_systems(Update, upload_terrains.run_if(is_stale).after(ViewSet::Enter));
}

#[derive(Resource)]
pub(super) struct Terrains {
    /// An array with a layer for each terrain.
    pub textures: Handle<Image>,
    pub colours: [Vec4; limits::TERRAINS],
    /// The setting that the textures were made for.
    graphics: Option<Graphics>,
}

impl Default for Terrains {
    fn default() -> Self {
        Self { textures: default(), colours: [Vec4::ZERO; limits::TERRAINS], graphics: None }
    }
}

/// A terrain as the shaders know it: its index times four, plus 2 for water and 1 for a crisp edge.
pub(super) fn terrain_code(art: &Art, id: TerrainId) -> f32 {
    let terrain = &art.terrains[id];
    (4 * id.index() + 2 * usize::from(terrain.water) + usize::from(terrain.edge == Edge::Crisp)) as f32
}

pub(super) fn upload_terrains(
    stage: Res<Stage>,
    graphics: Res<Graphics>,
    mut images: ResMut<Assets<Image>>,
    mut terrains: ResMut<Terrains>,
) {
    let art = &stage.art;
    // On Low, the textures are smoothed once here, by halving them, and not again at each pixel of each frame.
    let (size, filter) = match *graphics {
        Graphics::Low => (TEXTURE / 2, ImageFilterMode::Nearest),
        Graphics::Full => (TEXTURE, ImageFilterMode::Linear),
    };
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
        layer.copy_from_slice(&texture);
    });
    for (id, terrain) in art.terrains.iter() {
        terrains.colours[id.index()] = srgb(terrain.colour).to_linear().to_vec4();
    }

    let mut array = image_cache::to_asset(RgbaImage::new(size.x, size.y));
    array.texture_descriptor.size.depth_or_array_layers = art.terrains.len() as u32;
    array.data = Some(pixels);
    array.asset_usage = RenderAssetUsages::RENDER_WORLD;
    array.texture_view_descriptor =
        Some(TextureViewDescriptor { dimension: Some(TextureViewDimension::D2Array), ..default() });
    let mut sampler = image_cache::smooth_sampler();
    sampler.set_filter(filter).set_address_mode(ImageAddressMode::Repeat);
    array.sampler = ImageSampler::Descriptor(sampler);
    terrains.textures = images.add(array);
    terrains.graphics = Some(*graphics);
}
