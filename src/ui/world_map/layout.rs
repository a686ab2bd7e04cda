//! Where each scene goes on the world map.
//!
//! Each scene takes one slot of a grid. A scene whose `chart` field gives no position takes the free slot
//! nearest to where its neighbour's portal points, so a portal at the east of a map leads east.

use std::collections::VecDeque;

use bevy::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    iso::Ground,
    world::{GameWorld, Overview, Portal},
};

/// A slot for each scene, by its index. The least column and row are zero.
pub(super) fn slots(world: &GameWorld) -> Vec<IVec2> {
    let mut neighbours = vec![Vec::new(); world.scenes().len()];
    for (_, portal) in world.portals() {
        let (from, to, heading) = (portal.scene.index(), portal.to.scene.index(), heading(world, portal));
        neighbours[from].push((to, heading));
        neighbours[to].push((from, -heading));
    }

    let mut grid = Grid { slots: vec![None; neighbours.len()], taken: FxHashSet::default() };
    // Rows and columns that a designer left empty are closed up, so any numbers will do.
    let wishes: Vec<_> = world.scenes().filter_map(|(id, scene)| Some((id.index(), scene.chart?))).collect();
    let ranks = |axis: fn((i16, i16)) -> i16| {
        wishes.iter().map(|&(_, wish)| axis(wish)).collect::<std::collections::BTreeSet<_>>()
    };
    let (columns, rows) = (ranks(|wish| wish.0), ranks(|wish| wish.1));
    for &(scene, (column, row)) in &wishes {
        grid.place(
            scene,
            Vec2::new(columns.range(..column).count() as f32, rows.range(..row).count() as f32),
        );
    }

    let mut queue: VecDeque<usize> = wishes.iter().map(|&(scene, _)| scene).collect();
    for seed in std::iter::once(world.start().scene.index()).chain(0..neighbours.len()) {
        if queue.is_empty() && grid.place(seed, Vec2::ZERO) {
            queue.push_back(seed);
        }
        while let Some(scene) = queue.pop_front() {
            let here = grid.slots[scene].unwrap_or_default().as_vec2();
            queue.extend(
                neighbours[scene]
                    .iter()
                    .filter(|&&(next, heading)| grid.place(next, here + heading))
                    .map(|&(next, _)| next),
            );
        }
    }

    let mut slots: Vec<IVec2> = grid.slots.into_iter().map(Option::unwrap_or_default).collect();
    if wishes.is_empty() {
        untangle(&mut slots, &neighbours);
    }
    let least = slots.iter().copied().fold(IVec2::MAX, IVec2::min);
    slots.into_iter().map(|slot| slot - least).collect()
}

/// Moves and swaps scenes wherever that shortens their links.
fn untangle(slots: &mut [IVec2], neighbours: &[Vec<(usize, Vec2)>]) {
    const MOST_PASSES: usize = 12;
    let link_length = |slots: &[IVec2], scene: usize| -> i64 {
        neighbours[scene]
            .iter()
            .map(|&(other, _)| i64::from(slots[scene].distance_squared(slots[other])))
            .sum()
    };
    let mut occupants: FxHashMap<IVec2, usize> = slots.iter().copied().zip(0..).collect();
    for scene in (0..slots.len())
        .cycle()
        .take(MOST_PASSES * slots.len())
        .filter(|&scene| !neighbours[scene].is_empty())
    {
        let middle = neighbours[scene].iter().map(|&(other, _)| slots[other]).sum::<IVec2>()
            / neighbours[scene].len() as i32;
        for to in Ground::new(middle.x, middle.y).within(2).map(|slot| IVec2::new(slot.u, slot.v)) {
            let (from, occupant) = (slots[scene], occupants.get(&to).copied());
            let mut length_with = |own, occupants_slot| {
                slots[scene] = own;
                if let Some(occupant) = occupant {
                    slots[occupant] = occupants_slot;
                }
                link_length(slots, scene) + occupant.map_or(0, |occupant| link_length(slots, occupant))
            };
            if length_with(to, from) < length_with(from, to) {
                length_with(to, from);
                occupants.remove(&from);
                occupants.extend(occupant.map(|occupant| (from, occupant)).into_iter().chain([(to, scene)]));
            }
        }
    }
}

/// Which way a portal lies from the middle of its map, on screen.
fn heading(world: &GameWorld, portal: &Portal) -> Vec2 {
    let scene = &world[portal.scene];
    let overview = Overview::whole(scene, UVec2::new(4, 2));
    (overview.pixel(scene.ground(portal.at).centre()) / Vec2::new(2.0, 1.0) - 1.0).normalize_or(Vec2::X)
}

struct Grid {
    slots: Vec<Option<IVec2>>,
    taken: FxHashSet<IVec2>,
}

impl Grid {
    /// Gives `scene` the free slot nearest to `wish`, and returns true. Returns false if it has a slot
    /// already.
    fn place(&mut self, scene: usize, wish: Vec2) -> bool {
        let is_new = self.slots[scene].is_none();
        let mut radius = 1;
        while self.slots[scene].is_none() {
            let around = Ground::containing(wish + 0.5).within(radius).map(|slot| IVec2::new(slot.u, slot.v));
            let free = around.filter(|slot| !self.taken.contains(slot));
            self.slots[scene] =
                free.min_by(|a, b| a.as_vec2().distance(wish).total_cmp(&b.as_vec2().distance(wish)));
            radius *= 2;
        }
        self.taken.extend(self.slots[scene]);
        is_new
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_scene_of_a_tangled_world_gets_a_slot_of_its_own() {
        let mut rng = fastrand::Rng::with_seed(5);
        let mut portal = |trigger| format!(r#"(trigger: "{trigger}", to: "{}", at: (1, 0))"#, rng.u32(..60));
        let scenes: Vec<_> = (0..60)
            .map(|id| format!(r#"(id: "{id}", map: "m.ron", portals: [{}, {}])"#, portal("a"), portal("b")))
            .collect();
        let world =
            format!(r#"(version: 1, start: (scene: "0", at: (1, 0)), scenes: [{}])"#, scenes.join(","));
        let map = r#"(rows: ["..."], triggers: [(id: "a", at: (0, 0)), (id: "b", at: (2, 0))])"#;
        let slots = slots(&GameWorld::from_files([("world.ron", world.as_str()), ("m.ron", map)]).unwrap());
        assert_eq!(slots.iter().collect::<FxHashSet<_>>().len(), 60);
        assert!(slots.iter().all(|slot| slot.min_element() >= 0 && slot.max_element() < 16));
    }
}
