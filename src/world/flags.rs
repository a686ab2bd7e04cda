//! Flags, and the conditions on them that open portals, doors and warps.

use std::collections::BTreeSet;

use super::FlagId;

/// The flags that are set. [`GameWorld::flag`](super::GameWorld::flag) finds one by name.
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

/// When a portal, door or warp is open.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct FlagCondition {
    /// All of these must be set.
    pub requires: Vec<FlagId>,
    /// None of these may be set.
    pub unless: Vec<FlagId>,
}

impl FlagCondition {
    pub fn is_met(&self, flags: &Flags) -> bool {
        self.missing(flags).chain(self.forbidden(flags)).next().is_none()
    }

    /// The `requires` flags that are not set.
    pub fn missing(&self, flags: &Flags) -> impl Iterator<Item = FlagId> {
        self.requires.iter().copied().filter(|&flag| !flags.contains(flag))
    }

    /// The `unless` flags that are set.
    pub fn forbidden(&self, flags: &Flags) -> impl Iterator<Item = FlagId> {
        self.unless.iter().copied().filter(|&flag| flags.contains(flag))
    }
}
