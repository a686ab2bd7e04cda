//! What the hero can get without limit where he is, and the flags that he can switch there at will. The search
//! need not follow either.

use std::collections::BTreeMap;

use super::{
    encoding::{Encoding, Key, Successor},
    needs::Need,
    options::{Opening, Options},
    position::{Act, Position, reward_of},
    roaming::Range,
    variables::{Cause, Owner, Variable},
    view::View,
};
use crate::{
    story::Logic,
    world::{Effect, FlagId, Reward},
};

/// For each need that was asked about, an action that meets it if it is done often enough.
///
/// Such an action changes no followed variable. One that gives an item or experience needs and takes only what has
/// a source that was found earlier, so the hero can hold any amounts of all of them at once. One that switches a
/// flag needs nothing and does nothing else, so he can leave those until last.
#[derive(Default)]
pub(super) struct Supplies(BTreeMap<(Variable, bool), Option<Opening>>);

/// The state in which supplies are looked for.
pub(super) struct Surroundings<'a> {
    pub view: &'a View<'a>,
    pub encoding: &'a Encoding<'a>,
    pub key: &'a Key,
    pub range: &'a Range,
}

impl Supplies {
    /// Whether the hero can meet `need`, which is one of `all` that must be met at once.
    pub fn can_meet(&mut self, here: &Surroundings, need: Need, all: &[Need]) -> bool {
        match need {
            Need::Luck(_) => return false,
            Need::Flag(flag, wanted) if all.contains(&Need::Flag(flag, !wanted)) => return false,
            _ => {}
        }
        if let Some(source) = self.0.get(&entry(need)) {
            return source.is_some();
        }
        // A source that needs its own yield finds this entry, and is refused.
        self.0.insert(entry(need), None);
        let (view, zone) = (here.view, here.range.zones[0]);
        if view.position.is_busy() || view.forced_action(zone).is_some() || !view.is_open(zone).is_certain() {
            return false;
        }
        let source = match need {
            Need::Flag(flag, wanted) => here.switch(flag, wanted),
            _ => self.find_source(here, need.variable()),
        };
        self.0.insert(entry(need), source.clone());
        source.is_some()
    }

    pub fn source(&self, need: Need) -> Option<&Opening> {
        self.0.get(&entry(need))?.as_ref()
    }

    fn find_source(&mut self, here: &Surroundings, variable: Variable) -> Option<Opening> {
        let (view, model) = (here.view, here.view.model);
        if matches!(variable, Variable::Item(item) if model.variables.demands[item.index()].can_be_seized) {
            return None;
        }
        Options::new(view, here.range).sources(variable).into_iter().find(|source| {
            let taken = reward_of(model.world, &source.action).into_iter().flat_map(|reward| &reward.take);
            let taken =
                taken.map(|&(item, _)| Variable::Item(item)).filter(|&item| !view.focus.follows(item));
            let mut needs = source.needs.iter().copied().chain(taken.map(|item| Need::AtLeast(item, 1)));
            needs.all(|need| self.can_meet(here, need, &source.needs)) && here.is_unchanged_by(source)
        })
    }
}

fn entry(need: Need) -> (Variable, bool) {
    (need.variable(), !matches!(need, Need::Flag(_, false)))
}

impl Surroundings<'_> {
    /// An action that gives `flag` the `wanted` value whenever it has the other.
    fn switch(&self, flag: FlagId, wanted: bool) -> Option<Opening> {
        let (model, variable) = (self.view.model, Variable::Flag(flag));
        // Anything but a visit might switch it back as he walks.
        let is_visit = |cause| matches!(cause, Cause::Topic(end) if matches!(model.variables.owners.get(&end), Some(Owner::Actor(_))));
        if !model.variables.causes(variable).all(is_visit) {
            return None;
        }
        let view = View { supposed: Some((flag, !wanted)), steps: self.view.steps.clone(), ..*self.view };
        let effect = if wanted { Effect::Set(flag) } else { Effect::Clear(flag) };
        Options::new(&view, self.range).sources(variable).into_iter().find(|source| {
            let mut effects = reward_of(model.world, &source.action).into_iter().flat_map(Reward::effects);
            source.needs.is_empty()
                && effects.all(|it| *it == effect || matches!(it, Effect::Signal(_)))
                && self.is_unchanged_by(source)
        })
    }

    /// Whether the state is the same after `source`, once the hero has left any conversation that stays open.
    pub fn is_unchanged_by(&self, source: &Opening) -> bool {
        let focus = self.view.focus;
        match source.action {
            Act::Conclude(topic, None) if !focus.topics.contains(&topic) => return true,
            Act::Defeat(monster, _) if !focus.quarry.contains(&monster) => return true,
            _ => {}
        }
        self.encoding.outcomes(self.view.position, &source.action).is_some_and(|(outcomes, _)| {
            outcomes.into_iter().all(|Successor { position, zone }| {
                zone.is_none() && self.encoding.key(&Position { prompt: None, ..position }) == *self.key
            })
        })
    }
}
