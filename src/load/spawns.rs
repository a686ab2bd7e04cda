//! Gives monsters their homes. This comes after the portals, so that a spawn can prefer floor that the hero
//! can reach.

use super::{
    format::map::SpawnEntry,
    map::{add_resident, floor_within},
    reader::Reader,
};
use crate::{
    iso::{Cell, Ground},
    limits,
    world::{Chunk, Resident, Scene, ShutDoors, Story},
};

/// `entrances` are the cells on which the hero can arrive in the scene.
pub(super) fn place_monsters(
    reader: &mut Reader,
    story: &Story,
    scene: &mut Scene,
    spawns: &[SpawnEntry],
    entrances: &[Cell],
) -> Vec<Resident> {
    let reachable = reachable_cells(scene, entrances);
    spawns.iter().filter_map(|spawn| place_spawn(reader, story, scene, spawn, &reachable)).flatten().collect()
}

fn place_spawn(
    reader: &mut Reader,
    story: &Story,
    scene: &mut Scene,
    entry: &SpawnEntry,
    reachable: &[bool],
) -> Option<Vec<Resident>> {
    let span = entry.monster.span;
    let actor = reader.find_actor(story, &entry.monster, "monster")?;
    reader.admit_area(entry.at, entry.size, span)?;
    let condition = reader.condition(&entry.requires, &entry.unless);
    // Two residents that both have conditions may share a cell, so that one can replace the other.
    let may_share = |other: &Resident| !condition.is_always_met() && scene.presence.contains_key(other);
    let mut homes = floor_within(scene, entry.at, entry.size);
    homes.retain(|&cell| {
        let near = scene.residents.get(&Chunk::containing(cell));
        near.is_none_or(|near| near.iter().all(|other| other.home != cell || may_share(other)))
    });
    let room = homes.len().min(limits::COUNT as usize);
    reader.require((1..=room).contains(&(entry.count as usize)), span, || {
        format!("the count is {}, and this area has free floor for {room}", entry.count)
    })?;
    // The seed is fixed, so the monsters get the same homes on every load.
    fastrand::Rng::with_seed(homes.len() as u64).shuffle(&mut homes);
    let (near, cut_off): (Vec<_>, Vec<_>) = homes
        .into_iter()
        .partition(|&cell| scene.shape.index(scene.cell(cell)).is_some_and(|index| reachable[index]));
    let homes = near.into_iter().chain(cut_off).take(entry.count as usize);
    Some(homes.map(|home| add_resident(scene, Resident { actor, home }, &condition)).collect())
}

/// For each cell, row by row, whether a walk from an entrance reaches it while every door is open.
fn reachable_cells(scene: &Scene, entrances: &[Cell]) -> Vec<bool> {
    let mut reached = vec![false; scene.floor.len()];
    let mut is_new = |cell| {
        scene.shape.index(scene.cell(cell)).is_some_and(|index| !std::mem::replace(&mut reached[index], true))
    };
    let mut open: Vec<_> =
        entrances.iter().map(|&cell| scene.ground(cell)).filter(|&cell| is_new(cell)).collect();
    while let Some(cell) = open.pop() {
        // Wherever a diagonal step is allowed, so are two straight ones.
        let neighbours = [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(u, v)| cell + Ground::new(u, v));
        open.extend(
            neighbours.into_iter().filter(|&to| scene.can_step_with(cell, to, ShutDoors::NONE) && is_new(to)),
        );
    }
    reached
}
