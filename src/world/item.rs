//! Items, and what gear adds.

use super::{Conditional, Flags, IconId, Phrase};

/// A kind of thing that the hero can carry.
#[derive(Debug)]
pub struct Item {
    /// What the world's files call it.
    pub id: String,
    /// What the player is shown.
    pub name: Phrase,
    /// Its looks, and then its own icon. The first whose condition holds is shown.
    pub(crate) icons: Vec<Conditional<IconId>>,
    pub(crate) about: Option<Phrase>,
    pub(crate) heals: u32,
    pub(crate) gear: Option<Gear>,
    /// If the player can choose it at a new level: what each one adds to the hero's numbers.
    pub(crate) level_gain: Option<Gain>,
    /// It stands for something such as trust, and the player is not shown it as a thing that the hero carries.
    pub is_counter: bool,
}

impl Item {
    pub(crate) fn icon(&self, flags: &Flags) -> Option<IconId> {
        flags.select(&self.icons).next().copied()
    }
}

/// What an item adds to the hero's numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Gain {
    pub damage: u32,
    pub health: u32,
    /// Subtracted from the damage of each blow that the hero takes.
    pub armour: u32,
}

/// An item that adds to the hero's numbers while he wears it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gear {
    pub slot: Slot,
    pub gain: Gain,
}

impl Gear {
    /// A rough measure, for choosing the better of two pieces.
    pub fn worth(self) -> u32 {
        self.gain.health + 8 * (self.gain.damage + self.gain.armour)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
pub(crate) enum Slot {
    Weapon,
    Charm,
}
