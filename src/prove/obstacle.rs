//! Says what the hero needs in a dead end, and why he cannot have it.

use std::collections::BTreeSet;

use super::{
    DeadEnd, Teller,
    goal::{Goal, lineage},
    variables::{Cause, Variable, Variables},
};
use crate::{
    nav::{self, NoRoute, Way},
    story::ReachRules,
    world::{ActorId, Condition, FlagId, Place, Policy, QuestId, Reward, StepId, Task, source::Span},
};

/// The most quests, and the most sources of one flag or item, that are named.
const MOST_NAMED: usize = 4;

impl Teller<'_> {
    /// Sentences on what stands between a dead end and `quest` or, with none, the end of the story.
    pub fn obstacles(&self, dead_end: &DeadEnd, quest: Option<QuestId>) -> Vec<String> {
        let (world, state) = (self.world(), &dead_end.state);
        let goal = quest.map_or_else(|| Goal::of_world(world), Goal::Keep);
        // The quests that are next in line: not done, though all that they come after are.
        let mut next: BTreeSet<_> = goal.quests().iter().flat_map(|&quest| lineage(world, quest)).collect();
        next.retain(|&quest| {
            !state.is_done(world, quest)
                && world[quest].after.iter().all(|&before| state.is_done(world, before))
        });
        let mut why = Why { teller: self, dead_end, variables: Variables::new(world), lines: Vec::new() };
        next.into_iter().take(MOST_NAMED).for_each(|quest| why.quest(quest));
        why.lines
    }
}

struct Why<'a> {
    teller: &'a Teller<'a>,
    dead_end: &'a DeadEnd,
    variables: Variables,
    lines: Vec<String>,
}

impl Why<'_> {
    fn quest(&mut self, quest: QuestId) {
        let (teller, world, state) = (self.teller, self.teller.world(), &self.dead_end.state);
        if let Some(step) = state.current_step(world, quest) {
            self.lines.push(teller.cite(&format!("He must finish {}", teller.step(step)), world[step].span));
            self.step(step);
        } else if state.failed.contains(&quest) {
            self.lines.push(format!("He must finish {}, which has failed", teller.quest(quest)));
        } else {
            self.lines.push(format!("He must begin {}, whose condition does not hold", teller.quest(quest)));
            self.condition(&world[quest].condition);
        }
    }

    fn step(&mut self, step: StepId) {
        let (world, state, before) = (self.teller.world(), &self.dead_end.state, self.lines.len());
        match state.task(world, step) {
            Task::Gather { item, count } if state.carried(item) < count => {
                self.lines.push(format!("He has {} `{}`", state.carried(item), world[item].id));
                self.sources(Variable::Item(item), &format!("`{}` comes from", world[item].id), |it| {
                    it.gives(item)
                });
                world.story.sources(item).take(MOST_NAMED).for_each(|source| self.meeting(source));
            }
            Task::Gather { .. } => {}
            Task::Visit(actor) | Task::Deliver { to: actor, .. } | Task::Defeat { monster: actor, .. } => {
                self.meeting(actor);
            }
            Task::Reach { scene, at, .. } => {
                let around = |cell| nav::Goal::AnyOf(world.places_around(Place { scene, cell }).collect());
                self.route(at.map_or(nav::Goal::Scene(scene), around), "there");
            }
        }
        if self.lines.len() > before {
            return;
        }
        let mut replies = world.conclusions(&world[step].replies);
        replies.retain(|&reply| !state.can_conclude(world, &self.dead_end.flags, reply));
        for &reply in replies.iter().take(MOST_NAMED) {
            self.lines
                .push(format!("He cannot choose {}", self.teller.subject(super::Subject::Reply(reply))));
            world.lineage(reply).for_each(|topic| self.condition(&world[topic].condition));
        }
        if replies.is_empty() {
            self.lines
                .push("Nothing stops that step, but no way of going on from it gets to the end".to_owned());
        }
    }

    /// Says why the hero cannot get to `actor`, if he cannot.
    fn meeting(&mut self, actor: ActorId) {
        let (teller, world) = (self.teller, self.teller.world());
        let homes: Vec<_> = world.homes(actor, &self.dead_end.flags).collect();
        if homes.is_empty() {
            self.lines.push(teller.cite(&format!("{} is nowhere", teller.actor(actor)), world[actor].span));
            let conditions = world.placements(actor).flat_map(|who| world.presence(who));
            conditions.take(1).for_each(|condition| self.condition(condition));
            return;
        }
        let reach = ReachRules::new(teller.planner);
        let places = homes.iter().flat_map(|&who| reach.places(world, who, who.scene, who.home));
        self.route(nav::Goal::AnyOf(places.collect()), &format!("to {}", teller.actor(actor)));
    }

    fn route(&mut self, goal: nav::Goal, whither: &str) {
        let (world, DeadEnd { place, flags, .. }) = (self.teller.world(), self.dead_end);
        let Err(no_route) = self.teller.planner.plan(*place, goal, Policy::Fewest, flags) else { return };
        let ways: Vec<_> = match &no_route {
            NoRoute::Locked(locks) => locks.iter().map(|lock| Way::Portal(lock.portal)).collect(),
            NoRoute::Blocked(obstacles) => obstacles.iter().map(|obstacle| obstacle.way).collect(),
            _ => Vec::new(),
        };
        let start = format!("No route leads {whither} from {}", world.place_name(*place));
        let Some(&way) = ways.first() else { return self.lines.push(start) };
        let (condition, span) = match way {
            Way::Portal(portal) => (&world[portal].condition, world[portal].span),
            Way::Door(scene, door) => {
                (&world[scene].doors()[door].condition, world[scene].doors()[door].span)
            }
            Way::Warp(warp) => (&world[warp].condition, world[warp].span),
        };
        self.lines.push(self.teller.cite(&format!("{start}: {}", no_route.explain(world)), span));
        self.condition(condition);
    }

    /// Says what could make `condition` hold.
    fn condition(&mut self, condition: &Condition) {
        let flags = &self.dead_end.flags;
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
            variable @ Variable::Item(item) if is_wanted => {
                self.lines.push(format!("He has {} `{}`", self.dead_end.state.carried(item), world[item].id));
                self.sources(variable, &format!("`{}` comes from", world[item].id), |reward| {
                    reward.gives(item)
                });
            }
            _ => self.lines.push(format!("`{name}` is {}", !is_wanted)),
        }
    }

    /// Names all that changes `variable` as `is_wanted` asks, after the words `start`.
    fn sources(&mut self, variable: Variable, start: &str, is_wanted: impl Fn(&Reward) -> bool) {
        let (teller, world, state) = (self.teller, self.teller.world(), &self.dead_end.state);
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
