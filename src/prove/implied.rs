//! The flags that must be set whenever the hero is in a zone.
//!
//! If every way into a vault needs a flag that nothing clears, then he can always leave by the same
//! door. So the search need not follow that flag to know that the vault is no trap.

use std::collections::BTreeSet;

use super::zones::{ZoneId, Zones};
use crate::{
    story::Moment,
    world::{Condition, Fact, FlagId, GameWorld, Place},
};

pub(super) struct Implied {
    /// The flags that are set when the search begins, and that nothing clears.
    pub always: BTreeSet<FlagId>,
    /// For each zone, its flags. `None` if the hero can never be there.
    of_zone: Vec<Option<BTreeSet<FlagId>>>,
}

impl Implied {
    pub fn new(world: &GameWorld, zones: &Zones, origin: &Moment) -> Self {
        let cleared: BTreeSet<_> = world.rewards().flat_map(|reward| &reward.clear).collect();
        let stays_set = |flag: &FlagId| match world.fact(*flag) {
            None => !cleared.contains(flag),
            Some(fact) => matches!(fact, Fact::Done(_) | Fact::Failed(_) | Fact::Level(_)),
        };
        let mut implied = vec![None::<BTreeSet<_>>; zones.all.len()];
        let always: BTreeSet<_> = origin.flags.iter().filter(stays_set).collect();
        let moves = world.rewards().filter_map(|reward| reward.move_to);
        let starts = moves.chain([origin.place, origin.story.waking_place(world)]);
        let mut waiting: BTreeSet<_> = zones.covering(world, starts).into_iter().collect();
        for &zone in &waiting {
            implied[zone] = Some(always.clone());
        }
        while let Some(from) = waiting.pop_first() {
            let known = implied[from].clone().unwrap_or_default();
            let links = zones[from].links.iter().map(|&link| &zones.links[link]);
            let links = links.map(|link| (link.to, &link.condition.requires[..]));
            let others = unlinked_moves(world, zones, from).into_iter().map(|to| (to, &[][..]));
            for (to, required) in links.chain(others) {
                let mut flags = known.clone();
                flags.extend(required.iter().copied().filter(stays_set));
                if let Some(before) = &implied[to] {
                    flags.retain(|flag| before.contains(flag));
                }
                if implied[to].as_ref() != Some(&flags) {
                    implied[to] = Some(flags);
                    waiting.insert(to);
                }
            }
        }
        Self { always, of_zone: implied }
    }

    /// A condition that holds whenever the hero is in `zone`, or `None` if he never is.
    pub fn condition(&self, zone: ZoneId) -> Option<Condition> {
        Some(Condition {
            requires: self.of_zone[zone].as_ref()?.iter().copied().collect(),
            unless: Vec::new(),
        })
    }

    /// What is left to test of `condition` for a hero who is in `zone`.
    pub fn simplify(&self, condition: &Condition, zone: ZoneId) -> Condition {
        let mut rest = condition.clone();
        rest.requires.retain(|flag| self.of_zone[zone].as_ref().is_none_or(|flags| !flags.contains(flag)));
        rest
    }
}

/// Where a hero who has been in `zone` may wake later, and where a door that shuts may push him.
fn unlinked_moves(world: &GameWorld, zones: &Zones, zone: ZoneId) -> Vec<ZoneId> {
    let place = zones[zone].place;
    let scene = &world[place.scene];
    let haven = scene.haven.map(|cell| Place { scene: place.scene, cell });
    let pushed_to = world.neighbours(place).filter(|_| scene.door_at(world.ground(place)).is_some());
    zones.covering(world, pushed_to.chain(haven))
}
