//! What is seen: the ground, everything on it in the right order, and the camera.
//!
//! The view only reads the rules' state. [`DrawOrderPlugin`] also works alone, on any sprites.

mod blocks;
mod camera;
mod chunks;
mod debug;
mod draw_order;
mod fading;
mod figures;
mod gallery;
mod ground;
mod lighting;
mod marks;
mod picking;
mod portals;
mod props;
mod shapes;

use bevy::prelude::*;
pub(crate) use camera::{CameraRig, Sight};
pub(crate) use chunks::InSight;
pub(crate) use debug::DebugView;
pub(crate) use draw_order::Drawn;
pub use draw_order::{DrawOrderPlugin, DrawOrderSystems, IsoBox, to_world};
pub(crate) use gallery::{Gallery, to_asset};
pub(crate) use marks::Hovered;
pub(crate) use picking::{Pick, Picker};

use crate::play::{Stage, world_replaced};

/// Draws the game. Needs the travel and story plugins.
pub(crate) struct ViewPlugin {
    /// Leaves out characters, marks, fading, shadows and lighting.
    pub bare: bool,
}

/// One frame of the view, in `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ViewSet {
    /// If the scene or the world has changed, what belonged to the old one goes.
    Enter,
    /// The camera moves, which settles the [`Sight`].
    Aim,
    /// Chunks come into and go out of sight.
    Stream,
    /// Sprites follow what they stand for.
    Animate,
}

/// Depths of what is not ordered by its box, from the bottom up.
mod depth {
    use std::ops::Range;

    pub const GROUND: f32 = 0.0;
    pub const FLATS: Range<f32> = 1.0..9.0;
    pub const SHADOWS: f32 = 10.0;
    pub const MARKS: f32 = 20.0;
    pub const BOXES: Range<f32> = 100.0..800.0;
    pub const LIGHT: f32 = 900.0;
    pub const GLOW: f32 = 910.0;
}

/// On entities that last until the [`Stage`] changes.
#[derive(Component, Default)]
pub(crate) struct InScene;

/// On an entity that shows part of another, and goes when that one does.
#[derive(Component)]
#[relationship(relationship_target = Showings)]
pub(crate) struct Shows(pub Entity);

#[derive(Component)]
#[relationship_target(relationship = Shows, linked_spawn)]
pub(crate) struct Showings(Vec<Entity>);

#[derive(Resource)]
struct Bare(bool);

impl Plugin for ViewPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(Bare(self.bare))
            .configure_sets(Update, (ViewSet::Enter, ViewSet::Aim, ViewSet::Stream, ViewSet::Animate).chain())
            .configure_sets(Update, ViewSet::Enter.run_if(resource_changed::<Stage>))
            .add_systems(
                Update,
                (leave_scene, gallery::forget_images.run_if(world_replaced), gallery::prepare_scene)
                    .chain()
                    .in_set(ViewSet::Enter),
            )
            .init_resource::<gallery::Decoded>()
            .init_resource::<shapes::Shapes>()
            .add_plugins(DrawOrderPlugin::default().with_depths(depth::BOXES))
            .add_plugins((camera::plugin, chunks::plugin, props::plugin, blocks::plugin));
        // The tilemap's plugin cannot do without a GPU, and tests have none.
        let has_gpu = app.get_sub_app(bevy::render::RenderApp).is_some();
        if has_gpu {
            app.add_plugins(ground::plugin);
        }
        if !self.bare {
            app.add_plugins((figures::plugin, fading::plugin, portals::plugin, marks::plugin, debug::plugin));
            if has_gpu {
                app.add_plugins(lighting::plugin);
            }
        }
    }
}

fn leave_scene(mut commands: Commands, old: Query<Entity, With<InScene>>) {
    for entity in &old {
        commands.entity(entity).try_despawn();
    }
}

/// A transform that draws something at a point of the ground.
fn on_ground(point: Vec2, depth: f32) -> Transform {
    Transform::from_translation(to_world(point.extend(0.0)).extend(depth))
}

pub(crate) fn srgb([red, green, blue]: [u8; 3]) -> Color {
    Color::srgb_u8(red, green, blue)
}
