//! Triangles that write depth and no colour. Whatever is drawn later and lies behind them is left out.

use bevy::{
    asset::{AssetEventSystems, RenderAssetUsages, embedded_asset},
    camera::visibility::{NoFrustumCulling, VisibilitySystems},
    mesh::{MeshVertexBufferLayoutRef, PrimitiveTopology},
    prelude::*,
    render::render_resource::{
        AsBindGroup, ColorWrites, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin},
};

use super::{depth, draw_order::Layer, shown_if, warm_up::warm_up};

/// Needs a GPU.
pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "depth_mesh.wgsl");
    let upload = upload.after(FillDepthMeshes).before(VisibilitySystems::VisibilityPropagate);
    app.add_plugins(Material2dPlugin::<DepthMaterial>::default())
        .add_systems(Startup, add_meshes)
        .add_systems(PostUpdate, upload.before(AssetEventSystems));
}

/// The systems that fill a [`DepthMesh`] on each frame, in `PostUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct FillDepthMeshes;

/// Spawn it before `Startup`. Its transform's z says when it is drawn, and does not move it.
#[derive(Component, Default)]
#[require(Transform, Visibility::Hidden, NoFrustumCulling)]
pub(super) struct DepthMesh {
    corners: Vec<Vec3>,
    strips: Vec<Vec2>,
}

impl DepthMesh {
    /// Adds triangles, by their corners in Bevy's world, at the depth of `layer` and within its strip.
    pub fn add(&mut self, corners: impl IntoIterator<Item = Vec2>, layer: &Layer) {
        self.corners.extend(corners.into_iter().map(|corner| corner.extend(layer.depth)));
        // A shader cannot be relied on to interpolate infinity.
        let strip = Vec2::new(layer.strip.start, layer.strip.end).clamp(Vec2::splat(-1e9), Vec2::splat(1e9));
        self.strips.resize(self.corners.len(), strip);
    }
}

impl From<DepthMesh> for Mesh {
    fn from(DepthMesh { corners, strips }: DepthMesh) -> Self {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, strips)
    }
}

#[derive(Asset, AsBindGroup, TypePath, Clone)]
struct DepthMaterial {}

impl Material2d for DepthMaterial {
    fn vertex_shader() -> ShaderRef {
        "embedded://farwalk/view/depth_mesh.wgsl".into()
    }

    fn fragment_shader() -> ShaderRef {
        Self::vertex_shader()
    }

    /// A blended mesh is drawn in order of its transform's z.
    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        depth::write_when_blended(descriptor);
        for target in descriptor.fragment.iter_mut().flat_map(|fragment| &mut fragment.targets).flatten() {
            target.write_mask = ColorWrites::empty();
        }
        Ok(())
    }
}

/// The meshes are replaced on every frame. Without one that stays, Bevy would free the buffer that holds them and
/// allocate a new one each time.
#[derive(Resource)]
struct LastingMesh(#[expect(dead_code, reason = "it is only kept alive")] Handle<Mesh>);

fn add_meshes(
    mut commands: Commands,
    entities: Query<Entity, With<DepthMesh>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<DepthMaterial>>,
) {
    let material = materials.add(DepthMaterial {});
    let empty = meshes.add(DepthMesh { corners: vec![Vec3::ZERO; 3], strips: vec![Vec2::ZERO; 3] });
    commands.spawn(warm_up(empty.clone(), material.clone()));
    commands.insert_resource(LastingMesh(empty));
    for entity in &entities {
        commands.entity(entity).insert((Mesh2d(meshes.reserve_handle()), MeshMaterial2d(material.clone())));
    }
}

fn upload(mut filled: Query<(&mut DepthMesh, &Mesh2d, &mut Visibility)>, mut meshes: ResMut<Assets<Mesh>>) {
    for (mut triangles, handle, mut visibility) in &mut filled {
        let is_empty = triangles.corners.is_empty();
        visibility.set_if_neq(shown_if(!is_empty));
        if !is_empty {
            _ = meshes.insert(&handle.0, std::mem::take(&mut *triangles).into());
        }
    }
}
