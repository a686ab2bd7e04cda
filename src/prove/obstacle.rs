//! Says what the hero needs in a dead end, and why he cannot have it.

use std::collections::BTreeSet;

use super::{
    DeadEnd, Subject, Teller,
    aim::{Aim, Standing, lineage},
    replay::Loss,
    variables::{Cause, Owner, Variable, Variables},
};
use crate::{
    nav::{self, Obstacle, Way},
    source::Span,
    story::{Deed, Objective, ReachRules, StoryRules, StoryState},
    world::{
        ActorId, Condition, Demands, Fact, FlagId, Flags, ItemId, Label, Place, Policy, QuestId, Reward,
        Step, StepId, Topic, TopicId,
    },
};

/// The most sources of one flag or item that are named.
const MOST_NAMED: usize = 4;
const MOST_LINES: usize = 16;
/// How far one need is traced back to others, and how many deeds are tried in all for one step.
const MOST_DEPTH: usize = 6;
const MOST_DEEDS: usize = 2000;

impl Teller<'_> {
    /// Sentences on what stands between a dead end and `quest` or, with none, the end of the story, and then on the
    /// moves that took away what is needed.
    pub fn reasons(&self, dead_end: &DeadEnd, quest: Option<QuestId>) -> Vec<String> {
        let (world, moves) = (self.world(), self.numbered_moves(dead_end));
        let (mut lines, missed) = self.blame(dead_end, quest);
        for loss in missed {
            let Some(&(index, _)) = dead_end.losses.iter().rfind(|&&(_, it)| it == loss) else { continue };
            let what = match loss {
                Loss::Flag(flag, was_set) if world.fact(flag).is_some() => {
                    format!("made `{}` {}", world.flag_name(flag), !was_set)
                }
                Loss::Flag(flag, true) => format!("cleared `{}`", world.flag_name(flag)),
                Loss::Flag(flag, false) => format!("set `{}`", world.flag_name(flag)),
                Loss::Item(item) => format!("took `{}` from him", world[item].id),
                Loss::Quest(quest) => format!("failed `{}`", world[quest].id),
            };
            let number = moves.partition_point(|&(start, _)| start <= index);
            let line = format!("Move {number} {what}");
            lines.extend((number > 0 && !lines.contains(&line)).then_some(line));
        }
        lines
    }

    /// Finishes each step that nothing stops, until it comes to steps that something does.
    fn blame(&self, dead_end: &DeadEnd, quest: Option<QuestId>) -> (Vec<String>, Vec<Loss>) {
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
            missed: Vec::new(),
            pending: Vec::new(),
            deeds: 0,
        };
        while goal.standing(world, &why.state) != Standing::Won {
            let is_done = |&quest: &QuestId| why.state.is_done(world, quest);
            let next =
                wanted.iter().filter(|quest| !is_done(quest) && world[**quest].after.iter().all(is_done));
            let next: Vec<_> = next.copied().collect();
            (why.lines, why.missed, why.deeds) = (Vec::new(), Vec::new(), 0);
            if !next.into_iter().any(|quest| why.advance_to(quest, why.state.quest(quest).step + 1)) {
                let mut told = BTreeSet::new();
                why.lines.retain(|line| told.insert(line.clone()));
                why.lines.truncate(MOST_LINES);
                return (why.lines, why.missed);
            }
        }
        let line = "No single step is out of reach, but he cannot get through all of them from here";
        (vec![line.to_owned()], Vec::new())
    }
}

/// Something that the hero must bring about.
#[derive(Clone, Copy)]
enum Want {
    Flag(FlagId, bool),
    Item(ItemId, u32),
}

impl Want {
    fn variable(self) -> Variable {
        match self {
            Self::Flag(flag, _) => Variable::Flag(flag),
            Self::Item(item, _) => Variable::Item(item),
        }
    }

    fn is_served_by(self, reward: &Reward) -> bool {
        match self {
            Self::Flag(flag, true) => reward.flags.contains(&flag),
            Self::Flag(flag, false) => reward.clear.contains(&flag),
            Self::Item(item, _) => reward.gives(item),
        }
    }
}

/// Plays on from a dead end without moving the hero. Each method does what it can, and returns false with the
/// reasons in `lines` if that is not enough.
struct Why<'a> {
    teller: &'a Teller<'a>,
    variables: Variables,
    reach: ReachRules,
    state: StoryState,
    flags: Flags,
    place: Place,
    lines: Vec<String>,
    /// What the `lines` say that he lacks.
    missed: Vec<Loss>,
    /// What he is working on, each for the sake of the one before.
    pending: Vec<Variable>,
    deeds: usize,
}

