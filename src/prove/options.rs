//! Everything that the hero may do next.

use std::collections::BTreeMap;

use super::{
    needs::{Need, Truth},
    position::{Act, Prompt, yields},
    roaming::Range,
    variables::Variable,
    view::View,
    zones::ZoneId,
};
use crate::{
    story::{FlagRules, Forced, Logic, StoryRules},
    world::{ActorId, ItemId, Place, StepId},
};

/// The most chance drops of one monster that can be followed. Every combination of them is tried.
pub(super) const MOST_CHANCE_DROPS: usize = 12;

/// An action that the hero may take, with where he can take it and what it needs.
#[derive(Clone)]
pub(super) struct Opening {
    pub action: Act,
    /// The zones in which it can be done.
    pub zones: Vec<ZoneId>,
    /// Whom he must walk up to.
    pub actor: Option<ActorId>,
    pub needs: Vec<Need>,
    /// It happens as soon as its needs are met, so the player cannot count on avoiding it.
    pub is_unavoidable: bool,
    /// It is a timer that runs out once, perhaps before the hero has done anything else.
    pub is_deadline: bool,
    /// It can lead into a dead end, but never counts as the way out of one.
    pub is_mishap: bool,
}

impl Opening {
    /// Whether it differs from `other` only in where it is done.
    pub fn is_like(&self, other: &Self) -> bool {
        (&self.action, self.actor, &self.needs, self.is_mishap)
            == (&other.action, other.actor, &other.needs, other.is_mishap)
    }
}

/// Lists the openings of a hero who can walk freely within one range.
pub(super) struct Options<'a> {
    pub view: &'a View<'a>,
    range: &'a Range,
    openings: Vec<Opening>,
}

impl<'a> Options<'a> {
    pub fn new(view: &'a View<'a>, range: &'a Range) -> Self {
        Self { view, range, openings: Vec::new() }
    }

    /// Every action that may change a followed variable, or take the hero out of his range.
    pub fn all(mut self) -> Vec<Opening> {
        let (view, range, zone) = (self.view, self.range, self.range.zones[0]);
        // A zone in which anything is forced is a range by itself.
        let is_open = view.is_open(zone);
        if !is_open.is_certain() {
            for (place, truth) in view.ways_out_of_door(view.model.world, view.model.zones[zone].place) {
                self.add(Act::LeaveDoor(place), &[zone], None, truth);
            }
            if is_open == Truth::No {
                return self.openings;
            }
        }
        // A silent step that depends on variables which are not followed may finish by itself here. Only an area that
        // is due comes before it.
        let is_area_due = matches!(view.forced(zone), Some(Forced::OpenArea(_) | Forced::AwaitArea(_)));
        for step in
            view.silent_steps().take_while(|&step| !is_area_due && !view.is_met_in(step, zone).is_certain())
        {
            for zone in range.zones.iter().filter(|_| view.is_met_in(step, zone) != Truth::No) {
                if let Some(opening) =
                    self.add(Act::Finish(step), &[*zone], None, view.is_met_in(step, *zone))
                {
                    opening.is_unavoidable = true;
                }
            }
        }
        match (view.forced_action(zone), view.position.prompt) {
            (Some(action), _) => _ = self.add(action, &[zone], None, Truth::YES),
            (None, Some(prompt)) => self.answer(prompt, zone),
            (None, None) => self.act_freely(),
        }
        if let Truth::If(needs) = is_open.negated() {
            self.openings.iter_mut().for_each(|opening| opening.needs.extend(&needs));
        }
        self.openings
    }

    /// The actions that add to an item or to the experience, or that change a flag, other than the steps of quests.
    pub fn sources(mut self, variable: Variable) -> Vec<Opening> {
        let (model, world) = (self.view.model, self.view.model.world);
        for (&actor, ends) in model.variables.visits_that_change(variable) {
            for &end in ends.iter().filter(|_| world[actor].gives().is_none()) {
                for (zones, is_there) in self.meetings(actor) {
                    self.conclude(end, None, &zones, Some(actor), is_there.and(self.opens(actor, end)));
                }
            }
        }
        for actor in
            model.variables.quarry_that_changes(variable).filter(|&it| !model.variables.is_abrupt(it))
        {
            self.hunt(actor);
        }
        self.openings.retain(|opening| !opening.is_mishap && yields(world, &opening.action, variable));
        self.openings
    }

