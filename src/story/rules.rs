//! The rulebook: what is open to the hero, and what happens to him by itself.
//!
//! Each rule is written once, over a [`Logic`]. The game knows everything, and gets `bool`s from a [`Known`].
//! The prover follows only some variables, and gets answers that may be "perhaps".

use std::collections::BTreeSet;

use crate::world::{
    ActorId, Condition, Demands, GameWorld, ItemId, Label, Place, Placement, Script, StepId, Topic, TopicId,
};

/// The answer to a question about a game.
pub(crate) trait Logic: Clone {
    fn known(is_true: bool) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn negated(&self) -> Self;
    fn is_certain(&self) -> bool;
    fn is_possible(&self) -> bool;

    /// Stops at the first that is false.
    fn all(truths: impl IntoIterator<Item = Self>) -> Self {
        let both = |all: Self, truth: Self| truth.is_possible().then(|| all.and(truth));
        truths.into_iter().try_fold(Self::known(true), both).unwrap_or_else(|| Self::known(false))
    }
}

impl Logic for bool {
    fn known(is_true: bool) -> Self {
        is_true
    }

    fn and(self, other: Self) -> Self {
        self && other
    }

    fn or(self, other: Self) -> Self {
        self || other
    }

    fn negated(&self) -> Self {
        !self
    }

    fn is_certain(&self) -> bool {
        *self
    }

    fn is_possible(&self) -> bool {
        *self
    }
}

/// The rules that depend only on the flags.
pub(crate) trait FlagRules {
    type Truth: Logic;

    fn holds(&self, condition: &Condition) -> Self::Truth;

    /// Whether there may be anything to read or choose. If not, a conversation is over as soon as it begins.
    fn speaks(&self, say: &Script, replies: &[TopicId]) -> bool {
        !replies.is_empty() || say.iter().any(|beat| self.holds(&beat.condition).is_possible())
    }

    /// Whether a map's condition for `who` holds.
    fn is_placed(&self, world: &GameWorld, who: Placement) -> Self::Truth {
        let conditions = world.presence(who).iter().map(|condition| self.holds(condition));
        conditions.reduce(Logic::or).unwrap_or_else(|| Logic::known(true))
    }

    /// Each placement of `actor`, and whether he lives there. One who `walks` lives only at the first that holds.
    fn dwellings(&self, world: &GameWorld, actor: ActorId) -> impl Iterator<Item = (Placement, Self::Truth)> {
        let mut none_before = Self::Truth::known(true);
        world.placements(actor).map(move |who| {
            let is_placed = self.is_placed(world, who);
            let is_home = is_placed.clone().and(none_before.clone());
            if world[actor].walks {
                none_before = is_placed.negated().and(none_before.clone());
            }
            (who, is_home)
        })
    }

    /// Each topic of `actor`, and whether it is the one that a visit opens: the first whose condition holds.
    fn greetings(&self, world: &GameWorld, actor: ActorId) -> impl Iterator<Item = (TopicId, Self::Truth)> {
        let mut none_before = Self::Truth::known(true);
        world[actor].topics.iter().map(move |&topic| {
            let holds = self.holds(&world[topic].condition);
            let opens = none_before.clone().and(holds.clone());
            none_before = none_before.clone().and(holds.negated());
            (topic, opens)
        })
    }

    /// Whether the conditions of `topic`, and of all that lead to it, hold.
    fn is_on_offer(&self, world: &GameWorld, topic: TopicId) -> Self::Truth {
        Logic::all(world.lineage(topic).map(|topic| self.holds(&world[topic].condition)))
    }

    /// Where a shut door on `start` puts someone: on any of the nearest open cells.
    fn ways_out_of_door(&self, world: &GameWorld, start: Place) -> Vec<(Place, Self::Truth)> {
        let is_open = |place: Place| {
            let door = world[place.scene].door_at(world.ground(place));
            door.map_or_else(|| Logic::known(true), |door| self.holds(&door.condition))
        };
        let (mut seen, mut ring) = (BTreeSet::from([start]), vec![start]);
        let mut is_shut = is_open(start).negated();
        while is_shut.is_certain() && !ring.is_empty() {
            ring = ring.iter().flat_map(|&at| world.neighbours(at)).filter(|&to| seen.insert(to)).collect();
            let unknown = ring.iter().map(|&place| is_open(place).negated()).filter(Logic::is_possible);
            is_shut = unknown.fold(is_shut, Logic::and);
            let open = ring.iter().filter(|&&place| is_open(place).is_certain());
            let open: Vec<_> = open.map(|&place| (place, Logic::known(true))).collect();
            if is_shut.is_certain() && !open.is_empty() {
                return open;
            }
        }
        // With a door in doubt he may be pushed any way, one cell at a time.
        let is_in_doubt = is_shut.is_possible() && !is_shut.is_certain();
        world.neighbours(start).filter(|_| is_in_doubt).map(|to| (to, is_shut.clone())).collect()
    }
}

/// Something that happens without the player's say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Forced {
    OpenArea(TopicId),
    /// This area opens as soon as the conversation on screen is over. Nothing else happens before that.
    AwaitArea(TopicId),
    FinishStep(StepId),
    /// A step with lines for `afterwards` waits in the same way.
    AwaitStep,
}

