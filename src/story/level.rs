//! The hero's levels.

use std::ops::RangeInclusive;

use crate::{
    limits,
    world::{GameWorld, HeroNumbers, Monster},
};

/// The hero's level, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct HeroLevel(pub u32);

impl HeroLevel {
    pub fn at_xp(xp: u32) -> Self {
        (1..=limits::HERO_LEVEL).map(Self).take_while(|level| level.xp() <= xp).last().unwrap_or(Self(1))
    }

    /// The experience at which it begins: 0, 50, 150, 300, ...
    pub fn xp(self) -> u32 {
        25 * self.0 * (self.0 - 1)
    }

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// His numbers at this level, with no gear.
    pub fn stats(self, world: &GameWorld) -> Stats {
        let HeroNumbers { health, damage, health_per_level, damage_per_level, .. } = world.hero_numbers;
        let grown = |first: u16, gain: u16| u32::from(first) + u32::from(gain) * (self.0 - 1);
        Stats { health: grown(health, health_per_level), damage: grown(damage, damage_per_level), armour: 0 }
    }
}

/// The hero's numbers: those of his level, plus those of his gear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stats {
    pub health: u32,
    pub damage: u32,
    /// Taken off each blow that he gets.
    pub armour: u32,
}

impl Stats {
    /// What a blow may deal if its usual damage is this.
    pub fn blows(usual: u32) -> RangeInclusive<u32> {
        usual - usual / 4..=usual + usual / 4
    }

    /// Whether a hero with these numbers would lose to all of `monsters` if he only stood and struck.
    pub fn would_lose_to<'a>(self, monsters: impl IntoIterator<Item = &'a Monster>) -> bool {
        let left =
            |health: u32, monster| health.checked_sub(self.harm_from(monster)).filter(|&left| left > 0);
        monsters.into_iter().try_fold(self.health, left).is_none()
    }

    fn harm_from(self, monster: &Monster) -> u32 {
        // He strikes about twice for each blow that he gets. Its strongest attack is counted once.
        let share = monster.weakness.as_ref().map_or(1.0, |weakness| weakness.gets_through);
        let blows = monster.health.div_ceil(((self.damage as f32 * share) as u32).max(1)).div_ceil(2);
        let attacks = monster.phases.iter().flat_map(|phase| &phase.attacks);
        let strongest = attacks.map(|attack| attack.damage).max().unwrap_or(0);
        let [blow, attack] = [monster.damage, strongest].map(|damage| damage.saturating_sub(self.armour));
        blows.saturating_mul(blow).saturating_add(attack)
    }
}
