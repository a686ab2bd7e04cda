//! Where each scene goes on the world map.
//!
//! Scenes take slots of a grid. One with no `chart` of its own goes in the free slot nearest to
//! where its neighbour's portal points, so that a road out to the east leads east.

use std::collections::VecDeque;

use bevy::prelude::*;
use rustc_hash::FxHashSet;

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

    let slots: Vec<IVec2> = grid.slots.into_iter().map(Option::unwrap_or_default).collect();
    let least = slots.iter().copied().fold(IVec2::MAX, IVec2::min);
    slots.into_iter().map(|slot| slot - least).collect()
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
    /// Gives `scene` the free slot nearest to `wish`, and returns whether it had none before.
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
