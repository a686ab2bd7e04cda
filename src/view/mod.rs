//! What is seen: the ground, everything on it in the right order, and the camera.
//!
//! The view only reads the rules' state. [`DrawOrderPlugin`] also works alone, on any sprites.

mod attacks;
mod background;
mod blocks;
mod camera;
mod changing_props;
mod chunks;
mod cut_outs;
mod debug;
mod depth_mesh;
pub(crate) mod direct_pass;
mod draining;
mod draw_order;
mod figures;
mod graphics;
mod ground;
mod hovered;
mod image_cache;
mod impacts;
mod lessons;
mod life;
mod lighting;
mod loading;
mod marks;
mod picking;
mod portals;
mod preload;
mod props;
mod shapes;
mod smoothing;
mod solid_parts;
mod sprite_pixels;
mod staging;
mod upscaling;
mod viewport;
mod warm_up;
mod warps;

use crate::play::{Nearby, Stage};
pub(crate) use background::{TaskPoller, WaitForTasks};
use bevy::prelude::*;
pub use camera::CameraPlugin;
pub(crate) use camera::CameraRig;
pub(crate) use chunks::VisibleChunk;
pub(crate) use debug::DebugView;
pub(crate) use draw_order::DrawnLayers;
pub use draw_order::{DrawOrderPlugin, DrawOrderSystems, IsoBox, TileSize, to_world};
pub use graphics::Graphics;
pub(crate) use hovered::Hovered;
pub use hovered::Pick;
pub(crate) use image_cache::{ImageCache, to_asset};
pub(crate) use life::ReducedMotion;
pub(crate) use loading::ViewLoading;
pub use picking::Picker;
pub use viewport::GameCamera;
pub(crate) use viewport::Viewport;

/// Draws the world and everyone in it. It needs the travel and story plugins, and a [`GameCamera`].
#[derive(Default)]
pub struct ViewPlugin {
    /// Leaves out characters, marks, cut-outs, shadows and lighting.
    pub(crate) bare: bool,
}

/// One frame of the view, in `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ViewSet {
    /// Runs when the scene or the world has changed, and despawns what belonged to the old one.
    Enter,
    /// The camera moves.
    Aim,
    /// Chunks that have come into view are spawned, and those that have left it are despawned.
    Stream,
    /// Sprites are spawned, and updated from the state that they show.
    Animate,
}

/// The z of everything that is drawn, from the bottom up.
mod depth {
    use std::ops::Range;

    use crate::world::LEVEL_HEIGHT;

    /// Of two points of the ground at one pixel, the higher is the nearer. So the ground's z grows with its
    /// height.
    pub fn of_ground(height: f32) -> f32 {
        2.0 * height / LEVEL_HEIGHT
    }

    /// The z of something that lies on ground of this height. `layer` is one of the constants below. The
    /// result is in front of a slope that rises one level more, and behind a cliff.
    pub fn over_ground(height: f32, layer: f32) -> f32 {
        of_ground(height + LEVEL_HEIGHT) + layer
    }

    /// These two are drawn in this order, before any of the flat ground. Each writes depths of its own.
    pub const SOLID_PARTS: f32 = -2.0;
    pub const RELIEF: Range<f32> = -1.0..-0.5;
    pub const FLATS: Range<f32> = 0.05..0.45;
    pub const SHADOWS: Range<f32> = 0.5..0.6;
    pub const PORTALS: Range<f32> = 0.7..0.75;
    pub const MARKS: f32 = 0.8;

    /// A figure's silhouette is over all the ground, and is drawn before the mask that hides the figure.
    pub const SILHOUETTES: f32 = 80.0;
    pub const MASK: f32 = 90.0;
    pub const BOXES: Range<f32> = 100.0..800.0;
    /// The depth that a cut-out writes. The figures that show through it are just above.
    pub const CUT_OUTS: f32 = 820.0;
    pub const SKY: f32 = 850.0;
    pub const LIGHT: f32 = 900.0;
    pub const GLOW: f32 = 910.0;

