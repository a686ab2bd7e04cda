//! The cells on which something can happen to the hero by itself.

use rustc_hash::FxHashMap;

use crate::{
    iso::Ground,
    world::{GameWorld, Place, SceneId},
};

/// For each cell that lies in an area or by a step's target, the numbers of those that cover it.
#[derive(Debug, Default)]
pub(crate) struct Marks(FxHashMap<(SceneId, Ground), Vec<usize>>);

impl Marks {
    pub fn new(world: &GameWorld) -> Self {
        let areas = world.areas();
        let areas = areas.filter_map(|area| Some((area.scene, area.cells.clone()?)));
        let steps = world.quests().flat_map(|(_, quest)| &quest.steps);
        let targets = steps.filter_map(|step| {
            let (scene, Some(cell)) = step.task.demands().reaches? else { return None };
            Some((scene, world.places_around(Place { scene, cell }).map(|at| world.ground(at)).collect()))
        });
        let mut marks = Self::default();
        for (number, (scene, cells)) in areas.chain(targets).enumerate() {
            for cell in cells {
                marks.0.entry((scene, cell)).or_default().push(number);
            }
        }
        marks
    }

    pub fn is_marked(&self, scene: SceneId, cell: Ground) -> bool {
        self.0.contains_key(&(scene, cell))
    }

    /// Whether it is the same to the story which of two cells the hero is on. Each cell of a door is unlike any other.
    pub fn are_alike(&self, world: &GameWorld, scene: SceneId, a: Ground, b: Ground) -> bool {
        let label = |cell| (world[scene].portal_at(cell), self.0.get(&(scene, cell)));
        a == b || (label(a) == label(b) && [a, b].iter().all(|&cell| world[scene].door_at(cell).is_none()))
    }
}
