//! What a fighter is and what state he is in: the components that the systems of a fight share.

use std::collections::BTreeSet;

use bevy::prelude::*;

use crate::{
    iso::Ground,
    story::Stats,
    world::{Attack, IconId, Placement},
};

const PROTECTED_SECONDS: f32 = 5.0;
/// How long a monster fights before its first attack.
const FIRST_REST: f32 = 0.5;

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Difficulty {
    /// The hero takes a quarter of all damage, and is never defeated.
    Story,
    #[default]
    Normal,
    /// The hero takes half as much again, and half as much of his damage gets through a guard.
    Hard,
}

#[derive(Component, Reflect, Debug)]
#[reflect(Component)]
pub(crate) struct Fighter {
    pub health: u32,
    pub max_health: u32,
    pub damage: u32,
    pub(crate) armour: u32,
    /// While a monster's guard is up, the share of a blow that gets through it.
    pub guard: Option<f32>,
    /// Whether this monster is after the hero.
    pub is_hostile: bool,
    /// The target of the current swing, and the seconds since it began.
    pub swing: Option<(Entity, f32)>,
    pub(crate) seconds_since_hurt: f32,
}

impl Fighter {
    pub(crate) fn new(health: u32, damage: u32) -> Self {
        Self {
            health,
            max_health: health,
            damage,
            armour: 0,
            guard: None,
            is_hostile: false,
            swing: None,
            seconds_since_hurt: 0.0,
        }
    }

    pub fn hero(Stats { health, damage, armour }: Stats) -> Self {
        Self { armour, ..Self::new(health, damage) }
    }

    /// Begins a swing, unless the last one is not over.
    pub(crate) fn swing_at(&mut self, target: Entity) {
        self.swing.get_or_insert((target, 0.0));
    }

    /// Whether he is in danger, and the player should be warned.
    pub fn is_low(&self) -> bool {
        self.health > 0 && self.health * 10 <= self.max_health * 3
    }

    /// Takes a blow, and returns its damage. Armour never stops one altogether.
    pub(crate) fn hurt(&mut self, damage: u32, difficulty: Difficulty) -> u32 {
        let unguarded = (damage as f32 * self.guard.unwrap_or(1.0)).round() as u32;
        let damage = unguarded.saturating_sub(self.armour).max(damage.min(1));
        let (damage, least_health) = match difficulty {
            Difficulty::Story => (damage.div_ceil(4), 1),
            Difficulty::Normal => (damage, 0),
            Difficulty::Hard => (damage + damage / 2, 0),
        };
        self.health = self.health.saturating_sub(damage).max(least_health);
        self.seconds_since_hurt = 0.0;
        damage
    }

    pub(crate) fn heal(&mut self, amount: u32) {
        self.health = (self.health + amount).min(self.max_health);
    }
}

/// On someone who has been defeated: the seconds since he fell.
#[derive(Component, Reflect, Debug)]
#[reflect(Component)]
pub(crate) struct Down(pub f32);

impl Down {
    pub(crate) fn long_ago() -> Self {
        Self(f32::INFINITY)
    }
}

/// The monsters that have just defeated the hero. He forgets one when he beats it or chooses to face it again, and all
/// of them at a new level.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub(crate) struct Victors(pub BTreeSet<Placement>);

/// On a hero who has just woken. Monsters leave him alone until it runs out or he strikes.
#[derive(Component, Reflect, Debug)]
#[reflect(Component)]
pub(crate) struct Protected(pub(crate) Timer);

impl Default for Protected {
    fn default() -> Self {
        Self(Timer::from_seconds(PROTECTED_SECONDS, TimerMode::Once))
    }
}

#[derive(Message, Clone, Copy, Debug)]
pub(crate) struct Blow {
    pub on: Entity,
    /// Where the attacker stands.
    pub from: Ground,
    pub damage: u32,
    pub kind: BlowKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum BlowKind {
    Plain,
    Skill,
    /// A companion has thrown this.
    Thrown(IconId),
}

/// The hero has used this object.
#[derive(Message, Clone, Copy, Debug)]
pub(crate) struct ObjectUsed(pub Placement);

/// On a monster whose guard a trick has broken, for as long as it is [`Stunned`].
#[derive(Component, Reflect)]
#[reflect(Component)]
pub(crate) struct Exposed;

/// On a monster that has attacks.
#[derive(Component, Reflect, Debug)]
#[reflect(Component)]
pub(crate) struct Tactics {
    /// Its position among the monster's phases.
    pub phase: usize,
    /// How many attacks it has made or passed over.
    pub(crate) turn: usize,
    pub(crate) seconds_until_ready: f32,
}

impl Default for Tactics {
    fn default() -> Self {
        Self { phase: 0, turn: 0, seconds_until_ready: FIRST_REST }
    }
}

/// On a monster from the start of an attack until shortly after it has landed. It does nothing else meanwhile.
#[derive(Component, Reflect, Debug)]
#[reflect(Component)]
pub(crate) struct Attacking {
    pub attack: Attack,
    pub cells: Vec<Ground>,
    /// Where the hero stood when it began.
    pub aim: Ground,
    /// It is a charge that will end against something solid.
    pub crashes: bool,
    pub seconds: f32,
}

impl Attacking {
    /// How long the monster takes to recover.
    pub const RECOVERY_SECONDS: f32 = 0.5;

    pub fn has_landed(&self) -> bool {
        self.seconds > self.attack.warning
    }
}

/// On a monster that can do nothing: the seconds until it can.
#[derive(Component, Reflect)]
#[reflect(Component)]
pub(crate) struct Stunned(pub(crate) f32);

/// The outcome of a monster's last search for a path. It is kept until the hero moves or the path ends.
#[derive(Component, Reflect, Default, PartialEq)]
#[reflect(Component)]
pub(crate) struct Chase {
    pub(crate) hero_at: Option<Ground>,
    pub(crate) has_path: bool,
}
