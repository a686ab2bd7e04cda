//! What the hero can get without limit where he is, so that the search need not count it.

use std::collections::BTreeMap;

use super::{
    encoding::{Encoding, Key},
    needs::Need,
    options::{Opening, Options},
    position::reward_of,
    roaming::Range,
    variables::Variable,
    view::View,
};
use crate::story::Logic;

/// For each item that was asked about, and for the experience, an action that can be repeated to get more.
///
/// Such an action changes no followed variable. All that it needs or takes has a source that was found
/// earlier, so the hero can hold any amounts of all of them at once.
#[derive(Default)]
pub(super) struct Supplies(BTreeMap<Variable, Option<Opening>>);

impl Supplies {
    /// Whether the hero can meet `need` by repeating some action. `key` is that of the view's position.
    pub fn can_meet(
        &mut self,
        view: &View,
        encoding: &Encoding,
        key: &Key,
        range: &Range,
        need: Need,
    ) -> bool {
        let Need::AtLeast(variable, _) = need else { return false };
        if let Some(source) = self.0.get(&variable) {
            return source.is_some();
        }
        // A source that needs its own yield finds this entry, and is refused.
        self.0.insert(variable, None);
        let (model, zone) = (view.model, range.zones[0]);
        let is_seized =
            matches!(variable, Variable::Item(item) if model.variables.demands[item.index()].can_be_seized);
        let is_busy = view.position.prompt.is_some() || view.forced_action(zone).is_some();
        if is_seized || is_busy || !view.is_open(zone).is_certain() {
            return false;
        }
        let source = Options::new(view, range).sources(variable).into_iter().find(|source| {
            let taken = reward_of(model.world, &source.action).into_iter().flat_map(|reward| &reward.take);
            let taken =
                taken.map(|&(item, _)| Variable::Item(item)).filter(|&item| !view.focus.follows(item));
            let mut needs = source.needs.iter().copied().chain(taken.map(|item| Need::AtLeast(item, 1)));
            needs.all(|need| self.can_meet(view, encoding, key, range, need))
                && encoding.outcomes(view.position, &source.action).is_some_and(|(outcomes, _)| {
                    outcomes.iter().all(|after| after.zone.is_none() && encoding.key(&after.position) == *key)
                })
        });
        self.0.insert(variable, source.clone());
        source.is_some()
    }

    pub fn source(&self, variable: Variable) -> Option<&Opening> {
        self.0.get(&variable)?.as_ref()
    }
}
