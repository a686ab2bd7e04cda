//! What the hero is doing by himself.

use bevy::prelude::*;

use super::Progress;
use crate::{
    iso::Ground,
    nav::Goal,
    world::{ActorId, GameWorld, Place, QuestId, Resident, SceneId, Task},
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Errand {
    /// Carry out one step of a quest, however many targets it takes.
    Step { quest: QuestId, step: usize },
    /// Act once on the nearest of this kind.
    Meet(ActorId),
    /// Act once on this very one.
    Approach(SceneId, Resident),
    /// Only travel.
    Go(Goal),
}

/// Where an errand leads just now.
pub(super) enum Want {
    Goal(Goal),
    AnyOf(Vec<ActorId>),
    This(SceneId, Resident),
}

impl Errand {
    /// The step that `quest` is on.
    pub fn for_quest(progress: &Progress, quest: QuestId) -> Self {
        Self::Step { quest, step: progress.quest(quest).step }
    }

    /// Whether it is for a step that is not, or no longer, the current one.
    pub(super) fn is_stale(&self, world: &GameWorld, progress: &Progress) -> bool {
        matches!(*self, Self::Step { quest, step } if progress.quest(quest).step != step || progress.step(world, quest).is_none())
    }

    pub(super) fn want(&self, world: &GameWorld, progress: &Progress) -> Want {
        match *self {
            Self::Go(ref goal) => Want::Goal(goal.clone()),
            Self::Meet(actor) => Want::AnyOf(vec![actor]),
            Self::Approach(scene, resident) => Want::This(scene, resident),
            Self::Step { quest, step } => match progress.task_now(&world[quest].steps[step]) {
                Task::Gather { item, .. } => Want::AnyOf(world.story.sources(item).collect()),
                Task::Visit(actor)
                | Task::Defeat { monster: actor, .. }
                | Task::Deliver { to: actor, .. } => Want::AnyOf(vec![actor]),
                Task::Reach { scene, at: None, .. } => Want::Goal(Goal::Scene(scene)),
                Task::Reach { scene, at: Some(cell), .. } => {
                    Want::Goal(Goal::AnyOf(world.places_around(Place { scene, cell }).collect()))
                }
            },
        }
    }
}

#[derive(Resource, Debug, Default)]
pub(crate) struct Errands {
    current: Option<Errand>,
    /// The last one that was stopped short.
    paused: Option<Errand>,
    pub(super) aim: Option<Aim>,
}

/// What the current errand has told the hero to walk to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Aim {
    Goal,
    Target {
        scene: SceneId,
        resident: Resident,
        /// The cell to come within reach of.
        at: Ground,
        /// It has strolled where the hero cannot follow, so he calls to it from beside its home.
        by_home: bool,
    },
}

impl Errands {
    pub fn current(&self) -> Option<&Errand> {
        self.current.as_ref()
    }

    pub fn paused(&self) -> Option<&Errand> {
        self.paused.as_ref()
    }

    /// Whom the hero is walking to, or acting on.
    pub fn target(&self) -> Option<(SceneId, Resident)> {
        match self.aim? {
            Aim::Target { scene, resident, .. } => Some((scene, resident)),
            Aim::Goal => None,
        }
    }

    pub fn begin(&mut self, errand: Errand) {
        if self.paused.as_ref() == Some(&errand) {
            self.paused = None;
        }
        (self.current, self.aim) = (Some(errand), None);
    }

    /// Stops the current errand, and keeps it to be resumed if it was more than a click in the scene.
    pub fn pause(&mut self) {
        let worth_resuming =
            |errand: &Errand| !matches!(errand, Errand::Approach(..) | Errand::Go(Goal::Portal(_)));
        self.paused = self.current.take().filter(worth_resuming).or(self.paused.take());
        self.aim = None;
    }

    pub(super) fn end(&mut self) {
        (self.current, self.aim) = (None, None);
    }

    pub(super) fn forget_paused(&mut self) {
        self.paused = None;
    }
}
