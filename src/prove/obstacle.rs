//! Says what the hero needs in a dead end, and why he cannot have it.

use std::collections::BTreeSet;

use super::{
    DeadEnd, Subject, Teller,
    aim::{Aim, Standing, lineage},
    variables::{Cause, Variable, Variables},
};
use crate::{
    nav::{self, Obstacle, Way},
    source::Span,
    story::{Deed, Objective, ReachRules, StoryRules, StoryState},
    world::{ActorId, Condition, Demands, FlagId, Flags, ItemId, Place, Policy, QuestId, Reward, StepId},
};

/// The most sources of one flag or item that are named.
const MOST_NAMED: usize = 4;
const MOST_LINES: usize = 16;

impl Teller<'_> {
    /// Sentences on what stands between a dead end and `quest` or, with none, the end of the story.
    /// It finishes each step that nothing stops, until it comes to steps that something does.
    pub fn obstacles(&self, dead_end: &DeadEnd, quest: Option<QuestId>) -> Vec<String> {
        let world = self.world();
        let goal = quest.map_or_else(|| Aim::of_world(world), Aim::Keep);
        let wanted: BTreeSet<_> = goal.quests().iter().flat_map(|&quest| lineage(world, quest)).collect();
        let mut why = Why {
            teller: self,
            variables: Variables::new(world),
            reach: ReachRules::new(self.planner),
            state: dead_end.state.clone(),
            flags: dead_end.flags.clone(),
            place: dead_end.place,
            lines: Vec::new(),
        };
        while goal.standing(world, &why.state) != Standing::Won {
            let is_done = |&quest: &QuestId| why.state.is_done(world, quest);
            let next =
                wanted.iter().filter(|quest| !is_done(quest) && world[**quest].after.iter().all(is_done));
            let next: Vec<_> = next.copied().collect();
            why.lines.clear();
            if !next.into_iter().any(|quest| why.advance(quest)) {
                why.lines.truncate(MOST_LINES);
                return why.lines;
            }
        }
        vec!["No single step is out of reach, but he cannot get through all of them from here".to_owned()]
    }
}

struct Why<'a> {
    teller: &'a Teller<'a>,
    variables: Variables,
    reach: ReachRules,
    state: StoryState,
    flags: Flags,
    place: Place,
    lines: Vec<String>,
}

