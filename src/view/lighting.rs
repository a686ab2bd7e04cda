//! A scene's mood: a mesh over the whole view that multiplies the picture by the light, and halos around lamps.

use bevy::{
    asset::embedded_asset,
    camera::visibility::NoFrustumCulling,
    mesh::{MeshVertexBufferLayoutRef, PlaneMeshBuilder},
    prelude::*,
    render::render_resource::{
        AsBindGroup, BlendComponent, BlendFactor, BlendOperation, BlendState, RenderPipelineDescriptor,
        SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin},
};

use super::{
    ViewSet, Viewport, depth,
    shapes::{Shapes, tinted},
    srgb, to_world,
};
use crate::{
    iso::CELL_SIZE,
    play::{CurrentScene, Hero, LoadedWorld, Walker},
    world::{Light, Mood},
};

/// The length of the arrays in `lighting.wgsl`. The lamps nearest the hero are the ones that count.
const MOST_LAMPS: usize = 64;
/// Light is worked out at the corners of a grid this fine, since it changes slowly.
const GRID: u32 = 63;
/// The horizontal radius on screen of a circle on the ground whose radius is one cell.
const PIXELS_PER_CELL: f32 = CELL_SIZE.x * std::f32::consts::FRAC_1_SQRT_2;

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "lighting.wgsl");
    app.add_plugins(Material2dPlugin::<LightMaterial>::default())
        .add_systems(Startup, spawn_light_mesh)
        .add_systems(Update, (add_halos, light_scene).in_set(ViewSet::Animate));
}

/// A light, and the point `(u, v, z)` of the ground that its position is counted from.
#[derive(Component, Clone, Copy)]
pub(super) struct Lamp(pub Light, pub Vec3);

#[derive(Asset, AsBindGroup, TypePath, Clone, PartialEq)]
struct LightMaterial {
    /// The light everywhere, and in w the number of lamps.
    #[uniform(0)]
    ambient: Vec4,
    /// Each lamp's place in the world, and in z its reach in pixels.
    #[uniform(1)]
    places: [Vec4; MOST_LAMPS],
    #[uniform(2)]
    colours: [Vec4; MOST_LAMPS],
}

impl Material2d for LightMaterial {
    fn vertex_shader() -> ShaderRef {
        "embedded://farwalk/view/lighting.wgsl".into()
    }

    fn fragment_shader() -> ShaderRef {
        Self::vertex_shader()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        // Twice the product, so that light can brighten as well as darken.
        let color = BlendComponent {
            src_factor: BlendFactor::Dst,
            dst_factor: BlendFactor::Src,
            operation: BlendOperation::Add,
        };
        for target in descriptor.fragment.iter_mut().flat_map(|fragment| &mut fragment.targets).flatten() {
            target.blend = Some(BlendState { color, alpha: BlendComponent::OVER });
        }
        Ok(())
    }
}

/// The ambient light, how much lamps count, and the radius in cells of the hero's own light.
fn light_of(mood: Mood) -> Option<(Vec3, f32, f32)> {
    match mood {
        Mood::Day => None,
        Mood::Dusk => Some((Vec3::new(0.92, 0.6, 0.52), 0.7, 0.0)),
        Mood::Night => Some((Vec3::new(0.17, 0.23, 0.46), 1.15, 5.0)),
        Mood::Indoors => Some((Vec3::new(0.8, 0.68, 0.56), 0.55, 0.0)),
        Mood::Cave => Some((Vec3::new(0.26, 0.3, 0.44), 1.15, 8.0)),
    }
}

fn spawn_light_mesh(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<LightMaterial>>,
) {
    let unlit = [Vec4::ZERO; MOST_LAMPS];
    commands.spawn((
        Mesh2d(meshes.add(PlaneMeshBuilder::new(Dir3::Z, Vec2::splat(2.0)).subdivisions(GRID))),
        MeshMaterial2d(materials.add(LightMaterial {
            ambient: Vec3::ONE.extend(0.0),
            places: unlit,
            colours: unlit,
        })),
        Transform::from_xyz(0.0, 0.0, depth::LIGHT),
        NoFrustumCulling,
    ));
}

fn add_halos(
    mut commands: Commands,
    world: Res<LoadedWorld>,
    current_scene: Res<CurrentScene>,
    shapes: Res<Shapes>,
    lamps: Query<(Entity, &Lamp), Added<Lamp>>,
) {
    let Some((_, strength, _)) = light_of(world[current_scene.0].mood) else { return };
    for (entity, Lamp(light, origin)) in lamps.iter().filter(|(_, lamp)| lamp.0.at.z > 0.0) {
        let halo = tinted(
            &shapes.glow,
            Vec2::splat(24.0 + 13.0 * light.radius),
            srgb(light.colour).with_alpha(0.2 * strength),
        );
        commands
            .entity(entity)
            .try_insert((halo, Transform::from_translation(to_world(origin + light.at).extend(depth::GLOW))));
    }
}

fn light_scene(
    ticks: Res<Time<Fixed>>,
    world: Res<LoadedWorld>,
    current_scene: Res<CurrentScene>,
    viewport: Res<Viewport>,
    hero: Single<&Walker, With<Hero>>,
    lamps: Query<&Lamp>,
    mesh: Single<(&MeshMaterial2d<LightMaterial>, &mut Visibility)>,
    mut materials: ResMut<Assets<LightMaterial>>,
) {
    let (handle, mut visibility) = mesh.into_inner();
    let light = light_of(world[current_scene.0].mood);
    visibility.set_if_neq(if light.is_some() { Visibility::Inherited } else { Visibility::Hidden });
    let Some((ambient, strength, own_radius)) = light else { return };

    let own =
        Lamp(Light { at: Vec3::Z, radius: own_radius, colour: [205, 180, 145] }, hero.feet(&world, &ticks));
    let mut lit: Vec<_> = lamps
        .iter()
        .chain((own_radius > 0.0).then_some(&own))
        // The pool of light is centred between the lamp and the ground under it.
        .map(|Lamp(light, origin)| {
            (
                to_world(origin + light.at.with_z(light.at.z / 2.0)),
                light.radius * PIXELS_PER_CELL,
                light.colour,
            )
        })
        .filter(|&(place, reach, _)| viewport.world.inflate(reach).contains(place))
        .collect();
    lit.sort_by_key(|(place, ..)| place.distance(viewport.world.center()) as u32);
    lit.truncate(MOST_LAMPS);

    let unlit = [Vec4::ZERO; MOST_LAMPS];
    let mut new = LightMaterial { ambient: ambient.extend(lit.len() as f32), places: unlit, colours: unlit };
    for (index, (place, reach, colour)) in lit.into_iter().enumerate() {
        new.places[index] = place.extend(reach).extend(0.0);
        new.colours[index] = srgb(colour).to_linear().to_vec4() * strength;
    }
    if materials.get(handle) != Some(&new) {
        let _ = materials.insert(handle, new);
    }
}