    /// The actions that finish `step` if it is current. It leaves out a visit to an object that gives.
    pub fn ways_to_finish(mut self, step: StepId) -> Vec<Opening> {
        let (view, world) = (self.view, self.view.model.world);
        match world[step].task.demands().visits {
            Some(actor) if world[actor].gives().is_some() => {}
            Some(actor) => {
                for (zones, is_there) in self.meetings(actor) {
                    self.finish(step, &zones, Some(actor), &view.has_enough_for(step).and(is_there));
                }
            }
            None => self.finish_where_met(step),
        }
        self.openings
            .retain(|it| !matches!(it.action, Act::Conclude(end, _) if !world[end].finishes(step.quest)));
        self.openings
    }

    /// The ways in which he can set out to defeat `monster`.
    pub fn fights_with(mut self, monster: ActorId) -> Vec<Opening> {
        self.hunt(monster);
        self.openings.retain(|opening| !opening.is_mishap);
        self.openings
    }

    pub fn add(
        &mut self,
        action: Act,
        zones: &[ZoneId],
        actor: Option<ActorId>,
        truth: Truth,
    ) -> Option<&mut Opening> {
        let (Truth::If(needs), false) = (truth, zones.is_empty()) else { return None };
        let (zones, is_mishap) = (zones.to_vec(), matches!(action, Act::Wake(..)));
        self.openings.push(Opening {
            action,
            zones,
            actor,
            needs,
            is_unavoidable: false,
            is_deadline: false,
            is_mishap,
        });
        self.openings.last_mut()
    }

    fn answer(&mut self, prompt: Prompt, zone: ZoneId) {
        let is_abrupt =
            |object| self.view.model.variables.is_abrupt(object) && self.view.is_visit_abrupt(object);
        if !matches!(prompt, Prompt::Object(object) if is_abrupt(object)) {
            self.add(Act::Dismiss, &[zone], None, Truth::YES);
        }
        match prompt {
            Prompt::Object(object) => self.talk(object, &[zone], &Truth::YES),
            Prompt::Area(area) => {
                for end in self.view.model.world.conclusions(&[area]) {
                    self.conclude(end, None, &[zone], None, Truth::YES);
                }
            }
            Prompt::Again(reply, step) => self.choose_again(reply, step, zone),
        }
    }

    fn act_freely(&mut self) {
        let (view, range) = (self.view, self.range);
        let (model, world, focus) = (view.model, view.model.world, view.focus);
        for &link in &range.exits {
            let is_open = view.holds(&model.guards[model.link_guards[link]]);
            self.add(Act::Cross(link), &[model.zones.links[link].from], None, is_open);
        }
        let mut hosts = &range.actors & &focus.speakers;
        for &step in &view.steps {
            if let Some(actor) = world[step].task.demands().visits {
                hosts.insert(actor);
            } else if !view.is_silent(step) {
                self.finish_where_met(step);
            }
        }
        for actor in hosts {
            for (zones, is_there) in self.meetings(actor) {
                if world[actor].gives().is_some() {
                    self.add(Act::Gather { object: actor, stays: true }, &zones, Some(actor), is_there);
                } else {
                    self.talk(actor, &zones, &is_there);
                }
            }
        }
        range.actors.intersection(&focus.quarry).for_each(|&actor| self.hunt(actor));
        for &item in focus.items.keys().filter(|&&item| world[item].heals > 0) {
            self.add(Act::Eat(item), &range.zones, None, view.can_spare(item));
        }
        for timer in world.story.timers.iter().filter(|timer| focus.topics.contains(&timer.topic)) {
            let is_running = view.holds(&world[timer.topic].condition);
            if let Some(opening) = self.add(Act::Conclude(timer.topic, None), &range.zones, None, is_running)
            {
                opening.is_deadline = timer.is_deadline;
            }
        }
        self.lose_a_fight();
    }

    /// Adds the ends of a step that needs no visit.
    fn finish_where_met(&mut self, step: StepId) {
        let (view, mut zones) = (self.view, self.range.zones.clone());
        zones.retain(|&zone| view.is_met_in(step, zone) != Truth::No);
        let is_met = zones.first().map_or(Truth::No, |&zone| view.is_met_in(step, zone));
        self.finish(step, &zones, None, &is_met);
    }