impl Why<'_> {
    /// Tries `work` on `variable`, unless that is what it is needed for. If it succeeds, there is nothing to tell.
    fn attempt(&mut self, variable: Variable, work: impl FnOnce(&mut Self) -> bool) -> bool {
        if self.pending.contains(&variable) || self.pending.len() > MOST_DEPTH {
            return false;
        }
        self.pending.push(variable);
        let is_done = self.quietly(work);
        self.pending.pop();
        is_done
    }

    /// Does `work`, and keeps what it tells only if it fails.
    fn quietly(&mut self, work: impl FnOnce(&mut Self) -> bool) -> bool {
        let (lines, missed, is_done) = (self.lines.len(), self.missed.len(), work(self));
        if is_done {
            self.lines.truncate(lines);
            self.missed.truncate(missed);
        }
        is_done
    }

    fn apply(&mut self, deed: &Deed) -> bool {
        self.state.apply(self.teller.world(), &mut self.flags, deed);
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
                return why.meet_goal(step) && why.finish(step);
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
    fn advance_to(&mut self, quest: QuestId, steps: usize) -> bool {
        while self.state.quest(quest).step < steps {
            if !self.advance(quest) {
                return false;
            }
        }
        true
    }

    fn meet_goal(&mut self, step: StepId) -> bool {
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
    fn conclude(&mut self, end: TopicId, step: Option<StepId>) -> bool {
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
            let mut prices = topic.reward.take.iter().filter(|_| topic.is_reply);
            world.lineage(end).all(|topic| why.satisfy(&world[topic].condition))
                && prices.all(|&(item, _)| why.obtain(Want::Item(item, topic.reward.takes(item))))
                && why.state.rules(world, &why.flags).can_conclude(end)
        });
        is_offered && self.apply(&Deed::Conclude { topic: end, step })
    }

    /// Gathers from an object, or defeats a monster that drops all that it can.
    fn hunt(&mut self, actor: ActorId) -> bool {
        let deed = self.teller.world()[actor].monster().map_or(Deed::Gather(actor), |monster| Deed::Defeat {
            monster: actor,
            drops: monster.possible_drops().map(|(item, _)| item).collect(),
        });
        self.can_meet(actor) && self.apply(&deed)
    }

    fn can_meet(&mut self, actor: ActorId) -> bool {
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
        let places = world.homes(actor, &self.flags).flat_map(|who| self.reach.places_by_home(world, who));
        let goal = nav::Goal::AnyOf(places.collect());
        is_placed && self.has_route(&goal, &format!("to {}", teller.actor(actor)))
    }

    fn has_route(&mut self, goal: &nav::Goal, whither: &str) -> bool {
        let (teller, world) = (self.teller, self.teller.world());
        let mut opened = Vec::new();
        while let Err(no_route) = teller.planner.plan(self.place, goal.clone(), Policy::Fewest, &self.flags) {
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
            // To open one way may be to shut another again.
            if !self.quietly(|why| {
                why.lines.push(teller.cite(&format!("{start}: {}", no_route.explain(world)), span));
                !opened.contains(&condition) && why.satisfy(condition)
            }) {
                return false;
            }
            opened.push(condition);
        }
        true
    }

    fn satisfy(&mut self, condition: &Condition) -> bool {
        condition.requires.iter().all(|&flag| self.make(flag, true))
            && condition.unless.iter().all(|&flag| self.make(flag, false))
    }

    /// Gives a flag or a fact the value `wanted`.
    fn make(&mut self, flag: FlagId, wanted: bool) -> bool {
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

    /// How far `want` is from being met.
    fn shortfall(&self, want: Want) -> u32 {
        match want {
            Want::Flag(flag, wanted) => (self.flags.contains(flag) != wanted).into(),
            Want::Item(item, count) => count.saturating_sub(self.state.carried(item)),
        }
    }

    /// Uses each source of `want` in turn, for as long as that helps.
    fn obtain(&mut self, want: Want) -> bool {
        let (teller, world) = (self.teller, self.teller.world());
        if self.shortfall(want) == 0 {
            return true;
        }
        self.attempt(want.variable(), |why| {
            let (sources, first_line) = (why.sources(want), why.lines.len());
            for &(cause, index) in &sources {
                let mut shortfall = u32::MAX;
                while (1..shortfall).contains(&why.shortfall(want)) && why.deeds < MOST_DEEDS {
                    shortfall = why.shortfall(want);
                    why.deeds += 1;
                    why.draw_on(cause, index);
                }
            }
            if why.shortfall(want) == 0 {
                return true;
            }
            let named = sources.iter().take(MOST_NAMED).map(|&(cause, index)| {
                let (text, span) = why.source_name(cause, index);
                teller.cite(&text, span)
            });
            let more = (sources.len() > MOST_NAMED).then(|| format!("{} more", sources.len() - MOST_NAMED));
            let named = named.chain(more).reduce(|all, next| format!("{all} and {next}"));
            let named = named.unwrap_or_else(|| "nothing".to_owned());
            let (lines, loss) = match want {
                Want::Flag(flag, wanted) => {
                    let verb = if wanted { "set" } else { "cleared" };
                    (
                        vec![format!("`{}` is {verb} by {named}", world.flag_name(flag))],
                        Loss::Flag(flag, wanted),
                    )
                }
                Want::Item(item, count) => {
                    let (name, most) = (&world[item].id, why.state.carried(item));
                    let lack = format!("He needs {count} `{name}`, and can come by {most}");
                    (vec![lack, format!("`{name}` comes from {named}")], Loss::Item(item))
                }
            };
            why.lines.splice(first_line..first_line, lines);
            why.missed.push(loss);
            false
        })
    }

    /// All that can serve `want`. A quest comes with the position of the reward that does, among its rewards.
    fn sources(&self, want: Want) -> Vec<(Cause, usize)> {
        let world = self.teller.world();
        let serving = |cause| -> Vec<usize> {
            let serves = match cause {
                Cause::Quest(quest) => {
                    let rewards = world[quest].rewards().enumerate();
                    return rewards.filter(|(_, it)| want.is_served_by(it)).map(|(index, _)| index).collect();
                }
                Cause::Topic(topic) => want.is_served_by(&world[topic].reward),
                Cause::Actor(actor) => {
                    matches!(want, Want::Item(item, _) if world.story.sources(item).any(|it| it == actor))
                        || world[actor].monster().is_some_and(|monster| want.is_served_by(&monster.reward))
                }
            };
            serves.then_some(0).into_iter().collect()
        };
        let causes = self.variables.causes(want.variable());
        causes.flat_map(|cause| serving(cause).into_iter().map(move |index| (cause, index))).collect()
    }

    /// Uses one of the [`sources`](Self::sources) once.
    fn draw_on(&mut self, cause: Cause, index: usize) -> bool {
        let world = self.teller.world();
        match cause {
            Cause::Quest(quest) => self.advance_to(quest, world[quest].steps.len().min(index + 1)),
            Cause::Actor(actor) => self.hunt(actor),
            Cause::Topic(end) => match self.variables.owners[&end] {
                Owner::Actor(actor) => {
                    self.can_meet(actor) && self.opens(actor, end) && self.conclude(end, None)
                }
                Owner::Area(area) => {
                    let mut areas = world.scenes().flat_map(|(_, scene)| &scene.areas);
                    areas.find(|it| it.topic == area).is_some_and(|area| {
                        let places =
                            |cells: &Vec<_>| cells.iter().map(|&it| world.place_at(area.scene, it)).collect();
                        let goal = area
                            .cells
                            .as_ref()
                            .map(places)
                            .map_or(nav::Goal::Scene(area.scene), nav::Goal::AnyOf);
                        self.has_route(&goal, "to the area") && self.conclude(end, None)
                    })
                }
                Owner::Quest(quest) => {
                    let has_it = |step: &Step| world.conclusions(&step.replies).contains(&end);
                    world[quest].steps.iter().position(has_it).is_some_and(|index| {
                        let step = StepId { quest, index };
                        self.advance_to(quest, index)
                            && self.state.is_current(world, step)
                            && self.attempt(Variable::Quest(quest), |why| {
                                why.meet_goal(step) && why.conclude(end, Some(step))
                            })
                    })
                }
            },
        }
    }

    /// Keeps each earlier topic of `actor` from opening in place of the one that leads to `end`.
    fn opens(&mut self, actor: ActorId, end: TopicId) -> bool {
        let (teller, world) = (self.teller, self.teller.world());
        let root = world.lineage(end).last();
        world[actor].topics.iter().take_while(|&&topic| Some(topic) != root).all(|&earlier| {
            let Topic { condition, span, .. } = &world[earlier];
            !condition.is_met(&self.flags)
                || self.quietly(|why| {
                    let text = format!("A visit to {} opens an earlier topic", teller.actor(actor));
                    why.lines.push(teller.cite(&text, *span));
                    condition.requires.iter().any(|&flag| why.make(flag, false))
                        || condition.unless.iter().any(|&flag| why.make(flag, true))
                })
        })
    }

    fn source_name(&self, cause: Cause, index: usize) -> (String, Span) {
        let world = self.teller.world();
        match cause {
            Cause::Quest(id) => {
                let (quest, state) = (&world[id], &self.state);
                let is_past = index < state.quest(id).step || state.is_over(world, id);
                let (what, span) = match quest.steps.get(index) {
                    Some(step) => (format!("step {} of", index + 1), step.span),
                    None => ("the end of".to_owned(), quest.span),
                };
                (format!("{what} `{}`{}", quest.id, if is_past { ", which is past" } else { "" }), span)
            }
            Cause::Topic(topic) => (self.conversation(topic), world[topic].span),
            Cause::Actor(actor) => (self.teller.actor(actor), world[actor].span),
        }
    }

    fn conversation(&self, end: TopicId) -> String {
        match self.variables.owners[&end] {
            Owner::Actor(actor) => format!("a conversation with {}", self.teller.actor(actor)),
            Owner::Quest(quest) => format!("a reply in `{}`", self.teller.world()[quest].id),
            Owner::Area(_) => "an area's reward".to_owned(),
        }
    }
}
