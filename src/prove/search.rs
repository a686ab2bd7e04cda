//! Answers questions about one aim. It explores with a small focus, and follows more until the answer is certain.

use super::{
    aim::{Aim, Standing},
    budget::{GaveUp, Meter, widest_variables},
    encoding::Encoding,
    focus::Focus,
    graph::{Edge, Graph},
    model::Model,
    options::MOST_CHANCE_DROPS,
    replay::{DeadEnd, replay},
    roaming::RangeCache,
    sharpen::{settle_edges, weigh_doubts, widen_proof},
    space::{Explorer, Space, StateId},
    variables::Variable,
};
use crate::world::{ActorId, TopicId};

/// How many more states may go into finding the very move after which a dead end has no way back.
const STATES_TO_PINPOINT: usize = 20_000;

/// What all the searches of one world share.
pub(super) struct Prover<'a> {
    pub model: &'a Model<'a>,
    pub cache: RangeCache,
    pub meter: Meter<'a>,
}

pub(super) struct Search<'p, 'a> {
    prover: &'p mut Prover<'a>,
    aim: Aim,
    focus: Focus,
    /// Every state that a game may be in, and the moves between them. Empty until they are next needed.
    space: Space,
    graph: Graph,
}

impl<'p, 'a> Search<'p, 'a> {
    /// `watched` are the ends of conversations that [`can_conclude`](Self::can_conclude) will be asked about.
    pub fn new(prover: &'p mut Prover<'a>, aim: Aim, watched: &[TopicId]) -> Self {
        let mut focus = Focus::new(prover.model, aim.quests());
        for &topic in watched {
            focus.watch(prover.model, topic);
        }
        Self { prover, aim, focus, space: Space::default(), graph: Graph::default() }
    }

    /// A game from which the aim cannot be reached, or `None` if there is no such game.
    pub fn find_dead_end(&mut self) -> Result<Option<DeadEnd>, GaveUp> {
        let (limit, mut found) = (self.prover.meter.limit, None);
        let result = self.look_for_dead_end(&mut found);
        self.prover.meter.limit = limit;
        if found.is_some() { Ok(found) } else { result.map(|()| None) }
    }

    fn look_for_dead_end(&mut self, found: &mut Option<DeadEnd>) -> Result<(), GaveUp> {
        let model = self.prover.model;
        loop {
            self.explore()?;
            let won = self.states_with(Standing::Won);
            let (proved, possible) = (self.graph.must_reach(&won), self.graph.may_reach(&won));
            let mut unproved = self.states_with(Standing::Open);
            // Skip states in which a forced action is pending, since it may be about to fail the quest.
            let skips_passing = matches!(self.aim, Aim::Keep(_));
            unproved.retain(|state| {
                !(proved[*state as usize] || skips_passing && self.graph.passing.binary_search(state).is_ok())
            });
            if unproved.is_empty() {
                return Ok(());
            }
            unproved.retain(|&state| !possible[state as usize]);
            let (dead, mut focus) = (unproved, self.focus.clone());
            let ways = self.graph.ways_to(&dead, |caveat| weigh_doubts(model, caveat));
            let edges = ways.edges_from_start(&self.graph);
            let is_exact = edges.last().is_none_or(|edge| skips_passing || proved[edge.from as usize]);
            if !dead.is_empty() && !self.has_doubts(&edges) {
                let mut explorer = explorer(self.prover, &self.focus, &self.aim, &mut self.space);
                let Some(dead_end) = replay(&mut explorer, &self.graph, &ways, &dead) else {
                    let is_sharper = settle_edges(model, &mut focus, &self.graph, &edges);
                    self.refocus(is_sharper, focus)?;
                    continue;
                };
                if found.replace(dead_end).is_none() {
                    let meter = &mut self.prover.meter;
                    meter.limit = meter.limit.min(meter.states + STATES_TO_PINPOINT);
                }
                if is_exact {
                    return Ok(());
                }
            }
            let is_sharper = (self.has_doubts(&edges)
                && settle_edges(model, &mut focus, &self.graph, &edges))
                || widen_proof(model, &mut focus, &self.graph, &proved);
            self.refocus(is_sharper, focus)?;
        }
    }

    /// Whether some order of play reaches the aim. Only "no" is certain.
    pub fn can_win(&mut self) -> Result<bool, GaveUp> {
        self.can_reach(|search| {
            search.states_with(Standing::Won).into_iter().map(|state| (state, None)).collect()
        })
    }

