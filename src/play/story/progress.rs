//! The story's state as a resource, and the one way to change it.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Seen, StorySet};
use crate::{
    play::{CurrentScene, LoadedWorld, PlaySet, SceneChanged, Teleport, WorldFlags, reset::GameStateApp},
    story::{Deed, StoryEvent, StoryState},
    world::{ActorId, Flags},
};

pub(super) fn plugin(app: &mut App) {
    let wait = |mut deeds: Deeds| deeds.apply(&Deed::Wait);
    app.init_game_resource::<Progress>()
        .add_game_message::<StoryEvent>()
        .add_systems(
            FixedUpdate,
            wait.run_if(resource_changed::<WorldFlags>).before(StorySet::Spawn).in_set(PlaySet::React),
        )
        .add_systems(
            FixedUpdate,
            (pay_tolls, enter_scene.run_if(resource_changed::<CurrentScene>))
                .chain()
                .before(StorySet::Spawn)
                .in_set(PlaySet::React),
        );
}

impl Message for StoryEvent {}

/// What the hero has done and carries. Change it through [`Deeds`].
#[derive(Resource, Clone, Debug, PartialEq, Deref)]
pub(crate) struct Progress(pub(in crate::play) StoryState);

#[cfg(test)]
impl Progress {
    pub fn state_mut(&mut self) -> &mut StoryState {
        &mut self.0
    }
}

impl FromWorld for Progress {
    fn from_world(app: &mut World) -> Self {
        Self(StoryState::new(app.resource::<LoadedWorld>()))
    }
}

/// Applies deeds to the [`Progress`] and the [`WorldFlags`], and writes the events that they yield.
#[derive(SystemParam)]
pub(super) struct Deeds<'w> {
    world: Res<'w, LoadedWorld>,
    progress: ResMut<'w, Progress>,
    flags: ResMut<'w, WorldFlags>,
    seen: ResMut<'w, Seen>,
    events: MessageWriter<'w, StoryEvent>,
    teleports: MessageWriter<'w, Teleport>,
}

impl Deeds<'_> {
    pub fn apply(&mut self, deed: &Deed) {
        // Working on a copy keeps the flags from being marked as changed by every deed.
        let mut flags = self.flags.0.clone();
        for event in self.progress.0.apply(&self.world, &mut flags, deed) {
            match (event, deed) {
                (StoryEvent::HeroMoved(place), _) => _ = self.teleports.write(Teleport(place)),
                (StoryEvent::StepFinished { .. }, &Deed::FinishStep(step)) => {
                    self.seen.record(&self.world, step, None);
                }
                (StoryEvent::StepFinished { .. }, &Deed::Conclude { topic, step: Some(step) }) => {
                    self.seen.record(&self.world, step, Some(topic));
                }
                _ => {}
            }
            self.events.write(event);
        }
        self.flags.reborrow().map_unchanged(|flags| &mut flags.0).set_if_neq(flags);
    }

    /// Records that the hero has talked to, used or struck `actor`.
    pub fn meet(&mut self, actor: ActorId) {
        self.seen.met.insert(actor);
    }

    pub fn world(&self) -> &LoadedWorld {
        &self.world
    }

    pub fn state(&self) -> &StoryState {
        &self.progress
    }

    pub fn flags(&self) -> &Flags {
        &self.flags
    }

    /// Whether the state has changed since this system last ran.
    pub fn is_changed(&self) -> bool {
        self.progress.is_changed()
    }
}

fn pay_tolls(mut changes: MessageReader<SceneChanged>, mut deeds: Deeds) {
    for portal in changes.read().filter_map(|change| change.portal) {
        deeds.apply(&Deed::Cross(portal));
    }
}

fn enter_scene(scene: Res<CurrentScene>, mut deeds: Deeds) {
    deeds.apply(&Deed::Enter(scene.0));
}
