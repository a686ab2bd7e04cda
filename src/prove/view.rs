//! What a search can tell about a position, and which actions are forced on the player there.

use pathfinding::prelude::bfs;

use super::{
    focus::Focus,
    model::{Model, Site},
    needs::{Need, Truth},
    position::{Act, Position},
    variables::Variable,
    zones::ZoneId,
};
use crate::{
    story::{FlagRules, Forced, HeroLevel, Logic, StoryRules},
    world::{ActorId, Condition, Fact, FlagId, GameWorld, ItemId, QuestId, StepId, Stop, TopicId},
};

/// A position in which only the variables of a focus can be trusted.
pub(super) struct View<'a> {
    pub model: &'a Model<'a>,
    pub focus: &'a Focus,
    pub position: &'a Position,
    /// The current step of each followed quest, in the tracker's order.
    pub steps: Vec<StepId>,
    /// A flag that is not followed, and the value that it is supposed to have.
    pub supposed: Option<(FlagId, bool)>,
}

impl<'a> View<'a> {
    pub fn new(model: &'a Model, focus: &'a Focus, position: &'a Position) -> Self {
        let steps = focus.quests().filter_map(|quest| position.story.current_step(model.world, quest));
        Self { model, focus, position, steps: steps.collect(), supposed: None }
    }

    /// Whether `flag` is set or, if that is not `wanted`, whether it is clear.
    fn is(&self, flag: FlagId, wanted: bool) -> Truth {
        let variable = self.model.variables.behind_flags[flag.index()];
        if self.focus.follows(variable) {
            return Truth::known(self.position.flags.contains(flag) == wanted);
        }
        if let Some((_, value)) = self.supposed.filter(|&(supposed, _)| supposed == flag) {
            return Truth::known(value == wanted);
        }
        if self.model.implied.always.contains(&flag) {
            return Truth::known(wanted);
        }
        let (variables, was_set) = (&self.model.variables, self.model.origin.flags.contains(flag));
        let is_out_of_play = |cause| variables.quest_of(cause).is_some_and(|quest| self.is_waiting(quest));
        Truth::given(match self.model.world.fact(flag) {
            Some(Fact::Has(_, count)) if wanted => Need::AtLeast(variable, count),
            Some(Fact::Level(level)) if wanted => Need::AtLeast(variable, HeroLevel(level).xp()),
            Some(Fact::Done(quest) | Fact::Active(quest)) if self.is_waiting(quest) => {
                return Truth::known(!wanted);
            }
            None if !was_set && variables.causes(variable).all(is_out_of_play) => {
                return Truth::known(!wanted);
            }
            None => Need::Flag(flag, wanted),
            _ => Need::Luck(variable),
        })
    }

    /// Whether `condition` certainly holds. In a long story most require a flag that is clear, which is quick to see.
    pub fn surely_holds(&self, condition: &Condition) -> bool {
        let is_clear = |&flag: &FlagId| {
            !self.position.flags.contains(flag) && !self.model.implied.always.contains(&flag)
        };
        (self.supposed.is_some() || !condition.requires.iter().any(is_clear))
            && self.holds(condition).is_certain()
    }

    /// Whether `quest` cannot have begun, because it comes after a followed quest that is not done.
    pub fn is_waiting(&self, quest: QuestId) -> bool {
        let (world, story) = (self.model.world, &self.position.story);
        let is_ahead = |&earlier: &QuestId| {
            self.focus.follows(Variable::Quest(earlier)) && !story.is_done(world, earlier)
        };
        !world[quest].steps.is_empty() && world[quest].after.iter().any(is_ahead)
    }

    /// Whether a hero in `zone` has done what `step` asks.
    pub fn is_met_in(&self, step: StepId, zone: ZoneId) -> Truth {
        self.is_met(step, self.model.zones[zone].place)
    }

    /// Each site of `actor`, and whether he comes there now. He passes over a stop that has no route, or whose
    /// condition does not hold.
    pub fn homes(&self, actor: ActorId) -> Vec<(&'a Site, Truth)> {
        let dwellings = self.dwellings(self.model.world, actor).map(|(_, is_home)| is_home);
        let mut homes = Vec::new();
        for (sites, mut comes) in self.model.sites[actor.index()].iter().zip(dwellings) {
            homes.push((&sites[0], comes.clone()));
            // Once one stop is in doubt, so is the place from which he sets out for the next.
            let mut last = Some(&sites[0]).filter(|_| comes.is_possible());
            for (stop, Stop { condition, .. }) in sites[1..].iter().zip(&self.model.world[actor].rounds) {
                let has_route = last.map_or(Truth::YES, |last| self.has_route(last.zone, stop.zone));
                // Negating twice turns each need into luck. The hero cannot arrange it, since that may change where
                // the character sets out from.
                let has_route = has_route.and(self.holds(condition)).negated().negated();
                if has_route.is_possible() {
                    last = last.and(has_route.is_certain().then_some(stop));
                    comes = comes.and(has_route);
                    homes.push((stop, comes.clone()));
                }
            }
        }
        homes
    }

