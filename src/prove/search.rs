//! Answers questions about one aim. It explores with a small focus, and follows more until the answer is certain.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, VecDeque},
};

use super::{
    aim::{Aim, Standing, prerequisites},
    budget::{GaveUp, Meter, widest_variables},
    encoding::Encoding,
    focus::Focus,
    graph::{Edge, Graph, Ways},
    model::Model,
    options::MOST_CHANCE_DROPS,
    replay::{Playthrough, replay},
    roaming::RangeCache,
    sharpen::{settle_edges, weigh_doubts, widen_proof},
    space::{Explorer, Space, StateId},
    variables::Variable,
};
use crate::{
    story::Moment,
    world::{ActorId, QuestId, TopicId},
};

/// How many more states may go into finding the very move after which a dead end has no way back.
const STATES_TO_PINPOINT: usize = 20_000;

/// What all the searches of one world share.
pub(super) struct Prover<'a> {
    pub model: &'a Model<'a>,
    pub cache: RangeCache,
    pub meter: Meter<'a>,
}

/// What the search for a verdict has learnt that the lists can use.
#[derive(Default)]
pub(super) struct Findings {
    /// The quests that it has found a way to finish.
    pub finishable: BTreeSet<QuestId>,
    /// The search that proved the largest part of the story.
    pub explored: Option<Explored>,
}

/// The focus and the states of a search. The states are left out if they were too many to keep.
pub(super) struct Explored {
    pub focus: Focus,
    space: Space,
    graph: Graph,
}

impl Explored {
    /// Explores all that can happen, after the aim too.
    pub fn complete(self, prover: &mut Prover) -> Result<(Space, Graph), GaveUp> {
        let Self { focus, mut space, graph } = self;
        let mut frontier = Frontier { added: space.len(), ..Frontier::default() };
        frontier.by_progress.extend(Some((0, space.forget_aim())).filter(|(_, states)| !states.is_empty()));
        let mut search = Search { prover, aim: Aim::Any(Vec::new()), focus, space, graph, frontier };
        while search.space.len() == 0 || !search.is_complete() {
            search.explore(Order::Earliest)?;
        }
        Ok((search.space, search.graph))
    }
}

impl Prover<'_> {
    /// A game from which the story cannot be finished.
    pub fn find_dead_end(&mut self, findings: &mut Findings) -> Result<Option<Playthrough>, GaveUp> {
        let (world, mut verdict) = (self.model.world, Ok(None));
        // A quest that is done stays done. So if each can always be finished, all can, one after another.
        let (parts, all) = match Aim::of_world(world) {
            Aim::All(all) => {
                (self.last_first(all.clone()).into_iter().map(|it| Aim::Any(vec![it])).collect(), all)
            }
            aim => (vec![aim], Vec::new()),
        };
        for part in parts {
            if part.quests().iter().all(|quest| findings.finishable.contains(quest)) {
                continue;
            }
            let covered: BTreeSet<_> = prerequisites(world, part.quests()[0]).collect();
            let mut search = Search::new(self, part, &[]);
            match search.find_dead_end() {
                Ok(None) => {
                    findings.finishable.extend(search.finished_quests());
                    findings.explored.get_or_insert_with(|| search.into_explored());
                }
                Ok(Some(dead_end)) if all.iter().any(|quest| !covered.contains(quest)) => {
                    // The quests together may have been lost sooner than any one of them.
                    self.meter.limit = self.meter.limit.min(self.meter.states + STATES_TO_PINPOINT);
                    let sooner = Search::new(self, Aim::All(all), &[]).find_dead_end();
                    return Ok(sooner.ok().flatten().or(Some(dead_end)));
                }
                Ok(dead_end) => return Ok(dead_end),
                Err(reason) => verdict = verdict.and(Err(reason)),
            }
        }
        verdict
    }

    /// Puts the quests that depend on the most first, since to finish one of those is to finish many others.
    pub fn last_first(&self, mut quests: Vec<QuestId>) -> Vec<QuestId> {
        quests.sort_by_cached_key(|&quest| Reverse(Focus::new(self.model, &[quest]).size()));
        quests
    }
}

