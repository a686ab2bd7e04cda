//! Something that the hero must bring about. `playtest` and the prover's explanations both look for its sources.

use crate::world::{FlagId, ItemId, Reward};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Want {
    /// The flag must be set, or must be clear.
    Flag(FlagId, bool),
    /// He must carry this many.
    Item(ItemId, u32),
}

impl Want {
    pub fn is_served_by(self, reward: &Reward) -> bool {
        match self {
            Self::Flag(flag, true) => reward.flags.contains(&flag),
            Self::Flag(flag, false) => reward.clear.contains(&flag),
            Self::Item(item, _) => reward.gives(item),
        }
    }
}
