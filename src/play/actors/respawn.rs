//! When the monsters that were defeated and the objects that were gathered come back.

use std::{collections::BTreeMap, time::Duration};

use bevy::prelude::*;

use crate::world::Placement;

/// A quest's target that the hero is waiting for is back within this long.
const LONGEST_WAIT: Duration = Duration::from_secs(15);

/// The actors that are gone, and the time until each is back.
#[derive(Resource, Debug, Default)]
pub(crate) struct RespawnTimers(BTreeMap<Placement, Duration>);

impl RespawnTimers {
    /// Long enough for a monster's fall to be shown.
    pub const LEAST_SECONDS: u32 = 2;

    pub fn contains(&self, who: Placement) -> bool {
        self.0.contains_key(&who)
    }

    /// Each actor that is gone, with the whole seconds left.
    pub fn iter(&self) -> impl Iterator<Item = (Placement, u32)> {
        self.0.iter().map(|(&who, left)| (who, left.as_secs() as u32))
    }

    pub fn start(&mut self, who: Placement, seconds: u32) {
        self.resume(who, seconds.max(Self::LEAST_SECONDS));
    }

    /// Sets a timer that a save has held.
    pub fn resume(&mut self, who: Placement, seconds: u32) {
        self.0.insert(who, Duration::from_secs(seconds.into()));
    }

    /// Lets time pass, and returns those who are back.
    pub(crate) fn count_down(&mut self, time: Duration) -> Vec<Placement> {
        self.0.values_mut().for_each(|left| *left = left.saturating_sub(time));
        self.0.extract_if(.., |_, left| left.is_zero()).map(|(who, _)| who).collect()
    }

    /// Cuts a timer down to [`LONGEST_WAIT`].
    pub fn shorten(&mut self, who: Placement) {
        self.0.entry(who).and_modify(|left| *left = LONGEST_WAIT.min(*left));
    }
}
