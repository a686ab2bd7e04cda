//! The ground, as one tilemap for each chunk in sight.
//!
//! A tile lies on the point where four cells meet, and carries their terrains in place of a colour.
//! `ground.wgsl` blends them, so any terrain can meet any other with no transition tiles.

use bevy::{
    asset::embedded_asset,
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor},
    prelude::*,
    render::render_resource::{AsBindGroup, TextureViewDescriptor, TextureViewDimension},
    shader::ShaderRef,
};
use bevy_ecs_tilemap::prelude::*;
use image::{RgbaImage, imageops};

use super::{ViewSet, VisualOf, chunks::VisibleChunk, depth, image_cache, on_ground};
use crate::{
    iso::{CELL_SIZE, Ground},
    play::{CurrentScene, LoadedWorld},
    world::{Chunk, Edge, limits},
};

/// Every terrain's texture is brought to this size.
const TEXTURE: UVec2 = UVec2::new(1024, 512);
/// What a tile carries for a cell that has no terrain.
const VOID: f32 = -1.0;

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "ground.wgsl");
    app.add_plugins((TilemapPlugin, MaterialTilemapPlugin::<GroundMaterial>::default()))
        .add_systems(Update, make_material.run_if(resource_changed::<LoadedWorld>).in_set(ViewSet::Enter))
        .add_systems(Update, lay_ground.in_set(ViewSet::Animate));
}

#[derive(Asset, AsBindGroup, TypePath, Clone)]
struct GroundMaterial {
    #[texture(0, dimension = "2d_array")]
    #[sampler(1)]
    terrains: Handle<Image>,
    /// For each terrain, 1 or 0 in x for a crisp edge, and in y for water.
    #[uniform(2)]
    traits: [Vec4; limits::TERRAINS],
}

impl Default for GroundMaterial {
    fn default() -> Self {
        Self { terrains: default(), traits: [Vec4::ZERO; limits::TERRAINS] }
    }
}

impl MaterialTilemap for GroundMaterial {
    fn fragment_shader() -> ShaderRef {
        "embedded://farwalk/view/ground.wgsl".into()
    }
}

#[derive(Resource)]
struct GroundLook {
    material: Handle<GroundMaterial>,
    /// A tilemap must have a texture of its own, which the shader never reads.
    blank_tile: Handle<Image>,
}

fn make_material(
    mut commands: Commands,
    world: Res<LoadedWorld>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<GroundMaterial>>,
    old: Option<Res<GroundLook>>,
) {
    let art = &world.art;
    let mut material = GroundMaterial::default();
    let mut pixels = Vec::new();
    for (id, terrain) in art.terrains.iter() {
        let mut texture = image_cache::decode(art, terrain.image);
        if texture.dimensions() != TEXTURE.into() {
            texture = imageops::resize(&texture, TEXTURE.x, TEXTURE.y, imageops::FilterType::Triangle);
        }
        pixels.extend_from_slice(&texture);
        material.traits[id.index()] =
            Vec4::new(f32::from(terrain.edge == Edge::Crisp), f32::from(terrain.water), 0.0, 0.0);
    }

    let mut array = image_cache::to_asset(RgbaImage::new(TEXTURE.x, TEXTURE.y));
    array.texture_descriptor.size.depth_or_array_layers = art.terrains.len() as u32;
    array.data = Some(pixels);
    array.asset_usage = bevy::asset::RenderAssetUsages::RENDER_WORLD;
    array.texture_view_descriptor =
        Some(TextureViewDescriptor { dimension: Some(TextureViewDimension::D2Array), ..default() });
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat);
    array.sampler = ImageSampler::Descriptor(sampler);
    material.terrains = images.add(array);

    let new_blank_tile = || {
        let mut blank = image_cache::to_asset(RgbaImage::new(CELL_SIZE.x as u32, CELL_SIZE.y as u32));
        blank.texture_descriptor.usage |= bevy::render::render_resource::TextureUsages::COPY_SRC;
        images.add(blank)
    };
    let blank_tile = old.map_or_else(new_blank_tile, |old| old.blank_tile.clone());
    commands.insert_resource(GroundLook { material: materials.add(material), blank_tile });
}

fn lay_ground(
    mut commands: Commands,
    world: Res<LoadedWorld>,
    current_scene: Res<CurrentScene>,
    look: Res<GroundLook>,
    chunks: Query<(Entity, &VisibleChunk), Added<VisibleChunk>>,
) {
    let terrain = |cell| {
        world[current_scene.0]
            .brush(cell)
            .and_then(|brush| brush.terrain)
            .map_or(VOID, |terrain| terrain.index() as f32)
    };
    let size = TilemapSize { x: Chunk::SIDE, y: Chunk::SIDE };
    for (entity, &VisibleChunk(chunk)) in &chunks {
        let tilemap = commands.spawn(VisualOf(entity)).id();
        let mut storage = TileStorage::empty(size);
        for cell in chunk.cells() {
            let around = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(u, v)| terrain(cell + Ground::new(u, v)));
            if around.iter().any(|&terrain| terrain > VOID) {
                // The tilemap's y axis runs against v.
                let offset = cell - chunk.first();
                let position = TilePos::new(offset.u as u32, Chunk::SIDE - 1 - offset.v as u32);
                let color = TileColor(LinearRgba::from_f32_array(around).into());
                let tile = TileBundle { position, color, tilemap_id: TilemapId(tilemap), ..default() };
                storage.set(&position, commands.spawn((tile, VisualOf(tilemap))).id());
            }
        }
        let first_tile = chunk.first().corner() + Vec2::new(1.0, Chunk::SIDE as f32);
        commands.entity(tilemap).insert(MaterialTilemapBundle {
            size,
            storage,
            grid_size: CELL_SIZE.into(),
            tile_size: CELL_SIZE.into(),
            map_type: TilemapType::Isometric(IsoCoordSystem::Diamond),
            texture: TilemapTexture::Single(look.blank_tile.clone()),
            material: look.material.clone().into(),
            render_settings: TilemapRenderSettings {
                render_chunk_size: UVec2::splat(Chunk::SIDE),
                y_sort: false,
            },
            transform: on_ground(first_tile, depth::GROUND),
            ..default()
        });
    }
}
