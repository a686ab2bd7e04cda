//! Lists the side quests that can become impossible without failing, and the quests and replies that no order
//! of play reaches.
//!
//! Each is a search of its own, which follows only what bears on it.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    aim::Aim,
    budget::GaveUp,
    replay::Playthrough,
    search::{Prover, Search},
};
use crate::world::{Label, QuestId, TopicId};

/// One search may use at most `1 / SHARE` of the lists' budget of states.
const SHARE: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Subject {
    Quest(QuestId),
    Reply(TopicId),
}

#[derive(Debug, Default)]
pub(crate) struct Lists {
    /// The side quests that can become impossible though they have not failed, each with a game in which it has.
    pub lost: Vec<(QuestId, Playthrough)>,
    /// The quests that can never be finished, and the replies that can never be chosen.
    pub unreached: Vec<Subject>,
    /// What would have taken more than the budget.
    pub undecided: Vec<Subject>,
}

impl Lists {
    /// `states` is their budget. With a dead end, nearly every side quest can be lost, so `is_safe` leaves those out.
    /// The quests that are known to be `finishable` need no search to show it.
    pub(super) fn new(
        prover: &mut Prover,
        states: usize,
        is_safe: bool,
        mut finishable: BTreeSet<QuestId>,
    ) -> Self {
        let (model, mut lists) = (prover.model, Self::default());
        let (world, end) = (model.world, prover.meter.states.saturating_add(states));
        let allow_one_search = |prover: &mut Prover| {
            prover.meter.limit = end.min(prover.meter.states.saturating_add(states / SHARE));
        };

        let open = world.quests().filter(|(id, quest)| quest.side || !finishable.contains(id));
        for id in prover.last_first(open.map(|(id, _)| id).collect()) {
            let may_be_lost = is_safe && world[id].side && world[id].ending.is_empty();
            if finishable.contains(&id) && !may_be_lost {
                continue;
            }
            allow_one_search(prover);
            let mut search = Search::new(prover, Aim::Keep(id), &[]);
            if !lists.note(Subject::Quest(id), search.can_win()) {
                continue;
            }
            finishable.extend(search.finished_quests());
            match if may_be_lost { search.find_dead_end() } else { Ok(None) } {
                Ok(dead_end) => lists.lost.extend(dead_end.map(|dead_end| (id, dead_end))),
                Err(_) => lists.undecided.push(Subject::Quest(id)),
            }
        }

        let mut conversations = BTreeMap::<_, Vec<_>>::new();
        for (&end, &owner) in &model.variables.owners {
            if world[end].is_reply
                && matches!(world[end].label, Label::Text(_) | Label::Buy(_) | Label::Sell(_))
            {
                conversations.entry(owner).or_default().push(end);
            }
        }
        for mut replies in conversations.into_values() {
            replies.sort_unstable();
            allow_one_search(prover);
            let mut search = Search::new(prover, Aim::Any(Vec::new()), &replies);
            for &reply in &replies {
                lists.note(Subject::Reply(reply), search.can_conclude(reply));
                // What one reply needed followed is kept for the next only while the search is small.
                if !search.is_complete() {
                    search = Search::new(prover, Aim::Any(Vec::new()), &replies);
                }
            }
        }
        lists.lost.sort_by_key(|&(quest, _)| quest);
        lists.unreached.sort_unstable();
        lists.undecided.sort_unstable();
        lists
    }

    /// Lists `subject` unless it is reached, and returns whether it is.
    fn note(&mut self, subject: Subject, is_reached: Result<bool, GaveUp>) -> bool {
        match is_reached {
            Ok(true) => return true,
            Ok(false) => self.unreached.push(subject),
            Err(_) => self.undecided.push(subject),
        }
        false
    }
}
