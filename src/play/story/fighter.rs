//! The health and strength of the hero or a monster, and how a blow changes them.

use bevy::prelude::*;

use crate::story::Stats;

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Difficulty {
    /// The hero takes a quarter of all damage, and is never defeated.
    Story,
    #[default]
    Normal,
}

#[derive(Component, Debug)]
pub(crate) struct Fighter {
    pub health: u32,
    pub max_health: u32,
    pub(super) damage: u32,
    pub(super) armour: u32,
    /// Whether this monster is after the hero.
    pub is_hostile: bool,
    /// The target of the current swing, and the seconds since it began.
    pub swing: Option<(Entity, f32)>,
    pub(super) seconds_since_hurt: f32,
}

impl Fighter {
    pub(super) fn new(health: u32, damage: u32) -> Self {
        Self {
            health,
            max_health: health,
            damage,
            armour: 0,
            is_hostile: false,
            swing: None,
            seconds_since_hurt: 0.0,
        }
    }

    pub fn hero(Stats { health, damage, armour }: Stats) -> Self {
        Self { armour, ..Self::new(health, damage) }
    }

    /// Begins a swing, unless the last one is not over.
    pub(super) fn swing_at(&mut self, target: Entity) {
        self.swing.get_or_insert((target, 0.0));
    }

    /// Whether he is in danger, and the player should be warned.
    pub fn is_low(&self) -> bool {
        self.health > 0 && self.health * 10 <= self.max_health * 3
    }

    /// Takes a blow, and returns its damage. Armour never stops one altogether.
    pub(super) fn hurt(&mut self, damage: u32, difficulty: Difficulty) -> u32 {
        let damage = damage.saturating_sub(self.armour).max(damage.min(1));
        let (damage, least_health) = match difficulty {
            Difficulty::Story => (damage.div_ceil(4), 1),
            Difficulty::Normal => (damage, 0),
        };
        self.health = self.health.saturating_sub(damage).max(least_health);
        self.seconds_since_hurt = 0.0;
        damage
    }

    pub(super) fn heal(&mut self, amount: u32) {
        self.health = (self.health + amount).min(self.max_health);
    }
}