    /// Whether a character can travel from one zone to another.
    fn has_route(&self, from: Option<ZoneId>, to: Option<ZoneId>) -> Truth {
        let (zones, Some((from, to))) = (&self.model.zones, from.zip(to)) else { return Truth::No };
        let links = |zone: ZoneId| zones[zone].links.iter().map(|&link| &zones.links[link]);
        let route = |is_open: fn(&Truth) -> bool| {
            let open = |&zone: &ZoneId| links(zone).filter(|link| is_open(&self.holds(&link.condition)));
            bfs(&from, |zone| open(zone).map(|link| link.to), |&zone| zone == to)
        };
        let Some(route) = route(Truth::is_certain).or_else(|| route(Truth::is_possible)) else {
            return Truth::No;
        };
        let can_step = |pair: &[ZoneId]| {
            let ways = links(pair[0]).filter(|link| link.to == pair[1]);
            ways.map(|link| self.holds(&link.condition)).fold(Truth::No, Logic::or)
        };
        Truth::all(route.windows(2).map(can_step))
    }

    /// Whether an area is followed, and has not opened since the hero entered it.
    fn may_open(&self, area: TopicId) -> bool {
        self.focus.areas.contains(&area) && !self.position.opened.contains(&area)
    }

    /// Whether an area would open if the hero were in it.
    pub fn is_armed(&self, area: TopicId) -> bool {
        self.may_open(area) && self.model.world[area].condition.is_met(&self.position.flags)
    }

    /// What the rules force on a hero in `zone`, once no door is pushing him.
    pub fn forced(&self, zone: ZoneId) -> Option<Forced> {
        let (place, is_talking) = (self.model.zones[zone].place, self.position.prompt.is_some());
        self.next_forced(place, is_talking, |area| self.may_open(area), |_| true)
    }

    /// The next forced action: an area or a step first, then the landing from a portal, then the end of an area's
    /// lines.
    pub fn forced_action(&self, zone: ZoneId) -> Option<Act> {
        match self.forced(zone) {
            Some(Forced::OpenArea(area)) => Some(Act::OpenArea(area)),
            Some(Forced::FinishStep(step)) => Some(Act::Finish(step)),
            Some(Forced::AwaitArea(_) | Forced::AwaitStep) | None => (self.position.crossing.map(Act::Land))
                .or_else(|| self.position.speech(self.model.world).map(|_| Act::Dismiss)),
        }
    }

    /// Whether `zone` is free of shut doors.
    pub fn is_open(&self, zone: ZoneId) -> Truth {
        self.model.door_guards[zone].map_or(Truth::YES, |guard| self.holds(&self.model.guards[guard]))
    }
}

impl FlagRules for View<'_> {
    type Truth = Truth;

    fn holds(&self, condition: &Condition) -> Truth {
        let is_met =
            |need: &[FlagId]| need.iter().map(|&flag| self.is(flag, true)).fold(Truth::No, Logic::or);
        let required = condition.needs().map(is_met);
        let forbidden = condition.unless.iter().map(|&flag| self.is(flag, false));
        Truth::all(required.chain(forbidden))
    }
}

impl StoryRules for View<'_> {
    fn world(&self) -> &GameWorld {
        self.model.world
    }

    fn steps(&self) -> impl Iterator<Item = StepId> {
        self.steps.iter().copied()
    }

    fn is_current(&self, step: StepId) -> Truth {
        let quest = Variable::Quest(step.quest);
        if self.focus.follows(quest) {
            Truth::known(self.steps.contains(&step))
        } else {
            Truth::known(!self.is_waiting(step.quest)).and(Truth::given(Need::Luck(quest)))
        }
    }

    fn defeats(&self, step: StepId) -> u32 {
        self.position.story.quest(step.quest).count
    }

    fn carries(&self, item: ItemId, count: u32) -> Truth {
        if count == 0 || self.focus.follows(Variable::Item(item)) {
            Truth::known(self.position.story.carried(item) >= count)
        } else {
            Truth::given(Need::AtLeast(Variable::Item(item), count))
        }
    }

    fn can_spare(&self, item: ItemId) -> Truth {
        if self.focus.follows(Variable::Item(item)) {
            Truth::known(self.position.story.can_spare(self.model.world, item))
        } else {
            self.carries(item, self.model.variables.demands[item.index()].total.saturating_add(1))
        }
    }
}
