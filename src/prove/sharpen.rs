//! Chooses what a search should follow next, when what it follows has not settled its question.
//!
//! A poor choice here makes a search larger. It never makes an answer wrong.

use std::collections::BTreeSet;

use super::{
    focus::Focus,
    graph::{Caveat, Edge, Graph},
    model::Model,
    space::StateId,
    variables::{Cause, Owner, Variable},
};
use crate::world::{Condition, Label};

/// The extra weight of a count or the haven over a flag. They have many values, so they multiply the states.
const COUNT_WEIGHT: u32 = 20;
/// The extra weight of an estimate over a doubt. An estimate is seldom why a proof fails.
const ESTIMATE_WEIGHT: u32 = 1000;

/// A guess at how much larger a search becomes by following `variable`.
fn weight(model: &Model, variable: Variable) -> u32 {
    let causes = model.variables.causes(variable).count() as u32;
    match variable {
        Variable::Place | Variable::Flag(_) | Variable::Quest(_) => 1 + causes.min(COUNT_WEIGHT / 2),
        Variable::Item(_) if causes <= 2 => COUNT_WEIGHT / 2 + causes,
        Variable::Item(_) | Variable::Experience | Variable::Haven => COUNT_WEIGHT + causes,
    }
}

pub(super) fn weigh_doubts(model: &Model, caveat: &Caveat) -> u32 {
    caveat.doubts.iter().map(|&variable| weight(model, variable)).fold(0, u32::saturating_add)
}

/// Follows more, so as to learn whether all of `edges` can be taken. Returns false if nothing more can be followed.
pub(super) fn settle_edges(model: &Model, focus: &mut Focus, graph: &Graph, edges: &[&Edge]) -> bool {
    let caveats = || edges.iter().map(|edge| graph.caveat(edge));
    let doubts: BTreeSet<_> = caveats().flat_map(|caveat| &caveat.doubts).copied().collect();
    let estimates = caveats().flat_map(|caveat| &caveat.estimates).copied().collect();
    follow_lightest(model, focus, &doubts) || follow_lightest(model, focus, &estimates)
}

/// Follows more, so as to widen the set of states that are `proved`. Returns false if nothing more can be followed.
pub(super) fn widen_proof(model: &Model, focus: &mut Focus, graph: &Graph, proved: &[bool]) -> bool {
    let proved_states = (0..).zip(proved).filter(|&(_, &is_proved)| is_proved);
    let border = proved_states.flat_map(|(state, _): (StateId, _)| graph.edges_into(state));
    let edges = border.chain(graph.edges.iter().filter(|edge| edge.is_unavoidable));
    let mut seen = BTreeSet::new();
    let edges = edges.filter(|edge| !proved[edge.from as usize] && seen.insert(edge.caveat));
    let lightest = edges.filter_map(|edge| {
        let Caveat { doubts, estimates } = graph.caveat(edge);
        let (variables, extra) = if doubts.is_empty() { (estimates, ESTIMATE_WEIGHT) } else { (doubts, 0) };
        let weights =
            variables.iter().filter(|&&it| focus.can_sharpen(model, it)).map(|&it| weight(model, it));
        Some((weights.reduce(u32::saturating_add)?.saturating_add(extra), edge))
    });
    lightest
        .min_by_key(|&(weight, _)| weight)
        .is_some_and(|(_, edge)| settle_edges(model, focus, graph, &[edge]))
}

/// Follows all the flags and quests among `variables` or, if there are none, the lightest of the others.
fn follow_lightest(model: &Model, focus: &mut Focus, variables: &BTreeSet<Variable>) -> bool {
    let open: Vec<_> = variables.iter().copied().filter(|&it| focus.can_sharpen(model, it)).collect();
    let Some(&lightest) = open.iter().min_by_key(|&&variable| weight(model, variable)) else { return false };
    let mut flags: Vec<_> = open.into_iter().filter(|&variable| is_light(variable)).collect();
    if flags.is_empty() && !focus.follows(lightest) {
        // The count may matter only because the way to a source is in doubt.
        flags = guards_of_sources(model, lightest);
        flags.retain(|&variable| is_light(variable) && !focus.follows(variable));
    }
    if flags.is_empty() {
        focus.sharpen(model, lightest);
    } else {
        focus.follow(model, flags);
    }
    true
}

fn is_light(variable: Variable) -> bool {
    matches!(variable, Variable::Flag(_) | Variable::Quest(_))
}

/// The variables that decide whether the hero can get to a monster, object or shop that yields `variable`.
fn guards_of_sources(model: &Model, variable: Variable) -> Vec<Variable> {
    let (world, mut flags) = (model.world, Vec::new());
    let sources = model.variables.causes(variable).filter_map(|cause| match cause {
        Cause::Actor(actor) => Some((actor, None)),
        Cause::Topic(end) if matches!(world[end].label, Label::Buy(_) | Label::Sell(_)) => {
            let &Owner::Actor(actor) = model.variables.owners.get(&end)? else { return None };
            Some((actor, world.lineage(end).last()))
        }
        _ => None,
    });
    for (actor, shop) in sources {
        let topics = &world[actor].topics;
        let topics = &topics[..topics.iter().position(|&topic| Some(topic) == shop).map_or(0, |at| at + 1)];
        flags.extend(topics.iter().flat_map(|&topic| world[topic].condition.flags()));
        // One of its sites is enough, so take the one with the least in the way.
        let of_sites =
            model.sites[actor.index()].iter().zip(world.placements(actor)).filter_map(|(sites, home)| {
                let mut flags =
                    sites[0].zones.iter().find_map(|&zone| model.implied.condition(zone))?.requires;
                flags.extend(world.presence(home).iter().flat_map(Condition::flags));
                Some(flags)
            });
        flags.extend(of_sites.min_by_key(Vec::len).into_iter().flatten());
    }
    flags.into_iter().map(|flag| Variable::behind(world, flag)).collect()
}
