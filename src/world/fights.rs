//! Monsters' attacks and phases, and the hero's numbers and skills.

use serde::Deserialize;

use super::{ActorId, Condition, IconId, Phrase};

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
    /// The seconds for which he cannot eat again in a fight.
    pub food_cooldown: u16,
}

impl Default for HeroNumbers {
    fn default() -> Self {
        Self {
            health: 60,
            damage: 8,
            health_per_level: 12,
            damage_per_level: 2,
            speed: 4.5,
            food_cooldown: 0,
        }
    }
}

/// An attack that is shown on the ground before it lands.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "game", derive(bevy::reflect::Reflect))]
pub(crate) struct Attack {
    pub shape: AttackShape,
    pub damage: u32,
    /// The seconds for which it is shown.
    pub warning: f32,
    /// The seconds from its landing until the monster's next attack.
    pub rest: f32,
    /// What a bolt looks like.
    pub missile: Option<IconId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "game", derive(bevy::reflect::Reflect))]
pub(crate) enum AttackShape {
    /// The monster runs this many cells in a straight line through the hero.
    Charge(u32),
    /// It strikes the cells within this radius of where the hero stood.
    Bolt(u32),
    /// It strikes the cells within this radius of itself.
    Sweep(u32),
    /// It strikes the cells within this radius that are in front of it.
    Cone(u32),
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

/// A guard that stops most of the hero's damage, and the way to break it.
#[derive(Debug)]
pub(crate) struct Weakness {
    pub trick: Trick,
    /// Tells the player what to do.
    pub lesson: Phrase,
    /// The share of his damage that gets through the guard.
    pub gets_through: f32,
    /// How solid the monster looks until the trick is done.
    pub opacity: f32,
    /// The seconds for which the trick leaves the monster stunned, with no guard.
    pub seconds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Trick {
    /// Its charge misses the hero, and runs into something solid.
    Crash,
    /// He uses such an object within [`Trick::OBJECT_RANGE`] of it.
    Use(ActorId),
    /// A skill hits it while its attack is shown.
    Interrupt,
    /// He strikes it from behind during its attack.
    Behind,
}

impl Trick {
    /// In cells.
    pub const OBJECT_RANGE: u32 = 5;
}

/// What a companion throws at the monster that the hero is fighting.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Help {
    pub damage: u32,
    /// The seconds between two throws.
    pub seconds: f32,
    pub missile: IconId,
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

impl Skill {
    /// The damage that it does for a hero whose ordinary blow does `usual`.
    pub fn damage(&self, usual: u32) -> u32 {
        (usual as f32 * self.power).round() as u32
    }
}