/// What a search leaves behind that has found a way to its aim.
pub(super) struct WinningLine {
    pub aim: Aim,
    pub focus: Focus,
    pub space: Space,
    pub graph: Graph,
    /// The best ways to the `ends`, which are the states in which the aim is reached.
    pub ways: Ways,
    pub ends: Vec<StateId>,
    /// The game at the end of the way from the origin.
    pub end: Moment,
}

/// The states that have been found and not explored.
#[derive(Default)]
struct Frontier {
    by_progress: BTreeMap<usize, VecDeque<StateId>>,
    /// How many states have ever been put in it, and how many taken out.
    added: usize,
    explored: usize,
}

/// Which states are explored first.
#[derive(Clone, Copy)]
enum Order {
    /// Those with the least progress. A dead end is known only once all that follows from it has been explored.
    Earliest,
    Furthest,
}

impl Frontier {
    fn next(&mut self, order: Order) -> Option<StateId> {
        let mut first = match order {
            Order::Earliest => self.by_progress.first_entry(),
            Order::Furthest => self.by_progress.last_entry(),
        }?;
        let state = first.get_mut().pop_front();
        if first.get().is_empty() {
            first.remove();
        }
        self.explored += 1;
        state
    }

    fn add_new_states(&mut self, space: &Space) {
        for state in std::mem::replace(&mut self.added, space.len())..space.len() {
            self.by_progress.entry(space.progress(state as StateId)).or_default().push_back(state as StateId);
        }
    }
}

pub(super) struct Search<'p, 'a> {
    prover: &'p mut Prover<'a>,
    aim: Aim,
    focus: Focus,
    /// The states that a game may be in, and the moves between them, as far as they have been explored.
    space: Space,
    graph: Graph,
    frontier: Frontier,
}

impl<'p, 'a> Search<'p, 'a> {
    /// `watched` are the ends of conversations that [`can_conclude`](Self::can_conclude) will be asked about.
    pub fn new(prover: &'p mut Prover<'a>, aim: Aim, watched: &[TopicId]) -> Self {
        let mut focus = Focus::new(prover.model, aim.quests());
        if let Aim::Carry(item) = aim {
            focus.follow(prover.model, [Variable::Item(item)]);
        }
        for &topic in watched {
            focus.watch(prover.model, topic);
        }
        Self::with_focus(prover, aim, focus)
    }

    pub fn with_focus(prover: &'p mut Prover<'a>, aim: Aim, focus: Focus) -> Self {
        Self {
            prover,
            aim,
            focus,
            space: Space::default(),
            graph: Graph::default(),
            frontier: Frontier::default(),
        }
    }

    /// A game from which the aim cannot be reached, or `None` if there is no such game.
    pub fn find_dead_end(&mut self) -> Result<Option<Playthrough>, GaveUp> {
        let (limit, mut found) = (self.prover.meter.limit, None);
        let result = self.look_for_dead_end(&mut found);
        self.prover.meter.limit = limit;
        if found.is_some() { Ok(found) } else { result.map(|()| None) }
    }

