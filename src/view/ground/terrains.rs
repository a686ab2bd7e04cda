//! The world's terrains on the GPU, for `terrains.wgsl`.

use bevy::{
    asset::RenderAssetUsages,
    image::{ImageAddressMode, ImageSampler},
    prelude::*,
    render::render_resource::{TextureViewDescriptor, TextureViewDimension},
    shader::load_shader_library,
};
use image::{RgbaImage, imageops};
use rayon::prelude::*;

use crate::{
    limits,
    play::{Stage, WorldReloaded},
    view::{ViewSet, image_cache, srgb},
    world::{Art, Edge, TerrainId},
};

/// Every terrain's texture is brought to this size.
const TEXTURE: UVec2 = UVec2::new(1024, 512);

pub(super) fn plugin(app: &mut App) {
    load_shader_library!(app, "terrains.wgsl");
    app.init_resource::<Terrains>().add_systems(
        Update,
        upload_terrains.run_if(resource_changed::<WorldReloaded>).in_set(ViewSet::Enter),
    );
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

pub(super) fn upload_terrains(
    stage: Res<Stage>,
    mut images: ResMut<Assets<Image>>,
    mut terrains: ResMut<Terrains>,
) {
    let art = &stage.art;
    let layer_bytes = 4 * TEXTURE.element_product() as usize;
    let mut pixels = vec![0; layer_bytes * art.terrains.len()];
    let layers: Vec<_> = art.terrains.iter().zip(pixels.chunks_mut(layer_bytes)).collect();
    layers.into_par_iter().for_each(|((_, terrain), layer)| {
        let mut texture = image_cache::decode(art, terrain.image);
        if texture.dimensions() != TEXTURE.into() {
            texture = imageops::resize(&texture, TEXTURE.x, TEXTURE.y, imageops::FilterType::Triangle);
        }
        layer.copy_from_slice(&texture);
    });
    for (id, terrain) in art.terrains.iter() {
        terrains.colours[id.index()] = srgb(terrain.colour).to_linear().to_vec4();
    }

    let mut array = image_cache::to_asset(RgbaImage::new(TEXTURE.x, TEXTURE.y));
    array.texture_descriptor.size.depth_or_array_layers = art.terrains.len() as u32;
    array.data = Some(pixels);
    array.asset_usage = RenderAssetUsages::RENDER_WORLD;
    array.texture_view_descriptor =
        Some(TextureViewDescriptor { dimension: Some(TextureViewDimension::D2Array), ..default() });
    let mut sampler = image_cache::smooth_sampler();
    sampler.set_address_mode(ImageAddressMode::Repeat);
    array.sampler = ImageSampler::Descriptor(sampler);
    terrains.textures = images.add(array);
}
