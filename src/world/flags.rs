//! Flags: the switches that open portals, doors and warps, and that the story follows.

use std::fmt;

use fixedbitset::FixedBitSet;

use super::{FlagId, Id};

/// The flags that are set. [`GameWorld::flag`](super::GameWorld::flag) finds one by name.
///
/// A test of the story, such as `done:crossing` or `has:coin:5`, is a flag too. `GamePlugin` keeps those up
/// to date. A program that only plans or travels may set them as it likes.
#[derive(Clone, Default, Eq)]
pub struct Flags(FixedBitSet);

impl Flags {
    /// Whether `flag` is set.
    pub fn contains(&self, flag: FlagId) -> bool {
        self.0.contains(flag.index())
    }

    /// Sets `flag`.
    pub fn insert(&mut self, flag: FlagId) {
        self.0.grow_and_insert(flag.index());
    }

    /// Clears `flag`.
    pub fn remove(&mut self, flag: FlagId) {
        if self.contains(flag) {
            self.0.remove(flag.index());
        }
    }

    /// The flags that are set.
    pub fn iter(&self) -> impl Iterator<Item = FlagId> {
        self.0.ones().map(Id::new)
    }
}

impl FromIterator<FlagId> for Flags {
    fn from_iter<I: IntoIterator<Item = FlagId>>(flags: I) -> Self {
        Self(flags.into_iter().map(FlagId::index).collect())
    }
}

/// Bit sets of different lengths may hold the same flags.
impl PartialEq for Flags {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl fmt::Debug for Flags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