    fn look_for_dead_end(&mut self, found: &mut Option<Playthrough>) -> Result<(), GaveUp> {
        let model = self.prover.model;
        loop {
            self.explore(Order::Earliest)?;
            // Until a state has been explored, it is taken to be safe.
            let mut won = self.states_with(Standing::Won);
            let unexplored = self.frontier.by_progress.values().flatten();
            won.extend(unexplored.filter(|&&state| self.space.standing(state) == Standing::Open));
            let (proved, possible) = (self.graph.must_reach(&won), self.graph.may_reach(&won));
            let mut unproved = self.states_with(Standing::Open);
            // Skip states in which a forced action is pending, since it may be about to fail the quest.
            let skips_passing = matches!(self.aim, Aim::Keep(_));
            unproved.retain(|state| {
                !(proved[*state as usize] || skips_passing && self.graph.passing.contains(state))
            });
            if unproved.is_empty() {
                if self.is_complete() {
                    return Ok(());
                }
                continue;
            }
            unproved.retain(|&state| !possible[state as usize]);
            let (dead, mut focus) = (unproved, self.focus.clone());
            let ways = self.graph.ways_to(&dead, |caveat| weigh_doubts(model, caveat));
            let edges = ways.edges_from(&self.graph, 0);
            let is_exact = edges.last().is_none_or(|edge| skips_passing || proved[edge.from as usize]);
            if !dead.is_empty() && !self.has_doubts(&edges) {
                let mut explorer = explorer(self.prover, &self.focus, &self.aim, &mut self.space);
                let Some(dead_end) =
                    replay(&mut explorer, &self.graph, &ways, &dead, &model.origin, |_| false)
                else {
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
            let forced =
                self.graph.edges.iter().filter(|edge| edge.is_unavoidable && !proved[edge.from as usize]);
            let race = forced.filter_map(|edge| edge.topic).find_map(|topic| model.world.timer(topic));
            self.refocus(is_sharper, focus)
                .map_err(|other| race.map_or(other, |timer| GaveUp::Race(timer.id.clone())))?;
        }
    }

    /// Its states are kept only if they leave most of the memory to the searches that follow.
    fn into_explored(self) -> Explored {
        let is_small = self.space.bytes() + self.graph.bytes() < self.prover.meter.bytes / 4;
        let (space, graph) = if is_small { (self.space, self.graph) } else { Default::default() };
        Explored { focus: self.focus, space, graph }
    }

    /// Ends of conversations that certain moves lead to. It stops exploring once it has all that are `wanted`.
    pub fn certain_conclusions(&mut self, wanted: &BTreeSet<TopicId>) -> Result<BTreeSet<TopicId>, GaveUp> {
        loop {
            self.explore(Order::Furthest)?;
            let found = self.graph.certain_edges_from_start().filter_map(|edge| edge.topic).collect();
            if self.is_complete() || wanted.is_subset(&found) {
                return Ok(found);
            }
        }
    }

    /// Whether some order of play reaches the aim. Only "no" is certain.
    pub fn can_win(&mut self) -> Result<bool, GaveUp> {
        self.can_reach(|search| search.winning_states().into_iter().map(|state| (state, None)).collect())
    }

    /// A way to the aim that has been played through in a real game, or `None` if there is no way.
    pub fn into_line(mut self) -> Result<Option<WinningLine>, GaveUp> {
        let model = self.prover.model;
        while self.can_win()? {
            let ends = self.winning_states();
            let ways = self.graph.ways_to(&ends, |caveat| weigh_doubts(model, caveat));
            let mut explorer = explorer(self.prover, &self.focus, &self.aim, &mut self.space);
            let played = replay(&mut explorer, &self.graph, &ways, &ends, &model.origin, |_| false);
            if let Some(played) = played.filter(|it| self.aim.is_reached(model.world, &it.moment.story)) {
                let Self { aim, focus, space, graph, .. } = self;
                return Ok(Some(WinningLine { aim, focus, space, graph, ways, ends, end: played.moment }));
            }
            // An estimate was wrong, or something that the search does not follow happened by itself.
            let (mut edges, mut focus) = (ways.edges_from(&self.graph, 0), self.focus.clone());
            edges.extend(self.graph.edges.iter().filter(|edge| edge.is_unavoidable));
            if !settle_edges(model, &mut focus, &self.graph, &edges) {
                return Err(GaveUp::TooManyCounts);
            }
            self.refocus(true, focus)?;
        }
        Ok(None)
    }

    /// The states in which the aim is reached, sorted. A step is held only once nothing more happens by itself.
    fn winning_states(&self) -> Vec<StateId> {
        let mut states = self.states_with(Standing::Won);
        if matches!(self.aim, Aim::Hold(_)) {
            let unexplored: BTreeSet<_> = self.frontier.by_progress.values().flatten().collect();
            states.retain(|state| !unexplored.contains(state) && !self.graph.passing.contains(state));
        }
        states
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
        // What has been explored for an earlier question may answer this one.
        let mut is_fresh = self.space.len() > 0;
        loop {
            if !std::mem::take(&mut is_fresh) {
                self.explore(Order::Furthest)?;
            }
            let (graph, mut targets) = (&self.graph, targets(self));
            let weigh =
                |edge: Option<usize>| edge.map(|edge| weigh_doubts(model, graph.caveat(&graph.edges[edge])));
            let Some(lightest) = targets.iter().map(|&(_, edge)| weigh(edge)).min() else {
                if self.is_complete() {
                    return Ok(false);
                }
                continue;
            };
            targets.retain(|&(_, edge)| weigh(edge) == lightest);
            let states: Vec<_> = targets.iter().map(|&(state, _)| state).collect();
            let ways = graph.ways_to(&states, |caveat| weigh_doubts(model, caveat));
            let mut edges = ways.edges_from(graph, 0);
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

    /// The quests that are done in every state in which the aim has been reached.
    pub fn finished_quests(&self) -> Vec<QuestId> {
        let (model, mut quests) = (self.prover.model, self.focus.quests().collect::<Vec<_>>());
        let encoding = Encoding::new(model, &self.focus);
        let mut keys: Vec<_> =
            self.states_with(Standing::Won).into_iter().map(|it| self.space.key(it)).collect();
        keys.dedup();
        for story in keys.into_iter().map(|key| encoding.position(key).story) {
            quests.retain(|&quest| story.is_done(model.world, quest));
        }
        quests
    }

    /// Whether every state that has been found has been explored.
    pub fn is_complete(&self) -> bool {
        self.frontier.by_progress.is_empty()
    }

    fn has_doubts(&self, edges: &[&Edge]) -> bool {
        edges.iter().any(|edge| !self.graph.is_certain(edge))
    }

    fn states_with(&self, standing: Standing) -> Vec<StateId> {
        (0..self.space.len() as StateId).filter(|&state| self.space.standing(state) == standing).collect()
    }

    /// Begins again with a sharper focus. Without one, the states that are still unexplored are the only hope.
    fn refocus(&mut self, is_sharper: bool, focus: Focus) -> Result<(), GaveUp> {
        if is_sharper {
            (self.focus, self.space, self.graph, self.frontier) =
                (focus, Space::default(), Graph::default(), Frontier::default());
        }
        (is_sharper || !self.is_complete()).then_some(()).ok_or(GaveUp::TooManyCounts)
    }

    /// Explores three times as many states again as it has so far, or all that are left.
    fn explore(&mut self, order: Order) -> Result<(), GaveUp> {
        let (model, focus) = (self.prover.model, &self.focus);
        if focus.quarry.iter().any(|&actor| self.chance_drops(actor) > MOST_CHANCE_DROPS) {
            return Err(GaveUp::TooManyCounts);
        }
        let Prover { cache, meter, .. } = &mut *self.prover;
        if cache.bytes(model) > meter.bytes / 4 {
            *cache = RangeCache::default();
        }
        let (graph, frontier, encoding) = (&mut self.graph, &mut self.frontier, Encoding::new(model, focus));
        let mut explorer = Explorer { model, focus, aim: &self.aim, encoding, cache, space: &mut self.space };
        explorer.add_state_at(&model.origin);
        frontier.add_new_states(explorer.space);
        for _ in 0..meter.first_look.max(3 * frontier.explored) {
            let Some(state) = frontier.next(order) else { break };
            let choices =
                match meter.count(explorer.space.bytes() + graph.bytes() + explorer.cache.bytes(model)) {
                    Some(give_up) => Err(give_up(widest_variables(model, focus, explorer.space))),
                    None if explorer.space.standing(state) != Standing::Open
                        && !matches!(self.aim, Aim::Hold(_)) =>
                    {
                        Ok(None)
                    }
                    None => explorer.choices(state).map(Some).ok_or(GaveUp::TooManyCounts),
                };
            // A state that is neither explored nor waiting would pass for a dead end.
            let choices = choices.inspect_err(|_| {
                (*explorer.space, *graph, *frontier) =
                    (Space::default(), Graph::default(), Frontier::default());
            })?;
            graph.add(state, choices, explorer.space.len());
            frontier.add_new_states(explorer.space);
        }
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
