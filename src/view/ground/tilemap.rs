//! Flat ground, as tilemaps for each level of each visible chunk.
//!
//! A tile carries the terrains of its four cells in place of a colour, and `tilemap.wgsl` blends them. Most
//! tiles have only one terrain. Those are in a tilemap of their own, with a much cheaper shader, and a rectangle
//! of them is one large tile, which carries its size in place of a texture index.

use std::collections::BTreeMap;

use bevy::{
    asset::embedded_asset,
    prelude::*,
    render::render_resource::{AsBindGroup, RenderPipelineDescriptor, TextureUsages},
    shader::ShaderRef,
};
use bevy_ecs_tilemap::prelude::*;
use image::RgbaImage;
use rustc_hash::FxHashSet;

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
/// A tile carries its width and its height as two digits in this base. `tilemap.wgsl` has the same number.
const SIZE_BASE: u32 = 16;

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

/// A tile, or a rectangle of plain ones that are alike.
#[derive(Clone, Copy)]
struct Patch {
    first: Ground,
    size: UVec2,
    level: u8,
    terrains: [f32; 4],
}

impl Patch {
    fn kind(&self) -> TileKind {
        if Vec4::from(self.terrains) == Vec4::splat(self.terrains[0]) {
            TileKind::Plain
        } else {
            TileKind::Blended
        }
    }
}

fn patches(art: &Art, scene: &Scene, chunk: Chunk) -> Vec<Patch> {
    let terrain =
        |cell| scene.brush(cell).and_then(|brush| brush.terrain).map_or(VOID, |id| terrain_code(art, id));
    let tile = |first| {
        let (level, terrains) = (flat_level(scene, first)?, tile_cells(first).map(terrain));
        let is_there = terrains.iter().any(|&terrain| terrain > VOID);
        is_there.then_some(Patch { first, size: UVec2::ONE, level, terrains })
    };
    let (plain, mut patches): (Vec<_>, Vec<_>) =
        chunk.cells().filter_map(tile).partition(|tile| tile.kind() == TileKind::Plain);
    // Neighbouring tiles share two cells, so two plain ones have the same terrain and level.
    let mut left: FxHashSet<_> = plain.iter().map(|tile| tile.first).collect();
    for tile in plain {
        let fits = |width, height| tile.first.rectangle(width, height).all(|cell| left.contains(&cell));
        let Some(width) = (1..=Chunk::SIDE).take_while(|&width| fits(width, 1)).last() else { continue };
        let height = (1..=Chunk::SIDE).take_while(|&height| fits(width, height)).count() as u32;
        tile.first.rectangle(width, height).for_each(|cell| _ = left.remove(&cell));
        patches.push(Patch { size: UVec2::new(width, height), ..tile });
    }
    patches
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
        for patch in patches(&stage.art, &stage[stage.scene()], chunk) {
            let (tilemap, storage) = tilemaps.entry((patch.level, patch.kind())).or_insert_with(|| {
                (commands.spawn((Name::new("Tilemap"), VisualOf(entity))).id(), TileStorage::empty(size))
            });
            // The tilemap's y axis runs against v.
            let offset = patch.first - chunk.first();
            let position = TilePos::new(offset.u as u32, Chunk::SIDE - 1 - offset.v as u32);
            let tile = TileBundle {
                position,
                color: TileColor(LinearRgba::from_f32_array(patch.terrains).into()),
                texture_index: TileTextureIndex(patch.size.x + SIZE_BASE * patch.size.y),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::GameWorld;

    #[test]
    fn each_flat_tile_is_in_one_patch_which_has_its_level_and_its_terrains() {
        let (world, mut largest) = (GameWorld::built_in(), 0);
        let terrain = |scene: &Scene, cell| Some(terrain_code(&world.art, scene.brush(cell)?.terrain?));
        for (_, scene) in world.scenes() {
            for chunk in Chunk::covering(Ground::new(-1, -1), Ground::new(64, 64)) {
                let patches = patches(&world.art, scene, chunk);
                largest = patches.iter().map(|patch| patch.size.element_product()).fold(largest, u32::max);
                let cells = |patch: &Patch| patch.first.rectangle(patch.size.x, patch.size.y);
                assert!(patches.iter().flat_map(cells).all(|cell| Chunk::containing(cell) == chunk));
                for cell in chunk.cells() {
                    let terrains = tile_cells(cell).map(|cell| terrain(scene, cell).unwrap_or(VOID));
                    let level = flat_level(scene, cell).filter(|_| terrains.iter().any(|&it| it > VOID));
                    let found = patches.iter().filter(|patch| cells(patch).any(|it| it == cell));
                    let found: Vec<_> = found.map(|patch| (patch.level, patch.terrains)).collect();
                    assert_eq!(found, Vec::from_iter(level.map(|level| (level, terrains))), "{cell:?}");
                }
            }
        }
        assert_eq!(largest, Chunk::SIDE * Chunk::SIDE);
    }
}
