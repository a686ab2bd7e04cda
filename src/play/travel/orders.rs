//! The systems that take every journey from its order to its end, the hero's and the travellers' alike.

use std::{cmp::Reverse, collections::BinaryHeap, iter};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Arrived, Hero, HeroTravel, Journey, Route, TravelFailed, Traveller, TravellerEvent, Walker, WorldFlags,
    crossing::Crossing, events::TravelEvents,
};
use crate::{
    nav::{Goal, Leg},
    play::{
        PlaySet, Stage,
        reset::GameStateApp,
        schedule::{OrderSet, TakeOrders},
    },
    world::{Flags, Policy},
};

/// How much planning travellers get on one tick. A plan counts one, one more for each leg, and one for every few
/// cells of its first path. A failure counts more, since it may have searched the whole world twice.
const WORK_A_TICK: usize = 80;
const CELLS_A_UNIT_OF_WORK: usize = 8;
const WORK_OF_A_FAILURE: usize = 40;

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Waiting>();
    let on_flags = replan_for_flags.run_if(resource_changed::<WorldFlags>);
    app.add_game_message::<TravelOrder>()
        .add_game_message::<TravellerOrder>()
        .add_systems(TakeOrders, (on_flags, take_orders).chain().in_set(OrderSet::Read))
        .add_systems(TakeOrders, plan_heros_journey.in_set(OrderSet::Plan))
        .add_systems(
            FixedUpdate,
            (pop_travellers_legs, finish_walks.after(super::route::pop_leg_on_scene_change))
                .chain()
                .in_set(PlaySet::Follow),
        );
}

/// Send this to move the hero. Each order replaces the one before, and stops any errand he is on.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub enum TravelOrder {
    /// Go there, across any number of scenes.
    To(Goal),
    /// The same, by this policy in place of the usual one.
    By(Policy, Goal),
    /// Finish the current step, and stand.
    Stop,
}

/// Send this to give a [`TravelOrder`] to the [`Traveller`](super::Traveller) with this entity.
#[derive(Message, Clone, Debug)]
pub struct TravellerOrder(pub Entity, pub TravelOrder);

/// On someone who has been stopped for a moment. His journey goes on once this is removed.
#[derive(Component, Reflect)]
#[reflect(Component)]
pub(crate) struct Waiting;

