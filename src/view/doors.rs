//! Doors, each drawn as the prop for its current state.

use bevy::prelude::*;

use super::{ViewSet, VisibleChunk, VisualOf, Visuals, props::PropSpawner};
use crate::{
    iso::Ground,
    play::{CurrentScene, LoadedWorld, WorldFlags},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (spawn_door_cells, show_doors).chain().in_set(ViewSet::Animate));
}

/// One cell of a door. Its visuals are the parts of the prop.
#[derive(Component)]
pub(super) struct DoorCell {
    pub cell: Ground,
    /// The state that is shown, once there is one.
    pub is_open: Option<bool>,
}

fn spawn_door_cells(
    mut commands: Commands,
    world: Res<LoadedWorld>,
    current_scene: Res<CurrentScene>,
    chunks: Query<(Entity, &VisibleChunk), Added<VisibleChunk>>,
) {
    for (entity, VisibleChunk(chunk)) in &chunks {
        for cell in chunk.cells().filter(|&cell| world[current_scene.0].door_at(cell).is_some()) {
            commands.spawn((Name::new("Door"), DoorCell { cell, is_open: None }, VisualOf(entity)));
        }
    }
}

fn show_doors(
    mut commands: Commands,
    mut spawner: PropSpawner,
    world: Res<LoadedWorld>,
    current_scene: Res<CurrentScene>,
    flags: Res<WorldFlags>,
    mut cells: Query<(Entity, &mut DoorCell, Option<&Visuals>)>,
) {
    let scene = &world[current_scene.0];
    for (entity, mut shown, old) in &mut cells {
        let Some(door) = scene.door_at(shown.cell) else { continue };
        let is_open = door.is_open(&flags);
        if shown.is_open.replace(is_open) == Some(is_open) {
            continue;
        }
        for part in old.into_iter().flat_map(Visuals::iter) {
            commands.entity(part).despawn();
        }
        // The door's own prop belongs to its first cell. A shut door without one is a plain wall on every cell.
        let prop = match if is_open { door.open_prop } else { door.shut_prop } {
            Some(prop) => (shown.cell == door.cells[0]).then_some((prop, scene.ground(door.at))),
            None => world.art.plain_wall().filter(|_| !is_open).map(|wall| (wall, shown.cell)),
        };
        if let Some((prop, cell)) = prop {
            spawner.prop(entity, prop, cell, true);
        }
    }
}