    /// Whether some order of play ends a conversation with `topic`. Only "no" is certain.
    pub fn can_conclude(&mut self, topic: TopicId) -> Result<bool, GaveUp> {
        self.can_reach(|search| {
            let edges = search.graph.edges.iter().enumerate().filter(|(_, edge)| edge.topic == Some(topic));
            edges.map(|(number, edge)| (edge.from, Some(number))).collect()
        })
    }

    /// `targets` lists states, each with the edge that must then be taken.
    fn can_reach(
        &mut self,
        targets: impl Fn(&Self) -> Vec<(StateId, Option<usize>)>,
    ) -> Result<bool, GaveUp> {
        let model = self.prover.model;
        loop {
            self.explore()?;
            let (graph, mut targets) = (&self.graph, targets(self));
            let weigh =
                |edge: Option<usize>| edge.map(|edge| weigh_doubts(model, graph.caveat(&graph.edges[edge])));
            let Some(lightest) = targets.iter().map(|&(_, edge)| weigh(edge)).min() else { return Ok(false) };
            targets.retain(|&(_, edge)| weigh(edge) == lightest);
            let states: Vec<_> = targets.iter().map(|&(state, _)| state).collect();
            let ways = graph.ways_to(&states, |caveat| weigh_doubts(model, caveat));
            let mut edges = ways.edges_from_start(graph);
            let end = edges.last().and_then(|edge| ways.next(graph, edge.from)).map_or(0, |(_, state)| state);
            let last = targets.iter().find(|&&(state, _)| state == end).and_then(|&(_, edge)| edge);
            edges.extend(last.map(|edge| &graph.edges[edge]));
            if !self.has_doubts(&edges) {
                return Ok(true);
            }
            let mut focus = self.focus.clone();
            let is_sharper = settle_edges(model, &mut focus, graph, &edges);
            self.refocus(is_sharper, focus)?;
        }
    }

    fn has_doubts(&self, edges: &[&Edge]) -> bool {
        edges.iter().any(|edge| !self.graph.caveat(edge).doubts.is_empty())
    }

    fn states_with(&self, standing: Standing) -> Vec<StateId> {
        (0..self.space.len() as StateId).filter(|&state| self.space.standing(state) == standing).collect()
    }

    fn refocus(&mut self, is_sharper: bool, focus: Focus) -> Result<(), GaveUp> {
        (self.focus, self.space, self.graph) = (focus, Space::default(), Graph::default());
        is_sharper.then_some(()).ok_or(GaveUp::TooManyCounts)
    }

    /// Finds every state, unless that has been done for this focus.
    fn explore(&mut self) -> Result<(), GaveUp> {
        let (model, focus) = (self.prover.model, &self.focus);
        if self.space.len() > 0 {
            return Ok(());
        }
        if focus.quarry.iter().any(|&actor| self.chance_drops(actor) > MOST_CHANCE_DROPS) {
            return Err(GaveUp::TooManyCounts);
        }
        let Prover { cache, meter, .. } = &mut *self.prover;
        if cache.bytes(model) > meter.bytes / 4 {
            *cache = RangeCache::default();
        }
        let (mut space, mut graph) = (Space::default(), Graph::default());
        let encoding = Encoding::new(model, focus);
        let mut explorer = Explorer { model, focus, aim: &self.aim, encoding, cache, space: &mut space };
        explorer.add_first_state();
        let mut state = 0;
        while (state as usize) < explorer.space.len() {
            if let Some(give_up) =
                meter.count(explorer.space.bytes() + graph.bytes() + explorer.cache.bytes(model))
            {
                return Err(give_up(widest_variables(model, focus, explorer.space)));
            }
            let is_open = explorer.space.standing(state) == Standing::Open;
            let choices =
                is_open.then(|| explorer.choices(state).ok_or(GaveUp::TooManyCounts)).transpose()?;
            graph.add(state, choices, explorer.space.len());
            state += 1;
        }
        (self.space, self.graph) = (space, graph);
        Ok(())
    }

    /// How many followed items `actor` drops only by chance.
    fn chance_drops(&self, actor: ActorId) -> usize {
        let drops = self.prover.model.world[actor].monster().into_iter().flat_map(|monster| &monster.drops);
        drops.filter(|&&(item, chance)| chance < 1.0 && self.focus.follows(Variable::Item(item))).count()
    }
}

fn explorer<'a>(
    prover: &'a mut Prover,
    focus: &'a Focus,
    aim: &'a Aim,
    space: &'a mut Space,
) -> Explorer<'a> {
    let model = prover.model;
    Explorer { model, focus, aim, encoding: Encoding::new(model, focus), cache: &mut prover.cache, space }
}
