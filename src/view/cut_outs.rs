//! Keeps the hero and his target in sight. What hides one of them stays solid, but for a soft hole round him.
//!
//! The hole is a disc in the draw order, just before the first thing that hides him. It writes a depth that is nearer
//! than every sprite's, so the sprites after it fail the depth test there. The ground has nothing behind it to show, so
//! a copy of his figure is drawn on top as well.

use bevy::{
    asset::embedded_asset,
    camera::visibility::VisibilitySystems,
    mesh::MeshVertexBufferLayoutRef,
    prelude::*,
    render::render_resource::{AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError},
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin},
};

use super::{
    DrawOrderSystems, DrawnLayers, IsoBox, VisualOf, Visuals, depth, figures::FigureView, ground::HighGround,
    shown_if, sprite_pixels::SpritePixels, to_world, warm_up::warm_up,
};
use crate::play::{Errands, Hero, SpawnedActors};

/// How long a hole takes to open or to close.
const OPENING_SECONDS: f32 = 0.2;
/// A hole stays open this long after nothing hides him, so that gaps in leaves cause no flicker.
const LINGER_SECONDS: f32 = 0.3;
/// How far a hole reaches above his head and below his feet, in pixels.
const MARGIN: f32 = 30.0;
/// The share of a hole's radius that is wholly clear. `cut_outs.wgsl` has the same number.
const CLEAR: f32 = 0.66;
/// The points of a figure that must be visible, each as pixels to one side and a fraction of his height.
/// His legs are left out, so that a fence or a bush stays whole.
const TEST_POINTS: [(f32, f32); 5] = [(0.0, 0.85), (-7.0, 0.7), (7.0, 0.7), (-6.0, 0.5), (6.0, 0.5)];

pub(super) fn plugin(app: &mut App) {
    for is_for_hero in [true, false] {
        let copy = app
            .world_mut()
            .spawn((Name::new("Figure in a cut-out"), Sprite::default(), Visibility::Hidden))
            .id();
        let cut_out =
            CutOut { is_for_hero, copy, lingers: 0.0, opening: 0.0, radius: 0.0, centre: Vec3::ZERO };
        app.world_mut().spawn((Name::new("Cut-out"), cut_out));
    }
    let systems = (find_occluders, place_cut_outs).chain().after(DrawOrderSystems);
    let systems =
        systems.before(VisibilitySystems::CalculateBounds).before(VisibilitySystems::VisibilityPropagate);
    app.add_systems(PostUpdate, systems.before(TransformSystems::Propagate));
}

/// Needs a GPU.
pub(super) fn render_plugin(app: &mut App) {
    embedded_asset!(app, "cut_outs.wgsl");
    app.add_plugins(Material2dPlugin::<Hole>::default()).add_systems(Startup, add_discs);
}

#[derive(Component, Clone, Copy)]
#[require(Transform, Visibility::Hidden)]
pub(super) struct CutOut {
    /// True for the hero's hole, and false for his target's.
    is_for_hero: bool,
    /// The sprite that shows the figure over the ground.
    copy: Entity,
    /// Seconds for which it is still to be open.
    lingers: f32,
    /// From 0 to 1.
    opening: f32,
    /// In pixels, when it is fully open.
    radius: f32,
    /// In the world. Whatever has a greater z is cut.
    centre: Vec3,
}

impl CutOut {
    /// Whether it takes away the sprite at this depth, at this point of the world.
    pub fn cuts(&self, point: Vec2, depth: f32) -> bool {
        depth > self.centre.z && point.distance(self.centre.xy()) < self.radius * self.opening * CLEAR
    }

    /// The square round it, in Bevy's world, unless it is shut.
    pub fn area(&self) -> Option<Rect> {
        (self.opening > 0.0).then(|| Rect::from_center_half_size(self.centre.xy(), Vec2::splat(self.radius)))
    }

    fn subject(&self, hero: Entity, errands: &Errands, spawned: &SpawnedActors) -> Option<Entity> {
        if self.is_for_hero { Some(hero) } else { spawned.entity(errands.target()?) }
    }
}

#[derive(Asset, AsBindGroup, TypePath, Clone)]
struct Hole {}

impl Material2d for Hole {
    fn fragment_shader() -> ShaderRef {
        "embedded://farwalk/view/cut_outs.wgsl".into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        depth::write_when_blended(descriptor);
        Ok(())
    }
}

fn add_discs(
    mut commands: Commands,
    cut_outs: Query<Entity, With<CutOut>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Hole>>,
) {
    // A transform's z says when the disc is drawn. Its scale along z then lifts the disc to the depth that it writes.
    let square = meshes.add(Mesh::from(Rectangle::from_length(2.0)).translated_by(Vec3::Z));
    let material = materials.add(Hole {});
    commands.spawn(warm_up(meshes.add(Rectangle::from_length(0.0)), material.clone()));
    for entity in &cut_outs {
        commands.entity(entity).insert((Mesh2d(square.clone()), MeshMaterial2d(material.clone())));
    }
}

