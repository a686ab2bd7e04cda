//! Slopes, stairs and the sides of raised ground, as one mesh for each visible chunk.

use bevy::{
    asset::{RenderAssetUsages, embedded_asset},
    camera::visibility::NoFrustumCulling,
    mesh::{MeshVertexAttribute, MeshVertexBufferLayoutRef, PrimitiveTopology, VertexFormat},
    prelude::*,
    render::render_resource::{AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError},
    shader::ShaderRef,
    sprite_render::{Material2d, Material2dKey, Material2dPlugin},
};

use super::{
    relief_mesh::{Vertex, tile_triangles},
    terrains::{Terrains, upload_terrains},
};
use crate::{
    play::{CurrentScene, LoadedWorld},
    view::{ViewSet, VisibleChunk, VisualOf, depth, to_world},
    world::limits,
};

const TERRAINS: MeshVertexAttribute =
    MeshVertexAttribute::new("Terrains", 7_310_001, VertexFormat::Float32x4);
const PLACE: MeshVertexAttribute = MeshVertexAttribute::new("Place", 7_310_002, VertexFormat::Float32x4);
const STYLE: MeshVertexAttribute = MeshVertexAttribute::new("Style", 7_310_003, VertexFormat::Float32x3);

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "relief.wgsl");
    let make_material = make_material.run_if(resource_changed::<Terrains>).after(upload_terrains);
    app.add_plugins(Material2dPlugin::<ReliefMaterial>::default())
        .add_systems(Update, make_material.in_set(ViewSet::Enter))
        .add_systems(Update, spawn_meshes.in_set(ViewSet::Animate));
}

/// It is opaque, and its depth is its height. So the depth buffer sorts its triangles exactly.
#[derive(Asset, AsBindGroup, TypePath, Clone)]
struct ReliefMaterial {
    #[texture(0, dimension = "2d_array")]
    #[sampler(1)]
    textures: Handle<Image>,
    #[uniform(2)]
    traits: [Vec4; limits::TERRAINS],
    #[uniform(3)]
    colours: [Vec4; limits::TERRAINS],
}

impl Material2d for ReliefMaterial {
    fn vertex_shader() -> ShaderRef {
        "embedded://farwalk/view/ground/relief.wgsl".into()
    }

    fn fragment_shader() -> ShaderRef {
        Self::vertex_shader()
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.vertex.buffers = vec![layout.0.get_layout(&[
            Mesh::ATTRIBUTE_POSITION.at_shader_location(0),
            TERRAINS.at_shader_location(1),
            PLACE.at_shader_location(2),
            STYLE.at_shader_location(3),
        ])?];
        descriptor.vertex.shader_defs.push("RELIEF".into());
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.push("RELIEF".into());
        }
        Ok(())
    }
}

#[derive(Resource)]
struct ReliefAssets(Handle<ReliefMaterial>);

fn make_material(
    mut commands: Commands,
    terrains: Res<Terrains>,
    mut materials: ResMut<Assets<ReliefMaterial>>,
) {
    let Terrains { ref textures, traits, colours } = *terrains;
    commands.insert_resource(ReliefAssets(materials.add(ReliefMaterial {
        textures: textures.clone(),
        traits,
        colours,
    })));
}

fn spawn_meshes(
    mut commands: Commands,
    world: Res<LoadedWorld>,
    current_scene: Res<CurrentScene>,
    assets: Res<ReliefAssets>,
    chunks: Query<(Entity, &VisibleChunk), Added<VisibleChunk>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let scene = &world[current_scene.0];
    for (entity, VisibleChunk(chunk)) in chunks.iter().filter(|_| scene.top_level > 0) {
        let vertices: Vec<_> =
            chunk.cells().flat_map(|cell| tile_triangles(&world.art, scene, cell)).collect();
        if !vertices.is_empty() {
            commands.spawn((
                Name::new("Relief"),
                Mesh2d(meshes.add(to_mesh(&vertices))),
                MeshMaterial2d(assets.0.clone()),
                NoFrustumCulling,
                VisualOf(entity),
            ));
        }
    }
}

fn to_mesh(vertices: &[Vertex]) -> Mesh {
    let position = |vertex: &Vertex| to_world(vertex.point).extend(depth::of_ground(vertex.point.z));
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, vertices.iter().map(position).collect::<Vec<_>>())
        .with_inserted_attribute(TERRAINS, vertices.iter().map(|vertex| vertex.terrains).collect::<Vec<_>>())
        .with_inserted_attribute(PLACE, vertices.iter().map(|vertex| vertex.place).collect::<Vec<_>>())
        .with_inserted_attribute(STYLE, vertices.iter().map(|vertex| vertex.style).collect::<Vec<_>>())
}
