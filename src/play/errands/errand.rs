//! Errands: what the player has asked for. The journey under way is recorded only in the
//! [`Route`](crate::play::Route), so an order that replaces the route also stops the errand.

use bevy::prelude::*;
use rustc_hash::FxHashMap;

use crate::{
    nav::{Goal, Purse},
    play::{
        Arrived, Notice, TravelFailed, TravelOrder,
        reset::GameStateApp,
        schedule::{OrderSet, StorySet, TakeOrders},
        travel::MOST_PLANS_FROM_ONE_PLACE,
    },
    story::{Objective, StoryState},
    world::{ActorId, Flags, GameWorld, Place, Placement, QuestId, StepId},
};

pub(super) fn plugin(app: &mut App) {
    app.init_game_resource::<Errands>()
        .add_systems(TakeOrders, pause_on_order.in_set(OrderSet::Read))
        .add_systems(TakeOrders, end_on_failure.after(OrderSet::Plan))
        .add_systems(FixedUpdate, end_on_arrival.in_set(StorySet::Act));
}

/// Something that the hero travels to do, across any number of scenes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Errand {
    /// Carry out one step of a quest, however many targets it takes.
    Step(StepId),
    /// Act once on the nearest actor of this kind.
    Meet(ActorId),
    /// Act once on this very actor.
    Approach(Placement),
    /// Only travel.
    Go(Goal),
}

impl Errand {
    /// Where the tracker's link for `step` leads: to its target, or to the place where that is to be looked for.
    pub(crate) fn for_link(world: &GameWorld, step: StepId) -> Option<Self> {
        let search = world[step].search.as_ref().map(|&(place, _)| Self::Go(place.into()));
        search.or(world[step].has_link.then_some(Self::Step(step)))
    }

    pub(crate) fn quest(&self) -> Option<QuestId> {
        if let Self::Step(step) = self { Some(step.quest) } else { None }
    }

    /// Whether it is for a step that is not, or is no longer, the current one.
    pub(crate) fn is_stale(&self, world: &GameWorld, state: &StoryState) -> bool {
        matches!(*self, Self::Step(step) if !state.is_current(world, step))
    }

    pub(crate) fn objective(&self, world: &GameWorld, flags: &Flags, state: &StoryState) -> Objective {
        match *self {
            Self::Step(step) => state.rules(world, flags).objective(step),
            Self::Meet(actor) | Self::Approach(Placement { actor, .. }) => Objective::Actors(vec![actor]),
            Self::Go(ref goal) => Objective::Goal(goal.clone()),
        }
    }
}

#[derive(Resource, Debug, Default)]
pub(crate) struct Errands {
    current: Option<Errand>,
    /// The last one that was stopped before its end.
    paused: Option<Errand>,
    pub(crate) target: Option<Target>,
    /// The latest order came from a program, and not from the player.
    pub(crate) is_overruled: bool,
    /// The quest whose link was followed last, unless it was the tracker's first. A player who follows the first
    /// goes on to any quest that begins above it.
    pub(crate) followed: Option<QuestId>,
    /// The errand that waits for the player's answer to a question about its journey.
    pub(super) in_question: Option<Errand>,
    pub(super) consent: Consent,
    /// How often the story has put him at each place since he last got something done.
    times_put_at: FxHashMap<Place, u32>,
}

/// What the player has agreed to on the present journey.
#[derive(Debug, Default)]
pub(super) struct Consent {
    /// The tolls that are still to be paid.
    pub tolls: Purse,
    pub leaves_quests: bool,
    pub faces_danger: bool,
    /// He is steering by hand, so nothing leads him round danger or asks about it.
    pub is_steering: bool,
}

/// The actor that the current errand has picked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Target {
    pub who: Placement,
    /// The site to which he has been called, because the hero cannot deal with him where he is.
    pub site: Option<Place>,
}

impl Errands {
    pub fn current(&self) -> Option<&Errand> {
        self.current.as_ref()
    }

    pub fn paused(&self) -> Option<&Errand> {
        self.paused.as_ref()
    }