    /// Each set of zones of the range from which the hero can act on `actor`, and whether the actor is there.
    fn meetings(&self, actor: ActorId) -> Vec<(Vec<ZoneId>, Truth)> {
        let mut meetings = Vec::new();
        if !self.range.actors.contains(&actor) {
            return meetings;
        }
        for (site, is_home) in self.view.homes(actor) {
            meetings.push((self.in_range(&site.zones), is_home));
        }
        let is_following = self.view.is_followed_by(actor);
        if is_following != Truth::No {
            meetings.push((self.range.zones.clone(), is_following));
        }
        meetings.retain(|(zones, is_there): &(Vec<_>, _)| !zones.is_empty() && *is_there != Truth::No);
        meetings
    }

    /// The same for the zones to which a monster may have strayed from its home.
    fn stray_meetings(&self, actor: ActorId) -> Vec<(Vec<ZoneId>, Truth)> {
        if self.view.model.sites[actor.index()].iter().flatten().all(|site| site.strays.is_empty()) {
            return Vec::new();
        }
        let homes =
            self.view.homes(actor).into_iter().map(|(site, is_home)| (self.in_range(&site.strays), is_home));
        homes.filter(|(zones, is_there)| !zones.is_empty() && is_there.is_possible()).collect()
    }

    fn in_range(&self, zones: &[ZoneId]) -> Vec<ZoneId> {
        zones.iter().copied().filter(|zone| self.range.zones.binary_search(zone).is_ok()).collect()
    }

    /// Gathers from an object, or defeats a monster with each combination of the followed items that it may drop.
    fn hunt(&mut self, actor: ActorId) {
        let View { model, focus, .. } = *self.view;
        if !self.range.actors.contains(&actor) || model.shunned.contains(&actor) {
            return;
        }
        let mut actions = vec![Act::Gather { object: actor, stays: model.variables.is_abrupt(actor) }];
        if let Some(monster) = self.view.model.world[actor].monster() {
            let (by_chance, always): (Vec<(ItemId, f32)>, Vec<_>) = monster
                .possible_drops()
                .partition(|&(item, chance)| chance < 1.0 && focus.follows(Variable::Item(item)));
            let combinations = (0..1_usize << by_chance.len().min(MOST_CHANCE_DROPS)).map(|bits| {
                let lucky = by_chance.iter().take(MOST_CHANCE_DROPS).enumerate();
                let lucky = lucky.filter(|(bit, _)| bits & 1_usize << *bit != 0).map(|(_, drop)| drop);
                Act::Defeat(actor, always.iter().chain(lucky).map(|drop| drop.0).collect())
            });
            actions = combinations.collect();
        }
        for (meetings, is_mishap) in [(self.meetings(actor), false), (self.stray_meetings(actor), true)] {
            for (zones, is_there) in meetings {
                for action in &actions {
                    if let Some(opening) = self.add(action.clone(), &zones, Some(actor), is_there.clone()) {
                        opening.is_mishap = is_mishap;
                    }
                }
            }
        }
    }

    fn lose_a_fight(&mut self) {
        let (view, model) = (self.view, self.view.model);
        let scene = |zone: ZoneId| model.zones[zone].place.scene;
        // Defeats differ only in where he wakes, so one fight is enough for each haven: a certain one, if there is any.
        let mut fights = BTreeMap::<Option<Place>, (ActorId, Vec<ZoneId>, Truth)>::new();
        for &monster in self.range.actors.intersection(&model.dangers) {
            for (zones, is_there) in self.meetings(monster).into_iter().chain(self.stray_meetings(monster)) {
                for zones in zones.chunk_by(|&a, &b| scene(a) == scene(b)) {
                    let scene = scene(zones[0]);
                    let haven = model.world[scene].haven.map(|cell| Place { scene, cell });
                    if fights.get(&haven).is_none_or(|known| is_there.is_certain() && !known.2.is_certain()) {
                        fights.insert(haven, (monster, zones.to_vec(), is_there.clone()));
                    }
                }
            }
        }
        let followed =
            view.focus.follows(Variable::Haven).then(|| view.position.story.waking_place(model.world));
        for (haven, (monster, zones, is_there)) in fights {
            if let Some(place) = haven.or(followed) {
                self.add(Act::Wake(monster, place), &zones, Some(monster), is_there);
                continue;
            }
            for (place, _) in
                model.waking_places.iter().filter(|(_, implied)| view.holds(implied).is_possible())
            {
                let truth = is_there.clone().and(Truth::given(Need::Luck(Variable::Haven)));
                self.add(Act::Wake(monster, *place), &zones, Some(monster), truth);
            }
        }
    }
}
