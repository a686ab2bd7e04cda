//! Lists the side quests that can become impossible without failing, and the quests and replies that no order
//! of play reaches.
//!
//! What the [`Survey`] leaves open has a search of its own, which follows only what bears on it.

use std::collections::BTreeMap;

use super::{
    aim::Aim,
    budget::GaveUp,
    model::Model,
    replay::Playthrough,
    search::{Findings, Prover, Search},
    survey::Survey,
};
use crate::world::{GameWorld, Label, QuestId, TopicId};

/// One search may use at most `1 / SHARE` of the lists' budget of states.
const SHARE: usize = 20;
/// The survey may instead use this many times the states that the verdict took.
const SURVEY_TO_VERDICT: usize = 4;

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
    pub(super) fn new(prover: &mut Prover, states: usize, is_safe: bool, findings: Findings) -> Self {
        let (model, mut lists) = (prover.model, Self::default());
        let (world, end) = (model.world, prover.meter.states.saturating_add(states));
        let allow = |prover: &mut Prover, more: usize| {
            prover.meter.limit = end.min(prover.meter.states.saturating_add(more));
        };

        let (Findings { mut finishable, explored }, conversations) = (findings, conversations(model));
        allow(prover, (states / SHARE).max(SURVEY_TO_VERDICT * prover.meter.states));
        let survey =
            explored.filter(|_| is_safe).map(|explored| Survey::new(prover, explored, &conversations));
        let Survey { sure_quests, concluded } = survey.unwrap_or_default();

        let open = world
            .quests()
            .filter(|(id, quest)| !sure_quests.contains(id) && (quest.side || !finishable.contains(id)));
        for id in prover.last_first(open.map(|(id, _)| id).collect()) {
            let may_be_lost = is_safe && world[id].side && world[id].ending.is_empty();
            if finishable.contains(&id) && !may_be_lost {
                continue;
            }
            allow(prover, states / SHARE);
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

        for mut replies in conversations {
            replies.retain(|reply| !concluded.contains(reply));
            if replies.is_empty() {
                continue;
            }
            allow(prover, states / SHARE);
            let mut search = Search::new(prover, Aim::Any(Vec::new()), &replies);
            for &reply in &replies {
                lists.note(Subject::Reply(reply), search.can_conclude(reply));
                // The search is reused for the next reply only if it has explored all its states.
                if !search.is_complete() {
                    search = Search::new(prover, Aim::Any(Vec::new()), &replies);
                }
            }
        }
        lists.list_copies_once(world);
        lists.lost.sort_by_key(|&(quest, _)| quest);
        lists.unreached.sort_unstable();
        lists.undecided.sort_unstable();
        lists
    }

    /// A reply that several jumps lead to has a copy for each. It is reached if any copy is.
    fn list_copies_once(&mut self, world: &GameWorld) {
        let mut copies_left = BTreeMap::<_, usize>::new();
        world.story.topics.iter().for_each(|topic| *copies_left.entry(topic.span).or_default() += 1);
        self.unreached.retain(|subject| {
            let Subject::Reply(reply) = *subject else { return true };
            let left = copies_left.entry(world[reply].span).or_default();
            *left -= 1;
            *left == 0
        });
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

/// The last replies and the wares of each conversation.
fn conversations(model: &Model) -> Vec<Vec<TopicId>> {
    let (world, mut conversations) = (model.world, BTreeMap::<_, Vec<_>>::new());
    for (&end, &owner) in &model.variables.owners {
        if world[end].is_reply && matches!(world[end].label, Label::Text(_) | Label::Buy(_) | Label::Sell(_))
        {
            conversations.entry(owner).or_default().push(end);
        }
    }
    for replies in conversations.values_mut() {
        replies.sort_unstable();
    }
    conversations.into_values().collect()
}
