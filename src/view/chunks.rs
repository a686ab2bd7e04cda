//! Keeps an entity for each chunk in sight, so that a frame costs the same on a map of any size.
//!
//! Other modules fill a new chunk with entities that [`Shows`](super::Shows) it.

use bevy::prelude::*;
use rustc_hash::FxHashSet;

use super::{InScene, Sight, ViewSet};
use crate::{play::Stage, world::Chunk};

/// A chunk stays until it is this many more pixels out of sight, so that pacing up and down at a
/// border does not rebuild it each time.
const SLACK: f32 = 96.0;

pub(super) fn plugin(app: &mut App) {
    let has_moved = resource_changed::<Sight>.or_eager(resource_changed::<Stage>);
    app.add_systems(Update, stream.run_if(has_moved).in_set(ViewSet::Stream));
}

#[derive(Component)]
#[require(InScene)]
pub(crate) struct InSight(pub Chunk);

fn stream(mut commands: Commands, stage: Res<Stage>, sight: Res<Sight>, live: Query<(Entity, &InSight)>) {
    let spread = stage.here().scenery.spread;
    let kept: FxHashSet<Chunk> = sight.chunks((spread.0 - SLACK, spread.1 + SLACK)).collect();
    let mut present = FxHashSet::default();
    for (entity, &InSight(chunk)) in &live {
        if kept.contains(&chunk) {
            present.insert(chunk);
        } else {
            commands.entity(entity).despawn();
        }
    }
    for chunk in sight.chunks(spread).filter(|chunk| !present.contains(chunk)) {
        commands.spawn(InSight(chunk));
    }
}
