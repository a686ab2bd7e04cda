//! Counts of items: what the hero can pay tolls with, or what a route costs.

use std::{borrow::Cow, collections::BTreeMap};

use crate::world::{Fact, Flags, GameWorld, ItemId};

/// So many of each item. Collecting one from `(item, count)` pairs adds up the counts of each item.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Purse(BTreeMap<ItemId, u32>);

impl Purse {
    /// How many of `item` it holds.
    pub fn count(&self, item: ItemId) -> u32 {
        self.0.get(&item).copied().unwrap_or(0)
    }

    /// Each item that it holds, with its count.
    pub fn iter(&self) -> impl Iterator<Item = (ItemId, u32)> {
        self.0.iter().map(|(&item, &count)| (item, count))
    }

    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it holds at least as many of each item as `price`.
    pub fn covers(&self, price: &Self) -> bool {
        price.iter().all(|(item, count)| self.count(item) >= count)
    }

    /// Its contents by the ids of the world's files, such as "4 coin and 1 pass".
    pub(crate) fn describe(&self, world: &GameWorld) -> String {
        self.iter()
            .map(|(item, count)| format!("{count} {}", world[item].id))
            .collect::<Vec<_>>()
            .join(" and ")
    }

    /// What is left after paying as much of `price` as it can.
    pub(crate) fn minus(&self, price: impl IntoIterator<Item = (ItemId, u32)>) -> Self {
        let price: Self = price.into_iter().collect();
        self.iter().map(|(item, count)| (item, count.saturating_sub(price.count(item)))).collect()
    }

    /// `flags`, with each `has:` fact as it is for someone who carries this.
    pub(crate) fn facts<'a>(&self, world: &GameWorld, flags: &'a Flags) -> Cow<'a, Flags> {
        let mut flags = Cow::Borrowed(flags);
        for (&flag, &fact) in &world.story.facts {
            let Fact::Has(item, count) = fact else { continue };
            match (self.count(item) >= count, flags.contains(flag)) {
                (true, false) => flags.to_mut().insert(flag),
                (false, true) => flags.to_mut().remove(flag),
                _ => {}
            }
        }
        flags
    }
}

impl FromIterator<(ItemId, u32)> for Purse {
    fn from_iter<I: IntoIterator<Item = (ItemId, u32)>>(items: I) -> Self {
        let mut counts = BTreeMap::<_, u32>::new();
        for (item, count) in items.into_iter().filter(|&(_, count)| count > 0) {
            let sum = counts.entry(item).or_default();
            *sum = sum.saturating_add(count);
        }
        Self(counts)
    }
}
