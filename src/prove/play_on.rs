//! Plays the steps of quests on from a dead end, and notes what stops each. `sources.rs` gets what they need.

use std::iter::once;

use super::{
    Subject, Teller,
    replay::Loss,
    variables::{Variable, Variables},
};
use crate::{
    nav::{self, NoRoute, Plan, Purse, Terms, Way},
    story::{Deed, Objective, ReachRules, StoryEvent, StoryRules, StoryState, Want},
    world::{
        ActorId, Condition, Demands, Fact, FlagId, Flags, Label, Place, Policy, QuestId, StepId, TopicId,
    },
};

/// How far one need is traced back to others, and how many deeds are tried in all for one step.
const MOST_DEPTH: usize = 6;
pub(super) const MOST_DEEDS: usize = 2000;

/// Plays on from a dead end. Each method does what it can, and returns false with the reasons in `lines` if that is
/// not enough.
pub(super) struct Why<'a> {
    pub teller: &'a Teller<'a>,
    pub variables: Variables,
    pub reach: ReachRules,
    pub state: StoryState,
    pub flags: Flags,
    pub place: Place,
    /// Whether the hero makes each journey. If not, he only needs a route for it.
    pub travels: bool,
    /// The areas that have opened on his journeys.
    pub passed: Vec<TopicId>,
    pub lines: Vec<String>,
    /// What the `lines` say that he lacks.
    pub missed: Vec<Loss>,
    /// What he is working on, each for the sake of the one before.
    pub pending: Vec<Variable>,
    pub deeds: usize,
}

