//! Leads a game along a winning line, one stretch at a time. `playtest` follows it.

use super::{
    Aim, Budget, GaveUp, Move, Playthrough,
    budget::Meter,
    encoding::Encoding,
    model::{Model, Scope},
    position::Position,
    replay::replay,
    roaming::RangeCache,
    search::{Prover, Search, WinningLine},
    space::{Explorer, StateId},
};
use crate::{
    nav::Planner,
    story::Moment,
    world::{ActorId, TopicId},
};

pub(crate) struct Guide<'w> {
    model: Model<'w>,
    cache: RangeCache,
    line: WinningLine,
}

impl<'w> Guide<'w> {
    /// A guide from `moment` to `aim` that fights none of the `shunned` monsters, or `None` if no play gets there.
    /// One that `is_patient` races a timer only where there is no other way.
    pub fn new(
        planner: &'w Planner,
        moment: &Moment,
        aim: &Aim,
        shunned: &[ActorId],
        is_patient: bool,
        on_progress: &mut dyn FnMut(usize),
    ) -> Result<Option<Self>, GaveUp> {
        let model = Model::new(planner, moment.clone(), Scope::Reliable { shunned, is_patient });
        let meter = Meter::new(Budget::DEFAULT, on_progress);
        let mut prover = Prover { model: &model, cache: RangeCache::default(), meter };
        let (line, cache) = (Search::new(&mut prover, aim.clone(), &[]).into_line()?, prover.cache);
        Ok(line.map(|line| Self { model, cache, line }))
    }

    /// The game at the end of the line.
    pub fn end(&self) -> &Moment {
        &self.line.end
    }

    /// The moves from `moment` up to the next deed or area that matters, and all that then happens by itself.
    /// `None` if the game has gone where the guide has not looked, or is not sure of the way on.
    pub fn next_stretch(&mut self, moment: &Moment) -> Option<Playthrough> {
        let start = self.state(moment);
        let Self { model, cache, line: WinningLine { aim, focus, space, graph, ways, ends, .. } } = self;
        if start.is_some_and(|start| !ways.edges_from(graph, start).iter().all(|edge| graph.is_certain(edge)))
        {
            return None;
        }
        let mut explorer =
            Explorer { model, focus, aim, encoding: Encoding::new(model, focus), cache, space };
        let matters = |made: &Move| {
            made.deed().is_some() || matches!(made, Move::Area(area) if focus.areas.contains(area))
        };
        replay(&mut explorer, graph, ways, ends, moment, |moves| moves.iter().any(matters))
    }

    /// Whether the area with this topic bears on the aim.
    pub fn follows(&self, area: TopicId) -> bool {
        self.line.focus.areas.contains(&area)
    }

    /// Whether two games are the same in all that bears on the aim.
    pub fn are_alike(&self, a: &Moment, b: &Moment) -> bool {
        self.state(a).is_some() && self.state(a) == self.state(b)
    }

    fn state(&self, moment: &Moment) -> Option<StateId> {
        let (position, aftermath) = Position::at(&self.model, moment);
        self.line.space.find(&Encoding::new(&self.model, &self.line.focus).key(&position), aftermath.zone?)
    }
}
