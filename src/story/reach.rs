//! From which cells the hero can talk to, use or strike an actor.
//!
//! The straight line between the two must be clear. At a reach of 1 only floor is clear, so nothing
//! passes through a closed corner. A longer reach also passes over water and low props.

use std::{
    cmp::Ordering,
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Mutex},
};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Marks;
use crate::{
    iso::Ground,
    nav::Planner,
    world::{ActorId, GameWorld, Look, Place, Placement, Prop, Scene, SceneId},
};

/// The tallest prop or block that a longer reach passes over, in units of height. A counter is lower.
const LOW_HEIGHT: f32 = 1.5;

/// What has been worked out about where one world's actors can be met.
#[derive(Debug, Default)]
pub(crate) struct ReachRules {
    pub marks: Marks,
    /// Those that have been asked for so far.
    pub(super) fighting_grounds: Mutex<BTreeMap<Placement, Arc<FxHashSet<Ground>>>>,
    /// For the scenes whose actors have a reach of more than 1: whether each cell is low, row by row.
    low_cells: FxHashMap<SceneId, Vec<bool>>,
    /// The actors that no route would reach if walls blocked the line. For them, only distance counts.
    through_walls: BTreeSet<Placement>,
}

impl ReachRules {
    pub fn new(planner: &Planner) -> Self {
        let world = planner.world();
        let actors = world.story.actors.iter().filter(|(_, actor)| actor.reach > 1);
        let placements: Vec<_> = actors.flat_map(|(actor, _)| world.placements(actor)).collect();
        let mut rules = Self { marks: Marks::new(world), ..Self::default() };
        if placements.is_empty() {
            return rules;
        }
        for &Placement { scene, .. } in &placements {
            rules.low_cells.entry(scene).or_insert_with(|| low_cells(world, &world[scene]));
        }
        let reachable = planner.ever_reachable();
        let is_walled_off =
            |&who: &Placement| !rules.places_by_home(world, who).any(|place| reachable.place(place));
        rules.through_walls = placements.into_iter().filter(is_walled_off).collect();
        rules
    }

    /// The actors that are reached through walls, because there is nowhere else to stand.
    pub fn through_walls(&self) -> impl Iterator<Item = Placement> {
        self.through_walls.iter().copied()
    }

    /// Whether a hero on the cell `from` can act on `who`, who stands on the cell `at` of `scene`.
    pub fn allows(
        &self,
        world: &GameWorld,
        who: Placement,
        scene: SceneId,
        at: Ground,
        from: Ground,
    ) -> bool {
        let (actor, map) = (&world[who.actor], &world[scene]);
        if from == at || !is_within(map, from, at, actor.reach) || !map.is_floor(from) {
            return false;
        }
        let is_own = |cell| matches!(actor.look, Look::Prop(prop) if world.art.props[prop].solid.contains(&(cell - at)));
        let low_cells = self.low_cells.get(&scene).filter(|_| actor.reach > 1);
        let is_low =
            |cell| low_cells.zip(map.shape.index(map.cell(cell))).is_some_and(|(low, index)| low[index]);
        (scene == who.scene && self.through_walls.contains(&who))
            || is_line_clear(from, at, |cell| {
                is_own(cell) || (is_open(map, from, at, cell) && (map.is_floor(cell) || is_low(cell)))
            })
    }

    /// Every place from which the hero can act on `who`, who stands on the cell `at` of `scene`.
    pub fn places(
        &self,
        world: &GameWorld,
        who: Placement,
        scene: SceneId,
        at: Ground,
    ) -> impl Iterator<Item = Place> {
        at.within(world[who.actor].reach)
            .filter(move |&from| self.allows(world, who, scene, at, from))
            .map(move |from| world.place_at(scene, from))
    }

    /// Every place from which the hero can act on `who` at his home.
    pub fn places_by_home(&self, world: &GameWorld, who: Placement) -> impl Iterator<Item = Place> {
        self.places(world, who, who.scene, who.home)
    }

    /// Every place from which the hero can act on some `actor` that is at home.
    pub fn places_by_homes(&self, world: &GameWorld, actor: ActorId) -> impl Iterator<Item = Place> {
        world.placements(actor).flat_map(move |who| self.places_by_home(world, who))
    }
}