impl Why<'_> {
    /// Tries `work` on `variable`, unless that is what it is needed for. If it succeeds, there is nothing to tell.
    pub fn attempt(&mut self, variable: Variable, work: impl FnOnce(&mut Self) -> bool) -> bool {
        if self.pending.contains(&variable) || self.pending.len() > MOST_DEPTH {
            return false;
        }
        self.pending.push(variable);
        let is_done = self.quietly(work);
        self.pending.pop();
        is_done
    }

    /// Does `work`, and keeps what it tells only if it fails.
    pub fn quietly(&mut self, work: impl FnOnce(&mut Self) -> bool) -> bool {
        let (lines, missed, is_done) = (self.lines.len(), self.missed.len(), work(self));
        if is_done {
            self.lines.truncate(lines);
            self.missed.truncate(missed);
        }
        is_done
    }

    fn apply(&mut self, deed: &Deed) -> bool {
        let events = self.state.apply(self.teller.world(), &mut self.flags, deed);
        self.place = events.iter().rev().find_map(StoryEvent::destination).unwrap_or(self.place);
        self.deeds += 1;
        self.deeds < MOST_DEEDS
    }

    /// Finishes the next step of `quest`, or does something that it needs in order to begin.
    fn advance(&mut self, quest: QuestId) -> bool {
        let (teller, world) = (self.teller, self.teller.world());
        self.attempt(Variable::Quest(quest), |why| {
            if let Some(step) = why.state.current_step(world, quest) {
                why.lines
                    .push(teller.cite(&format!("He must finish {}", teller.step(step)), world[step].span));
                let is_finished = why.meet_goal(step) && why.finish(step);
                if is_finished || !why.state.failed.contains(&quest) {
                    return is_finished;
                }
            }
            if why.state.failed.contains(&quest) {
                why.lines.push(format!("He must finish {}, which has failed", teller.quest(quest)));
                why.missed.push(Loss::Quest(quest));
                return false;
            }
            if let Some(&earlier) = world[quest].after.iter().find(|&&it| !why.state.is_done(world, it)) {
                return why.advance(earlier);
            }
            why.lines.push(format!("He must begin {}, whose condition does not hold", teller.quest(quest)));
            why.satisfy(&world[quest].condition) && why.state.current_step(world, quest).is_some()
        })
    }

    /// Finishes the first `steps` steps of `quest`.
    pub fn advance_to(&mut self, quest: QuestId, steps: usize) -> bool {
        while self.state.quest(quest).step < steps {
            if !self.advance(quest) {
                return false;
            }
        }
        true
    }

    pub fn meet_goal(&mut self, step: StepId) -> bool {
        let (teller, world) = (self.teller, self.teller.world());
        let Demands { visits, defeats, carries, .. } = world[step].task.demands();
        if carries.is_some_and(|(item, count)| !self.obtain(Want::Item(item, count))) {
            return false;
        }
        if let Some((monster, count)) = defeats {
            while self.state.is_current(world, step) && self.state.quest(step.quest).count < count {
                if !self.hunt(monster) {
                    let most = self.state.quest(step.quest).count;
                    let line = format!("He can defeat only {most} of the {count} {}", teller.actor(monster));
                    self.lines.extend((most > 0).then_some(line));
                    return false;
                }
            }
        }
        match self.state.rules(world, &self.flags).objective(step) {
            Objective::Goal(goal) => self.has_route(&goal, "there"),
            Objective::Actors(_) => visits.is_none_or(|actor| self.can_meet(actor)),
        }
    }

    /// Finishes a step whose goal is met, with the first reply that he can come to choose.
    fn finish(&mut self, step: StepId) -> bool {
        let world = self.teller.world();
        let mut replies: Vec<_> = world.finishing_replies(step).collect();
        replies.sort_by_key(|&reply| !self.state.rules(world, &self.flags).can_conclude(reply));
        self.apply(&Deed::FinishStep(step));
        let is_past = |why: &Self| why.state.quest(step.quest).step > step.index;
        is_past(self) || replies.into_iter().any(|reply| self.conclude(reply, Some(step)) && is_past(self))
    }

    /// Ends a conversation with `end`.
    pub fn conclude(&mut self, end: TopicId, step: Option<StepId>) -> bool {
        let (teller, world) = (self.teller, self.teller.world());
        let topic = &world[end];
        let is_offered = self.quietly(|why| {
            why.lines.push(if topic.is_reply {
                format!("He cannot choose {}", teller.subject(Subject::Reply(end)))
            } else {
                teller.cite(&format!("He cannot have {}", why.conversation(end)), topic.span)
            });
            if let Label::Buy(item) = topic.label
                && world[item].gear.is_some()
                && why.state.carried(item) > 0
            {
                why.lines
                    .push("A shop sells a piece of gear only to a hero who does not have one".to_owned());
                return false;
            }

            world.lineage(end).all(|topic| why.satisfy(&world[topic].condition))
                && world.price(end).all(|(item, _)| why.obtain(Want::Item(item, topic.reward.takes(item))))
                && why.state.rules(world, &why.flags).can_conclude(end)
        });
        is_offered && self.apply(&Deed::Conclude { topic: end, step })
    }

    /// Gathers from an object, or defeats a monster that drops all that it can.
    pub fn hunt(&mut self, actor: ActorId) -> bool {
        let deed = self.teller.world()[actor].monster().map_or(Deed::Gather(actor), |monster| Deed::Defeat {
            monster: actor,
            drops: monster.possible_drops().map(|(item, _)| item).collect(),
        });
        self.can_meet(actor) && self.apply(&deed)
    }

    pub fn can_meet(&mut self, actor: ActorId) -> bool {
        let (teller, world) = (self.teller, self.teller.world());
        if self.state.rules(world, &self.flags).is_followed_by(actor) {
            return true;
        }
        let is_placed = world.homes(actor, &self.flags).next().is_some()
            || self.quietly(|why| {
                why.lines
                    .push(teller.cite(&format!("{} is nowhere", teller.actor(actor)), world[actor].span));
                world.placements(actor).flat_map(|who| world.presence(who)).any(|it| why.satisfy(it))
            });
        let goal = nav::Goal::AnyOf(self.reach.meeting_places(teller.planner, &self.flags, actor).collect());
        is_placed && self.has_route(&goal, &format!("to {}", teller.actor(actor)))
    }

    pub fn has_route(&mut self, goal: &nav::Goal, whither: &str) -> bool {
        let (teller, world) = (self.teller, self.teller.world());
        let mut opened = Vec::new();
        loop {
            let purse = self.state.bag().collect();
            let terms = Terms::new(Policy::Fewest, &self.flags);
            let plan_on = |terms| teller.planner.plan_on(self.place, goal.clone(), terms);
            // A shut way is named before tolls that add up to too much.
            let no_route = match plan_on(terms).and_then(|_| plan_on(terms.carrying(&purse))) {
                Ok(plan) => {
                    self.travel(&plan);
                    return true;
                }
                Err(no_route) => no_route,
            };
            let start = format!("No route leads {whither} from {}", world.place_name(self.place));
            let (way, price) = match &no_route {
                NoRoute::Blocked(obstacles) => (obstacles[0].way, &Purse::default()),
                NoRoute::CannotPay { portal, price, .. } => (Way::Portal(*portal), price),
                _ => {
                    self.lines.push(start);
                    return false;
                }
            };
            let condition = way.condition(world);
            let span = match way {
                Way::Portal(portal) => world[portal].span,
                Way::Door(scene, door) => world[scene].doors()[door].span,
                Way::Warp(warp) => world[warp].span,
            };
            // To open one way may be to shut another again.
            if !self.quietly(|why| {
                why.lines.push(teller.cite(&format!("{start}: {}", no_route.explain(world)), span));
                !opened.contains(&condition)
                    && why.satisfy(condition)
                    && price.iter().all(|(item, count)| why.obtain(Want::Item(item, count)))
            }) {
                return false;
            }
            opened.push(condition);
        }
    }

    /// Follows `plan` if he `travels`. He pays its tolls, and takes the reward of each area on the way that has no replies.
    fn travel(&mut self, plan: &Plan) {
        if !self.travels {
            return;
        }
        let (planner, world, first) = (self.teller.planner, self.teller.world(), self.passed.len());
        for leg in &plan.legs {
            let steps = planner.path(leg).into_iter().flatten().map(|cell| world.place_at(leg.scene, cell));
            for topic in once(leg.start()).chain(steps).flat_map(|place| world.areas_at(place)) {
                if !self.passed[first..].contains(&topic)
                    && self.state.rules(world, &self.flags).can_conclude(topic)
                {
                    self.passed.push(topic);
                    self.apply(&Deed::Conclude { topic, step: None });
                }
            }
            if let Some(portal) = leg.portal.filter(|&portal| world[portal].toll.is_some()) {
                self.apply(&Deed::Cross(portal));
            }
        }
        self.place = plan.end();
    }

    fn satisfy(&mut self, condition: &Condition) -> bool {
        condition.needs().all(|need| {
            need.iter().any(|&flag| self.flags.contains(flag))
                || self.quietly(|why| need.iter().any(|&flag| why.make(flag, true)))
        }) && condition.unless.iter().all(|&flag| self.make(flag, false))
    }

    /// Gives a flag or a fact the value `wanted`.
    pub fn make(&mut self, flag: FlagId, wanted: bool) -> bool {
        let world = self.teller.world();
        match world.fact(flag) {
            _ if self.flags.contains(flag) == wanted => true,
            None => self.obtain(Want::Flag(flag, wanted)),
            Some(Fact::Has(item, count)) if wanted => self.obtain(Want::Item(item, count)),
            Some(fact) => self.quietly(|why| {
                why.lines.push(format!("`{}` is {}", world.flag_name(flag), !wanted));
                why.missed.push(Loss::Flag(flag, wanted));
                matches!(fact, Fact::Done(quest) if wanted && why.advance_to(quest, world[quest].steps.len()))
            }),
        }
    }
}
