//! Items, and what gear adds.

use super::{IconId, Phrase};

/// A kind of thing that the hero can carry.
#[derive(Debug)]
pub struct Item {
    /// What the world's files call it.
    pub id: String,
    /// What the player is shown.
    pub name: Phrase,
    pub(crate) icon: Option<IconId>,
    pub(crate) about: Option<Phrase>,
    pub(crate) heals: u32,
    pub(crate) gear: Option<Gear>,
    /// It stands for something such as trust, and the player is not shown it as a thing that the hero carries.
    pub is_counter: bool,
}

/// What an item adds to the hero's numbers while he wears it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gear {
    pub slot: Slot,
    pub damage: u32,
    pub health: u32,
    /// Subtracted from the damage of each blow that the hero takes.
    pub armour: u32,
}

impl Gear {
    /// A rough measure, for choosing the better of two pieces.
    pub fn worth(self) -> u32 {
        self.health + 8 * (self.damage + self.armour)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
pub(crate) enum Slot {
    Weapon,
    Charm,
}
