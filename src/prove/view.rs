//! What a search can tell about a position, and which actions are forced on the player there.

use std::collections::BTreeSet;

use super::{
    focus::Focus,
    implied::neighbours,
    model::{Model, Site},
    needs::{Need, Truth},
    position::{Action, Position},
    variables::Variable,
    zones::ZoneId,
};
use crate::{
    story::Level,
    world::{ActorId, Condition, Fact, FlagId, ItemId, Place, QuestId, StepId, Task, TopicId},
};

/// A position in which only the variables of a focus can be trusted.
pub(super) struct View<'a> {
    pub model: &'a Model<'a>,
    pub focus: &'a Focus,
    pub position: &'a Position,
    /// The current step of each followed quest, in the tracker's order.
    pub steps: Vec<StepId>,
}

impl<'a> View<'a> {
    pub fn new(model: &'a Model, focus: &'a Focus, position: &'a Position) -> Self {
        let steps = focus.quests().filter_map(|quest| position.story.current_step(model.world, quest));
        Self { model, focus, position, steps: steps.collect() }
    }

    pub fn holds(&self, condition: &Condition) -> Truth {
        let required = condition.requires.iter().map(|&flag| self.is_set(flag));
        let forbidden = condition.unless.iter().map(|&flag| self.is_set(flag).negated());
        Truth::all(required.chain(forbidden))
    }

    fn is_set(&self, flag: FlagId) -> Truth {
        let variable = self.model.variables.behind_flags[flag.index()];
        if self.focus.follows(variable) {
            return Truth::known(self.position.flags.contains(flag));
        }
        if self.model.implied.always.contains(&flag) {
            return Truth::YES;
        }
        let (variables, was_set) = (&self.model.variables, self.model.origin.flags.contains(flag));
        let is_out_of_play = |cause| variables.quest_of(cause).is_some_and(|quest| self.is_waiting(quest));
        Truth::given(match self.model.world.fact(flag) {
            Some(Fact::Has(_, count)) => Need::AtLeast(variable, count),
            Some(Fact::Level(level)) => Need::AtLeast(variable, Level(level).xp()),
            Some(Fact::Done(quest) | Fact::Active(quest)) if self.is_waiting(quest) => return Truth::No,
            None if !was_set && variables.causes(variable).all(is_out_of_play) => return Truth::No,
            _ => Need::Luck(variable),
        })
    }

    /// Whether `quest` cannot have begun, because it comes after a followed quest that is not done.
    fn is_waiting(&self, quest: QuestId) -> bool {
        let (world, story) = (self.model.world, &self.position.story);
        let is_ahead = |&earlier: &QuestId| {
            self.focus.follows(Variable::Quest(earlier)) && !story.is_done(world, earlier)
        };
        !world[quest].steps.is_empty() && world[quest].after.iter().any(is_ahead)
    }

    pub fn carries(&self, item: ItemId, count: u32) -> Truth {
        if count == 0 || self.focus.follows(Variable::Item(item)) {
            Truth::known(self.position.story.carried(item) >= count)
        } else {
            Truth::given(Need::AtLeast(Variable::Item(item), count))
        }
    }

    /// Whether a hero in `zone` has done what `step` asks. This is never so for a step that needs a visit.
    pub fn is_met(&self, step: StepId, zone: ZoneId) -> Truth {
        match self.model.world[step].task {
            Task::Gather { item, count } => self.carries(item, count),
            _ => Truth::known(self.model.is_met(&self.position.story, step, zone)),
        }
    }

    /// Each site of `actor`, and whether he lives there now.
    pub fn homes(&self, actor: ActorId) -> impl Iterator<Item = (&'a Site, Truth)> {
        let world = self.model.world;
        let mut none_before = Truth::YES;
        self.model.sites[actor.index()].iter().map(move |site| {
            let conditions = world.presence(site.home).iter().map(|condition| self.holds(condition));
            let is_present = conditions.reduce(Truth::or).unwrap_or(Truth::YES);
            let is_home = is_present.clone().and(none_before.clone());
            if world[actor].walks {
                none_before = is_present.negated().and(none_before.clone());
            }
            (site, is_home)
        })
    }

    /// Whether `actor` is with the hero.
    pub fn is_following(&self, actor: ActorId) -> Truth {
        let world = self.model.world;
        let is_escorted = |&quest| {
            if !self.focus.follows(Variable::Quest(quest)) {
                return Truth::known(!self.is_waiting(quest))
                    .and(Truth::given(Need::Luck(Variable::Quest(quest))));
            }
            let task = self.position.story.current_step(world, quest).map(|step| &world[step].task);
            Truth::known(matches!(task, Some(&Task::Reach { escort, .. }) if escort == Some(actor)))
        };
        let follows = world[actor].follows.as_ref().map_or(Truth::No, |condition| self.holds(condition));
        self.model.escorts.get(&actor).into_iter().flatten().map(is_escorted).fold(follows, Truth::or)
    }

    /// The current steps that finish as soon as they are met.
    pub fn silent_steps(&self) -> impl Iterator<Item = StepId> {
        self.steps.iter().copied().filter(|&step| !self.model.world[step].has_conversation())
    }

    /// Whether an area would open if the hero were in it.
    pub fn is_armed(&self, area: TopicId) -> bool {
        self.focus.areas.contains(&area)
            && !self.position.opened.contains(&area)
            && self.model.world[area].condition.is_met(&self.position.flags)
    }

    /// What happens by itself to a hero in `zone`, once no door is pushing him: a step finishes, or else an area opens.
    pub fn forced_action(&self, zone: ZoneId) -> Option<Action> {
        let step = self.silent_steps().find(|&step| self.is_met(step, zone).is_certain());
        let mut areas = self.model.zones[zone].areas.iter().filter(|_| self.position.prompt.is_none());
        step.map(Action::Finish)
            .or_else(|| areas.find(|&&area| self.is_armed(area)).copied().map(Action::OpenArea))
    }

    /// Whether `zone` is free of shut doors.
    pub fn is_open(&self, zone: ZoneId) -> Truth {
        self.model.door_guards[zone].map_or(Truth::YES, |guard| self.holds(&self.model.guards[guard]))
    }

    /// Where the door on `zone` puts the hero if it is shut: on any of the nearest open cells.
    pub fn ways_out_of_door(&self, zone: ZoneId) -> Vec<(Place, Truth)> {
        let (world, start) = (self.model.world, self.model.zones[zone].place);
        let is_open = |place: Place| {
            let door = world[place.scene].door_at(world.ground(place));
            door.map_or(Truth::YES, |door| self.holds(&door.condition))
        };
        let (mut seen, mut ring) = (BTreeSet::from([start]), vec![start]);
        let mut doubt = self.is_open(zone).negated();
        while doubt.is_certain() && !ring.is_empty() {
            ring = ring.iter().flat_map(|&at| neighbours(world, at)).filter(|&to| seen.insert(to)).collect();
            let unknown = ring.iter().map(|&place| is_open(place).negated()).filter(|it| *it != Truth::No);
            doubt = unknown.fold(doubt, Truth::and);
            let open = ring.iter().filter(|&&place| is_open(place).is_certain());
            let open: Vec<_> = open.map(|&place| (place, Truth::YES)).collect();
            if doubt.is_certain() && !open.is_empty() {
                return open;
            }
        }
        // With a door in doubt he may be pushed any way, one cell at a time.
        neighbours(world, start).filter(|_| !doubt.is_certain()).map(|to| (to, doubt.clone())).collect()
    }
}
