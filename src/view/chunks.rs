//! Keeps an entity for each chunk in view, so that a frame costs the same on a map of any size.
//!
//! Other modules spawn what is in a new chunk, each entity as a [`VisualOf`](super::VisualOf) the chunk.

use bevy::prelude::*;
use rustc_hash::FxHashSet;

use super::{DespawnOnSceneChange, ViewSet, Viewport};
use crate::{
    play::{CurrentScene, LoadedWorld},
    world::Chunk,
};

/// A chunk stays until it is this many pixels out of view, so that walking to and fro at a
/// border does not rebuild it each time.
const SLACK: f32 = 96.0;

pub(super) fn plugin(app: &mut App) {
    let has_moved = resource_changed::<Viewport>.or_eager(resource_changed::<CurrentScene>);
    app.add_systems(Update, stream.run_if(has_moved).in_set(ViewSet::Stream));
}

#[derive(Component)]
#[require(DespawnOnSceneChange)]
pub(crate) struct VisibleChunk(pub Chunk);

fn stream(
    mut commands: Commands,
    world: Res<LoadedWorld>,
    current_scene: Res<CurrentScene>,
    viewport: Res<Viewport>,
    live: Query<(Entity, &VisibleChunk)>,
) {
    let scene = &world[current_scene.0];
    let kept: FxHashSet<Chunk> = viewport.chunks(scene, SLACK).collect();
    let mut present = FxHashSet::default();
    for (entity, &VisibleChunk(chunk)) in &live {
        if kept.contains(&chunk) {
            present.insert(chunk);
        } else {
            commands.entity(entity).despawn();
        }
    }
    for chunk in viewport.chunks(scene, 0.0).filter(|chunk| !present.contains(chunk)) {
        commands.spawn((Name::new(format!("Chunk {},{}", chunk.0.u, chunk.0.v)), VisibleChunk(chunk)));
    }
}
