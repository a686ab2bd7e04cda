//! Keeps an entity for each chunk in view, so that a frame costs the same on a map of any size.
//!
//! Other modules spawn what is in a new chunk, each entity as a [`VisualOf`](super::VisualOf) the chunk.

use bevy::prelude::*;
use rustc_hash::FxHashSet;

use super::{DespawnOnSceneChange, TaskPoller, ViewSet, Viewport, to_world};
use crate::{play::Stage, world::Chunk};

/// A chunk stays until it is this many pixels out of view, so that walking to and fro at a
/// border does not rebuild it each time.
const SLACK: f32 = 96.0;
/// The most chunks that are spawned on one frame; `TaskPoller::budget` raises it on a slow frame. A new scene
/// takes several frames, behind the fade.
const CHUNKS_A_FRAME: usize = 8;

pub(super) fn plugin(app: &mut App) {
    let has_moved = resource_changed::<Viewport>.or_eager(resource_changed::<Stage>);
    let is_behind = |missing: Res<MissingChunks>| missing.0 > 0;
    app.init_resource::<MissingChunks>()
        .add_systems(Update, stream.run_if(has_moved.or_eager(is_behind)).in_set(ViewSet::Stream));
}

/// How many chunks in view have still to be spawned.
#[derive(Resource, Default)]
pub(super) struct MissingChunks(pub usize);

#[derive(Component)]
#[require(DespawnOnSceneChange)]
pub(crate) struct VisibleChunk(pub Chunk);

fn stream(
    mut commands: Commands,
    stage: Res<Stage>,
    viewport: Res<Viewport>,
    poller: TaskPoller,
    mut missing: ResMut<MissingChunks>,
    live: Query<(Entity, &VisibleChunk)>,
) {
    let scene = &stage[stage.scene()];
    let kept: FxHashSet<Chunk> = viewport.chunks(scene, SLACK).collect();
    let mut present = FxHashSet::default();
    for (entity, &VisibleChunk(chunk)) in &live {
        if kept.contains(&chunk) {
            present.insert(chunk);
        } else {
            commands.entity(entity).despawn();
        }
    }
    let mut new: Vec<_> = viewport.chunks(scene, 0.0).filter(|chunk| !present.contains(chunk)).collect();
    let budget = poller.budget(CHUNKS_A_FRAME);
    missing.0 = new.len().saturating_sub(budget);
    if missing.0 > 0 {
        let middle =
            |chunk: &Chunk| to_world((chunk.first().corner() + Chunk::SIDE as f32 / 2.0).extend(0.0));
        new.sort_by_key(|chunk| middle(chunk).distance(viewport.world.center()) as u32);
        new.truncate(budget);
    }
    for chunk in new {
        commands.spawn((Name::new(format!("Chunk {},{}", chunk.0.u, chunk.0.v)), VisibleChunk(chunk)));
    }
}