impl Why<'_> {
    /// Finishes the next step of `quest` and returns true, or says what stops it.
    fn advance(&mut self, quest: QuestId) -> bool {
        let (teller, world) = (self.teller, self.teller.world());
        let Some(step) = self.state.current_step(world, quest) else {
            if self.state.failed.contains(&quest) {
                self.lines.push(format!("He must finish {}, which has failed", teller.quest(quest)));
            } else {
                self.lines
                    .push(format!("He must begin {}, whose condition does not hold", teller.quest(quest)));
                self.condition(&world[quest].condition);
            }
            return false;
        };
        self.lines.push(teller.cite(&format!("He must finish {}", teller.step(step)), world[step].span));
        self.meet_goal(step) && self.finish(step)
    }

    fn meet_goal(&mut self, step: StepId) -> bool {
        let world = self.teller.world();
        let Demands { visits, defeats, carries, .. } = world[step].task.demands();
        if let Some((item, count)) = carries.filter(|&(item, count)| self.state.carried(item) < count) {
            self.lack(item);
            if !world.story.sources(item).any(|source| self.can_meet(source)) {
                return false;
            }
            self.state.set_carried(item, count);
        }
        self.state.quests[step.quest.index()].count = defeats.map_or(0, |(_, count)| count);
        match self.state.rules(world, &self.flags).objective(step) {
            Objective::Goal(goal) => self.has_route(goal, "there"),
            Objective::Actors(_) => {
                visits.or(defeats.map(|(monster, _)| monster)).is_none_or(|actor| self.can_meet(actor))
            }
        }
    }

    /// Finishes a step whose goal is met, with the first reply that does so.
    fn finish(&mut self, step: StepId) -> bool {
        let world = self.teller.world();
        let replies: Vec<_> = world.finishing_replies(step).collect();
        let reply = replies.iter().find(|&&reply| self.state.rules(world, &self.flags).can_conclude(reply));
        let deed = reply.map_or(Deed::FinishStep(step), |&topic| Deed::Conclude { topic, step: Some(step) });
        self.state.apply(world, &mut self.flags, &deed);
        if self.state.quest(step.quest).step > step.index {
            return true;
        }
        for reply in replies {
            self.lines.push(format!("He cannot choose {}", self.teller.subject(Subject::Reply(reply))));
            world.lineage(reply).for_each(|topic| self.condition(&world[topic].condition));
            for &(item, count) in &world[reply].reward.take {
                if self.state.carried(item) < count {
                    self.lack(item);
                }
            }
        }
        false
    }

    fn lack(&mut self, item: ItemId) {
        let name = &self.teller.world()[item].id;
        self.lines.push(format!("He has {} `{name}`", self.state.carried(item)));
        self.sources(Variable::Item(item), &format!("`{name}` comes from"), |reward| reward.gives(item));
    }

    /// Whether the hero can get to `actor`. If not, it says why.
    fn can_meet(&mut self, actor: ActorId) -> bool {
        let (teller, world) = (self.teller, self.teller.world());
        let homes: Vec<_> = world.homes(actor, &self.flags).collect();
        if homes.is_empty() {
            self.lines.push(teller.cite(&format!("{} is nowhere", teller.actor(actor)), world[actor].span));
            let conditions = world.placements(actor).flat_map(|who| world.presence(who));
            conditions.take(1).for_each(|condition| self.condition(condition));
            return false;
        }
        let places = homes.iter().flat_map(|&who| self.reach.places_by_home(world, who));
        self.has_route(nav::Goal::AnyOf(places.collect()), &format!("to {}", teller.actor(actor)))
    }

    fn has_route(&mut self, goal: nav::Goal, whither: &str) -> bool {
        let world = self.teller.world();
        let Err(no_route) = self.teller.planner.plan(self.place, goal, Policy::Fewest, &self.flags) else {
            return true;
        };
        let start = format!("No route leads {whither} from {}", world.place_name(self.place));
        let Some(&Obstacle { way, .. }) = no_route.obstacles().first() else {
            self.lines.push(start);
            return false;
        };
        let (condition, span) = match way {
            Way::Portal(portal) => (&world[portal].condition, world[portal].span),
            Way::Door(scene, door) => {
                (&world[scene].doors()[door].condition, world[scene].doors()[door].span)
            }
            Way::Warp(warp) => (&world[warp].condition, world[warp].span),
        };
        self.lines.push(self.teller.cite(&format!("{start}: {}", no_route.explain(world)), span));
        self.condition(condition);
        false
    }

    /// Says what could make `condition` hold.
    fn condition(&mut self, condition: &Condition) {
        let flags = &self.flags.clone();
        condition.missing(flags).for_each(|flag| self.flag(flag, true));
        condition.forbidden(flags).for_each(|flag| self.flag(flag, false));
    }

    fn flag(&mut self, flag: FlagId, is_wanted: bool) {
        let (world, name) = (self.teller.world(), self.teller.world().flag_name(flag));
        match Variable::behind(world, flag) {
            variable @ Variable::Flag(_) if is_wanted => {
                self.sources(variable, &format!("`{name}` is set by"), |reward| reward.flags.contains(&flag));
            }
            variable @ Variable::Flag(_) => {
                self.sources(variable, &format!("`{name}` is cleared by"), |reward| {
                    reward.clear.contains(&flag)
                });
            }
            Variable::Item(item) if is_wanted => self.lack(item),
            _ => self.lines.push(format!("`{name}` is {}", !is_wanted)),
        }
    }

    /// Names all that changes `variable` as `is_wanted` asks, after the words `start`.
    fn sources(&mut self, variable: Variable, start: &str, is_wanted: impl Fn(&Reward) -> bool) {
        let (teller, world, state) = (self.teller, self.teller.world(), &self.state);
        let mut sources: Vec<(String, Span)> = Vec::new();
        for cause in self.variables.causes(variable) {
            match cause {
                Cause::Quest(id) => {
                    let quest = &world[id];
                    for (index, _) in quest.rewards().enumerate().filter(|(_, reward)| is_wanted(reward)) {
                        let is_past = index < state.quest(id).step || state.is_over(world, id);
                        let (what, span) = match quest.steps.get(index) {
                            Some(step) => (format!("step {} of", index + 1), step.span),
                            None => ("the end of".to_owned(), quest.span),
                        };
                        sources.push((
                            format!("{what} `{}`{}", quest.id, if is_past { ", which is past" } else { "" }),
                            span,
                        ));
                    }
                }
                Cause::Topic(topic) if is_wanted(&world[topic].reward) => {
                    sources.push(("a conversation".to_owned(), world[topic].span));
                }
                Cause::Actor(actor) => {
                    let is_source = matches!(variable, Variable::Item(item) if world.story.sources(item).any(|it| it == actor));
                    if is_source || world[actor].monster().is_some_and(|monster| is_wanted(&monster.reward)) {
                        sources.push((teller.actor(actor), world[actor].span));
                    }
                }
                Cause::Topic(_) => {}
            }
        }
        let mut named: Vec<_> =
            sources.iter().take(MOST_NAMED).map(|(text, span)| teller.cite(text, *span)).collect();
        named.extend((sources.len() > MOST_NAMED).then(|| format!("{} more", sources.len() - MOST_NAMED)));
        let line = if named.is_empty() {
            format!("{start} nothing")
        } else {
            format!("{start} {}", named.join(" and "))
        };
        if !self.lines.contains(&line) {
            self.lines.push(line);
        }
    }
}
