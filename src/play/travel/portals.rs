//! Portal triggers and scene switching.
//!
//! A step that ends on a portal starts a short crossing, during which the hero's view fades out.
//! Then the walker is put on the landing, and [`SceneChanged`] is sent.

use bevy::prelude::*;

use super::{
    Hero, SceneChanged, TravellerEvent, Walker, WorldFlags, crossing::Crossing, events::TravelEvents,
};
use crate::{
    play::{PlaySet, Stage, reset::GameStateApp},
    world::Place,
};

pub(super) fn plugin(app: &mut App) {
    app.add_game_message::<Teleport>()
        .add_systems(FixedUpdate, (fire_portals, change_scenes).chain().in_set(PlaySet::Cross));
}

/// Send this to put the hero at a place without walking. A journey goes on from there.
/// It is ignored if the place is not floor.
#[derive(Message, Clone, Copy, Debug)]
pub struct Teleport(pub Place);

fn fire_portals(stage: Res<Stage>, flags: Res<WorldFlags>, mut walkers: Query<(&mut Walker, Has<Hero>)>) {
    for (mut walker, is_hero) in &mut walkers {
        if let Some(portal) = walker.portal_just_entered(&stage, &flags) {
            walker.stop();
            walker.crossing = Some(Crossing::by_portal(&stage, portal, is_hero));
        }
    }
}

fn change_scenes(
    mut commands: Commands,
    time: Res<Time>,
    stage: Res<Stage>,
    mut walkers: Query<(Entity, &mut Walker, Has<Hero>)>,
    mut teleports: MessageReader<Teleport>,
    mut events: TravelEvents,
) {
    let teleport = teleports.read().map(|teleport| teleport.0).filter(|&to| stage.is_floor(to)).last();
    for (entity, mut walker, is_hero) in &mut walkers {
        let crossed = walker.bypass_change_detection().crossing.as_mut().and_then(|crossing| {
            let has_landed = crossing.timer.tick(time.delta()).is_finished();
            has_landed.then_some((crossing.to, crossing.portal, crossing.warp))
        });
        let teleported = teleport.filter(|_| is_hero).map(|to| (to, None, None));
        let Some((to, portal, warp)) = teleported.or(crossed) else { continue };
        events.write(TravellerEvent::SceneChanged(
            entity,
            SceneChanged { from: walker.scene(), to, portal, warp },
        ));
        walker.put_at(to.scene, stage.ground(to));
        if is_hero {
            commands.queue(move |app: &mut World| app.resource_mut::<Stage>().enter(to.scene));
        }
    }
}
