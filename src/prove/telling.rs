//! Puts what a proof found into words. The text holds the world's own, so it must be made printable before it is shown.

use super::{GaveUp, Move, Playthrough, Subject, budget::Width};
use crate::{
    nav::Planner,
    source::{Report, Span},
    world::{ActorId, Demands, GameWorld, Label, QuestId, StepId, TopicId},
};

pub(crate) struct Teller<'a> {
    pub planner: &'a Planner,
    /// The report of the world's loading, which knows its files.
    pub report: &'a Report,
}

impl Teller<'_> {
    pub(super) fn world(&self) -> &GameWorld {
        self.planner.world()
    }

    /// `text`, and then the file and line of `span`.
    pub fn cite(&self, text: &str, span: Span) -> String {
        format!("{text} ({})", self.report.location(span))
    }

    /// A sentence for each move that the player would notice, and how many of them leave no way back.
    pub fn moves(&self, dead_end: &Playthrough) -> (Vec<String>, usize) {
        let (starts, lines): (Vec<_>, _) = self.numbered_moves(dead_end).into_iter().unzip();
        (lines, starts.partition_point(|&start| start < dead_end.fatal))
    }

    /// Each sentence of the moves, with the position of the first move that it tells.
    pub(super) fn numbered_moves(&self, dead_end: &Playthrough) -> Vec<(usize, String)> {
        // A walk to whoever or whatever comes next goes without saying, and so does leaving after a reply.
        let is_told = |&(index, made): &(usize, &Move)| match made {
            Move::Walk(_) => !dead_end.moves.get(index + 1).is_some_and(names_its_place),
            Move::WalkOn => {
                index + 1 == dead_end.fatal || !matches!(dead_end.moves[..index], [.., Move::Conclude { .. }])
            }
            _ => true,
        };
        let told = dead_end.moves.iter().enumerate().filter(is_told);
        let told: Vec<_> =
            told.filter_map(|(index, made)| Some((index, made, self.sentence(made)?))).collect();
        let (before, after) = told.split_at(told.partition_point(|&(index, ..)| index + 1 < dead_end.fatal));

        let landing = |made: &Move| match *made {
            Move::Portal(portal) if self.world()[portal].toll.is_none() => {
                Some(self.world()[portal].to.scene)
            }
            _ => None,
        };
        let runs = before.chunk_by(|(_, a, first), (_, b, second)| {
            first == second || landing(a).and(landing(b)).is_some()
        });
        let mut lines: Vec<_> = runs
            .map(|run| {
                let scenes = run.iter().filter_map(|(_, made, _)| landing(made));
                let scenes: Vec<_> = scenes.map(|scene| self.world()[scene].id.as_str()).collect();
                let line = match (run, scenes.split_last()) {
                    ([(.., line)], _) => line.clone(),
                    (_, Some((last, between))) => format!("Go to {last} by way of {}", between.join(", ")),
                    _ => format!("{}, {} times", run[0].2, run.len()),
                };
                (run[0].0, line)
            })
            .collect();
        lines.extend(after.iter().map(|(index, _, line)| (*index, line.clone())));
        lines
    }

    fn sentence(&self, made: &Move) -> Option<String> {
        let world = self.world();
        Some(match *made {
            Move::Walk(ref cells) => format!("Walk to {}", world.place_name(*cells.last()?)),
            Move::Portal(portal) => {
                let portal = &world[portal];
                let (from, to) = (&world[portal.scene].id, &world[portal.to.scene].id);
                let toll = portal.toll.map(|(item, count)| format!(", paying {count} `{}`", world[item].id));
                let text =
                    format!("Take `{}` from {from} to {to}{}", portal.trigger, toll.unwrap_or_default());
                self.cite(&text, portal.span)
            }
            Move::Warp(warp) => self.cite(&format!("Take the warp `{}`", world[warp].id), world[warp].span),
            Move::LeaveDoor(place) => {
                format!("The door shuts, and puts the hero on {}", world.place_name(place))
            }
            Move::FinishStep(step, _) => self.cite(&format!("Finish {}", self.step(step)), world[step].span),
            Move::Conclude { topic, .. } if let Some(timer) = world.timer(topic) => {
                self.cite(&format!("The timer `{}` runs out", timer.id), world[topic].span)
            }
            Move::Conclude { topic, step, actor } => {
                let start = match (step, actor) {
                    (Some(step), _) => format!("At {}", self.step(step)),
                    (None, Some(actor)) => format!("Visit {}", self.actor(actor)),
                    (None, None) => "There".to_owned(),
                };
                let mut replies: Vec<_> = world.lineage(topic).filter(|&it| world[it].is_reply).collect();
                replies.reverse();
                let replies: Vec<_> = replies.into_iter().map(|reply| self.reply(reply)).collect();
                let text = if replies.is_empty() {
                    start
                } else {
                    format!("{start}, choose {}", replies.join(", then "))
                };
                self.cite(&text, world[topic].span)
            }
            Move::Area(area) if world[area].is_small_talk() => return None,
            Move::Area(area) => self.cite("An area opens", world[area].span),
            Move::WalkOn => "Walk away without an answer".to_owned(),
            Move::Gather(object) => format!("Gather from {}", self.actor(object)),
            Move::Defeat { monster, ref drops } => {
                let drops: Vec<_> = drops.iter().map(|&item| format!("`{}`", world[item].id)).collect();
                let drops = match &drops[..] {
                    [] if world[monster].monster()?.drops.is_empty() => String::new(),
                    [] => ", which drops nothing".to_owned(),
                    _ => format!(", which drops {}", drops.join(" and ")),
                };
                format!("Defeat {}{drops}", self.actor(monster))
            }
            Move::Eat(item) => format!("Eat a `{}`", world[item].id),
            Move::Wake { monster, place } => {
                format!("Lose a fight with {}, and wake at {}", self.actor(monster), world.place_name(place))
            }
            Move::Moved(place) => format!("The hero is put on {}", world.place_name(place)),
        })
    }

    pub(super) fn actor(&self, actor: ActorId) -> String {
        format!("`{}`", self.world().actor_name(actor))
    }

    pub fn step(&self, step: StepId) -> String {
        let world = self.world();
        let Demands { visits, defeats, carries, reaches, .. } = world[step].task.demands();
        let parts = [
            defeats.map(|(monster, count)| format!("defeat {count} {}", self.actor(monster))),
            reaches.map(|(scene, at)| {
                format!("reach {}{}", world[scene].id, at.map(|at| format!(":{at}")).unwrap_or_default())
            }),
            match (carries.map(|(item, count)| format!("{count} `{}`", world[item].id)), visits) {
                (Some(items), Some(to)) => Some(format!("give {items} to {}", self.actor(to))),
                (Some(items), None) => Some(format!("carry {items}")),
                (None, visits) => visits.map(|actor| format!("visit {}", self.actor(actor))),
            },
        ];
        let task = parts.into_iter().flatten().collect::<Vec<_>>().join(" and ");
        format!("step {} of `{}`: {task}", step.index + 1, world[step.quest].id)
    }

    fn reply(&self, reply: TopicId) -> String {
        let world = self.world();
        match &world[reply].label {
            Label::Text(text) => format!("\"{}\"", text.english()),
            Label::Buy(item) => format!("to buy `{}`", world[*item].id),
            Label::Sell(item) => format!("to sell `{}`", world[*item].id),
            Label::Accept => "to accept".to_owned(),
            Label::Decline => "to decline".to_owned(),
            Label::Leave | Label::None => "to leave".to_owned(),
        }
    }

    pub(super) fn quest(&self, id: QuestId) -> String {
        let quest = &self.world()[id];
        let noun = if quest.ending.is_empty() { "quest" } else { "ending" };
        self.cite(&format!("the {noun} `{}`", quest.id), quest.span)
    }

    pub fn subject(&self, subject: Subject) -> String {
        match subject {
            Subject::Quest(quest) => self.quest(quest),
            Subject::Reply(reply) => {
                self.cite(&format!("the reply {}", self.reply(reply)), self.world()[reply].span)
            }
        }
    }
}

