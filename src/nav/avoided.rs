//! Cells that one journey keeps off, such as the ground around a monster.

use std::{
    fmt,
    sync::{Arc, Mutex, PoisonError},
};

use rustc_hash::{FxHashMap, FxHashSet};

use super::prepared_scene::PreparedScene;
use crate::{
    iso::Ground,
    world::{SceneId, ShutDoors},
};

/// Cells of plain floor that count as walls.
#[derive(Default)]
pub(crate) struct Avoided {
    cells: FxHashMap<SceneId, Arc<FxHashSet<Ground>>>,
    /// The copies of those scenes that searches have needed so far.
    scenes: Mutex<FxHashMap<(SceneId, ShutDoors), Arc<PreparedScene>>>,
}

impl Avoided {
    /// A copy in which these `cells` of `scene` are avoided too.
    pub fn with(&self, scene: SceneId, cells: impl IntoIterator<Item = Ground>) -> Self {
        let mut all = self.cells.clone();
        Arc::make_mut(all.entry(scene).or_default()).extend(cells);
        Self { cells: all, scenes: Mutex::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    pub(super) fn cells(&self, scene: SceneId) -> Option<&FxHashSet<Ground>> {
        self.cells.get(&scene).map(Arc::as_ref)
    }

    /// The copy of a scene that lacks these cells. `make` is called the first time.
    pub(super) fn scene(
        &self,
        key: (SceneId, ShutDoors),
        make: impl FnOnce() -> PreparedScene,
    ) -> Arc<PreparedScene> {
        let mut scenes = self.scenes.lock().unwrap_or_else(PoisonError::into_inner);
        scenes.entry(key).or_insert_with(|| Arc::new(make())).clone()
    }
}

impl fmt::Debug for Avoided {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.cells.keys()).finish()
    }
}
