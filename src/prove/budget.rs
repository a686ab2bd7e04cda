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

impl Budget {
    pub const DEFAULT: Self = Self { states: 1_000_000, megabytes: 800 };
}

/// Why a question was left open.
#[derive(Clone, Debug)]
pub(crate) enum GaveUp {
    /// With the variables that had the most values, in words.
    OutOfStates(Vec<String>),
    OutOfMemory(Vec<String>),
    /// The answer depends on counts or combinations beyond what can be followed.
    TooManyCounts,
}

/// Counts the states of all searches.
pub(super) struct Meter<'a> {
    pub states: usize,
    /// The count at which the present search must stop.
    pub limit: usize,
    pub bytes: usize,
    pub on_progress: &'a mut dyn FnMut(usize),
}

impl Meter<'_> {
    /// Counts one state of a search that holds `bytes`. If that is too much, returns how to give up.
    pub fn count(&mut self, bytes: usize) -> Option<fn(Vec<String>) -> GaveUp> {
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

/// The followed variables that took the most values in `space`, in words.
pub(super) fn widest_variables(model: &Model, focus: &Focus, space: &Space) -> Vec<String> {
    let (world, encoding) = (model.world, Encoding::new(model, focus));
    let stride = space.keys().len().div_ceil(SAMPLED_STORIES).max(1);
    let positions: Vec<_> = space.keys().step_by(stride).map(|key| encoding.position(key)).collect();
    let variables = (focus.items.keys().copied().map(Variable::Item))
        .chain(focus.quests().map(Variable::Quest))
        .chain(focus.flags.iter().copied().map(Variable::Flag))
        .chain([Variable::Experience, Variable::Haven]);
    let described = variables.map(|variable| {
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
        (values.collect::<BTreeSet<_>>().len(), name)
    });
    let mut varying: Vec<_> = described.filter(|&(values, _)| values > 1).collect();
    varying.sort_by_key(|&(values, _)| std::cmp::Reverse(values));
    let others = varying.len().saturating_sub(NAMED_VARIABLES);
    let named = varying.into_iter().take(NAMED_VARIABLES).map(|(_, name)| name);
    named.chain((others > 0).then(|| format!("{others} more"))).collect()
}
