//! Where the hero can walk to and fro with nothing changing: the strongly connected sets of zones.

use std::{collections::BTreeSet, rc::Rc};

use pathfinding::prelude::bfs;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    model::Model,
    variables::Variable,
    view::View,
    zones::{Link, LinkId, ZoneId},
};
use crate::{
    iso::SccSearch,
    story::{Logic, StoryRules},
    world::{ActorId, SceneId, StepId, TopicId},
};

/// Zones between which the hero can walk freely.
pub(super) struct Range {
    /// Sorted, and never empty.
    pub zones: Vec<ZoneId>,
    /// The links from it that lead elsewhere or change something on the way, whether open or not.
    pub exits: Vec<LinkId>,
    /// Everyone whom the hero may ever meet in it.
    pub actors: BTreeSet<ActorId>,
}

impl Range {
    /// A range with no exits.
    pub fn new(model: &Model, mut zones: Vec<ZoneId>) -> Self {
        zones.sort_unstable();
        Self { actors: model.actors_in(&zones), zones, exits: Vec::new() }
    }
}

/// The world's zones, divided into ranges.
pub(super) struct Ranges {
    pub all: Vec<Range>,
    /// For each zone, its position in `all`.
    pub of_zone: Vec<u32>,
    /// For each link, whether it is certainly open and taking it changes nothing.
    is_free: Vec<bool>,
}

/// All that the ranges depend on.
#[derive(Default, PartialEq, Eq, Hash)]
struct Situation {
    /// For each guard, whether it certainly holds. Empty if the hero cannot walk at all just now.
    open: Vec<bool>,
    /// The steps that finish, and the areas that open, when he walks into them.
    steps: Vec<StepId>,
    armed: Vec<TopicId>,
    opened: Vec<TopicId>,
    follows_haven: bool,
    haven: Option<SceneId>,
}

impl Situation {
    fn of(view: &View) -> Self {
        let (model, position) = (view.model, view.position);
        let (steps, anywhere): (Vec<_>, Vec<_>) =
            view.silent_steps().partition(|&step| model.world[step].task.demands().reaches.is_some());
        if position.is_busy() || anywhere.into_iter().any(|step| view.is_met_in(step, 0).is_certain()) {
            return Self::default();
        }
        let follows_haven = view.focus.follows(Variable::Haven);
        Self {
            open: model.guards.iter().map(|guard| view.surely_holds(guard)).collect(),
            steps,
            armed: view.focus.areas.iter().copied().filter(|&area| view.is_armed(area)).collect(),
            opened: position.opened.clone(),
            follows_haven,
            haven: position.story.haven.filter(|_| follows_haven),
        }
    }

    /// Whether the hero can walk into `zone` with nothing changing.
    fn is_quiet(&self, model: &Model, id: ZoneId) -> bool {
        let (zone, scene) = (&model.zones[id], model.zones[id].place.scene);
        let spot = |&step: &StepId| model.world[step].task.demands().reaches;
        !self.open.is_empty()
            && model.door_guards[id].is_none_or(|guard| self.open[guard])
            && !self.steps.iter().filter_map(spot).any(|spot| model.world.is_at(spot, zone.place))
            && !self.armed.iter().any(|area| zone.areas.contains(area))
            && self.opened.iter().all(|area| zone.areas.contains(area))
            && (!self.follows_haven || model.world[scene].haven.is_none() || self.haven == Some(scene))
    }
}

impl Ranges {
    fn new(model: &Model, situation: &Situation) -> Self {
        let (zones, links) = (&model.zones, &model.zones.links);
        let is_quiet: Vec<_> = (0..zones.all.len()).map(|zone| situation.is_quiet(model, zone)).collect();
        let is_eventful =
            |link: &Link| link.has_toll(model.world) || link.via.is_some_and(|via| !is_quiet[via]);
        let is_free = links
            .iter()
            .zip(&model.link_guards)
            .map(|(link, &guard)| is_quiet[link.to] && situation.open[guard] && !is_eventful(link));
        let mut ranges =
            Self { all: Vec::new(), of_zone: vec![0; is_quiet.len()], is_free: is_free.collect() };
        let mut search = SccSearch::default();
        search.reset(is_quiet.len());
        for root in 0..is_quiet.len() {
            let list_next = |_: &SccSearch, zone: ZoneId, next: &mut Vec<ZoneId>| {
                let free = zones[zone].links.iter().filter(|&&link| ranges.is_free[link]);
                next.extend(free.map(|&link| links[link].to));
            };
            search.visit(root, list_next, |members| {
                for &zone in members {
                    ranges.of_zone[zone] = ranges.all.len() as u32;
                }
                ranges.all.push(Range::new(model, members.to_vec()));
            });
        }
        let mut seen = FxHashSet::default();
        for (id, link) in links.iter().enumerate() {
            let (range, event) =
                (ranges.of_zone[link.from], is_eventful(link).then(|| (link.portal(), link.via)));
            if (range != ranges.of_zone[link.to] || event.is_some())
                && seen.insert((range, link.to, model.link_guards[id], event))
            {
                ranges.all[range as usize].exits.push(id);
            }
        }
        ranges
    }

    /// The fewest free links that lead from `from` to one of `ends`.
    pub fn route(&self, model: &Model, from: ZoneId, ends: &[ZoneId]) -> Option<Vec<LinkId>> {
        let free = |zone: ZoneId| model.zones[zone].links.iter().copied().filter(|&link| self.is_free[link]);
        let to = |link: LinkId| model.zones.links[link].to;
        let zones = bfs(&from, |&zone| free(zone).map(to), |zone| ends.contains(zone))?;
        zones.windows(2).map(|pair| free(pair[0]).find(|&link| to(link) == pair[1])).collect()
    }
}

/// The ranges of each situation that has come up.
#[derive(Default)]
pub(super) struct RangeCache(FxHashMap<Situation, Rc<Ranges>>);

impl RangeCache {
    pub fn ranges(&mut self, view: &View) -> Rc<Ranges> {
        let ranges = self.0.entry(Situation::of(view));
        ranges.or_insert_with_key(|situation| Rc::new(Ranges::new(view.model, situation))).clone()
    }

    /// An upper estimate of the memory that it holds.
    pub fn bytes(&self, model: &Model) -> usize {
        self.0.len() * (256 + 280 * model.zones.all.len() + 16 * model.zones.links.len())
    }
}