    /// Makes a blended material write its depth, which Bevy does only for opaque ones.
    pub fn write_when_blended(descriptor: &mut bevy::render::render_resource::RenderPipelineDescriptor) {
        if let Some(depth_stencil) = &mut descriptor.depth_stencil {
            depth_stencil.depth_write_enabled = Some(true);
        }
    }
}

/// On entities that last until the [`Stage`] changes.
#[derive(Component, Default)]
pub(crate) struct DespawnOnSceneChange;

/// On a part of the scenery. It takes the clicks that are meant for what is behind it.
#[derive(Component)]
struct Occluder;

/// On an entity that draws part of another, and is despawned with it.
#[derive(Component)]
#[relationship(relationship_target = Visuals)]
pub(crate) struct VisualOf(pub Entity);

#[derive(Component)]
#[relationship_target(relationship = VisualOf, linked_spawn)]
pub(crate) struct Visuals(Vec<Entity>);

#[derive(Resource)]
struct Bare(bool);

impl Plugin for ViewPlugin {
    fn build(&self, app: &mut App) {
        app.register_type::<GameCamera>();
        app.insert_resource(Bare(self.bare))
            .configure_sets(Update, (ViewSet::Enter, ViewSet::Aim, ViewSet::Stream, ViewSet::Animate).chain())
            .configure_sets(Update, ViewSet::Enter.run_if(resource_changed::<Stage>))
            .add_systems(Update, leave_scene.in_set(ViewSet::Enter))
            .add_observer(despawn_visuals)
            .init_resource::<shapes::Shapes>()
            .init_resource::<staging::Afloat>()
            .add_plugins(DrawOrderPlugin::default().with_depths(depth::BOXES))
            .add_plugins((
                graphics::plugin,
                image_cache::plugin,
                preload::plugin,
                sprite_pixels::plugin,
                viewport::plugin,
                smoothing::plugin,
                chunks::plugin,
                props::plugin,
                blocks::plugin,
                changing_props::plugin,
                draining::plugin,
                ground::order_plugin,
            ));
        // The tilemap's plugin cannot do without a GPU, and tests have none.
        let has_gpu = app.get_sub_app(bevy::render::RenderApp).is_some();
        if has_gpu {
            app.add_plugins((
                depth_mesh::plugin,
                ground::render_plugin,
                solid_parts::plugin,
                upscaling::plugin,
                warm_up::plugin,
            ));
        }
        if !self.bare {
            app.add_plugins((
                figures::plugin,
                cut_outs::plugin,
                portals::plugin,
                marks::plugin,
                warps::plugin,
                attacks::plugin,
                impacts::plugin,
                life::plugin,
                lessons::plugin,
                staging::plugin,
                debug::plugin,
            ));
            if has_gpu {
                app.add_plugins((lighting::plugin, cut_outs::render_plugin));
            }
        }
    }
}

/// A traveller who is no longer near the hero keeps his entity, and loses his sprites.
fn despawn_visuals(removed: On<Remove, Nearby>, mut commands: Commands, visuals: Query<&Visuals>) {
    for visual in visuals.iter_descendants(removed.entity) {
        commands.entity(visual).try_despawn();
    }
}

fn leave_scene(mut commands: Commands, old: Query<Entity, With<DespawnOnSceneChange>>) {
    for entity in &old {
        commands.entity(entity).try_despawn();
    }
}

/// The transform of something that lies on the ground at the point `(u, v, z)`, in one of the [`depth`]
/// layers.
fn on_ground(point: Vec3, layer: f32) -> Transform {
    Transform::from_translation(to_world(point).extend(depth::over_ground(point.z, layer)))
}

pub(crate) fn shown_if(is_shown: bool) -> Visibility {
    if is_shown { Visibility::Inherited } else { Visibility::Hidden }
}

pub(crate) fn srgb([red, green, blue]: [u8; 3]) -> Color {
    Color::srgb_u8(red, green, blue)
}
