//! Flat ground, as tilemaps for each level of each visible chunk.
//!
//! A tile carries the terrains of its four cells in place of a colour, and `tilemap.wgsl` blends them. Most
//! tiles have only one terrain. Those are in a tilemap of their own, with a much cheaper shader, and a row of
//! them is one long tile, which carries its length in place of a texture index.

use std::collections::BTreeMap;

use bevy::{
    asset::embedded_asset,
    prelude::*,
    render::render_resource::{AsBindGroup, RenderPipelineDescriptor, TextureUsages},
    shader::ShaderRef,
};
use bevy_ecs_tilemap::prelude::*;
use image::RgbaImage;

use super::{
    flat_level,
    terrains::{Terrains, terrain_code, upload_terrains},
    tile_cells,
};
use crate::{
    iso::{CELL_SIZE, Ground},
    play::Stage,
    view::{ViewSet, VisibleChunk, VisualOf, depth, to_asset, to_world},
    world::{Art, Chunk, LEVEL_HEIGHT, Scene},
};

/// What a tile carries for a cell that has no terrain.
const VOID: f32 = -1.0;

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "tilemap.wgsl");
    let make_material = make_material.run_if(resource_changed::<Terrains>).after(upload_terrains);
    app.add_plugins((TilemapPlugin, MaterialTilemapPlugin::<TileMaterial>::default()))
        .init_resource::<TileAssets>()
        .add_systems(Update, make_material.before(ViewSet::Animate))
        .add_systems(Update, spawn_tilemaps.in_set(ViewSet::Animate));
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum TileKind {
    #[default]
    Plain,
    Blended,
}

#[derive(Asset, AsBindGroup, TypePath, Clone, Default)]
#[bind_group_data(TileKind)]
struct TileMaterial {
    #[texture(0, dimension = "2d_array")]
    #[sampler(1)]
    textures: Handle<Image>,
    kind: TileKind,
}

impl From<&TileMaterial> for TileKind {
    fn from(material: &TileMaterial) -> Self {
        material.kind
    }
}

impl MaterialTilemap for TileMaterial {
    fn vertex_shader() -> ShaderRef {
        "embedded://farwalk/view/ground/tilemap.wgsl".into()
    }

    fn fragment_shader() -> ShaderRef {
        Self::vertex_shader()
    }

    fn specialize(descriptor: &mut RenderPipelineDescriptor, key: MaterialTilemapKey<Self>) {
        if let (Some(fragment), TileKind::Plain) = (&mut descriptor.fragment, key.bind_group_data) {
            fragment.shader_defs.push("PLAIN".into());
            fragment.targets.iter_mut().flatten().for_each(|target| target.blend = None);
        }
    }
}

#[derive(Resource)]
struct TileAssets {
    /// One for each [`TileKind`].
    materials: [Handle<TileMaterial>; 2],
    /// A tilemap must have a texture of its own, which the shader never reads.
    blank_tile: Handle<Image>,
}

impl FromWorld for TileAssets {
    fn from_world(world: &mut World) -> Self {
        let mut blank = to_asset(RgbaImage::new(CELL_SIZE.x as u32, CELL_SIZE.y as u32));
        blank.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let materials = [(); 2].map(|()| world.resource::<Assets<TileMaterial>>().reserve_handle());
        Self { materials, blank_tile: world.add_asset(blank) }
    }
}

fn make_material(
    terrains: Res<Terrains>,
    assets: Res<TileAssets>,
    mut materials: ResMut<Assets<TileMaterial>>,
) {
    for kind in [TileKind::Plain, TileKind::Blended] {
        let material = TileMaterial { textures: terrains.textures.clone(), kind };
        _ = materials.insert(&assets.materials[kind as usize], material);
    }
}

/// A tile, or a row of plain ones that are alike.
struct Run {
    first: Ground,
    length: u32,
    level: u8,
    terrains: [f32; 4],
}

impl Run {
    fn kind(&self) -> TileKind {
        if Vec4::from(self.terrains) == Vec4::splat(self.terrains[0]) {
            TileKind::Plain
        } else {
            TileKind::Blended
        }
    }
}

fn runs(art: &Art, scene: &Scene, chunk: Chunk) -> Vec<Run> {
    let terrain =
        |cell| scene.brush(cell).and_then(|brush| brush.terrain).map_or(VOID, |id| terrain_code(art, id));
    let mut runs: Vec<Run> = Vec::new();
    for (cell, level) in chunk.cells().filter_map(|cell| Some((cell, flat_level(scene, cell)?))) {
        let tile = Run { first: cell, length: 1, level, terrains: tile_cells(cell).map(terrain) };
        // Neighbouring tiles share two cells, so two plain ones have the same terrain and level.
        match runs.last_mut().filter(|run| run.first + Ground::new(run.length as i32, 0) == cell) {
            Some(run) if (run.kind(), tile.kind()) == (TileKind::Plain, TileKind::Plain) => run.length += 1,
            _ if tile.terrains.iter().any(|&terrain| terrain > VOID) => runs.push(tile),
            _ => {}
        }
    }
    runs
}

fn spawn_tilemaps(
    mut commands: Commands,
    stage: Res<Stage>,
    assets: Res<TileAssets>,
    chunks: Query<(Entity, &VisibleChunk), Added<VisibleChunk>>,
) {
    let size = TilemapSize { x: Chunk::SIDE, y: Chunk::SIDE };
    for (entity, &VisibleChunk(chunk)) in &chunks {
        let mut tilemaps = BTreeMap::new();
        for run in runs(&stage.art, &stage[stage.scene()], chunk) {
            let (tilemap, storage) = tilemaps.entry((run.level, run.kind())).or_insert_with(|| {
                (commands.spawn((Name::new("Tilemap"), VisualOf(entity))).id(), TileStorage::empty(size))
            });
            // The tilemap's y axis runs against v.
            let offset = run.first - chunk.first();
            let position = TilePos::new(offset.u as u32, Chunk::SIDE - 1 - offset.v as u32);
            let tile = TileBundle {
                position,
                color: TileColor(LinearRgba::from_f32_array(run.terrains).into()),
                texture_index: TileTextureIndex(run.length),
                tilemap_id: TilemapId(*tilemap),
                ..default()
            };
            storage.set(&position, commands.spawn((tile, VisualOf(*tilemap))).id());
        }
        for ((level, kind), (tilemap, storage)) in tilemaps {
            let height = f32::from(level) * LEVEL_HEIGHT;
            let first_tile = (chunk.first().corner() + Vec2::new(1.0, Chunk::SIDE as f32)).extend(height);
            commands.entity(tilemap).insert(MaterialTilemapBundle {
                size,
                storage,
                grid_size: CELL_SIZE.into(),
                tile_size: CELL_SIZE.into(),
                map_type: TilemapType::Isometric(IsoCoordSystem::Diamond),
                texture: TilemapTexture::Single(assets.blank_tile.clone()),
                material: assets.materials[kind as usize].clone().into(),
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
