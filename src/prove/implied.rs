//! The values that flags must have whenever the hero is in a zone.
//!
//! If every way into a vault needs a flag that nothing inside it clears, then he can always leave by the same
//! door. So the search need not follow that flag to know that the vault is no trap.

use std::collections::BTreeSet;

use super::zones::{ZoneId, Zones};
use crate::{
    story::Moment,
    world::{Condition, Fact, FlagId, GameWorld, Place, Reward},
};

/// Flags, each with whether it is set.
type Values = BTreeSet<(FlagId, bool)>;

pub(super) struct Implied {
    /// The flags that are set when the search begins, and that nothing clears.
    pub always: BTreeSet<FlagId>,
    /// For each zone. `None` if the hero can never be there.
    of_zone: Vec<Option<Values>>,
}

impl Implied {
    /// `rewards` has every reward, with the zones in which it can be earned unless that may be anywhere.
    pub fn new<'w>(
        world: &GameWorld,
        zones: &Zones,
        origin: &Moment,
        rewards: impl Iterator<Item = (&'w Reward, Option<Vec<ZoneId>>)>,
    ) -> Self {
        let (mut ended, mut ended_anywhere) = (Values::new(), Values::new());
        let mut ended_in = vec![Values::new(); zones.all.len()];
        for (reward, zones) in rewards {
            let cleared = reward.clear.iter().map(|&flag| (flag, true));
            let values = cleared.chain(reward.flags.iter().map(|&flag| (flag, false)));
            ended.extend(values.clone());
            match zones {
                Some(zones) => zones.into_iter().for_each(|zone| ended_in[zone].extend(values.clone())),
                None => ended_anywhere.extend(values),
            }
        }
        let may_last = |value @ &(flag, is_set): &(FlagId, bool)| match world.fact(flag) {
            None => !ended_anywhere.contains(value),
            Some(fact) => is_set && matches!(fact, Fact::Done(_) | Fact::Failed(_) | Fact::Level(_)),
        };
        let mut implied = vec![None::<Values>; zones.all.len()];
        let always: Values = origin
            .flags
            .iter()
            .map(|flag| (flag, true))
            .filter(|it| may_last(it) && !ended.contains(it))
            .collect();
        let moves = world.rewards().filter_map(|reward| reward.move_to);
        let starts = moves.chain([origin.place, origin.story.waking_place(world)]);
        let mut waiting: BTreeSet<_> = zones.covering(world, starts).into_iter().collect();
        for &zone in &waiting {
            implied[zone] = Some(always.clone());
        }
        while let Some(from) = waiting.pop_first() {
            let known = implied[from].clone().unwrap_or_default();
            let links = zones[from].links.iter().map(|&link| &zones.links[link]).map(|link| {
                let Condition { requires, unless, .. } = &link.condition;
                let tested =
                    requires.iter().map(|&it| (it, true)).chain(unless.iter().map(|&it| (it, false)));
                (link.to, known.iter().copied().chain(tested.filter(may_last)).collect::<Values>())
            });
            // A door that shuts may push him, and he may wake at this scene's haven at any later time.
            let place = zones[from].place;
            let scene = &world[place.scene];
            let beside = world.neighbours(place).filter(|_| scene.door_at(world.ground(place)).is_some());
            let pushes = zones.covering(world, beside).into_iter().map(|to| (to, known.clone()));
            let haven = scene.haven.and_then(|cell| zones.at(world, Place { scene: place.scene, cell }));
            for (to, mut values) in links.chain(pushes).chain(haven.map(|to| (to, &known - &ended))) {
                values.retain(|it| {
                    !ended_in[to].contains(it)
                        && implied[to].as_ref().is_none_or(|before| before.contains(it))
                });
                if implied[to].as_ref() != Some(&values) {
                    implied[to] = Some(values);
                    waiting.insert(to);
                }
            }
        }
        Self { always: always.into_iter().map(|(flag, _)| flag).collect(), of_zone: implied }
    }

    /// The flags that are set whenever the hero is in `zone`, as a condition. `None` if he never is.
    pub fn condition(&self, zone: ZoneId) -> Option<Condition> {
        let set = self.of_zone[zone].as_ref()?.iter().filter(|(_, is_set)| *is_set);
        Some(Condition { requires: set.map(|&(flag, _)| flag).collect(), ..Condition::default() })
    }

    /// What is left to test of `condition` for a hero who is in `zone`.
    pub fn simplify(&self, condition: &Condition, zone: ZoneId) -> Condition {
        let is_open = |value| self.of_zone[zone].as_ref().is_none_or(|values| !values.contains(&value));
        let mut rest = condition.clone();
        rest.requires.retain(|&flag| is_open((flag, true)));
        rest.unless.retain(|&flag| is_open((flag, false)));
        rest
    }
}
