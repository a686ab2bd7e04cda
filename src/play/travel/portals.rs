//! Portals and scene changes.
//!
//! A step that ends on a portal starts a short [`Crossing`], during which the view fades out. Then
//! the hero is put on the landing and [`SceneChanged`] is sent. A portal needs no state to sleep:
//! it fires only when a step onto it began somewhere else.

use bevy::prelude::*;

use super::{Hero, Walker, WorldFlags};
use crate::{
    iso::Ground,
    play::{PlaySet, Stage},
    world::{Flags, Place, PortalId, SceneId},
};

const CROSSING_SECONDS: f32 = 0.15;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<SceneChanged>()
        .add_message::<Teleport>()
        .add_systems(FixedUpdate, (fire_portal, change_scene).chain().in_set(PlaySet::Cross));
}

/// The hero has been put down somewhere, perhaps in the same scene.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SceneChanged {
    /// The scene he was in.
    pub from: SceneId,
    /// Where he is now.
    pub to: Place,
    /// The portal he took, or `None` after a [`Teleport`].
    pub portal: Option<PortalId>,
}

/// Send this to put the hero at a place without walking. A journey goes on from there.
/// It is ignored if the place is not floor.
#[derive(Message, Clone, Copy, Debug)]
pub struct Teleport(pub Place);

/// On the hero, between stepping onto a portal and landing.
#[derive(Component, Debug)]
pub(crate) struct Crossing {
    pub portal: PortalId,
    pub timer: Timer,
}

impl Stage {
    /// The portal that a step from one cell to another fires.
    pub(crate) fn portal_fired(&self, from: Ground, to: Ground, flags: &Flags) -> Option<PortalId> {
        let scene = self.here();
        scene
            .portal_at(to)
            .filter(|&portal| scene.portal_at(from) != Some(portal) && self.world()[portal].is_open(flags))
    }
}

fn fire_portal(
    mut commands: Commands,
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    hero: Single<(Entity, &mut Walker), With<Hero>>,
) {
    let (entity, mut walker) = hero.into_inner();
    let cell = walker.cell();
    if let Some(portal) = walker.just_left.and_then(|from| stage.portal_fired(from, cell, &flags)) {
        walker.stop();
        commands
            .entity(entity)
            .insert(Crossing { portal, timer: Timer::from_seconds(CROSSING_SECONDS, TimerMode::Once) });
    }
}

fn change_scene(
    mut commands: Commands,
    time: Res<Time>,
    mut stage: ResMut<Stage>,
    hero: Single<(Entity, &mut Walker, Option<&mut Crossing>), With<Hero>>,
    mut teleports: MessageReader<Teleport>,
    mut changes: MessageWriter<SceneChanged>,
) {
    let (entity, mut walker, crossing) = hero.into_inner();
    let world = stage.world();
    let teleport = teleports.read().map(|teleport| teleport.0).filter(|&to| world.is_floor(to)).last();
    let crossed = crossing
        .and_then(|mut crossing| crossing.timer.tick(time.delta()).is_finished().then_some(crossing.portal));
    let (to, portal) = match (teleport, crossed) {
        (Some(to), _) => (to, None),
        (None, Some(portal)) => (world[portal].to, Some(portal)),
        (None, None) => return,
    };
    walker.put_at(world.ground(to));
    commands.entity(entity).remove::<Crossing>();
    changes.write(SceneChanged { from: stage.scene, to, portal });
    stage.scene = to.scene;
}
