//! Props that follow the story: doors, objects, props with a condition, and those that carry the hero.

use bevy::prelude::*;

use super::{
    DespawnOnSceneChange, IsoBox, ViewSet, VisibleChunk, VisualOf, Visuals,
    draining::{Draining, Drains},
    lighting::Lamp,
    props::{AdjustProps, PropPart, PropSpawner},
    to_world,
};
use crate::{
    iso::Ground,
    play::{Hero, SpawnedActor, Stage, Walker, WorldFlags},
    world::{Conditional, Look, PortalId, PropId},
};

pub(super) fn plugin(app: &mut App) {
    let choose = (choose_for_doors, choose_by_condition, choose_for_objects);
    let spawn = (spawn_in_chunks, spawn_vehicles.run_if(resource_changed::<Stage>));
    app.add_systems(
        Update,
        (spawn, choose, replace_parts.before(AdjustProps), move_vehicles).chain().in_set(ViewSet::Animate),
    );
}

/// The prop that an entity is drawn as, and its back corner. Its parts are spawned anew when this changes.
#[derive(Component, Default, PartialEq)]
pub(super) struct ShownProp(Option<(PropId, Ground)>);

/// One cell of a door.
#[derive(Component)]
#[require(ShownProp)]
pub(super) struct DoorCell {
    pub cell: Ground,
    pub is_open: bool,
}

#[derive(Component)]
#[require(ShownProp)]
struct ConditionalProp(Conditional<(PropId, Ground)>);

/// The prop of a portal's ride, and how far its parts have been moved.
#[derive(Component)]
#[require(DespawnOnSceneChange)]
struct Vehicle(PortalId, Vec3);

fn spawn_in_chunks(
    mut commands: Commands,
    stage: Res<Stage>,
    chunks: Query<(Entity, &VisibleChunk), Added<VisibleChunk>>,
    actors: Query<(Entity, &SpawnedActor), Added<SpawnedActor>>,
) {
    let scene = &stage[stage.scene()];
    for (entity, VisibleChunk(chunk)) in &chunks {
        for cell in chunk.cells().filter(|&cell| scene.door_at(cell).is_some_and(|door| !door.is_blocker)) {
            commands.spawn((Name::new("Door"), DoorCell { cell, is_open: true }, VisualOf(entity)));
        }
        for prop in scene.scenery.placed.get(chunk).into_iter().flat_map(|placed| &placed.conditional_props) {
            commands.spawn((Name::new("Conditional prop"), ConditionalProp(prop.clone()), VisualOf(entity)));
        }
    }
    for (entity, _) in actors.iter().filter(|(_, who)| matches!(stage[who.actor].look, Look::Prop(_))) {
        commands.entity(entity).insert(ShownProp::default());
    }
}

fn spawn_vehicles(mut commands: Commands, stage: Res<Stage>) {
    for &portal in &stage[stage.scene()].portals {
        if let Some(prop) = stage[portal].ride.and_then(|ride| ride.prop) {
            commands.spawn((Name::new("Vehicle"), Vehicle(portal, Vec3::ZERO), ShownProp(Some(prop))));
        }
    }
}

fn choose_for_doors(
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    mut cells: Query<(&mut DoorCell, &mut ShownProp)>,
) {
    let scene = &stage[stage.scene()];
    for (mut shown, mut prop) in &mut cells {
        let Some(door) = scene.door_at(shown.cell) else { continue };
        shown.is_open = door.is_open(&flags);
        // The door's own prop belongs to its first cell. A shut door with no prop is a plain wall on every
        // cell.
        prop.set_if_neq(ShownProp(match if shown.is_open { door.open_prop } else { door.shut_prop } {
            Some(prop) => (shown.cell == door.cells[0]).then_some((prop, scene.ground(door.at))),
            None => stage.art.plain_wall().filter(|_| !shown.is_open).map(|wall| (wall, shown.cell)),
        }));
    }
}

fn choose_by_condition(flags: Res<WorldFlags>, mut props: Query<(&ConditionalProp, &mut ShownProp)>) {
    for (ConditionalProp(prop), mut shown) in &mut props {
        shown.set_if_neq(ShownProp(prop.condition.is_met(&flags).then_some(prop.value)));
    }
}

fn choose_for_objects(
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    mut objects: Query<(&SpawnedActor, &mut ShownProp)>,
) {
    for (who, mut shown) in &mut objects {
        if let Look::Prop(prop) = stage[who.actor].look(&flags) {
            shown.set_if_neq(ShownProp(Some((prop, who.home))));
        }
    }
}

fn replace_parts(
    mut commands: Commands,
    mut spawner: PropSpawner,
    changed: Query<(Entity, &ShownProp, Option<&Visuals>, Has<SpawnedActor>), Changed<ShownProp>>,
    parts: Query<(Entity, Has<Drains>), With<PropPart>>,
) {
    for (entity, shown, old, is_object) in &changed {
        for (part, drains) in parts.iter_many(old.into_iter().flat_map(Visuals::iter)) {
            if drains {
                commands.entity(part).remove::<PropPart>().insert(Draining::default());
            } else {
                commands.entity(part).despawn();
            }
        }
        if let Some((prop, cell)) = shown.0 {
            spawner.prop(entity, prop, cell, !is_object);
        }
    }
}

fn move_vehicles(
    ticks: Res<Time<Fixed>>,
    hero: Single<&Walker, With<Hero>>,
    mut vehicles: Query<(&mut Vehicle, &Visuals)>,
    mut parts: Query<(Option<&mut Transform>, Option<&mut IsoBox>, Option<&mut Lamp>)>,
) {
    for (mut vehicle, visuals) in &mut vehicles {
        let Some(crossing) = hero.crossing.as_ref().filter(|crossing| crossing.portal == Some(vehicle.0))
        else {
            continue;
        };
        let offset = crossing.prop_offset(&ticks);
        let shift = offset - std::mem::replace(&mut vehicle.1, offset);
        let mut parts = parts.iter_many_mut(visuals.iter());
        while let Some((transform, iso_box, lamp)) = parts.fetch_next() {
            if let Some(mut transform) = transform {
                transform.translation += to_world(shift).extend(0.0);
            }
            if let Some(mut iso_box) = iso_box {
                iso_box.0 = iso_box.0.moved(shift);
            }
            if let Some(mut lamp) = lamp {
                lamp.1 += shift;
            }
        }
    }
}