    /// Whom the hero is walking to, or acting on.
    pub fn target(&self) -> Option<Placement> {
        self.target.map(|target| target.who)
    }

    /// The site at which the hero is waiting for `actor`, or will.
    pub(crate) fn site_for(&self, actor: ActorId) -> Option<Place> {
        self.target.filter(|target| target.who.actor == actor)?.site
    }

    /// The step that the tracker highlights. It is that of the errand that waits to be resumed, if there is one, or
    /// else of the quest followed last, or else the first that has a link.
    pub fn highlighted(&self, world: &GameWorld, state: &StoryState) -> Option<StepId> {
        match (&self.current, &self.paused) {
            (Some(Errand::Step(step)), _) | (_, Some(Errand::Step(step))) => return Some(*step),
            (_, Some(_)) => return None,
            _ => {}
        }
        let linked =
            state.tracked_steps(world).into_iter().filter(|&step| Errand::for_link(world, step).is_some());
        linked.min_by_key(|step| Some(step.quest) != self.followed)
    }

    /// The player has chosen this quest, so Space must not go back to another that he had stopped on.
    pub(super) fn follow(&mut self, world: &GameWorld, state: &StoryState, quest: QuestId) {
        self.paused.take_if(|paused| paused.quest().is_some_and(|other| other != quest));
        let first = state.tracked_steps(world).first().map(|step| step.quest);
        self.followed = Some(quest).filter(|_| first != Some(quest));
    }

    pub(crate) fn begin(&mut self, errand: Errand) {
        self.paused.take_if(|paused| *paused == errand);
        (self.current, self.target, self.consent) = (Some(errand), None, Consent::default());
        self.times_put_at.clear();
    }

    /// Counts a teleport, and returns whether he is going in circles. A journey counts its own, but an errand may
    /// take one journey after another that ends where he is sent back.
    pub(super) fn count_teleport(&mut self, to: Place) -> bool {
        let times = self.times_put_at.entry(to).or_default();
        *times += 1;
        self.current.is_some() && *times > MOST_PLANS_FROM_ONE_PLACE
    }

    /// Stops the current errand. It can be resumed, unless it was only a click within the scene.
    pub(crate) fn pause(&mut self) {
        let worth_resuming = |errand: &Errand| {
            !matches!(errand, Errand::Approach(_) | Errand::Go(Goal::Portal(_) | Goal::Warp(_)))
        };
        self.paused = self.current.take().filter(worth_resuming).or(self.paused.take());
        self.target = None;
    }

    pub(crate) fn end(&mut self) {
        (self.current, self.target) = (None, None);
    }

    /// Ends an errand that leads nowhere. Its quest is no longer the highlighted one, so that Space does not stick on it.
    pub(crate) fn give_up(&mut self) {
        self.followed.take_if(|quest| self.current.as_ref().and_then(Errand::quest) == Some(*quest));
        self.end();
    }

    /// A quest's step may need further targets. Any other errand is over.
    pub(crate) fn done_with_target(&mut self) {
        self.target = None;
        self.times_put_at.clear();
        self.current.take_if(|errand| !matches!(errand, Errand::Step(_)));
    }

    pub(crate) fn forget_paused(&mut self) {
        self.paused = None;
    }
}

fn pause_on_order(mut orders: MessageReader<TravelOrder>, mut errands: ResMut<Errands>) {
    if orders.read().count() > 0 {
        errands.pause();
        errands.is_overruled = true;
    }
}

fn end_on_failure(
    mut failures: MessageReader<TravelFailed>,
    mut errands: ResMut<Errands>,
    mut notices: MessageWriter<Notice>,
) {
    if let Some(failure) = failures.read().last() {
        errands.give_up();
        notices.write(Notice::CannotGo(failure.clone()));
    }
}

fn end_on_arrival(mut arrivals: MessageReader<Arrived>, mut errands: ResMut<Errands>) {
    if arrivals.read().count() > 0 && matches!(errands.current(), Some(Errand::Go(_))) {
        errands.end();
    }
}
