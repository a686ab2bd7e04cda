//! Slopes, stairs and the sides of raised ground, as a mesh for each kind of triangle in each visible chunk.

use bevy::{
    asset::{RenderAssetUsages, embedded_asset},
    camera::primitives::MeshAabb,
    mesh::{MeshVertexAttribute, MeshVertexBufferLayoutRef, PrimitiveTopology, VertexFormat},
    prelude::*,
    render::render_resource::{AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError},
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin},
};

use super::{
    relief_mesh::{ReliefKind, Vertex, tile_triangles},
    terrains::{Terrains, upload_terrains},
};
use crate::{
    limits,
    play::Stage,
    view::{ViewSet, VisibleChunk, VisualOf, depth, to_world, warm_up::warm_up},
};

const TERRAINS: MeshVertexAttribute =
    MeshVertexAttribute::new("Terrains", 7_310_001, VertexFormat::Float32x4);
const PLACE: MeshVertexAttribute = MeshVertexAttribute::new("Place", 7_310_002, VertexFormat::Float32x4);
const STYLE: MeshVertexAttribute = MeshVertexAttribute::new("Style", 7_310_003, VertexFormat::Float32x2);

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "relief.wgsl");
    let make_material = make_material.run_if(resource_changed::<Terrains>).after(upload_terrains);
    app.add_plugins(Material2dPlugin::<ReliefMaterial>::default())
        .init_resource::<ReliefAssets>()
        .add_systems(Update, make_material.before(ViewSet::Animate))
        .add_systems(Update, spawn_meshes.in_set(ViewSet::Animate));
}

/// The material is opaque, and a vertex's depth follows its height, so the depth buffer sorts the triangles
/// exactly.
#[derive(Asset, AsBindGroup, TypePath, Clone)]
#[bind_group_data(ReliefKind)]
struct ReliefMaterial {
    #[texture(0, dimension = "2d_array")]
    #[sampler(1)]
    textures: Handle<Image>,
    #[uniform(2)]
    colours: [Vec4; limits::TERRAINS],
    kind: ReliefKind,
}

impl From<&ReliefMaterial> for ReliefKind {
    fn from(material: &ReliefMaterial) -> Self {
        material.kind
    }
}

impl Material2d for ReliefMaterial {
    fn vertex_shader() -> ShaderRef {
        "embedded://farwalk/view/ground/relief.wgsl".into()
    }

    fn fragment_shader() -> ShaderRef {
        Self::vertex_shader()
    }

    /// A blended mesh is drawn in order of its transform's z, so it can come after the depths that hide parts of it.
    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.vertex.buffers = vec![layout.0.get_layout(&[
            Mesh::ATTRIBUTE_POSITION.at_shader_location(0),
            TERRAINS.at_shader_location(1),
            PLACE.at_shader_location(2),
            STYLE.at_shader_location(3),
        ])?];
        descriptor.vertex.shader_defs.push("RELIEF".into());
        if let Some(fragment) = &mut descriptor.fragment {
            let defs = key.bind_group_data.shader_defs().iter().chain(&["RELIEF"]);
            fragment.shader_defs.extend(defs.map(|&def| def.into()));
            fragment.targets.iter_mut().flatten().for_each(|target| target.blend = None);
        }
        depth::write_when_blended(descriptor);
        Ok(())
    }
}

#[derive(Resource)]
struct ReliefAssets([Handle<ReliefMaterial>; ReliefKind::ALL.len()]);

impl FromWorld for ReliefAssets {
    fn from_world(world: &mut World) -> Self {
        Self(ReliefKind::ALL.map(|_| world.resource::<Assets<ReliefMaterial>>().reserve_handle()))
    }
}

fn make_material(
    mut commands: Commands,
    terrains: Res<Terrains>,
    assets: Res<ReliefAssets>,
    mut materials: ResMut<Assets<ReliefMaterial>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let Terrains { ref textures, colours, .. } = *terrains;
    for (kind, material) in ReliefKind::ALL.into_iter().zip(&assets.0) {
        let corner =
            Vertex { point: Vec3::ZERO, terrains: Vec4::ZERO, place: Vec4::ZERO, style: Vec2::ZERO, kind };
        _ = materials.insert(material, ReliefMaterial { textures: textures.clone(), colours, kind });
        commands.spawn(warm_up(meshes.add(to_mesh(&[corner; 3])), material.clone()));
    }
}

fn spawn_meshes(
    mut commands: Commands,
    stage: Res<Stage>,
    assets: Res<ReliefAssets>,
    chunks: Query<(Entity, &VisibleChunk), Added<VisibleChunk>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let scene = &stage[stage.scene()];
    for (entity, VisibleChunk(chunk)) in chunks.iter().filter(|_| scene.top_level > 0) {
        let vertices: Vec<_> =
            chunk.cells().flat_map(|cell| tile_triangles(&stage.art, scene, cell)).collect();
        for (kind, material) in ReliefKind::ALL.into_iter().zip(&assets.0) {
            let vertices: Vec<_> = vertices.iter().copied().filter(|vertex| vertex.kind == kind).collect();
            if vertices.is_empty() {
                continue;
            }
            let mesh = to_mesh(&vertices);
            // Meshes of one kind are drawn together, which saves changes of shader.
            let share = f32::from(kind as u8) / ReliefKind::ALL.len() as f32;
            commands.spawn((
                Name::new("Relief"),
                mesh.compute_aabb().unwrap_or_default(),
                Mesh2d(meshes.add(mesh)),
                MeshMaterial2d(material.clone()),
                Transform::from_xyz(0.0, 0.0, depth::RELIEF.start.lerp(depth::RELIEF.end, share)),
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
