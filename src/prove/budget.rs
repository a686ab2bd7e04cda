//! How much work a proof may take, and what is said when that is not enough.

use std::collections::BTreeSet;

use super::{encoding::Encoding, focus::Focus, model::Model, space::Space, variables::Variable};

/// How many states pass between two reports of progress.
const PROGRESS_INTERVAL: usize = 1024;
/// How many variables are named as the cause of a large search, and how many stories are looked at to find them.
const NAMED_VARIABLES: usize = 5;
const SAMPLED_STORIES: usize = 2000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    /// The most states for the verdict. The lists may take as many again.
    pub states: usize,
    /// The most memory that the states of one search may hold.
    pub megabytes: usize,
}

/// How many states a search explores before it first looks at what they show.
pub(super) const FIRST_LOOK: usize = 1024;

impl Budget {
    pub const DEFAULT: Self = Self { states: 1_000_000, megabytes: 800 };
}

/// Why a question was left open.
#[derive(Clone, Debug)]
pub(crate) enum GaveUp {
    OutOfStates(Width),
    OutOfMemory(Width),
    /// The answer depends on counts or combinations beyond what can be followed.
    TooManyCounts,
    /// The answer depends on whether the hero is quicker than the timer with this id.
    Race(String),
}

/// What made a search large, in words.
#[derive(Clone, Debug)]
pub(crate) struct Width {
    /// The variables that multiplied its states the most.
    pub variables: Vec<String>,
    /// What a designer can do about the first of them.
    pub remedy: Option<&'static str>,
}

/// Counts the states of all searches.
pub(super) struct Meter<'a> {
    pub states: usize,
    /// The count at which the present search must stop.
    pub limit: usize,
    pub bytes: usize,
    pub first_look: usize,
    pub on_progress: &'a mut dyn FnMut(usize),
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget, on_progress: &'a mut dyn FnMut(usize)) -> Self {
        // States are numbered with 32 bits.
        let (limit, bytes) =
            (budget.states.min(u32::MAX as usize / 64), budget.megabytes.saturating_mul(1 << 20));
        Self { states: 0, limit, bytes, first_look: FIRST_LOOK, on_progress }
    }

    /// Counts one state of a search that holds `bytes`. If that is too much, returns how to give up.
    pub fn count(&mut self, bytes: usize) -> Option<fn(Width) -> GaveUp> {
        if self.states >= self.limit {
            return Some(GaveUp::OutOfStates);
        }
        self.states += 1;
        if self.states.is_multiple_of(PROGRESS_INTERVAL) {
            (self.on_progress)(self.states);
        }
        (bytes > self.bytes).then_some(GaveUp::OutOfMemory)
    }
}

/// The followed variables that took the most values in `space`.
pub(super) fn widest_variables(model: &Model, focus: &Focus, space: &Space) -> Width {
    let (world, encoding) = (model.world, Encoding::new(model, focus));
    let stride = space.keys().len().div_ceil(SAMPLED_STORIES).max(1);
    let positions: Vec<_> = space.keys().step_by(stride).map(|key| encoding.position(key)).collect();
    let variables = (focus.items.keys().copied().map(Variable::Item))
        .chain(focus.quests().map(Variable::Quest))
        .chain(focus.flags.iter().copied().map(Variable::Flag))
        .chain([Variable::Experience, Variable::Haven]);
    let main_quests = || focus.quests().filter(|&quest| !world[quest].side);
    let progress: Vec<usize> =
        positions.iter().map(|it| main_quests().map(|quest| it.story.quest(quest).step).sum()).collect();
    let described = variables.filter_map(|variable| {
        let values = positions.iter().map(|position| match variable {
            Variable::Item(item) => position.story.carried(item) as usize,
            Variable::Quest(quest) => position.story.quest(quest).step,
            Variable::Flag(flag) => position.flags.contains(flag).into(),
            Variable::Experience => position.story.xp as usize,
            Variable::Haven | Variable::Place => position.story.haven.map_or(0, |scene| scene.index() + 1),
        });
        let name = match variable {
            Variable::Item(item) => format!("the count of `{}`", world[item].id),
            Variable::Quest(quest) => format!("the quest `{}`", world[quest].id),
            Variable::Flag(flag) => format!("the flag `{}`", world.flag_name(flag)),
            Variable::Experience => "the hero's experience".to_owned(),
            Variable::Haven | Variable::Place => "the hero's haven".to_owned(),
        };
        // A variable that only keeps step with the main quests adds no states, however many values it has.
        let mut pairs: Vec<_> = progress.iter().zip(values).collect::<BTreeSet<_>>().into_iter().collect();
        let (count, is_varying) = (pairs.len(), pairs.iter().any(|pair| pair.1 != pairs[0].1));
        pairs.dedup_by_key(|pair| pair.0);
        is_varying.then_some((count - pairs.len(), name, variable))
    });
    let mut varying: Vec<_> = described.collect();
    varying.sort_by_key(|&(values, ..)| std::cmp::Reverse(values));
    let remedy = varying.first().map(|&(.., variable)| match variable {
        Variable::Item(_) | Variable::Experience => "let the hero earn more without limit where he needs it",
        Variable::Quest(_) => "put quests that run side by side in an order, with `after`",
        Variable::Flag(_) => {
            "put each lever just outside the door that it works, and let nothing else change its flag"
        }
        Variable::Haven | Variable::Place => "let every haven be reached from every other",
    });
    let others = varying.len().saturating_sub(NAMED_VARIABLES);
    let named = varying.into_iter().take(NAMED_VARIABLES).map(|(_, name, _)| name);
    Width { variables: named.chain((others > 0).then(|| format!("{others} more"))).collect(), remedy }
}
