//! Says of something in the world which of its conditions fail, with file and line.

use crate::{
    iso::Ground,
    prove::Teller,
    story::StoryState,
    ui::tones::{FAINT, HEADING, LINK, Tone, WARNING},
    world::{Condition, Fact, FlagId, Flags, Label, Placement, PortalId, Resident, SceneId, StepId, TopicId},
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Inspected {
    Actor(Placement),
    Cell(SceneId, Ground),
    Portal(PortalId),
    Step(StepId),
    Flag(FlagId),
}

pub(super) struct Reasons<'a> {
    pub teller: Teller<'a>,
    pub state: &'a StoryState,
    pub flags: &'a Flags,
    pub lines: Vec<(String, Tone)>,
}

impl Reasons<'_> {
    pub fn explain(&mut self, thing: Inspected) {
        let world = self.teller.planner.world();
        match thing {
            Inspected::Actor(who) => self.actor(who),
            Inspected::Cell(scene, cell) => self.cell(scene, cell),
            Inspected::Portal(portal) => {
                let portal = &world[portal];
                self.tell(&format!("The portal `{}`", portal.trigger), &portal.condition, "is open");
            }
            Inspected::Step(step) => self.step(step),
            Inspected::Flag(flag) => {
                let line = format!("`{}` is first named here", world.flag_name(flag));
                self.lines.push((self.teller.cite(&line, world.flags[flag]), FAINT));
            }
        }
    }

    /// Adds a line if `condition` fails, and returns whether it holds.
    fn require(&mut self, what: &str, condition: &Condition) -> bool {
        let world = self.teller.planner.world();
        let needs = condition.unmet_needs(self.flags).map(|need| {
            match need.first().and_then(|&flag| world.fact(flag)) {
                Some(Fact::Has(item, 2..)) => {
                    format!("needs `{}`, where he has {}", world.need_name(need), self.state.carried(item))
                }
                _ => format!("needs `{}`", world.need_name(need)),
            }
        });
        let bars =
            condition.forbidden(self.flags).map(|flag| format!("is barred by `{}`", world.flag_name(flag)));
        let faults: Vec<_> = needs.chain(bars).collect();
        if !faults.is_empty() {
            let line = format!("{what} {}", faults.join(" and "));
            self.lines.push((
                condition.written_at.0.map_or(line.clone(), |at| self.teller.cite(&line, at)),
                WARNING,
            ));
        }
        faults.is_empty()
    }

    fn tell(&mut self, what: &str, condition: &Condition, if_met: &str) {
        if self.require(what, condition) {
            self.lines.push((format!("{what} {if_met}"), LINK));
        }
    }

    fn cell(&mut self, id: SceneId, cell: Ground) {
        let world = self.teller.planner.world();
        let (scene, place) = (&world[id], world.place_at(id, cell));

        scene.portal_at(cell).into_iter().for_each(|portal| self.explain(Inspected::Portal(portal)));
        if let Some(door) = scene.door_at(cell) {
            let what = if door.is_blocker { "The way past" } else { "The door" };
            self.tell(&format!("{what} `{}`", door.id), &door.condition, "is open");
        }
        for &actor in &scene.actors {
            let presence = scene.presence.get(&Resident { actor, home: cell }).into_iter().flatten();
            presence.for_each(|it| self.tell(&format!("`{}`", world.actor_name(actor)), it, "belongs here"));
        }
        for area in world.areas_at(place) {
            self.tell("An area", &world[area].condition, &self.teller.cite("opens here", world[area].span));
        }
    }

    fn actor(&mut self, who: Placement) {
        let world = self.teller.planner.world();
        let actor = &world[who.actor];
        let name = format!("The {} `{}`", actor.role.noun(), world.actor_name(who.actor));
        self.lines.push((self.teller.cite(&name, actor.span), HEADING));
        let mut steps: Vec<_> = self
            .state
            .steps_to_come(world)
            .filter(|&step| world[step].task.demands().actor() == Some(who.actor))
            .collect();
        steps.dedup_by_key(|step| step.quest);
        for step in steps {
            self.step(step);
        }
        let mut topics = (1..).zip(&actor.topics);
        if let Some((number, &open)) =
            topics.find(|&(number, &it)| self.require(&format!("Topic {number}"), &world[it].condition))
        {
            self.lines.push((
                self.teller.cite(&format!("Topic {number} is the first that holds"), world[open].span),
                LINK,
            ));
            self.replies(&world[open].replies);
        }
        for (number, stop) in (1..).zip(&actor.rounds) {
            self.require(&format!("Stop {number}"), &stop.condition);
        }
        if let Some(follows) = &actor.follows {
            self.require("Following the hero", follows);
        }
    }

    fn replies(&mut self, replies: &[TopicId]) {
        let world = self.teller.planner.world();
        for &reply in replies {
            if let Label::Text(text) = &world[reply].label
                && self.require(&format!("The reply \"{}\"", text.english()), &world[reply].condition)
            {
                self.replies(&world[reply].replies);
            }
        }
    }

    fn step(&mut self, step: StepId) {
        let world = self.teller.planner.world();
        let (quest, finished) = (&world[step.quest], self.state.quest(step.quest).step);
        let earlier = quest.after.iter().find(|&&earlier| !self.state.is_done(world, earlier));
        let (standing, tone) = match earlier {
            _ if step.index < finished => ("Past".to_owned(), FAINT),
            _ if self.state.is_over(world, step.quest) => ("Failed".to_owned(), WARNING),
            _ if self.state.is_current(world, step) => ("In hand".to_owned(), LINK),
            Some(&earlier) => (format!("After `{}`", world[earlier].id), FAINT),
            None => ("To come".to_owned(), FAINT),
        };
        self.lines.push((
            self.teller.cite(&format!("{standing}: {}", self.teller.step(step)), world[step].span),
            tone,
        ));
        if finished == 0 {
            self.require("Its quest", &quest.condition);
        }
        if step.index >= finished {
            self.require("It would be skipped, since it", &world[step].condition);
            self.replies(&world[step].replies);
        }
    }
}
