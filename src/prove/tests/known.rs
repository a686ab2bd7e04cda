//! Asks whether the prover's moves lead from one game to another, with every variable followed.

use std::collections::{BTreeSet, VecDeque};

use crate::{
    nav::Planner,
    prove::{
        Aim,
        encoding::Encoding,
        focus::Focus,
        model::{Model, Scope},
        roaming::RangeCache,
        space::{Explorer, Space},
    },
    story::Moment,
};

/// How many states are looked at for one answer.
const MOST_STATES: usize = 3000;

pub struct KnownMoves<'w> {
    model: Model<'w>,
    focus: Focus,
    cache: RangeCache,
    space: Space,
}

impl<'w> KnownMoves<'w> {
    pub fn new(planner: &'w Planner) -> Self {
        let model = Model::new(planner, Moment::new_game(planner.world()), Scope::Everything);
        Self {
            focus: Focus::everything(&model),
            model,
            cache: RangeCache::default(),
            space: Space::default(),
        }
    }

    /// `None` if that would take too long to find out.
    pub fn lead_from(&mut self, from: &Moment, to: &Moment) -> Option<bool> {
        let Self { model, focus, cache, space } = self;
        let (aim, encoding) = (&Aim::Any(Vec::new()), Encoding::new(model, focus));
        let mut explorer = Explorer { model, focus, aim, encoding, cache, space };
        let [from, to] = [from, to].map(|moment| explorer.add_state_at(moment));
        let (mut seen, mut waiting) = (BTreeSet::from([from]), VecDeque::from([from]));
        while let Some(state) = waiting.pop_front().filter(|_| !seen.contains(&to)) {
            let branches = explorer.choices(state).filter(|_| seen.len() < MOST_STATES)?;
            waiting.extend(branches.all.into_iter().flat_map(|it| it.outcomes).filter(|&it| seen.insert(it)));
        }
        Some(seen.contains(&to))
    }
}
