//! Looks for a dead end in every order of play. `docs/proving.md` has the method and what it assumes.
//!
//! A search follows a few variables exactly and knows nothing of the rest. If the aim can be reached from
//! every state by moves that are certain, the story is safe. If it cannot be reached from some state even
//! by moves that are only possible, and a real game gets there, that is a dead end. Otherwise the search
//! follows more variables and begins again.
//!
//! | Files | Job |
//! |---|---|
//! | `model.rs`, `zones.rs`, `implied.rs`, `variables.rs`, `menus.rs` | what is worked out once about a world |
//! | `position.rs` | actions, as the story's own deeds |
//! | `focus.rs`, `needs.rs`, `view.rs` | what a search follows, and what it can tell from that |
//! | `options.rs`, `talking.rs`, `roaming.rs`, `supplies.rs` | what the hero can do, walk to, and get without limit |
//! | `encoding.rs`, `space.rs`, `graph.rs` | states, and the moves between them |
//! | `search.rs`, `sharpen.rs`, `aim.rs`, `budget.rs`, `lists.rs`, `survey.rs`, `outlook.rs`, `guide.rs`, `lead.rs` | the questions, and the loop that answers them |
//! | `replay.rs`, `telling.rs`, `obstacle.rs`, `play_on.rs`, `sources.rs` | a way as moves, and a dead end in words |

mod aim;
mod budget;
mod encoding;
mod focus;
mod graph;
mod guide;
mod implied;
mod lead;
mod lists;
mod menus;
mod model;
mod needs;
mod obstacle;
mod options;
mod outlook;
mod play_on;
mod position;
mod replay;
mod roaming;
mod search;
mod sharpen;
mod sources;
mod space;
mod supplies;
mod survey;
mod talking;
mod telling;
#[cfg(test)]
pub(crate) mod tests;
mod variables;
mod view;
mod zones;

use crate::{nav::Planner, story::Moment};
pub(crate) use aim::Aim;
pub(crate) use budget::{Budget, GaveUp};
use budget::{FIRST_LOOK, Meter};
pub(crate) use guide::Guide;
pub(crate) use lead::{Lead, LeadAct, find_lead};
pub(crate) use lists::{Lists, Subject};
use model::{Model, Scope};
pub(crate) use outlook::Outlook;
pub(crate) use replay::{Move, Playthrough};
use roaming::RangeCache;
use search::{Findings, Prover};
pub(crate) use telling::Teller;
pub(crate) use variables::{Cause, Owner, Variable, Variables};

#[derive(Debug)]
pub(crate) enum Verdict {
    Safe,
    DeadEnd(Box<Playthrough>),
    Unknown(GaveUp),
}

#[derive(Debug)]
pub(crate) struct Proof {
    pub verdict: Verdict,
    /// Empty if the verdict is unknown.
    pub lists: Lists,
    /// How many states all the searches looked at.
    pub states: usize,
}

/// Decides whether the planner's world has a dead end. `on_progress` is told the number of states now and then.
pub(crate) fn prove(planner: &Planner, budget: Budget, mut on_progress: impl FnMut(usize)) -> Proof {
    prove_in_parts(planner, budget, FIRST_LOOK, &mut on_progress)
}

fn prove_in_parts(
    planner: &Planner,
    budget: Budget,
    first_look: usize,
    on_progress: &mut dyn FnMut(usize),
) -> Proof {
    let model = Model::new(planner, Moment::new_game(planner.world()), Scope::Everything);
    let meter = Meter { first_look, ..Meter::new(budget, on_progress) };
    let states = meter.limit;
    let mut prover = Prover { model: &model, cache: RangeCache::default(), meter };
    let mut findings = Findings::default();
    let verdict = match prover.find_dead_end(&mut findings) {
        Ok(None) => Verdict::Safe,
        Ok(Some(dead_end)) => Verdict::DeadEnd(Box::new(dead_end)),
        Err(reason) => Verdict::Unknown(reason),
    };
    let lists = match verdict {
        Verdict::Unknown(_) => Lists::default(),
        _ => Lists::new(&mut prover, states, matches!(verdict, Verdict::Safe), findings),
    };
    Proof { verdict, lists, states: prover.meter.states }
}
