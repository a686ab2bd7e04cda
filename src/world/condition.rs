//! Conditions: the one way in which doors, actors, topics and the rest depend on the story.
//!
//! A condition tests only flags. To test a quest, an item or the level, it names a [`Fact`]: a flag
//! that the story keeps up to date. So the planner needs to know nothing but the [`Flags`].

use std::{
    collections::BTreeSet,
    hash::{Hash, Hasher},
    slice,
};

use super::{FlagId, Flags, ItemId, QuestId};
use crate::source::Span;

/// When something is open, present or on offer. The default always holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Condition {
    /// All of these must be set.
    pub requires: Vec<FlagId>,
    /// At least one of each of these lists must be set. Such a list is written as `key|pick` in `requires`.
    pub any_of: Vec<Vec<FlagId>>,
    /// None of these may be set.
    pub unless: Vec<FlagId>,
    pub written_at: WrittenAt,
}

/// Where a condition was written. Comparing and hashing ignore it.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(crate) struct WrittenAt(pub Option<Span>);

impl PartialEq for WrittenAt {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Hash for WrittenAt {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Condition {
    /// The condition that holds when all of `parts` do.
    pub fn all<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Self {
        let (mut requires, mut unless, mut all) = (BTreeSet::new(), BTreeSet::new(), Self::default());
        for part in parts {
            requires.extend(part.requires.iter().copied());
            unless.extend(part.unless.iter().copied());
            all.any_of.extend_from_slice(&part.any_of);
            all.written_at.0 = all.written_at.0.or(part.written_at.0);
        }
        Self { requires: Vec::from_iter(requires), unless: Vec::from_iter(unless), ..all }
    }

    pub fn is_met(&self, flags: &Flags) -> bool {
        self.unmet_needs(flags).next().is_none() && self.forbidden(flags).next().is_none()
    }

    pub fn is_always_met(&self) -> bool {
        self.flags().next().is_none()
    }

    /// Each entry of its `requires` as it is written: flags of which one must be set.
    pub fn needs(&self) -> impl Iterator<Item = &[FlagId]> {
        self.requires.iter().map(slice::from_ref).chain(self.any_of.iter().map(Vec::as_slice))
    }

    pub fn unmet_needs(&self, flags: &Flags) -> impl Iterator<Item = &[FlagId]> {
        self.needs().filter(|need| !need.iter().any(|&flag| flags.contains(flag)))
    }

    /// Every flag that it tests.
    pub fn flags(&self) -> impl Iterator<Item = FlagId> {
        self.needs().flatten().chain(&self.unless).copied()
    }

    /// The flags of the needs that are not met.
    pub fn missing(&self, flags: &Flags) -> impl Iterator<Item = FlagId> {
        self.unmet_needs(flags).flatten().copied()
    }

    /// The `unless` flags that are set.
    pub fn forbidden(&self, flags: &Flags) -> impl Iterator<Item = FlagId> {
        self.unless.iter().copied().filter(|&flag| flags.contains(flag))
    }
}

/// A value that counts only while a condition holds.
#[derive(Clone, Debug)]
pub(crate) struct Conditional<T> {
    pub condition: Condition,
    pub value: T,
}

impl Flags {
    /// The values whose conditions hold, in order.
    pub(crate) fn select<'a, T>(&self, values: &'a [Conditional<T>]) -> impl Iterator<Item = &'a T> {
        values.iter().filter(|it| it.condition.is_met(self)).map(|it| &it.value)
    }
}

/// What a flag with a name such as `done:crossing` or `has:coin:5` stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    Done(QuestId),
    Failed(QuestId),
    /// The quest is in the tracker.
    Active(QuestId),
    /// The hero carries at least this many.
    Has(ItemId, u32),
    /// He has at least this level.
    Level(u32),
}

impl Fact {
    /// Whether `other` is true whenever this is.
    pub fn implies(self, other: Self) -> bool {
        match (self, other) {
            (Self::Has(a, more), Self::Has(b, fewer)) => a == b && more >= fewer,
            (Self::Level(higher), Self::Level(lower)) => higher >= lower,
            _ => self == other,
        }
    }

    /// The quest whose state it is about.
    pub fn quest(self) -> Option<QuestId> {
        match self {
            Self::Done(quest) | Self::Failed(quest) | Self::Active(quest) => Some(quest),
            Self::Has(..) | Self::Level(_) => None,
        }
    }
}
