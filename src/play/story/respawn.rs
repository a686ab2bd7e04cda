//! Bringing back the monsters that were defeated and the objects that were gathered.

use std::{collections::BTreeMap, time::Duration};

use bevy::prelude::*;

use super::{Down, Fighter, SpawnedActors, StorySet};
use crate::{
    play::{Walker, reset::GameStateApp},
    world::Placement,
};

/// A quest's target that the hero is waiting for is back within this long.
const LONGEST_WAIT: Duration = Duration::from_secs(15);
/// Long enough for a monster's fall to be shown.
const LEAST_SECONDS: u32 = 2;

pub(super) fn plugin(app: &mut App) {
    app.init_game_resource::<RespawnTimers>()
        .add_systems(FixedUpdate, respawn.after(StorySet::Spawn).before(StorySet::Stroll));
}

/// The actors that are gone, and the time until each is back.
#[derive(Resource, Debug, Default)]
pub(crate) struct RespawnTimers(BTreeMap<Placement, Duration>);

impl RespawnTimers {
    pub fn contains(&self, who: Placement) -> bool {
        self.0.contains_key(&who)
    }

    /// Each actor that is gone, with the whole seconds left.
    pub fn iter(&self) -> impl Iterator<Item = (Placement, u32)> {
        self.0.iter().map(|(&who, left)| (who, left.as_secs() as u32))
    }

    pub fn start(&mut self, who: Placement, seconds: u32) {
        self.0.insert(who, Duration::from_secs(seconds.max(LEAST_SECONDS).into()));
    }

    /// Cuts a timer down to [`LONGEST_WAIT`].
    pub(super) fn shorten(&mut self, who: Placement) {
        self.0.entry(who).and_modify(|left| *left = LONGEST_WAIT.min(*left));
    }
}

fn respawn(
    mut commands: Commands,
    time: Res<Time>,
    spawned: Res<SpawnedActors>,
    mut timers: ResMut<RespawnTimers>,
    mut monsters: Query<(&mut Walker, &mut Fighter)>,
) {
    timers.0.retain(|&who, left| {
        *left = left.saturating_sub(time.delta());
        if left.is_zero()
            && let Some(entity) = spawned.entity(who)
            && let Ok((mut walker, mut fighter)) = monsters.get_mut(entity)
        {
            walker.put_at(who.scene, who.home);
            *fighter = Fighter::new(fighter.max_health, fighter.damage);
            commands.entity(entity).remove::<Down>();
        }
        !left.is_zero()
    });
}
