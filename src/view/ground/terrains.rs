//! The world's terrains on the GPU, for `terrains.wgsl`.

use bevy::{
    asset::RenderAssetUsages,
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor},
    prelude::*,
    render::render_resource::{TextureViewDescriptor, TextureViewDimension},
    shader::load_shader_library,
};
use image::{RgbaImage, imageops};

use crate::{
    play::LoadedWorld,
    view::{ViewSet, image_cache, srgb},
    world::{Edge, limits},
};

/// Every terrain's texture is brought to this size.
const TEXTURE: UVec2 = UVec2::new(1024, 512);

pub(super) fn plugin(app: &mut App) {
    load_shader_library!(app, "terrains.wgsl");
    app.init_resource::<Terrains>()
        .add_systems(Update, upload_terrains.run_if(resource_changed::<LoadedWorld>).in_set(ViewSet::Enter));
}

#[derive(Resource)]
pub(super) struct Terrains {
    /// An array with a layer for each terrain.
    pub textures: Handle<Image>,
    /// For each terrain, 1 or 0 in x for a crisp edge, and in y for water.
    pub traits: [Vec4; limits::TERRAINS],
    pub colours: [Vec4; limits::TERRAINS],
}

impl Default for Terrains {
    fn default() -> Self {
        let zeros = [Vec4::ZERO; limits::TERRAINS];
        Self { textures: default(), traits: zeros, colours: zeros }
    }
}

pub(super) fn upload_terrains(
    world: Res<LoadedWorld>,
    mut images: ResMut<Assets<Image>>,
    mut terrains: ResMut<Terrains>,
) {
    let art = &world.art;
    let mut pixels = Vec::new();
    for (id, terrain) in art.terrains.iter() {
        let mut texture = image_cache::decode(art, terrain.image);
        if texture.dimensions() != TEXTURE.into() {
            texture = imageops::resize(&texture, TEXTURE.x, TEXTURE.y, imageops::FilterType::Triangle);
        }
        pixels.extend_from_slice(&texture);
        terrains.traits[id.index()] =
            Vec4::new(f32::from(terrain.edge == Edge::Crisp), f32::from(terrain.water), 0.0, 0.0);
        terrains.colours[id.index()] = srgb(terrain.colour).to_linear().to_vec4();
    }

    let mut array = image_cache::to_asset(RgbaImage::new(TEXTURE.x, TEXTURE.y));
    array.texture_descriptor.size.depth_or_array_layers = art.terrains.len() as u32;
    array.data = Some(pixels);
    array.asset_usage = RenderAssetUsages::RENDER_WORLD;
    array.texture_view_descriptor =
        Some(TextureViewDescriptor { dimension: Some(TextureViewDimension::D2Array), ..default() });
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat);
    array.sampler = ImageSampler::Descriptor(sampler);
    terrains.textures = images.add(array);
}
