//! Two searches that settle most entries of the lists, so that a long story is not explored again for each of them.
//!
//! They follow what the verdict followed, and play on after the endings. They only ever clear an entry. What they
//! cannot clear has a search of its own.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    aim::{Aim, prerequisites},
    budget::GaveUp,
    encoding::Encoding,
    focus::Focus,
    graph::Graph,
    model::Model,
    options::{Opening, Options},
    search::{Explored, Prover, Search},
    space::{Space, StateId},
    supplies::{Supplies, Surroundings},
    variables::Variable,
    view::View,
};
use crate::{
    story::{FlagRules, Logic},
    world::{QuestId, StepId, TopicId},
};

#[derive(Default)]
pub(super) struct Survey {
    /// The quests that can be finished after any order of play.
    pub sure_quests: BTreeSet<QuestId>,
    /// The ends of conversations that some order of play reaches.
    pub concluded: BTreeSet<TopicId>,
}

impl Survey {
    /// `conversations` has the replies of each.
    pub fn new(prover: &mut Prover, explored: Explored, conversations: &[Vec<TopicId>]) -> Self {
        let focus = explored.focus.clone();
        Self {
            sure_quests: sure_quests(prover, explored).unwrap_or_default(),
            concluded: conclusions(prover, focus, conversations).unwrap_or_default(),
        }
    }
}

/// Tries the conversations that need no more followed than `focus` has.
fn conclusions(
    prover: &mut Prover,
    mut focus: Focus,
    conversations: &[Vec<TopicId>],
) -> Result<BTreeSet<TopicId>, GaveUp> {
    let mut watched = BTreeSet::new();
    for replies in conversations {
        let mut wider = focus.clone();
        for &reply in replies {
            wider.watch(prover.model, reply);
        }
        if wider.size() == focus.size() {
            focus = wider;
            watched.extend(replies);
        }
    }
    if watched.is_empty() {
        return Ok(watched);
    }
    Search::with_focus(prover, Aim::Any(Vec::new()), focus).certain_conclusions(&watched)
}

/// The steps of a quest that is not followed change nothing that is, so they can be tried one at a time.
fn sure_quests(prover: &mut Prover, explored: Explored) -> Result<BTreeSet<QuestId>, GaveUp> {
    let (model, world, focus) = (prover.model, prover.model.world, &explored.focus.clone());
    let can_fail = |quest| model.variables.causes(Variable::Quest(quest)).next().is_some();
    let is_apart = |&quest: &QuestId| !focus.follows(Variable::Quest(quest)) && !can_fail(quest);
    let sides = world.quests().filter(|(_, quest)| quest.side);
    let quests: Vec<_> = sides.map(|(id, _)| id).filter(is_apart).collect();
    if quests.is_empty() {
        return Ok(BTreeSet::new());
    }
    let (space, graph) = explored.complete(prover)?;

    let mut is_in_reach = BTreeMap::new();
    let mut doable: BTreeSet<_> = quests.iter().copied().collect();
    for (step, states) in chances_to_finish(model, focus, &space, &graph, &quests) {
        let is_always_reached = |states: &Vec<_>| !graph.must_reach(states).contains(&false);
        if !*is_in_reach.entry(states).or_insert_with_key(is_always_reached) {
            doable.remove(&step.quest);
        }
    }
    let is_settled = |quest| doable.contains(&quest) || focus.follows(Variable::Quest(quest));
    Ok(doable.iter().copied().filter(|&quest| prerequisites(world, quest).all(is_settled)).collect())
}

/// For each step of `quests`, some states in which it can certainly be finished if it is current.
fn chances_to_finish(
    model: &Model,
    focus: &Focus,
    space: &Space,
    graph: &Graph,
    quests: &[QuestId],
) -> BTreeMap<StepId, Vec<StateId>> {
    let (world, encoding) = (model.world, Encoding::new(model, focus));
    let steps_of = |&quest: &QuestId| (0..world[quest].steps.len()).map(move |index| StepId { quest, index });
    let mut chances: BTreeMap<_, _> = quests.iter().flat_map(steps_of).map(|it| (it, Vec::new())).collect();
    for state in last_states(space, graph) {
        let (key, ranges) = (space.key(state), space.ranges(state));
        let (mut position, range) = (encoding.position(key), space.range(&ranges, state));
        // `can_finish` looks at the fights apart from the rest of a step.
        for quest in quests {
            position.story.quests[quest.index()].count = u32::MAX;
        }
        let view = View::new(model, focus, &position);
        if !view.is_open(range.zones[0]).is_certain() {
            continue;
        }
        let (here, mut supplies) =
            (Surroundings { view: &view, encoding: &encoding, key, range }, Supplies::default());
        for (&step, states) in &mut chances {
            states.extend(can_finish(&here, &mut supplies, step).then_some(state));
        }
    }
    chances
}

/// The states in which the hero is free to act, and no certain move advances a main quest. To learn what can always
/// be done, it is enough to check these.
fn last_states(space: &Space, graph: &Graph) -> Vec<StateId> {
    let states = || 0..space.len() as StateId;
    let advances = states().flat_map(|to| {
        let certain = graph.edges_into(to).filter(|edge| graph.is_certain(edge));
        certain.map(|edge| edge.from).filter(move |&from| space.progress(from) < space.progress(to))
    });
    let mut is_left_out = graph.must_reach(&advances.collect::<Vec<_>>());
    let forced = graph.edges.iter().filter(|edge| edge.is_unavoidable).map(|edge| &edge.from);
    forced.chain(&graph.passing).for_each(|&state| is_left_out[state as usize] = true);
    states().filter(|&state| !is_left_out[state as usize]).collect()
}

fn can_finish(here: &Surroundings, supplies: &mut Supplies, step: StepId) -> bool {
    let (view, world) = (here.view, here.view.model.world);
    let options = || Options::new(view, here.range);
    let mut is_certain = |it: &Opening| it.needs.iter().all(|&need| supplies.can_meet(here, need, &it.needs));
    let can_win_fights = world[step].task.demands().defeats.is_none_or(|(monster, _)| {
        let fights = options().fights_with(monster);
        fights.iter().any(&mut is_certain) && fights.iter().all(|fight| here.is_unchanged_by(fight))
    });
    can_win_fights
        && !view.is_waiting(step.quest)
        && (step.index > 0 || view.holds(&world[step.quest].condition).is_certain())
        && options().ways_to_finish(step).iter().any(is_certain)
}