fn find_occluders(
    drawn: Res<DrawnLayers>,
    pixels: SpritePixels,
    errands: Res<Errands>,
    spawned: Res<SpawnedActors>,
    hero: Single<Entity, With<Hero>>,
    visuals: Query<&Visuals>,
    boxes: Query<(Entity, &IsoBox)>,
    (owners, ground): (Query<&VisualOf>, Query<&HighGround>),
    mut cut_outs: Query<&mut CutOut>,
) {
    for mut cut_out in &mut cut_outs {
        let Some(subject) = cut_out.subject(*hero, &errands, &spawned) else { continue };
        let parts = boxes.iter_many(visuals.get(subject).into_iter().flat_map(Visuals::iter));
        let Some((view, IsoBox(bounds))) = parts.max_by(|a, b| a.1.0.max.z.total_cmp(&b.1.0.max.z)) else {
            continue;
        };
        let Some(own) = drawn.layers.iter().rposition(|layer| layer.entity == view) else { continue };
        let at = |height| {
            to_world(bounds.min.midpoint(bounds.max).with_z(bounds.min.z.lerp(bounds.max.z, height)))
        };
        let points = TEST_POINTS.map(|(aside, height)| at(height) + Vec2::X * aside);

        let first_in_front =
            drawn.layers.iter().enumerate().skip_while(|(_, layer)| layer.entity != view).find(
                |&(rank, layer)| {
                    let is_in_front = |x: &f32| {
                        let own =
                            drawn.layers[..rank].iter().rfind(|it| it.entity == view && it.strip.contains(x));
                        layer.strip.contains(x) && own.is_some()
                    };
                    let hides = |&point: &Vec2| {
                        (pixels.is_opaque(layer.entity, point)
                            || ground.get(layer.entity).is_ok_and(|it| it.covers(point)))
                            && is_in_front(&point.x)
                    };
                    // The hero is never cut away.
                    points.iter().any(hides)
                        && owners.get(layer.entity).is_ok_and(|it| it.0 != subject && it.0 != *hero)
                },
            );
        if first_in_front.is_some() {
            cut_out.lingers = LINGER_SECONDS;
        }
        let rank = first_in_front.map_or(0, |(rank, _)| rank).max(own + 1);
        let next = drawn.layers.get(rank).map_or(depth::BOXES.end, |layer| layer.depth);
        cut_out.centre = at(0.5).extend(drawn.layers[rank - 1].depth.midpoint(next));
        cut_out.radius = at(0.5).distance(at(1.0)) + MARGIN;
    }
}

pub(super) fn place_cut_outs(
    time: Res<Time<Real>>,
    errands: Res<Errands>,
    spawned: Res<SpawnedActors>,
    hero: Single<Entity, With<Hero>>,
    figures: Query<(&VisualOf, &Sprite, &Transform), With<FigureView>>,
    mut cut_outs: Query<(&mut CutOut, &mut Transform, &mut Visibility), Without<FigureView>>,
    mut copies: Query<(&mut Sprite, &mut Transform, &mut Visibility), (Without<FigureView>, Without<CutOut>)>,
) {
    let holes: Vec<_> = cut_outs.iter().map(|(it, ..)| *it).filter(|it| it.opening > 0.0).collect();
    for (mut cut_out, mut transform, mut visibility) in &mut cut_outs {
        let change = time.delta_secs() / OPENING_SECONDS * if cut_out.lingers > 0.0 { 1.0 } else { -1.0 };
        cut_out.opening = (cut_out.opening + change).clamp(0.0, 1.0);
        // One slow frame must not use up the whole delay, or the hole would never open.
        cut_out.lingers -= time.delta_secs().min(LINGER_SECONDS / 2.0);
        let CutOut { centre, radius, opening, .. } = *cut_out;
        visibility.set_if_neq(shown_if(opening > 0.0));
        let scale = Vec2::splat(radius * opening.max(0.01)).extend(depth::CUT_OUTS - centre.z);
        transform.set_if_neq(Transform::from_translation(centre).with_scale(scale));

        // Where the two holes overlap, each erases the other's figure, so the copy is drawn there as well.
        let is_in_other = holes.iter().any(|other| {
            other.is_for_hero != cut_out.is_for_hero
                && centre.xy().distance(other.centre.xy()) < other.radius + radius - MARGIN
        });
        let opacity = if is_in_other { 1.0 } else { opening };
        let subject = cut_out.subject(*hero, &errands, &spawned).filter(|_| opacity > 0.0);
        let figure = figures.iter().find(|(shows, ..)| Some(shows.0) == subject);
        let Ok((mut sprite, mut transform, mut visibility)) = copies.get_mut(cut_out.copy) else { continue };
        visibility.set_if_neq(shown_if(figure.is_some()));
        if let Some((_, figure, place)) = figure {
            *sprite =
                Sprite { color: figure.color.with_alpha(figure.color.alpha() * opacity), ..figure.clone() };
            transform.translation =
                place.translation.with_z(depth::CUT_OUTS + 1.0 + f32::from(cut_out.is_for_hero));
        }
    }
}
