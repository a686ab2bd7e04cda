//! What can still be finished from a moment of a game. Loading asks this before it changes a save.

use super::{
    aim::Aim,
    budget::{Budget, FIRST_LOOK, Meter},
    model::Model,
    roaming::RangeCache,
    search::{Prover, Search},
};
use crate::{nav::Planner, story::Moment, world::QuestId};

/// The most states for one question. The player is waiting for the answer.
const STATES: usize = 20_000;

pub(crate) struct Outlook<'w>(Model<'w>);

impl<'w> Outlook<'w> {
    pub fn new(planner: &'w Planner, moment: &Moment) -> Self {
        let mut model = Model::new(planner, moment.clone());
        // Losing a fight is no way out, since the Story difficulty has no defeat.
        model.dangers.clear();
        Self(model)
    }

    /// Whether some order of play finishes `quest` or, if none is given, the story. `None` if that is not known.
    pub fn can_finish(&self, quest: Option<QuestId>) -> Option<bool> {
        let aim = quest.map_or_else(|| Aim::of_world(self.0.world), Aim::Keep);
        let bytes = Budget::DEFAULT.megabytes << 20;
        let meter =
            Meter { states: 0, limit: STATES, bytes, first_look: FIRST_LOOK, on_progress: &mut |_| {} };
        let mut prover = Prover { model: &self.0, cache: RangeCache::default(), meter };
        Search::new(&mut prover, aim, &[]).can_win().ok()
    }
}
