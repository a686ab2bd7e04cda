//! Rewards: the changes that follow a step, a reply, an area or a monster's defeat.

use super::{FlagId, ItemId, Place, QuestId, SignalId};

/// One change that a reward makes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Effect {
    Take(ItemId, u32),
    Clear(FlagId),
    Set(FlagId),
    Give(ItemId, u32),
    Xp(u32),
    Fail(QuestId),
    MoveTo(Place),
    /// Tells a program that is built on the game. It changes nothing in the story.
    Signal(SignalId),
}

/// A list of effects. The other fields sum them up by kind.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Reward {
    effects: Vec<Effect>,
    pub take: Vec<(ItemId, u32)>,
    pub clear: Vec<FlagId>,
    pub flags: Vec<FlagId>,
    pub items: Vec<(ItemId, u32)>,
    pub xp: u32,
    pub fail: Vec<QuestId>,
    pub move_to: Option<Place>,
}

impl FromIterator<Effect> for Reward {
    fn from_iter<I: IntoIterator<Item = Effect>>(effects: I) -> Self {
        let mut reward = Self::default();
        effects.into_iter().for_each(|effect| reward.push(effect));
        reward
    }
}

impl Reward {
    /// Adds an effect, and notes what it can change.
    pub fn push(&mut self, effect: Effect) {
        self.effects.push(effect);
        match effect {
            Effect::Take(item, count) => self.take.push((item, count)),
            Effect::Clear(flag) => self.clear.push(flag),
            Effect::Set(flag) => self.flags.push(flag),
            Effect::Give(item, count) => self.items.push((item, count)),
            Effect::Xp(xp) => self.xp += xp,
            Effect::Fail(quest) => self.fail.push(quest),
            Effect::MoveTo(place) => self.move_to = Some(place),
            Effect::Signal(_) => {}
        }
    }

    /// In the order in which they happen.
    pub fn effects(&self) -> &[Effect] {
        &self.effects
    }

    pub fn is_empty(&self) -> bool {
        self.effects.is_empty()
    }

    pub fn gives(&self, item: ItemId) -> bool {
        self.items.iter().any(|&(given, count)| given == item && count > 0)
    }

    /// How many of `item` it takes in all.
    pub fn takes(&self, item: ItemId) -> u32 {
        self.take
            .iter()
            .filter(|&&(taken, _)| taken == item)
            .fold(0, |sum, &(_, count)| sum.saturating_add(count))
    }
}
