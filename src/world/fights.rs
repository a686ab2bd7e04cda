//! Monsters' attacks and phases, and the hero's numbers and skills.

use serde::Deserialize;

use super::{Condition, IconId, Phrase};

/// The hero at level 1, and what each further level adds.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct HeroNumbers {
    pub health: u16,
    pub damage: u16,
    pub health_per_level: u16,
    pub damage_per_level: u16,
    /// In cells a second.
    pub speed: f32,
}

impl Default for HeroNumbers {
    fn default() -> Self {
        Self { health: 60, damage: 8, health_per_level: 12, damage_per_level: 2, speed: 4.5 }
    }
}

/// An attack that is shown on the ground before it lands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attack {
    pub shape: AttackShape,
    pub damage: u32,
    /// The seconds for which it is shown.
    pub warning: f32,
    /// The seconds from its landing until the monster's next attack.
    pub rest: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum AttackShape {
    /// The monster runs this many cells in a straight line through the hero.
    Charge(u32),
    /// It strikes the cells within this radius of where the hero stood.
    Bolt(u32),
    /// It strikes the cells within this radius of itself.
    Sweep(u32),
}

/// How a monster fights while it has at most a share of its health.
#[derive(Debug)]
pub(crate) struct Phase {
    /// The share of its full health at which the phase begins, from 0 to 1.
    pub below: f32,
    /// What it says as the phase begins.
    pub says: Option<Phrase>,
    /// It uses these in turn.
    pub attacks: Vec<Attack>,
}

/// A blow at every enemy around the hero.
#[derive(Debug)]
pub(crate) struct Skill {
    pub name: Phrase,
    pub icon: Option<IconId>,
    /// The hero knows the skill while this holds.
    pub condition: Condition,
    /// Its damage, as a multiple of his own.
    pub power: f32,
    pub radius: u32,
    /// The seconds for which those it hits can do nothing.
    pub stuns: f32,
    /// The seconds until he can use it again.
    pub cooldown: f32,
}
