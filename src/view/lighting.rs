//! Lights a scene by its mood: a mesh over the whole view multiplies the picture by the light, and lamps get
//! halos.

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
    shown_if, srgb, to_world,
    warm_up::warm_up,
};
use crate::{
    iso::CELL_SIZE,
    play::{Hero, Stage, Walker, WorldFlags},
    world::{Light, Mood},
};

/// The length of the arrays in `lighting.wgsl`. If more lamps are in view, those nearest its centre are used.
const MOST_LAMPS: usize = 64;
/// Light is worked out at the corners of a grid this fine, since it changes slowly.
const GRID: u32 = 79;
/// How quickly the light approaches that of a new mood, per second.
const MOOD_RATE: f32 = 1.5;
/// The horizontal radius on screen of a circle on the ground whose radius is one cell.
const PIXELS_PER_CELL: f32 = CELL_SIZE.x * std::f32::consts::FRAC_1_SQRT_2;

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "lighting.wgsl");
    app.add_plugins(Material2dPlugin::<LightMaterial>::default())
        .insert_resource(SceneLight::of(Mood::Day))
        .add_systems(Startup, spawn_light_mesh)
        .add_systems(Update, (follow_mood, add_halos, light_scene).chain().in_set(ViewSet::Animate));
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
    /// In x, how much the light ripples.
    #[uniform(3)]
    ripple: Vec4,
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

/// The light of the present mood, or of a change from one mood to another.
#[derive(Resource, Clone, Copy, PartialEq)]
struct SceneLight {
    ambient: Vec3,
    /// The factor by which the brightness of lamps is multiplied.
    strength: f32,
    /// The radius in cells of the hero's own light.
    own_radius: f32,
    /// How much the light ripples, as it does under water.
    ripple: f32,
}

impl SceneLight {
    fn of(mood: Mood) -> Self {
        let (ambient, strength, own_radius) = match mood {
            Mood::Day => (Vec3::ONE, 0.0, 0.0),
            Mood::Dusk => (Vec3::new(0.92, 0.6, 0.52), 0.7, 0.0),
            Mood::Night => (Vec3::new(0.17, 0.23, 0.46), 1.15, 5.0),
            Mood::Indoors => (Vec3::new(0.8, 0.68, 0.56), 0.55, 0.0),
            Mood::Gloom => (Vec3::new(0.5, 0.56, 0.66), 0.8, 0.0),
            Mood::Underwater => (Vec3::new(0.12, 0.34, 0.6), 0.8, 5.0),
            Mood::Cave => (Vec3::new(0.26, 0.3, 0.44), 1.15, 8.0),
        };
        Self { ambient, strength, own_radius, ripple: f32::from(mood == Mood::Underwater) }
    }
}

fn follow_mood(time: Res<Time>, stage: Res<Stage>, flags: Res<WorldFlags>, mut light: ResMut<SceneLight>) {
    let (now, goal) = (*light, SceneLight::of(stage[stage.scene()].mood(&flags)));
    let share = 1.0 - (-MOOD_RATE * time.delta_secs()).exp();
    light.set_if_neq(if stage.is_changed() || now.ambient.distance(goal.ambient) < 0.005 {
        goal
    } else {
        SceneLight {
            ambient: now.ambient.lerp(goal.ambient, share),
            strength: now.strength.lerp(goal.strength, share),
            own_radius: now.own_radius.lerp(goal.own_radius, share),
            ripple: now.ripple.lerp(goal.ripple, share),
        }
    });
}

#[derive(Component)]
struct LightMesh;

fn spawn_light_mesh(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<LightMaterial>>,
) {
    let unlit = [Vec4::ZERO; MOST_LAMPS];
    let material = materials.add(LightMaterial {
        ambient: Vec3::ONE.extend(0.0),
        places: unlit,
        colours: unlit,
        ripple: Vec4::ZERO,
    });
    commands.spawn(warm_up(meshes.add(PlaneMeshBuilder::new(Dir3::Z, Vec2::ZERO)), material.clone()));
    commands.spawn((
        LightMesh,
        Mesh2d(meshes.add(PlaneMeshBuilder::new(Dir3::Z, Vec2::splat(2.0)).subdivisions(GRID))),
        MeshMaterial2d(material),
        Transform::from_xyz(0.0, 0.0, depth::LIGHT),
        NoFrustumCulling,
    ));
}

fn add_halos(
    mut commands: Commands,
    scene_light: Res<SceneLight>,
    shapes: Res<Shapes>,
    lamps: Query<(Entity, Ref<Lamp>)>,
) {
    let strength = scene_light.strength;
    let is_due = |lamp: &Ref<Lamp>| scene_light.is_changed() || (lamp.is_added() && strength > 0.0);
    for (entity, lamp) in lamps.iter().filter(|(_, lamp)| lamp.0.at.z > 0.0 && is_due(lamp)) {
        let Lamp(light, origin) = *lamp;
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
    stage: Res<Stage>,
    light: Res<SceneLight>,
    viewport: Res<Viewport>,
    hero: Single<&Walker, With<Hero>>,
    lamps: Query<&Lamp>,
    mesh: Single<(&MeshMaterial2d<LightMaterial>, &mut Visibility), With<LightMesh>>,
    mut materials: ResMut<Assets<LightMaterial>>,
) {
    let (handle, mut visibility) = mesh.into_inner();
    let is_day = *light == SceneLight::of(Mood::Day);
    visibility.set_if_neq(shown_if(!is_day));
    if is_day {
        return;
    }
    let SceneLight { ambient, strength, own_radius, ripple } = *light;

    let own =
        Lamp(Light { at: Vec3::Z, radius: own_radius, colour: [205, 180, 145] }, hero.feet(&stage, &ticks));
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
    let mut new = LightMaterial {
        ambient: ambient.extend(lit.len() as f32),
        places: unlit,
        colours: unlit,
        ripple: Vec4::X * ripple,
    };
    for (index, (place, reach, colour)) in lit.into_iter().enumerate() {
        new.places[index] = place.extend(reach).extend(0.0);
        new.colours[index] = srgb(colour).to_linear().to_vec4() * strength;
    }
    if materials.get(handle) != Some(&new) {
        let _ = materials.insert(handle, new);
    }
}
