//! Turns the moves of a line into a player's intents.

use std::{collections::VecDeque, time::Duration};

use bevy::prelude::*;

use super::{
    News, Playtest, Setback,
    reflexes::{Reflex, reflex},
};
use crate::{
    nav::Goal,
    play::{
        Choice, Dialogue, Down, Errand, Errands, Hero, Intent, Notice, PendingMove, Route, Stage, Targets,
        Timers, WorldFlags, headless::Inspect,
    },
    prove::Move,
    story::{Deed, StoryRules},
    world::{ActorId, GameWorld},
};

/// An order on which the hero gets no nearer for this much game time is given up. No timer takes so long.
const PATIENCE: Duration = Duration::from_mins(70);
/// So is one on which he does this many deeds that were not wanted.
const MOST_OTHER_DEEDS: usize = 40;
/// How long he waits for a follower, and for someone on his rounds.
const TIME_TO_CATCH_UP: Duration = Duration::from_secs(10);
const TIME_FOR_ROUNDS: Duration = Duration::from_mins(10);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
    /// He follows a link or clicks on the target, and the game picks the way.
    OneClick,
    CellByCell,
}

impl Playtest<'_> {
    /// Walks the way that `moves` begin with, and does their deeds. Returns whether he has done them all.
    pub(super) fn act_out(&mut self, moves: &[Move], pace: Pace) -> Result<bool, Setback> {
        let world = self.world();
        let (way, rest) = moves.split_at(moves.iter().take_while(|made| made.deed().is_none()).count());
        let mut wanted: VecDeque<_> = rest.iter().filter_map(Move::deed).collect();
        let (count, mut hops) = (wanted.len(), hops(&world, way));
        let last = hops.pop();
        if pace == Pace::CellByCell {
            for hop in &hops {
                self.carry_out(Some(step_to(&world, hop)), &mut VecDeque::new())?;
                if matches!(*hop, Goal::Place(target) if target != self.app.world_mut().hero_place()) {
                    return Ok(false);
                }
            }
            self.carry_out(last.as_ref().map(|hop| step_to(&world, hop)), &mut wanted)?;
        }
        if wanted.len() < count {
            return Ok(wanted.is_empty());
        }
        if let Some(&(Move::FinishStep(_, Some(actor)) | Move::Conclude { actor: Some(actor), .. })) =
            rest.first()
            && pace == Pace::CellByCell
            && world[actor].walks
        {
            self.wait_for(
                actor,
                if world[actor].rounds.is_empty() { TIME_TO_CATCH_UP } else { TIME_FOR_ROUNDS },
            );
        }
        let go = last.filter(|_| pace == Pace::OneClick).map(|goal| Intent::Pursue(Errand::Go(goal)));
        let is_current = |step| self.progress().is_current(&world, step);
        let step = wanted.iter().take(2).find_map(|deed| match *deed {
            Deed::FinishStep(step) | Deed::Conclude { step: Some(step), .. } => {
                Some(step).filter(|&it| is_current(it))
            }
            _ => None,
        });
        let order = match (rest.first(), step) {
            (Some(&Move::Eat(item)), _) => {
                self.carry_out(go, &mut VecDeque::new())?;
                // An unhurt hero has to be told twice.
                self.carry_out(Some(Intent::Use(item)), &mut wanted)?;
                (wanted.len() == count).then_some(Intent::Use(item))
            }
            (Some(&Move::Gather(object)), Some(step))
                if world[step].task.demands().visits == Some(object) =>
            {
                Some(Intent::Pursue(Errand::Step(step)))
            }
            (
                Some(
                    &(Move::Gather(actor)
                    | Move::Defeat { monster: actor, .. }
                    | Move::Conclude { step: None, actor: Some(actor), .. }),
                ),
                _,
            ) => Some(Intent::Pursue(self.errand_to(&world, actor, pace))),
            (Some(Move::FinishStep(..) | Move::Conclude { step: Some(_), .. }), Some(step)) => {
                Some(Intent::Pursue(Errand::Step(step)))
            }
            _ => go,
        };
        self.carry_out(order, &mut wanted)?;
        Ok(wanted.is_empty())
    }

    /// Stands still until `actor` is in reach, since a click would take the hero to wherever he is now.
    fn wait_for(&mut self, actor: ActorId, most: Duration) {
        let is_near = |In((actor, place)), targets: Targets| {
            targets.in_reach_of(&Errand::Meet(actor), &[actor], place).is_some()
        };
        let (limit, here) = (self.tally.time + most, self.app.world_mut().hero_place());
        while self.tally.time < limit
            && !self.get::<Dialogue>().is_open()
            && matches!(self.app.world_mut().run_system_cached_with(is_near, (actor, here)), Ok(false))
        {
            self.tick();
        }
    }

    /// A hero who has walked up to one such actor deals with that one, even if he must wait for it.
    fn errand_to(&mut self, world: &Stage, actor: ActorId, pace: Pace) -> Errand {
        let here = self.app.world_mut().hero_place();
        let mut homes = world.homes(actor, self.get::<WorldFlags>());
        let beside = homes.find(|&who| world.reach().places_by_home(world, who).any(|place| place == here));
        beside
            .filter(|_| pace == Pace::CellByCell && !world[actor].walks)
            .map_or(Errand::Meet(actor), Errand::Approach)
    }

    /// Gives `order`, and plays until the hero is at rest. He does the `wanted` deeds as they are offered, and
    /// takes each off the list. Once he has done one, the order is over.
    pub(super) fn carry_out(
        &mut self,
        order: Option<Intent>,
        wanted: &mut VecDeque<Deed>,
    ) -> Result<(), Setback> {
        let (count, mut unsent, mut others, mut result) = (wanted.len(), order.clone(), 0, Ok(()));
        let (mut least_left, mut nearest_at, mut has_stopped) = (f32::INFINITY, self.tally.time, false);
        loop {
            let is_over = wanted.len() < count || others > MOST_OTHER_DEEDS || result.is_err();
            // A hero who has been stopped may strike back by himself, which is no errand of ours.
            let has_errand = self.get::<Errands>().current().is_some() && !(has_stopped && self.is_at_rest());
            let intent = if self.get::<Dialogue>().is_open() {
                Some(self.answer(wanted.front()))
            } else if is_over && has_errand {
                has_stopped = true;
                Some(Intent::Stop)
            } else if let Some(reflex) =
                (!is_over && order.is_some()).then(|| reflex(self.app.world_mut())).flatten()
            {
                if matches!(reflex, Reflex::Do(Intent::Steer(_) | Intent::Pursue(_))) {
                    unsent.clone_from(&order);
                }
                if let Reflex::Do(intent) = reflex { Some(intent) } else { None }
            } else if !is_over && unsent.is_some() {
                unsent.take()
            } else if !has_errand && self.is_at_rest() && (is_over || !self.awaits_timer(wanted)) {
                return result;
            } else {
                None
            };
            self.app.world_mut().write_message_batch(intent);
            self.tick();

            for deed in self.app.world().just_sent::<Deed>() {
                match wanted.iter().position(|it| is_like(it, &deed)) {
                    Some(position) => _ = wanted.remove(position),
                    None => {
                        others += usize::from(match deed {
                            Deed::Conclude { topic, .. } => self.get::<Stage>().timer(topic).is_none(),
                            _ => matches!(deed, Deed::Gather(_) | Deed::Defeat { .. }),
                        });
                    }
                }
            }
            if self.app.world().just_sent::<Notice>().contains(&Notice::Defeated) {
                result = Err(Setback::Defeated);
            }
            let left = self.seconds_left();
            if left < least_left {
                (least_left, nearest_at) = (left, self.tally.time);
            } else if self.tally.time > nearest_at + PATIENCE {
                return Err(Setback::Astray);
            }
        }
    }

    /// Whether the first of the `wanted` deeds is a timer that is running.
    fn awaits_timer(&self, wanted: &VecDeque<Deed>) -> bool {
        matches!(wanted.front(), Some(Deed::Conclude { topic, .. }) if self.get::<Timers>().0.contains_key(topic))
    }

    /// Lets a move that has begun come to its end.
    pub(super) fn wait_for_rest(&mut self) {
        let limit = self.tally.time + PATIENCE;
        while !self.is_at_rest()
            && (!self.get::<Dialogue>().is_open() || self.is_being_moved())
            && self.tally.time < limit
        {
            self.tick();
        }
    }

    /// What to do in the open conversation: head for `wanted` if it is on offer, and otherwise change nothing.
    fn answer(&self, wanted: Option<&Deed>) -> Intent {
        let (world, dialogue) = (self.get::<Stage>(), self.get::<Dialogue>());
        let (end, step) = match wanted {
            Some(&Deed::Conclude { topic, step }) => (Some(topic), step),
            Some(&Deed::FinishStep(step)) => (None, Some(step)),
            _ => (None, None),
        };
        if dialogue.choices().is_empty() {
            let is_harmless = |deed: &Deed| {
                matches!(*deed, Deed::Conclude { topic, step: None }
                    if world[topic].is_small_talk() || dialogue.unfinished_area(world) == Some(topic))
            };
            let reads_on =
                dialogue.deed_ahead().is_none_or(|deed| Some(&deed) == wanted || is_harmless(&deed));
            return if reads_on { Intent::ReadOn } else { Intent::Leave };
        }
        let rules = self.progress().rules(world, self.get::<WorldFlags>());
        let leads_there = |choice: &Choice| match *choice {
            Choice::Topic(topic) => {
                end.is_some_and(|end| rules.can_conclude(end) && world.lineage(end).any(|it| it == topic))
            }
            Choice::Step(offered) | Choice::HandOver { step: offered, .. } => step == Some(offered),
            Choice::PayForSafety | Choice::SetOut => true,
            Choice::Leave => false,
        };
        dialogue.choices().iter().position(leads_there).map_or(Intent::Leave, Intent::Choose)
    }

    pub(super) fn is_at_rest(&mut self) -> bool {
        let app = self.app.world_mut();
        let is_down = app.query_filtered::<(), (With<Hero>, With<Down>)>().iter(app).next().is_some();
        !(is_down
            || app.resource::<Route>().goal().is_some()
            || app.hero().is_walking()
            || self.is_being_moved())
    }

    /// Whether a reward, a door or a portal is about to put the hero somewhere else.
    fn is_being_moved(&mut self) -> bool {
        let (world, flags) = (self.world(), self.get::<WorldFlags>().0.clone());
        **self.get::<PendingMove>() || self.app.world_mut().hero().is_between_places(&world, &flags)
    }

    /// The time to the end of the journey, which is infinite if there is none.
    fn seconds_left(&mut self) -> f32 {
        let world = self.world();
        let left = |app: &mut World, route: Mut<Route>| {
            route.legs().next().map_or(f32::INFINITY, |_| route.seconds_left(&world, app.hero()))
        };
        self.app.world_mut().resource_scope(left)
    }

    pub(super) fn tick(&mut self) {
        self.app.update();
        self.tally.count(self.app.world_mut());
        (self.on_news)(News::Working(self.tally.time));
    }
}

/// The cells, portals and warps of a way, in order. A portal stands for its own cells.
fn hops(world: &GameWorld, way: &[Move]) -> Vec<Goal> {
    let hops = |made: &Move| match *made {
        Move::Walk(ref cells) => {
            let cells = cells.iter().filter(|&&at| world[at.scene].portal_at(world.ground(at)).is_none());
            cells.copied().map(Goal::Place).collect()
        }
        Move::Portal(portal) => vec![Goal::Portal(portal)],
        Move::Warp(warp) => vec![Goal::Warp(warp)],
        _ => Vec::new(),
    };
    way.iter().flat_map(hops).collect()
}

/// A step is steered, so that the game does not pick another way to the next cell.
fn step_to(world: &GameWorld, hop: &Goal) -> Intent {
    match *hop {
        Goal::Place(place) => Intent::Steer(world.ground(place)),
        _ => Intent::Pursue(Errand::Go(hop.clone())),
    }
}

/// What a monster drops is not the player's choice.
fn is_like(wanted: &Deed, done: &Deed) -> bool {
    wanted == done
        || matches!((wanted, done), (Deed::Defeat { monster: a, .. }, Deed::Defeat { monster: b, .. }) if a == b)
}