/// Everyone who can travel, with his journey wherever it is kept.
#[derive(SystemParam)]
pub(super) struct Journeys<'w, 's> {
    route: ResMut<'w, Route>,
    hero: Single<'w, 's, (Entity, &'static mut Walker, Has<Waiting>), With<Hero>>,
    travellers:
        Query<'w, 's, (Entity, &'static mut Walker, &'static mut Journey, Has<Waiting>), Without<Hero>>,
}

impl Journeys<'_, '_> {
    /// Everyone who is not [`Waiting`].
    fn iter_mut(&mut self) -> impl Iterator<Item = (Entity, Mut<'_, Walker>, Mut<'_, Journey>)> {
        let route = self.route.reborrow().map_unchanged(|route| &mut route.journey);
        let (hero, walker, is_waiting) = &mut *self.hero;
        let everyone =
            iter::once((*hero, walker.reborrow(), route, *is_waiting)).chain(self.travellers.iter_mut());
        everyone
            .filter(|&(.., is_waiting)| !is_waiting)
            .map(|(entity, walker, journey, _)| (entity, walker, journey))
    }
}

fn take_orders(
    stage: Res<Stage>,
    mut hero_orders: MessageReader<TravelOrder>,
    mut traveller_orders: MessageReader<TravellerOrder>,
    mut journeys: Journeys,
) {
    let obey = |order: &TravelOrder, walker: &mut Walker, journey: &mut Journey| {
        walker.stop();
        walker.cancel_warp();
        *journey = match order.clone() {
            TravelOrder::To(goal) => Journey::to(goal, stage.policy),
            TravelOrder::By(policy, goal) => Journey::to(goal, policy),
            TravelOrder::Stop => Journey::default(),
        };
    };
    if let Some(order) = hero_orders.read().last() {
        obey(order, &mut journeys.hero.1, &mut journeys.route.journey);
    }
    for TravellerOrder(entity, order) in traveller_orders.read() {
        if let Ok((_, mut walker, mut journey, _)) = journeys.travellers.get_mut(*entity) {
            obey(order, &mut walker, &mut journey);
        }
    }
}

/// When a portal, door or warp opens or shuts, the hero plans again, in case there is now a better
/// way. A traveller does so only if his own way has shut, so that one flag does not cost a thousand
/// plans. He finds out about a door when he comes to it.
fn replan_for_flags(
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    mut journeys: Journeys,
    mut previous: Local<Flags>,
) {
    let before = std::mem::replace(&mut *previous, flags.0.clone());
    if stage.same_ways_open(&before, &flags) {
        return;
    }
    journeys.route.plan_again();
    let is_shut = |leg: &Leg| {
        leg.portal.is_some_and(|portal| !stage[portal].is_open(&flags))
            || leg.warp.is_some_and(|warp| !stage[warp].is_open(&flags))
    };
    for (_, _, mut journey, _) in &mut journeys.travellers {
        if journey.legs().any(is_shut) {
            journey.plan_again();
        }
    }
}

fn plan_heros_journey(
    mut hero: HeroTravel,
    _is_not_waiting: Single<(), (With<Hero>, Without<Waiting>)>,
    mut failures: MessageWriter<TravelFailed>,
) {
    failures.write_batch(hero.plan().err());
}

/// Plans for those who have waited longest, until this tick's share of work is done. The work is counted and not
/// timed, and is done only on ticks, so every machine gives the same journeys.
pub(super) fn plan_travellers_journeys(
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    mut travellers: Query<(Entity, &Traveller, &mut Walker, &mut Journey), Without<Waiting>>,
    mut events: MessageWriter<TravellerEvent>,
) {
    let mut queue = BinaryHeap::new();
    for (entity, traveller, walker, journey) in travellers.iter().filter(|(.., it)| it.needs_plan()) {
        if walker.crossing.is_none() {
            queue.push((journey.ticks_waited, Reverse((traveller.id(), entity))));
        }
    }
    let turns: Vec<_> =
        iter::from_fn(|| queue.pop()).take(WORK_A_TICK).map(|(_, Reverse((_, it)))| it).collect();
    for (_, _, mut walker, mut journey) in travellers.iter_mut().filter(|(.., it)| it.needs_plan()) {
        walker.stop();
        journey.ticks_waited += 1;
    }

    let (mut work, mut in_turn) = (0, travellers.iter_many_mut(turns));
    while let Some((entity, _, mut walker, mut journey)) = in_turn.fetch_next().filter(|_| work < WORK_A_TICK)
    {
        journey.ticks_waited = 0;
        work += match journey.plan(&stage, &flags, None, &mut walker) {
            Ok(_) => 1 + journey.legs().len() + walker.path().count() / CELLS_A_UNIT_OF_WORK,
            Err(failure) => {
                events.write(TravellerEvent::Failed(entity, failure));
                WORK_OF_A_FAILURE
            }
        };
    }
}

fn pop_travellers_legs(
    stage: Res<Stage>,
    mut events: MessageReader<TravellerEvent>,
    mut travellers: Query<(&mut Walker, &mut Journey)>,
) {
    for event in events.read() {
        if let TravellerEvent::SceneChanged(entity, change) = event
            && let Ok((mut walker, mut journey)) = travellers.get_mut(*entity)
        {
            journey.pop_leg(&stage, &mut walker, change);
        }
    }
}

/// Someone who has come to the end of his path takes his leg's warp, or has arrived.
fn finish_walks(stage: Res<Stage>, mut journeys: Journeys, mut events: TravelEvents) {
    for (entity, mut walker, mut journey) in journeys.iter_mut() {
        if !journey.has_halted(&walker) {
            continue;
        }
        let at = walker.place(&stage);
        if let Some(warp) = journey.next_warp() {
            walker.crossing = Some(Crossing::by_warp(&stage, warp));
        } else if journey.arrive(at) {
            events.write(TravellerEvent::Arrived(entity, Arrived { at }));
        }
    }
}
