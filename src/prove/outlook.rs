//! What can still be finished from a moment of a game. Loading asks this before it changes a save.

use super::{
    aim::Aim,
    budget::{Budget, Meter},
    model::{Model, Scope},
    roaming::RangeCache,
    search::{Prover, Search},
};
use crate::{nav::Planner, story::Moment, world::QuestId};

/// The most states for one question. The player is waiting for the answer.
const STATES: usize = 20_000;

pub(crate) struct Outlook<'w>(Model<'w>);

impl<'w> Outlook<'w> {
    pub fn new(planner: &'w Planner, moment: &Moment) -> Self {
        Self(Model::new(planner, moment.clone(), Scope::Reliable { shunned: &[], is_patient: false }))
    }

    /// Whether some order of play finishes `quest` or, if none is given, the story. `None` if that is not known.
    pub fn can_finish(&self, quest: Option<QuestId>) -> Option<bool> {
        self.can_reach(quest.map_or_else(|| Aim::of_world(self.0.world), Aim::Keep))
    }

    pub fn can_reach(&self, aim: Aim) -> Option<bool> {
        let on_progress = &mut |_| {};
        let meter = Meter::new(Budget { states: STATES, ..Budget::DEFAULT }, on_progress);
        let mut prover = Prover { model: &self.0, cache: RangeCache::default(), meter };
        Search::new(&mut prover, aim, &[]).can_win().ok()
    }
}
