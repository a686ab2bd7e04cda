//! Flat ground, as one tilemap for each level of each visible chunk.
//!
//! A tile carries the terrains of its four cells in place of a colour, and `tilemap.wgsl` blends them.

use std::collections::BTreeMap;

use bevy::{
    asset::embedded_asset,
    prelude::*,
    render::render_resource::{AsBindGroup, TextureUsages},
    shader::ShaderRef,
};
use bevy_ecs_tilemap::prelude::*;
use image::RgbaImage;

use super::{
    flat_level,
    terrains::{Terrains, upload_terrains},
    tile_cells,
};
use crate::{
    iso::CELL_SIZE,
    play::{CurrentScene, LoadedWorld},
    view::{ViewSet, VisibleChunk, VisualOf, depth, to_asset, to_world},
    world::{Chunk, LEVEL_HEIGHT, limits},
};

/// What a tile carries for a cell that has no terrain.
const VOID: f32 = -1.0;

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "tilemap.wgsl");
    let make_material = make_material.run_if(resource_changed::<Terrains>).after(upload_terrains);
    app.add_plugins((TilemapPlugin, MaterialTilemapPlugin::<TileMaterial>::default()))
        .add_systems(Update, make_material.in_set(ViewSet::Enter))
        .add_systems(Update, spawn_tilemaps.in_set(ViewSet::Animate));
}

#[derive(Asset, AsBindGroup, TypePath, Clone)]
struct TileMaterial {
    #[texture(0, dimension = "2d_array")]
    #[sampler(1)]
    textures: Handle<Image>,
    #[uniform(2)]
    traits: [Vec4; limits::TERRAINS],
}

impl Default for TileMaterial {
    fn default() -> Self {
        Self { textures: default(), traits: [Vec4::ZERO; limits::TERRAINS] }
    }
}

impl MaterialTilemap for TileMaterial {
    fn fragment_shader() -> ShaderRef {
        "embedded://farwalk/view/ground/tilemap.wgsl".into()
    }
}

#[derive(Resource)]
struct TileAssets {
    material: Handle<TileMaterial>,
    /// A tilemap must have a texture of its own, which the shader never reads.
    blank_tile: Handle<Image>,
}

fn make_material(
    mut commands: Commands,
    terrains: Res<Terrains>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<TileMaterial>>,
    old: Option<Res<TileAssets>>,
) {
    let new_blank_tile = || {
        let mut blank = to_asset(RgbaImage::new(CELL_SIZE.x as u32, CELL_SIZE.y as u32));
        blank.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        images.add(blank)
    };
    let blank_tile = old.map_or_else(new_blank_tile, |old| old.blank_tile.clone());
    let material =
        materials.add(TileMaterial { textures: terrains.textures.clone(), traits: terrains.traits });
    commands.insert_resource(TileAssets { material, blank_tile });
}

fn spawn_tilemaps(
    mut commands: Commands,
    world: Res<LoadedWorld>,
    current_scene: Res<CurrentScene>,
    assets: Res<TileAssets>,
    chunks: Query<(Entity, &VisibleChunk), Added<VisibleChunk>>,
) {
    let scene = &world[current_scene.0];
    let terrain = |cell| {
        scene.brush(cell).and_then(|brush| brush.terrain).map_or(VOID, |terrain| terrain.index() as f32)
    };
    let size = TilemapSize { x: Chunk::SIDE, y: Chunk::SIDE };
    for (entity, &VisibleChunk(chunk)) in &chunks {
        let mut by_level = BTreeMap::new();
        for (cell, level) in chunk.cells().filter_map(|cell| Some((cell, flat_level(scene, cell)?))) {
            let terrains = tile_cells(cell).map(terrain);
            if terrains.iter().any(|&terrain| terrain > VOID) {
                let (tilemap, storage) = by_level.entry(level).or_insert_with(|| {
                    (commands.spawn((Name::new("Tilemap"), VisualOf(entity))).id(), TileStorage::empty(size))
                });
                // The tilemap's y axis runs against v.
                let offset = cell - chunk.first();
                let position = TilePos::new(offset.u as u32, Chunk::SIDE - 1 - offset.v as u32);
                let color = TileColor(LinearRgba::from_f32_array(terrains).into());
                let tile = TileBundle { position, color, tilemap_id: TilemapId(*tilemap), ..default() };
                storage.set(&position, commands.spawn((tile, VisualOf(*tilemap))).id());
            }
        }
        for (level, (tilemap, storage)) in by_level {
            let height = f32::from(level) * LEVEL_HEIGHT;
            let first_tile = (chunk.first().corner() + Vec2::new(1.0, Chunk::SIDE as f32)).extend(height);
            commands.entity(tilemap).insert(MaterialTilemapBundle {
                size,
                storage,
                grid_size: CELL_SIZE.into(),
                tile_size: CELL_SIZE.into(),
                map_type: TilemapType::Isometric(IsoCoordSystem::Diamond),
                texture: TilemapTexture::Single(assets.blank_tile.clone()),
                material: assets.material.clone().into(),
                render_settings: TilemapRenderSettings {
                    render_chunk_size: UVec2::splat(Chunk::SIDE),
                    y_sort: false,
                },
                transform: Transform::from_translation(to_world(first_tile).extend(depth::of_ground(height))),
                ..default()
            });
        }
    }
}
