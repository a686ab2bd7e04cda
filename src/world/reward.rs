//! Rewards: the changes that follow a step, a reply, an area or a monster's defeat.

use super::{FlagId, GameWorld, ItemId, Place, QuestId};

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Reward {
    pub take: Vec<(ItemId, u32)>,
    pub clear: Vec<FlagId>,
    pub flags: Vec<FlagId>,
    pub items: Vec<(ItemId, u32)>,
    pub xp: u32,
    pub fail: Vec<QuestId>,
    pub move_to: Option<Place>,
}

impl Reward {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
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

impl GameWorld {
    /// The reward of every step, quest, topic and monster.
    pub(crate) fn rewards(&self) -> impl Iterator<Item = &Reward> {
        let quests = self.story.quests.iter().flat_map(|(_, quest)| quest.rewards());
        let monsters = self.story.actors.iter().filter_map(|(_, actor)| Some(&actor.monster()?.reward));
        quests.chain(self.story.topics.iter().map(|topic| &topic.reward)).chain(monsters)
    }
}