/// The rules that also depend on the quests and the bag.
pub(crate) trait StoryRules: FlagRules {
    fn world(&self) -> &GameWorld;
    /// The steps that are known to be current, in the tracker's order.
    fn steps(&self) -> impl Iterator<Item = StepId>;
    fn is_current(&self, step: StepId) -> Self::Truth;
    /// How many monsters he has defeated for one of the [`steps`](Self::steps).
    fn defeats(&self, step: StepId) -> u32;
    fn carries(&self, item: ItemId, count: u32) -> Self::Truth;
    /// Whether he has an `item` that he can use up without breaking a quest.
    fn can_spare(&self, item: ItemId) -> Self::Truth;

    /// Whether he has a reply's price. A shop does not buy what he cannot spare.
    fn can_afford(&self, topic: TopicId) -> Self::Truth {
        let Topic { reward, label, .. } = &self.world()[topic];
        let sold = if let Label::Sell(item) = *label { Some(self.can_spare(item)) } else { None };
        Logic::all(
            self.world().price(topic).map(|(item, _)| self.carries(item, reward.takes(item))).chain(sold),
        )
    }

    /// Whether a conversation can end with `topic`.
    fn can_conclude(&self, topic: TopicId) -> Self::Truth {
        let is_last = Self::Truth::known(self.world()[topic].replies.is_empty());
        is_last.and(self.is_on_offer(self.world(), topic)).and(self.can_afford(topic))
    }

    /// Whether he has the items and the victories that a current step asks for.
    fn has_enough_for(&self, step: StepId) -> Self::Truth {
        // Every field is named, so that a new demand does not compile until it has a rule.
        let Demands { defeats, carries, visits: _, spends: _, reaches: _, escort: _ } =
            self.world()[step].task.demands();
        let has_won = Self::Truth::known(defeats.is_none_or(|(_, count)| self.defeats(step) >= count));
        carries.into_iter().fold(has_won, |so_far, (item, count)| so_far.and(self.carries(item, count)))
    }

    /// Whether the conversation of `step` can still finish it.
    fn can_finish(&self, step: StepId) -> Self::Truth {
        let is_current = self.is_current(step);
        if is_current.is_possible() { is_current.and(self.has_enough_for(step)) } else { is_current }
    }

    /// Whether a hero at `place` has done what a current step asks. This is never so for one that needs a visit.
    fn is_met(&self, step: StepId, place: Place) -> Self::Truth {
        let Demands { visits, reaches, .. } = self.world()[step].task.demands();
        let is_there = visits.is_none() && reaches.is_none_or(|spot| self.world().is_at(spot, place));
        if is_there { self.has_enough_for(step) } else { Logic::known(false) }
    }

    /// The current steps that a visit to `actor` is for, and whether it would finish each.
    fn steps_with(&self, actor: ActorId) -> impl Iterator<Item = (StepId, Self::Truth)> {
        let steps = self.steps().filter(move |&step| self.world()[step].task.demands().visits == Some(actor));
        steps.map(|step| (step, self.has_enough_for(step)))
    }

    /// Whether `actor` is with the hero, as a companion or as the escort of a current step.
    fn is_followed_by(&self, actor: ActorId) -> Self::Truth {
        let follows = self.world()[actor].follows.iter().map(|condition| self.holds(condition));
        let escorts = self.world().story.escorts(actor).map(|step| self.is_current(step));
        follows.chain(escorts).fold(Logic::known(false), Logic::or)
    }

    /// Whether `step` has nothing to read or choose before it is finished.
    fn is_silent(&self, step: StepId) -> bool {
        !self.speaks(&self.world()[step].say, &self.world()[step].replies)
    }

    /// The current steps that finish by themselves as soon as they are met.
    fn silent_steps(&self) -> impl Iterator<Item = StepId> {
        self.steps().filter(|&step| self.is_silent(step))
    }

    /// Whether a visit to `actor` is sure to finish a step or a topic, with no line or menu to walk away from.
    fn is_visit_abrupt(&self, actor: ActorId) -> bool {
        let world = self.world();
        let steps = self.steps_with(actor).filter(|(_, is_ready)| is_ready.is_possible());
        let steps: Vec<_> = steps.collect();
        let mut topics = self.greetings(world, actor).filter(|(_, opens)| opens.is_possible());
        match topics.find(|&(topic, _)| !world[topic].is_small_talk()) {
            Some((id, opens)) => {
                steps.is_empty() && opens.is_certain() && !self.speaks(&world[id].say, &world[id].replies)
            }
            None => {
                steps.iter().any(|(_, is_ready)| is_ready.is_certain())
                    && steps.iter().all(|&(step, _)| self.is_silent(step))
            }
        }
    }

    /// What happens next to a hero at `place`. Asides come first, then the other areas, and then the steps that
    /// are met. While he `is_talking`, whatever would begin another conversation waits.
    fn next_forced(
        &self,
        place: Place,
        is_talking: bool,
        may_open: impl Fn(TopicId) -> bool,
        may_finish: impl Fn(StepId) -> bool,
    ) -> Option<Forced> {
        let world = self.world();
        let due = world
            .areas_at(place)
            .filter(|&area| may_open(area) && self.holds(&world[area].condition).is_certain());
        match due.min_by_key(|&area| !world[area].is_aside) {
            Some(area) if is_talking && !world[area].is_aside => return Some(Forced::AwaitArea(area)),
            Some(area) => return Some(Forced::OpenArea(area)),
            None => {}
        }
        let step = self.silent_steps().find(|&it| may_finish(it) && self.is_met(it, place).is_certain())?;
        let must_wait = is_talking && !world[step].afterwards.is_empty();
        Some(if must_wait { Forced::AwaitStep } else { Forced::FinishStep(step) })
    }
}
