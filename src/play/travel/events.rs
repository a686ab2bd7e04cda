//! The messages that tell how a journey is going.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::Hero;
use crate::{
    nav::{NoRoute, Obstacle},
    play::reset::GameStateApp,
    world::{GameWorld, Place, PortalId, SceneId, WarpId},
};

pub(super) fn plugin(app: &mut App) {
    app.add_game_message::<SceneChanged>()
        .add_game_message::<Arrived>()
        .add_game_message::<TravelFailed>()
        .add_game_message::<TravellerEvent>();
}

/// The hero has been put down somewhere, perhaps in the same scene.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SceneChanged {
    /// The scene he was in.
    pub from: SceneId,
    /// Where he is now.
    pub to: Place,
    /// The portal he took, or `None` after a warp or a [`Teleport`](super::Teleport).
    pub portal: Option<PortalId>,
    /// The warp he took.
    pub warp: Option<WarpId>,
}

/// The hero's journey has reached its goal.
#[derive(Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Arrived {
    /// Where he stands.
    pub at: Place,
}

/// The hero's journey has ended short of its goal.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TravelFailed {
    /// There is no route, or is none any more.
    NoRoute(NoRoute),
    /// Something keeps sending him back to where he has already been.
    GoingInCircles,
}

impl TravelFailed {
    /// The first portal, door or warp that is shut on the way, if that is the reason.
    pub fn obstacle(&self) -> Option<&Obstacle> {
        if let Self::NoRoute(reason) = self { reason.obstacles().first() } else { None }
    }

    /// The reason, in English and in the ids of the world's files.
    pub fn explain(&self, world: &GameWorld) -> String {
        match self {
            Self::NoRoute(no_route) => no_route.explain(world),
            Self::GoingInCircles => "the hero keeps being sent back".into(),
        }
    }
}

/// [`SceneChanged`], [`Arrived`] and [`TravelFailed`] for a [`Traveller`](super::Traveller), with his entity.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub enum TravellerEvent {
    /// He has taken a portal or a warp.
    SceneChanged(Entity, SceneChanged),
    /// His journey has reached its goal.
    Arrived(Entity, Arrived),
    /// His journey has ended short of its goal.
    Failed(Entity, TravelFailed),
}

/// Writes an event as it is for a traveller, or as the hero's own message for the hero.
#[derive(SystemParam)]
pub(super) struct TravelEvents<'w, 's> {
    heroes: Query<'w, 's, (), With<Hero>>,
    changes: MessageWriter<'w, SceneChanged>,
    arrivals: MessageWriter<'w, Arrived>,
    failures: MessageWriter<'w, TravelFailed>,
    travellers: MessageWriter<'w, TravellerEvent>,
}

impl TravelEvents<'_, '_> {
    pub fn write(&mut self, event: TravellerEvent) {
        let is_hero = |entity| self.heroes.contains(entity);
        match event {
            TravellerEvent::SceneChanged(who, change) if is_hero(who) => _ = self.changes.write(change),
            TravellerEvent::Arrived(who, arrived) if is_hero(who) => _ = self.arrivals.write(arrived),
            TravellerEvent::Failed(who, failure) if is_hero(who) => _ = self.failures.write(failure),
            event => _ = self.travellers.write(event),
        }
    }
}