fn names_its_place(made: &Move) -> bool {
    match made {
        Move::FinishStep(_, actor) | Move::Conclude { actor, .. } => actor.is_some(),
        Move::Portal(_) | Move::Gather(_) | Move::Defeat { .. } | Move::Wake { .. } => true,
        _ => false,
    }
}

impl GaveUp {
    pub fn explain(&self) -> String {
        let (limit, Width { variables, remedy }) = match self {
            Self::OutOfStates(width) => ("states, which --max-states raises", width),
            Self::OutOfMemory(width) => ("memory, which --max-memory raises", width),
            Self::Race(timer) => {
                return format!(
                    "the story can go on only if the hero is quicker than the timer `{timer}`, and a proof \
                    never counts on that. `playtest` shows whether he is; a way on that needs no hurry would settle it"
                );
            }
            Self::TooManyCounts => {
                return "the answer depends on exact counts of items, over more values than can be followed. \
                    A monster or object that always yields more of them would settle it, and so would fewer \
                    chance drops"
                    .to_owned();
            }
        };
        let cause = if variables.is_empty() {
            String::new()
        } else {
            format!("; it had to follow every combination of {}", variables.join(", "))
        };
        let advice = remedy.map(|remedy| format!(". To make it smaller, {remedy}")).unwrap_or_default();
        format!("the search went past its budget of {limit}{cause}{advice}")
    }
}
