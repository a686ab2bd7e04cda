//! Water that runs away when its prop goes, as on the isle's stair.

use bevy::prelude::*;

use super::ViewSet;

const DRAINING_SECONDS: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, drain.in_set(ViewSet::Animate));
}

/// On the decal of a prop that has the effect `Drain`.
#[derive(Component)]
pub(super) struct Drains;

/// On such a decal once its prop has gone. It holds the seconds since then.
#[derive(Component, Default)]
pub(super) struct Draining(f32);

fn drain(
    mut commands: Commands,
    time: Res<Time>,
    mut decals: Query<(Entity, &mut Draining, &mut Transform, &mut Sprite)>,
) {
    for (entity, mut draining, mut transform, mut sprite) in &mut decals {
        draining.0 += time.delta_secs();
        let left = 1.0 - draining.0 / DRAINING_SECONDS;
        if left <= 0.0 {
            commands.entity(entity).try_despawn();
        } else {
            transform.scale = Vec2::splat(left.sqrt()).extend(1.0);
            sprite.color.set_alpha((4.0 * left).min(1.0));
        }
    }
}
