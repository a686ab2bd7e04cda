//! Gets a flag or an item while playing on from a dead end, or names the sources that would not yield it.

use super::{
    play_on::{MOST_DEEDS, Why},
    replay::Loss,
    variables::{Cause, Owner, Variable},
};
use crate::{
    source::Span,
    story::Want,
    world::{ActorId, Step, StepId, Topic, TopicId},
};

/// The most sources of one flag or item that are named.
const MOST_NAMED: usize = 4;

impl Why<'_> {
    /// How far `want` is from being met.
    fn shortfall(&self, want: Want) -> u32 {
        match want {
            Want::Flag(flag, wanted) => (self.flags.contains(flag) != wanted).into(),
            Want::Item(item, count) => count.saturating_sub(self.state.carried(item)),
        }
    }

    /// Uses each source of `want` in turn, for as long as that helps.
    pub fn obtain(&mut self, want: Want) -> bool {
        let (teller, world) = (self.teller, self.teller.world());
        if self.shortfall(want) == 0 {
            return true;
        }
        self.attempt(Variable::of(want), |why| {
            let (sources, first_line) = (why.variables.sources(world, want), why.lines.len());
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

    /// Uses one of the sources once.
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
                    let mut areas = world.areas();
                    areas.find(|it| it.topic == area).is_some_and(|area| {
                        self.has_route(&world.goal_in(area), "to the area") && self.conclude(end, None)
                    })
                }
                Owner::Timer => self.conclude(end, None),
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
                    condition.needs().any(|need| need.iter().all(|&flag| why.make(flag, false)))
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

    pub fn conversation(&self, end: TopicId) -> String {
        match self.variables.owners[&end] {
            Owner::Actor(actor) => format!("a conversation with {}", self.teller.actor(actor)),
            Owner::Quest(quest) => format!("a reply in `{}`", self.teller.world()[quest].id),
            Owner::Area(_) => "an area's reward".to_owned(),
            Owner::Timer => "a timer's reward".to_owned(),
        }
    }
}