/// Whether a blow from one cell lands on another, at a distance of at most `range` cells.
pub(crate) fn can_strike(scene: &Scene, from: Ground, to: Ground, range: u32) -> bool {
    is_within(scene, from, to, range)
        && is_line_clear(from, to, |cell| scene.is_floor(cell) && is_open(scene, from, to, cell))
}

/// Whether two cells are at most `range` cells and `range` levels apart.
fn is_within(scene: &Scene, from: Ground, to: Ground, range: u32) -> bool {
    from.steps_to(to) <= range && u32::from(scene.level(from).abs_diff(scene.level(to))) <= range
}

/// Whether `cell` is neither a door nor ground that rises above the line between two other cells.
/// Open doors block the line too, so reach never depends on flags. The hero can stand in the doorway instead.
fn is_open(scene: &Scene, from: Ground, to: Ground, cell: Ground) -> bool {
    scene.door_at(cell).is_none() && scene.level(cell) <= scene.level(from).max(scene.level(to)) + 1
}

/// Whether every cell that the line between two cells' centres crosses is clear, not counting those
/// two. Where the line runs exactly through a corner, one of the cells beside it must be clear.
fn is_line_clear(from: Ground, to: Ground, is_clear: impl Fn(Ground) -> bool) -> bool {
    let whole = to - from;
    let (along_u, along_v) = (Ground::new(whole.u.signum(), 0), Ground::new(0, whole.v.signum()));
    let mut cell = from;
    while cell != to {
        // Compare how far along the line the next border across u and the next across v lie.
        let done = cell - from;
        cell = match ((2 * done.u.abs() + 1) * whole.v.abs()).cmp(&((2 * done.v.abs() + 1) * whole.u.abs())) {
            Ordering::Less => cell + along_u,
            Ordering::Greater => cell + along_v,
            Ordering::Equal if is_clear(cell + along_u) || is_clear(cell + along_v) => {
                cell + along_u + along_v
            }
            Ordering::Equal => return false,
        };
        if cell != to && !is_clear(cell) {
            return false;
        }
    }
    true
}

/// For each cell, whether all that stands on it is low or, if nothing does, whether it is water.
fn low_cells(world: &GameWorld, scene: &Scene) -> Vec<bool> {
    let cells = || scene.shape.cells().map(|cell| scene.ground(cell));
    let placed = || scene.scenery.placed.values();
    let painted = cells().filter_map(|cell| Some((scene.brush(cell)?.prop_at(cell)?, cell)));
    let objects =
        scene.residents.values().flatten().filter_map(|resident| match world[resident.actor].look {
            Look::Prop(prop) => Some((prop, resident.home)),
            _ => None,
        });
    let props = painted.chain(placed().flat_map(|placed| placed.props.iter().copied())).chain(objects);
    let under_props = props.flat_map(|(prop, at)| {
        // A plain wall is drawn low so that the hero stays in view, but it is still a wall.
        let height =
            if Some(prop) == world.art.plain_wall() { f32::INFINITY } else { height(&world.art.props[prop]) };
        world.art.props[prop].solid.iter().map(move |&cell| (at + cell, height))
    });
    let blocks = placed().flat_map(|placed| &placed.blocks).filter(|block| block.bounds.min.z < LOW_HEIGHT);
    let under_blocks = blocks.flat_map(|block| {
        let size = (block.bounds.max - block.bounds.min).as_uvec3();
        let first = Ground::containing(block.bounds.min.truncate());
        first.rectangle(size.x, size.y).map(|cell| (cell, block.bounds.max.z))
    });

    let mut is_low: Vec<Option<bool>> = cells().map(|_| None).collect();
    for (cell, height) in under_props.chain(under_blocks) {
        if let Some(index) = scene.shape.index(scene.cell(cell)) {
            *is_low[index].get_or_insert(true) &= height <= LOW_HEIGHT;
        }
    }

    cells().zip(is_low).map(|(cell, is_low)| is_low.unwrap_or_else(|| world.is_water(scene, cell))).collect()
}

fn height(prop: &Prop) -> f32 {
    prop.parts.iter().map(|part| part.bounds.max.z).fold(0.0, f32::max)
}
