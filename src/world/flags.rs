//! Flags: the switches that open portals, doors and warps, and that the story follows.

use std::collections::BTreeSet;

use super::FlagId;

/// The flags that are set. [`GameWorld::flag`](super::GameWorld::flag) finds one by name.
///
/// A test of the story, such as `done:crossing` or `has:coin:5`, is a flag too. `GamePlugin` keeps those up
/// to date. A program that only plans or travels may set them as it likes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Flags(BTreeSet<FlagId>);

impl Flags {
    /// Whether `flag` is set.
    pub fn contains(&self, flag: FlagId) -> bool {
        self.0.contains(&flag)
    }

    /// Sets `flag`.
    pub fn insert(&mut self, flag: FlagId) {
        self.0.insert(flag);
    }

    /// Clears `flag`.
    pub fn remove(&mut self, flag: FlagId) {
        self.0.remove(&flag);
    }

    /// The flags that are set.
    pub fn iter(&self) -> impl Iterator<Item = FlagId> {
        self.0.iter().copied()
    }
}

impl FromIterator<FlagId> for Flags {
    fn from_iter<I: IntoIterator<Item = FlagId>>(flags: I) -> Self {
        Self(flags.into_iter().collect())
    }
}
